#include "viewer/sdl/lettering.h"

#include <stdlib.h>
#include <string.h>

#define WIDEST_LINE 8192 /* pixels */

static void forget(set_line *line)
{
    free(line->text);
    if (line->texture) {
        SDL_DestroyTexture(line->texture);
    }
    *line = (set_line){0};
}

void lettering_free(lettering *letters)
{
    for (size_t set = 0; set < LETTERING_SETS; set++) {
        for (size_t way = 0; way < LETTERING_WAYS; way++) {
            forget(&letters->lines[set][way]);
        }
    }
    cairo_destroy(letters->ruler);
    letters->ruler = NULL;
}

bool lettering_begin(lettering *letters, SDL_Renderer *renderer, double scale, draw_list *list)
{
    lettering_free(letters);
    letters->renderer = renderer;
    letters->scale = scale;
    letters->ruler = canvas_create(1, 1, scale);
    if (letters->ruler) {
        typesetter_serve(canvas_typesetter(letters->ruler), list);
    }
    return letters->ruler;
}

/* White on black becomes white on clear, which any colour can tint. */
static SDL_Texture *texture_of(SDL_Renderer *renderer, bitmap image)
{
    size_t count = (size_t)image.width * (size_t)image.height;
    color *pixels = calloc(count, sizeof *pixels);
    SDL_Texture *texture = pixels ? SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC,
                                                      image.width, image.height)
                                  : NULL;
    if (texture) {
        for (size_t i = 0; i < count; i++) {
            pixels[i] = (color)channel_of(image.pixels[i], GREEN) << ALPHA | (COLOR_WHITE & ~COLOR_BLACK);
        }
        SDL_UpdateTexture(texture, NULL, pixels, image.width * (int)sizeof *pixels);
        SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    }
    free(pixels);
    return texture;
}

static void set_type(const lettering *letters, set_line *line)
{
    double scale = letters->scale;
    typesetter *setter = canvas_typesetter(letters->ruler);
    text_size size = typesetter_measure(setter, line->text, line->face);
    line->advance = scale * size.width;
    line->box =
        (SDL_Rect){(int)floor(scale * size.ink.min.x) - 1, (int)floor(scale * size.ink.min.y) - 1,
                   (int)fmin(scale * width_of(size.ink) + 4, WIDEST_LINE), (int)(scale * height_of(size.ink)) + 4};
    cairo_t *canvas = canvas_create(line->box.w, line->box.h, scale);
    if (canvas) {
        cairo_set_source_rgb(canvas, 1, 1, 1);
        typesetter_draw(setter, canvas, (point){-line->box.x / scale, -line->box.y / scale}, line->text, line->face);
        line->texture = texture_of(letters->renderer, canvas_bitmap(canvas));
        cairo_destroy(canvas);
    }
}

static set_line *find_line(lettering *letters, const char *text, font face)
{
    size_t hash = (size_t)face.size;
    for (const char *letter = text; *letter; letter++) {
        hash = hash * 31 + (unsigned char)*letter;
    }
    set_line *ways = letters->lines[hash % LETTERING_SETS];
    set_line *oldest = ways;
    for (set_line *line = ways; line < ways + LETTERING_WAYS; line++) {
        if (line->text && line->face.size == face.size && line->face.bold == face.bold &&
            strcmp(line->text, text) == 0) {
            return line;
        }
        oldest = line->used < oldest->used ? line : oldest;
    }
    forget(oldest);
    oldest->text = strdup(text);
    oldest->face = face;
    if (oldest->text) {
        set_type(letters, oldest);
    }
    return oldest;
}

void lettering_draw(lettering *letters, const draw_list *list, const draw_item *item)
{
    set_line *line = find_line(letters, list->letters.items + item->first, item->text.face);
    line->used = ++letters->uses;
    if (!line->texture) {
        return;
    }
    SDL_Rect box = line->box;
    box.x += (int)lround(letters->scale * item->text.place.x - anchor_share(item->text.anchor) * line->advance);
    box.y += (int)lround(letters->scale * item->text.place.y);
    color paint = item->paint;
    SDL_SetTextureColorMod(line->texture, channel_of(paint, RED), channel_of(paint, GREEN), channel_of(paint, BLUE));
    SDL_SetTextureAlphaMod(line->texture, channel_of(paint, ALPHA));
    SDL_RenderCopy(letters->renderer, line->texture, NULL, &box);
}
