/* A minigolf course, as a world's walls and zones give it by their names: "tee 1", "cup 1", "fence 1", and so on. */
#ifndef CAROM_GAMES_GOLF_COURSE_H
#define CAROM_GAMES_GOLF_COURSE_H

#include "games/base/geometry.h"

#include <carom/carom.h>

#define MOST_HOLES 18
#define USUAL_PAR 3 /* of a hole whose tee gives none, or too high a one */
#define HIGHEST_PAR 20
#define STROKES_OVER_PAR 3 /* that may be played at a hole */

typedef struct golf_hole {
    point tee, flag;
    carom_wall_id cup;
    carom_wall_id fence; /* or CAROM_NO_ID */
    carom_wall_id mat;   /* from which the ball may be chipped, or CAROM_NO_ID */
    rect area;           /* round the fence, or else no_rect() */
    int par;
} golf_hole;

/* `index` counts from 0. False if the hole lacks its tee, or a cup that is a pocket. */
bool find_hole(const carom_world *world, int index, golf_hole *hole);

/* The holes up to the first that is missing. A world with none is no course. */
int count_holes(const carom_world *world);

static inline bool is_course(const carom_world *world)
{
    return find_hole(world, 0, &(golf_hole){0});
}

static inline int stroke_limit(const golf_hole *hole)
{
    return hole->par + STROKES_OVER_PAR;
}

/* Writes why a hole that the scene seems to have is not played, in a sentence, or else an empty text. */
void write_course_fault(const carom_world *world, char *text, size_t size);

/* The area of the hole with the longest side, or `fallback` if no hole has a fence. */
rect longest_hole(const carom_world *world, rect fallback);

/* True if the table has jumps and the place is on the hole's mat. */
bool may_chip_from(const carom_world *world, const golf_hole *hole, point place);

/* True if the hole's fence is a closed chain, and the place is outside it. */
bool is_out_of_bounds(const carom_world *world, const golf_hole *hole, point place);

/* True if a wall or a zone moves at this hole, so that it matters when the ball is struck. */
bool hole_moves(const carom_world *world, const golf_hole *hole);

#endif
