#include "world/contact_forces.h"

#include "motion/ride.h"

/* The wall's friction on the ball, forwards and over its mass. Where a bed holds the ball too, the wall goes first. */
static double wall_friction(const rider *on, const ride_forces *forces)
{
    const int8_t *signs = on->ride.signs;
    const double *limits = forces->limits;
    if (signs[RIDE_SLIP] != 0) {
        return -signs[RIDE_SLIP] * limits[RIDE_SLIP];
    }
    if (signs[RIDE_RIM] == 0) {
        double most = lesser(limits[RIDE_SLIP], limits[RIDE_RIM]);
        return clamp(-forces->push, -most, most);
    }
    return signs[RIDE_TRAVEL] == 0
               ? 0
               : on->mass * forces->rate.speed - forces->push + signs[RIDE_TRAVEL] * limits[RIDE_TRAVEL];
}

vec2 crm_force_of_ride(const carom_world *world, uint32_t slot, vec2 *normal)
{
    mover stored = stored_mover(world, slot);
    rider on = crm_rider_of(world, &stored, &world->rides[slot]);
    double elapsed = is_in_mid_step(world, slot) ? world->clock.now - world->balls[slot].time : 0;
    ride_state state = crm_ride_after(&on, elapsed);
    ride_forces forces = crm_ride_forces(&on, state, elapsed);
    *normal = crm_ride_in_world(&on, state, elapsed).normal;
    return vec2_scale((vec2){greater(forces.pressure, 0), -wall_friction(&on, &forces)}, world->balls[slot].mass);
}

/* Sums the stored loads of a ball's contacts with a partner, as a force over the reduced mass and the touching
 * distance. A ball that is near both ends of an arc has three contacts with it: first end, last end, nearest part. */
static vec2 stored_load(const carom_world *world, uint32_t slot, uint32_t partner, piece_part part, bool is_nearest)
{
    vec2 sum = {0, 0};
    if (ball_is_free(&world->balls[slot])) {
        return sum;
    }
    const ball_support *support = &world->supports[slot];
    const stored_contact *stored = contacts_of(world, support);
    for (uint32_t i = 0, seen = 0, count = 0; i < support->contact_count; i++) {
        if (stored[i].partner != partner) {
            continue;
        }
        count = seen++ == 0 && i + 2 < support->contact_count && stored[i + 2].partner == partner ? 3 : count;
        if (part != NEAREST_PART && seen < count ? seen == (uint32_t)part : is_nearest) {
            sum = vec2_add_scaled(sum, (vec2){stored[i].normal_load, stored[i].tangent_load},
                                  1 / (support->tick * support->tick));
        }
    }
    return sum;
}

vec2 crm_force_between(const carom_world *world, uint32_t slot, uint32_t other, double reach)
{
    uint32_t lower = slot < other ? slot : other;
    uint32_t higher = slot < other ? other : slot;
    double reduced_mass = 1 / (1 / world->balls[lower].mass + 1 / world->balls[higher].mass);
    return ball_is_free(&world->balls[higher])
               ? (vec2){0, 0}
               : vec2_scale(stored_load(world, lower, higher, NEAREST_PART, true), reduced_mass * reach);
}

vec2 crm_force_from_piece(const carom_world *world, uint32_t slot, double radius, uint32_t piece_index, piece_part part,
                          bool is_nearest)
{
    return vec2_scale(stored_load(world, slot, PARTNER_WALL | piece_index, part, is_nearest),
                      world->balls[slot].mass * radius);
}
