#include "detect/wall_gap.h"
#include "world/world.h"

#include <carom/query.h>

#include <stdlib.h>

typedef struct point_search {
    const carom_world *world;
    vec2 point;
    double distance;
    int64_t id;
} point_search;

static void keep_if_nearer(point_search *search, double distance, int64_t id)
{
    if (distance < search->distance ||
        (distance == search->distance && (search->id == CAROM_NO_ID || id < search->id))) {
        search->distance = distance;
        search->id = id;
    }
}

static void try_ball(void *context, uint32_t slot)
{
    point_search *search = context;
    const carom_world *world = search->world;
    double distance = vec2_length(shortest_offset(world, search->point, ball_place(world, slot)));
    keep_if_nearer(search, distance - ball_radius(world, slot), world->ids[slot]);
}

static void try_piece(void *context, piece_image image)
{
    point_search *search = context;
    const carom_world *world = search->world;
    double distance =
        gap_to_piece_at(world, image.piece, vec2_add(search->point, image.shift), world->clock.now).at.distance;
    keep_if_nearer(search, distance, wall_of(world, image.piece)->id);
}

static bool is_askable(const carom_world *world, double x, double y, double reach)
{
    return world != NULL && fabs(x) <= CAROM_MAX_MAGNITUDE && fabs(y) <= CAROM_MAX_MAGNITUDE && reach >= 0 &&
           isfinite(reach);
}

carom_ball_id carom_ball_at(const carom_world *world, double x, double y, double reach)
{
    point_search search = {world, {x, y}, reach, CAROM_NO_ID};
    if (is_askable(world, x, y, reach)) {
        crm_visit_balls(world, box_around(search.point, lesser(reach, FARTHEST_VALUE)), try_ball, &search);
    }
    return search.id;
}

carom_wall_id carom_wall_at(const carom_world *world, double x, double y, double reach)
{
    point_search search = {world, {x, y}, reach, CAROM_NO_ID};
    if (is_askable(world, x, y, reach)) {
        double extent =
            lesser(reach, world->derived.periodic ? greater(world->derived.period.x, world->derived.period.y)
                                                  : FARTHEST_VALUE);
        crm_visit_pieces(world, box_around(search.point, extent), try_piece, &search);
    }
    return search.id;
}

/* The lowest ids so far stand in the caller's array as a heap, with the highest of them on top. */
typedef struct region_search {
    const carom_world *world;
    box core;
    double radius;
    int64_t *ids;
    size_t capacity, count;
} region_search;

enum {
    FEW_WALLS = 32
};

/* A wall is met once for each of its pieces. Most regions touch a few, and a short list tells which have been counted.
 * Past that it takes a flag for every wall. */
typedef struct wall_search {
    region_search region;
    uint32_t few[FEW_WALLS];
    bool *flags;
    bool failed; /* memory ran out */
} wall_search;

static void keep_lowest(region_search *search, int64_t id)
{
    int64_t *ids = search->ids;
    size_t place = search->count++;
    if (place < search->capacity) {
        for (; place > 0 && ids[(place - 1) / 2] < id; place = (place - 1) / 2) {
            ids[place] = ids[(place - 1) / 2];
        }
        ids[place] = id;
    } else if (search->capacity > 0 && id < ids[0]) {
        place = 0;
        for (size_t child = 1; child < search->capacity; child = 2 * place + 1) {
            child += child + 1 < search->capacity && ids[child + 1] > ids[child];
            if (ids[child] < id) {
                break;
            }
            ids[place] = ids[child];
            place = child;
        }
        ids[place] = id;
    }
}

static void keep_ball(void *context, uint32_t slot)
{
    region_search *search = context;
    const carom_world *world = search->world;
    box core = search->core;
    vec2 position = ball_place(world, slot);
    if (world->derived.periodic) {
        vec2 middle = vec2_scale(vec2_add(core.min, core.max), 0.5);
        position = less_periods(world, position, periods_in(world, vec2_sub(position, middle)));
    }
    vec2 inside = {clamp(position.x, core.min.x, core.max.x), clamp(position.y, core.min.y, core.max.y)};
    if (vec2_length(vec2_sub(position, inside)) <= search->radius + ball_radius(world, slot)) {
        keep_lowest(search, world->ids[slot]);
    }
}

/* A piece that is not wholly inside a box comes nearest to it at the box's edge. Along an edge the distance changes no
 * faster than the way, so halving finds whether it gets down to the region's radius, to a millionth of the edge. */
