#include "draw/picture/gif.h"

#include <cgif.h>
#include <stdlib.h>
#include <string.h>

#define RGB_BITS 0xffffffU

/* These are in every palette. If they came back a shade off behind each ball, the floor would fill with tracks. */
static const color BACKDROP[] = {COLOR_FLOOR, COLOR_GRID, COLOR_BACKGROUND, COLOR_WALL};
#define BACKDROP_COUNT COUNT_OF(BACKDROP)

struct gif_writer {
    CGIF *encoder;
    palette_maker *palette;
    uint32_t *previous; /* the last frame, before its colours were reduced */
    uint8_t *indices;
    size_t pixel_count, most_colors;
    double frame_rate;
    long frames;
};

/* A failure stays in ferror(), for the owner of the file to report; cgif would lose its cause. */
static int write_bytes(void *file, const uint8_t *bytes, const size_t count)
{
    fwrite(bytes, 1, count, file);
    return 0;
}

gif_writer *gif_begin(FILE *file, int width, int height, double frame_rate, int most_colors)
{
    gif_writer *gif = calloc(1, sizeof *gif);
    if (!gif) {
        return NULL;
    }
    gif->pixel_count = (size_t)width * (size_t)height;
    gif->frame_rate = frame_rate;
    gif->most_colors = (size_t)most_colors;
    gif->palette = palette_create();
    gif->previous = calloc(gif->pixel_count, sizeof *gif->previous);
    gif->indices = calloc(gif->pixel_count, 1);
    if (gif->palette && gif->previous && gif->indices) {
        gif->encoder = cgif_newgif(&(CGIF_Config){.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE,
                                                  .width = (uint16_t)width,
                                                  .height = (uint16_t)height,
                                                  .numLoops = CGIF_INFINITE_LOOP,
                                                  .pWriteFn = write_bytes,
                                                  .pContext = file});
    }
    if (!gif->encoder) {
        gif_finish(gif);
        return NULL;
    }
    return gif;
}

static bool has_changed(const gif_writer *gif, bitmap frame, size_t index)
{
    return gif->frames == 0 || gif->previous[index] != (frame.pixels[index] & RGB_BITS);
}

/* The delays are whole hundredths, whose sum keeps to the true time. */
static uint16_t next_delay(const gif_writer *gif)
{
    double period = 100 / gif->frame_rate;
    return (uint16_t)(lround((double)(gif->frames + 1) * period) - lround((double)gif->frames * period));
}

/* BACKDROP_COUNT for any other colour. */
static size_t backdrop_index(color pixel)
{
    size_t index = 0;
    while (index < BACKDROP_COUNT && ((pixel ^ BACKDROP[index]) & RGB_BITS) != 0) {
        index++;
    }
    return index;
}

static size_t choose_colors(gif_writer *gif, bitmap frame, color colors[BACKDROP_COUNT + MOST_COLORS])
{
    palette_restart(gif->palette);
    for (size_t i = 0; i < gif->pixel_count; i++) {
        if (has_changed(gif, frame, i) && backdrop_index(frame.pixels[i]) == BACKDROP_COUNT) {
            palette_count(gif->palette, frame.pixels[i] & RGB_BITS);
        }
    }
    memcpy(colors, BACKDROP, sizeof BACKDROP);
    size_t most = gif->frames > 0 ? gif->most_colors : MOST_COLORS;
    return BACKDROP_COUNT + palette_choose(gif->palette, most - BACKDROP_COUNT, colors + BACKDROP_COUNT);
}

static uint8_t index_of(const gif_writer *gif, color pixel)
{
    size_t index = backdrop_index(pixel);
    return (uint8_t)(index < BACKDROP_COUNT ? index : index + palette_index(gif->palette, pixel));
}

bool gif_add(gif_writer *gif, bitmap frame)
{
    color colors[BACKDROP_COUNT + MOST_COLORS];
    size_t count = choose_colors(gif, frame, colors);
    uint8_t table[3 * (MOST_COLORS + 1)] = {0};
    for (size_t i = 0; i < count; i++) {
        table[3 * i] = channel_of(colors[i], RED);
        table[3 * i + 1] = channel_of(colors[i], GREEN);
        table[3 * i + 2] = channel_of(colors[i], BLUE);
    }
    uint8_t as_before = (uint8_t)count;
    for (size_t i = 0; i < gif->pixel_count; i++) {
        gif->indices[i] = has_changed(gif, frame, i) ? index_of(gif, frame.pixels[i]) : as_before;
        gif->previous[i] = frame.pixels[i] & RGB_BITS;
    }
    CGIF_FrameConfig config = {
        .pLocalPalette = table,
        .pImageData = gif->indices,
        .attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE | (gif->frames > 0 ? CGIF_FRAME_ATTR_HAS_SET_TRANS : 0),
        .genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW,
        .delay = next_delay(gif),
        .numLocalPaletteEntries = (uint16_t)(count + 1),
        .transIndex = as_before,
    };
    gif->frames++;
    return cgif_addframe(gif->encoder, &config) == CGIF_OK;
}

bool gif_finish(gif_writer *gif)
{
    bool written = gif->encoder && cgif_close(gif->encoder) == CGIF_OK;
    free(gif->palette);
    free(gif->previous);
    free(gif->indices);
    free(gif);
    return written;
}
