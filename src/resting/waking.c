/* Waking the sleepers that bodies lean on. */
#include "detect/nearby.h"
#include "handover/budget.h"
#include "handover/support.h"
#include "resting/contacts.h"

#include <stdlib.h>

/* An awake ball wakes a sleeper that it will come within this many radii of. */
#define WAKING_GAP 0.002

bool crm_wakes(const carom_world *world, const body *self, uint32_t other)
{
    const ball *a = &world->balls[self->slot];
    const ball *b = &world->balls[other];
    vec2 offset = shortest_offset(world, a->position, b->position);
    double distance = vec2_length(offset);
    double closing = greater(vec2_dot(self->velocity, offset), 0) * 2 * tick_of(world);
    return (distance - a->radius - b->radius - WAKING_GAP * lesser(a->radius, b->radius)) * distance <= closing;
}

static void wake_round(carom_world *world, share *part, const body *self)
{
    const ball *subject = &world->balls[self->slot];
    uint32_t *slots = part->nearby.items;
    size_t count = gather_balls_into(world, subject, self->center, slots);
    qsort(slots, count, sizeof *slots, compare_slots);
    for (size_t i = 0; i < count; i++) {
        const ball *other = &world->balls[slots[i]];
        vec2 offset = shortest_offset(world, subject->position, other->position);
        double reach = (subject->radius + other->radius) * (1 + CONTACT_MARGIN);
        if (ball_is_asleep(other) && vec2_dot(offset, offset) < reach * reach &&
            balls_meet(world, self->slot, slots[i]) && crm_wakes(world, self, slots[i])) {
            crm_wake_island(world, slots[i]);
        }
    }
}

void crm_wake_sleepers(tick_space *space, share *part)
{
    for (uint32_t index = part->first_body; index < part->end_body; index++) {
        if (is_marked(space, index, MARK_WAKES)) {
            wake_round(space->world, part, &space->bodies.items[index]);
        }
    }
}
