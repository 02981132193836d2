/* Finding the balls and the pieces of walls near a ball or a region, and keeping the indexes that do it. */
#ifndef CAROM_DETECT_NEARBY_H
#define CAROM_DETECT_NEARBY_H

#include "math/strip.h"
#include "motion/path.h"

/* Builds the grid and the wall trees unless they are ready. */
bool crm_need_grid(carom_world *world);

/* Queries may not build the grid, and without it each goes through everything. So a call that leaves a large world
 * without one builds it, if memory allows. */
static inline void index_for_queries(carom_world *world)
{
    if (world->census.balls + world->pieces.live > MOST_BODIES_UNINDEXED) {
        crm_need_grid(world);
    }
}

/* Builds the grid again if what it has cost lately calls for cells of another size. */
void crm_review_grid(carom_world *world);

/* Whether a flat world, which has no grid, now needs one. */
bool crm_outgrows_flat(const carom_world *world);

/* These keep a ready grid in step, or drop it. A ball must be up to date to be entered. */
void crm_index_ball(carom_world *world, uint32_t slot);
void crm_unindex_ball(carom_world *world, uint32_t slot);
void crm_index_wall(carom_world *world, const wall *subject);
void crm_unindex_wall(carom_world *world, const wall *subject);

/* Calls `visit` once for each ball that may touch a region before it next leaves its cell. Needs no ready grid. */
void crm_visit_balls(const carom_world *world, box region, void (*visit)(void *context, uint32_t slot), void *context);

/* Those balls in the order of their slots, as a list that borrows `scratch.nearby`. */
slot_list crm_list_balls(carom_world *world, box region);

/* Calls `visit` for each image of a piece that may touch a region in its wall's leg, sides of the bounds left out.
 * With `by_boxes` that is each whose box meets the region, whatever the index. Needs no ready grid. */
void crm_search_pieces(const carom_world *world, box region, bool by_boxes,
                       void (*visit)(void *context, piece_image image), void *context);

static inline void crm_visit_pieces(const carom_world *world, box region,
                                    void (*visit)(void *context, piece_image image), void *context)
{
    crm_search_pieces(world, region, false, visit, context);
}

/* The same with the sides. */
void crm_visit_pieces_and_sides(const carom_world *world, box region, void (*visit)(void *context, piece_image image),
                                void *context);

/* Fills `scratch.pieces` with the pieces and the sides that may touch a region. */
void crm_gather_pieces_in(carom_world *world, box region);

/* The same for all that a ball can come near by the time `until`, while it stays in its cell, which is centred on
 * `center`. In a flat world that is the ball's position, and its cell has no size. */
void crm_gather_pieces(carom_world *world, const ball *subject, vec2 center, double until);

/* The same, in a flat world, for a strip. With NULL it takes them all. */
void crm_gather_pieces_along(carom_world *world, const strip *way);

/* Fills `found` as crm_grid_gather() does, and returns the count. */
ALWAYS_INLINE size_t gather_balls_into(const carom_world *world, const ball *subject, vec2 center, uint32_t *found)
{
    if (!UNLIKELY(world->index.flat)) {
        return grid_gather(&world->index.grid, subject, center, found);
    }
    size_t count = 0;
    for (uint32_t slot = 1; slot < world->census.slots; slot++) {
        found[count] = slot;
        count += !ball_is_removed(&world->balls[slot]);
    }
    return count;
}

/* Moves a ball to the next cell in a direction. False if memory ran out. */
ALWAYS_INLINE bool step_to_cell(carom_world *world, uint32_t slot, unsigned direction)
{
    if (UNLIKELY(!grid_step(&world->index.grid, &world->heap, &world->balls[slot], slot, direction))) {
        drop_indexes(world);
        note_out_of_memory(world);
        return false;
    }
    return true;
}

ALWAYS_INLINE void count_search(carom_world *world, size_t found)
{
    world->index.load.searches++;
    world->index.load.candidates += found;
}

/* A ball too large for the finest cells finds all the small ones round its rim, however narrow those cells are. So its
 * crowd is no reason to narrow them. */
ALWAYS_INLINE void count_search_by(carom_world *world, const ball *subject, size_t found)
{
    count_search(world, UNLIKELY(found > MOST_NEIGHBOURS) && subject->level > 0 ? BEST_NEIGHBOURS : found);
}

/* Gathers into `scratch.nearby`. */
ALWAYS_INLINE size_t gather_balls(carom_world *world, const ball *subject, vec2 center)
{
    size_t count = gather_balls_into(world, subject, center, world->scratch.nearby);
    count_search_by(world, subject, count);
    return count;
}

ALWAYS_INLINE vec2 cell_center(const carom_world *world, const ball *subject, vec2 position)
{
    if (world->index.flat) {
        return position;
    }
    const grid_level *level = level_of(&world->index.grid, subject);
    double2 center = grid_cell_center(&world->index.grid, level, subject, (double2){position.x, position.y});
    return (vec2){center[0], center[1]};
}

/* False only if no wall or side can come near a ball while it stays in its cell. The world must not be flat. */
ALWAYS_INLINE bool cell_may_be_near_walls(const carom_world *world, const grid_level *level, double radius,
                                          double2 center)
{
    double reach = HALF_CELL * level->size.x + GRID_REACH * radius;
    if (UNLIKELY(world->pieces.live > 0) &&
        (world->derived.periodic ||
         box_meets(world->index.wall_bounds, box_around((vec2){center[0], center[1]}, reach)))) {
        return true;
    }
    double2 low = center - double2_load(&world->settings.bounds_min);
    double2 high = double2_load(&world->settings.bounds_max) - center;
    return world->derived.boxed && int4_bits((int4)(low <= reach) | (int4)(high <= reach)) != 0;
}

ALWAYS_INLINE bool may_be_near_walls(const carom_world *world, const ball *subject, vec2 center)
{
    return world->index.flat || cell_may_be_near_walls(world, level_of(&world->index.grid, subject), subject->radius,
                                                       (double2){center.x, center.y});
}

/* Whether two balls in neighbouring cells can meet by other than their nearest images: the period is under two cells
 * of the largest ball, each a little over two radii wide, on either side. */
static inline bool period_is_short(const carom_world *world)
{
    return world->derived.periodic &&
           9 * world->index.grid.largest > lesser(world->derived.period.x, world->derived.period.y);
}

#endif
