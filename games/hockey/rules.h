/* Air hockey: the table, the score, and whose puck it is. */
#ifndef CAROM_GAMES_HOCKEY_RULES_H
#define CAROM_GAMES_HOCKEY_RULES_H

#include "games/base/fields.h"
#include "games/base/geometry.h"

#define GOALS_TO_WIN 7
#define POSSESSION_SECONDS 7.0 /* for which the puck may stay in one half */

typedef enum hockey_side {
    SIDE_PLAYER, /* at the bottom */
    SIDE_OPPONENT,
    SIDE_COUNT,
} hockey_side;

/* What belongs to one side. */
typedef struct table_end {
    carom_wall_id mallet, goal, half;
    rect area, mouth; /* of its half and its goal */
    point home;       /* the mallet's centre, with no offset */
    double radius;    /* of the mallet */
} table_end;

typedef struct hockey_table {
    bool is_complete; /* the scene has all that the game needs */
    table_end ends[SIDE_COUNT];
    rect area;
    double corner_radius;
    carom_ball_def puck; /* as the first was */
} hockey_table;

typedef enum hockey_call {
    CALL_NONE,
    CALL_GOAL,
    CALL_TOO_SLOW,
} hockey_call;

typedef struct hockey_tally {
    hockey_table table;
    int goals[SIDE_COUNT];
    carom_ball_id puck; /* CAROM_NO_ID between a call and the next serve */
    hockey_side holder; /* the half that the puck is in, or is to be served in */
    double since;       /* when it came there, or was taken off */
    hockey_call call;   /* why it was last taken off */
    uint32_t turns;     /* times that it has come into a half */
} hockey_tally;

extern const saved_field HOCKEY_TALLY_FIELDS[];

static inline hockey_side other_side(hockey_side side)
{
    return side == SIDE_PLAYER ? SIDE_OPPONENT : SIDE_PLAYER;
}

static inline bool hockey_is_over(const hockey_tally *tally)
{
    return tally->goals[SIDE_PLAYER] >= GOALS_TO_WIN || tally->goals[SIDE_OPPONENT] >= GOALS_TO_WIN;
}

/* The functions of the rulebook. */
void hockey_start(void *data, const carom_world *world, const void *variant);
void hockey_event(void *data, const carom_world *world, const carom_event *event);
void hockey_action(void *data, const carom_world *world, carom_action_type type, int64_t target, double time);
bool hockey_tally_is_sound(const void *data, const carom_world *world);

#endif
