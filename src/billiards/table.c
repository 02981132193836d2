/* Giving a world a table. */
#include "billiards/billiards.h"

carom_status crm_check_table_def(const carom_table_def *def)
{
    if ((unsigned)def->preset > CAROM_TABLE_THREE_CUSHION) {
        return crm_fail(CAROM_INVALID, "preset must be a carom_table_preset, not %d", (int)def->preset);
    }
    if ((unsigned)def->cushion_model > CAROM_CUSHION_HAN) {
        return crm_fail(CAROM_INVALID, "cushion_model must be a carom_cushion_model, not %d", (int)def->cushion_model);
    }
    TRY(crm_check_positive("gravity", def->gravity));
    TRY(crm_check_friction("slide_friction", def->slide_friction));
    TRY(crm_check_friction("roll_friction", def->roll_friction));
    TRY(crm_check_not_negative("roll_friction_rise", def->roll_friction_rise));
    TRY(crm_check_not_negative("spin_decay", def->spin_decay));
    TRY(crm_check_range("ball_restitution", def->ball_restitution, 0, 1));
    TRY(crm_check_friction("ball_friction[0]", def->ball_friction[0]));
    TRY(crm_check_friction("ball_friction[1]", def->ball_friction[1]));
    TRY(crm_check_not_negative("ball_friction[2]", def->ball_friction[2]));
    TRY(crm_check_not_negative("cushion_height", def->cushion_height));
    TRY(crm_check_range("cushion_restitution", def->cushion_restitution, 0, 1));
    TRY(crm_check_not_negative("cushion_restitution_falloff", def->cushion_restitution_falloff));
    TRY(crm_check_friction("cushion_friction", def->cushion_friction));
    TRY(crm_check_range("slate_restitution", def->slate_restitution, 0, 1));
    TRY(crm_check_positive("cue_mass", def->cue_mass));
    TRY(crm_check_range("tip_restitution", def->tip_restitution, 0, 1));
    TRY(def->cue_end_mass == 0 ? CAROM_OK : crm_check_positive("cue_end_mass", def->cue_end_mass));
    return crm_check_range("max_tip_offset", def->max_tip_offset, 0, TIP_MOST_OFFSET);
}

carom_status crm_require_table(const carom_world *world)
{
    REQUIRE(world);
    if (!has_table(world)) {
        crm_fail(CAROM_NOT_FOUND, "the world has no table");
        return CAROM_NOT_FOUND;
    }
    return CAROM_OK;
}

carom_status carom_set_table(carom_world *world, const carom_table_def *def)
{
    REQUIRE(world);
    if (def == NULL) {
        return has_table(world) ? crm_set_plane(world, NULL, NULL) : CAROM_OK;
    }
    TRY(crm_check_table_def(def));
    return crm_set_plane(world, def, NULL);
}

carom_status carom_get_table(const carom_world *world, carom_table_def *def)
{
    REQUIRE(def);
    TRY(crm_require_table(world));
    *def = world->plane.table;
    return CAROM_OK;
}
