/* Soft contacts by sequential impulses, FLOAT_LANES links at a time. Each substep adds gravity, applies the last
 * impulses again, solves with a spring that pushes overlaps out, moves, and may solve without the spring so that the
 * push leaves no speed behind. docs/physics.md has the formulas. */
#ifndef CAROM_CONTACT_SOLVER_TEMPLATE_H
#define CAROM_CONTACT_SOLVER_TEMPLATE_H

#include "contact/solver.h"

/* Overlaps are pushed out at no more than this share of the touching distance in a tick. */
#define PUSH_SPEED 0.025F

/* Spare lanes join body 0 to itself, and do nothing. */
typedef struct batch {
    uint32_t a[FLOAT_LANES], b[FLOAT_LANES];
    wide_float normal_x, normal_y, share;
    wide_float normal_impulse, tangent_impulse;
    wide_float gap, friction, tangent_mass, push_speed;
    wide_float offset_x, offset_y; /* at the start; for a wall, the first holds the bend */
    wide_float start_gap;
} batch;

/* Each lever is the rolling radius over that ball's. */
typedef struct rolling_batch {
    wide_float lever_a, lever_b, mass, resistance, impulse;
} rolling_batch;

typedef struct softness {
    float push_rate, mass_scale, impulse_scale, per_substep;
} softness;

typedef enum pass {
    WARM,
    PUSH,
    RELAX
} pass;

typedef struct batch_set {
    batch *items;
    rolling_batch *rolling; /* NULL without rolling resistance */
    size_t count;
    softness soft;
} batch_set;

static softness soften(float stiffness, int substeps)
{
    float damped = 2 * DAMPING_RATIO + stiffness;
    float impulse_scale = 1 / (1 + stiffness * damped);
    return (softness){stiffness / damped * (float)substeps, 1 - impulse_scale, impulse_scale, (float)substeps};
}

ALWAYS_INLINE void follow_pairs(batch *links, const float4 *travels)
{
    wide_rows a = floats_gather(travels, links->a);
    wide_rows b = floats_gather(travels, links->b);
    wide_float moved_x = b.x - a.x;
    wide_float moved_y = b.y - a.y;
    wide_float x = links->offset_x + moved_x;
    wide_float y = links->offset_y + moved_y;
    wide_float inverse = 1.0F / floats_sqrt(x * x + y * y + 1e-30F);
    links->normal_x = x * inverse;
    links->normal_y = y * inverse;
    /* The change of distance, in a form that does not cancel when the balls are large and the gap is small. */
    links->gap =
        links->start_gap + ((links->offset_x + x) * moved_x + (links->offset_y + y) * moved_y) * (0.5F * inverse);
}

ALWAYS_INLINE wide_float limit_both_ways(wide_float value, wide_float most)
{
    return floats_max(floats_min(value, most), -most);
}

ALWAYS_INLINE void solve_batch(batch *links, rolling_batch *rolling, float4 *velocities, softness soft, pass stage,
                               bool on_wall)
{
    wide_rows a = floats_gather(velocities, links->a);
    wide_rows b = floats_gather(velocities, links->b);
    wide_float normal = links->normal_impulse;
    wide_float tangent = links->tangent_impulse;
    wide_float share_a = links->share;
    wide_float share_b = 1.0F - share_a;
    if (stage != WARM) {
        wide_float zero = floats_broadcast(0);
        wide_float relative_x = a.x - b.x;
        wide_float relative_y = a.y - b.y;
        wide_float approach = relative_x * links->normal_x + relative_y * links->normal_y;
        approach = on_wall && stage == PUSH ? approach + links->offset_x : approach;
        wide_float change = approach - floats_max(links->gap, zero) * soft.per_substep;
        if (stage == PUSH) {
            wide_float push = floats_min(-links->gap * soft.push_rate, links->push_speed);
            change = floats_select(links->gap > zero, change,
                                   (approach + push) * soft.mass_scale - normal * soft.impulse_scale);
        }
        links->normal_impulse = floats_max(normal + change, zero);
        wide_float slip = (relative_y * links->normal_x - relative_x * links->normal_y) + (a.z + b.z);
        links->tangent_impulse =
            limit_both_ways(tangent + slip * links->tangent_mass, links->friction * links->normal_impulse);
        normal = links->normal_impulse - normal;
        tangent = links->tangent_impulse - tangent;
    }
    wide_float impulse_x = normal * links->normal_x - tangent * links->normal_y;
    wide_float impulse_y = normal * links->normal_y + tangent * links->normal_x;
    a = (wide_rows){a.x - impulse_x * share_a, a.y - impulse_y * share_a, a.z - tangent * (share_a * a.w), a.w};
    b = (wide_rows){b.x + impulse_x * share_b, b.y + impulse_y * share_b, b.z - tangent * (share_b * b.w), b.w};
    if (rolling != NULL) {
        wide_float torque = rolling->impulse;
        if (stage != WARM) {
            wide_float roll = a.z * rolling->lever_a - b.z * rolling->lever_b;
            rolling->impulse =
                limit_both_ways(torque + roll * rolling->mass, rolling->resistance * links->normal_impulse);
            torque = rolling->impulse - torque;
        }
        a.z -= torque * rolling->lever_a * (share_a * a.w);
        b.z += torque * rolling->lever_b * (share_b * b.w);
    }
    floats_scatter(velocities, links->a, a);
    if (!on_wall) {
        floats_scatter(velocities, links->b, b);
    }
}

