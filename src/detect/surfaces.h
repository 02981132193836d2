/* What a ball has near it in space, on a playfield with levels: floors, ramps, the sides and tops of walls, and fields.
 */
#ifndef CAROM_DETECT_SURFACES_H
#define CAROM_DETECT_SURFACES_H

#include "math/vec3.h"
#include "motion/path.h"

typedef enum surface_kind {
    SURFACE_FLOOR, /* the top of the playfield or of an upper floor */
    SURFACE_BRINK, /* the edge or the underside of one */
    SURFACE_SIDE,  /* of a wall at the ball's own height */
    SURFACE_OTHER,
} surface_kind;

/* A smooth part of something, where it is nearest to the ball. */
typedef struct surface {
    vec3 normal; /* unit, towards the ball's centre */
    double gap;
    double level;    /* the elevation of a floor or a brink */
    uint32_t piece;  /* of its wall, or NO_PIECE for a floor */
    uint32_t region; /* tells it from the other parts of that piece */
    surface_kind kind;
} surface;

enum {
    MOST_SURFACES = 12 /* the nearest are kept */
};

typedef struct surface_list {
    const carom_world *world;
    layering layers;
    double radius;
    bool has_pieces; /* `scratch.pieces` has those near the ball. If not, only what the plane cannot see is looked at */

    vec3 center;
    double clearance; /* the ball may move so far before it touches anything that is not listed */
    bool is_in_field;
    int count;
    surface items[MOST_SURFACES];
} surface_list;

/* Leaves out the surfaces, which are many and are filled in later. */
static inline void start_surface_list(surface_list *near, const carom_world *world, uint32_t slot, bool has_pieces)
{
    near->world = world;
    near->layers = world->details[slot].layering;
    near->radius = world->balls[slot].radius;
    near->has_pieces = has_pieces;
}

/* Fills in a list that has been started with all that is within a stride of a ball at `center`. */
void crm_find_surfaces(surface_list *near, vec3 center);

/* The floor that the ball stands on, if it touches nothing that the plane cannot see to within `gap`. Or NULL. */
const surface *crm_sole_floor(const surface_list *near, double gap);

/* The time in which a path goes a distance, at the soonest. */
static inline double time_to_travel(const space_path *motion, double distance)
{
    return time_to_line(distance, -vec3_length(motion->velocity), -vec3_length(motion->acceleration), 0);
}

/* The time at which a path reaches a surface's tangent plane. That is exact for a flat one, and early for a convex one.
 */
static inline double time_to_surface(const surface *subject, const space_path *motion)
{
    return time_to_line(greater(subject->gap, 0), vec3_dot(motion->velocity, subject->normal),
                        vec3_dot(motion->acceleration, subject->normal), 0);
}

/* When a ball that lies on a floor must be followed in space: it meets a ramp, comes to a brink or enters a field. The
 * time does not depend on `until`, past which it may be given as INFINITY. */
double crm_time_to_leave_level(carom_world *world, uint32_t slot, double until);

/* What the parts with fields do to a ball in space. */
field_pull crm_pull_of_fields(const carom_world *world, uint32_t slot, vec3 center);

#endif
