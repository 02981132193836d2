/* A ball alone on a wall: along curves and over joints, against closed forms and a fine integration. No such ball may
 * reach the solver. */
#include "stage.h"

#define BOWL_RADIUS 5.0
#define SWING_RADIUS 4.5 /* of the centre of a ball of radius 0.5 */

static void finish_unsolved(carom_world *world)
{
    assert_int_equal(get_stats(world).ticks, 0);
    carom_destroy_world(world);
}

/* From the bottom of the bowl, which is centred on the origin. */
static carom_vec2 place_in_bowl(double angle)
{
    return polar(SWING_RADIUS, angle - PI / 2);
}

static carom_world *bowl(carom_world_def def, carom_wall_shape shape, double angle, double speed)
{
    carom_world *world = create(def);
    carom_wall_def wall = round_wall(shape, xy(0, 0), BOWL_RADIUS);
    wall.from_angle = PI;
    wall.to_angle = 2 * PI;
    add_wall(world, wall);
    add_ball(world, ball_of(0.5, 1, place_in_bowl(angle), polar(speed, angle)));
    return world;
}

TEST(a_ball_in_a_bowl_is_a_pendulum_after_ten_swings)
{
    static const double amplitudes[] = {1e-4, 0.01, 0.2, 0.7, 1.2};
    for (size_t i = 0; i < 2 * LENGTH(amplitudes); i++) {
        bool rolls = i % 2 == 1;
        double amplitude = amplitudes[i / 2];
        carom_world *world = bowl(falling_def(0.2, rolls), CAROM_WALL_ARC, amplitude, 0);
        double energy = measure(world).energy;
        double period = pendulum_period((rolls ? 1.4 : 1) * SWING_RADIUS, amplitude);
        advance(world, 9.75 * period);
        assert_near(get_ball(world, 0).position, place_in_bowl(0), 1e-3 * 0.5);
        advance(world, 10 * period);
        assert_near(get_ball(world, 0).position, place_in_bowl(amplitude), 1e-3 * 0.5);
        assert_within(measure(world).energy / energy, 1, 1e-11);
        finish_unsolved(world);
    }
}

TEST(a_ball_loops_a_smooth_ring_with_all_its_energy_at_any_speed)
{
    for (int power = 0; power < 8; power++) {
        double speed = 16 * pow(5, power);
        carom_world *world = bowl(falling_def(power % 2, 0), CAROM_WALL_RING, 0, speed);
        double energy = measure(world).energy;
        for (int step = 1; step <= 200; step++) {
            advance(world, 2.0 * step / speed);
            assert_within(norm(get_ball(world, 0).position), SWING_RADIUS, 1e-4 * 0.5);
            assert_within(measure(world).energy / energy, 1, 1e-11);
        }
        finish_unsolved(world);
    }
}

/* With the speed of a fall of 1.75 radii it leaves 30 degrees above the centre, and flies through the lowest point. */
TEST(a_ball_too_slow_for_the_loop_falls_off_it)
{
    carom_world *world = bowl(falling_def(0, 0), CAROM_WALL_RING, 0, sqrt(3.5 * GRAVITY * SWING_RADIUS));
    carom_event landing = await(world, CAROM_EVENT_WALL, 9);
    assert_near(landing.point, xy(0, -BOWL_RADIUS), 1e-4);
    finish_unsolved(world);
}

/* It leaves where the cosine is 2/3 of that at the start, and then flies on with a steady sideways speed. */
TEST(a_ball_slides_off_a_dome)
{
    carom_world *world = create(falling_def(0, 0));
    add_wall(world, round_wall(CAROM_WALL_CIRCLE, xy(0, 0), 4.5));
    add_ball(world, ball_of(0.5, 1, polar(5, PI / 2 - 0.1), xy(0, 0)));
    advance(world, 4);
    double cosine = 2 * cos(0.1) / 3;
    assert_within(get_ball(world, 0).velocity.x / (cosine * sqrt(5 * GRAVITY * cosine)), 1, 1e-9);
    assert_int_equal(get_ball(world, 0).state, CAROM_BALL_FREE);
    finish_unsolved(world);
}

