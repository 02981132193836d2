/* The `state` that a ball is saved with. */
#ifndef CAROM_SCENE_SAVED_STATE_H
#define CAROM_SCENE_SAVED_STATE_H

#include <carom/ball.h>
#include <carom/world.h>

/* A ball that has just left a pile is free, yet may still overlap what it lay on. Such a ball is saved as supported,
 * or loading would take its overlap for a mistake. Gives the state of any other ball unchanged. */
carom_ball_state crs_saved_state(const carom_world *world, const carom_world_def *settings, carom_ball_id id,
                                 const carom_ball_def *ball);

#endif
