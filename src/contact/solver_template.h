/* The substeps of one group. Each adds gravity, applies the last impulses again, solves with a spring that pushes
 * overlaps out, moves, and may solve without the spring so that the push leaves no speed behind. */
#ifndef CAROM_CONTACT_SOLVER_TEMPLATE_H
#define CAROM_CONTACT_SOLVER_TEMPLATE_H

#include "contact/batch.h"
#include "contact/solver.h"

/* Overlaps are pushed out at no more than this share of the touching distance in a tick. */
#define PUSH_SPEED 0.025F

enum {
    BATCHES_WORTH_SHARING = 48
};

/* The batches of the pairs come first, colour by colour, and then those of the walls. */
typedef struct solve {
    tick_space *space;
    const solver_group *group;
    batch *batches;
    rolling_batch *rolling; /* NULL without rolling resistance */
    uint32_t pair_starts[COLOR_COUNT + 1], wall_starts[COLOR_COUNT + 1];
    softness pair_softness, wall_softness;
    float4 fall; /* in a substep */

    /* The job in hand. */
    pass stage;
    bool follows;
    int color;
} solve;

ALWAYS_INLINE void solve_batches(const solve *work, uint32_t first, uint32_t end, pass stage, bool on_wall)
{
    float4 *velocities = work->space->velocities.items;
    const float4 *travels = work->space->travels.items;
    batch *batches = work->batches;
    rolling_batch *rolling = work->rolling;
    softness soft = on_wall ? work->wall_softness : work->pair_softness;
    bool follows = !on_wall && stage != PUSH && work->follows;
    for (uint32_t i = first; i < end; i++) {
        if (follows) {
            follow_pairs(&batches[i], travels);
        }
        if (rolling != NULL) {
            solve_batch(&batches[i], &rolling[i], velocities, soft, stage, on_wall);
        } else {
            solve_batch(&batches[i], NULL, velocities, soft, stage, on_wall);
        }
    }
}

static void solve_pairs(const solve *work, uint32_t first, uint32_t end)
{
    if (work->stage == WARM) {
        solve_batches(work, first, end, WARM, false);
    } else if (work->stage == PUSH) {
        solve_batches(work, first, end, PUSH, false);
    } else {
        solve_batches(work, first, end, RELAX, false);
    }
}

/* Where a share's batches of a colour begin. */
static uint32_t share_start(const solve *work, int color, int number)
{
    uint32_t rank = work->group->marks[number].pair_colors[color];
    return work->pair_starts[color] + (color == LAST_COLOR ? rank : (rank + FLOAT_LANES - 1) / FLOAT_LANES);
}

static void solve_color(void *context, int number)
{
    const solve *work = context;
    solve_pairs(work, share_start(work, work->color, number), share_start(work, work->color, number + 1));
}

/* One pass over all the links. */
ALWAYS_INLINE void run_pass(solve *work, pass stage, bool takes_pairs, bool follows)
{
    const uint32_t *starts = work->pair_starts;
    work->stage = stage;
    work->follows = follows;
    if (takes_pairs) {
        /* The lowest free colour is taken, so the later ones have fewer links. */
        for (work->color = 0; work->space->share_count > 1 && work->color < LAST_COLOR &&
                              starts[work->color + 1] - starts[work->color] >= BATCHES_WORTH_SHARING;
             work->color++) {
            crm_share_job(work->space->crew, solve_color, work);
        }
        solve_pairs(work, starts[work->color], starts[COLOR_COUNT]);
    }
    solve_batches(work, work->wall_starts[0], work->wall_starts[COLOR_COUNT], stage, true);
}

/* Turns counts of links into the first batch of each colour, from `first` on. */
static void place_colors(const uint32_t *counts, uint32_t *starts, uint32_t first)
{
    starts[0] = first;
    for (int color = 0; color < COLOR_COUNT; color++) {
        starts[color + 1] =
            starts[color] + (color == LAST_COLOR ? counts[color] : (counts[color] + FLOAT_LANES - 1) / FLOAT_LANES);
    }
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
    LANE(rolling->lever_a, lane) = lever_a;
    LANE(rolling->lever_b, lane) = lever_b;
    LANE(rolling->mass, lane) = 1 / (give + 1e-30F);
    LANE(rolling->resistance, lane) = joint->rolling_resistance;
    LANE(rolling->impulse, lane) = joint->rolling_impulse * per_substep;
}

