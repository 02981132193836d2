/* The brief light of an impact, and of a bumper or a sensor that a ball has set off. */
#ifndef CAROM_DRAW_FLASHES_H
#define CAROM_DRAW_FLASHES_H

#include "draw/camera.h"
#include "draw/list.h"
#include "draw/sample.h"

#define MOST_FLASHES 64
#define FLASH_DURATION 0.22

typedef struct flash {
    double time;
    point place;
    double radius; /* 0 if only the wall lights up */
    double strength;
    carom_wall_id wall; /* that lights up, or CAROM_NO_ID */
} flash;

/* The latest ones. All zero is none. */
typedef struct flashes {
    flash ring[MOST_FLASHES];
    size_t made;
} flashes;

/* An impact at `hard_speed` or more makes the brightest flash. */
void flashes_follow(flashes *set, const carom_world *world, const sample *now, double hard_speed);

/* From 0 to 1. */
double wall_light(const flashes *set, carom_wall_id wall, double time);

void draw_flashes(draw_list *list, const camera *view, const flashes *set, double time);

#endif
