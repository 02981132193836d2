/* A volley: the next few dozen events of a gas, carried out together on the guess that none of them leads to another
 * among them. Its searches then go side by side, one in each lane. The earliest time that they find is its horizon: the
 * events before that stand, and any others are taken back. So the result is that of one event at a time, to the bit.
 *
 * | file            | step |
 * | volley_take.h   | takes the events in order, moves balls between cells, and gathers their neighbours |
 * | volley_search.h | bounces the balls, and makes the searches |
 * | volley_finish.h | counts and reports the hits before the horizon, and posts what their searches have found |
 * | volley.c        | whether a volley will pay, and all that is rare in one | */
#ifndef CAROM_FAST_VOLLEY_H
#define CAROM_FAST_VOLLEY_H

#include "fast/plain_impact.h"

enum {
    VOLLEY_NEIGHBOURS = 32,           /* a search has fewer */
    VOLLEY_ROOM = MOST_IN_VOLLEY + 8, /* with what fills the last lanes */
};

/* Searches that have gathered their neighbours, in the order of time. */
typedef struct search_list {
    size_t count;
    uint32_t slots[VOLLEY_ROOM], stamps[VOLLEY_ROOM];
    uint32_t sizes[VOLLEY_ROOM];    /* the numbers of neighbours */
    uint64_t cells[VOLLEY_ROOM];    /* the column, and above its 16 bits the row */
    double times[VOLLEY_ROOM];      /* of the events that call for them */
    double next_times[VOLLEY_ROOM]; /* these three are what they find */
    uint32_t partners[VOLLEY_ROOM], partner_stamps[VOLLEY_ROOM];
    /* Each ends in zeros. A gathering may spill into the next few, which are cleared before they are filled. */
    _Alignas(64) uint32_t neighbours[VOLLEY_ROOM + OPEN_ROOM / VOLLEY_NEIGHBOURS][VOLLEY_NEIGHBOURS];
} search_list;

/* No two of its events are at one time, and no ball is hit twice. */
typedef struct volley {
    plain_hit hits[VOLLEY_ROOM / 2];
    search_list after_hits;     /* two for each */
    search_list others;         /* of balls that have changed cell, or whose partner has been hit */
    uint8_t steps[VOLLEY_ROOM]; /* the direction of each of those, or NO_STEP */
    size_t bounced;             /* hits that have moved their balls */
    const grid_level *level;    /* which has all but a few balls */
    double horizon;
} volley;

typedef struct volley_kernels {
    /* Carries out one volley of events up to and at `limit`, and returns how many should now go one at a time. */
    size_t (*fire)(carom_world *world, double limit, uint64_t work_left);

    /* Posts the first event of every ball. False, with nothing done, if the world does not suit volleys. */
    bool (*predict_all)(carom_world *world);
} volley_kernels;

extern const volley_kernels crm_volleys_portable, crm_volleys_avx2, crm_volleys_avx512;

/* NULL for a world too small to gain by volleys. In WebAssembly they gain too little for their size. */
static inline const volley_kernels *volleys_of(const carom_world *world)
{
#ifdef __wasm__
    (void)world;
    return NULL;
#else
    if (world->census.balls < BALLS_WORTH_VOLLEYS) {
        return NULL;
    }
#ifdef CAROM_HAVE_AVX512
    if (world->settings.simd && processor_has_avx512()) {
        return &crm_volleys_avx512;
    }
#endif
#ifdef CAROM_HAVE_AVX2
    if (world->settings.simd && processor_has_avx2()) {
        return &crm_volleys_avx2;
    }
#endif
    return &crm_volleys_portable;
#endif
}

/* Starts an empty one. False if the world does not suit volleys. */
bool crm_start_volley(const carom_world *world, volley *run);

/* Gathers for a ball  on the rim of the grid's table, or by a cell that overflows. Returns the count, which may be too
 * many to write. */
size_t crm_gather_for_volley(carom_world *world, uint32_t slot, uint32_t known, double now, uint32_t *found);

/* Adds the walls to a search; or makes it again by the plain functions, with its balls as they were at its time. */
void crm_search_walls(carom_world *world, volley *run, search_list *list, size_t index);
void crm_search_again(carom_world *world, volley *run, search_list *list, size_t index);

/* Takes back the events whose searches were not posted, and predicts their balls afresh. */
void crm_take_back_rest(carom_world *world, const volley *run, size_t after_hits, size_t others);

/* Undoes a step between cells, or NO_STEP. */
void crm_step_back(carom_world *world, uint32_t slot, unsigned direction);

/* Adds what a volley has saved or lost to the world's credit. If that runs out, returns how many events should now go
 * one at a time. */
static inline size_t settle_volley(carom_world *world, size_t posted, size_t wasted)
{
    int64_t *credit = &world->index.load.volley_credit;
    int64_t balance = *credit + (int64_t)posted - VOLLEY_COST - VOLLEY_WASTE_COST * (int64_t)wasted;
    *credit = balance < 0 ? 0 : balance < MOST_VOLLEY_CREDIT ? balance : MOST_VOLLEY_CREDIT;
    return balance < 0 ? VOLLEY_PAUSE * (size_t)-balance : 0;
}

#endif
