/* Seeded worlds that mix forces, zones, growth, tethers and moving parts, in several units. Nothing may pass through
 * anything, a zone's events must match the geometry, and no way of running a world may change a bit of it. */
#include "stage.h"

enum {
    FRAMES = 90,
    MOST_BALLS = 64,
    MOST_WALLS = 16
};

typedef struct whole_world {
    carom_world *world;
    uint64_t seed;
    double unit, fall;          /* the balls' size, and the gravity that suits it */
    bool is_lossless, is_round; /* it must keep its energy; its numbers are whole, so that things touch and line up */
    bool inside[MOST_BALLS][MOST_WALLS];
} whole_world;

static bool chance(whole_world *made, double share)
{
    return draw(&made->seed, 0, 1) < share;
}

static double length(whole_world *made, double low, double high)
{
    double value = draw(&made->seed, low, high);
    return made->unit * (made->is_round ? fmax(round(value), low) : value);
}

static carom_vec2 point(whole_world *made, double low, double high)
{
    double x = length(made, low, high);
    return xy(x, length(made, low, high));
}

static carom_world_def draw_settings(whole_world *made)
{
    carom_world_def def = box_def(30 * made->unit);
    def.gravity = xy(0, chance(made, 0.7) ? -made->fall : 0);
    def.bounds =
        def.gravity.y == 0 && !made->is_lossless && chance(made, 0.3) ? CAROM_BOUNDS_PERIODIC : CAROM_BOUNDS_BOX;
    if (!made->is_lossless) {
        def.restitution = chance(made, 0.2) ? 0 : draw(&made->seed, 0, 0.95);
        def.friction = chance(made, 0.3) ? 0 : draw(&made->seed, 0, 0.8);
        def.rolling_resistance = chance(made, 0.5) ? 0 : 0.05;
        def.drag = chance(made, 0.6) ? 0 : draw(&made->seed, 0, 2);
        def.air_drag = chance(made, 0.7) ? 0 : draw(&made->seed, 0, 0.1) / made->unit;
    }
    return def;
}

static void draw_zone(whole_world *made)
{
    static const char *const NAMES[] = {"a", "b"};
    carom_vec2 corners[5];
    carom_vec2 place = point(made, 4, 24);
    carom_wall_def def = chance(made, 0.4)   ? round_wall(CAROM_WALL_CIRCLE, place, length(made, 2, 6))
                         : chance(made, 0.6) ? rectangle(corners, place, along(place, point(made, 2, 6), 1))
                                             : polygon(corners, LENGTH(corners), place, length(made, 2, 6));
    carom_zone zone = carom_zone_defaults();
    def.sensor = true;
    if (!made->is_lossless) {
        zone.acceleration = chance(made, 0.5) ? times(point(made, -2, 3), made->fall / made->unit) : xy(0, 0);
        zone.drag = chance(made, 0.5) ? draw(&made->seed, 0, 5) : CAROM_INHERIT;
        zone.roll_friction = chance(made, 0.5) ? draw(&made->seed, 0, 0.2) : CAROM_INHERIT;
        zone.max_speed = 3 * made->unit;
        def.pocket = chance(made, 0.1);
        def.velocity = chance(made, 0.1) ? point(made, -1, 1) : xy(0, 0);
        int free_name = carom_find_wall(made->world, NAMES[0]) != CAROM_NO_ID;
        if (carom_find_wall(made->world, NAMES[1]) == CAROM_NO_ID && carom_tether_count(made->world) == 0 &&
            chance(made, 0.5)) {
            def.name = NAMES[free_name];
            zone.portal = NAMES[1 - free_name];
        }
    }
    add_zone(made->world, def, zone);
}

static void draw_wall(whole_world *made)
{
    carom_vec2 from = point(made, 6, 24);
    carom_vec2 to = along(from, point(made, -5, 5), 1);
    carom_wall_def def = chance(made, 0.3) ? round_wall(CAROM_WALL_CIRCLE, from, length(made, 1, 2))
                                           : segment(from.x, from.y, to.x + made->unit, to.y);
    carom_vec2 loop[] = {xy(0, 0), point(made, -3, 3), point(made, -3, 3)};
    carom_route route = {chance(made, 0.5) ? CAROM_ROUTE_LOOP : CAROM_ROUTE_OSCILLATE,
                         .amplitude = point(made, -1, 1),
                         .frequency = draw(&made->seed, 0.2, 1.5),
                         .points = loop,
                         .point_count = LENGTH(loop),
                         .speed = length(made, 1, 6)};
    carom_hinge hinge = {draw(&made->seed, 2, 100) * made->unit * made->unit, .min_angle = -0.4, .max_angle = 0.3};
    if (!made->is_lossless) {
        hinge.damping = chance(made, 0.5) ? 0.5 : 0;
        hinge.has_stops = chance(made, 0.5);
        def.route = chance(made, 0.3) ? &route : NULL;
        def.hinge = def.route == NULL && chance(made, 0.5) ? &hinge : NULL;
        def.surface_speed = chance(made, 0.3) ? length(made, -8, 8) : 0;
    }
    add_wall(made->world, def);
}

