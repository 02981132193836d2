/* Actions: checking one, carrying it out, and the queue of those to come. */
#include "world/action.h"

#include "report/events.h"
#include "world/world.h"

carom_action carom_action_defaults(void)
{
    return (carom_action){.id = CAROM_NO_ID};
}

static bool is_about_wall(carom_action_type type)
{
    return type == CAROM_ACTION_ADD_WALL || type == CAROM_ACTION_REMOVE_WALL || type == CAROM_ACTION_SET_WALL ||
           type == CAROM_ACTION_PRESS || type == CAROM_ACTION_RELEASE;
}

static bool is_about_tether(carom_action_type type)
{
    return type == CAROM_ACTION_ADD_TETHER || type == CAROM_ACTION_REMOVE_TETHER || type == CAROM_ACTION_SET_TETHER;
}

static bool has_target(carom_action_type type)
{
    return type != CAROM_ACTION_ADD_TETHER && type != CAROM_ACTION_ADD_BALL && type != CAROM_ACTION_ADD_WALL &&
           type != CAROM_ACTION_SET_GRAVITY && type != CAROM_ACTION_NUDGE && type != CAROM_ACTION_CLEAR_TILT;
}

/* A copy of an action, which points to nothing that its type and fields do not use. */
typedef struct checked_action {
    carom_action action;
    carom_ball_def ball;
    carom_wall_def wall;
    carom_strike strike;
    carom_tether_def tether;
} checked_action;

static carom_status check_tether_action(const carom_action *given, checked_action *checked)
{
    bool adds = given->type == CAROM_ACTION_ADD_TETHER;
    uint32_t fields = adds ? ALL_TETHER_FIELDS : given->fields;
    REQUIRE_AS(given->tether, "the carom_tether_def");
    checked->tether = *given->tether;
    checked->tether.name = (fields & CAROM_TETHER_NAME) != 0 ? checked->tether.name : NULL;
    checked->action.tether = &checked->tether;
    checked->action.name = given->name;
    checked->action.other_name = adds ? given->other_name : NULL;
    TRY(given->name != NULL ? crm_check_name(given->name) : CAROM_OK);
    TRY(checked->action.other_name != NULL ? crm_check_name(given->other_name) : CAROM_OK);
    return crm_check_tether_def(&checked->tether, fields);
}

