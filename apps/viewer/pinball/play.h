/* The course of a game: starting one, who has the buttons, coming back to one, and the best score. */
#ifndef CAROM_VIEWER_PINBALL_PLAY_H
#define CAROM_VIEWER_PINBALL_PLAY_H

#include "viewer/pinball/state.h"

extern const saved_field PINBALL_STATE_FIELDS[];

/* Starts a game on a fresh timeline. Undo brings back what was there. */
void start_new_game(viewer *self);

/* One more player, or one after the most. It starts a game for them unless there is a score to lose. */
void add_player(viewer *self);

/* True in the demo, and once there has been time to read a final score. A tap then starts a game. */
bool invites_new_game(const viewer *self);

/* Gives the buttons to the player, and ends a pause. In the demo it starts a game. */
void take_buttons(viewer *self);

void keep_best_score(viewer *self);

/* The functions of the game. */
void pinball_begin(viewer *self);
void pinball_rewound(viewer *self);
void pinball_resumed(viewer *self, const void *saved);
double pinball_react(viewer *self);

#endif