static void draw_balls(whole_world *made)
{
    carom_ball_def like = carom_ball_defaults();
    like.density = chance(made, 0.3) ? 1 / (made->unit * made->unit) : 0;
    like.gravity_scale = chance(made, 0.7) ? 1 : draw(&made->seed, -1, 2);
    like.force = chance(made, 0.8) ? xy(0, 0) : times(point(made, -1, 1), made->fall / made->unit);
    if (!made->is_lossless) {
        like.drag = chance(made, 0.8) ? CAROM_INHERIT : draw(&made->seed, 0, 3);
        like.growth = chance(made, 0.7) ? 0 : draw(&made->seed, 0.05, 1) * made->unit;
        like.max_radius = 1.4 * made->unit;
    }
    carom_spawn_def def = carom_spawn_defaults();
    def.count = (size_t)draw(&made->seed, 1, 16);
    def.radius = (carom_range){0.5 * made->unit, made->unit};
    def.mass = (carom_range){1, 4};
    def.speed.high = chance(made, 0.3) ? 0 : 20 * made->unit;
    def.seed = made->seed;
    def.like = &like;
    assert_ok(carom_spawn(made->world, &def, NULL));
}

static void draw_chain(whole_world *made, double height)
{
    carom_vec2 anchor = xy(length(made, 2, 10), length(made, height, height + 3));
    carom_ball_id first = carom_next_ball_id(made->world);
    bool is_anchored = chance(made, 0.8);
    bool rigid = chance(made, 0.5);
    for (int i = 1, count = (int)draw(&made->seed, 1, 7); i <= count; i++) {
        add_ball(made->world,
                 ball_of(0.5 * made->unit, draw(&made->seed, 1, 4), along(anchor, xy(2 * made->unit, 0), i), xy(0, 0)));
    }
    for (carom_ball_id id = first + !is_anchored; id < carom_next_ball_id(made->world); id++) {
        tie(made->world, id, id > first ? id - 1 : CAROM_NO_ID, anchor, rigid || chance(made, 0.7) ? 0 : 5 * made->unit,
            rigid);
    }
}

static whole_world make_whole_world(uint64_t seed)
{
    static const double UNITS[] = {0.02, 1, 16};
    whole_world made = {
        .seed = seed * 7919 + 1, .unit = UNITS[seed % 3], .is_lossless = seed % 5 == 0, .is_round = seed % 4 == 1};
    made.fall = made.unit * draw(&made.seed, 5, 100);
    carom_world_def def = draw_settings(&made);
    made.world = create(def);
    if (def.gravity.y == 0 && !made.is_lossless && chance(&made, 0.4)) {
        carom_table_def table = carom_table_defaults(CAROM_TABLE_CUSTOM);
        table.gravity = made.fall;
        assert_ok(carom_set_table(made.world, &table));
    }
    for (int i = (int)draw(&made.seed, 0, 4); i > 0; i--) {
        draw_wall(&made);
    }
    for (int i = (int)draw(&made.seed, -1, 3); i > 0; i--) {
        draw_chain(&made, 10 + 7 * i);
    }
    for (int i = (int)draw(&made.seed, 0, 4); i > 0; i--) {
        draw_zone(&made);
    }
    if (chance(&made, 0.3)) {
        carom_vec2 center = point(&made, 5, 25);
        assert_ok(carom_add_attractor(made.world, center, 30 * made.fall * made.unit * made.unit,
                                      chance(&made, 0.5) ? 0 : 8 * made.unit, NULL));
    }
    for (int i = (int)draw(&made.seed, 1, 4); i > 0; i--) {
        draw_balls(&made);
    }
    return made;
}

static void follow_zone_events(whole_world *made)
{
    carom_event event;
    while (carom_next_event(made->world, &event)) {
        if (event.type == CAROM_EVENT_ENTER || event.type == CAROM_EVENT_EXIT) {
            assert_int_equal(made->inside[event.ball][event.wall], event.type == CAROM_EVENT_EXIT);
            made->inside[event.ball][event.wall] ^= true;
        }
    }
}

