/* Kickers: holes that catch a ball, and shoot it out again. */
#include "flight/hold.h"
#include "flight/impact.h"
#include "flight/predict.h"
#include "flight/sensor.h"
#include "flight/support.h"
#include "flight/wall_motion.h"
#include "math/trig.h"
#include "pinball/works.h"
#include "state/events.h"
#include "state/rolling.h"
#include "state/storage.h"
#include "world/room.h"
#include "world/wall_room.h"

/* A ball is held at least this long, or one that cannot get out would be kicked without end. */
#define SHORTEST_DELAY 1e-3

static double delay_of(const carom_world *world, const mechanism *part)
{
    return greater(part->def.delay, greater(SHORTEST_DELAY, fabs(world->clock.now) * 0x1p-50));
}

/* A kicker that is added with a ball down in it, as by a saved scene, finds that ball before any time has passed. */
static bool expects_ball(const carom_world *world, const mechanism *part)
{
    return part->def.down && part->def.held == CAROM_NO_ID && part->time == world->clock.now;
}

bool crm_catch_ball(carom_world *world, uint32_t slot, wall *kicker)
{
    /* The bounds may keep the ball up to its radius from the centre. */
    size_t entries = crm_count_sensors_near(world, kicker->def.center, 2 * world->balls[slot].radius);
    if (!crm_need_supports(world) || !crm_reserve_sensings(world, entries)) {
        return false;
    }
    mechanism *part = kicker->mechanism;
    carom_event event = {.type = CAROM_EVENT_CATCH, .speed = vec2_length(ball_velocity(world, slot))};
    double now = world->clock.now;
    bool was_caught = expects_ball(world, part);
    double passed = was_caught ? part->def.travel : 0;
    part->due = part->def.delay > 0 || passed == 1 ? now + (1 - passed) * delay_of(world, part) : INFINITY;
    part->def.down = false;
    part->def.travel = 0;
    crm_disturb(world, slot);
    crm_hold_ball(world, slot, kicker);
    if (!was_caught) {
        crm_record_meeting(world, event, slot, PARTNER_WALL | kicker->first_piece);
    }
    return true;
}

carom_part_def crm_kicker_now(const carom_world *world, const mechanism *part)
{
    carom_part_def def = part->def;
    if (!expects_ball(world, part)) {
        def.down = def.held != CAROM_NO_ID;
        def.travel = def.down ? clamp(1 - (part->due - world->clock.now) / delay_of(world, part), 0, 1) : 0;
    }
    return def;
}

void crm_drive_kicker(carom_world *world, wall *kicker)
{
    mechanism *part = kicker->mechanism;
    if (part->def.pressed && expects_ball(world, part)) {
        part->def.travel = 1;
    }
    part->def.pressed = false;
    uint32_t slot = crm_slot_of(world, part->def.held);
    crm_wake_along_wall(world, kicker);
    if (slot != 0) {
        ball *subject = &world->balls[slot];
        vec2 direction = crm_direction(part->def.direction);
        crm_let_go(world, slot);
        crm_center_ball(world, slot, kicker);
        subject->velocity = crm_limit_speed(world, vec2_scale(direction, part->def.speed));
        renew_phase(world, slot);
        crm_predict(world, slot);
        carom_event event = {.type = CAROM_EVENT_KICK,
                             .normal = vec2_negate(direction),
                             .impulse = subject->mass * vec2_length(subject->velocity)};
        crm_record_meeting(world, event, slot, PARTNER_WALL | kicker->first_piece);
    }
    part->due = INFINITY;
    crm_retime_wall(world, kicker);
}
