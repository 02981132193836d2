/* The events of a tick: the hits that the solver has absorbed, and the contacts that begin and end. */
#include "report/touches.h"
#include "resting/workspace.h"

/* Which way a contact's partner lay at the tick's start, and how fast the two were closing. A supported ball has one
 * velocity by its last path and another by its momentum. It is a hit only if both are closing: an event has stopped the
 * first, and the solver the second, of a hit that is already reported. */
static carom_event approach_of(const tick_space *space, const solver_contact *contact)
{
    const carom_world *world = space->world;
    vec2 by_path = ball_of_body(space, contact->ends.a)->velocity;
    vec2 by_momentum = space->bodies.items[contact->ends.a].velocity;
    vec2 normal = {contact->offset_x, contact->offset_y};
    if (is_with_wall(contact)) {
        uint32_t piece_index = contact->partner & ~PARTNER_WALL;
        const wall_contact *at_wall = wall_contact_of(space, contact);
        wall_gap near = crm_gap_to_part(world, piece_index, at_wall->part, at_wall->center, world->clock.now);
        vec2 point = vec2_add_scaled(near.center, near.at.normal, near.at.distance);
        vec2 wall_velocity = crm_wall_velocity_at(wall_of(world, piece_index), point, world->clock.now);
        normal = near.at.normal;
        by_path = vec2_sub(by_path, wall_velocity);
        by_momentum = vec2_sub(by_momentum, wall_velocity);
    } else {
        normal = vec2_scale(normal, 1 / vec2_length(normal));
        by_path = vec2_sub(by_path, world->balls[contact->partner].velocity);
        by_momentum = vec2_sub(by_momentum, space->bodies.items[contact->ends.b].velocity);
    }
    return (carom_event){.type = is_with_wall(contact) ? CAROM_EVENT_WALL : CAROM_EVENT_BALL,
                         .normal = normal,
                         .speed = lesser(vec2_dot(by_path, normal), vec2_dot(by_momentum, normal))};
}

bool crm_find_absorbed_hit(const tick_space *space, const solver_contact *contact, carom_event *hit)
{
    /* A piece that another has hidden only takes over from it where they join, which is no hit. */
    if (contact->left_out || (is_with_wall(contact) && wall_contact_of(space, contact)->was_hidden)) {
        return false;
    }
    const carom_world *world = space->world;
    double radius = contact->radius * space->unit;
    *hit = approach_of(space, contact);
    /* The impulse that is left is the last substep's, so a hit that was over by then shows only in the gap. */
    bool has_met = contact->normal_impulse > 0 || (hit->speed * space->to_speed > contact->start_gap &&
                                                   contact->gap < (float)ISLAND_GAP * contact->radius);
    bool was_apart = !contact->touching && contact->start_gap > 0;
    hit->impulse = ball_of_body(space, contact->ends.a)->mass * contact->share_a * hit->speed;
    return has_met &&
           hit->speed > (was_apart ? SLOWEST_HIT * radius * world->derived.natural_rate : rest_speed(world, radius));
}

static void report_hits(const tick_space *space, const body *self)
{
    carom_world *world = space->world;
    for (uint32_t i = self->first_contact; i < self->end_contact; i++) {
        const solver_contact *contact = &space->contacts.items[i];
        carom_event hit;
        if (may_have_absorbed(contact) && crm_find_absorbed_hit(space, contact, &hit)) {
            crm_record_meeting(world, hit, self->slot, contact->partner);
            if (follows_touches(world)) {
                crm_report_hit_touch(world, hit, self->slot, contact->partner, 0);
            }
        }
    }
}

typedef struct contact_span {
    const stored_contact *items;
    size_t count;
} contact_span;

/* Whether one of `these` is touching a partner that none of `those` is. Of several pieces of one wall, only the first
 * counts. */
static bool touches_only_in(const carom_world *world, contact_span these, size_t index, contact_span those)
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
    contact_span old = {contacts_of(world, &world->supports[slot]), world->supports[slot].contact_count};
    contact_span fresh = {space->stored.items + self->first_contact, self->stored_count};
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

void crm_report_contacts(tick_space *space)
{
    carom_world *world = space->world;
    uint64_t hits = 0;
    for (const tick_slice *slice = space->slices; slice < space->slices + count_slices(space); slice++) {
        world->totals.ball_hits += slice->ball_hits;
        world->totals.wall_hits += slice->wall_hits;
        hits += slice->ball_hits + slice->wall_hits;
    }
    bool is_wanted = hits > 0 && event_is_wanted(world, CAROM_EVENTS_IMPACTS | TOUCH_EVENTS);
    for (uint32_t index = 1; is_wanted && index < space->bodies.count; index++) {
        if (space->bodies.items[index].was_hit) {
            report_hits(space, &space->bodies.items[index]);
        }
    }
    for (size_t i = 0; follows_touches(world) && i < world->contacts.listed.count; i++) {
        uint32_t slot = world->contacts.listed.items[i];
        report_changes(space, slot, &space->bodies.items[world->scratch.marks[slot]]);
    }
}
