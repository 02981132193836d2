#include "flight/wall_touch.h"
#include "state/nearby.h"
#include "world/ball.h"
#include "world/check.h"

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
    keep_if_nearer(search, distance - world->balls[slot].radius, world->ids[slot]);
}

static void try_piece(void *context, piece_image image)
{
    point_search *search = context;
    const carom_world *world = search->world;
    double distance =
        touch_piece_at(world, image.piece, vec2_add(search->point, image.shift), world->clock.now).at.distance;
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
        crm_visit_balls(world, box_around(search.point, lesser(reach, 1e100)), try_ball, &search);
    }
    return search.id;
}

carom_wall_id carom_wall_at(const carom_world *world, double x, double y, double reach)
{
    point_search search = {world, {x, y}, reach, CAROM_NO_ID};
    if (is_askable(world, x, y, reach)) {
        double extent = lesser(reach, world->periodic ? greater(world->period.x, world->period.y) : 1e100);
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
    uint8_t *touched; /* by wall */
} region_search;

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
    if (world->periodic) {
        vec2 middle = vec2_scale(vec2_add(core.min, core.max), 0.5);
        position = less_periods(world, position, periods_in(world, vec2_sub(position, middle)));
    }
    vec2 inside = {clamp(position.x, core.min.x, core.max.x), clamp(position.y, core.min.y, core.max.y)};
    if (vec2_length(vec2_sub(position, inside)) <= search->radius + world->balls[slot].radius) {
        keep_lowest(search, world->ids[slot]);
    }
}

/* A piece that is not wholly inside a box comes nearest to it at the box's edge. Along an edge the distance changes no
 * faster than the way, so halving finds whether it gets down to the region's radius, to a millionth of the edge. */
static bool edge_comes_within(const region_search *search, uint32_t piece_index, vec2 from, vec2 to, int halvings)
{
    vec2 middle = vec2_scale(vec2_add(from, to), 0.5);
    double gap =
        touch_piece_at(search->world, piece_index, middle, search->world->clock.now).at.distance - search->radius;
    if (gap <= 0 || gap > 0.5 * vec2_length(vec2_sub(to, from))) {
        return gap <= 0;
    }
    return halvings == 0 || edge_comes_within(search, piece_index, from, middle, halvings - 1) ||
           edge_comes_within(search, piece_index, middle, to, halvings - 1);
}

static void mark_wall(void *context, piece_image image)
{
    enum {
        HALVINGS = 20
    };
    const region_search *search = context;
    const carom_world *world = search->world;
    uint8_t *touched = &search->touched[world->pieces.items[image.piece].wall];
    box core = box_shift(search->core, image.shift);
    vec2 corners[4] = {core.min, {core.max.x, core.min.y}, core.max, {core.min.x, core.max.y}};
    nearest found = touch_piece_at(world, image.piece, core.min, world->clock.now).at;
    *touched |= box_holds(core, vec2_add_scaled(core.min, found.normal, greater(found.distance, 0)));
    for (int i = 0; i < 4 && !*touched; i++) {
        *touched = edge_comes_within(search, image.piece, corners[i], corners[(i + 1) % 4], HALVINGS);
    }
}

static int compare_ids(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) - (*(const int64_t *)a < *(const int64_t *)b);
}

static carom_status start_search(const carom_region *region, region_search *search)
{
    carom_region ours;
    TRY(crm_take_struct("carom_region", region, &ours, sizeof ours));
    TRY(crm_check_vector("min", ours.min));
    TRY(crm_check_vector("max", ours.max));
    TRY(crm_check_not_negative("radius", ours.radius));
    if (ours.min.x > ours.max.x || ours.min.y > ours.max.y) {
        return crm_fail(CAROM_INVALID, "max must not be below or to the left of min");
    }
    if (search->capacity > 0 && search->ids == NULL) {
        crm_fail(CAROM_INVALID, "ids must not be NULL");
        return CAROM_INVALID;
    }
    search->core = (box){ours.min, ours.max};
    search->radius = ours.radius;
    return CAROM_OK;
}

static carom_status finish_search(const region_search *search, size_t *count)
{
    size_t kept = search->count < search->capacity ? search->count : search->capacity;
    if (kept > 0) {
        qsort(search->ids, kept, sizeof *search->ids, compare_ids);
    }
    if (count != NULL) {
        *count = search->count;
    }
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
    region_search search = {.world = world, .ids = ids, .capacity = capacity};
    TRY(start_search(region, &search));
    memory heap = world->heap; /* a copy, as reading must not change the world's count */
    search.touched = crm_allocate_zeroed(&heap, world->walls.count, 1);
    if (search.touched == NULL) {
        return crm_out_of_memory();
    }
    crm_visit_pieces(world, box_grow(search.core, search.radius), mark_wall, &search);
    for (size_t i = 1; i < world->walls.count; i++) {
        if (search.touched[i]) {
            keep_lowest(&search, world->walls.items[i].id);
        }
    }
    crm_free(&heap, search.touched);
    return finish_search(&search, count);
}
