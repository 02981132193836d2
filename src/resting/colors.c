/* Gathers each group of islands, sorts its contacts into colours, and has it solved. */
#include "resting/solver.h"

/* A body has one contact at most in each colour but the last. */
static uint32_t room_for_color(const tick_space *space)
{
    return (uint32_t)space->bodies.count / 2;
}

/* A contact between balls takes the lowest colour that neither body has, and is listed under it. A body's contacts with
 * walls take one colour after another, of a set of their own. */
static void color_contacts(tick_space *space, const body_run *run, uint32_t *pair_ends)
{
    uint32_t *colors = space->colors.items;
    uint32_t body_count = (uint32_t)space->bodies.count;
    for (uint32_t i = run->first_contact, end = run->end_contact; i < end; i++) {
        contact_ends ends = space->ends.items[i];
        if (UNLIKELY(ends.b >= body_count)) {
            wall_contact *at_wall = &space->wall_contacts.items[ends.b - body_count];
            bool is_first = ends.b == body_count || at_wall[-1].draft.ends.a != ends.a;
            at_wall->color = is_first ? 0 : at_wall[-1].color + (at_wall[-1].color < LAST_COLOR);
            space->group_walls.items[space->group_walls.count++] = ends.b - body_count;
            continue;
        }
        if (UNLIKELY(ends.a == ends.b)) { /* between balls at rest, whose load stays as it is */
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

/* Lists the group's contacts with walls in `colored`, colour by colour, from `first` on. */
static void list_walls(tick_space *space, color_lists *walls, uint32_t first)
{
    uint32_t end = first;
    for (walls->count = 0; end - first < space->group_walls.count; walls->count++) {
        walls->of[walls->count].first = end;
        for (size_t i = 0; i < space->group_walls.count; i++) {
            const wall_contact *at_wall = &space->wall_contacts.items[space->group_walls.items[i]];
            if (at_wall->color == (uint32_t)walls->count) {
                space->colored.items[end++] = at_wall->index;
            }
        }
        walls->of[walls->count].end = end;
    }
}

static void gather_slice(tick_space *space, int number, int group_number, solver_group *group)
{
    slice_mark *mark = &group->marks[number + 1];
    *mark = mark[-1];
    for (uint32_t i = space->slices[number].first_run; i < space->slices[number].end_run; i++) {
        const body_run *run = &space->runs.items[i];
        if (space->islands.items[run->island].group != group_number) {
            continue;
        }
        uint32_t *bodies = space->group_bodies.items + mark->bodies;
        for (uint32_t index = run->first_body, end = run->end_body; index < end; index++) {
            *bodies++ = index;
        }
        for (uint32_t index = run->first_body; (run->needs & NEEDS_PINS) != 0 && index < run->end_body; index++) {
            if (is_marked(space, index, MARK_PINNED)) {
                space->group_pins.items[space->group_pins.count++] = index;
            }
        }
        mark->bodies += run->end_body - run->first_body;
        group->rolls |= (run->needs & NEEDS_ROLLING) != 0;
        group->may_bob |= space->islands.items[run->island].may_bob;
        group->always_relaxes |= (run->needs & NEEDS_RELAXING) != 0;
        color_contacts(space, run, mark->pair_ends);
    }
}

static bool solve_group(tick_space *space, int number)
{
    solver_group group;
    group.number = number;
    group.rolls = group.always_relaxes = group.may_bob = false;
    group.marks[0].bodies = 0;
    for (uint32_t color = 0; color < COLOR_COUNT; color++) {
        group.marks[0].pair_ends[color] = color * room_for_color(space);
    }
    space->group_walls.count = space->group_pins.count = 0;
    for (int i = 0; i < count_slices(space); i++) {
        gather_slice(space, i, number, &group);
    }
    int usual = substeps_of_group(number);
    group.substeps = group.may_bob ? 2 * (int)ceil(0.5 * BOBBING_REFINEMENT * usual) : usual;
    group.softening = (float)usual / (float)group.substeps;
    const uint32_t *firsts = group.marks[0].pair_ends;
    const uint32_t *ends = group.marks[count_slices(space)].pair_ends;
    size_t pair_count = 0;
    group.pairs.count = 0;
    for (int color = 0; color < COLOR_COUNT && ends[color] > firsts[color]; color++) {
        group.pairs.of[group.pairs.count++] = (color_list){firsts[color], ends[color], 0};
        pair_count += ends[color] - firsts[color];
    }
    list_walls(space, &group.walls, ends[LAST_COLOR]);
    space->group_bodies.count = group.marks[count_slices(space)].bodies;
    space->world->call.work +=
        (pair_count + WALL_CONTACT_WORK * space->group_walls.count) * (size_t)group.substeps / CONTACT_STEPS_PER_WORK;
    return wide_stages_of(space->world)->solve_group(space, &group);
}

bool crm_solve_contacts(tick_space *space)
{
    memory *heap = &space->world->heap;
    if (!ARRAY_RESERVE(heap, space->velocities, space->bodies.count + space->wall_contacts.count) ||
        !ARRAY_RESERVE_BLANK(heap, space->colored,
                             (size_t)LAST_COLOR * room_for_color(space) + space->contacts.count) ||
        !ARRAY_RESERVE(heap, space->group_walls, space->wall_contacts.count + 1)) {
        return false;
    }
    memset(space->colors.items, 0, space->bodies.count * sizeof *space->colors.items);
    memset(space->contacts.items, 0, (size_t)count_slices(space) * sizeof *space->contacts.items);
    unsigned used = 0;
    for (size_t i = 0; i < space->islands.count; i++) {
        used |= 1U << space->islands.items[i].group;
    }
    while (used != 0 && solve_group(space, __builtin_ctz(used))) {
        used &= used - 1;
    }
    return used == 0;
}
