/* A picture for the playfield: a lighthouse at night, whose beams sweep over the sea. */
#ifndef CAROM_VIEWER_PINBALL_SEA_ART_H
#define CAROM_VIEWER_PINBALL_SEA_ART_H

#include "draw/list.h"

/* On the screen: `home` is between the flippers, and `size` is about the playfield's width. `excitement` is from 0
 * to 1. */
void draw_sea(draw_list *list, rect field, point home, double size, double time, double excitement);

#endif