TEST(rolling_resistance_stops_a_ball_near_the_bottom_of_a_bowl)
{
    carom_world_def def = falling_def(0.2, 0.6);
    def.rolling_resistance = 0.03;
    carom_world *world = bowl(def, CAROM_WALL_ARC, 1, 0);
    settle(world, 60);
    assert_near(get_ball(world, 0).position, place_in_bowl(0), 0.03 * SWING_RADIUS);
    finish_unsolved(world);
}

/* Friction is a share of the turning force, so the speed falls as an exponential of the angle until the ball rolls. */
TEST(a_ball_that_skids_round_a_ring_rolls_at_five_sevenths)
{
    carom_world_def def = falling_def(0.5, 0.1);
    def.gravity.y = 0;
    carom_world *world = bowl(def, CAROM_WALL_RING, 0, 7);
    advance(world, 1);
    double slowing = 1 + 0.1 * 7 / SWING_RADIUS;
    assert_near(get_ball(world, 0).position, place_in_bowl(log(slowing) / 0.1), 1e-4 * 0.5);
    advance(world, 50);
    assert_within(norm(get_ball(world, 0).velocity), 5, 1e-6);
    assert_within(get_ball(world, 0).spin.z, -10, 1e-5);
    finish_unsolved(world);
}

typedef struct swing {
    double angle, speed, rim_speed;
} swing;

/* One short step of Coulomb friction in the bowl: the impulse that ends the slip, or as much as friction has. */
static swing step_swing(swing now, double friction, double step)
{
    now.angle += now.speed * step / (2 * SWING_RADIUS);
    double most = friction * step * (GRAVITY * cos(now.angle) + now.speed * now.speed / SWING_RADIUS);
    now.speed -= GRAVITY * sin(now.angle) * step;
    double impulse = fmax(-most, fmin(most, (now.speed - now.rim_speed) / 3.5));
    now.speed -= impulse;
    now.rim_speed += 2.5 * impulse;
    now.angle += now.speed * step / (2 * SWING_RADIUS);
    return now;
}

static void compare_with_fine_steps(uint64_t seed)
{
    uint64_t random = seed * 7919 + 1;
    draw(&random, 0, 1);
    double friction = draw(&random, 0.01, 0.4);
    swing now = {draw(&random, -0.9, 0.9), draw(&random, -4, 4), draw(&random, -6, 6)};
    carom_world *world = bowl(falling_def(0.3, friction), CAROM_WALL_RING, now.angle, now.speed);
    carom_ball_def spun = get_ball(world, 0);
    spun.spin.z = -now.rim_speed / 0.5;
    assert_ok(carom_set_ball(world, 0, &spun, CAROM_BALL_SPIN));
    for (int second = 1; second <= 6; second++) {
        for (int i = 0; i < 200000; i++) {
            now = step_swing(now, friction, 1.0 / 200000);
        }
        advance(world, second);
        assert_near(get_ball(world, 0).position, place_in_bowl(now.angle), 1e-3 * 0.5);
        assert_within(-0.5 * get_ball(world, 0).spin.z, now.rim_speed, 1e-3);
    }
    finish_unsolved(world);
}

TEST(slipping_and_gripping_in_a_bowl_agree_with_fine_steps)
{
    for_each_seed(12, compare_with_fine_steps);
}

TEST(joints_in_a_floor_give_no_bump)
{
    carom_vec2 points[41];
    for (int run = 0; run < 8; run++) {
        double speed = run % 4 < 2 ? 2 : 40;
        carom_vec2 forward = polar(1, run < 4 ? 0 : -0.3);
        for (size_t i = 0; i < LENGTH(points); i++) {
            points[i] = times(forward, 0.7 * (double)i - 1);
        }
        carom_world_def def = falling_def(0.5, 0);
        def.gravity = times(left_of(forward), -GRAVITY);
        carom_world *world = create(def);
        if (run % 2 == 0) {
            add_wall(world, chain(points, LENGTH(points)));
        }
        for (size_t i = 1; i < LENGTH(points) && run % 2 == 1; i++) {
            add_wall(world, segment(points[i].x, points[i].y, points[i - 1].x, points[i - 1].y));
        }
        carom_vec2 start = times(left_of(forward), 0.5);
        add_ball(world, ball_of(0.5, 1, start, times(forward, speed)));
        for (int step = 1; step <= 200; step++) {
            advance(world, 0.1 * step / speed);
            assert_near(get_ball(world, 0).position, along(start, forward, 0.1 * step), 1e-10);
            assert_near(get_ball(world, 0).velocity, times(forward, speed), 1e-10);
        }
        assert_int_equal(get_stats(world).wall_hits, 0);
        finish_unsolved(world);
    }
}

