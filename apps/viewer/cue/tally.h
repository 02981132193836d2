/* The score of a game that is played with a cue, and which balls are to be played next. There is one player. */
#ifndef CAROM_VIEWER_CUE_TALLY_H
#define CAROM_VIEWER_CUE_TALLY_H

#include "draw/rolling_ball.h"
#include "viewer/referee.h"

#define CUE_BALL_NAME "cue"
#define MOST_POTTED 32 /* that are remembered */
#define POTTED_NAME_BYTES 32

typedef enum cue_kind {
    CUE_POOL,      /* any order, the 8 last */
    CUE_NINE_BALL, /* the lowest first */
    CUE_SNOOKER,
    CUE_THREE_CUSHION,
    CUE_MINIGOLF, /* the cue ball is the one to hole */
    CUE_CARROM,
    CUE_KIND_COUNT,
} cue_kind;

typedef struct potted_ball {
    char name[POTTED_NAME_BYTES];
    ball_face face;
    double radius, time;
    point place, rest; /* where the pocket took it, and where it falls to */
    bool returns;      /* it went down out of turn, and is to be put back */
} potted_ball;

/* What the last shot has done so far. */
typedef struct shot_record {
    carom_ball_id first_ball, second_ball;
    int cushions; /* before the second ball */
    int pots;     /* that count */
    bool scratched, potted_red;
} shot_record;

typedef struct cue_tally {
    cue_kind kind;
    carom_ball_id cue; /* CAROM_NO_ID while it is off the table */
    int shots, scratches, points;
    bool in_hand;      /* the cue ball may be dragged, as before the break */
    bool colour_is_on; /* in snooker, after a red */
    int lowest;        /* the least rank on the table when the last shot began */
    shot_record shot;
    potted_ball potted[MOST_POTTED];
    size_t potted_count;
    double last_pot_time;
} cue_tally;

/* For a rulebook, whose variant is the kind. */
void tally_start(void *state, const carom_world *world, int variant);
void tally_event(void *state, const carom_world *world, const carom_event *event);
void tally_action(void *state, const carom_world *world, carom_action_type type, int64_t target, double time);

/* True if the next shot may play this ball. */
bool is_ball_on(const cue_tally *tally, const carom_world *world, carom_ball_id id);

/* True once there is nothing more to pot. Three-cushion has no end. */
bool is_cleared(const cue_tally *tally, const carom_world *world);

#endif
