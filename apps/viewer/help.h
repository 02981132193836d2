/* The card that lists the keys. */
#ifndef CAROM_VIEWER_HELP_H
#define CAROM_VIEWER_HELP_H

#include "viewer/state.h"

void draw_help(draw_list *list, const viewer *self);

#endif
