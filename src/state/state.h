/* The world as the engine sees it.
 *
 * The stored state decides the future, and is what clones and snapshots copy. The indexes are derived from it: they may
 * be dropped and rebuilt at any moment without changing a bit of the result. Times are local, from `epoch`. */
#ifndef CAROM_STATE_STATE_H
#define CAROM_STATE_STATE_H

#include "base/error.h"
#include "base/name_table.h"
#include "base/tuning.h"
#include "body/ball.h"
#include "body/plane.h"
#include "body/tether.h"
#include "body/traits.h"
#include "body/wall.h"
#include "index/calendar.h"
#include "index/grid.h"
#include "math/box_tree.h"
#include "math/ordered_set.h"

#include <carom/action.h>
#include <carom/event.h>
#include <carom/pinball.h>
#include <carom/world.h>

typedef ARRAY(uint32_t) slot_list;
typedef ARRAY(stored_contact) contact_list;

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
    uint64_t ball_hits, wall_hits, stalls, jams, ticks, pocketed, off_table;
    double virial, bounds_impulse;
    /* In a world that is measuring: */
    double stress_start;    /* in the caller's time */
    double contact_flux[4]; /* offset times impulse, summed over contacts of balls since then */
    double flux[3];         /* what to add to that of the balls' journeys, to get the sum since then */
} world_totals;

typedef struct world_clock {
    double now;
    double epoch;
    double time;               /* as the caller sees it */
    double tick, natural_tick; /* see resting/tick_length.c; 0 until they are chosen */
    double pull;         /* where there are forces: the strongest on the balls that the natural tick was chosen for */
    uint32_t easy_ticks; /* for so many in a row, one twice as long would have done */
    double tick_end;     /* of the tick under way, or else the earliest start of the next */
    double window_end;   /* hits are counted over windows of at most a tick */
    uint32_t window;
    uint64_t hits_since_rebase;
    double thermostat_due;  /* in the caller's time */
    double thermostat_wait; /* from its last turn until then; 0 before the first */
} world_clock;

/* What the indexes have cost since they were last looked at. */
typedef struct index_load {
    uint64_t searches, candidates, crossings;
    int64_t volley_credit;   /* what volleys have saved of late */
    uint64_t idle_crossings; /* since the last hit or tick */
    uint64_t progress;       /* hits and ticks, at the last look */
    double cell_width;       /* that the next grid should have; 0: to be estimated */
} index_load;

/* A stretch of work that has gained little time, over as many calls as it has lasted. */
typedef struct slow_stretch {
    uint64_t progress;   /* hits and ticks, when it began */
    double epoch, start; /* the clock then */
    uint64_t work;
} slow_stretch;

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

/* The touches that have been reported and that the solver does not look after. See report/touches.h. */
typedef struct touch_log {
    ordered_set pairs;
    double next_review, last_stir;
} touch_log;

/* When the jammed walls are next looked at: soon after anything has stirred, and ever more seldom while nothing does.
 */
typedef struct jam_watch {
    double next_review, last_stir;
    double earliest;       /* a review that was dear puts off the next: until this time, */
    uint64_t progress_due; /* or for a wall that still moves, until so many hits and ticks */
    bool any, is_stirred;
} jam_watch;

/* Bounds on the balls as they were given, which say when to check that doubles can follow them. */
typedef struct ball_extremes {
    double speed, distance, radius; /* the greatest, the greatest and the least; all zero if they are not known */
} ball_extremes;

/* How many balls there are. Slots include slot 0 and the holes that removed balls leave. */
typedef struct ball_census {
    uint32_t slots, capacity;
    carom_ball_id next_id;
    size_t balls, supported, asleep, layered;
    size_t riding, resting; /* the second are among the first */
    size_t pinned;          /* among the supported */
} ball_census;

/* What the plane is: open air, a table or a playfield. */
typedef struct world_plane {
    const plane_kind *kind; /* NULL for open air */
    carom_table_def table;
    carom_playfield_def playfield;
    cabinet cabinet;
} world_plane;

