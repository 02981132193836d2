#include "detect/predict.h"

#include "detect/event_speed.h"
#include "detect/kernels.h"
#include "detect/nearby.h"
#include "detect/wall_time.h"
#include "state/storage.h"

enum {
    TICKS_AT_CORE = 8
};

/* A little past `end`, counted from `start`, so that rounding cannot hide a tie. */
static double horizon_of(double start, double end)
{
    return (end - start) * (1 + 1e-6) + fabs(end) * 0x1p-50;
}

/* How near a supported ball's centre may come to something, from so far away. One that is inside the core already,
 * having been put there, may come a little nearer each time, but never arrive. */
static double core_reach(double core, double distance)
{
    return clamp(0.75 * distance, core / 8, core);
}

static double time_between_supported(const carom_world *world, uint32_t a, uint32_t b, path relative, double slack)
{
    double smaller = lesser(world->balls[a].radius, world->balls[b].radius);
    double reach = world->balls[a].radius + world->balls[b].radius;
    double touch = time_to_touch(relative.position, relative.velocity, reach, slack);
    if (touch > 2 * tick_of(world)) {
        return INFINITY;
    }
    vec2 offset = vec2_add_scaled(relative.position, relative.velocity, touch);
    double approach = -vec2_dot(offset, relative.velocity);
    double least = pair_event_speed(world, a, b, material_between(world, a, b).restitution);
    if (approach * approach > least * least * vec2_dot(offset, offset) &&
        !is_solved(world, a < b ? a : b, a < b ? b : a)) {
        return touch;
    }
    /* The core gives way only to balls that it would otherwise hold still for good. */
    double core = reach - smaller;
    double distance = vec2_length(relative.position);
    bool held = world->supports[a].stalled_ticks > TICKS_AT_CORE || world->supports[b].stalled_ticks > TICKS_AT_CORE;
    core = held || distance < 0.99 * core ? core_reach(core, distance) : core;
    return time_to_touch(relative.position, relative.velocity, core, slack);
}

/* `relative` is the path of `b` less that of `a` at `start`. */
static double time_between(const carom_world *world, uint32_t a, uint32_t b, path relative, double start, double end,
                           double slack)
{
    const ball *first = &world->balls[a];
    const ball *second = &world->balls[b];
    double reach = first->radius + second->radius;
    if (!ball_is_free(first) && !ball_is_free(second)) {
        return vec2_dot(relative.position, relative.velocity) < 0 ? time_between_supported(world, a, b, relative, slack)
                                                                  : INFINITY;
    }
    if (vec2_is_zero(relative.acceleration)) {
        return time_to_touch(relative.position, relative.velocity, reach, slack);
    }
    double now = world->clock.now;
    double times[MOST_CIRCLE_TIMES];
    bool meets = may_touch_within(path_after(relative, now - start), reach, horizon_of(now, end)) &&
                 crm_times_to_circle(relative, reach, 1, slack, horizon_of(start, end), times) > 0;
    return meets ? times[0] : INFINITY;
}

static void forecast_ball(const carom_world *world, uint32_t slot, uint32_t other, int images, uint32_t expected,
                          forecast *next)
{
    const ball *a = &world->balls[slot];
    const ball *b = &world->balls[other];
    double start = greater(a->time, b->time);
    double last = lesser(path_end(world, slot), path_end(world, other));
    path mine = ball_path(world, a, start);
    path theirs = ball_path(world, b, start);
    path relative = path_relative(theirs, mine);
    double slack = 4 * SPEED_ROUNDING * (vec2_taxicab(mine.velocity) + vec2_taxicab(theirs.velocity));
    double reach = a->radius + b->radius;
    vec2 offset = relative.position;
    vec2 periods =
        world->derived.periodic ? periods_in(world, path_after(relative, world->clock.now - start).position) : offset;
    for (int y = -images; y <= images; y++) {
        for (int x = -images; x <= images; x++) {
            if (world->derived.periodic) {
                relative.position = less_periods(world, offset, (vec2){periods.x + x, periods.y + y});
            }
            double excess = vec2_dot(relative.position, relative.position) - reach * reach;
            next->crowded |= other != expected && excess < TOUCH_EXCESS * (reach * reach);
            double time = start + time_between(world, slot, other, relative, start, lesser(next->time, last), slack);
            if (time <= last) {
                consider(next, time, other);
            }
        }
    }
}

void crm_forecast_balls(const carom_world *world, uint32_t slot, const uint32_t *others, size_t count,
                        uint32_t expected, forecast *next)
{
    int images = period_is_short(world) ? 1 : 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t other = others[i];
        if (other != slot && balls_meet(world, slot, other)) {
            forecast_ball(world, slot, other, images, expected, next);
        }
    }
}

