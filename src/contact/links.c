/* Finding the links afresh in each tick, from the grid, so that they depend on the stored state alone. */
#include "contact/space.h"
#include "flight/support.h"
#include "flight/thresholds.h"
#include "state/nearby.h"

#include <stdlib.h>

/* An awake ball wakes a sleeper that it will come within this many radii of. */
#define WAKING_GAP 0.002

enum {
    STALLS_BEFORE_BLEEDING = 2
};

static int compare_slots(const void *a, const void *b)
{
    return (*(const uint32_t *)a > *(const uint32_t *)b) - (*(const uint32_t *)a < *(const uint32_t *)b);
}

/* All but the newly listed are in order already. */
static void sort_listed(carom_world *world)
{
    uint32_t *slots = world->listed.items;
    size_t sorted = 1;
    while (sorted < world->listed.count && slots[sorted - 1] < slots[sorted]) {
        sorted++;
    }
    if (sorted >= world->listed.count) {
        return;
    }
    size_t rest = world->listed.count - sorted;
    uint32_t *late = memcpy(world->nearby, slots + sorted, rest * sizeof *slots);
    qsort(late, rest, sizeof *late, compare_slots);
    for (size_t place = world->listed.count; rest > 0;) {
        slots[--place] = sorted > 0 && slots[sorted - 1] > late[rest - 1] ? slots[--sorted] : late[--rest];
    }
}

static vec2 starting_velocity(const carom_world *world, const ball *subject, const ball_support *support)
{
    vec2 velocity = vec2_add(subject->velocity, support->surplus);
    if (support->stalled) { /* momentum that cannot be spent must not pile up */
        return support->stalled_ticks >= STALLS_BEFORE_BLEEDING ? vec2_scale(velocity, 0.5) : velocity;
    }
    if (!support->on_plan) { /* a straight path pays nothing for the height that a hit gave it */
        double debt = -2 * vec2_dot(world->gravity, shortest_offset(world, support->planned_end, subject->position));
        double speed_squared = vec2_dot(velocity, velocity);
        return debt > 0 ? vec2_scale(velocity, debt < speed_squared ? sqrt(1 - debt / speed_squared) : 0) : velocity;
    }
    return velocity;
}

static void list_bodies(tick_space *space)
{
    carom_world *world = space->world;
    sort_listed(world);
    if (!ARRAY_RESERVE(&world->heap, space->bodies, world->listed.count + 1)) {
        space->failed = true;
        return;
    }
    body *bodies = space->bodies.items;
    uint32_t count = 1;
    bodies[0] = (body){0};
    for (size_t i = 0; i < world->listed.count; i++) {
        uint32_t slot = world->listed.items[i];
        ball *subject = &world->balls[slot];
        if (ball_is_supported(subject)) {
            const ball_support *support = &world->supports[slot];
            bool glides = world->surface.present && subject->time < world->clock.now &&
                          !(vec2_is_zero(subject->velocity) && vec2_is_zero(world->rolls[slot].tumble));
            bring_up_to_date(world, subject);
            bodies[count] = (body){starting_velocity(world, subject, support), slot, .island = count,
                                   .was_stalled = support->stalled, .glides = glides};
            world->scratch_of[slot] = count++;
        }
    }
    space->bodies.count = count;
    space->unit = count > 1 ? world->balls[bodies[1].slot].radius : 1;
    space->to_speed = tick_of(world) / space->unit;
}

/* The records of the last tick that are yet to be matched, in the order of their partners. */
typedef struct record_cursor {
    const contact_record *items;
    uint32_t next, count;
} record_cursor;

static inline void recall_loads(contact_link *fresh, record_cursor *old)
{
    while (old->next < old->count && old->items[old->next].partner < fresh->partner) {
        old->next++;
    }
    if (old->next < old->count && old->items[old->next].partner == fresh->partner) {
        const contact_record *record = &old->items[old->next++];
        fresh->normal_impulse = record->normal_load * fresh->reach;
        fresh->tangent_impulse = record->tangent_load * fresh->reach;
        fresh->rolling_impulse = record->rolling_load * fresh->reach;
        fresh->touching = record->touching;
    }
}

/* Friction would lock a ball that was put into a gap too small for it, so a deep overlap has none. */
static inline void let_slip_if_deep(contact_link *fresh)
{
    if (UNLIKELY(fresh->gap < -0.075F * fresh->smaller)) {
        fresh->friction = fresh->rolling_resistance = 0;
    }
}

static void meet_sleeper(tick_space *space, body *self, uint32_t other)
{
    carom_world *world = space->world;
    const ball *a = &world->balls[self->slot];
    const ball *b = &world->balls[other];
    vec2 offset = shortest_offset(world, a->position, b->position);
    double distance = vec2_length(offset);
    double closing = greater(vec2_dot(self->velocity, offset), 0) * 2 * tick_of(world);
    self->must_predict = true;
    if ((distance - a->radius - b->radius - WAKING_GAP * lesser(a->radius, b->radius)) * distance <= closing) {
        space->failed |= !ARRAY_PUSH(&world->heap, space->sleepers, other);
    }
}

