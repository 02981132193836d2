#include "motion/sphere.h"

#include "base/tuning.h"

/* Adds to an impulse, but keeps it within Coulomb's limit. Returns the change. */
static vec3 add_up_to(vec3 *impulse, vec3 more, double most)
{
    vec3 wanted = vec3_add_scaled(*impulse, more, 1);
    double squared = vec3_dot(wanted, wanted);
    wanted = squared > most * most ? vec3_scale(wanted, most / sqrt(squared)) : wanted;
    vec3 change = vec3_sub(wanted, *impulse);
    *impulse = wanted;
    return change;
}

static void resist_turning(sphere_motion *motion, double agility, sphere_contact *contact)
{
    vec3 stop = vec3_scale(motion->rim, -1 / agility);
    vec3 rolling = vec3_across(stop, contact->normal);
    vec3 braked = add_up_to(&contact->brake, rolling, contact->rolling * contact->push);
    vec3 twisted = add_up_to(&contact->twist, vec3_sub(stop, rolling), contact->boring * contact->push);
    motion->rim = vec3_add_scaled(motion->rim, vec3_add_scaled(braked, twisted, 1), agility);
}

/* Returns the square of the change that it made. */
static double solve_contact(sphere_motion *motion, double agility, sphere_contact *contact)
{
    double push = greater(contact->parting - vec3_dot(motion->velocity, contact->final_normal), -contact->push);
    contact->push += push;
    motion->velocity = vec3_add_scaled(motion->velocity, contact->normal, push);
    if (contact->rolling + contact->boring > 0 && agility > 0) {
        resist_turning(motion, agility, contact);
    }
    vec3 slip = vec3_across(slip_of_sphere(motion, contact->final_normal), contact->normal);
    vec3 rub = add_up_to(&contact->rub, vec3_scale(slip, -1 / (1 + agility)), contact->friction * contact->push);
    motion->velocity = vec3_add_scaled(motion->velocity, rub, 1);
    motion->rim = vec3_add_scaled(motion->rim, vec3_cross(rub, contact->normal), agility);
    return push * push + vec3_dot(rub, rub);
}

static bool is_wedged(const sphere_motion *motion, const sphere_contact *contacts, int count, double first_change)
{
    for (int i = 0; i < count; i++) {
        double shortfall = contacts[i].parting - vec3_dot(motion->velocity, contacts[i].final_normal);
        for (int k = 0; k < count && shortfall > WEDGE_SHORTFALL * first_change; k++) {
            if (contacts[k].push > 0 && vec3_dot(contacts[i].normal, contacts[k].normal) < WEDGE_COSINE) {
                return true;
            }
        }
    }
    return false;
}

/* Gauss-Seidel sweeps. */
bool crm_support_sphere(sphere_motion *motion, double agility, sphere_contact *contacts, int count)
{
    double first = 0;
    for (int sweep = 0; sweep < MOST_SPHERE_SWEEPS; sweep++) {
        double change = 0;
        for (int i = 0; i < count; i++) {
            change += solve_contact(motion, agility, &contacts[i]);
        }
        first = sweep == 0 ? change : first;
        if (change <= SPHERE_TOLERANCE * SPHERE_TOLERANCE * first) {
            return true;
        }
    }
    return !is_wedged(motion, contacts, count, sqrt(first));
}
