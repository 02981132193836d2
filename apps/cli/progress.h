/* A progress bar on standard error. It appears only on a terminal, and only once the work has taken a while. */
#ifndef CAROM_CLI_PROGRESS_H
#define CAROM_CLI_PROGRESS_H

#include <stdbool.h>

typedef struct progress {
    const char *label;
    const char *item;             /* what is counted, in the plural; NULL (default): simulated seconds */
    double started, next_drawing; /* seconds on a monotonic clock */
    bool enabled, drawn;
} progress;

progress progress_begin(const char *label);

/* Shows `done` of `total`, which is INFINITY for seconds that have no known end. Cheap enough for every slice. */
void progress_update(progress *bar, double done, double total);

/* Wipes the bar, so that something else can be printed. A later update draws it again. */
void progress_clear(progress *bar);

#endif
