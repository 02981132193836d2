/* A round of minigolf: the hole in play and the scorecard. It is a part of the cue games' tally. */
#ifndef CAROM_GAMES_GOLF_ROUND_H
#define CAROM_GAMES_GOLF_ROUND_H

#include "games/base/fields.h"
#include "games/golf/course.h"

/* What has become of the ball since the last stroke. The values are saved. */
typedef enum golf_outcome {
    GOLF_IN_PLAY,
    GOLF_HOLED,
    GOLF_IN_WATER,  /* which is any pocket but the hole's cup */
    GOLF_LOST,      /* it was taken off, since it would not stop */
    GOLF_PICKED_UP, /* the strokes for the hole are used up */
    GOLF_OUT,       /* it came down outside the fence, or left the table */
} golf_outcome;

typedef struct golf_round {
    int hole;                /* in play, from 0. It goes on when the ball is put on the next tee */
    int finished;            /* holes: `hole`, or one more */
    int strokes[MOST_HOLES]; /* with penalties */
    golf_outcome outcome;
    bool is_out;         /* the ball has come down outside the fence, and is yet to be taken off */
    carom_ball_def ball; /* where it was last struck or teed up; with no name */
} golf_round;

extern const saved_field ROUND_FIELDS[];

/* False for values from a damaged file that would do harm. */
bool round_is_sound(const golf_round *card);

/* The ball has come into the world: at the start, back from the water, or onto the next tee. */
void round_note_ball(golf_round *card, const carom_world *world, carom_ball_id ball);

void round_note_stroke(golf_round *card, const carom_world *world, carom_ball_id ball);

void round_note_landing(golf_round *card, const carom_world *world, point place);

/* The ball has left the world: into `pocket`, which may be CAROM_OFF_TABLE, or by hand if that is CAROM_NO_ID. */
void round_note_exit(golf_round *card, const carom_world *world, carom_wall_id pocket);

bool round_is_over(const golf_round *card, const carom_world *world);

/* True if no more strokes may be played at the hole. */
bool strokes_are_used_up(const golf_round *card, const carom_world *world);

int total_strokes(const golf_round *card);

/* Over the holes that are finished. It is negative under par. */
int strokes_over_par(const golf_round *card, const carom_world *world);

#endif
