/* The laws of an impact: restitution, the kick of a wall, friction and the speed limit. */
#include "impact/cluster.h"

void crm_ask_wall(const cluster *group, cluster_contact *contact, const wall *owner)
{
    if (owner->mechanism == NULL) {
        contact->round.kick = owner->def.kick;
        return;
    }
    if (crm_behaviour_of(&owner->def)->before_impact != NULL) {
        crm_behaviour_of(&owner->def)->before_impact(group, contact, owner);
    }
    contact->total.has_kicked |= contact->round.kick > 0;
    /* What looks like a hit at the start of a leg is the steady push of whatever drives the wall. */
    double step = owner->mechanism->jump * fabs(vec2_dot(contact->drive.lever, contact->normal));
    contact->drive.is_push =
        contact->drive.inverse_mass > 0 &&
        contact->round.approach <= greater(DRIVE_PUSH_STEPS * step, rest_speed(group->world, contact->radius));
}

/* The speed at which a contact must part: restitution, or the plane's own law, and then the kick. */
void crm_set_rebound(cluster *group, cluster_contact *contact)
{
    const plane_kind *plane = group->world->plane.kind;
    contact_round *round = &contact->round;
    round->rebound = rebound_from(contact, greater(round->approach, 0));
    if (plane != NULL && plane->before_impact != NULL && contact->tie == NULL) {
        plane->before_impact(group, contact);
    }
    if (is_in_mid_air(group, contact) && round->rebound < crm_least_rebound_aloft(group, contact)) {
        round->rebound = crm_least_rebound_aloft(group, contact);
        contact->only_leans = round->approach < 2 * round->rebound;
    }
    round->rebound = is_driven(contact)
                         ? greater(contact->drive.is_push ? 0 : round->rebound, crm_least_hop(group, contact))
                         : round->rebound + round->kick;
}

/* The normal impulse is what turns the approach into the rebound, and never pulls. */
double crm_sweep_normals(cluster *group)
{
    double largest = 0;
    for (size_t i = 0; i < group->closing.count; i++) {
        cluster_contact *contact = closing_contact(group, i);
        double change = greater((approach_speed(group, contact) + contact->round.rebound) * contact->mass,
                                is_rod(contact) ? -INFINITY : -contact->round.impulse);
        push_along_normal(group, contact, change);
        contact->round.impulse += change;
        largest = greater(largest, fabs(change) * (group->members.items[contact->a].inverse_mass +
                                                   group->members.items[contact->b].inverse_mass));
    }
    return largest;
}

/* The slip that a unit of friction takes away. */
static double tangent_inverse_mass(const cluster *group, const cluster_contact *contact)
{
    const member *a = &group->members.items[contact->a];
    const member *b = &group->members.items[contact->b];
    double arm = vec2_cross(contact->normal, contact->drive.lever);
    return (a->inverse_mass + a->inverse_inertia) + (b->inverse_mass + b->inverse_inertia) +
           contact->drive.inverse_mass * arm * arm;
}

/* Applies an impulse of friction along the tangent, which also spins both balls. */
static void rub_along(cluster *group, cluster_contact *contact, double impulse)
{
    push_apart(group, contact, vec2_perp(contact->normal), impulse);
    group->members.items[contact->a].rim_speed -= impulse * group->members.items[contact->a].inverse_inertia;
    group->members.items[contact->b].rim_speed -= impulse * group->members.items[contact->b].inverse_inertia;
    contact->round.friction_impulse += impulse;
}

vec2 crm_slip_at(const cluster *group, const cluster_contact *contact)
{
    const member *a = &group->members.items[contact->a];
    const member *b = &group->members.items[contact->b];
    double along = vec2_cross(contact->normal, relative_velocity(group, contact)) + a->rim_speed + b->rim_speed;
    vec2 roll = vec2_add(a->roll, b->roll);
    double up = relative_lift(group, contact);
    if (UNLIKELY(contact->is_tilted)) {
        along +=
            (contact->tilt.x - 1) * (a->rim_speed + b->rim_speed) + contact->tilt.y * vec2_cross(contact->normal, roll);
        up = contact->tilt.x * up - contact->tilt.y * vec2_dot(relative_velocity(group, contact), contact->normal);
    }
    up -= vec2_dot(roll, contact->normal);
    return (vec2){along, a->puck || b->puck ? 0 : up};
}

