/* The keyboard. Keys have the names that a browser gives them: see `control` in game.h. */
#ifndef CAROM_VIEWER_KEYS_H
#define CAROM_VIEWER_KEYS_H

#include "draw/text.h"
#include "viewer/commands.h"

/* The label of a key that gives the command, or an empty one if none does now. */
phrase key_label_of(const viewer *self, command which);

void viewer_key_down(viewer *self, const char *key, bool is_repeat);

void viewer_key_up(viewer *self, const char *key);

/* For when the window loses the keyboard. */
void viewer_release_keys(viewer *self);

#endif