/* The gap between a ball and a piece now, and whether it may close by `depth` more before the horizon. */
typedef struct approach_bound {
    double gap, rate, acceleration;
} approach_bound;

static approach_bound bound_approach(const wall *owner, const wall_piece *part, path motion, double radius, double now)
{
    nearest found = crm_nearest_on_wall(owner, part, motion.position, now);
    vec2 velocity = vec2_sub(motion.velocity, owner->def.velocity);
    approach_bound bound = {found.distance - radius, -vec2_dot(velocity, found.normal),
                            -vec2_dot(motion.acceleration, found.normal)};
    if (part->shape == PIECE_ARC || part->shape == PIECE_RING) { /* not convex, so any direction may lead to it */
        bound.rate = -vec2_length(velocity);
        bound.acceleration = -vec2_length(motion.acceleration);
    }
    if (owner->turns) {
        double arm =
            greater(vec2_taxicab(vec2_sub(part->from, owner->hub)), vec2_taxicab(vec2_sub(part->to, owner->hub)));
        bound.rate -= fabs(owner->def.spin) * (arm + 2 * part->radius);
    }
    return bound;
}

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

static void consider_pocket(wall_search *search, bool is_stalled, double last, uint32_t piece_index, forecast *next)
{
    /* A line needs some width to have two faces. */
    search->reach = search->end_reach = search->part->padding > 0 ? 0 : 1e-6 * search->reach;
    bool is_inside =
        crm_nearest_on_wall(search->owner, search->part, search->motion.position, search->start).distance <=
        search->reach;
    /* A ball that a wall has just knocked out of a trap may stall there, and must not be caught for that. */
    if (is_inside && (search->part->role == ROLE_POCKET || (vec2_is_zero(search->motion.velocity) && !is_stalled))) {
        consider(next, search->start, PARTNER_WALL | piece_index);
    } else {
        consider_piece(search, last, piece_index, next);
    }
}

static void forecast_piece(const carom_world *world, uint32_t slot, path motion, piece_image image, forecast *next)
{
    const ball *subject = &world->balls[slot];
    const wall_piece *part = &world->pieces.items[image.piece];
    const wall *owner = &world->walls.items[part->wall];
    double now = world->clock.now;
    double radius = subject->radius;
    bool solid = part->role == ROLE_SOLID;
    if (!ball_meets_wall(world, slot, owner) || part->role == ROLE_NONE ||
        ((subject->flags & BALL_HELD) != 0 && part->role != ROLE_SENSOR && !solid) ||
        (ball_is_asleep(subject) && !wall_travels(owner))) {
        return;
    }
    double last = lesser(path_end(world, slot), owner->leg_end);
    double time_left = horizon_of(now, lesser(next->time, last));
    double rounding = 1e-6 * radius + 0x1p-40 * vec2_taxicab(motion.position);
    motion.position = vec2_add(motion.position, image.shift);
    if (part->shape == PIECE_DISC && solid && !wall_travels(owner)) { /* the commonest case, without a square root */
        path relative = {vec2_sub(motion.position, part->center), motion.velocity, motion.acceleration};
        if (!may_touch_within(relative, radius + part->padding + rounding, time_left)) {
            return;
        }
    }
    approach_bound bound = bound_approach(owner, part, motion, radius, now);
    bool sensed = part->role == ROLE_SENSOR && (bound.gap <= radius || world->derived.periodic) &&
                  is_sensed(world, slot, image.piece);
    next->crowded |= solid && bound.gap < 2 * TOUCH_GAP * radius;
    if (!sensed && !may_close(bound, -rounding, time_left)) {
        return;
    }

    double start = greater(subject->time, owner->time);
    wall_search search = {owner,
                          part,
                          ball_path(world, subject, start),
                          start,
                          horizon_of(start, lesser(next->time, last)),
                          radius,
                          radius,
                          0,
                          sensed,
                          world->derived.periodic ? world->derived.period : (vec2){0, 0}};
    search.motion.position = vec2_add(search.motion.position, image.shift);
    if (sensed) {
        search.reach = search.end_reach = radius * (1 + 0x1p-40); /* so that it does not leave as it enters */
    }
    if (part->role == ROLE_POCKET || part->role == ROLE_TRAP) {
        consider_pocket(&search, ball_is_supported(subject) && world->supports[slot].stalled, last, image.piece, next);
        return;
    }
    if (!solid || !ball_is_supported(subject)) {
        consider_piece(&search, last, image.piece, next);
        return;
    }
    const ball_support *support = &world->supports[slot];
    if (!support->stalled && !is_solved(world, slot, PARTNER_WALL | image.piece)) {
        /* A ball that has sunk into one piece must not trip over the end of the next. */
        search.end_reach = radius * greater(0.999 - 1.5 * support->sink, 0.85);
        search.least_speed = wall_event_speed(world, slot, owner);
        consider_piece(&search, last, image.piece, next);
    }
    if (may_close(bound, 0.5 * radius - rounding, time_left)) {
        double distance = crm_nearest_on_wall(owner, part, search.motion.position, start).distance;
        search.reach = search.end_reach = core_reach(0.5 * radius, distance);
        search.least_speed = 0;
        consider_piece(&search, last, image.piece, next);
    }
}

