#include "cli/heights.h"

#include <carom/carom.h>

#include <stdlib.h>

static bool raises_balls(const carom_world *world, carom_wall_id id)
{
    carom_wall_def wall;
    carom_part_def part;
    return carom_get_wall(world, id, &wall) == CAROM_OK &&
           (wall.ramp || wall.elevation != 0 ||
            (wall.part != CAROM_PART_NONE && carom_get_part(world, id, &part) == CAROM_OK && part.lift != 0));
}

static bool is_aloft(const carom_world *world, carom_ball_id id)
{
    carom_ball_def ball;
    return carom_get_ball(world, id, &ball) == CAROM_OK && (ball.height != 0 || ball.vertical_speed != 0);
}

bool world_has_heights(const carom_world *world)
{
    carom_table_def table;
    carom_playfield_def playfield;
    if (carom_get_playfield(world, &playfield) != CAROM_OK) {
        return carom_get_table(world, &table) == CAROM_OK && table.jumps;
    }
    carom_ball_arrays arrays = carom_ball_arrays_defaults();
    arrays.capacity = carom_wall_count(world) + carom_ball_count(world) + 1;
    arrays.ids = calloc(arrays.capacity, sizeof *arrays.ids);
    size_t count = 0;
    bool found = arrays.ids == NULL || carom_list_walls(world, arrays.ids, arrays.capacity, &count) != CAROM_OK;
    for (size_t i = 0; i < count && !found; i++) {
        found = raises_balls(world, arrays.ids[i]);
    }
    found = found || carom_read_balls(world, &arrays, &count) != CAROM_OK;
    for (size_t i = 0; i < count && !found; i++) {
        found = is_aloft(world, arrays.ids[i]);
    }
    free(arrays.ids);
    return found;
}
