/* The panel's big button, which is Shoot, Hurry, Place, Send or Again by turns, and the key that does the same.
 *
 * A press does what the button said when it went down, or nothing. See also BUTTON_WAIT. */
#ifndef CAROM_VIEWER_CUE_BUTTON_H
#define CAROM_VIEWER_CUE_BUTTON_H

#include "viewer/cue/turn.h"

/* It stays the same while the pointer holds the button. */
const char *button_label(const cue_turn *turn);

/* True if a press would shoot, place or start again. */
bool button_is_lit(const cue_turn *turn);

/* By the pointer, which may be let go elsewhere. */
void press_button(viewer *self);
void release_button(viewer *self, bool is_on_it);

/* The key leaves a finished game on show. */
void press_button_key(viewer *self);

#endif
