/* The working space of one tick, and its stages. Nothing here outlives the tick.
 *
 * The solver works in floats, which doubles its lanes. That is enough because it sees only gaps, offsets between
 * neighbours and speeds, measured in `unit` and in ticks; positions and velocities themselves stay doubles.
 *
 * The bodies are cut into shares, one for each thread. A share writes only to its own bodies and their links, and the
 * links that cross to a later share are dealt with afterwards. No result depends on where the cuts fall. */
#ifndef CAROM_CONTACT_SPACE_H
#define CAROM_CONTACT_SPACE_H

#include "base/team.h"
#include "flight/wall_touch.h"

/* A supported ball. Body 0 stands for the walls. */
typedef struct body {
    vec2 velocity; /* by its momentum, at the start */
    double mass;
    uint32_t slot;
    uint32_t first_link, end_link; /* those that it keeps: to higher slots in order, and then to walls. At first, its
                                      drafts in `wall_links` */
    uint32_t island;               /* a parent while islands are being joined */
    uint32_t colors;               /* a bit for each that its links have */
    float sink;
    float strain, deepest;   /* as for an island, over its own links */
    float virial, on_bounds; /* its links' part of the world's totals, in the solver's units */
    uint32_t record_count;
    uint8_t substeps;  /* that it last called for */
    uint8_t loads;     /* how many of its links carry one, up to 2 */
    bool was_stalled;  /* so the solver takes even its fast approaches */
    bool must_predict; /* it may have an event in this tick however slow it is */
    bool in_contact;   /* it stays supported */
    bool on_moving_wall;
    bool glides;             /* it moves on a surface, and has been supported for some time */
    bool has_dull_neighbour; /* it is linked to a ball that it would not bounce well from */
} body;

/* Two things near enough to touch in this tick. Impulses are per tick, over the reduced mass. */
typedef struct contact_link {
    uint32_t a, b; /* bodies */
    uint32_t partner;
    uint32_t place; /* its batch times the lanes of one, plus its lane; first its rank in its colour times COLOR_COUNT,
                       plus that colour */
    uint32_t wall;  /* in `wall_links`, if `b` is 0 */
    float offset_x, offset_y;
    float gap; /* at the start, and after the solve at the end */
    float start_gap;
    float reach, smaller; /* the sum of the radii, and the smaller one */
    float share;          /* of an impulse that `a` takes */
    float friction, rolling_resistance;
    float normal_impulse, tangent_impulse, rolling_impulse;
    bool left_out; /* an event will take it */
    bool touching;
    bool is_dull;
} contact_link;

typedef struct wall_link {
    uint32_t link;
    vec2 center;        /* the ball's at the start, in the image that meets the piece */
    double event_speed; /* a faster approach is left out */
    bool at_end;        /* at the start */
    double push;        /* the speed at which the wall comes on, at the end */
    contact_link draft;
} wall_link;

/* A body on a cloth or a playfield. */
typedef struct footing {
    vec2 roll; /* the velocity at which its spin would roll it */
    vec2 gain; /* of velocity, from the surface's friction */
} footing;

typedef struct island {
    vec2 drift; /* the velocity of its centre of mass, unless it is grounded */
    vec2 velocity_error, travel_error;
    double mass;                      /* only if it is not grounded, or a wall may be crushing it */
    double stir;                      /* the sum of mass times change of velocity */
    double energy_given, energy_left; /* twice the most that its motion may have, and has; only if it is small */
    float strain;                     /* the greatest impulse on a link, over the overlap that it may have */
    float deepest;                    /* overlap, in radii */
    uint32_t link_count;
    int32_t wedged_surplus; /* bodies with two loads or more, less the others */
    uint8_t substeps, group;
    bool grounded; /* it is near a wall, or on a surface */
    bool driven;   /* by a wall that moves */
    bool restless;
} island;

enum {
    MOST_SHARES = 8,
    MOST_LINKS = 1 << 27
};

typedef struct share {
    _Alignas(64) uint32_t first_body;
    uint32_t end_body;
    uint32_t first_link, end_link, link_limit;
    uint32_t crossing_count; /* in `crossings`, from `first_link` on */
    slot_list nearby;
    uint64_t candidates;
    bool is_full, wakes;
} share;

