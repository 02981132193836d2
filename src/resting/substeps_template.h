/* The substeps of one group. Each adds gravity, applies the last impulses again, solves with a spring that pushes
 * overlaps out, moves, and may solve without the spring so that the push leaves no speed behind. */
#ifndef CAROM_RESTING_SUBSTEPS_TEMPLATE_H
#define CAROM_RESTING_SUBSTEPS_TEMPLATE_H

#include "resting/lanes.h"

ALWAYS_INLINE void solve_batches(const group_solve *work, uint32_t first, uint32_t end, pass stage, bool on_wall,
                                 bool rolls)
{
    float4 *velocities = work->space->velocities.items;
    const float4 *travels = work->space->travels.items;
    batch *batches = work->batches;
    rolling_batch *rolling = work->rolling;
    softness soft = on_wall ? work->wall_softness : work->pair_softness;
    bool follows = !on_wall && stage != SPRING && work->follows;
    for (uint32_t i = first; i < end; i++) {
        if (follows) {
            follow_pairs(&batches[i], travels);
        }
        solve_batch(&batches[i], &rolling[i], rolls, velocities, soft, stage, on_wall);
    }
}

/* This and the next turn the flags into constants, so that each kind of pass gets a loop with no branch in it. */
ALWAYS_INLINE void solve_stage(const group_solve *work, uint32_t first, uint32_t end, bool rolls)
{
    if (work->stage == WARM) {
        solve_batches(work, first, end, WARM, false, rolls);
    } else if (work->stage == SPRING) {
        solve_batches(work, first, end, SPRING, false, rolls);
    } else {
        solve_batches(work, first, end, RELAX, false, rolls);
    }
}

static void solve_pairs(const group_solve *work, uint32_t first, uint32_t end)
{
    if (work->group->rolls) {
        solve_stage(work, first, end, true);
    } else {
        solve_stage(work, first, end, false);
    }
}

static void solve_color(void *context, int number)
{
    const group_solve *work = context;
    solve_pairs(work, slice_start(work->group, work->color, number), slice_start(work->group, work->color, number + 1));
}

/* One pass over all the contacts. */
ALWAYS_INLINE void run_pass(group_solve *work, pass stage, bool takes_pairs, bool follows)
{
    const tick_space *space = work->space;
    const color_lists *pairs = &work->group->pairs;
    work->stage = stage;
    work->follows = follows;
    for (work->color = 0; takes_pairs && work->color < pairs->count; work->color++) {
        const color_list *list = &pairs->of[work->color];
        /* Later colours have fewer contacts, so from the first small one on, one thread takes them all. */
        if (count_slices(space) == 1 || work->color == LAST_COLOR ||
            list->end - list->first < BATCHES_WORTH_SLICING * FLOAT_LANES) {
            solve_pairs(work, list->first_batch, work->first_of_walls);
            break;
        }
        crm_share_job(space->crew, solve_color, work);
    }
    solve_batches(work, work->first_of_walls, work->end_of_walls, stage, true, work->group->rolls);
    if (UNLIKELY(space->tethers.count + space->hinges.count > 0)) {
        crm_solve_tethers(work->space, work->group, work->pair_softness, stage);
        crm_solve_hinges(work->space, work->group, work->wall_softness, stage);
    }
    for (size_t i = 0; i < space->group_pins.count; i++) { /* the sleepers behind them take up the push */
        space->velocities.items[space->group_pins.items[i]] *= (float4){0, 0, 0, 1};
    }
}

static void run_on_slices(group_solve *work, team_job job)
{
    if (work->space->group_bodies.count >= BODIES_WORTH_SLICING) {
        crm_share_job(work->space->crew, job, work);
        return;
    }
    for (int number = 0; number < count_slices(work->space); number++) {
        job(work, number);
    }
}

enum {
    ROWS_IN_LANES = FLOAT_LANES / 4,
    BODIES_IN_A_STRIDE = 8
};

/* Adds to the row of each of a slice's bodies in `sums` either `term`, or `term` times its row in `factors`. Most
 * bodies of a pile come in a row, and go several at a time. */
