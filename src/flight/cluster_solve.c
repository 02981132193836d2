/* Hits at one instant. Each round takes the touches that are closing and finds impulses, none of them negative, that
 * turn every approach into its rebound. That keeps both Newton's cradle and the symmetry of a rack. */
#include "flight/cluster.h"
#include "flight/part_hits.h"
#include "flight/surface_hits.h"
#include "flight/thresholds.h"
#include "state/rolling.h"

enum {
    MOST_SWEEPS = 2000,
    MOST_SWEEPS_IN_A_PILE = 12,
    /* An elastic ball is supported only if its hops are this much shorter than a tick. */
    ELASTIC_HOPS_PER_TICK = 2048,
};

/* In radii. A higher hop is always flown. */
#define LOWEST_HOP 0.01

static double slack_of(const cluster *group, const touch *link)
{
    const member *members = group->members.items;
    return 2 * SPEED_ROUNDING *
           (vec2_taxicab(members[link->a].velocity) + vec2_taxicab(members[link->b].velocity) +
            vec2_taxicab(link->wall_velocity));
}

static double least_speed(const cluster *group, const touch *link)
{
    const member *members = group->members.items;
    double slack = slack_of(group, link);
    if (!members[link->a].supported || !members[link->b].supported) {
        return slack;
    }
    const wall *owner = touched_wall(group, link);
    return greater(slack, owner != NULL ? wall_event_speed(group->world, members[link->a].slot, owner)
                                        : pair_event_speed(group->world, members[link->a].slot, members[link->b].slot,
                                                           link->surface.restitution));
}

/* The acceleration with which the two sides of a touch are pressed together, given that of the first ball relative to
 * the other side. The curve and the turning of a wall add to it. */
static double pressure_on(const cluster *group, const touch *link, vec2 acceleration)
{
    const carom_world *world = group->world;
    if (link->b != 0) {
        double passing = vec2_cross(link->normal, relative_velocity(group, link));
        return vec2_dot(acceleration, link->normal) - passing * passing / link->distance;
    }
    vec2 turn;
    path motion = {link->on_wall.center, group->members.items[link->a].velocity, acceleration};
    path seen = crm_path_on_wall(touched_wall(group, link), motion, world->clock.now, &turn);
    vec2 normal = vec2_unrotate(link->normal, turn);
    double sliding = vec2_cross(normal, seen.velocity);
    return vec2_dot(seen.acceleration, normal) + link->on_wall.at.curvature * sliding * sliding;
}

static void strain_member(cluster *group, uint32_t index, const touch *link, bool lossless, bool is_driven)
{
    member *subject = &group->members.items[index];
    const carom_world *world = group->world;
    if (index == 0 || subject->changed) {
        return;
    }
    subject->changed = true;
    double interval = world->clock.now - world->balls[subject->slot].time;
    uint32_t strain = strain_of(world, subject->radius, interval, link->approach, link->surface.restitution, lossless);
    strain = strain == STRAIN_FAST && is_pumped(link, link->approach) ? STRAIN_SLOW / 2 : strain;
    /* A driven part passes each of its small pushes on through all the balls that it carries. */
    is_driven = is_driven || (subject->strain > STRAIN_TO_SETTLE && crm_any_part_is_driven(world));
    subject->strain += is_driven ? STRAIN_FAST : strain;
    if (world->clock.window_hits > hit_budget(world)) {
        subject->strain = STRAIN_TO_STALL + 1;
    }
    subject->stalls = subject->strain > STRAIN_TO_STALL;
}

/* A slower rebound would be too brief and too low a hop to fly: a fast ball crosses a whole ring within a tick. */
static double slowest_hop(double pressure, double radius, double time)
{
    return pressure > 0 ? lesser(pressure * time, sqrt(2 * pressure * LOWEST_HOP * radius)) : -INFINITY;
}

