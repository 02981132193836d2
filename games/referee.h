/* Advances and edits a world, and shows all that happens to a rulebook, so that a tally stays in step with it. */
#ifndef CAROM_GAMES_REFEREE_H
#define CAROM_GAMES_REFEREE_H

#include "games/base/event_list.h"
#include "games/rulebook.h"

/* All zero is one with no rules, which leaves the events in the world. */
typedef struct game_referee {
    const rulebook *rules;
    char *scene_rules;                /* a copy of the scene's key "rules", or NULL */
    VECTOR(carom_action_type) script; /* the types of the starting world's actions, which their events do not give */
    event_list events;                /* that it has taken from the world; the caller uses and empties the list */
} game_referee;

/* Allocates and starts a tally. `rules` and `scene_rules` may be NULL. The caller frees `*tally`, and calls
 * referee_free(), also on failure. */
carom_status referee_begin(game_referee *referee, const rulebook *rules, const char *scene_rules, carom_world *world,
                           void **tally);

/* The same for a world that another referee has followed, whose tally is copied. */
carom_status referee_take_over(game_referee *referee, const game_referee *other, const void *other_tally,
                               carom_world *world, void **tally);

/* For a world whose actions to come may have been changed by others. */
carom_status referee_read_script(game_referee *referee, const carom_world *world);

/* As carom_advance_until(). A stop that only the rules asked for is reported as CAROM_STOPPED_AT_MAX_WORK. */
carom_status referee_advance(game_referee *referee, void *tally, carom_world *world, double time, carom_stop_def stop,
                             carom_stop_reason *reason);

/* As carom_apply_action(). */
carom_status referee_apply(game_referee *referee, void *tally, carom_world *world, const carom_action *action,
                           int64_t *id);

void referee_free(game_referee *referee);

#endif
