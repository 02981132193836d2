/* The workings of each kind of part. Each "drive" brings its part up to now, acts, and says when it is next due. */
#ifndef CAROM_PINBALL_WORKS_H
#define CAROM_PINBALL_WORKS_H

#include "state/state.h"

/* A flipper or a plunger. */
carom_part_def crm_stroke_now(const carom_world *world, const mechanism *part);
void crm_drive_stroke(carom_world *world, wall *subject);

/* A gate or a spinner. */
carom_part_def crm_vane_now(const carom_world *world, const mechanism *part);
void crm_drive_vane(carom_world *world, wall *subject);

/* Lets a ball that has just touched a gate or a spinner push its vane. */
void crm_push_vane(carom_world *world, uint32_t slot, wall *subject);

carom_part_def crm_kicker_now(const carom_world *world, const mechanism *part);

/* False, with nothing done, if memory ran out. */
bool crm_catch_ball(carom_world *world, uint32_t slot, wall *kicker);

/* Ejects the ball, if there is one. */
void crm_drive_kicker(carom_world *world, wall *kicker);

void crm_drive_drop_target(carom_world *world, wall *subject);

#endif
