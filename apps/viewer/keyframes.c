#include "viewer/keyframes.h"

#include "games/base/failure.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define KEYFRAME_INTERVAL 0.2 /* seconds */

static void discard(keyframe *frame)
{
    carom_destroy_world(frame->world);
    free(frame->tally);
}

static carom_status keep(keyframes *set, const carom_world *world, const void *tally, keyframe made)
{
    if (tally) {
        made.tally = malloc(set->tally_size + 1);
        if (!made.tally) {
            return out_of_memory();
        }
        memcpy(made.tally, tally, set->tally_size);
    }
    carom_status status = carom_clone_world(world, &made.world);
    if (status == CAROM_OK) {
        set->all[set->count++] = made;
    } else {
        free(made.tally);
    }
    return status;
}

carom_status keyframes_begin(keyframes *set, const carom_world *start, const void *tally, size_t tally_size)
{
    *set = (keyframes){.budget = KEYFRAME_BUDGET, .tally_size = tally_size};
    return keep(set, start, tally, (keyframe){0});
}

static double time_of(const keyframes *set, size_t index)
{
    return carom_time(set->all[index].world);
}

/* Drops the keyframe whose loss leaves the smallest gap in time, in proportion to how long ago that gap is. */
static void drop_least_useful(keyframes *set, double now)
{
    size_t chosen = 1;
    double smallest = INFINITY;
    for (size_t i = 1; i < set->count; i++) {
        double next = i + 1 < set->count ? time_of(set, i + 1) : now;
        double gap = (next - time_of(set, i - 1)) / (now - time_of(set, i - 1));
        if (gap < smallest) {
            smallest = gap;
            chosen = i;
        }
    }
    discard(&set->all[chosen]);
    set->count--;
    memmove(&set->all[chosen], &set->all[chosen + 1], (set->count - chosen) * sizeof *set->all);
}

static size_t bytes_held(const keyframes *set)
{
    size_t bytes = 0;
    for (size_t i = 0; i < set->count; i++) {
        bytes += set->all[i].bytes;
    }
    return bytes;
}

void keyframes_offer(keyframes *set, const carom_world *world, const void *tally, size_t edits)
{
    double now = carom_time(world);
    carom_stats stats;
    if (now - time_of(set, set->count - 1) < KEYFRAME_INTERVAL || carom_get_stats(world, &stats) != CAROM_OK ||
        stats.memory > set->budget / 2) {
        return;
    }
    while (set->count == MOST_KEYFRAMES || bytes_held(set) + stats.memory > set->budget) {
        drop_least_useful(set, now);
    }
    keep(set, world, tally, (keyframe){.edits = edits, .bytes = stats.memory});
}

const keyframe *keyframes_before(keyframes *set, double time)
{
    while (set->count > 1 && time_of(set, set->count - 1) >= time) {
        discard(&set->all[--set->count]);
    }
    return &set->all[set->count - 1];
}

void keyframes_free(keyframes *set)
{
    while (set->count > 0) {
        discard(&set->all[--set->count]);
    }
}
