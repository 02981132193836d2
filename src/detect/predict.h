/* A ball's next event.
 *
 * The time at which two things meet is a function of their two stored states alone, taken at the later of their stored
 * times. So it is the same whenever, and through whatever index, it is worked out. */
#ifndef CAROM_DETECT_PREDICT_H
#define CAROM_DETECT_PREDICT_H

#include "detect/nearby.h"

/* Partners that sort after all balls and pieces. */
#define PARTNER_UNSURE 0x40000000U /* with PARTNER_WALL and a piece: the search or the ride starts afresh there */
#define PARTNER_ANCHOR \
    (PARTNER_CROSSING - 4)                   /* a rope to an anchor snaps taut. One to a ball has that as its partner */
#define PARTNER_SPACE (PARTNER_CROSSING - 3) /* the ball takes a step in space */
#define PARTNER_SEGMENT_END (PARTNER_CROSSING - 2) /* the ball's segment ends, or else its search does */
#define PARTNER_NONE (PARTNER_CROSSING - 1)

/* The first thing that is known to happen to a ball. */
typedef struct forecast {
    double time;
    uint32_t partner;
    bool crowded; /* it may touch something now, other than the ball that it was told to expect */
} forecast;

/* Keeps the earlier event, and of two at one time the lower partner. */
static inline void consider(forecast *next, double time, uint32_t partner)
{
    if (time < next->time || (time == next->time && time < INFINITY && partner < next->partner)) {
        next->time = time;
        next->partner = partner;
    }
}

/* Time until an accelerating coordinate leaves [-half, half], and by which end. It leaves by the end that it is heading
 * for if it gets that far, and otherwise turns round. So does one that turns within an `instant`, the least time that
 * the clock can tell: on an edge it would cross to and fro for ever. */
ALWAYS_INLINE double time_to_fall_out(double offset, double velocity, double acceleration, double half, double instant,
                                      unsigned *backwards)
{
    double heading = copysign(1, velocity);
    double speed = fabs(velocity);
    double ahead = greater(half - heading * offset, 0);
    double pull = heading * acceleration;
    double arrival = speed * speed + 2 * pull * ahead;
    if (arrival > 0 && speed + pull * instant >= 0) {
        return 2 * ahead / (speed + sqrt(arrival));
    }
    if (pull > 0) { /* at rest on the edge, and pulled out */
        return 0;
    }
    *backwards ^= 1;
    return (speed + sqrt(greater(speed * speed - 2 * pull * (half + heading * offset), 0))) / -pull;
}

/* When a ball leaves its cell, from whose centre it is now at `offset`. */
ALWAYS_INLINE forecast forecast_crossing(const carom_world *world, const grid_level *level, double2 offset,
                                         double2 velocity, vec2 acceleration)
{
    double2 half = 0.5 * double2_load(&level->size);
    long2 signs = (long2)velocity & (long2)(double2){-0.0, -0.0};
    double2 edge = (double2)((long2)half | signs);
    double2 time = double2_select(velocity == 0, (double2){INFINITY, INFINITY}, (edge - offset) / velocity);
    unsigned backwards = int4_bits((int4)(edge < 0)); /* bit 0 along x, and bit 2 along y */
    for (int axis = 0; axis < 2; axis++) {
        double pull = axis == 0 ? acceleration.x : acceleration.y;
        if (pull != 0) {
            unsigned turns = 0;
            time[axis] = time_to_fall_out(offset[axis], velocity[axis], pull, half[axis],
                                          fabs(world->clock.now) * ROUNDINGS(2), &turns);
            backwards ^= turns << 2 * axis;
        }
    }
    unsigned along_y = 2U * (time[1] < time[0]);
    return (forecast){greater(world->clock.now + lesser(time[0], time[1]), world->clock.now),
                      PARTNER_CROSSING + along_y + (backwards >> along_y & 1), false};
}

ALWAYS_INLINE forecast forecast_path_crossing(const carom_world *world, const ball *subject, path motion, vec2 center)
{
    return forecast_crossing(world, level_of(&world->index.grid, subject),
                             (double2){motion.position.x - center.x, motion.position.y - center.y},
                             (double2){motion.velocity.x, motion.velocity.y}, motion.acceleration);
}

