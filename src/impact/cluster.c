/* Gathers a cluster: its members, and their contacts with each other and with walls. */
#include "impact/cluster.h"

#include "detect/kernels.h"
#include "detect/nearby.h"
#include "detect/wall_legs.h"
#include "handover/handover.h"
#include "motion/air.h"
#include "motion/rig.h"

/* The index of a ball among the members, which it joins if it is new. 0 if memory ran out. */
static uint32_t member_of(cluster *group, uint32_t slot)
{
    carom_world *world = group->world;
    if (world->scratch.marks[slot] != 0) {
        return world->scratch.marks[slot];
    }
    const ball *subject = &world->balls[slot];
    const ball_details *details = &world->details[slot];
    path motion = present_path(world, slot);
    double radius = ball_radius(world, slot);
    double mass = ball_mass(world, slot);
    static const member BLANK;
    if (!ARRAY_PUSH(&world->heap, group->members, BLANK)) {
        group->failed = true;
        return 0;
    }
    member *fresh = &group->members.items[group->members.count - 1];
    fresh->slot = slot;
    fresh->position = wrap_position(world, motion.position);
    fresh->velocity = ball_is_supported(subject) ? crm_velocity_for_hit(world, slot) : motion.velocity;
    fresh->rim_speed = spin_of(world, slot) * radius;
    fresh->roll = has_bed(world) ? rolling_velocity(tumble_of(world, slot), radius) : (vec2){0, 0};
    fresh->puck = (subject->flags & BALL_PUCK) != 0;
    fresh->radius = radius;
    fresh->inverse_mass = 1 / mass;
    fresh->inverse_inertia = 1 / (mass * details->inertia);
    fresh->strain = strain_so_far(world, slot, subject->time);
    fresh->rides = ball_rides(subject);
    fresh->supported = !ball_is_free(subject);
    if (is_aloft(world, slot)) {
        rise up = rise_at(world, slot, world->clock.now);
        fresh->lift = up.speed;
        fresh->flies = true;
        fresh->is_high = up.height > SKIMMING_HEIGHT * radius;
    }
    return world->scratch.marks[slot] = (uint32_t)group->members.count - 1;
}

static cluster_contact *add_contact(cluster *group, uint32_t a, uint32_t b)
{
    if (group->failed || !ARRAY_RESERVE(&group->world->heap, group->contacts, group->contacts.count + 1)) {
        group->failed = true;
        return NULL;
    }
    member *members = group->members.items;
    uint32_t index = (uint32_t)group->contacts.count++;
    cluster_contact *contact = &group->contacts.items[index];
    *contact = (cluster_contact){.a = a,
                                 .b = b,
                                 .next_of_a = members[a].first_contact,
                                 .next_of_b = members[b].first_contact,
                                 .mass = 1 / (members[a].inverse_mass + members[b].inverse_mass)};
    members[a].first_contact = members[b].first_contact = index;
    return contact;
}

/* Points a contact at what is so far away in the plane, and so far up. */
static void tilt_towards(cluster_contact *contact, double across, double up)
{
    if (up != 0) {
        contact->distance = vec2_length((vec2){across, up});
        contact->tilt = (vec2){across / contact->distance, up / contact->distance};
        contact->is_tilted = true;
    }
}

static void join_balls(cluster *group, uint32_t a, uint32_t other)
{
    uint32_t b = member_of(group, other);
    cluster_contact *contact = add_contact(group, a, b);
    if (contact != NULL) {
        const member *first = &group->members.items[a];
        const member *second = &group->members.items[b];
        vec2 offset = shortest_offset(group->world, first->position, second->position);
        contact->partner = other;
        contact->distance = vec2_length(offset);
        contact->normal =
            contact->distance > 0 ? (vec2){offset.x / contact->distance, offset.y / contact->distance} : (vec2){0, 1};
        if (UNLIKELY(group->world->motion.air.has_heights)) {
            tilt_towards(contact, contact->distance,
                         crm_rise_between(group->world, first->slot, other, group->world->clock.now).height);
        }
        contact->gap = contact->distance - (first->radius + second->radius);
        contact->radius = lesser(first->radius, second->radius);
        contact->material = material_between(group->world, first->slot, other);
        contact->swelling = swelling_of(group->world, first->slot) + swelling_of(group->world, other);
    }
}