/* Friction presses only while its phase lasts, and a hop that outlasts that is flown. */
static double slowest_hop_on_surface(const cluster *group, const touch *link, double rebound)
{
    const carom_world *world = group->world;
    double tick = tick_of(world);
    const member *members = group->members.items;
    double roll =
        greater(surface_under(world, members[link->a].slot).roll, surface_under(world, members[link->b].slot).roll);
    if (rebound > 0 && rebound * rebound > 2 * LOWEST_HOP * link->radius *
                                               (pressure_on(group, link, (vec2){0, 0}) + vec2_taxicab(world->gravity) +
                                                2 * (world->surface.slide + roll))) {
        return -INFINITY;
    }
    phase a = crm_phase_after_touch(group, link, link->a);
    phase b = crm_phase_after_touch(group, link, link->b);
    vec2 acceleration = vec2_sub(a.acceleration, b.acceleration);
    double pressure = pressure_on(group, link, acceleration) - 0.5 * DIRECTION_ROUNDING * vec2_taxicab(acceleration);
    return slowest_hop(pressure, link->radius, world->falling ? tick : lesser(tick, 0.5 * lesser(a.end, b.end)));
}

/* Whether this hit ends in lasting contact. */
static bool settles(const cluster *group, const touch *link)
{
    const carom_world *world = group->world;
    const member *a = &group->members.items[link->a];
    const member *b = &group->members.items[link->b];
    const wall *owner = touched_wall(group, link);
    double restitution = link->surface.restitution;
    double rounding = 4 * slack_of(group, link);
    double rebound = link->is_cushion ? link->rebound - rounding : restitution * (link->approach - rounding);
    if (link->at_core || a->strain > STRAIN_TO_SETTLE || b->strain > STRAIN_TO_SETTLE) {
        return true;
    }
    if (link->kick > rest_speed(world, a->radius) || link->yield > 0) {
        return false;
    }
    if (a->supported || (owner == NULL && b->supported)) {
        bool deadened = owner == NULL && is_deadened(world, a->slot, b->slot, restitution);
        return rebound < greater(rest_speed(world, link->radius), deadened ? margin_speed(world, link->radius) : 0);
    }
    if (world->surface.present) {
        return rebound <= slowest_hop_on_surface(group, link, rebound) / (restitution < 1 ? 1 : ELASTIC_HOPS_PER_TICK);
    }
    double pressure = owner != NULL ? pressure_on(group, link, world->gravity) : 0;
    return rebound <= slowest_hop(pressure, a->radius, tick_of(world)) / (restitution < 1 ? 1 : ELASTIC_HOPS_PER_TICK);
}

/* A ball stays on a driven part by hops that last about a leg, and that clear any overlap left by lasting contact. */
static double least_hop(const cluster *group, const touch *link)
{
    const carom_world *world = group->world;
    const wall *owner = touched_wall(group, link);
    double leg = owner->mechanism->leg;
    double pressure = greater(pressure_on(group, link, world->gravity), 0) + world->surface.slide;
    /* The pressure grows as the square of the spin, and lasts no leg if the part whirls round in one. Unchecked, each
     * hop would drive the next. */
    double turn = owner->def.spin * leg;
    pressure /= greater(4 * turn * turn, 1);
    return 0.5 * pressure * leg + clamp(-0.25 * link->gap, 2e-5 * link->radius, 1e-3 * link->radius) / leg;
}

static void settle_touch(cluster *group, touch *link)
{
    member *members = group->members.items;
    members[link->a].settles = members[link->b].settles = true;
    link->rebound = link->yield > 0 ? least_hop(group, link) : 0;
}

static void open_touch(cluster *group, touch *link)
{
    const wall *owner = touched_wall(group, link);
    if (owner != NULL && owner->mechanism != NULL) {
        crm_open_part_touch(group, link, owner);
    } else {
        link->kick = owner != NULL ? owner->def.kick : 0;
    }
    bool lossless =
        link->surface.restitution == 1 && link->surface.friction == 0 && (owner == NULL || !wall_moves(owner));
    strain_member(group, link->a, link, lossless, link->kick > 0 || link->yield > 0);
    strain_member(group, link->b, link, lossless, false);
    link->impulse = link->friction_impulse = 0;
    link->rebound = link->surface.restitution * greater(link->approach, 0);
    if (group->world->surface.present) {
        crm_open_surface_touch(group, link);
    }
    link->rebound = link->yield > 0 ? greater(link->is_push ? 0 : link->rebound, least_hop(group, link))
                                    : link->rebound + link->kick;
}

/* One Gauss-Seidel sweep over the closing touches. Returns the largest change of speed. */
static double sweep_normals(cluster *group)
{
    double largest = 0;
    for (size_t i = 0; i < group->closing.count; i++) {
        touch *link = &group->touches.items[group->closing.items[i]];
        double change = greater((approach_speed(group, link) + link->rebound) * link->mass, -link->impulse);
        push_apart(group, link, link->normal, change);
        link->impulse += change;
        largest =
            greater(largest, fabs(change) * (group->members.items[link->a].push + group->members.items[link->b].push));
    }
    return largest;
}

