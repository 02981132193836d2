/* What drawing a world needs to remember from frame to frame: its style, its latest sample, trails, flashes and plots.
 */
#ifndef CAROM_DRAW_PAINTER_H
#define CAROM_DRAW_PAINTER_H

#include "draw/departures.h"
#include "draw/flashes.h"
#include "draw/history.h"
#include "draw/table.h"
#include "draw/trails.h"

#define USUAL_TRAIL 0.6 /* seconds */

typedef enum coloring {
    COLOR_BY_BALL, /* its own colour, or else one picked by its id */
    COLOR_BY_MASS,
    COLOR_BY_SPEED,
    COLORING_COUNT,
} coloring;

extern const char *const COLORING_NAMES[COLORING_COUNT];

typedef struct style {
    coloring colors;
    double trails; /* seconds */
    bool arrows;   /* of velocity */
    bool labels;   /* on each ball its name, or else its mass where masses differ */
    bool plots;
} style;

/* What a user has asked for, in place of the style that suits a world. */
typedef struct style_wishes {
    coloring colors; /* COLORING_COUNT: no wish */
    double trails;   /* negative: no wish */
    bool arrows, labels, no_labels, plots;
} style_wishes;

#define NO_WISHES ((style_wishes){.colors = COLORING_COUNT, .trails = -1})

/* All zero is one that is ready for painter_begin(). */
typedef struct painter {
    style looks;
    sample now;
    trails paths;
    flashes lights;
    departures leavers;
    history log;
    double speed_scale; /* the largest typical speed so far, so that colours and arrows keep their meaning */
    bool shows_spin;
    bool has_table;
    table_plan table;
} painter;

/* Starts afresh on a world, with the style that suits it and the wishes. False if memory ran out. */
bool painter_begin(painter *artist, carom_world *world, style_wishes wishes);

/* The same for a world in place of the last, whose style is kept. */
bool painter_change_world(painter *artist, carom_world *world);

/* Catches up with the world, and takes its events. Call it after each advance or change. False if memory ran out. */
bool painter_watch(painter *artist, carom_world *world);

/* The same, where a referee has already moved some of the events to `taken`. It empties that list. */
bool painter_watch_after(painter *artist, carom_world *world, event_list *taken);

/* The longest that the world may advance between two calls of painter_watch(), if trails are to curve smoothly. */
double painter_longest_step(const painter *artist);

void painter_free(painter *artist);

color ball_color(const painter *artist, size_t index);

/* The speed at the top of the colour scale. */
double painter_top_speed(const painter *artist);

/* Shows all of `subject`. A table may be turned to do so. */
camera painter_camera(const painter *artist, rect viewport, rect subject, double margin);

#endif
