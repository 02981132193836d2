/* The first step of a volley, which goes event by event, so that each search gets the neighbours of its own instant. */
#ifndef CAROM_FAST_VOLLEY_TAKE_H
#define CAROM_FAST_VOLLEY_TAKE_H

#include "fast/prefetch.h"
#include "fast/volley.h"
#include "fast/wide_gather.h"

/* The level of the grid that has all but a few balls, as a gathering needs it. */
typedef struct main_level {
    const cell *cells;
    uint32_t columns, rows;
    uint8_t index;
    bool is_alone;
    bool prefetches;
} main_level;

ALWAYS_INLINE main_level main_level_of(const carom_world *world, const volley *run)
{
    const grid *space = &world->index.grid;
    return (main_level){run->level->cells,      run->level->columns,
                        run->level->rows,       (uint8_t)(run->level - space->levels),
                        space->used_count == 1, world->census.balls > BALLS_WORTH_DEEP_PREFETCHING};
}

/* A ball that needs a search. */
typedef struct seeker {
    const ball *subject;
    uint32_t slot;
    uint32_t known; /* the ball that it has just hit */
    bool has_hit;
} seeker;

/* Writes a search at a place in the list, but for its stamp. False if the ball is on another level, or has too many
 * neighbours. */
ALWAYS_INLINE bool write_search(carom_world *world, main_level level, search_list *list, size_t index, seeker one,
                                double now)
{
    if (UNLIKELY(one.subject->level != level.index)) {
        return false;
    }
    uint32_t *found = (uint32_t *)&list->neighbours + index * VOLLEY_NEIGHBOURS;
#pragma GCC unroll 8
    for (size_t i = 0; i < VOLLEY_NEIGHBOURS; i += FLOAT_LANES) {
        *(volatile wide_int *)(found + i) = (wide_int){0}; /* volatile, or compilers call memset() */
    }
    uint32_t column = one.subject->column;
    uint32_t row = one.subject->row;
    list->slots[index] = one.slot;
    list->times[index] = now;
    list->cells[index] = column | row << 16;
    size_t count = SIZE_MAX;
    if (!UNLIKELY(is_on_rim(level.columns, level.rows, column, row))) {
        const cell *middle = level.cells + (row * level.columns + column);
        count = gather_strangers(middle, (ptrdiff_t)level.columns, one.slot, one.known, one.has_hit, found);
        if (UNLIKELY(!level.is_alone)) {
            count = grid_add_few(&world->index.grid, &world->index.grid.levels[level.index], found, count);
        }
    }
    if (UNLIKELY(count >= VOLLEY_NEIGHBOURS)) {
        count = crm_gather_for_volley(world, one.slot, one.known, now, found);
        if (count >= VOLLEY_NEIGHBOURS) {
            return false;
        }
    }
    if (UNLIKELY(level.prefetches)) {
        prefetch_listed(world->balls, found);
    }
    list->sizes[index] = (uint32_t)count;
    return true;
}

/* These two write from `index` on. False, with nothing done, if the event must go by itself. */
ALWAYS_INLINE bool take_hit(carom_world *world, main_level level, ball *balls, search_list *list, size_t index,
                            const entry *due)
{
    double now = due->time;
    uint32_t first = due->slot < due->partner ? due->slot : due->partner;
    uint32_t second = due->slot < due->partner ? due->partner : due->slot;
    ball *a = &balls[first];
    ball *b = &balls[second];
    if (UNLIKELY(a->stamp >= UINT16_MAX - 1 || b->stamp >= UINT16_MAX - 1 || /* taking it back needs one more */
                 !write_search(world, level, list, index, (seeker){a, first, second, true}, now) ||
                 !write_search(world, level, list, index + 1, (seeker){b, second, first, true}, now))) {
        return false;
    }
    list->stamps[index] = ++a->stamp;
    list->stamps[index + 1] = ++b->stamp;
    return true;
}

ALWAYS_INLINE bool take_other(carom_world *world, main_level level, ball *balls, volley *run, size_t index,
                              const entry *due)
{
    uint32_t slot = due->slot;
    unsigned direction = NO_STEP;
    if (due->partner >= PARTNER_WALL) {
        direction = due->partner - PARTNER_CROSSING;
        if (UNLIKELY(due->partner < PARTNER_CROSSING || !step_to_cell(world, slot, direction))) {
            return false;
        }
        world->index.load.crossings++;
    }
    if (UNLIKELY(index == MOST_IN_VOLLEY ||
                 !write_search(world, level, &run->others, index, (seeker){&balls[slot], slot, 0, false}, due->time))) {
        crm_step_back(world, slot, direction);
        return false;
    }
    run->others.stamps[index] = due->stamp;
    run->steps[index] = (uint8_t)direction;
    return true;
}

/* Takes events up to and at `limit`, until it has `size` searches and those after hits fill their lanes. False if it
 * stops sooner. */
static __attribute__((noinline)) bool take_events(carom_world *world, volley *run, size_t size, double limit)
{
    calendar *agenda = &world->index.calendar;
    ball *balls = world->balls;
    main_level level = main_level_of(world, run);
    size_t after_hits = 0;
    size_t others = 0;
    double last = world->clock.now;

    calendar_reader reader = begin_reading(agenda, limit);
    const entry *due = NULL;
    entry room;
    while (after_hits + others < size || after_hits % DOUBLE_LANES != 0) {
        due = read_entry(agenda, &reader, balls, limit, &room);
        if (due == NULL) {
            break;
        }
        if (UNLIKELY(level.prefetches)) {
            prefetch_for_volley(world, reader);
        }
        if (balls[due->slot].stamp != due->stamp) {
            continue;
        }
        if (UNLIKELY(due->time <= last)) {
            break;
        }
        last = due->time;
        if (due->partner < PARTNER_WALL && balls[due->partner].stamp == due->partner_stamp) {
            if (!take_hit(world, level, balls, &run->after_hits, after_hits, due)) {
                break;
            }
            after_hits += 2;
        } else {
            if (!take_other(world, level, balls, run, others, due)) {
                break;
            }
            others++;
        }
    }
    end_reading(agenda, reader);
    run->after_hits.count = after_hits;
    run->others.count = others;
    bool is_full = after_hits + others >= size && after_hits % DOUBLE_LANES == 0;
    if (!is_full && due != NULL) {
        crm_calendar_push_heap(agenda, *due);
    }
    return is_full;
}

/* Takes searches for the balls from a slot on that have no event yet, and returns the next slot. */
static __attribute__((noinline)) uint32_t take_unpredicted(carom_world *world, volley *run, uint32_t slot)
{
    main_level level = main_level_of(world, run);
    search_list *list = &run->others;
    for (list->count = 0; slot < world->census.slots && list->count < MOST_IN_VOLLEY; slot++) {
        const ball *subject = &world->balls[slot];
        if (ball_is_removed(subject)) {
            continue;
        }
        if (write_search(world, level, list, list->count, (seeker){subject, slot, 0, false}, world->clock.now)) {
            list->stamps[list->count++] = subject->stamp;
        } else {
            crm_predict(world, slot);
        }
    }
    return slot;
}

#endif
