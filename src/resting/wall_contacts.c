/* Finding the links to walls. One thread does it all, since the search fills a cache. */
#include "detect/nearby.h"
#include "handover/budget.h"
#include "resting/contacts.h"

static void link_wall(tick_space *space, uint32_t index, const wall_gap *near, record_cursor *old)
{
    carom_world *world = space->world;
    body *self = &space->bodies.items[index];
    uint32_t slot = self->slot;
    const wall *owner = wall_of(world, near->piece);
    double radius = world->balls[slot].radius;
    material_values material = material_against(world, slot, owner);
    contact_link fresh = {.ends = {index, (uint32_t)(space->bodies.count + space->wall_links.count)},
                          .partner = PARTNER_WALL | near->piece,
                          .gap = (float)((near->at.distance - radius) / space->unit),
                          .reach = (float)(radius / space->unit),
                          .onset = ONSET_CLOSING,
                          .share = 1,
                          .friction = (float)material.friction,
                          .rolling_resistance = (float)material.rolling_resistance};
    fresh.start_gap = fresh.gap;
    fresh.smaller = fresh.reach;
    recall_loads(&fresh, old);
    self->needs |= (uint8_t)(NEEDS_GROUND | let_slip_if_deep(&fresh));
    bool is_pinned = self->was_stalled || near->at.distance < radius * (1 - CONTACT_MARGIN) ||
                     (is_deadened(world, slot, slot, material.restitution) && !wall_kicks(world, owner, radius));
    wall_link extra = {.at_end = near->at.at_end,
                       .center = near->center,
                       .event_speed = is_pinned ? INFINITY : wall_event_speed(world, slot, owner),
                       .draft = fresh};
    space->failed |= !ARRAY_PUSH(&world->heap, space->wall_links, extra);
}

/* Keeps, in `touches`, the nearby pieces within `range` of a body. Returns how far it may go along one of them, if
 * that can take it past the piece's end; otherwise 0. */
static double find_near_pieces(tick_space *space, uint32_t index, double range)
{
    carom_world *world = space->world;
    const body *self = &space->bodies.items[index];
    const ball *subject = &world->balls[self->slot];
    double travel = 0;
    space->touches.count = 0;
    crm_sort_nearby_pieces(world);
    for (size_t i = 0; i < world->scratch.pieces.count; i++) {
        piece_image image = world->scratch.pieces.items[i];
        const wall_piece *part = &world->pieces.items[image.piece];
        const wall *owner = wall_of(world, image.piece);
        if (part->role != ROLE_SOLID || owner->def.one_way || wall_moves(owner) || owner->mechanism != NULL) {
            set_mark(space, index, MARK_MUST_PREDICT);
        }
        if (part->role != ROLE_SOLID || wall_is_driven(owner) || !ball_meets_wall(world, self->slot, owner)) {
            continue;
        }
        wall_gap near = gap_to_piece_at(world, image.piece, vec2_add(subject->position, image.shift), world->clock.now);
        if (near.at.distance >= range) {
            continue;
        }
        space->failed |= !ARRAY_PUSH(&world->heap, space->touches, near);
        if (part->shape == PIECE_STRAIGHT || part->shape == PIECE_ARC) {
            vec2 sliding = vec2_sub(self->velocity, crm_wall_velocity_at(owner, near.center, world->clock.now));
            double way = (vec2_taxicab(sliding) + world->derived.tick_fall) * tick_of(world);
            double to_end =
                lesser(vec2_length(vec2_sub(part->from, near.center)), vec2_length(vec2_sub(part->to, near.center)));
            bool may_pass = wall_travels(owner) || to_end < range + part->padding + way;
            travel = may_pass && way > 0.25 * CONTACT_MARGIN * subject->radius ? greater(travel, way) : travel;
        }
    }
    return travel;
}

static void link_walls(tick_space *space, uint32_t index, vec2 center, record_cursor *old)
{
    enum {
        MOST_RADII_AHEAD = 32
    };
    carom_world *world = space->world;
    const ball *subject = ball_of_body(space, index);
    double range = subject->radius * (1 + CONTACT_MARGIN);
    crm_gather_pieces(world, subject, center);
    double travel = find_near_pieces(space, index, range);
    if (travel > 0) { /* so that the next piece takes over at a joint */
        range += lesser(travel, MOST_RADII_AHEAD * subject->radius);
        crm_gather_pieces_in(world, box_around(subject->position, 1.001 * range));
        find_near_pieces(space, index, range);
    }
    for (size_t i = 0; i < space->touches.count && !space->failed; i++) {
        link_wall(space, index, &space->touches.items[i], old);
    }
}

void crm_draft_wall_links(tick_space *space)
{
    const carom_world *world = space->world;
    space->wall_links.count = 0;
    for (uint32_t index = 1; index < space->bodies.count && !space->failed; index++) {
        if (is_marked(space, index, MARK_BY_WALLS)) {
            body *self = &space->bodies.items[index];
            record_cursor old = last_records(world, self->slot);
            self->first_link = (uint32_t)space->wall_links.count;
            link_walls(space, index, self->center, &old);
            self->end_link = (uint32_t)space->wall_links.count;
        }
    }
}
