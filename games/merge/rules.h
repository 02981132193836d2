/* The merge game: the jar, the score, the balls that are due to merge, and those that lie on the line. */
#ifndef CAROM_GAMES_MERGE_RULES_H
#define CAROM_GAMES_MERGE_RULES_H

#include "games/base/fields.h"
#include "games/base/geometry.h"

/* A ball's rank is its size, from 0, and is kept in its user data. The last merges no further. */
#define RANK_COUNT 11
#define DROPPED_RANKS 5

#define OVERFLOW_SECONDS 3.0 /* for which a ball may stay on the line */
#define MOST_PAIRS 32
#define MOST_ON_LINE 32

typedef struct merge_jar {
    bool is_complete; /* the scene has all that the game needs */
    rect area;
    carom_wall_id line;
    double line_height;
} merge_jar;

typedef struct ball_pair {
    carom_ball_id first, second;
} ball_pair;

typedef struct line_visit {
    carom_ball_id ball;
    double since;
} line_visit;

typedef struct merge_tally {
    merge_jar jar;
    uint64_t score;
    int held, next;  /* the ranks of the two balls to come */
    uint32_t luck;   /* from which the next is drawn. Each drop stirs it with its place */
    double dropped;  /* the time of the last drop */
    double merged;   /* and of the last merge */
    int merged_rank; /* that it made */
    double end;      /* when the game ended, or will if the line is not cleared; else INFINITY */

    ball_pair pairs[MOST_PAIRS]; /* of one rank, which have touched */
    int pair_count;
    bool has_lost_pairs;             /* more touched at once than the list holds */
    line_visit visits[MOST_ON_LINE]; /* the oldest first */
    int visit_count;
} merge_tally;

extern const saved_field MERGE_TALLY_FIELDS[];

static inline bool merge_is_over(const merge_tally *tally, double time)
{
    return time >= tally->end;
}

static inline int rank_of_ball(const carom_ball_def *ball)
{
    return ball->user_data < RANK_COUNT ? (int)ball->user_data : RANK_COUNT - 1;
}

double rank_radius(const merge_jar *jar, int rank);
uint32_t rank_color(int rank);

/* Whether both are balls, and of one rank that has a next. */
bool can_merge(const carom_world *world, ball_pair pair);

/* The functions of the rulebook. */
void merge_start(void *data, const carom_world *world, const void *variant);
void merge_event(void *data, const carom_world *world, const carom_event *event);
void merge_action(void *data, const carom_world *world, carom_action_type type, int64_t target, double time);
bool merge_tally_is_sound(const void *data, const carom_world *world);

#endif
