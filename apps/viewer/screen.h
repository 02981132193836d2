/* All that the window shows, as one draw list. */
#ifndef CAROM_VIEWER_SCREEN_H
#define CAROM_VIEWER_SCREEN_H

#include "viewer/viewer.h"

void draw_screen(draw_list *list, viewer *self);

#endif
