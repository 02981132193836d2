/* A ball and an action as JSON. */
#include "scene/json/billiards.h"
#include "scene/json/saver.h"
#include "scene/json/tethers.h"
#include "scene/json/write_wall.h"

/* A density stands in place of the mass. */
static uint32_t mass_or_density(const carom_ball_def *ball, uint32_t fields)
{
    return fields & CAROM_BALL_DENSITY && ball->density > 0 ? fields & ~(uint32_t)CAROM_BALL_MASS : fields;
}

void crs_write_ball(writer *out, const carom_ball_def *ball)
{
    const carom_ball_def defaults = carom_ball_defaults();
    const uint32_t allowed = mass_or_density(ball, ALL_FIELDS);
    const uint32_t always = allowed & (BALL_REQUIRED_FIELDS | CAROM_BALL_VELOCITY | CAROM_BALL_MASS);
    crs_write_object(out, (property_rules){crs_ball_properties, allowed, always}, ball, &defaults);
}

static void write_target(const scene_saver *work, const carom_action *action, const char *verb)
{
    const id_list *const lists[] = {
        [ENTITY_BALL] = &work->balls, [ENTITY_WALL] = &work->walls, [ENTITY_TETHER] = &work->tethers};
    crs_put_key(work->out, verb);
    if (action->name) {
        crs_put_json_text(work->out, action->name);
    } else {
        crs_put_integer(work->out, crs_renumbered_id(lists[crs_kind_of_action(action->type)], action->id));
    }
}

static void write_added_wall(const scene_saver *work, const carom_wall_def *wall)
{
    if (wall->zone) {
        crs_put_key(work->out, crs_is_plain_attractor(wall) ? "add_attractor" : "add_zone");
        crs_write_zone(work->out, &work->names, wall, ZONE_IN_ACTION);
    } else {
        crs_put_key(work->out, "add_wall");
        crs_write_wall(work->out, wall, false);
    }
}

static void write_set_wall(const scene_saver *work, const carom_action *action, const action_note *note)
{
    if (note->is_for_zone) {
        write_target(work, action, "set_zone");
        crs_write_zone_changes(work->out, &work->names, action, note->reach);
    } else {
        write_target(work, action, action->name ? "set" : "set_wall");
        crs_write_wall_changes(work->out, action->wall, action->fields);
    }
}

void crs_write_action(const scene_saver *work, const carom_action *action, const action_note *note)
{
    writer *out = work->out;
    crs_begin_object(out);
    crs_put_number_member(out, "time", action->time);
    switch (action->type) {
    case CAROM_ACTION_ADD_BALL:
        crs_put_key(out, "add");
        crs_write_ball(out, action->ball);
        break;
    case CAROM_ACTION_REMOVE_BALL:
        write_target(work, action, "remove");
        break;
    case CAROM_ACTION_SET_BALL:
        write_target(work, action, "set");
        crs_write_properties(
            out,
            (property_rules){crs_ball_properties, 0, mass_or_density(action->ball, action->fields & ~BALL_STATE_FIELD)},
            action->ball, action->ball);
        break;
    case CAROM_ACTION_ADD_WALL:
        write_added_wall(work, action->wall);
        break;
    case CAROM_ACTION_REMOVE_WALL:
        write_target(work, action, note->is_for_zone ? "remove_zone" : action->name ? "remove" : "remove_wall");
        break;
    case CAROM_ACTION_SET_WALL:
        write_set_wall(work, action, note);
        break;
    case CAROM_ACTION_ADD_TETHER:
        crs_put_key(out, "add_tether");
        crs_write_tether(out, action->tether, action->name, action->other_name, &work->balls);
        break;
    case CAROM_ACTION_REMOVE_TETHER:
        write_target(work, action, "remove_tether");
        break;
    case CAROM_ACTION_SET_TETHER:
        write_target(work, action, "set_tether");
        crs_write_properties(out, (property_rules){crs_tether_properties, 0, action->fields}, action->tether,
                             action->tether);
        break;
    case CAROM_ACTION_SET_GRAVITY:
        crs_put_vector_member(out, "gravity", action->gravity);
        break;
    case CAROM_ACTION_STRIKE:
        write_target(work, action, "strike");
        crs_write_strike(out, action->strike);
        break;
    case CAROM_ACTION_PRESS:
        write_target(work, action, "press");
        break;
    case CAROM_ACTION_RELEASE:
        write_target(work, action, "release");
        break;
    case CAROM_ACTION_NUDGE:
        crs_put_vector_member(out, "nudge", action->nudge);
        break;
    case CAROM_ACTION_CLEAR_TILT:
        crs_put_key(out, "clear_tilt");
        crs_put(out, "true");
        break;
    }
    crs_end_object(out);
}