static void fill_lanes(const solve *work, const uint32_t *list, size_t count, const uint32_t *starts)
{
    const tick_space *space = work->space;
    float per_substep = 1 / (float)work->group->substeps;
    for (size_t i = 0; i < count; i++) {
        contact_link *joint = &space->links.items[list[i]];
        uint32_t color = joint->place % COLOR_COUNT;
        joint->place =
            starts[color] * FLOAT_LANES + joint->place / COLOR_COUNT * (color == LAST_COLOR ? FLOAT_LANES : 1);
        batch *links = &work->batches[joint->place / FLOAT_LANES];
        int lane = (int)(joint->place % FLOAT_LANES);
        links->a[lane] = joint->a;
        links->b[lane] = joint->b != 0 ? joint->b : (uint32_t)space->bodies.count + joint->wall;
        LANE(links->share, lane) = joint->share;
        LANE(links->normal_impulse, lane) = joint->normal_impulse * per_substep;
        LANE(links->tangent_impulse, lane) = joint->tangent_impulse * per_substep;
        LANE(links->friction, lane) = joint->friction;
        LANE(links->push_speed, lane) = PUSH_SPEED * (joint->b != 0 ? joint->reach : 2 * joint->reach);
        LANE(links->offset_x, lane) = joint->offset_x;
        LANE(links->offset_y, lane) = joint->offset_y;
        LANE(links->start_gap, lane) = joint->gap;
        if (work->rolling != NULL) {
            fill_rolling(space, joint, &work->rolling[joint->place / FLOAT_LANES], lane, per_substep);
        }
    }
}

static void empty_lanes(const solve *work, const uint32_t *list, size_t count)
{
    float substeps = (float)work->group->substeps;
    for (size_t i = 0; i < count; i++) {
        contact_link *joint = &work->space->links.items[list[i]];
        const batch *links = &work->batches[joint->place / FLOAT_LANES];
        int lane = (int)(joint->place % FLOAT_LANES);
        joint->gap = joint->b != 0 ? links->gap[lane] : joint->gap;
        joint->normal_impulse = links->normal_impulse[lane] * substeps;
        joint->tangent_impulse = links->tangent_impulse[lane] * substeps;
        joint->rolling_impulse =
            work->rolling != NULL ? work->rolling[joint->place / FLOAT_LANES].impulse[lane] * substeps : 0;
    }
}

static void fill_pairs(void *context, int number)
{
    const solve *work = context;
    const group_mark *mark = &work->group->marks[number];
    fill_lanes(work, work->space->group_links.items + mark->links, mark[1].links - mark->links, work->pair_starts);
}

static void empty_pairs(void *context, int number)
{
    const solve *work = context;
    const group_mark *mark = &work->group->marks[number];
    empty_lanes(work, work->space->group_links.items + mark->links, mark[1].links - mark->links);
}

ALWAYS_INLINE void prepare_batches(const solve *work, uint32_t first, uint32_t end, bool on_wall)
{
    const tick_space *space = work->space;
    for (batch *links = work->batches + first; links < work->batches + end; links++) {
        wide_float turn_a = floats_gather(space->velocities.items, links->a).w;
        wide_float turn_b = on_wall ? turn_a : floats_gather(space->velocities.items, links->b).w;
        links->tangent_mass = 1.0F / (1.0F + links->share * turn_a + (1.0F - links->share) * turn_b);
        if (!on_wall) {
            follow_pairs(links, space->travels.items);
        }
    }
}

