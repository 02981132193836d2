/* The Cairo back end: a draw list as anti-aliased pixels. */
#ifndef CAROM_DRAW_PICTURE_CANVAS_H
#define CAROM_DRAW_PICTURE_CANVAS_H

#include "draw/list.h"
#include "draw/picture/typesetter.h"

#include <cairo.h>

/* Rows of 0x..RRGGBB, whose top byte means nothing, with no gaps between them. */
typedef struct bitmap {
    const uint32_t *pixels;
    int width, height;
} bitmap;

/* A Cairo context over a new image, with `scale` pixels to a point. NULL if memory ran out; else cairo_destroy() it. */
cairo_t *canvas_create(int width, int height, double scale);

/* It sets the canvas's text, and lasts as long. A list that is to be painted must be served by one. */
typesetter *canvas_typesetter(cairo_t *canvas);

/* False if memory ran out. */
bool canvas_paint(cairo_t *canvas, const draw_list *list);

bitmap canvas_bitmap(cairo_t *canvas);

#endif