static double sweep_friction(cluster *group)
{
    double largest = 0;
    for (size_t i = 0; i < group->closing.count; i++) {
        touch *link = &group->touches.items[group->closing.items[i]];
        if (link->surface.friction == 0) {
            continue;
        }
        if (group->world->surface.present) {
            largest = greater(largest, crm_rub_on_surface(group, link));
            continue;
        }
        const member *a = &group->members.items[link->a];
        const member *b = &group->members.items[link->b];
        double slip = vec2_dot(relative_velocity(group, link), vec2_perp(link->normal)) + a->rim_speed + b->rim_speed;
        double give = tangent_give(group, link);
        double most = link->surface.friction * link->impulse;
        double change = clamp(link->friction_impulse + slip / give, -most, most) - link->friction_impulse;
        rub_along(group, link, change);
        largest = greater(largest, fabs(change) * give);
    }
    return largest;
}

/* Scales impulses that have not converged so that they change the energy by what the exact ones would. */
static void balance_energy(cluster *group)
{
    double wanted = 0;
    double given = 0;
    for (size_t i = 0; i < group->closing.count; i++) {
        const touch *link = &group->touches.items[group->closing.items[i]];
        wanted += link->impulse * (link->approach + link->rebound);
        given += link->impulse * (link->approach - approach_speed(group, link));
    }
    double extra = given > 0.5 * wanted ? wanted / given - 1 : 0;
    for (size_t i = 0; i < group->closing.count; i++) {
        touch *link = &group->touches.items[group->closing.items[i]];
        push_apart(group, link, link->normal, extra * link->impulse);
        link->impulse += extra * link->impulse;
    }
}

static void close_round(cluster *group)
{
    member *members = group->members.items;
    for (size_t i = 0; i < group->closing.count; i++) {
        touch *link = &group->touches.items[group->closing.items[i]];
        if (link->total_impulse == 0 && !link->is_push && link->approach + link->rebound > slack_of(group, link)) {
            link->first_speed = greater(link->approach, 0);
        }
        link->total_impulse += link->impulse;
        link->total_friction += link->friction_impulse;
        members[link->a].supported |= members[link->a].settles;
        members[link->b].supported |= members[link->b].settles;
    }
}

/* Returns the work that it took. */
static size_t solve_round(cluster *group)
{
    double fastest = 0;
    bool in_pile = false;
    for (size_t i = 0; i < group->closing.count; i++) {
        open_touch(group, &group->touches.items[group->closing.items[i]]);
    }
    for (size_t i = 0; i < group->closing.count; i++) {
        touch *link = &group->touches.items[group->closing.items[i]];
        if (settles(group, link)) {
            settle_touch(group, link);
        }
        fastest = greater(fastest, link->approach + link->rebound);
        in_pile |= link->b != 0 && link->gap < -TOUCH_GAP * link->radius;
    }
    size_t most = group->closing.count == 1 ? 1 : in_pile ? MOST_SWEEPS_IN_A_PILE : MOST_SWEEPS;
    double tolerance = fastest * (in_pile ? 1e-2 : 0x1p-50);
    size_t sweeps = 1;
    while (sweep_normals(group) > tolerance && sweeps < most) {
        sweeps++;
    }
    if (group->closing.count > 1) {
        balance_energy(group);
    }
    sweeps += group->world->has_table ? 8 * crm_finish_cushions(group) : 0;
    for (size_t i = 1; sweep_friction(group) > tolerance && i < most; i++) {
        sweeps++;
    }
    close_round(group);
    return sweeps * group->closing.count;
}

/* Adds a touch to the round if it closes. Its balls' other touches are then looked at too. */
static void try_touch(cluster *group, uint32_t index, uint32_t round)
{
    touch *link = &group->touches.items[index];
    if (link->round == round || (index == SEED && group->seed_is_hidden)) {
        return;
    }
    link->round = round;
    link->approach = approach_speed(group, link);
    if ((index == SEED && round == 1) || (link->approach > 0 && link->approach > least_speed(group, link))) {
        group->failed |= !ARRAY_PUSH(&group->world->heap, group->closing, index);
    }
}

