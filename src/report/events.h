/* Writing to the event buffer. */
#ifndef CAROM_REPORT_EVENTS_H
#define CAROM_REPORT_EVENTS_H

#include "motion/path.h"

static inline bool event_is_wanted(const carom_world *world, uint32_t types)
{
    return ((world->settings.event_mask | world->call.stop_events) & types) != 0;
}

static inline double event_time(const carom_world *world)
{
    return greater(world->clock.epoch + world->clock.now, world->clock.time);
}

/* Whether a wanted event can simply be put at the end of the buffer. */
static inline bool event_has_room(const carom_world *world)
{
    return world->call.stop_events == 0 && world->events.count < world->events.capacity &&
           world->events.count - world->events.next < world->settings.event_capacity;
}

/* Records an event now if it is wanted, and stops the advance if it asks for that. Between advances it goes to the log
 * of edits instead. */
void crm_record_event(carom_world *world, carom_event *event);

/* The same for an event of a ball and a partner (or 0), whose point lies along `normal` from the ball's position. */
void crm_record_meeting(carom_world *world, carom_event event, uint32_t slot, uint32_t partner);

/* Makes room for the events of an edit that begins at most so many sensings, and for those. */
bool crm_reserve_edit(carom_world *world, size_t entries);

/* Drops the events in the log of edits that have been read, and starts the search for unread ones afresh. */
void crm_tidy_edit_events(carom_world *world);

/* At the start of an advance: contacts the unread events of edits. */
void crm_flush_edit_events(carom_world *world);

#endif
