/* Balls as callers see them, for the files that add, read and change them. */
#ifndef CAROM_WORLD_BALL_H
#define CAROM_WORLD_BALL_H

#include "math/trig.h"
#include "motion/planner.h"

static inline vec2 ball_place(const carom_world *world, uint32_t slot)
{
    return wrap_position(world, ball_position(world, slot));
}

static inline ball_label label_of(const carom_world *world, uint32_t slot)
{
    return world->labels != NULL ? world->labels[slot] : (ball_label){0};
}

static inline carom_vec3 ball_spin(const carom_world *world, uint32_t slot)
{
    vec2 tumble = tumble_of(world, slot);
    return (carom_vec3){tumble.x, tumble.y, spin_of(world, slot)};
}

static inline double ball_angle(const carom_world *world, uint32_t slot)
{
    double lost = has_segments(world) ? crm_angle_lost(world, slot) : 0;
    return crm_wrap_angle(world->details[slot].angle_offset + world->details[slot].spin * world->clock.now - lost);
}

static inline carom_quat ball_orientation(const carom_world *world, uint32_t slot)
{
    return world->courses != NULL ? crm_chain_turns(world->courses[slot].orientation, crm_turn_since_event(world, slot))
                                  : NO_TURN;
}

/* Allocates the optional parts of a ball that the chosen fields of a def call for. False if memory ran out. */
bool crm_need_arrays_for(carom_world *world, const carom_ball_def *def, uint32_t fields);

/* Refuses more balls than a world may have. */
carom_status crm_check_ball_count(const carom_world *world, size_t extra);

/* Stores a valid free ball, but for its name, in room that is reserved. Returns its slot. */
uint32_t crm_append_ball(carom_world *world, const carom_ball_def *def);

/* Enters the balls from `first` on in the indexes and in the sensors, and predicts for them. */
void crm_announce_balls(carom_world *world, uint32_t first);

/* Changes the chosen fields of several balls at once, or of none. `describe` gives the checked def for each. */
typedef carom_ball_def (*ball_source)(const void *context, size_t index);
carom_status crm_change_balls(carom_world *world, const uint32_t *slots, size_t count, uint32_t fields,
                              ball_source describe, const void *context);

#endif
