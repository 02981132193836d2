/* Balls off the cloth. One follows a parabola upwards beside its segment in the plane, which ends where it comes down
 * to the height of the walls, and again at the slate. docs/jumps.md has the model. */
#ifndef CAROM_MOTION_AIR_H
#define CAROM_MOTION_AIR_H

#include "motion/path.h"

/* A path along the upright axis. */
typedef struct rise {
    double height, speed, acceleration;
} rise;

static inline rise rise_after(rise start, double time)
{
    return (rise){start.height + (start.speed + 0.5 * start.acceleration * time) * time,
                  start.speed + start.acceleration * time, start.acceleration};
}

/* Of a ball's lowest point, at some time in its segment. */
static inline rise rise_at(const carom_world *world, uint32_t slot, double time)
{
    if (!is_aloft(world, slot)) {
        return (rise){UNLIKELY(world->has_levels) ? world->courses[slot].height : 0, 0, 0};
    }
    const ball_course *course = &world->courses[slot];
    double climb = world->has_levels ? world->rides[slot].climb : -world->motion.bed.gravity;
    rise found = rise_after((rise){course->height, course->vertical_speed, climb}, time - world->balls[slot].time);
    found.height = greater(found.height, 0);
    return found;
}

static inline double ball_height(const carom_world *world, uint32_t slot)
{
    return rise_at(world, slot, world->clock.now).height;
}

/* The greatest height that a ball has in the rest of its hop, from its last event on. */
static inline double peak_of(const carom_world *world, uint32_t slot)
{
    const ball_course *course = &world->courses[slot];
    double speed = greater(course->vertical_speed, 0);
    return course->height + speed * speed / (2 * world->motion.bed.gravity);
}

/* The sine of the angle by which a cushion's nose is above the middle of a ball on the cloth. */
static inline double nose_sine(const carom_world *world, double radius)
{
    double height = world->plane.table.cushion_height;
    return clamp(height > 0 ? height / radius - 1 : USUAL_NOSE, 0, HIGHEST_NOSE);
}

/* The height of every wall, which is that of the nose. */
static inline double top_of_walls(const carom_world *world, uint32_t slot)
{
    double radius = world->balls[slot].radius;
    return radius * (1 + nose_sine(world, radius));
}

/* Whether a ball is to get wholly above the walls, or is so and has yet to come down. */
static inline bool clears_walls(const carom_world *world, uint32_t slot)
{
    return is_jumping(world, slot) &&
           peak_of(world, slot) >
               top_of_walls(world, slot) -
                   copysign(TOP_ROUNDING, world->courses[slot].vertical_speed) * world->balls[slot].radius;
}

/* Whether its centre does. If not, it meets them where it would on the cloth. */
static inline bool looks_over_walls(const carom_world *world, uint32_t slot)
{
    return is_jumping(world, slot) && peak_of(world, slot) + world->balls[slot].radius > top_of_walls(world, slot);
}

/* The vertical speed of the lowest hop. */
static inline double least_jump(const carom_world *world, double radius)
{
    return sqrt(2 * LOWEST_JUMP * radius * world->motion.bed.gravity);
}

/* The rise of the centre of `b` over that of `a`. Two pucks count as level, and so do two balls that lie on a
 * playfield. */
rise crm_rise_between(const carom_world *world, uint32_t a, uint32_t b, double time);

/* The distance of two centres now, from that in the plane. */
static inline double distance_in_space(const carom_world *world, uint32_t a, uint32_t b, double distance)
{
    double apart = UNLIKELY(world->motion.air.has_heights) ? crm_rise_between(world, a, b, world->clock.now).height : 0;
    return apart != 0 ? vec2_length((vec2){distance, apart}) : distance;
}

/* How far a ball's centre is above the walls now, or 0. */
static inline double height_over_walls(const carom_world *world, uint32_t slot)
{
    return is_jumping(world, slot)
               ? greater(ball_height(world, slot) + world->balls[slot].radius - top_of_walls(world, slot), 0)
               : 0;
}

/* The distance from a centre to a wall, from that in the plane and its height over the wall. */
static inline double distance_over_wall(double distance, double over)
{
    return over > 0 ? vec2_length((vec2){greater(distance, 0), over}) : distance;
}

/* Bounces an up-to-date ball that is falling onto something level, and returns the impulse for each unit of mass. */
double crm_bounce_on_slate(carom_world *world, uint32_t slot);

/* Puts an up-to-date ball on the cloth if it may not jump, or if its hop would be too low. */
void crm_drop_low_hop(carom_world *world, uint32_t slot);

/* The duration of such a ball's flight. With its acceleration in the plane, that ends where it leaves the bounds too.
 */
double crm_time_aloft(const carom_world *world, uint32_t slot, const vec2 *acceleration);

#endif