static carom_status check_action(const carom_world *world, const carom_action *given, checked_action *checked)
{
    carom_action *action = &checked->action;
    REQUIRE_AS(given, "the carom_action");
    *action = *given;
    if ((unsigned)action->type > CAROM_ACTION_SET_TETHER) {
        return crm_fail(CAROM_INVALID, "type must be a carom_action_type, not %d", (int)action->type);
    }
    action->name = has_target(action->type) ? action->name : NULL;
    action->ball = NULL;
    action->wall = NULL;
    action->strike = NULL;
    action->tether = NULL;
    action->other_name = NULL;
    TRY(action->name != NULL ? crm_check_name(action->name) : CAROM_OK);
    if (has_target(action->type) && action->name == NULL && action->id < 0) {
        return crm_fail(CAROM_INVALID, "name or id must say which ball or wall the action is for");
    }
    if (action->type == CAROM_ACTION_ADD_BALL || action->type == CAROM_ACTION_SET_BALL) {
        uint32_t fields = action->type == CAROM_ACTION_ADD_BALL ? ALL_BALL_FIELDS : action->fields;
        REQUIRE_AS(given->ball, "the carom_ball_def");
        checked->ball = *given->ball;
        checked->ball.name = (fields & CAROM_BALL_NAME) != 0 ? checked->ball.name : NULL;
        action->ball = &checked->ball;
        return crm_check_ball_def(action->ball, fields);
    }
    if (action->type == CAROM_ACTION_ADD_WALL || action->type == CAROM_ACTION_SET_WALL) {
        uint32_t fields = action->type == CAROM_ACTION_ADD_WALL ? ALL_WALL_FIELDS : action->fields;
        REQUIRE_AS(given->wall, "the carom_wall_def");
        checked->wall = *given->wall;
        checked->wall.name = (fields & CAROM_WALL_NAME) != 0 ? checked->wall.name : NULL;
        checked->wall.points = (fields & CAROM_WALL_SHAPE) != 0 ? checked->wall.points : NULL;
        checked->wall.route = (fields & CAROM_WALL_ROUTE) != 0 ? checked->wall.route : NULL;
        checked->wall.hinge = (fields & CAROM_WALL_HINGE) != 0 ? checked->wall.hinge : NULL;
        checked->wall.zone = (fields & CAROM_WALL_ZONE) != 0 ? checked->wall.zone : NULL;
        checked->wall.part = CAROM_PART_NONE;
        checked->wall.ramp = false;
        action->wall = &checked->wall;
        return crm_check_wall_def(action->wall, fields);
    }
    if (action->type == CAROM_ACTION_ADD_TETHER || action->type == CAROM_ACTION_SET_TETHER) {
        return check_tether_action(given, checked);
    }
    if (action->type == CAROM_ACTION_STRIKE) {
        TRY(crm_check_strike_values(given->strike));
        checked->strike = *given->strike;
        action->strike = &checked->strike;
        /* The table may yet change, so a strike that is read back from a snapshot is judged when it fires. */
        return world != NULL ? carom_check_strike(world, action->strike) : CAROM_OK;
    }
    TRY(action->type == CAROM_ACTION_NUDGE ? crm_check_nudge(action->nudge) : CAROM_OK);
    return action->type == CAROM_ACTION_SET_GRAVITY ? crm_check_vector("gravity", action->gravity) : CAROM_OK;
}

/* Leaves `id` as it is if there is no name. */
static carom_status look_up(const carom_world *world, const char *name, const char *kind,
                            int64_t (*find)(const carom_world *, const char *), int64_t *id)
{
    *id = name != NULL ? find(world, name) : *id;
    return name == NULL || *id != CAROM_NO_ID ? CAROM_OK
                                              : crm_fail(CAROM_NOT_FOUND, "there is no %s named \"%s\"", kind, name);
}

static carom_status tie_up(carom_world *world, const carom_action *action, int64_t *id)
{
    REQUIRE_AS(action->tether, "the carom_tether_def");
    carom_tether_def def = *action->tether;
    TRY(look_up(world, action->name, "ball", carom_find_ball, &def.ball));
    TRY(look_up(world, action->other_name, "ball", carom_find_ball, &def.other));
    return carom_add_tether(world, &def, id);
}

static carom_status carry_out(carom_world *world, const carom_action *action, int64_t *id)
{
    *id = has_target(action->type) ? action->id : CAROM_NO_ID;
    if (has_target(action->type)) {
        TRY(is_about_wall(action->type)     ? look_up(world, action->name, "wall", carom_find_wall, id)
            : is_about_tether(action->type) ? look_up(world, action->name, "tether", carom_find_tether, id)
                                            : look_up(world, action->name, "ball", carom_find_ball, id));
    }
    switch (action->type) {
    case CAROM_ACTION_ADD_BALL:
        return carom_add_ball(world, action->ball, id);
    case CAROM_ACTION_REMOVE_BALL:
        return carom_remove_ball(world, *id);
    case CAROM_ACTION_SET_BALL:
        return carom_set_ball(world, *id, action->ball, action->fields);
    case CAROM_ACTION_ADD_WALL:
        return carom_add_wall(world, action->wall, id);
    case CAROM_ACTION_REMOVE_WALL:
        return carom_remove_wall(world, *id);
    case CAROM_ACTION_SET_WALL:
        return carom_set_wall(world, *id, action->wall, action->fields);
    case CAROM_ACTION_ADD_TETHER:
        return tie_up(world, action, id);
    case CAROM_ACTION_REMOVE_TETHER:
        return carom_remove_tether(world, *id);
    case CAROM_ACTION_SET_TETHER:
        return carom_set_tether(world, *id, action->tether, action->fields);
    case CAROM_ACTION_STRIKE:
        return carom_strike_ball(world, *id, action->strike);
    case CAROM_ACTION_PRESS:
        return carom_press(world, *id);
    case CAROM_ACTION_RELEASE:
        return carom_release(world, *id);
    case CAROM_ACTION_NUDGE:
        return carom_nudge(world, action->nudge.x, action->nudge.y);
    case CAROM_ACTION_CLEAR_TILT:
        return carom_clear_tilt(world);
    default:
        return carom_set_gravity(world, action->gravity.x, action->gravity.y);
    }
}

