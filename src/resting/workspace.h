/* The working space of a tick, which is one step of the solver for the balls in lasting contact. tick.c runs these:
 *
 *   1. lone_balls.c        lets the balls that lean on nothing but one wall ride it
 *   2. bodies.c            brings the supported balls up to date, and lists them as "bodies" (body_order.c)
 *   3. find_contacts.c     finds their contacts with walls (wall_contacts.c) and balls (ball_contacts_template.h), and
 *                          has tick_length.c fit the tick to them
 *   4. islands.c           joins bodies into islands, and groups the islands by the substeps that they need
 *   5. colors.c            sorts a group's contacts into batches, and solves it (substeps_template.h, impulses.h)
 *   6. loads.c             weighs the result, and goes back to step 2 with more substeps if an island sank too deep
 *   7. corrections.c       takes out the energy and the drift that the solver has made
 *   8. sleep.c             decides which balls stay supported, and which are pinned or sleep
 *   9. stored_contacts.c   keeps the contacts for the next tick, and has reports.c report their events
 *  10. paths.c             sends each ball along a straight path to its solved place, or to flight or to sleep
 *  11. jams.c              looks for walls that crush
 *
 * In step 5, lanes.h fills the batches, and each substep calls follow_walls.c and resistance.c. Tethers, hinged walls
 * and growth each have a file, which the steps call if there are any. No step after the sixth
 * can fail. No result is kept here between ticks.
 *
 * The solver works in floats, which doubles its lanes. That is enough because it sees only gaps, offsets between
 * neighbours and speeds, measured in `unit` and in ticks; positions and velocities themselves stay doubles.
 *
 * The bodies are cut into slices, one for each thread. A slice writes only to its own bodies and their contacts. Those
 * that cross to another slice are dealt with afterwards, so no result depends on where the cuts fall. */
#ifndef CAROM_RESTING_WORKSPACE_H
#define CAROM_RESTING_WORKSPACE_H

#include "base/team.h"
#include "detect/predict.h"
#include "detect/wall_gap.h"
#include "handover/budget.h"
#include "handover/handover.h"
#include "motion/forces.h"

/* A supported ball. Body 0 is none. It owns its contacts with higher slots, in order, and then those with walls. */
typedef struct body {
    vec2 velocity; /* by its momentum, at the start */
    vec2 center;   /* of its cell */
    double mass;
    float radius;
    uint32_t slot;
    uint32_t first_contact, end_contact; /* in `contacts`; until those are found, in `wall_contacts` */
    uint32_t island;                     /* set only for the first body of a run */
    uint32_t stored_count;               /* of its contacts, kept for the next tick */
    float sink;                          /* its deepest overlap with a face of a wall, in radii */
    float substeps;                      /* that its island last called for */
    uint8_t needs;
    bool was_stalled; /* so the solver takes even its fast approaches */
    bool glides;      /* it moves on the plane, and was supported before this instant */
    bool was_hit;     /* one of its own contacts has absorbed a hit */
} body;

/* What the contacts of a body, a run or an island need of the solver. */
enum {
    NEEDS_ROLLING = 1 << 0,  /* one has rolling resistance, or growth */
    NEEDS_RELAXING = 1 << 1, /* one overlaps deeply */
    NEEDS_GROUND = 1 << 2,   /* one is with a wall or a pinned ball */
    NEEDS_PINS = 1 << 3
};

/* What has been found out about a body. */
enum {
    MARK_BY_WALLS = 1 << 0,
    MARK_IN_CONTACT = 1 << 1,     /* it stays supported */
    MARK_MUST_PREDICT = 1 << 2,   /* it may have an event in this tick however slow it is */
    MARK_DULL = 1 << 3,           /* it has a contact with a ball that it would not bounce well from */
    MARK_LOADED = 1 << 4,         /* one of its contacts carries a load */
    MARK_WEDGED = 1 << 5,         /* two or more do */
    MARK_ON_MOVING_WALL = 1 << 6, /* or it grows: either keeps it awake */
    MARK_WAKES = 1 << 7,          /* it wakes a sleeper */
    MARK_PINNED = 1 << 8,
    MARK_READY = 1 << 9, /* to sleep */
    MARK_BY_PINNED = 1 << 10,
    MARK_BY_AWAKE = 1 << 11,
    MARK_BY_RESTLESS = 1 << 12,
    MARK_TETHERED = 1 << 14,
    MARK_BY_FREE = 1 << 13 /* it may meet a free ball in this tick, but nothing else unless it must be predicted */
};

