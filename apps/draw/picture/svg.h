/* The SVG back end. It does not go through Cairo, which would turn text into outlines and write the shading out again
 * for every ball. */
#ifndef CAROM_DRAW_PICTURE_SVG_H
#define CAROM_DRAW_PICTURE_SVG_H

#include "draw/list.h"

#include <stdio.h>

/* `scale` is the pixels to a point. A failed write shows in ferror(). */
void write_svg(FILE *file, const draw_list *list, double scale);

#endif
