/* The draw list's back end for a page's canvas. */
#ifndef CAROM_WEB_PAINT_H
#define CAROM_WEB_PAINT_H

#include "draw/list.h"

/* Has the list measure text as the canvas will draw it. */
void lend_ruler(draw_list *list);

/* `scale` is the pixels in a point. */
void paint_list(const draw_list *list, double scale);

#endif
