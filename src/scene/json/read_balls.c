/* A ball, and the entries of "spawn". */
#include "scene/json/read.h"

#include "scene/json/billiards.h"
#include "scene/json/property.h"

/* What spawned balls can have in common. */
#define LIKE_FIELDS                                                                                             \
    (CAROM_BALL_SPIN | CAROM_BALL_INERTIA | CAROM_BALL_RESTITUTION | CAROM_BALL_FRICTION |                      \
     CAROM_BALL_ROLLING_RESISTANCE | CAROM_BALL_LAYERS | CAROM_BALL_COLLIDES_WITH | CAROM_BALL_COLOR |          \
     CAROM_BALL_USER_DATA | CAROM_BALL_PUCK | CAROM_BALL_RESTITUTION_COMBINE | CAROM_BALL_FRICTION_COMBINE |    \
     CAROM_BALL_DENSITY | CAROM_BALL_DRAG | CAROM_BALL_AIR_DRAG | CAROM_BALL_GRAVITY_SCALE | CAROM_BALL_FORCE | \
     CAROM_BALL_GROWTH | CAROM_BALL_MAX_RADIUS)

carom_status crs_check_mass(const value *object)
{
    const value density = crs_member(object, "density");
    return crs_given(&density) && crs_member(object, "mass").node
               ? REFUSE(object, "has both mass and density; give one")
               : CAROM_OK;
}

carom_status crs_read_ball(const value *at, const carom_world *world, carom_ball_def *ball)
{
    *ball = carom_ball_defaults();
    bool has_size = !crs_member(at, "radius").node && carom_fit_ball_to_table(world, ball);
    uint32_t required = has_size ? CAROM_BALL_POSITION : BALL_REQUIRED_FIELDS;
    CHECK(crs_read_object(at, (property_rules){crs_ball_properties, ALL_FIELDS, required}, ball));
    return crs_check_mass(at);
}

static carom_status read_range(const value *at, carom_range *range)
{
    if (crs_is(at, NODE_NUMBER)) {
        CHECK(crs_read_number(at, &range->low));
        range->high = range->low;
        return CAROM_OK;
    }
    if (at->node && (!crs_is(at, NODE_LIST) || crs_json_length(at->node) != 2)) {
        return MISMATCH(at, "a number or a range, [low, high]");
    }
    carom_vec2 ends = {range->low, range->high};
    CHECK(crs_read_vector(at, &ends));
    *range = (carom_range){ends.x, ends.y};
    return ends.x <= ends.y ? CAROM_OK : REFUSE(at, "must have its low end first, as in [%g, %g]", ends.y, ends.x);
}

static carom_status read_spawn(const value *at, carom_spawn_def *def, carom_ball_def *like)
{
    members keys;
    CHECK(crs_open_object(at, &keys));
    const value count = crs_required(&keys, "count");
    const value radius = crs_optional(&keys, "radius");
    const value mass = crs_optional(&keys, "mass");
    const value speed = crs_optional(&keys, "speed");
    const value temperature = crs_optional(&keys, "temperature");
    const value region = crs_optional(&keys, "region");
    const value seed = crs_optional(&keys, "seed");
    CHECK(crs_read_properties(&keys, (property_rules){crs_ball_properties, LIKE_FIELDS, 0}, like, NULL));
    CHECK(crs_close_object(&keys));
    CHECK(crs_check_mass(at));
    if (speed.node && temperature.node) {
        return REFUSE(at, "has both speed and temperature; give one");
    }

    uint64_t wanted = 0;
    CHECK(crs_read_whole(&count, CAROM_MAX_BALLS, &wanted));
    def->count = (size_t)wanted;
    CHECK(read_range(&radius, &def->radius));
    CHECK(read_range(&mass, &def->mass));
    CHECK(read_range(&speed, &def->speed));
    CHECK(crs_read_number(&temperature, &def->temperature));
    CHECK(crs_read_whole(&seed, UINT64_MAX, &def->seed));
    return crs_given(&region) ? crs_read_box(&region, &def->region_min, &def->region_max) : CAROM_OK;
}

/* With `place` false it only checks, so that a mistake in a late entry is found before the early ones are placed. */
static carom_status read_spawns(const value *list, carom_world *world, bool place)
{
    static const synonym synonyms[] = {{"region_min", "region.min"}, {"region_max", "region.max"}, {0}};
    size_t entries = 0;
    size_t total = carom_ball_count(world);
    CHECK(crs_read_list(list, &entries));
    for (size_t i = 0; i < entries; i++) {
        const value at = crs_item(list, i);
        carom_ball_def like = carom_ball_defaults();
        carom_spawn_def def = carom_spawn_defaults();
        def.like = &like;
        carom_ball_def usual = carom_ball_defaults();
        if (!crs_member(&at, "radius").node && carom_fit_ball_to_table(world, &usual)) {
            def.radius = (carom_range){usual.radius, usual.radius};
            def.mass = (carom_range){usual.mass, usual.mass};
        }
        /* Entries with one seed would draw the same speeds and directions. */
        def.seed = i;
        CHECK(read_spawn(&at, &def, &like));
        total += def.count;
        if (total > CAROM_MAX_BALLS) {
            const value count = crs_member(&at, "count");
            crs_set_message_at(&count, "takes the scene past the limit of %d balls", CAROM_MAX_BALLS);
            return CAROM_LIMIT;
        }
        if (place) {
            CHECK(crs_explain_refusal(&at, synonyms, carom_spawn(world, &def, NULL)));
        }
    }
    return CAROM_OK;
}

carom_status crs_spawn_balls(const value *list, carom_world *world)
{
    CHECK(read_spawns(list, world, false));
    return read_spawns(list, world, true);
}
