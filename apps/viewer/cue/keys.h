/* The keys and the toolbar's buttons of the cue games. */
#ifndef CAROM_VIEWER_CUE_KEYS_H
#define CAROM_VIEWER_CUE_KEYS_H

#include "viewer/game.h"

typedef enum cue_control {
    CUE_HELP_AIM,
    CUE_HELP_PULL,
    CUE_LEFT,
    CUE_RIGHT,
    CUE_HARDER,
    CUE_SOFTER,
    CUE_TIP_UP,
    CUE_TIP_DOWN,
    CUE_TIP_LEFT,
    CUE_TIP_RIGHT,
    CUE_RAISE,
    CUE_LOWER,
    CUE_FINELY,
    CUE_CENTER,
    CUE_SHOOT,
    CUE_HINT,
    CUE_IN_HAND,
    CUE_CALL_OFF,
    CUE_UNDO,
    CUE_REDO,
    CUE_RACK,
    CUE_NEW_GAME,
    CUE_OFFER, /* the first of ten */
    CUE_CONTROL_COUNT = CUE_OFFER + 10,
} cue_control;

extern const control CUE_CONTROLS[CUE_CONTROL_COUNT];

/* Applies the keys that are held, and then updates the turn. */
unsigned cue_update(viewer *self, double elapsed);

#endif
