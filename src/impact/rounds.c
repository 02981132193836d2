/* Solves a cluster in rounds. Each takes the contacts that are closing and finds impulses, none of them negative, that
 * turn every approach into its rebound. That keeps both Newton's cradle and the symmetry of a rack. */
#include "impact/cluster.h"

/* The slowest approach that counts as closing. Between supported balls, the solver takes the slow ones, but not
 * once they are deep: hit after hit would keep it from parting them. */
static double least_speed(const cluster *group, const cluster_contact *contact)
{
    const member *members = group->members.items;
    double rounding = approach_rounding(group, contact);
    if (UNLIKELY(group->has_joints)) { /* balls that swing together must not be taken for one block */
        rounding = greater(rounding, (contact->tie != NULL ? TETHER_TOLERANCE : FAINTEST_JOINT_HIT) * group->fastest);
    }
    if (UNLIKELY(contact->tie != NULL || contact->drive.is_hinge)) {
        return rounding;
    }
    if (!members[contact->a].supported || !members[contact->b].supported ||
        contact->gap < -UNSOLVED_OVERLAP * contact->radius) {
        return rounding;
    }
    const wall *owner = contact_wall(group, contact);
    return greater(rounding, owner != NULL ? wall_event_speed(group->world, members[contact->a].slot, owner)
                                           : pair_event_speed(group->world, members[contact->a].slot,
                                                              members[contact->b].slot, contact->material.restitution));
}

static bool any_wall_is_driven(const carom_world *world)
{
    for (size_t i = 0; i < world->walls.moving.count; i++) {
        if (wall_is_driven(moving_wall(world, crm_set_at(&world->walls.moving, i)))) {
            return true;
        }
    }
    return false;
}

/* Adds the strain of a member's first hit in this cluster. `is_forced`: the other side is a kick or a driven wall. */
static void strain_member(cluster *group, uint32_t index, const cluster_contact *contact, bool lossless, bool is_forced)
{
    member *subject = &group->members.items[index];
    const carom_world *world = group->world;
    if (index == 0 || subject->changed) {
        return;
    }
    subject->changed = true;
    double interval = world->clock.now - world->balls[subject->slot].time;
    uint32_t strain =
        strain_of(world, subject->radius, interval, contact->round.approach, contact->material.restitution, lossless);
    /* A driven part passes each of its small pushes on through all the balls that it carries. */
    is_forced = is_forced || (subject->strain > STRAIN_TO_SETTLE && any_wall_is_driven(world));
    subject->strain += is_forced ? STRAIN_FAST : strain;
    subject->stalls = subject->strain > STRAIN_TO_STALL;
}

static void settle_contact(cluster *group, cluster_contact *contact)
{
    member *members = group->members.items;
    member *a = &members[contact->a];
    if (UNLIKELY(contact->tie != NULL)) { /* it stays taut, and its rig decides whether the solver is needed */
        contact->round.rebound = 0;
        contact->only_leans = crm_only_leans(group, contact, contact->round.approach);
        a->settles |= a->strain > STRAIN_TO_SETTLE;
        return;
    }
    contact->only_leans = crm_only_leans(group, contact, contact->round.approach);
    if (contact->b == 0 && !a->supported && (a->leaning == 0 || a->leaning == contact->partner) &&
        a->strain <= STRAIN_TO_STOP_RIDING && contact->drive.inverse_mass == 0) {
        a->lands = true;
        a->leaning = contact->partner;
        /* An elastic rebound this low is kept, since a ride can take its energy in. */
        bool is_kept = contact->material.restitution == 1 && a->strain <= STRAIN_TO_SETTLE;
        contact->round.rebound = is_kept ? contact->round.rebound : 0;
        return;
    }
    a->settles = members[contact->b].settles = true;
    contact->round.rebound = is_driven(contact) ? crm_least_hop(group, contact) : 0;
}