/* The two bodies. For a wall, `b` is the number of bodies plus the index in `wall_contacts`. A pinned ball
 * keeps its contact with another at rest as one with itself. */
typedef struct contact_ends {
    uint32_t a, b;
} contact_ends;

/* How a contact starts its tick. */
enum {
    ONSET_IDLE,
    ONSET_CLOSING, /* it may close its gap in the tick */
    ONSET_LOADED,
};

/* Two things near enough to meet in this tick. Impulses are per tick, over the reduced mass. It is laid out as four
 * rows of 16 bytes, each of which moves to and from the solver's lanes whole. */
typedef struct solver_contact {
    contact_ends ends;
    uint32_t partner;
    bool left_out; /* it closes fast, so an event will take it */
    bool touching; /* its beginning has been reported */
    bool is_dull;
    uint8_t onset;

    float offset_x, offset_y; /* from a to b, at the start */
    float start_gap;
    float reach; /* the sum of the radii */

    float radius;  /* the smaller */
    float share_a; /* of a change of relative velocity: a's inverse mass over the sum of both */
    float friction, rolling_resistance;

    float gap; /* at the start, and after the solve at the end */
    float normal_impulse, tangent_impulse, rolling_impulse;
} solver_contact;

_Static_assert(sizeof(solver_contact) == 4 * sizeof(float4), "a contact is four rows");

/* Where a wall contact's numbers stand in its batch. */
typedef struct wall_lane {
    float *normal_x, *normal_y, *gap, *bend;
    float *impulses[3]; /* normal, tangent and rolling */
} wall_lane;

/* What a contact with a wall has besides. */
typedef struct wall_contact {
    solver_contact draft; /* as it was found */
    uint32_t index;       /* in `contacts` */
    uint32_t color;
    piece_part part;
    bool at_end;        /* of the piece, at the start */
    bool was_hidden;    /* by another piece, at some time in the tick */
    vec2 center;        /* the ball's at the start, in the periodic image that meets the piece */
    double event_speed; /* a faster approach is left out */
    double wall_speed;  /* towards the ball, at the end */
    wall_lane lane;
} wall_contact;

/* The greatest values among some loaded contacts. */
typedef struct contact_extremes {
    float pair_load, wall_load; /* as the overlap in radii that it would make with one substep */
    float depth, sinking;       /* the overlap in radii: of any, and of those that have grown deeper */
    float pair_depth;           /* of any between balls, loaded or not */
    float deformation;          /* the change of its gap in this tick */
} contact_extremes;

/* Sums over an island's bodies, each term times the mass, in the solver's units. A gain is a change of velocity and rim
 * speed, less that of free flight if the island is not grounded. */
typedef struct island_sums {
    double mass;
    double lightest;                 /* the least mass times radius */
    double impulse;                  /* the gain, without regard to direction */
    double gain_along, gain_squared; /* the gain times the velocity at the start, and times itself */
    double push_along, push_squared; /* the same for a gain less all of the fall, if the island may bob */
    double work;                     /* of gravity */
} island_sums;

/* Consecutive bodies of one slice and one island, and their contacts. What one thread must do alone goes run by run,
 * and so leaves the bodies in the cache of their own thread. */
typedef struct body_run {
    uint32_t first_body, end_body;
    uint32_t first_contact, end_contact;
    uint32_t island;
    contact_extremes most;
    double least_mass, most_mass;
    float substeps, pinned_substeps;
    uint8_t needs;
} body_run;

/* How a body stands on the plane. */
typedef struct footing {
    vec2 roll; /* the velocity at which its spin would roll it */
    vec2 gain; /* of velocity, from the law of motion */
} footing;

