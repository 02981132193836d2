/* Sorts the balls into tiles, runs each as a world of its own, and stores what has been proved. */
#include "detect/kernels.h"
#include "motion/planner.h"
#include "state/storage.h"
#include "tiles/tiling.h"

#include <stdatomic.h>

/* The columns or the rows whose halos hold a coordinate. Across periodic edges they run past the ends. */
typedef struct tile_span {
    int first, last;
} tile_span;

static tile_span span_at(double place, double halo, int count, bool wraps)
{
    double spare = wraps && count > 1 ? 1 : 0;
    return (tile_span){(int)(clamp(place - halo, -spare, count - 1) + 1) - 1,
                       (int)clamp(place + halo, 0, count - 1 + spare)};
}

static int wrap_index(int index, int count)
{
    return index < 0 ? index + count : index >= count ? index - count : index;
}

void crm_sort_into_tiles(void *context, int worker)
{
    tiling *all = context;
    const carom_world *world = all->world;
    const tile_layout *layout = &all->plan.layout;
    tile_worker *self = &all->workers[worker];
    vec2 halo = vec2_scale(layout->inverse_size, all->plan.halo);
    for (int i = 0; i < all->tile_count; i++) {
        self->members[i].count = 0;
    }
    uint32_t slot = 0;
    for (uint32_t end = share_of_slots(all, worker, &slot); slot < end; slot++) {
        const ball *subject = &world->balls[slot];
        if (ball_is_removed(subject)) {
            continue;
        }
        vec2 place =
            vec2_sub(wrap_position(world, ball_path(world, subject, world->clock.now).position), layout->area.min);
        tile_span columns = span_at(place.x * layout->inverse_size.x, halo.x, layout->columns, world->derived.periodic);
        tile_span rows = span_at(place.y * layout->inverse_size.y, halo.y, layout->rows, world->derived.periodic);
        for (int row = rows.first; row <= rows.last; row++) {
            for (int column = columns.first; column <= columns.last; column++) {
                int index = wrap_index(row, layout->rows) * layout->columns + wrap_index(column, layout->columns);
                self->has_failed |= !ARRAY_PUSH(&self->heap, self->members[index], slot);
            }
        }
    }
}

/* It has the walls, and no balls yet. */
static carom_world *new_tile_world(const carom_world *whole)
{
    carom_world *world = crm_new_world(&whole->settings);
    if (world == NULL || !crm_names_reserve(&world->heap, &world->names, whole->walls.live) ||
        !crm_copy_walls(world, whole) || (is_measuring(whole) && !crm_need_journeys(world))) {
        carom_destroy_world(world);
        return NULL;
    }
    world->settings.event_capacity = 1;
    world->call.advancing = true;
    return world;
}

/* The slots keep their order, by which ties are broken. */
static bool fill_tile(const tiling *all, tile_worker *self, int index)
{
    const carom_world *whole = all->world;
    carom_world *world = self->world;
    size_t count = 0;
    for (int i = 0; i < all->worker_count; i++) {
        count += all->workers[i].members[index].count;
    }
    world->census = (ball_census){1, world->census.capacity, .next_id = whole->census.next_id};
    if (!crm_reserve_balls(world, count) || !ARRAY_RESERVE(&self->heap, self->slots, count + 1)) {
        return false;
    }
    for (int i = 0; i < all->worker_count; i++) {
        const slot_list *members = &all->workers[i].members[index];
        for (size_t k = 0; k < members->count; k++) {
            uint32_t from = members->items[k];
            uint32_t to = world->census.slots++;
            self->slots.items[to] = from;
            world->balls[to] = whole->balls[from];
            world->details[to] = whole->details[from];
            world->ids[to] = whole->ids[from];
            world->census.layered += (whole->balls[from].flags & BALL_LAYERED) != 0;
            if (is_measuring(whole)) {
                world->journeys[to] = whole->journeys[from];
            }
        }
    }
    world->census.balls = count;
    return true;
}

/* Its strain is counted in one endless window, and so is never less than the whole world's. Every hit that could rebase
 * the clock says so. */
static void start_tile(const tiling *all, carom_world *world)
{
    const window_plan *plan = &all->plan;
    world->clock = all->world->clock;
    world->clock.window_end = INFINITY;
    world->clock.hits_since_rebase = UINT64_MAX / 2;
    world->settings.event_mask = plan->events_until > world->clock.now ? all->world->settings.event_mask : 0;
    crm_derive_settings(world);
    world->index.load = (index_load){.cell_width = plan->cell_width};
    world->index.grid.focus = vec2_add(plan->layout.size, (vec2){2 * plan->halo, 2 * plan->halo});
    world->call.work = 0;
    drop_indexes(world);
}

