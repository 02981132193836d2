#include "scene/json/billiards.h"

#include "scene/json/property.h"
#include "scene/json/write_wall.h"

#include <carom/world.h>

#include <stdlib.h>
#include <string.h>

#define TABLE(member) PROPERTY_OF(carom_table_def, member)
#define CUE(key, member) PROPERTY_KEYED(key, carom_table_def, member)
#define STRIKE(member) PROPERTY_OF(carom_strike, member)
#define STRIKE_ANGLE(member) PROPERTY_ANGLE_OF(#member "_deg", carom_strike, member)

enum {
    OPTIONAL_FIELD = 1 << 0,
    REQUIRED_FIELD = 1 << 1,
    PRESET_COUNT = CAROM_TABLE_THREE_CUSHION,
    GAME_COUNT = CAROM_GAME_THREE_CUSHION + 1,
};

static const property table_properties[] = {
    {TABLE(jumps), PROPERTY_FLAG, OPTIONAL_FIELD},
    {TABLE(slate_restitution), PROPERTY_NUMBER, OPTIONAL_FIELD},
    {TABLE(gravity), PROPERTY_NUMBER, OPTIONAL_FIELD},
    {TABLE(slide_friction), PROPERTY_NUMBER, OPTIONAL_FIELD},
    {TABLE(roll_friction), PROPERTY_NUMBER, OPTIONAL_FIELD},
    {TABLE(roll_friction_rise), PROPERTY_NUMBER, OPTIONAL_FIELD},
    {TABLE(spin_decay), PROPERTY_NUMBER, OPTIONAL_FIELD},
    {TABLE(ball_restitution), PROPERTY_NUMBER, OPTIONAL_FIELD},
    {TABLE(ball_friction), PROPERTY_FRICTION_CURVE, OPTIONAL_FIELD},
    {TABLE(cushion_height), PROPERTY_NUMBER, OPTIONAL_FIELD},
    {TABLE(cushion_restitution), PROPERTY_NUMBER, OPTIONAL_FIELD},
    {TABLE(cushion_restitution_falloff), PROPERTY_NUMBER, OPTIONAL_FIELD},
    {TABLE(cushion_friction), PROPERTY_NUMBER, OPTIONAL_FIELD},
    {0},
};

static const property cue_properties[] = {
    {CUE("mass", cue_mass), PROPERTY_NUMBER, OPTIONAL_FIELD},
    {TABLE(tip_restitution), PROPERTY_NUMBER, OPTIONAL_FIELD},
    {CUE("end_mass", cue_end_mass), PROPERTY_NUMBER, OPTIONAL_FIELD},
    {TABLE(max_tip_offset), PROPERTY_NUMBER, OPTIONAL_FIELD},
    {0},
};

static const property strike_properties[] = {
    {STRIKE(speed), PROPERTY_NUMBER, REQUIRED_FIELD},
    {STRIKE_ANGLE(aim), PROPERTY_ANGLE, REQUIRED_FIELD},
    {STRIKE_ANGLE(elevation), PROPERTY_ACUTE_ANGLE, OPTIONAL_FIELD},
    {STRIKE(side), PROPERTY_NUMBER, OPTIONAL_FIELD},
    {STRIKE(top), PROPERTY_NUMBER, OPTIONAL_FIELD},
    {0},
};

static const char *const cushion_models[] = {[CAROM_CUSHION_MATHAVAN] = "mathavan", [CAROM_CUSHION_HAN] = "han", NULL};

static carom_status read_preset(const value *at, carom_table_preset *preset)
{
    const char *words[PRESET_COUNT + 1] = {0};
    for (int i = 0; i < PRESET_COUNT; i++) {
        words[i] = carom_table_preset_name((carom_table_preset)(CAROM_TABLE_POOL_7FT + i));
    }
    size_t index = 0;
    CHECK(crs_given(at) ? crs_read_choice(at, words, &index) : CAROM_OK);
    *preset = crs_given(at) ? (carom_table_preset)(CAROM_TABLE_POOL_7FT + index) : CAROM_TABLE_CUSTOM;
    return CAROM_OK;
}

