/* Piles: rest, sleep, waking, and what is thrown into them. */
#include "stage.h"

static void expect_sound_pile(const carom_world *world)
{
    assert_between(carom_max_overlap(world), 0, 0.06);
    for (carom_ball_id id = 0; id < carom_next_ball_id(world); id++) {
        carom_ball_def ball = get_ball(world, id);
        assert_within(ball.position.x, 0, 8 - 0.9 * ball.radius);
        assert_between(ball.position.y, 0.9 * ball.radius, 14);
    }
}

TEST(a_pile_falls_asleep_and_then_costs_nothing)
{
    carom_world *world = settled_pile();
    expect_sound_pile(world);
    carom_stats before = get_stats(world);
    assert_int_equal(before.asleep, 150);
    double energy = measure(world).energy;
    advance(world, 1e6);
    assert_exactly(measure(world).energy, energy);
    assert_int_equal(get_stats(world).ticks, before.ticks);
    assert_true(get_stats(world).work < before.work + 1000);
    assert_int_equal(carom_event_count(world), 0);
    carom_destroy_world(world);
}

/* Substeps that followed its load would keep it bouncing as a whole, and each change of them would lift it again. */
TEST(a_huge_pile_lands_without_sinking_deep_and_stays_down)
{
    carom_world *world = create(pit_def(55, 100, 0.2, 0.3));
    pour(world, 4500, xy(-55, 0), xy(55, 60), 1);
    for (int tenth = 1; tenth <= 45; tenth++) {
        advance(world, 0.1 * tenth);
        assert_between(carom_max_overlap(world), 0, 0.2);
    }
    double energy = measure(world).energy;
    advance(world, 7);
    assert_within((measure(world).energy - energy) / (4500 * GRAVITY), 0, 0.02); /* the change of its mean height */
    assert_true(get_stats(world).asleep > 4000);
    assert_between(carom_max_overlap(world), 0, 0.05);
    carom_destroy_world(world);
}

TEST(the_floor_carries_the_weight_of_a_smooth_column)
{
    carom_world *world = create(pit_def(3, 20, 0, 0));
    for (int i = 0; i < 10; i++) {
        add_ball(world, ball_of(0.5, 2, xy(0, 0.5 + i), xy(1e-1, 0)));
    }
    advance(world, 2);
    double impulse = get_stats(world).bounds_impulse;
    advance(world, 4);
    assert_within((get_stats(world).bounds_impulse - impulse) / (2 * 20 * GRAVITY), 1, 0.02);
    carom_destroy_world(world);
}

TEST(flight_stays_exact_beside_a_pile)
{
    carom_world *world = create(pit_def(10, 30, 0.2, 0.3));
    add_wall(world, segment(5, 0, 5, 30));
    pour(world, 100, xy(-10, 0), xy(5, 15), 2);
    carom_ball_def ball = ball_of(0.5, 1, xy(8, 5.5), xy(0, 0));
    ball.restitution = 1;
    carom_ball_id id = add_ball(world, ball);
    advance(world, 10);
    assert_true(get_stats(world).ticks > 100);
    assert_near(get_ball(world, id).position, ball.position, 1e-11);
    carom_destroy_world(world);
}

/* Two stacks of two balls, asleep on shelves of their own. */
static carom_world *shelves(void)
{
    carom_world *world = create(pit_def(20, 30, 0.2, 0.5));
    for (int side = -1; side <= 1; side += 2) {
        add_wall(world, segment(10 * side - 3, 10, 10 * side + 3, 10));
        add_ball(world, ball_at(10 * side, 11, 0, 0));
        add_ball(world, ball_at(10 * side, 13, 0, 0));
    }
    settle(world, 5);
    return world;
}

/* Half a second on, the top left ball is at this height, and the right stack has slept through. */
static void expect_height(carom_world *world, double height)
{
    carom_vec2 other = get_ball(world, 3).position;
    advance(world, carom_time(world) + 0.5);
    assert_within(get_ball(world, 1).position.y, height, 0.1);
    assert_int_equal(get_ball(world, 3).state, CAROM_BALL_ASLEEP);
    assert_near(get_ball(world, 3).position, other, 0);
    carom_destroy_world(world);
}

TEST(a_stack_falls_when_its_support_goes)
{
    for (int way = 0; way < 6; way++) {
        carom_world *world = shelves();
        carom_wall_def shelf = get_wall(world, 0);
        shelf.sensor = true;
        shelf.collides_with = 0;
        if (way == 0) {
            assert_ok(carom_remove_wall(world, 0));
        } else if (way == 1) {
            assert_ok(carom_remove_ball(world, 0));
        } else if (way == 2) {
            assert_ok(carom_set_ball_position(world, 0, 0, 25));
        } else if (way == 3) {
            assert_ok(carom_steer_wall(world, 0, 0, -15, 0));
        } else {
            assert_ok(carom_set_wall(world, 0, &shelf, way == 4 ? CAROM_WALL_SENSOR : CAROM_WALL_COLLIDES_WITH));
        }
        expect_height(world, 13 - GRAVITY / 8);
    }
}

TEST(a_rising_shelf_wakes_and_lifts_its_stack)
{
    carom_world *world = shelves();
    assert_ok(carom_steer_wall(world, 0, 0, 1, 0));
    expect_height(world, 13.5);
}

