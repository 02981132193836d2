/* Islands: bodies joined by links. Each gets the substeps that its loads call for. */
#include "resting/space.h"

/* They bound the work on a large island. */
enum {
    SUBSTEPS_FOR_ANY_SIZE = 6,
    LINK_STEPS_PER_ISLAND = 8000
};

static uint32_t find_root(uint32_t *parents, uint32_t index)
{
    while (parents[index] != index) {
        index = parents[index] = parents[parents[index]];
    }
    return index;
}

static inline void join_bodies(uint32_t *parents, link_ends ends)
{
    uint32_t a = parents[ends.a];
    uint32_t b = parents[ends.b];
    /* Most links meet a body that is new, or that has the same parent, and which of the two is a guess. */
    if ((b == ends.b) | (b == a)) {
        parents[ends.b] = a;
        return;
    }
    a = find_root(parents, a);
    b = find_root(parents, b);
    parents[ends.a] = parents[ends.b] = parents[a > b ? a : b] = a < b ? a : b;
}

/* A parent always has the lower index, so one pass in order turns parents into roots. */
static void find_stretches(tick_space *space, share *part)
{
    uint32_t *parents = space->parents.items;
    part->first_stretch = part->end_stretch = part->first_body;
    for (uint32_t index = part->first_body; index < part->end_body;) {
        uint32_t root = parents[parents[index]];
        stretch fresh = {.first_body = index, .first_link = space->bodies.items[index].first_link};
        for (; index < part->end_body && parents[parents[index]] == root; index++) {
            const body *self = &space->bodies.items[index];
            parents[index] = root;
            fresh.substeps = self->substeps > fresh.substeps ? self->substeps : fresh.substeps;
            fresh.needs |= self->needs;
        }
        fresh.end_body = index;
        fresh.end_link = space->bodies.items[index - 1].end_link;
        space->stretches.items[part->end_stretch++] = fresh;
    }
}

static void join_share(void *context, int number)
{
    tick_space *space = context;
    share *part = &space->shares[number];
    uint32_t end_body = part->end_body;
    for (uint32_t i = part->first_link, end = part->end_link; i < end; i++) {
        link_ends ends = space->ends.items[i];
        if (!UNLIKELY(ends.b >= end_body)) {
            join_bodies(space->parents.items, ends);
        } else if (ends.b < space->bodies.count) {
            space->crossings.items[part->first_link + part->crossing_count++] = i;
        }
    }
    find_stretches(space, part);
}

/* Also closes the gaps between the shares' stretches. */
static void list_islands(tick_space *space, share *part)
{
    uint32_t first = (uint32_t)space->stretches.count;
    for (uint32_t i = part->first_stretch; i < part->end_stretch; i++) {
        stretch run = space->stretches.items[i];
        uint32_t root = find_root(space->parents.items, run.first_body);
        run.island = root == run.first_body ? (uint32_t)space->islands.count++ : space->bodies.items[root].island;
        island *home = &space->islands.items[run.island];
        if (root == run.first_body) {
            *home = (island){.substeps = FEWEST_SUBSTEPS};
        }
        home->substeps = run.substeps > home->substeps ? run.substeps : home->substeps;
        home->needs |= run.needs;
        home->link_count += run.end_link - run.first_link;
        space->bodies.items[run.first_body].island = run.island;
        space->stretches.items[space->stretches.count++] = run;
    }
    part->first_stretch = first;
    part->end_stretch = (uint32_t)space->stretches.count;
}

/* The solver sees an island that touches no wall from its centre of mass. */
static void follow_flying_islands(tick_space *space)
{
    space->flying.count = 0;
    for (size_t i = 0; i < space->stretches.count; i++) {
        const stretch *run = &space->stretches.items[i];
        island *home = &space->islands.items[run->island];
        for (uint32_t index = run->first_body; !home->grounded && index < run->end_body; index++) {
            double mass = ball_of_body(space, index)->mass;
            space->flying.items[space->flying.count++] = index;
            home->mass += mass;
            home->drift = vec2_add_scaled(home->drift, space->bodies.items[index].velocity, mass);
        }
    }
    for (size_t i = 0; space->flying.count > 0 && i < space->islands.count; i++) {
        island *home = &space->islands.items[i];
        home->drift = home->grounded ? (vec2){0, 0} : vec2_scale(home->drift, 1 / home->mass);
    }
    for (size_t i = 0; i < space->flying.count; i++) {
        uint32_t index = space->flying.items[i];
        vec2 velocity = vec2_sub(space->bodies.items[index].velocity, island_of(space, index)->drift);
        space->velocities.items[index][0] = solver_speed(space, velocity.x);
        space->velocities.items[index][1] = solver_speed(space, velocity.y);
    }
}

void crm_form_islands(tick_space *space)
{
    crm_share_job(space->crew, join_share, space);
    space->islands.count = space->stretches.count = 0;
    for (const share *part = space->shares; part < space->shares + count_shares(space); part++) {
        for (uint32_t i = 0; i < count_crossings(part); i++) {
            join_bodies(space->parents.items, crossing_link(space, part, i)->ends);
        }
    }
    for (int number = 0; number < count_shares(space); number++) {
        list_islands(space, &space->shares[number]);
    }
    for (size_t i = 0; i < space->islands.count; i++) {
        island *home = &space->islands.items[i];
        int most =
            (int)clamp((double)LINK_STEPS_PER_ISLAND / (home->link_count + 1), SUBSTEPS_FOR_ANY_SIZE, MOST_SUBSTEPS);
        while (substeps_of_group(home->group) < home->substeps && substeps_of_group(home->group + 1) <= most) {
            home->group++;
        }
        home->grounded = has_segments(space->world) || (home->needs & NEEDS_GROUND) != 0;
    }
    follow_flying_islands(space);
}
