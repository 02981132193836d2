/* Edits: the only way in which a player or a game changes a world, so that a recording of them replays exactly. */
#ifndef CAROM_GAMES_EDIT_H
#define CAROM_GAMES_EDIT_H

#include "games/base/vector.h"

#include <carom/carom.h>

#define MOST_EDIT_CORNERS 4

/* The arguments of carom_move_wall(). */
typedef struct wall_move {
    carom_vec2 offset;
    double duration, max_speed;
} wall_move;

/* An action, with what it points to held by value. It names no wall or tether, and holds no loop or longer chain. */
typedef struct edit {
    carom_action action;
    carom_ball_def ball;
    carom_wall_def wall;
    carom_strike strike;
    char name[CAROM_MAX_NAME + 1]; /* of the ball, or of the zone that a portal leads to; or empty */
    bool begins_deed;              /* Undo goes back to just before it */
    carom_tether_def tether;
    wall_move move; /* if it has a max_speed, action_of() makes the wall's route from it */

    /* What `wall` is to point to. */
    bool has_zone, has_route, has_hinge;
    carom_zone zone;
    carom_route route;
    carom_hinge hinge;
    carom_vec2 corners[MOST_EDIT_CORNERS];
    size_t corner_count;
} edit;

typedef VECTOR(edit) edit_list;

/* An edit of this type with default values. `target` is its ball, wall or tether, or CAROM_NO_ID. */
edit edit_of(carom_action_type type, int64_t target);

/* The edit that does as carom_move_wall() at this time. `move` must have a max_speed. */
edit edit_to_move(carom_wall_id wall, wall_move move, double time);

/* The action points into the edit, and so lasts no longer. */
carom_action action_of(edit *change);

/* Copies the name that `ball` points to, if any, so that it need not outlast the edit. */
void keep_name(edit *change);

/* The same for all that the edit points to and would set. It then points to nothing. */
void keep_parts(edit *change);

/* A game's access to its world. Whoever runs the game supplies it, and may record the edits. */
typedef struct game_editor {
    const carom_world *world;
    const void *tally; /* it is up to date after each edit */
    bool (*apply)(void *context, edit change);
    void *context;
} game_editor;

/* False if the world refuses the edit. Reporting that is left to whoever runs the game. */
static inline bool apply_edit(const game_editor *editor, edit change)
{
    return editor->apply(editor->context, change);
}

#endif