/* A wall's contacts all have the same jolt. */
static wall_drive hinge_at(cluster *group, const wall *owner, vec2 point)
{
    carom_wall_def def = crm_wall_now(group->world, owner);
    bool is_locked = group->locks_stops && lesser(room_to_turn(&def, 1), room_to_turn(&def, -1)) <= HINGE_STOP_GAP;
    wall_drive drive = {vec2_perp(vec2_sub(point, owner->hub)), is_locked ? 0 : 1 / def.hinge->inertia,
                        .is_hinge = true};
    for (size_t i = SEED; i + 1 < group->contacts.count; i++) {
        drive.jolt =
            contact_wall(group, &group->contacts.items[i]) == owner ? group->contacts.items[i].drive.jolt : drive.jolt;
    }
    group->has_joints = true;
    return drive;
}

void crm_turn_hinge(cluster *group, const cluster_contact *contact, double jolt)
{
    const wall *owner = contact_wall(group, contact);
    for (cluster_contact *other = group->contacts.items + SEED; other < group->contacts.items + group->contacts.count;
         other++) {
        if (other->drive.is_hinge && contact_wall(group, other) == owner) {
            other->wall_velocity = vec2_add_scaled(other->wall_velocity, other->drive.lever, jolt);
            other->drive.jolt += jolt;
        }
    }
}

/* A tether's contact is that of a ball inside a smooth ring. */
static void join_tether(cluster *group, uint32_t a, tether *tie, const tether_line *line)
{
    uint32_t slot = group->members.items[a].slot;
    uint32_t other = other_end(tie, slot);
    cluster_contact *contact = add_contact(group, a, other != 0 ? member_of(group, other) : 0);
    if (contact != NULL) {
        double restitution = tie->def.restitution >= 0 ? tie->def.restitution : group->world->settings.restitution;
        contact->tie = tie;
        contact->partner = other != 0 ? other : PARTNER_WALL;
        contact->normal = line->distance > 0
                              ? vec2_scale(line->offset, (tie->ends[0] == slot ? -1 : 1) / line->distance)
                              : (vec2){0, 1};
        contact->gap = line->slack;
        contact->radius = line->radius;
        contact->material.restitution = tie->def.rigid ? 0 : restitution;
        group->has_joints = true;
    }
}

/* If the hit that was predicted is a rope's, makes that the seed. Of several, it is the one that is nearest to
 * snapping. */
static bool join_snapping_rope(cluster *group, uint32_t a, uint32_t partner)
{
    carom_world *world = group->world;
    const member *subject = &group->members.items[a];
    uint32_t slot = subject->slot;
    double least = INFINITY;
    if (partner != 0 && balls_meet(world, slot, partner)) {
        least = vec2_length(shortest_offset(world, subject->position, ball_position(world, partner))) -
                subject->radius - ball_radius(world, partner);
    }
    tether *snapping = NULL;
    for (tether *tie = next_tether(world, slot, NULL); tie != NULL; tie = next_tether(world, slot, tie)) {
        tether_line line = crm_line_of(world, tie);
        double slack = line.slack + (tie->def.taut || line.parting < 0 ? line.radius : 0);
        if (other_end(tie, slot) == partner && !tie->def.rigid && slack < least) {
            least = slack;
            snapping = tie;
        }
    }
    if (snapping != NULL) {
        tether_line line = crm_line_of(world, snapping);
        join_tether(group, a, snapping, &line);
    }
    return snapping != NULL;
}

static void expand_to_tethers(cluster *group, uint32_t index)
{
    carom_world *world = group->world;
    uint32_t slot = group->members.items[index].slot;
    for (tether *tie = next_tether(world, slot, NULL); tie != NULL && !group->failed;
         tie = next_tether(world, slot, tie)) {
        uint32_t known = world->scratch.marks[other_end(tie, slot)];
        tether_line line = crm_line_of(world, tie);
        if (tie != group->contacts.items[SEED].tie && (known == 0 || !group->members.items[known].expanded) &&
            !tether_is_idle(world, tie) && is_at_length(tie, &line)) {
            join_tether(group, index, tie, &line);
        }
    }
}

/* A ball meets a wall's top edge, which is a cushion's nose. Below that the wall is upright, as it is for a ball on the
 * cloth, but the impulse is still the nose's unless the ball falls too steeply to meet it. */
static void tilt_to_nose(const cluster *group, cluster_contact *contact)
{
    const carom_world *world = group->world;
    const member *subject = &group->members.items[contact->a];
    double up = top_of_walls(world, subject->slot) - subject->radius - ball_height(world, subject->slot);
    if (up < 0) {
        tilt_towards(contact, greater(contact->on_wall.at.distance, 0), up);
        contact->gap = contact->distance - subject->radius;
    } else if (subject->is_high || (world->plane.table.cushion_model == CAROM_CUSHION_HAN && !subject->puck)) {
        double approach = approach_speed(group, contact);
        double sine = up / subject->radius;
        contact->tilt =
            approach > 0 && subject->lift * sine > -0.5 * approach ? (vec2){sqrt(1 - sine * sine), sine} : (vec2){1, 0};
        contact->is_tilted = true;
    }
}

