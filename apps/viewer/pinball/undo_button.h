/* A button over the table, which for a while after a new game offers the one before it back. */
#ifndef CAROM_VIEWER_PINBALL_UNDO_BUTTON_H
#define CAROM_VIEWER_PINBALL_UNDO_BUTTON_H

#include "viewer/state.h"

bool offers_undo(const viewer *self);

/* On the screen; empty unless it is offered. */
rect undo_button_area(const viewer *self);

void draw_undo_button(draw_list *list, const viewer *self);

#endif
