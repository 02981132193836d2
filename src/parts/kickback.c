/* A kickback: a round sensor with a rod. While it is pressed, the rod strikes each ball that arrives. */
#include "detect/predict.h"
#include "handover/handover.h"
#include "math/trig.h"
#include "parts/kinds.h"

static const part_field FIELDS[] = {
    ROUND_FIELDS, FIELD(speed, POSITIVE), FIELD(direction, NUMBER), FIELD(pressed, ANY), {0}};

/* The ball takes the rod's speed along its direction, and keeps its spin and its motion across that. */
static bool fire(carom_world *world, uint32_t slot, uint32_t piece_index)
{
    const carom_part_def *def = &wall_of(world, piece_index)->mechanism->def;
    ball *subject = &world->balls[slot];
    vec2 direction = crm_direction(def->direction);
    vec2 before = ball_velocity(world, slot);
    double gain = def->speed - vec2_dot(before, direction);
    if (!def->pressed || world->plane.playfield.tilted || gain <= 0 || (subject->flags & BALL_HELD) != 0) {
        return true;
    }
    crm_disturb(world, slot);
    bring_up_to_date(world, subject);
    if (ball_is_supported(subject)) {
        crm_release_ball(world, slot);
    }
    subject->velocity = crm_limit_speed(world, vec2_add_scaled(before, direction, gain));
    carom_event event = {.type = CAROM_EVENT_KICK,
                         .normal = vec2_negate(direction),
                         .speed = greater(gain - def->speed, 0),
                         .impulse = subject->mass * vec2_dot(vec2_sub(subject->velocity, before), direction)};
    renew_segment(world, slot);
    restamp(world, subject);
    crm_predict(world, slot);
    crm_record_meeting(world, event, slot, PARTNER_WALL | piece_index);
    return true;
}

const wall_behaviour crm_kickback = {
    .name = "kickback",
    .fields = FIELDS,
    .defaults = {.radius = 0.006, .speed = 2.5, .direction = 90 * DEGREES},
    .outline = crm_outline_sensor,
    .on_arrival = fire,
    .is_released = true,
};
