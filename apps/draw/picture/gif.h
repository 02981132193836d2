/* An animated GIF. Each frame holds only what changed, in colours chosen for just those pixels. */
#ifndef CAROM_DRAW_PICTURE_GIF_H
#define CAROM_DRAW_PICTURE_GIF_H

#include "draw/picture/canvas.h"
#include "draw/picture/palette.h"

#include <stdio.h>

/* A GIF counts hundredths of a second, and browsers stretch a delay of one to ten. */
#define FASTEST_GIF 50

typedef struct gif_writer gif_writer;

/* `most_colors` is for each frame after the first, which holds the whole backdrop and gets all. NULL if memory ran out.
 */
gif_writer *gif_begin(FILE *file, int width, int height, double frame_rate, int most_colors);

bool gif_add(gif_writer *gif, bitmap frame);

/* Ends the GIF and frees the writer. False if it could not be written. */
bool gif_finish(gif_writer *gif);

#endif
