/* A shot does not depend on how it is sliced, copied, indexed or measured. */
#include "model.h"
#include "random_shot.h"

static carom_world *struck(uint64_t seed)
{
    random_shot shot = make_random_shot(seed);
    strike(shot.world, 0, shot.strike);
    return shot.world;
}

/* A clone, or a world from a snapshot. Destroys the original. */
static carom_world *copied(carom_world *world, bool by_snapshot)
{
    carom_world *copy = NULL;
    saved_world saved = save(world);
    assert_ok(by_snapshot ? carom_create_world_from_snapshot(saved.bytes, saved.size, NULL, &copy)
                          : carom_clone_world(world, &copy));
    free(saved.bytes);
    carom_destroy_world(world);
    return copy;
}

static int copies_in_contact;

static void check_copies(uint64_t seed)
{
    carom_world *whole = struck(seed);
    carom_world *sliced = struck(seed);
    advance(whole, 30);
    seed = stirred(seed);
    for (int slice = 0; carom_time(sliced) < 25; slice++) {
        bool in_contact = get_stats(sliced).supported > 0;
        double time = carom_time(sliced);
        advance(sliced, time + draw(&seed, 0, in_contact && slice < 60 ? 0.01 : fmin(0.01 + time, 3)));
        copies_in_contact += get_stats(sliced).supported > 0;
        sliced = slice % 3 == 2 ? sliced : copied(sliced, slice % 3 == 1);
    }
    advance(sliced, 30);
    assert_int_equal(carom_hash(sliced), carom_hash(whole));
    for (carom_ball_id id = 0; id < carom_next_ball_id(whole); id++) {
        carom_ball_def ball;
        if (carom_get_ball(whole, id, &ball) == CAROM_OK) {
            carom_quat turn = get_ball(sliced, id).orientation;
            assert_memory_equal(&turn, &ball.orientation, sizeof turn);
        }
    }
    carom_destroy_world(whole);
    carom_destroy_world(sliced);
}

TEST(slices_clones_and_snapshots_change_no_bit_in_flight_or_in_contact)
{
    for_each_seed(100, check_copies);
    assert_true(copies_in_contact > 50);
}

/* Balls that stand far away and meet nothing make the world use its grid. */
static void check_grid(uint64_t seed)
{
    carom_world *plain = struck(seed);
    carom_world *crowded = struck(seed);
    carom_ball_id count = carom_next_ball_id(plain);
    carom_ball_def idler = get_ball(plain, 0);
    idler = ball_of(idler.radius, 1, xy(0.5, 0.5), xy(0, 0));
    idler.puck = true; /* which a slope does not move */
    idler.layers = idler.collides_with = 0;
    for (int i = 0; i < 60; i++) {
        idler.position.y += 0.02;
        add_ball(crowded, idler);
    }
    advance(plain, 20);
    advance(crowded, 20);
    for (carom_ball_id id = 0; id < count; id++) {
        carom_ball_def ball;
        if (carom_get_ball(plain, id, &ball) == CAROM_OK) {
            assert_near(get_ball(crowded, id).position, ball.position, 0);
        }
    }
    carom_destroy_world(plain);
    carom_destroy_world(crowded);
}

TEST(the_grid_changes_no_bit)
{
    for_each_seed(70, check_grid);
}

/* A cut with follow and side. */
static void set_up_cut(carom_ball_def *balls, carom_vec2 start, double angle)
{
    balls[0] = with_roll(pool_ball(start, polar(0.8, angle)), 1.2);
    balls[0].spin.z = 9;
    balls[1] = pool_ball(along(start, polar(1, angle + 0.1), 0.25), xy(0, 0));
}

static void play_cut_by_model(carom_ball_def *balls, double angle)
{
    carom_table_def table = pool_def();
    set_up_cut(balls, xy(10, 10), angle);
    assert_true(model_play(&table, balls, 2, xy(20, 20), 0));
    balls[0].position = minus(balls[0].position, xy(10, 10));
    balls[1].position = minus(balls[1].position, xy(10, 10));
}

TEST(many_cuts_at_once_each_end_as_the_model_says)
{
    carom_world *world = open_cloth(pool_def());
    carom_ball_def balls[2];
    for (int i = 0; i < 50; i++) {
        set_up_cut(balls, xy(6 * (i % 10), 6 * (i % 7 + 7 * (i % 3))), i);
        assert_ok(carom_add_balls(world, balls, 2, NULL));
    }
    settle(world, 20);
    for (int i = 0; i < 100; i++) {
        int cut = i / 2;
        play_cut_by_model(balls, cut);
        carom_vec2 start = xy(6 * (cut % 10), 6 * (cut % 7 + 7 * (cut % 3)));
        assert_near(minus(get_ball(world, i).position, start), balls[i % 2].position, 1e-10);
    }
    carom_destroy_world(world);
}

