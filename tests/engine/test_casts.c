/* Casts agree with closed forms, and with a reference that creeps up on each thing by its distance alone. */
#include "stage.h"

#include <time.h>

static const double SIDE = 40;

static carom_cast_hit cast(const carom_world *world, carom_cast_def def)
{
    carom_cast_hit hit;
    assert_ok(carom_cast(world, &def, &hit));
    return hit;
}

static carom_cast_def ray(double x, double y, double dx, double dy, double radius)
{
    carom_cast_def def = carom_cast_defaults();
    def.from = xy(x, y);
    def.direction = xy(dx, dy);
    def.radius = radius;
    return def;
}

/* -1 for a miss. */
static double distance_of(const carom_world *world, carom_cast_def def)
{
    carom_cast_hit hit = cast(world, def);
    return hit.found ? hit.distance : -1;
}

static carom_world *world_with(carom_wall_def wall)
{
    carom_world *world = create(carom_world_defaults());
    add_wall(world, wall);
    return world;
}

/* ---- The reference ---- */

/* A capsule is the discs between its two ends. */
static double gap_to(const carom_wall_def *wall, carom_vec2 point)
{
    point = seen_by_wall(wall, point, 0);
    if (wall->shape != CAROM_WALL_CAPSULE) {
        return distance_to_wall(wall, point);
    }
    carom_vec2 axis = minus(wall->to, wall->from), offset = minus(point, wall->from);
    double length = norm(axis), taper = (wall->tip_radius - wall->radius) / length;
    double way = (dot(offset, axis) + fabs(dot(offset, left_of(axis))) * taper / sqrt(1 - taper * taper)) / length;
    way = fmin(fmax(way, 0), length);
    return norm(along(offset, axis, -way / length)) - wall->radius - taper * way - wall->thickness / 2;
}

/* No step is longer than the gap, so none passes through anything. -1 if the cast starts in the wall. */
static double creep(const carom_wall_def *wall, const carom_cast_def *def, carom_vec2 shift, double most)
{
    for (double gone = 0; gone <= most;) {
        double gap = gap_to(wall, along(minus(def->from, shift), def->direction, gone)) - def->radius;
        if (gap < 1e-11) {
            return gone > 0 ? gone : -1;
        }
        gone += gap;
    }
    return INFINITY;
}

typedef struct thing {
    carom_wall_def shape;
    carom_ball_id ball;
    carom_wall_id wall;
} thing;

static size_t list_things(const carom_world *world, carom_bounds bounds, thing *things)
{
    size_t count = 0;
    for (carom_ball_id id = 0; id < carom_next_ball_id(world); id++) {
        carom_ball_def ball = get_ball(world, id);
        things[count++] = (thing){round_wall(CAROM_WALL_CIRCLE, ball.position, ball.radius), id, CAROM_NO_ID};
    }
    for (carom_wall_id id = 0; id < carom_next_wall_id(world); id++) {
        things[count++] = (thing){get_wall(world, id), CAROM_NO_ID, id};
    }
    for (int side = 0; bounds == CAROM_BOUNDS_BOX && side < 4; side++) {
        double at = side % 2 * SIDE;
        things[count++] = (thing){side < 2 ? segment(at, 0, at, SIDE) : segment(0, at, SIDE, at), CAROM_NO_ID,
                                  CAROM_BOUNDS_LEFT - side};
    }
    return count;
}

static size_t hits_checked;

