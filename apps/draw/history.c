#include "draw/history.h"

#include <math.h>

#define LONGEST_FIRST_INTERVAL (1.0 / 60) /* seconds */
#define WHOLE_INTERVAL 0.99               /* a gap of this share of the interval counts as one, despite rounding */

void history_begin(history *log, double duration)
{
    log->count = 0;
    log->interval = fmin(2 * duration / MOST_READINGS, LONGEST_FIRST_INTERVAL);
}

double history_due(const history *log)
{
    if (log->count == 0) {
        return -INFINITY;
    }
    double latest = log->readings[log->count - 1].time;
    return fmax(latest + log->interval, nextafter(latest, INFINITY));
}

static void thin_out(history *log)
{
    for (size_t i = 0; 2 * i < log->count; i++) {
        log->readings[i] = log->readings[2 * i];
    }
    log->count = (log->count + 1) / 2;
    log->interval *= 2;
}

void history_read(history *log, const carom_world *world)
{
    double time = carom_time(world);
    while (log->count > 0 && log->readings[log->count - 1].time >= time) {
        log->count--;
    }
    if (log->count >= 2 &&
        log->readings[log->count - 1].time - log->readings[log->count - 2].time < WHOLE_INTERVAL * log->interval) {
        log->count--;
    }
    if (log->count == MOST_READINGS) {
        thin_out(log);
    }
    carom_measures sums;
    carom_measure(world, &sums);
    log->readings[log->count++] =
        (history_entry){time, {sums.energy, sums.kinetic_energy, sums.momentum.x, sums.momentum.y}};
}
