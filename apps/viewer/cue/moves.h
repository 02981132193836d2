/* Strokes and choices, made by the player or the computer. Only the player's are deeds, so that Undo goes back past the
 * computer's to the player's last move. */
#ifndef CAROM_VIEWER_CUE_MOVES_H
#define CAROM_VIEWER_CUE_MOVES_H

#include "viewer/cue/turn.h"

/* Each ends the turn, unless the world refuses it. */
bool make_stroke(viewer *self, carom_call call, carom_strike strike);
bool make_choice(viewer *self, carom_choice choice);

bool move_cue_ball(viewer *self, point place);

#endif