static void check_cast(const carom_world *world, carom_cast_def def, const thing *things, size_t count, bool periodic)
{
    const thing *first = NULL;
    carom_vec2 first_shift = {0, 0};
    double least = def.max_distance;
    for (const thing *next = things; next < things + count; next++) {
        for (int image = 0; image < (periodic ? 25 : 1); image++) {
            int column = image % 5 - 2, row = image / 5 - 2;
            carom_vec2 shift = times(xy(column, row), periodic ? SIDE : 0);
            double distance = creep(&next->shape, &def, shift, least);
            if (distance < 0) {
                return;
            }
            if (distance < least) {
                least = distance;
                first = next;
                first_shift = shift;
            }
        }
    }
    carom_cast_hit hit = cast(world, def);
    assert_int_equal(hit.found, first != NULL);
    if (first == NULL) {
        return;
    }
    hits_checked++;
    assert_true(hit.ball == first->ball && hit.wall == first->wall);
    assert_within(hit.distance, least, 1e-8);
    assert_within(hit.fraction, least / def.max_distance, 1e-8);
    carom_vec2 center = along(def.from, def.direction, least), point = along(center, hit.normal, -def.radius);
    assert_near(xy(remainder(hit.center.x - center.x, SIDE), remainder(hit.center.y - center.y, SIDE)), xy(0, 0), 1e-8);
    assert_near(xy(remainder(hit.point.x - point.x, SIDE), remainder(hit.point.y - point.y, SIDE)), xy(0, 0), 1e-8);
    assert_true(dot(hit.normal, def.direction) < 0);
    assert_within(gap_to(&first->shape, along(minus(point, first_shift), hit.normal, 1e-4)), 1e-4, 1e-8);
}

static void add_random_wall(carom_world *world, uint64_t *seed, carom_wall_shape shape)
{
    carom_vec2 place = xy(draw(seed, 5, SIDE - 5), draw(seed, 5, SIDE - 5));
    carom_vec2 points[4];
    for (size_t i = 0; i < LENGTH(points); i++) {
        points[i] = along(place, polar(draw(seed, 2.5, 4), 1.5 * (double)i), 1);
    }
    carom_wall_def wall = shape == CAROM_WALL_CHAIN ? chain(points, 4) : round_wall(shape, place, draw(seed, 0.5, 3));
    wall.from = points[0];
    wall.to = points[2];
    wall.tip_radius = 0.4;
    wall.to_angle = draw(seed, 0.5, 6);
    wall.angle = draw(seed, 0, 6);
    wall.thickness = fmax(0, draw(seed, -0.5, 0.5));
    wall.spin = fmax(0, draw(seed, -2, 2));
    wall.velocity.x = fmax(0, draw(seed, -2, 2));
    wall.layers = 2; /* so that no ball jams it */
    add_wall(world, wall);
}

static void check_random_world(uint64_t seed)
{
    static thing things[200];
    carom_world_def settings = box_def(SIDE);
    settings.bounds = (carom_bounds[]){CAROM_BOUNDS_BOX, CAROM_BOUNDS_OPEN, CAROM_BOUNDS_PERIODIC}[seed % 3];
    bool is_small = seed % 2 == 0, periodic = settings.bounds == CAROM_BOUNDS_PERIODIC;
    carom_world *world = create(settings);
    carom_ball_def like = carom_ball_defaults();
    like.collides_with = 1;
    carom_spawn_def crowd = carom_spawn_defaults();
    crowd.count = is_small ? 3 : 120;
    crowd.radius = (carom_range){0.02, 0.6};
    crowd.speed = (carom_range){0, 5};
    crowd.region_max = xy(SIDE, SIDE);
    crowd.like = &like;
    crowd.seed = seed;
    assert_ok(carom_spawn(world, &crowd, NULL));
    for (int i = 0; i < (is_small ? 6 : 18); i++) {
        add_random_wall(world, &seed, (carom_wall_shape)(i % 6));
    }
    advance(world, 0.7);
    size_t count = list_things(world, settings.bounds, things);
    saved_world before = save(world);
    for (int i = 0; i < (periodic && !is_small ? 100 : 400); i++) {
        carom_cast_def def = ray(draw(&seed, 0, SIDE), draw(&seed, 0, SIDE), 0, 0, fmax(0, draw(&seed, -1, 1)));
        def.direction = polar(1, draw(&seed, 0, 2 * PI));
        def.max_distance = draw(&seed, 0, 1.5 * SIDE);
        check_cast(world, def, things, count, periodic);
    }
    assert_true(is_still(world, before));
    carom_destroy_world(world);
}

