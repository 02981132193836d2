#include "world/pocket.h"

#include "flight/wall_touch.h"
#include "state/events.h"
#include "world/check.h"

#include <inttypes.h>

bool crm_pocket_ball(carom_world *world, uint32_t slot, uint32_t piece_index)
{
    pocketed_ball taken = {.id = world->ids[slot]};
    if (carom_get_ball(world, taken.id, &taken.def) != CAROM_OK ||
        !ARRAY_RESERVE(&world->heap, world->pocketed, world->pocketed.count + 1)) {
        return false;
    }
    if (taken.def.name != NULL) {
        taken.def.name = crm_copy_text(&world->heap, taken.def.name);
        if (taken.def.name == NULL) {
            return false;
        }
    }
    carom_event event = {.type = CAROM_EVENT_POCKET,
                         .ball = taken.id,
                         .other = CAROM_NO_ID,
                         .wall = piece_wall_id(world, piece_index),
                         .point = taken.def.position,
                         .normal = crm_touch_piece(world, piece_index, taken.def.position).at.normal,
                         .speed = vec2_length(taken.def.velocity)};
    size_t unread = carom_event_count(world);
    crm_record_event(world, &event);
    if (carom_event_count(world) > unread) {
        world->pocketed.items[world->pocketed.count++] = taken;
    } else {
        crm_free(&world->heap, (void *)taken.def.name);
    }
    world->totals.pocketed++;
    carom_remove_ball(world, taken.id);
    return true;
}

carom_status carom_get_pocketed_ball_sized(const carom_world *world, carom_ball_id id, carom_ball_def *def, size_t size)
{
    REQUIRE(world);
    REQUIRE(def);
    for (size_t i = world->pocketed.count; i-- > 0;) {
        if (world->pocketed.items[i].id == id) {
            crm_give_struct(&world->pocketed.items[i].def, sizeof *def, def, size);
            return CAROM_OK;
        }
    }
    return crm_fail(CAROM_NOT_FOUND, "ball %" PRId64 " is not among those that pockets have just taken", id);
}
