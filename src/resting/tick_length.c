/* How long a tick is. */
#include "base/tuning.h"
#include "motion/planner.h"
#include "resting/tick.h"

/* The greatest acceleration of a corner of a turning chain, which presses balls into a drum as gravity does. */
static double greatest_whirl(const carom_world *world)
{
    double greatest = 0;
    for (size_t i = 0; i < world->walls.moving.count; i++) {
        const wall *owner = moving_wall(world, crm_set_at(&world->walls.moving, i));
        bool is_drum = owner->piece_count > 1 && owner->mechanism == NULL && piece_is_solid(world, owner->first_piece);
        for (uint32_t k = 0; is_drum && k < owner->piece_count; k++) {
            double arm = vec2_length(vec2_sub(world->pieces.items[owner->first_piece + k].from, owner->hub));
            greatest = greater(greatest, owner->def.spin * owner->def.spin * arm);
        }
    }
    return greatest;
}

void crm_choose_tick(carom_world *world)
{
    double smallest = INFINITY;
    for (uint32_t slot = 1; slot < world->census.slots; slot++) {
        smallest = ball_is_removed(&world->balls[slot]) ? smallest : lesser(smallest, world->balls[slot].radius);
    }
    /* On the plane, friction changes a sphere's slip three and a half times as fast as its velocity. */
    double gravity = (vec2_length(world->motion.steady_gravity) + 3.5 * world->motion.resistance) / smallest;
    double pressing = greater(gravity, DRUM_GRAVITY_SHARE * (greatest_whirl(world) / smallest));
    double tick = USUAL_TICK;
    while (pressing * tick * tick > TICK_MOST_FALL && tick > 2 * CAROM_MIN_MAGNITUDE) {
        tick /= 2;
    }
    while (gravity > 0 && pressing * tick * tick < TICK_LEAST_FALL && tick < CAROM_MAX_MAGNITUDE / 2) {
        tick *= 2;
    }
    crm_cut_tick_short(world);
    world->settings.tick = tick;
    crm_derive_settings(world);
    world->index.calendar_ready = false;
}

void crm_cut_tick_short(carom_world *world)
{
    for (size_t i = 0; i < world->contacts.listed.count; i++) {
        uint32_t slot = world->contacts.listed.items[i];
        ball_support *support = &world->supports[slot];
        if (ball_is_supported(&world->balls[slot])) {
            support->surplus = vec2_sub(ball_velocity(world, slot), world->balls[slot].velocity);
            support->gain = (vec2){0, 0};
            support->planned_end = world->balls[slot].position;
        }
    }
    world->clock.tick_end = world->clock.now;
    world->clock.window_end = world->clock.now;
}
