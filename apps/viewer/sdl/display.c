#include "viewer/sdl/display.h"

#include "draw/ball_look.h"
#include "viewer/sdl/atlas.h"

#define LARGEST_BATCH 65536 /* vertices */
#define SPRITE_REACH 1.3    /* radii, which leaves room for the soft edge of the smallest */

bool display_begin(display *screen, SDL_Window *window)
{
    screen->renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC);
    if (!screen->renderer) {
        screen->renderer = SDL_CreateRenderer(window, -1, 0);
    }
    screen->atlas = screen->renderer ? atlas_create(screen->renderer) : NULL;
    return screen->atlas && SDL_SetRenderDrawBlendMode(screen->renderer, SDL_BLENDMODE_BLEND) == 0;
}

bool display_set_scale(display *screen, double scale)
{
    return (screen->letters.ruler && screen->letters.scale == scale) ||
           lettering_begin(&screen->letters, screen->renderer, scale, &screen->list);
}

void display_free(display *screen)
{
    lettering_free(&screen->letters);
    mesh_free(&screen->batch);
    list_free(&screen->list);
    if (screen->renderer) {
        SDL_DestroyRenderer(screen->renderer);
    }
}

static void flush(display *screen)
{
    mesh *batch = &screen->batch;
    if (batch->indices.count > 0) {
        SDL_RenderGeometry(screen->renderer, screen->batch_texture, batch->vertices.items, (int)batch->vertices.count,
                           batch->indices.items, (int)batch->indices.count);
    }
    batch->vertices.count = batch->indices.count = 0;
}

static mesh *batch_for(display *screen, SDL_Texture *texture)
{
    if (texture != screen->batch_texture || screen->batch.vertices.count > LARGEST_BATCH) {
        flush(screen);
        screen->batch_texture = texture;
    }
    return &screen->batch;
}

static void add_layer(display *screen, sprite which, point center, double radius, point turn, color tint)
{
    mesh *batch = batch_for(screen, screen->atlas);
    if (radius > 1.3 * LARGEST_SPRITE && (which == SPRITE_BODY || which == SPRITE_SHADE || which == SPRITE_DISC)) {
        mesh_round_sprite(batch, center, radius, atlas_image(which, radius, 1 - 1.5 / LARGEST_SPRITE), tint);
        return;
    }
    double reach = radius < 4 ? SPRITE_REACH : 1 + 1.2 / fmin(radius, LARGEST_SPRITE);
    mesh_sprite(batch, center, times(turn, radius * reach), atlas_image(which, radius, reach), tint);
}

static void add_ball(display *screen, const drawn_ball *ball, double scale)
{
    const point upright = {1, 0};
    point center = {scale * ball->x, scale * ball->y};
    double radius = scale * ball->radius;
    bool is_glaze = ball->paint == GLAZE;
    add_layer(screen, is_glaze ? SPRITE_SHADE : SPRITE_BODY, center, radius, upright,
              is_glaze ? COLOR_WHITE : ball->paint);
    if (radius >= SMALLEST_DETAILED && ball->marked) {
        add_layer(screen, SPRITE_MARKS, center, radius, heading(ball->angle), mark_color(ball->paint));
    }
    if (radius >= SMALLEST_DETAILED && ball->core > 0) {
        add_layer(screen, SPRITE_DISC, center, ball->core * radius, upright, CORE_COLOR);
    }
    if (radius >= SMALLEST_SHADED) {
        add_layer(screen, SPRITE_GLOSS, center, radius, upright, COLOR_WHITE);
    }
}

static void set_clip(display *screen, rect area, double scale)
{
    SDL_Rect box = {(int)lround(scale * area.min.x), (int)lround(scale * area.min.y), 0, 0};
    /* To SDL an empty rectangle may mean no clipping at all. */
    box.w = SDL_max((int)lround(scale * area.max.x) - box.x, 1);
    box.h = SDL_max((int)lround(scale * area.max.y) - box.y, 1);
    SDL_RenderSetClipRect(screen->renderer, &box);
}

static void add_item(display *screen, const draw_item *item)
{
    const draw_list *list = &screen->list;
    double scale = screen->letters.scale;
    switch (item->kind) {
    case ITEM_BALLS:
        for (size_t i = 0; i < item->count; i++) {
            add_ball(screen, &list->balls.items[item->first + i], scale);
        }
        break;
    case ITEM_GLOW:
        add_layer(screen, SPRITE_GLOW, times(item->circle.center, scale), scale * item->circle.radius, (point){1, 0},
                  item->paint);
        break;
    case ITEM_TEXT:
        flush(screen);
        lettering_draw(&screen->letters, list, item);
        break;
    case ITEM_CLIP:
        flush(screen);
        set_clip(screen, item->clip, scale);
        break;
    default:
        mesh_item(batch_for(screen, NULL), list, item, scale);
    }
}

void display_present(display *screen)
{
    color ground = screen->list.background;
    SDL_RenderSetClipRect(screen->renderer, NULL);
    SDL_SetRenderDrawColor(screen->renderer, channel_of(ground, RED), channel_of(ground, GREEN),
                           channel_of(ground, BLUE), SDL_ALPHA_OPAQUE);
    SDL_RenderClear(screen->renderer);
    for (size_t i = 0; i < screen->list.items.count; i++) {
        add_item(screen, &screen->list.items.items[i]);
    }
    flush(screen);
    SDL_RenderPresent(screen->renderer);
}
