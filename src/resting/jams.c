/* Stopping the walls that crush. */
#include "detect/wall_legs.h"
#include "handover/jam.h"
#include "resting/space.h"

static void weigh_grounded_islands(tick_space *space)
{
    for (uint32_t index = 1; index < space->bodies.count; index++) {
        island *home = island_of(space, index);
        double mass = ball_of_body(space, index)->mass;
        home->mass += home->grounded ? mass : 0;
        home->stir += mass * vec2_taxicab(body_gain(space, home, index));
    }
}

/* The impulse that a wall link gave, times the speed at which its wall came on. */
static double work_of(const tick_space *space, const wall_link *extra)
{
    const contact_link *joint = &space->links.items[extra->link];
    return joint->normal_impulse / space->to_speed * ball_of_body(space, joint->ends.a)->mass * extra->push;
}

/* A wall crushes if it works harder on an island than the island's weight and changes of speed can explain. */
static bool crushes(const tick_space *space, const wall_link *suspect)
{
    const carom_world *world = space->world;
    const contact_link *joint = &space->links.items[suspect->link];
    const island *home = island_of(space, joint->ends.a);
    const wall *owner = wall_of(world, joint->partner & ~PARTNER_WALL);
    double work = 0;
    double fastest = 0;
    for (size_t i = 0; i < space->wall_links.count; i++) {
        const wall_link *extra = &space->wall_links.items[i];
        const contact_link *other = &space->links.items[extra->link];
        if (other->normal_impulse > 0 && island_of(space, other->ends.a) == home &&
            wall_of(world, other->partner & ~PARTNER_WALL) == owner) {
            work += work_of(space, extra);
            fastest = greater(fastest, fabs(extra->push));
        }
    }
    return work > fastest * (2 * home->stir + 8 * home->mass * world->derived.tick_fall);
}

/* Whether an island bears on something that does not move as one with a wall. If not, the wall only carries it. */
static bool is_opposed(const tick_space *space, const island *home, const wall *owner)
{
    const carom_world *world = space->world;
    for (size_t i = 0; i < space->wall_links.count; i++) {
        const wall_link *extra = &space->wall_links.items[i];
        const contact_link *joint = &space->links.items[extra->link];
        const wall *other = wall_of(world, joint->partner & ~PARTNER_WALL);
        if (other != owner && joint->normal_impulse > 0 && island_of(space, joint->ends.a) == home) {
            vec2 ours = crm_wall_velocity_at(owner, extra->center, world->clock.now);
            vec2 theirs = crm_wall_velocity_at(other, extra->center, world->clock.now);
            if (vec2_taxicab(vec2_sub(ours, theirs)) > 1e-9 * vec2_taxicab(ours)) {
                return true;
            }
        }
    }
    return false;
}

void crm_find_jams(tick_space *space)
{
    const wall *cleared_wall = NULL;
    const island *cleared_island = NULL;
    for (size_t i = 0; i < space->wall_links.count; i++) {
        const wall_link *extra = &space->wall_links.items[i];
        const contact_link *joint = &space->links.items[extra->link];
        const island *home = island_of(space, joint->ends.a);
        uint32_t piece_index = joint->partner & ~PARTNER_WALL;
        const wall *owner = wall_of(space->world, piece_index);
        bool presses = joint->normal_impulse > 0 &&
                       extra->push > 1e-9 * vec2_taxicab(crm_wall_velocity_at(owner, extra->center, owner->time));
        if (!presses || !wall_travels(owner) || home->deepest < 0.03F || joint->gap >= joint->start_gap) {
            continue;
        }
        if (cleared_wall == NULL) {
            weigh_grounded_islands(space);
        }
        bool is_cleared = owner == cleared_wall && home == cleared_island;
        bool is_suspect = joint->gap < -0.4F * joint->reach || (!is_cleared && crushes(space, extra));
        if (is_suspect && is_opposed(space, home, owner)) {
            crm_jam_wall(space->world, piece_index, space->bodies.items[joint->ends.a].slot);
        }
        cleared_wall = owner;
        cleared_island = home;
    }
}