/* An ARRAY of the walls in the order of their ids, with the bounds first. Removed ones stay until they are repacked. */
typedef struct wall_store {
    wall *items;
    size_t count, capacity;
    size_t live; /* that are not removed or the bounds */
    carom_wall_id next_id;
    ordered_set moving; /* walls that move and parts that wait, by the time that they are due; ties go last first */
    double next_due;
    double greatest_extent;                             /* an upper bound on every wall's `extent` */
    uint32_t first_zone, first_attractor, first_raised; /* the latest of each, or 0 */
    double highest; /* no raised one has its foot, or a top that it was given, above this */
} wall_store;

/* Likewise for their pieces. */
typedef struct piece_store {
    wall_piece *items;
    size_t count, capacity;
    size_t live;
} piece_store;

/* Lasting contacts. Each ball's are a run in one of the two lists. */
typedef struct contact_store {
    slot_list listed;            /* the balls that the next tick looks at, with room for all */
    contact_list awake, resting; /* those that the last tick wrote, and those of balls that have slept since */
    size_t dead;                 /* resting contacts that no ball owns any more */
} contact_store;

/* Which balls touch which pieces of sensors: by slot and piece, and the same by piece and slot. */
typedef struct sensing_store {
    ordered_set by_ball, by_piece;
} sensing_store;

/* An ARRAY of the tethers in the order of their ids, from index 1. Removed ones stay until they are the greater part.
 */
typedef struct tether_store {
    tether *items;
    size_t count, capacity;
    size_t live;
    carom_tether_id next_id;
    name_table names;
} tether_store;

typedef struct action_store {
    ordered_set queue; /* by time and serial; each item is a carom_action that the world owns */
    uint64_t serial;
} action_store;

/* The settings, in the form that the engine needs. */
typedef struct derived_settings {
    bool periodic, boxed;
    vec2 period, inverse_period;
    material_values inherited, inherited_at_walls; /* what two sides that inherit make */
    material_values of_balls; /* what one ball inherits, which differs only if the world multiplies */
    combine_rules rules;
    double tick_rate, tick_fall;    /* 1 / tick, and the speed that gravity adds in one */
    double natural_rate, rest_fall; /* the same for the natural tick */
} derived_settings;

/* The friction of a bed: a table's cloth or a playfield, on which balls lie. All zero if there is none. */
typedef struct bed_friction {
    double gravity;     /* onto the bed */
    double slide, roll; /* the decelerations that the two frictions give */
    double spin_decay;
} bed_friction;

#define NO_PIECE UINT32_MAX

/* What lets balls leave a bed. All zero if they cannot. */
typedef struct air_rules {
    bool jumps;         /* on a table */
    bool has_heights;   /* that, or a playfield has levels */
    double restitution; /* of the slate or the playfield */
    box open_cloth;     /* a ball that comes down in here can only come down on the slate */
} air_rules;

/* How balls move between events. Only src/motion and the plane's kind write this. */
typedef struct world_motion {
    const struct motion_law *law;       /* NULL for flight, where all balls share one parabola */
    vec2 accelerations[BALL_STATE + 1]; /* in flight, by a ball's state: gravity for a free one, and else none */
    vec2 steady_gravity;                /* that gravity, less any passing shake of the plane */
    bool falling;                       /* there is gravity along the plane */
    double resistance;                  /* the deceleration that the law can give a ball that slides */
    double roll_rise;                   /* a table's roll_friction_rise */
    bed_friction bed;
    air_rules air;
    ball_conditions usual; /* of every ball, in a world without forces */
} world_motion;

/* All that finds things quickly. With `flat`, the world is small enough to test everything against everything. */
typedef struct world_index {
    bool grid_ready, calendar_ready, flat;
    double short_search; /* if above 0, a flat world's forecasts look no further ahead than this */

    calendar calendar;
    box_tree still_pieces, travelling_pieces;
    ARRAY(struct cached_pieces) piece_cache;
    uint32_t piece_cache_age;
    ARRAY(struct piece_bundle) bundles;        /* in a flat world, in place of the trees */
    ARRAY(struct level_search) level_searches; /* emptied when a ramp, a floor or a field changes */
    box wall_bounds;                           /* round every piece that has been in the trees */
    index_load load;
    grid grid;
} world_index;

