#include "games/golf/course.h"

#include "games/base/wall_shape.h"

#include <stdio.h>
#include <stdlib.h>

/* Fills in `wall` if there is one. */
static carom_wall_id find_part(const carom_world *world, const char *kind, int index, carom_wall_def *wall)
{
    char name[32];
    snprintf(name, sizeof name, "%s %d", kind, index + 1);
    carom_wall_id id = carom_find_wall(world, name);
    return id != CAROM_NO_ID && carom_get_wall(world, id, wall) == CAROM_OK ? id : CAROM_NO_ID;
}

bool find_hole(const carom_world *world, int index, golf_hole *hole)
{
    carom_wall_def tee;
    carom_wall_def cup;
    carom_wall_def fence;
    carom_wall_def mat;
    if (index >= MOST_HOLES || find_part(world, "tee", index, &tee) == CAROM_NO_ID) {
        return false;
    }
    hole->cup = find_part(world, "cup", index, &cup);
    if (hole->cup == CAROM_NO_ID || !cup.pocket) {
        return false;
    }
    hole->tee = middle_of(wall_extent(&tee));
    hole->flag = middle_of(wall_extent(&cup));
    hole->par = tee.user_data > 0 && tee.user_data <= HIGHEST_PAR ? (int)tee.user_data : USUAL_PAR;
    hole->fence = find_part(world, "fence", index, &fence);
    hole->mat = find_part(world, "mat", index, &mat);
    hole->area = hole->fence != CAROM_NO_ID ? wall_extent(&fence) : no_rect();
    return true;
}

int count_holes(const carom_world *world)
{
    int count = 0;
    for (golf_hole hole; find_hole(world, count, &hole);) {
        count++;
    }
    return count;
}

void write_course_fault(const carom_world *world, char *text, size_t size)
{
    int count = count_holes(world);
    carom_wall_def wall;
    text[0] = '\0';
    for (int index = count; index <= MOST_HOLES && !text[0]; index++) {
        bool has_tee = find_part(world, "tee", index, &wall) != CAROM_NO_ID;
        if (!has_tee && find_part(world, "cup", index, &wall) == CAROM_NO_ID) {
            continue;
        }
        if (count == MOST_HOLES) {
            snprintf(text, size, "A course has at most %d holes.", MOST_HOLES);
        } else {
            snprintf(text, size, "Hole %d needs a %s %d\".", count + 1,
                     index == count && has_tee ? "pocket named \"cup" : "zone named \"tee", count + 1);
        }
    }
}

static double longer_side(rect area)
{
    return fmax(width_of(area), height_of(area));
}

rect longest_hole(const carom_world *world, rect fallback)
{
    rect longest = no_rect();
    golf_hole hole;
    for (int index = 0; find_hole(world, index, &hole); index++) {
        longest = longer_side(hole.area) > longer_side(longest) ? hole.area : longest;
    }
    return longer_side(longest) > 0 ? longest : fallback;
}

bool may_chip_from(const carom_world *world, const golf_hole *hole, point place)
{
    carom_table_def table;
    carom_wall_def mat;
    return hole->mat != CAROM_NO_ID && carom_get_table(world, &table) == CAROM_OK && table.jumps &&
           carom_get_wall(world, hole->mat, &mat) == CAROM_OK && mat.zone && depth_in_zone(&mat, place) >= 0;
}

bool is_out_of_bounds(const carom_world *world, const golf_hole *hole, point place)
{
    carom_wall_def fence;
    return hole->fence != CAROM_NO_ID && carom_get_wall(world, hole->fence, &fence) == CAROM_OK && !fence.zone &&
           fence.shape == CAROM_WALL_CHAIN && fence.closed && depth_in_zone(&fence, place) < 0;
}

bool hole_moves(const carom_world *world, const golf_hole *hole)
{
    size_t count = carom_wall_count(world);
    carom_wall_id *ids = hole->fence != CAROM_NO_ID ? calloc(count + 1, sizeof *ids) : NULL;
    if (!ids) {
        return !carom_at_rest(world);
    }
    bool moves = false;
    carom_list_walls(world, ids, count, NULL);
    for (size_t i = 0; i < count && !moves; i++) {
        carom_wall_def wall;
        moves = carom_get_wall(world, ids[i], &wall) == CAROM_OK && (wall_is_moving(&wall) || wall.route) &&
                touches(hole->area, wall_range(&wall));
    }
    free(ids);
    return moves;
}
