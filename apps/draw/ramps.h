/* Ramps, seen from above. One is cut into short slices, so that each can be painted at its own height. */
#ifndef CAROM_DRAW_RAMPS_H
#define CAROM_DRAW_RAMPS_H

#include "draw/camera.h"
#include "draw/list.h"

#include <carom/ramp.h>

/* A point of a ramp's middle. */
typedef struct ramp_station {
    point place, side; /* on the screen; `side` is a unit step across the ramp */
    double height;     /* in the world */
} ramp_station;

/* It runs from the station `first` to `last`, at which the next one begins. */
typedef struct ramp_slice {
    size_t first, last;
    double height; /* of its lowest station */
} ramp_slice;

typedef struct ramp_figure {
    carom_ramp_def def;
    double scale;       /* of the camera */
    double ball_radius; /* of those that ride it: the ramp swells with height as they do */
    VECTOR(ramp_station) stations;
    VECTOR(ramp_slice) slices;
} ramp_figure;

/* False if memory ran out, or the wall is no ramp. End the figure either way. */
bool begin_ramp_figure(ramp_figure *ramp, const camera *view, const carom_world *world, carom_wall_id id,
                       double ball_radius);
void end_ramp_figure(ramp_figure *ramp);

/* On the playfield. */
void draw_ramp_shadow(draw_list *list, const ramp_figure *ramp);

void draw_ramp_slice(draw_list *list, const ramp_figure *ramp, size_t slice);

#endif
