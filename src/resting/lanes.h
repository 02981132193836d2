/* Moving links into the lanes of batches, and their results out again. */
#ifndef CAROM_RESTING_LANES_H
#define CAROM_RESTING_LANES_H

#include "resting/batch.h"
#include "resting/solver.h"

/* Overlaps are pushed out at no more than this share of the touching distance in a tick. */
#define PUSH_SPEED 0.025F

/* The batches of the pairs come first, colour by colour, and then those of the walls. */
typedef struct batch_set {
    tick_space *space;
    const solver_group *group;
    batch *batches;
    rolling_batch *rolling; /* for walls, and for pairs if the group needs it */
} batch_set;

/* The first batch of a colour that has no link from before `place` in `colored`. */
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

/* Where a share's batches of a colour of pairs begin. */
static inline uint32_t share_start(const solver_group *group, int color, int number)
{
    return batch_from(&group->pairs, color, group->marks[number].pair_ends[color]);
}

/* Where the links of a colour's batch are, for floats_gather(). A spare lane gets the share's blank. */
ALWAYS_INLINE void find_links(const tick_space *space, const color_lists *lists, int color, uint32_t index, int number,
                              uint32_t *places)
{
    enum {
        FETCHED_AHEAD = 32 /* the links of one colour are too far apart for the processor to foresee */
    };
    const color_list *list = &lists->of[color];
    uint32_t step = color == LAST_COLOR ? 1 : FLOAT_LANES;
    uint32_t first = list->first + (index - list->first_batch) * step;
    const uint32_t *colored = space->colored.items + first;
    uint32_t left = list->end - first;
    wide_int links = (wide_int){0} + number;
    if (UNLIKELY(left < FLOAT_LANES || step == 1)) {
        for (uint32_t lane = 0; lane < step && lane < left; lane++) {
            links[lane] = (int32_t)colored[lane];
        }
    } else {
        memcpy(&links, colored, sizeof links);
    }
    for (int lane = 0; left >= FETCHED_AHEAD + FLOAT_LANES && lane < FLOAT_LANES; lane++) {
        __builtin_prefetch(&space->links.items[colored[FETCHED_AHEAD + lane]]);
    }
    links *= (int32_t)(sizeof(contact_link) / sizeof(float4) * HALVES_IN_ROW);
    memcpy(places, &links, sizeof links);
}

static void fill_rolling(const tick_space *space, const uint32_t *places, rolling_batch *rolling, float per_substep)
{
    for (int lane = 0; lane < FLOAT_LANES; lane++) {
        const contact_link *joint = (const void *)row_at(space->links.items, places + lane);
        float lever_b = 0;
        float turn_b = 0;
        if (joint->ends.a != 0 && !is_wall_link(joint)) {
            double radius = ball_of_body(space, joint->ends.a)->radius;
            lever_b = (float)(radius / (radius + space->world->balls[joint->partner].radius));
            turn_b = space->velocities.items[joint->ends.b][3];
        }
        float lever_a = 1 - lever_b;
        float give = lever_a * lever_a * joint->share * space->velocities.items[joint->ends.a][3] +
                     lever_b * lever_b * (1 - joint->share) * turn_b;
        rolling->lever_a[lane] = lever_a;
        rolling->lever_b[lane] = lever_b;
        rolling->mass[lane] = 1 / (give + 1e-30F);
        rolling->resistance[lane] = joint->rolling_resistance;
        rolling->impulse[lane] = joint->rolling_impulse * per_substep;
    }
}

