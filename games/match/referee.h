/* The referee without its checks and its words, for a player that tries thousands of strokes. */
#ifndef CAROM_GAMES_MATCH_REFEREE_H
#define CAROM_GAMES_MATCH_REFEREE_H

#include "games/match/rules.h"

/* Fills in all of the verdict but its reason. */
void crm_judge_stroke(const judged_stroke *stroke, carom_match *after, carom_verdict *verdict);

#endif
