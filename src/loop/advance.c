/* Moving time on. Balls fly from event to event, broken only by actions, parts, the legs of moving walls, the steps of
 * a shaking plane and ticks. At one instant the order is: actions, the thermostat, hits, jams, parts, legs, the plane,
 * the tick. */
#include "detect/kernels.h"
#include "detect/wall_legs.h"
#include "handover/budget.h"
#include "handover/handover.h"
#include "impact/impact.h"
#include "loop/loop.h"
#include "parts/hold.h"
#include "report/touches.h"
#include "resting/tick.h"
#include "state/check.h"
#include "state/storage.h"
#include "state/validate.h"
#include "tiles/tiling.h"
#include "world/action.h"
#include "world/measure.h"
#include "world/temperature.h"

#include <carom/advance.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

double carom_time(const carom_world *world)
{
    return world != NULL ? world->clock.time : 0;
}

carom_stop_def carom_stop_defaults(void)
{
    return (carom_stop_def){.ball = CAROM_NO_ID};
}

static bool prepare_flight(carom_world *world)
{
    if (world->clock.tick == 0 && world->census.balls > 0) {
        crm_choose_tick(world);
    }
    if (world->index.grid_ready) {
        crm_review_grid(world);
    }
    if (world->index.calendar_ready && world->index.calendar.pushes_left <= 0) {
        crm_calendar_review(&world->index.calendar, world->balls, world->clock.now);
    }
    return reserve_touches(world, 0) && crm_need_calendar(world);
}

/* Hands a ball to the wall that it has reached. If memory runs out the arrival is predicted again. */
static bool hand_over(carom_world *world)
{
    sensing arrival = world->call.arrival;
    world->call.arrival = (sensing){0};
    if (arrival.piece == NO_PIECE) {
        if (!world->plane.kind->on_descent(world, arrival.slot)) {
            note_out_of_memory(world);
        }
    } else if (piece_is_solid(world, arrival.piece)) { /* a moving wall knocks a held ball loose */
        crm_let_go(world, arrival.slot);
        keep_window(world);
        crm_impact(world, arrival.slot, PARTNER_WALL | arrival.piece, false);
    } else if (!crm_behaviour_of(&wall_of(world, arrival.piece)->def)->on_arrival(world, arrival.slot, arrival.piece)) {
        note_out_of_memory(world);
    }
    return !ran_out_of_memory(world);
}

/* Adds work to a stretch. Once it has had its allowance, returns whether it shows that the call would never end. */
static bool is_too_slow(const carom_world *world, slow_stretch *stretch, uint64_t work, uint64_t allowance,
                        uint64_t progress, double local_end)
{
    const world_clock *clock = &world->clock;
    double gained = (clock->epoch - stretch->epoch) + (clock->now - stretch->start);
    bool goes_on = stretch->progress == progress && gained < USUAL_TICK;
    stretch->work += work;
    if (goes_on && stretch->work < allowance) {
        return false;
    }
    *stretch = (slow_stretch){progress, clock->epoch, clock->now, 0};
    return goes_on && MOST_SLOW_STRETCHES * gained < local_end - clock->now;
}

/* Hands control back from a call that spends its work with hardly any time gained. No ball is slowed to save work. */
static carom_status check_pace(carom_world *world, uint64_t work, double local_end)
{
    uint64_t bodies = world->census.balls + world->pieces.live;
    if (is_too_slow(world, &world->call.idle, work, IDLE_WORK + IDLE_WORK_PER_BODY * bodies, progress_of(world),
                    local_end)) {
        return crm_fail(CAROM_LIMIT, "a ball or a wall moves too fast to follow, at time %.17g", world->clock.time);
    }
    if (is_too_slow(world, &world->call.busy, work, BUSY_WORK + BUSY_WORK_PER_BODY * bodies, 0, local_end)) {
        return crm_fail(
            CAROM_LIMIT,
            "the balls hit too often to follow so far in one call, at time %.17g: advance by less at a time",
            world->clock.time);
    }
    return CAROM_OK;
}

