/* The edits by which a match is played. Each function is false if the world refuses one. */
#ifndef CAROM_GAMES_CUE_CONTEST_EDITS_H
#define CAROM_GAMES_CUE_CONTEST_EDITS_H

#include "games/cue/tally.h"
#include "games/edit.h"

/* Whether the game has a match for two, and this table suits it. */
bool can_hold_match(const cue_tally *tally);

edit declaration_edit(const carom_world *world, declaration said);

/* Clears the table, and racks the balls. */
bool begin_contest(const game_editor *editor, contest_terms terms);

/* Has a stroke judged if one has been played, and puts the balls where the match has them. All must be at rest. */
bool settle_contest(const game_editor *editor);

/* The allowed place for the ball in hand that is nearest to `wanted`. False if there is none near. */
bool find_place_in_hand(const game_editor *editor, point wanted, point *place);

/* A position in practice as one of a match, so that the computer player can advise on it. False if the table or its
 * balls are not those of a match. */
bool practice_as_match(const cue_tally *tally, const carom_world *world, carom_match *match);

#endif
