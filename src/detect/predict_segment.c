/* The next event of a ball that follows segments, each with an acceleration of its own. */
#include "detect/kernels.h"
#include "detect/predict.h"
#include "detect/surfaces.h"
#include "motion/planner.h"

enum {
    FEW_SLOTS = 64 /* the most that are worth going through one by one */
};

/* The time up to which a search goes. It doubles while nothing happens to the ball. */
static double end_of_search(const carom_world *world, const ball *subject, path motion)
{
    double way = RADII_AHEAD * subject->radius;
    double pace = greater(vec2_taxicab(motion.velocity), sqrt(0.5 * way * vec2_taxicab(motion.acceleration)));
    double wait = greater(world->clock.now - subject->time, way / pace);
    return time_after(world, world->index.short_search > 0 ? lesser(wait, world->index.short_search) : wait);
}

static inline bool may_meet_mover(const carom_world *world, uint32_t other, path motion, double reach, double until)
{
    double end = lesser(until, path_end(world, other));
    path relative = path_relative(ball_path(world, &world->balls[other], world->clock.now), motion);
    return end == INFINITY || may_pass_within(relative, reach, end - world->clock.now);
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
            may_meet &= !stands && strip_holds(&way, partner->position, factor * partner->radius);
        } else if (may_meet) {
            may_meet = may_meet_mover(world, other, motion, radius + factor * partner->radius, until);
        }
        world->scratch.nearby[kept] = other;
        kept += may_meet;
    }
    return kept;
}

/* As strip_holds(), but on both axes at once. */
ALWAYS_INLINE bool is_in_the_way(const ball *other, const strip *way)
{
    double2 offset = double2_load(&other->position) - (double2){way->origin.x, way->origin.y};
    double2 place = offset * way->along.x + (double2){offset[1], offset[0]} * (double2){way->along.y, -way->along.y};
    double2 low = {way->extent.min.x, way->extent.min.y};
    double2 high = {way->extent.max.x, way->extent.max.y};
    return int4_bits((int4)(place - high > other->radius) | (int4)(low - place > other->radius)) == 0;
}

/* The search among the few balls of a flat world with no forces and no period, as on a table. Most of them stand, and
 * `way`, the strip that the walls were sifted by, tells at little cost which of those the ball may meet. */
static void forecast_few_balls(carom_world *world, uint32_t slot, path motion, strip way, forecast *next)
{
    uint32_t standing[FEW_SLOTS];
    uint32_t *moving = world->scratch.nearby;
    size_t standing_count = 0;
    size_t count = 0;
    const ball *balls = world->balls;
    const ball_course *course = world->courses + 1;
    for (uint32_t other = 1, end = world->census.slots; other < end; other++, course++) {
        if (UNLIKELY(course->segment.kind != SEGMENT_STANDING)) {
            moving[count] = other;
            count += other != slot && !ball_is_removed(&balls[other]);
        } else if (UNLIKELY(is_in_the_way(&balls[other], &way)) && !ball_is_removed(&balls[other])) {
            standing[standing_count++] = other;
        }
    }
    count_search(world, world->census.balls);
    world->call.work += 2 + world->census.balls / 4;
    if (standing_count > 0 && !ball_stands(world, slot)) {
        crm_forecast_balls(world, slot, standing, standing_count, 0, next);
    }
    if (count > 1) {
        count = kernels_of(world)->sift_segments(world, slot, motion, moving, count, next->time - world->clock.now);
    }
    for (const uint32_t *other = moving; other < moving + count; other++) {
        double reach = world->balls[slot].radius + world->balls[*other].radius;
        if (may_meet_mover(world, *other, motion, reach, next->time)) {
            crm_forecast_balls(world, slot, other, 1, 0, next);
        }
    }
}

static void forecast_near_balls(carom_world *world, uint32_t slot, path motion, vec2 center, forecast *next)
{
    size_t count = gather_balls(world, &world->balls[slot], center);
    world->call.work += 2 + count / 4;
    if (UNLIKELY(world->has_forces) && !has_bed(world)) {
        bool may_wrap = world->derived.periodic && (period_is_short(world) || next->time == INFINITY);
        count = may_wrap ? count
                         : kernels_of(world)->sift_segments(world, slot, motion, world->scratch.nearby, count,
                                                            next->time - world->clock.now);
    } else if (!world->derived.periodic && (ball_stands(world, slot) || next->time < INFINITY)) {
        if (has_segments(world)) { /* elsewhere a ball that falls freely has no segment to sift by */
            count = kernels_of(world)->sift_segments(world, slot, motion, world->scratch.nearby, count,
                                                     next->time - world->clock.now);
        }
        count = sift_balls(world, slot, motion, count, next->time);
    }
    crm_forecast_balls(world, slot, world->scratch.nearby, count, 0, next);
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
    strip way = {0};
    bool has_few = false;
    if (world->index.flat) {
        has_few = has_segments(world) && !world->has_forces && !world->derived.periodic &&
                  world->census.slots <= FEW_SLOTS && (stands || next.time < INFINITY);
        way = strip_along(motion, stands ? 0 : next.time - world->clock.now,
                          (sift_factor(world) + 2 * JOINT_LEAD) * subject->radius);
        crm_gather_pieces_along(world, &way);
        if (world->scratch.pieces.count > 0) {
            crm_forecast_pieces(world, slot, &next);
        }
    } else if (may_be_near_walls(world, subject, center)) {
        crm_forecast_walls(world, slot, center, &next);
    }
    if (has_few) {
        forecast_few_balls(world, slot, motion, way, &next);
    } else {
        forecast_near_balls(world, slot, motion, center, &next);
    }
    if (UNLIKELY(world->has_levels)) {
        consider(&next, time_of_step_in_space(world, slot, next.time), PARTNER_SPACE);
    }
    return next;
}
