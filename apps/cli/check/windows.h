/* Which shots can be made from a flipper or the plunger, and when: a sweep of the button's timing. */
#ifndef CAROM_CLI_CHECK_WINDOWS_H
#define CAROM_CLI_CHECK_WINDOWS_H

#include "cli/check/soak.h"

/* A shot of the rules, or else a ramp or a part. */
typedef struct goal {
    int shot; /* its number among the things, or -1 */
    carom_wall_id wall;
} goal;

/* In whole milliseconds from the start of the feed. */
typedef struct shot_window {
    goal target;
    int first, last; /* the longest unbroken run of tries that made it */
    int total;       /* the time that all such tries stand for */
    int run_start, latest;
} shot_window;

typedef struct sweep {
    feed start;
    int step;                    /* in milliseconds, from one try to the next */
    VECTOR(shot_window) windows; /* in the order of `first`, without those that no two tries in a row made */
} sweep;

typedef VECTOR(sweep) sweep_list;

/* Lists the feeds to sweep: the plunger, each flipper's cradle, and the middling one of the balls that play rolled
 * onto each. `table` is the world as it was before the soak. */
carom_status plan_sweeps(sweep_list *sweeps, const soak *run, const carom_world *table, int step);

carom_status run_sweep(sweep *found, const soak *run, const carom_world *table);

/* The time that a window's tries stand for. */
int width_of_window(const sweep *found, const shot_window *window);

void sweeps_free(sweep_list *sweeps);

#endif
