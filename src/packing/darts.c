/* Places discs at random, the largest first, by trying places until one is free. Each try is a dart. */
#include "packing/methods.h"

/* Discs within a factor of two in size share a grid. Larger ones are placed first, so a dart looks only at cells at
 * least as large as itself, whatever the range of sizes. */
typedef struct size_class {
    double largest; /* radius */
    int64_t columns, rows;
    vec2 cells_per_length;
    uint32_t *heads; /* of each cell's list: a disc's index plus one */
} size_class;

typedef struct dartboard {
    const packing_space *space;
    random_state *random;
    disc *discs;
    box area;
    uint32_t *next; /* in a cell's list */
    ARRAY(size_class) classes;
    double slack;               /* the overlap allowed between discs, in diameters of the dart */
    double obstacle_slack;      /* and with obstacles, in radii */
    uint64_t blocked_allowance; /* of darts that may yet land on obstacles before that slack grows */
    darts_outcome outcome;
    uint64_t thrown;
    uint64_t patience; /* DARTS_PATIENCE, or less where a search among obstacles is dear */
} dartboard;

static bool add_class(memory *heap, dartboard *board, double largest, size_t count)
{
    vec2 size = box_size(board->area);
    double side = greater(2 * largest, sqrt(size.x * size.y / (double)count));
    size_class class = {.largest = largest,
                        .columns = (int64_t)clamp(size.x / side, 1, (double)count),
                        .rows = (int64_t)clamp(size.y / side, 1, (double)count)};
    class.cells_per_length = (vec2){(double)class.columns / size.x, (double)class.rows / size.y};
    if (!ARRAY_RESERVE(heap, board->classes, board->classes.count + 1)) {
        return false;
    }
    class.heads = crm_allocate_zeroed(heap, (size_t)(class.columns * class.rows), sizeof *class.heads);
    board->classes.items[board->classes.count++] = class;
    return class.heads != NULL;
}

/* The column or row of a coordinate, from -1 to `count`. */
static inline int64_t line_at(double offset, double cells_per_length, int64_t count)
{
    return (int64_t)(clamp(offset * cells_per_length, -1, (double)count) + 1) - 1;
}

static inline int64_t wrap_line(const dartboard *board, int64_t line, int64_t count)
{
    bool wraps = board->space->periodic;
    return line < 0 ? (wraps ? count - 1 : 0) : line >= count ? (wraps ? 0 : count - 1) : line;
}

/* Enters a disc in the grid of the class that is being placed. */
static void pin(dartboard *board, size_t index)
{
    size_class *class = &board->classes.items[board->classes.count - 1];
    vec2 offset = vec2_sub(board->discs[index].position, board->area.min);
    int64_t column = wrap_line(board, line_at(offset.x, class->cells_per_length.x, class->columns), class->columns);
    int64_t row = wrap_line(board, line_at(offset.y, class->cells_per_length.y, class->rows), class->rows);
    uint32_t *head = &class->heads[row * class->columns + column];
    board->next[index] = *head;
    *head = (uint32_t)index + 1;
}

static inline bool clear_of_cell(const dartboard *board, uint32_t head, const disc *dart, double gap)
{
    for (uint32_t entry = head; entry != 0; entry = board->next[entry - 1]) {
        const disc *other = &board->discs[entry - 1];
        vec2 offset = offset_between(board->space, dart->position, other->position);
        double reach = dart->radius + other->radius + gap - 2 * board->slack * dart->radius;
        if (vec2_dot(offset, offset) < reach * fabs(reach) && discs_collide(dart, other)) {
            return false;
        }
    }
    return true;
}

static bool clear_of_class(const dartboard *board, const size_class *class, const disc *dart)
{
    double gap = 2 * touching_margin(dart->position, dart->radius, class->largest);
    box near = box_around(vec2_sub(dart->position, board->area.min), dart->radius + class->largest + 2 * gap);
    int64_t first_column = line_at(near.min.x, class->cells_per_length.x, class->columns);
    int64_t last_column = line_at(near.max.x, class->cells_per_length.x, class->columns);
    int64_t last_row = line_at(near.max.y, class->cells_per_length.y, class->rows);
    for (int64_t row = line_at(near.min.y, class->cells_per_length.y, class->rows); row <= last_row; row++) {
        const uint32_t *heads = &class->heads[wrap_line(board, row, class->rows) * class->columns];
        for (int64_t column = first_column; column <= last_column; column++) {
            if (!clear_of_cell(board, heads[wrap_line(board, column, class->columns)], dart, gap)) {
                return false;
            }
        }
    }
    return true;
}

static bool lands_on_obstacle(dartboard *board, const disc *dart)
{
    double gap = 2 * own_margin(dart);
    if (clear_of_obstacles(board->space, dart, gap - board->obstacle_slack * dart->radius)) {
        board->blocked_allowance +=
            board->blocked_allowance < board->patience ? board->patience / DARTS_TO_REGAIN_PATIENCE + 1 : 0;
        return false;
    }
    if (--board->blocked_allowance == 0) { /* there may be a gap that darts are too coarse to hit */
        board->outcome = board->obstacle_slack > 0 ? DARTS_HOPELESS : DARTS_CROWDED;
        board->obstacle_slack = DARTS_OBSTACLE_SLACK;
        board->blocked_allowance = board->patience;
    }
    return true;
}

