/* The events of a tick: the hits that the solver has absorbed, and the contacts that begin and end. */
#include "handover/budget.h"
#include "handover/support.h"
#include "report/touches.h"
#include "resting/space.h"

/* In radii a tick. A slower approach is a lean, and no hit. */
#define SLOWEST_HIT 1e-4

/* Which way a link's partner lay at the tick's start, and how fast the two were closing. A ball has the velocity of its
 * last path and that of its momentum. An event stops the first and the solver the second, so both must be closing. */
static carom_event approach_of(const tick_space *space, const contact_link *joint)
{
    const carom_world *world = space->world;
    vec2 by_path = ball_of_body(space, joint->ends.a)->velocity;
    vec2 by_momentum = space->bodies.items[joint->ends.a].velocity;
    vec2 normal = {joint->offset_x, joint->offset_y};
    if (is_wall_link(joint)) {
        uint32_t piece_index = joint->partner & ~PARTNER_WALL;
        wall_gap near = gap_to_piece_at(world, piece_index, wall_link_of(space, joint)->center, world->clock.now);
        vec2 point = vec2_add_scaled(near.center, near.at.normal, near.at.distance);
        vec2 surface = crm_wall_velocity_at(wall_of(world, piece_index), point, world->clock.now);
        normal = near.at.normal;
        by_path = vec2_sub(by_path, surface);
        by_momentum = vec2_sub(by_momentum, surface);
    } else {
        normal = vec2_scale(normal, 1 / vec2_length(normal));
        by_path = vec2_sub(by_path, world->balls[joint->partner].velocity);
        by_momentum = vec2_sub(by_momentum, space->bodies.items[joint->ends.b].velocity);
    }
    return (carom_event){.type = is_wall_link(joint) ? CAROM_EVENT_WALL : CAROM_EVENT_BALL,
                         .normal = normal,
                         .speed = lesser(vec2_dot(by_path, normal), vec2_dot(by_momentum, normal))};
}

bool crm_find_absorbed_hit(const tick_space *space, const contact_link *joint, carom_event *hit)
{
    /* A piece that another has hidden only takes over from it at a joint. */
    if (joint->left_out || (is_wall_link(joint) && wall_link_of(space, joint)->was_hidden)) {
        return false;
    }
    const carom_world *world = space->world;
    double radius = joint->smaller * space->unit;
    *hit = approach_of(space, joint);
    /* The impulse that is left is the last substep's, so a hit that was over by then shows only in the gap. */
    bool has_met = joint->normal_impulse > 0 ||
                   (hit->speed * space->to_speed > joint->start_gap && joint->gap < (float)ISLAND_GAP * joint->smaller);
    bool was_apart = !joint->touching && joint->start_gap > 0;
    hit->impulse = ball_of_body(space, joint->ends.a)->mass * joint->share * hit->speed;
    return has_met &&
           hit->speed > (was_apart ? SLOWEST_HIT * radius * world->derived.tick_rate : rest_speed(world, radius));
}

static void report_hits(const tick_space *space, const body *self)
{
    carom_world *world = space->world;
    for (const contact_link *joint = space->links.items + self->first_link; joint < space->links.items + self->end_link;
         joint++) {
        carom_event hit;
        if (may_have_absorbed(joint) && crm_find_absorbed_hit(space, joint, &hit)) {
            crm_record_meeting(world, hit, self->slot, joint->partner);
            if (follows_touches(world)) {
                crm_report_hit_touch(world, hit, self->slot, joint->partner, 0);
            }
        }
    }
}

typedef struct record_span {
    const stored_contact *items;
    size_t count;
} record_span;

/* Whether one of `these` is the first there to touch its partner, which none of `those` touches. */
static bool touches_only_in(const carom_world *world, record_span these, size_t index, record_span those)
{
    uint32_t partner = these.items[index].partner;
    bool is_gone = (partner & PARTNER_WALL) != 0 ? wall_of(world, partner & ~PARTNER_WALL)->removed
                                                 : ball_is_removed(&world->balls[partner]);
    return these.items[index].touching && !is_gone &&
           !crm_any_contact_touches(world, those.items, those.count, partner) &&
           !crm_any_contact_touches(world, these.items, index, partner);
}

static void report_changes(const tick_space *space, uint32_t slot, const body *self)
{
    carom_world *world = space->world;
    record_span old = {contacts_of(world, &world->supports[slot]), world->supports[slot].contact_count};
    record_span fresh = {space->records.items + self->first_link, self->contact_count};
    for (size_t i = 0; i < old.count; i++) {
        if (touches_only_in(world, old, i, fresh)) {
            crm_report_contact_end(world, slot, old.items[i].partner);
        }
    }
    for (size_t i = 0; i < fresh.count; i++) {
        if (touches_only_in(world, fresh, i, old)) {
            crm_report_contact_begin(world, slot, fresh.items[i].partner);
        }
    }
}

bool crm_reserve_reports(tick_space *space)
{
    carom_world *world = space->world;
    size_t records = space->shares[count_shares(space) - 1].end_link;
    for (size_t i = 0; follows_touches(world) && i < world->contacts.listed.count; i++) {
        records += world->supports[world->contacts.listed.items[i]].contact_count;
    }
    return reserve_touches(world, records);
}

void crm_report_contacts(tick_space *space)
{
    carom_world *world = space->world;
    uint64_t hits = 0;
    for (const share *part = space->shares; part < space->shares + count_shares(space); part++) {
        world->totals.ball_hits += part->ball_hits;
        world->totals.wall_hits += part->wall_hits;
        hits += part->ball_hits + part->wall_hits;
    }
    for (uint32_t index = 1;
         hits > 0 && event_is_wanted(world, CAROM_EVENTS_IMPACTS | TOUCH_EVENTS) && index < space->bodies.count;
         index++) {
        if (space->bodies.items[index].was_hit) {
            report_hits(space, &space->bodies.items[index]);
        }
    }
    for (size_t i = 0; follows_touches(world) && i < world->contacts.listed.count; i++) {
        uint32_t slot = world->contacts.listed.items[i];
        report_changes(space, slot, &space->bodies.items[world->scratch.marks[slot]]);
    }
}
