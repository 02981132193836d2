/* Moves balls between free flight, rides, support by the solver, and sleep; and stops a wall that would crush one. */
#ifndef CAROM_HANDOVER_HANDOVER_H
#define CAROM_HANDOVER_HANDOVER_H

#include "motion/planner.h"

/* ---- A ball's state. The caller predicts afterwards. ---- */

/* Hands an up-to-date ball that is not asleep to the solver. The world must have its supports. */
void crm_support_ball(carom_world *world, uint32_t slot);

/* The velocity with which a supported ball takes a hit. The path that the solver has planned also parts overlaps, which
 * must give no speed to anything. So it is the velocity that the plan ends with, less any fall that is yet to come. */
vec2 crm_velocity_for_hit(const carom_world *world, uint32_t slot);

/* Takes an up-to-date supported ball off that path, and gives it that velocity. */
void crm_leave_plan(carom_world *world, uint32_t slot);

/* Sends an up-to-date supported ball back into flight. */
void crm_release_ball(carom_world *world, uint32_t slot);

/* Starts a ride for an up-to-date ball, if it leans on one wall. If not, nothing is changed. The world must have its
 * rides, and room for a touch. The solver must then let go of a ball that it has. */
bool crm_try_ride(carom_world *world, uint32_t slot);

/* Ends a riding ball's segment, which must be due, and starts the next or lets it fly. */
void crm_continue_ride(carom_world *world, uint32_t slot);

/* In a world with forces, carries out whatever ends a ball's segment now: a step of its growth, the end of a ride's or
 * a curve's step, or a change that its tethers must pass on. It predicts for any other ball that it changes. */
void crm_replan(carom_world *world, uint32_t slot);

/* Whether a tether keeps a ball from riding. */
bool crm_is_tied_down(const carom_world *world, uint32_t slot);

/* Whether a ball with this velocity is too slow to matter, and shut in by a pile. It then counts as at rest. */
bool crm_is_caged(const carom_world *world, uint32_t slot, vec2 velocity);

/* Holds an up-to-date supported ball still until the tick ends. It keeps its momentum. */
void crm_stall_ball(carom_world *world, uint32_t slot);

/* Wakes a ball that is at rest, or that leans on a pinned one, and those at rest that it is joined to: ring by ring,
 * until there are `most`. The next ring is pinned. Those that slept are added to the end of `listed`. */
void crm_wake_around(carom_world *world, uint32_t slot, size_t most);

/* ---- What an edit or a part disturbs. These predict for the balls that they change. ---- */

/* Wakes a patch round a ball, or its whole island, and predicts for those that woke. */
void crm_disturb(carom_world *world, uint32_t slot);
void crm_disturb_island(carom_world *world, uint32_t slot);

/* Wakes a ball, stores its motion as of now and plans it anew, as must be done before what acts on it changes. */
void crm_restart_ball(carom_world *world, uint32_t slot);

/* After a change to a ramp, a floor, a field or a raised wall: lists those anew, and has every ball look again. */
void crm_review_levels(carom_world *world);

/* Wakes the balls that touch a wall, and ends their rides. */
void crm_wake_along_wall(carom_world *world, const wall *subject);

/* The same, and the solver's plan for those near it no longer holds, so that they meet it by events. */
void crm_unsettle_along_wall(carom_world *world, const wall *subject);

/* After a wall has changed its motion: the balls that it carried past the speed limit fall back to it. */
void crm_limit_carried_speeds(carom_world *world);

/* ---- Landing ---- */

/* Ends the segment of a ball in the air, which is due and `closes`. Returns true if it has left the ball to the plane,
 * and false if its next event is to be predicted. */
bool crm_end_flight(carom_world *world, uint32_t slot);

/* Bounces an up-to-date ball on the slate, or on a rail of this height, and starts its next segment. */
void crm_land_ball(carom_world *world, uint32_t slot, double height);

/* ---- Jams ---- */

/* Stops the wall of a piece that would crush a ball, unless it stands still already. */
void crm_jam_wall(carom_world *world, uint32_t piece_index, uint32_t slot);

/* Has a moving wall judged before any time passes. */
void crm_suspect_jam(carom_world *world, wall *subject);

/* Judges those walls and the jammed ones, and stops or starts them. False if memory ran out; it is then still due. */
bool crm_review_jams(carom_world *world);

/* ---- Restating every ball as of now: to change the laws of motion, or to keep the local clock small ---- */

/* Stores the motion of every ball and wall as of now. It is an event of them all. */
void crm_bring_all_up_to_date(carom_world *world);

/* Does that, and moves the epoch up to now, since the error of a hit grows with speed times local time. */
void crm_rebase(carom_world *world);

/* Rebases if the clock has grown too coarse for something that moves this many of its sizes in a unit of time, or for
 * the tick. */
void crm_rebase_for(carom_world *world, double rate);

/* A change to the laws of motion goes between these two. The first wakes every ball and brings it up to date, and is
 * false, with nothing done, if memory ran out. */
bool crm_begin_law_change(carom_world *world);
void crm_end_law_change(carom_world *world);

#endif
