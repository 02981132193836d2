#include "flight/cluster.h"

#include "flight/part_hits.h"
#include "flight/thresholds.h"
#include "state/nearby.h"
#include "state/rolling.h"

static uint32_t member_of(cluster *group, uint32_t slot)
{
    carom_world *world = group->world;
    if (world->scratch_of[slot] != 0) {
        return world->scratch_of[slot];
    }
    const ball *subject = &world->balls[slot];
    const ball_details *details = &world->details[slot];
    path motion = ball_path(world, subject, world->clock.now);
    bool stalled = ball_is_supported(subject) && world->supports[slot].stalled;
    member fresh = {.slot = slot,
                    .position = wrap_position(world, motion.position),
                    .velocity = stalled ? world->supports[slot].surplus : motion.velocity,
                    .rim_speed = spin_of(world, slot) * subject->radius,
                    .roll = rolling_velocity(tumble_of(world, slot), subject->radius),
                    .puck = (subject->flags & BALL_PUCK) != 0,
                    .radius = subject->radius,
                    .push = 1 / subject->mass,
                    .turn = 1 / (subject->mass * details->inertia),
                    .strain = strain_so_far(world, slot),
                    .supported = !ball_is_free(subject)};
    if (!ARRAY_PUSH(&world->heap, group->members, fresh)) {
        group->failed = true;
        return 0;
    }
    return world->scratch_of[slot] = (uint32_t)group->members.count - 1;
}

static touch *add_touch(cluster *group, uint32_t a, uint32_t b)
{
    if (group->failed || !ARRAY_RESERVE(&group->world->heap, group->touches, group->touches.count + 1)) {
        group->failed = true;
        return NULL;
    }
    member *members = group->members.items;
    uint32_t index = (uint32_t)group->touches.count++;
    touch *link = &group->touches.items[index];
    *link = (touch){.a = a,
                    .b = b,
                    .next_of_a = members[a].first_touch,
                    .next_of_b = members[b].first_touch,
                    .mass = 1 / (members[a].push + members[b].push)};
    members[a].first_touch = members[b].first_touch = index;
    return link;
}

static void join_balls(cluster *group, uint32_t a, uint32_t other)
{
    uint32_t b = member_of(group, other);
    touch *link = add_touch(group, a, b);
    if (link != NULL) {
        const member *first = &group->members.items[a];
        const member *second = &group->members.items[b];
        vec2 offset = shortest_offset(group->world, first->position, second->position);
        link->partner = other;
        link->distance = vec2_length(offset);
        link->normal = link->distance > 0 ? (vec2){offset.x / link->distance, offset.y / link->distance} : (vec2){0, 1};
        link->gap = link->distance - (first->radius + second->radius);
        link->radius = lesser(first->radius, second->radius);
        link->surface = material_between(group->world, first->slot, other);
    }
}

static void join_wall(cluster *group, uint32_t a, const wall_touch *near)
{
    touch *link = add_touch(group, a, 0);
    if (link != NULL) {
        const carom_world *world = group->world;
        const member *subject = &group->members.items[a];
        const wall *owner = wall_of(world, near->piece);
        link->partner = PARTNER_WALL | near->piece;
        link->on_wall = *near;
        link->normal = near->at.normal;
        link->gap = near->at.distance - subject->radius;
        link->radius = subject->radius;
        link->surface = material_against(world, subject->slot, owner);
        vec2 point = vec2_add_scaled(near->center, near->at.normal, near->at.distance);
        if (wall_moves(owner)) {
            link->wall_velocity = crm_wall_velocity_at(owner, point, world->clock.now);
        }
        if (owner->mechanism != NULL) {
            crm_join_part(link, owner, point);
        }
    }
}

/* Leaves the balls that touch a member at the front of `nearby`, in the order of their slots. */
static size_t find_touching(carom_world *world, uint32_t slot, vec2 position, size_t count)
{
    size_t found = 0;
    double radius = world->balls[slot].radius;
    for (size_t i = 0; i < count; i++) {
        uint32_t other = world->nearby[i];
        double other_radius = world->balls[other].radius;
        vec2 offset = shortest_offset(world, position, ball_position(world, other));
        double reach = radius + other_radius + TOUCH_GAP * lesser(radius, other_radius);
        if (((vec2_dot(offset, offset) < reach * reach) & (other != slot)) && balls_meet(world, slot, other)) {
            size_t place = found++;
            for (; place > 0 && world->nearby[place - 1] > other; place--) {
                world->nearby[place] = world->nearby[place - 1];
            }
            world->nearby[place] = other;
        }
    }
    return found;
}

