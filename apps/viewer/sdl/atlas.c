#include "viewer/sdl/atlas.h"

#include "draw/ball_look.h"

#include <stdlib.h>

/* The radii are 2, 4, ... 128. A column holds one sprite at every size, each in a square of three radii. */
#define LEVELS 7
#define SQUARE 3
#define COLUMN (SQUARE * 128)
#define WIDTH (SPRITE_COUNT * COLUMN)
#define HEIGHT (2 * COLUMN)

static int radius_of(int level)
{
    return 2 << level;
}

static point center_of(sprite which, int level)
{
    return (point){((int)which + 0.5) * COLUMN, 1.5 * SQUARE * radius_of(level)};
}

/* `place` is in radii. A clear texel keeps the colour of its neighbours, since filtering mixes it in. */
static color texel(sprite which, point place, double radius)
{
    double cover = disc_cover(place, 1, radius);
    switch (which) {
    case SPRITE_BODY:
        return faded(mixed(COLOR_WHITE, COLOR_BLACK, fade_at(&BALL_SHADE, place)), cover);
    case SPRITE_SHADE:
        return faded(COLOR_BLACK, cover * fade_at(&BALL_SHADE, place));
    case SPRITE_MARKS:
        return faded(COLOR_WHITE, mark_cover(place, radius));
    case SPRITE_GLOSS:
        return faded(COLOR_WHITE, cover * fade_at(&BALL_GLOSS, place));
    case SPRITE_GLOW:
        return faded(COLOR_WHITE, fade_at(&GLOW_FADE, place));
    default:
        return faded(COLOR_WHITE, cover);
    }
}

static void paint_sprite(color *pixels, sprite which, int level)
{
    point center = center_of(which, level);
    double radius = radius_of(level);
    int half = SQUARE * radius_of(level) / 2;
    for (int y = (int)center.y - half; y < (int)center.y + half; y++) {
        for (int x = (int)center.x - half; x < (int)center.x + half; x++) {
            pixels[y * WIDTH + x] = texel(which, times(towards(center, (point){x + 0.5, y + 0.5}), 1 / radius), radius);
        }
    }
}

SDL_Texture *atlas_create(SDL_Renderer *renderer)
{
    color *pixels = calloc((size_t)WIDTH * HEIGHT, sizeof *pixels);
    if (!pixels) {
        SDL_OutOfMemory();
        return NULL;
    }
    for (sprite which = 0; which < SPRITE_COUNT; which++) {
        for (int level = 0; level < LEVELS; level++) {
            paint_sprite(pixels, which, level);
        }
    }
    SDL_Texture *atlas = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, WIDTH, HEIGHT);
    if (atlas) {
        SDL_UpdateTexture(atlas, NULL, pixels, WIDTH * (int)sizeof *pixels);
        SDL_SetTextureBlendMode(atlas, SDL_BLENDMODE_BLEND);
        SDL_SetTextureScaleMode(atlas, SDL_ScaleModeLinear);
    }
    free(pixels);
    return atlas;
}

rect atlas_image(sprite which, double radius, double reach)
{
    /* The nearest size by ratio: a larger one would leave a jagged edge, and a smaller a blurred one. */
    int level = 0;
    while (level + 1 < LEVELS && 1.3 * radius_of(level) < radius) {
        level++;
    }
    rect image = square_around(center_of(which, level), radius_of(level) * within(reach, 0, SQUARE / 2.0 - 0.2));
    return (rect){{image.min.x / WIDTH, image.min.y / HEIGHT}, {image.max.x / WIDTH, image.max.y / HEIGHT}};
}