ALWAYS_INLINE void solve_set(const batch_set *set, tick_space *space, pass stage, bool on_wall, bool follows)
{
    float4 *velocities = space->velocities.items;
    const float4 *travels = space->travels.items;
    batch *items = set->items;
    rolling_batch *rolling = set->rolling;
    softness soft = set->soft;
    for (size_t i = 0, count = set->count; i < count; i++) {
        if (follows) {
            follow_pairs(&items[i], travels);
        }
        if (rolling != NULL) {
            solve_batch(&items[i], &rolling[i], velocities, soft, stage, on_wall);
        } else {
            solve_batch(&items[i], NULL, velocities, soft, stage, on_wall);
        }
    }
}

/* Turns counts of links into the place of each colour's first, from `batches` on. Returns the batches after them. */
static size_t place_colors(const uint32_t *counts, uint32_t *places, size_t batches)
{
    for (int color = 0; color < COLOR_COUNT; color++) {
        places[color] = (uint32_t)batches * FLOAT_LANES;
        batches += color == LAST_COLOR ? counts[color] : (counts[color] + FLOAT_LANES - 1) / FLOAT_LANES;
    }
    return batches;
}

static void fill_rolling(const tick_space *space, const contact_link *joint, rolling_batch *rolling, int lane,
                         float per_substep)
{
    const ball *balls = space->world->balls;
    double radius = balls[space->bodies.items[joint->a].slot].radius;
    float lever_b = joint->b != 0 ? (float)(radius / (radius + balls[joint->partner].radius)) : 0;
    float lever_a = 1 - lever_b;
    float give = lever_a * lever_a * joint->share * space->velocities.items[joint->a][3] +
                 lever_b * lever_b * (1 - joint->share) * space->velocities.items[joint->b][3];
    rolling->lever_a[lane] = lever_a;
    rolling->lever_b[lane] = lever_b;
    rolling->mass[lane] = 1 / (give + 1e-30F);
    rolling->resistance[lane] = joint->rolling_resistance;
    rolling->impulse[lane] = joint->rolling_impulse * per_substep;
}

static void fill_batches(tick_space *space, const slot_list *list, uint32_t *places, batch_set *all, int substeps)
{
    float per_substep = 1 / (float)substeps;
    for (size_t i = 0; i < list->count; i++) {
        contact_link *joint = &space->links.items[list->items[i]];
        uint32_t color = joint->place;
        joint->place = places[color];
        places[color] += color == LAST_COLOR ? FLOAT_LANES : 1;
        batch *links = &all->items[joint->place / FLOAT_LANES];
        int lane = (int)(joint->place % FLOAT_LANES);
        links->a[lane] = joint->a;
        links->b[lane] = joint->b != 0 ? joint->b : (uint32_t)space->bodies.count + joint->wall;
        links->share[lane] = joint->share;
        links->normal_impulse[lane] = joint->normal_impulse * per_substep;
        links->tangent_impulse[lane] = joint->tangent_impulse * per_substep;
        links->friction[lane] = joint->friction;
        links->push_speed[lane] = PUSH_SPEED * (joint->b != 0 ? joint->reach : 2 * joint->reach);
        links->offset_x[lane] = joint->offset_x;
        links->offset_y[lane] = joint->offset_y;
        links->start_gap[lane] = joint->gap;
        if (all->rolling != NULL) {
            fill_rolling(space, joint, &all->rolling[joint->place / FLOAT_LANES], lane, per_substep);
        }
    }
}

static void empty_batches(tick_space *space, const slot_list *list, const batch_set *all, int substeps)
{
    for (size_t i = 0; i < list->count; i++) {
        contact_link *joint = &space->links.items[list->items[i]];
        const batch *links = &all->items[joint->place / FLOAT_LANES];
        int lane = (int)(joint->place % FLOAT_LANES);
        joint->gap = joint->b != 0 ? links->gap[lane] : joint->gap;
        joint->normal_impulse = links->normal_impulse[lane] * (float)substeps;
        joint->tangent_impulse = links->tangent_impulse[lane] * (float)substeps;
        joint->rolling_impulse =
            all->rolling != NULL ? all->rolling[joint->place / FLOAT_LANES].impulse[lane] * (float)substeps : 0;
    }
}

