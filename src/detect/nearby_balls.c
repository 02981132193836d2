/* The grid of balls: choosing the size of its cells, filling it and keeping it in step. */
#include "detect/nearby.h"

#include <stdlib.h>

enum {
    SAMPLE_SIZE = 127
};

static bool suits_flat(const carom_world *world)
{
    if (world->derived.periodic) {
        return world->census.balls <= 1 && world->pieces.live == 0;
    }
    if (has_segments(world)) {
        return world->census.balls <= MOST_BALLS_FLAT_ON_BED && world->pieces.live <= MOST_PIECES_FLAT_ON_BED;
    }
    return world->census.balls <= MOST_BALLS_FLAT && world->pieces.live <= MOST_PIECES_FLAT;
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The lower quartile of a sample of the radii. */
static double small_radius(const carom_world *world)
{
    double sample[SAMPLE_SIZE + 1] = {1};
    size_t count = 0;
    size_t stride = world->census.balls / SAMPLE_SIZE + 1;
    for (uint32_t slot = 1, seen = 0; slot < world->census.slots; slot++) {
        if (!ball_is_removed(&world->balls[slot]) && seen++ % stride == 0) {
            sample[count++] = world->balls[slot].radius;
        }
    }
    qsort(sample, count, sizeof *sample, compare_doubles);
    return sample[count / 4];
}

static box occupied_box(const carom_world *world)
{
    box occupied = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (uint32_t slot = 1; slot < world->census.slots; slot++) {
        if (!ball_is_removed(&world->balls[slot])) {
            vec2 position = wrap_position(world, ball_position(world, slot));
            occupied = box_union(occupied, box_around(position, world->balls[slot].radius));
        }
    }
    return world->census.balls > 0 ? occupied : box_around((vec2){0, 0}, 1);
}

/* The finest cells are as wide as the crowding allows, and wide enough for the balls that are not much larger. */
static void plan_grid(carom_world *world)
{
    grid *space = &world->index.grid;
    box occupied = occupied_box(world);
    box bounds = {world->settings.bounds_min, world->settings.bounds_max};
    bounds = world->settings.bounds == CAROM_BOUNDS_OPEN ? occupied : bounds;
    space->origin = bounds.min;
    space->extent = box_size(bounds);
    space->periodic = world->derived.periodic;
    space->planned = world->census.balls;

    double width = world->index.load.cell_width;
    if (width == 0) {
        vec2 size = box_size(occupied);
        width = sqrt(size.x * size.y * BEST_OCCUPANCY / (double)(world->census.balls + 1));
    }
    double small = small_radius(world);
    double fitting = greater(2 * small, CELL_STRETCH * width / (2 * GRID_REACH));
    double largest = 0;
    width = greater(width, 2 * GRID_REACH * small);
    for (uint32_t slot = 1; slot < world->census.slots; slot++) {
        double radius = ball_is_removed(&world->balls[slot]) ? 0 : world->balls[slot].radius;
        width = radius <= fitting ? greater(width, 2 * GRID_REACH * radius) : width;
        largest = greater(largest, radius);
    }
    double farthest = greater(vec2_taxicab(occupied.min), vec2_taxicab(occupied.max));
    space->base = greater(width, NARROWEST_CELL * greater(largest, POSITION_ROUNDING * farthest));
    if (!world->derived.periodic) { /* so that no ball is on the rim of the finest table */
        space->origin = vec2_sub(space->origin, (vec2){space->base, space->base});
    }
    if (!world->derived.periodic && vec2_taxicab(space->origin) > FARTHEST_ORIGIN * space->base) {
        space->origin = (vec2){0, 0}; /* the cells repeat over the plane, so any origin will do */
    }
}

static bool fill_grid(carom_world *world)
{
    grid *space = &world->index.grid;
    size_t populations[GRID_LEVELS] = {0};
    for (uint32_t slot = 1; slot < world->census.slots; slot++) {
        if (!ball_is_removed(&world->balls[slot])) {
            populations[crm_grid_level_for(space, world->balls[slot].radius, ball_position(world, slot))]++;
        }
    }
    for (int level = 0; level < GRID_LEVELS; level++) {
        if (populations[level] > 0 && !crm_grid_open_level(space, &world->heap, level, populations[level])) {
            return false;
        }
    }
    for (uint32_t slot = 1; slot < world->census.slots; slot++) {
        if (!ball_is_removed(&world->balls[slot]) &&
            !crm_grid_insert(space, &world->heap, world->balls, slot, ball_position(world, slot))) {
            return false;
        }
    }
    return true;
}

/* Makes the grid afresh, and drops what goes by its cells. */
static bool build_grid(carom_world *world)
{
    crm_grid_free(&world->index.grid, &world->heap);
    ARRAY_FREE(&world->heap, world->index.piece_cache);
    world->index.calendar_ready = false;
    world->index.load.searches = world->index.load.candidates = world->index.load.crossings = 0;
    if (!world->index.flat) {
        plan_grid(world);
    }
    return world->index.flat || fill_grid(world);
}

bool crm_need_grid(carom_world *world)
{
    if (world->index.grid_ready) {
        return true;
    }
    crm_tree_free(&world->heap, &world->index.still_pieces);
    crm_tree_free(&world->heap, &world->index.travelling_pieces);
    world->index.bundles.count = 0;
    world->index.wall_bounds = (box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    world->index.flat = suits_flat(world);
    if (!build_grid(world)) {
        return false;
    }
    world->index.grid_ready = true;
    for (size_t i = 1; i < world->walls.count; i++) {
        if (!world->walls.items[i].removed) {
            crm_index_wall(world, &world->walls.items[i]);
        }
    }
    return world->index.grid_ready;
}

/* How much wider the cells should be, by what searches have cost. */
static double wanted_widening(carom_world *world)
{
    index_load *load = &world->index.load;
    uint64_t progress = progress_of(world);
    double crowd = (double)load->candidates / (double)load->searches;
    double crossing_share = (double)load->crossings / (double)load->searches;
    bool is_idle =
        progress == load->progress && (!world->has_forces || crossing_share > MANY_CROSSINGS); /* or steps cost more */
    load->idle_crossings = is_idle ? load->idle_crossings + load->crossings : 0;
    load->progress = progress;
    /* Balls that fly on and meet nothing get wider cells once they have spent what those will cost. */
    bool sees_all = 2 * crowd > (double)world->census.balls;
    if ((double)load->idle_crossings >
        (double)world->census.balls * (sees_all ? IDLE_CROSSINGS_SEEING_ALL : IDLE_CROSSINGS + crowd / 2)) {
        load->idle_crossings = 0;
        return sees_all ? 8 : 2;
    }
    if (crowd > MOST_NEIGHBOURS && load->idle_crossings == 0 && crossing_share < NEARLY_ALL_CROSSINGS) {
        return greater(sqrt(BEST_NEIGHBOURS / crowd), MOST_NARROWING);
    }
    double too_few = crossing_share > NEARLY_ALL_CROSSINGS ? BEST_NEIGHBOURS : FEW_NEIGHBOURS;
    return crossing_share > MANY_CROSSINGS && crowd < too_few ? CELL_WIDENING : 1;
}

void crm_review_grid(carom_world *world)
{
    index_load *load = &world->index.load;
    uint64_t enough = SEARCHES_PER_REVIEW_PER_BODY * (world->census.balls + world->pieces.live) + SEARCHES_PER_REVIEW;
    if (world->index.flat || (load->searches < enough && load->candidates < NEIGHBOURS_PER_SEARCH * enough)) {
        return;
    }
    double base = world->index.grid.base;
    double width = base * wanted_widening(world);
    double widest = world->settings.bounds == CAROM_BOUNDS_OPEN
                        ? ENDLESS
                        : greater(world->derived.period.x, world->derived.period.y) / 4;
    bool is_narrowest = load->cell_width > 0 && load->cell_width < base; /* the balls' size has set it already */
    if ((width > base && base < widest) || (width < base && !is_narrowest)) {
        load->cell_width = width;
        drop_indexes(world);
        world->index.grid_ready = !suits_flat(world) && build_grid(world); /* the trees of pieces are still good */
    }
    load->searches = load->candidates = load->crossings = 0;
}

void crm_index_ball(carom_world *world, uint32_t slot)
{
    if (!world->index.grid_ready || (world->index.flat && suits_flat(world))) {
        return;
    }
    const ball *subject = &world->balls[slot];
    grid *space = &world->index.grid;
    bool outgrown = world->index.flat || world->census.balls > 2 * space->planned + 8 ||
                    crm_grid_level_for(space, subject->radius, subject->position) == GRID_LEVELS - 1;
    if (outgrown) {
        world->index.load.cell_width = 0;
    }
    if (outgrown || !crm_grid_insert(space, &world->heap, world->balls, slot, subject->position)) {
        drop_indexes(world);
    }
}

void crm_unindex_ball(carom_world *world, uint32_t slot)
{
    if (world->index.grid_ready && !world->index.flat) {
        crm_grid_remove(&world->index.grid, world->balls, slot);
    }
}

void crm_visit_balls(const carom_world *world, box region, void (*visit)(void *context, uint32_t slot), void *context)
{
    if (world->index.grid_ready && !world->index.flat) {
        crm_grid_visit(&world->index.grid, region, visit, context);
        return;
    }
    for (uint32_t slot = 1; slot < world->census.slots; slot++) {
        if (!ball_is_removed(&world->balls[slot])) {
            visit(context, slot);
        }
    }
}

static void list_ball(void *context, uint32_t slot)
{
    slot_list *found = context;
    found->items[found->count++] = slot;
}

slot_list crm_list_balls(carom_world *world, box region)
{
    slot_list found = {.items = world->scratch.nearby};
    crm_visit_balls(world, region, list_ball, &found);
    qsort(found.items, found.count, sizeof *found.items, compare_slots);
    return found;
}

bool crm_outgrows_flat(const carom_world *world)
{
    return world->index.flat && !suits_flat(world);
}
