/* The games that are played with a cue, and the figures in which they differ. */
#ifndef CAROM_GAMES_CUE_VARIANTS_H
#define CAROM_GAMES_CUE_VARIANTS_H

#include <stdbool.h>

#define CUE_BALL_NAME "cue"

typedef enum cue_kind {
    CUE_POOL,      /* any order, the 8 last */
    CUE_NINE_BALL, /* the lowest first */
    CUE_SNOOKER,
    CUE_THREE_CUSHION,
    CUE_MINIGOLF, /* the cue ball is the one to hole */
    CUE_CARROM,
    CUE_KIND_COUNT,
} cue_kind;

typedef struct cue_variant {
    cue_kind kind;
    const char *goal; /* in a sentence */
    bool starts_in_hand;
    double strength;                 /* the cue's top speed, over the speed of a fall through half the table's length */
    double first_power, usual_power; /* from 0 to 1: what suits the first shot, and the others */
} cue_variant;

extern const cue_variant CUE_VARIANTS[CUE_KIND_COUNT];

#endif
