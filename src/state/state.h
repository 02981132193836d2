/* The world as the engine sees it.
 *
 * The stored state decides the future, and is what clones and snapshots copy. The indexes are derived from it: they may
 * be dropped and rebuilt at any moment without changing a bit of the result. Times are local, from `epoch`. */
#ifndef CAROM_STATE_STATE_H
#define CAROM_STATE_STATE_H

#include "base/error.h"
#include "base/name_table.h"
#include "body/ball.h"
#include "body/cabinet.h"
#include "body/wall.h"
#include "index/calendar.h"
#include "index/grid.h"
#include "math/box_tree.h"
#include "math/ordered_set.h"

#include <carom/action.h>
#include <carom/event.h>
#include <carom/pinball.h>
#include <carom/world.h>

/* Speeds that differ by less than this share of their size are equal but for rounding. */
#define SPEED_ROUNDING 0x1p-46

/* An acceleration at a smaller angle to a face is along it. */
#define DIRECTION_ROUNDING 0x1p-40

#define USUAL_TICK (1.0 / 60)

/* A gap under this many radii is a touch, for the purpose of solving hits together. */
#define TOUCH_GAP 1e-9

typedef ARRAY(uint32_t) slot_list;
typedef ARRAY(contact_record) record_list;

/* For qsort(). */
static inline int compare_slots(const void *a, const void *b)
{
    return (*(const uint32_t *)a > *(const uint32_t *)b) - (*(const uint32_t *)a < *(const uint32_t *)b);
}

/* A ball that touches a piece of a sensor. */
typedef struct sensing {
    uint32_t slot, piece;
} sensing;

/* A piece, and what to add to a ball's position to meet it across periodic edges. */
typedef struct piece_image {
    uint32_t piece;
    vec2 shift;
} piece_image;

typedef struct world_totals {
    uint64_t ball_hits, wall_hits, stalls, jams, ticks, pocketed;
    double virial, bounds_impulse;
} world_totals;

typedef struct world_clock {
    double now;
    double epoch;
    double time;       /* as the caller sees it */
    double tick_end;   /* of the tick under way, or else the earliest start of the next */
    double window_end; /* hits are counted over windows of at most a tick */
    uint32_t window;
    uint64_t window_hits;
    uint64_t hits_since_rebase;
} world_clock;

/* What the indexes have cost since they were last looked at. */
typedef struct index_load {
    uint64_t searches, candidates, crossings;
    uint64_t idle_crossings; /* since the last hit or tick */
    uint64_t progress;       /* hits and ticks, at the last look */
    double cell_width;       /* that the next grid should have; 0: to be estimated */
} index_load;

/* Flight in which nothing has been hit, over as many calls as it has lasted. */
typedef struct idle_flight {
    uint64_t progress;   /* hits and ticks, when it began */
    double epoch, start; /* the clock then */
    uint64_t work;
} idle_flight;

/* A ball that an edit has moved or enlarged, or that was moved to make room. */
typedef struct placing {
    carom_ball_id id;
    carom_ball_id overlapped; /* a ball that it was put into, wherever making room has left the two; or CAROM_NO_ID */
    bool displaced;           /* out of an overlap, which leaves a small gap */
} placing;

/* What edits have done since the world last advanced, and the caller has yet to hear of. It is stored state, so that a
 * copy reports what the original does. */
typedef struct edit_log {
    ARRAY(carom_event) events; /* of every type; one that has been read has the type 0 */
    size_t next_event;         /* none before this is both unread and in the event mask */
    ARRAY(placing) placed;
    carom_ball_id first_added; /* the balls from this id on are new */
} edit_log;

/* The touches that have been reported and that the solver does not look after. See flight/touches.h. */
typedef struct touch_log {
    ordered_set pairs;
    double next_review, last_stir;
} touch_log;

/* Bounds on the balls as they were given, which say when to check that doubles can follow them. */
typedef struct ball_extremes {
    double speed, distance, radius; /* the greatest, the greatest and the least; all zero if they are not known */
} ball_extremes;

