#include "scene/json/ramps.h"

#include "scene/json/property.h"

#include <carom/pinball.h>

#define RAMP(member) PROPERTY_OF(carom_ramp_def, member)

enum {
    OPTIONAL_FIELD = 1,
    WIDTH_FIELD = 2, /* which is always saved */
    POINTS_A_LINE = 4
};

/* Without the name, which is saved before the points. */
static const property ramp_properties[] = {
    {RAMP(width), PROPERTY_NUMBER, WIDTH_FIELD},
    {RAMP(bend), PROPERTY_NUMBER, OPTIONAL_FIELD},
    {RAMP(wall_height), PROPERTY_COEFFICIENT, OPTIONAL_FIELD},
    {RAMP(wire_spacing), PROPERTY_NUMBER, OPTIONAL_FIELD},
    {RAMP(wire_diameter), PROPERTY_NUMBER, OPTIONAL_FIELD},
    {RAMP(covered), PROPERTY_FLAG, OPTIONAL_FIELD},
    {RAMP(restitution), PROPERTY_COEFFICIENT, OPTIONAL_FIELD},
    {RAMP(friction), PROPERTY_COEFFICIENT, OPTIONAL_FIELD},
    {RAMP(layers), PROPERTY_LAYERS, OPTIONAL_FIELD},
    {RAMP(collides_with), PROPERTY_LAYERS, OPTIONAL_FIELD},
    {RAMP(color), PROPERTY_COLOR, OPTIONAL_FIELD},
    {RAMP(user_data), PROPERTY_WHOLE, OPTIONAL_FIELD},
    {0},
};

static carom_status read_points(const value *at, buffer *store, carom_ramp_def *def)
{
    if (!crs_is(at, NODE_LIST) || crs_json_length(at->node) < 2) {
        return MISMATCH(at, "a list of two or more points, each [x, y, z]");
    }
    def->point_count = crs_json_length(at->node);
    store->length = 0;
    for (size_t i = 0; i < def->point_count; i++) {
        const value item = crs_item(at, i);
        double parts[3] = {0};
        CHECK(crs_read_numbers(&item, 3, "three numbers, [x, y, z]", parts));
        CHECK(crs_push(store, &(carom_vec3){parts[0], parts[1], parts[2]}, sizeof(carom_vec3)));
    }
    def->points = (const carom_vec3 *)(const void *)store->bytes;
    return CAROM_OK;
}

carom_status crs_add_ramp(const value *at, buffer *store, carom_world *world)
{
    static const synonym synonyms[] = {{"point_count", "points"}, {0}};
    members keys;
    CHECK(crs_open_object(at, &keys));
    if (crs_member(at, "type").node) {
        const value type = crs_optional(&keys, "type");
        size_t unused = 0;
        CHECK(crs_require_choice(&type, (const char *const[]){"ramp", NULL}, &unused));
    }
    carom_ramp_def def = carom_ramp_defaults();
    const value name = crs_optional(&keys, "name");
    const value points = crs_required(&keys, "points");
    CHECK(crs_read_text(&name, &def.name));
    CHECK(crs_read_properties(&keys, (property_rules){ramp_properties, ALL_FIELDS, 0}, &def, NULL));
    CHECK(crs_close_object(&keys));
    CHECK(read_points(&points, store, &def));
    carom_playfield_def playfield;
    if (carom_get_playfield(world, &playfield) != CAROM_OK) {
        return REFUSE(at, "needs a playfield, and the scene has none; add \"playfield\": {}");
    }
    return crs_explain_refusal(at, synonyms, carom_add_ramp(world, &def, NULL));
}

void crs_write_ramp(writer *out, const carom_ramp_def *ramp, bool with_type)
{
    const carom_ramp_def defaults = carom_ramp_defaults();
    crs_begin_object(out);
    crs_put_text_member(out, "name", ramp->name);
    crs_put_text_member(out, "type", with_type ? "ramp" : NULL);
    crs_put_key(out, "points");
    for (size_t i = 0; i < ramp->point_count; i++) {
        const carom_vec3 point = ramp->points[i];
        crs_put(out, i == 0 ? "[" : i % POINTS_A_LINE == 0 ? ",\n      " : ", ");
        crs_put_json_numbers(out, (const double[]){point.x, point.y, point.z}, 3);
    }
    crs_put(out, "]");
    crs_write_properties(out, (property_rules){ramp_properties, ALL_FIELDS, WIDTH_FIELD}, ramp, &defaults);
    crs_end_object(out);
}
