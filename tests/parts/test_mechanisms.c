/* Diverters, locks, captive balls, standing targets and kickbacks, against closed forms. */
#include "rig.h"

/* On the usual playfield, of a ball that rolls. */
#define ROLLING_PULL (5.0 / 7 * 9.81 * sin(6 * DEGREES))

static carom_ball_id shoot(carom_world *world, carom_vec2 position, carom_vec2 velocity)
{
    return add_ball(world, ball_of(BALL_RADIUS, BALL_MASS, position, velocity));
}

TEST(a_diverter_swings_as_its_torques_say)
{
    carom_world *world = bare_world();
    carom_part_def def = round_part(CAROM_PART_DIVERTER, xy(0, 0));
    add_part(world, def);
    double work = 2 * def.inertia * (def.up_angle - def.rest_angle);
    assert_ok(carom_press(world, 0));
    assert_within(await(world, CAROM_EVENT_STOP, 1).time, sqrt(work / (def.coil_torque - def.spring_torque)), 1e-5);
    advance(world, 1);
    assert_within(get_wall(world, 0).angle, def.up_angle, 1e-15);
    assert_ok(carom_release(world, 0));
    assert_within(await(world, CAROM_EVENT_STOP, 2).time, 1 + sqrt(work / def.spring_torque), 1e-5);
    advance(world, 2);
    assert_true(get_part(world, 0).travel == 0 && count_events(world, CAROM_EVENT_STOP) == 0);
    carom_destroy_world(world);
}

TEST(a_diverter_turns_a_ball_aside_only_while_it_is_pressed)
{
    for (int pressed = 0; pressed <= 1; pressed++) {
        carom_world *world = bare_world();
        carom_part_def def = round_part(CAROM_PART_DIVERTER, xy(-0.02, 0));
        def.rest_angle = 90 * DEGREES;
        def.up_angle = 45 * DEGREES;
        def.tip_radius = def.radius;
        def.pressed = pressed;
        add_part(world, def);
        shoot(world, xy(0, -0.2), xy(0, 1));
        advance(world, 0.5);
        assert_near(get_ball(world, 0).velocity, pressed ? xy(1, 0) : xy(0, 1), 1e-12);
        carom_destroy_world(world);
    }
}

TEST(a_target_reports_only_a_hit_above_its_threshold)
{
    for (int is_hard = 0; is_hard <= 1; is_hard++) {
        carom_world *world = bare_world();
        add_part(world, line_part(CAROM_PART_TARGET, xy(-0.1, 0), xy(0.1, 0)));
        double speed = is_hard ? 0.11 : 0.09;
        shoot(world, xy(0, -0.02), xy(0.5, speed));
        if (is_hard) {
            carom_event strike = await(world, CAROM_EVENT_STRIKE, 1);
            assert_within(strike.time, (0.02 - 0.002 - BALL_RADIUS) / speed, 1e-12);
            assert_within(strike.speed, speed, 1e-12);
            assert_within(strike.impulse, 2 * BALL_MASS * speed, 1e-12);
        }
        count_events(world, 0);
        advance(world, 1);
        assert_int_equal(count_events(world, CAROM_EVENT_STRIKE), 0);
        assert_within(get_ball(world, 0).velocity.y, -speed, 1e-12);
        carom_destroy_world(world);
    }
}

