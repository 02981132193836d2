/* Which approaches of supported balls are events, and which are left to the solver. Every speed comes from gravity, the
 * natural tick and the smaller radius, so that units do not matter. */
#ifndef CAROM_DETECT_EVENT_SPEED_H
#define CAROM_DETECT_EVENT_SPEED_H

#include "state/state.h"

/* A slower rebound is not worth a flight. The natural tick may be too long for a small ball that is yet to settle. */
static inline double rest_speed(const carom_world *world, double radius)
{
    double fall = world->derived.rest_fall;
    double most = TICK_MOST_FALL * radius * world->derived.natural_rate;
    return UNLIKELY(fall > most) ? sqrt(fall * most)
                                 : greater(fall, SLOWEST_REBOUND * radius * world->derived.natural_rate);
}

/* The approach that closes the margin in a natural tick. */
static inline double margin_speed(const carom_world *world, double radius)
{
    return CONTACT_MARGIN * radius * world->derived.natural_rate;
}

/* Whether the solver is to take as much of a contact between supported balls as it can. In the thick of a pile a
 * rebound is spent within a few hits, and following them would be most of the cost. */
static inline bool is_deadened(const carom_world *world, uint32_t a, uint32_t b, double restitution)
{
    return restitution < LIVELY_RESTITUTION && world->supports != NULL &&
           ((!ball_is_free(&world->balls[a]) && world->supports[a].packed) ||
            (!ball_is_free(&world->balls[b]) && world->supports[b].packed));
}

/* Supported balls leave slower approaches to the solver. */
static inline double event_speed(const carom_world *world, double radius, double restitution)
{
    double most = margin_speed(world, radius);
    double rest = greater(world->derived.rest_fall, rest_speed(world, radius));
    return rest < most * restitution ? rest / restitution : most;
}

static inline double pair_event_speed(const carom_world *world, uint32_t a, uint32_t b, double restitution)
{
    double radius = lesser(world->balls[a].radius, world->balls[b].radius);
    return is_deadened(world, a, b, restitution) ? DEADENED_MARGINS * margin_speed(world, radius)
                                                 : event_speed(world, radius, restitution);
}

/* The solver learns of a slow approach only when the tick ends. One that would by then be deeper than it can put right
 * is an event too. This is its least speed, from so many radii deep at this time. */
static inline double sinking_speed(const carom_world *world, double radius, double depth, double time)
{
    return radius * greater((UNSOLVED_OVERLAP - depth) / (world->clock.tick_end - time + NEGLIGIBLE),
                            SLOWEST_SINKING * world->derived.natural_rate);
}

/* Whether a supported ball has had so many hits in this tick that only the solver can end them. */
static inline bool is_strained(const carom_world *world, uint32_t slot)
{
    const ball_details *details = &world->details[slot];
    return details->strain > STRAIN_TO_STOP_RIDING && details->window == (uint16_t)world->clock.window;
}

/* Whether a ball that is so many radii into a wall rests on it, and is not passing through a one-way wall. */
static inline bool is_sunk_in(const wall *owner, double depth)
{
    return !owner->def.one_way || depth < ONE_WAY_DEPTH;
}

static inline bool wall_kicks(const carom_world *world, const wall *owner, double radius)
{
    return owner->def.kick > rest_speed(world, radius);
}

static inline double wall_event_speed(const carom_world *world, uint32_t slot, const wall *owner)
{
    double radius = world->balls[slot].radius;
    if (wall_kicks(world, owner, radius) || wall_is_driven(owner)) {
        return 0;
    }
    double speed = event_speed(world, radius, material_against(world, slot, owner).restitution);
    double threshold = owner->mechanism != NULL ? owner->mechanism->def.threshold : 0;
    return threshold > 0 ? lesser(speed, threshold) : speed;
}

/* Whether the solver is looking after a ball's contact with a higher slot or a piece in this tick. */
static inline bool is_solved(const carom_world *world, uint32_t slot, uint32_t partner)
{
    const ball_support *support = &world->supports[slot];
    if (!support->on_plan || ((partner & PARTNER_WALL) == 0 && !world->supports[partner].on_plan)) {
        return false;
    }
    const stored_contact *contacts = contacts_of(world, support);
    for (uint32_t i = 0; i < support->contact_count; i++) {
        if (contacts[i].partner == partner) {
            return true;
        }
    }
    return false;
}

/* How near a supported ball's centre, now at `distance`, may come to something before its core hits it. One that was
 * put inside that reach may come a little nearer each time, but never all the way. */
static inline double core_reach(double core, double distance)
{
    return clamp(CORE_APPROACH * distance, LEAST_CORE * core, core);
}

#endif
