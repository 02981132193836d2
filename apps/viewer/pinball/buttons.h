/* The cabinet's buttons, which follow the keys and the fingers that are down. */
#ifndef CAROM_VIEWER_PINBALL_BUTTONS_H
#define CAROM_VIEWER_PINBALL_BUTTONS_H

#include "viewer/pinball/state.h"

/* For what the player does between frames. Its edits wait for the next whole millisecond, since a time of few digits
 * takes far less room in a link. */
game_editor editor_for_presses(viewer *self);

/* Presses and releases the flippers and the plunger, until they are as the player holds them. */
void follow_buttons(const viewer *self, const game_editor *editor);

#endif
