/* Takes out what the errors of the solver would add up to: drift in flight, and energy in a wedge. */
#include "resting/workspace.h"

/* An island that is not grounded must fly as one ball would. Floats and substeps miss that by a little. */
static void add_flight_errors(const tick_space *space, island *home, uint32_t index)
{
    double tick = tick_of(space->world);
    vec2 fall = vec2_scale(gravity_of(space->world), tick);
    /* These two calls subtract the errors summed so far, which must not count yet. */
    vec2 gain = vec2_add(body_gain(space, home, index), home->velocity_error);
    vec2 travel = vec2_add(body_travel(space, home, index), home->travel_error);
    vec2 flight = vec2_scale(vec2_add_scaled(home->drift, fall, 0.5), tick);
    double weight = ball_of_body(space, index)->mass / home->mass;
    home->velocity_error = vec2_add_scaled(home->velocity_error, vec2_sub(gain, fall), weight);
    home->travel_error = vec2_add_scaled(home->travel_error, vec2_sub(travel, flight), weight);
}

/* A body may end with the energy that it started with, that of its fall, and that of the rest speed. */
static void add_energies(tick_space *space, island *home, uint32_t index)
{
    const carom_world *world = space->world;
    const body *self = &space->bodies.items[index];
    const ball *subject = &world->balls[self->slot];
    const ball_details *details = &world->details[self->slot];
    vec2 velocity = vec2_add(self->velocity, body_gain(space, home, index));
    double first_rim = details->spin * subject->radius;
    double last_rim = space->velocities.items[index][2] / space->to_speed;
    double fall = greater(vec2_dot(gravity_of(world), body_travel(space, home, index)), 0);
    double rest = rest_speed(world, subject->radius);
    double first = vec2_dot(self->velocity, self->velocity) + details->inertia * first_rim * first_rim;
    if (has_segments(world)) { /* the roll may be spent on speed */
        vec2 roll = rolling_velocity(world->courses[self->slot].tumble, subject->radius);
        first += details->inertia * vec2_dot(roll, roll);
    }
    home->energy_given += subject->mass * (first + 2 * fall + rest * rest);
    home->energy_left += subject->mass * (vec2_dot(velocity, velocity) + details->inertia * last_rim * last_rim);
}

/* Still walls make no energy. But in a narrow wedge the sweeps converge too slowly to take back the push that clears an
 * overlap, and the wedge would shoot its ball out. */
static bool may_be_wedged(const island *home)
{
    return home->contact_count <= MOST_CONTACTS_OF_A_WEDGE && home->contact_count > 1 && home->grounded &&
           !home->driven;
}

void crm_correct_errors(tick_space *space)
{
    for (size_t i = 0; i < space->wall_contacts.count; i++) {
        const solver_contact *contact = &space->wall_contacts.items[i].draft;
        island_of(space, contact->ends.a)->driven |= wall_moves(wall_met(space, contact));
    }
    const body_run *end = space->runs.items + space->runs.count;
    for (const body_run *run = space->runs.items; run < end; run++) {
        island *home = &space->islands.items[run->island];
        for (uint32_t index = run->first_body; !home->grounded && index < run->end_body; index++) {
            add_flight_errors(space, home, index);
        }
        for (uint32_t index = run->first_body; may_be_wedged(home) && index < run->end_body; index++) {
            add_energies(space, home, index);
        }
    }
    for (const body_run *run = space->runs.items; run < end; run++) {
        const island *home = &space->islands.items[run->island];
        bool has_gained = home->energy_left > WEDGE_ENERGY_RATIO * home->energy_given;
        for (uint32_t index = run->first_body; has_gained && index < run->end_body; index++) {
            float scale = (float)sqrt(home->energy_given / home->energy_left);
            space->velocities.items[index] *= (float4){scale, scale, scale, 1};
        }
    }
}
