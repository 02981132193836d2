/* What a game is: rules that keep a tally, and perhaps a way to play itself.
 *
 * A tally is the state of a game, such as its score. It is plain data, which follows from the starting world, its
 * events and its actions alone. So a copy goes on as the original does, and a recording gives the same tally as the
 * game did. */
#ifndef CAROM_GAMES_RULEBOOK_H
#define CAROM_GAMES_RULEBOOK_H

#include "games/base/fields.h"
#include "games/edit.h"

/* Games of one family have the same type of tally, and are played with the same controls. */
typedef enum game_family {
    FAMILY_CUE,     /* games/cue/tally.h */
    FAMILY_PINBALL, /* games/pinball/tally.h */
    FAMILY_HOCKEY,  /* games/hockey/rules.h */
    FAMILY_MERGE,   /* games/merge/rules.h */
} game_family;

/* Any function may be NULL. */
typedef struct rulebook {
    const char *name; /* as a scene's `game` gives it */
    game_family family;
    const void *variant; /* the data that sets this game apart in its family, for `start` */
    size_t tally_size;
    uint32_t stop_events; /* `on_event` sees the world at the very instant of these; at others it may have moved on */
    uint32_t (*more_stop_events)(const void *tally); /* those that this scene adds */

    /* Before `start`, for a game that a scene gives rules to: `text` is their JSON, or NULL. */
    carom_status (*take_rules)(void *tally, const carom_world *world, const char *text);

    /* The tally starts as zeros. `target` is the ball or the wall that an action added or changed. */
    void (*start)(void *tally, const carom_world *world, const void *variant);
    void (*on_event)(void *tally, const carom_world *world, const carom_event *event);
    void (*on_action)(void *tally, const carom_world *world, carom_action_type type, int64_t target, double time);
    void (*on_time)(void *tally, double time); /* after each advance, for what only takes time */

    /* Makes the edits that are due when nobody is playing. It is called at each stop event, and at the latest at the
     * time that it returns. `player` is its memory, which starts as `player_size` zeros. */
    double (*play_alone)(void *player, const game_editor *editor);
    size_t player_size;

    /* What a saved game keeps of the tally: all that `start` does not work out from the table. `is_sound` is false for
     * values from a damaged one that would do harm, such as a count past its array. */
    const saved_field *tally_fields;
    bool (*is_sound)(const void *tally, const carom_world *world);
} rulebook;

#endif
