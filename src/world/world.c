/* Making, changing and destroying a world. */
#include "world/world.h"
#include "detect/wall_legs.h"
#include "impact/impact.h"
#include "motion/rig.h"
#include "report/events.h"
#include "report/sensor.h"
#include "report/touches.h"
#include "resting/tick.h"
#include "tiles/tiling.h"

#include <inttypes.h>

enum {
    PHYSICS_REVISION = 2
};

const char *carom_version(void)
{
    return CAROM_VERSION;
}

int carom_physics_revision(void)
{
    return PHYSICS_REVISION;
}

carom_world_def carom_world_defaults(void)
{
    return (carom_world_def){.restitution = 1,
                             .bounds_restitution = CAROM_INHERIT,
                             .bounds_friction = CAROM_INHERIT,
                             .bounds_rolling_resistance = CAROM_INHERIT,
                             .event_capacity = 65536,
                             .event_mask = CAROM_EVENTS_DEFAULT,
                             .threads = 1,
                             .simd = true};
}

static bool has_drag(const carom_world_def *settings)
{
    return settings->drag > 0 || settings->air_drag > 0;
}

carom_status carom_create_world(const carom_world_def *def, carom_world **world)
{
    REQUIRE(world);
    *world = NULL;
    carom_world_def settings = def != NULL ? *def : carom_world_defaults();
    TRY(crm_check_world_def(&settings));
    *world = crm_new_world(&settings);
    TRY_MEMORY(*world != NULL);
    crm_derive_settings(*world);
    if (has_drag(&settings) && !crm_reserve_forces(*world)) {
        carom_destroy_world(*world);
        *world = NULL;
        return crm_out_of_memory();
    }
    if (has_drag(&settings)) {
        crm_start_forces(*world);
    }
    return CAROM_OK;
}

void carom_destroy_world(carom_world *world)
{
    if (world != NULL) {
        crm_free_cluster(world);
        crm_free_tiling(world);
        crm_free_tick_space(world);
        crm_free_rig(world);
        crm_free_storage(world);
        memory heap = world->heap;
        crm_free(&heap, world);
    }
}

carom_status carom_get_world(const carom_world *world, carom_world_def *def)
{
    REQUIRE(world);
    REQUIRE(def);
    *def = world->settings;
    def->time = world->clock.time;
    return CAROM_OK;
}

static bool same_bounds(const carom_world_def *a, const carom_world_def *b)
{
    return a->bounds == b->bounds && vec2_equal(a->bounds_min, b->bounds_min) &&
           vec2_equal(a->bounds_max, b->bounds_max);
}

static bool same_physics(const carom_world_def *a, const carom_world_def *b)
{
    return same_bounds(a, b) && vec2_equal(a->gravity, b->gravity) && a->tick == b->tick &&
           a->speed_limit == b->speed_limit && a->drag == b->drag && a->air_drag == b->air_drag &&
           a->restitution_combine == b->restitution_combine && a->friction_combine == b->friction_combine &&
           a->restitution == b->restitution && a->friction == b->friction &&
           a->rolling_resistance == b->rolling_resistance && a->bounds_restitution == b->bounds_restitution &&
           a->bounds_friction == b->bounds_friction && a->bounds_rolling_resistance == b->bounds_rolling_resistance;
}

static carom_status check_new_bounds(const carom_world *world, const carom_world_def *settings)
{
    box bounds = {settings->bounds_min, settings->bounds_max};
    for (uint32_t slot = 1; slot < world->census.slots && settings->bounds != CAROM_BOUNDS_OPEN; slot++) {
        const ball *subject = &world->balls[slot];
        if (ball_is_removed(subject)) {
            continue;
        }
        vec2 position = wrap_position(world, ball_position(world, slot));
        double sunk = state_of(world, slot) == CAROM_BALL_FREE ? TOUCH_GAP : NEW_BOUNDS_OVERLAP;
        if (!box_holds(box_grow(bounds, -subject->radius * (1 - sunk)), position) ||
            crm_check_fit(settings, position, subject->radius) != CAROM_OK) {
            return crm_fail(CAROM_NO_ROOM, "bounds: ball %" PRId64 " would not lie inside them", world->ids[slot]);
        }
    }
    for (size_t i = 1; i < world->walls.count; i++) {
        const wall *subject = &world->walls.items[i];
        TRY(subject->removed ? CAROM_OK
                             : crm_check_wall_span(settings, subject, world->pieces.items + subject->first_piece));
    }
    return crm_check_tether_lengths(world, settings);
}

/* Room for the sensors that balls will touch across the edges of a new period. */
static bool reserve_sensings_in(carom_world *world, const carom_world_def *settings)
{
    carom_world view = *world;
    view.derived.periodic = settings->bounds == CAROM_BOUNDS_PERIODIC;
    view.derived.period = vec2_sub(settings->bounds_max, settings->bounds_min);
    size_t entries = 0;
    for (uint32_t slot = 1; slot < world->census.slots; slot++) {
        if (!ball_is_removed(&world->balls[slot])) {
            vec2 position = wrap_position(world, ball_position(world, slot));
            entries += crm_count_sensors_near(&view, position, world->balls[slot].radius);
        }
    }
    return crm_reserve_edit(world, entries);
}

