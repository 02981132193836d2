#include "hall.h"

carom_table_def pool_def(void)
{
    carom_table_def table = carom_table_defaults(CAROM_TABLE_POOL_9FT);
    table.jumps = false;
    return table;
}

carom_world *with_table(carom_world_def def, carom_table_def table)
{
    carom_world *world = create(def);
    assert_ok(carom_set_table(world, &table));
    return world;
}

carom_world *open_cloth(carom_table_def table)
{
    return with_table(carom_world_defaults(), table);
}

carom_world *boxed_cloth(carom_table_def table, carom_vec2 corner)
{
    carom_world_def def = box_def(1);
    def.bounds_max = corner;
    return with_table(def, table);
}

carom_world *railed_table(carom_table_def table)
{
    carom_world *world = open_cloth(table);
    assert_ok(carom_add_rails(world, NULL));
    return world;
}

carom_table_layout layout_of(carom_table_preset preset)
{
    carom_table_layout layout;
    assert_ok(carom_get_table_layout(preset, &layout));
    return layout;
}

carom_ball_id add_rack(carom_world *world, carom_game game, uint64_t seed, double gap)
{
    carom_rack_def def = {game, seed, gap};
    carom_ball_id cue_ball = CAROM_NO_ID;
    assert_ok(carom_rack(world, &def, &cue_ball));
    return cue_ball;
}

carom_world *racked_pool(double gap)
{
    carom_world *world = railed_table(pool_def());
    add_rack(world, CAROM_GAME_EIGHT_BALL, 1, gap);
    return world;
}

carom_ball_def pool_ball(carom_vec2 position, carom_vec2 velocity)
{
    return ball_of(RADIUS, MASS, position, velocity);
}

carom_ball_def with_roll(carom_ball_def ball, double share)
{
    ball.spin.x = -share * ball.velocity.y / ball.radius;
    ball.spin.y = share * ball.velocity.x / ball.radius;
    return ball;
}

carom_ball_def with_any_spin(carom_ball_def ball, uint64_t *seed, double most)
{
    ball.spin.x = draw(seed, -most, most) / ball.radius * !ball.puck;
    ball.spin.y = draw(seed, -most, most) / ball.radius * !ball.puck;
    ball.spin.z = draw(seed, -most, most) / ball.radius;
    return ball;
}

carom_strike stroke(double speed, double aim, double side, double top)
{
    return (carom_strike){.speed = speed, .aim = aim, .side = side, .top = top};
}

void strike(carom_world *world, carom_ball_id ball, carom_strike cue)
{
    assert_ok(carom_strike_ball(world, ball, &cue));
}

carom_vec2 draw_vector(uint64_t *seed, double shortest, double longest)
{
    double length = draw(seed, shortest, longest);
    return polar(length, draw(seed, -PI, PI));
}
