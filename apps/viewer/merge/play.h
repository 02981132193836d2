/* The player of the merge game: aiming, dropping, and the course of a game. */
#ifndef CAROM_VIEWER_MERGE_PLAY_H
#define CAROM_VIEWER_MERGE_PLAY_H

#include "games/merge/moves.h"
#include "viewer/arcade/course.h"

#define MERGE_CONTROL_COUNT 7

typedef struct merge_state {
    arcade_state arcade;
    double aim;      /* x, in the world */
    bool is_pressed; /* the pointer is down, and its release will drop the ball */
    bool wants_drop; /* at `drop_aim`, as soon as the game allows */
    double drop_aim;
} merge_state;

extern const saved_field MERGE_STATE_FIELDS[];
extern const control MERGE_CONTROLS[MERGE_CONTROL_COUNT];

/* True once there has been time to read a final score. A press then starts a new game. */
bool merge_invites(const viewer *self);

/* The functions of the game. */
void merge_begin(viewer *self);
void merge_rewound(viewer *self);
void merge_resumed(viewer *self, const void *saved);
unsigned merge_update(viewer *self, double elapsed);
double merge_react(viewer *self);
void merge_on_pointer(viewer *self, const pointer_input *input);

#endif
