/* Applies the law of motion, as the planner gives it, to the balls that the solver has. */
#include "resting/solver.h"

void crm_resist_bodies(tick_space *space, int substeps)
{
    const carom_world *world = space->world;
    double duration = tick_of(world) / substeps;
    for (size_t i = 0; i < space->group_bodies.count; i++) {
        uint32_t index = space->group_bodies.items[i];
        uint32_t slot = space->bodies.items[index].slot;
        footing *under = &space->footings.items[index];
        float4 travel = space->travels.items[index];
        vec2 position = vec2_add_scaled(world->balls[slot].position, (vec2){travel[0], travel[1]}, space->unit);
        float4 *row = &space->velocities.items[index];
        vec2 velocity = vec2_scale((vec2){(*row)[0], (*row)[1]}, 1 / space->to_speed);
        vec2 change = world->motion.law->resist(world, slot, position, velocity, &under->roll, duration);
        double most_slowing = solver_speed(space, world->motion.bed.spin_decay * world->balls[slot].radius * duration);
        float slowing = (float)clamp((*row)[2], -most_slowing, most_slowing);
        *row += (float4){solver_speed(space, change.x), solver_speed(space, change.y), -slowing, 0};
        under->gain = vec2_add(under->gain, change);
    }
}