static void fly_tile(const tiling *all, carom_world *world, tile *subject)
{
    double end = all->plan.end - world->clock.epoch;
    double balls = (double)world->census.balls;
    double expected = TILE_WORK_PER_HIT * 2 * all->plan.hits * balls / (double)all->world->census.balls;
    uint64_t most = (uint64_t)(TILE_OVERWORK * (expected + balls));
    for (bool is_clear = false; !is_clear && !subject->is_irregular && !subject->is_overworked;) {
        if (world->index.calendar_ready && world->index.calendar.pushes_left <= 0) {
            crm_calendar_review(&world->index.calendar, world->balls, world->clock.now);
        }
        subject->is_irregular = !crm_need_calendar(world);
        world->call.halt = world->call.rebase_due = false;
        is_clear = !subject->is_irregular && kernels_of(world)->fly(world, nextafter(end, -INFINITY), most);
        subject->asks_rebase |= world->call.rebase_due;
        subject->is_overworked = world->call.work >= most;
        subject->is_irregular |= world->journal->is_irregular || ran_out_of_memory(world) ||
                                 world->call.unresolved != 0 || world->census.supported + world->census.riding > 0;
    }
    subject->work = world->call.work;
    world->clock.now = end;
}

/* Digests the flights that are under way, and keeps the balls that have ended in the core. */
static bool harvest_tile(const tiling *all, const tile_worker *self, int index)
{
    const carom_world *world = self->world;
    tile *subject = &all->tiles[index];
    size_t usual = (size_t)(TILE_SPARE_ROOM * (double)all->world->census.balls / all->tile_count);
    bool has_room = subject->moved.capacity > 0 || ARRAY_RESERVE(&subject->heap, subject->moved, usual);
    subject->journeys.count = 0;
    for (uint32_t slot = 1; slot < world->census.slots; slot++) {
        const ball *flier = &world->balls[slot];
        crm_digest_flight(world, slot, flier);
        if (tile_at(&all->plan.layout, wrap_position(world, ball_path(world, flier, world->clock.now).position)) !=
            index) {
            continue;
        }
        subject->owned++;
        if (flier->time >= world->journal->start) {
            const ball_details *details = &world->details[slot];
            moved_ball moved = {self->slots.items[slot], flier->position,      flier->velocity, flier->time,
                                details->spin,           details->angle_offset};
            has_room &= ARRAY_PUSH(&subject->heap, subject->moved, moved) &&
                        (!is_measuring(world) || ARRAY_PUSH(&subject->heap, subject->journeys, world->journeys[slot]));
        }
    }
    return has_room && !world->journal->is_irregular;
}

static void run_tile(const tiling *all, tile_worker *self, int index)
{
    const tile_layout *layout = &all->plan.layout;
    tile *subject = &all->tiles[index];
    tile_notes *notes = &subject->notes;
    notes->hits.count = notes->events.count = notes->fluxes.count = notes->hit_count = 0;
    memset(notes->digests, 0, sizeof notes->digests);
    subject->moved.count = subject->owned = subject->work = 0;
    subject->asks_rebase = subject->is_overworked = false;
    size_t expected = (size_t)(TILE_SPARE_ROOM * all->plan.hits / all->tile_count);
    subject->is_irregular = self->has_failed || !fill_tile(all, self, index) ||
                            !ARRAY_RESERVE(&subject->heap, notes->hits, notes->hits.capacity > 0 ? 0 : expected);
    if (subject->is_irregular) {
        return;
    }
    int row = index / layout->columns;
    vec2 middle = {(index % layout->columns + 0.5) * layout->size.x, (row + 0.5) * layout->size.y};
    hit_journal journal = {
        layout,
        index,
        vec2_add(layout->area.min, middle),
        {layout->columns > 1 ? layout->size.x / 2 : INFINITY, layout->rows > 1 ? layout->size.y / 2 : INFINITY},
        all->world->clock.now,
        all->plan.events_until,
        self->slots.items,
        notes,
        &subject->heap,
        .has_friction = all->plan.has_friction};
    self->world->journal = &journal;
    start_tile(all, self->world);
    fly_tile(all, self->world, subject);
    subject->is_irregular = subject->is_irregular || (!subject->is_overworked && !harvest_tile(all, self, index));
    self->world->journal = NULL;
    self->has_failed = subject->is_irregular || subject->is_overworked;
}

void crm_run_tiles(void *context, int worker)
{
    tiling *all = context;
    tile_worker *self = &all->workers[worker];
    for (int index = 0; (index = atomic_fetch_add(&all->next_tile, 1)) < all->tile_count;) {
        self->world = self->world != NULL ? self->world : new_tile_world(all->world);
        self->has_failed |= self->world == NULL;
        run_tile(all, self, index);
    }
}

void crm_store_tiles(void *context, int worker)
{
    (void)worker;
    tiling *all = context;
    carom_world *world = all->world;
    for (int index = 0; (index = atomic_fetch_add(&all->next_tile, 1)) < all->tile_count;) {
        const tile *subject = &all->tiles[index];
        for (size_t i = 0; i < subject->moved.count; i++) {
            const moved_ball *moved = &subject->moved.items[i];
            ball *stored = &world->balls[moved->slot];
            stored->position = moved->position;
            stored->velocity = moved->velocity;
            stored->time = moved->time;
            if (all->plan.has_friction) {
                world->details[moved->slot].spin = moved->spin;
                world->details[moved->slot].angle_offset = moved->angle_offset;
            }
            if (is_measuring(world)) {
                world->journeys[moved->slot] = subject->journeys.items[i];
            }
        }
    }
}
