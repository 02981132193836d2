/* Decides which hits end in lasting contact: those whose rebound would be too brief and too low a hop to fly. */
#include "impact/cluster.h"

/* The acceleration with which the two sides of a contact are pressed together, given that of the first ball relative to
 * the other side. The curve and the turning of a wall add to it. */
static double pressure_on(const cluster *group, const cluster_contact *contact, vec2 acceleration)
{
    const carom_world *world = group->world;
    if (contact->b != 0) {
        double passing = vec2_cross(contact->normal, relative_velocity(group, contact));
        return vec2_dot(acceleration, contact->normal) - passing * passing / contact->distance;
    }
    vec2 turn;
    path motion = {contact->on_wall.center, group->members.items[contact->a].velocity, acceleration};
    path seen = crm_path_on_wall(contact_wall(group, contact), motion, world->clock.now, &turn);
    vec2 normal = vec2_unrotate(contact->normal, turn);
    double sliding = vec2_cross(normal, seen.velocity);
    return vec2_dot(seen.acceleration, normal) + contact->on_wall.at.curvature * sliding * sliding;
}

/* The rebound whose hop lasts twice `time` or rises to LOWEST_HOP, whichever is slower. The height matters because a
 * fast ball crosses a whole ring within a tick. */
static double slowest_hop(double pressure, double radius, double time)
{
    return pressure > 0 ? lesser(pressure * time, sqrt(2 * pressure * LOWEST_HOP * radius)) : -INFINITY;
}

/* The segment that a member would start if a contact took away all the approach. For a wall it never ends. */
static motion_segment segment_after(const cluster *group, const cluster_contact *contact, uint32_t index)
{
    if (index == 0) {
        return NO_SEGMENT;
    }
    const member *subject = &group->members.items[index];
    double change = greater(contact->round.approach, 0) * contact->mass * subject->inverse_mass;
    mover motion = {.slot = subject->slot,
                    .velocity =
                        vec2_add_scaled(subject->velocity, contact->normal, index == contact->a ? -change : change),
                    .tumble = tumble_to_roll_at(subject->roll, subject->radius),
                    .radius = subject->radius,
                    .inertia = subject->inverse_mass / subject->inverse_inertia,
                    .puck = subject->puck};
    return group->world->motion.law->plan(group->world, &motion);
}

/* The same where balls follow segments. A segment presses only while it lasts, so a hop that outlasts it is flown. */
static double slowest_hop_on_segments(const cluster *group, const cluster_contact *contact, double rebound)
{
    const carom_world *world = group->world;
    double tick = tick_of(world);
    const member *members = group->members.items;
    const motion_law *law = world->motion.law;
    double strongest =
        greater(law->strongest(world, members[contact->a].slot), law->strongest(world, members[contact->b].slot));
    /* No segment could press hard enough, so none need be planned. */
    if (rebound > 0 && rebound * rebound > 2 * LOWEST_HOP * contact->radius *
                                               (pressure_on(group, contact, (vec2){0, 0}) +
                                                vec2_taxicab(gravity_of(world)) + 2 * strongest)) {
        return -INFINITY;
    }
    motion_segment a = segment_after(group, contact, contact->a);
    motion_segment b = segment_after(group, contact, contact->b);
    vec2 acceleration = vec2_sub(a.acceleration, b.acceleration);
    double pressure = pressure_on(group, contact, acceleration) - 0.5 * DIRECTION_ROUNDING * vec2_taxicab(acceleration);
    return slowest_hop(pressure, contact->radius,
                       world->motion.falling ? tick : lesser(tick, 0.5 * lesser(a.end, b.end)));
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
    if (contact->round.kick > rest_speed(world, a->radius) || contact->drive.inverse_mass > 0) {
        return false;
    }
    if (a->supported || (owner == NULL && b->supported)) {
        bool deadened = owner == NULL && is_deadened(world, a->slot, b->slot, restitution);
        return rebound <
               greater(rest_speed(world, contact->radius), deadened ? margin_speed(world, contact->radius) : 0);
    }

    double slowest = has_segments(world) ? slowest_hop_on_segments(group, contact, rebound)
                     : owner != NULL
                         ? slowest_hop(pressure_on(group, contact, gravity_of(world)), a->radius, tick_of(world))
                         : -INFINITY; /* two balls in flight fall alike */
    return rebound <= slowest / (restitution < 1 ? 1 : ELASTIC_HOPS_PER_TICK);
}

double crm_least_hop(const cluster *group, const cluster_contact *contact)
{
    const carom_world *world = group->world;
    const wall *owner = contact_wall(group, contact);
    double leg = owner->mechanism->leg;
    double pressure = greater(pressure_on(group, contact, gravity_of(world)), 0) + world->motion.resistance;
    /* The pressure grows as the square of the spin, but lasts less than a leg if the wall turns over half a radian in
     * one. Without this cap each hop would drive a faster one. */
    double turn = owner->def.spin * leg;
    pressure /= greater(4 * turn * turn, 1);
    double clearance = clamp(-HOP_OVERLAP_SHARE * contact->gap, LEAST_HOP_CLEARANCE * contact->radius,
                             MOST_HOP_CLEARANCE * contact->radius);
    return 0.5 * pressure * leg + clearance / leg;
}
