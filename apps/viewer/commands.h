/* What the player can do with a key or a button. One table gives the keys, the toolbar and the help. */
#ifndef CAROM_VIEWER_COMMANDS_H
#define CAROM_VIEWER_COMMANDS_H

#include "viewer/state.h"

typedef enum command {
    DO_PAUSE,
    DO_STEP,
    DO_NEXT_HIT,
    DO_REWIND,
    DO_JUMP_BACK,
    DO_UNDO,
    DO_REDO,
    DO_RESET,
    DO_CLEAR,
    DO_TAKE_OVER,
    DO_SLOWER,
    DO_FASTER,
    DO_SELECT_TOOL,
    DO_BALL_TOOL,
    DO_WALL_TOOL,
    DO_ARC_TOOL,
    DO_PEG_TOOL,
    DO_ZONE_TOOL,
    DO_ROPE_TOOL,
    DO_ATTRACTOR_TOOL,
    DO_MORE_TOOLS,
    DO_ERASE_TOOL,
    DO_SNAP,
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
    COMMAND_COUNT, /* also stands for no command */
    DO_GAME,       /* DO_GAME + i is the game's control with the index i */
} command;

/* Which of a control's two keys is meant. Its button counts as the main one. */
typedef enum key_slot {
    MAIN_KEY,
    OTHER_KEY,
} key_slot;

const control *control_of(const viewer *self, command which);

/* One past the last command, the game's included. */
command commands_end(const viewer *self);

/* False for one that means nothing now: in this game, in a replay, or outside one. */
bool command_is_offered(const viewer *self, command which);

/* True for a game's control that this scene never offers, and that so has no button. */
bool control_is_absent(const viewer *self, command which);

/* True while a key or the button of the game's control with this index is down. */
bool control_is_held(const viewer *self, size_t index);

/* True if what the command switches on is on. */
bool command_is_on(const viewer *self, command which);

/* One of its keys goes down, and up. A game's control is released only when neither key is down. */
void begin_command(viewer *self, command which, key_slot slot);
void end_command(viewer *self, command which, key_slot slot);

/* Its button goes down, and up. */
void viewer_do(viewer *self, command which);
void viewer_stop_doing(viewer *self, command which);

/* Ends a drag without its result, or lets go of the button that the pointer holds. */
void viewer_cancel_gesture(viewer *self);

#endif
