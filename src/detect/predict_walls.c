/* The plain prediction of when a ball next meets a piece of a wall, for any state of the two. */
#include "detect/air_time.h"
#include "detect/event_speed.h"
#include "detect/joints.h"
#include "detect/nearby.h"
#include "detect/predict.h"
#include "detect/zone_edge.h"
#include "state/storage.h"

/* The gap between a ball and a piece now, and lower bounds on its first two derivatives. */
typedef struct approach_bound {
    double gap, rate, acceleration;
} approach_bound;

static approach_bound bound_approach(const wall *owner, const wall_piece *piece, path motion, double radius, double now)
{
    nearest found = crm_nearest_on_wall(owner, piece, motion.position, now);
    vec2 velocity = vec2_sub(motion.velocity, owner->def.velocity);
    if (UNLIKELY(owner->accelerates)) {
        velocity = vec2_sub(motion.velocity, hub_motion(owner, now).velocity);
        motion.acceleration = vec2_sub(motion.acceleration, owner->acceleration);
    }
    approach_bound bound = {found.distance - radius, -vec2_dot(velocity, found.normal),
                            -vec2_dot(motion.acceleration, found.normal)};
    if (piece->shape == PIECE_ARC || piece->shape == PIECE_RING) { /* not convex, so any direction may lead to it */
        bound.rate = -vec2_length(velocity);
        bound.acceleration = -vec2_length(motion.acceleration);
    }
    if (owner->turns) {
        double arm =
            greater(vec2_taxicab(vec2_sub(piece->from, owner->hub)), vec2_taxicab(vec2_sub(piece->to, owner->hub)));
        bound.rate -= fabs(owner->def.spin) * (arm + 2 * piece->radius);
    }
    return bound;
}

/* Whether the gap may fall to minus `depth` within `time`. */
static bool may_close(approach_bound bound, double depth, double time)
{
    double gap = bound.gap + depth;
    return gap <= 0 || !(gap + time * (bound.rate + 0.5 * lesser(bound.acceleration, 0) * time) > 0);
}

static void consider_piece(const wall_search *search, double last, uint32_t piece_index, forecast *next)
{
    bool unsure = false;
    double time = search->start + crm_time_to_piece(search, &unsure);
    if (time <= last) {
        consider(next, time, PARTNER_WALL | (unsure ? PARTNER_UNSURE : 0) | piece_index);
    }
}

static void consider_pocket(wall_search *search, bool only_now, bool is_stalled, double last, uint32_t piece_index,
                            forecast *next)
{
    search->growth = 0;
    search->reach = search->end_reach = search->piece->padding > 0 ? 0 : LINE_HALF_WIDTH * search->reach;
    bool is_inside =
        crm_nearest_on_wall(search->owner, search->piece, search->motion.position, search->start).distance <=
        search->reach;
    /* A ball that a wall has just knocked out of a trap may stall there, and must not be caught for that. */
    if (is_inside && (search->piece->role == ROLE_POCKET || (vec2_is_zero(search->motion.velocity) && !is_stalled))) {
        consider(next, search->start, PARTNER_WALL | piece_index);
    } else if (!only_now) {
        consider_piece(search, last, piece_index, next);
    }
}

/* Whether a ball that is over a round pocket at some time will be above the rails at its far rim. */
static bool flies_over(const carom_world *world, uint32_t slot, const wall_search *search, double time)
{
    path motion = path_after(search->motion, time - search->start);
    motion.position = vec2_sub(motion.position, search->piece->center);
    double times[MOST_CIRCLE_TIMES];
    rise up = rise_at(world, slot, time);
    bool leaves = crm_times_to_circle(motion, (circle){search->piece->padding, -1, 0}, 0, INFINITY, times) > 0;
    return !leaves || up.speed + up.acceleration * times[0] < 0 ||
           rise_after(up, times[0]).height > top_of_walls(world, slot);
}

