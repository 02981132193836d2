/* Decides, from a solved tick, what becomes of each body: it stays supported, flies, is pinned or sleeps.
 *
 * A small island sleeps as one. In a large one the calm balls are pinned, and those with only pinned neighbours sleep.
 * A pinned ball stands still under the awake ones that lean on it, and wakes if their load on it changes. */
#include "resting/workspace.h"

/* A ball that nothing holds at the end stays supported if anything pushed it during the tick. */
static void keep_if_pushed(const tick_space *space, const island *home, uint32_t index, footing under)
{
    const carom_world *world = space->world;
    const body *self = &space->bodies.items[index];
    vec2 pushed = vec2_sub(gain_without_gravity(space, home, index), under.gain);
    double scale = vec2_taxicab(self->velocity) + vec2_taxicab(under.gain) + world->derived.tick_fall +
                   rest_speed(world, ball_of_body(space, index)->radius);
    set_mark(space, index, vec2_taxicab(pushed) > FAINTEST_PUSH * scale ? MARK_IN_CONTACT : 0);
}

/* Counts the time for which a body has been calm. Balls that tremble in place deform their contacts, and those that
 * coast or roll off do not. So a slow ball is calm only if its island deforms enough to explain its speed, or it
 * has nowhere to go. */
static bool is_ready_to_sleep(const tick_space *space, const island *home, uint32_t index, footing under)
{
    const carom_world *world = space->world;
    const body *self = &space->bodies.items[index];
    ball_support *support = &world->supports[self->slot];
    float4 velocity = space->velocities.items[index];
    float4 travel = space->travels.items[index];
    float speed_squared = velocity[0] * velocity[0] + velocity[1] * velocity[1] + velocity[2] * velocity[2];
    if (UNLIKELY((space->marks.items[index] & (MARK_TETHERED | MARK_LOADED)) ==
                 MARK_TETHERED)) { /* nothing could slow its spin */
        speed_squared = velocity[0] * velocity[0] + velocity[1] * velocity[1];
    }
    if (has_bed(world)) {
        speed_squared += (float)lesser(vec2_dot(under.roll, under.roll) * (space->to_speed * space->to_speed),
                                       MOST_SOLVER_SPEED_SQUARED);
    }
    double share = tick_of(world) * world->derived.natural_rate;
    double trembling = home->most.deformation * (is_marked(space, index, MARK_WEDGED) ? WEDGED_SWAY : LOOSE_SWAY);
    double calm = CALM_SPEED * self->radius * share;
    double still = STILL_SPEED * self->radius * share + trembling;
    double moving = greater(speed_squared, travel[0] * travel[0] + travel[1] * travel[1]);
    bool is_calm = (moving < calm * calm) & home->grounded &
                   ((space->marks.items[index] & (MARK_IN_CONTACT | MARK_ON_MOVING_WALL)) == MARK_IN_CONTACT);
    if (UNLIKELY(is_calm && moving >= still * still)) {
        is_calm = crm_is_caged(world, self->slot, self->velocity);
    }
    support->calm = is_calm ? (float)lesser(support->calm + share, CALM_TICKS_TO_SLEEP) : 0;
    return support->calm >= CALM_TICKS_TO_SLEEP;
}

/* Whether the awake balls' load on a pinned one has changed by more than the sleepers behind it are trusted to bear. */
static bool is_disturbed(const tick_space *space, uint32_t index)
{
    const carom_world *world = space->world;
    ball_support *support = &world->supports[space->slots.items[index]];
    float4 push = space->pushes.items[index];
    double to_acceleration = world->derived.tick_rate / space->to_speed;
    support->imbalance = vec2_add_scaled(support->imbalance, (vec2){push[0], push[1]}, to_acceleration);
    double most = PINNED_LOAD_SHARE * push[2] * to_acceleration +
                  PINNED_WEIGHT_SHARE * greater(vec2_length(gravity_of(world)), pile_gravity(world));
    return vec2_length(support->imbalance) > most || is_marked(space, index, MARK_ON_MOVING_WALL);
}

