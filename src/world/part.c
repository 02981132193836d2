/* Adding, reading and working parts. */
#include "parts/kinds.h"
#include "report/sensor.h"
#include "world/world.h"

#include <inttypes.h>

carom_status carom_add_part(carom_world *world, const carom_part_def *def, carom_wall_id *id)
{
    REQUIRE(world);
    REQUIRE_AS(def, "the carom_part_def");
    carom_part_def ours = *def;
    TRY(crm_check_part_def(&ours));
    carom_wall_def outline = crm_part_outline(&ours);
    TRY(crm_check_wall_def(&outline, ALL_WALL_FIELDS));
    ours.name = NULL;
    ours.lift = carom_part_field_use(ours.type, "lift") != CAROM_FIELD_UNUSED ? ours.lift : 0;
    TRY(ours.lift > 0 ? crm_reserve_levels(world, "lift") : CAROM_OK);
    ours.held = CAROM_NO_ID;
    mechanism *part = crm_allocate(&world->heap, 1, sizeof *part);
    TRY_MEMORY(part != NULL);
    *part = idle_mechanism(&ours);
    wall *fresh = NULL;
    carom_status status = crm_add_walls(world, &outline, 1, part, &fresh);
    if (status != CAROM_OK) {
        crm_free(&world->heap, part);
        return status;
    }
    if (ours.lift > 0) {
        crm_start_levels(world);
    }
    part->time = world->clock.now;
    crm_attend_part(world, fresh);
    SET_OUTPUT(id, fresh->id);
    return CAROM_OK;
}

static carom_status find_part(const carom_world *world, carom_wall_id id, wall **found)
{
    TRY(crm_find_wall(world, id, found));
    const char *name = (*found)->def.name;
    if ((*found)->mechanism == NULL) {
        crm_fail(CAROM_NOT_FOUND, "wall %" PRId64 "%s%s%s is no pinball part", id, name != NULL ? " (" : "",
                 name != NULL ? name : "", name != NULL ? ")" : "");
        return CAROM_NOT_FOUND;
    }
    return CAROM_OK;
}

carom_status carom_get_part(const carom_world *world, carom_wall_id id, carom_part_def *def)
{
    wall *subject = NULL;
    REQUIRE(def);
    TRY(find_part(world, id, &subject));
    const mechanism *part = subject->mechanism;
    *def = part->def;
    def->held = seats_in_use(part) > 0 ? part->seats[seats_in_use(part) - 1].ball : CAROM_NO_ID;
    if (crm_behaviour_of(&subject->def)->read != NULL) {
        crm_behaviour_of(&subject->def)->read(world, part, def);
    }
    def->name = subject->def.name;
    def->user_data = subject->def.user_data;
    def->color = subject->def.color;
    def->restitution = subject->def.restitution;
    def->friction = subject->def.friction;
    return CAROM_OK;
}

static carom_status set_pressed(carom_world *world, carom_wall_id id, bool pressed)
{
    wall *subject = NULL;
    TRY(find_part(world, id, &subject));
    carom_part_def *def = &subject->mechanism->def;
    if (carom_part_field_use(def->type, "pressed") == CAROM_FIELD_UNUSED) {
        return crm_fail(CAROM_INVALID, "a %s cannot be pressed or released", carom_part_type_name(def->type));
    }
    if (crm_behaviour_of(&subject->def)->is_released ? pressed != def->pressed : pressed) {
        TRY_MEMORY(crm_reserve_edit(
            world, crm_count_sensors_near(world, subject->hub, 2 * subject->mechanism->seats[0].radius)));
        crm_rebase_for(world, 0);
        def->pressed = pressed;
        crm_attend_part(world, subject);
    }
    return CAROM_OK;
}

carom_status carom_press(carom_world *world, carom_wall_id id)
{
    return set_pressed(world, id, true);
}

carom_status carom_release(carom_world *world, carom_wall_id id)
{
    return set_pressed(world, id, false);
}