/* Brings `next` forward to the ball's first meeting with any of `count` others, or with a wall. */
void crm_forecast_balls(const carom_world *world, uint32_t slot, const uint32_t *others, size_t count,
                        uint32_t expected, forecast *next);
void crm_forecast_walls(carom_world *world, uint32_t slot, vec2 center, forecast *next);

/* The same for the pieces that have been gathered. */
void crm_forecast_pieces(carom_world *world, uint32_t slot, forecast *next);

/* In a world with forces: the same for a ball's growth, its ropes and the pocket that it is in. */
void crm_forecast_traits(const carom_world *world, uint32_t slot, forecast *next);

/* The overlap that two balls which touch at `start` may have before it counts, since their parabolas may press on each
 * other when they themselves do not. */
double crm_margin_between(const carom_world *world, uint32_t a, uint32_t b, path relative, double start);

/* The time at which balls on curves truly touch each other or a piece, from that at which their parabolas do. */
double crm_true_hit_time(const carom_world *world, uint32_t a, uint32_t b, double start, double time);
double crm_true_wall_time(const carom_world *world, uint32_t slot, piece_image image, double start, double time);

static inline bool is_finely_curved(const carom_world *world, uint32_t slot)
{
    return world->courses[slot].segment.is_curved && world->courses[slot].segment.blur == 0;
}

/* A little past `end`, counted from `start`, so that rounding cannot hide a tie. */
static inline double horizon_of(double start, double end)
{
    return (end - start) * (1 + BOUND_SLACK) + fabs(end) * CLOCK_ROUNDING;
}

/* Whether a free ball is yet to get its segment, and so has no path to meet. */
static inline bool lacks_path(const carom_world *world, uint32_t slot)
{
    return world->courses[slot].segment.is_unplanned && ball_is_free(&world->balls[slot]);
}

/* Times a ball's stored radius: all that growth and a coarse step can bring within its reach. */
static inline double sift_factor(const carom_world *world)
{
    return UNLIKELY(world->has_forces) ? 1 + FORCES_SIFT_SLACK : 1;
}

/* The whole forecast of a ball that rides, or is in a world that has segments. */
forecast crm_forecast_on_segment(carom_world *world, uint32_t slot);

ALWAYS_INLINE uint32_t stamp_of_partner(const carom_world *world, uint32_t partner)
{
    if (UNLIKELY(partner - PARTNER_WALL < PARTNER_ANCHOR - PARTNER_WALL)) {
        return wall_of(world, partner & ~(PARTNER_WALL | PARTNER_UNSURE))->stamp;
    }
    return world->balls[partner_ball(partner)].stamp;
}

/* Enters a forecast in the calendar, with the stamps that will tell if it has gone stale. */
ALWAYS_INLINE void post_forecast(carom_world *world, uint32_t slot, forecast next)
{
    if (UNLIKELY(next.partner == PARTNER_NONE || next.time == INFINITY)) {
        return;
    }
    uint32_t stamp = stamp_of_partner(world, next.partner);
    calendar_push(&world->index.calendar,
                  (entry){greater(next.time, world->clock.now), slot, next.partner, stamp, world->balls[slot].stamp});
}

/* A forecast that has yet to look at the walls. */
typedef struct partial_forecast {
    forecast next;
    vec2 center; /* of the ball's cell */
    uint32_t slot;
    uint32_t candidates;
    bool is_by_walls;
} partial_forecast;

/* Posts it, and returns whether the ball is crowded. */
ALWAYS_INLINE bool finish_prediction(carom_world *world, partial_forecast partial)
{
    if (partial.is_by_walls) {
        crm_forecast_walls(world, partial.slot, partial.center, &partial.next);
    }
    count_search_by(world, &world->balls[partial.slot], partial.candidates);
    world->call.work += 1 + partial.candidates / 32;
    post_forecast(world, partial.slot, partial.next);
    return partial.next.crowded;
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
