/* Gives the world the result of a tick: each ball starts a straight path, flies or sleeps, and is predicted anew. */
#include "detect/kernels.h"
#include "resting/workspace.h"

/* Sends a ball along the straight path to where the solver took it. Returns whether it may have an event on the way,
 * which takes leaving its cell or going beyond the margin that its contacts cover. */
static bool set_path(const tick_space *space, const island *home, uint32_t index)
{
    carom_world *world = space->world;
    const body *self = &space->bodies.items[index];
    ball *subject = &world->balls[self->slot];
    ball_support *support = &world->supports[self->slot];
    vec2 travel = body_travel(space, home, index);
    subject->velocity = vec2_scale(travel, world->derived.tick_rate);
    support->gain = body_gain(space, home, index);
    support->surplus = vec2_sub(vec2_add(self->velocity, support->gain), subject->velocity);
    if (!home->grounded) { /* a ball knocked out in mid-tick must not leave momentum behind */
        support->gain = vec2_scale(gravity_of(world), tick_of(world));
    }
    support->planned_end = vec2_add(subject->position, travel);
    double spin = world->details[self->slot].spin;
    double rim_gain = (double)space->velocities.items[index][2] - space->starts.items[index][2];
    set_spin(world, self->slot, spin + rim_gain / (space->to_speed * subject->radius));
    if (has_bed(world)) {
        world->courses[self->slot].tumble = tumble_to_roll_at(space->footings.items[index].roll, subject->radius);
    }

    double margin = SAFE_MARGIN_SHARE * CONTACT_MARGIN * subject->radius;
    if (is_marked(space, index, MARK_MUST_PREDICT) || vec2_dot(travel, travel) > margin * margin || world->index.flat) {
        return true;
    }
    vec2 from_center = vec2_sub(support->planned_end, self->center);
    vec2 size = world->index.grid.levels[subject->level].size;
    return fabs(from_center.x) > 0.5 * size.x || fabs(from_center.y) > 0.5 * size.y;
}

typedef enum fate {
    FATE_MOVES,
    FATE_FLIES,
    FATE_IS_PINNED,
    FATE_SLEEPS
} fate;

static fate fate_of(const island *home, unsigned marks)
{
    if (UNLIKELY((marks & MARK_IN_CONTACT) == 0 || !home->restless)) {
        return (marks & MARK_IN_CONTACT) == 0 ? FATE_FLIES : FATE_SLEEPS;
    }
    if ((marks & MARK_PINNED) != 0) {
        return (marks & (MARK_READY | MARK_BY_AWAKE | MARK_BY_RESTLESS)) == MARK_READY ? FATE_SLEEPS : FATE_IS_PINNED;
    }
    bool is_pinned = home->sleeps_in_part && !home->driven && (marks & (MARK_READY | MARK_BY_RESTLESS)) == MARK_READY;
    return is_pinned ? FATE_IS_PINNED : FATE_MOVES;
}

static void bring_to_rest(carom_world *world, uint32_t slot)
{
    ball *subject = &world->balls[slot];
    ball_support *support = &world->supports[slot];
    subject->velocity = support->surplus = support->gain = (vec2){0, 0};
    support->planned_end = subject->position;
    set_spin(world, slot, 0);
    if (has_bed(world)) {
        world->courses[slot].tumble = (vec2){0, 0};
    }
}

/* A ball that nothing held flies from the tick's start, exactly, and what the solver made of it is dropped. But in a
 * flying island its neighbours keep their pushes, so it must keep its own. */
static vec2 flying_velocity(const tick_space *space, const island *home, uint32_t index)
{
    vec2 velocity = space->bodies.items[index].velocity;
    return home->grounded || home->contact_count == 0
               ? velocity
               : crm_limit_speed(space->world, vec2_add(velocity, gain_without_gravity(space, home, index)));
}

static void store_support(const tick_space *space, const island *home, uint32_t index, fate next)
{
    const carom_world *world = space->world;
    const body *self = &space->bodies.items[index];
    ball_support *support = &world->supports[self->slot];
    unsigned marks = space->marks.items[index];
    support->stalled_ticks =
        support->stalled ? (uint8_t)(support->stalled_ticks + (support->stalled_ticks < UINT8_MAX)) : 0;
    support->stalled = false;
    support->on_plan = support->listed = next == FATE_MOVES || next == FATE_IS_PINNED;
    support->tick = tick_of(world);
    if (!support->pinned) {
        double substeps = next == FATE_MOVES ? home->substeps : (float)substeps_of_group(home->group);
        support->substep = next != FATE_FLIES && substeps > 0 ? tick_of(world) / substeps : 0;
    }
    support->pinned = next == FATE_IS_PINNED;
    support->imbalance = support->pinned ? support->imbalance : (vec2){0, 0};
    support->borders_pinned = home->sleeps_in_part && (marks & (MARK_BY_PINNED | MARK_READY)) != 0;
    support->is_lone = next == FATE_MOVES && (marks & (MARK_LOADED | MARK_WEDGED)) == MARK_LOADED &&
                       home->most.pair_load < FAINTEST_LOAD_SHARE * home->most.wall_load &&
                       home->most.pair_depth < GLIDING_GAP;
    support->sink = self->sink;
    support->contacts_rest = false;
    support->first_contact = self->first_contact;
    support->contact_count = self->stored_count;
    bool is_in_pile = has_bed(world) ? home->contact_count >= CONTACTS_OF_A_PILE_ON_PLANE
                                     : home->contact_count >= CONTACTS_OF_A_PILE || (marks & MARK_WEDGED) != 0;
    support->packed = is_in_pile & ((marks & MARK_DULL) != 0);
}

