/* What the searches for links between balls and for links to walls have in common. */
#ifndef CAROM_CONTACT_LINKS_H
#define CAROM_CONTACT_LINKS_H

#include "contact/space.h"

/* The records of the last tick that are yet to be matched, in the order of their partners. */
typedef struct record_cursor {
    const contact_record *items;
    uint32_t next, count;
} record_cursor;

static inline record_cursor last_records(const carom_world *world, uint32_t slot)
{
    return (record_cursor){records_of(world, &world->supports[slot]), 0, world->supports[slot].record_count};
}

static inline void recall_loads(contact_link *fresh, record_cursor *old)
{
    while (old->next < old->count && old->items[old->next].partner < fresh->partner) {
        old->next++;
    }
    if (old->next < old->count && old->items[old->next].partner == fresh->partner) {
        const contact_record *record = &old->items[old->next++];
        fresh->normal_impulse = record->normal_load * fresh->reach;
        fresh->tangent_impulse = record->tangent_load * fresh->reach;
        fresh->rolling_impulse = record->rolling_load * fresh->reach;
        fresh->touching = record->touching;
    }
}

/* Friction would lock a ball that was put into a gap too small for it, so a deep overlap has none. */
static inline void let_slip_if_deep(contact_link *fresh)
{
    if (UNLIKELY(fresh->gap < -0.075F * fresh->smaller)) {
        fresh->friction = fresh->rolling_resistance = 0;
    }
}

/* Brings the supported balls up to date, and lists them as bodies in shares. */
void crm_list_bodies(tick_space *space);

/* Fills `wall_links`, with a draft of each one's link, in the order of their bodies. */
void crm_draft_wall_links(tick_space *space);

#endif
