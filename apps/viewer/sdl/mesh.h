/* Shapes as triangles, in pixels. Every edge gets a fringe one pixel wide that fades out, which smooths it. */
#ifndef CAROM_VIEWER_SDL_MESH_H
#define CAROM_VIEWER_SDL_MESH_H

#include "draw/list.h"

#include <SDL.h>

/* All zero is an empty one. What there is no memory for is left out. */
typedef struct mesh {
    VECTOR(SDL_Vertex) vertices;
    VECTOR(int) indices;
    VECTOR(point) outline; /* scratch */
} mesh;

/* A square about `center`, turned so that its x runs along `half_side`, that shows `image` of a texture. */
void mesh_sprite(mesh *shapes, point center, point half_side, rect image, color tint);

/* The same, cut to a disc with a sharp edge, for a sprite that is magnified. */
void mesh_round_sprite(mesh *shapes, point center, double radius, rect image, color tint);

/* Any item but balls, a glow, text or a clip. `scale` is the pixels to a point. */
void mesh_item(mesh *shapes, const draw_list *list, const draw_item *item, double scale);

void mesh_free(mesh *shapes);

#endif
