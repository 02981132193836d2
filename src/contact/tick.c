#include "contact/tick.h"

#include "contact/space.h"
#include "flight/predict.h"
#include "flight/rebase.h"
#include "flight/thresholds.h"
#include "state/nearby.h"
#include "state/rolling.h"

enum {
    BODIES_WORTH_A_THREAD = 1000,
    LINKS_OF_A_PILE = 16,
    LINKS_OF_A_PILE_ON_SURFACE = 64 /* there a few balls at rest are often struck hard */
};

void crm_free_tick_space(carom_world *world)
{
    tick_space *space = world->tick_space;
    if (space == NULL) {
        return;
    }
    for (int number = 0; number < MOST_SHARES; number++) {
        ARRAY_FREE(&world->heap, space->shares[number].nearby);
    }
    void *blocks[] = {space->bodies.items,       space->links.items,       space->wall_links.items,
                      space->islands.items,      space->velocities.items,  space->travels.items,
                      space->group_bodies.items, space->group_links.items, space->group_walls.items,
                      space->slots.items,        space->is_by_walls.items, space->crossings.items,
                      space->flying.items,       space->touches.items,     space->batches.items,
                      space->records.items,      space->footings.items,    space};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        crm_free(&world->heap, blocks[i]);
    }
}

/* Sends a ball along the straight path to where the solver took it. Returns whether it may have an event on the way:
 * if it moves less than the margin, it cannot reach anything that it has no link to. */
static bool set_path(tick_space *space, uint32_t index)
{
    carom_world *world = space->world;
    const body *self = &space->bodies.items[index];
    ball *subject = &world->balls[self->slot];
    ball_support *support = &world->supports[self->slot];
    vec2 travel = body_travel(space, index);
    subject->velocity = vec2_scale(travel, world->tick_rate);
    support->gain = body_gain(space, index);
    support->surplus = vec2_sub(vec2_add(self->velocity, support->gain), subject->velocity);
    if (!island_of(space, index)->grounded) { /* a ball knocked out in mid-tick must not leave momentum behind */
        support->gain = vec2_scale(world->gravity, tick_of(world));
    }
    support->planned_end = vec2_add(subject->position, travel);
    support->on_plan = true;
    double spin = world->details[self->slot].spin;
    double rim_gain = (double)space->velocities.items[index][2] - solver_speed(space, spin * subject->radius);
    set_spin(world, self->slot, spin + rim_gain / (space->to_speed * subject->radius));
    if (world->surface.present) {
        world->rolls[self->slot].tumble = tumble_to_roll_at(space->footings.items[index].roll, subject->radius);
    }

    double margin = 0.99 * CONTACT_MARGIN * subject->radius;
    if (self->must_predict || vec2_dot(travel, travel) > margin * margin || world->flat) {
        return true;
    }
    vec2 from_center = vec2_sub(support->planned_end, cell_center(world, subject, subject->position));
    vec2 size = world->grid.levels[subject->level].size;
    return fabs(from_center.x) > 0.5 * size.x || fabs(from_center.y) > 0.5 * size.y;
}

static void store_body(tick_space *space, uint32_t index)
{
    carom_world *world = space->world;
    body *self = &space->bodies.items[index];
    ball *subject = &world->balls[self->slot];
    ball_support *support = &world->supports[self->slot];
    support->stalled_ticks =
        support->stalled ? (uint8_t)(support->stalled_ticks + (support->stalled_ticks < UINT8_MAX)) : 0;
    support->stalled = support->on_plan = false;
    support->substeps = self->in_contact ? island_of(space, index)->substeps : 0;
    support->sink = self->sink;
    support->records_rest = false;
    support->first_record = self->first_link;
    support->record_count = self->record_count;
    support->listed = self->in_contact && !falls_asleep(space, index);
    uint32_t links = island_of(space, index)->link_count;
    support->packed =
        self->has_dull_neighbour &&
        (world->surface.present ? links >= LINKS_OF_A_PILE_ON_SURFACE : self->loads >= 2 || links >= LINKS_OF_A_PILE);
    if (support->listed) {
        self->must_predict = set_path(space, index);
        return;
    }
    /* A ball that nothing held flies from the tick's start, exactly, and what the solver made of it is dropped. */
    self->must_predict = true;
    subject->velocity = self->velocity;
    if (!island_of(space, index)->grounded &&
        island_of(space, index)->link_count > 0) { /* its neighbours keep theirs */
        vec2 pushed = vec2_add_scaled(body_gain(space, index), world->gravity, -tick_of(world));
        subject->velocity = vec2_add(subject->velocity, pushed);
    }
    subject->flags &= (uint8_t)~BALL_STATE;
    if (self->in_contact) {
        subject->flags |= BALL_ASLEEP;
        subject->velocity = support->surplus = support->gain = (vec2){0, 0};
        support->planned_end = subject->position;
        set_spin(world, self->slot, 0);
        if (world->surface.present) {
            world->rolls[self->slot].tumble = (vec2){0, 0};
        }
    }
    renew_phase(world, self->slot);
}

