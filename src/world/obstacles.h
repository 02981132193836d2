/* What a disc that is not yet in the world would have around it. */
#ifndef CAROM_WORLD_OBSTACLES_H
#define CAROM_WORLD_OBSTACLES_H

#include "packing/packing.h"
#include "world/world.h"

/* The world as it is about to be. Balls that are marked in `scratch_of` are left out. */
typedef struct surroundings {
    const carom_world *world;
    bool walls_only;
    const wall *ignored; /* may be NULL, as may the next */
    const wall *added;
    const wall_piece *added_pieces;
} surroundings;

/* A ball's `disc.level`. Balls on one floor of a playfield count as level, whatever their sizes. */
static inline double level_of_center(const carom_world *world, double radius, double height, bool is_puck)
{
    return world->motion.air.jumps && !is_puck ? radius + height : has_playfield(world) ? height + NEGLIGIBLE : 0;
}

static inline disc disc_of(const carom_world *world, uint32_t slot)
{
    layering layers = world->details[slot].layering;
    double radius = ball_radius(world, slot);
    return (disc){
        wrap_position(world, ball_position(world, slot)), radius, layers.layers, layers.collides_with,
        level_of_center(world, radius, ball_height(world, slot), (world->balls[slot].flags & BALL_PUCK) != 0)};
}

/* `slot` is 0 for a wall. */
typedef void (*obstacle_visitor)(void *context, obstacle found, uint32_t slot);

/* Visits the balls and the walls, but not the bounds, whose gap to a disc is under `margin`. */
void crm_visit_obstacles(const surroundings *around, const disc *subject, double margin, obstacle_visitor visit,
                         void *context);

/* The world's bounds and obstacles, for packing. It points to `around`. */
packing_space crm_packing_space(surroundings *around);

/* How many balls and pieces a search for a disc's obstacles looks at in a region, on average. It does not depend on the
 * indexes. */
double crm_clutter_in(const carom_world *world, box region, double radius);

/* The gap between a disc and the nearest side of a closed box, or INFINITY. */
double crm_gap_to_bounds(const carom_world *world, const disc *subject);

/* One piece of the added wall as a disc sees it. The gap is INFINITY if it does not block the disc. */
obstacle crm_added_obstacle(const surroundings *around, const disc *subject, uint32_t index);

#endif
