/* Giving the world what the solver has made of its bodies. */
#include "handover/budget.h"
#include "impact/impact.h"
#include "motion/planner.h"
#include "resting/space.h"

enum {
    LINKS_OF_A_PILE = 16,
    LINKS_OF_A_PILE_ON_SURFACE = 64 /* there a few balls at rest are often struck hard */
};

/* Sends a ball along the straight path to where the solver took it. Returns whether it may have an event on the way:
 * if it moves less than the margin, it cannot reach anything that it has no link to. */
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
    support->on_plan = true;
    double spin = world->details[self->slot].spin;
    double rim_gain = (double)space->velocities.items[index][2] - solver_speed(space, spin * subject->radius);
    set_spin(world, self->slot, spin + rim_gain / (space->to_speed * subject->radius));
    if (has_segments(world)) {
        world->courses[self->slot].tumble = tumble_to_roll_at(space->footings.items[index].roll, subject->radius);
    }

    double margin = 0.99 * CONTACT_MARGIN * subject->radius;
    if (is_marked(space, index, MARK_MUST_PREDICT) || vec2_dot(travel, travel) > margin * margin || world->index.flat) {
        return true;
    }
    vec2 from_center = vec2_sub(support->planned_end, self->center);
    vec2 size = world->index.grid.levels[subject->level].size;
    return fabs(from_center.x) > 0.5 * size.x || fabs(from_center.y) > 0.5 * size.y;
}

static void store_body(const tick_space *space, share *part, const island *home, uint32_t index)
{
    carom_world *world = space->world;
    const body *self = &space->bodies.items[index];
    ball *subject = &world->balls[self->slot];
    ball_support *support = &world->supports[self->slot];
    unsigned marks = space->marks.items[index];
    bool in_contact = (marks & MARK_IN_CONTACT) != 0;
    space->totals.items[index] = vec2_scale(space->totals.items[index], subject->mass);
    if (UNLIKELY(support->contacts_rest)) {
        part->dead_records += support->contact_count;
    }
    support->stalled_ticks =
        support->stalled ? (uint8_t)(support->stalled_ticks + (support->stalled_ticks < UINT8_MAX)) : 0;
    support->stalled = support->on_plan = false;
    support->substeps = in_contact ? home->substeps : 0;
    support->sink = self->sink;
    support->contacts_rest = false;
    support->first_contact = self->first_link;
    support->contact_count = self->contact_count;
    support->listed = in_contact && home->restless;
    bool is_in_pile = has_segments(world) ? home->link_count >= LINKS_OF_A_PILE_ON_SURFACE
                                          : home->link_count >= LINKS_OF_A_PILE || (marks & MARK_WEDGED) != 0;
    support->packed = is_in_pile & ((marks & MARK_DULL) != 0);
    if (support->listed) {
        if (set_path(space, home, index)) {
            set_mark(space, index, MARK_MUST_PREDICT);
        }
        return;
    }
    /* A ball that nothing held flies from the tick's start, exactly, and what the solver made of it is dropped. */
    set_mark(space, index, MARK_MUST_PREDICT);
    subject->velocity = self->velocity;
    if (!home->grounded && home->link_count > 0) { /* its neighbours keep theirs */
        vec2 pushed = vec2_add_scaled(body_gain(space, home, index), gravity_of(world), -tick_of(world));
        subject->velocity = crm_limit_speed(world, vec2_add(subject->velocity, pushed));
    }
    subject->flags &= (uint8_t)~BALL_STATE;
    if (in_contact) {
        subject->flags |= BALL_ASLEEP;
        subject->velocity = support->surplus = support->gain = (vec2){0, 0};
        support->planned_end = subject->position;
        set_spin(world, self->slot, 0);
        if (has_segments(world)) {
            world->courses[self->slot].tumble = (vec2){0, 0};
        }
    }
    renew_segment(world, self->slot);
}

static void store_bodies(void *context, int number)
{
    tick_space *space = context;
    share *part = &space->shares[number];
    part->dead_records = 0;
    for (uint32_t i = part->first_stretch; i < part->end_stretch; i++) {
        const stretch *run = &space->stretches.items[i];
        for (uint32_t index = run->first_body; index < run->end_body; index++) {
            store_body(space, part, &space->islands.items[run->island], index);
        }
    }
}

/* The part of storing that touches what all bodies have in common. */
static void count_bodies(tick_space *space)
{
    carom_world *world = space->world;
    vec2 total = {0, 0};
    size_t listed = 0;
    for (size_t i = 0; i < space->stretches.count; i++) {
        const stretch *run = &space->stretches.items[i];
        bool falls_asleep = !space->islands.items[run->island].restless;
        for (uint32_t index = run->first_body, end = run->end_body; index < end; index++) {
            total = vec2_add(total, space->totals.items[index]);
            if (UNLIKELY(!is_marked(space, index, MARK_IN_CONTACT))) {
                continue;
            }
            if (UNLIKELY(falls_asleep)) {
                world->census.asleep++;
                crm_rest_records(world, space->slots.items[index]);
            } else {
                world->contacts.listed.items[listed++] = space->slots.items[index];
            }
        }
    }
    world->census.supported = world->contacts.listed.count = listed;
    for (int number = 0; number < count_shares(space); number++) {
        world->contacts.dead += space->shares[number].dead_records;
    }
    world->totals.virial += total.x * space->unit * space->unit * world->derived.tick_rate;
    world->totals.bounds_impulse += total.y * space->unit * world->derived.tick_rate;
}

void crm_store_bodies(tick_space *space)
{
    crm_share_job(space->crew, store_bodies, space);
    count_bodies(space);
}