/* The call under way, and what one call leaves for the next that changes no result. */
typedef struct world_call {
    bool halt; /* the event loop must hand back */
    bool advancing, rebase_due, stopped, watch_rest;
    bool out_of_memory;  /* where no status could be returned */
    bool is_unseen;      /* nothing will read the balls' angles and orientations */
    uint32_t unresolved; /* a ball whose hit is past what doubles resolve, and was not carried out */
    uint32_t stop_events;
    carom_ball_id stop_ball;
    uint64_t work;
    sensing arrival; /* a ball that the event loop hands over to the wall that it has reached, or with NO_PIECE to the
                        plane */
    uint32_t restless_slot;  /* where the last search for a moving ball ended */
    slow_stretch idle, busy; /* with no hit, and with any number */
} world_call;

/* What past windows of tiles have shown. See tiles/tiling.h. */
typedef struct tile_history {
    double theory;      /* the hits a ball in a unit of time, by the last survey */
    double excess;      /* the true rate over that; 0 until it is known */
    double caution;     /* the share by which halos are wider than usual */
    double pause;       /* in windows */
    double resume_at;   /* in the caller's time */
    uint64_t review_at; /* the work at which that survey is out of date */
    uint64_t windows, failures;
} tile_history;

typedef struct world_scratch {
    uint32_t *nearby; /* room to gather every ball */
    uint32_t *marks;  /* by slot; all zero between uses */
    ARRAY(piece_image) pieces;
    struct cluster *cluster;
    struct tick_space *tick;
    struct rig *rig;
    struct tiling *tiling;
} world_scratch;

/* An ARRAY of the events of past advances. */
typedef struct event_buffer {
    carom_event *items;
    size_t count, capacity;
    size_t next; /* the first that is unread */
    uint64_t dropped;
    ordered_set pocketed; /* by id, the balls whose events may be unread; each item is a carom_ball_def that it owns */
} event_buffer;

struct carom_world {
    /* Stored. BALL_ARRAYS in ball_store.c lists the arrays, of which all but the first three are NULL until needed. */
    ball *balls;
    ball_details *details;
    carom_ball_id *ids;
    ball_label *labels;
    ball_support *supports;
    ball_course *courses;
    ball_ride *rides;
    ball_traits *traits;
    ball_journey *journeys;
    bool has_forces; /* something has called for the law of forces, which the world then keeps */
    bool has_levels; /* likewise for heights on a playfield. The world then has its rides */
    ball_census census;
    world_clock clock;
    world_totals totals;
    carom_world_def settings;
    world_plane plane;
    wall_store walls;
    piece_store pieces;
    contact_store contacts;
    sensing_store sensings;
    tether_store tethers;
    action_store actions;
    edit_log edits;
    touch_log touches;
    jam_watch jams;

    /* Derived from that. */
    derived_settings derived;
    world_motion motion;
    name_table names; /* a ball's id, or -1 minus a wall's */
    ball_extremes extremes;
    bool has_growth; /* false only if no ball grows, which saves looking at their traits */
    world_index index;

    /* This copy's own. */
    world_call call;
    world_scratch scratch;
    struct hit_journal *journal; /* NULL unless the world is one tile of another */
    tile_history tile_history;
    event_buffer events;
    uint64_t separations; /* see carom_stats */
    memory heap;
};

static inline double tick_of(const carom_world *world)
{
    return world->clock.tick > 0 ? world->clock.tick : USUAL_TICK;
}

/* The rules of lasting contact are stated in this, so that they hold however short the tick itself is. */
static inline double natural_tick_of(const carom_world *world)
{
    return world->clock.natural_tick > 0 ? world->clock.natural_tick : USUAL_TICK;
}

/* The acceleration that presses piles together. */
static inline double pile_gravity(const carom_world *world)
{
    return world->has_forces ? world->clock.pull : vec2_length(world->motion.steady_gravity);
}

static inline void derive_ticks(carom_world *world)
{
    double gravity = pile_gravity(world);
    world->derived.tick_rate = 1 / tick_of(world);
    world->derived.tick_fall = gravity * tick_of(world);
    world->derived.natural_rate = 1 / natural_tick_of(world);
    world->derived.rest_fall = gravity * natural_tick_of(world);
}

