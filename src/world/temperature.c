#include "world/temperature.h"

#include "world/world.h"

/* Welford's update, which loses nothing to a large drift. */
void crm_add_heat(heat_sum *sum, double mass, vec2 velocity)
{
    vec2 relative = vec2_sub(velocity, sum->drift);
    double share = mass / (sum->mass + mass);
    sum->heat += 0.5 * sum->mass * share * vec2_dot(relative, relative);
    sum->drift = vec2_add_scaled(sum->drift, relative, share);
    sum->mass += mass;
}

/* Unless it is given, the wait follows `change`, the share of the heat that was lost or gained in the last one. */
static double next_wait(const carom_world *world, double change, double time_per_radius)
{
    if (world->settings.thermostat_interval > 0) {
        return world->settings.thermostat_interval;
    }
    double stretch = THERMOSTAT_CHANGE / clamp(change, THERMOSTAT_CHANGE / 2, THERMOSTAT_CHANGE * 2);
    return clamp(stretch * world->clock.thermostat_wait, THERMOSTAT_SHORTEST * time_per_radius,
                 THERMOSTAT_LONGEST * time_per_radius);
}

carom_status crm_run_thermostat(carom_world *world)
{
    heat_sum sum = {0};
    double mass_by_area = 0;
    for (uint32_t slot = 0; next_live_ball(world, &slot);) {
        const ball *subject = &world->balls[slot];
        crm_add_heat(&sum, ball_mass(world, slot), ball_velocity(world, slot));
        mass_by_area += subject->mass * subject->radius * subject->radius;
    }
    double wanted = world->settings.thermostat_temperature * (double)world->census.balls;
    bool has_heat = sum.heat > greater(NEGLIGIBLE, LEAST_HEAT * sum.mass * vec2_dot(sum.drift, sum.drift));
    double scale = has_heat ? sqrt(wanted / sum.heat) : 1;
    for (uint32_t slot = 0; has_heat && next_live_ball(world, &slot);) {
        drop_calendar(world); /* it is quicker to predict for all at the end */
        vec2 velocity = vec2_add_scaled(sum.drift, vec2_sub(ball_velocity(world, slot), sum.drift), scale);
        TRY(carom_set_ball_velocity(world, world->ids[slot], velocity.x, velocity.y));
    }
    world->clock.thermostat_wait = next_wait(world, fabs(scale * scale - 1), sqrt(mass_by_area / wanted));
    world->clock.thermostat_due = world->clock.time + world->clock.thermostat_wait;
    return CAROM_OK;
}
