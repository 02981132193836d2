/* Moving contacts into the lanes of batches, and their results out again. */
#ifndef CAROM_RESTING_LANES_H
#define CAROM_RESTING_LANES_H

#include "resting/impulses.h"
#include "resting/solver.h"

/* The solve of one group. The batches of the pairs come first, colour by colour, and then those of the walls. */
typedef struct group_solve {
    tick_space *space;
    const solver_group *group;
    batch *batches;
    rolling_batch *rolling; /* for walls, and for pairs if the group rolls */
    uint32_t first_of_walls, end_of_walls;
    softness pair_softness, wall_softness;
    float parting_speed; /* the fastest, in touching distances a tick */
    float4 fall;         /* the velocity that gravity adds in a substep */

    /* The job in hand. */
    bool fills;   /* the batches, or else empties them */
    bool follows; /* the pairs are measured anew, since their bodies have moved */
    pass stage;
    int color;
} group_solve;

/* The first batch of a colour that has no contact from before `place` in `colored`. */
static inline uint32_t batch_from(const color_lists *lists, int color, uint32_t place)
{
    const color_list *list = &lists->of[color];
    uint32_t rank = place - list->first;
    return list->first_batch + (color == LAST_COLOR ? rank : (rank + FLOAT_LANES - 1) / FLOAT_LANES);
}

/* Gives the colours their batches, from `first` on, and returns the end of them. */
static uint32_t place_colors(color_lists *lists, uint32_t first)
{
    for (int color = 0; color < lists->count; color++) {
        lists->of[color].first_batch = first;
        first = batch_from(lists, color, lists->of[color].end);
    }
    return first;
}

/* Where a slice's batches of a colour of pairs begin. */
static inline uint32_t slice_start(const solver_group *group, int color, int number)
{
    return batch_from(&group->pairs, color, group->marks[number].pair_ends[color]);
}

/* Where the contacts of a colour's batch are, for floats_gather(). A spare lane gets the slice's blank. */
ALWAYS_INLINE void locate_contacts(const tick_space *space, const color_lists *lists, int color, uint32_t index,
                                   int number, uint32_t *places)
{
    const uint32_t fetched_ahead = 32; /* the contacts of one colour are too far apart for the processor to foresee */
    const color_list *list = &lists->of[color];
    uint32_t step = color == LAST_COLOR ? 1 : FLOAT_LANES;
    uint32_t first = list->first + (index - list->first_batch) * step;
    const uint32_t *colored = space->colored.items + first;
    uint32_t left = list->end - first;
    wide_int indexes = (wide_int){0} + number;
    if (UNLIKELY(left < FLOAT_LANES || step == 1)) {
        for (uint32_t lane = 0; lane < step && lane < left; lane++) {
            indexes[lane] = (int32_t)colored[lane];
        }
    } else {
        memcpy(&indexes, colored, sizeof indexes);
    }
    for (int lane = 0; left >= fetched_ahead + FLOAT_LANES && lane < FLOAT_LANES; lane++) {
        __builtin_prefetch(&space->contacts.items[colored[fetched_ahead + (uint32_t)lane]]);
    }
    indexes *= (int32_t)(sizeof(solver_contact) / sizeof(float4) * HALVES_IN_ROW);
    memcpy(places, &indexes, sizeof indexes);
}

static void fill_rolling(const tick_space *space, const uint32_t *places, rolling_batch *rolling, float per_substep)
{
    for (int lane = 0; lane < FLOAT_LANES; lane++) {
        const solver_contact *contact = (const void *)row_at(space->contacts.items, places + lane);
        float lever_b = 0;
        float inverse_inertia_b = 0;
        if (contact->ends.a != 0 && !is_with_wall(contact)) {
            double radius = ball_of_body(space, contact->ends.a)->radius;
            lever_b = (float)(radius / (radius + space->world->balls[contact->partner].radius));
            inverse_inertia_b = space->velocities.items[contact->ends.b][3];
        }
        float lever_a = 1 - lever_b;
        float inverse_mass = lever_a * lever_a * contact->share_a * space->velocities.items[contact->ends.a][3] +
                             lever_b * lever_b * (1 - contact->share_a) * inverse_inertia_b;
        rolling->lever_a[lane] = lever_a;
        rolling->lever_b[lane] = lever_b;
        rolling->mass[lane] = 1 / (inverse_mass + TINY_DIVISOR);
        rolling->swelling[lane] = space->has_growth && contact->ends.a != 0 ? swelling_at(space, contact) : 0;
        rolling->resistance[lane] = contact->rolling_resistance;
        rolling->impulse[lane] = contact->rolling_impulse * per_substep;
    }
}

