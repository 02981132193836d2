/* What 8-ball and 9-ball have in common. */
#ifndef CAROM_GAMES_MATCH_POOL_H
#define CAROM_GAMES_MATCH_POOL_H

#include "games/match/rules.h"

extern const char *const crm_pool_ball_names[];

/* Calls the fouls of a usual stroke, at which one of `on` must be hit first. */
void crm_call_pool_fouls(carom_verdict *verdict, const judged_stroke *stroke, carom_ball_set on);

/* True if no object ball dropped, and too few reached a rail. */
bool crm_is_weak_break(const carom_shot_facts *facts);

/* Puts a ball on the long string, unless it is on the table. */
void crm_spot_if_down(carom_match *match, int ball, carom_verdict *verdict);

#endif
