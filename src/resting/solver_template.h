/* The substeps of one group. Each adds gravity, applies the last impulses again, solves with a spring that pushes
 * overlaps out, moves, and may solve without the spring so that the push leaves no speed behind. */
#ifndef CAROM_RESTING_SOLVER_TEMPLATE_H
#define CAROM_RESTING_SOLVER_TEMPLATE_H

#include "resting/lanes.h"

enum {
    BATCHES_WORTH_SHARING = 48,
    BODIES_WORTH_SHARING = 256
};

typedef struct solve {
    batch_set set;
    uint32_t first_of_walls, end_of_walls;
    softness pair_softness, wall_softness;
    float4 fall; /* in a substep */

    /* The job in hand. */
    pass stage;
    bool follows;
    int color;
} solve;

ALWAYS_INLINE void solve_batches(const solve *work, uint32_t first, uint32_t end, pass stage, bool on_wall, bool rolls)
{
    float4 *velocities = work->set.space->velocities.items;
    const float4 *travels = work->set.space->travels.items;
    batch *batches = work->set.batches;
    rolling_batch *rolling = work->set.rolling;
    softness soft = on_wall ? work->wall_softness : work->pair_softness;
    bool follows = !on_wall && stage != PUSH && work->follows;
    for (uint32_t i = first; i < end; i++) {
        if (follows) {
            follow_pairs(&batches[i], travels);
        }
        solve_batch(&batches[i], &rolling[i], rolls, velocities, soft, stage, on_wall);
    }
}

ALWAYS_INLINE void solve_stage(const solve *work, uint32_t first, uint32_t end, bool on_wall, bool rolls)
{
    if (work->stage == WARM) {
        solve_batches(work, first, end, WARM, on_wall, rolls);
    } else if (work->stage == PUSH) {
        solve_batches(work, first, end, PUSH, on_wall, rolls);
    } else {
        solve_batches(work, first, end, RELAX, on_wall, rolls);
    }
}

static void solve_pairs(const solve *work, uint32_t first, uint32_t end)
{
    if (group_rolls(work->set.group)) {
        solve_stage(work, first, end, false, true);
    } else {
        solve_stage(work, first, end, false, false);
    }
}

static void solve_color(void *context, int number)
{
    const solve *work = context;
    const solver_group *group = work->set.group;
    solve_pairs(work, share_start(group, work->color, number), share_start(group, work->color, number + 1));
}

/* One pass over all the links. */
ALWAYS_INLINE void run_pass(solve *work, pass stage, bool takes_pairs, bool follows)
{
    const tick_space *space = work->set.space;
    const color_lists *pairs = &work->set.group->pairs;
    work->stage = stage;
    work->follows = follows;
    for (work->color = 0; takes_pairs && work->color < pairs->count; work->color++) {
        const color_list *list = &pairs->of[work->color];
        /* The lowest free colour is taken, so the later ones have fewer links. */
        if (count_shares(space) == 1 || work->color == LAST_COLOR ||
            list->end - list->first < BATCHES_WORTH_SHARING * FLOAT_LANES) {
            solve_pairs(work, list->first_batch, work->first_of_walls);
            break;
        }
        crm_share_job(space->crew, solve_color, work);
    }
    solve_batches(work, work->first_of_walls, work->end_of_walls, stage, true, group_rolls(work->set.group));
}

static void share_if_large(const tick_space *space, team_job job, void *context)
{
    if (space->group_bodies.count >= BODIES_WORTH_SHARING) {
        crm_share_job(space->crew, job, context);
        return;
    }
    for (int number = 0; number < count_shares(space); number++) {
        job(context, number);
    }
}

static void add_gravity(void *context, int number)
{
    const solve *work = context;
    const uint32_t *bodies = work->set.space->group_bodies.items;
    float4 *velocities = work->set.space->velocities.items;
    float4 fall = work->fall;
    for (uint32_t i = work->set.group->marks[number].bodies, end = work->set.group->marks[number + 1].bodies; i < end;
         i++) {
        velocities[bodies[i]] += fall;
    }
}

static void move_bodies(void *context, int number)
{
    const solve *work = context;
    const uint32_t *bodies = work->set.space->group_bodies.items;
    const float4 *velocities = work->set.space->velocities.items;
    float4 *travels = work->set.space->travels.items;
    float duration = 1 / (float)work->set.group->substeps;
    for (uint32_t i = work->set.group->marks[number].bodies, end = work->set.group->marks[number + 1].bodies; i < end;
         i++) {
        travels[bodies[i]] += velocities[bodies[i]] * (float4){duration, duration, 0, 0};
    }
}

static void run_substeps(solve *work)
{
    tick_space *space = work->set.space;
    int substeps = work->set.group->substeps;
    bool always_relax = (work->set.group->needs & NEEDS_RELAXING) != 0;
    crm_follow_walls(space, 0, substeps, lane_of, &work->set);
    for (int step = 1; step <= substeps; step++) {
        /* Pairs relax in every other substep, the last among them, or in all while a deep overlap is pushed out. They
         * follow their balls in the first pass after a move. */
        share_if_large(space, add_gravity, work);
        run_pass(work, WARM, true, step % 2 == 0 && !always_relax);
        if (has_segments(space->world)) {
            crm_resist_bodies(space, substeps);
        }
        run_pass(work, PUSH, true, false);
        share_if_large(space, move_bodies, work);
        crm_follow_walls(space, step, substeps, lane_of, &work->set);
        run_pass(work, RELAX, step % 2 == 0 || always_relax, true);
    }
}

static void solve_group(tick_space *space, solver_group *group)
{
    vec2 fall = vec2_scale(gravity_of(space->world), tick_of(space->world) / group->substeps);
    solve work = {{.space = space, .group = group},
                  .pair_softness = soften(PAIR_STIFFNESS, group->substeps),
                  .wall_softness = soften(WALL_STIFFNESS, group->substeps),
                  .fall = {solver_speed(space, fall.x), solver_speed(space, fall.y), 0, 0}};
    work.first_of_walls = place_colors(&group->pairs, 0);
    work.end_of_walls = place_colors(&group->walls, work.first_of_walls);
    size_t count = work.end_of_walls;
    if (count + 1 > SIZE_MAX / (sizeof(batch) + sizeof(rolling_batch)) ||
        !ARRAY_RESERVE_BLANK(&space->world->heap, space->batches,
                             (count + 1) * (sizeof(batch) + sizeof(rolling_batch)))) {
        space->failed = true;
        return;
    }
    work.set.batches = (batch *)(void *)space->batches.items;
    work.set.rolling = (rolling_batch *)(void *)(work.set.batches + count);
    share_if_large(space, fill_batches, &work.set);
    run_substeps(&work);
    share_if_large(space, empty_batches, &work.set);
}

#endif
