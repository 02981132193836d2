/* Sorting islands into groups, and their links into colours. */
#include "resting/solver.h"

#include "resting/wide.h"

/* A body has one link at most in each colour but the last. */
static uint32_t room_for_color(const tick_space *space)
{
    return (uint32_t)space->bodies.count / 2;
}

/* Each link takes the lowest colour that neither end has. */
static void color_pairs(tick_space *space, const stretch *run, uint32_t *pair_ends)
{
    uint32_t *colors = space->colors.items;
    uint32_t body_count = (uint32_t)space->bodies.count;
    for (uint32_t i = run->first_link, end = run->end_link; i < end; i++) {
        link_ends ends = space->ends.items[i];
        if (UNLIKELY(ends.b >= body_count)) {
            space->group_walls.items[space->group_walls.count++] = ends.b - body_count;
            continue;
        }
        uint32_t of_a = colors[ends.a];
        uint32_t of_b = colors[ends.b];
        int color = __builtin_ctz(~(of_a | of_b) | 1U << LAST_COLOR);
        colors[ends.a] = of_a | 1U << color;
        colors[ends.b] = of_b | 1U << color;
        space->colored.items[pair_ends[color]++] = i;
    }
}

/* A body's links to walls take one colour after another. They are listed from `first` on. */
static void color_walls(tick_space *space, color_lists *walls, uint32_t first)
{
    const wall_link *last = NULL;
    walls->count = 0;
    for (size_t i = 0; i < space->group_walls.count; i++) {
        wall_link *extra = &space->wall_links.items[space->group_walls.items[i]];
        bool follows = last != NULL && last->draft.ends.a == extra->draft.ends.a;
        extra->color = follows ? last->color + (last->color < LAST_COLOR) : 0;
        if (extra->color == (uint32_t)walls->count) {
            walls->of[walls->count++] = (color_list){0};
        }
        extra->rank = walls->of[extra->color].end++;
        last = extra;
    }
    for (color_list *list = walls->of; list < walls->of + walls->count; list++) {
        list->first = first;
        first = list->end += first;
    }
    for (size_t i = 0; i < space->group_walls.count; i++) {
        const wall_link *extra = &space->wall_links.items[space->group_walls.items[i]];
        space->colored.items[walls->of[extra->color].first + extra->rank] = extra->link;
    }
}

static void gather_share(tick_space *space, int number, int group_number, solver_group *group)
{
    group_mark *mark = &group->marks[number + 1];
    *mark = mark[-1];
    for (uint32_t i = space->shares[number].first_stretch; i < space->shares[number].end_stretch; i++) {
        const stretch *run = &space->stretches.items[i];
        if (space->islands.items[run->island].group != group_number) {
            continue;
        }
        uint32_t *bodies = space->group_bodies.items + mark->bodies;
        for (uint32_t index = run->first_body, end = run->end_body; index < end; index++) {
            *bodies++ = index;
        }
        mark->bodies += run->end_body - run->first_body;
        group->needs |= run->needs;
        color_pairs(space, run, mark->pair_ends);
    }
}

static void solve_group(tick_space *space, int number)
{
    solver_group group;
    group.substeps = substeps_of_group(number);
    group.needs = group.marks[0].bodies = 0;
    for (uint32_t color = 0; color < COLOR_COUNT; color++) {
        group.marks[0].pair_ends[color] = color * room_for_color(space);
    }
    space->group_walls.count = 0;
    for (int i = 0; i < count_shares(space); i++) {
        gather_share(space, i, number, &group);
    }
    const uint32_t *firsts = group.marks[0].pair_ends;
    const uint32_t *ends = group.marks[count_shares(space)].pair_ends;
    size_t pair_count = 0;
    group.pairs.count = 0;
    for (int color = 0; color < COLOR_COUNT && ends[color] > firsts[color]; color++) {
        group.pairs.of[group.pairs.count++] = (color_list){firsts[color], ends[color], 0};
        pair_count += ends[color] - firsts[color];
    }
    color_walls(space, &group.walls, ends[LAST_COLOR]);
    space->group_bodies.count = group.marks[count_shares(space)].bodies;
    space->world->call.work += (pair_count + 4 * space->group_walls.count) * (size_t)group.substeps / 16;
    wide_stages_of(space->world)->solve_group(space, &group);
}

void crm_solve_links(tick_space *space)
{
    memory *heap = &space->world->heap;
    if (!ARRAY_RESERVE(heap, space->velocities, space->bodies.count + space->wall_links.count) ||
        !ARRAY_RESERVE_BLANK(heap, space->colored, (size_t)LAST_COLOR * room_for_color(space) + space->links.count) ||
        !ARRAY_RESERVE(heap, space->group_walls, space->wall_links.count + 1)) {
        space->failed = true;
        return;
    }
    memset(space->colors.items, 0, space->bodies.count * sizeof *space->colors.items);
    memset(space->links.items, 0, (size_t)count_shares(space) * sizeof *space->links.items);
    if (has_segments(space->world)) {
        crm_start_footings(space);
    }
    unsigned used = 0;
    for (size_t i = 0; i < space->islands.count; i++) {
        used |= 1U << space->islands.items[i].group;
    }
    for (int number = 0; number < GROUP_COUNT && !space->failed; number++) {
        if ((used >> number & 1) != 0) {
            solve_group(space, number);
        }
    }
}