static void store_body(const tick_space *space, tick_slice *slice, const island *home, uint32_t index)
{
    carom_world *world = space->world;
    uint32_t slot = space->bodies.items[index].slot;
    ball *subject = &world->balls[slot];
    const ball_support *support = &world->supports[slot];
    fate next = fate_of(home, space->marks.items[index]);
    space->totals.items[index] = vec2_scale(space->totals.items[index], subject->mass);
    if (UNLIKELY(support->contacts_rest)) {
        slice->dead_contacts += support->contact_count;
    }
    store_support(space, home, index, next);
    slice->has_lone_ball |= support->is_lone;
    if (!UNLIKELY(next != FATE_MOVES)) {
        set_mark(space, index, set_path(space, home, index) ? MARK_MUST_PREDICT : 0);
        return;
    }
    if (next == FATE_FLIES) {
        subject->velocity = flying_velocity(space, home, index);
    } else {
        bring_to_rest(world, slot);
    }
    if (next != FATE_IS_PINNED) {
        subject->flags = (uint8_t)((subject->flags & ~BALL_STATE) | (next == FATE_SLEEPS ? BALL_ASLEEP : 0));
        renew_segment(world, slot);
    }
    set_mark(space, index, next != FATE_IS_PINNED || world->index.flat ? MARK_MUST_PREDICT : 0);
}

static void store_bodies(void *context, int number)
{
    tick_space *space = context;
    tick_slice *slice = &space->slices[number];
    slice->dead_contacts = 0;
    slice->has_lone_ball = false;
    for (uint32_t i = slice->first_run; i < slice->end_run; i++) {
        const body_run *run = &space->runs.items[i];
        for (uint32_t index = run->first_body; index < run->end_body; index++) {
            store_body(space, slice, &space->islands.items[run->island], index);
        }
    }
}

/* Updates the world's lists and totals, which one thread must do, and in the order of the bodies. */
static void count_bodies(tick_space *space)
{
    carom_world *world = space->world;
    vec2 total = {0, 0};
    size_t listed = 0;
    size_t pinned = 0;
    for (size_t i = 0; i < space->runs.count; i++) {
        const body_run *run = &space->runs.items[i];
        const island *home = &space->islands.items[run->island];
        for (uint32_t index = run->first_body, end = run->end_body; index < end; index++) {
            total = vec2_add(total, space->totals.items[index]);
            fate next = fate_of(home, space->marks.items[index]);
            pinned += next == FATE_IS_PINNED;
            if (UNLIKELY(next == FATE_SLEEPS)) {
                world->census.asleep++;
                crm_rest_contacts(world, &world->supports[space->slots.items[index]], &world->contacts.resting);
            } else if (next != FATE_FLIES) {
                world->contacts.listed.items[listed++] = space->slots.items[index];
            }
        }
    }
    world->census.supported = world->contacts.listed.count = listed;
    world->census.pinned = pinned;
    space->has_no_lone_ball = true;
    for (int number = 0; number < count_slices(space); number++) {
        world->contacts.dead += space->slices[number].dead_contacts;
        space->has_no_lone_ball &= !space->slices[number].has_lone_ball;
    }
    world->totals.virial += total.x * space->unit * space->unit * world->derived.tick_rate;
    world->totals.bounds_impulse += total.y * space->unit * world->derived.tick_rate;
}

static partial_forecast begin_prediction(const tick_space *space, uint32_t index, uint32_t *room)
{
    partial_forecast next = kernels_of(space->world)->begin_prediction(space->world, space->slots.items[index], room);
    next.is_by_walls &= is_marked(space, index, MARK_MUST_PREDICT);
    return next;
}

/* The forecasts are cut evenly and not by slice, since a slice on which balls are landing may have most of them. Each
 * starts with its body in place of its slot. */
static void begin_predictions(void *context, int number)
{
    tick_space *space = context;
    uint64_t count = space->forecasts.count;
    partial_forecast *first = space->forecasts.items + count * (uint64_t)number / (uint64_t)count_slices(space);
    partial_forecast *end = space->forecasts.items + count * (uint64_t)(number + 1) / (uint64_t)count_slices(space);
    for (partial_forecast *next = first; next < end; next++) {
        *next = begin_prediction(space, next->slot, space->slices[number].nearby.items);
    }
}

void crm_start_paths(tick_space *space)
{
    carom_world *world = space->world;
    crm_share_job(space->crew, store_bodies, space);
    crm_store_tethers(space);
    count_bodies(space);
    crm_compact_resting_contacts(world);
    space->forecasts.count = 0;
    for (uint32_t index = 1; index < space->bodies.count && world->index.calendar_ready; index++) {
        if (!is_marked(space, index, MARK_MUST_PREDICT | MARK_BY_FREE)) {
            continue;
        }
        if (has_segments(world)) {
            crm_predict(world, space->slots.items[index]);
        } else if (count_slices(space) > 1) {
            space->forecasts.items[space->forecasts.count++].slot = index;
        } else {
            finish_prediction(world, begin_prediction(space, index, world->scratch.nearby));
        }
    }
    if (space->forecasts.count > 0) {
        crm_share_job(space->crew, begin_predictions, space);
        for (size_t i = 0; i < space->forecasts.count; i++) {
            finish_prediction(world, space->forecasts.items[i]);
        }
    }
}
