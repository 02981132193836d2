/* Adding, reading and working parts. */
#include "pinball/part.h"

#include "flight/rebase.h"
#include "flight/sensor.h"
#include "flight/wall_motion.h"
#include "pinball/part_def.h"
#include "pinball/works.h"
#include "state/events.h"
#include "state/storage.h"
#include "world/check.h"
#include "world/wall.h"

#include <inttypes.h>

static bool has_stroke(carom_part_type type)
{
    return type == CAROM_PART_FLIPPER || type == CAROM_PART_PLUNGER;
}

static void drive(carom_world *world, wall *subject)
{
    carom_part_type type = subject->def.part;
    if (has_stroke(type)) {
        crm_drive_stroke(world, subject);
    } else if (part_has_vane(type)) {
        crm_drive_vane(world, subject);
    } else if (type == CAROM_PART_KICKER) {
        crm_drive_kicker(world, subject);
    } else if (type == CAROM_PART_DROP_TARGET) {
        crm_drive_drop_target(world, subject);
    }
    world->work += 4;
    world->halt = true;
}

void crm_drive_parts(carom_world *world)
{
    set_key cursor = FIRST_DUE_WALL;
    for (wall *subject; (subject = crm_next_due_wall(world, &cursor)) != NULL;) {
        if (subject->mechanism != NULL && subject->mechanism->due <= world->clock.now) {
            drive(world, subject);
        }
    }
}

bool crm_meet_part(carom_world *world, uint32_t slot, wall *subject)
{
    if (subject->def.part == CAROM_PART_KICKER) {
        return crm_catch_ball(world, slot, subject);
    }
    crm_push_vane(world, slot, subject);
    return true;
}

carom_status carom_add_part(carom_world *world, const carom_part_def *def, carom_wall_id *id)
{
    REQUIRE(world);
    REQUIRE_AS(def, "the carom_part_def");
    carom_part_def ours = *def;
    TRY(crm_check_part_def(&ours));
    carom_wall_def outline = crm_part_outline(&ours);
    TRY(crm_check_wall_def(&outline, ALL_WALL_FIELDS));
    ours.name = NULL;
    ours.held = CAROM_NO_ID;
    mechanism *part = crm_allocate(&world->heap, 1, sizeof *part);
    if (part == NULL) {
        return crm_out_of_memory();
    }
    *part = (mechanism){.def = ours, .due = INFINITY};
    wall *fresh = NULL;
    carom_status status = crm_add_walls(world, &outline, 1, part, &fresh);
    if (status != CAROM_OK) {
        crm_free(&world->heap, part);
        return status;
    }
    part->time = world->clock.now;
    drive(world, fresh);
    if (id != NULL) {
        *id = fresh->id;
    }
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
    *def = has_stroke(part->def.type)            ? crm_stroke_now(world, part)
           : part_has_vane(part->def.type)       ? crm_vane_now(world, part)
           : part->def.type == CAROM_PART_KICKER ? crm_kicker_now(world, part)
                                                 : part->def;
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
    if (!has_stroke(def->type) && def->type != CAROM_PART_KICKER && def->type != CAROM_PART_DROP_TARGET) {
        return crm_fail(CAROM_INVALID, "a %s cannot be pressed or released", carom_part_type_name(def->type));
    }
    if (has_stroke(def->type) ? pressed != def->pressed : pressed) {
        if (!crm_reserve_edit(world,
                              crm_count_sensors_near(world, subject->hub, 2 * subject->mechanism->held_radius))) {
            return crm_out_of_memory();
        }
        crm_rebase_for(world, 0);
        def->pressed = pressed;
        drive(world, subject);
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
