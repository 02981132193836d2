/* Runs the steps of a tick, which workspace.h lists, and chooses how many threads take them. */
#include "resting/tick.h"

#include "detect/nearby.h"
#include "handover/handover.h"
#include "report/touches.h"
#include "resting/workspace.h"

void crm_free_tick_space(carom_world *world)
{
    tick_space *space = world->scratch.tick;
    if (space == NULL) {
        return;
    }
    for (int number = 0; number < MOST_SLICES; number++) {
        ARRAY_FREE(&world->heap, space->slices[number].nearby);
    }
    crm_resize_team(&world->heap, &space->crew, 1);
    void *blocks[] = {
        space->bodies.items,      space->slots.items,      space->marks.items,         space->parents.items,
        space->colors.items,      space->totals.items,     space->runs.items,          space->contacts.items,
        space->ends.items,        space->crossings.items,  space->wall_contacts.items, space->islands.items,
        space->footings.items,    space->velocities.items, space->travels.items,       space->group_bodies.items,
        space->group_walls.items, space->colored.items,    space->gaps.items,          space->forecasts.items,
        space->batches.items,     space->stored.items,     space->starts.items,        space->pushes.items,
        space->group_pins.items,  space->tethers.items,    space->hinges.items,        space->hinge_contacts.items,
        space->keys.items,        space->lone.items,
    };
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        crm_free(&world->heap, blocks[i]);
    }
    crm_free(&world->heap, space);
}

/* Makes room for all that the later steps store and report, so that they cannot fail. */
static bool reserve_results(tick_space *space)
{
    carom_world *world = space->world;
    size_t contacts = space->slices[count_slices(space) - 1].end_contact;
    size_t touches = contacts;
    for (size_t i = 0; follows_touches(world) && i < world->contacts.listed.count; i++) {
        touches += world->supports[world->contacts.listed.items[i]].contact_count;
    }
    return ARRAY_RESERVE_BLANK(&world->heap, space->stored, contacts + 1) &&
           ARRAY_RESERVE(&world->heap, world->contacts.resting, world->contacts.resting.count + contacts + 1) &&
           reserve_touches(world, touches);
}

static bool solve_tick(tick_space *space)
{
    do {
        if (!crm_find_contacts(space)) {
            return false;
        }
        crm_form_islands(space);
        crm_add_pushes(space, -1);
        if (!crm_solve_contacts(space)) {
            return false;
        }
        crm_weigh_loads(space);
    } while (!crm_choose_substeps(space));
    crm_add_pushes(space, 1);
    return true;
}

static bool run_steps(tick_space *space)
{
    carom_world *world = space->world;
    if (!crm_need_grid(world) || !crm_resize_team(&world->heap, &space->crew, count_slices(space)) ||
        !crm_release_lone_balls(space)) {
        return false;
    }
    crm_lengthen_tick(world);
    if (!solve_tick(space) || !reserve_results(space)) {
        return false;
    }
    crm_correct_errors(space);
    crm_decide_sleep(space);
    crm_store_contacts(space);
    world->contacts.listed.count = 0;
    if (space->bodies.count > 1) {
        world->totals.ticks++;
        world->clock.tick_end = world->clock.now + tick_of(world);
        world->clock.easy_ticks = space->is_easy ? world->clock.easy_ticks + 1 : 0;
        start_window(world);
        crm_start_paths(space);
    }
    return true;
}

static int choose_slice_count(const tick_space *space)
{
    const carom_world *world = space->world;
    size_t most = world->census.supported / BODIES_WORTH_A_THREAD;
    most = most < MOST_SLICES ? most : MOST_SLICES;
    return most <= 1 ? 1 : world->settings.threads < (int)most ? world->settings.threads : (int)most;
}

static void wake_disturbed(const tick_space *space)
{
    carom_world *world = space->world;
    for (uint32_t index = 1; world->census.pinned > 0 && index < space->bodies.count; index++) {
        uint32_t slot = space->slots.items[index];
        if ((space->marks.items[index] & (MARK_PINNED | MARK_READY)) == MARK_PINNED && world->supports[slot].pinned) {
            crm_disturb(world, slot);
        }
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
    space->failed = space->outgrows_floats = false;
    space->slice_count = choose_slice_count(space);
    space->failed = !run_steps(space);
    for (uint32_t index = 1; index < space->bodies.count; index++) {
        world->scratch.marks[space->slots.items[index]] = 0;
    }
    world->call.work += space->bodies.count;
    if (space->failed) {
        drop_calendar(world);
        return space->outgrows_floats
                   ? crm_fail(CAROM_LIMIT, "balls in lasting contact differ in radius by more than the limit of 1e18")
                   : crm_out_of_memory();
    }
    crm_find_jams(space);
    crm_store_hinges(space);
    wake_disturbed(space);
    return CAROM_OK;
}