static void find_closing(cluster *group, uint32_t round)
{
    slot_list swapped = group->moved;
    group->moved = group->closing;
    group->closing = swapped;
    group->closing.count = 0;
    size_t known = round == 1 ? SEED : group->touches.count;
    for (size_t i = 0; round > 1 && i < group->moved.count; i++) {
        uint32_t ends[2] = {group->touches.items[group->moved.items[i]].a,
                            group->touches.items[group->moved.items[i]].b};
        for (int end = 0; end < 2 && ends[end] != 0; end++) {
            for (uint32_t k = group->members.items[ends[end]].first_touch; k != 0;
                 k = next_touch_of(&group->touches.items[k], ends[end])) {
                try_touch(group, k, round);
            }
        }
    }
    for (size_t expanded = 0; !group->failed; expanded++) {
        for (; known < group->touches.count; known++) {
            try_touch(group, (uint32_t)known, round);
        }
        if (expanded == group->closing.count) {
            break;
        }
        crm_expand_member(group, group->touches.items[group->closing.items[expanded]].a);
        crm_expand_member(group, group->touches.items[group->closing.items[expanded]].b);
    }
}

/* Sweeps until nothing closes. False if that makes no headway, which means that walls leave the balls no way out. */
static bool squeeze(cluster *group, double wall_speed)
{
    if (group->closing.count == 0) {
        return true;
    }
    size_t most = 40 + 200000 / group->closing.count;
    double first = 0;
    double halfway = 0;
    double change = 0;
    for (size_t sweep = 0; sweep < most; sweep++) {
        change = sweep_normals(group);
        group->world->work += sweep % 8 == 0 ? group->closing.count : 0;
        first = sweep == 0 ? change : first;
        halfway = sweep == most / 2 ? change : halfway;
        if (change <= 1e-9 * greater(first, wall_speed)) {
            return true;
        }
    }
    for (size_t i = 1; i < group->members.count; i++) { /* running out of sweeps is dear, so it may not happen often */
        member *subject = &group->members.items[i];
        subject->strain += subject->changed ? STRAIN_TO_SETTLE / 2 : 0;
        subject->stalls |= subject->changed && subject->strain > STRAIN_TO_STALL;
    }
    return wall_speed == 0 || change < 0.98 * halfway || change < 0.01 * wall_speed;
}

/* When the rounds will not end: one inelastic solve of all the touches, after which the solver has the balls. */
static void collapse(cluster *group)
{
    double wall_speed = 0;
    group->closing.count = 0;
    for (uint32_t i = group->seed_is_hidden ? SEED + 1 : SEED; i < group->touches.count; i++) {
        touch *link = &group->touches.items[i];
        link->approach = approach_speed(group, link);
        link->rebound = link->impulse = link->friction_impulse = 0;
        wall_speed = greater(wall_speed, -vec2_dot(link->wall_velocity, link->normal));
        group->failed |= !ARRAY_PUSH(&group->world->heap, group->closing, i);
    }
    if (group->failed) {
        return;
    }
    if (!squeeze(group, wall_speed)) {
        for (size_t i = 0; i < group->closing.count; i++) {
            touch *link = &group->touches.items[group->closing.items[i]];
            link->jams = link->impulse > 0 && vec2_dot(link->wall_velocity, link->normal) < 0;
            link->wall_velocity = (vec2){0, 0};
            push_apart(group, link, link->normal, -link->impulse);
            link->impulse = 0;
        }
        squeeze(group, 0);
    }
    for (size_t i = 0; i < group->closing.count; i++) {
        touch *link = &group->touches.items[group->closing.items[i]];
        if (link->total_impulse + link->impulse > 0) {
            settle_touch(group, link);
            group->members.items[link->a].changed = group->members.items[link->b].changed = true;
        }
    }
    close_round(group);
}

void crm_solve_cluster(cluster *group)
{
    size_t work = 0;
    bool lossless = true;
    for (uint32_t round = 1;; round++) {
        find_closing(group, round);
        if (group->closing.count == 0 || group->failed) {
            break;
        }
        if (work > (lossless ? 100000 + 3000 * group->touches.count : 1000 + 100 * group->touches.count)) {
            collapse(group);
            break;
        }
        work += solve_round(group);
        for (size_t i = 0; i < group->closing.count; i++) {
            const touch *link = &group->touches.items[group->closing.items[i]];
            lossless &= link->rebound == link->approach && vec2_is_zero(link->wall_velocity);
        }
    }
    group->world->work += work / 4;
}
