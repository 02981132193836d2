/* The cushions, jaws and pockets of the standard tables, and pockets of other shapes. */
#include "hall.h"

static const carom_table_preset POCKETED[] = {CAROM_TABLE_POOL_7FT, CAROM_TABLE_POOL_9FT, CAROM_TABLE_SNOOKER};

static const struct {
    const char *name;
    carom_vec2 share, out;
} POCKETS[] = {
    {"bottom left pocket", {0, 0}, {-1, -1}}, {"bottom right pocket", {1, 0}, {1, -1}},
    {"right side pocket", {1, 0.5}, {1, 0}},  {"top right pocket", {1, 1}, {1, 1}},
    {"top left pocket", {0, 1}, {-1, 1}},     {"left side pocket", {0, 0.5}, {-1, 0}},
};

static carom_vec2 pocket_place(carom_table_layout layout, size_t pocket)
{
    return xy(POCKETS[pocket].share.x * layout.play_area.x, POCKETS[pocket].share.y * layout.play_area.y);
}

static carom_vec2 pocket_axis(size_t pocket)
{
    return times(POCKETS[pocket].out, 1 / norm(POCKETS[pocket].out));
}

static double distance_to_rubber(const carom_world *world, carom_vec2 point)
{
    double nearest = INFINITY;
    for (carom_wall_id id = 0; id < carom_next_wall_id(world); id++) {
        carom_wall_def wall = get_wall(world, id);
        nearest = wall.pocket ? nearest : fmin(nearest, distance_to_wall(&wall, point));
    }
    return nearest;
}

TEST(the_presets_have_the_published_values)
{
    /* Width, length, radius, mass; sliding, rolling, between balls; and the cushion's restitution, friction, height. */
    const double expected[][10] = {
        {0.9906, 1.9812, 0.028575, 0.170097, 0.2, 0.01, 0.95, 0.85, 0.2, 0.036576},
        {1.27, 2.54, 0.028575, 0.170097, 0.2, 0.01, 0.95, 0.85, 0.2, 0.036576},
        {1.778, 3.569, 0.02625, 0.1406, 0.212, 0.0128, 0.89, 0.995, 0.14, 1.4 * 0.02625},
        {1.42, 2.84, 0.03075, 0.21, 0.198, 0.00411, 0.936, 0.904, 0.202, 0.0376},
    };
    const double ball_frictions[][3] = {
        {0.016, 0.219, 0.691}, {0.016, 0.219, 0.691}, {0.05, 0, 0}, {0.038, 0.227, 1.23}};
    const double spin_decays[] = {10, 10, 10.9, 4.3};
    const char *names[] = {"pool-7ft", "pool-9ft", "snooker", "three-cushion"};
    for (size_t i = 0; i < LENGTH(expected); i++) {
        carom_table_def def = carom_table_defaults((carom_table_preset)(CAROM_TABLE_POOL_7FT + i));
        carom_table_layout layout = layout_of(def.preset);
        const double found[] = {layout.play_area.x,   layout.play_area.y, layout.ball_radius,   layout.ball_mass,
                                def.slide_friction,   def.roll_friction,  def.ball_restitution, def.cushion_restitution,
                                def.cushion_friction, def.cushion_height};
        for (size_t k = 0; k < LENGTH(found); k++) {
            assert_within(found[k], expected[i][k], 1e-15);
        }
        assert_memory_equal(def.ball_friction, ball_frictions[i], sizeof def.ball_friction);
        assert_true(def.gravity == 9.81 && def.spin_decay == spin_decays[i] && def.cue_mass == 0.567);
        assert_true(def.tip_restitution == 0.73 && def.cushion_model == CAROM_CUSHION_MATHAVAN);
        assert_string_equal(carom_table_preset_name(def.preset), names[i]);

        carom_world *world = railed_table(def);
        assert_within(distance_to_rubber(world, xy(0.1, 0.5)), 0.1, 1e-15);
        assert_within(distance_to_rubber(world, xy(0.5, 0.1)), 0.1, 1e-15);
        assert_within(distance_to_rubber(world, minus(layout.play_area, xy(0.1, 0.5))), 0.1, 1e-15);
        assert_within(distance_to_rubber(world, minus(layout.play_area, xy(0.5, 0.1))), 0.1, 1e-15);
        carom_destroy_world(world);
    }
}

TEST(the_jaws_of_a_nine_foot_table_are_cut_to_the_rules)
{
    carom_world *world = railed_table(pool_def());
    carom_wall_def side = get_wall(world, 1); /* from the bottom right pocket to the right side pocket */
    assert_between(norm(minus(side.points[1], get_wall(world, 0).points[2])), 0.1143, 0.1175);
    assert_between(norm(minus(side.points[2], get_wall(world, 2).points[1])), 0.127, 0.1302);
    assert_within(bearing(minus(side.points[0], side.points[1])), (90 - 142) * DEGREE, 1e-12);
    assert_within(bearing(minus(side.points[3], side.points[2])), (104 - 90) * DEGREE, 1e-12);
    carom_destroy_world(world);
}

