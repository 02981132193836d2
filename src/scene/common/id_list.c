#include "scene/common/id_list.h"

#include "scene/common/failure.h"

#include <carom/ball.h>
#include <carom/tether.h>
#include <carom/wall.h>

#include <stdlib.h>

static carom_status allocate(id_list *list, size_t count, int64_t next)
{
    *list = (id_list){.ids = calloc(count + 1, sizeof *list->ids), .next = next};
    return list->ids ? CAROM_OK : OUT_OF_MEMORY();
}

carom_status crs_list_balls(const carom_world *world, id_list *list)
{
    carom_ball_arrays arrays = carom_ball_arrays_defaults();
    arrays.capacity = carom_ball_count(world);
    CHECK(allocate(list, arrays.capacity, carom_next_ball_id(world)));
    arrays.ids = list->ids;
    return carom_read_balls(world, &arrays, &list->count);
}

carom_status crs_list_walls(const carom_world *world, id_list *list)
{
    CHECK(allocate(list, carom_wall_count(world), carom_next_wall_id(world)));
    return carom_list_walls(world, list->ids, carom_wall_count(world), &list->count);
}

carom_status crs_list_tethers(const carom_world *world, id_list *list)
{
    CHECK(allocate(list, carom_tether_count(world), carom_next_tether_id(world)));
    return carom_list_tethers(world, list->ids, carom_tether_count(world), &list->count);
}

int64_t crs_renumbered_id(const id_list *list, int64_t id)
{
    if (id >= list->next) {
        return (int64_t)list->count + id - list->next;
    }
    size_t low = 0;
    for (size_t high = list->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (list->ids[middle] < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return (int64_t)low;
}
