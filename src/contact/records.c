/* What is kept of links from tick to tick: their loads, to start from, and whether they touch, for events. */
#include "contact/space.h"
#include "flight/support.h"

/* In radii. Things that the solver has brought this near touch, though they may bear no load. */
#define MEETING_GAP 1e-4F

static void make_records_of(const tick_space *space, share *part, uint32_t index)
{
    body *self = &space->bodies.items[index];
    contact_record *records = space->records.items + self->first_link;
    contact_record *next = records;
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
                (contact_record){joint->partner, joint->normal_impulse * per_reach, joint->tangent_impulse * per_reach,
                                 joint->rolling_impulse * per_reach, touching};
        }
    }
    self->record_count = (uint32_t)(next - records);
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
    if (world->dead_records < world->resting_records.count / 2 + world->slot_count) {
        return;
    }
    record_list kept = {0};
    size_t living = world->resting_records.count - world->dead_records;
    if (!crm_grow(&world->heap, &kept.items, &kept.capacity, living, sizeof *kept.items)) {
        return;
    }
    for (uint32_t slot = 1; slot < world->slot_count; slot++) {
        ball_support *support = &world->supports[slot];
        if (support->records_rest && support->record_count > 0) {
            memcpy(kept.items + kept.count, records_of(world, support), support->record_count * sizeof *kept.items);
            support->first_record = (uint32_t)kept.count;
            kept.count += support->record_count;
        }
    }
    ARRAY_FREE(&world->heap, world->resting_records);
    world->resting_records = kept;
    world->dead_records = 0;
}

void crm_rest_records(carom_world *world, uint32_t slot)
{
    ball_support *support = &world->supports[slot];
    record_list *resting = &world->resting_records;
    if (support->record_count > 0) {
        memcpy(resting->items + resting->count, records_of(world, support),
               support->record_count * sizeof *resting->items);
    }
    support->records_rest = true;
    support->first_record = (uint32_t)resting->count;
    resting->count += support->record_count;
}

void crm_keep_records(tick_space *space)
{
    carom_world *world = space->world;
    bool has_left = world->listed.count >= space->bodies.count; /* some ball is supported no longer */
    crm_share_job(space->crew, make_records, space);
    crm_report_contacts(space);
    for (size_t i = 0; has_left && i < world->listed.count; i++) {
        uint32_t slot = world->listed.items[i];
        uint32_t index = world->scratch_of[slot];
        ball_support *support = &world->supports[slot];
        if (index == 0) {
            world->dead_records += support->records_rest ? support->record_count : 0;
            support->record_count = 0;
            support->listed = false;
        }
    }
    record_list swapped = world->awake_records;
    world->awake_records = space->records;
    world->awake_records.count = space->shares[count_shares(space) - 1].end_link;
    space->records = swapped;
}
