/* A computer player for the games of <carom/match.h>, in the library carom-match. docs/computer-player.md says how it
 * thinks. Its move follows from its def and the position alone: it is the same on every machine, however the thinking
 * is sliced. */
#ifndef CAROM_PLAYER_H
#define CAROM_PLAYER_H

#include <carom/match.h>

CAROM_BEGIN_DECLS

typedef enum carom_level {
    CAROM_LEVEL_BEGINNER,
    CAROM_LEVEL_AMATEUR,
    CAROM_LEVEL_CLUB,
    CAROM_LEVEL_EXPERT,
    CAROM_LEVEL_CHAMPION,
} carom_level;

/* "beginner", "amateur", "club", "expert" or "champion"; NULL for any other value. */
CAROM_API const char *carom_level_name(carom_level level);

#define CAROM_MAX_NOISE 100
#define CAROM_MAX_BUDGET 10000000

typedef struct carom_player_def {
    double noise;   /* the errors that it allows for, as for carom_add_noise() */
    int32_t budget; /* the shots that it tries for a usual stroke. A break or a hard position takes a few times more */
    uint64_t seed;
} carom_player_def;

/* A level is a noise and a budget. */
CAROM_API carom_player_def carom_player_defaults(carom_level level);

/* The strike as a hand plays it, with Gaussian errors that `seed` draws. At a noise of 1 their deviations are 0.125
 * degrees of aim, 0.075 m/s, 0.1 degrees of elevation, and 0.5 mm of side and of top. It is never a miscue. */
CAROM_API carom_strike carom_add_noise(const carom_match *match, const carom_strike *strike, double noise,
                                       uint64_t seed);

typedef enum carom_plan_kind {
    CAROM_PLAN_CHOICE,
    CAROM_PLAN_BREAK,
    CAROM_PLAN_POT,
    CAROM_PLAN_BANK,
    CAROM_PLAN_KICK,
    CAROM_PLAN_COMBINATION,
    CAROM_PLAN_SAFETY,
    CAROM_PLAN_PUSH_OUT,
    CAROM_PLAN_CAROM,
} carom_plan_kind;

/* The end of the kind's name in lower case, as in "bank" or "push_out"; NULL for any other value. */
CAROM_API const char *carom_plan_kind_name(carom_plan_kind kind);

typedef struct carom_plan {
    carom_move move; /* as it is meant: pass its strike through carom_add_noise() to play it as the level would */
    carom_plan_kind kind;
    int32_t ball, pocket; /* that it means to pot, or CAROM_NONE */
    double chance;        /* the share of its trials that scored, or for a safety or a push-out that were no foul */
    int32_t shots_tried;
} carom_plan;

/* The thinking about one move. */
typedef struct carom_search carom_search;

/* Starts to think for the player whose turn it is. It copies what it needs, and the caller destroys the search. `world`
 * is the one on which the move will be played, or NULL as for carom_play_move(). */
CAROM_API carom_status carom_begin_search(const carom_player_def *def, const carom_match *match,
                                          const carom_world *world, carom_search **search);

/* Tries about `shots` more, each of some tens of microseconds. `done` says whether the plan is ready. */
CAROM_API carom_status carom_continue_search(carom_search *search, int32_t shots, bool *done);

/* From 0 to 1, and never falling. */
CAROM_API double carom_search_progress(const carom_search *search);

/* Fails with CAROM_NOT_FOUND until the search is done. */
CAROM_API carom_status carom_get_plan(const carom_search *search, carom_plan *plan);

/* NULL is allowed. */
CAROM_API void carom_destroy_search(carom_search *search);

/* A whole search in one call. */
CAROM_API carom_status carom_plan_move(const carom_player_def *def, const carom_match *match, const carom_world *world,
                                       carom_plan *plan);

CAROM_END_DECLS

#endif
