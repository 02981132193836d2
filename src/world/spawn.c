/* Adding balls at random places. */
#include "report/events.h"
#include "report/sensor.h"
#include "world/room.h"
#include "world/temperature.h"

carom_spawn_def carom_spawn_defaults(void)
{
    return (carom_spawn_def){.radius = {1, 1}, .mass = {1, 1}};
}

static carom_status check_range(const char *name, carom_range range, carom_status (*check)(const char *, double))
{
    TRY(check(name, range.low));
    TRY(check(name, range.high));
    if (range.low > range.high) {
        return crm_fail(CAROM_INVALID, "%s must run from low to high, not from %g to %g", name, range.low, range.high);
    }
    return CAROM_OK;
}

static carom_status confine(const carom_world *world, const carom_spawn_def *def, packing_space *space)
{
    TRY(crm_check_vector("region_min", def->region_min));
    TRY(crm_check_vector("region_max", def->region_max));
    box region = {def->region_min, def->region_max};
    bool is_open = world->settings.bounds == CAROM_BOUNDS_OPEN;
    if (vec2_is_zero(region.min) && vec2_is_zero(region.max)) {
        return is_open ? crm_fail(CAROM_INVALID, "region must be given where there are no bounds") : CAROM_OK;
    }
    if (region.min.x >= region.max.x || region.min.y >= region.max.y) {
        return crm_fail(CAROM_INVALID, "region_max must be above and to the right of the region's min");
    }
    if (!is_open) {
        box bounds = space->region;
        region = (box){{greater(region.min.x, bounds.min.x), greater(region.min.y, bounds.min.y)},
                       {lesser(region.max.x, bounds.max.x), lesser(region.max.y, bounds.max.y)}};
        if (region.min.x >= region.max.x || region.min.y >= region.max.y) {
            return crm_fail(CAROM_INVALID, "region lies outside the bounds");
        }
    }
    space->confined = true;
    space->region = region;
    return CAROM_OK;
}

static carom_status check_spawn(const carom_world *world, const carom_spawn_def *def, carom_ball_def *like)
{
    TRY(crm_check_ball_count(world, def->count));
    TRY(check_range("radius", def->radius, crm_check_positive));
    TRY(check_range("mass", def->mass, crm_check_positive));
    TRY(check_range("speed", def->speed, crm_check_not_negative));
    TRY(crm_check_not_negative("temperature", def->temperature));
    if (def->temperature > 0 && (def->speed.high > 0 || def->count == 1)) {
        return crm_fail(CAROM_INVALID, "temperature needs two balls or more, and no speed");
    }
    *like = def->like != NULL ? *def->like : carom_ball_defaults();
    uint32_t drawn = CAROM_BALL_POSITION | CAROM_BALL_VELOCITY | CAROM_BALL_RADIUS | CAROM_BALL_MASS | CAROM_BALL_NAME;
    like->name = NULL;
    TRY(crm_check_ball_def(like, ALL_BALL_FIELDS & ~drawn));
    TRY(crm_check_may_fly(world, like, ALL_BALL_FIELDS));
    return def->count > 0 ? crm_check_fit(&world->settings, world->settings.bounds_min, def->radius.high) : CAROM_OK;
}

/* Refuses at once what could not fit even an empty region. The radii of so many balls are sure to be near their mean.
 */
static carom_status check_area(const carom_spawn_def *def, layering layers, box region)
{
    double low = def->radius.low;
    double high = def->count > SPAWN_MANY ? def->radius.high : low;
    vec2 size = box_size(region);
    double share = (double)def->count * PI * (low * low + low * high + high * high) / (3 * size.x * size.y);
    if (share > (def->count > SPAWN_MANY ? HONEYCOMB_FRACTION : 1) && layers_meet(layers, layers)) {
        return crm_fail(CAROM_NO_ROOM, "count: %zu balls do not fit: they need %.3g times the area of the region",
                        def->count, share);
    }
    return CAROM_OK;
}

