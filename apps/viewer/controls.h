/* What the player can do with a key or a button. One table gives the keys, the toolbar and the help. */
#ifndef CAROM_VIEWER_CONTROLS_H
#define CAROM_VIEWER_CONTROLS_H

#include "draw/text.h"
#include "viewer/viewer.h"

typedef enum command {
    DO_PAUSE,
    DO_STEP,
    DO_NEXT_HIT,
    DO_REWIND,
    DO_JUMP_BACK,
    DO_UNDO,
    DO_RESET,
    DO_SLOWER,
    DO_FASTER,
    DO_BALL_TOOL,
    DO_WALL_TOOL,
    DO_ERASE_TOOL,
    DO_DELETE,
    DO_SMALLER,
    DO_LARGER,
    DO_GRAVITY,
    DO_ZOOM_IN,
    DO_ZOOM_OUT,
    DO_FIT,
    DO_TRAILS,
    DO_COLORS,
    DO_ARROWS,
    DO_LABELS,
    DO_PLOTS,
    DO_SOUND,
    DO_NEXT_SCENE,
    DO_PREVIOUS_SCENE,
    DO_SAVE,
    DO_FULL_SCREEN,
    DO_HELP,
    DO_CANCEL,
    DO_QUIT,
    COMMAND_COUNT, /* as a command: none */
    DO_GAME,       /* the first of a game's controls, which the rest follow */
} command;

typedef struct control {
    const char *key, *other_key; /* as a browser names them: "a", " ", "ArrowLeft"; also "ShiftLeft" and "ShiftRight" */
    const char *key_label, *help; /* its line of help; a game may have lines with no key, and keys with no line */
    bool repeats;                 /* while its key is held */
    unsigned asks;                /* requests, for the shell */
    void (*act)(viewer *self);
    void (*release)(viewer *self);
    bool is_sandbox; /* it has no place in a game */

    /* For a game's. */
    const char *button; /* its label in the toolbar, if it has one */
    bool (*is_on)(const viewer *self);
    bool while_replaying; /* it works then too */
} control;

extern const control CONTROLS[COMMAND_COUNT];

const control *control_of(const viewer *self, command which);

/* One past the last command, the game's included. */
command commands_end(const viewer *self);

/* The label of a key that gives the command, or an empty one if none does now. */
phrase key_label_of(const viewer *self, command which);

/* True while a key or the button of the game's control with this index is down. */
bool control_is_held(const viewer *self, size_t index);

/* True if what the command switches on is on. */
bool command_is_on(const viewer *self, command which);

/* As if its key went down, and up. */
void viewer_do(viewer *self, command which);
void viewer_stop_doing(viewer *self, command which);

void viewer_key_down(viewer *self, const char *key, bool is_repeat);

void viewer_key_up(viewer *self, const char *key);

/* For when the window loses the keyboard. */
void viewer_release_keys(viewer *self);

#endif
