/* Text as Pango sets it: shaped, in the order of its script, and from whichever installed fonts have its characters. */
#ifndef CAROM_DRAW_PICTURE_TYPESETTER_H
#define CAROM_DRAW_PICTURE_TYPESETTER_H

#include "draw/list.h"

#include <cairo.h>

typedef struct typesetter typesetter;

/* In points, from the left end of the baseline. */
typedef struct text_size {
    double width;
    rect ink;
} text_size;

/* For canvases with the scale and the font options of this one. */
typesetter *typesetter_create(cairo_t *canvas);

void typesetter_destroy(typesetter *setter);

/* Makes the list repair, measure and cut its text as this typesetter draws it. */
void typesetter_serve(typesetter *setter, draw_list *list);

/* These two take one line of valid UTF-8, such as a list that is served has. */
text_size typesetter_measure(typesetter *setter, const char *text, font face);

/* `start` is the left end of the baseline, whichever way the text is read. */
void typesetter_draw(typesetter *setter, cairo_t *canvas, point start, const char *text, font face);

#endif
