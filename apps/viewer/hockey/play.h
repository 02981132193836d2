/* The player of air hockey: the pointer, the keys, and the course of a game. */
#ifndef CAROM_VIEWER_HOCKEY_PLAY_H
#define CAROM_VIEWER_HOCKEY_PLAY_H

#include "games/hockey/rules.h"
#include "viewer/arcade/course.h"

#define HOCKEY_CONTROL_COUNT 7

typedef struct hockey_state {
    arcade_state arcade;
    bool has_begun;
    bool has_aim; /* the pointer, and not the keys, last moved the mallet */
    point aim;    /* in the world */
} hockey_state;

extern const control HOCKEY_CONTROLS[HOCKEY_CONTROL_COUNT];

/* True until the player's first press. */
bool hockey_waits(const viewer *self);

/* True once there has been time to read the result. A press then starts a new game. */
bool hockey_invites(const viewer *self);

/* The functions of the game. */
void hockey_rewound(viewer *self);
unsigned hockey_update(viewer *self, double elapsed);
double hockey_react(viewer *self);
void hockey_on_pointer(viewer *self, const pointer_input *input);

#endif
