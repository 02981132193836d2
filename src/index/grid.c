/* Sizing the levels of the grid, and all but the quickest ways into it. */
#include "index/grid.h"

enum {
    FEWEST_COLUMNS = 4,
    MOST_COLUMNS = 65535,
    FEWEST_PERIODIC_COLUMNS = 8
};

static double level_width(const grid *space, int index)
{
    double width = space->base;
    for (int i = 0; i < index; i++) {
        width *= 3;
    }
    return width;
}

int crm_grid_level_for(const grid *space, double radius, vec2 position)
{
    double needed = greater(2 * GRID_REACH * radius, GRID_FINEST_SHARE * vec2_taxicab(position));
    int index = 0;
    for (double width = space->base; width < needed && index + 1 < GRID_LEVELS; width *= 3) {
        index++;
    }
    return index;
}

/* Sizes one axis of a table, which repeats `folds` times over the extent. A period must hold whole repeats. */
static uint32_t plan_axis(double extent, double width, double folds, bool periodic, double *size)
{
    double whole = periodic ? greater(floor(extent / width), FEWEST_PERIODIC_COLUMNS) : floor(extent / width) + 3;
    double count = clamp(floor(whole / folds), FEWEST_COLUMNS, MOST_COLUMNS);
    *size = periodic ? extent / (count * floor(whole / count)) : width;
    return (uint32_t)count;
}

bool crm_grid_open_level(grid *space, memory *heap, int index, size_t population)
{
    grid_level *level = &space->levels[index];
    if (level->cells != NULL) {
        return true;
    }
    double width = level_width(space, index);
    vec2 whole = {space->extent.x / width + 3, space->extent.y / width + 3};
    double balls = (double)population;
    double most_cells =
        lesser(GRID_CELLS_EACH * balls, GRID_CELLS_EACH_OF_MANY * balls + GRID_CHEAP_CELLS) + GRID_SPARE_CELLS;
    double excess = greater(whole.x * whole.y / most_cells, 1);
    double folds_x = clamp(sqrt(excess), excess * FEWEST_COLUMNS / whole.y, greater(whole.x / FEWEST_COLUMNS, 1));
    folds_x = clamp(folds_x, 1, excess);
    double folds_y = excess / folds_x;
    if (space->focus.x > 0) {
        folds_x = greater(floor(space->extent.x / space->focus.x), 1);
        folds_y = greater(floor(space->extent.y / space->focus.y), 1);
    }
    *level = (grid_level){.has_few = true};
    level->columns = plan_axis(space->extent.x, width, folds_x, space->periodic, &level->size.x);
    level->rows = plan_axis(space->extent.y, width, folds_y, space->periodic, &level->size.y);
    level->span = (vec2){level->size.x * level->columns, level->size.y * level->rows};
    level->inverse_span = (vec2){1 / level->span.x, 1 / level->span.y};
    level->cells = crm_allocate_zeroed(heap, (size_t)level->columns * level->rows, sizeof(cell));
    if (level->cells == NULL) {
        return false;
    }
    space->used[space->used_count++] = (uint8_t)index;
    return true;
}

/* The column or row, in the table, of a place so many cells from the origin. */
static uint32_t fold(double cells, uint32_t count)
{
    if (cells >= 0 && cells < INT32_MAX) {
        return (uint32_t)cells % count;
    }
    cells = floor(cells);
    return (uint32_t)clamp(cells - count * floor(cells / count), 0, count - 1);
}

bool crm_cell_add_overflowing(grid *space, memory *heap, cell *head, uint32_t slot)
{
    if ((*head)[CELL_SLOTS - 1] < 0 && cell_count(*head) < CELL_SLOTS - 1) {
        (*head)[cell_count(*head)] = (int32_t)slot;
        return true;
    }
    int32_t spare = space->free_overflow;
    if (spare != 0) {
        space->free_overflow = space->overflow.items[spare][0];
    } else {
        spare = space->overflow.count > 0 ? (int32_t)space->overflow.count : 1;
        if (!ARRAY_RESERVE(heap, space->overflow, (size_t)spare + 1)) {
            return false;
        }
        space->overflow.count = (size_t)spare + 1;
    }
    space->overflow.items[spare] = *head;
    *head = (cell){(int32_t)slot, 0, 0, -spare};
    return true;
}

