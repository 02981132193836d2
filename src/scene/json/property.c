#include "scene/json/property.h"

#include "scene/common/color.h"
#include "scene/common/numeral.h"
#include "scene/json/angle.h"
#include "scene/json/zone_keys.h"

#include <carom/carom.h>

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define BALL(member) PROPERTY_OF(carom_ball_def, member)
#define WALL(member) PROPERTY_OF(carom_wall_def, member)
#define ZONE(member) PROPERTY_OF(carom_zone, member)
#define TETHER(member) PROPERTY_OF(carom_tether_def, member)
#define WORLD(key, member) PROPERTY_KEYED(key, carom_world_def, member)

const property crs_ball_properties[] = {
    {BALL(name), PROPERTY_NAME, CAROM_BALL_NAME},
    {BALL(position), PROPERTY_VECTOR, CAROM_BALL_POSITION},
    {BALL(velocity), PROPERTY_VECTOR, CAROM_BALL_VELOCITY},
    {BALL(height), PROPERTY_NUMBER, CAROM_BALL_HEIGHT},
    {BALL(vertical_speed), PROPERTY_NUMBER, CAROM_BALL_VERTICAL_SPEED},
    {BALL(radius), PROPERTY_NUMBER, CAROM_BALL_RADIUS},
    {BALL(mass), PROPERTY_NUMBER, CAROM_BALL_MASS},
    {BALL(density), PROPERTY_POSITIVE, CAROM_BALL_DENSITY},
    {BALL(spin), PROPERTY_SPIN, CAROM_BALL_SPIN},
    {BALL(angle), PROPERTY_NUMBER, CAROM_BALL_ANGLE},
    {BALL(orientation), PROPERTY_ORIENTATION, CAROM_BALL_ORIENTATION},
    {BALL(puck), PROPERTY_FLAG, CAROM_BALL_PUCK},
    {BALL(inertia), PROPERTY_NUMBER, CAROM_BALL_INERTIA},
    {BALL(restitution), PROPERTY_COEFFICIENT, CAROM_BALL_RESTITUTION},
    {BALL(friction), PROPERTY_COEFFICIENT, CAROM_BALL_FRICTION},
    {BALL(rolling_resistance), PROPERTY_COEFFICIENT, CAROM_BALL_ROLLING_RESISTANCE},
    {BALL(restitution_combine), PROPERTY_COMBINE, CAROM_BALL_RESTITUTION_COMBINE},
    {BALL(friction_combine), PROPERTY_COMBINE, CAROM_BALL_FRICTION_COMBINE},
    {BALL(drag), PROPERTY_COEFFICIENT, CAROM_BALL_DRAG},
    {BALL(air_drag), PROPERTY_COEFFICIENT, CAROM_BALL_AIR_DRAG},
    {BALL(gravity_scale), PROPERTY_NUMBER, CAROM_BALL_GRAVITY_SCALE},
    {BALL(force), PROPERTY_VECTOR, CAROM_BALL_FORCE},
    {BALL(growth), PROPERTY_NUMBER, CAROM_BALL_GROWTH},
    {BALL(max_radius), PROPERTY_POSITIVE, CAROM_BALL_MAX_RADIUS},
    {BALL(layers), PROPERTY_LAYERS, CAROM_BALL_LAYERS},
    {BALL(collides_with), PROPERTY_LAYERS, CAROM_BALL_COLLIDES_WITH},
    {BALL(color), PROPERTY_COLOR, CAROM_BALL_COLOR},
    {BALL(user_data), PROPERTY_WHOLE, CAROM_BALL_USER_DATA},
    {BALL(state), PROPERTY_STATE, BALL_STATE_FIELD},
    {0},
};

