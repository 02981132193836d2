/* Gives back to a ride each ball that the last tick found leaning on one wall and on nothing else. */
#include "report/touches.h"
#include "resting/workspace.h"
#include "state/storage.h"

#include <stdlib.h>

static void try_to_ride(carom_world *world, uint32_t slot)
{
    ball *subject = &world->balls[slot];
    ball_support *support = &world->supports[slot];
    bring_up_to_date(world, subject);
    vec2 along_path = subject->velocity;
    subject->velocity = vec2_add(along_path, support->surplus);
    support->is_lone = false;
    if (!crm_try_ride(world, slot)) {
        subject->velocity = along_path;
        return;
    }
    subject->flags &= (uint8_t)~BALL_STATE;
    world->census.supported--;
    support->on_plan = false;
    crm_predict(world, slot);
}

/* In the order of their slots, since one that has left may no longer shut in the next. */
bool crm_release_lone_balls(tick_space *space)
{
    carom_world *world = space->world;
    slot_list *lone = &space->lone;
    lone->count = 0;
    for (size_t i = 0; !space->has_no_lone_ball && i < world->contacts.listed.count; i++) {
        uint32_t slot = world->contacts.listed.items[i];
        if (world->supports[slot].is_lone && world->supports[slot].on_plan && ball_is_supported(&world->balls[slot]) &&
            !ARRAY_PUSH(&world->heap, *lone, slot)) {
            return false;
        }
    }
    if (lone->count > 1) {
        qsort(lone->items, lone->count, sizeof *lone->items, compare_slots);
    }
    for (size_t i = 0; i < lone->count; i++) {
        if (!crm_need_rides(world) || !reserve_touches(world, 1)) {
            return false;
        }
        try_to_ride(world, lone->items[i]);
    }
    return true;
}
