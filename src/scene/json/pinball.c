#include "scene/json/pinball.h"

#include "scene/json/property.h"

#include <string.h>

#define PLAYFIELD(member) PROPERTY_OF(carom_playfield_def, member)
#define PART(member) PROPERTY_OF(carom_part_def, member)
#define PART_ANGLE(key, member) PROPERTY_ANGLE_OF(key, carom_part_def, member)

/* The `field` of a part's property. All but the first are worked out for each type, from what the core says it uses. */
enum {
    FOR_EVERY_TYPE = 1,
    MAY_BE_GIVEN = 2,
    MUST_BE_GIVEN = 4
};

enum {
    MOST_TYPES = 64
};

#define SLOPE_FIELD (1U << 1)

static const property playfield_properties[] = {
    {PROPERTY_ANGLE_OF("tilt_deg", carom_playfield_def, slope), PROPERTY_ACUTE_ANGLE, SLOPE_FIELD},
    {PLAYFIELD(gravity), PROPERTY_NUMBER, 1},
    {PLAYFIELD(friction), PROPERTY_NUMBER, 1},
    {PLAYFIELD(restitution), PROPERTY_NUMBER, 1},
    {PLAYFIELD(roll_friction), PROPERTY_NUMBER, 1},
    {PLAYFIELD(spin_decay), PROPERTY_NUMBER, 1},
    {PLAYFIELD(tilt_limit), PROPERTY_NUMBER, 1},
    {PLAYFIELD(sway), PROPERTY_NUMBER, 1},
    {PLAYFIELD(tilted), PROPERTY_FLAG, 1},
    {0},
};

/* Without the name, which is saved before the type. */
static const property part_properties[] = {
    {PART(center), PROPERTY_VECTOR, 0},
    {PART_ANGLE("rest_deg", rest_angle), PROPERTY_ANGLE, 0},
    {PART_ANGLE("up_deg", up_angle), PROPERTY_ANGLE, 0},
    {PART(from), PROPERTY_VECTOR, 0},
    {PART(to), PROPERTY_VECTOR, 0},
    {PART(elevation), PROPERTY_NUMBER, FOR_EVERY_TYPE},
    {PART(length), PROPERTY_NUMBER, 0},
    {PART(radius), PROPERTY_NUMBER, 0},
    {PART(tip_radius), PROPERTY_NUMBER, 0},
    {PART(thickness), PROPERTY_NUMBER, 0},
    {PART(one_way), PROPERTY_FLAG, 0},
    {PART(speed), PROPERTY_NUMBER, 0},
    {PART(threshold), PROPERTY_NUMBER, 0},
    {PART_ANGLE("direction_deg", direction), PROPERTY_ANGLE, 0},
    {PART(lift), PROPERTY_NUMBER, 0},
    {PART(strength), PROPERTY_NUMBER, 0},
    {PART(capacity), PROPERTY_COUNT, 0},
    {PART(delay), PROPERTY_NUMBER, 0},
    {PART(stroke), PROPERTY_NUMBER, 0},
    {PART(mass), PROPERTY_NUMBER, 0},
    {PART(vane_length), PROPERTY_NUMBER, 0},
    {PART(damping), PROPERTY_NUMBER, 0},
    {PART(inertia), PROPERTY_NUMBER, 0},
    {PART(coil_torque), PROPERTY_NUMBER, 0},
    {PART(coil_rise), PROPERTY_NUMBER, 0},
    {PART(hold_share), PROPERTY_NUMBER, 0},
    {PART_ANGLE("fade_deg", fade_angle), PROPERTY_ANGLE, 0},
    {PART(spring_torque), PROPERTY_NUMBER, 0},
    {PART(stop_restitution), PROPERTY_NUMBER, 0},
    {PART(restitution), PROPERTY_COEFFICIENT, 0},
    {PART(restitution_falloff), PROPERTY_NUMBER, 0},
    {PART(friction), PROPERTY_COEFFICIENT, 0},
    {PART(layers), PROPERTY_LAYERS, FOR_EVERY_TYPE},
    {PART(collides_with), PROPERTY_LAYERS, FOR_EVERY_TYPE},
    {PART(color), PROPERTY_COLOR, FOR_EVERY_TYPE},
    {PART(user_data), PROPERTY_WHOLE, FOR_EVERY_TYPE},
    {PART(pressed), PROPERTY_FLAG, 0},
    {PART(down), PROPERTY_FLAG, 0},
    {PART(travel), PROPERTY_NUMBER, 0},
    {PART(travel_rate), PROPERTY_NUMBER, 0},
    {PART(count), PROPERTY_COUNT, 0},
    {PART(coil), PROPERTY_NUMBER, 0},
    {0},
};

