#include "impact/friction.h"

vec2 crm_slip_at(const cluster *group, const cluster_contact *contact)
{
    const member *a = &group->members.items[contact->a];
    const member *b = &group->members.items[contact->b];
    double along = vec2_cross(contact->normal, relative_velocity(group, contact)) + a->rim_speed + b->rim_speed;
    double up = a->lift - b->lift - vec2_dot(vec2_add(a->roll, b->roll), contact->normal);
    return (vec2){along, a->puck || b->puck ? 0 : up};
}

/* Each of these returns the change of speed. */
static double rub_on_bed(cluster *group, cluster_contact *contact)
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
    a->lift -= change.y * a->inverse_mass;
    b->lift += change.y * b->inverse_mass;
    a->roll = vec2_add_scaled(a->roll, contact->normal, change.y * a->inverse_inertia);
    b->roll = vec2_add_scaled(b->roll, contact->normal, change.y * b->inverse_inertia);
    return vec2_taxicab(change) * inverse_mass;
}

static double rub_in_plane(cluster *group, cluster_contact *contact)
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
        cluster_contact *contact = &group->contacts.items[group->closing.items[i]];
        if (contact->material.friction != 0 && !contact->has_own_law) {
            largest =
                greater(largest, has_bed(group->world) ? rub_on_bed(group, contact) : rub_in_plane(group, contact));
        }
    }
    return largest;
}