static inline double shortest_wait(const carom_world *world)
{
    return fabs(world->clock.now) * CLOCK_ROUNDING;
}

/* The time after a wait, which is later than now however short the wait. */
static inline double time_after(const carom_world *world, double wait)
{
    return world->clock.now + greater(wait, shortest_wait(world));
}

/* The present time as the caller counts it, to rounding. It does not depend on how the calls were sliced. */
static inline double outer_time(const carom_world *world)
{
    return world->clock.epoch + world->clock.now;
}

static inline uint64_t progress_of(const carom_world *world)
{
    return world->totals.ball_hits + world->totals.wall_hits + world->totals.ticks;
}

static inline vec2 wrap_position(const carom_world *world, vec2 position)
{
    if (!world->derived.periodic) {
        return position;
    }
    const carom_world_def *settings = &world->settings;
    return (vec2){wrap_coordinate(position.x, settings->bounds_min.x, settings->bounds_max.x),
                  wrap_coordinate(position.y, settings->bounds_min.y, settings->bounds_max.y)};
}

/* How many periods an offset is from its shortest image. */
static inline vec2 periods_in(const carom_world *world, vec2 offset)
{
    return (vec2){nearest_whole(offset.x * world->derived.inverse_period.x),
                  nearest_whole(offset.y * world->derived.inverse_period.y)};
}

static inline vec2 less_periods(const carom_world *world, vec2 offset, vec2 periods)
{
    return (vec2){offset.x - periods.x * world->derived.period.x, offset.y - periods.y * world->derived.period.y};
}

static inline vec2 shortest_offset(const carom_world *world, vec2 from, vec2 to)
{
    vec2 offset = vec2_sub(to, from);
    return world->derived.periodic ? less_periods(world, offset, periods_in(world, offset)) : offset;
}

static inline void drop_calendar(carom_world *world)
{
    world->index.calendar_ready = false;
    world->call.halt = true;
}

/* Must come before a ball's stamp goes up. When a stamp wraps round, old entries could pass for live ones. */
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

/* Counts a ball that rides. `sign` is 1, or -1 to take it out of the counts again. */
static inline void count_ride(carom_world *world, uint32_t slot, int sign)
{
    world->census.riding += (size_t)sign;
    world->census.resting += world->rides[slot].rests ? (size_t)sign : 0;
}

/* The state that callers see, to whom a ride is one kind of lasting contact. */
static inline carom_ball_state state_of(const carom_world *world, uint32_t slot)
{
    if (ball_rides(&world->balls[slot])) {
        return world->rides[slot].rests ? CAROM_BALL_ASLEEP : CAROM_BALL_SUPPORTED;
    }
    bool is_pinned = ball_is_supported(&world->balls[slot]) && world->supports[slot].pinned;
    return is_pinned ? CAROM_BALL_ASLEEP : (carom_ball_state)(world->balls[slot].flags & BALL_STATE);
}

/* The next of a ball's tethers after `last`, or with NULL its first. NULL after the last. The world must have traits.
 */
static inline tether *next_tether(const carom_world *world, uint32_t slot, const tether *last)
{
    uint32_t index = last == NULL ? world->traits[slot].first_tether : last->next[last->ends[0] != slot];
    return index != 0 ? &world->tethers.items[index] : NULL;
}

static inline bool is_tethered(const carom_world *world, uint32_t slot)
{
    return world->tethers.live > 0 && world->traits[slot].first_tether != 0;
}

bool crm_share_a_rod(const carom_world *world, uint32_t a, uint32_t b);

/* False for two balls that lie on different floors. */
static inline bool may_share_level(const carom_world *world, uint32_t a, uint32_t b)
{
    return !world->has_levels || world->courses[a].is_in_space || world->courses[b].is_in_space ||
           2 * fabs(world->courses[a].height - world->courses[b].height) <
               world->balls[a].radius + world->balls[b].radius;
}

static inline bool balls_meet(const carom_world *world, uint32_t a, uint32_t b)
{
    unsigned flags = world->balls[a].flags | world->balls[b].flags;
    return (flags & (BALL_LAYERED | BALL_HELD)) == 0 ||
           ((flags & BALL_HELD) == 0 && layers_meet(world->details[a].layering, world->details[b].layering) &&
            (world->tethers.live == 0 || !crm_share_a_rod(world, a, b)) && may_share_level(world, a, b));
}