static void link_balls(tick_space *space, uint32_t index, uint32_t other, record_cursor *old)
{
    const carom_world *world = space->world;
    body *first = &space->bodies.items[index];
    body *second = &space->bodies.items[world->scratch_of[other]];
    const ball *a = &world->balls[first->slot];
    const ball *b = &world->balls[other];
    vec2 offset = shortest_offset(world, a->position, b->position);
    double distance = vec2_length(offset);
    double reach = a->radius + b->radius;
    double smaller = lesser(a->radius, b->radius);
    if (UNLIKELY(distance < 1e-3 * reach)) { /* put on one spot: any way out will do, if it differs from pair to pair */
        offset = vec2_scale((vec2){(double)((first->slot * 7 + other * 3) % 16) - 7.5, 4}, 1e-3 * reach);
    }
    double per_unit = space->to_speed * world->tick_rate;
    material surface = material_between(world, first->slot, other);
    contact_link *fresh = &space->links.items[space->links.count];
    *fresh = (contact_link){.a = index,
                            .b = world->scratch_of[other],
                            .partner = other,
                            .offset_x = (float)(offset.x * per_unit),
                            .offset_y = (float)(offset.y * per_unit),
                            .gap = (float)((distance - reach) * per_unit),
                            .reach = (float)(reach * per_unit),
                            .smaller = (float)(smaller * per_unit),
                            .share = (float)(b->mass / (a->mass + b->mass)),
                            .friction = (float)surface.friction,
                            .rolling_resistance = (float)surface.rolling_resistance};
    fresh->start_gap = fresh->gap;
    recall_loads(fresh, old);
    let_slip_if_deep(fresh);
    /* Events take a fast approach that carried no load. That is what keeps a cradle working on a floor. */
    double approach = vec2_dot(vec2_sub(first->velocity, second->velocity), offset);
    if (UNLIKELY(approach > lesser(world->tick_fall, margin_speed(world, smaller)) * distance) &&
        fresh->normal_impulse == 0 && approach > event_speed(world, smaller, surface.restitution) * distance &&
        distance > reach - CONTACT_MARGIN * smaller && !first->was_stalled && !second->was_stalled &&
        !is_deadened(world, first->slot, other, surface.restitution)) {
        first->must_predict = second->must_predict = true;
    } else {
        space->links.count++;
        bool is_dull = surface.restitution < LIVELY_RESTITUTION;
        first->has_dull_neighbour |= is_dull;
        second->has_dull_neighbour |= is_dull;
    }
}

/* Leaves, at the front of `nearby`, the sleepers and the higher supported balls within the margin. */
ALWAYS_INLINE size_t find_near(carom_world *world, body *self, size_t count, bool periodic)
{
    const ball *subject = &world->balls[self->slot];
    uint32_t *slots = world->nearby;
    uint32_t own_slot = self->slot;
    vec2 position = subject->position;
    double radius = subject->radius;
    size_t kept = 0;
    unsigned any_free = 0;
    /* The tests go into a mask first. A store whose address hung on each would make the next loads wait for it. */
    for (size_t first = 0; first < count; first += 64) {
        uint64_t near = 0;
        for (size_t i = count - first < 64 ? count : first + 64; i-- > first;) {
            const ball *other = &world->balls[slots[i]];
            vec2 offset =
                periodic ? shortest_offset(world, position, other->position) : vec2_sub(other->position, position);
            double reach = (radius + other->radius) * (1 + CONTACT_MARGIN);
            unsigned wanted = (unsigned)(slots[i] > own_slot) * BALL_SUPPORTED | BALL_ASLEEP;
            any_free |= ball_is_free(other);
            near = 2 * near + ((vec2_dot(offset, offset) < reach * reach) & ((other->flags & wanted) != 0));
        }
        for (; near != 0; near &= near - 1) {
            slots[kept++] = slots[first + (size_t)__builtin_ctzll(near)];
        }
    }
    self->must_predict |= any_free != 0;
    for (size_t i = 1; i < kept; i++) {
        uint32_t slot = slots[i];
        size_t place = i;
        for (; place > 0 && slots[place - 1] > slot; place--) {
            slots[place] = slots[place - 1];
        }
        slots[place] = slot;
    }
    return kept;
}

static void link_wall(tick_space *space, uint32_t index, const wall_touch *near, record_cursor *old)
{
    carom_world *world = space->world;
    uint32_t slot = space->bodies.items[index].slot;
    const wall *owner = wall_of(world, near->piece);
    double radius = world->balls[slot].radius;
    material surface = material_against(world, slot, owner);
    contact_link fresh = {.a = index,
                          .partner = PARTNER_WALL | near->piece,
                          .wall = (uint32_t)space->wall_links.count,
                          .gap = (float)((near->at.distance - radius) / space->unit),
                          .reach = (float)(radius / space->unit),
                          .share = 1,
                          .friction = (float)surface.friction,
                          .rolling_resistance = (float)surface.rolling_resistance};
    fresh.start_gap = fresh.gap;
    fresh.smaller = fresh.reach;
    recall_loads(&fresh, old);
    let_slip_if_deep(&fresh);
    bool is_pinned = space->bodies.items[index].was_stalled || near->at.distance < radius * (1 - CONTACT_MARGIN) ||
                     (is_deadened(world, slot, slot, surface.restitution) && !wall_kicks(world, owner, radius));
    wall_link extra = {(uint32_t)space->links.count, near->center,
                       is_pinned ? INFINITY : wall_event_speed(world, slot, owner), near->at.at_end, 0};
    space->failed |=
        !ARRAY_PUSH(&world->heap, space->links, fresh) || !ARRAY_PUSH(&world->heap, space->wall_links, extra);
}

