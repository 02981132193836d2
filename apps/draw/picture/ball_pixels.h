/* Balls, painted straight into an image. Cairo takes many times as long over the gradients of thousands of them. */
#ifndef CAROM_DRAW_PICTURE_BALL_PIXELS_H
#define CAROM_DRAW_PICTURE_BALL_PIXELS_H

#include "draw/list.h"

/* `pixels` has rows of `width`. `clip` is in whole pixels, inside the image; `scale` is the pixels to a point. */
void paint_ball_pixels(color *pixels, int width, rect clip, double scale, const drawn_ball *ball);

#endif