carom_status carom_apply_action(carom_world *world, const carom_action *action, int64_t *id)
{
    REQUIRE(world);
    checked_action checked;
    int64_t target = CAROM_NO_ID;
    TRY(check_action(world, action, &checked));
    TRY(carry_out(world, &checked.action, &target));
    SET_OUTPUT(id, target);
    return CAROM_OK;
}

carom_status crm_fire_action(carom_world *world)
{
    set_node next = *crm_set_at(&world->actions.queue, 0);
    carom_action *action = next.item;
    int64_t id = CAROM_NO_ID;
    carom_status status = carry_out(world, action, &id);
    if (status == CAROM_NO_MEMORY) {
        return status;
    }
    if (status == CAROM_OK) {
        bool on_wall = is_about_wall(action->type);
        carom_event event = {.type = CAROM_EVENT_ACTION,
                             .ball = on_wall || is_about_tether(action->type) ? CAROM_NO_ID : id,
                             .other = CAROM_NO_ID,
                             .wall = on_wall ? id : CAROM_NO_ID};
        crm_record_event(world, &event);
    } else {
        status = crm_fail(CAROM_ACTION_FAILED, "the action at time %g failed: %s", action->time, carom_error_message());
    }
    crm_free_action(&world->heap, action);
    crm_set_remove(&world->actions.queue, next.key);
    world->call.work += ACTION_WORK;
    return status;
}

carom_status carom_schedule(carom_world *world, const carom_action *action)
{
    REQUIRE(world);
    return crm_schedule(world, action, true);
}

carom_status crm_schedule(carom_world *world, const carom_action *action, bool is_new)
{
    checked_action checked;
    TRY(check_action(is_new ? world : NULL, action, &checked));
    double time = checked.action.time;
    TRY(crm_check_number("time", time));
    if (time < world->clock.time) {
        return crm_fail(CAROM_INVALID, "time %g is in the past: the clock is at %g", time, world->clock.time);
    }
    size_t waiting = carom_action_count(world);
    if (waiting == CAROM_MAX_ACTIONS) {
        return crm_fail(CAROM_LIMIT, "the actions to come would pass the limit of %d", CAROM_MAX_ACTIONS);
    }
    bool has_room = crm_set_reserve(&world->heap, &world->actions.queue, waiting + 1);
    carom_action *copy = has_room ? crm_copy_action(&world->heap, &checked.action) : NULL;
    TRY_MEMORY(copy != NULL);
    crm_set_insert(&world->actions.queue, (set_key){time, world->actions.serial++}, copy);
    return CAROM_OK;
}

size_t carom_action_count(const carom_world *world)
{
    return world != NULL ? world->actions.queue.count : 0;
}

carom_status carom_get_action(const carom_world *world, size_t index, carom_action *action)
{
    REQUIRE(world);
    REQUIRE(action);
    if (index >= carom_action_count(world)) {
        return crm_fail(CAROM_NOT_FOUND, "index is %zu, but %zu actions are to come", index, carom_action_count(world));
    }
    *action = *(const carom_action *)crm_set_at(&world->actions.queue, index)->item;
    return CAROM_OK;
}

carom_status carom_cancel_actions(carom_world *world)
{
    REQUIRE(world);
    crm_forget_actions(world);
    return CAROM_OK;
}
