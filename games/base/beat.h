/* Beats: the whole multiples of a period on the world's clock. What acts only on them does not depend on the frames. */
#ifndef CAROM_GAMES_BASE_BEAT_H
#define CAROM_GAMES_BASE_BEAT_H

#include <math.h>
#include <stdbool.h>

static inline double nearest_beat(double time, int milliseconds)
{
    return round(time * 1000 / milliseconds) * milliseconds / 1000;
}

static inline bool is_on_beat(double time, int milliseconds)
{
    return nearest_beat(time, milliseconds) == time;
}

/* The first that is later than `time`. */
static inline double next_beat(double time, int milliseconds)
{
    double nearest = nearest_beat(time, milliseconds);
    return nearest > time ? nearest : nearest_beat(nearest + milliseconds / 1000.0, milliseconds);
}

#endif
