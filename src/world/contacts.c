/* A ball's present contacts, and whether it is grounded. Who touches whom is read from the geometry, since the solver
 * keeps a contact under one of its two balls only, and a ride or a mere touch is not kept at all. */
#include "detect/event_speed.h"
#include "motion/forces.h"
#include "world/contact_forces.h"
#include "world/world.h"

#include <carom/query.h>

/* A part of a piece that the ball touches. */
typedef struct wall_touch {
    wall_gap gap;
    vec2 force; /* as in contact_forces.h */
} wall_touch;

typedef struct contact_search {
    const carom_world *world;
    uint32_t slot;
    vec2 center;
    double radius;
    void (*take)(struct contact_search *search, const carom_contact *contact, uint32_t other);
    void *context; /* for `take` */

    void (*on_touch)(struct contact_search *search, const wall_touch *touch); /* of the pass over the walls */
    wall_touch judged;                                                        /* the touch that may be a repeat */
    bool is_repeat;

    vec2 ride_normal, ride_force; /* zero unless it rides */
    uint32_t ridden;              /* the piece that bears the ride */
    double ridden_cosine;
} contact_search;

static vec2 gravity_on(const carom_world *world, uint32_t slot)
{
    return world->has_forces ? pull_at(world, slot, ball_position(world, slot)) : world->motion.steady_gravity;
}

/* The solver loads a contact as soon as it would close within the step. */
static bool is_in_contact(const contact_search *search, double gap, double radius, vec2 force)
{
    return gap <= (force.x > 0 ? CONTACT_MARGIN : LISTED_GAP) * radius + CAST_ROUNDING * vec2_taxicab(search->center);
}

/* `partner` is as in body/ball.h, and `velocity` is that of its surface. */
static void report(contact_search *search, uint32_t partner, nearest at, vec2 velocity, vec2 force)
{
    const carom_world *world = search->world;
    uint32_t other = partner_ball(partner);
    carom_contact contact = {.other = other != 0 ? world->ids[other] : CAROM_NO_ID,
                             .wall = other != 0 ? CAROM_NO_ID : piece_wall_id(world, partner & ~PARTNER_WALL),
                             .point = wrap_position(world, vec2_add_scaled(search->center, at.normal, at.distance)),
                             .normal = at.normal,
                             .speed = vec2_dot(vec2_sub(ball_velocity(world, search->slot), velocity), at.normal) +
                                      swelling_of(world, search->slot) + swelling_of(world, other),
                             .normal_force = force.x,
                             .friction_force = force.y + 0, /* which is never -0 */
                             .force = vec2_sub((vec2){0, 0}, vec2_rotate(force, at.normal))};
    search->take(search, &contact, other);
}

static void try_ball(void *context, uint32_t other)
{
    contact_search *search = context;
    const carom_world *world = search->world;
    double radius = ball_radius(world, other);
    double smaller = lesser(radius, search->radius);
    vec2 offset = shortest_offset(world, search->center, ball_place(world, other));
    double distance = vec2_length(offset);
    double gap = distance_in_space(world, search->slot, other, distance) - (radius + search->radius);
    if (other == search->slot || gap > smaller || !balls_meet(world, search->slot, other)) {
        return;
    }
    vec2 force = crm_force_between(world, search->slot, other, radius + search->radius);
    if (is_in_contact(search, gap, smaller, force)) {
        vec2 normal = distance > 0 ? vec2_scale(offset, 1 / distance) : (vec2){other > search->slot ? 1 : -1, 0};
        nearest at = {.normal = normal, .distance = search->radius + gap / 2};
        report(search, other, at, ball_velocity(world, other), force);
    }
}

