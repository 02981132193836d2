/* Finding a share's links afresh in each tick, from the grid, so that they depend on the stored state alone. */
#ifndef CAROM_RESTING_CONTACTS_TEMPLATE_H
#define CAROM_RESTING_CONTACTS_TEMPLATE_H

#include "resting/neighbours.h"

/* Whether a neighbour is one to link to. */
static __attribute__((noinline)) bool is_linkable(const tick_space *space, share *part, uint32_t index, uint32_t other)
{
    const carom_world *world = space->world;
    const body *self = &space->bodies.items[index];
    bool meets = balls_meet(world, self->slot, other);
    if (meets && ball_is_asleep(&world->balls[other])) {
        set_mark(space, index, MARK_MUST_PREDICT);
        if (crm_wakes(world, self, other)) {
            part->wakes = true;
            set_mark(space, index, MARK_WAKES);
        }
        return false;
    }
    return meets;
}

/* Events take a fast approach that carried no load. That is what keeps a cradle working on a floor. */
static __attribute__((noinline)) bool is_left_to_events(const tick_space *space, const contact_link *joint,
                                                        double approach, double distance)
{
    const carom_world *world = space->world;
    const body *first = &space->bodies.items[joint->ends.a];
    const body *second = &space->bodies.items[joint->ends.b];
    double radii[] = {world->balls[first->slot].radius, world->balls[second->slot].radius};
    double smaller = lesser(radii[0], radii[1]);
    double restitution = material_between(world, first->slot, second->slot).restitution;
    return joint->normal_impulse == 0 && approach > event_speed(world, smaller, restitution) * distance &&
           distance > radii[0] + radii[1] - CONTACT_MARGIN * smaller && !first->was_stalled && !second->was_stalled &&
           !is_deadened(world, first->slot, second->slot, restitution);
}

/* For balls that were put on one spot any way out will do, if it differs from pair to pair. */
static vec2 way_apart(const carom_world *world, uint32_t a, uint32_t b)
{
    uint64_t pair = (uint64_t)world->ids[a] * 7 + (uint64_t)world->ids[b] * 3 + 10;
    return (vec2){(double)(pair % 16) - 7.5, 4};
}

/* Gives a link between balls its shape and its last loads. False if there is to be no link after all. */
ALWAYS_INLINE bool measure_link(const tick_space *space, const body *first, contact_link *fresh, record_cursor *old)
{
    const carom_world *world = space->world;
    const ball *a = &world->balls[first->slot];
    const ball *b = &world->balls[fresh->partner];
    vec2 offset = shortest_offset(world, a->position, b->position);
    double distance = vec2_length(offset);
    double reach = a->radius + b->radius;
    double smaller = lesser(a->radius, b->radius);
    if (UNLIKELY(distance < 1e-3 * reach)) {
        offset = vec2_scale(way_apart(world, first->slot, fresh->partner), 1e-3 * reach);
    }
    double per_unit = space->to_speed * world->derived.tick_rate;
    fresh->offset_x = (float)(offset.x * per_unit);
    fresh->offset_y = (float)(offset.y * per_unit);
    fresh->start_gap = fresh->gap = (float)((distance - reach) * per_unit);
    fresh->reach = (float)(reach * per_unit);
    fresh->smaller = (float)(smaller * per_unit);
    fresh->share = (float)(b->mass / (a->mass + b->mass));
    double approach = vec2_dot(vec2_sub(first->velocity, space->bodies.items[fresh->ends.b].velocity), offset);
    fresh->onset =
        approach > greater(distance - reach, 0) * distance * world->derived.tick_rate ? ONSET_CLOSING : ONSET_IDLE;
    recall_loads(fresh, old);
    return !UNLIKELY(approach > lesser(world->derived.tick_fall, margin_speed(world, smaller)) * distance) ||
           !is_left_to_events(space, fresh, approach, distance);
}

/* False if the share's room is used up. */
ALWAYS_INLINE bool link_body(const tick_space *space, share *part, uint32_t index, neighbourhood around)
{
    const carom_world *world = space->world;
    size_t count = sort_neighbours(space, index, around);
    body *self = &space->bodies.items[index];
    uint32_t first_wall = self->first_link;
    uint32_t end_wall = self->end_link;
    uint32_t end = self->first_link = part->end_link;
    if (UNLIKELY(count + (end_wall - first_wall) > part->link_limit - end)) {
        return false;
    }
    record_cursor old = last_records(world, self->slot);
    uint8_t own_flags = world->balls[self->slot].flags;
    unsigned needs = self->needs;
    for (const uint32_t *other = around.slots; other < around.slots + count; other++) {
        material_values material = world->derived.inherited;
        if (UNLIKELY((own_flags | world->balls[*other].flags) != BALL_SUPPORTED)) {
            if (!is_linkable(space, part, index, *other)) {
                continue;
            }
            material = material_between(world, self->slot, *other);
        }
        contact_link *fresh = &space->links.items[end];
        *fresh = (contact_link){.ends = {index, world->scratch.marks[*other]},
                                .partner = *other,
                                .is_dull = material.restitution < LIVELY_RESTITUTION,
                                .friction = (float)material.friction,
                                .rolling_resistance = (float)material.rolling_resistance};
        if (UNLIKELY(!measure_link(space, self, fresh, &old))) {
            set_mark(space, index, MARK_MUST_PREDICT);
            continue;
        }
        needs |= let_slip_if_deep(fresh);
        space->ends.items[end++] = fresh->ends;
    }
    for (uint32_t i = first_wall; UNLIKELY(i < end_wall); i++) {
        space->wall_links.items[i].link = end;
        space->links.items[end] = space->wall_links.items[i].draft;
        space->ends.items[end++] = space->wall_links.items[i].draft.ends;
    }
    self->needs = (uint8_t)needs;
    self->end_link = part->end_link = end;
    return true;
}

static void link_share(void *context, int number)
{
    tick_space *space = context;
    share *part = &space->shares[number];
    for (uint32_t first = part->first_body, count = 0; first < part->end_body; first += count) {
        neighbourhood found[BODIES_AT_ONCE];
        count = find_neighbourhoods(space, part, first, found);
        for (uint32_t i = 0; i < count; i++) {
            if (!link_body(space, part, first + i, found[i])) {
                part->is_full = true;
                return;
            }
        }
    }
}

#endif
