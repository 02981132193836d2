/* The SDL back end: a draw list as a few large batches of triangles. */
#ifndef CAROM_VIEWER_SDL_DISPLAY_H
#define CAROM_VIEWER_SDL_DISPLAY_H

#include "viewer/sdl/lettering.h"
#include "viewer/sdl/mesh.h"

typedef struct display {
    SDL_Renderer *renderer;
    SDL_Texture *atlas;
    draw_list list; /* to draw the next frame in */
    lettering letters;
    mesh batch;
    SDL_Texture *batch_texture;
} display;

/* `screen` is all zero. False on failure, with the reason in SDL_GetError(). Call display_free() either way. */
bool display_begin(display *screen, SDL_Window *window);

/* Sets the pixels to a point, which must be done before the list is drawn in. Cheap if they have not changed. */
bool display_set_scale(display *screen, double scale);

/* Draws the list, and waits for the screen's next refresh where the driver can. */
void display_present(display *screen);

void display_free(display *screen);

#endif
