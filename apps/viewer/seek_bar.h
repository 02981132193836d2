/* The bar that marks a replay, and shows and sets how far it has got. */
#ifndef CAROM_VIEWER_SEEK_BAR_H
#define CAROM_VIEWER_SEEK_BAR_H

#include "viewer/state.h"

/* Goes to the time that the pointer is at. */
void seek_to_pointer(viewer *self);

void draw_seek_bar(draw_list *list, const viewer *self);

#endif
