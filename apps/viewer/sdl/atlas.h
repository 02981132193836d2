/* One texture with the layers of a ball at many sizes, in white and grey for tinting. SDL has no mipmaps of its own. */
#ifndef CAROM_VIEWER_SDL_ATLAS_H
#define CAROM_VIEWER_SDL_ATLAS_H

#include "draw/geometry.h"

#include <SDL.h>

#define LARGEST_SPRITE 128.0 /* radius, in pixels */

typedef enum sprite {
    SPRITE_BODY,
    SPRITE_SHADE,
    SPRITE_MARKS,
    SPRITE_DISC,
    SPRITE_GLOSS,
    SPRITE_GLOW,
    SPRITE_COUNT,
} sprite;

/* NULL on failure, with the reason in SDL_GetError(). */
SDL_Texture *atlas_create(SDL_Renderer *renderer);

/* The texture coordinates of the sprite that suits a ball of this many pixels, out to `reach` radii from its centre. */
rect atlas_image(sprite which, double radius, double reach);

#endif
