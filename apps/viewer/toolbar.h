/* The buttons at the foot of the window, in one row or two. Their places depend only on the window's size and on
 * whether it shows a sandbox, a game or a replay, so that none moves while it is used. */
#ifndef CAROM_VIEWER_TOOLBAR_H
#define CAROM_VIEWER_TOOLBAR_H

#include "viewer/commands.h"

/* no_rect() if the command has no button, or the window is too narrow for it. */
rect toolbar_button(const viewer *self, command which);

/* COMMAND_COUNT where there is no button. */
command toolbar_command_at(const viewer *self, point place);

void draw_toolbar(draw_list *list, const viewer *self);

#endif
