/* Joins bodies into islands by union-find, and puts each island in the group with the substeps that it calls for. */
#include "resting/workspace.h"

static uint32_t find_root(uint32_t *parents, uint32_t index)
{
    while (parents[index] != index) {
        index = parents[index] = parents[parents[index]];
    }
    return index;
}

static inline void join_bodies(uint32_t *parents, contact_ends pair)
{
    contact_ends ends = {pair.a < pair.b ? pair.a : pair.b, pair.a < pair.b ? pair.b : pair.a};
    uint32_t a = parents[ends.a];
    uint32_t b = parents[ends.b];
    /* Usually b is on its own so far, or has the same parent. One store serves both cases, and saves a branch. */
    if ((b == ends.b) | (b == a)) {
        parents[ends.b] = a;
        return;
    }
    a = find_root(parents, a);
    b = find_root(parents, b);
    parents[ends.a] = parents[ends.b] = parents[a > b ? a : b] = a < b ? a : b;
}

/* Cuts a slice into runs. A parent always has the lower index, so one pass in order turns parents into roots. */
static void find_runs(tick_space *space, tick_slice *slice)
{
    uint32_t *parents = space->parents.items;
    slice->first_run = slice->end_run = slice->first_body;
    for (uint32_t index = slice->first_body; index < slice->end_body;) {
        uint32_t root = parents[parents[index]];
        body_run fresh = {
            .first_body = index, .first_contact = space->bodies.items[index].first_contact, .least_mass = INFINITY};
        for (; index < slice->end_body && parents[parents[index]] == root; index++) {
            const body *self = &space->bodies.items[index];
            parents[index] = root;
            fresh.substeps = self->substeps > fresh.substeps ? self->substeps : fresh.substeps;
            if (UNLIKELY((self->needs & NEEDS_PINS) != 0) && self->substeps > fresh.pinned_substeps) {
                fresh.pinned_substeps = self->substeps;
            }
            fresh.needs |= self->needs;
            fresh.least_mass = lesser(fresh.least_mass, self->mass);
            fresh.most_mass = greater(fresh.most_mass, self->mass);
        }
        fresh.end_body = index;
        fresh.end_contact = space->bodies.items[index - 1].end_contact;
        space->runs.items[slice->end_run++] = fresh;
    }
}

static void join_slice(void *context, int number)
{
    tick_space *space = context;
    tick_slice *slice = &space->slices[number];
    const tick_slice own = *slice;
    for (uint32_t i = slice->first_contact, end = slice->end_contact; i < end; i++) {
        contact_ends ends = space->ends.items[i];
        if (!UNLIKELY(!is_in_slice(&own, ends.b))) {
            join_bodies(space->parents.items, ends);
        } else if (ends.b < space->bodies.count) {
            space->crossings.items[slice->first_contact + slice->crossing_count++] = i;
        }
    }
    find_runs(space, slice);
}

/* Gives each of a slice's runs its island, and moves the runs up against those of the slice before. */
static void list_islands(tick_space *space, tick_slice *slice)
{
    uint32_t first = (uint32_t)space->runs.count;
    for (uint32_t i = slice->first_run; i < slice->end_run; i++) {
        body_run run = space->runs.items[i];
        uint32_t root = find_root(space->parents.items, run.first_body);
        run.island = root == run.first_body ? (uint32_t)space->islands.count++ : space->bodies.items[root].island;
        island *home = &space->islands.items[run.island];
        if (root == run.first_body) {
            *home = (island){.first_body = root, .sums.lightest = INFINITY, .least_mass = INFINITY};
        }
        home->substeps = run.substeps > home->substeps ? run.substeps : home->substeps;
        home->pinned_substeps = (float)greater(home->pinned_substeps, run.pinned_substeps);
        home->needs |= run.needs;
        home->least_mass = lesser(home->least_mass, run.least_mass);
        home->most_mass = greater(home->most_mass, run.most_mass);
        home->contact_count += run.end_contact - run.first_contact;
        space->bodies.items[run.first_body].island = run.island;
        space->runs.items[space->runs.count++] = run;
    }
    slice->first_run = first;
    slice->end_run = (uint32_t)space->runs.count;
}

/* An island that is not grounded is solved in the frame of its centre of mass, where floats lose least. */
static void subtract_drifts(tick_space *space)
{
    const body_run *end = space->runs.items + space->runs.count;
    for (const body_run *run = space->runs.items; run < end; run++) {
        island *home = &space->islands.items[run->island];
        for (uint32_t index = run->first_body; !home->grounded && index < run->end_body; index++) {
            double mass = space->bodies.items[index].mass;
            home->sums.mass += mass;
            home->drift = vec2_add_scaled(home->drift, space->bodies.items[index].velocity, mass);
        }
    }
    for (island *home = space->islands.items; home < space->islands.items + space->islands.count; home++) {
        home->drift = home->grounded ? (vec2){0, 0} : vec2_scale(home->drift, 1 / home->sums.mass);
        home->sums.mass = 0; /* until the loads are weighed */
    }
    for (const body_run *run = space->runs.items; run < end; run++) {
        const island *home = &space->islands.items[run->island];
        for (uint32_t index = run->first_body; !home->grounded && index < run->end_body; index++) {
            vec2 velocity = vec2_sub(space->bodies.items[index].velocity, home->drift);
            space->velocities.items[index][0] = solver_speed(space, velocity.x);
            space->velocities.items[index][1] = solver_speed(space, velocity.y);
            space->starts.items[index] = space->velocities.items[index];
        }
    }
}

static void join_any(tick_space *space, uint32_t a, uint32_t b)
{
    if (b != 0 && a != b) {
        join_bodies(space->parents.items, (contact_ends){a, b});
    }
}

void crm_form_islands(tick_space *space)
{
    crm_share_job(space->crew, join_slice, space);
    space->islands.count = space->runs.count = 0;
    for (const tick_slice *slice = space->slices; slice < space->slices + count_slices(space); slice++) {
        for (uint32_t i = 0; i < count_crossings(slice); i++) {
            join_bodies(space->parents.items, crossing_contact(space, slice, i)->ends);
        }
    }
    for (size_t i = 0; i < space->tethers.count; i++) {
        join_any(space, space->tethers.items[i].ends.a, space->tethers.items[i].ends.b);
    }
    for (size_t i = 0; i < space->hinge_contacts.count; i++) {
        const hinge_contact *contact = &space->hinge_contacts.items[i];
        join_any(space, space->hinges.items[contact->hinge].body,
                 space->wall_contacts.items[contact->wall_contact].draft.ends.a);
    }
    for (int number = 0; number < count_slices(space); number++) {
        list_islands(space, &space->slices[number]);
    }
    for (size_t i = 0; i < space->islands.count; i++) {
        island *home = &space->islands.items[i];
        home->group = (uint8_t)group_for(home->substeps);
        home->may_bob =
            home->most_mass > BOBBING_MASS_RATIO * home->least_mass && home->contact_count < MOST_BOBBING_CONTACTS;
        home->grounded = has_segments(space->world) || (home->needs & NEEDS_GROUND) != 0;
    }
    subtract_drifts(space);
}
