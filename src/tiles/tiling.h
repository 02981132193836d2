/* Free flight on every core, to the same bits.
 *
 * The time at which two balls meet depends on their two stored states alone. So a part of a gas that is run by itself
 * goes as the whole does, but for what spreads in from its edge. The world is cut into tiles. For one window of time,
 * each is run as a world of its own, with a halo of the balls round it.
 *
 * The halo's width is a guess, so each window is proved. Both tiles at a cut digest every flight that comes within the
 * seam of it. Suppose that the digests agree, and that up to some instant every tile is right about its core and its
 * seams. A hit in a core involves only those, so that tile gets it right, and its neighbour, which agrees with it, is
 * right about the seam. So all are right to the end. A window that fails changes nothing.
 *
 * | file     | job |
 * | plan.c   | whether tiles will pay, and their size, halo and window |
 * | tile.c   | sorts the balls into tiles, and runs one |
 * | merge.c  | replays the tiles' hits in the order of time, for the totals and the events |
 * | window.c | runs, proves and stores a window | */
#ifndef CAROM_TILES_TILING_H
#define CAROM_TILES_TILING_H

#include "base/team.h"
#include "report/journal.h"

/* A ball whose motion the window has changed. */
typedef struct moved_ball {
    uint32_t slot;
    vec2 position, velocity;
    double time, spin, angle_offset;
} moved_ball;

/* The arrays are kept from one window to the next. Tiles and workers count their own memory, since threads share none.
 */
typedef struct tile {
    _Alignas(64) memory heap;
    tile_notes notes;
    ARRAY(moved_ball) moved;
    ARRAY(ball_journey) journeys; /* of those, if the world is measuring */
    size_t owned;                 /* the balls that ended in its core */
    uint64_t work;
    bool asks_rebase; /* one of its hits has asked for the clock to be rebased */
    bool is_irregular, is_overworked;
} tile;

/* What a pass over some of the balls finds. */
typedef struct gas_survey {
    box occupied;
    double largest;               /* radius */
    double areas, speeds_squared; /* sums; the first is of radii squared */
    bool has_friction;
} gas_survey;

/* One for each thread. */
typedef struct tile_worker {
    _Alignas(64) memory heap;
    carom_world *world; /* in which it runs one tile after another */
    gas_survey survey;
    slot_list *members; /* for each tile, those of this worker's share of the slots that it takes */
    slot_list slots;
    ARRAY(hit_note) merged;
    ARRAY(uint32_t) bins;
    bool has_failed;
} tile_worker;

typedef struct window_plan {
    tile_layout layout;
    double halo;
    double end;  /* in the caller's time */
    double hits; /* that are expected */
    double cell_width;
    double events_until; /* the events of later hits are expected not to fit the buffer */
    bool has_friction;
} window_plan;

typedef struct tiling {
    carom_world *world;
    team *crew;
    tile_worker *workers;
    tile *tiles;
    int worker_count, tile_count;
    _Atomic int next_tile;
    window_plan plan;
    double window_start, slice_length; /* these four are for the merge */
    size_t slice_count, first_slice;
} tiling;

/* ---- plan.c ---- */

/* Whether the world is a gas that tiles cover. */
bool crm_may_tile(const carom_world *world);

/* A job: each worker surveys its share of the balls. */
void crm_survey_gas(void *context, int worker);

/* Plans the next window from the surveys, to end by `end` and within so much work. False if tiles would not pay. */
bool crm_plan_window(tiling *all, double end, uint64_t work);

/* ---- tile.c: jobs ---- */

void crm_sort_into_tiles(void *context, int worker);
void crm_run_tiles(void *context, int worker);
void crm_store_tiles(void *context, int worker);

/* ---- merge.c ---- */

/* Makes room, and then does the merge, which cannot fail. */
bool crm_reserve_merge(tiling *all);
void crm_merge_hits(tiling *all);

/* ---- window.c ---- */

/* Advances towards `end` by one window, if tiles will pay and the window is proved. If not, the stored state is as it
 * was. */
bool crm_advance_by_tiles(carom_world *world, double end, uint64_t work);

/* Frees the tiles and ends their threads. */
#ifdef __wasm__
#define crm_free_tiling(world) (void)(world)
#else
void crm_free_tiling(carom_world *world);
#endif

/* The slots from `*first` up to the result are a worker's share. */
static inline uint32_t share_of_slots(const tiling *all, int worker, uint32_t *first)
{
    uint64_t slots = all->world->census.slots - 1;
    *first = 1 + (uint32_t)(slots * (uint64_t)worker / (uint64_t)all->worker_count);
    return 1 + (uint32_t)(slots * (uint64_t)(worker + 1) / (uint64_t)all->worker_count);
}

/* Whether tiles are worth a thought. They need threads, and a caller's allocator is only ever called from the caller's.
 */
static inline bool is_large_and_threaded(const carom_world *world)
{
#ifdef __wasm__
    (void)world;
    return false;
#else
    return world->census.balls >= LEAST_BALLS_TILED && world->settings.threads > 1 && world->heap.allocator == NULL;
#endif
}

#endif
