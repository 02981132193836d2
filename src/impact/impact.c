#include "impact/impact.h"

#include "detect/predict.h"
#include "detect/wall_legs.h"
#include "handover/budget.h"
#include "handover/jam.h"
#include "handover/support.h"
#include "impact/cluster.h"
#include "motion/planner.h"
#include "report/events.h"
#include "report/touches.h"
#include "state/storage.h"

void crm_free_cluster(carom_world *world)
{
    cluster *group = world->scratch.cluster;
    if (group != NULL) {
        ARRAY_FREE(&world->heap, group->members);
        ARRAY_FREE(&world->heap, group->contacts);
        ARRAY_FREE(&world->heap, group->walls_near);
        ARRAY_FREE(&world->heap, group->closing);
        ARRAY_FREE(&world->heap, group->moved);
        crm_free(&world->heap, group);
    }
}

static bool was_stalled(const carom_world *world, const member *subject)
{
    return ball_is_supported(&world->balls[subject->slot]) && world->supports[subject->slot].stalled;
}

/* Whether a ball's last event was at this instant, or so lately that its position cannot show the difference. */
static bool is_where_it_was(const carom_world *world, const member *subject)
{
    double elapsed = world->clock.now - world->balls[subject->slot].time;
    double way = elapsed * vec2_taxicab(subject->velocity);
    return elapsed == 0 || (way > 0 && way < 0x1p-50 * vec2_taxicab(subject->position));
}

/* The predicted hit must not be predicted again. Returns whether any ball is to be supported. */
static bool ensure_progress(cluster *group, double seed_approach)
{
    const carom_world *world = group->world;
    cluster_contact *seed = &group->contacts.items[SEED];
    member *a = &group->members.items[seed->a];
    member *b = &group->members.items[seed->b];
    const wall *owner = touched_wall(group, seed);
    bool pushed = vec2_dot(seed->wall_velocity, seed->normal) < 0;
    bool repeats = is_where_it_was(world, a) && (owner != NULL || is_where_it_was(world, b));
    a->changed = b->changed = true;
    if (group->seed_is_hidden && repeats) {
        a->strain += STRAIN_SLOW;
        a->settles = true;
        a->stalls |= a->strain > STRAIN_TO_STALL;
    }
    if (pushed) {
        /* A stalled ball may have room to get out of the wall's way, and has a few tries to show it. */
        a->strain += was_stalled(world, a) ? STRAIN_SLOW : 0;
        a->stalls |= a->strain > STRAIN_TO_STALL;
        a->resumes = was_stalled(world, a) && !a->stalls;
        seed->jams |= a->stalls || (a->strain > STRAIN_TO_SETTLE && is_pumped(seed, seed_approach));
    } else if (seed->at_core || (seed_approach <= 0 && (was_stalled(world, a) || was_stalled(world, b)))) {
        a->stalls = b->stalls = true;
    } else if (repeats && seed->total.speed == 0 &&
               seed->total.impulse * (a->inverse_mass + b->inverse_mass) <= 1e-9 * vec2_taxicab(a->velocity)) {
        a->settles = b->settles = true; /* pressed together, though only just */
        a->strain += STRAIN_SLOW;
        a->stalls |= a->strain > STRAIN_TO_STALL;
        b->stalls |= a->stalls;
    }
    bool any = false;
    for (size_t i = 1; i < group->members.count; i++) {
        member *subject = &group->members.items[i];
        subject->settles |= subject->stalls;
        any |= subject->settles;
    }
    return any;
}

/* Whether a supported ball is flying clear of all that it contacts. Also finds how far it has sunk into faces. */
static bool flies_clear(const cluster *group, uint32_t index, float *sink)
{
    const member *subject = &group->members.items[index];
    bool clear = subject->expanded && !subject->settles;
    for (uint32_t i = subject->first_contact; i != 0; i = next_contact_of(&group->contacts.items[i], index)) {
        const cluster_contact *contact = &group->contacts.items[i];
        /* Hops too low to climb out of a hollow wall could keep a ball from every tick, and let it sink further. */
        double climb = contact->on_wall.at.curvature > 0 ? -contact->gap * group->world->derived.tick_rate : 0;
        clear = clear && -approach_speed(group, contact) > greater(rest_speed(group->world, contact->radius), climb) &&
                contact->gap > -0.1 * contact->radius;
        /* Resistance must not stop it before it is out of an overlap. */
        double parting = approach_speed(group, contact);
        clear = clear && parting * parting >= -4 * group->world->motion.resistance * contact->gap;
        if (contact->b == 0 && !contact->on_wall.at.at_end &&
            is_sunk_in(touched_wall(group, contact), -contact->gap / contact->radius)) {
            *sink = (float)greater(*sink, -contact->gap / contact->radius);
        }
    }
    return clear;
}