static void expand_to_walls(cluster *group, uint32_t index, vec2 center)
{
    carom_world *world = group->world;
    member subject = group->members.items[index];
    const touch *seed = &group->touches.items[SEED];
    uint32_t seed_piece = seed->a == index && seed->b == 0 ? seed->on_wall.piece : UINT32_MAX;
    vec2 seed_center = seed->on_wall.center;
    crm_gather_pieces(world, &world->balls[subject.slot], center);
    crm_sort_nearby_pieces(world);
    group->walls_near.count = 0;
    for (size_t i = 0; i < world->nearby_pieces.count; i++) {
        piece_image image = world->nearby_pieces.items[i];
        const wall *owner = wall_of(world, image.piece);
        if (!piece_is_solid(world, image.piece) || !ball_meets_wall(world, subject.slot, owner)) {
            continue;
        }
        wall_touch near = touch_piece_at(world, image.piece, vec2_add(subject.position, image.shift), world->clock.now);
        if (near.at.distance < subject.radius * (1 + TOUCH_GAP) && touch_blocks(world, &near)) {
            group->failed |= !ARRAY_PUSH(&world->heap, group->walls_near, near);
        }
    }
    const wall_touch *near = group->walls_near.items;
    for (size_t i = 0; i < group->walls_near.count; i++) {
        bool hidden = false;
        for (size_t k = 0; k < group->walls_near.count && !hidden; k++) {
            hidden = k != i && crm_touch_is_hidden(world, &near[i], &near[k], subject.radius, world->clock.now);
        }
        if (near[i].piece == seed_piece && vec2_taxicab(vec2_sub(near[i].center, seed_center)) < subject.radius) {
            group->seed_is_hidden = hidden;
        } else if (!hidden) {
            join_wall(group, index, &near[i]);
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
    size_t count = find_touching(world, slot, subject->position, gather_balls(world, stored, center));
    for (size_t i = 0; i < count && !group->failed; i++) {
        uint32_t known = world->scratch_of[world->nearby[i]];
        const touch *seed = &group->touches.items[SEED];
        bool is_seed = known != 0 && ((seed->a == index && seed->b == known) || (seed->b == index && seed->a == known));
        if (!is_seed && (known == 0 || !group->members.items[known].expanded)) {
            join_balls(group, index, world->nearby[i]);
        }
    }
    if (!group->failed && may_be_near_walls(world, stored, center)) {
        expand_to_walls(group, index, center);
    }
    world->work++;
}

void crm_start_cluster(cluster *group, uint32_t slot, uint32_t partner)
{
    carom_world *world = group->world;
    group->members.count = group->touches.count = 0;
    group->seed_is_hidden = false;
    group->failed = !ARRAY_PUSH(&world->heap, group->members, (member){.expanded = true, .supported = true}) ||
                    !ARRAY_PUSH(&world->heap, group->touches, (touch){0});
    uint32_t first = group->failed ? 0 : member_of(group, slot);
    if (group->failed) {
        return;
    }
    if ((partner & PARTNER_WALL) != 0) {
        wall_touch near = crm_touch_piece(world, partner & ~PARTNER_WALL, group->members.items[first].position);
        join_wall(group, first, &near);
    } else {
        join_balls(group, first, partner);
    }
    /* In the thick of a pile hits go pair by pair, and the solver takes what is left. */
    group->is_deadened = !group->failed && (partner & PARTNER_WALL) == 0 &&
                         is_deadened(world, slot, partner, group->touches.items[SEED].surface.restitution);
    uint32_t seeds = (uint32_t)group->members.count;
    /* A ball that merely comes to lie on something sets nothing off. Each ball of a stack does, at the start. */
    bool is_hit = !group->failed && approach_speed(group, &group->touches.items[SEED]) > 0;
    for (uint32_t i = 1; i < (is_hit ? group->members.count : seeds) && !group->failed; i++) {
        if (i < seeds || !group->members.items[i].supported) {
            crm_expand_member(group, i);
        }
    }
}
