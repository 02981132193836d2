/* Finds the contacts of a tick. The search starts again if they do not fit, wake any sleepers, or need a shorter
 * tick. */
#include "resting/find_contacts.h"

#include "detect/nearby.h"
#include "resting/solver.h"

#include <stdlib.h>

bool crm_wakes(const carom_world *world, const body *self, uint32_t other)
{
    const ball *a = &world->balls[self->slot];
    const ball *b = &world->balls[other];
    vec2 offset = shortest_offset(world, a->position, b->position);
    double distance = vec2_length(offset);
    double growing = world->has_forces ? world->traits[self->slot].growth *
                                             (a->radius < crm_full_radius(world, self->slot)) * distance
                                       : 0;
    double closing = (greater(vec2_dot(self->velocity, offset), 0) + growing) * WAKING_TICKS * natural_tick_of(world);
    return (distance - a->radius - b->radius - WAKING_GAP * lesser(a->radius, b->radius)) * distance <= closing;
}

static void wake_neighbours(carom_world *world, const body *self, uint32_t *slots)
{
    const ball *subject = &world->balls[self->slot];
    size_t count = gather_balls_into(world, subject, self->center, slots);
    qsort(slots, count, sizeof *slots, compare_slots);
    for (size_t i = 0; i < count; i++) {
        const ball *other = &world->balls[slots[i]];
        vec2 offset = shortest_offset(world, subject->position, other->position);
        double reach = (subject->radius + other->radius) * (1 + CONTACT_MARGIN);
        if (ball_is_asleep(other) && vec2_dot(offset, offset) < reach * reach &&
            balls_meet(world, self->slot, slots[i]) && crm_wakes(world, self, slots[i])) {
            crm_wake_around(world, slots[i], WAKING_PATCH);
        }
    }
}

/* Gives each slice its range of `contacts`. */
static bool make_room(tick_space *space)
{
    carom_world *world = space->world;
    uint64_t per_body = USUAL_CONTACTS_PER_BODY + space->spare_contacts;
    uint64_t end = (uint64_t)count_slices(space);
    for (tick_slice *slice = space->slices; slice < space->slices + count_slices(space); slice++) {
        slice->first_contact = slice->end_contact = (uint32_t)end;
        end += per_body * (slice->end_body - slice->first_body) + space->wall_contacts.count;
        slice->contact_limit = (uint32_t)end;
        slice->candidates = slice->crossing_count = 0;
        slice->wakes = slice->is_full = false;
        if (end > MOST_CONTACTS || !ARRAY_RESERVE_BLANK(&world->heap, slice->nearby,
                                                        world->census.slots + GRID_PADDING + NEIGHBOURS_AT_ONCE)) {
            return false;
        }
    }
    space->contacts.count = (size_t)end;
    return ARRAY_RESERVE_BLANK(&world->heap, space->contacts, space->contacts.count) &&
           ARRAY_RESERVE_BLANK(&world->heap, space->ends, space->contacts.count) &&
           ARRAY_RESERVE_BLANK(&world->heap, space->crossings, count_slices(space) > 1 ? space->contacts.count : 0);
}

bool crm_find_contacts(tick_space *space)
{
    carom_world *world = space->world;
    while (!space->failed && crm_list_bodies(space)) {
        if (UNLIKELY(world->has_forces)) {
            crm_weigh_bodies(space);
        }
        crm_draft_wall_contacts(space);
        if (space->failed || ran_out_of_memory(world) || !make_room(space)) {
            break;
        }
        crm_share_job(space->crew, wide_stages_of(world)->find_ball_contacts, space);
        bool is_full = false;
        bool wakes = false;
        size_t most = 0;
        for (const tick_slice *slice = space->slices; slice < space->slices + count_slices(space); slice++) {
            size_t per_body = (slice->end_contact - slice->first_contact) / (slice->end_body - slice->first_body + 1);
            most = per_body > most ? per_body : most;
            is_full |= slice->is_full;
            wakes |= slice->wakes;
            world->index.load.candidates += slice->candidates;
        }
        world->index.load.searches += space->bodies.count - 1;
        if (is_full) { /* double the room */
            space->spare_contacts = 2 * space->spare_contacts + USUAL_CONTACTS_PER_BODY;
            continue;
        }
        space->spare_contacts = 2 * most > USUAL_CONTACTS_PER_BODY ? 2 * most : 0;
        if (!wakes && UNLIKELY(world->has_growth)) {
            crm_decide_growth(space);
        }
        if (!wakes && crm_find_tethers(space) && crm_find_hinges(space) && crm_fit_tick(space)) {
            return true;
        }
        for (uint32_t index = 1; index < space->bodies.count; index++) {
            if (is_marked(space, index, MARK_WAKES)) {
                wake_neighbours(world, &space->bodies.items[index], space->slices->nearby.items);
            }
        }
    }
    return false;
}