TEST(a_kickback_fires_only_while_it_is_pressed_and_not_tilted)
{
    for (int trial = 0; trial < 3; trial++) {
        carom_world *world = playfield_world(NULL);
        carom_playfield_def field = carom_playfield_defaults();
        field.tilted = trial == 2;
        assert_ok(carom_set_playfield(world, &field));
        carom_part_def def = round_part(CAROM_PART_KICKBACK, xy(0, 0));
        add_part(world, def);
        assert_ok(carom_press(world, 0));
        assert_ok(trial == 1 ? carom_release(world, 0) : CAROM_OK);
        add_ball(world, pinball(xy(0, 0.1), xy(0, 0)));
        if (trial == 0) {
            double speed = sqrt(2 * ROLLING_PULL * (0.1 - def.radius - BALL_RADIUS));
            carom_event kick = await(world, CAROM_EVENT_KICK, 1);
            assert_within(kick.time, speed / ROLLING_PULL, 1e-9);
            assert_within(kick.impulse, BALL_MASS * (def.speed + speed), 1e-9);
            assert_near(get_ball(world, 0).velocity, xy(0, def.speed), 1e-12);
            assert_true(get_part(world, 0).pressed);
        } else {
            advance(world, 1);
            assert_int_equal(count_events(world, CAROM_EVENT_KICK), 0);
            assert_within(get_ball(world, 0).position.y, 0.1 - ROLLING_PULL / 2, 1e-9);
        }
        carom_destroy_world(world);
    }
}

/* Captive 0 rests at the origin, on a track up the table. */
static carom_world *captive_world(carom_world *world, double length, double mass)
{
    carom_part_def def = line_part(CAROM_PART_CAPTIVE, xy(0, 0), xy(0, length));
    def.mass = mass;
    def.restitution = 1;
    add_part(world, def);
    return world;
}

TEST(a_captive_takes_a_hit_as_a_bead_on_a_wire_does)
{
    for (int step = 0; step < 6; step++) {
        double mass = BALL_MASS * (step % 2 == 0 ? 1 : 3);
        double angle = step * 12 * DEGREES;
        carom_vec2 normal = xy(sin(angle), cos(angle));
        carom_world *world = captive_world(bare_world(), 0.1, mass);
        shoot(world, along(xy(0, 0), normal, -0.1), normal);
        await(world, CAROM_EVENT_WALL, 1);
        double impulse = 2 / (1 / BALL_MASS + normal.y * normal.y / mass);
        assert_near(get_ball(world, 0).velocity, along(normal, normal, -impulse / BALL_MASS), 1e-12);
        assert_within(0.1 * get_part(world, 0).travel_rate, impulse * normal.y / mass, 1e-12);
        carom_destroy_world(world);
    }
}

TEST(a_captive_at_rest_is_a_post_from_behind)
{
    carom_world *world = captive_world(bare_world(), 0.1, BALL_MASS);
    shoot(world, xy(0, 0.1), xy(0, -1));
    advance(world, 0.2);
    assert_near(get_ball(world, 0).velocity, xy(0, 1), 1e-12);
    assert_true(get_part(world, 0).travel == 0);
    carom_destroy_world(world);
}

TEST(a_captive_reports_its_far_end_only_if_it_gets_there_and_rolls_back)
{
    const double length = 0.08;
    const double least = sqrt(2 * ROLLING_PULL * length);
    for (int reaches = 0; reaches <= 1; reaches++) {
        carom_world *world = playfield_world(NULL);
        carom_part_def def = line_part(CAROM_PART_CAPTIVE, xy(0, 0), xy(0, length));
        double speed = least * (reaches ? 1.5 : 0.99);
        def.travel_rate = speed / length;
        add_part(world, def);
        if (reaches) {
            double arrival = sqrt(speed * speed - least * least);
            carom_event stop = await(world, CAROM_EVENT_STOP, 1);
            assert_within(stop.time, (speed - arrival) / ROLLING_PULL, 1e-5);
            assert_within(stop.speed, arrival, 1e-5);
            assert_near(stop.point, def.to, 1e-12);
        } else {
            advance(world, speed / ROLLING_PULL);
            assert_within(get_part(world, 0).travel, 0.99 * 0.99, 1e-5);
        }
        advance(world, 5);
        assert_int_equal(count_events(world, CAROM_EVENT_STOP), 0);
        assert_true(get_part(world, 0).travel == 0 && carom_at_rest(world));
        carom_destroy_world(world);
    }
}

