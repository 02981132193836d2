/* Pairs of neighbours, from one query of the world for each ball. */
#include "scene/common/ball_columns.h"
#include "scene/common/failure.h"

#include <carom/carom.h>
#include <carom/packing.h>

#include <math.h>
#include <stdlib.h>

/* Of the lengths in a query, which is this much wider, so that only the gap that is reported decides. */
#define QUERY_SLACK 1e-12

typedef struct pair_search {
    const carom_world *world;
    carom_ball_arrays balls;
    carom_ball_id *near; /* room for all */
    carom_vec2 period;   /* zero if space does not wrap */
    double max_gap;
    carom_pair *pairs;
    size_t capacity, count;
} pair_search;

static int compare_ids(const void *a, const void *b)
{
    return (*(const carom_ball_id *)a > *(const carom_ball_id *)b) -
           (*(const carom_ball_id *)a < *(const carom_ball_id *)b);
}

static size_t row_of(const carom_ball_arrays *balls, carom_ball_id id)
{
    if (id < (carom_ball_id)balls->capacity && balls->ids[id] == id) { /* as it is until a ball is removed */
        return (size_t)id;
    }
    return (size_t)((carom_ball_id *)bsearch(&id, balls->ids, balls->capacity, sizeof id, compare_ids) - balls->ids);
}

static double shortest(double way, double period)
{
    return fabs(way) > period / 2 ? way - copysign(period, way) : way;
}

static carom_status find_pairs_of(pair_search *search, size_t row)
{
    const carom_ball_arrays *balls = &search->balls;
    carom_vec2 center = balls->positions[row];
    double reach = balls->radii[row] + search->max_gap;
    reach += QUERY_SLACK * (reach + fabs(center.x) + fabs(center.y) + search->period.x + search->period.y);
    const carom_region around = {center, center, fmin(reach, CAROM_MAX_MAGNITUDE)};
    size_t found = 0;
    CHECK(carom_query_balls(search->world, &around, search->near, balls->capacity, &found));
    for (size_t i = 0; i < found; i++) {
        if (search->near[i] <= balls->ids[row]) {
            continue;
        }
        size_t other = row_of(balls, search->near[i]);
        carom_vec2 offset = {shortest(balls->positions[other].x - center.x, search->period.x),
                             shortest(balls->positions[other].y - center.y, search->period.y)};
        double gap = sqrt(offset.x * offset.x + offset.y * offset.y) - (balls->radii[row] + balls->radii[other]);
        if (gap <= search->max_gap && search->count++ < search->capacity) {
            search->pairs[search->count - 1] = (carom_pair){balls->ids[row], balls->ids[other], offset, gap};
        }
    }
    return CAROM_OK;
}

static carom_status find_all(pair_search *search)
{
    CHECK(crs_read_columns(search->world, &search->balls));
    search->near = calloc(search->balls.capacity + 1, sizeof *search->near);
    CHECK(search->near ? CAROM_OK : OUT_OF_MEMORY());
    for (size_t row = 0; row < search->balls.capacity; row++) {
        CHECK(find_pairs_of(search, row));
    }
    return CAROM_OK;
}

carom_status carom_find_pairs(const carom_world *world, double max_gap, carom_pair *pairs, size_t capacity,
                              size_t *count)
{
    carom_world_def settings;
    CHECK(carom_get_world(world, &settings));
    if (!(max_gap >= 0 && max_gap <= CAROM_MAX_MAGNITUDE)) {
        return FAIL(CAROM_INVALID, "max_gap must be from 0 to %g, not %g", CAROM_MAX_MAGNITUDE, max_gap);
    }
    if (capacity > 0 && !pairs) {
        return FAIL(CAROM_INVALID, "pairs must not be NULL");
    }
    pair_search search = {.world = world, .max_gap = max_gap, .pairs = pairs, .capacity = capacity};
    if (settings.bounds == CAROM_BOUNDS_PERIODIC) {
        search.period =
            (carom_vec2){settings.bounds_max.x - settings.bounds_min.x, settings.bounds_max.y - settings.bounds_min.y};
    }
    carom_status status = find_all(&search);
    crs_free_columns(&search.balls);
    free(search.near);
    if (status == CAROM_OK && count) {
        *count = search.count;
    }
    return status;
}
