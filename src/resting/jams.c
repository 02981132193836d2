/* Finds the moving walls that may be crushing balls against other walls. */
#include "resting/workspace.h"

/* A wall may be crushing if it works harder on an island than the island's weight and changes of speed can explain. */
static bool works_too_hard(const tick_space *space, const island *home, const wall *owner)
{
    double work = 0;
    double fastest = 0;
    for (size_t i = 0; i < space->wall_contacts.count; i++) {
        const wall_contact *at_wall = &space->wall_contacts.items[i];
        const solver_contact *other = &space->contacts.items[at_wall->index];
        if (other->normal_impulse > 0 && island_of(space, other->ends.a) == home && wall_met(space, other) == owner) {
            work += other->normal_impulse / space->to_speed * ball_of_body(space, other->ends.a)->mass *
                    at_wall->wall_speed;
            fastest = greater(fastest, fabs(at_wall->wall_speed));
        }
    }
    return work > fastest * (JAM_MOMENTUM_FACTOR * home->sums.impulse / space->to_speed +
                             JAM_WEIGHT_FACTOR * home->sums.mass * space->world->derived.tick_fall);
}

/* Whether an island bears on something that does not move as one with a wall. If not, the wall only carries it. */
static bool is_opposed(const tick_space *space, const island *home, const wall *owner)
{
    const carom_world *world = space->world;
    for (size_t i = 0; i < space->wall_contacts.count; i++) {
        const wall_contact *at_wall = &space->wall_contacts.items[i];
        const solver_contact *contact = &space->contacts.items[at_wall->index];
        const wall *other = wall_met(space, contact);
        if (other != owner && contact->normal_impulse > 0 && island_of(space, contact->ends.a) == home) {
            vec2 ours = crm_wall_velocity_at(owner, at_wall->center, world->clock.now);
            vec2 theirs = crm_wall_velocity_at(other, at_wall->center, world->clock.now);
            if (vec2_taxicab(vec2_sub(ours, theirs)) > WALL_SPEED_ROUNDING * vec2_taxicab(ours)) {
                return true;
            }
        }
    }
    return false;
}

/* A wall that pushes a ball against its tether may gain any leverage over it. */
static bool is_tied(const tick_space *space, const island *home)
{
    for (size_t place = 0; place < space->tethers.count; place++) {
        const solver_tether *link = &space->tethers.items[place];
        if (link->impulse != 0 && island_of(space, link->ends.a) == home) {
            return true;
        }
    }
    return false;
}

void crm_find_jams(tick_space *space)
{
    const wall *cleared_wall = NULL; /* the last pair that was weighed, which need not be again */
    const island *cleared_island = NULL;
    for (size_t i = 0; i < space->wall_contacts.count; i++) {
        const wall_contact *at_wall = &space->wall_contacts.items[i];
        const solver_contact *contact = &space->contacts.items[at_wall->index];
        const island *home = island_of(space, contact->ends.a);
        const wall *owner = wall_met(space, contact);
        bool presses =
            contact->normal_impulse > 0 &&
            at_wall->wall_speed >
                WALL_SPEED_ROUNDING * vec2_taxicab(crm_wall_velocity_at(owner, at_wall->center, owner->time));
        if (UNLIKELY(space->tethers.count > 0) && presses && !owner->jam.is_suspected && is_tied(space, home)) {
            crm_suspect_jam(space->world, wall_of(space->world, contact->partner & ~PARTNER_WALL));
        }
        if (!presses || !wall_travels(owner) || home->most.depth < JAM_LEAST_OVERLAP ||
            contact->gap >= contact->start_gap) {
            continue;
        }
        bool is_cleared = owner == cleared_wall && home == cleared_island;
        uint32_t piece_index = contact->partner & ~PARTNER_WALL;
        if (contact->gap < -JAM_SURE_OVERLAP * contact->reach && is_opposed(space, home, owner)) {
            crm_jam_wall(space->world, piece_index, space->bodies.items[contact->ends.a].slot);
        } else if (!is_cleared && works_too_hard(space, home, owner) && is_opposed(space, home, owner)) {
            crm_suspect_jam(space->world, wall_of(space->world, piece_index));
        }
        cleared_wall = owner;
        cleared_island = home;
    }
}