static void store_bodies(void *context, int number)
{
    tick_space *space = context;
    for (uint32_t index = space->shares[number].first_body; index < space->shares[number].end_body; index++) {
        store_body(space, index);
    }
}

/* The part of storing that touches what all bodies have in common. */
static void count_bodies(tick_space *space)
{
    carom_world *world = space->world;
    double virial = 0;
    double on_bounds = 0;
    for (uint32_t index = 1; index < space->bodies.count; index++) {
        const body *self = &space->bodies.items[index];
        virial += self->virial * self->mass;
        on_bounds += self->on_bounds * self->mass;
        if (!self->in_contact) {
            world->supported_count--;
        } else if (falls_asleep(space, index)) {
            world->supported_count--;
            world->asleep_count++;
            crm_rest_records(world, self->slot);
        } else {
            world->listed.items[world->listed.count++] = self->slot;
        }
    }
    world->totals.virial += virial * space->unit * space->unit * world->tick_rate;
    world->totals.bounds_impulse += on_bounds * space->unit * world->tick_rate;
}

static void store_tick(tick_space *space)
{
    carom_world *world = space->world;
    crm_judge_islands(space);
    crm_keep_records(space);
    world->listed.count = 0;
    if (space->bodies.count == 1) {
        return;
    }
    world->totals.ticks++;
    world->clock.tick_end = world->clock.now + tick_of(world);
    start_window(world);
    crm_share_job(space->crew, store_bodies, space);
    count_bodies(space);
    crm_tidy_resting_records(world);
}

static bool reserve_records(tick_space *space)
{
    carom_world *world = space->world;
    size_t most = space->shares[space->share_count - 1].end_link + 1;
    return ARRAY_RESERVE(&world->heap, space->records, most) &&
           ARRAY_RESERVE(&world->heap, world->resting_records, world->resting_records.count + most);
}

static void lead_tick(void *context, team *crew)
{
    tick_space *space = context;
    space->crew = crew;
    void (*const stages[])(tick_space *) = {crm_find_links, crm_form_islands, crm_solve_links};
    for (size_t i = 0; i < sizeof stages / sizeof *stages && !space->failed; i++) {
        stages[i](space);
    }
    space->failed = space->failed || !reserve_records(space);
    if (!space->failed) {
        store_tick(space);
    }
}

static int count_shares(const carom_world *world)
{
    size_t most = world->supported_count / BODIES_WORTH_A_THREAD;
    most = most < MOST_SHARES ? most : MOST_SHARES;
    return most <= 1 ? 1 : world->settings.threads < (int)most ? world->settings.threads : (int)most;
}

bool crm_tick_is_owed(const carom_world *world)
{
    return world->tick_space != NULL && world->tick_space->failed && world->listed.count > 0 &&
           world->clock.tick_end == world->clock.now;
}

bool crm_tick(carom_world *world)
{
    if (world->tick_space == NULL) {
        world->tick_space = crm_allocate_zeroed(&world->heap, 1, sizeof *world->tick_space);
    }
    tick_space *space = world->tick_space;
    if (space == NULL) {
        return false;
    }
    if (world->supported_count > 0) {
        crm_rebase_for(world, 0);
    }
    space->world = world;
    space->bodies.count = 0;
    space->failed = !crm_need_grid(world);
    space->share_count = count_shares(world);
    crm_with_team(space->share_count, lead_tick, space);
    for (uint32_t index = 1; index < space->bodies.count; index++) {
        world->scratch_of[space->slots.items[index]] = 0;
        if (!space->failed && space->bodies.items[index].must_predict) {
            crm_predict(world, space->slots.items[index]);
        }
    }
    if (!space->failed) {
        crm_find_jams(space);
    }
    world->work += space->bodies.count;
    world->calendar.broken |= space->failed;
    return !space->failed;
}