/* Runs towards `end`, in the caller's time, as far as the next thing that needs attention. */
static carom_status run_towards(carom_world *world, double end, uint64_t work_limit)
{
    world_clock *clock = &world->clock;
    double local_end = end - clock->epoch;
    double timer = lesser(world->walls.next_due, world->contacts.listed.count > 0 ? clock->tick_end : INFINITY);
    double shake = world->plane.cabinet.rings ? world->plane.cabinet.step_end : INFINITY;
    timer = lesser(timer, shake);
    bool is_jam_review = world->jams.next_review <= timer;
    timer = lesser(timer, world->jams.next_review);
    bool is_review = world->touches.next_review < timer;
    timer = lesser(timer, world->touches.next_review);
    double start = clock->now;
    uint64_t work_before = world->call.work;
    world->call.halt = false;
    bool is_clear =
        crm_tick_is_owed(world) ||
        kernels_of(world)->fly(world, timer < local_end ? timer : nextafter(local_end, -INFINITY), work_limit);
    bool has_room = !ran_out_of_memory(world);
    if (is_clear && timer >= local_end) {
        clock->now = greater(clock->now, local_end);
        clock->time = end;
        return CAROM_OK;
    }
    clock->now = is_clear ? greater(clock->now, timer) : clock->now;
    if (clock->now != start) { /* however the sum rounds, `end` has not been reached */
        clock->time = greater(clock->time, lesser(clock->epoch + clock->now, nextafter(end, -INFINITY)));
    }
    carom_status ticked = CAROM_OK;
    bool is_idle_tick = world->census.supported == 0 && timer < lesser(world->walls.next_due, shake);
    if (world->call.arrival.slot != 0 || (is_clear && !is_review && !is_jam_review && !is_idle_tick)) {
        stir(world);
    }
    if (world->call.arrival.slot != 0) {
        has_room = hand_over(world) && has_room;
    } else if (is_clear && is_review) {
        crm_review_touches(world);
    } else if (is_clear && is_jam_review) {
        has_room = crm_review_jams(world);
    } else if (is_clear && world->walls.next_due <= timer) {
        crm_attend_walls(world);
        crm_rebase_for(world, 0);
    } else if (is_clear && shake <= timer) {
        has_room = world->plane.kind->when_due(world);
    } else if (is_clear) {
        ticked = crm_tick(world);
    }
    if (world->call.rebase_due) {
        crm_rebase(world);
    }
    TRY(ticked);
    TRY(world->call.unresolved != 0 ? crm_refuse_hit(world) : CAROM_OK);
    return has_room ? check_pace(world, world->call.work - work_before, end - clock->epoch) : crm_out_of_memory();
}

static carom_status run_thermostat(carom_world *world, double end)
{
    TRY(crm_run_thermostat(world));
    uint64_t work = ACTION_WORK * (uint64_t)world->census.balls;
    world->call.work += work;
    return check_pace(world, work, end - world->clock.epoch) == CAROM_OK
               ? CAROM_OK
               : crm_fail(CAROM_LIMIT, "the thermostat acts too often to follow, at time %.17g", world->clock.time);
}

static bool is_at_rest(carom_world *world)
{
    return world->call.stop_ball != CAROM_NO_ID ? crm_ball_is_at_rest(world, world->call.stop_ball)
                                                : crm_is_at_rest(world, &world->call.restless_slot);
}

/* Hits and walls may give a ball any speed, so a long advance looks at the balls again after so much work. */
static uint64_t work_between_checks(const carom_world *world)
{
    return WORK_PER_CHECK + WORK_PER_CHECK_PER_BALL * (uint64_t)world->census.balls;
}