/* A friction or a restitution that a scene gives holds at all speeds, unless the scene says how it changes. */
static void hold_steady(carom_table_def *defaults, bool gives_roll_friction, bool gives_cushion_restitution)
{
    defaults->roll_friction_rise = gives_roll_friction ? 0 : defaults->roll_friction_rise;
    defaults->cushion_restitution_falloff = gives_cushion_restitution ? 0 : defaults->cushion_restitution_falloff;
}

static carom_status read_table(const value *at, carom_table_def *table)
{
    members keys;
    carom_table_preset layout = CAROM_TABLE_CUSTOM;
    CHECK(crs_open_object(at, &keys));
    const value preset = crs_optional(&keys, "preset");
    CHECK(read_preset(&preset, &layout));
    *table = carom_table_defaults(layout);
    const value roll_friction = crs_member(at, "roll_friction");
    const value cushion_restitution = crs_member(at, "cushion_restitution");
    hold_steady(table, crs_given(&roll_friction), crs_given(&cushion_restitution));
    crs_optional(&keys, "rails");
    CHECK(crs_read_properties(&keys, (property_rules){table_properties, ALL_FIELDS, 0}, table, NULL));
    const value model = crs_optional(&keys, "cushion_model");
    const value cue = crs_optional(&keys, "cue");
    CHECK(crs_close_object(&keys));

    size_t index = table->cushion_model;
    CHECK(crs_read_choice(&model, cushion_models, &index));
    table->cushion_model = (carom_cushion_model)index;
    return crs_given(&cue) ? crs_read_object(&cue, (property_rules){cue_properties, ALL_FIELDS, 0}, table) : CAROM_OK;
}

carom_status crs_read_table(const value *table, carom_world *world)
{
    static const synonym synonyms[] = {
        {"cue_mass", "cue.mass"},
        {"tip_restitution", "cue.tip_restitution"},
        {"cue_end_mass", "cue.end_mass"},
        {"max_tip_offset", "cue.max_tip_offset"},
        {0},
    };
    if (!table->node) {
        return CAROM_OK;
    }
    carom_table_def def;
    CHECK(read_table(table, &def));
    return crs_explain_refusal(table, synonyms, carom_set_table(world, &def));
}

static carom_table_preset preset_of(const carom_world *world)
{
    carom_table_def table;
    return carom_get_table(world, &table) == CAROM_OK ? table.preset : CAROM_TABLE_CUSTOM;
}

carom_status crs_add_rails(const value *table, carom_world *world)
{
    const value rails = crs_member(table, "rails");
    bool has_preset = preset_of(world) != CAROM_TABLE_CUSTOM;
    bool wanted = has_preset;
    CHECK(crs_read_flag(&rails, &wanted));
    if (wanted && !has_preset) {
        return REFUSE(&rails, "is true, but only a table with a preset has rails of its own");
    }
    return wanted ? crs_explain_refusal(table, NULL, carom_add_rails(world, NULL)) : CAROM_OK;
}

static carom_status read_rack(const value *at, carom_rack_def *rack)
{
    members keys;
    CHECK(crs_open_object(at, &keys));
    const value game = crs_optional(&keys, "game");
    const value seed = crs_optional(&keys, "seed");
    const value gap = crs_optional(&keys, "gap");
    CHECK(crs_close_object(&keys));

    const char *words[GAME_COUNT + 1] = {0};
    for (int i = 0; i < GAME_COUNT; i++) {
        words[i] = carom_game_name((carom_game)i);
    }
    size_t index = rack->game;
    CHECK(crs_read_choice(&game, words, &index));
    rack->game = (carom_game)index;
    CHECK(crs_read_whole(&seed, UINT64_MAX, &rack->seed));
    return crs_read_number(&gap, &rack->gap);
}

