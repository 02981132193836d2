/* The set-up of a scene that is no game: what the player has built in it by hand, at any time. */
#ifndef CAROM_VIEWER_SETUP_H
#define CAROM_VIEWER_SETUP_H

#include "viewer/timeline.h"

/* Each kind has ids of its own. Zones and attractors are walls. */
typedef enum thing_kind {
    THING_BALL,
    THING_WALL,
    THING_TETHER,
    THING_KINDS,
} thing_kind;

typedef struct thing {
    int64_t id; /* CAROM_NO_ID: none */
    thing_kind kind;
} thing;

#define NOTHING_PICKED ((thing){CAROM_NO_ID, THING_BALL})

typedef struct thing_actions {
    carom_action_type add, set, remove;
} thing_actions;

extern const thing_actions THING_ACTIONS[THING_KINDS];

/* What an edit adds, changes or removes. */
thing target_of(const edit *change);

/* Makes an edit that holds all that a thing is now, and points into the world. False if there is no such thing. */
bool read_thing(const carom_world *world, thing which, edit *values);

/* Those of a timeline's edits, or of its replay's, that build: all but the flings after the start, and what was added
 * and taken away again. False if memory ran out. The caller frees the list. */
bool list_setup(const timeline *line, edit_list edits, edit_list *setup);

/* Makes those edits at the start of a timeline. What they add may get other ids, which the list and `followed` then
 * have too. One that no longer can be made is left out. */
void build_setup(timeline *line, edit_list *setup, thing *followed);

#endif