static carom_status advance(carom_world *world, double time, uint64_t work_limit, carom_stop_reason *reason)
{

    uint64_t next_check = world->call.work + work_between_checks(world);
    while (!world->call.stopped) {
        double action_time = next_action_time(world);
        if (any_ball_is_placed(world) && action_time > world->clock.time) {
            if ((follows_touches(world) && !crm_need_grid(world)) || !crm_report_placings(world)) {
                return crm_out_of_memory();
            }
            continue;
        }
        if (world->call.watch_rest && action_time >= time && is_at_rest(world)) {
            *reason = CAROM_STOPPED_AT_REST;
            return CAROM_OK;
        }
        if (world->clock.time >= time || world->call.work >= work_limit) {
            *reason = world->clock.time >= time ? CAROM_STOPPED_AT_TIME : CAROM_STOPPED_AT_MAX_WORK;
            return CAROM_OK;
        }
        if (action_time <= world->clock.time) {
            TRY(crm_fire_action(world));
            continue;
        }
        if (thermostat_due(world) <= world->clock.time) {
            TRY(run_thermostat(world, time));
            continue;
        }
        TRY(crm_check_resolution(world, time - world->clock.time));
        if (world->call.work >= next_check) {
            TRY(crm_check_present_resolution(world, time - world->clock.time));
            next_check = world->call.work + work_between_checks(world);
        }
        double end = lesser(time, lesser(action_time, thermostat_due(world)));
        uint64_t work_before = world->call.work;
        if (is_large_and_threaded(world) && crm_advance_by_tiles(world, end, work_limit - work_before)) {
            uint64_t spent = world->call.work - work_before;
            work_limit = work_limit < world->call.work + spent ? 0 : work_limit; /* too little is left for another */
            continue;
        }
        /* Rebuilding an index must not use up a small allowance, or no call would get anywhere. */
        work_before = world->call.work;
        if (!prepare_flight(world)) {
            return crm_out_of_memory();
        }
        work_limit += work_limit < UINT64_MAX / 2 ? world->call.work - work_before : 0;
        TRY(run_towards(world, end, work_limit < next_check ? work_limit : next_check));
    }
    *reason = CAROM_STOPPED_AT_EVENT;
    return CAROM_OK;
}

carom_status carom_advance_until(carom_world *world, double time, const carom_stop_def *stop, carom_stop_reason *reason)
{
    REQUIRE(world);
    carom_stop_def ours = stop != NULL ? *stop : carom_stop_defaults();
    TRY(crm_check_number("time", time));
    if (time < world->clock.time) {
        return crm_fail(CAROM_INVALID, "time %.17g is in the past: the clock is at %.17g", time, world->clock.time);
    }
    if (ours.at_rest && ours.ball != CAROM_NO_ID && (ours.ball < 0 || ours.ball >= world->census.next_id)) {
        return crm_fail(CAROM_NOT_FOUND, "ball: there is no ball %" PRId64 " to wait for", ours.ball);
    }
    if (carom_event_count(world) == 0) {
        crm_forget_pocketed(world);
    }
    world->call.stop_events = ours.events;
    world->call.stop_ball = ours.ball;
    world->call.watch_rest = ours.at_rest;
    world->call.stopped = false;
    world->call.advancing = true;
    crm_flush_edit_events(world);
    if (!follows_touches(world)) {
        crm_forget_touches(world);
    }
    carom_stop_reason why = CAROM_STOPPED_AT_TIME;
    bool is_limited = ours.max_work > 0 && ours.max_work < UINT64_MAX / 4;
    carom_status status = advance(world, time, is_limited ? world->call.work + ours.max_work : UINT64_MAX, &why);
    world->call.stop_events = 0;
    world->call.advancing = false;
    crm_note_route_delays(world);
    /* A caller who has only paused a run of tiles will go on, and would pay for the grid again and again. */
    if (world->scratch.tiling == NULL || why != CAROM_STOPPED_AT_MAX_WORK) {
        crm_free_tiling(world);
        if (status == CAROM_OK) {
            index_for_queries(world);
        }
    }
    if (reason != NULL) {
        *reason = why;
    }
#ifdef CAROM_VALIDATE
    const char *broken = crm_find_broken_invariant(world);
    if (broken != NULL) {
        fprintf(stderr, "carom: at time %.17g this invariant is broken: %s\n", world->clock.time, broken);
        abort();
    }
#endif
    return status;
}

carom_status carom_advance_to(carom_world *world, double time)
{
    return carom_advance_until(world, time, NULL, NULL);
}

carom_status carom_advance_by(carom_world *world, double duration)
{
    return carom_advance_to(world, carom_time(world) + duration);
}
