/* Carries out a hit: has its cluster solved, makes sure that time can go on, and stores and reports the result. */
#include "impact/impact.h"

#include "detect/predict.h"
#include "detect/wall_legs.h"
#include "handover/handover.h"
#include "impact/cluster.h"
#include "motion/air.h"
#include "motion/coast.h"
#include "report/events.h"
#include "report/touches.h"
#include "state/storage.h"

#include <float.h>

void crm_free_cluster(carom_world *world)
{
    cluster *group = world->scratch.cluster;
    if (group != NULL) {
        ARRAY_FREE(&world->heap, group->members);
        ARRAY_FREE(&world->heap, group->contacts);
        ARRAY_FREE(&world->heap, group->walls_near);
        ARRAY_FREE(&world->heap, group->closing);
        ARRAY_FREE(&world->heap, group->moved);
        ARRAY_FREE(&world->heap, group->struts);
        ARRAY_FREE(&world->heap, group->escapes);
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
    return elapsed == 0 || (way > 0 && way < UNSEEN_MOVE_SHARE * vec2_taxicab(subject->position));
}

/* Settles, stalls or jams whatever would have the same hit predicted again, with no time passing. Returns whether any
 * ball is to ride or be supported. */
static bool ensure_progress(cluster *group, double seed_approach)
{
    const carom_world *world = group->world;
    cluster_contact *seed = &group->contacts.items[SEED];
    member *a = &group->members.items[seed->a];
    member *b = &group->members.items[seed->b];
    const wall *owner = contact_wall(group, seed);
    bool pushed = vec2_dot(seed->wall_velocity, seed->normal) < 0;
    bool repeats = is_where_it_was(world, a) && (owner != NULL || is_where_it_was(world, b));
    a->changed = b->changed = true;
    if (UNLIKELY(seed->tie != NULL) && repeats) {
        add_strain(a, STRAIN_SLOW);
        a->settles |= a->strain > STRAIN_TO_SETTLE;
    }
    bool is_wedged = world->has_levels && is_in_mid_air(group, seed);
    if (UNLIKELY(is_wedged) && repeats && seed_approach < least_jump(world, seed->radius)) {
        add_strain(a, STRAIN_TO_SETTLE / 2);
    }
    if (group->seed_is_hidden && repeats) {
        add_strain(a, STRAIN_SLOW);
        a->settles |= a->strain > STRAIN_TO_UNHIDE;
        a->lands = true;
    }
    if (pushed) {
        /* A stalled ball may have room to get out of the wall's way, and has a few tries to show it. */
        add_strain(a, was_stalled(world, a) ? STRAIN_SLOW : 0);
        a->resumes = was_stalled(world, a) && !a->stalls;
        seed->jams |= a->stalls;
        double way = seed_approach * (world->clock.now - world->balls[a->slot].time);
        seed->may_jam = seed->at_core || group->has_joints || a->strain > STRAIN_TO_SETTLE ||
                        (is_pumped(seed, seed_approach) && way < FRUITLESS_WAY * a->radius);
    } else if (seed->at_core || (seed_approach <= 0 && (was_stalled(world, a) || was_stalled(world, b)))) {
        a->stalls = b->stalls = true;
    } else if (repeats && seed->tie == NULL && seed->total.speed == 0 &&
               seed->total.impulse * (a->inverse_mass + b->inverse_mass) <=
                   FAINTEST_IMPACT_SHARE * vec2_taxicab(a->velocity)) {
        /* Pressed together, though only just. */
        if (owner != NULL && !a->supported && a->strain <= STRAIN_TO_STOP_RIDING) {
            a->lands = true;
            a->leaning = a->rides ? a->leaning : seed->partner; /* a curve may only have ended in its tangent */
        } else if (!is_landing(a) && !is_landing(b)) {
            a->settles = b->settles = true;
        }
        add_strain(a, STRAIN_SLOW);
        b->stalls |= a->stalls;
    }
    bool any = false;
    for (size_t i = 1; i < group->members.count; i++) {
        member *subject = &group->members.items[i];
        if (UNLIKELY(is_wedged) && subject->stalls) { /* a ramp, which the solver cannot see, takes its momentum */
            subject->velocity = subject->roll = (vec2){0, 0};
            subject->rim_speed = 0;
        }
        subject->settles = (subject->settles && !subject->flies) || subject->stalls;
        subject->lands &= !subject->flies;
        any |= subject->settles | subject->lands;
    }
    return any;
}

/* Whether a supported ball is parting fast enough from all its contacts to fly. Also raises `sink` to its deepest
 * overlap with a wall's face. */
static bool flies_clear(const cluster *group, uint32_t index, float *sink)
{
    const member *subject = &group->members.items[index];
    bool clear = subject->expanded && !subject->settles;
    for (uint32_t i = subject->first_contact; i != 0; i = next_contact_of(&group->contacts.items[i], index)) {
        const cluster_contact *contact = &group->contacts.items[i];
        if (UNLIKELY(contact->tie != NULL)) {
            continue;
        }

        /* Hops too low to climb out of a hollow wall could keep a ball from every tick, and let it sink further. */
        double climb = contact->on_wall.at.curvature > 0 ? -contact->gap * group->world->derived.natural_rate : 0;
        double parting = -approach_speed(group, contact);
        /* Nor may the plane's resistance stop it before it is twice its overlap out. */
        clear = clear && parting > greater(rest_speed(group->world, contact->radius), climb) &&
                contact->gap > -MOST_OVERLAP_TO_FLY * contact->radius &&
                parting * parting >= -4 * group->world->motion.resistance * contact->gap;
        if (contact->b == 0 && !contact->on_wall.at.at_end &&
            is_sunk_in(contact_wall(group, contact), -contact->gap / contact->radius)) {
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
    set_strain(world, slot, subject->strain, subject->strain > strain_so_far(world, slot, stored->time));
    crm_wake_around(world, slot, WAKING_PATCH);
    bring_up_to_date(world, stored);
    if (ball_is_supported(stored)) {
        crm_leave_plan(world, slot);
    }
    if (subject->resumes) {
        world->supports[slot].stalled = false;
        world->supports[slot].surplus = (vec2){0, 0};
    }
    if (was_stalled(world, subject)) {
        world->supports[slot].surplus = subject->velocity; /* it stays still, and keeps the momentum */
    } else {
        stored->velocity = subject->velocity;
    }
    if (subject->rim_speed != details->spin * stored->radius) {
        set_spin(world, slot, subject->rim_speed / stored->radius);
    }
    if (has_bed(world) && !vec2_equal(subject->roll, rolling_velocity(world->courses[slot].tumble, stored->radius))) {
        world->courses[slot].tumble = tumble_to_roll_at(subject->roll, stored->radius);
    }
    if (UNLIKELY(world->motion.air.jumps || subject->flies)) {
        world->courses[slot].vertical_speed = subject->lift;
        world->courses[slot].props += subject->flies && world->motion.air.jumps;
    }
    if (subject->settles || ball_is_supported(stored)) {
        crm_support_ball(world, slot);
        if (UNLIKELY(world->has_forces) &&
            subject->strain >= STRAIN_SQUEEZED) { /* it waits for the next tick to grow */
            world->traits[slot].swelling = 0;
        }
        if (flies_clear(group, index, &world->supports[slot].sink) && !world->supports[slot].stalled) {
            crm_release_ball(world, slot);
        }
    } else {
        renew_segment(world, slot);
    }
}

static void report_tether(cluster *group, const cluster_contact *contact)
{
    if (contact->total.impulse > 0 && contact->total.speed > 0 && !is_rod(contact)) {
        carom_event event = {.type = CAROM_EVENT_TAUT,
                             .normal = vec2_negate(contact->normal),
                             .speed = contact->total.speed,
                             .impulse = contact->total.impulse};
        crm_record_meeting(group->world, event, group->members.items[contact->a].slot,
                           group->members.items[contact->b].slot);
    }
    contact->tie->def.taut |=
        group->members.items[contact->a].changed && contact->round.rebound == 0 && contact->total.impulse > 0;
}

/* Whether a contact is the first of those with its hinged wall, and that wall's spin has changed. */
static bool turns_hinge(const cluster *group, const cluster_contact *contact)
{
    bool is_first = UNLIKELY(contact->drive.is_hinge) && contact->drive.jolt != 0;
    for (const cluster_contact *earlier = group->contacts.items + SEED; is_first && earlier < contact; earlier++) {
        is_first = contact_wall(group, earlier) != contact_wall(group, contact);
    }
    return is_first;
}

static void store_hinges(cluster *group)
{
    carom_world *world = group->world;
    for (size_t i = SEED; i < group->contacts.count; i++) {
        const cluster_contact *contact = &group->contacts.items[i];
        if (turns_hinge(group, contact)) {
            wall *owner = contact_wall(group, contact);
            crm_begin_wall_change(world, owner);
            owner->def.spin += contact->drive.jolt;
            crm_end_wall_change(world, owner);
            crm_unsettle_along_wall(world, owner);
        }
    }
}

static bool drives_into_a_stop(const cluster *group)
{
    for (size_t i = SEED; i < group->contacts.count; i++) {
        const cluster_contact *contact = &group->contacts.items[i];
        if (turns_hinge(group, contact)) {
            carom_wall_def def = crm_wall_now(group->world, contact_wall(group, contact));
            if (room_to_turn(&def, def.spin + contact->drive.jolt) <= HINGE_STOP_GAP) {
                return true;
            }
        }
    }
    return false;
}

static void clear_marks(const cluster *group)
{
    for (size_t i = 1; i < group->members.count; i++) {
        group->world->scratch.marks[group->members.items[i].slot] = 0;
    }
}

static void report_contact(cluster *group, const cluster_contact *contact)
{
    carom_world *world = group->world;
    if (UNLIKELY(contact->tie != NULL)) {
        report_tether(group, contact);
        return;
    }
    bool is_wall = contact->b == 0;
    if (!is_wall) {
        world->totals.virial += contact->total.impulse * contact->distance;
        if (is_measuring(world)) {
            crm_add_contact_flux(world, contact->normal, contact->total.impulse * contact->distance,
                                 contact->total.friction_impulse * contact->distance);
        }
    } else if (contact->on_wall.piece < SIDE_COUNT) {
        world->totals.bounds_impulse += contact->total.impulse;
    }
    bool kicked = is_wall && contact_wall(group, contact)->def.kick > 0;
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
        if (members[i].changed && (members[i].lands || members[i].rides) &&
            ball_is_free(&world->balls[members[i].slot]) && !crm_try_ride(world, members[i].slot) &&
            members[i].leaning != 0) {
            crm_support_ball(world, members[i].slot);
        }
        if (members[i].stalls) {
            crm_stall_ball(world, members[i].slot);
        }
    }
    for (uint32_t i = 1; i < group->members.count; i++) {
        if (members[i].changed) {
            crm_predict(world, members[i].slot);
        }
    }
    for (size_t i = first_woken; i < world->contacts.listed.count; i++) { /* and the sleepers that woke with them */
        uint32_t index = world->scratch.marks[world->contacts.listed.items[i]];
        if (index == 0 || !members[index].changed) {
            crm_predict(world, world->contacts.listed.items[i]);
        }
    }
    if (UNLIKELY(group->has_joints)) {
        store_hinges(group);
    }
    for (size_t i = SEED; i < group->contacts.count; i++) {
        const cluster_contact *contact = &group->contacts.items[i];
        wall *owner = contact_wall(group, contact);
        if (owner != NULL && owner->mechanism != NULL && crm_behaviour_of(&owner->def)->after_impact != NULL) {
            crm_behaviour_of(&owner->def)->after_impact(group, contact, owner);
        } else if (contact->jams) {
            crm_jam_wall(world, contact->on_wall.piece, members[contact->a].slot);
        } else if (contact->may_jam) {
            crm_suspect_jam(world, owner);
        }
    }
    stir(world);
    world->call.halt |= world->call.watch_rest;
}

static bool solve_with_stops(cluster *group);

/* False, with nothing stored, if memory ran out. */
static bool solve_and_store(cluster *group)
{
    carom_world *world = group->world;
    cluster_contact *seed = &group->contacts.items[SEED];
    const member *members = group->members.items;
    double seed_approach = approach_speed(group, seed);
    seed->at_core = seed->tie == NULL && members[seed->a].supported && members[seed->b].supported &&
                    seed->gap < (seed->b == 0 ? -AT_WALL_CORE_DEPTH : -AT_BALL_CORE_DEPTH) * seed->radius;
    /* A ball that leaves a curve for its tangent meets that by rounding alone, which no other piece takes away. */
    bool is_tangent = members[seed->a].rides && seed_approach > 0 &&
                      seed_approach < DIRECTION_ROUNDING * vec2_taxicab(members[seed->a].velocity);
    group->seed_is_hidden &= members[seed->a].strain < STRAIN_TO_UNHIDE && !is_tangent;
    crm_solve_cluster(group);
    if (UNLIKELY(group->has_joints) && !group->failed && !group->locks_stops && drives_into_a_stop(group)) {
        return solve_with_stops(group);
    }
    crm_limit_members(group);
    if (group->failed || ran_out_of_memory(world) ||
        !reserve_touches(world, group->contacts.count + group->members.count) ||
        (ensure_progress(group, seed_approach) && !crm_need_rides(world))) {
        return false;
    }
    store_cluster(group);
    return true;
}

/* Starts again, with the hinged walls that are at a stop held there. */
static bool solve_with_stops(cluster *group)
{
    uint32_t slot = group->members.items[group->contacts.items[SEED].a].slot;
    uint32_t partner = group->contacts.items[SEED].partner;
    partner = group->contacts.items[SEED].tie != NULL ? partner_ball(partner) : partner;
    clear_marks(group);
    group->locks_stops = true;
    crm_start_cluster(group, slot, partner);
    return !group->failed && solve_and_store(group);
}

/* Whether rounding, of the place and of the time, leaves the predicted hit near enough to where it should be. */
static bool is_resolved(const cluster *group)
{
    const cluster_contact *seed = &group->contacts.items[SEED];
    double way = vec2_taxicab(relative_velocity(group, seed)) * fabs(group->world->clock.now);
    return 0.5 * DBL_EPSILON * (vec2_taxicab(group->members.items[seed->a].position) + way) <=
           MOST_HIT_ROUNDING * seed->radius;
}

static bool is_on_plan(const carom_world *world, uint32_t slot)
{
    return ball_is_supported(&world->balls[slot]) && world->supports[slot].on_plan && !world->supports[slot].stalled;
}

static bool is_just_free(const carom_world *world, uint32_t slot)
{
    return slot != 0 && ball_is_free(&world->balls[slot]) && world->balls[slot].time == world->clock.now;
}

static bool is_off_parabola(const carom_world *world, uint32_t slot)
{
    return slot != 0 && (is_in_mid_step(world, slot) || is_on_curve(world, slot));
}

/* A coarse step only comes near its partner. It then ends, and fine ones follow. */
static bool ends_coarse_step(carom_world *world, uint32_t slot, uint32_t partner)
{
    uint32_t slots[2] = {slot, partner_ball(partner)};
    if (slots[1] == 0 ? blur_of(world, slot) == 0
                      : blur_of(world, slot) + blur_of(world, slots[1]) == 0 ||
                            (shared_drag(world, slot, slots[1]) > 0 && !is_tethered(world, slot))) {
        return false;
    }
    for (int i = 0; i < 2 && slots[i] != 0; i++) {
        if (blur_of(world, slots[i]) > 0) {
            crm_end_step_early(world, slots[i]);
        } else {
            restamp(world, &world->balls[slots[i]]);
        }
    }
    for (int i = 0; i < 2 && slots[i] != 0; i++) {
        crm_predict(world, slots[i]);
    }
    return true;
}

/* A path may meet something that its ball does not: the parabola of a ride's step a little early, and the solver's plan
 * where it only parts an overlap. Then that path ends here, with no hit. */
static bool is_false_alarm(cluster *group)
{
    carom_world *world = group->world;
    const cluster_contact *seed = &group->contacts.items[SEED];
    uint32_t slots[2] = {group->members.items[seed->a].slot, group->members.items[seed->b].slot};
    bool is_early =
        seed->gap > JOINT_STEP * seed->radius && (is_off_parabola(world, slots[0]) || is_off_parabola(world, slots[1]));
    /* A ball that the solver has just let go would otherwise be taken back at once, and never get away. */
    bool is_let_go = is_just_free(world, slots[0]) || is_just_free(world, slots[1]);
    bool only_parts =
        (is_on_plan(world, slots[0]) || is_on_plan(world, slots[1])) &&
        approach_speed(group, seed) < (is_let_go ? CREEPING_SPEED * seed->radius * world->derived.natural_rate
                                                 : -rest_speed(world, seed->radius));
    if (!is_early && !only_parts) {
        return false;
    }
    for (int i = 0; i < 2 && slots[i] != 0; i++) {
        bool leaves_plan = only_parts && is_on_plan(world, slots[i]);
        if (leaves_plan || is_off_parabola(world, slots[i])) {
            store_present_motion(world, &world->balls[slots[i]]);
        }
        if (leaves_plan) {
            crm_leave_plan(world, slots[i]);
        }
        restamp(world, &world->balls[slots[i]]);
    }
    for (int i = 0; i < 2 && slots[i] != 0; i++) {
        crm_predict(world, slots[i]);
    }
    return true;
}

bool crm_impact(carom_world *world, uint32_t slot, uint32_t partner, bool unless_alone)
{
    if (UNLIKELY(world->has_forces) && ends_coarse_step(world, slot, partner)) {
        return true;
    }
    if (world->scratch.cluster == NULL) {
        world->scratch.cluster = crm_allocate_zeroed(&world->heap, 1, sizeof *world->scratch.cluster);
    }
    cluster *group = world->scratch.cluster;
    if (group == NULL) {
        note_out_of_memory(world);
        return true;
    }
    group->world = world;
    group->locks_stops = false;
    crm_start_cluster(group, slot, partner);
    bool left_alone = unless_alone && !group->failed && group->contacts.count == SEED + 1;
    if (!group->failed && !left_alone && !is_resolved(group)) {
        world->call.unresolved = slot;
        drop_calendar(world);
    } else if (group->failed || (!left_alone && !is_false_alarm(group) && !solve_and_store(group))) {
        note_out_of_memory(world);
    }
    if (keeps_journal(world)) { /* more balls could reach across a seam */
        world->journal->is_irregular |= group->contacts.count > SEED + 1;
    }
    clear_marks(group);
    return !left_alone;
}
