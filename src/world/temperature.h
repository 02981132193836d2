/* Temperature is the kinetic energy of travel that a ball has on average, about the balls' centre of mass. */
#ifndef CAROM_WORLD_TEMPERATURE_H
#define CAROM_WORLD_TEMPERATURE_H

#include "state/state.h"

/* Of some balls. It starts out all zero. */
typedef struct heat_sum {
    double mass;
    vec2 drift;  /* the velocity of their centre of mass */
    double heat; /* their kinetic energy about that */
} heat_sum;

void crm_add_heat(heat_sum *sum, double mass, vec2 velocity);

/* When the thermostat next has its turn, in the caller's time. */
static inline double thermostat_due(const carom_world *world)
{
    return world->settings.thermostat_temperature > 0 && world->census.balls > 1 ? world->clock.thermostat_due
                                                                                 : INFINITY;
}

/* Scales the velocities, and sets the time of the next turn. */
carom_status crm_run_thermostat(carom_world *world);

#endif