static void open_contact(cluster *group, cluster_contact *contact)
{
    const wall *owner = contact_wall(group, contact);
    if (owner != NULL) {
        crm_ask_wall(group, contact, owner);
    }
    bool lossless = contact->material.restitution == 1 && contact->material.friction == 0 &&
                    (owner == NULL || !wall_moves(owner)) && contact->swelling == 0;
    if ((UNLIKELY(contact->tie != NULL) && contact != &group->contacts.items[SEED]) ||
        (is_in_mid_air(group, contact) &&
         group->world->motion.air.jumps)) { /* a tether only passes a hit on, and hops are counted apart */
        group->members.items[contact->a].changed = group->members.items[contact->b].changed = true;
    }
    strain_member(group, contact->a, contact, lossless, contact->round.kick > 0 || is_driven(contact));
    strain_member(group, contact->b, contact, lossless, false);
    contact->round.impulse = contact->round.friction_impulse = contact->round.lift_impulse = 0;
    contact->only_leans = false;
    if (!group->world->motion.air.jumps) {
        member *ends[] = {&group->members.items[contact->a], &group->members.items[contact->b]};
        ends[0]->lift = ends[0]->flies ? ends[0]->lift : 0;
        ends[1]->lift = ends[1]->flies ? ends[1]->lift : 0;
    }
    crm_set_rebound(group, contact);
}

/* Scales impulses that have not converged so that they change the energy by what the exact ones would. */
static void balance_energy(cluster *group)
{
    double wanted = 0;
    double given = 0;
    for (size_t i = 0; i < group->closing.count; i++) {
        const cluster_contact *contact = closing_contact(group, i);
        wanted += contact->round.impulse * (contact->round.approach + contact->round.rebound);
        given += contact->round.impulse * (contact->round.approach - approach_speed(group, contact));
    }
    double extra = given > LEAST_BALANCED_SHARE * wanted ? wanted / given - 1 : 0;
    for (size_t i = 0; i < group->closing.count; i++) {
        cluster_contact *contact = closing_contact(group, i);
        push_along_normal(group, contact, extra * contact->round.impulse);
        contact->round.impulse += extra * contact->round.impulse;
    }
}

/* Adds the round's impulses to the totals. */
static void close_round(cluster *group)
{
    member *members = group->members.items;
    for (size_t i = 0; i < group->closing.count; i++) {
        cluster_contact *contact = closing_contact(group, i);
        if (contact->total.impulse == 0 && !contact->drive.is_push && !contact->only_leans &&
            contact->round.approach + contact->round.rebound > approach_rounding(group, contact)) {
            contact->total.speed = greater(contact->round.approach, 0);
        }
        contact->total.impulse += contact->round.impulse;
        contact->total.friction_impulse += contact->round.friction_impulse;
        members[contact->a].supported |= members[contact->a].settles;
        members[contact->b].supported |= members[contact->b].settles;
    }
}

/* Returns the work that it took. */
static size_t solve_round(cluster *group)
{
    double fastest = 0;
    bool in_pile = false;
    for (size_t i = 0; i < group->closing.count; i++) {
        open_contact(group, closing_contact(group, i));
    }
    for (size_t i = 0; i < group->closing.count; i++) {
        cluster_contact *contact = closing_contact(group, i);
        if (!is_in_mid_air(group, contact) && crm_settles(group, contact)) {
            settle_contact(group, contact);
        }
        fastest = greater(fastest, contact->round.approach + contact->round.rebound);
        in_pile |= contact->b != 0 &&
                   contact->gap < -(group->world->has_forces ? 2 * CURVE_MARGIN : TOUCH_GAP) * contact->radius;
    }
    size_t most = group->closing.count == 1 ? 1 : in_pile ? MOST_ROUND_SWEEPS_IN_A_PILE : MOST_ROUND_SWEEPS;
    double tolerance = fastest * (in_pile ? ROUND_TOLERANCE_IN_A_PILE : ROUND_TOLERANCE);
    size_t sweeps = 1;
    while (crm_sweep_normals(group) > tolerance && sweeps < most) {
        sweeps++;
    }
    if (group->closing.count > 1) {
        balance_energy(group);
    }
    const plane_kind *plane = group->world->plane.kind;
    sweeps += plane != NULL && plane->after_normals != NULL ? plane->after_normals(group) : 0;
    for (size_t i = 1; crm_sweep_friction(group) > tolerance && i < most; i++) {
        sweeps++;
    }
    close_round(group);
    return sweeps * group->closing.count;
}

/* What a sweep leaves of a taut tether's approach starts no round. */
static bool snaps(const cluster *group, const cluster_contact *contact)
{
    return !is_rod(contact) &&
           contact->round.approach > least_speed(group, contact) + crm_faintest_snap(group, contact);
}

