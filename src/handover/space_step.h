/* A ball in space, on a playfield with levels: in the air, against a ramp or in a field. It goes in steps of constant
 * acceleration, which are exact in flight and where it rolls on something straight. docs/ramps.md has the model. */
#ifndef CAROM_HANDOVER_SPACE_STEP_H
#define CAROM_HANDOVER_SPACE_STEP_H

#include "detect/surfaces.h"
#include "motion/sphere.h"

typedef struct space_ball {
    carom_world *world;
    uint32_t slot;
    double agility; /* see motion/sphere.h */
    double least;   /* the speed of the lowest hop */
    sphere_motion motion;
    surface_list near;
} space_ball;

/* A contact with a surface, which has its frictions and is not to close. */
sphere_contact crm_contact_with(const space_ball *subject, const surface *touched);

/* Stores the next segment of an up-to-date ball that is closing on nothing that it touches. */
void crm_plan_in_space(space_ball *subject);

/* The ball's segment in space has ended, or it must leave its floor. Bounces it, and plans a step or lays it on a
 * floor. Returns the piece of a wall that it hits in place of that, or NO_PIECE. The caller predicts. */
uint32_t crm_step_in_space(carom_world *world, uint32_t slot);

#endif