const property crs_wall_properties[] = {
    {WALL(name), PROPERTY_NAME, CAROM_WALL_NAME},
    {WALL(elevation), PROPERTY_NUMBER, CAROM_WALL_ELEVATION},
    {WALL(height), PROPERTY_NUMBER, CAROM_WALL_HEIGHT},
    {WALL(offset), PROPERTY_VECTOR, CAROM_WALL_OFFSET},
    {WALL(angle), PROPERTY_NUMBER, CAROM_WALL_ANGLE},
    {WALL(velocity), PROPERTY_VECTOR, CAROM_WALL_VELOCITY},
    {WALL(spin), PROPERTY_NUMBER, CAROM_WALL_SPIN},
    {WALL(restitution), PROPERTY_COEFFICIENT, CAROM_WALL_RESTITUTION},
    {WALL(friction), PROPERTY_COEFFICIENT, CAROM_WALL_FRICTION},
    {WALL(rolling_resistance), PROPERTY_COEFFICIENT, CAROM_WALL_ROLLING_RESISTANCE},
    {WALL(restitution_combine), PROPERTY_COMBINE, CAROM_WALL_RESTITUTION_COMBINE},
    {WALL(friction_combine), PROPERTY_COMBINE, CAROM_WALL_FRICTION_COMBINE},
    {WALL(surface_speed), PROPERTY_NUMBER, CAROM_WALL_SURFACE_SPEED},
    {WALL(kick), PROPERTY_NUMBER, CAROM_WALL_KICK},
    {WALL(sensor), PROPERTY_FLAG, CAROM_WALL_SENSOR},
    {WALL(pocket), PROPERTY_FLAG, CAROM_WALL_POCKET},
    {WALL(one_way), PROPERTY_FLAG, CAROM_WALL_ONE_WAY},
    {WALL(layers), PROPERTY_LAYERS, CAROM_WALL_LAYERS},
    {WALL(collides_with), PROPERTY_LAYERS, CAROM_WALL_COLLIDES_WITH},
    {WALL(color), PROPERTY_COLOR, CAROM_WALL_COLOR},
    {WALL(user_data), PROPERTY_WHOLE, CAROM_WALL_USER_DATA},
    {0},
};

const property crs_zone_properties[] = {
    {ZONE(acceleration), PROPERTY_VECTOR, ZONE_EFFECT},
    {ZONE(drag), PROPERTY_COEFFICIENT, ZONE_EFFECT},
    {ZONE(air_drag), PROPERTY_COEFFICIENT, ZONE_EFFECT},
    {ZONE(slide_friction), PROPERTY_COEFFICIENT, ZONE_FRICTION},
    {ZONE(roll_friction), PROPERTY_COEFFICIENT, ZONE_FRICTION},
    {ZONE(max_speed), PROPERTY_POSITIVE, ZONE_EFFECT},
    {ZONE(portal), PROPERTY_NAME, ZONE_EFFECT},
    {ZONE(floor), PROPERTY_FLAG, ZONE_EFFECT},
    {ZONE(hole), PROPERTY_FLAG, ZONE_EFFECT},
    {ZONE(strength), PROPERTY_NUMBER, ZONE_STRENGTH},
    {0},
};

const property crs_tether_properties[] = {
    {TETHER(name), PROPERTY_NAME, CAROM_TETHER_NAME},
    {TETHER(anchor), PROPERTY_VECTOR, CAROM_TETHER_ANCHOR},
    {TETHER(length), PROPERTY_POSITIVE, CAROM_TETHER_LENGTH},
    {TETHER(rigid), PROPERTY_FLAG, CAROM_TETHER_RIGID},
    {TETHER(restitution), PROPERTY_COEFFICIENT, CAROM_TETHER_RESTITUTION},
    {TETHER(color), PROPERTY_COLOR, CAROM_TETHER_COLOR},
    {TETHER(user_data), PROPERTY_WHOLE, CAROM_TETHER_USER_DATA},
    {0},
};

const property crs_material_properties[] = {
    {WORLD("restitution", restitution), PROPERTY_WORLD_COEFFICIENT, MATERIAL_VALUE_FIELD},
    {WORLD("friction", friction), PROPERTY_WORLD_COEFFICIENT, MATERIAL_VALUE_FIELD},
    {WORLD("rolling_resistance", rolling_resistance), PROPERTY_WORLD_COEFFICIENT, MATERIAL_VALUE_FIELD},
    {WORLD("restitution_combine", restitution_combine), PROPERTY_COMBINE, 1},
    {WORLD("friction_combine", friction_combine), PROPERTY_COMBINE, 1},
    {0},
};