static void join_wall(cluster *group, uint32_t a, const wall_gap *near)
{
    cluster_contact *contact = add_contact(group, a, 0);
    if (contact != NULL) {
        const carom_world *world = group->world;
        const member *subject = &group->members.items[a];
        const wall *owner = wall_of(world, near->piece);
        contact->partner = PARTNER_WALL | near->piece;
        contact->on_wall = *near;
        contact->normal = near->at.normal;
        contact->gap = near->at.distance - subject->radius;
        contact->radius = subject->radius;
        contact->material = material_against(world, subject->slot, owner);
        contact->swelling = swelling_of(world, subject->slot);
        vec2 point = vec2_add_scaled(near->center, near->at.normal, near->at.distance);
        if (wall_moves(owner)) {
            contact->wall_velocity = crm_wall_velocity_at(owner, point, world->clock.now);
        }
        if (UNLIKELY(owner->def.surface_speed != 0)) {
            contact->wall_velocity = vec2_add(contact->wall_velocity, crm_belt_velocity(world, near, world->clock.now));
        }
        if (wall_is_driven(owner) || UNLIKELY(owner->def.hinge != NULL)) {
            contact->drive = owner->def.hinge != NULL ? hinge_at(group, owner, point)
                                                      : crm_behaviour_of(&owner->def)->drive_at(owner, point);
            contact->wall_velocity = vec2_add_scaled(contact->wall_velocity, contact->drive.lever, contact->drive.jolt);
            double arm = vec2_dot(contact->drive.lever, contact->normal);
            contact->mass = 1 / (1 / contact->mass + contact->drive.inverse_mass * arm * arm);
        }
        if (UNLIKELY(world->motion.air.jumps)) {
            tilt_to_nose(group, contact);
        }
    }
}

/* Leaves the balls that touch a member but for a known one, at the front of `nearby`, in the order of their slots. */
static size_t find_touching(carom_world *world, uint32_t slot, uint32_t known, vec2 position, size_t count)
{
    if (UNLIKELY(has_segments(world))) {
        count = kernels_of(world)->sift_segments(world, slot, ball_path(world, &world->balls[slot], world->clock.now),
                                                 world->scratch.nearby, count, 0);
    }
    size_t found = 0;
    double radius = ball_radius(world, slot);
    for (size_t i = 0; i < count; i++) {
        uint32_t other = world->scratch.nearby[i];
        if (other == known) {
            continue;
        }
        double other_radius = ball_radius(world, other);
        vec2 offset = shortest_offset(world, position, ball_position(world, other));
        double reach = radius + other_radius + TOUCH_GAP * lesser(radius, other_radius);
        if (((vec2_dot(offset, offset) < reach * reach) & (other != slot)) && balls_meet(world, slot, other) &&
            (!world->motion.air.has_heights || distance_in_space(world, slot, other, vec2_length(offset)) < reach)) {
            size_t place = found++;
            for (; place > 0 && world->scratch.nearby[place - 1] > other; place--) {
                world->scratch.nearby[place] = world->scratch.nearby[place - 1];
            }
            world->scratch.nearby[place] = other;
        }
    }
    return found;
}

/* Joins a member to the pieces that it is touching, but for those that another hides. */
static void expand_to_walls(cluster *group, uint32_t index, vec2 center)
{
    carom_world *world = group->world;
    member subject = group->members.items[index];
    const cluster_contact *seed = &group->contacts.items[SEED];
    uint32_t seed_piece = seed->a == index && seed->b == 0 && seed->tie == NULL ? seed->on_wall.piece : UINT32_MAX;
    vec2 seed_center = seed->on_wall.center;
    crm_gather_pieces(world, &world->balls[subject.slot], center, world->clock.now);
    crm_sort_nearby_pieces(world);
    group->walls_near.count = 0;
    for (size_t i = 0; i < world->scratch.pieces.count; i++) {
        piece_image image = world->scratch.pieces.items[i];
        const wall *owner = wall_of(world, image.piece);
        if (!piece_is_solid(world, image.piece) || !ball_meets_wall(world, subject.slot, owner)) {
            continue;
        }
        wall_gap near = gap_to_piece_at(world, image.piece, vec2_add(subject.position, image.shift), world->clock.now);
        if (distance_over_wall(near.at.distance, height_over_walls(world, subject.slot)) <
                subject.radius * (1 + TOUCH_GAP) &&
            piece_blocks(world, &near)) {
            group->failed |= !ARRAY_PUSH(&world->heap, group->walls_near, near);
        }
    }
    const wall_gap *near = group->walls_near.items;
    for (size_t i = 0; i < group->walls_near.count; i++) {
        bool hidden = false;
        for (size_t k = 0; k < group->walls_near.count && !hidden; k++) {
            hidden = k != i && crm_piece_is_hidden(world, &near[i], &near[k], subject.radius, world->clock.now);
        }
        if (near[i].piece == seed_piece && vec2_taxicab(vec2_sub(near[i].center, seed_center)) < subject.radius) {
            group->seed_is_hidden = hidden;
        } else if (!hidden) {
            join_wall(group, index, &near[i]);
            if (!group->failed && !subject.supported && !subject.rides && !subject.flies &&
                crm_lies_on(group, &group->contacts.items[group->contacts.count - 1])) {
                group->members.items[index].lands = true;
            }
        }
    }
}

