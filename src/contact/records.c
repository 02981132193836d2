/* What is kept of links from tick to tick: their loads, to start from, and whether they touch, for events. */
#include "contact/space.h"
#include "flight/support.h"
#include "state/events.h"

typedef struct record_span {
    const contact_record *items;
    size_t count;
} record_span;

/* All pieces of one wall make one contact; each side of the bounds makes its own. */
static bool same_partner(const carom_world *world, uint32_t a, uint32_t b)
{
    return a == b || ((a & b & PARTNER_WALL) != 0 &&
                      piece_wall_id(world, a & ~PARTNER_WALL) == piece_wall_id(world, b & ~PARTNER_WALL));
}

static bool touches(const carom_world *world, record_span records, uint32_t partner)
{
    for (size_t i = 0; i < records.count; i++) {
        if (records.items[i].touching && same_partner(world, records.items[i].partner, partner)) {
            return true;
        }
    }
    return false;
}

/* Reports what touches in `these` and not in `those`. */
static void report_changes(carom_world *world, uint32_t slot, record_span these, record_span those,
                           carom_event_type type)
{
    for (size_t i = 0; i < these.count && event_is_wanted(world, type); i++) {
        uint32_t partner = these.items[i].partner;
        bool is_wall = (partner & PARTNER_WALL) != 0;
        bool is_gone =
            is_wall ? wall_of(world, partner & ~PARTNER_WALL)->removed : ball_is_removed(&world->balls[partner]);
        if (!these.items[i].touching || is_gone || touches(world, those, partner) ||
            touches(world, (record_span){these.items, i}, partner)) {
            continue;
        }
        vec2 position = ball_position(world, slot);
        vec2 towards = is_wall ? crm_touch_piece(world, partner & ~PARTNER_WALL, position).at.normal
                               : shortest_offset(world, position, ball_position(world, partner));
        vec2 normal = vec2_is_zero(towards) ? (vec2){0, 1} : vec2_scale(towards, 1 / vec2_length(towards));
        crm_record_meeting(world, (carom_event){.type = type, .normal = normal}, slot, partner);
    }
}

static void make_records_of(const tick_space *space, uint32_t index)
{
    body *self = &space->bodies.items[index];
    contact_record *records = space->records.items + self->first_link;
    contact_record *next = records;
    float virial = 0;
    float on_bounds = 0;
    const contact_link *end = space->links.items + (is_marked(space, index, MARK_IN_CONTACT) ? self->end_link : 0);
    for (const contact_link *joint = space->links.items + self->first_link; joint < end; joint++) {
        float per_reach = 1 / joint->reach;
        bool stays = joint->touching & (joint->gap < (float)ISLAND_GAP * joint->smaller);
        bool is_kept = !joint->left_out;
        if (!UNLIKELY(is_wall_link(joint))) {
            virial += joint->normal_impulse * joint->share * (joint->reach + joint->gap);
            is_kept = is_marked(space, joint->ends.b, MARK_IN_CONTACT);
        } else if (joint->partner < PARTNER_WALL + SIDE_COUNT) {
            on_bounds += joint->normal_impulse;
        }
        if (!UNLIKELY(!is_kept)) {
            *next++ =
                (contact_record){joint->partner, joint->normal_impulse * per_reach, joint->tangent_impulse * per_reach,
                                 joint->rolling_impulse * per_reach, (joint->normal_impulse > 0) | stays};
        }
    }
    self->record_count = (uint32_t)(next - records);
    space->totals.items[index] = (vec2){virial, on_bounds};
}

static void make_records(void *context, int number)
{
    const tick_space *space = context;
    for (uint32_t index = space->shares[number].first_body; index < space->shares[number].end_body; index++) {
        make_records_of(space, index);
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
    bool reports = event_is_wanted(world, CAROM_EVENT_CONTACT_BEGIN) || event_is_wanted(world, CAROM_EVENT_CONTACT_END);
    bool has_left = world->listed.count >= space->bodies.count; /* some ball is supported no longer */
    crm_share_job(space->crew, make_records, space);
    for (size_t i = 0; (reports || has_left) && i < world->listed.count; i++) {
        uint32_t slot = world->listed.items[i];
        uint32_t index = world->scratch_of[slot];
        ball_support *support = &world->supports[slot];
        if (reports) {
            const body *self = &space->bodies.items[index];
            record_span old = {records_of(world, support), support->record_count};
            record_span fresh = {space->records.items + self->first_link, self->record_count};
            report_changes(world, slot, old, fresh, CAROM_EVENT_CONTACT_END);
            report_changes(world, slot, fresh, old, CAROM_EVENT_CONTACT_BEGIN);
        }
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
