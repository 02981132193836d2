#include "draw/speeds.h"

#define FEWEST_SPEED_BINS 8
/* Where the last bin ends, in times the equilibrium speed. With a round number, balls that all start at one speed would
 * lie on the edge between two bins. */
#define TOP_OF_BINS 2.71

static point drift_of(const sample *now)
{
    if (now->settings.bounds == CAROM_BOUNDS_BOX || now->walls.count + now->zones.count > 0 || now->count < 2) {
        return (point){0, 0};
    }
    point momentum = {0, 0};
    for (size_t i = 0; i < now->count; i++) {
        momentum = along(momentum, now->balls.velocities[i], now->balls.masses[i]);
    }
    return times(momentum, 1 / now->total_mass);
}

/* Masses that are nearly alike share one curve, so that the cost of drawing it does not grow with the balls. */
static void sort_masses(speed_spread *spread, const sample *now)
{
    double range = log(now->heaviest / now->lightest);
    for (size_t i = 0; i < now->count; i++) {
        double mass = now->balls.masses[i];
        size_t which = range > 0 ? (size_t)lround(log(mass / now->lightest) / range * (MASS_CLASSES - 1)) : 0;
        spread->classes[which].share += 1;
        spread->classes[which].mass += mass;
    }
    for (size_t i = 0; i < MASS_CLASSES; i++) {
        spread->classes[i].mass /= fmax(spread->classes[i].share, 1);
        spread->classes[i].share /= (double)now->count;
    }
}

/* The root mean square of the speeds in equilibrium, which unlike the present one holds still while energy does. */
static double equilibrium_speed(const speed_spread *spread)
{
    double squared = 0;
    for (size_t i = 0; i < MASS_CLASSES; i++) {
        if (spread->classes[i].share > 0) {
            squared += spread->classes[i].share * 2 * spread->temperature / spread->classes[i].mass;
        }
    }
    return sqrt(squared);
}

speed_spread measure_speeds(const sample *now)
{
    double count = (double)now->count;
    speed_spread spread = {.bin_count = (size_t)within(1.2 * sqrt(count), FEWEST_SPEED_BINS, MOST_SPEED_BINS),
                           .top_speed = 1};
    point drift = drift_of(now);
    for (size_t i = 0; i < now->count; i++) {
        point velocity = towards(drift, now->balls.velocities[i]);
        spread.temperature += now->balls.masses[i] * dot(velocity, velocity) / 2 / count;
    }
    if (spread.temperature > 0) {
        sort_masses(&spread, now);
        spread.top_speed = TOP_OF_BINS * equilibrium_speed(&spread);
    }
    double bin_width = spread.top_speed / (double)spread.bin_count;
    for (size_t i = 0; i < now->count; i++) {
        double bin = distance(drift, now->balls.velocities[i]) / bin_width;
        if (bin < (double)spread.bin_count) {
            spread.density[(size_t)bin] += 1 / (count * bin_width);
        }
    }
    return spread;
}

double equilibrium_density(const speed_spread *spread, double speed)
{
    double density = 0;
    for (size_t i = 0; i < MASS_CLASSES; i++) {
        if (spread->classes[i].share > 0) {
            double stiffness = spread->classes[i].mass / spread->temperature;
            density += spread->classes[i].share * stiffness * speed * exp(-stiffness * speed * speed / 2);
        }
    }
    return density;
}
