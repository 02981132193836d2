/* Refusing to advance a world that doubles cannot follow. */
#include "loop/loop.h"
#include "motion/path.h"

#include <inttypes.h>

/* The magnitudes that each ball's radius is held against. A ball alone on an open plane is exact at any of them. */
typedef struct demands {
    double time;    /* over which a ball's way is judged */
    double gravity; /* 0 if it does not matter */
    double extent;  /* of the largest wall */
    double period;  /* of the bounds, or 0 */
    bool minds_speed, minds_distance;
} demands;

static demands demands_of(const carom_world *world, double duration, bool is_busy)
{
    bool is_bounded = world->settings.bounds != CAROM_BOUNDS_OPEN;
    bool minds_gravity = is_bounded || is_busy || world->walls.live > 0;
    return (demands){lesser(duration, USUAL_TICK),
                     minds_gravity ? greater(vec2_length(world->motion.steady_gravity), world->clock.pull) : 0,
                     world->walls.greatest_extent,
                     world->derived.periodic ? greater(world->derived.period.x, world->derived.period.y) : 0,
                     is_bounded || is_busy,
                     is_bounded};
}

/* The value that is too large for a ball, or NULL. */
static const char *excess_of(demands asked, ball_extremes values, double *value)
{
    double most = MOST_RADII * values.radius;
    if (asked.gravity * asked.time * asked.time > most) {
        *value = asked.gravity;
        return "gravity";
    }
    if (asked.extent > most) {
        *value = asked.extent;
        return "wall with a size";
    }
    if (asked.period > most) {
        *value = asked.period;
        return "period";
    }
    if (asked.minds_speed && values.speed * asked.time > most) {
        *value = values.speed;
        return "speed";
    }
    *value = values.distance;
    return asked.minds_distance && values.distance > most ? "distance from the origin" : NULL;
}

static carom_status check_balls(carom_world *world, demands asked)
{
    asked.extent = 0;
    for (size_t i = 1; i < world->walls.count; i++) {
        asked.extent = greater(asked.extent, world->walls.items[i].removed ? 0 : world->walls.items[i].extent);
    }
    world->walls.greatest_extent = asked.extent;
    ball_extremes most = {0, 0, INFINITY};
    for (uint32_t slot = 1; slot < world->census.slots; slot++) {
        const ball *subject = &world->balls[slot];
        if (ball_is_removed(subject)) {
            continue;
        }
        ball_extremes own = {vec2_length(ball_velocity(world, slot)),
                             vec2_length(wrap_position(world, ball_position(world, slot))), subject->radius};
        double value = 0;
        const char *excess = excess_of(asked, own, &value);
        if (excess != NULL) {
            world->extremes = (ball_extremes){0};
            return crm_fail(CAROM_LIMIT,
                            "ball %" PRId64
                            " cannot be followed: a %s of %g is past what doubles resolve for a radius of %g",
                            world->ids[slot], excess, value, own.radius);
        }
        most = (ball_extremes){greater(most.speed, own.speed), greater(most.distance, own.distance),
                               lesser(most.radius, own.radius)};
    }
    world->extremes = most;
    return CAROM_OK;
}

carom_status crm_check_resolution(carom_world *world, double duration)
{
    demands asked = demands_of(world, duration, false);
    bool is_suspect = world->extremes.radius == 0 || excess_of(asked, world->extremes, &(double){0}) != NULL;
    return is_suspect && duration > 0 ? check_balls(world, asked) : CAROM_OK;
}

carom_status crm_check_present_resolution(carom_world *world, double duration)
{
    TRY(check_balls(world, demands_of(world, duration, true)));
    /* Each crossing of the bounds takes a hit or a search, and a frame has room for only so many. */
    double crossings = world->extremes.speed * lesser(duration, USUAL_TICK) / vec2_length(world->derived.period);
    if (world->settings.bounds != CAROM_BOUNDS_OPEN && world->call.stop_events == 0 && crossings > MOST_CROSSINGS) {
        return crm_fail(CAROM_LIMIT,
                        "a ball moves too fast to follow: at a speed of %g it crosses the bounds %.3g times in %g s",
                        world->extremes.speed, crossings, lesser(duration, USUAL_TICK));
    }
    return CAROM_OK;
}

carom_status crm_refuse_hit(carom_world *world)
{
    uint32_t slot = world->call.unresolved;
    vec2 position = ball_position(world, slot);
    world->call.unresolved = 0;
    return crm_fail(CAROM_LIMIT,
                    "ball %" PRId64
                    " cannot be followed: a hit at (%g, %g) at time %g is too far off, or too fast, for "
                    "doubles to resolve with a radius of %g",
                    world->ids[slot], position.x, position.y, world->clock.time, world->balls[slot].radius);
}