TEST(casts_agree_with_the_reference_in_every_kind_of_bounds)
{
    for_each_seed(12, check_random_world);
    assert_true(hits_checked > 1000);
}

/* ---- Closed forms ---- */

TEST(a_hit_tells_what_where_and_which_way)
{
    carom_world *world = create(carom_world_defaults());
    carom_ball_id ball = add_ball(world, ball_of(3, 1, xy(10, 3), xy(0, 0)));
    carom_cast_def def = carom_cast_between(0, 0, 12, 0);
    def.radius = 2;
    carom_cast_hit hit = cast(world, def);
    assert_true(hit.found && hit.ball == ball && hit.wall == CAROM_NO_ID);
    assert_exactly(hit.distance, 6);
    assert_exactly(hit.fraction, 0.5);
    assert_near(hit.center, xy(6, 0), 0);
    assert_near(hit.normal, xy(-0.8, -0.6), 1e-15);
    assert_near(hit.point, xy(7.6, 1.2), 1e-14);
    def.max_distance = 6;
    assert_exactly(cast(world, def).fraction, 1);
    def.max_distance = 5.999;
    hit = cast(world, def);
    assert_true(!hit.found && hit.ball == CAROM_NO_ID && hit.wall == CAROM_NO_ID);
    assert_false(cast(world, carom_cast_between(10, 2, 10, 2)).found);
    carom_destroy_world(world);
}

TEST(a_start_that_touches_or_is_inside_hits_only_if_it_heads_further_in)
{
    carom_world *world = world_with(round_wall(CAROM_WALL_CIRCLE, xy(0, 0), 2));
    add_ball(world, ball_of(2, 1, xy(0, 10), xy(0, 0)));
    for (int y = 0; y <= 10; y += 10) {
        for (int x = 1; x <= 3; x++) {
            carom_cast_hit hit = cast(world, ray(x, y, -1, 0.1, 1));
            assert_true(hit.found && hit.distance == 0);
            assert_near(hit.point, xy(2, y), 0);
            assert_near(hit.normal, xy(1, 0), 0);
            assert_false(cast(world, ray(x, y, 1, 0, 1)).found);
            assert_false(cast(world, ray(x, y, 0, y - 5, 1)).found);
        }
        assert_false(cast(world, ray(0, y, 1, 0, 0)).found);
        assert_false(cast(world, ray(0, y, 0, y - 5, 0)).found);
    }
    carom_destroy_world(world);

    world = world_with(round_wall(CAROM_WALL_RING, xy(0, 0), 6));
    assert_exactly(distance_of(world, ray(0, -5, 0, -1, 1)), 0);
    assert_exactly(distance_of(world, ray(0, -5, 1, 0, 1)), 0);
    assert_exactly(distance_of(world, ray(0, -5, 0, 1, 1)), 10);
    assert_exactly(distance_of(world, ray(-1, -5.5, 1, 0, 1)), 1); /* it is sunk in, and must not get through */
    assert_exactly(distance_of(world, ray(0, -6, 0, 1, 0)), 12);
    assert_false(cast(world, ray(0, -6, 0, -1, 0)).found);
    assert_false(cast(world, ray(-9, 6, 1, 0, 0)).found);
    assert_false(cast(world, ray(-9, 7, 1, 0, 1)).found);
    carom_destroy_world(world);
}

TEST(a_graze_is_no_hit_and_a_ball_slides_over_joints_at_any_angle)
{
    for (int turn = 0; turn < 50; turn++) {
        carom_vec2 forwards = polar(1, 0.13 * turn), up = left_of(forwards), points[12];
        for (int i = 0; i < 11; i++) {
            points[i] = times(forwards, 3 * i);
        }
        points[11] = along(points[10], up, 5);
        carom_world *world = world_with(chain(points, 12));
        add_ball(world, ball_of(1, 1, along(points[5], up, 3), xy(0, 0)));
        assert_within(distance_of(world, ray(up.x, up.y, forwards.x, forwards.y, 1)), 29, 1e-12);
        assert_within(distance_of(world, ray(up.x * 2, up.y * 2, forwards.x, forwards.y, 0)), 30, 1e-12);
        assert_int_equal(cast(world, ray(up.x * 2, up.y * 2, forwards.x, forwards.y, 1e-8)).ball, 0);
        carom_destroy_world(world);
    }
}