struct carom_world {
    /* Stored state. */
    ball *balls;
    ball_details *details;
    carom_ball_id *ids;
    ball_label *labels;     /* may be NULL */
    ball_support *supports; /* may be NULL */
    ball_roll *rolls;       /* may be NULL */
    uint32_t slot_count, slot_capacity;
    carom_ball_id next_ball_id;
    world_clock clock;
    world_totals totals;
    carom_world_def settings;
    bool has_table, has_playfield;
    carom_table_def table;
    carom_playfield_def playfield;
    cabinet cabinet;
    ARRAY(wall) walls;
    ARRAY(piece) pieces;
    carom_wall_id next_wall_id;
    slot_list listed; /* the balls that the next tick looks at, with room for all */
    record_list awake_records, resting_records;
    ordered_set sensings, sensings_by_piece; /* by slot and piece, and the same by piece and slot */
    ordered_set actions;                     /* by time and serial; each item is a carom_action that the world owns */
    uint64_t action_serial;
    edit_log edits;
    touch_log touches;

    /* Counts and copies, kept in step with the stored state. */
    size_t ball_count, supported_count, asleep_count, layered_count;
    size_t wall_count, piece_count; /* that are not removed or the bounds */
    size_t dead_records;            /* among the resting ones */
    ordered_set moving_walls; /* and the parts that wait: by the time that they are due, and then the last first */
    double next_leg_end;
    bool periodic, boxed, falling;
    vec2 period, inverse_period;
    vec2 accelerations[BALL_STATE + 1]; /* by a ball's state */
    vec2 steady_gravity;                /* along the plane, with a playfield's slope */
    vec2 gravity;                       /* and with the shaking of its cabinet */
    surface_law surface;
    material inherited, inherited_at_walls;
    double tick_rate, tick_fall; /* 1 / tick, and the speed that gravity adds in one */
    name_table names;            /* a ball's id, or -1 minus a wall's */

    /* Indexes. With `flat`, the world is small enough to test everything against everything. */
    bool grid_ready, calendar_ready, flat;
    calendar calendar;
    box_tree still_pieces, travelling_pieces;
    ARRAY(struct cached_pieces) piece_cache;
    uint32_t piece_cache_age;
    box wall_bounds; /* round every piece that has been in the trees */
    index_load load;
    idle_flight idle;
    ball_extremes extremes;
    double greatest_extent; /* of a wall, or more */

    /* The call under way. */
    bool halt; /* the flight loop must hand back */
    bool advancing, rebase_due, stopped, watch_rest;
    uint32_t unresolved; /* a ball whose hit is past what doubles resolve, and was not carried out */
    uint32_t stop_events;
    carom_ball_id stop_ball;
    uint64_t work;
    sensing arrival;        /* a ball that the flight loop hands over to the pocket or the part that it has reached */
    bool is_unseen;         /* nothing will read its balls' angles and orientations */
    uint32_t restless_slot; /* where the last search for a moving ball ended */

    /* Scratch space. */
    uint32_t *nearby;     /* room for a gather of every ball */
    uint32_t *scratch_of; /* by slot; all zero between uses */
    ARRAY(piece_image) nearby_pieces;
    struct cluster *cluster;
    struct tick_space *tick_space;

    ARRAY(carom_event) events; /* unread from `next_event` */
    size_t next_event;
    uint64_t events_dropped;
    uint64_t separations; /* see carom_stats */
    ordered_set pocketed; /* by id, those whose events may be unread; each item is a carom_ball_def that it owns */
    memory heap;
    grid grid;
};

static inline double tick_of(const carom_world *world)
{
    return world->settings.tick > 0 ? world->settings.tick : USUAL_TICK;
}

static inline uint64_t progress_of(const carom_world *world)
{
    return world->totals.ball_hits + world->totals.wall_hits + world->totals.ticks;
}

/* How a ball moves at some time between its last event and its next. */
static inline path ball_path(const carom_world *world, const ball *subject, double time)
{
    /* A table, not a branch: in a pile it would be a guess each time. */
    vec2 acceleration = world->accelerations[subject->flags & BALL_STATE];
    if (UNLIKELY(world->surface.present)) {
        acceleration = world->rolls[subject - world->balls].course.acceleration;
    }
    return path_after((path){subject->position, subject->velocity, acceleration}, time - subject->time);
}

static inline vec2 ball_position(const carom_world *world, uint32_t slot)
{
    return ball_path(world, &world->balls[slot], world->clock.now).position;
}

static inline vec2 wrap_position(const carom_world *world, vec2 position)
{
    if (!world->periodic) {
        return position;
    }
    const carom_world_def *settings = &world->settings;
    return (vec2){wrap_coordinate(position.x, settings->bounds_min.x, settings->bounds_max.x),
                  wrap_coordinate(position.y, settings->bounds_min.y, settings->bounds_max.y)};
}

/* How many periods an offset is from its shortest image. */
static inline vec2 periods_in(const carom_world *world, vec2 offset)
{
    return (vec2){nearest_whole(offset.x * world->inverse_period.x), nearest_whole(offset.y * world->inverse_period.y)};
}

