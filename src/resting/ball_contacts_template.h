/* Finds a slice's contacts between balls. They come afresh from the grid in each tick, so that they depend on the
 * stored state alone. */
#ifndef CAROM_RESTING_BALL_CONTACTS_TEMPLATE_H
#define CAROM_RESTING_BALL_CONTACTS_TEMPLATE_H

#include "resting/neighbours.h"

/* For a neighbour that is not a plain supported ball. Only a pinned ball has contacts with sleepers, which any
 * other may have to wake. */
static __attribute__((noinline)) bool may_have_contact(const tick_space *space, tick_slice *slice, uint32_t index,
                                                       uint32_t other)
{
    const carom_world *world = space->world;
    const body *self = &space->bodies.items[index];
    bool meets = balls_meet(world, self->slot, other);
    if (meets && ball_is_asleep(&world->balls[other])) {
        if (is_marked(space, index, MARK_PINNED)) {
            return other > self->slot;
        }
        set_mark(space, index, MARK_MUST_PREDICT);
        if (crm_wakes(world, self, other)) {
            slice->wakes = true;
            set_mark(space, index, MARK_WAKES);
        }
        return false;
    }
    return meets;
}

/* Events take a fast approach that carried no load, which keeps a cradle working on a floor. `approach` is the speed
 * times the `distance`. */
static __attribute__((noinline)) bool is_left_to_events(const tick_space *space, const solver_contact *contact,
                                                        double approach, double distance)
{
    const carom_world *world = space->world;
    const body *first = &space->bodies.items[contact->ends.a];
    const body *second = &space->bodies.items[contact->ends.b];
    double radius_a = world->balls[first->slot].radius;
    double radius_b = world->balls[second->slot].radius;
    double smaller = lesser(radius_a, radius_b);
    double restitution = material_between(world, first->slot, second->slot).restitution;
    bool has_sunk_in = !contact->touching && contact->start_gap < -MEETING_GAP * contact->radius; /* with no event */
    return contact->normal_impulse == 0 && !has_sunk_in &&
           approach > event_speed(world, smaller, restitution) * distance &&
           distance > radius_a + radius_b - CONTACT_MARGIN * smaller && !first->was_stalled && !second->was_stalled &&
           !is_deadened(world, first->slot, second->slot, restitution);
}

/* For balls that were put on one spot any direction will do, if it differs from pair to pair: a hash of their ids. */
static vec2 way_apart(const carom_world *world, uint32_t a, uint32_t b)
{
    uint64_t pair = (uint64_t)world->ids[a] * 7 + (uint64_t)world->ids[b] * 3 + 10;
    return (vec2){(double)(pair % 16) - 7.5, 4};
}

/* Gives a contact between balls its shape and its last loads. False if there is to be no contact after all. */
ALWAYS_INLINE bool measure_contact(const tick_space *space, tick_slice *slice, const body *first, solver_contact *fresh,
                                   stored_cursor *old)
{
    const carom_world *world = space->world;
    const ball *a = &world->balls[first->slot];
    const ball *b = &world->balls[fresh->partner];
    vec2 offset = shortest_offset(world, a->position, b->position);
    double distance = vec2_length(offset);
    double reach = a->radius + b->radius;
    double smaller = lesser(a->radius, b->radius);
    if (UNLIKELY(distance < COINCIDENT_DISTANCE * reach)) {
        offset = vec2_scale(way_apart(world, first->slot, fresh->partner), COINCIDENT_DISTANCE * reach);
    }
    double per_unit = space->to_speed * world->derived.tick_rate;
    fresh->offset_x = (float)(offset.x * per_unit);
    fresh->offset_y = (float)(offset.y * per_unit);
    fresh->start_gap = fresh->gap = (float)((distance - reach) * per_unit);
    fresh->reach = (float)(reach * per_unit);
    fresh->radius = (float)(smaller * per_unit);
    fresh->share_a = (float)(b->mass / (a->mass + b->mass));
    vec2 velocity = vec2_sub(first->velocity, space->bodies.items[fresh->ends.b].velocity);
    double approach = vec2_dot(velocity, offset);
    fresh->onset =
        approach > greater(distance - reach, 0) * distance * world->derived.tick_rate ? ONSET_CLOSING : ONSET_IDLE;
    recall_loads(fresh, old);
    if (UNLIKELY(approach > lesser(world->derived.rest_fall, margin_speed(world, smaller)) * distance) &&
        is_left_to_events(space, fresh, approach, distance)) {
        return false;
    }
    double way_squared = MOST_PASSING * MOST_PASSING * reach * smaller;
    if (UNLIKELY(vec2_dot(velocity, velocity) > slice->haste * way_squared) && fresh->onset != ONSET_IDLE) {
        slice->haste = vec2_dot(velocity, velocity) / way_squared;
    }
    return true;
}

