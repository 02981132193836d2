/* How the viewer shows a game and takes input for it: a table of functions that it calls. The rules are in games/.
 *
 * A game has two kinds of memory, each plain data that starts as zeros. Its tally (games/rulebook.h) belongs to the
 * world's history: it goes back with a rewind, and pictures have it too. Its state belongs to the player, as an aim
 * does: it stays in a rewind, and Undo brings back what it was. It changes the world only by viewer_edit(), so that a
 * recording replays to the same hash. */
#ifndef CAROM_VIEWER_GAME_H
#define CAROM_VIEWER_GAME_H

#include "draw/painter.h"
#include "games/base/fields.h"
#include "viewer/sound.h"

#define MOST_GAME_CONTROLS 32

typedef struct viewer viewer;

/* Something that the player can do: its keys, its button and its line of help. */
typedef struct control {
    const char *key, *other_key; /* as a browser names them: "a", " ", "ArrowLeft"; also "ShiftLeft" and "ShiftRight" */
    const char *key_label, *help; /* its line of help; a game may have lines with no key, and keys with no line */
    bool repeats;                 /* while its key is held */
    unsigned asks;                /* the shell_request that it makes, if any */
    void (*act)(viewer *self);
    void (*release)(viewer *self);
    bool is_sandbox; /* it is left out in a game and in a replay */
    bool is_deed;    /* it is left out in a replay */

    /* For a game's controls only. */
    const char *button; /* its label in the toolbar, if it has one */
    bool (*is_on)(const viewer *self);
    bool (*is_absent)(const viewer *self); /* this scene has no use for it */
    bool is_not_for_fingers; /* they have another way, so on a touch screen its button makes room for others */
    bool while_replaying;    /* it also works while the scene's own actions play */
} control;

/* What a press is meant to do, which the shell tells from the button and the keys that are held. */
typedef enum press {
    PRESS_TOOL,
    PRESS_WALL,
    PRESS_ERASE,
    PRESS_PAN,
} press;

typedef enum pointer_phase {
    POINTER_DOWN,
    POINTER_MOVE,
    POINTER_UP,
    POINTER_CANCEL, /* it is up, but should do nothing */
} pointer_phase;

#define MAIN_POINTER (-1)
#define RIGHT_MOUSE_BUTTON (-2) /* a finger of its own, in a game that is played in real time */

typedef struct pointer_input {
    pointer_phase phase;
    point place;    /* on the screen */
    int64_t finger; /* MAIN_POINTER for the mouse and the first finger down, which alone move the viewer's `pointer` */
    press kind; /* at POINTER_DOWN: PRESS_TOOL for a plain one, PRESS_WALL with Shift, PRESS_ERASE the right button */
} pointer_input;

/* What there is to draw, in the window or in a picture. */
typedef struct game_view {
    camera view;
    rect panel; /* on the screen: the room that the game asked for; empty in a bare picture */
    const painter *artist;
    const carom_world *world;
    const void *tally;
    const viewer *player; /* NULL in a picture */
} game_view;

/* What a game's `update` may ask for, until it is next called. */
enum {
    GAME_HOLDS_TIME = 1 << 0, /* the world waits for the player */
    GAME_IS_BUSY = 1 << 1,    /* even so there are more frames to show */
    GAME_HURRIES = 1 << 2,    /* the world runs several times as fast */
};

/* Any function may be NULL. */
typedef struct game {
    size_t state_size;
    const saved_field *state_fields; /* what a saved game keeps of it, for `resumed` */
    bool is_real_time;               /* it does not wait for the player, and so comes back paused */
    bool marks_its_balls;            /* they get no labels or arrows from the viewer */

    /* Its keys, toolbar buttons and lines of help. A key here hides the viewer's own use of it. */
    const control *controls;
    size_t control_count;

    /* At the start, and after each rewind, undo and reset, when the tally is that of the earlier time. */
    void (*start)(viewer *self);
    void (*rewound)(viewer *self);

    /* After `rewound`, when a saved game has been opened. `saved` is a state with the saved fields, which may hold
     * anything. */
    void (*resumed)(viewer *self, const void *saved);

    /* The score and the advice in a few sentences, for a screen reader, which hears each change. */
    void (*describe)(const viewer *self, char *text, size_t size);

    /* Once a frame, before the world moves, also while it is paused but not during a rewind. It is also called right
     * after `start` and `rewound`, with no time elapsed. Returns GAME_ flags. */
    unsigned (*update)(viewer *self, double elapsed);

    /* Makes the edits that are due, such as serving a ball. It is called often while the world moves: at each of the
     * rules' stop events, and at the time that it returns (or INFINITY). It is not called for what is replayed, by a
     * rewind or by the scene's own actions, so it should judge from the tally and the world alone. */
    double (*react)(viewer *self);

    /* Gets all pointer input but that for the toolbar and for panning. The world has been played up to its time. */
    void (*on_pointer)(viewer *self, const pointer_input *input);

    /* In place of the viewer's clicks: true to play `sound`, whose delay and pan are filled in. See also
     * viewer_sound(). */
    bool (*hear)(viewer *self, const carom_event *event, click *sound);

    /* The part of `room` that its panel is to have: a column on the right of width x, or else a row below of height y.
     */
    point (*panel_size)(const void *tally, point room, bool is_picture);

    /* The part of the world that is in play, for the view to follow; or `whole`. */
    rect (*subject)(const void *tally, const carom_world *world, rect whole);

    /* In this order. The first three are clipped to the stage. */
    void (*draw_under)(draw_list *list, const game_view *shown); /* in place of draw_ground() */
    void (*draw_balls)(draw_list *list, const game_view *shown); /* in place of draw_balls() */
    void (*draw_over)(draw_list *list, const game_view *shown);
    void (*draw_panel)(draw_list *list, const game_view *shown);
} game;

/* `played` may be NULL in these. */
point game_panel_size(const game *played, const void *tally, point room, bool is_picture);
rect game_subject(const game *played, const void *tally, const carom_world *world, rect whole);
void draw_game(draw_list *list, const game *played, const game_view *shown);

#endif