ALWAYS_INLINE void fill_batch(const batch_set *set, const uint32_t *places, uint32_t index, bool on_wall)
{
    const tick_space *space = set->space;
    const contact_link *blank = space->links.items;
    batch *links = &set->batches[index];
    float per_substep = 1 / (float)set->group->substeps;
    wide_rows ends = floats_gather(&blank->ends, places);
    wide_int a = (wide_int)ends.x * HALVES_IN_ROW;
    wide_int b = (wide_int)ends.y * HALVES_IN_ROW;
    memcpy(links->a, &a, sizeof a);
    memcpy(links->b, &b, sizeof b);
    wide_rows shape = floats_gather(&blank->offset_x, places);
    links->offset_x = shape.x;
    links->offset_y = shape.y;
    links->gap = links->start_gap = shape.z;
    links->push_speed = PUSH_SPEED * (on_wall ? 2.0F * shape.w : shape.w);
    wide_rows makeup = floats_gather(&blank->smaller, places);
    links->share = makeup.y;
    links->friction = makeup.z;
    wide_rows state = floats_gather(&blank->gap, places);
    links->normal_impulse = state.y * per_substep;
    links->tangent_impulse = state.z * per_substep;
    wide_float turn_a = floats_gather(space->velocities.items, links->a).w;
    wide_float turn_b = on_wall ? turn_a : floats_gather(space->velocities.items, links->b).w;
    links->tangent_mass = 1.0F / (1.0F + links->share * turn_a + (1.0F - links->share) * turn_b);
    if (on_wall) {
        links->normal_x = links->normal_y = set->rolling[index].impulse = floats_broadcast(0);
    } else {
        aim_pairs(links, floats_broadcast(0), floats_broadcast(0));
    }
    if (group_rolls(set->group)) {
        fill_rolling(space, places, &set->rolling[index], per_substep);
    }
}

ALWAYS_INLINE void empty_batch(const batch_set *set, const uint32_t *places, uint32_t index, bool on_wall)
{
    const batch *links = &set->batches[index];
    float *states = &set->space->links.items->gap;
    float substeps = (float)set->group->substeps;
    wide_rows state = {on_wall ? floats_gather(states, places).x : links->gap, links->normal_impulse * substeps,
                       links->tangent_impulse * substeps, floats_broadcast(0)};
    if (group_rolls(set->group)) {
        state.w = set->rolling[index].impulse * substeps;
    }
    floats_scatter(states, places, state);
}

static void move_batches(const batch_set *set, const color_lists *lists, int color, uint32_t first, uint32_t end,
                         int number, bool fills)
{
    bool on_wall = lists == &set->group->walls;
    for (uint32_t index = first; index < end; index++) {
        uint32_t places[FLOAT_LANES];
        find_links(set->space, lists, color, index, number, places);
        if (fills) {
            fill_batch(set, places, index, on_wall);
        } else {
            empty_batch(set, places, index, on_wall);
        }
    }
}

/* Fills or empties a share's batches. Those of the walls all go with the first share. */
static void move_links(const batch_set *set, int number, bool fills)
{
    const solver_group *group = set->group;
    for (int color = 0; color < group->pairs.count; color++) {
        move_batches(set, &group->pairs, color, share_start(group, color, number),
                     share_start(group, color, number + 1), number, fills);
    }
    for (int color = 0; number == 0 && color < group->walls.count; color++) {
        const color_list *list = &group->walls.of[color];
        move_batches(set, &group->walls, color, list->first_batch, batch_from(&group->walls, color, list->end), 0,
                     fills);
    }
}

static void fill_batches(void *context, int number)
{
    move_links(context, number, true);
}

static void empty_batches(void *context, int number)
{
    move_links(context, number, false);
}

static wall_lane lane_of(const void *context, const wall_link *extra)
{
    const batch_set *set = context;
    bool is_alone = extra->color == LAST_COLOR;
    uint32_t index =
        set->group->walls.of[extra->color].first_batch + (is_alone ? extra->rank : extra->rank / FLOAT_LANES);
    uint32_t lane = is_alone ? 0 : extra->rank % FLOAT_LANES;
    batch *links = &set->batches[index];
    return (wall_lane){(float *)&links->normal_x + lane,
                       (float *)&links->normal_y + lane,
                       (float *)&links->gap + lane,
                       (float *)&links->offset_x + lane,
                       {(float *)&links->normal_impulse + lane, (float *)&links->tangent_impulse + lane,
                        (float *)&set->rolling[index].impulse + lane}};
}

#endif
