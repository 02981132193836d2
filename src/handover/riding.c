/* Starts a ride, or its next segment, from where a ball is and how it moves. Of the faces and ends that it touches it
 * takes the one that presses it and keeps it clear of the others. */
#include "detect/event_speed.h"
#include "detect/joints.h"
#include "detect/nearby.h"
#include "handover/budget.h"
#include "handover/handover.h"
#include "math/trig.h"
#include "motion/ride.h"
#include "report/touches.h"

enum {
    MOST_FOOTHOLDS = 12 /* a ball that touches more features is left to the solver */
};

/* A feature that a ball touches. */
typedef struct foothold {
    piece_image image;
    feature edge;
    ride_track track;
    double gap;
    double behind, ahead; /* how far the track goes on. One is a little negative if the ball is yet to reach it */
    vec2 velocity;        /* of the ball on the wall: towards it, and forwards */
} foothold;

typedef struct foothold_search {
    const carom_world *world;
    uint32_t slot;
    foothold found[MOST_FOOTHOLDS];
    int count;
    bool is_hemmed_in; /* by too many, or it is too deep in one */
} foothold_search;

/* Sets how far a circle that ends goes on, from a ball in this direction from its centre. False if it is not there. */
static bool measure_arc(const wall_piece *piece, vec2 direction, double overhang, foothold *hold)
{
    const feature *edge = &hold->edge;
    bool is_end = edge->kind == END;
    vec2 last = is_end ? vec2_perp(edge->direction) : vec2_sub(piece->to, piece->center);
    vec2 first = is_end ? vec2_negate(last) : vec2_sub(piece->from, piece->center);
    double ways[2] = {crm_angle_of(vec2_unrotate(direction, first)) * edge->radius,
                      crm_angle_of(vec2_unrotate(last, direction)) * edge->radius};
    bool is_there = is_end ? vec2_dot(direction, edge->direction) >= 0 : crm_arc_spans(piece, direction);
    for (int i = 0; i < 2; i++) {
        is_there |= ways[i] <= 0 && ways[i] >= -overhang;
        ways[i] += ways[i] < -overhang ? 2 * PI * edge->radius : 0;
    }
    hold->behind = ways[edge->side > 0];
    hold->ahead = ways[edge->side < 0];
    return is_there;
}

/* Fills in where a feature is from a ball at `point`, all in the piece's coordinates. False unless they touch. */
static bool measure_foothold(const wall_piece *piece, vec2 point, double radius, foothold *hold)
{
    const feature *edge = &hold->edge;
    vec2 offset = vec2_sub(point, edge->point);
    double distance = edge->kind == FACE ? vec2_dot(offset, edge->direction) : vec2_length(offset);
    double overhang = 2 * JOINT_ANGLE * radius;
    hold->gap = edge->side * (distance - edge->radius);
    if (hold->gap > JOINT_STEP * radius + ROUNDINGS(16) * (vec2_taxicab(point) + edge->radius) || hold->gap < -radius ||
        !(distance > 0)) {
        return false;
    }
    hold->behind = hold->ahead = INFINITY;
    if (edge->kind != FACE) {
        hold->track.normal = vec2_scale(offset, -edge->side / distance);
        hold->track.curvature = -edge->side / edge->radius;
        return (edge->kind != END && piece->shape != PIECE_ARC) || measure_arc(piece, offset, overhang, hold);
    }
    hold->track.normal = vec2_negate(edge->direction);
    if (piece->shape == PIECE_STRAIGHT) {
        double ways[2] = {vec2_dot(offset, piece->along), vec2_dot(vec2_sub(piece->to, point), piece->along)};
        bool is_reversed = vec2_cross(hold->track.normal, piece->along) < 0;
        hold->behind = ways[is_reversed];
        hold->ahead = ways[!is_reversed];
    }
    return lesser(hold->behind, hold->ahead) >= -overhang;
}

static bool comes_before(piece_image a, piece_image b)
{
    return a.piece != b.piece       ? a.piece < b.piece
           : a.shift.x != b.shift.x ? a.shift.x < b.shift.x
                                    : a.shift.y < b.shift.y;
}

