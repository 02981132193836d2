/* What the searches for contacts with balls and with walls have in common. */
#ifndef CAROM_RESTING_FIND_CONTACTS_H
#define CAROM_RESTING_FIND_CONTACTS_H

#include "resting/workspace.h"

/* A slice looks round so many bodies at a time, or until it has found so many balls. */
enum {
    BODIES_AT_ONCE = 32,
    NEIGHBOURS_AT_ONCE = 768
};

/* A body's stored contacts that are yet to be matched, in the order of their partners. */
typedef struct stored_cursor {
    const stored_contact *next, *end;
    float scale; /* of their loads, from the tick that they were stored in to this one */
} stored_cursor;

static inline stored_cursor last_contacts(const carom_world *world, uint32_t slot)
{
    const stored_contact *first = contacts_of(world, &world->supports[slot]);
    if (first == NULL) {
        return (stored_cursor){0};
    }
    double ratio = tick_of(world) / world->supports[slot].tick;
    return (stored_cursor){first, first + world->supports[slot].contact_count,
                           ratio <= MOST_TICK_RATIO ? (float)(ratio * ratio) : 0};
}

/* Starts a contact from its impulses of the last tick, if it had any. Call it in the order of the partners. */
static inline void recall_loads(solver_contact *fresh, stored_cursor *old)
{
    while (old->next != old->end && old->next->partner <= fresh->partner) {
        const stored_contact *stored = old->next++;
        if (!UNLIKELY(stored->partner != fresh->partner)) {
            float scale = fresh->reach * old->scale;
            fresh->normal_impulse = stored->normal_load * scale;
            fresh->tangent_impulse = stored->tangent_load * scale;
            fresh->rolling_impulse = stored->rolling_load * scale;
            fresh->touching = stored->touching;
            fresh->onset = stored->normal_load > 0 ? ONSET_LOADED : fresh->onset;
            return;
        }
    }
}

/* Takes the friction from a contact that overlaps too far. Returns what the contact needs of the solver. */
static inline unsigned let_slip_if_deep(solver_contact *fresh)
{
    if (UNLIKELY(fresh->gap < -FRICTIONLESS_OVERLAP * fresh->radius)) {
        fresh->friction = fresh->rolling_resistance = 0;
        return fresh->gap < -DEEP_OVERLAP * fresh->radius ? NEEDS_RELAXING : 0;
    }
    return fresh->rolling_resistance > 0 ? NEEDS_ROLLING : 0;
}

/* Whether a body wakes a sleeper that is within its margin. */
bool crm_wakes(const carom_world *world, const body *self, uint32_t other);

/* Fills `wall_contacts`, in the order of their bodies. If memory runs out it sets `failed`. */
void crm_draft_wall_contacts(tick_space *space);

#endif