const property crs_bounds_properties[] = {
    {WORLD("min", bounds_min), PROPERTY_VECTOR, BOUNDS_CORNER_FIELD},
    {WORLD("max", bounds_max), PROPERTY_VECTOR, BOUNDS_CORNER_FIELD},
    {WORLD("restitution", bounds_restitution), PROPERTY_COEFFICIENT, 1},
    {WORLD("friction", bounds_friction), PROPERTY_COEFFICIENT, 1},
    {WORLD("rolling_resistance", bounds_rolling_resistance), PROPERTY_COEFFICIENT, 1},
    {0},
};

static const char *const state_words[] = {
    [CAROM_BALL_FREE] = "free", [CAROM_BALL_SUPPORTED] = "supported", [CAROM_BALL_ASLEEP] = "asleep", NULL};

/* From CAROM_COMBINE_AVERAGE on. */
static const char *const combine_words[] = {"average", "min", "multiply", "max", NULL};

static carom_status read_coefficient(const value *at, double *result)
{
    if (!crs_given(at)) {
        *result = CAROM_INHERIT;
        return CAROM_OK;
    }
    /* A negative number is refused here, since to the core -1 means CAROM_INHERIT. */
    CHECK(crs_read_number(at, result));
    return *result >= 0 ? CAROM_OK : MISMATCH(at, "zero or more");
}

static carom_status read_positive(const value *at, double *result)
{
    *result = 0;
    return crs_given(at) ? crs_read_positive(at, result) : CAROM_OK;
}

static carom_status read_spin(const value *at, carom_vec3 *result)
{
    double parts[3] = {0};
    CHECK(crs_is(at, NODE_NUMBER) ? crs_read_number(at, &parts[2])
                                  : crs_read_numbers(at, 3, "a number or three, [x, y, z]", parts));
    *result = (carom_vec3){parts[0], parts[1], parts[2]};
    return CAROM_OK;
}

static carom_status read_orientation(const value *at, carom_quat *result)
{
    double parts[4] = {0};
    CHECK(crs_read_numbers(at, 4, "a quaternion of four numbers, [w, x, y, z]", parts));
    *result = (carom_quat){parts[0], parts[1], parts[2], parts[3]};
    return CAROM_OK;
}

static carom_status read_friction_curve(const value *at, double *result)
{
    result[1] = result[2] = 0;
    return crs_is(at, NODE_NUMBER) ? crs_read_number(at, result)
                                   : crs_read_numbers(at, 3, "a number, or [a, b, c] of a + b exp(-c slip)", result);
}

static bool is_angle(const property *entry)
{
    return entry->kind == PROPERTY_ANGLE || entry->kind == PROPERTY_ACUTE_ANGLE;
}

static carom_status read_angle(members *keys, const property *entry, bool required, double *angle)
{
    CHECK(crs_read_angle(keys, entry->key, entry->radians_key, required, angle));
    /* Checked here, since the core's message would give the angle in radians. */
    const value degrees = crs_member(keys->object, entry->key);
    bool is_acute = *angle >= 0 && *angle <= HALF_TURN / 2;
    return entry->kind == PROPERTY_ACUTE_ANGLE && degrees.node && !is_acute ? MISMATCH(&degrees, "from 0 to 90")
                                                                            : CAROM_OK;
}

static carom_status read_layers(const value *at, uint32_t *result)
{
    if (crs_is(at, NODE_TEXT) && strcmp(crs_json_text(at->node), "all") == 0) {
        *result = CAROM_ALL_LAYERS;
        return CAROM_OK;
    }
    if (!crs_is(at, NODE_LIST)) {
        return MISMATCH(at, "a list of layers such as [0, 2], or \"all\"");
    }
    *result = 0;
    for (size_t i = 0; i < crs_json_length(at->node); i++) {
        const value item = crs_item(at, i);
        uint64_t layer = 0;
        CHECK(crs_read_whole(&item, 31, &layer));
        *result |= 1U << layer;
    }
    return CAROM_OK;
}

static carom_status read_color(const value *at, uint32_t *result)
{
    *result = 0;
    bool fine = !crs_given(at) || (crs_is(at, NODE_TEXT) && crs_parse_color(crs_json_text(at->node), result));
    return fine ? CAROM_OK : MISMATCH(at, COLOR_FORMS);
}

