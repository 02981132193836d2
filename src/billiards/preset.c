#include "billiards/billiards.h"

#define POOL_LAYOUT(width, length)                                                                           \
    {                                                                                                        \
        .play_area = {width, length}, .cushion_width = 0.05, .ball_radius = 0.028575, .ball_mass = 0.170097, \
        .head_string = (length) / 4, .foot_spot = {(width) / 2, 0.75 * (length)},                            \
    }

static const standard_table PRESETS[] = {
    [CAROM_TABLE_POOL_7FT] = {"pool-7ft",
                              POOL_LAYOUT(0.9906, 1.9812),
                              {0.118, 39.7, 0.021, 0.04, 0.062},
                              {0.137, 82.86, 0.008, 0.005, 0.066},
                              CAROM_GAME_EIGHT_BALL},
    [CAROM_TABLE_POOL_9FT] = {"pool-9ft",
                              POOL_LAYOUT(1.27, 2.54),
                              {0.116, 38, 0, 0.04, 0.062},
                              {0.1286, 76, 0, 0.005, 0.064},
                              CAROM_GAME_EIGHT_BALL},
    [CAROM_TABLE_SNOOKER] = {"snooker",
                             {.play_area = {1.778, 3.569},
                              .cushion_width = 0.05,
                              .ball_radius = 0.02625,
                              .ball_mass = 0.1406,
                              .head_string = 0.737,
                              .d_radius = 0.292,
                              .foot_spot = {1.778 / 2, 0.75 * 3.569}},
                             {0.080, 45, 0.089, 0.025, 0.045},
                             {0.085, 90, 0.067, 0.016, 0.048},
                             CAROM_GAME_SNOOKER},
    [CAROM_TABLE_THREE_CUSHION] = {.name = "three-cushion",
                                   .layout = {.play_area = {1.42, 2.84},
                                              .cushion_width = 0.05,
                                              .ball_radius = 0.03075,
                                              .ball_mass = 0.21,
                                              .head_string = 2.84 / 4,
                                              .foot_spot = {1.42 / 2, 0.75 * 2.84}},
                                   .game = CAROM_GAME_THREE_CUSHION},
};

/* NULL for a value that is no standard table. */
static const standard_table *find_preset(carom_table_preset preset)
{
    return preset > CAROM_TABLE_CUSTOM && preset <= CAROM_TABLE_THREE_CUSHION ? &PRESETS[preset] : NULL;
}

const standard_table *crm_preset_of(const carom_world *world)
{
    return world != NULL && has_table(world) ? find_preset(world->plane.table.preset) : NULL;
}

carom_status crm_find_preset(const carom_world *world, const standard_table **found)
{
    TRY(crm_require_table(world));
    *found = crm_preset_of(world);
    if (*found == NULL) {
        crm_fail(CAROM_INVALID, "the table has no preset, so its size and its spots are not known");
        return CAROM_INVALID;
    }
    return CAROM_OK;
}

const char *carom_table_preset_name(carom_table_preset preset)
{
    return find_preset(preset) != NULL ? find_preset(preset)->name : NULL;
}

carom_status carom_get_table_layout(carom_table_preset preset, carom_table_layout *layout)
{
    REQUIRE(layout);
    if (find_preset(preset) == NULL) {
        return crm_fail(CAROM_INVALID, "preset must be that of a standard table, not %d", (int)preset);
    }
    *layout = find_preset(preset)->layout;
    return CAROM_OK;
}

bool carom_fit_ball_to_table(const carom_world *world, carom_ball_def *def)
{
    const standard_table *table = crm_preset_of(world);
    if (table == NULL || def == NULL) {
        return false;
    }
    def->radius = table->layout.ball_radius;
    def->mass = table->layout.ball_mass;
    return true;
}

carom_table_def carom_table_defaults(carom_table_preset preset)
{
    carom_table_def defaults = {.preset = preset,
                                .gravity = 9.81,
                                .slide_friction = 0.2,
                                .roll_friction = 0.01,
                                .spin_decay = 10.9,
                                .ball_restitution = 0.95,
                                .ball_friction = {0.009951, 0.108, 1.088},
                                .cushion_height = preset == CAROM_TABLE_CUSTOM ? 0 : 0.036576,
                                .cushion_restitution = 0.85,
                                .cushion_friction = 0.2,
                                .cue_mass = 0.567,
                                .tip_restitution = 0.73,
                                .max_tip_offset = 0.5};
    if (preset == CAROM_TABLE_SNOOKER) {
        defaults.slide_friction = 0.212;
        defaults.roll_friction = 0.0128;
        defaults.ball_restitution = 0.89;
        defaults.ball_friction[0] = 0.05;
        defaults.ball_friction[1] = defaults.ball_friction[2] = 0;
        defaults.cushion_height = 0.03675;
        defaults.cushion_restitution = 0.98;
        defaults.cushion_friction = 0.14;
    } else if (preset == CAROM_TABLE_THREE_CUSHION) {
        defaults.ball_restitution = 0.98;
        defaults.cushion_height = 0.037;
        defaults.cushion_friction = 0.15;
    }
    return defaults;
}
