/* Moments that the player may come back to, and the stacks of them behind Undo and Redo. */
#ifndef CAROM_VIEWER_MOMENT_H
#define CAROM_VIEWER_MOMENT_H

#include "viewer/game.h"
#include "viewer/timeline.h"

#define MESSAGE_BYTES 1000
#define GAME_NAME_BYTES 64

/* What a scene says besides its world. */
typedef struct scene_label {
    char title[MESSAGE_BYTES], description[MESSAGE_BYTES];
    char game[GAME_NAME_BYTES];
    rect subject; /* the part of the world that a fitted view shows */
    double duration;
    int64_t source; /* the shell's own number for the text or the file that it came from */
} scene_label;

/* A scene, all that was done to it, and where that had got to. All zero is none. */
typedef struct moment {
    scene_label label;
    timeline line;
    const game *played;
    void *game_state;
    bool was_playing;
} moment;

void moment_free(moment *kept);

typedef VECTOR(moment) moment_stack;

/* Takes over a moment, also on failure. The oldest make way for it, past a count and a size. */
bool push_moment(moment_stack *stack, moment kept);

void clear_moments(moment_stack *stack);

#endif
