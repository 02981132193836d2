/* Starting to measure, and the mean stress since then. */
#include "world/world.h"

carom_status crm_check_measuring(const carom_world *world)
{
    return is_measuring(world) ? CAROM_OK : crm_fail(CAROM_INVALID, "the world must first start measuring");
}

static void add_flux_of_all(const carom_world *world, double *sums)
{
    for (uint32_t slot = 0; next_live_ball(world, &slot);) {
        crm_add_ball_flux(world, slot, sums);
    }
}

/* To store the balls' motion now would change their last bits. So what their journeys hold by now is taken off. */
carom_status carom_start_measuring(carom_world *world)
{
    REQUIRE(world);
    bool is_first = !is_measuring(world);
    TRY_MEMORY(crm_need_journeys(world));
    for (uint32_t slot = 0; is_first && next_live_ball(world, &slot);) {
        world->journeys[slot].shift = vec2_negate(crm_journey_now(world, slot).shift);
    }
    double so_far[3] = {0};
    add_flux_of_all(world, so_far);
    for (int i = 0; i < 3; i++) {
        world->totals.flux[i] = -so_far[i];
    }
    memset(world->totals.contact_flux, 0, sizeof world->totals.contact_flux);
    world->totals.stress_start = world->clock.time;
    return CAROM_OK;
}

carom_status carom_measure_stress(const carom_world *world, carom_stress *stress)
{
    REQUIRE(world);
    REQUIRE(stress);
    TRY(crm_check_measuring(world));
    if (world->settings.bounds == CAROM_BOUNDS_OPEN) {
        return crm_fail(CAROM_INVALID, "the stress needs bounds");
    }
    double flux[3] = {0};
    add_flux_of_all(world, flux);
    stress->duration = world->clock.time - world->totals.stress_start;
    double extent = stress->duration * world->derived.period.x * world->derived.period.y;
    for (int i = 0; i < 4; i++) {
        int symmetric = i - i / 2; /* yx is xy */
        stress->kinetic[i] = extent > 0 ? (flux[symmetric] + world->totals.flux[symmetric]) / extent : 0;
        stress->contact[i] = extent > 0 ? world->totals.contact_flux[i] / extent : 0;
    }
    return CAROM_OK;
}
