/* The friction of a cloth or a playfield under the balls that the solver has. */
#include "contact/solver.h"
#include "state/rolling.h"

void crm_lay_on_surface(tick_space *space)
{
    const carom_world *world = space->world;
    for (uint32_t index = 1; index < space->bodies.count; index++) {
        uint32_t slot = space->bodies.items[index].slot;
        vec2 roll = rolling_velocity(world->rolls[slot].tumble, world->balls[slot].radius);
        space->footings.items[index] = (footing){.roll = roll};
    }
}

static vec2 at_most(vec2 vector, double most)
{
    return vec2_dot(vector, vector) > most * most ? vec2_scale(vector, most / vec2_length(vector)) : vector;
}

/* Returns the change of velocity. */
static vec2 rub_ball(surface_law law, vec2 velocity, vec2 *roll, double inertia, double duration)
{
    vec2 grip = vec2_scale(vec2_sub(*roll, velocity), inertia / (1 + inertia));
    vec2 change = at_most(grip, law.slide * duration);
    *roll = vec2_add_scaled(*roll, change, -1 / inertia);
    if (vec2_equal(change, grip)) {
        vec2 braking = at_most(*roll, law.roll * duration);
        *roll = vec2_sub(*roll, braking);
        change = vec2_sub(change, braking);
    }
    return change;
}

void crm_rub_surface(tick_space *space, int substeps)
{
    const carom_world *world = space->world;
    double duration = tick_of(world) / substeps;
    for (size_t i = 0; i < space->group_bodies.count; i++) {
        uint32_t index = space->group_bodies.items[i];
        uint32_t slot = space->bodies.items[index].slot;
        footing *under = &space->footings.items[index];
        float4 *row = &space->velocities.items[index];
        vec2 velocity = vec2_scale((vec2){(*row)[0], (*row)[1]}, 1 / space->to_speed);
        vec2 change =
            (world->balls[slot].flags & BALL_PUCK) != 0
                ? at_most(vec2_negate(velocity), world->surface.slide * duration)
                : rub_ball(surface_under(world, slot), velocity, &under->roll, world->details[slot].inertia, duration);
        double most_slowing = solver_speed(space, world->surface.spin_decay * world->balls[slot].radius * duration);
        float slowing = (float)clamp((*row)[2], -most_slowing, most_slowing);
        *row += (float4){solver_speed(space, change.x), solver_speed(space, change.y), -slowing, 0};
        under->gain = vec2_add(under->gain, change);
    }
}
