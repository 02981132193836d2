/* Changing the world that a viewer shows. */
#ifndef CAROM_VIEWER_EDITING_H
#define CAROM_VIEWER_EDITING_H

#include "viewer/state.h"

/* True while actions of the scene are still to come, as in a recording. A game then neither reacts nor gets input. */
bool viewer_is_replaying(const viewer *self);

/* Applies and keeps an edit, or shows why it cannot be done. During a rewind it does nothing. */
bool viewer_edit(viewer *self, edit change);

/* For the games library. Its edits go through viewer_edit(). It lasts until the next rewind. */
game_editor viewer_editor(viewer *self);

#endif
