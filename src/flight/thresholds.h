/* Where flight ends and lasting contact begins. Every threshold comes from gravity, the tick and the smaller radius, so
 * that units do not matter. */
#ifndef CAROM_FLIGHT_THRESHOLDS_H
#define CAROM_FLIGHT_THRESHOLDS_H

#include "state/state.h"

/* The solver looks this many radii ahead of each ball, and no slow approach closes more in a tick. */
#define CONTACT_MARGIN 0.05

/* Balls that bounce this well are followed hit by hit even in a pile. Others may close so many margins there. */
#define LIVELY_RESTITUTION 0.8
#define DEADENED_MARGINS 3

/* Hits that lead nowhere add strain to a ball, which starts from nothing in each window. */
enum {
    STRAIN_FAST = 1,
    STRAIN_SLOW = 32,
    STRAIN_TO_SETTLE = 256, /* past this its hits are inelastic, and the solver takes it over */
    STRAIN_TO_STALL = 1024, /* past this it is held still until the tick ends */
};

/* A slower rebound is not worth a flight. */
static inline double rest_speed(const carom_world *world, double radius)
{
    return greater(world->tick_fall, 0.001 * radius * world->tick_rate);
}

/* The approach that closes the margin in a tick. */
static inline double margin_speed(const carom_world *world, double radius)
{
    return CONTACT_MARGIN * radius * world->tick_rate;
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
    double rest = rest_speed(world, radius);
    return rest < most * restitution ? rest / restitution : most;
}

static inline double pair_event_speed(const carom_world *world, uint32_t a, uint32_t b, double restitution)
{
    double radius = lesser(world->balls[a].radius, world->balls[b].radius);
    return is_deadened(world, a, b, restitution) ? DEADENED_MARGINS * margin_speed(world, radius)
                                                 : event_speed(world, radius, restitution);
}

/* A ball that is further into a one-way wall than this many radii is passing through it, and has not sunk in. */
static inline bool is_sunk_in(const wall *owner, double depth)
{
    return !owner->def.one_way || depth < 0.01;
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

/* Past this many hits in a window, every hit stalls its balls. */
static inline uint64_t hit_budget(const carom_world *world)
{
    return ((uint64_t)1 << 22) + ((uint64_t)world->ball_count << 14);
}

/* The strain of a hit at `speed` on a ball whose last event was `interval` ago. Hits that lose no energy cannot
 * collapse, so they count only when there is next to no room. */
static inline uint32_t strain_of(const carom_world *world, double radius, double interval, double speed,
                                 double restitution, bool lossless)
{
    double progress = speed * interval;
    if (lossless) {
        return progress < 2e-6 * radius ? STRAIN_FAST : 0;
    }
    if (progress < 0.25 * radius && restitution * speed < rest_speed(world, radius)) {
        return STRAIN_SLOW;
    }
    return progress < 0.01 * radius ? STRAIN_FAST : 0;
}

static inline uint32_t strain_so_far(const carom_world *world, uint32_t slot)
{
    return world->details[slot].window == world->clock.window ? world->details[slot].strain : 0;
}

static inline void set_strain(carom_world *world, uint32_t slot, uint32_t strain)
{
    world->details[slot].window = world->clock.window;
    world->details[slot].strain = strain;
}

/* Counts a hit, and asks for the clock to be rebased once its rounding begins to show in the contact. A rebase costs a
 * pass over the balls, so it waits for as many hits. */
static inline void count_hit(carom_world *world, double speed, double radius)
{
    world_clock *clock = &world->clock;
    clock->window_hits++;
    if (UNLIKELY(speed * clock->now > 0x1p16 * radius) && clock->hits_since_rebase >= 4 * world->ball_count) {
        world->rebase_due = world->halt = true;
    }
    clock->hits_since_rebase++;
}

static inline void start_window(carom_world *world)
{
    world->clock.window_end = world->clock.now + tick_of(world);
    world->clock.window++;
    world->clock.window_hits = 0;
}

static inline void keep_window(carom_world *world)
{
    if (UNLIKELY(world->clock.now > world->clock.window_end)) {
        start_window(world);
    }
}

#endif