/* `batches.count` is the number of batches, which the rolling ones follow. */
static wall_lane lane_of(tick_space *space, const contact_link *joint)
{
    batch *first = (batch *)(void *)space->batches.items;
    batch *links = first + joint->place / FLOAT_LANES;
    rolling_batch *rolling = (rolling_batch *)(void *)(first + space->batches.count) + joint->place / FLOAT_LANES;
    uint32_t lane = joint->place % FLOAT_LANES;
    return (wall_lane){(float *)&links->normal_x + lane,
                       (float *)&links->normal_y + lane,
                       (float *)&links->gap + lane,
                       (float *)&links->offset_x + lane,
                       {(float *)&links->normal_impulse + lane, (float *)&links->tangent_impulse + lane,
                        (float *)&rolling->impulse + lane}};
}

static void add_to_rows(const slot_list *bodies, float4 *rows, const float4 *source, size_t stride, float4 factor)
{
    for (size_t i = 0; i < bodies->count; i++) {
        rows[bodies->items[i]] += source[bodies->items[i] * stride] * factor;
    }
}

static void run_substeps(tick_space *space, const batch_set *pairs, const batch_set *walls, int substeps,
                         bool always_relax)
{
    float duration = 1 / (float)substeps;
    vec2 fall = vec2_scale(space->world->gravity, tick_of(space->world) / substeps);
    float4 gravity = {solver_speed(space, fall.x), solver_speed(space, fall.y), 0, 0};
    crm_follow_walls(space, 0, substeps, lane_of);
    for (int step = 1; step <= substeps; step++) {
        add_to_rows(&space->group_bodies, space->velocities.items, &gravity, 0, (float4){1, 1, 1, 1});
        /* Pairs relax in every other substep, the last among them, or in all while a deep overlap is pushed out. They
         * follow their balls in the first pass after a move. */
        bool relaxes = step % 2 == 0 || always_relax;
        solve_set(pairs, space, WARM, false, step % 2 == 0 && !always_relax);
        solve_set(walls, space, WARM, true, false);
        if (space->world->surface.present) {
            crm_rub_surface(space, substeps);
        }
        solve_set(pairs, space, PUSH, false, false);
        solve_set(walls, space, PUSH, true, false);
        add_to_rows(&space->group_bodies, space->travels.items, space->velocities.items, 1,
                    (float4){duration, duration, 0, 0});
        crm_follow_walls(space, step, substeps, lane_of);
        if (relaxes) {
            solve_set(pairs, space, RELAX, false, true);
        }
        solve_set(walls, space, RELAX, true, false);
    }
}

static void solve_group(tick_space *space, const solver_group *group)
{
    uint32_t pair_places[COLOR_COUNT];
    uint32_t wall_places[COLOR_COUNT];
    size_t pair_count = place_colors(group->pair_colors, pair_places, 0);
    size_t count = place_colors(group->wall_colors, wall_places, pair_count);
    if (!ARRAY_RESERVE(&space->world->heap, space->batches, (count + 1) * (sizeof(batch) + sizeof(rolling_batch)))) {
        space->failed = true;
        return;
    }
    space->batches.count = count;
    batch *items = (batch *)(void *)space->batches.items;
    rolling_batch *rolling = (rolling_batch *)(void *)(items + count);
    size_t first_used = group->rolls ? 0 : pair_count; /* a wall's lane always has a rolling impulse */
    memset(items, 0, count * sizeof *items);
    memset(rolling + first_used, 0, (count - first_used) * sizeof *rolling);
    batch_set pairs = {items, group->rolls ? rolling : NULL, pair_count, soften(PAIR_STIFFNESS, group->substeps)};
    batch_set walls = {items + pair_count, group->rolls ? rolling + pair_count : NULL, count - pair_count,
                       soften(WALL_STIFFNESS, group->substeps)};
    fill_batches(space, &space->group_links, pair_places, &pairs, group->substeps);
    fill_batches(space, &space->group_walls, wall_places, &pairs, group->substeps);
    for (size_t i = 0; i < count; i++) {
        wide_float turn_a = floats_gather(space->velocities.items, items[i].a).w;
        wide_float turn_b = i < pair_count ? floats_gather(space->velocities.items, items[i].b).w : turn_a;
        items[i].tangent_mass = 1.0F / (1.0F + items[i].share * turn_a + (1.0F - items[i].share) * turn_b);
        if (i < pair_count) {
            follow_pairs(&items[i], space->travels.items);
        }
    }
    run_substeps(space, &pairs, &walls, group->substeps, group->has_deep_link);
    empty_batches(space, &space->group_links, &pairs, group->substeps);
    empty_batches(space, &space->group_walls, &pairs, group->substeps);
}

#endif
