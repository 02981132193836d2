/* Decides which hits end in lasting contact: those whose rebound would be too low a hop to fly. */
#include "impact/cluster.h"
#include "motion/air.h"
#include "motion/rig.h"

/* The acceleration with which the two sides of a contact are pressed together, given that of the first ball relative to
 * the other side. The curve and the turning of a wall add to it. */
static double pressure_on(const cluster *group, const cluster_contact *contact, vec2 acceleration)
{
    const carom_world *world = group->world;
    double rounding = 0.5 * DIRECTION_ROUNDING * vec2_taxicab(acceleration);
    if (contact->b != 0) {
        double passing = vec2_cross(contact->normal, relative_velocity(group, contact));
        return vec2_dot(acceleration, contact->normal) - passing * passing / contact->distance - rounding;
    }
    vec2 turn;
    path motion = {contact->on_wall.center, group->members.items[contact->a].velocity, acceleration};
    path seen = crm_path_on_wall(contact_wall(group, contact), motion, world->clock.now, &turn);
    vec2 normal = vec2_unrotate(contact->normal, turn);
    double sliding = vec2_cross(normal, seen.velocity);
    return vec2_dot(seen.acceleration, normal) + contact->on_wall.at.curvature * sliding * sliding - rounding;
}

/* The segment that a member would start off any wall, if a contact took away all the approach. */
static motion_segment free_segment_after(const cluster *group, const cluster_contact *contact, uint32_t index)
{
    const carom_world *world = group->world;
    if (!has_segments(world)) {
        return (motion_segment){gravity_of(world), .end = INFINITY};
    }
    const member *subject = &group->members.items[index];
    double change = greater(contact->round.approach, 0) * contact->mass * subject->inverse_mass;
    mover motion = {.slot = subject->slot,
                    .position = subject->position,
                    .velocity =
                        vec2_add_scaled(subject->velocity, contact->normal, index == contact->a ? -change : change),
                    .tumble = tumble_to_roll_at(subject->roll, subject->radius),
                    .radius = subject->radius,
                    .inertia = subject->inverse_mass / subject->inverse_inertia,
                    .puck = subject->puck};
    return world->motion.law->plan(world, &motion);
}

/* Whether a ride or a tether has a say in a member's acceleration. */
static bool is_guided(const cluster *group, const member *subject)
{
    return subject->rides || (UNLIKELY(is_tethered(group->world, subject->slot)) && !subject->supported);
}

/* The acceleration of such a member, or else the one that is given. */
static vec2 acceleration_of(const cluster *group, uint32_t index, vec2 unless_riding)
{
    const member *subject = &group->members.items[index];
    return is_guided(group, subject) ? true_acceleration(group->world, subject->slot, group->world->clock.now)
                                     : unless_riding;
}

/* The slowest rebound of free balls that is worth a flight. On a level bed a segment presses only while it lasts, so a
 * hop that outlasts it is flown. */
static double slowest_hop(const cluster *group, const cluster_contact *contact, double height)
{
    const carom_world *world = group->world;
    motion_segment a = free_segment_after(group, contact, contact->a);
    vec2 acceleration = acceleration_of(group, contact->a, a.acceleration);
    bool is_pulled = world->motion.falling ||
                     (world->has_forces && !vec2_is_zero(pull_at(world, group->members.items[contact->a].slot,
                                                                 group->members.items[contact->a].position)));
    double time = is_pulled ? INFINITY : 0.5 * a.end;
    double pressure = 0;
    if (contact->b == 0) {
        pressure = pressure_on(group, contact, a.acceleration);
        pressure = is_guided(group, &group->members.items[contact->a])
                       ? greater(pressure, pressure_on(group, contact, acceleration))
                       : pressure;
    } else {
        motion_segment b = free_segment_after(group, contact, contact->b);
        vec2 relative = vec2_sub(acceleration, acceleration_of(group, contact->b, b.acceleration));
        pressure = pressure_on(group, contact, relative) - DIRECTION_ROUNDING * vec2_taxicab(acceleration);
        if (UNLIKELY(group->has_joints)) { /* as between the balls of a cradle, which hang side by side */
            pressure -= FAINTEST_PRESSING * vec2_taxicab(a.acceleration);
        }
        time = lesser(is_pulled ? INFINITY : lesser(time, 0.5 * b.end), natural_tick_of(world));
    }
    return pressure > 0 ? lesser(pressure * time, sqrt(2 * pressure * height * contact->radius)) : -INFINITY;
}

