/* Fetching what the next events will need, along the sorted bucket of the calendar. Each step of a fetch needs the last
 * to have arrived: the ball, its cells, its neighbours. Nothing here branches on the kind of an event. */
#ifndef CAROM_FAST_PREFETCH_H
#define CAROM_FAST_PREFETCH_H

#include "state/state.h"

/* The middle one of nine cells, and the distance between their rows. */
typedef struct cell_block {
    const cell *middle;
    size_t line;
} cell_block;

/* The cells round a ball once it has taken a step, moved off the rim of the table. */
ALWAYS_INLINE cell_block block_after(const carom_world *world, uint32_t slot, cell_step step)
{
    const ball *subject = &world->balls[slot];
    const grid_level *level = level_of(&world->index.grid, subject);
    uint32_t column = subject->column + (uint32_t)step.columns;
    uint32_t row = subject->row + (uint32_t)step.rows;
    if (UNLIKELY(is_on_rim(level->columns, level->rows, column, row))) {
        column = row = 1;
    }
    return (cell_block){&level->cells[(size_t)row * level->columns + column], level->columns};
}

/* Where an event's ball will search. */
ALWAYS_INLINE cell_block own_block(const carom_world *world, const entry *item)
{
    return block_after(world, item->slot, step_of(item->partner - PARTNER_CROSSING));
}

/* The same for its partner. If that is no ball, the ball itself stands in: it costs nothing to fetch again. */
ALWAYS_INLINE cell_block partner_block(const carom_world *world, const entry *item)
{
    uint32_t slot = item->slot ^ if_ball(item->partner, item->slot ^ item->partner);
    return block_after(world, slot, (cell_step){0, 0});
}

ALWAYS_INLINE void prefetch_balls(const carom_world *world, const entry *item)
{
    uint32_t partner = partner_ball(item->partner);
    __builtin_prefetch(&world->balls[item->slot]);
    __builtin_prefetch(&world->balls[partner]);
    __builtin_prefetch(&world->ids[if_ball(item->partner, item->slot)]);
    __builtin_prefetch(&world->ids[partner]);
}

ALWAYS_INLINE void prefetch_cells(cell_block block)
{
    const cell *line = block.middle - block.line;
#pragma GCC unroll 3
    for (size_t row = 0; row < 3; row++) {
        __builtin_prefetch(line + row * block.line - 1);
        __builtin_prefetch(line + row * block.line + 1);
    }
}

/* Few cells hold more than two balls, and an empty place costs less to fetch than to skip. */
ALWAYS_INLINE void prefetch_neighbours(const carom_world *world, cell_block block, size_t per_cell)
{
    const cell *corner = block.middle - block.line - 1;
#pragma GCC unroll 18
    for (size_t i = 0; i < 9 * per_cell; i++) {
        __builtin_prefetch(&world->balls[(uint32_t)corner[i / 3 % 3 * block.line + i % 3][i / 9]]);
    }
}

ALWAYS_INLINE void prefetch_bytes(const void *start, size_t size)
{
#pragma GCC unroll 6
    for (size_t offset = 0; offset < size + 63; offset += 64) {
        __builtin_prefetch((const char *)start + (offset < size ? offset : size - 1));
    }
}

/* Under forces a ball's motion takes more than its first line, and so does that of each neighbour. */
ALWAYS_INLINE void prefetch_traits(const carom_world *world)
{
    const calendar *agenda = &world->index.calendar;
    if (world->census.balls <= BALLS_WORTH_PREFETCHING_TRAITS || agenda->due.count - agenda->next_due <= 2) {
        return;
    }
    const entry *ahead = agenda->due.items + agenda->next_due;
    uint32_t slots[] = {ahead[1].slot, partner_ball(ahead[1].partner)};
    cell_block blocks[] = {own_block(world, ahead), partner_block(world, ahead)};
    prefetch_balls(world, &ahead[2]);
    prefetch_cells(own_block(world, &ahead[1]));
    prefetch_cells(partner_block(world, &ahead[1]));
    for (int side = 0; side < 2; side++) {
        prefetch_bytes(&world->courses[slots[side]], offsetof(ball_course, orientation));
        prefetch_bytes(&world->traits[slots[side]], offsetof(ball_traits, afloat.from));
        prefetch_bytes(&world->details[slots[side]], sizeof(ball_details));
        const cell *corner = blocks[side].middle - blocks[side].line - 1;
#pragma GCC unroll 9
        for (size_t i = 0; i < 9; i++) {
            uint32_t near = (uint32_t)corner[i / 3 * blocks[side].line + i % 3][0];
            __builtin_prefetch(&world->balls[near]);
            prefetch_bytes(&world->courses[near], sizeof(motion_segment));
        }
    }
}

/* The first eight of a list of neighbours, which ends in zeros. */
ALWAYS_INLINE void prefetch_listed(const ball *balls, const uint32_t *slots)
{
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; i++) {
        __builtin_prefetch(&balls[slots[i]]);
    }
}

/* A volley fetches the neighbours as it gathers them, since it reads them only later. */
ALWAYS_INLINE void prefetch_for_volley(const carom_world *world, calendar_reader reader)
{
    if (reader.end - reader.next > 12) {
        const entry *ahead = reader.next;
        prefetch_balls(world, &ahead[12]);
        prefetch_cells(own_block(world, &ahead[6]));
        prefetch_cells(partner_block(world, &ahead[6]));
    }
}

ALWAYS_INLINE void prefetch_ahead(const carom_world *world)
{
    const calendar *agenda = &world->index.calendar;
    size_t left = agenda->due.count - agenda->next_due;
    if (world->census.balls > BALLS_WORTH_DEEP_PREFETCHING && left > 8) {
        const entry *ahead = agenda->due.items + agenda->next_due;
        prefetch_balls(world, &ahead[8]);
        prefetch_cells(own_block(world, &ahead[5]));
        prefetch_cells(partner_block(world, &ahead[5]));
        prefetch_neighbours(world, own_block(world, &ahead[2]), 2);
        prefetch_neighbours(world, partner_block(world, &ahead[2]), 1);
    } else if (world->census.balls > BALLS_WORTH_PREFETCHING && left > 2) {
        const entry *ahead = agenda->due.items + agenda->next_due;
        prefetch_balls(world, &ahead[2]);
        prefetch_cells(own_block(world, &ahead[1]));
        prefetch_neighbours(world, own_block(world, &ahead[0]), 1);
    }
}

#endif
