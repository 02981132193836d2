/* What the searches for links between balls and for links to walls have in common. */
#ifndef CAROM_RESTING_CONTACTS_H
#define CAROM_RESTING_CONTACTS_H

#include "resting/space.h"

/* A share looks round so many bodies at a time, or until it has found so many balls. */
enum {
    BODIES_AT_ONCE = 32,
    NEIGHBOURS_AT_ONCE = 768
};

/* The records of the last tick that are yet to be matched, in the order of their partners. */
typedef struct record_cursor {
    const stored_contact *next, *end;
} record_cursor;

static inline record_cursor last_records(const carom_world *world, uint32_t slot)
{
    const stored_contact *first = contacts_of(world, &world->supports[slot]);
    return (record_cursor){first, first != NULL ? first + world->supports[slot].contact_count : NULL};
}

static inline void recall_loads(contact_link *fresh, record_cursor *old)
{
    while (old->next != old->end && old->next->partner <= fresh->partner) {
        const stored_contact *record = old->next++;
        if (!UNLIKELY(record->partner != fresh->partner)) {
            fresh->normal_impulse = record->normal_load * fresh->reach;
            fresh->tangent_impulse = record->tangent_load * fresh->reach;
            fresh->rolling_impulse = record->rolling_load * fresh->reach;
            fresh->touching = record->touching;
            fresh->onset = record->normal_load > 0 ? ONSET_LOADED : fresh->onset;
            return;
        }
    }
}

/* Friction would lock a ball that was put into a gap too small for it, so a deep overlap has none. Returns what the
 * link needs of the solver. */
static inline unsigned let_slip_if_deep(contact_link *fresh)
{
    if (UNLIKELY(fresh->gap < -0.075F * fresh->smaller)) {
        fresh->friction = fresh->rolling_resistance = 0;
        return fresh->gap < -0.25F * fresh->smaller ? NEEDS_RELAXING : 0;
    }
    return fresh->rolling_resistance > 0 ? NEEDS_ROLLING : 0;
}

/* Brings the supported balls up to date, and lists them as bodies in shares. */
void crm_list_bodies(tick_space *space);

/* Whether a body wakes a sleeper that is within its margin. */
bool crm_wakes(const carom_world *world, const body *self, uint32_t other);

/* Wakes the islands that a share's bodies are marked as waking. */
void crm_wake_sleepers(tick_space *space, share *part);

/* Fills `wall_links`, with a draft of each one's link, in the order of their bodies. */
void crm_draft_wall_links(tick_space *space);

#endif