/* Lock 0 has its three seats in a row down from the origin, and so many balls have been shot up into it. */
static carom_world *lock_with(int count)
{
    carom_world *world = playfield_world(NULL);
    add_part(world, round_part(CAROM_PART_LOCK, xy(0, 0)));
    for (int i = 0; i < count; i++) {
        carom_ball_id id = add_ball(world, pinball(xy(0.004, -0.2), xy(0, 1.5)));
        assert_int_equal(await(world, CAROM_EVENT_CATCH, carom_time(world) + 1).ball, id);
        assert_near(get_ball(world, id).position, xy(0, -0.028 * i), 1e-15);
        assert_int_equal(get_part(world, 0).count, i + 1);
        assert_int_equal(get_part(world, 0).held, id);
    }
    return world;
}

static void expect_release(carom_world *world, carom_ball_id id)
{
    count_events(world, 0);
    assert_ok(carom_press(world, 0));
    assert_near(get_ball(world, id).velocity, xy(0, -1), 1e-15);
    advance(world, carom_time(world) + 0.2);
    assert_int_equal(count_events(world, CAROM_EVENT_KICK), 1);
    assert_int_equal(get_part(world, 0).count, id);
}

TEST(a_lock_fills_its_row_and_a_press_lets_the_outermost_go)
{
    carom_world *world = lock_with(3);
    advance(world, 10);
    assert_true(carom_at_rest(world));
    for (carom_ball_id id = 2; id >= 0; id--) {
        expect_release(world, id);
    }
    assert_ok(carom_press(world, 0));
    advance(world, 12);
    assert_int_equal(count_events(world, CAROM_EVENT_KICK | CAROM_EVENT_CATCH), 0);
    assert_true(get_part(world, 0).held == CAROM_NO_ID && !get_part(world, 0).pressed);
    carom_destroy_world(world);
}

TEST(a_ball_bounces_off_a_full_lock)
{
    carom_world *world = lock_with(3);
    carom_ball_id id = add_ball(world, pinball(xy(0, -0.2), xy(0, 1.5)));
    carom_event hit = await(world, CAROM_EVENT_WALL | CAROM_EVENT_CATCH, carom_time(world) + 1);
    assert_int_equal(hit.type, CAROM_EVENT_WALL);
    assert_within(get_ball(world, id).position.y, -0.056 - 2 * BALL_RADIUS, 1e-9);
    assert_within(get_ball(world, id).velocity.y, -0.3 * hit.speed, 1e-9);
    assert_int_equal(get_part(world, 0).count, 3);
    carom_destroy_world(world);
}

TEST(a_lock_keeps_count_when_a_ball_is_removed_and_lets_all_go_when_it_is)
{
    carom_world *world = lock_with(3);
    assert_ok(carom_remove_ball(world, 1));
    advance(world, carom_time(world) + 1);
    assert_true(get_part(world, 0).count == 2 && get_part(world, 0).held == 2);
    assert_ok(carom_remove_wall(world, 0));
    advance(world, carom_time(world) + 1);
    assert_within(get_ball(world, 0).position.y, -ROLLING_PULL / 2, 1e-9);
    assert_within(get_ball(world, 2).position.y, -0.056 - ROLLING_PULL / 2, 1e-9);
    carom_destroy_world(world);
}

TEST(a_lock_that_is_added_with_its_balls_takes_them_without_an_event)
{
    carom_world *first = lock_with(2);
    for (int is_pressed = 0; is_pressed <= 1; is_pressed++) {
        carom_world *world = playfield_world(NULL);
        add_part(world, get_part(first, 0));
        add_ball(world, get_ball(first, 0));
        add_ball(world, get_ball(first, 1));
        assert_int_equal(get_part(world, 0).count, 2);
        assert_ok(is_pressed ? carom_press(world, 0) : CAROM_OK);
        advance(world, 1);
        assert_int_equal(count_events(world, CAROM_EVENT_CATCH | CAROM_EVENT_KICK), is_pressed);
        assert_int_equal(get_part(world, 0).count, 2 - is_pressed);
        carom_destroy_world(world);
    }
    carom_destroy_world(first);
}

