#include "flight/rebase.h"

#include "flight/wall_motion.h"
#include "math/trig.h"

/* `shift` is taken off every local time. */
static void restate(carom_world *world, double shift)
{
    world_clock *clock = &world->clock;
    double now = clock->now - shift;
    world->calendar_ready = false;
    for (uint32_t slot = 1; slot < world->slot_count; slot++) {
        if (!ball_is_removed(&world->balls[slot])) {
            bring_up_to_date(world, &world->balls[slot]);
            world->balls[slot].time = now;
            if (world->rolls != NULL) {
                world->rolls[slot].course.end -= shift;
            }
            ball_details *details = &world->details[slot];
            if (details->spin != 0 && shift != 0) {
                details->phase = crm_wrap_angle(details->phase + details->spin * shift);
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
    world->cabinet.time -= shift;
    world->cabinet.step_end -= shift;
    world->cabinet.sway_time -= shift;
    for (size_t i = 1; i < world->walls.count; i++) {
        if (world->walls.items[i].is_listed) {
            crm_end_wall_change(world, &world->walls.items[i]);
        }
    }
    world->work += world->ball_count;
    world->halt = true;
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
    world->rebase_due = false;
}

void crm_rebase_for(carom_world *world, double rate)
{
    const world_clock *clock = &world->clock;
    if (clock->now * greater(rate, world->tick_rate / 16) > 0x1p20 && clock->epoch + clock->now != clock->epoch) {
        crm_rebase(world);
    }
}
