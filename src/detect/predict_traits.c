/* The events that only a ball in a world with forces can have. */
#include "detect/predict.h"
#include "motion/rig.h"
#include "state/storage.h"

/* Whether the solver is looking after a tether's end in this tick. An anchor needs nothing. */
static bool is_with_solver(const carom_world *world, uint32_t slot)
{
    return slot == 0 || ball_is_asleep(&world->balls[slot]) ||
           (ball_is_supported(&world->balls[slot]) && world->supports[slot].on_plan);
}

/* The time from `start` until a rope that does not pull snaps taut. */
static double time_to_snap(const carom_world *world, const tether *tie, double start, double horizon)
{
    const ball *first = &world->balls[tie->ends[0]];
    const ball *second = &world->balls[tie->ends[tie->ends[1] != 0]];
    path own = ball_path(world, first, start);
    path relative =
        path_relative(tie->ends[1] != 0 ? ball_path(world, second, start) : (path){.position = tie->def.anchor}, own);
    relative.position = shortest_offset(world, (vec2){0, 0}, relative.position);
    double distance = vec2_length(relative.position);
    double radius = greater(first->radius, second->radius);
    double blur = blur_of(world, tie->ends[0]) + (tie->ends[1] != 0 ? blur_of(world, tie->ends[1]) : 0);
    double length = tie->def.length - blur;
    if (blur > 0 && distance >= length) {
        return 0;
    }
    if (length - distance <= 2 * TAUT_SLACK * radius + POSITION_ROUNDING * distance && blur == 0) {
        double parting = vec2_dot(relative.position, relative.velocity) / distance;
        double pull = vec2_taxicab(relative.acceleration) + vec2_dot(relative.velocity, relative.velocity) / distance;
        if (!ball_is_free(first) && !ball_is_free(second)) { /* the next tick takes it */
            return INFINITY;
        }

        /* It has only just gone slack, which a parabola may not show. */
        length = parting * parting <= 8 * pull * TAUT_SLACK * radius ? greater(length, distance) + CURVE_MARGIN * radius
                                                                     : length;
    }
    double times[MOST_CIRCLE_TIMES];
    double slack = SPEED_SLACK * (vec2_taxicab(own.velocity) + vec2_taxicab(relative.velocity));
    return crm_times_to_circle(relative, (circle){length, -1, 0}, slack, horizon, times) > 0 ? times[0] : INFINITY;
}

static void forecast_rope(const carom_world *world, uint32_t slot, const tether *tie, forecast *next)
{
    uint32_t other = other_end(tie, slot);
    bool is_in_rig =
        tie->def.taut && ball_is_free(&world->balls[slot]) && (other == 0 || ball_is_free(&world->balls[other]));
    if (tie->def.rigid || is_in_rig || tether_is_idle(world, tie) || (other != 0 && lacks_path(world, other)) ||
        (is_with_solver(world, slot) && is_with_solver(world, other))) {
        return;
    }
    uint32_t partner = other != 0 ? other : slot;
    double start = greater(world->balls[slot].time, world->balls[partner].time);
    double last = lesser(path_end(world, slot), path_end(world, partner));
    double time = start + time_to_snap(world, tie, start, horizon_of(start, lesser(next->time, last)));
    if (time <= last) {
        consider(next, time, other != 0 ? other : PARTNER_ANCHOR);
    }
}

static void forecast_pocket(const carom_world *world, uint32_t slot, forecast *next)
{
    const ball *subject = &world->balls[slot];
    double most = conditions_of(world, slot)->pocket_speed;
    path motion = ball_path(world, subject, subject->time);
    double wait = vec2_length(motion.velocity) <= most * (1 + BOUND_SLACK)
                      ? 0
                      : time_to_touch(motion.velocity, motion.acceleration, most, 0);
    bool is_above = is_jumping(world, slot) && (wait > 0 || world->courses[slot].height > 0);
    const wall *zone = crm_next_zone_of(world, slot, NULL);
    if (subject->time + wait <= path_end(world, slot) && zone != NULL && !is_above &&
        (subject->flags & BALL_HELD) == 0) {
        consider(next, subject->time + wait, PARTNER_WALL | zone->first_piece);
    }
}

void crm_forecast_traits(const carom_world *world, uint32_t slot, forecast *next)
{
    consider(next, growth_due(world, slot), PARTNER_SEGMENT_END);
    for (const tether *tie = next_tether(world, slot, NULL); tie != NULL; tie = next_tether(world, slot, tie)) {
        forecast_rope(world, slot, tie, next);
    }
    if (conditions_of(world, slot)->pocket_speed > 0) {
        forecast_pocket(world, slot, next);
    }
}