TEST(a_cut_across_the_seam_of_a_periodic_box_ends_as_the_model_says)
{
    for (int i = 0; i < 40; i++) {
        carom_world_def def = box_def(3.1);
        def.bounds = CAROM_BOUNDS_PERIODIC;
        carom_world *world = with_table(def, pool_def());
        carom_ball_def balls[2];
        carom_vec2 start = polar(-0.22, i);
        set_up_cut(balls, start, i);
        assert_ok(carom_add_balls(world, balls, 2, NULL));
        settle(world, 20);
        play_cut_by_model(balls, i);
        for (int id = 0; id < 2; id++) {
            carom_vec2 error = minus(minus(get_ball(world, id).position, start), balls[id].position);
            assert_near(xy(remainder(error.x, 3.1), remainder(error.y, 3.1)), xy(0, 0), 1e-11);
        }
        carom_destroy_world(world);
    }
}

/* A unit of length, of time and of mass, as so many to the metre, the second and the kilogram. */
typedef struct units {
    double length, time, mass;
} units;

static carom_world *converted(const random_shot *shot, units per)
{
    double speed = per.length / per.time;
    carom_table_def table;
    assert_ok(carom_get_table(shot->world, &table));
    table.gravity *= speed / per.time;
    table.spin_decay /= per.time * per.time;
    table.ball_friction[2] /= speed;
    table.roll_friction_rise /= speed;
    table.cushion_restitution_falloff /= speed;
    table.cushion_height *= per.length;
    table.cue_mass *= per.mass;
    carom_world *world = boxed_cloth(table, times(shot->area, per.length));
    for (carom_ball_id id = 0; id < carom_next_ball_id(shot->world); id++) {
        carom_ball_def ball = get_ball(shot->world, id);
        ball.position = times(ball.position, per.length);
        ball.radius *= per.length;
        ball.mass *= per.mass;
        add_ball(world, ball);
    }
    carom_strike cue = shot->strike;
    cue.speed *= speed;
    strike(world, 0, cue);
    settle(world, 600 * per.time);
    return world;
}

static void compare_units(random_shot shot, units per, double tolerance)
{
    carom_world *metric = converted(&shot, (units){1, 1, 1});
    carom_world *other = converted(&shot, per);
    assert_int_equal(carom_ball_count(other), carom_ball_count(metric));
    for (carom_ball_id id = 0; id < carom_next_ball_id(metric); id++) {
        carom_ball_def ball;
        if (carom_get_ball(metric, id, &ball) == CAROM_OK) { /* it may have jumped off */
            assert_near(times(get_ball(other, id).position, 1 / per.length), ball.position, tolerance);
        }
    }
    carom_destroy_world(metric);
    carom_destroy_world(other);
    carom_destroy_world(shot.world);
}

TEST(millimetres_milliseconds_and_grams_give_the_same_shot)
{
    for (uint64_t i = 0; i < 60; i++) {
        random_shot shot = make_flat_shot(SHOT_OPEN + i * SHOT_KINDS);
        shot.strike.speed = fmin(shot.strike.speed, 1.5); /* a long shot magnifies rounding */

        compare_units(shot, (units){1000, i % 2 == 0 ? 1 : 1000, 1000}, 1e-6);
    }
}

TEST(units_that_are_powers_of_two_change_no_bit_even_in_lasting_contact)
{
    for (uint64_t i = 0; i < 60; i++) {
        shot_kind kind = i % 3 == 0 ? SHOT_LINE : i % 3 == 1 ? SHOT_FROZEN : SHOT_UNEQUAL;
        compare_units(make_random_shot(kind + i * SHOT_KINDS), (units){i % 2 == 0 ? 0x1p10 : 0x1p-20, 1, 0x1p10}, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(slices_clones_and_snapshots_change_no_bit_in_flight_or_in_contact, report_seed),
        cmocka_unit_test_teardown(the_grid_changes_no_bit, report_seed),
        cmocka_unit_test(many_cuts_at_once_each_end_as_the_model_says),
        cmocka_unit_test(a_cut_across_the_seam_of_a_periodic_box_ends_as_the_model_says),
        cmocka_unit_test(millimetres_milliseconds_and_grams_give_the_same_shot),
        cmocka_unit_test(units_that_are_powers_of_two_change_no_bit_even_in_lasting_contact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
