/* Finds the contacts with walls. One thread does it all, since the search fills a cache. */
#include "detect/nearby.h"
#include "resting/find_contacts.h"

/* A path is straight for a tick, so the tick must be short where a wall turns a ball sharply. */
static double haste_along(const carom_world *world, const body *self, const wall_gap *near, double radius)
{
    const wall *owner = wall_of(world, near->piece);
    vec2 turn;
    path seen = crm_path_on_wall(owner, (path){near->center, self->velocity, {0, 0}}, world->clock.now, &turn);
    double sliding = vec2_cross(vec2_unrotate(near->at.normal, turn), seen.velocity);
    double swerve = greater(near->at.curvature, 0) * sliding * sliding + vec2_length(seen.acceleration);
    double pace = owner->accelerates ? TICKS_PER_OSCILLATION * owner->def.route->frequency : 0;
    return greater(swerve / (TICK_MOST_SWERVE * radius), pace * pace);
}

static void draft_contact(tick_space *space, uint32_t index, const wall_gap *near, piece_part part, stored_cursor *old)
{
    carom_world *world = space->world;
    body *self = &space->bodies.items[index];
    uint32_t slot = self->slot;
    const wall *owner = wall_of(world, near->piece);
    double radius = world->balls[slot].radius;
    material_values material = material_against(world, slot, owner);
    solver_contact fresh = {.ends = {index, (uint32_t)(space->bodies.count + space->wall_contacts.count)},
                            .partner = PARTNER_WALL | near->piece,
                            .gap = (float)((near->at.distance - radius) / space->unit),
                            .reach = (float)(radius / space->unit),
                            .onset = ONSET_CLOSING,
                            .share_a = 1,
                            .friction = (float)material.friction,
                            .rolling_resistance = (float)material.rolling_resistance};
    fresh.start_gap = fresh.gap;
    fresh.radius = fresh.reach;
    recall_loads(&fresh, old);
    self->needs |= (uint8_t)(NEEDS_GROUND | let_slip_if_deep(&fresh));
    /* A pinned ball cannot bounce, so the solver takes its approach however fast. */
    bool is_pinned = self->was_stalled || near->at.distance < radius * (1 - CONTACT_MARGIN) ||
                     (is_deadened(world, slot, slot, material.restitution) && !wall_kicks(world, owner, radius));
    wall_contact at_wall = {.part = part,
                            .at_end = near->at.at_end,
                            .center = near->center,
                            .event_speed = is_pinned ? INFINITY : wall_event_speed(world, slot, owner),
                            .draft = fresh};
    space->failed |= !ARRAY_PUSH(&world->heap, space->wall_contacts, at_wall);
    if (near->at.distance < radius * (1 + ISLAND_GAP)) {
        space->wall_haste = greater(space->wall_haste, haste_along(world, self, near, radius));
    }
}

/* Keeps, in `gaps`, the gathered pieces within `range` of a body. Returns how far it may slide along one of them in
 * this tick, if that can take it past the piece's end; otherwise 0. */
static double find_near_pieces(tick_space *space, uint32_t index, double range)
{
    carom_world *world = space->world;
    const body *self = &space->bodies.items[index];
    const ball *subject = &world->balls[self->slot];
    double travel = 0;
    space->gaps.count = 0;
    crm_sort_nearby_pieces(world);
    for (size_t i = 0; i < world->scratch.pieces.count; i++) {
        piece_image image = world->scratch.pieces.items[i];
        const wall_piece *piece = &world->pieces.items[image.piece];
        const wall *owner = wall_of(world, image.piece);
        if (piece->role != ROLE_SOLID || owner->def.one_way || wall_moves(owner) || owner->mechanism != NULL ||
            owner->def.hinge != NULL) {
            set_mark(space, index, MARK_MUST_PREDICT);
        }
        if (piece->role != ROLE_SOLID || wall_is_driven(owner) || !ball_meets_wall(world, self->slot, owner)) {
            continue;
        }
        wall_gap near = gap_to_piece_at(world, image.piece, vec2_add(subject->position, image.shift), world->clock.now);
        if (near.at.distance >= range) {
            continue;
        }
        space->failed |= !ARRAY_PUSH(&world->heap, space->gaps, near);
        if (piece->shape == PIECE_STRAIGHT || piece->shape == PIECE_ARC) {
            vec2 sliding = vec2_sub(self->velocity, crm_wall_velocity_at(owner, near.center, world->clock.now));
            double way = (vec2_taxicab(sliding) + world->derived.tick_fall) * tick_of(world);
            double to_end =
                lesser(vec2_length(vec2_sub(piece->from, near.center)), vec2_length(vec2_sub(piece->to, near.center)));
            bool is_near_end = to_end < range + piece->padding + way;
            bool may_pass = wall_travels(owner) || is_near_end;
            double pace =
                is_near_end ? vec2_cross(near.at.normal, sliding) / (MOST_WAY_TO_A_JOINT * subject->radius) : 0;
            space->wall_haste = greater(space->wall_haste, pace * pace);
            travel = may_pass && way > SLIDING_MARGIN_SHARE * CONTACT_MARGIN * subject->radius ? greater(travel, way)
                                                                                               : travel;
        }
    }
    return travel;
}

static void draft_contacts_of(tick_space *space, uint32_t index)
{
    carom_world *world = space->world;
    body *self = &space->bodies.items[index];
    const ball *subject = ball_of_body(space, index);
    double range = subject->radius * (1 + CONTACT_MARGIN);
    crm_gather_pieces(world, subject, self->center, INFINITY);
    double travel = find_near_pieces(space, index, range);
    if (travel > 0) { /* so that the next piece takes over where this one ends */
        range += lesser(travel, MOST_RADII_AHEAD * subject->radius);
        crm_gather_pieces_in(world, box_around(subject->position, PIECE_SEARCH_PADDING * range));
        find_near_pieces(space, index, range);
    }
    stored_cursor old = last_contacts(world, self->slot);
    self->first_contact = (uint32_t)space->wall_contacts.count;
    for (size_t i = 0; i < space->gaps.count && !space->failed; i++) {
        wall_gap near = space->gaps.items[i];
        if (world->pieces.items[near.piece].shape == PIECE_ARC) {
            wall_gap first = crm_gap_to_part(world, near.piece, FIRST_END, near.center, world->clock.now);
            wall_gap last = crm_gap_to_part(world, near.piece, LAST_END, near.center, world->clock.now);
            if (greater(first.at.distance, last.at.distance) < range) {
                draft_contact(space, index, &first, FIRST_END, &old);
                draft_contact(space, index, &last, LAST_END, &old);
            }
        }
        draft_contact(space, index, &near, NEAREST_PART, &old);
    }
    self->end_contact = (uint32_t)space->wall_contacts.count;
    space->failed |= !ARRAY_RESERVE(&world->heap, space->gaps, self->end_contact - self->first_contact);
}

void crm_draft_wall_contacts(tick_space *space)
{
    space->wall_contacts.count = 0;
    space->wall_haste = 0;
    for (uint32_t index = 1; index < space->bodies.count && !space->failed; index++) {
        if (is_marked(space, index, MARK_BY_WALLS)) {
            draft_contacts_of(space, index);
        }
    }
}
