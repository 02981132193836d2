/* What a prediction must allow for where a ball's parabola is only near its true path. */
#include "detect/predict.h"
#include "detect/wall_gap.h"
#include "motion/curve.h"

double crm_margin_between(const carom_world *world, uint32_t a, uint32_t b, path relative, double start)
{
    if (!world->courses[a].segment.is_curved && !world->courses[b].segment.is_curved) {
        return 0;
    }
    double radius = lesser(world->balls[a].radius, world->balls[b].radius);
    double distance = vec2_length(relative.position);
    vec2 of_a = true_acceleration(world, a, start);
    vec2 of_b = true_acceleration(world, b, start);
    double scale = greater(vec2_taxicab(of_a) + vec2_taxicab(conditions_of(world, a)->pull),
                           vec2_taxicab(of_b) + vec2_taxicab(conditions_of(world, b)->pull));
    double approach = -vec2_dot(relative.position, relative.velocity) / distance;
    bool is_faint = approach * fabs(approach) <= FAINTEST_PRESSING * scale * CURVE_MARGIN * radius &&
                    vec2_dot(vec2_sub(of_a, of_b), relative.position) <= FAINTEST_PRESSING * scale * distance;
    return is_faint ? CURVE_MARGIN * radius : 0;
}

/* One step of Newton's method. A graze, where that could go anywhere, is left as it was. */
static double close_gap(double gap, double approach, double pull, double size, double start, double time)
{
    bool is_firm =
        fabs(gap) < SEGMENT_ERROR * size && approach > 0 && approach * approach > FIRM_APPROACH * pull * fabs(gap);
    return is_firm && time > start ? greater(time + gap / approach, 0.5 * (start + time)) : time;
}

double crm_true_hit_time(const carom_world *world, uint32_t a, uint32_t b, double start, double time)
{
    path relative = path_relative(true_path(world, b, time), true_path(world, a, time));
    vec2 offset = shortest_offset(world, (vec2){0, 0}, relative.position);
    double distance = vec2_length(offset);
    double reach = radius_at(world, a, time) + radius_at(world, b, time);
    double approach = swelling_of(world, a) + swelling_of(world, b) - vec2_dot(offset, relative.velocity) / distance;
    double pull = vec2_taxicab(relative.acceleration) + vec2_dot(relative.velocity, relative.velocity) / distance;
    return close_gap(distance - reach, approach, pull, reach, start, time);
}

double crm_true_wall_time(const carom_world *world, uint32_t slot, piece_image image, double start, double time)
{
    path motion = true_path(world, slot, time);
    wall_gap near = gap_to_piece_at(world, image.piece, vec2_add(motion.position, image.shift), time);
    vec2 velocity = vec2_sub(motion.velocity, crm_wall_velocity_at(wall_of(world, image.piece), near.center, time));
    double radius = radius_at(world, slot, time);
    double pull = vec2_taxicab(motion.acceleration) + vec2_dot(velocity, velocity) / radius;
    return close_gap(near.at.distance - radius, vec2_dot(velocity, near.at.normal) + swelling_of(world, slot), pull,
                     radius, start, time);
}
