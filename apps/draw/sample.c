#include "draw/sample.h"

#include <stdlib.h>

#define LEAST_MASS_RATIO 1.05 /* of the heaviest ball to the lightest, that a picture shows */

/* The arrays share one block, which starts with the ids. Those of wider elements come first, to keep all aligned. */
static bool make_room_for_balls(carom_ball_arrays *balls, size_t count)
{
    if (balls->ids && count <= balls->capacity) {
        return true;
    }
    size_t capacity = count + count / 8 + 16;
    free(balls->ids);
    *balls = carom_ball_arrays_defaults();
    balls->ids = calloc(capacity, sizeof(carom_ball_id) + 2 * sizeof(point) + 4 * sizeof(double) + sizeof(uint32_t));
    if (!balls->ids) {
        return false;
    }
    balls->capacity = capacity;
    balls->positions = (point *)(balls->ids + capacity);
    balls->velocities = balls->positions + capacity;
    balls->angles = (double *)(balls->velocities + capacity);
    balls->radii = balls->angles + capacity;
    balls->masses = balls->radii + capacity;
    balls->heights = balls->masses + capacity;
    balls->colors = (uint32_t *)(balls->heights + capacity);
    return true;
}

static void summarise(sample *now)
{
    const carom_ball_arrays *balls = &now->balls;
    double lightest = now->count ? balls->masses[0] : 1;
    double heaviest = lightest;
    double masses = 0;
    double radii = 0;
    double squared_speeds = 0;
    now->any_turned = now->any_colored = false;
    for (size_t i = 0; i < now->count; i++) {
        lightest = balls->masses[i] < lightest ? balls->masses[i] : lightest;
        heaviest = balls->masses[i] > heaviest ? balls->masses[i] : heaviest;
        masses += balls->masses[i];
        radii += balls->radii[i];
        squared_speeds += dot(balls->velocities[i], balls->velocities[i]);
        now->any_turned |= balls->angles[i] != 0;
        now->any_colored |= balls->colors[i] != 0;
    }
    double count = fmax((double)now->count, 1);
    now->lightest = lightest;
    now->heaviest = heaviest;
    now->total_mass = masses;
    now->mean_radius = radii / count;
    now->typical_speed = sqrt(squared_speeds / count);
}

static bool set_zones_apart(sample *now, const carom_world *world)
{
    size_t kept = 0;
    for (size_t i = 0; i < now->walls.count; i++) {
        carom_wall_def wall;
        carom_wall_id id = now->walls.items[i];
        bool is_read = carom_get_wall(world, id, &wall) == CAROM_OK;
        now->has_levels |= is_read && is_raised(&wall);
        if (!is_read || !wall.zone) {
            now->walls.items[kept++] = id;
        } else if (!APPEND(now->zones, id)) {
            now->count = now->walls.count = now->zones.count = now->tethers.count = 0;
            return false;
        }
    }
    now->walls.count = kept;
    return true;
}

static bool any_is_aloft(const sample *now)
{
    size_t i = 0;
    while (i < now->count && now->balls.heights[i] == 0) {
        i++;
    }
    return i < now->count;
}

bool sample_take(sample *now, const carom_world *world)
{
    now->count = now->walls.count = now->zones.count = now->tethers.count = now->events.count = 0;
    now->has_levels = false;
    carom_get_world(world, &now->settings);
    bool has_room = make_room_for_balls(&now->balls, carom_ball_count(world)) &&
                    MAKE_ROOM(now->walls, carom_wall_count(world) + 1) &&
                    MAKE_ROOM(now->tethers, carom_tether_count(world) + 1);
    if (has_room) {
        carom_read_balls(world, &now->balls, &now->count);
        carom_list_walls(world, now->walls.items, now->walls.room, &now->walls.count);
        carom_list_tethers(world, now->tethers.items, now->tethers.room, &now->tethers.count);
        has_room = set_zones_apart(now, world);
    }
    carom_ball_def first;
    now->has_pucks = now->count > 0 && carom_get_ball(world, now->balls.ids[0], &first) == CAROM_OK && first.puck;
    carom_playfield_def playfield;
    now->has_levels |= any_is_aloft(now) && carom_get_playfield(world, &playfield) == CAROM_OK;
    summarise(now);
    return has_room;
}

void sample_free(sample *now)
{
    free(now->balls.ids);
    free(now->walls.items);
    free(now->zones.items);
    free(now->tethers.items);
    free(now->events.items);
    *now = (sample){0};
}

static int compare_ids(const void *wanted, const void *found)
{
    carom_ball_id difference = *(const carom_ball_id *)wanted - *(const carom_ball_id *)found;
    return (difference > 0) - (difference < 0);
}

size_t sample_index(const sample *now, carom_ball_id id)
{
    if (id < 0 || now->count == 0) {
        return NOT_SAMPLED;
    }
    if ((uint64_t)id < now->count && now->balls.ids[id] == id) {
        return (size_t)id;
    }
    const carom_ball_id *found = bsearch(&id, now->balls.ids, now->count, sizeof id, compare_ids);
    return found ? (size_t)(found - now->balls.ids) : NOT_SAMPLED;
}

bool masses_differ(const sample *now)
{
    return now->heaviest > LEAST_MASS_RATIO * now->lightest;
}

point nearest_image(const sample *now, point place, point near)
{
    if (now->settings.bounds != CAROM_BOUNDS_PERIODIC) {
        return place;
    }
    rect box = sample_bounds(now);
    point step = towards(near, place);
    return along(near, (point){remainder(step.x, width_of(box)), remainder(step.y, height_of(box))}, 1);
}

size_t image_shifts(const sample *now, rect extent, point shifts[MOST_IMAGES])
{
    shifts[0] = (point){0, 0};
    rect box = sample_bounds(now);
    if (now->settings.bounds != CAROM_BOUNDS_PERIODIC || (contains(box, extent.min) && contains(box, extent.max))) {
        return 1;
    }
    size_t count = 1;
    for (int column = -2; column <= 2; column++) {
        for (int row = -2; row <= 2; row++) {
            point shift = {column * width_of(box), row * height_of(box)};
            if ((column || row) && touches(box, (rect){along(extent.min, shift, 1), along(extent.max, shift, 1)})) {
                shifts[count++] = shift;
            }
        }
    }
    return count;
}
