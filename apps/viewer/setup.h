/* The set-up of a scene that is no game: what the player has built in it by hand, at any time. */
#ifndef CAROM_VIEWER_SETUP_H
#define CAROM_VIEWER_SETUP_H

#include "viewer/timeline.h"

/* A ball or a wall. */
typedef struct thing {
    int64_t id; /* CAROM_NO_ID: none */
    bool is_wall;
} thing;

#define NOTHING_PICKED ((thing){CAROM_NO_ID, false})

/* Those of a timeline's edits, or of its replay's, that build: all but the flings after the start, and what was added
 * and taken away again. False if memory ran out. The caller frees the list. */
bool list_setup(const timeline *line, edit_list edits, edit_list *setup);

/* Makes those edits at the start of a timeline. What they add may get other ids, which the list and `followed` then
 * have too. One that no longer can be made is left out. */
void build_setup(timeline *line, edit_list *setup, thing *followed);

#endif