void crm_forecast_walls(carom_world *world, uint32_t slot, vec2 center, forecast *next)
{
    if (world->index.flat) {
        crm_gather_pieces_along(world, NULL);
    } else {
        crm_gather_pieces(world, &world->balls[slot], center);
    }
    crm_forecast_pieces(world, slot, next);
}

void crm_forecast_pieces(carom_world *world, uint32_t slot, forecast *next)
{
    path motion = ball_path(world, &world->balls[slot], world->clock.now);
    for (size_t i = 0; i < world->scratch.pieces.count; i++) {
        forecast_piece(world, slot, motion, world->scratch.pieces.items[i], next);
    }
    world->call.work += world->scratch.pieces.count / 4;
}

void crm_predict(carom_world *world, uint32_t slot)
{
    if (world->index.calendar_ready) {
        kernels_of(world)->predict(world, slot);
    }
}

void crm_predict_listed(carom_world *world, size_t first)
{
    for (size_t i = first; i < world->contacts.listed.count; i++) {
        restamp(world, &world->balls[world->contacts.listed.items[i]]);
        crm_predict(world, world->contacts.listed.items[i]);
    }
}

typedef struct region_search {
    carom_world *world;
    box region;
    double until;
} region_search;

static void predict_if_near(void *context, uint32_t slot)
{
    const region_search *search = context;
    carom_world *world = search->world;
    ball *subject = &world->balls[slot];
    if (!world->index.flat && !world->derived.periodic) { /* the table repeats, so it also offers balls from afar */
        double reach = 1.5 * world->index.grid.levels[subject->level].size.x + subject->radius;
        if (!box_meets(search->region, box_around(ball_position(world, slot), reach))) {
            return;
        }
    } else if (!world->derived.periodic && search->until < INFINITY) {
        path motion = ball_path(world, subject, world->clock.now);
        double time = search->until - world->clock.now;
        double way = time * (vec2_taxicab(motion.velocity) + time * vec2_taxicab(motion.acceleration));
        if (!box_meets(search->region, box_around(motion.position, GRID_REACH * (subject->radius + way)))) {
            return;
        }
    }
    restamp(world, subject);
    crm_predict(world, slot);
}

void crm_predict_region(carom_world *world, box region, double until)
{
    if (world->index.calendar_ready) {
        crm_visit_balls(world, region, predict_if_near, &(region_search){world, region, until});
    }
}

/* A first guess at the events in a unit of time. */
static double estimate_event_rate(const carom_world *world)
{
    if (world->index.flat) {
        return 1;
    }
    double fall = sqrt(vec2_taxicab(gravity_of(world)) * world->index.grid.base);
    double speeds = 0;
    for (uint32_t slot = 1; slot < world->census.slots; slot++) {
        speeds += ball_is_free(&world->balls[slot]) ? vec2_taxicab(world->balls[slot].velocity) + fall : 0;
    }
    return 4 * speeds / world->index.grid.base + world->derived.tick_rate * 1e-9;
}

bool crm_need_calendar(carom_world *world)
{
    world->call.out_of_memory = false;
    if (!crm_need_grid(world)) {
        return false;
    }
    if (!world->index.calendar_ready || world->index.calendar.broken) {
        crm_calendar_reset(&world->index.calendar, &world->heap, world->census.balls, world->clock.now,
                           estimate_event_rate(world));
        world->index.calendar_ready = true;
        for (uint32_t slot = 1; slot < world->census.slots; slot++) {
            world->balls[slot].stamp = 0;
        }
        for (uint32_t slot = 1; slot < world->census.slots && !ran_out_of_memory(world); slot++) {
            if (!ball_is_removed(&world->balls[slot])) {
                crm_predict(world, slot);
            }
        }
        world->index.calendar.pushes_left = world->index.calendar.review_span;
    }
    return !ran_out_of_memory(world);
}
