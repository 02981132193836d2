/* The balls of a match on their table: sets of them, places, and lines of sight. */
#ifndef CAROM_GAMES_MATCH_TABLE_H
#define CAROM_GAMES_MATCH_TABLE_H

#include "games/base/geometry.h"

#include <carom/match.h>

#define TOUCHING_GAP 1e-4 /* metres: things that are nearer than this look frozen to a referee */
#define SPOTTING_GAP 2e-4 /* metres: left beside a ball that must not be touched */

enum {
    CUE_BALL = 0,
    EIGHT_BALL = 8,
    NINE_BALL = 9,
    YELLOW = 16,
    GREEN,
    BROWN,
    BLUE,
    PINK,
    BLACK,
    CAROM_RED = 2, /* at three-cushion */
};

#define SOLIDS 0x00feU
#define STRIPES 0xfe00U
#define REDS 0xfffeU
#define COLOURS 0x3f0000U

/* The set of one ball; empty for CAROM_NONE. */
static inline carom_ball_set only(int ball)
{
    return ball < 0 ? 0 : 1U << ball;
}

static inline bool has(carom_ball_set set, int ball)
{
    return (set & only(ball)) != 0;
}

static inline int count_of(carom_ball_set set)
{
    return __builtin_popcount(set);
}

/* Both give CAROM_NONE for an empty set. */
static inline int lowest_of(carom_ball_set set)
{
    return set ? __builtin_ctz(set) : CAROM_NONE;
}

static inline int highest_of(carom_ball_set set)
{
    return set ? 31 - __builtin_clz(set) : CAROM_NONE;
}

/* Declares `ball`, and runs it over the set from the lowest. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a declared name cannot have them */
#define FOR_EACH_BALL(ball, set)                                                                        \
    for (int ball##_rest = (int)(set), ball = lowest_of((carom_ball_set)ball##_rest); ball##_rest != 0; \
         ball##_rest &= ball##_rest - 1, (ball) = lowest_of((carom_ball_set)ball##_rest))
/* NOLINTEND(bugprone-macro-parentheses) */

static inline carom_table_layout layout_of(const carom_match *match)
{
    carom_table_layout layout = {0};
    carom_get_table_layout(match->def.preset, &layout);
    return layout;
}

/* The first of `others` that a ball at `place` would come within `gap` of, or CAROM_NONE. */
int crm_ball_in_the_way(const carom_match *match, carom_ball_set others, point place, double gap);

/* The balls that touch this one. */
carom_ball_set crm_balls_touching(const carom_match *match, int ball);

/* Those of `others` whose centres are within `reach` of the straight way. */
carom_ball_set crm_balls_on_the_way(const carom_match *match, carom_ball_set others, point from, point to,
                                    double reach);

/* Those of `others` that keep a cue ball at `from` from hitting both edges of `ball`. */
carom_ball_set crm_balls_hiding(const carom_match *match, carom_ball_set others, point from, int ball);

/* Why the ball in hand may not go there; NULL if it may. */
const char *crm_fault_of_place(const carom_match *match, point place);

/* Gives the player ball in hand, and leaves the ball where it is if that is allowed. */
void crm_give_ball_in_hand(carom_match *match, carom_hand hand);

/* Puts a ball on `spot`, or else as near as it can go towards the top cushion, or else towards the bottom. It keeps
 * `gap` from object balls, and never touches the cue ball. */
void crm_spot_ball(carom_match *match, int ball, point spot, double gap);

point crm_pocket_mouth(const carom_table_layout *layout, int pocket);

#endif
