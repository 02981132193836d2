/* The queue of scheduled actions, for the event loop and for snapshots. */
#ifndef CAROM_WORLD_ACTION_H
#define CAROM_WORLD_ACTION_H

#include "state/state.h"

/* In the caller's time; INFINITY if no action is to come. */
static inline double next_action_time(const carom_world *world)
{
    return world->actions.queue.count > 0 ? crm_set_at(&world->actions.queue, 0)->key.major : INFINITY;
}

/* As carom_schedule(). One that is not new, but comes from a snapshot, is not checked against the world. */
carom_status crm_schedule(carom_world *world, const carom_action *action, bool is_new);

/* Carries out the next action. It is dropped even if it fails, unless for want of memory. */
carom_status crm_fire_action(carom_world *world);

#endif
