/* The working space of one tick, and its stages. No result of a tick is kept here, only room and threads for the next.
 *
 * The solver works in floats, which doubles its lanes. That is enough because it sees only gaps, offsets between
 * neighbours and speeds, measured in `unit` and in ticks; positions and velocities themselves stay doubles.
 *
 * The bodies are cut into shares, one for each thread. A share writes only to its own bodies and their links, and the
 * links that cross to a later share are dealt with afterwards. No result depends on where the cuts fall. What one
 * thread must do alone goes through stretches and narrow arrays, and so leaves the rest in its own share's cache. */
#ifndef CAROM_RESTING_SPACE_H
#define CAROM_RESTING_SPACE_H

#include "base/team.h"
#include "detect/predict.h"
#include "detect/wall_gap.h"
#include "motion/planner.h"

/* A supported ball. Body 0 is none. */
typedef struct body {
    vec2 velocity; /* by its momentum, at the start */
    vec2 center;   /* of its cell */
    uint32_t slot;
    uint32_t first_link, end_link; /* those that it keeps: to higher slots in order, and then to walls. At first, its
                                      drafts in `wall_links` */
    uint32_t island;               /* only if it is the first of a stretch */
    uint32_t contact_count;
    float sink;
    uint8_t substeps; /* that it last called for */
    uint8_t needs;
    bool was_stalled; /* so the solver takes even its fast approaches */
    bool glides;      /* it moves on a surface, and has been supported for some time */
    bool was_hit;     /* one of the links that it keeps has absorbed a hit */
} body;

/* What a body's links, or those of several, need of the solver. */
enum {
    NEEDS_ROLLING = 1 << 0,  /* one has rolling resistance */
    NEEDS_RELAXING = 1 << 1, /* one is deep */
    NEEDS_GROUND = 1 << 2    /* one is to a wall */
};

/* What has been found out about a body. */
enum {
    MARK_BY_WALLS = 1 << 0,
    MARK_IN_CONTACT = 1 << 1,   /* it stays supported */
    MARK_MUST_PREDICT = 1 << 2, /* it may have an event in this tick however slow it is */
    MARK_DULL = 1 << 3,         /* it is linked to a ball that it would not bounce well from */
    MARK_LOADED = 1 << 4,       /* one of its links carries a load */
    MARK_WEDGED = 1 << 5,       /* and so does another */
    MARK_ON_MOVING_WALL = 1 << 6,
    MARK_WAKES = 1 << 7 /* a sleeper */
};

/* Bodies. For a wall, `b` is the number of bodies plus its index in `wall_links`. */
typedef struct link_ends {
    uint32_t a, b;
} link_ends;

/* How a link starts its tick. */
typedef enum link_onset {
    ONSET_IDLE,
    ONSET_CLOSING, /* it may close its gap in the tick */
    ONSET_LOADED,
} link_onset;

/* Two things near enough to touch in this tick. Impulses are per tick, over the reduced mass. The solver moves each row
 * of four to and from its lanes as a whole. */
typedef struct contact_link {
    link_ends ends;
    uint32_t partner;
    bool left_out; /* an event will take it */
    bool touching;
    bool is_dull;
    uint8_t onset; /* a link_onset */

    float offset_x, offset_y;
    float start_gap;
    float reach; /* the sum of the radii */

    float smaller; /* of the radii */
    float share;   /* of an impulse that `a` takes */
    float friction, rolling_resistance;

    float gap; /* at the start, and after the solve at the end */
    float normal_impulse, tangent_impulse, rolling_impulse;
} contact_link;

_Static_assert(sizeof(contact_link) == 4 * sizeof(float4), "a link is four rows");

typedef struct wall_link {
    uint32_t link;
    uint32_t color, rank; /* which place it has among the links of its colour */
    bool at_end;          /* at the start */
    bool was_hidden;      /* by another piece, at some time in the tick */
    vec2 center;          /* the ball's at the start, in the image that meets the piece */
    double event_speed;   /* a faster approach is left out */
    double push;          /* the speed at which the wall comes on, at the end */
    contact_link draft;
} wall_link;

/* Bodies in a row that are in one share and one island, and their links. */
typedef struct stretch {
    uint32_t first_body, end_body;
    uint32_t first_link, end_link;
    uint32_t island;
    float strain, deepest; /* as for an island */
    uint8_t substeps, needs;
} stretch;

/* What the law of motion keeps for a body, where it has segments. */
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
    uint8_t substeps, group, needs;
    bool grounded; /* it is near a wall, or on a surface */
    bool driven;   /* by a wall that moves */
    bool restless;
} island;

enum {
#ifdef CAROM_HAVE_THREADS
    MOST_SHARES = 8,
#else
    MOST_SHARES = 1,
#endif
    MOST_LINKS = 1 << 27
};

typedef struct share {
    _Alignas(64) uint32_t first_body;
    uint32_t end_body;
    uint32_t first_link, end_link, link_limit;
    uint32_t crossing_count; /* in `crossings`, from `first_link` on */
    uint32_t first_stretch, end_stretch;
    slot_list nearby;
    uint64_t candidates;
    size_t dead_records;
    uint32_t ball_hits, wall_hits; /* that its links have absorbed */
    bool is_full, wakes, wraps_stamp, outgrows_floats;
} share;

