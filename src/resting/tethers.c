/* The tethers of the bodies. Each is solved as a contact is, with its normal turned round. */
#include "motion/rig.h"
#include "resting/solver.h"

/* Has the other end of a tether join the bodies if it must. Returns whether it has. */
static bool draws_in(carom_world *world, const tether *tie, const tether_line *line, uint32_t other)
{
    if (ball_is_asleep(&world->balls[other]) &&
        (tie->def.rigid ||
         line->slack < SOLVED_STRETCH * line->radius + line->parting * WAKING_TICKS * tick_of(world))) {
        crm_wake_around(world, other, WAKING_PATCH);
        return true;
    }
    return false;
}

static void add_tether(tick_space *space, tether *tie, const tether_line *line)
{
    carom_world *world = space->world;
    contact_ends ends = {world->scratch.marks[tie->ends[0]], world->scratch.marks[tie->ends[1]]};
    double mass_a = space->bodies.items[ends.a].mass;
    double share_a = ends.b != 0 ? space->bodies.items[ends.b].mass / (mass_a + space->bodies.items[ends.b].mass) : 1;
    solver_tether fresh = {tie,
                           ends,
                           vec2_scale(line->offset, 1 / space->unit),
                           .length = tie->def.length / space->unit,
                           .radius = line->radius / space->unit,
                           .start_stretch = -line->slack / space->unit,
                           .share_a = share_a};
    space->failed |= !ARRAY_PUSH(&world->heap, space->tethers, fresh);
    if (tie->def.rigid || line->slack < SOLVED_STRETCH * line->radius) {
        double turning = vec2_length(line->velocity) / tie->def.length;
        double swerve = turning * turning * tie->def.length / (TICK_MOST_SWERVE * line->radius);
        space->wall_haste = greater(space->wall_haste,
                                    greater(swerve, turning * turning / (TETHER_TURN_PER_TICK * TETHER_TURN_PER_TICK)));
    }
}

bool crm_find_tethers(tick_space *space)
{
    carom_world *world = space->world;
    bool is_complete = true;
    for (uint32_t index = 1; world->tethers.live > 0 && index < space->bodies.count; index++) {
        uint32_t slot = space->slots.items[index];
        for (tether *tie = next_tether(world, slot, NULL); tie != NULL; tie = next_tether(world, slot, tie)) {
            uint32_t other = other_end(tie, slot);
            set_mark(space, index, MARK_TETHERED | MARK_MUST_PREDICT);
            if (tether_is_idle(world, tie) || (other != 0 && ball_is_free(&world->balls[other]))) {
                continue;
            }
            tether_line line = crm_line_of(world, tie);
            if (other != 0 && world->scratch.marks[other] == 0) {
                is_complete &= !draws_in(world, tie, &line, other);
            } else if (tie->ends[0] == slot) {
                add_tether(space, tie, &line);
            }
        }
    }
    return is_complete && !space->failed;
}

static bool is_in_group(const tick_space *space, const solver_group *group, const solver_tether *link)
{
    return island_of(space, link->ends.a)->group == group->number;
}

/* What turns a tension into an impulse of one substep. */
static double impulse_per_tension(const tick_space *space, const solver_tether *link, int substeps)
{
    return tick_of(space->world) * space->to_speed /
           (space->bodies.items[link->ends.a].mass * link->share_a * substeps);
}

void crm_follow_tethers(tick_space *space, const solver_group *group, int step)
{
    for (size_t place = 0; place < space->tethers.count; place++) {
        solver_tether *link = &space->tethers.items[place];
        if (is_in_group(space, group, link)) {
            float4 moved = space->travels.items[link->ends.b] - space->travels.items[link->ends.a];
            vec2 offset = vec2_add(link->offset, (vec2){moved[0], moved[1]});
            double distance = vec2_length(offset);
            link->normal = distance > 0 ? vec2_scale(offset, 1 / distance) : (vec2){0, 1};
            link->stretch = distance - link->length;
            if (step == 0 && link->tie->def.taut) {
                double most = MOST_SOLVER_SPEED / group->substeps;
                link->impulse =
                    clamp(link->tie->tension * impulse_per_tension(space, link, group->substeps), -most, most);
            }
        }
    }
}

