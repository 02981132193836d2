/* The list of a game's highest scores, which the game enters and the shell keeps. */
#ifndef CAROM_VIEWER_HIGH_SCORES_H
#define CAROM_VIEWER_HIGH_SCORES_H

#include "viewer/state.h"

int high_score_count(const viewer *self);

/* From 0; or -1 if it is not in the list. */
int high_score_place(const viewer *self, double score);

/* Puts a score in its place, if it is positive and high enough. `replaced` leaves the list first, unless it is 0. */
void enter_high_score(viewer *self, double score, double replaced);

#endif
