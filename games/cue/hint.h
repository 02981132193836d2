/* The search for a shot that scores without a scratch, and still does when it is played a little wrong. It goes in
 * small steps, and its answer does not depend on when they are taken. */
#ifndef CAROM_GAMES_CUE_HINT_H
#define CAROM_GAMES_CUE_HINT_H

#include "games/cue/tally.h"

#define MOST_HINT_BALLS MOST_RANKED_BALLS
#define MOST_LINES 16     /* ways from a ball to a pocket that are tried */
#define MOST_FINALISTS 40 /* shots that score, and are tried with errors */
#define ERROR_TRIALS 16   /* for each finalist */

typedef enum hint_stage {
    HINT_NONE,
    HINT_CONSULTING, /* waiting for the computer player, which the caller runs. See hint_consider() */
    HINT_AIMING,     /* trying shots along the easiest lines */
    HINT_SWEEPING,   /* trying shots in all directions, where too few of those scored */
    HINT_TESTING,    /* playing each finalist again with errors */
    HINT_DONE,
} hint_stage;

/* A way to pot a ball, by geometry alone. */
typedef struct pot_line {
    point ball, pocket;
    double reach; /* between the centres of the cue ball and the ball, at the hit */
    double difficulty;
} pot_line;

typedef struct hinted_shot {
    carom_strike strike;
    double worth;       /* 1 if it scores; less says how good it is otherwise */
    carom_ball_id ball; /* that it pots, if any */
    int survived;       /* how many of its trials with errors scored */
} hinted_shot;

typedef struct hint {
    hint_stage stage;
    size_t step; /* shots tried in this stage */
    size_t hits; /* in all shots so far */
    double top_speed, tip_limit;
    point cue;
    carom_ball_id ids[MOST_HINT_BALLS];
    int ranks[MOST_HINT_BALLS];
    balls_on on;
    size_t ball_count, cue_index;
    pot_line lines[MOST_LINES];
    size_t line_count;
    size_t line_pots; /* finalists from the present line */
    point goal;       /* a pocket, to be near to in minigolf */
    bool is_on_course;
    golf_hole hole; /* in play there */
    bool may_chip;
    hinted_shot finalists[MOST_FINALISTS];
    size_t finalist_count;
    hinted_shot best;
} hint;

/* The cue ball must be on the table. `tip_limit` is how far from its centre the tip may go. */
carom_status hint_begin(hint *search, const carom_world *world, const cue_tally *tally, double top_speed,
                        double tip_limit);

static inline bool hint_is_searching(const hint *search)
{
    return search->stage != HINT_NONE && search->stage != HINT_DONE;
}

/* Ends HINT_CONSULTING. If the strike scores it is the hint, once it has been tested. If not, or with NULL, the search
 * looks for one itself. */
carom_status hint_consider(hint *search, const carom_world *world, const carom_strike *strike);

/* Tries a few more shots. The world must not have changed since the search began. */
carom_status hint_step(hint *search, const carom_world *world);

#endif
