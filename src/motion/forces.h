/* The law of forces: drag, each ball's own pull, zones, attractors and growth, in the open or on a bed. */
#ifndef CAROM_MOTION_FORCES_H
#define CAROM_MOTION_FORCES_H

#include "motion/planner.h"

/* ---- What acts on a ball, in conditions.c. The world must have forces. ---- */

/* Derives a ball's conditions. Its motion must be up to date, unless they come out as they were. */
void crm_find_conditions(carom_world *world, uint32_t slot);

/* Does that for an up-to-date ball, after ending a float that no longer holds, and starts or stops its growth. */
void crm_renew_traits(carom_world *world, uint32_t slot);

/* The radius at which a ball stops growing. */
double crm_full_radius(const carom_world *world, uint32_t slot);

/* What the attractors do at a place. */
typedef struct attraction {
    vec2 pull;
    double potential; /* per unit of mass */
    double pace;      /* the inverse of the time in which the pull changes, at the given speed */
} attraction;

attraction crm_attraction_at(const carom_world *world, uint32_t slot, vec2 position, double speed);

/* The acceleration that a ball would have at a place if it stood still. This one suits any world. */
static inline vec2 pull_at(const carom_world *world, uint32_t slot, vec2 position)
{
    const ball_conditions *under = conditions_of(world, slot);
    return UNLIKELY(under->is_attracted) ? vec2_add(under->pull, crm_attraction_at(world, slot, position, 0).pull)
                                         : under->pull;
}

/* Drag of both kinds is this times minus the velocity. */
static inline double drag_rate(const ball_conditions *under, vec2 velocity)
{
    return under->air_drag > 0 ? under->drag + under->air_drag * vec2_length(velocity) : under->drag;
}

/* All of a ball's acceleration, but for what it touches. */
static inline vec2 free_acceleration(const carom_world *world, uint32_t slot, vec2 position, vec2 velocity)
{
    return vec2_add_scaled(pull_at(world, slot, position), velocity, -drag_rate(conditions_of(world, slot), velocity));
}

/* The inverse of the time in which that changes by about its own size. */
double crm_pace_of_forces(const carom_world *world, uint32_t slot, vec2 position, vec2 velocity);

/* ---- Planning, in forces.c ---- */

/* Stops an up-to-date ball that drag would let go no further than a segment's error. */
void crm_stop_if_dragged_down(carom_world *world, uint32_t slot);

/* Makes the law's plan a step along a curve if the forces vary, and ends it where a float does. */
motion_segment crm_fit_to_forces(carom_world *world, uint32_t slot, motion_segment planned);

#endif
