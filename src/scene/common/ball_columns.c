#include "scene/common/ball_columns.h"

#include "scene/common/failure.h"

#include <carom/world.h>

#include <stdlib.h>

carom_status crs_read_columns(const carom_world *world, carom_ball_arrays *balls)
{
    carom_stats stats;
    *balls = carom_ball_arrays_defaults();
    CHECK(carom_get_stats(world, &stats));
    balls->capacity = carom_ball_count(world);
    size_t room = balls->capacity + 1;
    balls->ids = calloc(room, sizeof *balls->ids);
    balls->positions = calloc(room, sizeof *balls->positions);
    balls->velocities = calloc(room, sizeof *balls->velocities);
    balls->radii = calloc(room, sizeof *balls->radii);
    balls->masses = calloc(room, sizeof *balls->masses);
    balls->unwrapped_positions = stats.measuring ? calloc(room, sizeof *balls->unwrapped_positions) : NULL;
    bool has_room = balls->ids && balls->positions && balls->velocities && balls->radii && balls->masses &&
                    (balls->unwrapped_positions || !stats.measuring);
    return has_room ? carom_read_balls(world, balls, NULL) : OUT_OF_MEMORY();
}

void crs_free_columns(carom_ball_arrays *balls)
{
    free(balls->ids);
    free(balls->positions);
    free(balls->velocities);
    free(balls->radii);
    free(balls->masses);
    free(balls->unwrapped_positions);
}