static inline combine_rules rules_of(const carom_world *world, uint32_t slot)
{
    return world->traits != NULL ? world->traits[slot].rules : (combine_rules){0};
}

static inline bool has_rule(combine_rules rules)
{
    return (rules.restitution | rules.friction) != 0;
}

static inline material_values material_between(const carom_world *world, uint32_t a, uint32_t b)
{
    if (((world->balls[a].flags | world->balls[b].flags) & BALL_OWN_MATERIAL) == 0) {
        return world->derived.inherited;
    }
    if (UNLIKELY(world->traits != NULL || has_rule(world->derived.rules))) {
        combine_rules rules[] = {rules_of(world, a), rules_of(world, b), world->derived.rules};
        return crm_combine_materials(world->details[a].material, world->details[b].material, world->derived.of_balls,
                                     rules);
    }
    return mix_materials(world->details[a].material, world->details[b].material, world->derived.inherited);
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

/* As of the ball's last event. */
static inline bool is_at_height_of(const carom_world *world, uint32_t slot, const wall *owner)
{
    double radius = world->balls[slot].radius;
    return !UNLIKELY(world->has_levels) ||
           height_beyond_wall(&owner->def, world->courses[slot].height + radius, radius) == 0;
}

static inline bool ball_meets_wall(const carom_world *world, uint32_t slot, const wall *owner)
{
    return owner == world->walls.items ||
           (layers_meet(world->details[slot].layering, wall_layering(owner)) && is_at_height_of(world, slot, owner));
}

static inline material_values material_against(const carom_world *world, uint32_t slot, const wall *owner)
{
    combine_rules of_wall = {(uint8_t)owner->def.restitution_combine, (uint8_t)owner->def.friction_combine};
    if (UNLIKELY(world->traits != NULL || has_rule(of_wall) || has_rule(world->derived.rules))) {
        combine_rules rules[] = {rules_of(world, slot), of_wall, world->derived.rules};
        return crm_combine_materials(world->details[slot].material, wall_material(owner),
                                     world->derived.inherited_at_walls, rules);
    }
    return mix_materials(world->details[slot].material, wall_material(owner), world->derived.inherited_at_walls);
}

static inline carom_wall_id piece_wall_id(const carom_world *world, uint32_t piece_index)
{
    return piece_index < SIDE_COUNT ? CAROM_BOUNDS_LEFT - (carom_wall_id)piece_index : wall_of(world, piece_index)->id;
}

static inline stored_contact *contacts_of(const carom_world *world, const ball_support *support)
{
    const contact_list *list = support->contacts_rest ? &world->contacts.resting : &world->contacts.awake;
    return support->contact_count > 0 ? list->items + support->first_contact : NULL;
}

static inline void drop_indexes(carom_world *world)
{
    world->index.grid_ready = false;
    drop_calendar(world);
}

/* For code that cannot return a status. The predictions are made again, and an advance fails. */
static inline void note_out_of_memory(carom_world *world)
{
    world->call.out_of_memory = true;
    drop_calendar(world);
}

static inline bool ran_out_of_memory(const carom_world *world)
{
    return world->call.out_of_memory | world->index.calendar.broken;
}

/* Brings the next review of the logged touches forward. */
static inline void stir_touches(carom_world *world)
{
    touch_log *log = &world->touches;
    if (UNLIKELY(log->pairs.count > 0)) {
        double soon = world->clock.now + natural_tick_of(world);
        world->call.halt |= soon < log->next_review;
        log->next_review = lesser(log->next_review, soon);
        log->last_stir = world->clock.now;
    }
}

/* Something has changed its motion, so logged touches and jams may end. */
static inline void stir(carom_world *world)
{
    jam_watch *watch = &world->jams;
    stir_touches(world);
    if (UNLIKELY(watch->any)) {
        double soon = greater(time_after(world, natural_tick_of(world)), watch->earliest);
        world->call.halt |= soon < watch->next_review;
        watch->next_review = lesser(watch->next_review, soon);
        watch->last_stir = world->clock.now;
        watch->is_stirred = true;
    }
}

#endif