typedef struct island {
    vec2 drift;                        /* the velocity of its centre of mass; zero if it is grounded */
    vec2 velocity_error, travel_error; /* of that centre, against free flight */
    island_sums sums;
    contact_extremes most;
    double least_mass, most_mass;
    uint32_t first_body, contact_count;
    float substeps, pinned_substeps; /* the second are those under which its pinned balls came to rest */
    uint8_t group, needs;
    bool grounded;    /* it is near a wall or a pinned ball, or lies on the plane */
    bool driven;      /* by a wall that moves */
    bool may_bob;     /* see BOBBING_MASS_RATIO */
    bool is_too_deep; /* it must be solved again */
    bool restless;    /* some body is not ready to sleep */
    bool has_ready;   /* and some body is */
    bool sleeps_in_part;
} island;

enum {
#ifdef CAROM_HAVE_THREADS
    MOST_SLICES = 8,
#else
    MOST_SLICES = 1,
#endif
    MOST_CONTACTS = 1 << 27, /* so that a lane's 32 bits can address any row of any contact */
    GROUP_COUNT = 25
};

/* A tether of some body. The solver takes these one at a time, in doubles. */
typedef struct solver_tether {
    tether *tie;
    contact_ends ends; /* the second is 0 for an anchor */
    vec2 offset;       /* from the first end, at the start */
    vec2 normal;
    double length, radius;
    double start_stretch, stretch;
    double share_a;
    double impulse; /* in a substep, over the reduced mass */
    int substeps;
} solver_tether;

/* A hinged wall that some body is near. Angles are from its pose at the start, and spins are in radians a tick. */
typedef struct solver_hinge {
    wall *subject;
    uint32_t body;
    double inverse_inertia;
    double spin; /* as if it had no stops */
    double turn, least_turn, most_turn;
} solver_hinge;

/* A contact with such a wall, which is left out of the lanes. */
typedef struct hinge_contact {
    uint32_t wall_contact, hinge;
    vec2 normal;
    vec2 lever, belt; /* the wall's velocity there, for a unit of its spin and as a conveyor */
    double gap;
    double impulses[3]; /* normal, tangent and rolling */
} hinge_contact;

typedef struct tick_slice {
    _Alignas(64) uint32_t first_body;
    uint32_t end_body;
    uint32_t first_contact, end_contact, contact_limit;
    uint32_t crossing_count; /* in `crossings`, from `first_contact` on */
    uint32_t first_run, end_run;
    slot_list nearby;
    uint64_t size_sum;             /* for body_order.c */
    uint64_t candidates;           /* balls looked at, which tunes the grid */
    size_t dead_contacts;          /* the resting ones that its bodies have given up */
    uint32_t ball_hits, wall_hits; /* that its contacts have absorbed */
    double smallest;               /* radius */
    double haste;                  /* the square of the least ticks in a unit of time that its contacts need */
    bool has_lone_ball;
    bool is_full, wakes, wraps_stamp, outgrows_floats;
} tick_slice;

typedef struct tick_space {
    tick_slice slices[MOST_SLICES];
    int slice_count;
    team *crew;
    carom_world *world;
    double unit, to_speed; /* a length, and what turns a velocity into units a tick */
    bool failed;           /* for want of memory, unless it `outgrows_floats` */
    bool outgrows_floats;
    bool is_easy;          /* a tick twice as long would do */
    bool has_no_lone_ball; /* which saves looking for one */
    double bobbing_time;   /* in ticks: see BOBBING_DAMPER */
    double wall_haste;     /* as for a slice, from walls, tethers and growth */
    bool has_growth;
    double blocks_per_length; /* these two are for body_order.c */
    ARRAY(uint64_t) keys;
    slot_list lone; /* for lone_balls.c */

    /* By body. */
    ARRAY(body) bodies;
    slot_list slots;
    ARRAY(uint16_t) marks;
    slot_list parents;        /* a lower body of its island, or itself; in the end the first of a run */
    slot_list colors;         /* a bit for each that its contacts have */
    ARRAY(vec2) totals;       /* what its contacts add to the world's virial and to the impulse on the bounds */
    ARRAY(footing) footings;  /* if the law of motion has segments */
    ARRAY(float4) velocities; /* x, y, rim speed and inverse inertia; after the bodies, the wall's at each contact */
    ARRAY(float4) starts;     /* the same at the start */
    ARRAY(float4) pushes;     /* on a pinned body, from the awake: the change of their force in x and y, and its size */
    ARRAY(float4) travels;    /* x and y since the start */

    ARRAY(solver_contact) contacts; /* a blank for each slice, and then each slice's with spare room after them */
    ARRAY(contact_ends) ends;       /* of the contacts again, for the steps that need no more */
    slot_list crossings;            /* the contacts whose `b` is in another slice */
    size_t spare_contacts;          /* room for each body, beyond the usual */
    ARRAY(wall_contact) wall_contacts;
    ARRAY(wall_gap) gaps; /* from one body to the pieces near it */
    contact_list stored;  /* for the next tick, each body's from its `first_contact` on */
    ARRAY(solver_tether) tethers;
    ARRAY(solver_hinge) hinges;
    ARRAY(hinge_contact) hinge_contacts;
    ARRAY(body_run) runs;
    ARRAY(island) islands;
    ARRAY(partial_forecast) forecasts;

    /* The group being solved: its bodies, its wall contacts, and all its contacts colour by colour. */
    slot_list group_bodies, group_pins, group_walls, colored;
    ARRAY(uint8_t) batches;
} tick_space;

