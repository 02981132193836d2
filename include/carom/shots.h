/* Many shots from one position, for a computer player or a study. */
#ifndef CAROM_SHOTS_H
#define CAROM_SHOTS_H

#include <carom/event.h>
#include <carom/table.h>

CAROM_BEGIN_DECLS

typedef struct carom_shot_result {
    carom_ball_id first_ball;                               /* that the struck ball hit, or CAROM_NO_ID */
    carom_ball_id second_ball;                              /* the next other one that it hit, or CAROM_NO_ID */
    uint32_t cushions;                                      /* that the struck ball hit, in all */
    uint32_t cushions_before_first, cushions_before_second; /* all of them, where there is no such ball */
    uint32_t ball_hits, wall_hits;                          /* of all balls */
    uint32_t pocketed;                                      /* balls, the struck one included */
    double duration;
    bool at_rest;       /* false if the shot was cut off at `max_duration` */
    uint32_t off_table; /* balls that left it, the struck one included */
} carom_shot_result;

/* For a shot that is played on a world itself, these give the result that carom_play_shots() would. Begin it at the
 * strike, and then pass it each event in turn. `duration` and `at_rest` are left to the caller. */
CAROM_API void carom_begin_shot(carom_shot_result *result);
CAROM_API void carom_tally_shot(carom_shot_result *result, carom_ball_id struck, const carom_event *event);

/* For a copy of a world that nobody will draw: from now on its balls' angles and orientations mean nothing, which saves
 * about a tenth of a shot's time. Nothing else changes. Call it again for each clone. */
CAROM_API void carom_ignore_orientations(carom_world *world);

/* In place of a pocket, for a ball that has left the table. */
#define CAROM_OFF_TABLE (-6)

/* Each array of answers is the caller's, and may be NULL. `positions` and `pockets` have, for each shot in turn, an
 * element for each of the world's balls in the order of their ids. */
typedef struct carom_shots_def {
    carom_ball_id ball; /* to strike; CAROM_NO_ID (default): the one named "cue" */
    const carom_strike *strikes;
    size_t count;
    double max_duration; /* of a shot; default 600 */
    int32_t threads;     /* up to 1024; 0 (default): one for each core. Never changes the answers */
    carom_shot_result *results;
    carom_vec2 *positions;  /* at the end, or where a pocket took the ball or it left the table */
    carom_wall_id *pockets; /* that took the ball, CAROM_OFF_TABLE, or CAROM_NO_ID */
} carom_shots_def;

CAROM_API carom_shots_def carom_shots_defaults(void);

/* Plays each strike on a copy of the world, without its scheduled actions, until all is at rest. The answers are bit
 * for bit what the world itself would give. All strikes are checked first, and a message about one starts with its
 * index, as in "strikes[3].speed must not be negative". A world's own allocator is called from every thread. */
CAROM_API carom_status carom_play_shots(const carom_world *world, const carom_shots_def *def);

CAROM_END_DECLS

#endif
