/* Keeps a game's tally, such as its score, in step with a world. A tally is plain data that follows from the starting
 * world, its events and its actions alone. So a copy of it goes on as the original does, and a recording gives the same
 * tally as the game did. */
#ifndef CAROM_VIEWER_REFEREE_H
#define CAROM_VIEWER_REFEREE_H

#include "draw/sample.h"

typedef struct rulebook {
    size_t tally_size;
    uint32_t stop_events; /* at these the world stands at the event's instant; at others it may have moved on */
    int variant;          /* for `start`, so that games can share their functions */

    /* Any may be NULL. The tally starts as zeros. `target` is the ball or the wall that an action added or changed. */
    void (*start)(void *tally, const carom_world *world, int variant);
    void (*on_event)(void *tally, const carom_world *world, const carom_event *event);
    void (*on_action)(void *tally, const carom_world *world, carom_action_type type, int64_t target, double time);
} rulebook;

/* All zero is one with no rules, which leaves the events in the world. */
typedef struct referee {
    const rulebook *rules;
    VECTOR(carom_action_type) script; /* of the starting world's actions, since their events do not tell */
    event_list taken;                 /* from the world, for the caller to use and to empty */
} referee;

/* `rules` may be NULL. The caller frees `*tally`, and calls referee_free(), also on failure. */
carom_status referee_begin(referee *judge, const rulebook *rules, carom_world *world, void **tally);

/* As carom_advance_until(). A stop that only the rules asked for is reported as CAROM_STOPPED_AT_MAX_WORK. */
carom_status referee_advance(referee *judge, void *tally, carom_world *world, double time, carom_stop_def stop,
                             carom_stop_reason *reason);

/* As carom_apply_action(). */
carom_status referee_apply(referee *judge, void *tally, carom_world *world, const carom_action *action, int64_t *id);

void referee_free(referee *judge);

#endif