/* Adds a body's contacts with its neighbours, and then its drafts with walls. False if the slice has no room. */
ALWAYS_INLINE bool find_contacts_of(const tick_space *space, tick_slice *slice, uint32_t index, neighbourhood around)
{
    const carom_world *world = space->world;
    size_t count = sort_neighbours(space, index, around);
    body *self = &space->bodies.items[index];
    uint32_t first_wall = self->first_contact;
    uint32_t end_wall = self->end_contact;
    uint32_t end = self->first_contact = slice->end_contact;
    if (UNLIKELY(count + (end_wall - first_wall) > slice->contact_limit - end)) {
        return false;
    }
    stored_cursor old = last_contacts(world, self->slot);
    uint8_t own_flags = world->balls[self->slot].flags;
    unsigned needs = self->needs;
    bool is_pinned = (needs & NEEDS_PINS) != 0;
    for (const uint32_t *other = around.slots; other < around.slots + count; other++) {
        material_values material = world->derived.inherited;
        uint32_t second = world->scratch.marks[*other];
        if (UNLIKELY(((own_flags | world->balls[*other].flags) != BALL_SUPPORTED) | is_pinned)) {
            if (!may_have_contact(space, slice, index, *other)) {
                continue;
            }
            material = material_between(world, self->slot, *other);
            second = is_pinned && state_of(world, *other) == CAROM_BALL_ASLEEP ? index : second;
        }
        solver_contact *fresh = &space->contacts.items[end];
        *fresh = (solver_contact){.ends = {index, second},
                                  .partner = *other,
                                  .is_dull = material.restitution < LIVELY_RESTITUTION,
                                  .friction = (float)material.friction,
                                  .rolling_resistance = (float)material.rolling_resistance};
        if (UNLIKELY(!measure_contact(space, slice, self, fresh, &old))) {
            set_mark(space, index, MARK_MUST_PREDICT);
            continue;
        }
        needs |= let_slip_if_deep(fresh);
        space->ends.items[end++] = fresh->ends;
    }
    for (uint32_t i = first_wall; UNLIKELY(i < end_wall); i++) {
        space->wall_contacts.items[i].index = end;
        space->contacts.items[end] = space->wall_contacts.items[i].draft;
        space->ends.items[end++] = space->wall_contacts.items[i].draft.ends;
    }
    self->needs = (uint8_t)needs;
    self->end_contact = slice->end_contact = end;
    return true;
}

static void find_ball_contacts(void *context, int number)
{
    tick_space *space = context;
    tick_slice *slice = &space->slices[number];
    for (uint32_t first = slice->first_body, count = 0; first < slice->end_body; first += count) {
        neighbourhood found[BODIES_AT_ONCE];
        count = find_neighbourhoods(space, slice, first, found);
        for (uint32_t i = 0; i < count; i++) {
            if (!find_contacts_of(space, slice, first + i, found[i])) {
                slice->is_full = true;
                return;
            }
        }
    }
}

#endif
