/* A ball's contacts and their forces agree with statics and with Newton's law; being grounded; and stopping a ball. */
#include "stage.h"

typedef struct contact_list {
    carom_contact items[16];
    size_t count;
    carom_vec2 force;
} contact_list;

static contact_list contacts_of(const carom_world *world, carom_ball_id id)
{
    contact_list list = {0};
    assert_ok(carom_query_contacts(world, id, list.items, LENGTH(list.items), &list.count));
    assert_true(list.count <= LENGTH(list.items));
    for (size_t i = 0; i < list.count; i++) {
        const carom_contact *contact = &list.items[i];
        carom_vec2 parts =
            along(times(contact->normal, -contact->normal_force), left_of(contact->normal), -contact->friction_force);
        assert_near(contact->force, parts, 1e-14 * norm(parts));
        list.force = along(list.force, contact->force, 1);
    }
    return list;
}

static carom_contact only_contact(const carom_world *world, carom_ball_id id)
{
    contact_list list = contacts_of(world, id);
    assert_int_equal(list.count, 1);
    return list.items[0];
}

static bool is_grounded(const carom_world *world, carom_ball_id id, const carom_ground_def *def)
{
    bool grounded = false;
    assert_ok(carom_is_grounded(world, id, def, &grounded));
    return grounded;
}

/* It falls to the right, with a ball of radius 1 and mass 3 on it. */
static carom_world *slope_world(double angle, double friction, double rolling_resistance)
{
    carom_world_def def = falling_def(0, friction);
    def.rolling_resistance = rolling_resistance;
    carom_world *world = create(def);
    carom_vec2 down = polar(100, -angle);
    add_wall(world, segment(-down.x, -down.y, down.x, down.y));
    add_ball(world, ball_of(1, 3, polar(1, PI / 2 - angle), xy(0, 0)));
    advance(world, 0.5);
    return world;
}

TEST(a_floor_bears_the_weight_of_a_ball_and_a_mere_touch_bears_nothing)
{
    carom_world *world = create(pit_def(5, 10, 0.3, 0.4));
    carom_ball_id ball = add_ball(world, ball_of(1, 3, xy(-4, 4), xy(0, 0)));
    carom_wall_def sensor = segment(-5, 1, 5, 1);
    sensor.sensor = true;
    add_wall(world, sensor);
    assert_int_equal(only_contact(world, ball).wall, CAROM_BOUNDS_LEFT);
    settle(world, 10);
    contact_list list = contacts_of(world, ball);
    assert_int_equal(list.count, 2);
    assert_true(list.items[0].wall == CAROM_BOUNDS_BOTTOM && list.items[0].other == CAROM_NO_ID);
    assert_near(list.items[0].point, xy(-4, 0), 1e-12);
    assert_near(list.items[0].normal, xy(0, -1), 0);
    assert_near(list.items[0].force, xy(0, 3 * GRAVITY), 1e-12);
    assert_near(list.items[1].force, xy(0, 0), 0);
    carom_destroy_world(world);
}

TEST(a_ball_on_a_slope_slips_rolls_or_is_held)
{
    double normal = 3 * GRAVITY * cos(0.3), pull = 3 * GRAVITY * sin(0.3);
    const double cases[][3] = {{0, 0, 0},
                               {0.02, 0, 0.02 * normal},
                               {0.5, 0, pull * 2 / 7},
                               {0.5, 0.1, (0.4 * pull + 0.1 * normal) / 1.4},
                               {0.5, 0.5, pull}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        carom_world *world = slope_world(0.3, cases[i][0], cases[i][1]);
        carom_contact contact = only_contact(world, 0);
        assert_within(contact.normal_force, normal, 1e-12);
        assert_within(contact.friction_force, cases[i][2], 1e-12);
        carom_destroy_world(world);
    }
}

