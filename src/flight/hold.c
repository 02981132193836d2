#include "flight/hold.h"

#include "flight/sensor.h"
#include "flight/support.h"
#include "flight/wall_motion.h"
#include "state/nearby.h"
#include "state/rolling.h"

static void set_held(carom_world *world, wall *kicker, uint32_t slot)
{
    crm_begin_wall_change(world, kicker);
    kicker->mechanism->def.held = world->ids[slot];
    kicker->mechanism->held_radius = world->balls[slot].radius;
    crm_end_wall_change(world, kicker);
}

void crm_hold_ball(carom_world *world, uint32_t slot, wall *kicker)
{
    ball *subject = &world->balls[slot];
    bring_up_to_date(world, subject);
    if (ball_is_supported(subject)) {
        crm_release_ball(world, slot);
    }
    crm_unindex_ball(world, slot);
    subject->position = wrap_position(world, kicker->def.center);
    if (world->boxed) {
        box room = box_grow((box){world->settings.bounds_min, world->settings.bounds_max}, -subject->radius);
        subject->position = (vec2){clamp(subject->position.x, room.min.x, room.max.x),
                                   clamp(subject->position.y, room.min.y, room.max.y)};
    }
    subject->velocity = (vec2){0, 0};
    subject->flags |= BALL_ASLEEP | BALL_HELD;
    world->asleep_count++;
    set_spin(world, slot, 0);
    if (world->rolls != NULL) {
        world->rolls[slot].tumble = (vec2){0, 0};
    }
    renew_phase(world, slot);
    crm_index_ball(world, slot);
    crm_sense_ball(world, slot);
    set_held(world, kicker, slot);
}

void crm_let_go(carom_world *world, uint32_t slot)
{
    ball *subject = &world->balls[slot];
    if ((subject->flags & BALL_HELD) == 0) {
        return;
    }
    for (size_t i = 1; i < world->walls.count; i++) {
        wall *kicker = &world->walls.items[i];
        if (kicker->mechanism != NULL && kicker->mechanism->def.held == world->ids[slot]) {
            set_held(world, kicker, 0);
            crm_prompt_part(world, kicker);
        }
    }
    bring_up_to_date(world, subject);
    subject->flags &= (uint8_t) ~(BALL_ASLEEP | BALL_HELD);
    world->asleep_count--;
    renew_phase(world, slot);
}