static carom_status read_state(const value *at, carom_ball_state *result)
{
    size_t index = 0;
    CHECK(crs_read_choice(at, state_words, &index));
    *result = (carom_ball_state)index;
    return CAROM_OK;
}

static carom_status read_combine(const value *at, carom_combine *result)
{
    size_t index = 0;
    CHECK(crs_given(at) ? crs_read_choice(at, combine_words, &index) : CAROM_OK);
    *result = crs_given(at) ? (carom_combine)(CAROM_COMBINE_AVERAGE + index) : CAROM_COMBINE_DEFAULT;
    return CAROM_OK;
}

static carom_status read_count(const value *at, uint32_t *result)
{
    uint64_t count = 0;
    CHECK(crs_read_whole(at, UINT32_MAX, &count));
    *result = (uint32_t)count;
    return CAROM_OK;
}

/* Null takes a name away. */
static carom_status read_name(const value *at, const char **result)
{
    *result = NULL;
    return crs_read_text(at, result);
}

static carom_status read_property(const value *at, property_kind kind, void *place)
{
    switch (kind) {
    case PROPERTY_NUMBER:
    case PROPERTY_ANGLE:
    case PROPERTY_ACUTE_ANGLE:
        return crs_read_number(at, place);
    case PROPERTY_COEFFICIENT:
        return read_coefficient(at, place);
    case PROPERTY_WORLD_COEFFICIENT:
        return crs_given(at) ? read_coefficient(at, place) : CAROM_OK;
    case PROPERTY_POSITIVE:
        return read_positive(at, place);
    case PROPERTY_VECTOR:
        return crs_read_vector(at, place);
    case PROPERTY_SPIN:
        return read_spin(at, place);
    case PROPERTY_ORIENTATION:
        return read_orientation(at, place);
    case PROPERTY_FRICTION_CURVE:
        return read_friction_curve(at, place);
    case PROPERTY_FLAG:
        return crs_read_flag(at, place);
    case PROPERTY_LAYERS:
        return read_layers(at, place);
    case PROPERTY_COLOR:
        return read_color(at, place);
    case PROPERTY_STATE:
        return read_state(at, place);
    case PROPERTY_COMBINE:
        return read_combine(at, place);
    case PROPERTY_WHOLE:
        return crs_read_whole(at, UINT64_MAX, place);
    case PROPERTY_COUNT:
        return read_count(at, place);
    case PROPERTY_NAME:
        break;
    }
    return read_name(at, place);
}

carom_status crs_read_properties(members *keys, property_rules rules, void *def, uint32_t *given)
{
    for (const property *entry = rules.table; entry->key; entry++) {
        if (!(entry->field & rules.allowed)) {
            continue;
        }
        bool required = entry->field & rules.required;
        void *place = (char *)def + entry->offset;
        size_t found_before = keys->found_count;
        if (is_angle(entry)) {
            CHECK(read_angle(keys, entry, required, place));
        } else {
            const value at = required ? crs_required(keys, entry->key) : crs_optional(keys, entry->key);
            CHECK(at.node ? read_property(&at, entry->kind, place) : CAROM_OK);
        }
        if (keys->found_count > found_before && given) {
            *given |= entry->field;
        }
    }
    return CAROM_OK;
}

static void write_spin(writer *out, const carom_vec3 *spin)
{
    if (spin->x == 0 && spin->y == 0 && !signbit(spin->x) && !signbit(spin->y)) {
        crs_put_number(out, spin->z);
    } else {
        crs_put_json_numbers(out, (const double[]){spin->x, spin->y, spin->z}, 3);
    }
}

static void write_orientation(writer *out, const carom_quat *turn)
{
    crs_put_json_numbers(out, (const double[]){turn->w, turn->x, turn->y, turn->z}, 4);
}

static void write_layers(writer *out, uint32_t layers)
{
    if (layers == CAROM_ALL_LAYERS) {
        crs_put_json_text(out, "all");
        return;
    }
    crs_put(out, "[");
    for (int layer = 0; layers != 0; layer++, layers >>= 1) {
        if (layers & 1) {
            crs_put_integer(out, layer);
            crs_put(out, layers > 1 ? ", " : "");
        }
    }
    crs_put(out, "]");
}