TEST(a_loop_presses_a_ball_by_its_speed_and_its_weight)
{
    for (int rolls = 0; rolls <= 1; rolls++) {
        carom_world *world = create(falling_def(0, rolls));
        add_wall(world, round_wall(CAROM_WALL_RING, xy(0, 0), 6));
        carom_ball_def def = ball_of(1, 3, xy(0, -5), xy(20, 0));
        def.spin.z = -20 * rolls;
        add_ball(world, def);
        for (int i = 1; i < 200; i++) {
            advance(world, 0.013 * i);
            carom_ball_def ball = get_ball(world, 0);
            carom_contact contact = only_contact(world, 0);
            assert_near(contact.normal, times(ball.position, 0.2), 1e-12);
            assert_within(contact.normal_force, 3 * (dot(ball.velocity, ball.velocity) - GRAVITY * ball.position.y) / 5,
                          1e-9);
            assert_within(contact.friction_force, rolls * -3 * GRAVITY * contact.normal.x * 2 / 7, 1e-9);
        }
        carom_destroy_world(world);
    }
}

TEST(the_forces_on_a_ball_in_a_turning_bowl_give_its_acceleration)
{
    carom_world *world = create(falling_def(0, 0.3));
    carom_wall_def bowl = round_wall(CAROM_WALL_RING, xy(0, 0), 6);
    bowl.has_pivot = true;
    bowl.pivot = xy(1, 0);
    bowl.spin = 0.7;
    add_wall(world, bowl);
    add_ball(world, ball_of(1, 3, xy(0, -5), xy(4, -0.7)));
    for (int i = 1; i < 20; i++) {
        advance(world, 0.1 * i - 1e-6);
        carom_vec2 before = get_ball(world, 0).velocity;
        advance(world, 0.1 * i);
        carom_vec2 force = along(only_contact(world, 0).force, xy(0, -GRAVITY), 3);
        advance(world, 0.1 * i + 1e-6);
        assert_near(force, times(minus(get_ball(world, 0).velocity, before), 3 / 2e-6), 1e-3);
    }
    carom_destroy_world(world);
}

TEST(each_contact_of_a_stack_bears_all_that_is_above_it)
{
    const int levels[] = {2, 0, 4, 1, 3}; /* by id, so that lower slots are both above and below */
    carom_world *world = create(pit_def(5, 20, 0, 0.5));
    for (size_t id = 0; id < LENGTH(levels); id++) {
        add_ball(world, ball_of(1, 1 + levels[id], xy(0, 1 + 2 * levels[id]), xy(0, 0)));
    }
    settle(world, 10);
    for (int id = 0; id < 5; id++) {
        contact_list list = contacts_of(world, id);
        assert_int_equal(list.count, levels[id] < 4 ? 2 : 1);
        for (size_t i = 0; i < list.count; i++) {
            int level = levels[id] + (list.items[i].normal.y > 0);
            double weight = GRAVITY * (15 - level * (level + 1) / 2.0);
            assert_within(list.items[i].normal_force, weight, 0.01 * weight);
        }
        assert_true(is_grounded(world, id, NULL));
    }
    carom_destroy_world(world);
}

/* The walls bear the pile, and each pair's forces are equal and opposite. */
static void check_pile(const carom_world *world)
{
    carom_vec2 from_walls = {0, 0}, from_balls = {0, 0};
    double weight = 0, imbalance = 0;
    for (carom_ball_id id = 0; id < carom_next_ball_id(world); id++) {
        contact_list list = contacts_of(world, id);
        double own = GRAVITY * get_ball(world, id).mass;
        weight += own;
        imbalance += norm(minus(list.force, xy(0, own)));
        for (size_t i = 0; i < list.count; i++) {
            carom_vec2 *sum = list.items[i].other == CAROM_NO_ID ? &from_walls : &from_balls;
            *sum = along(*sum, list.items[i].force, 1);
        }
    }
    assert_near(from_balls, xy(0, 0), 1e-12 * weight);
    assert_near(from_walls, xy(0, weight), 0.005 * weight);
    assert_between(imbalance, 0, 0.03 * weight);
}