/* Adds a contact to the round if it is closing. The seed is always in the first. */
static void try_contact(cluster *group, uint32_t index, uint32_t round)
{
    cluster_contact *contact = &group->contacts.items[index];
    if (contact->round.number == round || (index == SEED && group->seed_is_hidden)) {
        return;
    }
    contact->round.number = round;
    contact->round.approach = approach_speed(group, contact);
    contact->round.is_listed = (index == SEED && round == 1) ||
                               (contact->round.approach > 0 && contact->round.approach > least_speed(group, contact) &&
                                contact->tie == NULL) ||
                               (UNLIKELY(contact->tie != NULL) && snaps(group, contact));
    if (contact->round.is_listed) {
        group->failed |= !ARRAY_PUSH(&group->world->heap, group->closing, index);
    }
}

/* A rod, and a rope that is not going slack, is solved with whatever closes in a round, so that it stays as it is. */
static void hold_tether(cluster *group, uint32_t index)
{
    cluster_contact *contact = &group->contacts.items[index];
    group->fastest = greater(group->fastest, contact->round.approach);
    if (contact->tie != NULL && !contact->round.is_listed &&
        (is_rod(contact) ||
         contact->round.approach >= -least_speed(group, contact) - crm_faintest_snap(group, contact))) {
        contact->round.is_listed = true;
        group->failed |= !ARRAY_PUSH(&group->world->heap, group->closing, index);
    }
}

/* Lists the contacts of a round. Only those of the balls that the last one moved can have begun to close. The balls of
 * each that does are expanded, which may bring more. */
static void find_closing(cluster *group, uint32_t round)
{
    slot_list swapped = group->moved;
    group->moved = group->closing;
    group->closing = swapped;
    group->closing.count = 0;
    size_t known = round == 1 ? SEED : group->contacts.count;
    for (size_t i = 0; round > 1 && i < group->moved.count; i++) {
        const cluster_contact *last = &group->contacts.items[group->moved.items[i]];
        uint32_t ends[2] = {last->a, last->b};
        for (int end = 0; end < 2 && ends[end] != 0; end++) {
            for (uint32_t k = group->members.items[ends[end]].first_contact; k != 0;
                 k = next_contact_of(&group->contacts.items[k], ends[end])) {
                try_contact(group, k, round);
            }
        }
    }
    for (size_t i = SEED; UNLIKELY(group->has_joints) && i < known; i++) { /* a hinged wall moves all its contacts */
        try_contact(group, (uint32_t)i, round);
    }
    size_t tied = SEED;
    for (size_t expanded = 0; !group->failed; expanded++) {
        for (; known < group->contacts.count; known++) {
            try_contact(group, (uint32_t)known, round);
        }
        for (; UNLIKELY(group->has_joints) && group->closing.count > 0 && tied < known; tied++) {
            hold_tether(group, (uint32_t)tied);
        }
        if (expanded == group->closing.count) {
            break;
        }
        crm_expand_member(group, closing_contact(group, expanded)->a);
        crm_expand_member(group, closing_contact(group, expanded)->b);
    }
}

/* Sweeps until nothing closes. Nesterov's momentum makes that take the root of a ratio of masses, and not the ratio. */
static void squeeze(cluster *group, double wall_speed)
{
    size_t most = SQUEEZE_LEAST_SWEEPS + SQUEEZE_WORK / (group->closing.count + 1);
    double first = 0;
    for (size_t sweep = 0, run = 0; sweep < most; sweep++, run++) {
        double change = crm_sweep_normals(group);
        group->world->call.work += sweep % SQUEEZE_SWEEPS_PER_WORK == 0 ? group->closing.count : 0;
        first = sweep == 0 ? change : first;
        if (change <= SQUEEZE_TOLERANCE * greater(first, wall_speed) || sweep + 1 == most) {
            for (size_t i = 1; sweep + 1 == most && i < group->members.count; i++) {
                add_strain(&group->members.items[i], group->members.items[i].changed ? STRAIN_SQUEEZED : 0);
            }
            return;
        }
        double headway = 0;
        for (size_t i = 0; i < group->closing.count; i++) {
            const cluster_contact *contact = closing_contact(group, i);
            headway += (contact->round.impulse - contact->round.last_impulse) * approach_speed(group, contact);
        }
        run = headway < 0 ? 0 : run; /* it has overshot */
        for (size_t i = 0; i < group->closing.count; i++) {
            cluster_contact *contact = closing_contact(group, i);
            double more = (contact->round.impulse - contact->round.last_impulse) * (double)run / (double)(run + 3);
            more = is_rod(contact) ? more : greater(more, -contact->round.impulse);
            contact->round.last_impulse = contact->round.impulse;
            contact->round.impulse += more;
            push_along_normal(group, contact, more);
        }
    }
}

