/* Soft contacts by sequential impulses, FLOAT_LANES links at a time. docs/physics.md has the formulas. */
#ifndef CAROM_RESTING_BATCH_H
#define CAROM_RESTING_BATCH_H

#include "resting/space.h"

/* Spare lanes join body 0 to itself, and do nothing. */
typedef struct batch {
    uint32_t a[FLOAT_LANES], b[FLOAT_LANES]; /* the places of their rows */
    wide_float normal_x, normal_y, share;
    wide_float normal_impulse, tangent_impulse;
    wide_float gap, friction, tangent_mass, push_speed;
    wide_float offset_x, offset_y; /* at the start; for a wall, the first holds the bend */
    wide_float start_gap;
} batch;

/* Each lever is the rolling radius over that ball's. */
typedef struct rolling_batch {
    wide_float lever_a, lever_b, mass, resistance, impulse;
} rolling_batch;

typedef struct softness {
    float push_rate, mass_scale, impulse_scale, per_substep;
} softness;

typedef enum pass {
    WARM,
    PUSH,
    RELAX
} pass;

static inline softness soften(float stiffness, int substeps)
{
    float damped = 2 * DAMPING_RATIO + stiffness;
    float impulse_scale = 1 / (1 + stiffness * damped);
    return (softness){stiffness / damped * (float)substeps, 1 - impulse_scale, impulse_scale, (float)substeps};
}

/* Sets the normals and the gaps, once each `b` has moved by so much more than its `a`. */
ALWAYS_INLINE void aim_pairs(batch *links, wide_float moved_x, wide_float moved_y)
{
    wide_float x = links->offset_x + moved_x;
    wide_float y = links->offset_y + moved_y;
    wide_float inverse = 1.0F / floats_sqrt(x * x + y * y + 1e-30F);
    links->normal_x = x * inverse;
    links->normal_y = y * inverse;
    /* The change of distance, in a form that does not cancel when the balls are large and the gap is small. */
    links->gap =
        links->start_gap + ((links->offset_x + x) * moved_x + (links->offset_y + y) * moved_y) * (0.5F * inverse);
}

ALWAYS_INLINE void follow_pairs(batch *links, const float4 *travels)
{
    wide_rows a = floats_gather(travels, links->a);
    wide_rows b = floats_gather(travels, links->b);
    aim_pairs(links, b.x - a.x, b.y - a.y);
}

ALWAYS_INLINE wide_float limit_both_ways(wide_float value, wide_float most)
{
    return floats_max(floats_min(value, most), -most);
}

ALWAYS_INLINE void solve_batch(batch *links, rolling_batch *rolling, bool rolls, float4 *velocities, softness soft,
                               pass stage, bool on_wall)
{
    wide_rows a = floats_gather(velocities, links->a);
    wide_rows b = floats_gather(velocities, links->b);
    wide_float normal = links->normal_impulse;
    wide_float tangent = links->tangent_impulse;
    wide_float share_a = links->share;
    wide_float share_b = 1.0F - share_a;
    if (stage != WARM) {
        wide_float zero = floats_broadcast(0);
        wide_float relative_x = a.x - b.x;
        wide_float relative_y = a.y - b.y;
        wide_float approach = relative_x * links->normal_x + relative_y * links->normal_y;
        approach = on_wall && stage == PUSH ? approach + links->offset_x : approach;
        wide_float change = approach - floats_max(links->gap, zero) * soft.per_substep;
        if (stage == PUSH) {
            wide_float push = floats_min(-links->gap * soft.push_rate, links->push_speed);
            change = floats_select(links->gap > zero, change,
                                   (approach + push) * soft.mass_scale - normal * soft.impulse_scale);
        }
        links->normal_impulse = floats_max(normal + change, zero);
        wide_float slip = (relative_y * links->normal_x - relative_x * links->normal_y) + (a.z + b.z);
        links->tangent_impulse =
            limit_both_ways(tangent + slip * links->tangent_mass, links->friction * links->normal_impulse);
        normal = links->normal_impulse - normal;
        tangent = links->tangent_impulse - tangent;
    }
    wide_float impulse_x = normal * links->normal_x - tangent * links->normal_y;
    wide_float impulse_y = normal * links->normal_y + tangent * links->normal_x;
    a = (wide_rows){a.x - impulse_x * share_a, a.y - impulse_y * share_a, a.z - tangent * (share_a * a.w), a.w};
    b = (wide_rows){b.x + impulse_x * share_b, b.y + impulse_y * share_b, b.z - tangent * (share_b * b.w), b.w};
    if (rolls) {
        wide_float torque = rolling->impulse;
        if (stage != WARM) {
            wide_float roll = a.z * rolling->lever_a - b.z * rolling->lever_b;
            rolling->impulse =
                limit_both_ways(torque + roll * rolling->mass, rolling->resistance * links->normal_impulse);
            torque = rolling->impulse - torque;
        }
        a.z -= torque * rolling->lever_a * (share_a * a.w);
        b.z += torque * rolling->lever_b * (share_b * b.w);
    }
    floats_scatter(velocities, links->a, a);
    if (!on_wall) {
        floats_scatter(velocities, links->b, b);
    }
}

#endif
