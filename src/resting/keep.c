/* What is kept of links from tick to tick: their loads, to start from, and whether they touch, for events. */
#include "handover/support.h"
#include "resting/space.h"

/* In radii. Things that the solver has brought this near touch, though they may bear no load. */
#define MEETING_GAP 1e-4F

static void make_records_of(const tick_space *space, share *part, uint32_t index)
{
    body *self = &space->bodies.items[index];
    stored_contact *records = space->records.items + self->first_link;
    stored_contact *next = records;
    float virial = 0;
    float on_bounds = 0;
    const contact_link *end = space->links.items + (is_marked(space, index, MARK_IN_CONTACT) ? self->end_link : 0);
    for (const contact_link *joint = space->links.items + self->first_link; joint < end; joint++) {
        float per_reach = 1 / joint->reach;
        bool loaded = joint->normal_impulse > 0;
        bool touching = loaded | (joint->start_gap < 0) |
                        (joint->gap < (joint->touching ? (float)ISLAND_GAP : MEETING_GAP) * joint->smaller);
        bool is_kept = !joint->left_out;
        if (!UNLIKELY(is_wall_link(joint))) {
            virial += joint->normal_impulse * joint->share * (joint->reach + joint->gap);
            is_kept = is_marked(space, joint->ends.b, MARK_IN_CONTACT);
        } else if (joint->partner < PARTNER_WALL + SIDE_COUNT) {
            on_bounds += joint->normal_impulse;
        }
        if (UNLIKELY(may_have_absorbed(joint)) && crm_find_absorbed_hit(space, joint, &(carom_event){0})) {
            touching = true;
            ++*(is_wall_link(joint) ? &part->wall_hits : &part->ball_hits);
            self->was_hit = true;
        }
        if (!UNLIKELY(!is_kept)) {
            *next++ =
                (stored_contact){joint->partner, joint->normal_impulse * per_reach, joint->tangent_impulse * per_reach,
                                 joint->rolling_impulse * per_reach, touching};
        }
    }
    self->contact_count = (uint32_t)(next - records);
    space->totals.items[index] = (vec2){virial, on_bounds};
}

static void make_records(void *context, int number)
{
    tick_space *space = context;
    share *part = &space->shares[number];
    part->ball_hits = part->wall_hits = 0;
    for (uint32_t index = part->first_body; index < part->end_body; index++) {
        make_records_of(space, part, index);
    }
}

void crm_tidy_resting_records(carom_world *world)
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
            memcpy(kept.items + kept.count, contacts_of(world, support), support->contact_count * sizeof *kept.items);
            support->first_contact = (uint32_t)kept.count;
            kept.count += support->contact_count;
        }
    }
    ARRAY_FREE(&world->heap, world->contacts.resting);
    world->contacts.resting = kept;
    world->contacts.dead = 0;
}

void crm_rest_records(carom_world *world, uint32_t slot)
{
    ball_support *support = &world->supports[slot];
    contact_list *resting = &world->contacts.resting;
    if (support->contact_count > 0) {
        memcpy(resting->items + resting->count, contacts_of(world, support),
               support->contact_count * sizeof *resting->items);
    }
    support->contacts_rest = true;
    support->first_contact = (uint32_t)resting->count;
    resting->count += support->contact_count;
}

void crm_keep_records(tick_space *space)
{
    carom_world *world = space->world;
    bool has_left = world->contacts.listed.count >= space->bodies.count; /* some ball is supported no longer */
    crm_share_job(space->crew, make_records, space);
    crm_report_contacts(space);
    for (size_t i = 0; has_left && i < world->contacts.listed.count; i++) {
        uint32_t slot = world->contacts.listed.items[i];
        uint32_t index = world->scratch.marks[slot];
        ball_support *support = &world->supports[slot];
        if (index == 0) {
            world->contacts.dead += support->contacts_rest ? support->contact_count : 0;
            support->contact_count = 0;
            support->listed = false;
        }
    }
    contact_list swapped = world->contacts.awake;
    world->contacts.awake = space->records;
    world->contacts.awake.count = space->shares[count_shares(space) - 1].end_link;
    space->records = swapped;
}
