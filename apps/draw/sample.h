/* A world at one instant, copied out in bulk, with the events that led up to it. */
#ifndef CAROM_DRAW_SAMPLE_H
#define CAROM_DRAW_SAMPLE_H

#include "draw/geometry.h"
#include "games/base/event_list.h"

#include <carom/carom.h>

#define NOT_SAMPLED SIZE_MAX

/* All zero is an empty one. */
typedef struct sample {
    carom_world_def settings; /* with the time */
    size_t count;
    carom_ball_arrays balls;     /* all but spins, orientations, vertical speeds, states and user data */
    VECTOR(carom_wall_id) walls; /* without the zones */
    VECTOR(carom_wall_id) zones; /* and attractors */
    VECTOR(carom_tether_id) tethers;
    event_list events;

    double lightest, heaviest, total_mass;
    double mean_radius;
    double typical_speed; /* the root mean square */
    bool any_turned, any_colored;
    bool has_levels; /* something is raised, or a ball is above a playfield */
    bool has_pucks;  /* by its first ball */
} sample;

/* False if memory ran out, which leaves the sample empty. */
bool sample_take(sample *now, const carom_world *world);

void sample_free(sample *now);

/* Where the ball with this id is in the arrays, or NOT_SAMPLED. */
size_t sample_index(const sample *now, carom_ball_id id);

/* False where the masses are so nearly alike that a picture need not tell them apart. */
bool masses_differ(const sample *now);

/* Whether a wall or a zone stands above the playfield, and so is painted among the balls. */
static inline bool is_raised(const carom_wall_def *wall)
{
    return wall->ramp || wall->elevation != 0;
}

static inline rect sample_bounds(const sample *now)
{
    return (rect){now->settings.bounds_min, now->settings.bounds_max};
}

/* The image of `place` that is nearest to `near`; in a world that does not wrap round, `place` itself. */
point nearest_image(const sample *now, point place, point near);

/* The shifts by whole periods that bring some of `extent` inside a periodic box, or else just the zero shift. Returns
 * how many there are. */
#define MOST_IMAGES 25
size_t image_shifts(const sample *now, rect extent, point shifts[MOST_IMAGES]);

#endif
