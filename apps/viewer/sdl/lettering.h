/* Text for the window: Pango sets each line once, at the size of the screen's pixels, and a texture keeps it. */
#ifndef CAROM_VIEWER_SDL_LETTERING_H
#define CAROM_VIEWER_SDL_LETTERING_H

#include "draw/picture/canvas.h"

#include <SDL.h>

#define LETTERING_SETS 256
#define LETTERING_WAYS 4

typedef struct set_line {
    char *text;
    font face;
    SDL_Texture *texture;
    SDL_Rect box;   /* from the left end of its baseline */
    double advance; /* pixels */
    uint64_t used;  /* when, by the count of uses */
} set_line;

typedef struct lettering {
    SDL_Renderer *renderer;
    cairo_t *ruler;
    double scale;
    uint64_t uses;
    set_line lines[LETTERING_SETS][LETTERING_WAYS];
} lettering;

/* Starts afresh with `scale` pixels to a point, and makes the list measure its text to match. False if memory ran out.
 */
bool lettering_begin(lettering *letters, SDL_Renderer *renderer, double scale, draw_list *list);

void lettering_draw(lettering *letters, const draw_list *list, const draw_item *item);

void lettering_free(lettering *letters);

#endif