TEST(a_lock_refuses_a_capacity_or_a_count_that_it_cannot_have)
{
    carom_world *world = bare_world();
    const uint32_t cases[][2] = {{0, 0}, {CAROM_MAX_LOCK_CAPACITY + 1, 0}, {2, 3}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        carom_part_def def = round_part(CAROM_PART_LOCK, xy(0, 0));
        def.capacity = cases[i][0];
        def.count = cases[i][1];
        assert_fails(carom_add_part(world, &def, NULL), CAROM_INVALID, i < 2 ? "capacity" : "count");
    }
    carom_destroy_world(world);
}

static void shift(carom_world *world, carom_wall_id id, carom_vec2 step)
{
    assert_ok(carom_set_wall(world, id, &(carom_wall_def){.offset = step}, CAROM_WALL_OFFSET));
}

/* One part of a type, or with CAROM_PART_NONE a ramp, at this place. */
static carom_world *world_with(carom_part_type type, carom_vec2 place)
{
    carom_world *world = playfield_world(NULL);
    carom_part_def def = line_part(type, along(place, xy(1, 0.5), -0.0078125), along(place, xy(1, 0.5), 0.03125));
    def.center = place;
    def.pressed = true;
    carom_ramp_def ramp = carom_ramp_defaults();
    ramp.points = (const carom_vec3[]){{place.x, place.y, 0}, {place.x, place.y + 0.25, 0.05}};
    ramp.point_count = 2;
    assert_ok(type == CAROM_PART_NONE ? carom_add_ramp(world, &ramp, NULL) : carom_add_part(world, &def, NULL));
    return world;
}

TEST(a_part_or_a_ramp_that_is_moved_acts_as_one_that_was_made_there)
{
    for (carom_part_type type = CAROM_PART_NONE; type == CAROM_PART_NONE || carom_part_type_name(type); type++) {
        carom_world *worlds[] = {world_with(type, xy(1, 2)), world_with(type, xy(0, 0))};
        shift(worlds[1], 0, xy(2, 1));
        shift(worlds[1], 0, xy(-1, 1));
        carom_ball_def ends[2] = {0};
        for (int i = 0; i < 2; i++) {
            add_ball(worlds[i], pinball(xy(1.004, 1.9), xy(0, 1)));
            advance(worlds[i], 0.3);
            assert_int_equal(carom_get_ball(worlds[i], 0, &ends[i]),
                             type == CAROM_PART_DRAIN ? CAROM_NOT_FOUND : CAROM_OK);
            carom_destroy_world(worlds[i]);
        }
        assert_near(ends[1].position, ends[0].position, 1e-9);
    }
    carom_world *world = lock_with(1);
    assert_refused(world, carom_set_wall(world, 0, &(carom_wall_def){.offset = {1, 0}}, CAROM_WALL_OFFSET),
                   CAROM_INVALID, "holds a ball");
    carom_destroy_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_diverter_swings_as_its_torques_say),
        cmocka_unit_test(a_diverter_turns_a_ball_aside_only_while_it_is_pressed),
        cmocka_unit_test(a_target_reports_only_a_hit_above_its_threshold),
        cmocka_unit_test(a_kickback_fires_only_while_it_is_pressed_and_not_tilted),
        cmocka_unit_test(a_captive_takes_a_hit_as_a_bead_on_a_wire_does),
        cmocka_unit_test(a_captive_at_rest_is_a_post_from_behind),
        cmocka_unit_test(a_captive_reports_its_far_end_only_if_it_gets_there_and_rolls_back),
        cmocka_unit_test(a_lock_fills_its_row_and_a_press_lets_the_outermost_go),
        cmocka_unit_test(a_ball_bounces_off_a_full_lock),
        cmocka_unit_test(a_lock_keeps_count_when_a_ball_is_removed_and_lets_all_go_when_it_is),
        cmocka_unit_test(a_lock_that_is_added_with_its_balls_takes_them_without_an_event),
        cmocka_unit_test(a_lock_refuses_a_capacity_or_a_count_that_it_cannot_have),
        cmocka_unit_test(a_part_or_a_ramp_that_is_moved_acts_as_one_that_was_made_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
