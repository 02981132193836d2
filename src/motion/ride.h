/* How a ball moves along the track of a ride. docs/physics.md has the equations. */
#ifndef CAROM_MOTION_RIDE_H
#define CAROM_MOTION_RIDE_H

#include "motion/forces.h"

/* A ball's motion as the track sees it. */
typedef struct ride_state {
    double way;   /* forwards, since the start */
    double speed; /* forwards */
    double rim;   /* the speed at which its spin would roll it along the wall */
    vec2 roll;    /* the same on a bed */
} ride_state;

/* All that is constant in a segment. Forces are per unit of the ball's mass. */
typedef struct rider {
    ball_ride ride;
    ride_state start;
    vec2 gravity;             /* the steady pull, as the wall sees it */
    const carom_world *world; /* NULL unless the forces on the ball vary. They are then found by the next two */
    uint32_t slot;
    vec2 position;
    double radius, inertia;
    double turning;      /* the rate at which the track turns */
    double belt;         /* the speed of the wall's surface along the track */
    double mass;         /* more than 1 if it rolls on a bed */
    double slide;        /* the bed's force on a ball that slides */
    rolling_law rolling; /* all zero unless it rolls on a bed */
    double brake;        /* the bed's force against travel */
    double spin_brake;   /* and against the rim */
    double speed_limit;
} rider;

/* The forces in one state, and what comes of them. */
typedef struct ride_forces {
    ride_state rate;
    vec2 normal;
    double pressure, push;         /* onto the wall, and forwards */
    double limits[RIDE_FRICTIONS]; /* of the frictions */
    double spare[RIDE_FRICTIONS];  /* of one that holds: how much more it could bear */
    double spare_grip;             /* the same for a bed that the ball rolls on */
} ride_forces;

/* ---- The equations, in ride_forces.c ---- */

/* A ball with this motion on the track of a ride. */
rider crm_rider_of(const carom_world *world, const mover *subject, const ball_ride *ride);

ride_forces crm_ride_forces(const rider *on, ride_state state, double time);

/* The state so long after the start, which must be no more than a step. */
ride_state crm_ride_after(const rider *on, double time);

/* A state in the world's terms. */
ride_motion crm_ride_in_world(const rider *on, ride_state state, double time);

/* Whether a stored ride can be followed to the end of its segment, as one that was planned can. */
bool crm_ride_is_sound(const carom_world *world, uint32_t slot);

/* The speed that a friction opposes, or its rate of change. */
static inline double opposed_speed(ride_state state, double belt, int friction)
{
    return friction == RIDE_TRAVEL ? state.speed : friction == RIDE_RIM ? state.rim : state.speed - belt - state.rim;
}

/* Whether a friction is there at all. */
static inline bool has_friction(const rider *on, int friction)
{
    const ride_track *track = &on->ride.track;
    return (friction == RIDE_TRAVEL ? on->brake
            : friction == RIDE_SLIP ? track->friction
                                    : track->rolling_resistance + on->spin_brake) > 0;
}

/* ---- Planning, in ride_plan.c ---- */

/* A ride that could start now. */
typedef struct ride_opening {
    rider on;
    ride_forces forces;
} ride_opening;

/* Decides which frictions hold. False if nothing presses the ball onto the track, or it is to pass the speed limit. */
bool crm_open_ride(const carom_world *world, const mover *subject, const ride_track *track, ride_opening *opening);

/* The ball's acceleration at the start, in the world's terms. */
vec2 crm_opening_acceleration(const ride_opening *opening);

/* Gives an up-to-date ball that ride and its first segment. The track goes on for so far behind it and ahead. */
void crm_start_ride(carom_world *world, uint32_t slot, const ride_opening *opening, double behind, double ahead);

#endif