/* Gives a ball its place, and draws its mass and velocity. With a temperature, that is one of a gas at 1. */
static void draw_ball(const carom_spawn_def *def, const disc *place, random_state *random, carom_ball_def *fresh)
{
    fresh->position = place->position;
    fresh->radius = place->radius;
    fresh->mass = random_between(random, def->mass.low, def->mass.high);
    double speed = random_between(random, def->speed.low, def->speed.high);
    if (def->temperature > 0) { /* in a plane, Maxwell's energies are exponential */
        fresh->mass = fresh->density > 0 ? mass_of_disc(fresh->density, fresh->radius) : fresh->mass;
        speed = sqrt(2 * random_exponential(random) / fresh->mass);
    }
    vec2 direction = crm_direction(random_between(random, -PI, PI));
    fresh->velocity = speed > 0 ? vec2_scale(direction, speed) : (vec2){0, 0};
}

static void store_spawned(carom_world *world, const carom_spawn_def *def, carom_ball_def fresh, const disc *discs,
                          random_state *random)
{
    /* The same draws are made twice: first to find their drift and their heat. */
    heat_sum drawn = {0};
    random_state rehearsal = *random;
    for (size_t i = 0; def->temperature > 0 && i < def->count; i++) {
        draw_ball(def, &discs[i], &rehearsal, &fresh);
        crm_add_heat(&drawn, fresh.mass, fresh.velocity);
    }
    for (size_t i = 0; i < def->count; i++) {
        draw_ball(def, &discs[i], random, &fresh);
        if (drawn.heat > 0) {
            double scale = sqrt(def->temperature * (double)def->count / drawn.heat);
            fresh.velocity = vec2_scale(vec2_sub(fresh.velocity, drawn.drift), scale);
        }
        crm_append_ball(world, &fresh);
    }
}

carom_status carom_spawn(carom_world *world, const carom_spawn_def *def, carom_ball_id *first_id)
{
    REQUIRE(world);
    carom_ball_def like = {0};
    surroundings around = {.world = world};
    packing_space space = crm_packing_space(&around);
    REQUIRE_AS(def, "the carom_spawn_def");
    TRY(check_spawn(world, def, &like));
    TRY(confine(world, def, &space));
    TRY(check_area(def, (layering){like.layers, like.collides_with}, space.region));
    disc *discs = crm_need_grid(world) && crm_could_hold_balls(world, def->count)
                      ? crm_allocate(&world->heap, def->count, sizeof *discs)
                      : NULL;
    if (discs == NULL) {
        return crm_fail(CAROM_NO_MEMORY, "count: out of memory for %zu more balls", def->count);
    }
    space.clutter = crm_clutter_in(world, space.region, def->radius.high);
    random_state random = random_seeded(def->seed);
    for (size_t i = 0; i < def->count; i++) {
        discs[i] = (disc){
            {0, 0}, random_between(&random, def->radius.low, def->radius.high), like.layers, like.collides_with, 0};
    }
    carom_ball_id id = world->census.next_id;
    uint32_t first = world->census.slots;
    carom_status status =
        def->count > 0 ? crm_scatter_discs(&world->heap, &space, &random, discs, def->count) : CAROM_OK;
    size_t entries = 0;
    for (size_t i = 0; status == CAROM_OK && i < def->count; i++) {
        entries += crm_count_sensors_near(world, discs[i].position, discs[i].radius);
    }
    if (status == CAROM_OK && (!crm_reserve_balls(world, def->count) || !crm_reserve_edit(world, entries) ||
                               !crm_need_arrays_for(world, &like, ALL_BALL_FIELDS))) {
        status = crm_out_of_memory();
    }
    bool needs_levels = ball_needs_levels(world, &like, ALL_BALL_FIELDS);
    status = status == CAROM_OK && needs_levels ? crm_reserve_levels(world, "height") : status;
    if (status == CAROM_OK) {
        if (needs_levels) {
            crm_start_levels(world);
        }
        if (crm_ball_needs_forces(&like, ALL_BALL_FIELDS)) {
            crm_start_forces(world);
        }
        crm_rebase_for(world, (def->speed.high + sqrt(def->temperature / def->mass.low)) / def->radius.low);
        store_spawned(world, def, like, discs, &random);
    }
    crm_free(&world->heap, discs); /* before the grid grows, to keep the peak down */
    TRY(status);
    crm_announce_balls(world, first);
    SET_OUTPUT(first_id, id);
    return CAROM_OK;
}