void crm_cell_remove_overflowing(grid *space, cell *head, uint32_t slot)
{
    cell *holder = head;
    while (int4_bits(*holder == (int32_t)slot) == 0) {
        holder = &space->overflow.items[-(*holder)[CELL_SLOTS - 1]];
    }
    size_t last = cell_count(*head) - 1;
    (*holder)[__builtin_ctz(int4_bits(*holder == (int32_t)slot))] = (*head)[last];
    (*head)[last] = 0;
    if (last == 0) {
        int32_t emptied = -(*head)[CELL_SLOTS - 1];
        *head = space->overflow.items[emptied];
        space->overflow.items[emptied][0] = space->free_overflow;
        space->free_overflow = emptied;
    }
}

bool crm_grid_insert(grid *space, memory *heap, ball *balls, uint32_t slot, vec2 position)
{
    ball *subject = &balls[slot];
    int index = crm_grid_level_for(space, subject->radius, position);
    if (!crm_grid_open_level(space, heap, index, space->planned)) {
        return false;
    }
    grid_level *level = &space->levels[index];
    subject->level = (uint8_t)index;
    subject->column = (uint16_t)fold((position.x - space->origin.x) / level->size.x, level->columns);
    subject->row = (uint16_t)fold((position.y - space->origin.y) / level->size.y, level->rows);
    level->largest = greater(level->largest, subject->radius);
    level->snug = 2 * GRID_REACH * level->largest <= lesser(level->size.x, level->size.y);
    space->largest = greater(space->largest, subject->radius);
    level->has_few = level->has_few && level->population < CELL_SLOTS;
    if (level->has_few) {
        level->few[level->population] = (int32_t)slot;
    }
    level->population++;
    return cell_add(space, heap, cell_of(level, subject), slot);
}

void crm_grid_remove(grid *space, const ball *balls, uint32_t slot)
{
    grid_level *level = &space->levels[balls[slot].level];
    cell_remove(space, cell_of(level, &balls[slot]), slot);
    if (level->has_few) {
        cell_remove(space, &level->few, slot);
    }
    level->population--;
}

void crm_grid_free(grid *space, memory *heap)
{
    for (int i = 0; i < space->used_count; i++) {
        crm_free(heap, space->levels[space->used[i]].cells);
        space->levels[space->used[i]].cells = NULL;
    }
    ARRAY_FREE(heap, space->overflow);
    space->used_count = space->free_overflow = 0;
    space->largest = 0;
}

/* The cells of a level that can hold a ball which reaches into a region, each once. */
typedef struct cell_range {
    uint32_t column, row, columns, rows;
} cell_range;

static cell_range cells_near(const grid *space, const grid_level *level, box region)
{
    double reach = GRID_REACH * level->largest + (HALF_CELL - 0.5) * level->size.x;
    box wide = box_shift(box_grow(region, reach), vec2_negate(space->origin));
    vec2 first = {floor(wide.min.x / level->size.x), floor(wide.min.y / level->size.y)};
    vec2 last = {floor(wide.max.x / level->size.x), floor(wide.max.y / level->size.y)};
    return (cell_range){fold(first.x, level->columns), fold(first.y, level->rows),
                        (uint32_t)lesser(last.x - first.x + 1, level->columns),
                        (uint32_t)lesser(last.y - first.y + 1, level->rows)};
}

static uint32_t next_index(uint32_t index, uint32_t count)
{
    return index + 1 == count ? 0 : index + 1;
}