/* Whether a rebound of free balls would rise less than so many radii. */
static bool is_too_low(const cluster *group, const cluster_contact *contact, double rebound, double height)
{
    const carom_world *world = group->world;
    const member *a = &group->members.items[contact->a];
    const member *b = &group->members.items[contact->b];
    if (has_segments(world) && rebound > 0 && !a->rides && !b->rides) { /* so that no segment need be planned */
        const motion_law *law = world->motion.law;
        double strongest = greater(law->strongest(world, a->slot), law->strongest(world, b->slot));
        double most = pressure_on(group, contact, (vec2){0, 0}) + vec2_taxicab(gravity_of(world)) + 2 * strongest;
        if (rebound * rebound > 2 * height * contact->radius * most) {
            return false;
        }
    }
    return rebound <= slowest_hop(group, contact, height);
}

static double least_snap(const cluster *group, const cluster_contact *contact, double height)
{
    tether_line line = {.velocity = relative_velocity(group, contact),
                        .parting = approach_speed(group, contact),
                        .radius = contact->radius};
    return crm_least_parting(group->world, contact->tie, &line, height);
}

double crm_faintest_snap(const cluster *group, const cluster_contact *contact)
{
    return 0.5 * least_snap(group, contact, TAUT_SLACK);
}

bool crm_only_leans(const cluster *group, const cluster_contact *contact, double approach)
{
    if (UNLIKELY(contact->tie != NULL)) {
        return is_rod(contact) || approach <= least_snap(group, contact, LOWEST_ROPE_HOP);
    }
    return approach <= GRAZING_ANGLE * vec2_taxicab(relative_velocity(group, contact)) ||
           is_too_low(group, contact, approach, TOUCH_GAP);
}

bool crm_lies_on(const cluster *group, const cluster_contact *contact)
{
    return is_too_low(group, contact, fabs(approach_speed(group, contact)), LOWEST_ELASTIC_HOP);
}

bool crm_settles(const cluster *group, const cluster_contact *contact)
{
    const carom_world *world = group->world;
    const member *a = &group->members.items[contact->a];
    const member *b = &group->members.items[contact->b];
    const wall *owner = contact_wall(group, contact);
    double restitution = contact->material.restitution;
    double rounding = SETTLING_ROUNDINGS * approach_rounding(group, contact);
    double rebound = contact->has_own_law ? contact->round.rebound - rounding
                                          : rebound_from(contact, contact->round.approach - rounding);
    if (contact->at_core || a->strain > STRAIN_TO_SETTLE || b->strain > STRAIN_TO_SETTLE) {
        return true;
    }
    if (UNLIKELY(contact->tie != NULL)) {
        return rebound <= least_snap(group, contact, restitution == 1 ? TAUT_SLACK : LOWEST_ROPE_HOP);
    }
    if (contact->round.kick > rest_speed(world, a->radius) || is_driven(contact)) {
        return false;
    }
    if (a->supported || (owner == NULL && b->supported)) {
        bool deadened = owner == NULL && is_deadened(world, a->slot, b->slot, restitution);
        return rebound <
               greater(rest_speed(world, contact->radius), deadened ? margin_speed(world, contact->radius) : 0);
    }
    if (owner == NULL && (is_landing(a) || is_landing(b))) { /* how they press is known only once it rides */
        return false;
    }
    return is_too_low(group, contact, rebound,
                      restitution == 1 ? LOWEST_ELASTIC_HOP
                      : owner != NULL  ? LOWEST_WALL_HOP
                                       : LOWEST_HOP);
}

double crm_least_hop(const cluster *group, const cluster_contact *contact)
{
    const carom_world *world = group->world;
    const wall *owner = contact_wall(group, contact);
    double leg = wall_is_driven(owner) ? owner->mechanism->leg : LONGEST_LEG; /* the hit may be what starts it */
    double pressure = greater(pressure_on(group, contact,
                                          pull_at(world, group->members.items[contact->a].slot,
                                                  group->members.items[contact->a].position)),
                              0) +
                      world->motion.resistance;
    /* The pressure grows as the square of the spin, but lasts less than a leg if the wall turns over half a radian in
     * one. Without this cap each hop would drive a faster one. */
    double turn = owner->def.spin * leg;
    pressure /= greater(4 * turn * turn, 1);
    double clearance = clamp(-HOP_OVERLAP_SHARE * contact->gap, LEAST_HOP_CLEARANCE * contact->radius,
                             MOST_HOP_CLEARANCE * contact->radius);
    return 0.5 * pressure * leg + clearance / leg;
}

/* Gravity presses a tilted contact together. A level one needs only enough to keep its hits from coming ever faster. */
double crm_least_rebound_aloft(const cluster *group, const cluster_contact *contact)
{
    double pressure = contact->is_tilted ? fabs(contact->tilt.y) : 0;
    return least_jump(group->world, contact->radius) *
           sqrt(greater(pressure, group->world->has_levels ? LEAST_PRESSURE_ON_LEVELS : LEAST_PRESSURE_ALOFT));
}
