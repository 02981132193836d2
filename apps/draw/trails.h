/* Where balls have lately been, with a sharp corner at the exact place of each impact. */
#ifndef CAROM_DRAW_TRAILS_H
#define CAROM_DRAW_TRAILS_H

#include "draw/camera.h"
#include "draw/list.h"
#include "draw/sample.h"

#define LONGEST_TRAIL 60 /* seconds: a longer one would cut the corners of curved flight */
#define MOST_TRAILS 2000 /* the balls with the lowest ids get one */

typedef struct footprint {
    double time;
    point place;
} footprint;

typedef struct trail {
    carom_ball_id ball;
    VECTOR(footprint) prints; /* oldest first */
} trail;

/* After trails_follow(), trail i belongs to ball i of the sample. All zero is an empty set. */
typedef struct trails {
    VECTOR(trail) all;
    double duration;
} trails;

/* Adds the sample to the trails and forgets what is older than `duration`. Time must not have gone back. */
void trails_follow(trails *set, const sample *now, double duration);

void trails_free(trails *set);

void draw_trail(draw_list *list, const camera *view, const trails *set, const sample *now, size_t index, color paint);

#endif
