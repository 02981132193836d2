/* Colours as 0xAARRGGBB, not premultiplied, and the theme. */
#ifndef CAROM_DRAW_COLOR_H
#define CAROM_DRAW_COLOR_H

#include <stdint.h>

typedef uint32_t color;

#define COLOR_BACKGROUND 0xff0b0f1aU
#define COLOR_FLOOR 0xff151c2eU
#define COLOR_GRID 0xff1b243aU
#define COLOR_RIM 0xff43527aU
#define COLOR_PANEL 0xff111727U
#define COLOR_PANEL_EDGE 0xff27324eU
#define COLOR_TEXT 0xffeaf0fbU
#define COLOR_FAINT_TEXT 0xff8f9dbbU
#define COLOR_WALL 0xff9fb0d4U
#define COLOR_MOVING_WALL 0xffffc65cU
#define COLOR_BUMPER 0xffff5fa8U
#define COLOR_SENSOR 0xff4fe0a0U
#define COLOR_ONE_WAY 0xff62d2f5U
#define COLOR_ACCENT 0xff4cc2ffU
#define COLOR_WARM 0xffffb84dU
#define COLOR_ALARM 0xffff6b6bU
#define COLOR_WHITE 0xffffffffU
#define COLOR_BLACK 0xff000000U

typedef enum channel {
    BLUE = 0,
    GREEN = 8,
    RED = 16,
    ALPHA = 24,
} channel;

static inline uint8_t channel_of(color paint, channel which)
{
    return (uint8_t)(paint >> which);
}

static inline double opacity_of(color paint)
{
    return channel_of(paint, ALPHA) / 255.0;
}

/* The colour with its opacity multiplied by `share`, from 0 to 1. */
color faded(color paint, double share);

color mixed(color from, color to, double share);

/* Black or white, whichever is easier to read on `ground`. */
color ink_on(color ground);

/* Colours that are easy to tell apart, which repeat after a while. */
color distinct_color(uint64_t index);

/* Scales from 0 (slow, light) to 1 (fast, heavy). */
color speed_color(double share);
color mass_color(double share);

#endif
