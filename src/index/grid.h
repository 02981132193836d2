/* Which balls are near which: levels of cells, each three times as wide as the last, for balls of any mix of sizes.
 *
 * A level's table of cells repeats over the plane, so open space needs no more than a box does. Balls that share a
 * cell from afar only cost a test. No choice made here changes a result. */
#ifndef CAROM_INDEX_GRID_H
#define CAROM_INDEX_GRID_H

#include "base/memory.h"
#include "base/tuning.h"
#include "body/ball.h"
#include "math/roots.h"
#include "math/simd.h"

enum {
    CELL_SLOTS = 4,
    GRID_LEVELS = 24,
    GRID_PADDING = 16,
    NO_STEP = 4 /* as a direction */
};

/* Slots fill from the front, and 0 is empty. A negative last one is minus the index of a cell that holds more. */
typedef int4 cell;

typedef struct grid_level {
    cell *cells;
    uint32_t columns, rows;
    vec2 size;               /* of a cell */
    vec2 span, inverse_span; /* of the table */
    double largest;          /* radius */
    size_t population;
    bool snug;             /* the nine cells round a ball hold all its neighbours on this level */
    bool has_few;          /* `few` lists its whole population */
    _Alignas(32) cell few; /* which pads a level to 128 bytes, so that a shift finds it */
} grid_level;

typedef struct grid {
    vec2 origin;
    vec2 extent; /* of the bounds, or of the balls on an open plane */
    vec2 focus;  /* the size of the part of that which has balls, if it is known to be small; else zero */
    bool periodic;
    double base; /* the least width of a cell */
    double largest;
    size_t planned; /* the population that the tables were sized for */
    uint8_t used[GRID_LEVELS];
    int used_count;
    ARRAY(cell) overflow;
    int32_t free_overflow;
    grid_level levels[GRID_LEVELS];
} grid;

/* The level for a ball of this size, so far from the origin. */
int crm_grid_level_for(const grid *space, double radius, vec2 position);

/* Makes a level's table, for about so many balls, unless it has one. */
bool crm_grid_open_level(grid *space, memory *heap, int index, size_t population);

/* Enters a ball that is now at `position`. False if memory ran out. */
bool crm_grid_insert(grid *space, memory *heap, ball *balls, uint32_t slot, vec2 position);

void crm_grid_remove(grid *space, const ball *balls, uint32_t slot);

/* Frees all, and leaves a grid with no levels. */
void crm_grid_free(grid *space, memory *heap);

/* Writes the slots of all balls, `subject` among them, that can come near `subject` while none leaves its cell. Its
 * cell is centred on `center`. There must be room for every ball and GRID_PADDING more, which may be overwritten. */
size_t crm_grid_gather(const grid *space, const ball *subject, vec2 center, uint32_t *found);

/* Adds the neighbours on the other levels to the `count` that are in `found`. */
size_t crm_grid_gather_other_levels(const grid *space, const ball *subject, vec2 center, uint32_t *found, size_t count);

/* Calls `visit` once for each ball that may be near a region while it stays in its cell. */
void crm_grid_visit(const grid *space, box region, void (*visit)(void *context, uint32_t slot), void *context);

bool crm_cell_add_overflowing(grid *space, memory *heap, cell *head, uint32_t slot);
void crm_cell_remove_overflowing(grid *space, cell *head, uint32_t slot);

ALWAYS_INLINE size_t cell_count(cell slots)
{
#ifdef __wasm__
    return (size_t)__builtin_popcount(int4_bits(slots > 0));
#else
    static const size_t count_of_mask[] = {[1] = 1, [3] = 2, [7] = 3, [15] = 4};
    return count_of_mask[int4_bits(slots > 0)];
#endif
}

ALWAYS_INLINE const grid_level *level_of(const grid *space, const ball *subject)
{
    return &space->levels[subject->level];
}

ALWAYS_INLINE cell *cell_of(const grid_level *level, const ball *subject)
{
    return &level->cells[(size_t)subject->row * level->columns + subject->column];
}

/* Whether a cell is off a table of this size, or some of those round it are on its other side. */
ALWAYS_INLINE bool is_on_rim(uint32_t columns, uint32_t rows, uint32_t column, uint32_t row)
{
    return column - 1 >= columns - 2 || row - 1 >= rows - 2;
}

typedef struct cell_step {
    int32_t columns, rows;
} cell_step;

/* Bit 0 of a direction is set if backwards, and bit 1 if along y. Any from NO_STEP up is no step. */
ALWAYS_INLINE cell_step step_of(uint32_t direction)
{
    static const cell_step steps[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {0, 0}};
    return steps[direction < NO_STEP ? direction : NO_STEP];
}

ALWAYS_INLINE bool cell_add(grid *space, memory *heap, cell *head, uint32_t slot)
{
    if (UNLIKELY((*head)[CELL_SLOTS - 1] != 0)) {
        return crm_cell_add_overflowing(space, heap, head, slot);
    }
    /* The whole cell is stored, since a load of it would have to wait for a store to one lane. */
    *head = (cell){(int32_t)slot, (*head)[0], (*head)[1], (*head)[2]};
    return true;
}

