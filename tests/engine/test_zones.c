/* Zones: their edges, their forces, holes and portals. */
#include "stage.h"

static carom_zone pushing(double x, double y)
{
    carom_zone zone = carom_zone_defaults();
    zone.acceleration = xy(x, y);
    return zone;
}

static carom_wall_id add_sensor(carom_world *world, carom_wall_def shape)
{
    shape.sensor = true;
    return add_zone(world, shape, carom_zone_defaults());
}

TEST(a_booster_acts_from_edge_to_edge)
{
    carom_vec2 corners[4];
    carom_world *world = create(carom_world_defaults());
    add_zone(world, rectangle(corners, xy(2, -5), xy(6, 5)), pushing(2, 0));
    add_ball(world, ball_of(0.5, 1, xy(0, 0), xy(3, 0)));
    advance(world, 8.0 / 3);
    assert_near(get_ball(world, 0).position, xy(11, 0), 1e-10);
    assert_near(get_ball(world, 0).velocity, xy(5, 0), 1e-10);
    carom_destroy_world(world);
}

TEST(a_ball_enters_once_through_a_corner_or_along_an_edge)
{
    static const carom_vec2 points[] = {{0, 0}, {100, 1}, {100, 4}, {104, 4}, {104, -4}, {100, -4}, {100, -1}};
    static const struct {
        carom_vec2 from, velocity;
        double enters, leaves;
    } cases[] = {
        {{-10, 0}, {1, 0}, 10, 114}, {{114, 0}, {-1, 0}, 10, 114}, {{99, 5}, {1, -1}, 1, 5},
        {{102, 9}, {0, -1}, 5, 13},  {{100, 9}, {0, -1}, 8, 10},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        carom_world *world = create(carom_world_defaults());
        carom_wall_def arrow = chain(points, LENGTH(points));
        arrow.closed = true;
        add_sensor(world, arrow);
        add_ball(world, ball_of(0.5, 1, cases[i].from, cases[i].velocity));
        assert_within(await(world, CAROM_EVENT_ENTER | CAROM_EVENT_EXIT, 200).time, cases[i].enters, 1e-8);
        carom_event exit = await(world, CAROM_EVENT_ENTER | CAROM_EVENT_EXIT, 200);
        assert_int_equal(exit.type, CAROM_EVENT_EXIT);
        assert_between(exit.time, cases[i].leaves - 1e-8, i == 4 ? 13.1 : cases[i].leaves + 1e-8);
        advance(world, 300);
        assert_int_equal(carom_event_count(world), 0);
        carom_destroy_world(world);
    }
}

TEST(edits_enter_and_leave_zones)
{
    carom_world *world = create(carom_world_defaults());
    add_ball(world, ball_at(0, 0, 0, 0));
    carom_wall_id zone = add_sensor(world, round_wall(CAROM_WALL_CIRCLE, xy(0, 0), 50));
    assert_int_equal(count_events(world, CAROM_EVENT_ENTER), 1);
    assert_ok(carom_set_ball_position(world, 0, 20, 0));
    advance(world, 1);
    assert_int_equal(carom_event_count(world), 0);
    assert_ok(carom_set_wall(world, zone, &(carom_wall_def){.offset = {-40, 0}}, CAROM_WALL_OFFSET));
    assert_int_equal(count_events(world, CAROM_EVENT_EXIT), 1);
    carom_zone wind = pushing(0, 2);
    assert_ok(carom_set_wall(world, zone, &(carom_wall_def){.zone = &wind}, CAROM_WALL_OFFSET | CAROM_WALL_ZONE));
    advance(world, 2);
    assert_ok(carom_remove_wall(world, zone));
    advance(world, 3);
    assert_near(get_ball(world, 0).position, xy(20, 3), 1e-12);
    carom_destroy_world(world);
}

TEST(a_putt_runs_through_sand)
{
    carom_vec2 corners[4];
    carom_world *world = create(carom_world_defaults());
    carom_table_def table = carom_table_defaults(CAROM_TABLE_CUSTOM);
    table.gravity = 10;
    table.roll_friction = 0.02;
    assert_ok(carom_set_table(world, &table));
    carom_zone sand = carom_zone_defaults();
    sand.roll_friction = 0.15;
    add_zone(world, rectangle(corners, xy(1, -5), xy(1.5, 5)), sand);
    carom_ball_def ball = ball_of(0.02, 1, xy(0, 0), xy(2, 0));
    ball.spin.y = 100;
    add_ball(world, ball);
    settle(world, 30);
    assert_near(get_ball(world, 0).position, xy(6.75, 0), 1e-9);
    carom_destroy_world(world);
}