/* A pocket behind the rails catches a ball that is below their tops, or has not risen to them by its far rim. Any other
 * takes one only as it touches the cloth. */
static void consider_pocket_below(const carom_world *world, uint32_t slot, wall_search *search, double last,
                                  uint32_t piece_index, forecast *next)
{
    bool is_backed =
        search->piece->shape == PIECE_DISC && !box_holds(world->motion.air.open_cloth, search->piece->center);
    forecast over = {INFINITY, PARTNER_NONE, false};
    if (is_backed || rise_at(world, slot, search->start).height == 0) {
        consider_pocket(search, !is_backed, false, last, piece_index, &over);
    }
    if (over.time < INFINITY &&
        !(is_backed && clears_walls(world, slot) && flies_over(world, slot, search, over.time))) {
        consider(next, over.time, over.partner);
    }
}

/* A trap catches a ball that falls into it, and lets go one that rises out of it. */
static void consider_trap_below(const carom_world *world, uint32_t slot, wall_search *search, double last,
                                uint32_t piece_index, forecast *next)
{
    double lift = world->courses[slot].vertical_speed;
    bool is_over =
        crm_nearest_on_wall(search->owner, search->piece, search->motion.position, search->start).distance <= 0;
    if (is_over && lift < -least_jump(world, world->balls[slot].radius)) {
        consider(next, search->start, PARTNER_WALL | piece_index);
    } else if (!is_over || lift <= 0) {
        consider_pocket(search, false, false, last, piece_index, next);
    }
}

static void consider_top(const carom_world *world, uint32_t slot, const wall_search *search, double last,
                         uint32_t piece_index, forecast *next)
{
    bool unsure = false;
    double time = search->start + crm_time_to_top(world, slot, search, &unsure);
    if (time <= last) {
        consider(next, time, PARTNER_WALL | (unsure ? PARTNER_UNSURE : 0) | piece_index);
    }
}

/* A supported ball meets a piece as an event if it closes fast and the solver does not know, or else at its core. */
static void consider_supported(const carom_world *world, uint32_t slot, wall_search *search, bool may_reach_core,
                               double last, uint32_t piece_index, forecast *next)
{
    const ball_support *support = &world->supports[slot];
    double radius = world->balls[slot].radius;
    if (!support->stalled && !is_solved(world, slot, PARTNER_WALL | piece_index)) {
        search->end_reach = radius * greater(END_REACH - END_REACH_PER_SINK * support->sink, LEAST_END_REACH);
        double distance =
            crm_nearest_on_wall(search->owner, search->piece, search->motion.position, search->start).distance;
        double sinking = sinking_speed(world, radius, greater(1 - distance / radius, 0), search->start);
        search->least_speed =
            lesser(wall_event_speed(world, slot, search->owner), is_strained(world, slot) ? INFINITY : sinking);
        consider_piece(search, last, piece_index, next);
    }
    if (may_reach_core) {
        double distance =
            crm_nearest_on_wall(search->owner, search->piece, search->motion.position, search->start).distance;
        search->reach = search->end_reach = core_reach(WALL_CORE * radius, distance);
        search->least_speed = search->growth = 0;
        consider_piece(search, last, piece_index, next);
    }
}

/* A riding ball comes to a joint, where its ride is planned anew, or else hits what its track does not clear. */
static void consider_riding(const carom_world *world, uint32_t slot, wall_search *search, piece_image image,
                            double last, forecast *next)
{
    const ball *subject = &world->balls[slot];
    const ball_ride *ride = &world->rides[slot];
    track_line line;
    if (crm_place_track(search->owner, &ride->track, vec2_add(subject->position, image.shift), subject->time,
                        subject->radius, &line)) {
        double wait = crm_time_to_joint(&line, ride->is_stepped, search);
        double time = search->start + greater(wait, fabs(search->start) * CLOCK_ROUNDING);
        if (time <= last) {
            consider(next, time, PARTNER_WALL | PARTNER_UNSURE | image.piece);
        }
    }
    consider_piece(search, last, image.piece, next);
}