TEST(each_pocket_takes_a_ball_and_remembers_it)
{
    for (size_t i = 0; i < LENGTH(POCKETED) * LENGTH(POCKETS); i++) {
        size_t pocket = i % LENGTH(POCKETS);
        carom_table_layout layout = layout_of(POCKETED[i / LENGTH(POCKETS)]);
        carom_world *world = railed_table(carom_table_defaults(POCKETED[i / LENGTH(POCKETS)]));
        carom_vec2 start = along(pocket_place(layout, pocket), pocket_axis(pocket), -0.4);
        carom_ball_def ball = with_roll(ball_of(layout.ball_radius, 1, start, pocket_axis(pocket)), 1);
        ball.name = "seven";
        add_ball(world, ball);
        carom_event event = await(world, CAROM_EVENT_POCKET, 2);
        carom_wall_def hole = get_wall(world, event.wall);
        assert_string_equal(hole.name, POCKETS[pocket].name);
        assert_within(distance_to_wall(&hole, event.point), 0, 1e-12);
        assert_true(get_stats(world).wall_hits == 0 && get_stats(world).pocketed == 1 && carom_at_rest(world));
        assert_true(carom_ball_count(world) == 0 && carom_find_ball(world, "seven") == CAROM_NO_ID);

        assert_ok(carom_get_pocketed_ball(world, event.ball, &ball));
        assert_string_equal(ball.name, "seven");
        assert_near(ball.position, event.point, 0);
        assert_within(norm(ball.velocity), event.speed, 1e-15);
        ball.position = start;
        assert_int_equal(add_ball(world, ball), 1);
        advance(world, carom_time(world) + 0.01);
        assert_fails(carom_get_pocketed_ball(world, 0, &ball), CAROM_NOT_FOUND, "ball 0");
        carom_destroy_world(world);
    }
}

TEST(a_ball_that_runs_along_a_cushion_passes_the_side_pocket_and_drops_in_the_corner)
{
    for (size_t i = 0; i < 2; i++) {
        carom_world *world = railed_table(carom_table_defaults(POCKETED[i]));
        add_ball(world, with_roll(pool_ball(xy(RADIUS, 0.5), xy(0, 1)), 1));
        assert_int_equal(await(world, CAROM_EVENT_POCKET, 5).wall, carom_find_wall(world, "top left pocket"));
        carom_destroy_world(world);
    }
}

/* Whether a ball that is sent at a pocket's mouth drops. One that does not must stay on the table. */
static bool drops(const carom_world *table, carom_table_layout layout, carom_ball_def ball, uint64_t *jaw_hits)
{
    carom_world *world = NULL;
    assert_ok(carom_clone_world(table, &world));
    add_ball(world, ball);
    advance(world, 0.6 / norm(ball.velocity));
    *jaw_hits = get_stats(world).wall_hits;
    bool dropped = carom_ball_count(world) == 0;
    settle(world, 600);
    if (carom_ball_count(world) > 0) {
        assert_between(get_ball(world, 0).position.x, -0.05, layout.play_area.x + 0.05);
        assert_between(get_ball(world, 0).position.y, -0.05, layout.play_area.y + 0.05);
    }
    carom_destroy_world(world);
    return dropped;
}

TEST(no_approach_gets_past_a_pocket_and_some_rattle_out)
{
    uint64_t seed = 1;
    for (size_t i = 0; i < LENGTH(POCKETED) * LENGTH(POCKETS); i++) {
        size_t pocket = i % LENGTH(POCKETS);
        carom_table_layout layout = layout_of(POCKETED[i / LENGTH(POCKETS)]);
        carom_world *table = railed_table(carom_table_defaults(POCKETED[i / LENGTH(POCKETS)]));
        int potted = 0;
        int rattled = 0;
        for (int shot = 0; shot < 300; shot++) {
            double widest = POCKETS[pocket].out.y != 0 ? 38 : 80;
            carom_vec2 place = pocket_place(layout, pocket);
            carom_vec2 way = turned(pocket_axis(pocket), draw(&seed, -widest, widest) * DEGREE);
            carom_ball_def ball = ball_of(layout.ball_radius * (shot % 3 == 0 ? draw(&seed, 0.05, 1) : 1), 1,
                                          along(place, way, -0.3), xy(0, 0));
            way = minus(along(place, draw_vector(&seed, 0, 0.07), 1), ball.position);
            ball.velocity = times(way, draw_scale(&seed, 1, 15) / norm(way));
            uint64_t jaw_hits = 0;
            bool dropped = drops(table, layout, with_any_spin(ball, &seed, 1), &jaw_hits);
            potted += dropped;
            rattled += !dropped && jaw_hits >= 2;
        }
        assert_true(potted > 30 && rattled > 0);
        carom_destroy_world(table);
    }
}