TEST(a_ray_that_is_reflected_stays_in_a_room_and_none_leaks_at_a_corner)
{
    carom_vec2 corners[7];
    carom_world *world = world_with(polygon(corners, 7, xy(100, -30), 9));
    for (size_t i = 0; i < LENGTH(corners); i++) {
        assert_within(distance_of(world, ray(100, -30, corners[i].x - 100, corners[i].y + 30, 0)), 9, 1e-12);
    }
    add_wall(world, round_wall(CAROM_WALL_RING, xy(103, -30), 2));
    for (int radius = 0; radius <= 1; radius++) {
        carom_cast_def def = ray(97, -30, 0.3, 1, radius);
        for (int i = 0; i < 2000; i++) {
            carom_cast_hit hit = cast(world, def);
            assert_true(hit.found && hit.distance > 1e-9 && norm(minus(hit.center, xy(103, -30))) > 2 - 1e-9);
            def.from = hit.center;
            def.direction = along(def.direction, hit.normal, -2 * dot(def.direction, hit.normal));
        }
    }
    carom_destroy_world(world);
}

TEST(a_one_way_wall_stops_only_what_comes_from_its_left)
{
    carom_wall_def wall = segment(0, 0, 10, 0);
    wall.one_way = true;
    wall.thickness = 1;
    carom_world *world = world_with(wall);
    for (int radius = 0; radius <= 1; radius++) {
        assert_exactly(distance_of(world, ray(5, 5, 0, -1, radius)), 4.5 - radius);
        assert_false(cast(world, ray(5, -5, 0, 1, radius)).found);
        assert_false(cast(world, ray(5, -0.2, 0, 1, radius)).found);
        assert_false(cast(world, ray(-5, -0.3, 1, 0, radius)).found);
    }
    assert_within(distance_of(world, ray(-5, 0.3, 1, 0, 0)), 4.6, 1e-14);
    wall = round_wall(CAROM_WALL_RING, xy(0, 20), 5);
    wall.one_way = true;
    add_wall(world, wall);
    assert_exactly(distance_of(world, ray(-10, 20, 1, 0, 1)), 14);
    assert_exactly(distance_of(world, ray(-10, 20, 1, 0, 0)), 15);
    carom_destroy_world(world);
}

TEST(filters_choose_what_is_hit)
{
    carom_world *world = create(box_def(SIDE));
    carom_ball_def def = ball_at(10, 5, 0, 0);
    carom_cast_def look = ray(1, 5, 1, 0, 0);
    look.ignore = add_ball(world, ball_at(3, 5, 0, 0));
    def.layers = 2;
    def.collides_with = 4;
    carom_ball_id ball = add_ball(world, def);
    carom_wall_def sensor = segment(7, 0, 7, 9), pocket = round_wall(CAROM_WALL_CIRCLE, xy(5.5, 5), 0.2);
    sensor.sensor = pocket.pocket = true;
    carom_wall_id seen = add_wall(world, sensor), wall = add_wall(world, segment(20, 0, 20, 9));
    add_wall(world, pocket);
    assert_int_equal(cast(world, look).ball, ball);
    look.sensors = true;
    assert_int_equal(cast(world, look).wall, seen);
    look.sensors = false;
    look.layers = 1;
    assert_int_equal(cast(world, look).wall, wall);
    look.layers = 4;
    look.collides_with = 2;
    assert_int_equal(cast(world, look).ball, ball);
    look.collides_with = 0;
    assert_int_equal(cast(world, look).wall, CAROM_BOUNDS_RIGHT);
    carom_destroy_world(world);
}

