/* Changing a wall. One that moves goes in legs, and the end of each is such a change. */
#ifndef CAROM_DETECT_WALL_LEGS_H
#define CAROM_DETECT_WALL_LEGS_H

#include "body/route.h"
#include "state/storage.h"

/* A wall's def with its pose as of now. */
carom_wall_def crm_wall_now(const carom_world *world, const wall *subject);

/* The same as callers see it: a jammed wall has the motion that it will go on with. */
carom_wall_def crm_wall_as_steered(const carom_world *world, const wall *subject);

/* A change to a wall goes between these two. The first stores its pose as of now and takes it out of the index. The
 * second shapes it, starts a leg, and tells the balls near its way. `walls.moving` must have room for it. */
void crm_begin_wall_change(carom_world *world, wall *subject);
void crm_end_wall_change(carom_world *world, wall *subject);

/* The leg that the route of a def is in now. `subject` is the wall that is to get the def, or NULL. */
route_leg crm_route_now(const carom_world *world, const wall *subject, const carom_wall_def *def);

/* Brings the delays of the routes that wait up to now, for callers to read. No result depends on it. */
void crm_note_route_delays(carom_world *world);

/* Makes a part due now. */
void crm_prompt_part(carom_world *world, wall *subject);

#endif