/* A ball that is past the ends of an arc may lie on both. */
static void try_piece(void *context, piece_image image)
{
    contact_search *search = context;
    const carom_world *world = search->world;
    const wall *owner = wall_of(world, image.piece);
    if (!piece_is_solid(world, image.piece) || !ball_meets_wall(world, search->slot, owner)) {
        return;
    }
    vec2 center = vec2_add(search->center, image.shift);
    nearest closest = gap_to_piece_at(world, image.piece, center, world->clock.now).at;
    if (height_over_walls(world, search->slot) > 0) {
        return;
    }
    bool has_ends = closest.at_end && world->pieces.items[image.piece].shape == PIECE_ARC;
    for (int part = has_ends ? FIRST_END : NEAREST_PART; part <= (has_ends ? LAST_END : NEAREST_PART); part++) {
        wall_touch touch = {.gap = crm_gap_to_part(world, image.piece, (piece_part)part, center, world->clock.now)};
        nearest *at = &touch.gap.at;
        touch.force = crm_force_from_piece(world, search->slot, search->radius, image.piece, (piece_part)part,
                                           vec2_equal(at->normal, closest.normal));
        if (image.piece == search->ridden && vec2_dot(at->normal, search->ride_normal) > RIDDEN_COSINE) {
            touch.force = search->ride_force;
        }
        if (is_in_contact(search, at->distance - search->radius, search->radius, touch.force) &&
            piece_blocks(world, &touch.gap) && is_sunk_in(owner, 1 - at->distance / search->radius)) {
            search->on_touch(search, &touch);
        }
    }
}

static box reach_of(const contact_search *search)
{
    return box_around(search->center,
                      search->radius * (1 + CONTACT_MARGIN) + POSITION_ROUNDING * vec2_taxicab(search->center));
}

static void visit_touches(contact_search *search, void (*on_touch)(contact_search *, const wall_touch *))
{
    search->on_touch = on_touch;
    crm_visit_pieces_and_sides(search->world, reach_of(search), try_piece, search);
}

/* A ride names no piece. It is borne by the one that faces most nearly its way. */
static void find_ridden(contact_search *search, const wall_touch *touch)
{
    double cosine = vec2_dot(touch->gap.at.normal, search->ride_normal);
    if (cosine > search->ridden_cosine || (cosine == search->ridden_cosine && touch->gap.piece < search->ridden)) {
        search->ridden_cosine = cosine;
        search->ridden = touch->gap.piece;
    }
}

/* At a joint two pieces give one contact. It goes to the one with the load, or else to the one that hides the other. */
static void find_repeat(contact_search *search, const wall_touch *other)
{
    const wall_touch *own = &search->judged;
    vec2 shift = vec2_sub(own->gap.center, other->gap.center);
    bool is_same_piece = own->gap.piece == other->gap.piece;
    if (is_same_piece ? vec2_is_zero(shift) : own->force.x > 0) {
        return;
    }
    /* Of two that are equally near, the first in memory hides the second. */
    bool is_later = is_same_piece ? (shift.x != 0 ? shift.x : shift.y) > 0 : own->gap.piece > other->gap.piece;
    wall_gap gaps[2];
    gaps[is_later] = own->gap;
    gaps[!is_later] = other->gap;
    const carom_world *world = search->world;
    search->is_repeat |=
        crm_piece_is_hidden(world, &gaps[is_later], &gaps[!is_later], search->radius, world->clock.now) ||
        (!is_same_piece && other->force.x > 0 &&
         crm_piece_is_hidden(world, &gaps[!is_later], &gaps[is_later], search->radius, world->clock.now));
}

static void report_touch(contact_search *search, const wall_touch *touch)
{
    contact_search inner = *search;
    inner.judged = *touch;
    visit_touches(&inner, find_repeat);
    if (!inner.is_repeat) {
        const carom_world *world = search->world;
        const wall_gap *gap = &touch->gap;
        vec2 point = vec2_add_scaled(gap->center, gap->at.normal, gap->at.distance);
        vec2 velocity = crm_wall_velocity_at(wall_of(world, gap->piece), point, world->clock.now);
        report(search, PARTNER_WALL | gap->piece, gap->at, velocity, touch->force);
    }
}