carom_status crm_set_plane(carom_world *world, const carom_table_def *table, const carom_playfield_def *playfield)
{
    TRY(playfield == NULL ? crm_check_levels_may_end(world, "the playfield must stay") : CAROM_OK);
    TRY_MEMORY((table == NULL && playfield == NULL) || crm_need_courses(world));
    if (playfield == NULL) {
        crm_end_levels(world);
    }
    TRY_MEMORY(crm_begin_law_change(world));
    crm_forget_tick(world);
    if (world->plane.playfield.tilted != (playfield != NULL && playfield->tilted)) {
        crm_prompt_coils(world);
    }
    world->plane.cabinet = playfield != NULL && has_playfield(world) ? world->plane.cabinet : (cabinet){0};
    world->plane.kind = table != NULL ? &crm_table_plane : playfield != NULL ? &crm_playfield_plane : NULL;
    world->plane.table = table != NULL ? *table : (carom_table_def){0};
    world->plane.playfield = playfield != NULL ? *playfield : (carom_playfield_def){0};
    world->plane.cabinet.sway_time = world->clock.now;
    crm_end_law_change(world);
    drop_indexes(world);
    index_for_queries(world);
    return CAROM_OK;
}

/* A thermostat that is new or changed has its turn at once. */
static void store_settings(carom_world *world, const carom_world_def *settings)
{
    if (settings->thermostat_temperature != world->settings.thermostat_temperature ||
        settings->thermostat_interval != world->settings.thermostat_interval) {
        world->clock.thermostat_due = world->clock.time;
        world->clock.thermostat_wait = 0;
    }
    world->settings = *settings;
}

carom_status carom_set_world(carom_world *world, const carom_world_def *def)
{
    REQUIRE(world);
    REQUIRE_AS(def, "the carom_world_def");
    carom_world_def settings = *def;
    settings.time = world->settings.time;
    settings.allocator = world->settings.allocator;
    settings.allocator_context = world->settings.allocator_context;
    TRY(crm_check_world_def(&settings));
    crm_tidy_edit_events(world);
    if (same_physics(&settings, &world->settings)) {
        store_settings(world, &settings);
        return CAROM_OK;
    }
    bool keeps_bounds = same_bounds(&settings, &world->settings);
    TRY(keeps_bounds ? CAROM_OK : check_new_bounds(world, &settings));
    TRY(settings.bounds == CAROM_BOUNDS_PERIODIC ? crm_check_levels_may_end(world, "bounds cannot be periodic")
                                                 : CAROM_OK);
    bool has_room = keeps_bounds || (crm_need_grid(world) && reserve_sensings_in(world, &settings));
    TRY_MEMORY(has_room && (!has_drag(&settings) || crm_reserve_forces(world)));
    if (settings.bounds == CAROM_BOUNDS_PERIODIC) {
        crm_end_levels(world);
    }
    TRY_MEMORY(crm_begin_law_change(world));
    if (settings.tick != world->settings.tick || (has_drag(&settings) && !world->has_forces) ||
        !vec2_equal(settings.gravity, world->settings.gravity)) {
        crm_forget_tick(world);
    }
    world->has_forces |= has_drag(&settings);
    store_settings(world, &settings);
    crm_end_law_change(world);
    if (!keeps_bounds) {
        drop_indexes(world);
        crm_bring_all_up_to_date(world);
        crm_announce_balls(world, 1);
    }
    return CAROM_OK;
}

carom_status carom_set_gravity(carom_world *world, double x, double y)
{
    REQUIRE(world);
    carom_world_def settings = world->settings;
    settings.gravity = (vec2){x, y};
    return carom_set_world(world, &settings);
}

carom_status carom_get_stats(const carom_world *world, carom_stats *stats)
{
    REQUIRE(world);
    REQUIRE(stats);
    const world_totals *totals = &world->totals;
    size_t at_rest = world->census.resting + world->census.pinned;
    *stats = (carom_stats){.ball_hits = totals->ball_hits,
                           .wall_hits = totals->wall_hits,
                           .stalls = totals->stalls,
                           .jams = totals->jams,
                           .ticks = totals->ticks,
                           .events_dropped = world->events.dropped,
                           .supported = world->census.supported + world->census.riding - at_rest,
                           .asleep = world->census.asleep + at_rest,
                           .memory = world->heap.used,
                           .virial = totals->virial,
                           .bounds_impulse = totals->bounds_impulse,
                           .work = world->call.work,
                           .pocketed = totals->pocketed,
                           .off_table = totals->off_table,
                           .separations = world->separations,
                           .tick = world->clock.tick,
                           .measuring = is_measuring(world)};
    return CAROM_OK;
}