typedef struct tick_space {
    share shares[MOST_SHARES];
    int share_count;
    int share_limit, limited_ticks; /* the limit holds for so many more ticks */
    team *crew;
    carom_world *world;
    double unit, to_speed; /* a length, and what turns a velocity into units a tick */
    ARRAY(body) bodies;
    slot_list slots; /* by body, as are the next four */
    ARRAY(uint8_t) marks;
    slot_list parents;  /* a lower body of its island, or itself; in the end the first of a stretch */
    slot_list colors;   /* a bit for each that its links have */
    ARRAY(vec2) totals; /* its links' part of the world's virial and impulse on the bounds */
    ARRAY(stretch) stretches;
    ARRAY(contact_link) links; /* a blank for each share, and then each share's with a gap after them */
    ARRAY(link_ends) ends;     /* of the links again */
    slot_list crossings;
    slot_list flying;   /* the bodies whose islands are not grounded */
    size_t spare_links; /* room for each body, beyond the usual */
    ARRAY(wall_link) wall_links;
    ARRAY(island) islands;
    ARRAY(footing) footings;  /* by body, if there is a surface */
    ARRAY(float4) velocities; /* x, y, rim speed and 1 / inertia of each body, then each wall link's surface */
    ARRAY(float4) travels;    /* x and y since the start */
    slot_list group_bodies;
    slot_list group_walls; /* in `wall_links` */
    slot_list colored;     /* the group's links, colour by colour */
    ARRAY(wall_gap) touches;
    ARRAY(partial_forecast) forecasts;
    ARRAY(uint8_t) batches;
    contact_list records; /* the next tick's awake ones, each body's where its links are */
    bool failed;          /* memory ran out, or else the next holds */
    bool outgrows_floats;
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

/* Starts the bodies' paths for the tick, or sends them to flight or to sleep. */
void crm_store_bodies(tick_space *space);

/* Posts the next events of the bodies that may have any. */
void crm_predict_bodies(tick_space *space);

/* Stops the walls that crush. */
void crm_find_jams(tick_space *space);

/* Turns the links into records for the next tick, and reports the contacts that begin and end. There must be room. Each
 * body is yet to take up its own. */
void crm_keep_records(tick_space *space);

/* Whether a solved link has absorbed a hit in this tick, and that hit's event. The first is a quick sieve. */
static inline bool may_have_absorbed(const contact_link *joint)
{
    return (joint->onset == ONSET_CLOSING) | ((joint->onset == ONSET_IDLE) & (joint->normal_impulse > 0));
}

bool crm_find_absorbed_hit(const tick_space *space, const contact_link *joint, carom_event *hit);

/* Counts and reports those hits, and the contacts that begin and end. The first makes room for the second. */
bool crm_reserve_reports(tick_space *space);
void crm_report_contacts(tick_space *space);

/* Moves the records of a ball that has fallen asleep to the resting ones. */
void crm_rest_records(carom_world *world, uint32_t slot);

/* Closes up the records of sleepers that have woken, once that is worth a pass over the balls. */
void crm_tidy_resting_records(carom_world *world);

/* Constant without threads, which leaves out the code for them. */
static inline int count_shares(const tick_space *space)
{
    return MOST_SHARES > 1 ? space->share_count : 1;
}

static inline uint32_t count_crossings(const share *part)
{
    return MOST_SHARES > 1 ? part->crossing_count : 0;
}

static inline const contact_link *crossing_link(const tick_space *space, const share *part, uint32_t index)
{
    return &space->links.items[space->crossings.items[part->first_link + index]];
}

static inline bool is_wall_link(const contact_link *joint)
{
    return (joint->partner & PARTNER_WALL) != 0;
}

static inline wall_link *wall_link_of(const tick_space *space, const contact_link *joint)
{
    return &space->wall_links.items[joint->ends.b - space->bodies.count];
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
    space->marks.items[index] |= (uint8_t)mark;
}

/* The cap is far past any speed at which contact could last, and keeps squares from overflowing. */
static inline float solver_speed(const tick_space *space, double speed)
{
    double scaled = speed * space->to_speed;
    return UNLIKELY(fabs(scaled) > 1e15) ? (float)copysign(1e15, scaled) : (float)scaled;
}

/* A body's change of velocity over the tick, and how far it goes. */
static inline vec2 body_gain(const tick_space *space, const island *home, uint32_t index)
{
    vec2 start = vec2_sub(space->bodies.items[index].velocity, home->drift);
    float4 end = space->velocities.items[index];
    vec2 gain = {(double)end[0] - solver_speed(space, start.x), (double)end[1] - solver_speed(space, start.y)};
    return vec2_add_scaled(vec2_negate(home->velocity_error), gain, space->unit * space->world->derived.tick_rate);
}

static inline vec2 body_travel(const tick_space *space, const island *home, uint32_t index)
{
    float4 travel = space->travels.items[index];
    vec2 drifted = vec2_sub(vec2_scale(home->drift, tick_of(space->world)), home->travel_error);
    return vec2_add_scaled(drifted, (vec2){travel[0], travel[1]}, space->unit);
}

#endif
