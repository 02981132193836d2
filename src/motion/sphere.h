/* A sphere that touches still surfaces in space: the impulses that keep it out of them, with friction. They serve for
 * an impact, and for the forces over one step. All are for a unit of mass. */
#ifndef CAROM_MOTION_SPHERE_H
#define CAROM_MOTION_SPHERE_H

#include "math/vec3.h"

typedef struct sphere_motion {
    vec3 velocity;
    vec3 rim; /* the spin times the radius */
} sphere_motion;

/* Normals point at the sphere's centre. Over a step along a curve, the impulses act where it touches halfway through,
 * and are judged where it touches at the end. That loses no energy to the turn. */
typedef struct sphere_contact {
    vec3 normal, final_normal;
    double parting;                   /* the least speed at which it must end up leaving */
    double friction, rolling, boring; /* as shares of the push: the most force along the surface, and the most torque
                                         across the normal and about it, over the radius */
    double push;                      /* these are found */
    vec3 rub, brake, twist;
} sphere_contact;

/* The velocity of the sphere's surface where it touches. */
static inline vec3 slip_of_sphere(const sphere_motion *motion, vec3 normal)
{
    return vec3_across(vec3_sub(motion->velocity, vec3_cross(motion->rim, normal)), normal);
}

/* Changes `motion` by the impulses. `agility` is the rim speed that a unit impulse at the rim gives. Returns false if
 * surfaces that face each other have wedged the sphere. */
bool crm_support_sphere(sphere_motion *motion, double agility, sphere_contact *contacts, int count);

#endif