/* Throws one dart for each of the discs from `*placed` to `end`, from the bottom of the board to its top so that the
 * cells in use stay in the cache. Returns how many of them met no obstacle. */
static size_t sweep(dartboard *board, size_t *placed, size_t end)
{
    size_t darts = end - *placed;
    size_t fair = 0;
    for (size_t i = 0; i < darts && board->outcome != DARTS_HOPELESS; i++) {
        disc *dart = &board->discs[*placed];
        board->thrown++;
        box room = room_for_center(board->space, dart->radius);
        double height = ((double)i + random_between(board->random, 0, 1)) / (double)darts;
        vec2 place = {random_between(board->random, room.min.x, room.max.x), room.min.y + height * box_size(room).y};
        dart->position = wrap_into_period(board->space, confine(board->space, place, dart->radius));
        if (board->space->find_obstacles != NULL && lands_on_obstacle(board, dart)) {
            continue;
        }
        fair++;
        bool is_clear = true;
        for (size_t k = 0; is_clear && dart->layers != 0 && dart->collides_with != 0 && k < board->classes.count; k++) {
            is_clear = clear_of_class(board, &board->classes.items[k], dart);
        }
        if (is_clear) {
            pin(board, (*placed)++);
        }
    }
    return fair;
}

/* Sweeps until all up to `end` are placed, and allows more overlap whenever too many darts miss. */
static void place_class(dartboard *board, size_t placed, size_t end)
{
    uint64_t misses = 0; /* beyond DARTS_PER_HIT for each hit */
    uint64_t last_change = board->thrown;
    board->slack = 0;
    while (placed < end && board->outcome != DARTS_HOPELESS) {
        size_t before = placed;
        misses += sweep(board, &placed, end);
        uint64_t earned = (placed - before) * DARTS_PER_HIT;
        misses = misses > earned ? misses - earned : 0;
        last_change = placed > before ? board->thrown : last_change;
        bool is_clear = board->outcome == DARTS_CLEAR;
        /* Where obstacles leave only slivers, each miss has cost very many darts. */
        bool is_too_slow =
            misses > 0 && board->thrown - last_change > board->patience / (is_clear ? 1 : DARTS_CROWDED_HASTE);
        uint64_t spare_misses = is_clear ? board->patience / DARTS_PER_CLEAR_MISS : DARTS_CROWDED_MISSES;
        if (is_too_slow || misses > end - placed + spare_misses) {
            misses = 0;
            last_change = board->thrown;
            board->slack += DARTS_SLACK_STEP;
            bool hopeless = board->slack > (end - placed > DARTS_FEW_LEFT ? DARTS_MOST_SLACK : DARTS_MOST_SLACK_OF_FEW);
            board->outcome = hopeless || board->outcome == DARTS_HOPELESS ? DARTS_HOPELESS : DARTS_CROWDED;
        }
    }
}

/* Moves the largest class of the discs from `start` on to the front, and returns its end. */
static size_t gather_class(disc *discs, size_t start, size_t count, double *largest)
{
    for (size_t i = start; i < count; i++) {
        *largest = greater(*largest, discs[i].radius);
    }
    size_t end = start;
    for (size_t i = start; i < count; i++) {
        if (discs[i].radius > 0.5 * *largest) {
            swap_discs(&discs[i], &discs[end++]);
        }
    }
    return end;
}

carom_status crm_throw_darts(memory *heap, const packing_space *space, random_state *random, disc *discs, size_t count,
                             darts_outcome *outcome, uint64_t *work)
{
    dartboard board = {.space = space,
                       .random = random,
                       .discs = discs,
                       .area = area_of(space),
                       .next = crm_allocate(heap, count, sizeof(uint32_t)),
                       .patience = (uint64_t)(DARTS_PATIENCE / search_cost(space))};
    board.blocked_allowance = board.patience;
    bool enough_memory = board.next != NULL;
    for (size_t start = 0; start < count && enough_memory && board.outcome != DARTS_HOPELESS;) {
        double largest = 0;
        size_t end = gather_class(discs, start, count, &largest);
        enough_memory = add_class(heap, &board, largest, end - start);
        for (size_t i = start; i < end && enough_memory; i++) {
            if (!isnan(discs[i].position.x)) {
                swap_discs(&discs[i], &discs[start]);
                pin(&board, start++);
            }
        }
        if (enough_memory) {
            place_class(&board, start, end);
        }
        start = end;
    }
    *outcome = board.outcome;
    *work += board.thrown * (space->find_obstacles != NULL ? search_work(space) : DART_WORK);
    for (size_t i = 0; i < board.classes.count; i++) {
        crm_free(heap, board.classes.items[i].heads);
    }
    ARRAY_FREE(heap, board.classes);
    crm_free(heap, board.next);
    return enough_memory ? CAROM_OK : crm_out_of_memory();
}
