/* Energy and momentum over time, in bounded memory. */
#ifndef CAROM_DRAW_HISTORY_H
#define CAROM_DRAW_HISTORY_H

#include <carom/carom.h>

#define MOST_READINGS 1024

typedef enum quantity {
    TOTAL_ENERGY,
    KINETIC_ENERGY,
    MOMENTUM_X,
    MOMENTUM_Y,
    QUANTITY_COUNT,
} quantity;

typedef struct history_entry {
    double time;
    double values[QUANTITY_COUNT];
} history_entry;

typedef struct history {
    history_entry readings[MOST_READINGS]; /* the last is the latest, and is replaced until an interval has passed */
    size_t count;
    double interval; /* doubles whenever the readings fill up */
} history;

/* `duration` is the longest that the run will be, or INFINITY. */
void history_begin(history *log, double duration);

/* When to call history_read() next, to get evenly spaced readings. */
double history_due(const history *log);

/* Readings from later times than the world's are forgotten. */
void history_read(history *log, const carom_world *world);

#endif
