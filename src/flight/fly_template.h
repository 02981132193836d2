/* The event loop. See fly.h. */
#ifndef CAROM_FLIGHT_FLY_TEMPLATE_H
#define CAROM_FLIGHT_FLY_TEMPLATE_H

#include "flight/fly.h"
#include "flight/plain_impact.h"
#include "flight/prefetch.h"
#include "flight/sensor.h"
#include "state/rolling.h"

/* Returns false if the partner has changed since the entry was made. */
ALWAYS_INLINE bool meet_partner(carom_world *world, entry due, flight_kind kind)
{
    if (due.partner < PARTNER_WALL) {
        if (world->balls[due.partner].stamp != due.partner_stamp) {
            return false;
        }
        uint32_t first = due.slot < due.partner ? due.slot : due.partner;
        uint32_t second = due.slot ^ due.partner ^ first;
        keep_window(world);
        if (kind.on_surface) {
            return crm_impact(world, first, second, false);
        }
        attempt tried = try_plain_impact(world, first, second, false, kind);
        if (UNLIKELY(tried != ATTEMPT_DONE)) {
            finish_crowded_impact(world, first, second, tried);
        }
        return true;
    }
    if (kind.on_surface && due.partner == PARTNER_PHASE) {
        if (due.time >= world->rolls[due.slot].course.end) {
            crm_end_phase(world, due.slot);
        }
        return false;
    }
    uint32_t piece_index = due.partner & ~(PARTNER_WALL | PARTNER_UNSURE);
    if (wall_of(world, piece_index)->stamp != due.partner_stamp) {
        return false;
    }
    if ((due.partner & PARTNER_UNSURE) != 0) {
        world->work += 128; /* for the search that gave up */
        bring_up_to_date(world, &world->balls[due.slot]);
        return false;
    }
    if (world->pieces.items[piece_index].role == ROLE_SENSOR) {
        crm_cross_sensor(world, due.slot, piece_index);
        return false;
    }
    if (!piece_is_solid(world, piece_index) || (world->balls[due.slot].flags & BALL_HELD) != 0) {
        world->arrival = (sensing){due.slot, piece_index};
        world->halt = true;
        return true;
    }
    keep_window(world);
    crm_impact(world, due.slot, due.partner, false);
    return true;
}

ALWAYS_INLINE bool fly_kind(carom_world *world, double limit, uint64_t work_limit, flight_kind kind)
{
    calendar *agenda = &world->calendar;
    while (!(world->halt | agenda->broken | (agenda->pushes_left <= 0) | (world->work >= work_limit))) {
        entry due;
        if (!calendar_take(agenda, world->balls, limit, &due)) {
            return !agenda->broken;
        }
        prefetch_ahead(world);
        ball *subject = &world->balls[due.slot];
        if (UNLIKELY(subject->stamp != due.stamp)) {
            continue;
        }
        world->clock.now = due.time;
        if (due.partner >= PARTNER_CROSSING) {
            world->load.crossings++;
            if (UNLIKELY(!grid_step(&world->grid, &world->heap, subject, due.slot, due.partner))) {
                drop_indexes(world);
                agenda->broken = true;
                return false;
            }
        } else if (meet_partner(world, due, kind)) {
            continue;
        }
        predict_ball(world, due.slot, kind);
    }
    return false;
}

static bool fly(carom_world *world, double limit, uint64_t work_limit)
{
    if (world->surface.present) {
        return fly_kind(world, limit, work_limit, (flight_kind){.on_surface = true});
    }
    if (world->periodic) {
        return world->falling ? fly_kind(world, limit, work_limit, (flight_kind){.periodic = true, .falling = true})
                              : fly_kind(world, limit, work_limit, (flight_kind){.periodic = true, .falling = false});
    }
    return world->falling ? fly_kind(world, limit, work_limit, (flight_kind){.periodic = false, .falling = true})
                          : fly_kind(world, limit, work_limit, (flight_kind){.periodic = false, .falling = false});
}

static void predict(carom_world *world, uint32_t slot)
{
    flight_kind kind = {.periodic = world->periodic, .falling = world->falling, .on_surface = world->surface.present};
    predict_ball(world, slot, kind);
}

static partial_forecast begin_prediction(const carom_world *world, uint32_t slot, uint32_t *room)
{
    return forecast_among_balls(world, slot, 0, room);
}

#endif
