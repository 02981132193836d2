/* Copies of a world from its past, in bounded memory: close together lately, and further apart long ago. */
#ifndef CAROM_VIEWER_KEYFRAMES_H
#define CAROM_VIEWER_KEYFRAMES_H

#include <carom/carom.h>

#define MOST_KEYFRAMES 96
#define KEYFRAME_BUDGET ((size_t)256 << 20) /* bytes, besides the first */

typedef struct keyframe {
    carom_world *world;
    void *tally;  /* the game's, or NULL */
    size_t edits; /* how many of the player's edits had been made */
    size_t bytes;
} keyframe;

/* In time order. The first is the start, and always stays. */
typedef struct keyframes {
    keyframe all[MOST_KEYFRAMES];
    size_t count;
    size_t budget;
    size_t tally_size;
} keyframes;

carom_status keyframes_begin(keyframes *set, const carom_world *start, const void *tally, size_t tally_size);

/* Keeps a copy if one is due and there is memory for it. Going without only makes a rewind slower. */
void keyframes_offer(keyframes *set, const carom_world *world, const void *tally, size_t edits);

/* Drops those from `time` on, and returns the latest that is left. */
const keyframe *keyframes_before(keyframes *set, double time);

void keyframes_free(keyframes *set);

#endif
