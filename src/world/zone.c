/* What a zone that appears, changes or goes does to the balls in it. */
#include "detect/zone_edge.h"
#include "report/sensor.h"
#include "world/world.h"

carom_zone carom_zone_defaults(void)
{
    return (carom_zone){.drag = CAROM_INHERIT,
                        .air_drag = CAROM_INHERIT,
                        .slide_friction = CAROM_INHERIT,
                        .roll_friction = CAROM_INHERIT};
}

carom_status carom_add_attractor(carom_world *world, carom_vec2 center, double strength, double range,
                                 carom_wall_id *id)
{
    TRY(crm_check_not_negative("range", range));
    carom_zone zone = carom_zone_defaults();
    zone.strength = strength;
    zone.endless = range == 0;
    carom_wall_def def = carom_wall_defaults();
    def.shape = CAROM_WALL_CIRCLE;
    def.center = center;
    def.radius = range > 0 ? range : CAROM_MIN_MAGNITUDE;
    def.zone = &zone;
    return carom_add_wall(world, &def, id);
}

/* An attractor's pull is not kept with the balls, so they must all be brought up to date under the old one. */
void crm_begin_zone_change(carom_world *world, const carom_wall_def *before, const carom_wall_def *after)
{
    if (zone_has_forces(after)) {
        crm_start_forces(world);
    }
    if (is_attractor(before) || is_attractor(after)) {
        crm_begin_law_change(world);
    }
}

static void settle_ball(carom_world *world, uint32_t slot, const wall *zone)
{
    bool was_inside = is_sensed(world, slot, zone->first_piece);
    bool is_inside = !zone->removed && crm_is_in_zone(world, slot, zone, present_path(world, slot), world->clock.now);
    bool is_afloat = world->has_forces && world->traits[slot].afloat.holds;
    if (was_inside == is_inside && !is_afloat && !(is_inside && world->has_forces)) {
        return;
    }
    bring_up_to_date(world, &world->balls[slot]);
    if (zone->removed && was_inside) {
        crm_remove_sensing(world, (sensing){slot, zone->first_piece});
    } else if (!zone->removed && crm_reserve_sensings(world, was_inside ? 0 : 1)) {
        crm_sense_zone(world, slot, zone);
    }
    if (world->has_forces) {
        world->traits[slot].afloat = (ball_float){0};
        crm_restart_ball(world, slot);
    } else {
        crm_predict(world, slot);
    }
}

void crm_end_zone_change(carom_world *world, const wall *zone, bool did_attract)
{
    for (uint32_t slot = 0; next_live_ball(world, &slot);) {
        settle_ball(world, slot, zone);
    }
    if (did_attract || is_attractor(&zone->def)) {
        crm_end_law_change(world);
    }
}
