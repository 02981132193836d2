/* The row of buttons at the foot of the window. */
#ifndef CAROM_VIEWER_TOOLBAR_H
#define CAROM_VIEWER_TOOLBAR_H

#include "viewer/commands.h"

/* no_rect() if the command has no button, or the window is too narrow for it. */
rect toolbar_button(const viewer *self, command which);

/* COMMAND_COUNT where there is no button. */
command toolbar_command_at(const viewer *self, point place);

void draw_toolbar(draw_list *list, const viewer *self);

#endif
