/* What the public calls tell of the standard tables. */
#include "billiards/billiards.h"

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
    return crm_standard_table(preset) != NULL ? crm_standard_table(preset)->name : NULL;
}

carom_status carom_get_table_layout(carom_table_preset preset, carom_table_layout *layout)
{
    REQUIRE(layout);
    if (crm_standard_table(preset) == NULL) {
        return crm_fail(CAROM_INVALID, "preset must be that of a standard table, not %d", (int)preset);
    }
    *layout = crm_standard_table(preset)->layout;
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

static void set_ball_friction(carom_table_def *table, double a, double b, double c)
{
    table->ball_friction[0] = a;
    table->ball_friction[1] = b;
    table->ball_friction[2] = c;
}

/* docs/billiards.md has the source of each value. */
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
                                .max_tip_offset = 0.5,
                                .jumps = preset != CAROM_TABLE_CUSTOM,
                                .slate_restitution = 0.6};
    if (preset == CAROM_TABLE_POOL_7FT || preset == CAROM_TABLE_POOL_9FT) {
        defaults.spin_decay = 10;
        set_ball_friction(&defaults, 0.016, 0.219, 0.691);
    } else if (preset == CAROM_TABLE_SNOOKER) {
        defaults.slide_friction = 0.212;
        defaults.roll_friction = 0.0128;
        defaults.ball_restitution = 0.89;
        set_ball_friction(&defaults, 0.05, 0, 0);
        defaults.cushion_height = 0.03675;
        defaults.cushion_restitution = 0.995;
        defaults.cushion_restitution_falloff = 0.042;
        defaults.cushion_friction = 0.14;
    } else if (preset == CAROM_TABLE_THREE_CUSHION) {
        defaults.slide_friction = 0.198;
        defaults.roll_friction = 0.00411;
        defaults.roll_friction_rise = 0.61;
        defaults.spin_decay = 4.3;
        defaults.ball_restitution = 0.936;
        set_ball_friction(&defaults, 0.038, 0.227, 1.23);
        defaults.cushion_height = 0.0376;
        defaults.cushion_restitution = 0.904;
        defaults.cushion_restitution_falloff = 0.033;
        defaults.cushion_friction = 0.202;
    }
    return defaults;
}