static void write_whole(writer *out, uint64_t whole)
{
    const char *quote = whole > LARGEST_EXACT_WHOLE ? "\"" : "";
    char text[32];
    snprintf(text, sizeof text, "%s%" PRIu64 "%s", quote, whole, quote);
    crs_put(out, text);
}

static bool is_unset(property_kind kind, const void *place)
{
    return (kind == PROPERTY_COEFFICIENT && *(const double *)place == CAROM_INHERIT) ||
           (kind == PROPERTY_POSITIVE && *(const double *)place == 0) ||
           (kind == PROPERTY_COMBINE && *(const carom_combine *)place == CAROM_COMBINE_DEFAULT) ||
           (kind == PROPERTY_COLOR && *(const uint32_t *)place == 0) ||
           (kind == PROPERTY_NAME && *(const char *const *)place == NULL);
}

static void write_property(writer *out, property_kind kind, const void *place)
{
    if (is_unset(kind, place)) {
        crs_put(out, "null");
        return;
    }
    switch (kind) {
    case PROPERTY_NUMBER:
    case PROPERTY_COEFFICIENT:
    case PROPERTY_WORLD_COEFFICIENT:
    case PROPERTY_POSITIVE:
    case PROPERTY_ANGLE:
    case PROPERTY_ACUTE_ANGLE:
        crs_put_number(out, *(const double *)place);
        break;
    case PROPERTY_VECTOR:
        crs_put_json_vector(out, *(const carom_vec2 *)place);
        break;
    case PROPERTY_SPIN:
        write_spin(out, place);
        break;
    case PROPERTY_ORIENTATION:
        write_orientation(out, place);
        break;
    case PROPERTY_FRICTION_CURVE:
        crs_put_json_numbers(out, place, 3);
        break;
    case PROPERTY_FLAG:
        crs_put(out, *(const bool *)place ? "true" : "false");
        break;
    case PROPERTY_LAYERS:
        write_layers(out, *(const uint32_t *)place);
        break;
    case PROPERTY_COLOR:
        crs_put_json_text(out, crs_color_text(*(const uint32_t *)place).text);
        break;
    case PROPERTY_STATE:
        crs_put_json_text(out, state_words[*(const carom_ball_state *)place]);
        break;
    case PROPERTY_COMBINE:
        crs_put_json_text(out, combine_words[*(const carom_combine *)place - CAROM_COMBINE_AVERAGE]);
        break;
    case PROPERTY_WHOLE:
        write_whole(out, *(const uint64_t *)place);
        break;
    case PROPERTY_COUNT:
        write_whole(out, *(const uint32_t *)place);
        break;
    case PROPERTY_NAME:
        crs_put_json_text(out, *(const char *const *)place);
        break;
    }
}

static bool is_written(const property *entry, property_rules rules, const void *def, const void *defaults)
{
    /* Bits are compared, so that a negative zero is written too. */
    return entry->field & rules.required ||
           (entry->field & rules.allowed &&
            memcmp((const char *)def + entry->offset, (const char *)defaults + entry->offset, entry->size) != 0);
}

void crs_write_properties(writer *out, property_rules rules, const void *def, const void *defaults)
{
    for (const property *entry = rules.table; entry->key; entry++) {
        const void *place = (const char *)def + entry->offset;
        if (!is_written(entry, rules, def, defaults)) {
            continue;
        }
        if (is_angle(entry)) {
            crs_put_angle_member(out, entry->key, entry->radians_key, *(const double *)place);
        } else {
            crs_put_key(out, entry->key);
            write_property(out, entry->kind, place);
        }
    }
}

bool crs_has_properties_to_write(property_rules rules, const void *def, const void *defaults)
{
    const property *entry = rules.table;
    while (entry->key && !is_written(entry, rules, def, defaults)) {
        entry++;
    }
    return entry->key != NULL;
}

carom_status crs_read_object(const value *at, property_rules rules, void *def)
{
    members keys;
    CHECK(crs_open_object(at, &keys));
    CHECK(crs_read_properties(&keys, rules, def, NULL));
    return crs_close_object(&keys);
}

void crs_write_object(writer *out, property_rules rules, const void *def, const void *defaults)
{
    crs_begin_object(out);
    crs_write_properties(out, rules, def, defaults);
    crs_end_object(out);
}