/* The steps. Those that can fail return false if so. */
bool crm_release_lone_balls(tick_space *space);
bool crm_list_bodies(tick_space *space);
bool crm_find_contacts(tick_space *space);
void crm_form_islands(tick_space *space);
bool crm_solve_contacts(tick_space *space);
void crm_weigh_loads(tick_space *space);
void crm_correct_errors(tick_space *space);
void crm_decide_sleep(tick_space *space);
void crm_store_contacts(tick_space *space);
void crm_report_contacts(tick_space *space);
void crm_start_paths(tick_space *space);
void crm_find_jams(tick_space *space);

/* Parts of the second step. The first is false if memory ran out. */
bool crm_order_listed(tick_space *space);
void crm_cut_slices(tick_space *space, size_t count);

/* Parts of the third step. The first two are false if they have changed who the bodies are, or set `failed`. */
bool crm_find_tethers(tick_space *space);
bool crm_find_hinges(tick_space *space);
void crm_decide_growth(tick_space *space);

/* Parts of the sixth, the eighth and the tenth. */
void crm_weigh_tethers(tick_space *space);
void crm_spread_holds(tick_space *space);
void crm_store_tethers(const tick_space *space);
void crm_weigh_hinges(const tick_space *space);
void crm_store_hinges(const tick_space *space);

/* Where there are forces: finds the strongest pull on the bodies, which takes the place of gravity in the thresholds.
 */
void crm_weigh_bodies(const tick_space *space);

/* Doubles the tick if that would have done for a while. */
void crm_lengthen_tick(carom_world *world);

/* Each of these is false if it has asked for shorter steps, with which the tick must start again. */
bool crm_fit_tick(tick_space *space);
bool crm_choose_substeps(tick_space *space);

/* Adds the awake balls' forces on the pinned ones to `pushes`: with a sign of -1 before the solve, and 1 after it. */
void crm_add_pushes(tick_space *space, float sign);

/* Whether a solved contact has absorbed a hit in this tick, and that hit's event. The first is a quick sieve. */
static inline bool may_have_absorbed(const solver_contact *contact)
{
    return (contact->onset == ONSET_CLOSING) | ((contact->onset == ONSET_IDLE) & (contact->normal_impulse > 0));
}

bool crm_find_absorbed_hit(const tick_space *space, const solver_contact *contact, carom_event *hit);

/* Moves a sleeper's stored contacts to the end of a list of resting ones, which must have room. */
void crm_rest_contacts(const carom_world *world, ball_support *support, contact_list *resting);

/* Closes the holes that woken balls have left in the resting contacts, once that is worth a pass over the balls. */
void crm_compact_resting_contacts(carom_world *world);

/* 4, 6, 8, 12, 16 and so on to MOST_SUBSTEPS. */
static inline int substeps_of_group(int group)
{
    return (group % 2 == 0 ? 4 : 6) << (group / 2);
}

/* The first group with so many substeps. */
static inline int group_for(double substeps)
{
    int group = 0;
    while (group < GROUP_COUNT - 1 && substeps_of_group(group) < substeps * (1 - BOUND_SLACK)) {
        group++;
    }
    return group;
}

/* The overlap that an island's substeps must hold it to, and that past which its tick is solved again. A very large
 * pile may go deeper while it lands. */
