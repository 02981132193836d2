/* Puts the listed balls in the order that their bodies will have, and cuts that into slices. It follows from the stored
 * state alone: by slot, or where there are enough to share among threads, by square blocks of the plane and then by
 * slot. */
#include "resting/workspace.h"

#include <stdlib.h>

void crm_cut_slices(tick_space *space, size_t count)
{
    for (int number = 0; number < count_slices(space); number++) {
        tick_slice *slice = &space->slices[number];
        slice->first_body = number > 0 ? slice[-1].end_body : 1;
        slice->end_body = 1 + (uint32_t)((uint64_t)count * (uint64_t)(number + 1) / (uint64_t)count_slices(space));
    }
}

/* As a rule only the newly listed balls, at the end, are out of order. They are sorted in `room` and merged in. */
static void sort_listed(carom_world *world, uint32_t *room)
{
    uint32_t *slots = world->contacts.listed.items;
    size_t sorted = 1;
    while (sorted < world->contacts.listed.count && slots[sorted - 1] < slots[sorted]) {
        sorted++;
    }
    if (sorted >= world->contacts.listed.count) {
        return;
    }
    size_t rest = world->contacts.listed.count - sorted;
    uint32_t *late = memcpy(room, slots + sorted, rest * sizeof *slots);
    qsort(late, rest, sizeof *late, compare_slots);
    for (size_t place = world->contacts.listed.count; rest > 0;) {
        slots[--place] = sorted > 0 && slots[sorted - 1] > late[rest - 1] ? slots[--sorted] : late[--rest];
    }
}

/* The column or the row of a block, in 16 bits, with the origin in their middle. The sum is positive, so the cast
 * rounds it down. */
static uint64_t block_at(double place)
{
    return (uint16_t)(int64_t)(clamp(place, -FARTHEST_BLOCK, FARTHEST_BLOCK) + FARTHEST_BLOCK + INT16_MAX);
}

static void find_keys(void *context, int number)
{
    tick_space *space = context;
    const carom_world *world = space->world;
    const uint32_t *slots = world->contacts.listed.items;
    uint64_t *keys = space->keys.items;
    double scale = space->blocks_per_length;
    for (uint32_t i = space->slices[number].first_body - 1, end = space->slices[number].end_body - 1; i < end; i++) {
        vec2 position = world->supports[slots[i]].planned_end; /* which a tick that starts again finds unchanged */
        keys[i] = block_at(position.x * scale) << 48 | block_at(position.y * scale) << 32 | slots[i];
    }
}

static int compare_keys(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

/* Most are in order from the last tick. Each pair that is not is put aside, and those are sorted and merged in. */
static void sort_by_keys(uint32_t *slots, uint64_t *keys, size_t count)
{
    uint64_t *aside = keys + count;
    size_t kept = 0;
    size_t rest = 0;
    for (size_t i = 0; i < count; i++) {
        if (UNLIKELY(kept > 0 && keys[i] < keys[kept - 1])) {
            aside[rest++] = keys[--kept];
            aside[rest++] = keys[i];
        } else {
            keys[kept++] = keys[i];
        }
    }
    if (rest == 0) {
        return;
    }
    qsort(aside, rest, sizeof *aside, compare_keys);
    for (size_t place = count; place-- > 0;) {
        bool takes_kept = rest == 0 || (kept > 0 && keys[kept - 1] > aside[rest - 1]);
        slots[place] = (uint32_t)(takes_kept ? keys[--kept] : aside[--rest]);
    }
}

/* The high half of a double grows nearly as its logarithm, and sums of those do not depend on their order. */
static void sum_sizes(void *context, int number)
{
    tick_space *space = context;
    const carom_world *world = space->world;
    tick_slice *slice = &space->slices[number];
    uint64_t sum = 0;
    for (uint32_t i = slice->first_body - 1, end = slice->end_body - 1; i < end; i++) {
        uint32_t slot = world->contacts.listed.items[i];
        double radius = ball_radius(world, slot);
        uint64_t bits = 0;
        memcpy(&bits, &radius, sizeof bits);
        sum += ball_is_supported(&world->balls[slot]) ? bits >> 32 : 0;
    }
    slice->size_sum = sum;
}

/* About the geometric mean, over the supported balls. */
static double typical_radius(tick_space *space)
{
    crm_share_job(space->crew, sum_sizes, space);
    uint64_t bits = 0;
    for (int number = 0; number < count_slices(space); number++) {
        bits += space->slices[number].size_sum;
    }
    bits = bits / space->world->census.supported << 32;
    double radius = 0;
    memcpy(&radius, &bits, sizeof radius);
    return radius;
}

bool crm_order_listed(tick_space *space)
{
    carom_world *world = space->world;
    size_t count = world->contacts.listed.count;
    if (world->census.supported < BODIES_IN_BLOCKS) {
        sort_listed(world, space->slots.items);
        return true;
    }
    if (!ARRAY_RESERVE(&world->heap, space->keys, 2 * count)) {
        return false;
    }
    crm_cut_slices(space, count);
    int exponent = 0; /* a power of two, so that the blocks seldom change */
    frexp(BLOCK_RADII * typical_radius(space), &exponent);
    space->blocks_per_length = ldexp(1, -exponent);
    crm_share_job(space->crew, find_keys, space);
    sort_by_keys(world->contacts.listed.items, space->keys.items, count);
    return true;
}