/* Calls `take` for each cell of a level near a region, and for each that it overflows into. */
ALWAYS_INLINE void walk_cells(const grid *space, const grid_level *level, box region, void (*take)(void *, cell),
                              void *context)
{
    cell_range range = cells_near(space, level, region);
    for (uint32_t y = 0, row = range.row; y < range.rows; y++, row = next_index(row, level->rows)) {
        const cell *line = level->cells + (size_t)row * level->columns;
        for (uint32_t x = 0, column = range.column; x < range.columns; x++) {
            for (cell slots = line[column];; slots = space->overflow.items[-slots[CELL_SLOTS - 1]]) {
                take(context, slots);
                if (slots[CELL_SLOTS - 1] >= 0) {
                    break;
                }
            }
            column = next_index(column, level->columns);
        }
    }
}

ALWAYS_INLINE void append_cell(void *context, cell slots)
{
    uint32_t **end = context;
    memcpy(*end, &slots, sizeof slots);
    *end += cell_count(slots);
}

static size_t gather_level(const grid *space, const grid_level *level, box region, uint32_t *found, size_t count)
{
    uint32_t *end = found + count;
    walk_cells(space, level, region, append_cell, &end);
    return (size_t)(end - found);
}

/* All that a ball can reach from within its cell. */
static box reach_of(const grid *space, const ball *subject, vec2 center)
{
    vec2 half = vec2_scale(space->levels[subject->level].size, HALF_CELL);
    return box_grow((box){vec2_sub(center, half), vec2_add(center, half)}, GRID_REACH * subject->radius);
}

size_t crm_grid_gather_other_levels(const grid *space, const ball *subject, vec2 center, uint32_t *found, size_t count)
{
    for (int i = 0; i < space->used_count; i++) {
        const grid_level *level = &space->levels[space->used[i]];
        if (space->used[i] == subject->level || level->population == 0) {
            continue;
        }
        if (level->has_few) {
            memcpy(found + count, &level->few, sizeof level->few);
            count += level->population;
        } else {
            count = gather_level(space, level, reach_of(space, subject, center), found, count);
        }
    }
    return count;
}

/* The offset of the cell before or after one, on an axis that has so many. */
static ptrdiff_t step_round(uint32_t index, int step, uint32_t count)
{
    return index + (uint32_t)step < count ? step : -step * (ptrdiff_t)(count - 1);
}

size_t crm_grid_gather(const grid *space, const ball *subject, vec2 center, uint32_t *found)
{
    const grid_level *level = &space->levels[subject->level];
    ptrdiff_t line = (ptrdiff_t)level->columns;
    ptrdiff_t rows[] = {line * step_round(subject->row, -1, level->rows), 0,
                        line * step_round(subject->row, 1, level->rows)};
    ptrdiff_t columns[] = {step_round(subject->column, -1, level->columns), 0,
                           step_round(subject->column, 1, level->columns)};
    size_t count = level->snug ? gather_cells(cell_of(level, subject), rows, columns, found) : SIZE_MAX;
    if (count == SIZE_MAX) {
        count = gather_level(space, level, reach_of(space, subject, center), found, 0);
    }
    return crm_grid_gather_other_levels(space, subject, center, found, count);
}

static void visit_cell(const grid *space, cell slots, void (*visit)(void *context, uint32_t slot), void *context)
{
    for (;; slots = space->overflow.items[-slots[CELL_SLOTS - 1]]) {
        for (size_t i = 0; i < cell_count(slots); i++) {
            visit(context, (uint32_t)slots[i]);
        }
        if (slots[CELL_SLOTS - 1] >= 0) {
            return;
        }
    }
}

void crm_grid_visit(const grid *space, box region, void (*visit)(void *context, uint32_t slot), void *context)
{
    for (int i = 0; i < space->used_count; i++) {
        const grid_level *level = &space->levels[space->used[i]];
        cell_range range = cells_near(space, level, region);
        for (uint32_t y = 0, row = range.row; y < range.rows; y++, row = next_index(row, level->rows)) {
            const cell *line = level->cells + (size_t)row * level->columns;
            for (uint32_t x = 0, column = range.column; x < range.columns; x++) {
                visit_cell(space, line[column], visit, context);
                column = next_index(column, level->columns);
            }
        }
    }
}