static void find_footholds(void *context, piece_image image)
{
    foothold_search *search = context;
    const carom_world *world = search->world;
    const ball *subject = &world->balls[search->slot];
    const wall_piece *piece = &world->pieces.items[image.piece];
    const wall *owner = wall_of(world, image.piece);
    if (piece->role != ROLE_SOLID || !ball_meets_wall(world, search->slot, owner)) {
        return;
    }
    vec2 turn;
    path motion = {vec2_add(subject->position, image.shift), subject->velocity, {0, 0}};
    path seen = crm_path_on_wall(owner, motion, world->clock.now, &turn);
    feature features[MOST_FEATURES];
    size_t count = list_features(owner, piece, subject->radius, subject->radius, features);
    for (size_t i = 0; i < count; i++) {
        foothold hold = {image, features[i], .gap = 0};
        if (!measure_foothold(piece, seen.position, subject->radius, &hold) ||
            (owner->def.one_way && (!crm_nearest_on_piece(piece, seen.position).on_left ||
                                    !is_sunk_in(owner, -hold.gap / subject->radius)))) {
            continue;
        }
        if (search->count == MOST_FOOTHOLDS || hold.gap < -DEEPEST_RIDE * subject->radius) {
            search->is_hemmed_in = true;
            return;
        }
        material_values material = material_against(world, search->slot, owner);
        vec2 arm = vec2_rotate(vec2_sub(vec2_add_scaled(seen.position, hold.track.normal, hold.gap), owner->hub), turn);
        hold.velocity = vec2_unrotate(seen.velocity, hold.track.normal);
        hold.track = (ride_track){
            vec2_rotate(hold.track.normal, turn),
            hold.track.curvature,
            hub_motion(owner, world->clock.now).velocity,
            owner->acceleration,
            owner->def.spin != 0 ? arm : (vec2){0, 0},
            owner->def.spin,
            owner->turns,
            owner->def.surface_speed != 0 ? crm_belt_speed(owner, piece, hold.track.normal, seen.position) : 0,
            material.friction,
            material.rolling_resistance};
        int place = search->count++; /* in an order that no index has a say in */
        for (; place > 0 && comes_before(image, search->found[place - 1].image); place--) {
            search->found[place] = search->found[place - 1];
        }
        search->found[place] = hold;
    }
}

/* Whether a foothold goes on in a direction, which is forwards if positive, or either way if zero. */
static bool goes_on(const carom_world *world, const ball *subject, const foothold *hold, double heading)
{
    double least = JOINT_PASSED * JOINT_STEP * subject->radius + ROUNDINGS(16) * vec2_taxicab(subject->position) +
                   2 * shortest_wait(world) * fabs(hold->velocity.y);
    return heading == 0 ? lesser(hold->behind, hold->ahead) >= -least
                        : (heading > 0 ? hold->ahead : hold->behind) > least;
}

static double heading_of(const ride_opening *opening)
{
    return opening->on.start.speed != 0 ? opening->on.start.speed : opening->forces.rate.speed;
}

/* Whether a ride on one foothold would at once press the ball into another. */
static bool is_in_the_way(const carom_world *world, const ball *subject, const ride_opening *opening,
                          const foothold *own, const foothold *other)
{
    const wall *owner = wall_of(world, other->image.piece);
    const wall_piece *piece = &world->pieces.items[other->image.piece];
    vec2 kink = vec2_unrotate(other->track.normal, own->track.normal);
    double heading = heading_of(opening);
    double hollower = (other->track.curvature - own->track.curvature) * subject->radius;
    if (kink.x > 0 && fabs(kink.y) <= JOINT_ANGLE && vec2_equal(own->track.velocity, other->track.velocity)) {
        /* At a smooth joint the hollower of the two takes the ball, and of two alike the one that rises. */
        bool rises = heading * kink.y > DIRECTION_ROUNDING * fabs(heading);
        return heading != 0 && goes_on(world, subject, other, heading) &&
               (fabs(hollower) > JOINT_STEP ? hollower > 0 : rises && own->track.curvature == 0);
    }
    track_line line;
    vec2 point = vec2_add(subject->position, other->image.shift);
    if (crm_place_track(owner, &own->track, point, world->clock.now, subject->radius, &line) &&
        crm_clears_feature(&line, piece, &other->edge)) {
        return kink.x > 0 && hollower > JOINT_STEP && other->edge.kind != END; /* it has passed their joint */
    }
    vec2 turn;
    path seen = crm_path_on_wall(owner, (path){point, subject->velocity, crm_opening_acceleration(opening)},
                                 world->clock.now, &turn);
    double pressure = vec2_dot(vec2_rotate(seen.acceleration, turn), other->track.normal) +
                      other->track.curvature * other->velocity.y * other->velocity.y;
    return pressure > DIRECTION_ROUNDING * vec2_taxicab(seen.acceleration) &&
           other->velocity.x * other->velocity.x <= 2 * pressure * LOWEST_ELASTIC_HOP * subject->radius;
}

