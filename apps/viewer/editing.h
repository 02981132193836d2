/* Changing the world that a viewer shows. */
#ifndef CAROM_VIEWER_EDITING_H
#define CAROM_VIEWER_EDITING_H

#include "viewer/state.h"

/* True in a replay, and while actions of the scene are to come. A game then neither reacts nor gets input. */
bool viewer_is_replaying(const viewer *self);

/* Applies and keeps an edit, or shows why it cannot be done. In a rewind or a replay it does nothing. */
bool viewer_edit(viewer *self, edit change);

/* The same for an edit that Undo is to take back, with those that follow from it. */
bool viewer_do_deed(viewer *self, edit change);

/* For the games library. Its edits go through viewer_edit(). It lasts until the next rewind. */
game_editor viewer_editor(viewer *self);

#endif
