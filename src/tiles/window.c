/* Runs one window of tiles, proves it, and stores it. */
#include "resting/tick.h"
#include "tiles/tiling.h"

static void free_tiles(tiling *all)
{
    for (tile *subject = all->tiles; subject != NULL && subject < all->tiles + all->tile_count; subject++) {
        ARRAY_FREE(&subject->heap, subject->notes.hits);
        ARRAY_FREE(&subject->heap, subject->notes.events);
        ARRAY_FREE(&subject->heap, subject->notes.fluxes);
        ARRAY_FREE(&subject->heap, subject->moved);
        ARRAY_FREE(&subject->heap, subject->journeys);
    }
    for (tile_worker *self = all->workers; self < all->workers + all->worker_count; self++) {
        for (int i = 0; self->members != NULL && i < all->tile_count; i++) {
            ARRAY_FREE(&self->heap, self->members[i]);
        }
        crm_free(&self->heap, self->members);
        self->members = NULL;
    }
    crm_free(&all->world->heap, all->tiles);
    all->tiles = NULL;
    all->tile_count = 0;
}

#ifndef __wasm__
void crm_free_tiling(carom_world *world)
{
    tiling *all = world->scratch.tiling;
    if (all == NULL) {
        return;
    }
    crm_resize_team(&world->heap, &all->crew, 1);
    free_tiles(all);
    for (tile_worker *self = all->workers; self < all->workers + all->worker_count; self++) {
        ARRAY_FREE(&self->heap, self->slots);
        ARRAY_FREE(&self->heap, self->merged);
        ARRAY_FREE(&self->heap, self->bins);
    }
    crm_free(&world->heap, all->workers);
    crm_free(&world->heap, all);
    world->scratch.tiling = NULL;
}
#endif

static tiling *need_tiling(carom_world *world)
{
    int threads = world->settings.threads < MOST_TILE_THREADS ? world->settings.threads : MOST_TILE_THREADS;
    if (world->scratch.tiling != NULL && world->scratch.tiling->worker_count != threads) {
        crm_free_tiling(world);
    }
    if (world->scratch.tiling == NULL) {
        tiling *fresh = crm_allocate_zeroed(&world->heap, 1, sizeof *fresh);
        tile_worker *workers = crm_allocate_zeroed(&world->heap, (size_t)threads, sizeof *workers);
        if (fresh == NULL || workers == NULL) {
            crm_free(&world->heap, fresh);
            crm_free(&world->heap, workers);
            return NULL;
        }
        fresh->workers = workers;
        fresh->worker_count = threads;
        world->scratch.tiling = fresh;
    }
    tiling *all = world->scratch.tiling;
    all->world = world;
    return crm_resize_team(&world->heap, &all->crew, threads) ? all : NULL;
}

static bool need_tiles(tiling *all)
{
    int count = all->plan.layout.columns * all->plan.layout.rows;
    if (all->tile_count == count) {
        return true;
    }
    free_tiles(all);
    all->tiles = crm_allocate_zeroed(&all->world->heap, (size_t)count, sizeof *all->tiles);
    bool has_room = all->tiles != NULL;
    all->tile_count = has_room ? count : 0;
    for (tile_worker *self = all->workers; has_room && self < all->workers + all->worker_count; self++) {
        self->members = crm_allocate_zeroed(&self->heap, (size_t)count, sizeof *self->members);
        has_room = self->members != NULL;
    }
    if (!has_room) {
        free_tiles(all);
    }
    return has_room;
}

static void share_tiles(tiling *all, team_job job)
{
    all->next_tile = 0;
    crm_share_job(all->crew, job, all);
}

static bool cuts_agree(const tiling *all)
{
    const tile_layout *layout = &all->plan.layout;
    bool wraps = all->world->derived.periodic;
    bool agree = true;
    for (int i = 0; i < all->tile_count; i++) {
        int column = i % layout->columns;
        const uint64_t *own = all->tiles[i].notes.digests;
        const uint64_t *right = all->tiles[i - column + (column + 1) % layout->columns].notes.digests;
        const uint64_t *above = all->tiles[(i + layout->columns) % all->tile_count].notes.digests;
        agree &= own[1] == right[0] || (!wraps && column + 1 == layout->columns);
        agree &= own[3] == above[2] || (!wraps && i + layout->columns >= all->tile_count);
    }
    return agree;
}

/* Whether the events that the tiles have kept are all that the buffer has room for. */
static bool has_events(const tiling *all)
{
    const carom_world *world = all->world;
    size_t kept = world->events.count - world->events.next;
    bool are_all_kept = true;
    for (const tile *subject = all->tiles; subject < all->tiles + all->tile_count; subject++) {
        are_all_kept &= subject->notes.events.count == subject->notes.hit_count;
        for (size_t i = 0; i < subject->notes.events.count; i++) {
            const carom_event *event = &subject->notes.events.items[i];
            kept += event->type != 0 && event->time < world->clock.epoch + all->plan.events_until;
        }
    }
    return are_all_kept || kept >= world->settings.event_capacity ||
           (world->settings.event_mask & CAROM_EVENTS_IMPACTS) == 0;
}

