/* The future path of a ball, for an aim line or a computer player. */
#ifndef CAROM_PREDICT_H
#define CAROM_PREDICT_H

#include <carom/action.h>
#include <carom/event.h>

CAROM_BEGIN_DECLS

typedef struct carom_predict_def {
    carom_ball_id ball; /* the ball to follow; CAROM_NO_ID (default): the one that `action` adds, changes or strikes */
    const carom_action *action; /* NULL (default), or a change to suppose first, as by carom_apply_action() */
    double duration;            /* how far to look ahead; default 1 */
    double interval;            /* also give a point this often, to draw a curved path by; 0 (default): never */
    size_t max_hits;            /* end with this many impacts of the ball; 0 (default): any number */
    uint64_t max_work;          /* end after about this much work, as in carom_stop_def; 0 (default): any amount */
} carom_predict_def;

/* One second, with a point at each end and at each impact. The ball or the action is yet to be given. */
CAROM_API carom_predict_def carom_predict_defaults(void);

typedef struct carom_path_point {
    double time;
    carom_vec2 position; /* wrapped, in a periodic box */
    carom_vec2 velocity; /* after the impact, if there is one */
    /* The type of the event that it marks, or 0: an impact, a landing, a rope that snaps taut, the end in a pocket or
     * off the table, or where it goes into a portal. The point after that is where it comes out. */
    uint32_t event;
    carom_ball_id other; /* what it hit, or CAROM_NO_ID. Impacts that are solved together give a point each */
    carom_wall_id wall;
    double height, vertical_speed;
} carom_path_point;

typedef enum carom_path_end {
    CAROM_PATH_AT_DURATION,
    CAROM_PATH_AT_MAX_HITS,
    CAROM_PATH_AT_MAX_WORK,
    CAROM_PATH_AT_CAPACITY, /* the points are used up */
    CAROM_PATH_AT_REMOVAL,  /* a scheduled action removes the ball; the path ends at the point before that */
    CAROM_PATH_AT_POCKET,   /* the last point is where a pocket takes the ball */
    CAROM_PATH_OFF_TABLE,   /* or where it leaves the table */
} carom_path_end;

/* Writes the ball's path from now on, in time order, and leaves the world untouched. It runs a clone of the whole
 * world, scheduled actions included, so each point is bit for bit what the world gives on reaching that time, unless
 * it is changed in another way first. The capacity must be at least 1. */
CAROM_API carom_status carom_predict(const carom_world *world, const carom_predict_def *def, carom_path_point *points,
                                     size_t capacity, size_t *count, carom_path_end *end);

CAROM_END_DECLS

#endif
