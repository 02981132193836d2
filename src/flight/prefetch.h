/* Fetching what the next events will need, along the sorted bucket of the calendar. */
#ifndef CAROM_FLIGHT_PREFETCH_H
#define CAROM_FLIGHT_PREFETCH_H

#include "state/state.h"

/* Past the first count the balls no longer fit a core's own cache, and past the second they come from main memory. */
enum {
    BALLS_WORTH_PREFETCHING = 4000,
    BALLS_WORTH_DEEP_PREFETCHING = 40000
};

ALWAYS_INLINE void prefetch_cells(const carom_world *world, uint32_t slot)
{
    const ball *subject = &world->balls[slot];
    const grid_level *level = &world->grid.levels[subject->level];
    uintptr_t middle = (uintptr_t)cell_of(level, subject);
    for (int row = -1; row <= 1; row++) {
        uintptr_t line = middle + (uintptr_t)row * level->columns * sizeof(cell);
        __builtin_prefetch((const void *)(line - sizeof(cell)));
        __builtin_prefetch((const void *)(line + sizeof(cell)));
    }
}

ALWAYS_INLINE void prefetch_neighbours(const carom_world *world, uint32_t slot)
{
    const ball *subject = &world->balls[slot];
    uint32_t slots[9 * CELL_SLOTS + GRID_PADDING];
    size_t count = grid_gather_block(&world->grid.levels[subject->level], subject, slots);
    if (count != SIZE_MAX) {
        memset(slots + count, 0, 12 * sizeof *slots);
        for (size_t i = 0; i < 12; i++) {
            __builtin_prefetch(&world->balls[slots[i]]);
        }
    }
}

/* Each step of the fetch needs the last to have arrived: the ball, its cells, its neighbours. */
ALWAYS_INLINE void prefetch_deep(const carom_world *world)
{
    const calendar *agenda = &world->calendar;
    const entry *ahead = agenda->due.items + agenda->next_due;
    size_t left = agenda->due.count - agenda->next_due;
    if (left > 12) {
        __builtin_prefetch(&world->balls[ahead[12].slot]);
        __builtin_prefetch(&world->balls[ahead[12].partner < PARTNER_WALL ? ahead[12].partner : 0]);
    }
    if (left > 7) {
        prefetch_cells(world, ahead[7].slot);
        prefetch_cells(world, ahead[7].partner < PARTNER_WALL ? ahead[7].partner : ahead[7].slot);
    }
    if (left > 3) {
        prefetch_neighbours(world, ahead[3].slot);
        prefetch_neighbours(world, ahead[3].partner < PARTNER_WALL ? ahead[3].partner : ahead[3].slot);
    }
}

ALWAYS_INLINE void prefetch_next(const carom_world *world)
{
    const calendar *agenda = &world->calendar;
    const entry *ahead = agenda->due.items + agenda->next_due;
    size_t left = agenda->due.count - agenda->next_due;
    if (left > 2) {
        __builtin_prefetch(&world->balls[ahead[2].slot]);
        __builtin_prefetch(&world->balls[ahead[2].partner < PARTNER_WALL ? ahead[2].partner : 0]);
        prefetch_cells(world, ahead[1].slot);
    }
}

#endif