typedef struct tick_space {
    share shares[MOST_SHARES];
    int share_count;
    team *crew;
    carom_world *world;
    double unit, to_speed; /* a length, and what turns a velocity into units a tick */
    ARRAY(body) bodies;
    slot_list slots;           /* of the bodies */
    ARRAY(bool) is_by_walls;   /* by body */
    ARRAY(contact_link) links; /* with a gap after each share's */
    slot_list crossings;
    slot_list flying;   /* the bodies whose islands are not grounded */
    size_t spare_links; /* room for each body, beyond the usual */
    ARRAY(wall_link) wall_links;
    ARRAY(island) islands;
    ARRAY(footing) footings; /* by body, if there is a surface */
    ARRAY(float4)
    velocities; /* x, y, rim speed and 1 / inertia of each body, then the surface of each wall contact_link */
    ARRAY(float4) travels; /* x and y since the start */
    slot_list group_bodies, group_links, group_walls;
    ARRAY(wall_touch) touches;
    ARRAY(uint8_t) batches;
    record_list records; /* the next tick's awake ones, each body's where its links are */
    bool failed;         /* memory ran out */
} tick_space;

/* The contact's natural frequency, in radians a substep, and its damping ratio. */
#define PAIR_STIFFNESS 1.25F
#define WALL_STIFFNESS 1.6F
#define DAMPING_RATIO 10.0F

enum {
    GROUP_COUNT = 9,
    FEWEST_SUBSTEPS = 4,
    MOST_SUBSTEPS = 64
};

/* Islands are solved in groups, by the substeps that they need. */
static inline int substeps_of_group(int group)
{
    return (group % 2 == 0 ? 4 : 6) << (group / 2);
}

/* Brings the supported balls up to date, wakes those that they lean on, and lists the bodies and their links. */
void crm_find_links(tick_space *space);

void crm_form_islands(tick_space *space);

/* Leaves the bodies' velocities and travels, and the links' impulses and gaps, as they are at the tick's end. */
void crm_solve_links(tick_space *space);

/* Works out what each body and island is to do, without changing the world. */
void crm_judge_islands(tick_space *space);

/* Stops the walls that crush. */
void crm_find_jams(tick_space *space);

/* Turns the links into records for the next tick, and reports the contacts that begin and end. There must be room. Each
 * body is yet to take up its own. */
void crm_keep_records(tick_space *space);

/* Moves the records of a ball that has fallen asleep to the resting ones. */
void crm_rest_records(carom_world *world, uint32_t slot);

/* Closes up the records of sleepers that have woken, once that is worth a pass over the balls. */
void crm_tidy_resting_records(carom_world *world);

static inline const contact_link *crossing_link(const tick_space *space, const share *part, uint32_t index)
{
    return &space->links.items[space->crossings.items[part->first_link + index]];
}

static inline island *island_of(const tick_space *space, uint32_t index)
{
    return &space->islands.items[space->bodies.items[index].island];
}

/* The cap is far past any speed at which contact could last, and keeps squares from overflowing. */
static inline float solver_speed(const tick_space *space, double speed)
{
    return (float)clamp(speed * space->to_speed, -1e15, 1e15);
}

/* A body's change of velocity over the tick, and how far it goes. */
static inline vec2 body_gain(const tick_space *space, uint32_t index)
{
    const island *home = island_of(space, index);
    vec2 start = vec2_sub(space->bodies.items[index].velocity, home->drift);
    float4 end = space->velocities.items[index];
    vec2 gain = {(double)end[0] - solver_speed(space, start.x), (double)end[1] - solver_speed(space, start.y)};
    return vec2_add_scaled(vec2_negate(home->velocity_error), gain, space->unit * space->world->tick_rate);
}

static inline vec2 body_travel(const tick_space *space, uint32_t index)
{
    const island *home = island_of(space, index);
    float4 travel = space->travels.items[index];
    vec2 drifted = vec2_sub(vec2_scale(home->drift, tick_of(space->world)), home->travel_error);
    return vec2_add_scaled(drifted, (vec2){travel[0], travel[1]}, space->unit);
}

static inline bool falls_asleep(const tick_space *space, uint32_t index)
{
    return space->bodies.items[index].in_contact && !island_of(space, index)->restless;
}

#endif
