/* Keeps contacts from tick to tick: their loads, to start the next solve from, and whether they are touching. */
#include "resting/workspace.h"

/* Stores those of a body's contacts whose balls stay supported, and counts their impulses and absorbed hits. */
static void store_contacts_of(const tick_space *space, tick_slice *slice, uint32_t index)
{
    body *self = &space->bodies.items[index];
    stored_contact *first = space->stored.items + self->first_contact;
    stored_contact *next = first;
    float virial = 0;
    float on_bounds = 0;
    const solver_contact *end =
        space->contacts.items + (is_marked(space, index, MARK_IN_CONTACT) ? self->end_contact : 0);
    for (const solver_contact *contact = space->contacts.items + self->first_contact; contact < end; contact++) {
        float per_reach = 1 / contact->reach;
        bool loaded = contact->normal_impulse > 0;
        bool touching = loaded | (contact->start_gap < 0) |
                        (contact->gap < (contact->touching ? (float)ISLAND_GAP : MEETING_GAP) * contact->radius);
        bool is_kept = !contact->left_out;
        if (!UNLIKELY(is_with_wall(contact))) {
            virial += contact->normal_impulse * contact->share_a * (contact->reach + contact->gap);
            is_kept = is_marked(space, contact->ends.b, MARK_IN_CONTACT);
        } else if (contact->partner < PARTNER_WALL + SIDE_COUNT) {
            on_bounds += contact->normal_impulse;
        }
        if (UNLIKELY(may_have_absorbed(contact)) && crm_find_absorbed_hit(space, contact, &(carom_event){0})) {
            touching = true;
            ++*(is_with_wall(contact) ? &slice->wall_hits : &slice->ball_hits);
            self->was_hit = true;
        }
        if (!UNLIKELY(!is_kept)) {
            *next++ =
                (stored_contact){contact->partner, contact->normal_impulse * per_reach,
                                 contact->tangent_impulse * per_reach, contact->rolling_impulse * per_reach, touching};
        }
    }
    self->stored_count = (uint32_t)(next - first);
    space->totals.items[index] = (vec2){virial, on_bounds};
}

static void store_slice(void *context, int number)
{
    tick_space *space = context;
    tick_slice *slice = &space->slices[number];
    slice->ball_hits = slice->wall_hits = 0;
    for (uint32_t index = slice->first_body; index < slice->end_body; index++) {
        store_contacts_of(space, slice, index);
    }
}

/* One thread does this, so that the sums do not depend on the slices. */
static void measure_contacts(const tick_space *space)
{
    carom_world *world = space->world;
    for (uint32_t index = 1; index < space->bodies.count; index++) {
        const body *self = &space->bodies.items[index];
        for (uint32_t i = self->first_contact; is_marked(space, index, MARK_IN_CONTACT) && i < self->end_contact; i++) {
            const solver_contact *contact = &space->contacts.items[i];
            vec2 offset = {contact->offset_x, contact->offset_y};
            if (!is_with_wall(contact) && !vec2_is_zero(offset)) {
                double scale = world->balls[self->slot].mass * contact->share_a * (contact->reach + contact->gap) *
                               space->unit * space->unit * world->derived.tick_rate / vec2_dot(offset, offset);
                crm_add_contact_flux(world, offset, scale * contact->normal_impulse, scale * contact->tangent_impulse);
            }
        }
    }
}

void crm_rest_contacts(const carom_world *world, ball_support *support, contact_list *resting)
{
    if (support->contact_count > 0) {
        memcpy(resting->items + resting->count, contacts_of(world, support),
               support->contact_count * sizeof *resting->items);
    }
    support->contacts_rest = true;
    support->first_contact = (uint32_t)resting->count;
    resting->count += support->contact_count;
}

void crm_compact_resting_contacts(carom_world *world)
{
    if (world->contacts.dead < world->contacts.resting.count / 2 + world->census.slots) {
        return;
    }
    contact_list kept = {0};
    size_t living = world->contacts.resting.count - world->contacts.dead;
    if (!crm_grow(&world->heap, &kept.items, &kept.capacity, living, sizeof *kept.items)) {
        return;
    }
    for (uint32_t slot = 1; slot < world->census.slots; slot++) {
        ball_support *support = &world->supports[slot];
        if (support->contacts_rest && support->contact_count > 0) {
            crm_rest_contacts(world, support, &kept);
        }
    }
    ARRAY_FREE(&world->heap, world->contacts.resting);
    world->contacts.resting = kept;
    world->contacts.dead = 0;
}

void crm_store_contacts(tick_space *space)
{
    carom_world *world = space->world;
    bool has_left = world->contacts.listed.count >= space->bodies.count; /* some ball is supported no longer */
    crm_share_job(space->crew, store_slice, space);
    if (is_measuring(world)) {
        measure_contacts(space);
    }
    crm_report_contacts(space);
    for (size_t i = 0; has_left && i < world->contacts.listed.count; i++) {
        uint32_t slot = world->contacts.listed.items[i];
        ball_support *support = &world->supports[slot];
        if (world->scratch.marks[slot] == 0) { /* it has no body */
            world->contacts.dead += support->contacts_rest ? support->contact_count : 0;
            support->contact_count = 0;
            support->listed = false;
        }
    }
    contact_list swapped = world->contacts.awake;
    world->contacts.awake = space->stored;
    world->contacts.awake.count = space->slices[count_slices(space) - 1].end_contact;
    space->stored = swapped;
}
