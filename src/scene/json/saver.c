#include "scene/json/saver.h"

#include "scene/json/billiards.h"

#include <stdlib.h>

#define WALL_GEOMETRY \
    (CAROM_WALL_SHAPE | CAROM_WALL_PIVOT | CAROM_WALL_OFFSET | CAROM_WALL_ANGLE | CAROM_WALL_ROUTE | CAROM_WALL_HINGE)

static bool sets_nothing(const carom_action *action, bool is_for_zone)
{
    if (action->type == CAROM_ACTION_SET_WALL) {
        return (action->fields & (is_for_zone ? ZONE_FIELDS : ~(uint32_t)CAROM_WALL_ZONE)) == 0;
    }
    return (action->type == CAROM_ACTION_SET_BALL || action->type == CAROM_ACTION_SET_TETHER) && action->fields == 0;
}

static carom_status inspect_action(scene_saver *work, const carom_action *action, action_note *note)
{
    zone_state zone;
    if ((action->type == CAROM_ACTION_SET_WALL || action->type == CAROM_ACTION_REMOVE_WALL) &&
        crs_roster_get_zone(&work->names, crs_roster_target(&work->names, action), &zone)) {
        note->is_for_zone = true;
        note->reach = (zone_reach){zone.effects.endless, zone.radius};
    }
    int64_t id = CAROM_NO_ID;
    carom_status status =
        sets_nothing(action, note->is_for_zone) ? CAROM_INVALID : crs_roster_apply(&work->names, action, &id);
    note->is_skipped = status != CAROM_OK;
    if (!note->is_skipped && action->type == CAROM_ACTION_SET_WALL && action->fields & WALL_GEOMETRY &&
        id < work->walls.next) {
        work->keeps_pose[crs_renumbered_id(&work->walls, id)] = true;
    }
    return status == CAROM_NO_MEMORY ? status : CAROM_OK;
}

/* Where the run of attractors, or of other zones, that ends at `end` begins. */
static size_t start_of_zones(const scene_saver *work, size_t end, bool attractors)
{
    carom_wall_def wall;
    while (end > 0 && carom_get_wall(work->world, work->walls.ids[end - 1], &wall) == CAROM_OK && wall.zone &&
           crs_is_plain_attractor(&wall) == attractors) {
        end--;
    }
    return end;
}

carom_status crs_begin_saver(scene_saver *work)
{
    const carom_world *world = work->world;
    size_t actions = carom_action_count(world);
    carom_stats stats;
    CHECK(carom_get_stats(world, &stats));
    work->may_overlap = stats.ticks > 0 || carom_wall_count(world) > 0 || carom_tether_count(world) > 0;
    CHECK(crs_list_balls(world, &work->balls));
    CHECK(crs_list_walls(world, &work->walls));
    CHECK(crs_list_tethers(world, &work->tethers));
    work->first_attractor = start_of_zones(work, work->walls.count, true);
    work->first_zone = start_of_zones(work, work->first_attractor, false);
    CHECK(crs_count_preset_rails(world, &(id_list){.ids = work->walls.ids, .count = work->first_zone},
                                 &work->rail_count));
    work->notes = calloc(actions + 1, sizeof *work->notes);
    work->keeps_pose = calloc(work->walls.count + 1, sizeof(bool));
    if (!work->notes || !work->keeps_pose) {
        return OUT_OF_MEMORY();
    }
    CHECK(crs_begin_roster(&work->names, world, actions));
    for (size_t i = 0; i < actions; i++) {
        carom_action action;
        CHECK(carom_get_action(world, i, &action));
        CHECK(inspect_action(work, &action, &work->notes[i]));
    }
    return CAROM_OK;
}

void crs_end_saver(scene_saver *work)
{
    crs_end_roster(&work->names);
    free(work->balls.ids);
    free(work->walls.ids);
    free(work->tethers.ids);
    free(work->notes);
    free(work->keeps_pose);
}