static inline double tolerated_overlap(const tick_space *space, const island *home)
{
    double speed = home->most.deformation / (space->bodies.items[home->first_body].radius * tick_of(space->world) *
                                             space->world->derived.natural_rate);
    return home->contact_count < CONTACTS_OF_A_HUGE_PILE || speed < LANDING_SPEED ? TOLERATED_OVERLAP : LANDING_OVERLAP;
}

static inline double deepest_overlap(const island *home)
{
    return home->contact_count < CONTACTS_OF_A_HUGE_PILE ? DEEPEST_OVERLAP : DEEPEST_LANDING_OVERLAP;
}

/* These two are constant without threads, which leaves out the code for them. */
static inline int count_slices(const tick_space *space)
{
    return MOST_SLICES > 1 ? space->slice_count : 1;
}

static inline bool is_in_slice(const tick_slice *slice, uint32_t index)
{
    return index - slice->first_body < slice->end_body - slice->first_body;
}

static inline uint32_t count_crossings(const tick_slice *slice)
{
    return MOST_SLICES > 1 ? slice->crossing_count : 0;
}

static inline const solver_contact *crossing_contact(const tick_space *space, const tick_slice *slice, uint32_t index)
{
    return &space->contacts.items[space->crossings.items[slice->first_contact + index]];
}

static inline bool is_with_wall(const solver_contact *contact)
{
    return (contact->partner & PARTNER_WALL) != 0;
}

static inline wall_contact *wall_contact_of(const tick_space *space, const solver_contact *contact)
{
    return &space->wall_contacts.items[contact->ends.b - space->bodies.count];
}

static inline const wall *wall_met(const tick_space *space, const solver_contact *contact)
{
    return wall_of(space->world, contact->partner & ~PARTNER_WALL);
}

static inline island *island_of(const tick_space *space, uint32_t index)
{
    return &space->islands.items[space->bodies.items[space->parents.items[index]].island];
}

static inline const ball *ball_of_body(const tick_space *space, uint32_t index)
{
    return &space->world->balls[space->slots.items[index]];
}

static inline bool is_marked(const tick_space *space, uint32_t index, unsigned mark)
{
    return (space->marks.items[index] & mark) != 0;
}

static inline void set_mark(const tick_space *space, uint32_t index, unsigned mark)
{
    space->marks.items[index] |= (uint16_t)mark;
}

/* A speed in units a tick. */
static inline float solver_speed(const tick_space *space, double speed)
{
    double scaled = speed * space->to_speed;
    return UNLIKELY(fabs(scaled) > MOST_SOLVER_SPEED) ? (float)copysign(MOST_SOLVER_SPEED, scaled) : (float)scaled;
}

/* The rate at which growth closes a contact, in units a tick. */
static inline float swelling_at(const tick_space *space, const solver_contact *contact)
{
    const carom_world *world = space->world;
    double rate = swelling_of(world, space->slots.items[contact->ends.a]);
    return solver_speed(space, is_with_wall(contact) ? rate : rate + swelling_of(world, contact->partner));
}

/* The velocity that gravity adds in a tick. */
static inline float4 fall_in_tick(const tick_space *space)
{
    vec2 fall = vec2_scale(gravity_of(space->world), tick_of(space->world));
    return (float4){solver_speed(space, fall.x), solver_speed(space, fall.y), 0, 0};
}

/* In the world's units: a solved body's change of velocity over the tick, the same less gravity's, and its travel. */
static inline vec2 body_gain(const tick_space *space, const island *home, uint32_t index)
{
    float4 start = space->starts.items[index];
    float4 end = space->velocities.items[index];
    vec2 gain = {(double)end[0] - start[0], (double)end[1] - start[1]};
    return vec2_add_scaled(vec2_negate(home->velocity_error), gain, space->unit * space->world->derived.tick_rate);
}

static inline vec2 gain_without_gravity(const tick_space *space, const island *home, uint32_t index)
{
    return vec2_add_scaled(body_gain(space, home, index), gravity_of(space->world), -tick_of(space->world));
}

static inline vec2 body_travel(const tick_space *space, const island *home, uint32_t index)
{
    float4 travel = space->travels.items[index];
    vec2 drifted = vec2_sub(vec2_scale(home->drift, tick_of(space->world)), home->travel_error);
    return vec2_add_scaled(drifted, (vec2){travel[0], travel[1]}, space->unit);
}

#endif