ALWAYS_INLINE void add_to_rows(const group_solve *work, int number, float4 *sums, const float4 *factors,
                               bool has_factors, float4 term)
{
    const uint32_t *next = work->space->group_bodies.items + work->group->marks[number].bodies;
    const uint32_t *end = work->space->group_bodies.items + work->group->marks[number + 1].bodies;
    wide_float terms = {0};
    for (int lane = 0; lane < FLOAT_LANES; lane++) {
        terms[lane] = term[lane % 4];
    }
    while (next < end) {
        size_t first = *next;
        if (end - next < BODIES_IN_A_STRIDE || next[BODIES_IN_A_STRIDE - 1] != first + BODIES_IN_A_STRIDE - 1) {
            sums[first] += has_factors ? factors[first] * term : term;
            next++;
            continue;
        }
#pragma GCC unroll 8
        for (size_t i = 0; i < BODIES_IN_A_STRIDE; i += ROWS_IN_LANES) {
            wide_float sum;
            wide_float factor;
            memcpy(&sum, sums + first + i, sizeof sum);
            memcpy(&factor, (has_factors ? factors : sums) + first + i, sizeof factor);
            sum += has_factors ? factor * terms : terms;
            memcpy(sums + first + i, &sum, sizeof sum);
        }
        next += BODIES_IN_A_STRIDE;
    }
}

static void add_gravity(void *context, int number)
{
    const group_solve *work = context;
    add_to_rows(work, number, work->space->velocities.items, NULL, false, work->fall);
}

static void move_bodies(void *context, int number)
{
    const group_solve *work = context;
    float duration = 1 / (float)work->group->substeps;
    add_to_rows(work, number, work->space->travels.items, work->space->velocities.items, true,
                (float4){duration, duration, 0, 0});
}

/* Follows all but the pairs that have only moved. */
static void follow_others(const group_solve *work, int step)
{
    tick_space *space = work->space;
    crm_follow_walls(space, step, work->group->substeps);
    if (UNLIKELY(space->tethers.count + space->hinges.count > 0)) {
        crm_follow_tethers(space, work->group, step);
        crm_follow_hinges(space, work->group, step);
    }
    for (uint32_t i = 0; UNLIKELY(space->has_growth) && step > 0 && work->group->rolls && i < work->first_of_walls;
         i++) {
        work->batches[i].start_gap -= work->rolling[i].swelling * (1 / (float)work->group->substeps);
    }
}

static void run_substeps(group_solve *work)
{
    tick_space *space = work->space;
    int substeps = work->group->substeps;
    bool always_relax = work->group->always_relaxes;
    follow_others(work, 0);
    for (int step = 1; step <= substeps; step++) {
        /* Pairs relax in every other substep, the last among them, or in all while a deep overlap is pushed out. They
         * are measured anew in the first pass after a move. */
        run_on_slices(work, add_gravity);
        run_pass(work, WARM, true, step % 2 == 0 && !always_relax);
        if (has_segments(space->world)) {
            crm_resist_bodies(space, substeps);
        }
        run_pass(work, SPRING, true, false);
        run_on_slices(work, move_bodies);
        follow_others(work, step);
        run_pass(work, RELAX, step % 2 == 0 || always_relax, true);
    }
}

static bool solve_group(tick_space *space, solver_group *group)
{
    vec2 fall = vec2_scale(gravity_of(space->world), tick_of(space->world) / group->substeps);
    double share = tick_of(space->world) * space->world->derived.natural_rate;
    float damper = group->may_bob ? (float)(space->bobbing_time * group->substeps) : 0;
    group_solve work = {.space = space,
                        .group = group,
                        .fills = true,
                        .pair_softness = soften(group->softening * PAIR_STIFFNESS, damper, group->substeps),
                        .wall_softness = soften(group->softening * WALL_STIFFNESS, damper, group->substeps),
                        .parting_speed = (float)(MOST_PARTING_SPEED * share),
                        .fall = {solver_speed(space, fall.x), solver_speed(space, fall.y), 0, 0}};
    work.first_of_walls = place_colors(&group->pairs, 0);
    work.end_of_walls = place_colors(&group->walls, work.first_of_walls);
    size_t count = work.end_of_walls;
    size_t size = sizeof(batch) + sizeof(rolling_batch);
    if (count + 1 > SIZE_MAX / size || !ARRAY_RESERVE_BLANK(&space->world->heap, space->batches, (count + 1) * size)) {
        return false;
    }
    work.batches = (batch *)(void *)space->batches.items;
    work.rolling = (rolling_batch *)(void *)(work.batches + count);
    run_on_slices(&work, move_contacts);
    run_substeps(&work);
    work.fills = false;
    run_on_slices(&work, move_contacts);
    if (UNLIKELY(space->hinges.count > 0)) {
        crm_finish_hinges(space, group);
    }
    return true;
}

#endif
