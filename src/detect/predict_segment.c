/* The next event of a ball that follows segments, each with an acceleration of its own. */
#include "detect/kernels.h"
#include "detect/predict.h"
#include "detect/surfaces.h"
#include "motion/planner.h"

/* The time up to which a search goes. It doubles while nothing happens to the ball. */
static double end_of_search(const carom_world *world, const ball *subject, path motion)
{
    double way = RADII_AHEAD * subject->radius;
    double pace = greater(vec2_taxicab(motion.velocity), sqrt(0.5 * way * vec2_taxicab(motion.acceleration)));
    return time_after(world, greater(world->clock.now - subject->time, way / pace));
}

/* Keeps in `scratch.nearby` only the balls that may come within reach before `until`, and returns their number. */
static size_t sift_balls(carom_world *world, uint32_t slot, path motion, size_t count, double until)
{
    double now = world->clock.now;
    double factor = sift_factor(world);
    double radius = factor * world->balls[slot].radius;
    bool stands = ball_stands(world, slot);
    strip way = strip_along(motion, stands ? 0 : until - now, radius);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t other = world->scratch.nearby[i];
        const ball *partner = &world->balls[other];
        bool may_meet = other != slot;
        if (ball_stands(world, other)) {
            may_meet &= !stands && strip_meets(&way, partner->position, partner->position, factor * partner->radius);
        } else if (may_meet) {
            double end = lesser(until, path_end(world, other));
            path relative = path_relative(ball_path(world, partner, now), motion);
            double reach = radius + factor * partner->radius;
            may_meet = end == INFINITY || may_pass_within(relative, reach, end - now);
        }
        world->scratch.nearby[kept] = other;
        kept += may_meet;
    }
    return kept;
}

static double time_of_step_in_space(carom_world *world, uint32_t slot, double until)
{
    const ball *subject = &world->balls[slot];
    if (is_in_space(world, slot)) {
        return world->courses[slot].segment.end;
    }
    bool is_kept_still = ball_is_asleep(subject) || (ball_is_supported(subject) && world->supports[slot].stalled);
    return is_kept_still ? INFINITY : crm_time_to_leave_level(world, slot, until);
}

forecast crm_forecast_on_segment(carom_world *world, uint32_t slot)
{
    const ball *subject = &world->balls[slot];
    if (UNLIKELY(world->has_forces) && world->courses[slot].segment.is_unplanned) {
        return (forecast){world->clock.now, PARTNER_SEGMENT_END, false};
    }
    if (is_aloft(world, slot) && world->courses[slot].segment.end == subject->time) { /* it bounces before all else */
        return (forecast){world->clock.now, world->has_levels ? PARTNER_SPACE : PARTNER_SEGMENT_END, false};
    }
    path motion = ball_path(world, subject, world->clock.now);
    vec2 center = cell_center(world, subject, motion.position);
    bool stands = ball_stands(world, slot);
    forecast next = {path_end(world, slot), ball_is_free(subject) ? PARTNER_SEGMENT_END : PARTNER_NONE, false};
    if (UNLIKELY(world->has_forces)) {
        crm_forecast_traits(world, slot, &next);
    }
    if (!stands && !world->index.flat) {
        forecast crossing = forecast_path_crossing(world, subject, motion, center);
        consider(&next, crossing.time, crossing.partner);
    } else if (!stands) {
        consider(&next, end_of_search(world, subject, motion), PARTNER_SEGMENT_END);
    }
    if (world->index.flat) {
        strip way = strip_along(motion, stands ? 0 : next.time - world->clock.now,
                                (sift_factor(world) + 2 * JOINT_LEAD) * subject->radius);
        crm_gather_pieces_along(world, &way);
        crm_forecast_pieces(world, slot, &next);
    } else if (may_be_near_walls(world, subject, center)) {
        crm_forecast_walls(world, slot, center, &next);
    }
    size_t count = gather_balls(world, subject, center);
    world->call.work += 2 + count / 4;
    if (UNLIKELY(world->has_forces) && !has_bed(world)) {
        bool may_wrap = world->derived.periodic && (period_is_short(world) || next.time == INFINITY);
        count = may_wrap ? count
                         : kernels_of(world)->sift_segments(world, slot, motion, world->scratch.nearby, count,
                                                            next.time - world->clock.now);
    } else if (!world->derived.periodic && (stands || next.time < INFINITY)) {
        if (has_segments(world)) { /* elsewhere a ball that falls freely has no segment to sift by */
            count = kernels_of(world)->sift_segments(world, slot, motion, world->scratch.nearby, count,
                                                     next.time - world->clock.now);
        }
        count = sift_balls(world, slot, motion, count, next.time);
    }
    crm_forecast_balls(world, slot, world->scratch.nearby, count, 0, &next);
    if (UNLIKELY(world->has_levels)) {
        consider(&next, time_of_step_in_space(world, slot, next.time), PARTNER_SPACE);
    }
    return next;
}