/* The zones are convex, and their corners go anticlockwise. */
static double depth_in_zone(const carom_wall_def *zone, carom_vec2 place)
{
    double depth = zone->shape == CAROM_WALL_CIRCLE ? zone->radius - norm(minus(place, zone->center)) : INFINITY;
    for (size_t i = 0; i < zone->point_count; i++) {
        carom_vec2 edge = minus(zone->points[(i + 1) % zone->point_count], zone->points[i]);
        depth = fmin(depth, dot(left_of(edge), minus(place, zone->points[i])) / norm(edge));
    }
    return depth;
}

static void check_ball(const whole_world *made, carom_ball_id id, const carom_ball_def *ball)
{
    for (carom_wall_id wall_id = 0; wall_id < carom_next_wall_id(made->world); wall_id++) {
        carom_wall_def wall = get_wall(made->world, wall_id);
        carom_vec2 place = seen_by_wall(&wall, ball->position, 0);
        if (wall.zone == NULL) {
            assert_between(distance_to_wall(&wall, place) / ball->radius, 0.8, INFINITY);
        } else if (wall.sensor && fabs(depth_in_zone(&wall, place)) > 0.02 * ball->radius) {
            assert_int_equal(made->inside[id][wall_id], depth_in_zone(&wall, place) > 0);
        }
    }
}

static void check_frame(whole_world *made)
{
    carom_world_def settings;
    assert_ok(carom_get_world(made->world, &settings));
    follow_zone_events(made);
    assert_between(carom_max_overlap(made->world), 0, 0.2);
    for (carom_ball_id id = 0; id < carom_next_ball_id(made->world) && settings.bounds == CAROM_BOUNDS_BOX; id++) {
        carom_ball_def ball;
        if (carom_get_ball(made->world, id, &ball) == CAROM_OK) {
            assert_between(fmax(fabs(ball.position.x - 15 * made->unit), fabs(ball.position.y - 15 * made->unit)), 0,
                           15 * made->unit - 0.8 * ball.radius);
            check_ball(made, id, &ball);
        }
    }
    for (carom_tether_id id = 0; id < carom_next_tether_id(made->world) && settings.bounds == CAROM_BOUNDS_BOX; id++) {
        carom_tether_def def;
        if (carom_get_tether(made->world, id, &def) == CAROM_OK) {
            carom_vec2 far = def.other != CAROM_NO_ID ? get_ball(made->world, def.other).position : def.anchor;
            double stretch =
                (norm(minus(far, get_ball(made->world, def.ball).position)) - def.length) / (0.5 * made->unit);
            assert_between(stretch, def.rigid ? -0.3 : -INFINITY, 0.3);
        }
    }
}

static void soak(uint64_t seed)
{
    whole_world made = make_whole_world(seed);
    carom_world *in_one_step = NULL;
    carom_world *restored = NULL;
    assert_ok(carom_clone_world(made.world, &in_one_step));
    assert_ok(carom_clone_world(made.world, &restored));
    double energy = measure(made.world).energy;
    double scale = (double)carom_ball_count(made.world) * made.unit * (30 * made.fall + 400 * made.unit);
    for (int frame = 1; frame <= FRAMES; frame++) {
        advance(made.world, frame / 20.0);
        check_frame(&made);
        if (made.is_lossless) {
            assert_within((measure(made.world).energy - energy) / scale, 0,
                          get_stats(made.world).ticks > 0 ? 1e-2 : 1e-5);
        }
        if (frame % 15 == 0) {
            advance(restored, frame / 20.0);
            assert_int_equal(carom_hash(restored), carom_hash(made.world));
            saved_world saved = save(restored);
            assert_ok(carom_restore_snapshot(restored, saved.bytes, saved.size));
            assert_true(is_still(restored, saved));
        }
    }
    advance(in_one_step, carom_time(made.world));
    assert_int_equal(carom_hash(in_one_step), carom_hash(made.world));
    assert_between((double)get_stats(in_one_step).work, 0, 5e6);
    carom_destroy_world(restored);
    carom_destroy_world(in_one_step);
    carom_destroy_world(made.world);
}

TEST(whole_worlds_hold_together_however_they_are_run)
{
    for_each_seed(CASES(40, 14), soak);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(whole_worlds_hold_together_however_they_are_run, report_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
