/* Takes out what the solver's springs and floats would add: energy, and drift in flight. */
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
    double weight = space->bodies.items[index].mass / home->sums.mass;
    home->velocity_error = vec2_add_scaled(home->velocity_error, vec2_sub(gain, fall), weight);
    home->travel_error = vec2_add_scaled(home->travel_error, vec2_sub(travel, flight), weight);
}

/* On a bed, the energy of a ball's tumble may be spent on speed. */
static void add_tumble_work(const tick_space *space, island *home, uint32_t index)
{
    const body *self = &space->bodies.items[index];
    vec2 before = rolling_velocity(space->world->courses[self->slot].tumble, ball_of_body(space, index)->radius);
    vec2 after = space->footings.items[index].roll;
    home->sums.work += 0.5 * self->mass * space->world->details[self->slot].inertia *
                       (vec2_dot(before, before) - vec2_dot(after, after)) * (space->to_speed * space->to_speed);
}

/* A ball's own pull does work too, where it is not that of gravity. */
static void add_work_of_forces(const tick_space *space, island *home, uint32_t index)
{
    const carom_world *world = space->world;
    const body *self = &space->bodies.items[index];
    vec2 travel = {space->travels.items[index][0], space->travels.items[index][1]};
    vec2 pull =
        pull_at(world, self->slot, vec2_add_scaled(world->balls[self->slot].position, travel, 0.5 * space->unit));
    home->sums.work +=
        self->mass * vec2_dot(vec2_sub(pull, gravity_of(world)), travel) * tick_of(world) * space->to_speed;
}

/* Among still walls, only a fall gives balls speed. What they have gained beyond that has come from the springs, as
 * they part an overlap or rebound from a load. Returns the share of the tick's changes of velocity that leaves none of
 * it. */
static float allowed_share(const island *home)
{
    const island_sums *sums = &home->sums;
    double allowed = greater(sums->work, 0);
    if (home->driven || sums->gain_along + 0.5 * sums->gain_squared <= allowed) {
        return 1;
    }
    double root = sqrt(sums->gain_along * sums->gain_along + 2 * sums->gain_squared * allowed);
    double share =
        sums->gain_along > 0 ? 2 * allowed / (root + sums->gain_along) : (root - sums->gain_along) / sums->gain_squared;
    return share < 1 ? (float)share : 1;
}

static void add_pushes(const tick_space *space, island *home, uint32_t index)
{
    float4 unpushed = space->starts.items[index] + fall_in_tick(space);
    float4 push = space->velocities.items[index] - unpushed;
    float4 weighted = push * (float4){1, 1, 1 / unpushed[3], 0};
    float4 along = weighted * unpushed;
    float4 across = weighted * push;
    home->sums.push_along += space->bodies.items[index].mass * (along[0] + along[1] + along[2]);
    home->sums.push_squared += space->bodies.items[index].mass * (across[0] + across[1] + across[2]);
}

/* The springs under a heavy ball throw it back as if they were elastic. Returns the share of the contacts' pushes that
 * only stops it, which is the one that leaves the least energy. */
static float stopping_share(const island *home)
{
    const island_sums *sums = &home->sums;
    return sums->push_squared > greater(-sums->push_along, 0)
               ? (float)(greater(-sums->push_along, 0) / sums->push_squared)
               : 1;
}

void crm_correct_errors(tick_space *space)
{
    const body_run *end = space->runs.items + space->runs.count;
    for (const body_run *run = space->runs.items; run < end; run++) {
        island *home = &space->islands.items[run->island];
        bool on_bed = has_bed(space->world);
        for (uint32_t index = run->first_body; space->world->has_forces && index < run->end_body; index++) {
            add_work_of_forces(space, home, index);
        }
        for (uint32_t index = run->first_body; on_bed && index < run->end_body; index++) {
            add_tumble_work(space, home, index);
        }
        for (uint32_t index = run->first_body;
             home->may_bob && !home->driven && !has_segments(space->world) && index < run->end_body; index++) {
            add_pushes(space, home, index);
        }
    }
    for (const body_run *run = space->runs.items; run < end; run++) {
        island *home = &space->islands.items[run->island];
        float share = stopping_share(home);
        float4 flight = home->grounded && share == 1 ? (float4){0} : fall_in_tick(space);
        share = share < 1 ? share : allowed_share(home);
        for (uint32_t index = run->first_body; share < 1 && index < run->end_body; index++) {
            float4 unpushed = space->starts.items[index] + flight;
            space->velocities.items[index] = unpushed + (space->velocities.items[index] - unpushed) * share;
        }
        for (uint32_t index = run->first_body; !home->grounded && index < run->end_body; index++) {
            add_flight_errors(space, home, index);
        }
    }
}
