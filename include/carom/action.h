/* Actions: changes to the world as data, to apply now or to schedule, so that a game can be recorded and replayed. */
#ifndef CAROM_ACTION_H
#define CAROM_ACTION_H

#include <carom/ball.h>
#include <carom/table.h>
#include <carom/tether.h>
#include <carom/wall.h>

CAROM_BEGIN_DECLS

#define CAROM_MAX_ACTIONS 10000000 /* waiting in one world */

typedef enum carom_action_type {
    CAROM_ACTION_ADD_BALL,    /* ball */
    CAROM_ACTION_REMOVE_BALL, /* name or id */
    CAROM_ACTION_SET_BALL,    /* name or id, ball, fields */
    CAROM_ACTION_ADD_WALL,    /* wall */
    CAROM_ACTION_REMOVE_WALL, /* name or id */
    CAROM_ACTION_SET_WALL,    /* name or id, wall, fields */
    CAROM_ACTION_SET_GRAVITY, /* gravity */
    CAROM_ACTION_STRIKE,      /* name or id, strike */
    CAROM_ACTION_PRESS,       /* name or id of a part */
    CAROM_ACTION_RELEASE,     /* name or id of a part */
    CAROM_ACTION_NUDGE,       /* nudge */
    CAROM_ACTION_CLEAR_TILT,
    CAROM_ACTION_ADD_TETHER,    /* tether; `name` and `other_name` may stand for its balls */
    CAROM_ACTION_REMOVE_TETHER, /* name or id */
    CAROM_ACTION_SET_TETHER,    /* name or id, tether, fields */
} carom_action_type;

typedef struct carom_action {
    double time;
    carom_action_type type;
    uint32_t fields;  /* as for carom_set_ball(), carom_set_wall() or carom_set_tether() */
    const char *name; /* the target, looked up when the action fires; NULL (default): use `id` */
    int64_t id;
    const carom_ball_def *ball;
    const carom_wall_def *wall;
    carom_vec2 gravity;
    const carom_strike *strike;
    carom_vec2 nudge;
    const carom_tether_def *tether;
    const char *other_name;
} carom_action;

CAROM_API carom_action carom_action_defaults(void);

/* Carries out an action now, whatever its `time`. `id` gets the ball, wall or tether that it added or targeted. */
CAROM_API carom_status carom_apply_action(carom_world *world, const carom_action *action, int64_t *id);

/* Copies an action, to fire at its time, which must not be in the past. Those of one time fire in the order given.
 * The result is, bit for bit, that of carom_advance_to() that time followed by carom_apply_action(). If the action
 * fails then (its target is gone, say), it is dropped and the advance stops there with CAROM_ACTION_FAILED. */
CAROM_API carom_status carom_schedule(carom_world *world, const carom_action *action);

/* The number of actions still to come. */
CAROM_API size_t carom_action_count(const carom_world *world);

/* An action still to come, in firing order. The world owns what it points to, until it fires or is cancelled. */
CAROM_API carom_status carom_get_action(const carom_world *world, size_t index, carom_action *action);

/* Drops every action still to come. */
CAROM_API carom_status carom_cancel_actions(carom_world *world);

CAROM_END_DECLS

#endif
