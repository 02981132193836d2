/* Islands: bodies joined by links. Each gets the substeps that its loads call for. */
#include "contact/space.h"

/* They bound the work on a large island. */
enum {
    SUBSTEPS_FOR_ANY_SIZE = 6,
    LINK_STEPS_PER_ISLAND = 8000
};

static uint32_t find_root(body *bodies, uint32_t index)
{
    while (bodies[index].island != index) {
        index = bodies[index].island = bodies[bodies[index].island].island;
    }
    return index;
}

static inline void join_bodies(body *bodies, const contact_link *joint)
{
    bodies[joint->b].has_dull_neighbour |= joint->is_dull;
    if (bodies[joint->a].island != bodies[joint->b].island) {
        uint32_t a = find_root(bodies, joint->a);
        uint32_t b = find_root(bodies, joint->b);
        bodies[a > b ? a : b].island = a < b ? a : b;
    }
}

static void join_share(void *context, int number)
{
    tick_space *space = context;
    const share *part = &space->shares[number];
    for (uint32_t i = part->first_link; i < part->end_link; i++) {
        const contact_link *joint = &space->links.items[i];
        space->bodies.items[joint->a].has_dull_neighbour |= joint->is_dull;
        if (joint->b != 0 && joint->b < part->end_body) {
            join_bodies(space->bodies.items, joint);
        }
    }
}

/* A parent always has the lower index, so one pass in order turns parents into islands. */
static void list_islands(tick_space *space)
{
    body *bodies = space->bodies.items;
    space->islands.count = 0;
    for (uint32_t index = 1; index < space->bodies.count; index++) {
        body *self = &bodies[index];
        if (self->island == index) {
            self->island = (uint32_t)space->islands.count;
            space->islands.items[space->islands.count++] =
                (island){.substeps = FEWEST_SUBSTEPS, .grounded = space->world->surface.present};
        } else {
            self->island = bodies[self->island].island;
        }
        island *home = &space->islands.items[self->island];
        home->substeps = self->substeps > home->substeps ? self->substeps : home->substeps;
        home->link_count += self->end_link - self->first_link;
    }
}

static void weigh_flying_islands(tick_space *space)
{
    bool any = false;
    for (size_t i = 0; i < space->islands.count; i++) {
        any |= !space->islands.items[i].grounded;
    }
    space->flying.count = 0;
    for (uint32_t index = 1; any && index < space->bodies.count; index++) {
        const body *self = &space->bodies.items[index];
        island *home = island_of(space, index);
        if (!home->grounded) {
            space->flying.items[space->flying.count++] = index;
            home->mass += self->mass;
            home->drift = vec2_add_scaled(home->drift, self->velocity, self->mass);
        }
    }
}

void crm_form_islands(tick_space *space)
{
    if (!ARRAY_RESERVE(&space->world->heap, space->islands, space->bodies.count) ||
        !ARRAY_RESERVE(&space->world->heap, space->flying, space->bodies.count)) {
        space->failed = true;
        return;
    }
    crm_share_job(space->crew, join_share, space);
    for (const share *part = space->shares; part < space->shares + space->share_count; part++) {
        for (uint32_t i = 0; i < part->crossing_count; i++) {
            join_bodies(space->bodies.items, crossing_link(space, part, i));
        }
    }
    list_islands(space);
    for (size_t i = 0; i < space->wall_links.count; i++) {
        island_of(space, space->links.items[space->wall_links.items[i].link].a)->grounded = true;
    }
    weigh_flying_islands(space);
    for (size_t i = 0; i < space->islands.count; i++) {
        island *home = &space->islands.items[i];
        int most =
            (int)clamp((double)LINK_STEPS_PER_ISLAND / (home->link_count + 1), SUBSTEPS_FOR_ANY_SIZE, MOST_SUBSTEPS);
        while (substeps_of_group(home->group) < home->substeps && substeps_of_group(home->group + 1) <= most) {
            home->group++;
        }
        home->drift = home->grounded ? (vec2){0, 0} : vec2_scale(home->drift, 1 / home->mass);
    }
}