static void find_restless(void *context, int number)
{
    const tick_space *space = context;
    for (uint32_t i = space->slices[number].first_run; i < space->slices[number].end_run; i++) {
        const body_run *run = &space->runs.items[i];
        island *home = &space->islands.items[run->island];
        bool all_are_ready = true;
        bool any_is_ready = false;
        for (uint32_t index = run->first_body; index < run->end_body; index++) {
            footing under = has_segments(space->world) ? space->footings.items[index] : (footing){0};
            bool is_pinned = is_marked(space, index, MARK_PINNED);
            if (UNLIKELY(is_pinned)) {
                set_mark(space, index, MARK_IN_CONTACT);
            } else if (UNLIKELY(!is_marked(space, index, MARK_IN_CONTACT | MARK_TETHERED))) {
                keep_if_pushed(space, home, index, under);
            }
            bool is_ready = is_pinned ? !is_disturbed(space, index) : is_ready_to_sleep(space, home, index, under);
            set_mark(space, index, is_ready ? MARK_READY : 0);
            all_are_ready &= is_ready;
            any_is_ready |= is_ready;
        }
        if (!all_are_ready) { /* slices may have an island in common */
            __atomic_store_n(&home->restless, true, __ATOMIC_RELAXED);
        }
        if (any_is_ready) {
            __atomic_store_n(&home->has_ready, true, __ATOMIC_RELAXED);
        }
    }
}

void crm_add_pushes(tick_space *space, float sign)
{
    for (const body_run *run = space->runs.items; run < space->runs.items + space->runs.count; run++) {
        bool has_pins = (space->islands.items[run->island].needs & NEEDS_PINS) != 0;
        for (uint32_t i = run->first_contact; has_pins && i < run->end_contact; i++) {
            contact_ends ends = space->ends.items[i];
            bool pins_a = is_marked(space, ends.a, MARK_PINNED);
            if (ends.b >= space->bodies.count || pins_a == is_marked(space, ends.b, MARK_PINNED)) {
                continue;
            }
            const solver_contact *contact = &space->contacts.items[i];
            float share = pins_a ? -contact->share_a : 1 - contact->share_a;
            float4 normal = (float4){contact->offset_x, contact->offset_y, 0, 0} / contact->reach;
            float4 push =
                normal * contact->normal_impulse + (float4){-normal[1], normal[0], 0, 0} * contact->tangent_impulse;
            push *= sign * share;
            push[2] = sign > 0 ? fabsf(share) * contact->normal_impulse : 0;
            space->pushes.items[pins_a ? ends.a : ends.b] += push;
        }
    }
}

static bool may_sleep_in_part(const island *home)
{
    return home->restless &&
           ((home->needs & NEEDS_PINS) != 0 || (home->has_ready && home->contact_count >= CONTACTS_TO_SLEEP_IN_PART));
}

/* What a body's marks tell its neighbours. */
static unsigned news_of(unsigned marks)
{
    _Static_assert(MARK_READY == 2 * MARK_PINNED, "the two index a table");
    static const uint16_t news[] = {MARK_BY_AWAKE | MARK_BY_RESTLESS, MARK_BY_PINNED | MARK_BY_RESTLESS, MARK_BY_AWAKE,
                                    MARK_BY_PINNED};
    return news[marks / MARK_PINNED % 4];
}

static void tell_neighbours(const tick_space *space, const body_run *run)
{
    uint16_t *marks = space->marks.items;
    for (uint32_t i = run->first_contact, end = run->end_contact; i < end; i++) {
        contact_ends ends = space->ends.items[i];
        if (ends.b < space->bodies.count) {
            unsigned of_a = news_of(marks[ends.a]);
            marks[ends.a] |= (uint16_t)news_of(marks[ends.b]);
            marks[ends.b] |= (uint16_t)of_a;
        }
    }
}

void crm_decide_sleep(tick_space *space)
{
    for (uint32_t index = 1; space->tethers.count > 0 && index < space->bodies.count; index++) {
        const island *home = island_of(space, index);
        set_mark(space, index, is_marked(space, index, MARK_PINNED) ? MARK_IN_CONTACT : 0);
        if (is_marked(space, index, MARK_TETHERED) && home->contact_count > 0) {
            keep_if_pushed(space, home, index, space->footings.items[index]);
        }
    }
    crm_spread_holds(space);
    crm_share_job(space->crew, find_restless, space);
    for (const body_run *run = space->runs.items; run < space->runs.items + space->runs.count; run++) {
        island *home = &space->islands.items[run->island];
        home->sleeps_in_part = may_sleep_in_part(home);
        if (home->sleeps_in_part) {
            tell_neighbours(space, run);
        }
    }
}
