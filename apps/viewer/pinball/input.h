/* Who plays, and with what: keys, the mouse and fingers, or else the automatic player. */
#ifndef CAROM_VIEWER_PINBALL_INPUT_H
#define CAROM_VIEWER_PINBALL_INPUT_H

#include "games/pinball/auto_player.h"
#include "viewer/game.h"

#define PINBALL_CONTROL_COUNT 15
#define MOST_FINGERS 5

typedef struct finger {
    bool is_down, has_nudged;
    int64_t number;
    role button;
    point pressed; /* on the screen */
} finger;

typedef struct pinball_state {
    auto_player player;
    bool is_human; /* or else the automatic player has the buttons */
    finger fingers[MOST_FINGERS];
    double heard_until; /* the time of the last news that had its jingle */
} pinball_state;

extern const control PINBALL_CONTROLS[PINBALL_CONTROL_COUNT];

void pinball_begin_input(viewer *self);
void pinball_rewound(viewer *self);
double pinball_react(viewer *self);
void pinball_on_pointer(viewer *self, const pointer_input *input);

#endif