/* The ball as it would be on a foothold. On a smooth one, the energy of its gap and its hop goes into its speed.
 * One that a pile has shut in on a level floor stops. */
static mover put_on_track(const carom_world *world, uint32_t slot, const foothold *hold)
{
    mover placed = stored_mover(world, slot);
    vec2 pull = pull_at(world, slot, placed.position);
    double speed = hold->velocity.y;
    double spare = hold->velocity.x * hold->velocity.x + 2 * vec2_dot(pull, hold->track.normal) * hold->gap;
    if (hold->track.friction == 0 && !has_bed(world) && fabs(spare) < MOST_RIDE_ENERGY_ERROR * speed * speed) {
        double gain = copysign(sqrt(speed * speed + spare), speed) - speed;
        placed.velocity = vec2_add_scaled(placed.velocity, vec2_perp(hold->track.normal), gain);
    }
    if (vec2_cross(hold->track.normal, pull) == 0 && hold->track.belt == 0 && hold->track.curvature == 0 &&
        !has_bed(world) && vec2_is_zero(hold->track.velocity) && fabs(placed.spin * placed.radius) < 2 * fabs(speed) &&
        crm_is_caged(world, slot, placed.velocity)) {
        placed.velocity = (vec2){0, 0};
        placed.spin = 0;
    }
    return placed;
}

static bool can_ride(const foothold_search *search, const foothold *hold, ride_opening *opening)
{
    const carom_world *world = search->world;
    const ball *subject = &world->balls[search->slot];
    const wall *owner = wall_of(world, hold->image.piece);
    mover placed = put_on_track(world, search->slot, hold);
    if (wall_is_driven(owner) || owner->def.hinge != NULL || wall_kicks(world, owner, subject->radius) ||
        (has_bed(world) && surface_moves(owner)) || !crm_open_ride(world, &placed, &hold->track, opening) ||
        !goes_on(world, subject, hold, heading_of(opening))) {
        return false;
    }
    double hop = hold->velocity.x * hold->velocity.x;
    bool fits = hop <= 4 * opening->forces.pressure * LOWEST_ELASTIC_HOP * subject->radius ||
                fabs(hold->velocity.x) <= JOINT_ANGLE * fabs(hold->velocity.y);
    for (int i = 0; i < search->count && fits; i++) {
        fits = &search->found[i] == hold || !is_in_the_way(world, subject, opening, hold, &search->found[i]);
    }
    return fits;
}

bool crm_try_ride(carom_world *world, uint32_t slot)
{
    ball *subject = &world->balls[slot];
    if (is_aloft(world, slot) ||
        (UNLIKELY(world->has_forces) && (swelling_of(world, slot) != 0 || crm_is_tied_down(world, slot)))) {
        return false;
    }
    foothold_search search;
    search.world = world;
    search.slot = slot;
    search.count = 0;
    search.is_hemmed_in = false;
    double reach = PIECE_SEARCH_PADDING * subject->radius + POSITION_ROUNDING * vec2_taxicab(subject->position);
    crm_visit_pieces_and_sides(world, box_around(subject->position, reach), find_footholds, &search);
    world->call.work += 1;
    for (int i = 0; i < search.count && !search.is_hemmed_in; i++) {
        const foothold *hold = &search.found[i];
        ride_opening opening;
        if (can_ride(&search, hold, &opening)) {
            crm_store_place(world, subject,
                            wrap_position(world, vec2_add_scaled(subject->position, hold->track.normal, hold->gap)));
            crm_start_ride(world, slot, &opening, greater(hold->behind, 0), greater(hold->ahead, 0));
            world->call.halt |= world->call.watch_rest && world->rides[slot].rests;
            if (follows_touches(world)) {
                crm_report_ride(world, slot, PARTNER_WALL | hold->image.piece);
            }
            return true;
        }
    }
    return false;
}

void crm_continue_ride(carom_world *world, uint32_t slot)
{
    ball *subject = &world->balls[slot];
    if (!reserve_touches(world, 1)) {
        note_out_of_memory(world);
        return;
    }
    bring_up_to_date(world, subject);
    count_hit(world, vec2_taxicab(subject->velocity), subject->radius);
    if (!crm_try_ride(world, slot)) {
        renew_segment(world, slot);
        stir(world);
        world->call.halt |= world->call.watch_rest;
    }
}
