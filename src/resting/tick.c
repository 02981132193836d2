#include "resting/tick.h"

#include "detect/nearby.h"
#include "handover/budget.h"
#include "handover/restate.h"
#include "resting/space.h"

enum {
    BODIES_WORTH_A_THREAD = 1000,
    TICKS_WITH_FEWER_SHARES = 256
};

void crm_free_tick_space(carom_world *world)
{
    tick_space *space = world->scratch.tick;
    if (space == NULL) {
        return;
    }
    for (int number = 0; number < MOST_SHARES; number++) {
        ARRAY_FREE(&world->heap, space->shares[number].nearby);
    }
    crm_resize_team(&world->heap, &space->crew, 1);
    void *blocks[] = {
        space->bodies.items,       space->slots.items,       space->marks.items,      space->parents.items,
        space->colors.items,       space->totals.items,      space->stretches.items,  space->links.items,
        space->ends.items,         space->crossings.items,   space->flying.items,     space->wall_links.items,
        space->islands.items,      space->footings.items,    space->velocities.items, space->travels.items,
        space->group_bodies.items, space->group_walls.items, space->colored.items,    space->touches.items,
        space->forecasts.items,    space->batches.items,     space->records.items,
    };
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        crm_free(&world->heap, blocks[i]);
    }
    crm_free(&world->heap, space);
}

static void store_tick(tick_space *space)
{
    carom_world *world = space->world;
    crm_judge_islands(space);
    crm_keep_records(space);
    world->contacts.listed.count = 0;
    if (space->bodies.count == 1) {
        return;
    }
    world->totals.ticks++;
    world->clock.tick_end = world->clock.now + tick_of(world);
    start_window(world);
    crm_store_bodies(space);
    crm_tidy_resting_records(world);
    crm_predict_bodies(space);
}

static bool reserve_records(tick_space *space)
{
    carom_world *world = space->world;
    size_t most = space->shares[count_shares(space) - 1].end_link + 1;
    return ARRAY_RESERVE_BLANK(&world->heap, space->records, most) &&
           ARRAY_RESERVE(&world->heap, world->contacts.resting, world->contacts.resting.count + most) &&
           crm_reserve_reports(space);
}

static void run_stages(tick_space *space)
{
    void (*const stages[])(tick_space *) = {crm_find_links, crm_form_islands, crm_solve_links};
    for (size_t i = 0; i < sizeof stages / sizeof *stages && !space->failed; i++) {
        stages[i](space);
    }
    space->failed = space->failed || !reserve_records(space);
    if (!space->failed) {
        store_tick(space);
    }
}

static int choose_share_count(const tick_space *space)
{
    const carom_world *world = space->world;
    size_t limit = MOST_SHARES > 1 && space->limited_ticks > 0 ? (size_t)space->share_limit : MOST_SHARES;
    size_t most = world->census.supported / BODIES_WORTH_A_THREAD;
    most = most < limit ? most : limit;
    return most <= 1 ? 1 : world->settings.threads < (int)most ? world->settings.threads : (int)most;
}

/* Shares are cut by slot, so balls that were added in no order of place make shares that lie all through each other.
 * Their threads would lose more to passing memory to and fro than they gain. */
static void review_shares(tick_space *space)
{
    uint64_t links = 0;
    uint64_t crossings = 0;
    for (const share *part = space->shares; part < space->shares + count_shares(space); part++) {
        links += part->end_link - part->first_link;
        crossings += count_crossings(part);
    }
    if (4 * crossings > links + BODIES_WORTH_A_THREAD) {
        space->share_limit = count_shares(space) / 2;
        space->limited_ticks = TICKS_WITH_FEWER_SHARES;
    } else if (MOST_SHARES > 1 && space->limited_ticks > 0) {
        space->limited_ticks--;
    }
}

bool crm_tick_is_owed(const carom_world *world)
{
    return world->scratch.tick != NULL && world->scratch.tick->failed && world->contacts.listed.count > 0 &&
           world->clock.tick_end == world->clock.now;
}

carom_status crm_tick(carom_world *world)
{
    if (world->scratch.tick == NULL) {
        world->scratch.tick = crm_allocate_zeroed(&world->heap, 1, sizeof *world->scratch.tick);
    }
    tick_space *space = world->scratch.tick;
    if (space == NULL) {
        return crm_out_of_memory();
    }
    if (world->census.supported > 0) {
        crm_rebase_for(world, 0);
    }
    space->world = world;
    space->bodies.count = 0;
    space->outgrows_floats = false;
    space->share_count = choose_share_count(space);
    space->failed = !crm_need_grid(world) || !crm_resize_team(&world->heap, &space->crew, count_shares(space));
    run_stages(space);
    for (uint32_t index = 1; index < space->bodies.count; index++) {
        world->scratch.marks[space->slots.items[index]] = 0;
    }
    if (!space->failed) {
        crm_find_jams(space);
        review_shares(space);
    }
    world->call.work += space->bodies.count;
    if (space->failed) {
        drop_calendar(world);
    }
    if (space->outgrows_floats) {
        return crm_fail(CAROM_LIMIT, "balls in lasting contact differ in radius by more than the limit of 1e18");
    }
    return space->failed ? crm_out_of_memory() : CAROM_OK;
}