static void store_member(cluster *group, uint32_t index)
{
    carom_world *world = group->world;
    const member *subject = &group->members.items[index];
    uint32_t slot = subject->slot;
    ball *stored = &world->balls[slot];
    ball_details *details = &world->details[slot];
    crm_wake_island(world, slot);
    bring_up_to_date(world, stored);
    vec2 velocity = subject->velocity;
    if (subject->resumes) {
        world->supports[slot].stalled = false;
        world->supports[slot].surplus = (vec2){0, 0};
    }
    if (was_stalled(world, subject)) {
        world->supports[slot].surplus = velocity;
    } else {
        stored->velocity = velocity;
    }
    if (subject->rim_speed != details->spin * stored->radius) {
        set_spin(world, slot, subject->rim_speed / stored->radius);
    }
    if (has_bed(world) && !vec2_equal(subject->roll, rolling_velocity(world->courses[slot].tumble, stored->radius))) {
        world->courses[slot].tumble = tumble_to_roll_at(subject->roll, stored->radius);
    }
    set_strain(world, slot, subject->strain);
    if (subject->settles || ball_is_supported(stored)) {
        crm_support_ball(world, slot);
        if (flies_clear(group, index, &world->supports[slot].sink) && !world->supports[slot].stalled) {
            crm_release_ball(world, slot);
        }
    } else {
        renew_segment(world, slot);
    }
}

static void report_contact(cluster *group, const cluster_contact *contact)
{
    carom_world *world = group->world;
    bool is_wall = contact->b == 0;
    if (!is_wall) {
        world->totals.virial += contact->total.impulse * contact->distance;
    } else if (contact->on_wall.piece < SIDE_COUNT) {
        world->totals.bounds_impulse += contact->total.impulse;
    }
    bool kicked = is_wall && touched_wall(group, contact)->def.kick > 0;
    if (contact->total.impulse > 0 && (contact->total.speed > 0 || kicked)) {
        *(is_wall ? &world->totals.wall_hits : &world->totals.ball_hits) += 1;
        carom_event event = {.type = is_wall ? CAROM_EVENT_WALL : CAROM_EVENT_BALL,
                             .normal = contact->normal,
                             .speed = contact->total.speed,
                             .impulse = contact->total.impulse,
                             .friction_impulse = contact->total.friction_impulse};
        uint32_t slot = group->members.items[contact->a].slot;
        crm_record_meeting(world, event, slot, contact->partner);
        if (follows_touches(world)) {
            bool settles = group->members.items[contact->a].settles;
            crm_report_hit_touch(world, event, slot, contact->partner, settles ? 0 : -approach_speed(group, contact));
        }
    }
}

static void store_cluster(cluster *group)
{
    carom_world *world = group->world;
    const member *members = group->members.items;
    size_t first_woken = world->contacts.listed.count;
    for (uint32_t i = 1; i < group->members.count; i++) {
        if (members[i].changed) {
            store_member(group, i);
        }
    }
    for (size_t i = SEED; i < group->contacts.count; i++) {
        report_contact(group, &group->contacts.items[i]);
    }
    count_hit(world, group->contacts.items[SEED].total.speed, group->contacts.items[SEED].radius);
    for (uint32_t i = 1; i < group->members.count; i++) {
        if (members[i].stalls) {
            crm_stall_ball(world, members[i].slot);
        }
    }
    for (uint32_t i = 1; i < group->members.count; i++) {
        if (members[i].changed) {
            crm_predict(world, members[i].slot);
        }
    }
    for (size_t i = first_woken; i < world->contacts.listed.count; i++) {
        uint32_t index = world->scratch.marks[world->contacts.listed.items[i]];
        if (index == 0 || !members[index].changed) {
            crm_predict(world, world->contacts.listed.items[i]);
        }
    }
    for (size_t i = SEED; i < group->contacts.count; i++) {
        const cluster_contact *contact = &group->contacts.items[i];
        wall *owner = touched_wall(group, contact);
        if (owner != NULL && owner->mechanism != NULL && crm_behaviour_of(&owner->def)->after_impact != NULL) {
            crm_behaviour_of(&owner->def)->after_impact(group, contact, owner);
        } else if (contact->jams) {
            crm_jam_wall(world, contact->on_wall.piece, members[contact->a].slot);
        }
    }
    stir_touches(world);
    world->call.halt |= world->call.watch_rest;
}

