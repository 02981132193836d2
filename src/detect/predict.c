/* The plain prediction: when a ball next meets another, for any state of the two. predict_walls.c has the walls. */
#include "detect/predict.h"

#include "detect/air_time.h"
#include "detect/event_speed.h"
#include "detect/kernels.h"
#include "detect/nearby.h"
#include "motion/coast.h"
#include "state/storage.h"

/* Two balls that the solver has meet as an event only if they close fast, or else when their cores do. */
static double time_between_supported(const carom_world *world, uint32_t a, uint32_t b, path relative, double start,
                                     double slack)
{
    double smaller = lesser(world->balls[a].radius, world->balls[b].radius);
    double reach = world->balls[a].radius + world->balls[b].radius;
    double meeting = time_to_touch(relative.position, relative.velocity, reach, slack);
    if (meeting > 2 * tick_of(world)) {
        return INFINITY;
    }
    vec2 offset = vec2_add_scaled(relative.position, relative.velocity, meeting);
    double approach = -vec2_dot(offset, relative.velocity);
    double distance = vec2_length(relative.position);
    double least = pair_event_speed(world, a, b, material_between(world, a, b).restitution);
    double sinking = sinking_speed(world, smaller, greater(reach - distance, 0) / smaller, start + meeting);
    least = sinking < least && !is_strained(world, a) && !is_strained(world, b) ? sinking : least;
    if (approach * approach > least * least * vec2_dot(offset, offset) &&
        !is_solved(world, a < b ? a : b, a < b ? b : a)) {
        return meeting;
    }
    /* The core gives way only to balls that it would otherwise hold still for good. */
    double core = reach - smaller;
    bool held = world->supports[a].stalled_ticks > TICKS_AT_CORE || world->supports[b].stalled_ticks > TICKS_AT_CORE;
    core = held || distance < INSIDE_CORE * core ? core_reach(core, distance) : core;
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
        return vec2_dot(relative.position, relative.velocity) < 0
                   ? time_between_supported(world, a, b, relative, start, slack)
                   : INFINITY;
    }
    double now = world->clock.now;
    if (is_in_space(world, b) && world->courses[b].segment.end == second->time) {
        return INFINITY; /* it is about to get its path, and will then look for itself */
    }
    if (UNLIKELY(world->motion.air.has_heights) &&
        (is_aloft(world, a) || is_aloft(world, b) || (first->radius != second->radius && !world->has_levels)) &&
        !lacks_path(world, b) && swelling_of(world, a) + swelling_of(world, b) == 0) {
        return may_touch_within(path_after(relative, now - start), reach, horizon_of(now, end))
                   ? crm_time_to_sphere(relative, crm_rise_between(world, a, b, start), reach, slack,
                                        horizon_of(start, end))
                   : INFINITY;
    }
    double growth = 0;
    if (UNLIKELY(world->has_forces)) {
        double blur = blur_of(world, a) + blur_of(world, b);
        reach = radius_at(world, a, start) + radius_at(world, b, start) + blur;
        growth = swelling_of(world, a) + swelling_of(world, b);
        if (lacks_path(world, b) || (blur > 0 && vec2_dot(relative.position, relative.position) <= reach * reach)) {
            return lacks_path(world, b) ? INFINITY : 0;
        }
        if (growth == 0 && blur == 0 &&
            vec2_dot(relative.position, relative.position) < reach * reach * (1 + TAUT_SLACK)) {
            reach -= crm_margin_between(world, a, b, relative, start);
        }
    }
    if (vec2_is_zero(relative.acceleration) && growth == 0) {
        return time_to_touch(relative.position, relative.velocity, reach, slack);
    }
    double times[MOST_CIRCLE_TIMES];
    bool meets = (growth > 0 || may_touch_within(path_after(relative, now - start), reach, horizon_of(now, end))) &&
                 crm_times_to_circle(relative, (circle){reach, 1, growth}, slack, horizon_of(start, end), times) > 0;
    return meets ? times[0] : INFINITY;
}

static void forecast_ball(const carom_world *world, uint32_t slot, uint32_t other, int images, uint32_t expected,
                          forecast *next)
{
    const ball *a = &world->balls[slot];
    const ball *b = &world->balls[other];
    double start = greater(a->time, b->time);
    double last = lesser(path_end(world, slot), path_end(world, other));
    double drag = UNLIKELY(world->has_forces) ? shared_drag(world, slot, other) : 0;
    path mine = drag > 0 && a->time < start ? true_path(world, slot, start) : ball_path(world, a, start);
    path theirs = drag > 0 && b->time < start ? true_path(world, other, start) : ball_path(world, b, start);
    path relative = path_relative(theirs, mine);
    double slack = SPEED_SLACK * (vec2_taxicab(mine.velocity) + vec2_taxicab(theirs.velocity));
    if (UNLIKELY(ball_rides(a) && ball_rides(b)) &&
        vec2_taxicab(relative.acceleration) <= DIRECTION_ROUNDING * vec2_taxicab(mine.acceleration)) {
        relative.acceleration = (vec2){0, 0}; /* two that touch and ride alike do not press on each other */
    }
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
            if (drag > 0) {
                double way = time_to_touch(relative.position, relative.velocity, reach, slack);
                double time = drag * way < COAST_TURN_PER_STEP ? start + coasting_time(drag, way) : INFINITY;
                consider(next, time <= last ? time : INFINITY, other);
                continue;
            }
            bool is_curved =
                UNLIKELY(world->has_forces) && (is_finely_curved(world, slot) || is_finely_curved(world, other));
            double time = start + time_between(world, slot, other, relative, start,
                                               is_curved ? last : lesser(next->time, last), slack);
            time = is_curved && time <= last ? crm_true_hit_time(world, slot, other, start, time) : time;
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
    if (!world->index.flat && !world->derived.periodic) { /* cells repeat, so they also hold balls from afar */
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
        /* A ball that is still near then will be predicted again. */
        world->index.short_search = LEGS_AHEAD * (until - world->clock.now);
        crm_visit_balls(world, region, predict_if_near, &(region_search){world, region, until});
        world->index.short_search = 0;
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
        kernels_of(world)->predict_all(world);
        world->index.calendar.pushes_left = world->index.calendar.review_span;
    }
    return !ran_out_of_memory(world);
}