TEST(an_endless_cast_ends_and_one_that_makes_no_sense_is_refused)
{
    carom_world_def settings = box_def(SIDE);
    settings.bounds = CAROM_BOUNDS_PERIODIC;
    carom_world *world = create(settings);
    add_ball(world, ball_at(20, 20, 0, 0));
    assert_false(cast(world, ray(0, 5, 1, 0, 0)).found);
    carom_cast_hit hit = cast(world, ray(20, 5, 8, 1, 0)); /* it climbs 5 in each period */
    assert_within(hit.distance, 3 * hypot(40, 5) - 1, 1e-12);
    assert_within(norm(minus(hit.point, xy(20, 20))), 1, 1e-12);

    carom_cast_def def = carom_cast_between(0, 0, 65 * SIDE, 0);
    assert_fails(carom_cast(world, &def, &hit), CAROM_LIMIT, "64 periods");
    def.max_distance = NAN;
    assert_fails(carom_cast(world, &def, &hit), CAROM_INVALID, "max_distance");
    const carom_cast_def bad[] = {ray(NAN, 0, 1, 0, 0), ray(0, 0, INFINITY, 0, 0), ray(0, 0, 1, 0, -1),
                                  ray(0, 0, 1, 0, SIDE)};
    const char *words[] = {"from", "direction", "radius", "radius"};
    for (size_t i = 0; i < LENGTH(bad); i++) {
        assert_fails(carom_cast(world, &bad[i], &hit), CAROM_INVALID, words[i]);
    }
    assert_fails(carom_cast(world, NULL, &hit), CAROM_INVALID, "NULL");
    assert_fails(carom_cast(NULL, &def, &hit), CAROM_INVALID, "NULL");
    assert_fails(carom_cast(world, &def, NULL), CAROM_INVALID, "NULL");
    carom_destroy_world(world);
}

/* The least time of three rounds of endless casts, amid a square of balls and pegs on an open plane. */
static double time_casts(int side)
{
    carom_world *world = create(carom_world_defaults());
    for (int row = -side / 2; row < side / 2; row++) {
        for (int column = -side / 2; column < side / 2; column++) {
            add_ball(world, ball_at(5 * column + 2.5, 5 * row + 2.5, 0, 0));
            add_wall(world, round_wall(CAROM_WALL_CIRCLE, xy(5 * column, 5 * row), 0.5));
        }
    }
    double least = INFINITY;
    for (int round = 0; round < 3; round++) {
        clock_t start = clock();
        for (int i = 0; i < 2000; i++) {
            assert_true(cast(world, ray(2.5, 0, cos(i), sin(i), 1.1)).found);
        }
        least = fmin(least, (double)(clock() - start));
    }
    assert_false(cast(world, ray(0, 5 * side, 1, 1, 0)).found);
    assert_within(distance_of(world, ray(-1e7, 2.5, 1, 0, 0)), 1e7 - 2.5 * side + 1.5, 1e-8);
    carom_destroy_world(world);
    return least;
}

TEST(a_world_with_fifty_times_as_much_in_it_makes_a_cast_little_dearer)
{
    double small = time_casts(20);
    assert_between(time_casts(140), 0, 8 * small);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(casts_agree_with_the_reference_in_every_kind_of_bounds, report_seed),
        cmocka_unit_test(a_hit_tells_what_where_and_which_way),
        cmocka_unit_test(a_start_that_touches_or_is_inside_hits_only_if_it_heads_further_in),
        cmocka_unit_test(a_graze_is_no_hit_and_a_ball_slides_over_joints_at_any_angle),
        cmocka_unit_test(a_ray_that_is_reflected_stays_in_a_room_and_none_leaks_at_a_corner),
        cmocka_unit_test(a_one_way_wall_stops_only_what_comes_from_its_left),
        cmocka_unit_test(filters_choose_what_is_hit),
        cmocka_unit_test(an_endless_cast_ends_and_one_that_makes_no_sense_is_refused),
        cmocka_unit_test(a_world_with_fifty_times_as_much_in_it_makes_a_cast_little_dearer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
