/* The summary of `carom match`. */
#ifndef CAROM_CLI_MATCH_TALLY_H
#define CAROM_CLI_MATCH_TALLY_H

#include "cli/match_request.h"

typedef struct match_tally {
    uint64_t games, shots, fouls, shots_tried;
    uint64_t break_and_run, won_on_break, breaker_wins, draws, unfinished;
    uint64_t plans[CAROM_PLAN_CAROM + 1];
    uint64_t visits, scoring_visits, points, squared_points, highest_break; /* of visits that are over */
    uint64_t visit_points;                                                  /* of the one under way */
    uint64_t hash;
    bool interrupted;
    double cpu_seconds, wall_seconds;
} match_tally;

/* `after` is the match once the move has been judged. */
void tally_move(match_tally *tally, const carom_plan *plan, const carom_verdict *verdict, const carom_match *after);
void tally_game(match_tally *tally, const carom_match *match);

void print_match_json(const match_tally *tally, const match_request *request);
void print_match_text(const match_tally *tally, const match_request *request);

#endif
