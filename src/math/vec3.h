/* Vectors in space, with z up from the plane. */
#ifndef CAROM_MATH_VEC3_H
#define CAROM_MATH_VEC3_H

#include "math/vec2.h"

typedef carom_vec3 vec3;

static inline vec3 vec3_over(vec2 a, double z)
{
    return (vec3){a.x, a.y, z};
}

/* As seen from above. */
static inline vec2 vec3_plan(vec3 a)
{
    return (vec2){a.x, a.y};
}

static inline vec3 vec3_scale(vec3 a, double factor)
{
    return (vec3){a.x * factor, a.y * factor, a.z * factor};
}

/* a + b * factor */
static inline vec3 vec3_add_scaled(vec3 a, vec3 b, double factor)
{
    return (vec3){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static inline vec3 vec3_sub(vec3 a, vec3 b)
{
    return (vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline double vec3_dot(vec3 a, vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec3 vec3_cross(vec3 a, vec3 b)
{
    return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vec3_length(vec3 a)
{
    return sqrt(vec3_dot(a, a));
}

/* The part that is square to a unit vector. */
static inline vec3 vec3_across(vec3 a, vec3 unit)
{
    return vec3_add_scaled(a, unit, -vec3_dot(a, unit));
}

/* A parabola in space. */
typedef struct space_path {
    vec3 position, velocity, acceleration;
} space_path;

static inline vec3 place_after(const space_path *start, double time)
{
    return vec3_add_scaled(start->position, vec3_add_scaled(start->velocity, start->acceleration, 0.5 * time), time);
}

#endif
