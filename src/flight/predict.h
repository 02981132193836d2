/* A ball's next event.
 *
 * The time at which two things meet is a function of their two stored states alone, taken at the later of their stored
 * times. So it is the same whenever, and through whatever index, it is worked out. */
#ifndef CAROM_FLIGHT_PREDICT_H
#define CAROM_FLIGHT_PREDICT_H

#include "state/state.h"

/* Partners that sort after all balls and pieces. */
#define PARTNER_UNSURE 0x40000000U /* with PARTNER_WALL and a piece: the search must start afresh from there */
#define PARTNER_PHASE (PARTNER_CROSSING - 2) /* the ball's phase ends, or else its search does */
#define PARTNER_NONE (PARTNER_CROSSING - 1)

/* The squared distance of touching balls is within this share of the square of the sum of their radii. */
#define TOUCH_EXCESS (4 * TOUCH_GAP)

typedef struct forecast {
    double time;
    uint32_t partner;
    bool crowded; /* it may touch something now, other than the ball that it was told to expect */
} forecast;

static inline void consider(forecast *next, double time, uint32_t partner)
{
    if (time < next->time || (time == next->time && time < INFINITY && partner < next->partner)) {
        next->time = time;
        next->partner = partner;
    }
}

/* Time until an accelerating coordinate leaves [-half, half], and by which end. It leaves by the end that it is heading
 * for if it gets that far, and otherwise turns round. */
ALWAYS_INLINE double time_to_fall_out(double offset, double velocity, double acceleration, double half,
                                      unsigned *backwards)
{
    double heading = copysign(1, velocity);
    double speed = fabs(velocity);
    double ahead = greater(half - heading * offset, 0);
    double pull = heading * acceleration;
    double arrival = speed * speed + 2 * pull * ahead;
    if (arrival > 0) {
        return 2 * ahead / (speed + sqrt(arrival));
    }
    if (pull > 0) { /* at rest on the edge, and pulled out */
        return 0;
    }
    *backwards ^= 1;
    return (speed + sqrt(greater(speed * speed - 2 * pull * (half + heading * offset), 0))) / -pull;
}

/* When a ball whose path is given leaves its cell. */
ALWAYS_INLINE forecast forecast_crossing(const carom_world *world, const ball *subject, path motion, vec2 center,
                                         bool falling)
{
    vec2 half = vec2_scale(world->grid.levels[subject->level].size, 0.5);
    vec2 offset = vec2_sub(motion.position, center);
    vec2 time = {(copysign(half.x, motion.velocity.x) - offset.x) / motion.velocity.x,
                 (copysign(half.y, motion.velocity.y) - offset.y) / motion.velocity.y};
    time = (vec2){motion.velocity.x != 0 ? time.x : INFINITY, motion.velocity.y != 0 ? time.y : INFINITY};
    unsigned back_x = signbit(motion.velocity.x) != 0;
    unsigned back_y = signbit(motion.velocity.y) != 0;
    if (falling && motion.acceleration.x != 0) {
        time.x = time_to_fall_out(offset.x, motion.velocity.x, motion.acceleration.x, half.x, &back_x);
    }
    if (falling && motion.acceleration.y != 0) {
        time.y = time_to_fall_out(offset.y, motion.velocity.y, motion.acceleration.y, half.y, &back_y);
    }
    unsigned along_y = time.y < time.x;
    unsigned direction = (back_x & ~along_y) | (back_y & along_y) | along_y << 1;
    return (forecast){world->clock.now + greater(lesser(time.x, time.y), 0), PARTNER_CROSSING + direction, false};
}

/* Brings `next` forward to the ball's first meeting with any of the `count` balls in `nearby`, or with a wall. */
void crm_forecast_balls(const carom_world *world, uint32_t slot, size_t count, uint32_t expected, forecast *next);
void crm_forecast_walls(carom_world *world, uint32_t slot, vec2 center, forecast *next);

/* The same for the pieces that have been gathered. */
void crm_forecast_pieces(carom_world *world, uint32_t slot, forecast *next);

forecast crm_forecast_on_surface(carom_world *world, uint32_t slot);

ALWAYS_INLINE void post_forecast(carom_world *world, uint32_t slot, forecast next)
{
    if (UNLIKELY(next.partner == PARTNER_NONE || next.time == INFINITY)) {
        return;
    }
    uint32_t stamp = world->balls[next.partner < PARTNER_WALL ? next.partner : 0].stamp;
    if (UNLIKELY(next.partner - PARTNER_WALL < PARTNER_PHASE - PARTNER_WALL)) {
        stamp = wall_of(world, next.partner & ~(PARTNER_WALL | PARTNER_UNSURE))->stamp;
    }
    calendar_push(&world->calendar,
                  (entry){greater(next.time, world->clock.now), slot, next.partner, stamp, world->balls[slot].stamp});
}

/* Posts the next event of a ball that has no live one, if the calendar is ready. */
void crm_predict(carom_world *world, uint32_t slot);

/* The same for the listed balls from `first` on. */
void crm_predict_listed(carom_world *world, size_t first);

/* Replaces the next event of every ball that may touch a region by the time `until`. */
void crm_predict_region(carom_world *world, box region, double until);

/* Builds the indexes unless they are ready. */
bool crm_need_calendar(carom_world *world);

#endif