/* The cell must hold the slot, and not overflow. */
ALWAYS_INLINE cell cell_without(cell slots, uint32_t slot)
{
    int32_t place = __builtin_ctz(int4_bits(slots == (int32_t)slot));
    int4 stays = (int4){0, 1, 2, 3} < place;
    return (slots & stays) | ((cell){slots[1], slots[2], slots[3], 0} & ~stays);
}

ALWAYS_INLINE void cell_remove(grid *space, cell *head, uint32_t slot)
{
    cell slots = *head;
    if (UNLIKELY(slots[CELL_SLOTS - 1] < 0)) {
        crm_cell_remove_overflowing(space, head, slot);
        return;
    }
    *head = cell_without(slots, slot);
}

/* The centre of a ball's cell, in the repeat of the table that is nearest to `position`. */
ALWAYS_INLINE double2 grid_cell_center(const grid *space, const grid_level *level, const ball *subject,
                                       double2 position)
{
    double2 place = {subject->column, subject->row};
    double2 first = double2_load(&space->origin) + (place + 0.5) * double2_load(&level->size);
    double2 repeats = ((position - first) * double2_load(&level->inverse_span) + ROUNDING_SHIFT) - ROUNDING_SHIFT;
    return first + double2_load(&level->span) * repeats;
}

/* Moves a ball to the next cell in a direction. */
ALWAYS_INLINE bool grid_step(grid *space, memory *heap, ball *subject, uint32_t slot, unsigned direction)
{
    cell_step step = step_of(direction % 4);
    const grid_level *level = level_of(space, subject);
    cell *from = cell_of(level, subject);
    uint32_t column = subject->column + (uint32_t)step.columns;
    uint32_t row = subject->row + (uint32_t)step.rows;
    if (UNLIKELY(column >= level->columns || row >= level->rows)) {
        column = (column + level->columns) % level->columns;
        row = (row + level->rows) % level->rows;
    }
    subject->column = (uint16_t)column;
    subject->row = (uint16_t)row;
    cell *to = cell_of(level, subject);
    cell_remove(space, from, slot);
    return cell_add(space, heap, to, slot);
}

/* Gathers nine cells without a branch, by their offsets from the middle one. SIZE_MAX if one of them overflows. */
ALWAYS_INLINE size_t gather_cells(const cell *middle, const ptrdiff_t rows[3], const ptrdiff_t columns[3],
                                  uint32_t *found)
{
    /* All loads come first, or each would wait for the address of the store before it. */
    cell block[9];
    cell any = {0};
#pragma GCC unroll 9
    for (int i = 0; i < 9; i++) {
        block[i] = (middle + rows[i / 3])[columns[i % 3]];
        any |= block[i];
    }
#ifdef __wasm__ /* whose compiler would otherwise move the loads down between the stores */
    if (any[CELL_SLOTS - 1] < 0) {
        return SIZE_MAX;
    }
#endif
    size_t count = 0;
#pragma GCC unroll 9
    for (int i = 0; i < 9; i++) {
        cell slots = block[i];
        memcpy(found + count, &slots, sizeof slots);
        count += cell_count(slots);
    }
    return any[CELL_SLOTS - 1] < 0 ? SIZE_MAX : count;
}

/* Gathers the nine cells round a ball. SIZE_MAX if one overflows, or if they lie on both sides of the table. */
ALWAYS_INLINE size_t grid_gather_block(const grid_level *level, const ball *subject, uint32_t *found)
{
    if (UNLIKELY(is_on_rim(level->columns, level->rows, subject->column, subject->row))) {
        return SIZE_MAX;
    }
    ptrdiff_t line = (ptrdiff_t)level->columns;
    return gather_cells(cell_of(level, subject), (ptrdiff_t[]){-line, 0, line}, (ptrdiff_t[]){-1, 0, 1}, found);
}

/* Adds to the `count` in `found` all the balls of the other levels, if they are few. Otherwise SIZE_MAX. */
ALWAYS_INLINE size_t grid_add_few(const grid *space, const grid_level *own, uint32_t *found, size_t count)
{
    if (!UNLIKELY(space->used_count > 1) || count == SIZE_MAX) {
        return count;
    }
    for (int i = 0; i < space->used_count; i++) {
        const grid_level *level = &space->levels[space->used[i]];
        if (level == own) {
            continue;
        }
        if (!level->has_few) {
            return SIZE_MAX;
        }
        memcpy(found + count, &level->few, sizeof level->few);
        count += level->population;
    }
    return count;
}

/* As crm_grid_gather() where that is a matter of nine cells and of levels with few balls. Otherwise SIZE_MAX. */
ALWAYS_INLINE size_t grid_gather_quickly(const grid *space, const grid_level *own, const ball *subject, uint32_t *found)
{
    return grid_add_few(space, own, found, UNLIKELY(!own->snug) ? SIZE_MAX : grid_gather_block(own, subject, found));
}

ALWAYS_INLINE size_t grid_gather(const grid *space, const ball *subject, vec2 center, uint32_t *found)
{
    const grid_level *level = &space->levels[subject->level];
    size_t count = level->snug ? grid_gather_block(level, subject, found) : SIZE_MAX;
    if (UNLIKELY(count == SIZE_MAX)) {
        return crm_grid_gather(space, subject, center, found);
    }
    return space->used_count == 1 ? count : crm_grid_gather_other_levels(space, subject, center, found, count);
}

#endif