TEST(a_hit_wakes_the_stack_that_it_strikes)
{
    carom_world *world = shelves();
    carom_ball_def bullet = ball_of(1, 1, xy(-12.5, 11.01), xy(500, 0));
    bullet.restitution = 1;
    bullet.friction = 0;
    carom_ball_id id = add_ball(world, bullet);
    carom_event hit = await(world, CAROM_EVENT_BALL, 9);
    assert_true(hit.ball == 0 && hit.other == id);
    assert_within(get_ball(world, 0).velocity.x, 500, 5);
    assert_ok(carom_remove_ball(world, id));
    assert_ok(carom_remove_ball(world, 0));
    advance(world, carom_time(world) + 0.01);
    assert_int_not_equal(get_ball(world, 1).state, CAROM_BALL_ASLEEP);
    assert_int_equal(get_ball(world, 3).state, CAROM_BALL_ASLEEP);
    carom_destroy_world(world);
}

TEST(a_change_of_gravity_wakes_everything)
{
    carom_world *world = shelves();
    assert_ok(carom_set_gravity(world, 0, 8));
    advance(world, carom_time(world) + 1);
    for (carom_ball_id id = 0; id < 4; id++) {
        assert_within(get_ball(world, id).velocity.y, 8, 0.2);
    }
    carom_destroy_world(world);
}

TEST(a_bullet_into_a_pile_adds_no_more_than_its_energy)
{
    carom_world *pile = settled_pile();
    for (int mass = 1; mass <= 1000; mass *= 30) {
        carom_world *world = NULL;
        assert_ok(carom_clone_world(pile, &world));
        add_ball(world, ball_of(0.3, mass, xy(0.1, 30), xy(100, -3000)));
        double start = carom_time(world);
        double energy = measure(world).energy;
        for (int step = 1; step <= 100; step++) {
            advance(world, start + 0.002 * step);
            assert_between(carom_max_overlap(world), 0, 1.5);
            assert_between(measure(world).energy, 0, energy * (1 + 1e-9));
        }
        settle(world, start + 60);
        assert_between(get_ball(world, 150).position.y, 0.25, 14);
        carom_destroy_world(world);
    }
    carom_destroy_world(pile);
}

TEST(a_ball_added_or_enlarged_inside_a_pile_makes_room_gently)
{
    for (int enlarge = 0; enlarge < 2; enlarge++) {
        carom_world *world = settled_pile();
        carom_ball_def big = ball_of(1.2, 4, xy(0, 3), xy(0, 0));
        if (enlarge) {
            assert_ok(carom_set_ball(world, carom_ball_at(world, 0, 3, 1), &big, CAROM_BALL_RADIUS));
        } else {
            add_ball(world, big);
        }
        double start = carom_time(world);
        for (int step = 1; step <= 120; step++) {
            advance(world, start + step / 30.0);
            assert_between(measure(world).max_speed, 0, sqrt(2 * GRAVITY * 2)); /* that of a fall of two balls */
        }
        settle(world, start + 30);
        expect_sound_pile(world);
        carom_destroy_world(world);
    }
}

TEST(every_stall_is_counted_and_reported)
{
    carom_world *world = create(pit_def(0.501, 30, 0, 0));
    add_ball(world, ball_of(0.5, 1, xy(0, 0.5), xy(0, 0)));
    add_ball(world, ball_of(0.5, 1e9, xy(0, 20), xy(0, -5000)));
    advance(world, 0.04);
    assert_between(get_ball(world, 1).position.y - get_ball(world, 0).position.y, 0.5 - 1e-9, 1);

    /* No solver holds such a weight, so the core gives way in the end, but the centres keep their order. */
    advance(world, 1);
    assert_true(get_ball(world, 0).position.y > 0);
    assert_true(get_ball(world, 1).position.y > get_ball(world, 0).position.y);
    assert_true(get_stats(world).stalls > 0);
    assert_int_equal(count_events(world, CAROM_EVENT_STALL), get_stats(world).stalls);
    carom_destroy_world(world);
}

static uint64_t work_to_lay_a_stack(int columns)
{
    carom_world *world = create(pit_def(columns, 100, 0.2, 0.3));
    for (int row = 0; row < 10; row++) {
        for (int column = 0; column < columns; column++) {
            add_ball(world, ball_of(1, 1, xy(2 * column + 1 - columns, 2 * row + 1), xy(0, 0)));
        }
    }
    advance(world, 0.05);
    uint64_t work = get_stats(world).work;
    assert_int_equal(get_stats(world).supported, 10 * columns);
    carom_destroy_world(world);
    return work;
}

TEST(a_stack_of_touching_balls_starts_with_work_in_proportion_to_its_size)
{
    assert_true(work_to_lay_a_stack(200) < 12 * work_to_lay_a_stack(20));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pile_falls_asleep_and_then_costs_nothing),
        cmocka_unit_test(a_huge_pile_lands_without_sinking_deep_and_stays_down),
        cmocka_unit_test(the_floor_carries_the_weight_of_a_smooth_column),
        cmocka_unit_test(flight_stays_exact_beside_a_pile),
        cmocka_unit_test(a_stack_falls_when_its_support_goes),
        cmocka_unit_test(a_rising_shelf_wakes_and_lifts_its_stack),
        cmocka_unit_test(a_hit_wakes_the_stack_that_it_strikes),
        cmocka_unit_test(a_change_of_gravity_wakes_everything),
        cmocka_unit_test(a_bullet_into_a_pile_adds_no_more_than_its_energy),
        cmocka_unit_test(a_ball_added_or_enlarged_inside_a_pile_makes_room_gently),
        cmocka_unit_test(every_stall_is_counted_and_reported),
        cmocka_unit_test(a_stack_of_touching_balls_starts_with_work_in_proportion_to_its_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
