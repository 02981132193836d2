/* Which balls lie within the solver's margin of a body, several at a time. */
#ifndef CAROM_RESTING_NEIGHBOURS_H
#define CAROM_RESTING_NEIGHBOURS_H

#include "detect/nearby.h"
#include "detect/wide_space.h"
#include "resting/find_contacts.h"

#include <stdlib.h>

/* A bit for each of the balls in `slots` that is near enough. Clears from `shared_flags` any that one of them lacks. */
ALWAYS_INLINE unsigned wide_within_margin(const carom_world *world, const ball *subject, const uint32_t *slots,
                                          uint8_t *shared_flags)
{
    const char *others[DOUBLE_LANES];
    for (int lane = 0; lane < DOUBLE_LANES; lane++) {
        others[lane] = (const char *)&world->balls[slots[lane]];
        *shared_flags &= world->balls[slots[lane]].flags;
    }
    wide_vec2 position;
    wide_double radius;
    wide_double mass;
    wide_load_pairs(others, offsetof(ball, position), &position.x, &position.y);
    wide_load_pairs(others, offsetof(ball, radius), &radius, &mass);
    wide_vec2 own = {wide_broadcast(subject->position.x), wide_broadcast(subject->position.y)};
    wide_vec2 offset = wide_offset(world, own, position);
    wide_double reach = (radius + subject->radius) * (1 + CONTACT_MARGIN);
    return wide_bits((wide_long)(offset.x * offset.x + offset.y * offset.y < reach * reach));
}

/* Inserts a slot among `count` sorted ones, without a branch on their values. */
ALWAYS_INLINE void insert_slot(uint32_t *slots, size_t count, uint32_t slot)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t other = slots[i];
        slots[i] = other < slot ? other : slot;
        slot = other < slot ? slot : other;
    }
    slots[count] = slot;
}

enum {
    MASK_BITS = 64
};

/* A bit for each of up to MASK_BITS balls that is a sleeper or a higher supported ball, and is within the margin. */
ALWAYS_INLINE uint64_t sift_neighbours(const tick_space *space, uint32_t index, const uint32_t *slots, size_t count)
{
    const carom_world *world = space->world;
    count = count < MASK_BITS ? count : MASK_BITS;
    uint32_t own_slot = space->bodies.items[index].slot;
    uint64_t near = 0;
    uint64_t wanted = 0;
    uint8_t shared_flags = BALL_SUPPORTED;
    for (size_t i = 0; i < count; i += DOUBLE_LANES) {
        int4 four;
        memcpy(&four, slots + i, sizeof four);
        near |= (uint64_t)wide_within_margin(world, &world->balls[own_slot], slots + i, &shared_flags) << i;
        wanted |= (uint64_t)int4_bits(four > (int32_t)own_slot) << i;
    }
    /* Not all are supported: a sleeper counts whatever its slot, and a free ball is left to events. */
    for (size_t i = 0; UNLIKELY(shared_flags == 0) && i < count; i++) {
        const ball *other = &world->balls[slots[i]];
        wanted = (wanted & ~((uint64_t)ball_is_free(other) << i)) | (uint64_t)ball_is_asleep(other) << i;
        set_mark(space, index, ball_is_free(other) ? MARK_BY_FREE : 0);
    }
    return near & wanted;
}

/* The balls in the cells round a body. */
typedef struct neighbourhood {
    uint32_t *slots;
    size_t count;
    uint64_t near; /* sift_neighbours() of the first MASK_BITS */
} neighbourhood;

/* Finds the neighbourhoods of a few bodies from `first` on, and returns how many. Each step is taken for all of them
 * before the next, so that the processor never waits for one body's answer to learn where a loop ends. */
ALWAYS_INLINE uint32_t find_neighbourhoods(const tick_space *space, tick_slice *slice, uint32_t first,
                                           neighbourhood *found)
{
    const carom_world *world = space->world;
    uint32_t most = slice->end_body - first < BODIES_AT_ONCE ? slice->end_body - first : BODIES_AT_ONCE;
    uint32_t *slots = slice->nearby.items;
    uint32_t count = 0;
    for (const uint32_t *full = slots + NEIGHBOURS_AT_ONCE; count < most && slots <= full; count++) {
        const body *self = &space->bodies.items[first + count];
        size_t gathered = gather_balls_into(world, &world->balls[self->slot], self->center, slots);
        int4 padding = (int4){0} + (int32_t)self->slot; /* fills the last lanes with a ball that is never wanted */
        memcpy(slots + gathered, &padding, sizeof padding);
        found[count] = (neighbourhood){.slots = slots, .count = gathered};
        slots += gathered + 4;
    }
    slice->candidates += (size_t)(slots - slice->nearby.items) - 4 * (size_t)count;
    for (uint32_t i = 0; i < count; i++) {
        found[i].near = sift_neighbours(space, first + i, found[i].slots, found[i].count);
    }
    return count;
}

/* Leaves a body's neighbours at the front of its slots, in order, and returns their number. */
ALWAYS_INLINE size_t sort_neighbours(const tick_space *space, uint32_t index, neighbourhood around)
{
    size_t kept = 0;
    if (!UNLIKELY(around.count > MASK_BITS)) {
        for (; around.near != 0; around.near &= around.near - 1) {
            insert_slot(around.slots, kept++, around.slots[__builtin_ctzll(around.near)]);
        }
        return kept;
    }
    for (size_t first = 0; first < around.count; first += MASK_BITS) {
        uint64_t near = sift_neighbours(space, index, around.slots + first, around.count - first);
        for (; near != 0; near &= near - 1) {
            around.slots[kept++] = around.slots[first + (size_t)__builtin_ctzll(near)];
        }
    }
    qsort(around.slots, kept, sizeof *around.slots, compare_slots);
    return kept;
}

#endif
