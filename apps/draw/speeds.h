/* The balls' speeds, beside those that a gas of the same masses and energy has in equilibrium. */
#ifndef CAROM_DRAW_SPEEDS_H
#define CAROM_DRAW_SPEEDS_H

#include "draw/sample.h"

#define MOST_SPEED_BINS 40
#define MASS_CLASSES 64

typedef struct speed_spread {
    size_t bin_count;
    double top_speed;                /* the right edge of the last bin */
    double density[MOST_SPEED_BINS]; /* the share of the balls per unit of speed */
    double temperature;              /* kT, which in two dimensions is the mean kinetic energy of travel */
    struct {
        double share, mass;
    } classes[MASS_CLASSES];
} speed_spread;

/* In a world with no walls, speeds are measured from the centre of mass, since a drift of the whole is not heat. */
speed_spread measure_speeds(const sample *now);

/* The Maxwell-Boltzmann density in two dimensions, (m v / kT) exp(-m v^2 / 2 kT), averaged over the balls' masses. */
double equilibrium_density(const speed_spread *spread, double speed);

#endif
