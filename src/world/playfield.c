/* Giving a world a playfield, nudging it, and its tilt. */
#include "report/events.h"
#include "world/world.h"

carom_playfield_def carom_playfield_defaults(void)
{
    return (carom_playfield_def){
        .slope = 6 * (PI / 180), .gravity = 9.81, .friction = 0.075, .tilt_limit = 2.5, .restitution = 0.25};
}

carom_status crm_check_playfield_def(const carom_playfield_def *def)
{
    if (!(def->slope >= 0 && def->slope < PI / 2)) {
        return crm_fail(CAROM_INVALID, "slope must be from 0 to under 90 degrees, not %g", def->slope * (180 / PI));
    }
    TRY(crm_check_positive("gravity", def->gravity));
    TRY(crm_check_friction("friction", def->friction));
    TRY(crm_check_friction("roll_friction", def->roll_friction));
    TRY(crm_check_range("restitution", def->restitution, 0, 1));
    TRY(crm_check_not_negative("spin_decay", def->spin_decay));
    TRY(crm_check_not_negative("tilt_limit", def->tilt_limit));
    return crm_check_not_negative("sway", def->sway);
}

static carom_status require_playfield(const carom_world *world)
{
    REQUIRE(world);
    if (!has_playfield(world)) {
        crm_fail(CAROM_NOT_FOUND, "the world has no playfield");
        return CAROM_NOT_FOUND;
    }
    return CAROM_OK;
}

carom_status carom_set_playfield(carom_world *world, const carom_playfield_def *def)
{
    REQUIRE(world);
    if (def == NULL) {
        return has_playfield(world) ? crm_set_plane(world, NULL, NULL) : CAROM_OK;
    }
    TRY(crm_check_playfield_def(def));
    return crm_set_plane(world, NULL, def);
}

static double sway_now(const carom_world *world)
{
    return greater(world->plane.playfield.sway - (world->clock.now - world->plane.cabinet.sway_time), 0);
}

carom_status carom_get_playfield(const carom_world *world, carom_playfield_def *def)
{
    REQUIRE(def);
    TRY(require_playfield(world));
    *def = world->plane.playfield;
    def->sway = sway_now(world);
    return CAROM_OK;
}

carom_status carom_nudge(carom_world *world, double x, double y)
{
    vec2 nudge = {x, y};
    TRY(require_playfield(world));
    TRY(crm_check_nudge(nudge));
    TRY_MEMORY(crm_reserve_edit(world, 0) && crm_begin_law_change(world));
    crm_rebase_for(world, 0);
    cabinet *frame = &world->plane.cabinet;
    carom_playfield_def *field = &world->plane.playfield;
    crm_shove_cabinet(world, nudge);
    field->sway = lesser(sway_now(world) + vec2_length(nudge), CAROM_MAX_MAGNITUDE);
    frame->sway_time = world->clock.now;
    if (field->tilt_limit > 0 && field->sway > field->tilt_limit && !field->tilted) {
        field->tilted = true;
        crm_prompt_coils(world);
        carom_event event = {.type = CAROM_EVENT_TILT, .ball = CAROM_NO_ID, .other = CAROM_NO_ID, .wall = CAROM_NO_ID};
        crm_record_event(world, &event);
    }
    return CAROM_OK;
}

carom_status carom_clear_tilt(carom_world *world)
{
    TRY(require_playfield(world));
    world->plane.playfield.sway = 0;
    if (world->plane.playfield.tilted) {
        world->plane.playfield.tilted = false;
        crm_prompt_coils(world);
    }
    return CAROM_OK;
}

carom_status carom_get_cabinet_offset(const carom_world *world, carom_vec2 *offset)
{
    REQUIRE(world);
    REQUIRE(offset);
    *offset = crm_cabinet_offset(world);
    return CAROM_OK;
}
