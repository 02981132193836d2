/* Runs the rules: a happening sets off steps, which cause more happenings, all at the tally's time. */
#ifndef CAROM_GAMES_PINBALL_CASCADE_H
#define CAROM_GAMES_PINBALL_CASCADE_H

#include "games/pinball/tally.h"

#define LONGEST_CASCADE 256 /* happenings */

/* Start with `tally` alone set. */
typedef struct cascade {
    pinball_tally *tally;
    happening queue[LONGEST_CASCADE];
    int count;
    bool has_overrun;
} cascade;

/* Adds a happening to those that wait their turn. `thing` is NO_THING for one of the machine's own. */
void cause(cascade *chain, int thing, happening_kind kind);

/* Scores a switch, a shot or an award, and causes its happening. Returns its points. */
uint64_t credit(cascade *chain, int index);

/* Ends a timer or a mode, if it runs. */
void stop_clock(cascade *chain, int thing);

/* Runs the rules for all that waits, and for all that follows from it. */
void run_cascade(cascade *chain);

/* Both of those, for one of the machine's own happenings. */
void let_happen(pinball_tally *tally, happening_kind kind);

/* Asks the machine to switch off all that the rules have switched on. */
void release_coils(pinball_tally *tally);

/* Call it when there are fewer balls in play. */
void review_multiball(cascade *chain);

#endif
