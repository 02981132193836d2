/* What the player can do with a key or a button. One table gives the keys, the toolbar and the help. */
#ifndef CAROM_VIEWER_CONTROLS_H
#define CAROM_VIEWER_CONTROLS_H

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
    COMMAND_COUNT,
} command;

typedef struct control {
    const char *key, *other_key; /* as a browser names them: "a", " ", "ArrowLeft" */
    const char *key_label, *help;
    bool repeats;  /* while its key is held */
    unsigned asks; /* requests, for the shell */
    void (*act)(viewer *self);
} control;

extern const control CONTROLS[COMMAND_COUNT];

/* True if what the command switches on is on. */
bool command_is_on(const viewer *self, command which);

void viewer_do(viewer *self, command which);

void viewer_key_down(viewer *self, const char *key, bool is_repeat);

void viewer_key_up(viewer *self, const char *key);

#endif