TEST(the_forces_on_a_sleeping_pile_sum_to_its_weight)
{
    carom_world *world = settled_pile(), *clone = NULL;
    saved_world before = save(world);
    check_pile(world);
    assert_true(is_still(world, before));
    assert_ok(carom_clone_world(world, &clone));
    for (carom_ball_id id = 0; id < carom_next_ball_id(world); id++) {
        contact_list own = contacts_of(world, id), copied = contacts_of(clone, id);
        assert_memory_equal(&own, &copied, sizeof own);
        carom_contact first;
        size_t count = 0;
        assert_ok(carom_query_contacts(world, id, &first, 1, &count));
        assert_int_equal(count, own.count);
        assert_memory_equal(&first, own.items, sizeof first);
    }
    carom_destroy_world(clone);
    carom_destroy_world(world);

    world = create(pit_def(25, 80, 0.2, 0.4)); /* it is large enough to fall asleep in parts */
    pour(world, 1000, xy(-25, 0), xy(25, 32), 1);
    settle(world, 60);
    check_pile(world);
    carom_destroy_world(world);
}

TEST(a_joint_is_one_contact_and_a_groove_is_two)
{
    carom_vec2 floor[] = {{-4, 0}, {0, 0}, {0.001, 0}, {0.002, 0}, {4, 0}}, groove[] = {{-4, 4}, {0, 0}, {4, 4}};
    carom_wall_def cup = round_wall(CAROM_WALL_ARC, xy(0, -1), sqrt(0.5)); /* the ball lies on its two ends */
    cup.from_angle = 0.75 * PI;
    cup.to_angle = 2.25 * PI;
    const carom_wall_def walls[] = {chain(floor, 5), segment(-5, 0, 5, 0), chain(groove, 3), cup};
    for (size_t i = 0; i < 2 * LENGTH(walls); i++) {
        size_t kind = i / 2, balls = 1 + i % 2;
        carom_world_def def = pit_def(5, 20, 0, 0);
        def.bounds = CAROM_BOUNDS_PERIODIC;
        def.bounds_min.y = -5;
        carom_world *world = create(def);
        add_wall(world, walls[kind]);
        double x = kind == 1 ? -5 : 0, y = (double[]){1, 1, sqrt(2), sqrt(0.75) - 0.5}[kind];
        for (size_t level = 0; level < balls; level++) {
            add_ball(world, ball_of(1, 3, xy(x, y + 2 * (double)level), xy(0, 0)));
        }
        settle(world, 10);
        contact_list list = contacts_of(world, 0);
        assert_int_equal(list.count, balls + (kind >= 2));
        assert_near(list.force, xy(0, 3 * GRAVITY), 0.01 * 3 * GRAVITY);
        carom_destroy_world(world);
    }
}