typedef property part_table[sizeof part_properties / sizeof part_properties[0]];

static bool has_pivot(carom_part_type type)
{
    return carom_part_field_use(type, "rest_angle") != CAROM_FIELD_UNUSED;
}

static property_rules rules_of(carom_part_type type, part_table table)
{
    static const uint32_t marks[] = {[CAROM_FIELD_OPTIONAL] = MAY_BE_GIVEN, [CAROM_FIELD_REQUIRED] = MUST_BE_GIVEN};
    memcpy(table, part_properties, sizeof part_properties);
    for (property *entry = table; entry->key != NULL; entry++) {
        entry->field |= marks[carom_part_field_use(type, entry->radians_key != NULL ? entry->radians_key : entry->key)];
    }
    table[0].key = has_pivot(type) ? "pivot" : "center";
    return (property_rules){table, ALL_FIELDS, MUST_BE_GIVEN};
}

carom_status crs_read_playfield(const value *playfield, carom_world *world)
{
    static const synonym synonyms[] = {{"slope", "tilt_deg"}, {0}};
    if (!playfield->node) {
        return CAROM_OK;
    }
    carom_playfield_def def = carom_playfield_defaults();
    CHECK(crs_read_object(playfield, (property_rules){playfield_properties, ALL_FIELDS, 0}, &def));
    return crs_explain_refusal(playfield, synonyms, carom_set_playfield(world, &def));
}

static const char *type_word(size_t index)
{
    return carom_part_type_name((carom_part_type)(CAROM_PART_FLIPPER + index));
}

bool crs_is_part(const value *at)
{
    const value type = crs_member(at, "type");
    for (size_t i = 0; crs_is(&type, NODE_TEXT) && type_word(i) != NULL; i++) {
        if (strcmp(crs_json_text(type.node), type_word(i)) == 0) {
            return true;
        }
    }
    return false;
}

static carom_status read_type(members *keys, carom_part_type *type)
{
    const char *words[MOST_TYPES + 1] = {0};
    for (size_t i = 0; i < MOST_TYPES; i++) {
        words[i] = type_word(i);
    }
    const value at = crs_optional(keys, "type");
    size_t index = 0;
    CHECK(crs_require_choice(&at, words, &index));
    *type = (carom_part_type)(CAROM_PART_FLIPPER + index);
    return CAROM_OK;
}

carom_status crs_add_part(const value *at, carom_part_type type, carom_world *world)
{
    static const synonym flipper_synonyms[] = {
        {"center", "pivot"}, {"rest_angle", "rest_deg"}, {"up_angle", "up_deg"}, {"fade_angle", "fade_deg"}, {0}};
    members keys;
    CHECK(crs_open_object(at, &keys));
    CHECK(type == CAROM_PART_NONE ? read_type(&keys, &type) : CAROM_OK);
    carom_part_def def = carom_part_defaults(type);
    const value name = crs_optional(&keys, "name");
    CHECK(crs_read_text(&name, &def.name));
    part_table table;
    CHECK(crs_read_properties(&keys, rules_of(type, table), &def, NULL));
    CHECK(crs_close_object(&keys));
    return crs_explain_refusal(at, has_pivot(type) ? flipper_synonyms : NULL, carom_add_part(world, &def, NULL));
}

carom_status crs_add_parts(const value *list, carom_part_type type, carom_world *world)
{
    size_t count = 0;
    CHECK(crs_read_list(list, &count));
    for (size_t i = 0; i < count; i++) {
        const value at = crs_item(list, i);
        CHECK(crs_add_part(&at, type, world));
    }
    return CAROM_OK;
}

void crs_write_playfield(writer *out, const carom_playfield_def *playfield)
{
    const carom_playfield_def defaults = carom_playfield_defaults();
    crs_write_object(out, (property_rules){playfield_properties, ALL_FIELDS, SLOPE_FIELD}, playfield, &defaults);
}

void crs_write_part(writer *out, const carom_part_def *part, bool with_type)
{
    const carom_part_def defaults = carom_part_defaults(part->type);
    crs_begin_object(out);
    crs_put_text_member(out, "name", part->name);
    crs_put_text_member(out, "type", with_type ? carom_part_type_name(part->type) : NULL);
    part_table table;
    crs_write_properties(out, rules_of(part->type, table), part, &defaults);
    crs_end_object(out);
}
