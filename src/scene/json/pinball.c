#include "scene/json/pinball.h"

#include "scene/json/property.h"

#include <string.h>

#define PLAYFIELD(member) PROPERTY_OF(carom_playfield_def, member)
#define PART(member) PROPERTY_OF(carom_part_def, member)
#define PART_ANGLE(key, member) PROPERTY_ANGLE_OF(key, carom_part_def, member)

/* In the properties of parts, `field` says which types of part a key is for. Its low bits are the types that accept the
 * key, and its high bits the types that require it. */
enum {
    FLIPPER = 1 << CAROM_PART_FLIPPER,
    PLUNGER = 1 << CAROM_PART_PLUNGER,
    BUMPER = 1 << CAROM_PART_BUMPER,
    SLINGSHOT = 1 << CAROM_PART_SLINGSHOT,
    DROP_TARGET = 1 << CAROM_PART_DROP_TARGET,
    KICKER = 1 << CAROM_PART_KICKER,
    GATE = 1 << CAROM_PART_GATE,
    VANES = GATE | 1 << CAROM_PART_SPINNER,
    ROUND_PARTS = BUMPER | KICKER | 1 << CAROM_PART_ROLLOVER,
    STRAIGHT_PARTS = PLUNGER | SLINGSHOT | VANES | DROP_TARGET | 1 << CAROM_PART_DRAIN,
    SOLID_PARTS = FLIPPER | PLUNGER | BUMPER | SLINGSHOT | VANES | DROP_TARGET,
    ALL_PARTS = FLIPPER | ROUND_PARTS | STRAIGHT_PARTS,
    PART_TYPE_COUNT = CAROM_PART_DRAIN,
    NEEDS_SHIFT = 16,
};

#define NEEDED_BY(types) ((uint32_t)(types) | (uint32_t)(types) << NEEDS_SHIFT)

#define SLOPE_FIELD (1U << 1)

static const property playfield_properties[] = {
    {PROPERTY_ANGLE_OF("tilt_deg", carom_playfield_def, slope), PROPERTY_ACUTE_ANGLE, SLOPE_FIELD},
    {PLAYFIELD(gravity), PROPERTY_NUMBER, 1},
    {PLAYFIELD(friction), PROPERTY_NUMBER, 1},
    {PLAYFIELD(roll_friction), PROPERTY_NUMBER, 1},
    {PLAYFIELD(spin_decay), PROPERTY_NUMBER, 1},
    {PLAYFIELD(tilt_limit), PROPERTY_NUMBER, 1},
    {PLAYFIELD(sway), PROPERTY_NUMBER, 1},
    {PLAYFIELD(tilted), PROPERTY_FLAG, 1},
    {0},
};

/* Without the name, which is saved before the type. */
static const property part_properties[] = {
    {PROPERTY_KEYED("pivot", carom_part_def, center), PROPERTY_VECTOR, NEEDED_BY(FLIPPER)},
    {PART_ANGLE("rest_deg", rest_angle), PROPERTY_ANGLE, NEEDED_BY(FLIPPER)},
    {PART_ANGLE("up_deg", up_angle), PROPERTY_ANGLE, NEEDED_BY(FLIPPER)},
    {PART(center), PROPERTY_VECTOR, NEEDED_BY(ROUND_PARTS)},
    {PART(from), PROPERTY_VECTOR, NEEDED_BY(STRAIGHT_PARTS)},
    {PART(to), PROPERTY_VECTOR, NEEDED_BY(STRAIGHT_PARTS)},
    {PART(length), PROPERTY_NUMBER, FLIPPER},
    {PART(radius), PROPERTY_NUMBER, FLIPPER | ROUND_PARTS},
    {PART(tip_radius), PROPERTY_NUMBER, FLIPPER},
    {PART(thickness), PROPERTY_NUMBER, PLUNGER | SLINGSHOT | DROP_TARGET},
    {PART(one_way), PROPERTY_FLAG, GATE},
    {PART(speed), PROPERTY_NUMBER, PLUNGER | BUMPER | SLINGSHOT | KICKER},
    {PART(threshold), PROPERTY_NUMBER, BUMPER | SLINGSHOT | DROP_TARGET},
    {PART_ANGLE("direction_deg", direction), PROPERTY_ANGLE, KICKER},
    {PART(delay), PROPERTY_NUMBER, PLUNGER | KICKER},
    {PART(stroke), PROPERTY_NUMBER, PLUNGER},
    {PART(mass), PROPERTY_NUMBER, PLUNGER | VANES},
    {PART(vane_length), PROPERTY_NUMBER, VANES},
    {PART(damping), PROPERTY_NUMBER, VANES},
    {PART(inertia), PROPERTY_NUMBER, FLIPPER},
    {PART(coil_torque), PROPERTY_NUMBER, FLIPPER},
    {PART(coil_rise), PROPERTY_NUMBER, FLIPPER},
    {PART(hold_share), PROPERTY_NUMBER, FLIPPER},
    {PART_ANGLE("fade_deg", fade_angle), PROPERTY_ANGLE, FLIPPER},
    {PART(spring_torque), PROPERTY_NUMBER, FLIPPER},
    {PART(stop_restitution), PROPERTY_NUMBER, FLIPPER},
    {PART(restitution), PROPERTY_COEFFICIENT, SOLID_PARTS},
    {PART(restitution_falloff), PROPERTY_NUMBER, FLIPPER},
    {PART(friction), PROPERTY_COEFFICIENT, SOLID_PARTS},
    {PART(layers), PROPERTY_LAYERS, ALL_PARTS},
    {PART(collides_with), PROPERTY_LAYERS, ALL_PARTS},
    {PART(color), PROPERTY_COLOR, ALL_PARTS},
    {PART(user_data), PROPERTY_WHOLE, ALL_PARTS},
    {PART(pressed), PROPERTY_FLAG, FLIPPER | PLUNGER | DROP_TARGET},
    {PART(down), PROPERTY_FLAG, DROP_TARGET | KICKER},
    {PART(travel), PROPERTY_NUMBER, FLIPPER | PLUNGER | VANES | KICKER},
    {PART(travel_rate), PROPERTY_NUMBER, FLIPPER | PLUNGER | VANES},
    {PART(coil), PROPERTY_NUMBER, FLIPPER},
    {0},
};

static property_rules rules_of(carom_part_type type)
{
    return (property_rules){part_properties, 1U << type, 1U << type << NEEDS_SHIFT};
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
    for (size_t i = 0; crs_is(&type, NODE_TEXT) && i < PART_TYPE_COUNT; i++) {
        if (strcmp(crs_json_text(type.node), type_word(i)) == 0) {
            return true;
        }
    }
    return false;
}

static carom_status read_type(members *keys, carom_part_type *type)
{
    const char *words[PART_TYPE_COUNT + 1] = {0};
    for (size_t i = 0; i < PART_TYPE_COUNT; i++) {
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
    CHECK(crs_read_properties(&keys, rules_of(type), &def, NULL));
    CHECK(crs_close_object(&keys));
    return crs_explain_refusal(at, type == CAROM_PART_FLIPPER ? flipper_synonyms : NULL,
                               carom_add_part(world, &def, NULL));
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
    crs_write_properties(out, rules_of(part->type), part, &defaults);
    crs_end_object(out);
}