static bool edge_comes_within(const region_search *search, uint32_t piece_index, vec2 from, vec2 to, int halvings)
{
    vec2 middle = vec2_scale(vec2_add(from, to), 0.5);
    double gap =
        gap_to_piece_at(search->world, piece_index, middle, search->world->clock.now).at.distance - search->radius;
    if (gap <= 0 || gap > 0.5 * vec2_length(vec2_sub(to, from))) {
        return gap <= 0;
    }
    return halvings == 0 || edge_comes_within(search, piece_index, from, middle, halvings - 1) ||
           edge_comes_within(search, piece_index, middle, to, halvings - 1);
}

static bool piece_touches(const region_search *search, piece_image image)
{
    const carom_world *world = search->world;
    box core = box_shift(search->core, image.shift);
    vec2 corners[4] = {core.min, {core.max.x, core.min.y}, core.max, {core.min.x, core.max.y}};
    nearest found = gap_to_piece_at(world, image.piece, core.min, world->clock.now).at;
    bool touches = box_holds(core, vec2_add_scaled(core.min, found.normal, greater(found.distance, 0)));
    for (int i = 0; i < 4 && !touches; i++) {
        touches = edge_comes_within(search, image.piece, corners[i], corners[(i + 1) % 4], QUERY_HALVINGS);
    }
    return touches;
}

static bool is_counted(const wall_search *search, uint32_t wall_index)
{
    if (search->flags != NULL) {
        return search->flags[wall_index];
    }
    for (size_t i = 0; i < search->region.count; i++) {
        if (search->few[i] == wall_index) {
            return true;
        }
    }
    return false;
}

/* On a copy of the heap, as reading must not change the world's count of its memory. */
static bool change_to_flags(wall_search *search)
{
    memory heap = search->region.world->heap;
    search->flags = crm_allocate_zeroed(&heap, search->region.world->walls.count, sizeof *search->flags);
    for (size_t i = 0; search->flags != NULL && i < FEW_WALLS; i++) {
        search->flags[search->few[i]] = true;
    }
    return search->flags != NULL;
}

static void keep_wall(void *context, piece_image image)
{
    wall_search *search = context;
    const carom_world *world = search->region.world;
    uint32_t wall_index = world->pieces.items[image.piece].wall;
    if (search->failed || is_counted(search, wall_index) || !piece_touches(&search->region, image)) {
        return;
    }
    if (search->region.count < FEW_WALLS) {
        search->few[search->region.count] = wall_index;
    } else if (search->flags != NULL || change_to_flags(search)) {
        search->flags[wall_index] = true;
    } else {
        search->failed = true;
    }
    keep_lowest(&search->region, world->walls.items[wall_index].id);
}

static int compare_ids(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) - (*(const int64_t *)a < *(const int64_t *)b);
}

carom_region carom_box_region(carom_vec2 min, carom_vec2 max)
{
    return (carom_region){min, max, 0};
}

carom_region carom_circle_region(carom_vec2 center, double radius)
{
    return (carom_region){center, center, radius};
}

static carom_status start_search(const carom_region *region, region_search *search)
{
    REQUIRE_AS(region, "the carom_region");
    TRY(crm_check_vector("min", region->min));
    TRY(crm_check_vector("max", region->max));
    TRY(crm_check_not_negative("radius", region->radius));
    if (region->min.x > region->max.x || region->min.y > region->max.y) {
        return crm_fail(CAROM_INVALID, "max must not be below or to the left of min");
    }
    if (search->capacity > 0 && search->ids == NULL) {
        crm_fail(CAROM_INVALID, "ids must not be NULL");
        return CAROM_INVALID;
    }
    search->core = (box){region->min, region->max};
    search->radius = region->radius;
    return CAROM_OK;
}

static carom_status finish_search(const region_search *search, size_t *count)
{
    size_t kept = search->count < search->capacity ? search->count : search->capacity;
    if (kept > 0) {
        qsort(search->ids, kept, sizeof *search->ids, compare_ids);
    }
    SET_OUTPUT(count, search->count);
    return CAROM_OK;
}

carom_status carom_query_balls(const carom_world *world, const carom_region *region, carom_ball_id *ids,
                               size_t capacity, size_t *count)
{
    REQUIRE(world);
    region_search search = {.world = world, .ids = ids, .capacity = capacity};
    TRY(start_search(region, &search));
    crm_visit_balls(world, box_grow(search.core, search.radius), keep_ball, &search);
    return finish_search(&search, count);
}

carom_status carom_query_walls(const carom_world *world, const carom_region *region, carom_wall_id *ids,
                               size_t capacity, size_t *count)
{
    REQUIRE(world);
    wall_search search = {.region = {.world = world, .ids = ids, .capacity = capacity}};
    TRY(start_search(region, &search.region));
    crm_visit_pieces(world, box_grow(search.region.core, search.region.radius), keep_wall, &search);
    memory heap = world->heap;
    crm_free(&heap, search.flags);
    return search.failed ? crm_out_of_memory() : finish_search(&search.region, count);
}
