/* Draw lists as a PNG, an SVG, a GIF or an MP4. */
#ifndef CAROM_DRAW_PICTURE_PICTURE_FILE_H
#define CAROM_DRAW_PICTURE_PICTURE_FILE_H

#include "common/output_file.h"
#include "draw/picture/gif.h"
#include "draw/picture/video.h"

#define LONGEST_SIDE 8192 /* pixels */

typedef enum picture_format {
    PICTURE_PNG,
    PICTURE_SVG,
    PICTURE_GIF,
    PICTURE_MP4,
    PICTURE_UNKNOWN,
} picture_format;

typedef struct picture_shape {
    int width, height; /* pixels */
    double scale;      /* pixels to a point */
    double frame_rate;
    int most_colors; /* in a frame of a GIF */
} picture_shape;

/* After a failure `problem` says why. A write that fails may show only when the output is committed. */
typedef struct picture_file {
    picture_format format;
    picture_shape shape;
    FILE *stream;
    draw_list list;
    cairo_t *canvas;
    gif_writer *gif;
    video_writer video;
    const char *problem;
} picture_file;

/* By the path's extension. */
picture_format picture_format_of(const char *path);

static inline bool is_animation(picture_format format)
{
    return format == PICTURE_GIF || format == PICTURE_MP4;
}

/* `output` is open, and stays the caller's to commit; one of no known format gets a PNG. Call picture_finish() whatever
 * the result. */
bool picture_begin(picture_file *picture, const output_file *output, picture_shape shape);

/* An empty list of the picture's size, to draw the next frame in. */
draw_list *picture_new_frame(picture_file *picture);

/* Writes that list. A still picture takes one frame. */
bool picture_add_frame(picture_file *picture);

/* False if this or any earlier step failed. */
bool picture_finish(picture_file *picture);

#endif
