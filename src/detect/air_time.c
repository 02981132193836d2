#include "detect/air_time.h"

#include "math/vec3.h"

/* Takes the part along a unit or zero vector out of another, and returns its length. */
static double take_part(vec3 *from, vec3 along)
{
    double part = vec3_dot(*from, along);
    *from = vec3_add_scaled(*from, along, -part);
    return part;
}

/* Makes a vector a unit one unless it is zero, and returns its length. */
static double make_unit(vec3 *vector)
{
    double length = vec3_length(*vector);
    double scale = length > SHORTEST_DIRECTION ? 1 / length : 0;
    *vector = vec3_scale(*vector, scale);
    return length;
}

/* A parabola lies in a plane, and that cuts the sphere in a circle. */
double crm_time_to_sphere(path across, rise up, double reach, double slack, double horizon)
{
    vec3 first = vec3_over(across.acceleration, up.acceleration);
    vec3 second = vec3_over(across.velocity, up.speed);
    vec3 aside = vec3_over(across.position, up.height);
    path flat = {.acceleration = {make_unit(&first), 0}};
    flat.velocity.x = take_part(&second, first);
    flat.velocity.x += take_part(&second, first); /* what rounding has left */
    flat.velocity.y = make_unit(&second);
    flat.position.x = take_part(&aside, first);
    flat.position.y = take_part(&aside, second);
    double squared = reach * reach - vec3_dot(aside, aside);
    double times[MOST_CIRCLE_TIMES];
    return squared > 0 && crm_times_to_circle(flat, (circle){sqrt(squared), 1, 0}, slack, horizon, times) > 0
               ? times[0]
               : INFINITY;
}

/* A time for which a gap is sure to stay open, given the direction in which it is least. A straight piece lies behind
 * its tangent plane, so that is the time until the ball reaches the plane. Near any other, this holds for a short way.
 */
static double safe_wait(const wall_search *search, path motion, rise up, vec3 normal, double gap, double time)
{
    const wall *owner = search->owner;
    vec2 velocity = wall_moves(owner) ? vec2_sub(motion.velocity, crm_wall_velocity_at(owner, motion.position, time))
                                      : motion.velocity;
    vec2 pull = vec2_sub(motion.acceleration, owner->acceleration);
    double speed = vec2_taxicab(velocity);
    double approach = vec3_dot(vec3_over(velocity, up.speed), normal);
    double pressure = vec3_dot(vec3_over(pull, up.acceleration), normal);
    double slack = SPEED_SLACK * (speed + fabs(up.speed));
    if (!owner->turns && search->piece->shape != PIECE_ARC && search->piece->shape != PIECE_RING) {
        return time_to_line(gap, -approach, -pressure, slack);
    }
    double spin = fabs(owner->def.spin);
    double swerve = spin * (2 * speed + spin * (vec2_taxicab(vec2_sub(motion.position, owner->hub)) + search->reach));
    double bend = search->piece->radius > 0
                      ? speed * speed / greater(search->piece->radius - search->reach, TOP_STRIDE * search->reach)
                      : 0;
    double most_pull = vec2_taxicab(pull) + swerve;
    double near = lesser(time_to_line(gap, -approach, -(pressure + swerve + bend), slack),
                         time_to_line(TOP_STRIDE * search->reach, -speed, -most_pull, 0));
    return greater(near, time_to_line(gap, -(speed + fabs(up.speed)), up.acceleration - most_pull, 0));
}

double crm_time_to_top(const carom_world *world, uint32_t slot, const wall_search *search, bool *unsure)
{
    rise start = rise_at(world, slot, search->start);
    start.height += world->balls[slot].radius - top_of_walls(world, slot);
    double time = 0;
    for (int step = 0; step < MOST_TOP_STEPS && time <= search->horizon; step++) {
        path motion = path_after(search->motion, time);
        rise up = rise_after(start, time);
        nearest found = crm_nearest_on_wall(search->owner, search->piece, motion.position, search->start + time);
        vec3 normal =
            vec3_over(vec2_scale(found.normal, up.height > 0 ? greater(found.distance, 0) : 1), -greater(up.height, 0));
        double gap = distance_over_wall(found.distance, up.height) - search->reach;
        make_unit(&normal);
        double wait = safe_wait(search, motion, up, normal, gap, search->start + time);
        double way = wait * (vec2_taxicab(motion.velocity) + fabs(up.speed) - up.acceleration * wait);
        time += wait;
        if (gap < TOP_ROUNDING * search->reach && way < TOP_ROUNDING * search->reach) {
            bool passes = search->owner->def.one_way && (!found.on_left || gap < -TOP_ROUNDING * search->reach);
            return passes ? INFINITY : time;
        }
    }
    *unsure = time <= search->horizon;
    return *unsure ? time : INFINITY;
}
