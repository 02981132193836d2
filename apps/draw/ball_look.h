/* What a ball looks like, for every back end. Lengths are in radii from its centre, with y down.
 *
 * A ball is its colour under BALL_SHADE, then its spin marks and its core, and last BALL_GLOSS. Only the marks turn. */
#ifndef CAROM_DRAW_BALL_LOOK_H
#define CAROM_DRAW_BALL_LOOK_H

#include "draw/color.h"
#include "draw/geometry.h"

#define FADE_STOPS 5

/* An opacity that varies from a focus (0) out to a circle about the ball's centre (1). */
typedef struct radial_fade {
    point focus;
    double radius;
    struct {
        double offset, opacity;
    } stops[FADE_STOPS];
} radial_fade;

extern const radial_fade BALL_SHADE; /* in black */
extern const radial_fade BALL_GLOSS; /* in white */
extern const radial_fade GLOW_FADE;  /* of an ITEM_GLOW */

/* Two arcs with round ends, which face each other. */
#define MARK_RADIUS 0.76
#define MARK_WIDTH 0.13
#define MARK_SWEEP 1.0

#define CORE_COLOR 0xd9141826U

/* Below these radii in pixels, the detail would only be noise. */
#define SMALLEST_SHADED 2.0
#define SMALLEST_DETAILED 4.0

color mark_color(color ball);

/* Stands in for the shaded ball where it is too small to shade. */
color flat_color(color ball);

/* For a back end that works out each pixel. `place` is in radii, with the marks on its x axis. */
double fade_at(const radial_fade *fade, point place);

/* The share of the pixel at `place` that the marks cover, on a ball whose radius is `pixels`. */
double mark_cover(point place, double pixels);

/* The same for a disc of `size` radii about the ball's centre. */
static inline double disc_cover(point place, double size, double pixels)
{
    return within((size - length_of(place)) * pixels + 0.5, 0, 1);
}

#endif
