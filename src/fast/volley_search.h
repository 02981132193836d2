/* The second step of a volley: the bounces, and then the searches, each in a lane of its own. The plain twin is
 * detect/predict.c. */
#ifndef CAROM_FAST_VOLLEY_SEARCH_H
#define CAROM_FAST_VOLLEY_SEARCH_H

#include "fast/volley.h"

/* Lanes that need more than wide_search() does, as bits. */
typedef struct search_doubts {
    unsigned redo;  /* a neighbour has been hit since, two are met at once, one is due already, or one touches that
                       should not */
    unsigned walls; /* a wall may be near */
} search_doubts;

/* False only in the lanes whose balls keep clear of the sides of the box for a duration. */
ALWAYS_INLINE wide_long may_touch_sides(const carom_world *world, wide_ball own, wide_double duration, world_kind kind)
{
    vec2 low = world->settings.bounds_min;
    vec2 high = world->settings.bounds_max;
    wide_vec2 start = own.position;
    wide_vec2 end = start;
    wide_advance(&end, &own.velocity, duration, gravity_of(world), kind);
    wide_double reach = GRID_REACH * own.radius;
    if (kind.falling) { /* the most that a parabola strays from its chord */
        reach += 0.125 * vec2_taxicab(gravity_of(world)) * duration * duration;
    }
    wide_double x = wide_min(wide_min(start.x, end.x) - low.x, high.x - wide_max(start.x, end.x));
    wide_double y = wide_min(wide_min(start.y, end.y) - low.y, high.y - wide_max(start.y, end.y));
    return ~(wide_long)(wide_min(x, y) > reach);
}

/* As forecast_crossing() and cell_may_be_near_walls(), for the searches from `first` on. Returns the lanes by walls. */
ALWAYS_INLINE unsigned wide_crossings(const carom_world *world, const grid_level *level, const search_list *list,
                                      size_t first, wide_ball own, world_kind kind, wide_double meeting,
                                      wide_double *time, wide_long *partner)
{
    const grid *space = &world->index.grid;
    wide_long cells;
    memcpy(&cells, list->cells + first, sizeof cells);
    wide_vec2 place = {wide_of_whole(cells & UINT16_MAX), wide_of_whole((wide_long)((wide_unsigned)cells >> 16))};
    vec2 size = level->size;
    wide_double now = wide_load(list->times + first);
    if (!kind.just_hit) {
        wide_advance(&own.position, &own.velocity, now - own.time, gravity_of(world), kind);
    }
    wide_vec2 center = {space->origin.x + (place.x + 0.5) * size.x, space->origin.y + (place.y + 0.5) * size.y};
    center.x +=
        level->span.x * (((own.position.x - center.x) * level->inverse_span.x + ROUNDING_SHIFT) - ROUNDING_SHIFT);
    center.y +=
        level->span.y * (((own.position.y - center.y) * level->inverse_span.y + ROUNDING_SHIFT) - ROUNDING_SHIFT);
    wide_vec2 offset = {own.position.x - center.x, own.position.y - center.y};

    wide_long back_x;
    wide_long back_y;
    vec2 pull = kind.falling ? gravity_of(world) : (vec2){0, 0};
    wide_double x = wide_time_to_leave(offset.x, own.velocity.x, pull.x, wide_broadcast(0.5 * size.x), now, &back_x);
    wide_double y = wide_time_to_leave(offset.y, own.velocity.y, pull.y, wide_broadcast(0.5 * size.y), now, &back_y);
    wide_long along_y = (wide_long)(y < x);
    *time = wide_max(now + wide_min(x, y), now);
    *partner = PARTNER_CROSSING + (along_y & 2) - ((along_y & back_y) | (~along_y & back_x));

    wide_long by_walls = {0};
    if (UNLIKELY(world->pieces.live > 0)) {
        box walls = world->index.wall_bounds;
        wide_double reach = HALF_CELL * size.x + GRID_REACH * own.radius;
        by_walls = kind.periodic ? ~by_walls
                                 : (wide_long)((center.x - reach <= walls.max.x) & (center.x + reach >= walls.min.x) &
                                               (center.y - reach <= walls.max.y) & (center.y + reach >= walls.min.y));
    }
    if (!kind.periodic && world->derived.boxed) {
        by_walls |= may_touch_sides(world, own, wide_min(*time, meeting) - now, kind);
    }
    return wide_bits(by_walls);
}