void crm_expand_member(cluster *group, uint32_t index)
{
    carom_world *world = group->world;
    member *subject = &group->members.items[index];
    if (subject->expanded || group->failed || group->is_deadened) {
        return;
    }
    subject->expanded = true;
    uint32_t slot = subject->slot;
    const ball *stored = &world->balls[slot];
    vec2 center = cell_center(world, stored, subject->position);
    const cluster_contact *seed = &group->contacts.items[SEED];
    bool is_in_seed = seed->tie == NULL && (seed->a == index || seed->b == index);
    uint32_t partner = is_in_seed ? group->members.items[seed->a ^ seed->b ^ index].slot : 0;
    size_t count = find_touching(world, slot, partner, subject->position, gather_balls(world, stored, center));
    for (size_t i = 0; i < count && !group->failed; i++) {
        uint32_t known = world->scratch.marks[world->scratch.nearby[i]];
        if (known == 0 || !group->members.items[known].expanded) {
            join_balls(group, index, world->scratch.nearby[i]);
        }
    }
    if (!group->failed && may_be_near_walls(world, stored, center)) {
        expand_to_walls(group, index, center);
    }
    if (UNLIKELY(is_tethered(world, slot))) {
        expand_to_tethers(group, index);
    }
    world->call.work++;
}

/* A hinged wall passes a hit on to all the balls that touch it. */
static void enlist_along_hinge(cluster *group, const wall *owner)
{
    carom_world *world = group->world;

    for (uint32_t i = owner->first_piece; i < owner->first_piece + owner->piece_count; i++) {
        slot_list found = crm_list_balls(world, crm_piece_sweep(owner, &world->pieces.items[i]));
        for (size_t k = 0; k < found.count && !group->failed; k++) {
            uint32_t slot = found.items[k];
            double gap = crm_gap_to_piece(world, i, ball_position(world, slot)).at.distance - ball_radius(world, slot);
            if (gap < TOUCH_GAP * world->balls[slot].radius && ball_meets_wall(world, slot, owner) &&
                (world->balls[slot].flags & BALL_HELD) == 0) {
                member_of(group, slot);
            }
        }
    }
}

void crm_start_cluster(cluster *group, uint32_t slot, uint32_t partner)
{
    carom_world *world = group->world;
    group->members.count = group->contacts.count = 0;
    group->seed_is_hidden = group->has_joints = group->is_deadened = false;

    group->failed = !ARRAY_PUSH(&world->heap, group->members, (member){.expanded = true, .supported = true}) ||
                    !ARRAY_PUSH(&world->heap, group->contacts, (cluster_contact){0});
    uint32_t first = group->failed ? 0 : member_of(group, slot);
    if (group->failed) {
        return;
    }
    if ((partner & PARTNER_WALL) != 0) {
        wall_gap near = crm_gap_to_piece(world, partner & ~PARTNER_WALL, group->members.items[first].position);
        join_wall(group, first, &near);
        if (UNLIKELY(group->has_joints)) {
            enlist_along_hinge(group, wall_of(world, near.piece));
        }
    } else if (!UNLIKELY(is_tethered(world, slot)) || !join_snapping_rope(group, first, partner)) {
        join_balls(group, first, partner);
    }
    /* In the thick of a pile hits go pair by pair, and the solver takes what is left. */
    group->is_deadened = !group->failed && !group->has_joints && (partner & PARTNER_WALL) == 0 &&
                         is_deadened(world, slot, partner, group->contacts.items[SEED].material.restitution);
    uint32_t seeds = (uint32_t)group->members.count;
    /* A ball that only comes to lie on something, as each of a stack does at the start, needs no wider cluster. */
    bool is_hit = !group->failed && approach_speed(group, &group->contacts.items[SEED]) > 0;
    for (uint32_t i = 1; i < (is_hit ? group->members.count : seeds) && !group->failed; i++) {
        if (i < seeds || !group->members.items[i].supported) {
            crm_expand_member(group, i);
        }
    }
}
