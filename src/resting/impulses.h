/* The law of a lasting contact: a damped spring, friction and rolling resistance, solved by sequential impulses for
 * FLOAT_LANES contacts at a time. docs/physics.md describes it. */
#ifndef CAROM_RESTING_IMPULSES_H
#define CAROM_RESTING_IMPULSES_H

#include "resting/solver.h"
#include "resting/workspace.h"

/* One contact in each lane. Impulses are per substep. Spare lanes join body 0 to itself, and do nothing. */
typedef struct batch {
    uint32_t a[FLOAT_LANES], b[FLOAT_LANES]; /* where the bodies' rows are, for floats_gather() */
    wide_float normal_x, normal_y, share_a;
    wide_float normal_impulse, tangent_impulse;
    wide_float gap, friction, tangent_mass, most_parting;
    wide_float offset_x, offset_y; /* at the start; for a wall, the first holds the bend: see follow_walls.c */
    wide_float start_gap;
} batch;

/* Each lever is the rolling radius over that ball's. */
typedef struct rolling_batch {
    wide_float lever_a, lever_b, mass, resistance, impulse;
    wide_float swelling; /* the speed at which growth closes the gap */
} rolling_batch;

/* `damper` is the least time, in substeps, in which the spring gives way to a load. */
static inline softness soften(float stiffness, float damper, int substeps)
{
    float damped = (float)greater(2 * CONTACT_DAMPING_RATIO + stiffness, damper / stiffness);
    float compliance = 1 / (stiffness * damped);
    return (softness){stiffness / damped * (float)substeps, 1 / (1 + compliance), compliance, (float)substeps};
}

/* Sets the normals and the gaps, once each `b` has moved by so much more than its `a`. */
ALWAYS_INLINE void aim_pairs(batch *lanes, wide_float moved_x, wide_float moved_y)
{
    wide_float x = lanes->offset_x + moved_x;
    wide_float y = lanes->offset_y + moved_y;
    wide_float inverse = 1.0F / floats_sqrt(x * x + y * y + TINY_DIVISOR);
    lanes->normal_x = x * inverse;
    lanes->normal_y = y * inverse;
    /* The change of distance, in a form that does not cancel when the balls are large and the gap is small. */
    lanes->gap =
        lanes->start_gap + ((lanes->offset_x + x) * moved_x + (lanes->offset_y + y) * moved_y) * (0.5F * inverse);
}

ALWAYS_INLINE void follow_pairs(batch *lanes, const float4 *travels)
{
    wide_rows a = floats_gather(travels, lanes->a);
    wide_rows b = floats_gather(travels, lanes->b);
    aim_pairs(lanes, b.x - a.x, b.y - a.y);
}

ALWAYS_INLINE wide_float limit_both_ways(wide_float value, wide_float most)
{
    return floats_max(floats_min(value, most), -most);
}

/* One pass over a batch. In a body's row, x and y are its velocity, z its rim speed and w its inverse inertia. */
ALWAYS_INLINE void solve_batch(batch *lanes, rolling_batch *rolling, bool rolls, float4 *velocities, softness soft,
                               pass stage, bool on_wall)
{
    wide_rows a = floats_gather(velocities, lanes->a);
    wide_rows b = floats_gather(velocities, lanes->b);
    wide_float normal = lanes->normal_impulse;
    wide_float tangent = lanes->tangent_impulse;
    wide_float share_a = lanes->share_a;
    wide_float share_b = 1.0F - share_a;
    if (stage != WARM) {
        wide_float zero = floats_broadcast(0);
        wide_float relative_x = a.x - b.x;
        wide_float relative_y = a.y - b.y;
        wide_float approach = relative_x * lanes->normal_x + relative_y * lanes->normal_y;
        approach = rolls ? approach + rolling->swelling : approach;
        approach = on_wall && stage == SPRING ? approach + lanes->offset_x : approach;
        /* An open gap may be closed in this substep, and no more. */
        wide_float change = approach - floats_max(lanes->gap, zero) * soft.substeps;
        if (stage == SPRING) {
            /* What the spring has left once it bears its load parts the two, but no faster than the limit. */
            wide_float parting =
                floats_min(-lanes->gap * soft.parting_rate - normal * soft.compliance, lanes->most_parting);
            change = floats_select(lanes->gap > zero, change, (approach + parting) * soft.mass_scale);
        }
        lanes->normal_impulse = floats_max(normal + change, zero);
        wide_float slip = (relative_y * lanes->normal_x - relative_x * lanes->normal_y) + (a.z + b.z);
        lanes->tangent_impulse =
            limit_both_ways(tangent + slip * lanes->tangent_mass, lanes->friction * lanes->normal_impulse);
        normal = lanes->normal_impulse - normal;
        tangent = lanes->tangent_impulse - tangent;
    }
    wide_float impulse_x = normal * lanes->normal_x - tangent * lanes->normal_y;
    wide_float impulse_y = normal * lanes->normal_y + tangent * lanes->normal_x;
    a = (wide_rows){a.x - impulse_x * share_a, a.y - impulse_y * share_a, a.z - tangent * (share_a * a.w), a.w};
    b = (wide_rows){b.x + impulse_x * share_b, b.y + impulse_y * share_b, b.z - tangent * (share_b * b.w), b.w};
    if (rolls) {
        wide_float torque = rolling->impulse;
        if (stage != WARM) {
            wide_float roll = a.z * rolling->lever_a - b.z * rolling->lever_b;
            rolling->impulse =
                limit_both_ways(torque + roll * rolling->mass, rolling->resistance * lanes->normal_impulse);
            torque = rolling->impulse - torque;
        }
        a.z -= torque * rolling->lever_a * (share_a * a.w);
        b.z += torque * rolling->lever_b * (share_b * b.w);
    }
    floats_scatter(velocities, lanes->a, a);
    if (!on_wall) {
        floats_scatter(velocities, lanes->b, b);
    }
}

#endif