/* Keeps, in `touches`, the nearby pieces within `range` of a body. Returns how far it may go along one of them, if
 * that can take it past the piece's end; otherwise 0. */
static double find_near_pieces(tick_space *space, body *self, double range)
{
    carom_world *world = space->world;
    const ball *subject = &world->balls[self->slot];
    double travel = 0;
    space->touches.count = 0;
    crm_sort_nearby_pieces(world);
    for (size_t i = 0; i < world->nearby_pieces.count; i++) {
        piece_image image = world->nearby_pieces.items[i];
        const piece *part = &world->pieces.items[image.piece];
        const wall *owner = wall_of(world, image.piece);
        self->must_predict |=
            part->role != ROLE_SOLID || owner->def.one_way || wall_moves(owner) || owner->mechanism != NULL;
        if (part->role != ROLE_SOLID || wall_is_driven(owner) || !ball_meets_wall(world, self->slot, owner)) {
            continue;
        }
        wall_touch near =
            touch_piece_at(world, image.piece, vec2_add(subject->position, image.shift), world->clock.now);
        if (near.at.distance >= range) {
            continue;
        }
        space->failed |= !ARRAY_PUSH(&world->heap, space->touches, near);
        if (part->shape == PIECE_SEGMENT || part->shape == PIECE_ARC) {
            vec2 sliding = vec2_sub(self->velocity, crm_wall_velocity_at(owner, near.center, world->clock.now));
            double way = (vec2_taxicab(sliding) + world->tick_fall) * tick_of(world);
            double to_end =
                lesser(vec2_length(vec2_sub(part->from, near.center)), vec2_length(vec2_sub(part->to, near.center)));
            bool may_pass = wall_travels(owner) || to_end < range + part->padding + way;
            travel = may_pass && way > 0.25 * CONTACT_MARGIN * subject->radius ? greater(travel, way) : travel;
        }
    }
    return travel;
}

static void link_walls(tick_space *space, uint32_t index, vec2 center, record_cursor *old)
{
    enum {
        MOST_RADII_AHEAD = 32
    };
    carom_world *world = space->world;
    body *self = &space->bodies.items[index];
    const ball *subject = &world->balls[self->slot];
    double range = subject->radius * (1 + CONTACT_MARGIN);
    crm_gather_pieces(world, subject, center);
    double travel = find_near_pieces(space, self, range);
    if (travel > 0) { /* so that the next piece takes over at a joint */
        range += lesser(travel, MOST_RADII_AHEAD * subject->radius);
        crm_gather_pieces_in(world, box_around(subject->position, 1.001 * range));
        find_near_pieces(space, self, range);
    }
    for (size_t i = 0; i < space->touches.count && !space->failed; i++) {
        link_wall(space, index, &space->touches.items[i], old);
    }
}

static void link_body(tick_space *space, uint32_t index)
{
    carom_world *world = space->world;
    body *self = &space->bodies.items[index];
    const ball *subject = &world->balls[self->slot];
    const ball_support *support = &world->supports[self->slot];
    record_cursor old = {records_of(world, support), 0, support->record_count};
    vec2 center = cell_center(world, subject, subject->position);
    size_t count = gather_balls(world, subject, center);
    count = world->periodic ? find_near(world, self, count, true) : find_near(world, self, count, false);
    if (!ARRAY_RESERVE(&world->heap, space->links, space->links.count + count)) {
        space->failed = true;
        return;
    }
    self->first_link = (uint32_t)space->links.count;
    for (size_t i = 0; i < count; i++) {
        uint32_t other = world->nearby[i];
        if (!balls_meet(world, self->slot, other)) {
            continue;
        }
        if (UNLIKELY(ball_is_asleep(&world->balls[other]))) {
            meet_sleeper(space, self, other);
        } else {
            link_balls(space, index, other, &old);
        }
    }
    if (may_be_near_walls(world, subject, center)) {
        link_walls(space, index, center, &old);
    }
    self->end_link = (uint32_t)space->links.count;
}

void crm_find_links(tick_space *space)
{
    carom_world *world = space->world;
    do {
        space->links.count = space->wall_links.count = space->sleepers.count = 0;
        list_bodies(space);
        for (uint32_t index = 1; index < space->bodies.count && !space->failed; index++) {
            link_body(space, index);
        }
        space->failed |= world->calendar.broken;
        for (size_t i = 0; i < space->sleepers.count && !space->failed; i++) {
            crm_wake_island(world, space->sleepers.items[i]);
        }
    } while (space->sleepers.count > 0 && !space->failed);
}