static void pull_on(tick_space *space, uint32_t index, vec2 change)
{
    space->velocities.items[index] += (float4){(float)change.x, (float)change.y, 0, 0};
    space->footings.items[index].gain = vec2_add_scaled(space->footings.items[index].gain, change, 1 / space->to_speed);
}

void crm_solve_tethers(tick_space *space, const solver_group *group, softness soft, pass stage)
{
    double parting = 2 * MOST_PARTING_SPEED * tick_of(space->world) * space->world->derived.natural_rate;
    for (size_t place = 0; place < space->tethers.count; place++) {
        solver_tether *link = &space->tethers.items[place];
        if (!is_in_group(space, group, link)) {
            continue;
        }
        double change = link->impulse;
        if (stage != WARM) {
            float4 relative = space->velocities.items[link->ends.b] - space->velocities.items[link->ends.a];
            double sign = link->tie->def.rigid && link->stretch < 0 ? -1 : 1; /* a rod that is too short pushes */
            double stretching = sign * vec2_dot((vec2){relative[0], relative[1]}, link->normal);
            double most = lesser(parting * greater(link->radius, sign * link->stretch), MOST_SOLVER_SPEED);
            change =
                sign * normal_change(soft, stage, stretching, -sign * link->stretch, sign * link->impulse, most, 1);
            change = link->tie->def.rigid ? change : greater(change, -link->impulse);
            link->impulse += change;
        }
        pull_on(space, link->ends.a, vec2_scale(link->normal, change * link->share_a));
        if (link->ends.b != 0) {
            pull_on(space, link->ends.b, vec2_scale(link->normal, change * (link->share_a - 1)));
        }
        link->substeps = group->substeps;
    }
}

static bool is_engaged(const solver_tether *link)
{
    return link->tie->def.rigid || link->impulse > 0 ||
           greater(link->start_stretch, link->stretch) > -SOLVED_STRETCH * link->radius;
}

void crm_weigh_tethers(tick_space *space)
{
    for (size_t place = 0; place < space->tethers.count; place++) {
        const solver_tether *link = &space->tethers.items[place];
        if (!is_engaged(link)) {
            continue;
        }
        contact_extremes *most = &island_of(space, link->ends.a)->most;
        double start = link->tie->def.rigid ? fabs(link->start_stretch) : link->start_stretch;
        double end = link->tie->def.rigid ? fabs(link->stretch) : link->stretch;
        double load = fabs(link->impulse) * link->substeps / (link->radius * PAIR_STIFFNESS * PAIR_STIFFNESS);
        most->pair_load = (float)greater(most->pair_load, load);
        most->sinking = (float)greater(most->sinking, end > start ? end / link->radius : 0);
        most->deformation = (float)greater(most->deformation, link->impulse != 0 ? fabs(end - start) : 0);
        bool holds =
            greater(start, end) > SOLVED_STRETCH * link->radius || has_bed(space->world) || link->tie->is_tangled;
        set_mark(space, link->ends.a, holds ? MARK_IN_CONTACT : 0);
    }
}

/* A body stays with the solver if one that it is tied to does. The sweeps go both ways, which does for a chain. */
void crm_spread_holds(tick_space *space)
{
    size_t count = space->tethers.count;
    for (bool has_spread = count > 0; has_spread;) {
        has_spread = false;
        for (size_t i = 0; i < 2 * count; i++) {
            const solver_tether *link = &space->tethers.items[i < count ? i : 2 * count - 1 - i];
            if (link->ends.b != 0 && is_engaged(link) &&
                is_marked(space, link->ends.a, MARK_IN_CONTACT) != is_marked(space, link->ends.b, MARK_IN_CONTACT)) {
                set_mark(space, link->ends.a, MARK_IN_CONTACT);
                set_mark(space, link->ends.b, MARK_IN_CONTACT);
                has_spread = true;
            }
        }
    }
}

void crm_store_tethers(const tick_space *space)
{
    for (size_t place = 0; place < space->tethers.count; place++) {
        const solver_tether *link = &space->tethers.items[place];
        link->tie->tension = link->impulse / impulse_per_tension(space, link, link->substeps);
        link->tie->def.taut = link->tie->def.rigid || link->impulse > 0;
    }
}
