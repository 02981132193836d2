/* The line above a picture: its title, the key to its colours, the time and the count of hits. */
#ifndef CAROM_DRAW_CAPTION_H
#define CAROM_DRAW_CAPTION_H

#include "draw/painter.h"

#define CAPTION_HEIGHT 44

/* Leaves out what does not fit. `title` may be NULL. */
void draw_caption(draw_list *list, rect area, const char *title, const painter *artist, const carom_world *world);

#endif