/* The back of each jaw is inside the hole, or so near it that not even a small ball fits between. */
TEST(the_holes_close_the_gaps_between_the_cushions)
{
    for (size_t i = 0; i < LENGTH(POCKETED) * LENGTH(POCKETS); i++) {
        carom_table_layout layout = layout_of(POCKETED[i / LENGTH(POCKETS)]);
        carom_world *world = railed_table(carom_table_defaults(POCKETED[i / LENGTH(POCKETS)]));
        carom_wall_def hole = get_wall(world, carom_find_wall(world, POCKETS[i % LENGTH(POCKETS)].name));
        for (int side = -1; side <= 1; side += 2) {
            double narrowest = INFINITY;
            for (int degrees = 0; degrees < 180; degrees++) {
                carom_vec2 spoke = turned(pocket_axis(i % LENGTH(POCKETS)), side * degrees * DEGREE);
                narrowest = fmin(narrowest, distance_to_rubber(world, along(hole.center, spoke, hole.radius)));
            }
            assert_between(narrowest, 0, 0.05 * layout.ball_radius);
        }
        carom_destroy_world(world);
    }
}

static carom_world *cloth_with_hole(carom_wall_def hole)
{
    carom_world *world = open_cloth(pool_def());
    hole.pocket = true;
    add_wall(world, hole);
    return world;
}

TEST(a_ball_that_is_put_inside_a_pocket_drops_and_one_on_the_brink_stays)
{
    carom_world *world = cloth_with_hole(round_wall(CAROM_WALL_CIRCLE, xy(0, 0), 0.1));
    add_ball(world, pool_ball(xy(0.05, 0), xy(0, 0)));
    add_ball(world, pool_ball(xy(0, 0.1001), xy(0, 0)));
    assert_false(carom_at_rest(world));
    settle(world, 1);
    assert_int_equal(count_events(world, CAROM_EVENT_POCKET), 1);
    assert_near(get_ball(world, 1).position, xy(0, 0.1001), 0);
    assert_ok(carom_set_ball_position(world, 1, 0, 0.09));
    settle(world, 2);
    add_ball(world, pool_ball(xy(5, 5), xy(0, 0)));
    advance(world, 3);
    carom_wall_def hole = round_wall(CAROM_WALL_CIRCLE, xy(5, 5), 0.1);
    hole.pocket = true;
    add_wall(world, hole);
    settle(world, 4);
    assert_true(carom_ball_count(world) == 0 && carom_time(world) == 3);
    carom_destroy_world(world);
}

TEST(no_speed_skips_a_pocket_that_is_a_line)
{
    for (int power = 0; power < 9; power++) {
        carom_world *world = cloth_with_hole(segment(0.1, -1, 0.1, 1));
        add_ball(world, pool_ball(xy(0, 0), xy(pow(10, power), 0)));
        assert_near(await(world, CAROM_EVENT_POCKET, 1).point, xy(0.1, 0), 1e-7);
        carom_destroy_world(world);
    }
}

TEST(a_predicted_path_ends_where_the_pocket_takes_the_ball)
{
    carom_world *world = railed_table(pool_def());
    carom_strike cue = stroke(1.5, -134 * DEGREE, 0.2, 0.1);
    carom_action action = {.type = CAROM_ACTION_STRIKE, .strike = &cue};
    action.id = add_ball(world, pool_ball(xy(0.4, 0.4), xy(0, 0)));
    carom_predict_def def = {CAROM_NO_ID, &action, .duration = 10, .interval = 0.02};
    carom_path_point points[64];
    carom_path_end end = CAROM_PATH_AT_DURATION;
    size_t count = 0;
    assert_ok(carom_predict(world, &def, points, LENGTH(points), &count, &end));
    assert_int_equal(end, CAROM_PATH_AT_POCKET);
    strike(world, 0, cue);
    carom_event event = await(world, CAROM_EVENT_POCKET, 10);
    const carom_path_point *last = &points[count - 1];
    assert_true(count > 5 && last->event == CAROM_EVENT_POCKET && last->wall == event.wall && last->time == event.time);
    assert_near(last->position, event.point, 0);
    carom_destroy_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_presets_have_the_published_values),
        cmocka_unit_test(the_jaws_of_a_nine_foot_table_are_cut_to_the_rules),
        cmocka_unit_test(each_pocket_takes_a_ball_and_remembers_it),
        cmocka_unit_test(a_ball_that_runs_along_a_cushion_passes_the_side_pocket_and_drops_in_the_corner),
        cmocka_unit_test(no_approach_gets_past_a_pocket_and_some_rattle_out),
        cmocka_unit_test(the_holes_close_the_gaps_between_the_cushions),
        cmocka_unit_test(a_ball_that_is_put_inside_a_pocket_drops_and_one_on_the_brink_stays),
        cmocka_unit_test(no_speed_skips_a_pocket_that_is_a_line),
        cmocka_unit_test(a_predicted_path_ends_where_the_pocket_takes_the_ball),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
