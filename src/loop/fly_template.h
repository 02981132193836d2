/* The event loop: takes the first event from the calendar, carries it out, and predicts anew. It is compiled for each
 * instruction set (see detect/kernels.h), and within that for each kind of world. */
#ifndef CAROM_LOOP_FLY_TEMPLATE_H
#define CAROM_LOOP_FLY_TEMPLATE_H

#include "detect/kernels.h"
#include "fast/prefetch.h"
#include "fast/volley.h"
#include "fast/wide_segments.h"
#include "handover/handover.h"
#include "handover/space_step.h"
#include "report/sensor.h"

/* A hit that turned out not to be plain goes to a cluster, which hands it back if it finds the pair alone after all. */
static __attribute__((noinline)) void finish_crowded_impact(carom_world *world, uint32_t first, uint32_t second,
                                                            attempt tried)
{
    if (!ran_out_of_memory(world) && !crm_impact(world, first, second, tried == ATTEMPT_CROWDED)) {
        try_plain_impact(world, first, second, true,
                         (world_kind){.periodic = world->derived.periodic, .falling = world->motion.falling});
    }
}

/* Carries out a meeting, unless its wall has changed since it was predicted. Returns false if the ball still needs its
 * next event predicted. */
ALWAYS_INLINE bool meet_partner(carom_world *world, entry due, world_kind kind)
{
    if (due.partner < PARTNER_WALL) {
        uint32_t first = due.slot < due.partner ? due.slot : due.partner;
        uint32_t second = due.slot ^ due.partner ^ first;
        keep_window(world);
        if (kind.segmented) {
            return crm_impact(world, first, second, false);
        }
        attempt tried = try_plain_impact(world, first, second, false, kind);
        if (UNLIKELY(tried != ATTEMPT_DONE)) {
            finish_crowded_impact(world, first, second, tried);
        }
        return true;
    }
    if (kind.segmented && due.partner == PARTNER_ANCHOR) {
        keep_window(world);
        return crm_impact(world, due.slot, 0, false);
    }
    if (kind.segmented && due.partner == PARTNER_SPACE) {
        uint32_t struck = crm_step_in_space(world, due.slot);
        keep_window(world);
        return struck != NO_PIECE && crm_impact(world, due.slot, PARTNER_WALL | struck, false);
    }
    if (due.partner == PARTNER_SEGMENT_END) {
        if (kind.segmented && is_jumping(world, due.slot) && world->courses[due.slot].segment.closes &&
            due.time >= world->courses[due.slot].segment.end) {
            return crm_end_flight(world, due.slot);
        }
        if (kind.segmented && world->has_forces) {
            crm_replan(world, due.slot);
        } else if (due.time >= world->courses[due.slot].segment.end) {
            (ball_rides(&world->balls[due.slot]) ? crm_continue_ride : crm_end_segment)(world, due.slot);
        }
        return false;
    }
    uint32_t piece_index = due.partner & ~(PARTNER_WALL | PARTNER_UNSURE);
    if (wall_of(world, piece_index)->stamp != due.partner_stamp) {
        return false;
    }
    if ((due.partner & PARTNER_UNSURE) != 0) {
        world->call.work += wall_of(world, piece_index)->turns ? UNSURE_SEARCH_WORK : 0;
        crm_end_step_early(world, due.slot);
        return false;
    }
    if (world->pieces.items[piece_index].role == ROLE_SENSOR) {
        crm_cross_sensor(world, due.slot, piece_index);
        return false;
    }
    if (!piece_is_solid(world, piece_index) || (world->balls[due.slot].flags & BALL_HELD) != 0) {
        world->call.arrival = (sensing){due.slot, piece_index};
        world->call.halt = true;
        return true;
    }
    keep_window(world);
    crm_impact(world, due.slot, due.partner, false);
    return true;
}

/* The same unless the other ball has changed. A tile notes it in its journal. */
ALWAYS_INLINE bool meet_and_note(carom_world *world, entry due, world_kind kind)
{
    if (due.partner < PARTNER_WALL && world->balls[due.partner].stamp != due.partner_stamp) {
        return false;
    }
    if (!kind.segmented && keeps_journal(world)) {
        open_meeting(world, due.slot, due.partner);
    }
    bool is_carried_out = meet_partner(world, due, kind);
    if (!kind.segmented && keeps_journal(world)) {
        crm_close_meeting(world, is_carried_out);
    }
    return is_carried_out;
}

ALWAYS_INLINE bool fly_kind(carom_world *world, double limit, uint64_t work_limit, world_kind kind)
{
    calendar *agenda = &world->index.calendar;
    const volley_kernels *volleys = kind.segmented ? NULL : volleys_of(world);
    size_t singles = volleys == NULL ? SIZE_MAX : 0; /* events until the next volley */
    while (!(world->call.halt | agenda->broken | (agenda->pushes_left <= 0) | (world->call.work >= work_limit))) {
        if (singles == 0 && volleys != NULL) {
            singles = volleys->fire(world, limit, work_limit - world->call.work);
            continue;
        }
        entry due;
        if (!calendar_take(agenda, world->balls, limit, &due)) {
            return !agenda->broken;
        }
        if (kind.segmented && world->has_forces) {
            prefetch_traits(world);
        } else {
            prefetch_ahead(world);
        }
        ball *subject = &world->balls[due.slot];
        if (UNLIKELY(subject->stamp != due.stamp)) {
            continue;
        }
        world->clock.now = due.time;
        singles--;
        if (due.partner >= PARTNER_CROSSING) {
            world->index.load.crossings++;
            if (!step_to_cell(world, due.slot, due.partner)) {
                return false;
            }
        } else if (meet_and_note(world, due, kind)) {
            continue;
        }
        predict_ball(world, due.slot, kind);
    }
    return false;
}

static bool fly(carom_world *world, double limit, uint64_t work_limit)
{
    if (has_segments(world)) {
        return fly_kind(world, limit, work_limit, (world_kind){.segmented = true});
    }
    if (world->derived.periodic) {
        return world->motion.falling
                   ? fly_kind(world, limit, work_limit, (world_kind){.periodic = true, .falling = true})
                   : fly_kind(world, limit, work_limit, (world_kind){.periodic = true, .falling = false});
    }
    return world->motion.falling
               ? fly_kind(world, limit, work_limit, (world_kind){.periodic = false, .falling = true})
               : fly_kind(world, limit, work_limit, (world_kind){.periodic = false, .falling = false});
}

static void predict(carom_world *world, uint32_t slot)
{
    world_kind kind = {
        .periodic = world->derived.periodic, .falling = world->motion.falling, .segmented = has_segments(world)};
    predict_ball(world, slot, kind);
}

static void predict_all(carom_world *world)
{
    const volley_kernels *volleys = volleys_of(world);
    if (volleys != NULL && volleys->predict_all(world)) {
        return;
    }
    for (uint32_t slot = 1; slot < world->census.slots && !ran_out_of_memory(world); slot++) {
        if (!ball_is_removed(&world->balls[slot])) {
            predict(world, slot);
        }
    }
}

static partial_forecast begin_prediction(const carom_world *world, uint32_t slot, uint32_t *room)
{
    return forecast_among_balls(world, slot, 0, room);
}

#endif