/* What a tilted contact does besides: part of the impulse along the level tangent turns the balls about the normal's
 * shadow in place of z, and part of the other lies in the plane. Returns the part of that which points up. */
static double rub_at_a_tilt(cluster *group, cluster_contact *contact, vec2 impulse)
{
    uint32_t ends[] = {contact->a, contact->b};
    for (int end = 0; end < 2; end++) {
        member *subject = &group->members.items[ends[end]];
        double turn = impulse.x * subject->inverse_inertia;
        subject->rim_speed += turn * (1 - contact->tilt.x);
        subject->roll = vec2_add_scaled(subject->roll, vec2_perp(contact->normal), -turn * contact->tilt.y);
    }
    push_apart(group, contact, contact->normal, -impulse.y * contact->tilt.y);
    return impulse.y * contact->tilt.x;
}

/* On the plane the slip has an upward component too, so Coulomb's limit is a disc, and friction turns a ball about all
 * three axes. Returns the change of speed. */
static double rub_on_plane(cluster *group, cluster_contact *contact)
{
    member *a = &group->members.items[contact->a];
    member *b = &group->members.items[contact->b];
    double inverse_mass = tangent_inverse_mass(group, contact);
    vec2 given = {contact->round.friction_impulse, contact->round.lift_impulse};
    vec2 wanted = vec2_add_scaled(given, crm_slip_at(group, contact), 1 / inverse_mass);
    double most = contact->material.friction * contact->round.impulse;
    if (vec2_dot(wanted, wanted) > most * most) {
        wanted = vec2_scale(wanted, most / vec2_length(wanted));
    }
    vec2 change = vec2_sub(wanted, given);
    rub_along(group, contact, change.x);
    contact->round.lift_impulse = wanted.y;
    push_up(group, contact, UNLIKELY(contact->is_tilted) ? rub_at_a_tilt(group, contact, change) : change.y);
    a->roll = vec2_add_scaled(a->roll, contact->normal, change.y * a->inverse_inertia);
    b->roll = vec2_add_scaled(b->roll, contact->normal, change.y * b->inverse_inertia);
    return vec2_taxicab(change) * inverse_mass;
}

/* With no plane under the balls, the slip is along the tangent alone. Returns the change of speed. */
static double rub_in_flight(cluster *group, cluster_contact *contact)
{
    double inverse_mass = tangent_inverse_mass(group, contact);
    double change = coulomb_change(contact->round.friction_impulse, crm_slip_at(group, contact).x, inverse_mass,
                                   contact->material.friction * contact->round.impulse);
    rub_along(group, contact, change);
    return fabs(change) * inverse_mass;
}

double crm_sweep_friction(cluster *group)
{
    double largest = 0;
    for (size_t i = 0; i < group->closing.count; i++) {
        cluster_contact *contact = closing_contact(group, i);
        if (contact->material.friction != 0 && !contact->has_own_law) {
            largest =
                greater(largest, has_bed(group->world) ? rub_on_plane(group, contact) : rub_in_flight(group, contact));
        }
    }
    return largest;
}

/* Caps a member's speed, but for what it needs to keep ahead of the walls that push it. A ball left over the limit goes
 * to the solver, which caps it again at each tick. */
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

void crm_limit_members(cluster *group)
{
    double limit = group->world->settings.speed_limit;
    for (uint32_t i = 1; limit > 0 && i < group->members.count; i++) {
        const member *subject = &group->members.items[i];
        if (subject->changed && !subject->settles && vec2_length(subject->velocity) > limit) {
            limit_member(group, i);
        }
    }
}