TEST(a_ball_comes_to_float_on_water_and_in_a_valley)
{
    carom_vec2 corners[4];
    carom_world *pond = create(falling_def(1, 0));
    carom_zone water = pushing(0, 25);
    water.drag = 2;
    add_zone(pond, rectangle(corners, xy(-50, -50), xy(50, 0)), water);
    add_ball(pond, ball_of(0.5, 1, xy(0, 3), xy(2, 0)));
    settle(pond, 100);
    assert_within(get_ball(pond, 0).position.y, 0, 1e-3);
    assert_ok(carom_apply_impulse(pond, 0, 0, 5));
    advance(pond, carom_time(pond) + 0.5);
    assert_within(get_ball(pond, 0).position.y, 1.25, 2e-3);
    carom_destroy_world(pond);

    carom_world *valley = create(carom_world_defaults());
    carom_table_def table = carom_table_defaults(CAROM_TABLE_CUSTOM);
    assert_ok(carom_set_table(valley, &table));
    add_zone(valley, rectangle(corners, xy(-5, -5), xy(0, 5)), pushing(1, 0));
    add_zone(valley, rectangle(corners, xy(0, -5), xy(5, 5)), pushing(-0.7, 0));
    add_ball(valley, ball_of(0.02, 1, xy(-1, 0), xy(0, 0.3)));
    settle(valley, 200);
    assert_within(get_ball(valley, 0).position.x, 0, 1e-4);
    carom_destroy_world(valley);
}

TEST(a_hole_takes_a_ball_once_it_is_slow_enough)
{
    static const double paces[] = {1, 3, 3};
    for (size_t i = 0; i < LENGTH(paces); i++) {
        carom_world *world = create(carom_world_defaults());
        carom_wall_def hole = round_wall(CAROM_WALL_CIRCLE, xy(2, 0), 1);
        hole.pocket = true;
        carom_zone zone = pushing(i == 2 ? -2 : 0, 0);
        zone.max_speed = 1.6;
        add_zone(world, hole, zone);
        add_ball(world, ball_of(0.02, 1, xy(0, 0), xy(paces[i], 0)));
        if (i != 1) {
            assert_within(await(world, CAROM_EVENT_POCKET, 5).time, i == 0 ? 1 : 1.0 / 3 + 0.7, 1e-9);
        }
        advance(world, 5);
        assert_int_equal(carom_ball_count(world), i == 1);
        carom_destroy_world(world);
    }
}

TEST(a_portal_turns_a_ball_and_the_aim_line_shows_both_ends)
{
    carom_world *world = create(carom_world_defaults());
    for (int i = 0; i < 2; i++) {
        carom_wall_def mouth = round_wall(CAROM_WALL_CIRCLE, xy(i == 0 ? 3 : 20, 0), 1);
        mouth.name = i == 0 ? "blue" : "orange";
        mouth.angle = i * PI / 2;
        carom_zone zone = carom_zone_defaults();
        zone.portal = i == 0 ? "orange" : "blue";
        add_zone(world, mouth, zone);
    }
    carom_ball_def ball = ball_of(0.2, 1, xy(0, 0), xy(2, 0));
    ball.spin = (carom_vec3){0, 10, 1};
    add_ball(world, ball);
    carom_predict_def def = carom_predict_defaults();
    def.ball = 0;
    def.duration = 4;
    carom_path_point points[8];
    size_t count = 0;
    assert_ok(carom_predict(world, &def, points, LENGTH(points), &count, NULL));
    assert_int_equal(count, 4);
    assert_int_equal(points[1].event, CAROM_EVENT_PORTAL);
    assert_near(points[1].position, xy(2, 0), 1e-9);
    assert_near(points[2].position, xy(20, -1), 1e-8);
    advance(world, 4);
    assert_int_equal(count_events(world, CAROM_EVENT_PORTAL), 1);
    ball = get_ball(world, 0);
    assert_near(ball.position, xy(20, 5), 1e-8);
    assert_near(ball.position, points[3].position, 0);
    assert_near(xy(ball.spin.x, ball.spin.y), xy(-10, 0), 1e-12);
    carom_destroy_world(world);
}

TEST(what_is_no_zone_is_refused)
{
    carom_vec2 corners[4];
    carom_world *world = create(carom_world_defaults());
    carom_zone zone = carom_zone_defaults();
    carom_wall_def def = segment(0, 0, 1, 1);
    carom_wall_id plain = add_wall(world, def);
    def.zone = &zone;
    assert_refused(world, carom_add_wall(world, &def, NULL), CAROM_INVALID, "a zone is a circle");
    assert_refused(world, carom_set_wall(world, plain, &def, CAROM_WALL_ZONE), CAROM_INVALID, "cannot become a zone");
    def = rectangle(corners, xy(0, 0), xy(1, 1));
    def.zone = &zone;
    carom_vec2 swapped[] = {corners[0], corners[2], corners[1], corners[3]};
    def.points = swapped;
    assert_refused(world, carom_add_wall(world, &def, NULL), CAROM_INVALID, "crosses itself");
    def.points = corners;
    zone.strength = 1;
    assert_refused(world, carom_add_wall(world, &def, NULL), CAROM_INVALID, "an attractor is a circle");
    zone.drag = NAN;
    assert_refused(world, carom_add_wall(world, &def, NULL), CAROM_INVALID, "drag must be a finite");
    carom_destroy_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_booster_acts_from_edge_to_edge),
        cmocka_unit_test(a_ball_enters_once_through_a_corner_or_along_an_edge),
        cmocka_unit_test(edits_enter_and_leave_zones),
        cmocka_unit_test(a_putt_runs_through_sand),
        cmocka_unit_test(a_ball_comes_to_float_on_water_and_in_a_valley),
        cmocka_unit_test(a_hole_takes_a_ball_once_it_is_slow_enough),
        cmocka_unit_test(a_portal_turns_a_ball_and_the_aim_line_shows_both_ends),
        cmocka_unit_test(what_is_no_zone_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
