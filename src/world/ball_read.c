/* Reading balls, one at a time or in bulk. */
#include "world/world.h"

static ball_label label_of(const carom_world *world, uint32_t slot)
{
    return world->labels != NULL ? world->labels[slot] : (ball_label){0};
}

static double ball_angle(const carom_world *world, uint32_t slot)
{
    double lost = crm_angle_lost(world, slot);
    return crm_wrap_angle(world->details[slot].angle_offset + world->details[slot].spin * world->clock.now - lost);
}

static carom_quat ball_orientation(const carom_world *world, uint32_t slot)
{
    return world->courses != NULL ? crm_chain_turns(world->courses[slot].orientation, crm_turn_since_event(world, slot))
                                  : NO_TURN;
}

static vec2 unwrapped_place(const carom_world *world, uint32_t slot)
{
    vec2 place = ball_place(world, slot);
    return is_measuring(world) ? vec2_add(place, crm_journey_now(world, slot).shift) : place;
}

size_t carom_ball_count(const carom_world *world)
{
    return world != NULL ? world->census.balls : 0;
}

carom_ball_id carom_next_ball_id(const carom_world *world)
{
    return world != NULL ? world->census.next_id : CAROM_NO_ID;
}

carom_status carom_get_ball(const carom_world *world, carom_ball_id id, carom_ball_def *def)
{
    uint32_t slot = 0;
    REQUIRE(def);
    TRY(crm_find_slot(world, id, &slot));
    const ball *subject = &world->balls[slot];
    const ball_details *details = &world->details[slot];
    ball_label label = label_of(world, slot);
    *def = (carom_ball_def){.position = ball_place(world, slot),
                            .velocity = ball_velocity(world, slot),
                            .spin = ball_spin(world, slot),
                            .angle = ball_angle(world, slot),
                            .radius = ball_radius(world, slot),
                            .mass = ball_mass(world, slot),
                            .inertia = details->inertia,
                            .restitution = details->material.restitution,
                            .friction = details->material.friction,
                            .rolling_resistance = details->material.rolling_resistance,
                            .layers = details->layering.layers,
                            .collides_with = details->layering.collides_with,
                            .color = label.color,
                            .state = state_of(world, slot),
                            .user_data = label.user_data,
                            .name = label.name,
                            .orientation = ball_orientation(world, slot),
                            .puck = (subject->flags & BALL_PUCK) != 0,
                            .height = ball_height(world, slot),
                            .vertical_speed = rise_at(world, slot, world->clock.now).speed};
    crm_read_traits(world, slot, def);
    return CAROM_OK;
}

carom_ball_arrays carom_ball_arrays_defaults(void)
{
    return (carom_ball_arrays){0};
}

#define GIVE(array, value) (arrays->array != NULL ? (void)(arrays->array[row] = (value)) : (void)0)

carom_status carom_read_balls(const carom_world *world, const carom_ball_arrays *arrays, size_t *count)
{
    REQUIRE(world);
    REQUIRE_AS(arrays, "the carom_ball_arrays");
    if (arrays->capacity < world->census.balls) {
        return crm_fail(CAROM_INVALID, "capacity is %zu, but there are %zu balls", arrays->capacity,
                        world->census.balls);
    }
    TRY(arrays->unwrapped_positions != NULL && world->derived.periodic ? crm_check_measuring(world) : CAROM_OK);
    for (uint32_t slot = 0, row = 0; next_live_ball(world, &slot); row++) {
        GIVE(ids, world->ids[slot]);
        GIVE(positions, ball_place(world, slot));
        GIVE(velocities, ball_velocity(world, slot));
        GIVE(unwrapped_positions, unwrapped_place(world, slot));
        GIVE(spins, ball_spin(world, slot));
        GIVE(angles, ball_angle(world, slot));
        GIVE(radii, ball_radius(world, slot));
        GIVE(masses, ball_mass(world, slot));
        GIVE(colors, label_of(world, slot).color);
        GIVE(states, (uint8_t)state_of(world, slot));
        GIVE(user_data, label_of(world, slot).user_data);
        GIVE(orientations, ball_orientation(world, slot));
        GIVE(heights, ball_height(world, slot));
        GIVE(vertical_speeds, rise_at(world, slot, world->clock.now).speed);
    }
    SET_OUTPUT(count, world->census.balls);
    return CAROM_OK;
}