TEST(ground_is_no_steeper_than_asked_and_is_not_being_left)
{
    carom_world *world = slope_world(PI / 4, 0, 0);
    carom_ground_def def = carom_ground_defaults();
    assert_true(is_grounded(world, 0, &def));
    def.max_slope = 0.78;
    assert_false(is_grounded(world, 0, &def));
    def.up = xy(3, 3);
    def.max_slope = 0;
    assert_true(is_grounded(world, 0, &def));
    assert_ok(carom_set_ball_velocity(world, 0, 2, -2));
    assert_true(is_grounded(world, 0, NULL));
    assert_ok(carom_set_ball_velocity(world, 0, 0, 5));
    assert_within(only_contact(world, 0).speed, -5 * sqrt(0.5), 1e-12);
    assert_false(is_grounded(world, 0, NULL));

    carom_ball_id lower = add_ball(world, ball_at(50, 50, 0, 0)), upper = add_ball(world, ball_at(50, 52, 0, 0));
    assert_int_equal(only_contact(world, upper).other, lower);
    assert_false(is_grounded(world, upper, NULL));
    assert_ok(carom_set_gravity(world, 0, 0));
    assert_false(is_grounded(world, upper, NULL));
    def.up = xy(0, 1);
    assert_true(is_grounded(world, upper, &def));

    bool grounded = false;
    def.max_slope = 45;
    assert_fails(carom_is_grounded(world, 0, &def, &grounded), CAROM_INVALID, "max_slope");
    def.up.x = NAN;
    assert_fails(carom_is_grounded(world, 0, &def, &grounded), CAROM_INVALID, "up");
    assert_fails(carom_is_grounded(world, 9, NULL, &grounded), CAROM_NOT_FOUND, "9");
    assert_fails(carom_is_grounded(world, 0, NULL, NULL), CAROM_INVALID, "NULL");
    assert_fails(carom_query_contacts(world, 0, NULL, 1, NULL), CAROM_INVALID, "NULL");
    assert_fails(carom_query_contacts(NULL, 0, NULL, 0, NULL), CAROM_INVALID, "NULL");
    carom_destroy_world(world);
}

TEST(a_one_way_platform_holds_only_a_ball_that_has_landed_on_it)
{
    carom_world *world = create(falling_def(0, 0));
    carom_wall_def platform = segment(-5, 0, 5, 0);
    platform.one_way = true;
    add_wall(world, platform);
    add_ball(world, ball_at(0, -2, 0, 10));
    for (int i = 0; i <= 7; i++) {
        advance(world, 0.05 * i);
        assert_int_equal(contacts_of(world, 0).count, 0);
    }
    settle(world, 5);
    assert_true(is_grounded(world, 0, NULL));
    carom_destroy_world(world);
}

TEST(a_ball_that_is_stopped_on_a_cloth_stays_where_it_is)
{
    carom_world *world = create(carom_world_defaults());
    carom_table_def table = carom_table_defaults(CAROM_TABLE_POOL_9FT);
    assert_ok(carom_set_table(world, &table));
    carom_ball_def def = ball_of(0.03, 0.17, xy(0.5, 0.5), xy(0.2, 0.1));
    def.spin = (carom_vec3){30, -20, 10};
    add_ball(world, def);
    advance(world, 0.1);
    carom_vec2 place = get_ball(world, 0).position;
    assert_ok(carom_stop_ball(world, 0));
    advance(world, 1);
    def = get_ball(world, 0);
    assert_near(def.position, place, 0);
    assert_true(carom_at_rest(world) && def.spin.x == 0 && def.spin.y == 0 && def.spin.z == 0);
    assert_refused(world, carom_stop_ball(world, 1), CAROM_NOT_FOUND, "1");
    carom_destroy_world(world);

    world = settled_pile();
    saved_world before = save(world);
    assert_ok(carom_stop_ball(world, 7));
    assert_true(is_still(world, before));
    carom_destroy_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_floor_bears_the_weight_of_a_ball_and_a_mere_touch_bears_nothing),
        cmocka_unit_test(a_ball_on_a_slope_slips_rolls_or_is_held),
        cmocka_unit_test(a_loop_presses_a_ball_by_its_speed_and_its_weight),
        cmocka_unit_test(the_forces_on_a_ball_in_a_turning_bowl_give_its_acceleration),
        cmocka_unit_test(each_contact_of_a_stack_bears_all_that_is_above_it),
        cmocka_unit_test(the_forces_on_a_sleeping_pile_sum_to_its_weight),
        cmocka_unit_test(a_joint_is_one_contact_and_a_groove_is_two),
        cmocka_unit_test(ground_is_no_steeper_than_asked_and_is_not_being_left),
        cmocka_unit_test(a_one_way_platform_holds_only_a_ball_that_has_landed_on_it),
        cmocka_unit_test(a_ball_that_is_stopped_on_a_cloth_stays_where_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
