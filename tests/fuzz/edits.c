#include "edits.h"

enum {
    BALL_FIELD_COUNT = 17,
    WALL_FIELD_COUNT = 18,
    BALL_EXTRA_FIELD_COUNT = 9,
    WALL_EXTRA_FIELD_COUNT = 6,
    TETHER_FIELD_COUNT = 7,
    BATCH = 8
};

static carom_ball_id some_ball(const carom_world *world, dice *input)
{
    return roll_id(input, carom_next_ball_id(world));
}

static carom_wall_id some_wall(const carom_world *world, dice *input)
{
    return roll_id(input, carom_next_wall_id(world));
}

void roll_action(dice *input, const carom_world *world, whole_action *whole)
{
    carom_action action = carom_action_defaults();
    action.type =
        (carom_action_type)roll(input, (input->has_extras ? CAROM_ACTION_SET_TETHER : CAROM_ACTION_CLEAR_TILT) + 1);
    action.time = carom_time(world) + roll_number(input, 0, 1);
    action.name = roll_name(input);
    action.id = some_wall(world, input);
    if (action.type <= CAROM_ACTION_SET_BALL) {
        action.id = some_ball(world, input);
        action.fields = roll_fields(input, BALL_FIELD_COUNT + (input->has_extras ? BALL_EXTRA_FIELD_COUNT : 0));
        action.fields |= input->has_air ? roll(input, 4) * (uint32_t)CAROM_BALL_HEIGHT : 0; /* or the vertical speed */
        whole->ball = roll_ball(input);
        action.ball = &whole->ball;
    } else if (action.type <= CAROM_ACTION_SET_WALL) {
        action.fields = roll_fields(input, WALL_FIELD_COUNT + (input->has_extras ? WALL_EXTRA_FIELD_COUNT : 0));
        whole->wall = roll_wall(input);
        action.wall = &whole->wall;
    } else if (action.type == CAROM_ACTION_STRIKE) {
        action.id = some_ball(world, input);
        whole->strike = roll_strike(input);
        action.strike = &whole->strike;
    } else if (action.type >= CAROM_ACTION_ADD_TETHER) {
        action.id = roll_id(input, carom_next_tether_id(world));
        action.fields = roll_fields(input, TETHER_FIELD_COUNT);
        whole->tether = roll_tether(input, carom_next_ball_id(world));
        action.tether = &whole->tether;
    } else {
        action.gravity = action.nudge = roll_vector(input, -2, 2);
    }
    whole->action = action;
}

/* Actions stand for the calls that they make. */
static carom_status apply_action(carom_world *world, dice *input)
{
    whole_action whole;
    roll_action(input, world, &whole);
    return carom_apply_action(world, &whole.action, NULL);
}

static carom_status schedule(carom_world *world, dice *input)
{
    whole_action whole;
    roll_action(input, world, &whole);
    return one_in(input, 16) ? carom_cancel_actions(world) : carom_schedule(world, &whole.action);
}

static carom_status add_balls(carom_world *world, dice *input)
{
    carom_ball_def defs[BATCH] = {roll_ball(input)};
    size_t count = one_in(input, 3) ? roll(input, BATCH + 1) : 1;
    double spacing = defs[0].radius * roll(input, 3);
    for (size_t i = 1; i < count; i++) {
        defs[i] = defs[0];
        defs[i].name = NULL;
        defs[i].position.y += spacing * (double)i;
    }
    return carom_add_balls(world, defs, count, NULL);
}

static carom_status spawn(carom_world *world, dice *input)
{
    carom_ball_def like = roll_ball(input);
    carom_spawn_def def = carom_spawn_defaults();
    def.count = roll(input, 24);
    def.seed = roll(input, 256);
    def.radius = (carom_range){like.radius / 4, like.radius / (1 + roll(input, 4))};
    def.speed.high = roll_number(input, 0, 4);
    def.region_max = one_in(input, 3) ? def.region_max : roll_vector(input, 0.5, 1);
    def.like = &like;
    return carom_spawn(world, &def, NULL);
}

static carom_status write_balls(carom_world *world, dice *input)
{
    carom_ball_id ids[BATCH];
    carom_vec2 vectors[BATCH];
    double sizes[BATCH];
    size_t count = roll(input, BATCH + 1);
    for (size_t i = 0; i < count; i++) {
        ids[i] = some_ball(world, input);
        vectors[i] = roll_vector(input, 0, 1);
        sizes[i] = roll_number(input, 0.01, 0.1);
    }
    carom_ball_arrays arrays = carom_ball_arrays_defaults();
    arrays.capacity = count;
    arrays.ids = one_in(input, 2) ? ids : NULL;
    arrays.positions = one_in(input, 2) ? vectors : NULL;
    arrays.velocities = one_in(input, 2) ? vectors : NULL;
    arrays.radii = one_in(input, 4) ? sizes : NULL;
    arrays.masses = one_in(input, 4) ? sizes : NULL;
    if (input->has_air) {
        arrays.heights = one_in(input, 2) ? sizes : NULL;
        arrays.vertical_speeds = one_in(input, 4) ? sizes : NULL;
    }
    return carom_write_balls(world, &arrays, count);
}

