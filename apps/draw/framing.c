#include "draw/framing.h"

#include "games/base/wall_shape.h"
#include "games/cue/table_plan.h"

#include <stdlib.h>

#define MOST_ELONGATED 3.0 /* the longer side of a subject over the shorter */

/* The space round what an open plane holds, in shares of its size. */
#define MARGIN_WITH_WALLS 0.03
#define MARGIN_FOR_BALLS 0.25
#define EMPTY_REACH 10 /* from the middle to the edge, where it holds nothing of any size */

static rect area_of_balls(const carom_world *world)
{
    rect area = no_rect();
    carom_ball_arrays balls = carom_ball_arrays_defaults();
    balls.capacity = carom_ball_count(world);
    balls.positions = calloc(balls.capacity + 1, sizeof *balls.positions);
    balls.radii = calloc(balls.capacity + 1, sizeof *balls.radii);
    if (balls.positions && balls.radii && carom_read_balls(world, &balls, NULL) == CAROM_OK) {
        for (size_t i = 0; i < balls.capacity; i++) {
            area = joined(area, square_around(balls.positions[i], balls.radii[i]));
        }
    }
    free(balls.positions);
    free(balls.radii);
    return area;
}

/* All that a ball can reach on a tether to an anchor, but under gravity no higher than the anchor. */
static rect area_of_tethers(const carom_world *world)
{
    rect area = no_rect();
    carom_world_def settings;
    carom_get_world(world, &settings);
    size_t count = carom_tether_count(world);
    carom_tether_id *ids = calloc(count + 1, sizeof *ids);
    count = ids && carom_list_tethers(world, ids, count, NULL) == CAROM_OK ? count : 0;
    for (size_t i = 0; i < count; i++) {
        carom_tether_def tether;
        carom_ball_def ball;
        if (carom_get_tether(world, ids[i], &tether) == CAROM_OK && tether.other == CAROM_NO_ID &&
            carom_get_ball(world, tether.ball, &ball) == CAROM_OK) {
            rect reach = square_around(tether.anchor, tether.length + ball.radius);
            reach.max.y = settings.gravity.y < 0 ? tether.anchor.y + ball.radius : reach.max.y;
            area = joined(area, reach);
        }
    }
    free(ids);
    return area;
}

rect occupied_area(const carom_world *world)
{
    rect area = joined(area_of_balls(world), area_of_tethers(world));
    size_t count = carom_wall_count(world);
    carom_wall_id *ids = calloc(count + 1, sizeof *ids);
    if (ids && carom_list_walls(world, ids, count, NULL) == CAROM_OK) {
        for (size_t i = 0; i < count; i++) {
            carom_wall_def wall;
            carom_get_wall(world, ids[i], &wall);
            area = joined(area, wall_range(&wall));
        }
    }
    free(ids);
    return area;
}

rect subject_of(const carom_world *world, rect occupied)
{
    table_plan table;
    if (plan_table(&table, world) && table.is_framed) {
        return table.frame;
    }
    carom_world_def settings;
    carom_get_world(world, &settings);
    if (settings.bounds != CAROM_BOUNDS_OPEN) {
        return (rect){settings.bounds_min, settings.bounds_max};
    }
    double size = fmax(width_of(occupied), height_of(occupied));
    if (!(size > 0)) {
        return square_around(size == 0 ? occupied.min : (point){0, 0},
                             fmax(EMPTY_REACH, size == 0 ? length_of(occupied.min) : 0));
    }
    /* Walls frame a scene themselves. Bare balls need space to move in. */
    double margin = size * (carom_wall_count(world) > 0 ? MARGIN_WITH_WALLS : MARGIN_FOR_BALLS);
    return padded(joined(occupied, square_around(middle_of(occupied), size / MOST_ELONGATED / 2)), margin);
}
