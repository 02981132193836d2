/* Stores the motion of every ball and wall as of now, to rebase the clock or to change the laws of motion. */
#include "base/tuning.h"
#include "detect/nearby.h"
#include "detect/wall_legs.h"
#include "handover/handover.h"
#include "math/trig.h"

/* `shift` is taken off every local time. */
static void restate(carom_world *world, double shift)
{
    world_clock *clock = &world->clock;
    double now = clock->now - shift;
    world->index.calendar_ready = false;
    for (uint32_t slot = 1; slot < world->census.slots; slot++) {
        if (!ball_is_removed(&world->balls[slot])) {
            bring_up_to_date(world, &world->balls[slot]);
            world->balls[slot].time = now;
            if (world->courses != NULL) {
                world->courses[slot].segment.end -= shift;
            }
            ball_details *details = &world->details[slot];
            if (details->spin != 0 && shift != 0) {
                details->angle_offset = crm_wrap_angle(details->angle_offset + details->spin * shift);
            }
        }
    }
    for (size_t i = 1; i < world->walls.count; i++) {
        wall *subject = &world->walls.items[i];
        if (subject->is_listed) {
            crm_begin_wall_change(world, subject);
        }
        subject->time = now;
        if (subject->mechanism != NULL) {
            subject->mechanism->time -= shift;
            subject->mechanism->due -= shift;
        }
    }
    clock->now = now;
    clock->tick_end -= shift;
    clock->window_end -= shift;
    world->touches.next_review -= shift;
    world->touches.last_stir -= shift;
    world->jams.next_review -= shift;
    world->jams.last_stir -= shift;
    world->jams.earliest -= shift;
    world->plane.cabinet.time -= shift;
    world->plane.cabinet.step_end -= shift;
    world->plane.cabinet.sway_time -= shift;
    for (size_t i = 1; i < world->walls.count; i++) {
        if (world->walls.items[i].is_listed) {
            crm_end_wall_change(world, &world->walls.items[i]);
        }
    }
    world->call.work += world->census.balls;
    world->call.halt = true;
}

void crm_bring_all_up_to_date(carom_world *world)
{
    restate(world, 0);
}

void crm_rebase(carom_world *world)
{
    world_clock *clock = &world->clock;
    double epoch = clock->epoch + clock->now;
    /* What the sum rounded away stays on the local clock. */
    restate(world, epoch - clock->epoch);
    clock->epoch = epoch;
    clock->hits_since_rebase = 0;
    world->call.rebase_due = false;
}

void crm_rebase_for(carom_world *world, double rate)
{
    const world_clock *clock = &world->clock;
    if (clock->now * greater(rate, world->derived.tick_rate / REBASE_TICKS_PER_SIZE) > REBASE_SIZES &&
        clock->epoch + clock->now != clock->epoch) {
        crm_rebase(world);
    }
}

bool crm_begin_law_change(carom_world *world)
{
    if (!crm_need_grid(world)) {
        return false;
    }
    for (uint32_t slot = 1; slot < world->census.slots && world->census.asleep + world->census.pinned > 0; slot++) {
        crm_wake_around(world, slot, SIZE_MAX);
    }
    crm_bring_all_up_to_date(world);
    stir(world);
    return true;
}

void crm_end_law_change(carom_world *world)
{
    crm_derive_settings(world);
    for (uint32_t slot = 1; world->courses != NULL && slot < world->census.slots; slot++) {
        if (!ball_is_removed(&world->balls[slot])) {
            if (world->has_forces) {
                world->traits[slot].afloat = (ball_float){0};
            }
            crm_start_segment(world, slot);
        }
    }
}