/* Calls `take` for each contact, in no set order. `other` is the slot of a partner that is a ball, and otherwise 0. */
static void visit_contacts(const carom_world *world, uint32_t slot,
                           void (*take)(contact_search *search, const carom_contact *contact, uint32_t other),
                           void *context)
{
    contact_search search = {world, slot, ball_place(world, slot), ball_radius(world, slot), take, .context = context};
    if (is_held(world, slot)) {
        return;
    }
    if (ball_rides(&world->balls[slot])) {
        search.ride_force = crm_force_of_ride(world, slot, &search.ride_normal);
        visit_touches(&search, find_ridden);
    }
    visit_touches(&search, report_touch);
    crm_visit_balls(world, reach_of(&search), try_ball, &search);
}

/* ---- The list ---- */

typedef struct contact_rows {
    carom_contact *items;
    size_t capacity, count;
} contact_rows;

static bool comes_before(const carom_contact *a, const carom_contact *b)
{
    return a->wall != b->wall           ? a->wall < b->wall
           : a->other != b->other       ? a->other < b->other
           : a->normal.x != b->normal.x ? a->normal.x < b->normal.x
                                        : a->normal.y < b->normal.y;
}

static void insert_contact(contact_search *search, const carom_contact *contact, uint32_t other)
{
    (void)other;
    contact_rows *rows = search->context;
    size_t place = rows->count < rows->capacity ? rows->count : rows->capacity;
    for (rows->count++; place > 0 && comes_before(contact, &rows->items[place - 1]); place--) {
        if (place < rows->capacity) {
            rows->items[place] = rows->items[place - 1];
        }
    }
    if (place < rows->capacity) {
        rows->items[place] = *contact;
    }
}

carom_status carom_query_contacts(const carom_world *world, carom_ball_id id, carom_contact *contacts, size_t capacity,
                                  size_t *count)
{
    uint32_t slot = 0;
    TRY(crm_find_slot(world, id, &slot));
    if (capacity > 0) {
        REQUIRE(contacts);
    }
    contact_rows rows = {contacts, capacity, 0};
    visit_contacts(world, slot, insert_contact, &rows);
    SET_OUTPUT(count, rows.count);
    return CAROM_OK;
}

/* ---- The ground ---- */

typedef struct ground_search {
    vec2 up;
    double least_rise; /* of a contact's push along `up`, which need not be unit */
    bool is_found;
} ground_search;

static void check_ground(contact_search *search, const carom_contact *contact, uint32_t other)
{
    const carom_world *world = search->world;
    ground_search *ground = search->context;
    bool falls = other != 0 && state_of(world, other) == CAROM_BALL_FREE && !vec2_is_zero(gravity_on(world, other));
    ground->is_found |= !falls && -vec2_dot(contact->normal, ground->up) >= ground->least_rise &&
                        -contact->speed <= rest_speed(world, search->radius);
}

carom_ground_def carom_ground_defaults(void)
{
    return (carom_ground_def){.max_slope = PI / 4};
}

carom_status carom_is_grounded(const carom_world *world, carom_ball_id id, const carom_ground_def *def, bool *grounded)
{
    uint32_t slot = 0;
    TRY(crm_find_slot(world, id, &slot));
    REQUIRE(grounded);
    carom_ground_def asked = def != NULL ? *def : carom_ground_defaults();
    TRY(crm_check_vector("up", asked.up));
    TRY(crm_check_range("max_slope", asked.max_slope, 0, PI));
    ground_search ground = {.up = vec2_is_zero(asked.up) ? vec2_negate(gravity_on(world, slot)) : asked.up};
    double size = vec2_length(ground.up);
    ground.least_rise = size * (crm_direction(asked.max_slope).x - PARALLEL_ANGLE);
    if (size >= SHORTEST_DIRECTION) {
        visit_contacts(world, slot, check_ground, &ground);
    }
    *grounded = ground.is_found;
    return CAROM_OK;
}
