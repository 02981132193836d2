/* Many shots, each from a position of its own, for training a player: in the library carom-match, above the core.
 * docs/training.md is the guide. */
#ifndef CAROM_BATCH_H
#define CAROM_BATCH_H

#include <carom/match.h>

CAROM_BEGIN_DECLS

#define CAROM_MESSAGE_BYTES 160 /* of the message about a shot that failed */

/* Every array is the caller's, and has its elements for each shot in turn. Those marked "by ball" have one for each of
 * the world's balls in the order of their ids, whether it is on the table or not. Any answer may be NULL. */
typedef struct carom_batch_def {
    size_t count;
    const carom_strike *strikes;
    const carom_vec2 *start_positions; /* by ball */
    const bool *start_on_table;        /* by ball; NULL (default): all are */
    carom_ball_id ball;                /* to strike; CAROM_NO_ID (default): the one named "cue" */
    double max_duration;               /* of a shot; default 600 */

    carom_status *statuses;     /* a shot that fails has the answers of one in which nothing moved */
    char *messages;             /* CAROM_MESSAGE_BYTES each, and empty unless the shot failed */
    carom_shot_result *results; /* as from carom_play_shots() */
    carom_vec2 *positions;      /* by ball: at the end, or where it left the cloth for good */
    bool *on_table;             /* by ball */
    carom_wall_id *pockets;     /* by ball: that took it in this shot, CAROM_OFF_TABLE, or CAROM_NO_ID */

    const double *times; /* after the strike, never falling, and the same for all shots */
    size_t time_count;
    carom_vec2 *paths; /* for each of the times, by ball: as `positions` was then */

    carom_event *events;    /* those in the world's event_mask, one shot's after another's, for as long as they fit */
    size_t event_capacity;  /* for all shots together */
    uint64_t *event_counts; /* of each shot, whether they fit or not */

    /* NULL (default), or for each shot a match, which is given the shot's position, judged and moved on. It decides
     * which ball is struck. The world must have all the balls of the game in their order, as that of a new match has.
     */
    carom_match *matches;
    const carom_call *calls; /* NULL (default): none */
    carom_verdict *verdicts;
} carom_batch_def;

CAROM_API carom_batch_def carom_batch_defaults(void);

/* Plays each strike on a copy of the world, without its scheduled actions, until all is at rest. The answers are bit
 * for bit those of carom_remove_ball() for each ball that is not on the table, carom_write_balls() for the rest, and
 * carom_strike_ball(). A shot that fails does not stop the others: the call itself fails only for what concerns them
 * all. It runs on the caller's thread and only reads the world, so threads may each play a part of one batch. */
CAROM_API carom_status carom_play_batch(const carom_world *world, const carom_batch_def *def);

CAROM_END_DECLS

#endif