static void consider_on_curve(const carom_world *world, uint32_t slot, wall_search *search, piece_image image,
                              double last, forecast *next)
{
    bool unsure = false;
    search->horizon = horizon_of(search->start, last);
    double time = search->start + crm_time_to_piece(search, &unsure);
    time = time <= last && !unsure ? crm_true_wall_time(world, slot, image, search->start, time) : time;
    if (time <= last) {
        consider(next, time, PARTNER_WALL | (unsure ? PARTNER_UNSURE : 0) | image.piece);
    }
}

/* A coarse step ends as soon as it may have come to a piece, of whatever role. */
static void consider_blurred(wall_search *search, double blur, double last, uint32_t piece_index, forecast *next)
{
    bool is_by_edge = search->piece->role == ROLE_SOLID || search->piece->role == ROLE_SENSOR;
    search->growth = is_by_edge ? search->growth : 0;
    search->reach = search->end_reach = (is_by_edge ? search->reach : 0) + blur;
    nearest found = crm_nearest_on_wall(search->owner, search->piece, search->motion.position, search->start);
    double time = search->start;
    if (search->piece->role == ROLE_EDGE && found.distance < -blur) { /* well inside a round zone */
        search->leaving = true;
        search->reach = -blur;
    }
    if (found.distance < search->reach ? search->leaving && search->reach < 0 : !search->leaving) {
        time += crm_time_to_piece(search, &(bool){false});
    }
    if (time <= last) {
        consider(next, time, PARTNER_WALL | PARTNER_UNSURE | piece_index);
    }
}

/* The distance by which a quick test must widen a ball's reach. */
static double sift_slack(const carom_world *world, const ball *subject, path motion)
{
    return (UNLIKELY(world->has_forces) ? FORCES_SIFT_SLACK
            : ball_rides(subject)       ? JOINT_LEAD
                                        : BOUND_SLACK) *
               subject->radius +
           POSITION_ROUNDING * vec2_taxicab(motion.position);
}

/* A quick test for the commonest piece, a still peg, which needs no square root and nothing from its wall. */
static bool misses_peg(const carom_world *world, const ball *subject, path motion, piece_image image, double until)
{
    const wall_piece *piece = &world->pieces.items[image.piece];
    if (piece->shape != PIECE_DISC || piece->role != ROLE_SOLID || piece->girth == INFINITY) {
        return false;
    }
    double reach = subject->radius + piece->padding + sift_slack(world, subject, motion);
    motion.position = vec2_sub(vec2_add(motion.position, image.shift), piece->center);
    return !may_touch_within(motion, reach, horizon_of(world->clock.now, until));
}