/* Finds the next crossing or meeting of a ball for the searches from `first` on, one in each lane. */
ALWAYS_INLINE search_doubts wide_search(const carom_world *world, const grid_level *level, search_list *list,
                                        size_t first, world_kind kind)
{
    wide_ball own = wide_load_balls(world, list->slots + first, 1);
    wide_double now = wide_load(list->times + first);
    uint32_t longest = 0;
    for (size_t lane = 0; lane < DOUBLE_LANES; lane++) {
        longest = list->sizes[first + lane] > longest ? list->sizes[first + lane] : longest;
    }
    wide_double least = wide_broadcast(INFINITY);
    wide_double runner_up = least;
    wide_double latest = own.time;
    wide_double closest = least;
    wide_long place = {0};
    const uint32_t *row = list->neighbours[first];
    for (const uint32_t *end = row + longest; row < end; row++) {
        wide_ball other = wide_load_balls(world, row, VOLLEY_NEIGHBOURS);
        wide_meeting found = wide_meet(world, own, other, now, kind);
        closest = wide_min(found.excess, closest);
        latest = wide_max(latest, other.time);
        place = (place - 1) & ~(wide_long)(found.time < least); /* 0 at a new best, and then -1, -2 and so on */
        runner_up = wide_min(runner_up, wide_max(least, found.time));
        least = wide_min(least, found.time);
    }
    wide_double crossing;
    wide_long way_out;
    unsigned by_walls = wide_crossings(world, level, list, first, own, kind, least, &crossing, &way_out);
    wide_long sooner = (wide_long)(least < crossing);
    place = (place + (int64_t)longest - 1) & sooner;
    way_out &= ~sooner;
    for (size_t lane = 0; lane < DOUBLE_LANES; lane++) {
        uint32_t met = list->neighbours[first + lane][place[lane]];
        list->partners[first + lane] = way_out[lane] != 0 ? (uint32_t)way_out[lane] : met;
        list->partner_stamps[first + lane] = world->balls[met].stamp;
    }
    wide_double next = wide_min(least, crossing);
    memcpy(list->next_times + first, &next, sizeof next);
    wide_long redo = (wide_long)(latest > now) | (wide_long)(least <= now) | (sooner & (wide_long)(runner_up == least));
    if (kind.just_hit) {
        wide_double reach = own.radius + world->index.grid.largest;
        redo |= (wide_long)(closest < TOUCH_EXCESS * (reach * reach));
    }
    return (search_doubts){wide_bits(redo), by_walls};
}

/* Makes the first `count` searches of a list, and brings the horizon forward to the earliest event that they find. */
ALWAYS_INLINE void make_searches(carom_world *world, volley *run, search_list *list, size_t count, world_kind kind)
{
    for (size_t i = list->count; i % DOUBLE_LANES != 0; i++) { /* spare lanes repeat the last */
        list->slots[i] = list->slots[i - 1];
        list->times[i] = list->times[i - 1];
        list->cells[i] = list->cells[i - 1];
        list->sizes[i] = 0;
        memset(list->neighbours[i], 0, sizeof list->neighbours[i]);
    }
    uint8_t redo[VOLLEY_ROOM / DOUBLE_LANES];
    uint8_t doubtful[VOLLEY_ROOM / DOUBLE_LANES];
    for (size_t first = 0; first < count; first += DOUBLE_LANES) {
        search_doubts doubts = wide_search(world, run->level, list, first, kind);
        redo[first / DOUBLE_LANES] = (uint8_t)doubts.redo;
        doubtful[first / DOUBLE_LANES] = (uint8_t)(doubts.redo | doubts.walls);
    }
    for (size_t i = count; i % DOUBLE_LANES != 0; i++) {
        list->next_times[i] = INFINITY;
    }
    wide_double horizon = wide_broadcast(run->horizon);
    for (size_t first = 0; first < count; first += DOUBLE_LANES) {
        for (unsigned lanes = doubtful[first / DOUBLE_LANES]; lanes != 0; lanes &= lanes - 1) {
            size_t lane = (size_t)__builtin_ctz(lanes);
            if (first + lane < count) {
                (redo[first / DOUBLE_LANES] >> lane & 1 ? crm_search_again : crm_search_walls)(world, run, list,
                                                                                               first + lane);
            }
        }
        horizon = wide_min(horizon, wide_load(list->next_times + first));
    }
    run->horizon = wide_least(horizon)[0];
}

/* Moves the balls of the hits, up to one that is not plain. */
ALWAYS_INLINE void bounce_all(carom_world *world, volley *run, world_kind kind)
{
    const search_list *list = &run->after_hits;
    plain_hit *hit = run->hits;
    for (size_t i = 0, count = list->count; i < count; i += 2, hit++) {
        world->clock.now = list->times[i];
        if (UNLIKELY(!begin_plain_hit(world, list->slots[i], list->slots[i + 1], kind, hit))) {
            run->horizon = list->times[i];
            break;
        }
        hit->before[0].stamp--; /* they went up as the hit was taken */
        hit->before[1].stamp--;
        /* Only balls that part need no test against each other. */
        double2 parting = double2_load(&world->balls[list->slots[i + 1]].velocity) -
                          double2_load(&world->balls[list->slots[i]].velocity);
        if (UNLIKELY(!(double2_dot(parting, double2_load(&hit->done.offset)) >= 0))) {
            take_back(world, hit);
            run->horizon = list->times[i];
            break;
        }
    }
    run->bounced = (size_t)(hit - run->hits);
}

/* Moves the balls and makes the searches. */
ALWAYS_INLINE void work_out_as(carom_world *world, volley *run, world_kind kind)
{
    bounce_all(world, run, kind);
    make_searches(world, run, &run->others, run->others.count, kind);
    kind.just_hit = true;
    make_searches(world, run, &run->after_hits, 2 * run->bounced, kind);
}

#define DEFINE_WORK_OUT(name, wraps, falls)                                             \
    static __attribute__((noinline)) void name(carom_world *world, volley *run)         \
    {                                                                                   \
        work_out_as(world, run, (world_kind){.periodic = (wraps), .falling = (falls)}); \
    }

DEFINE_WORK_OUT(work_out_straight, false, false)
DEFINE_WORK_OUT(work_out_periodic, true, false)
DEFINE_WORK_OUT(work_out_falling, world->derived.periodic, true)

static inline void work_out(carom_world *world, volley *run)
{
    if (world->motion.falling) {
        work_out_falling(world, run);
    } else {
        (world->derived.periodic ? work_out_periodic : work_out_straight)(world, run);
    }
}

#endif
