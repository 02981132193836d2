/* A verdict's reason, in plain words. */
#ifndef CAROM_GAMES_MATCH_WORDS_H
#define CAROM_GAMES_MATCH_WORDS_H

#include "games/match/rules.h"

void crm_word_stroke(carom_verdict *verdict, const judged_stroke *stroke, const carom_match *after);
void crm_word_choice(carom_verdict *verdict, carom_choice choice, const carom_match *after);

#endif
