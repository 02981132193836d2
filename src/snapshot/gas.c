/* The last section of a snapshot, which is there only if the world has a thermostat or is measuring. */
#include "snapshot/stream.h"
#include "world/world.h"

static void stream_sums(stream *io, double *sums, int count)
{
    for (int i = 0; i < count; i++) {
        STREAM_FINITE(io, &sums[i]);
    }
}

carom_status crm_stream_gas(stream *io)
{
    carom_world *world = io->world;
    carom_world_def *settings = &world->settings;
    bool has_thermostat = settings->thermostat_temperature + settings->thermostat_interval > 0;
    if (is_reading(io) ? io->place == io->size : !has_thermostat && !is_measuring(world)) {
        return CAROM_OK;
    }
    STREAM_FINITE(io, &settings->thermostat_temperature, &settings->thermostat_interval, &world->clock.thermostat_due,
                  &world->clock.thermostat_wait);
    if (crm_stream_flag(io, is_measuring(world))) {
        TRY_MEMORY(crm_need_journeys(world));
        STREAM_FINITE(io, &world->totals.stress_start);
        stream_sums(io, world->totals.contact_flux, 4);
        stream_sums(io, world->totals.flux, 3);
        for (uint32_t slot = 0; next_live_ball(world, &slot);) {
            ball_journey *journey = &world->journeys[slot];
            STREAM_FINITE(io, &journey->shift.x, &journey->shift.y);
            stream_sums(io, journey->flux, 3);
        }
    }
    return is_reading(io) ? crm_check_world_def(settings) : CAROM_OK;
}