static inline vec2 less_periods(const carom_world *world, vec2 offset, vec2 periods)
{
    return (vec2){offset.x - periods.x * world->period.x, offset.y - periods.y * world->period.y};
}

static inline vec2 shortest_offset(const carom_world *world, vec2 from, vec2 to)
{
    vec2 offset = vec2_sub(to, from);
    return world->periodic ? less_periods(world, offset, periods_in(world, offset)) : offset;
}

static inline void drop_calendar(carom_world *world)
{
    world->calendar_ready = false;
    world->halt = true;
}

/* Must come before a ball's stamp goes up: when that comes round again, old entries could pass for live. */
static inline void allow_restamp(carom_world *world, const ball *subject)
{
    if (UNLIKELY(subject->stamp == UINT16_MAX)) {
        drop_calendar(world);
    }
}

/* Makes every prediction about a ball stale. */
static inline void restamp(carom_world *world, ball *subject)
{
    allow_restamp(world, subject);
    subject->stamp++;
}

/* The part of bring_up_to_date() that a surface adds. */
void crm_bring_spin_up_to_date(carom_world *world, uint32_t slot);

/* Changes nothing but the ball itself. */
static inline void store_present_motion(carom_world *world, ball *subject)
{
    if (subject->time != world->clock.now) {
        if (UNLIKELY(world->surface.present)) {
            crm_bring_spin_up_to_date(world, (uint32_t)(subject - world->balls));
        }
        path motion = ball_path(world, subject, world->clock.now);
        subject->position = wrap_position(world, motion.position);
        subject->velocity = motion.velocity;
        subject->time = world->clock.now;
    }
}

/* Stores a ball's motion as of now. That rounds, so it may be done only at the ball's own events. */
static inline void bring_up_to_date(carom_world *world, ball *subject)
{
    store_present_motion(world, subject);
    restamp(world, subject);
}

static inline void set_spin(carom_world *world, uint32_t slot, double spin)
{
    ball_details *details = &world->details[slot];
    details->phase += (details->spin - spin) * world->clock.now;
    details->spin = spin;
}

static inline bool balls_meet(const carom_world *world, uint32_t a, uint32_t b)
{
    unsigned flags = world->balls[a].flags | world->balls[b].flags;
    return (flags & (BALL_LAYERED | BALL_HELD)) == 0 ||
           ((flags & BALL_HELD) == 0 && layers_meet(world->details[a].layering, world->details[b].layering));
}

static inline material material_between(const carom_world *world, uint32_t a, uint32_t b)
{
    if (((world->balls[a].flags | world->balls[b].flags) & BALL_OWN_MATERIAL) == 0) {
        return world->inherited;
    }
    return mix_materials(world->details[a].surface, world->details[b].surface, world->inherited);
}

static inline wall *wall_of(const carom_world *world, uint32_t piece_index)
{
    return &world->walls.items[world->pieces.items[piece_index].wall];
}

static inline set_key moving_wall_key(const carom_world *world, const wall *subject)
{
    return (set_key){subject->listed_due, UINT32_MAX - (uint32_t)(subject - world->walls.items)};
}

static inline wall *moving_wall(const carom_world *world, const set_node *node)
{
    return &world->walls.items[UINT32_MAX - node->key.minor];
}

static inline bool piece_is_solid(const carom_world *world, uint32_t piece_index)
{
    return world->pieces.items[piece_index].role == ROLE_SOLID;
}

static inline bool ball_meets_wall(const carom_world *world, uint32_t slot, const wall *owner)
{
    return owner == world->walls.items || layers_meet(world->details[slot].layering, wall_layering(owner));
}

static inline material material_against(const carom_world *world, uint32_t slot, const wall *owner)
{
    return mix_materials(world->details[slot].surface, wall_surface(owner), world->inherited_at_walls);
}

static inline carom_wall_id piece_wall_id(const carom_world *world, uint32_t piece_index)
{
    return piece_index < SIDE_COUNT ? CAROM_BOUNDS_LEFT - (carom_wall_id)piece_index : wall_of(world, piece_index)->id;
}

static inline contact_record *records_of(const carom_world *world, const ball_support *support)
{
    const record_list *list = support->records_rest ? &world->resting_records : &world->awake_records;
    return support->record_count > 0 ? list->items + support->first_record : NULL;
}

static inline void drop_indexes(carom_world *world)
{
    world->grid_ready = false;
    drop_calendar(world);
}

#endif