/* If the walls leave the balls no way out, those that push jam, and all count as still. */
static void jam_if_crushed(cluster *group)
{
    size_t count = group->closing.count;
    if (!ARRAY_RESERVE(&group->world->heap, group->struts, count) ||
        !ARRAY_RESERVE(&group->world->heap, group->escapes, group->members.count)) {
        group->failed = true;
        return;
    }
    memset(group->escapes.items, 0, group->members.count * sizeof *group->escapes.items);
    for (size_t i = 0; i < count; i++) {
        const cluster_contact *contact = closing_contact(group, i);
        group->struts.items[i] = (strut){contact->a, contact->b, contact->normal, contact->wall_velocity, .load = 0};
    }
    uint32_t sweeps = 0;
    bool is_crushed = crm_judge_crush(group->struts.items, count, group->escapes.items, group->members.count - 1,
                                      &sweeps) == CRUSH_SURE;
    group->world->call.work += sweeps * count / CRUSH_SWEEPS_PER_WORK;
    for (size_t i = 0; is_crushed && i < count; i++) {
        cluster_contact *contact = closing_contact(group, i);
        contact->jams = group->struts.items[i].load > 0 && strut_closing(&group->struts.items[i]) > 0;
        contact->wall_velocity = (vec2){0, 0};
    }
}

/* When the rounds will not end: one inelastic solve of all the contacts, after which the solver has the balls. */
static void collapse(cluster *group)
{
    bool has_hinge = false;
    double wall_speed = 0;
    group->closing.count = 0;
    for (uint32_t i = group->seed_is_hidden ? SEED + 1 : SEED; i < group->contacts.count; i++) {
        cluster_contact *contact = &group->contacts.items[i];
        if (contact->swelling > 0) { /* the solver will let them grow if there is room */
            contact->swelling = 0;
            group->members.items[contact->a].strain += STRAIN_SQUEEZED;
            group->members.items[contact->b].strain += contact->b != 0 ? STRAIN_SQUEEZED : 0;
        }
        contact->round = (contact_round){contact->round.number, .approach = approach_speed(group, contact)};
        contact->round.rebound = is_in_mid_air(group, contact) ? crm_least_rebound_aloft(group, contact) : 0;
        has_hinge |= contact->drive.is_hinge;
        wall_speed = greater(wall_speed, -vec2_dot(contact->wall_velocity, contact->normal));
        group->failed |= !ARRAY_PUSH(&group->world->heap, group->closing, i);
    }
    if (wall_speed > 0 && !group->failed && !has_hinge) {
        jam_if_crushed(group);
    }
    if (group->failed) {
        return;
    }
    squeeze(group, wall_speed);
    for (size_t i = 0; i < group->closing.count; i++) {
        cluster_contact *contact = closing_contact(group, i);
        if (contact->total.impulse + contact->round.impulse > 0) {
            if (!is_in_mid_air(group, contact)) {
                group->members.items[contact->a].settles = true;
                settle_contact(group, contact);
            }
            group->members.items[contact->a].changed = group->members.items[contact->b].changed = true;
        }
    }
    close_round(group);
}

void crm_solve_cluster(cluster *group)
{
    size_t work = 0;
    group->fastest = approach_speed(group, &group->contacts.items[SEED]);
    bool lossless = true;
    for (uint32_t round = 1;; round++) {
        find_closing(group, round);
        if (group->closing.count == 0 || group->failed) {
            break;
        }
        size_t count = group->contacts.count;
        if (work > (lossless ? LOSSLESS_ROUNDS_WORK + LOSSLESS_ROUNDS_WORK_PER_CONTACT * count
                             : LOSSY_ROUNDS_WORK + LOSSY_ROUNDS_WORK_PER_CONTACT * count)) {
            collapse(group);
            break;
        }
        work += solve_round(group);
        for (size_t i = 0; i < group->closing.count; i++) {
            const cluster_contact *contact = closing_contact(group, i);
            lossless &=
                (contact->round.rebound == contact->round.approach || (contact->tie != NULL && contact->only_leans)) &&
                vec2_is_zero(contact->wall_velocity) && contact->swelling == 0;
        }
    }
    group->world->call.work += work / ROUND_SWEEPS_PER_WORK;
}