carom_status crs_add_rack(const value *rack, carom_world *world)
{
    if (!rack->node) {
        return CAROM_OK;
    }
    if (preset_of(world) == CAROM_TABLE_CUSTOM) {
        return REFUSE(rack, "needs a table with a preset, such as \"table\": {\"preset\": \"pool-9ft\"}");
    }
    carom_rack_def def = carom_rack_defaults();
    CHECK(read_rack(rack, &def));
    return crs_explain_refusal(rack, NULL, carom_rack(world, &def, NULL));
}

carom_status crs_read_strike(members *keys, carom_strike *strike)
{
    *strike = carom_strike_defaults();
    CHECK(crs_read_properties(keys, (property_rules){strike_properties, ALL_FIELDS, REQUIRED_FIELD}, strike, NULL));
    return crs_close_object(keys);
}

static void describe_walls(writer *out, const carom_world *world, const carom_wall_id *ids, size_t count)
{
    carom_wall_def wall;
    for (size_t i = 0; i < count && crs_note(out, carom_get_wall(world, ids[i], &wall)); i++) {
        crs_put_integer(out, wall.part);
        crs_write_wall(out, &wall, false);
    }
}

/* Two walls are the same if they are saved as the same text. */
static carom_status match_rails(const carom_world *world, const id_list *walls, const carom_world *model,
                                const id_list *rails, size_t *count)
{
    writer ours = {0};
    writer theirs = {0};
    describe_walls(&ours, world, walls->ids + walls->count - rails->count, rails->count);
    describe_walls(&theirs, model, rails->ids, rails->count);
    carom_status status = ours.status != CAROM_OK ? ours.status : theirs.status;
    if (status == CAROM_OK && rails->count > 0 && strcmp(ours.pending.bytes, theirs.pending.bytes) == 0) {
        *count = rails->count;
    }
    free(ours.pending.bytes);
    free(theirs.pending.bytes);
    return status;
}

static carom_status build_rails(const carom_table_def *table, carom_world **model, id_list *rails)
{
    CHECK(carom_create_world(NULL, model));
    CHECK(carom_set_table(*model, table));
    CHECK(carom_add_rails(*model, NULL));
    return crs_list_walls(*model, rails);
}

carom_status crs_count_preset_rails(const carom_world *world, const id_list *walls, size_t *count)
{
    *count = 0;
    carom_table_def table;
    if (carom_get_table(world, &table) != CAROM_OK || table.preset == CAROM_TABLE_CUSTOM) {
        return CAROM_OK;
    }
    carom_world *model = NULL;
    id_list rails = {0};
    carom_status status = build_rails(&table, &model, &rails);
    if (status == CAROM_OK && rails.count <= walls->count) {
        status = match_rails(world, walls, model, &rails, count);
    }
    free(rails.ids);
    carom_destroy_world(model);
    return status;
}

void crs_write_table(writer *out, const carom_table_def *table, bool implies_rails)
{
    carom_table_def defaults = carom_table_defaults(table->preset);
    hold_steady(&defaults, table->roll_friction != defaults.roll_friction,
                table->cushion_restitution != defaults.cushion_restitution);
    const property_rules cue_rules = {cue_properties, ALL_FIELDS, 0};
    crs_begin_object(out);
    crs_put_text_member(out, "preset", carom_table_preset_name(table->preset));
    if (table->preset != CAROM_TABLE_CUSTOM && !implies_rails) {
        crs_put_key(out, "rails");
        crs_put(out, "false");
    }
    crs_write_properties(out, (property_rules){table_properties, ALL_FIELDS, 0}, table, &defaults);
    if (table->cushion_model != defaults.cushion_model) {
        crs_put_text_member(out, "cushion_model", cushion_models[table->cushion_model]);
    }
    if (crs_has_properties_to_write(cue_rules, table, &defaults)) {
        crs_put_key(out, "cue");
        crs_write_object(out, cue_rules, table, &defaults);
    }
    crs_end_object(out);
}

void crs_write_strike(writer *out, const carom_strike *strike)
{
    const carom_strike defaults = carom_strike_defaults();
    crs_write_properties(out, (property_rules){strike_properties, ALL_FIELDS, REQUIRED_FIELD}, strike, &defaults);
}