static void prepare_pairs(void *context, int number)
{
    const solve *work = context;
    for (int color = 0; color < COLOR_COUNT && work->pair_starts[color] < work->pair_starts[COLOR_COUNT]; color++) {
        prepare_batches(work, share_start(work, color, number), share_start(work, color, number + 1), false);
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

static void add_gravity(void *context, int number)
{
    const solve *work = context;
    const uint32_t *bodies = work->space->group_bodies.items;
    float4 *velocities = work->space->velocities.items;
    float4 fall = work->fall;
    for (uint32_t i = work->group->marks[number].bodies, end = work->group->marks[number + 1].bodies; i < end; i++) {
        velocities[bodies[i]] += fall;
    }
}

static void move_bodies(void *context, int number)
{
    const solve *work = context;
    const uint32_t *bodies = work->space->group_bodies.items;
    const float4 *velocities = work->space->velocities.items;
    float4 *travels = work->space->travels.items;
    float duration = 1 / (float)work->group->substeps;
    for (uint32_t i = work->group->marks[number].bodies, end = work->group->marks[number + 1].bodies; i < end; i++) {
        travels[bodies[i]] += velocities[bodies[i]] * (float4){duration, duration, 0, 0};
    }
}

static void run_substeps(solve *work)
{
    tick_space *space = work->space;
    int substeps = work->group->substeps;
    bool always_relax = work->group->has_deep_link;
    crm_follow_walls(space, 0, substeps, lane_of);
    for (int step = 1; step <= substeps; step++) {
        /* Pairs relax in every other substep, the last among them, or in all while a deep overlap is pushed out. They
         * follow their balls in the first pass after a move. */
        crm_share_job(space->crew, add_gravity, work);
        run_pass(work, WARM, true, step % 2 == 0 && !always_relax);
        if (space->world->surface.present) {
            crm_rub_surface(space, substeps);
        }
        run_pass(work, PUSH, true, false);
        crm_share_job(space->crew, move_bodies, work);
        crm_follow_walls(space, step, substeps, lane_of);
        run_pass(work, RELAX, step % 2 == 0 || always_relax, true);
    }
}

/* Clears the batches that will have spare lanes. A wall's lane always has a rolling impulse. */
static void clear_batches(const solve *work, rolling_batch *rolling)
{
    const uint32_t *starts = work->pair_starts;
    uint32_t rest = work->wall_starts[COLOR_COUNT] - starts[LAST_COLOR];
    for (int color = 0; color < LAST_COLOR && starts[color] < starts[color + 1]; color++) {
        memset(&work->batches[starts[color + 1] - 1], 0, sizeof *work->batches);
        memset(&rolling[starts[color + 1] - 1], 0, sizeof *rolling);
    }
    memset(work->batches + starts[LAST_COLOR], 0, rest * sizeof *work->batches);
    memset(rolling + starts[LAST_COLOR], 0, rest * sizeof *rolling);
}

static void solve_group(tick_space *space, const solver_group *group)
{
    vec2 fall = vec2_scale(space->world->gravity, tick_of(space->world) / group->substeps);
    solve work = {space, group, .pair_softness = soften(PAIR_STIFFNESS, group->substeps),
                  .wall_softness = soften(WALL_STIFFNESS, group->substeps),
                  .fall = {solver_speed(space, fall.x), solver_speed(space, fall.y), 0, 0}};
    place_colors(group->marks[space->share_count].pair_colors, work.pair_starts, 0);
    place_colors(group->wall_colors, work.wall_starts, work.pair_starts[COLOR_COUNT]);
    size_t count = work.wall_starts[COLOR_COUNT];
    if (count + 1 > SIZE_MAX / (sizeof(batch) + sizeof(rolling_batch)) ||
        !ARRAY_RESERVE(&space->world->heap, space->batches, (count + 1) * (sizeof(batch) + sizeof(rolling_batch)))) {
        space->failed = true;
        return;
    }
    space->batches.count = count;
    work.batches = (batch *)(void *)space->batches.items;
    rolling_batch *rolling = (rolling_batch *)(void *)(work.batches + count);
    work.rolling = group->rolls ? rolling : NULL;
    clear_batches(&work, rolling);
    crm_share_job(space->crew, fill_pairs, &work);
    fill_lanes(&work, space->group_walls.items, space->group_walls.count, work.wall_starts);
    crm_share_job(space->crew, prepare_pairs, &work);
    prepare_batches(&work, work.wall_starts[0], work.wall_starts[COLOR_COUNT], true);
    run_substeps(&work);
    crm_share_job(space->crew, empty_pairs, &work);
    empty_lanes(&work, space->group_walls.items, space->group_walls.count);
}

#endif