/* Caps a member's speed, but for what it needs to keep ahead of the walls that push it. The solver has a ball that is
 * left over the limit, and caps it again at each tick. */
static void limit_member(cluster *group, uint32_t index)
{
    member *subject = &group->members.items[index];
    double limit = group->world->settings.speed_limit;
    subject->velocity = crm_limit_speed(group->world, subject->velocity);
    for (uint32_t i = subject->first_contact; i != 0; i = next_contact_of(&group->contacts.items[i], index)) {
        const cluster_contact *contact = &group->contacts.items[i];
        double needed = -vec2_dot(contact->wall_velocity, contact->normal);
        if (needed > 0 && approach_speed(group, contact) > 0) {
            double spare = sqrt(greater(limit * limit - needed * needed, 0));
            double sliding = clamp(vec2_cross(contact->normal, subject->velocity), -spare, spare);
            subject->velocity = vec2_rotate((vec2){-needed, sliding}, contact->normal);
            subject->settles |= needed > limit;
        }
    }
}

static void limit_speeds(cluster *group)
{
    double limit = group->world->settings.speed_limit;
    for (uint32_t i = 1; limit > 0 && i < group->members.count; i++) {
        const member *subject = &group->members.items[i];
        if (subject->changed && !subject->settles && vec2_length(subject->velocity) > limit) {
            limit_member(group, i);
        }
    }
}

static bool solve_and_store(cluster *group)
{
    carom_world *world = group->world;
    cluster_contact *seed = &group->contacts.items[SEED];
    const member *members = group->members.items;
    double seed_approach = approach_speed(group, seed);
    seed->at_core = members[seed->a].supported && members[seed->b].supported &&
                    seed->gap < (seed->b == 0 ? -0.499 : -0.999) * seed->radius;
    group->seed_is_hidden &= members[seed->a].strain < 2 * STRAIN_SLOW; /* or it would be predicted for ever */
    crm_solve_cluster(group);
    limit_speeds(group);
    if (group->failed || ran_out_of_memory(world) || !reserve_touches(world, group->contacts.count) ||
        (ensure_progress(group, seed_approach) && !crm_need_supports(world))) {
        return false;
    }
    store_cluster(group);
    return true;
}

/* Whether rounding, of the place and of the time, leaves the predicted hit within a hundredth of a radius. */
static bool is_resolved(const cluster *group)
{
    const cluster_contact *seed = &group->contacts.items[SEED];
    double way = vec2_taxicab(relative_velocity(group, seed)) * fabs(group->world->clock.now);
    return 0x1p-53 * (vec2_taxicab(group->members.items[seed->a].position) + way) <= 0.01 * seed->radius;
}

bool crm_impact(carom_world *world, uint32_t slot, uint32_t partner, bool unless_alone)
{
    if (world->scratch.cluster == NULL) {
        world->scratch.cluster = crm_allocate_zeroed(&world->heap, 1, sizeof *world->scratch.cluster);
    }
    cluster *group = world->scratch.cluster;
    if (group == NULL) {
        note_out_of_memory(world);
        return true;
    }
    group->world = world;
    crm_start_cluster(group, slot, partner);
    bool left_alone = unless_alone && !group->failed && group->contacts.count == SEED + 1;
    if (!group->failed && !left_alone && !is_resolved(group)) {
        world->call.unresolved = slot;
        drop_calendar(world);
    } else if (group->failed || (!left_alone && !solve_and_store(group))) {
        note_out_of_memory(world);
    }
    for (size_t i = 1; i < group->members.count; i++) {
        world->scratch.marks[group->members.items[i].slot] = 0;
    }
    return !left_alone;
}
