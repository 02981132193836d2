/* The layout of a picture: a caption, the world, and the plots beside it. */
#ifndef CAROM_DRAW_POSTER_H
#define CAROM_DRAW_POSTER_H

#include "draw/painter.h"

typedef struct poster {
    rect subject; /* the part of the world to show */
    const char *title;
    bool bare;      /* no caption and no margin: the subject fills the picture */
    bool lies_down; /* a tall subject is to be turned, as a table may be */

    /* For a game: the room for its panel, as cut_off() takes it, and what draws both in place of draw_world(). */
    point panel;
    void (*draw)(draw_list *list, const camera *view, rect panel, const void *context);
    const void *context;
} poster;

/* The size in points that suits the subject. */
point poster_size(const poster *layout, bool plots);

/* The height in pixels that suits the subject, in a picture of this width. */
double poster_height(const poster *layout, bool plots, double width);

void draw_poster(draw_list *list, const poster *layout, const painter *artist, const carom_world *world);

#endif