/* Two straights and a half circle. The ball is dead, so any hit would show. */
TEST(a_u_turn_sends_a_ball_back_at_its_speed)
{
    for (int power = 0; power < 7; power++) {
        double speed = pow(10, power - 2);
        carom_world_def def = falling_def(0, 0);
        def.gravity.y = 0;
        carom_world *world = create(def);
        carom_wall_def turn = round_wall(CAROM_WALL_ARC, xy(0, 0), 0.03);
        turn.to_angle = PI;
        add_wall(world, turn);
        add_wall(world, segment(0.03, -1, 0.03, 0));
        add_wall(world, segment(-0.03, -1, -0.03, 0));
        add_ball(world, ball_of(0.0135, 0.08, xy(0.0165, -0.5), xy(0, speed)));
        advance(world, (1 + PI * 0.0165) / speed);
        assert_near(get_ball(world, 0).position, xy(-0.0165, -0.5), 1e-6 * 0.0135);
        assert_near(get_ball(world, 0).velocity, xy(0, -speed), 1e-9 * speed);
        finish_unsolved(world);
    }
}

TEST(an_elastic_smooth_ball_keeps_its_energy_over_corners)
{
    static const size_t counts[] = {3, 8, 65, 1025}; /* from a V to a finely cut bowl */
    static carom_vec2 points[1025];
    for (size_t run = 0; run < LENGTH(counts); run++) {
        for (size_t i = 0; i < counts[run]; i++) {
            points[i] = polar(BOWL_RADIUS, PI + PI * (double)i / (double)(counts[run] - 1));
        }
        carom_world *world = create(falling_def(1, 0));
        add_wall(world, chain(points, counts[run]));
        const carom_vec2 *face = &points[counts[run] / 4];
        carom_vec2 edge = minus(face[1], face[0]);
        add_ball(world, ball_of(0.5, 1, along(along(face[0], edge, 0.5), left_of(edge), 0.5 / norm(edge)), xy(0, 0)));
        double energy = measure(world).energy;
        advance(world, 90);
        assert_within(measure(world).energy / energy, 1, 1e-6); /* a hop of under 1e-6 radii may become a ride */
        finish_unsolved(world);
    }
}

TEST(a_slow_ball_rolls_round_the_end_of_a_wall_before_it_falls)
{
    carom_world *world = create(falling_def(0, 0));
    add_wall(world, segment(-5, 0, 0, 0));
    add_ball(world, ball_of(0.5, 1, xy(-1, 0.5), xy(1, 0)));
    advance(world, 3);
    double cosine = (2 + 1 / (GRAVITY * 0.5)) / 3;
    assert_within(get_ball(world, 0).velocity.x, cosine * sqrt(GRAVITY * 0.5 * cosine), 1e-9);
    finish_unsolved(world);
}

TEST(elastic_balls_on_a_floor_pass_a_hit_along_without_loss)
{
    carom_world *world = create(pit_def(50, 9, 1, 0));
    for (int i = 0; i < 5; i++) {
        add_ball(world, ball_of(0.5, 1, xy(i == 0 ? -3 : i, 0.5), xy(i == 0 ? 0.3 : 0, 0)));
    }
    advance(world, 20);
    for (int i = 0; i < 5; i++) {
        assert_near(get_ball(world, i).position, xy(i < 4 ? i : 7, 0.5), 1e-9);
    }
    finish_unsolved(world);
}

