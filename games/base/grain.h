/* Rounding what a game puts into its edits, so that a record of them stays short. */
#ifndef CAROM_GAMES_BASE_GRAIN_H
#define CAROM_GAMES_BASE_GRAIN_H

#include "games/base/geometry.h"

/* The largest power of two that is at most `length`. Its multiples are exact, and short when they are written down. */
static inline double grain_within(double length)
{
    int exponent = 0;
    frexp(length, &exponent);
    return ldexp(0.5, exponent);
}

static inline double to_grain(double value, double grain)
{
    return round(value / grain) * grain + 0.0; /* the sum turns -0 into 0 */
}

static inline point point_to_grain(point place, double grain)
{
    return (point){to_grain(place.x, grain), to_grain(place.y, grain)};
}

#endif