/* Tells each wall contact of a batch where its lane is, so that follow_walls.c need not know how wide a batch is. */
static void point_to_lanes(const tick_space *space, const uint32_t *places, batch *lanes, rolling_batch *rolling)
{
    for (int lane = 0; lane < FLOAT_LANES && lanes->a[lane] != 0; lane++) {
        wall_contact_of(space, (const void *)row_at(space->contacts.items, places + lane))->lane =
            (wall_lane){(float *)&lanes->normal_x + lane, (float *)&lanes->normal_y + lane, (float *)&lanes->gap + lane,
                        (float *)&lanes->offset_x + lane,
                        .impulses = {(float *)&lanes->normal_impulse + lane, (float *)&lanes->tangent_impulse + lane,
                                     (float *)&rolling->impulse + lane}};
    }
}

/* Each gather takes one row of the contacts, named by its first field. */
ALWAYS_INLINE void fill_batch(const group_solve *work, const uint32_t *places, uint32_t index, bool on_wall)
{
    const tick_space *space = work->space;
    const solver_contact *blank = space->contacts.items;
    batch *lanes = &work->batches[index];
    float per_substep = 1 / (float)work->group->substeps;
    wide_rows ends = floats_gather(&blank->ends, places);
    wide_int a = (wide_int)ends.x * HALVES_IN_ROW;
    wide_int b = (wide_int)ends.y * HALVES_IN_ROW;
    memcpy(lanes->a, &a, sizeof a);
    memcpy(lanes->b, &b, sizeof b);
    wide_rows shape = floats_gather(&blank->offset_x, places);
    lanes->offset_x = shape.x;
    lanes->offset_y = shape.y;
    lanes->gap = lanes->start_gap = shape.z;
    lanes->most_parting = work->parting_speed * (on_wall ? 2.0F * shape.w : shape.w);
    wide_rows makeup = floats_gather(&blank->radius, places);
    lanes->share_a = makeup.y;
    lanes->friction = makeup.z;
    wide_rows state = floats_gather(&blank->gap, places);
    lanes->normal_impulse = state.y * per_substep;
    lanes->tangent_impulse = state.z * per_substep;
    wide_float inverse_inertia_a = floats_gather(space->velocities.items, lanes->a).w;
    wide_float inverse_inertia_b = on_wall ? inverse_inertia_a : floats_gather(space->velocities.items, lanes->b).w;
    lanes->tangent_mass =
        1.0F / (1.0F + lanes->share_a * inverse_inertia_a + (1.0F - lanes->share_a) * inverse_inertia_b);
    if (on_wall) {
        lanes->normal_x = lanes->normal_y = work->rolling[index].impulse = floats_broadcast(0);
        point_to_lanes(space, places, lanes, &work->rolling[index]);
    } else {
        aim_pairs(lanes, floats_broadcast(0), floats_broadcast(0));
    }
    if (work->group->rolls) {
        fill_rolling(space, places, &work->rolling[index], per_substep);
    }
}

ALWAYS_INLINE void empty_batch(const group_solve *work, const uint32_t *places, uint32_t index, bool on_wall)
{
    const batch *lanes = &work->batches[index];
    float *states = &work->space->contacts.items->gap;
    float substeps = (float)work->group->substeps;
    wide_rows state = {on_wall ? floats_gather(states, places).x : lanes->gap, lanes->normal_impulse * substeps,
                       lanes->tangent_impulse * substeps, floats_broadcast(0)};
    if (work->group->rolls) {
        state.w = work->rolling[index].impulse * substeps;
    }
    floats_scatter(states, places, state);
}

static void move_batches(const group_solve *work, const color_lists *lists, int color, uint32_t first, uint32_t end,
                         int number)
{
    bool on_wall = lists == &work->group->walls;
    for (uint32_t index = first; index < end; index++) {
        uint32_t places[FLOAT_LANES];
        locate_contacts(work->space, lists, color, index, number, places);
        if (work->fills) {
            fill_batch(work, places, index, on_wall);
        } else {
            empty_batch(work, places, index, on_wall);
        }
    }
}

/* Fills or empties a slice's batches. Those of the walls all go with the first slice. */
static void move_contacts(void *context, int number)
{
    const group_solve *work = context;
    const solver_group *group = work->group;
    for (int color = 0; color < group->pairs.count; color++) {
        move_batches(work, &group->pairs, color, slice_start(group, color, number),
                     slice_start(group, color, number + 1), number);
    }
    for (int color = 0; number == 0 && color < group->walls.count; color++) {
        const color_list *list = &group->walls.of[color];
        move_batches(work, &group->walls, color, list->first_batch, batch_from(&group->walls, color, list->end), 0);
    }
}

#endif