TEST(an_elastic_hit_from_above_on_a_riding_ball_loses_nothing)
{
    for (int run = 0; run < 20; run++) {
        carom_world *world = bowl(falling_def(1, 0), CAROM_WALL_RING, 0, 0);
        add_ball(world, ball_of(0.4, 0.5 + 0.2 * run, xy(0.04 * run + 0.1, 0), xy(0, 0)));
        double energy = measure(world).energy;
        await(world, CAROM_EVENT_BALL, 1);
        advance(world, 1.5);
        assert_within(measure(world).energy / energy, 1, 1e-9);
        finish_unsolved(world);
    }
}

/* Seen from a wall that moves evenly, a ride is the same as on a still one. */
TEST(a_bowl_that_moves_carries_its_pendulum_along)
{
    carom_vec2 drift = xy(3, 2);
    carom_world *world = bowl(falling_def(0.2, 1), CAROM_WALL_ARC, 0.7, 0);
    assert_ok(carom_steer_wall(world, 0, drift.x, drift.y, 0));
    assert_ok(carom_set_ball_velocity(world, 0, drift.x, drift.y));
    double time = 4.25 * pendulum_period(1.4 * SWING_RADIUS, 0.7);
    advance(world, time);
    assert_near(get_ball(world, 0).position, along(place_in_bowl(0), drift, time), 1e-3 * 0.5);
    finish_unsolved(world);
}

TEST(a_ball_on_a_turning_bar_slides_out_exponentially)
{
    carom_world_def def = falling_def(0, 0);
    def.gravity.y = 0;
    carom_world *world = create(def);
    carom_wall_def bar = segment(-50, 0, 50, 0);
    bar.spin = 1;
    add_wall(world, bar);
    add_ball(world, ball_of(0.5, 1, xy(2, 0.5), xy(1.5, 2)));
    advance(world, 3);
    assert_near(get_ball(world, 0).position, turned(xy(2 * exp(3), 0.5), 3), 1e-3 * 0.5);
    finish_unsolved(world);
}

TEST(a_ride_is_the_same_in_any_frames_and_after_a_snapshot)
{
    carom_world *whole = bowl(falling_def(0.3, 0.05), CAROM_WALL_RING, 0.3, 14);
    carom_world *pieced = bowl(falling_def(0.3, 0.05), CAROM_WALL_RING, 0.3, 14);
    for (int frame = 1; frame <= 200; frame++) {
        advance(pieced, frame / 20.0);
        saved_world saved = save(pieced);
        carom_destroy_world(pieced);
        assert_ok(carom_create_world_from_snapshot(saved.bytes, saved.size, NULL, &pieced));
        free(saved.bytes);
    }
    advance(whole, 10);
    assert_int_equal(carom_hash(pieced), carom_hash(whole));
    finish_unsolved(pieced);
    finish_unsolved(whole);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_in_a_bowl_is_a_pendulum_after_ten_swings),
        cmocka_unit_test(a_ball_loops_a_smooth_ring_with_all_its_energy_at_any_speed),
        cmocka_unit_test(a_ball_too_slow_for_the_loop_falls_off_it),
        cmocka_unit_test(a_ball_slides_off_a_dome),
        cmocka_unit_test(rolling_resistance_stops_a_ball_near_the_bottom_of_a_bowl),
        cmocka_unit_test(a_ball_that_skids_round_a_ring_rolls_at_five_sevenths),
        cmocka_unit_test_teardown(slipping_and_gripping_in_a_bowl_agree_with_fine_steps, report_seed),
        cmocka_unit_test(joints_in_a_floor_give_no_bump),
        cmocka_unit_test(a_u_turn_sends_a_ball_back_at_its_speed),
        cmocka_unit_test(an_elastic_smooth_ball_keeps_its_energy_over_corners),
        cmocka_unit_test(a_slow_ball_rolls_round_the_end_of_a_wall_before_it_falls),
        cmocka_unit_test(elastic_balls_on_a_floor_pass_a_hit_along_without_loss),
        cmocka_unit_test(an_elastic_hit_from_above_on_a_riding_ball_loses_nothing),
        cmocka_unit_test(a_bowl_that_moves_carries_its_pendulum_along),
        cmocka_unit_test(a_ball_on_a_turning_bar_slides_out_exponentially),
        cmocka_unit_test(a_ride_is_the_same_in_any_frames_and_after_a_snapshot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