static void forecast_piece(const carom_world *world, uint32_t slot, path motion, piece_image image, forecast *next)
{
    const ball *subject = &world->balls[slot];
    const wall_piece *piece = &world->pieces.items[image.piece];
    const wall *owner = &world->walls.items[piece->wall];
    double now = world->clock.now;
    double radius = subject->radius;
    bool solid = piece->role == ROLE_SOLID;
    if (!ball_meets_wall(world, slot, owner) || piece->role == ROLE_NONE ||
        ((subject->flags & BALL_HELD) != 0 && piece->role != ROLE_SENSOR && !solid) ||
        (ball_is_asleep(subject) && !wall_travels(owner)) ||
        (solid && is_in_space(world, slot) && wall_is_fixed(owner))) {
        return;
    }
    double last = lesser(path_end(world, slot), owner->leg_end);
    double time_left = horizon_of(now, lesser(next->time, last));
    double rounding = sift_slack(world, subject, motion);
    motion.position = vec2_add(motion.position, image.shift);
    approach_bound bound = bound_approach(owner, piece, motion, radius, now);
    bool sensed = piece->role == ROLE_SENSOR && (bound.gap <= radius || world->derived.periodic) &&
                  is_sensed(world, slot, image.piece);
    next->crowded |= solid && bound.gap < 2 * TOUCH_GAP * radius;
    bound.gap += piece->role == ROLE_EDGE ? radius * (1 - EDGE_WATCH) : 0;
    if (!sensed && !may_close(bound, -rounding, time_left)) {
        return;
    }

    double start = greater(subject->time, owner->time);
    wall_search search = {.owner = owner,
                          .piece = piece,
                          .motion = ball_path(world, subject, start),
                          .start = start,
                          .horizon = horizon_of(start, lesser(next->time, last)),
                          .reach = radius,
                          .end_reach = radius,
                          .leaving = sensed,
                          .period = world->derived.periodic ? world->derived.period : (vec2){0, 0}};
    search.motion.position = vec2_add(search.motion.position, image.shift);
    if (UNLIKELY(world->has_forces)) {
        search.reach = search.end_reach = radius_at(world, slot, start);
        search.growth = swelling_of(world, slot);
        if (blur_of(world, slot) > 0) {

            consider_blurred(&search, blur_of(world, slot), last, image.piece, next);
            return;
        }
    }
    if (UNLIKELY(piece->role == ROLE_EDGE)) {
        double wait = crm_time_to_edge(world, slot, &search);
        bool is_near_truth = ball_rides(subject) ? !world->rides[slot].is_stepped
                                                 : !(world->has_forces && world->courses[slot].segment.is_curved);
        bool is_direct =
            is_near_truth || start + wait > last || wait < EDGE_NEAR * (path_end(world, slot) - subject->time);
        double time = start + (is_direct ? wait : EDGE_APPROACH * wait);
        consider(next, time <= last ? time : INFINITY, PARTNER_WALL | image.piece);
        return;
    }
    if (sensed) {
        search.reach = search.end_reach = search.reach * (1 + SENSOR_HYSTERESIS);
    }
    if ((piece->role == ROLE_POCKET || piece->role == ROLE_TRAP) && is_jumping(world, slot)) {
        consider_pocket_below(world, slot, &search, last, image.piece, next);
    } else if (piece->role == ROLE_TRAP && is_in_space(world, slot)) {
        consider_trap_below(world, slot, &search, last, image.piece, next);
    } else if (piece->role == ROLE_POCKET || piece->role == ROLE_TRAP) {
        consider_pocket(&search, false, ball_is_supported(subject) && world->supports[slot].stalled, last, image.piece,
                        next);
    } else if (solid && looks_over_walls(world, slot)) {
        consider_top(world, slot, &search, last, image.piece, next);
    } else if (solid && ball_is_supported(subject)) {
        consider_supported(world, slot, &search, may_close(bound, (1 - WALL_CORE) * radius - rounding, time_left), last,
                           image.piece, next);
    } else if (solid && ball_rides(subject)) {
        consider_riding(world, slot, &search, image, last, next);
    } else if (solid && UNLIKELY(world->has_forces) && is_finely_curved(world, slot)) {
        consider_on_curve(world, slot, &search, image, last, next);
    } else {
        consider_piece(&search, last, image.piece, next);
    }
}

void crm_forecast_walls(carom_world *world, uint32_t slot, vec2 center, forecast *next)
{
    if (world->index.flat) {
        crm_gather_pieces_along(world, NULL);
    } else {
        crm_gather_pieces(world, &world->balls[slot], center, next->time);
    }
    crm_forecast_pieces(world, slot, next);
}

void crm_forecast_pieces(carom_world *world, uint32_t slot, forecast *next)
{
    path motion = ball_path(world, &world->balls[slot], world->clock.now);
    double last = path_end(world, slot);
    for (size_t i = 0; i < world->scratch.pieces.count; i++) {
        piece_image image = world->scratch.pieces.items[i];
        if (!misses_peg(world, &world->balls[slot], motion, image, lesser(next->time, last))) {
            forecast_piece(world, slot, motion, image, next);
        }
    }
    world->call.work += world->scratch.pieces.count / 4;
}
