/* Whether a match, a call or a move makes sense. */
#ifndef CAROM_GAMES_MATCH_CHECK_H
#define CAROM_GAMES_MATCH_CHECK_H

#include <carom/match.h>

carom_status crm_check_match_def(const carom_match_def *def);

/* These take a match that has been checked. */
carom_status crm_check_stroke(const carom_match *match, const carom_call *call);
carom_status crm_check_choice(const carom_match *match, carom_choice choice);
carom_status crm_check_place(const carom_match *match, carom_vec2 place);
carom_status crm_check_facts(const carom_match *match, const carom_shot_facts *facts);

#endif
