/* The course of a cue game in the viewer: starting a turn when the balls are still, and what the player does in it. */
#ifndef CAROM_VIEWER_CUE_PLAY_H
#define CAROM_VIEWER_CUE_PLAY_H

#include "viewer/cue/turn.h"

/* For the table of the game's functions. */
extern const saved_field TURN_FIELDS[];
void turn_start(viewer *self);
void turn_rewound(viewer *self);
void turn_resumed(viewer *self, const void *saved);
unsigned turn_update(viewer *self, double elapsed);

/* Begins the next turn now, if it is due, and not in the next frame. */
void turn_catch_up(viewer *self);

/* In place of the present game, as one step for Undo. */
void turn_new_game(viewer *self, contest_terms terms, int breaker);

/* In a match only with ball in hand, and never on a course. */
bool may_lift_ball(const viewer *self);

/* Each does nothing where it does not apply. */
void turn_shoot(viewer *self);
void turn_restart(viewer *self);
void turn_ask_hint(viewer *self);
void turn_lift_ball(viewer *self);
void turn_carry_ball(viewer *self, point wanted);
void turn_drop_ball(viewer *self);

#endif