/* Leaves the world to the event loop for a while, which doubles with each failure in a row. */
static void pause_tiles(tiling *all)
{
    tile_history *history = &all->world->tile_history;
    history->pause = lesser(2 * history->pause + 1, LONGEST_TILE_PAUSE);
    history->resume_at = all->world->clock.time + history->pause * (all->plan.end - all->world->clock.time);
}

/* Also learns from the window for the next. */
static bool is_proved(tiling *all)
{
    carom_world *world = all->world;
    tile_history *history = &world->tile_history;
    tile sum = {0};
    uint64_t hits = 0;
    for (const tile *subject = all->tiles; subject < all->tiles + all->tile_count; subject++) {
        sum.owned += subject->owned;
        sum.asks_rebase |= subject->asks_rebase;
        sum.is_irregular |= subject->is_irregular;
        sum.is_overworked |= subject->is_overworked;
        hits += subject->notes.hit_count;
        world->call.work += subject->work;
    }
    double expected = 0.5 * (double)world->census.balls * history->theory * (all->plan.end - world->clock.time);
    if (sum.is_overworked) {
        history->excess = TILE_OVERWORK * all->plan.hits / expected;
        return false;
    }
    bool must_rebase =
        sum.asks_rebase && world->clock.hits_since_rebase + hits >= REBASE_HITS_PER_BALL * world->census.balls;
    if (sum.is_irregular || must_rebase) {
        pause_tiles(all);
        return false;
    }
    history->excess = ((double)hits + 1) / expected;
    if (sum.owned != world->census.balls || !cuts_agree(all)) {
        history->caution = (1 + history->caution) * HALO_WIDENING - 1;
        return false;
    }
    if (!has_events(all) || !crm_reserve_merge(all)) {
        pause_tiles(all);
        return false;
    }
    history->caution *= HALO_RELAXING;
    history->pause = 0;
    return true;
}

static bool run_window(tiling *all)
{
    carom_world *world = all->world;
    if (!need_tiles(all)) {
        pause_tiles(all);
        return false;
    }
    /* The world's own indexes would be stale, and their memory is needed. */
    drop_indexes(world);
    crm_grid_free(&world->index.grid, &world->heap);
    crm_calendar_free(&world->index.calendar, &world->heap);
    crm_share_job(all->crew, crm_sort_into_tiles, all);
    bool is_sorted = true;
    for (const tile_worker *self = all->workers; self < all->workers + all->worker_count; self++) {
        is_sorted &= !self->has_failed;
    }
    for (tile_worker *self = all->workers; self < all->workers + all->worker_count; self++) {
        self->has_failed = !is_sorted;
    }
    share_tiles(all, crm_run_tiles);
    for (tile_worker *self = all->workers; self < all->workers + all->worker_count; self++) {
        carom_destroy_world(self->world);
        self->world = NULL;
        self->has_failed = false;
    }
    if (!is_proved(all)) {
        world->tile_history.failures++;
        return false;
    }
    crm_merge_hits(all);
    share_tiles(all, crm_store_tiles);
    world->clock.now = all->plan.end - world->clock.epoch;
    world->clock.time = all->plan.end;
    world->tile_history.windows++;
    return true;
}

bool crm_advance_by_tiles(carom_world *world, double end, uint64_t work)
{
    tile_history *history = &world->tile_history;
    double least_work = TILE_WORK_PER_HIT * LEAST_WINDOW_HITS * (double)world->census.balls;
    bool is_brief = (end - world->clock.time) * history->theory * greater(history->excess, 1) < LEAST_WINDOW_HITS &&
                    world->call.work < history->review_at;
    if ((double)work < least_work || (history->theory > 0 && is_brief) || !crm_may_tile(world)) {
        crm_free_tiling(world);
        return false;
    }
    if (world->clock.tick == 0) {
        crm_choose_tick(world);
    }
    history->review_at = world->call.work + WORK_PER_CHECK_PER_BALL * (uint64_t)world->census.balls;
    tiling *all = need_tiling(world);
    if (all != NULL) {
        crm_share_job(all->crew, crm_survey_gas, all);
    }
    for (int tries = 0; all != NULL && world->clock.time >= history->resume_at; tries++) {
        if (!crm_plan_window(all, end, work)) {
            history->resume_at = end;
        } else if (tries == MOST_WINDOW_TRIES) {
            pause_tiles(all);
        } else if (run_window(all)) {
            return true;
        }
    }
    crm_free_tiling(world);
    return false;
}