static carom_status push_ball(carom_world *world, dice *input)
{
    carom_vec2 impulse = roll_vector(input, -0.25, 0.25);
    return carom_apply_impulse(world, some_ball(world, input), impulse.x, impulse.y);
}

static carom_status add_wall(carom_world *world, dice *input)
{
    carom_wall_def def = roll_wall(input);
    return carom_add_wall(world, &def, NULL);
}

static carom_status add_tether(carom_world *world, dice *input)
{
    carom_tether_def def = roll_tether(input, carom_next_ball_id(world));
    return carom_add_tether(world, &def, NULL);
}

static carom_status steer_wall(carom_world *world, dice *input)
{
    carom_vec2 velocity = roll_vector(input, -1, 1);
    double spin = one_in(input, 2) ? roll_number(input, -8, 8) : 0;
    return carom_steer_wall(world, some_wall(world, input), velocity.x, velocity.y, spin);
}

static carom_status add_part(carom_world *world, dice *input)
{
    carom_part_def def = roll_part(input);
    return carom_add_part(world, &def, NULL);
}

static carom_status add_ramp(carom_world *world, dice *input)
{
    carom_vec3 points[MOST_POINTS];
    carom_ramp_def def = carom_ramp_defaults();
    def.points = points;
    def.point_count = 2 + roll(input, 3);
    for (size_t i = 0; i < def.point_count; i++) {
        carom_vec2 place = roll_vector(input, 0, 1);
        points[i] = (carom_vec3){place.x, place.y, i == 0 ? 0 : roll_number(input, 0, 0.25)};
    }
    def.width = roll_number(input, 0, 0.25);
    def.wire_spacing = one_in(input, 2) ? def.width / 2 : 0;
    def.covered = one_in(input, 4);
    return carom_add_ramp(world, &def, NULL);
}

static carom_status shift_wall(carom_world *world, dice *input)
{
    carom_wall_def def = {.offset = roll_vector(input, -0.25, 0.25)};
    return carom_set_wall(world, some_wall(world, input), &def, CAROM_WALL_OFFSET);
}

static carom_status press(carom_world *world, dice *input)
{
    carom_wall_id id = some_wall(world, input);
    return one_in(input, 3) ? carom_release(world, id) : carom_press(world, id);
}

static carom_status set_surface(carom_world *world, dice *input)
{
    if (one_in(input, 2)) {
        carom_playfield_def def = roll_playfield(input);
        return carom_set_playfield(world, one_in(input, 8) ? NULL : &def);
    }
    carom_table_def def = roll_table(input);
    return carom_set_table(world, one_in(input, 8) ? NULL : &def);
}

static carom_status furnish_table(carom_world *world, dice *input)
{
    carom_rack_def def = carom_rack_defaults();
    def.game = (carom_game)roll(input, CAROM_GAME_THREE_CUSHION + 1);
    def.seed = roll(input, 256);
    def.gap = one_in(input, 2) ? roll_number(input, 0, 0.5) : 0;
    return one_in(input, 2) ? carom_add_rails(world, NULL) : carom_rack(world, &def, NULL);
}

static carom_status set_world(carom_world *world, dice *input)
{
    carom_world_def def;
    carom_get_world(world, &def);
    def = roll_world(input, def);
    return carom_set_world(world, &def);
}

carom_status edit_world(carom_world *world, dice *input)
{
    static carom_status (*const EDITS[])(carom_world *, dice *) = {
        apply_action, apply_action, apply_action, apply_action, schedule,      add_balls,
        add_balls,    spawn,        write_balls,  push_ball,    add_wall,      steer_wall,
        add_part,     add_part,     press,        set_surface,  furnish_table, set_world};
    if (input->has_levels && one_in(input, 4)) {
        static carom_status (*const RAISING[])(carom_world *, dice *) = {add_part, press, add_ramp, shift_wall};
        return RAISING[roll(input, LENGTH(RAISING))](world, input);
    }
    if (input->has_extras && one_in(input, 4)) {
        return (one_in(input, 2) ? add_tether : add_wall)(world, input);
    }
    return EDITS[roll(input, LENGTH(EDITS))](world, input);
}
