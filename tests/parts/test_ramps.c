/* Ramps, wires, upper floors and magnets against closed forms. */
#include "rig.h"

#define SLOPE (6.5 * DEGREES)
#define SPACING 0.0205105
#define WIRE_RADIUS 0.002159

static const carom_vec3 CLIMB[] = {{0, 0, 0}, {0, 0.3, 0.05}, {0, 0.9, 0.05}};

static carom_world *field_of(double slope, double friction)
{
    carom_world_def def = carom_world_defaults();
    def.restitution = 0;
    def.friction = friction;
    def.event_mask = CAROM_EVENTS_ALL;
    carom_world *world = create(def);
    carom_playfield_def field = carom_playfield_defaults();
    field.slope = slope;
    field.friction = friction;
    assert_ok(carom_set_playfield(world, &field));
    return world;
}

static carom_ramp_def ramp_along(const carom_vec3 *points, size_t count)
{
    carom_ramp_def def = carom_ramp_defaults();
    def.points = points;
    def.point_count = count;
    return def;
}

static carom_ramp_def wires_along(const carom_vec3 *points, size_t count)
{
    carom_ramp_def def = ramp_along(points, count);
    def.wire_spacing = SPACING;
    def.wire_diameter = 2 * WIRE_RADIUS;
    def.wall_height = 0;
    return def;
}

static carom_wall_id add_ramp(carom_world *world, carom_ramp_def def)
{
    carom_wall_id id = CAROM_NO_ID;
    assert_ok(carom_add_ramp(world, &def, &id));
    return id;
}

static carom_wall_id add_floor(carom_world *world, carom_wall_def shape, double elevation, bool is_hole)
{
    carom_zone zone = carom_zone_defaults();
    zone.floor = !is_hole;
    zone.hole = is_hole;
    shape.elevation = elevation;
    return add_zone(world, shape, zone);
}

static carom_ball_def raised_ball(carom_vec2 position, carom_vec2 velocity, double height)
{
    carom_ball_def def = pinball(position, velocity);
    def.height = height;
    return def;
}

static double speed_in_space(const carom_world *world)
{
    carom_ball_def ball = get_ball(world, 0);
    return hypot(norm(ball.velocity), ball.vertical_speed);
}

/* The angle from the upright at which a ball touches each wire. */
static double wire_angle(void)
{
    return asin(SPACING / (2 * (BALL_RADIUS + WIRE_RADIUS)));
}

TEST(a_ball_on_two_wires_rolls_on_a_smaller_radius)
{
    double incline = 10 * DEGREES;
    carom_world *world = field_of(0, 0.5);
    add_ramp(world, wires_along((carom_vec3[]){{-0.1, 0, 1 + 0.1 * tan(incline)}, {1, 0, 1 - tan(incline)}}, 2));
    double above = (BALL_RADIUS + WIRE_RADIUS) * cos(wire_angle()) / cos(incline);
    add_ball(world, raised_ball(xy(0, 0), xy(0, 0), 1 + above - BALL_RADIUS));
    double energy = measure(world).energy;
    advance(world, 1);
    assert_within(speed_in_space(world), 1.00181, 1e-5);
    assert_within(get_ball(world, 0).position.x, 0.5 * 1.00181 * cos(incline), 1e-5);
    assert_within(speed_in_space(world) / get_ball(world, 0).spin.y, 0.010202, 1e-6);
    assert_within(measure(world).energy, energy, 1e-9);
    carom_destroy_world(world);
}

/* The most by which a ball rises in a level bend of smooth wires. It starts in the bend, at an even speed. */
static double rise_in_a_bend(double speed)
{
    carom_world *world = field_of(0, 0);
    carom_ramp_def def = wires_along((carom_vec3[]){{0, 0, 0.1}, {0.06, 0, 0.1}, {0.06, 0.2, 0.1}}, 3);
    def.bend = 0.06;
    add_ramp(world, def);
    double height = 0.1 + (BALL_RADIUS + WIRE_RADIUS) * cos(wire_angle()) - BALL_RADIUS;
    add_ball(world, raised_ball(xy(0, 0), xy(speed, 0), height));
    advance(world, 0.09 / speed);
    double rise = get_ball(world, 0).height - height;
    advance(world, 0.1 / speed);
    if (rise < 1e-7) {
        assert_within(measure(world).energy / BALL_MASS, 0.7 * speed * speed + 9.81 * height, 1e-5);
    }
    carom_destroy_world(world);
    return rise;
}

TEST(a_bend_of_wires_holds_a_ball_until_the_inner_one_unloads)
{
    assert_within(rise_in_a_bend(0.7142 * 0.995), 0, 1e-7);
    assert_between(rise_in_a_bend(0.7142 * 1.005), 1e-5, 1e-2);
}

/* Sends a ball up the ramp so that it leaves the foot at this speed. */
static carom_world *shot_up_the_ramp(double speed)
{
    double incline = atan2(0.05, 0.3);
    carom_world *world = field_of(SLOPE, 0.5);
    add_ramp(world, ramp_along(CLIMB, 3));
    add_ball(world, pinball(xy(0, -BALL_RADIUS * tan(incline / 2)), xy(0, speed * 1.4 / (cos(incline) + 0.4))));
    return world;
}

TEST(a_ball_loses_a_little_at_the_foot_and_climbs_as_its_energy_allows)
{
    carom_world *world = shot_up_the_ramp(2);
    advance(world, 1e-9);
    assert_within(speed_in_space(world), 2, 1e-8);
    double length = hypot(0.3, 0.05);
    advance(world, 2 * length / (2 + 1.68162) - 1e-3);
    assert_within(speed_in_space(world), 1.68162 + 1e-3 * (4 - 1.68162 * 1.68162) / (2 * length), 1e-5);
    carom_destroy_world(world);
}

TEST(a_weak_shot_comes_back_as_fast_as_it_went_in)
{
    carom_world *world = shot_up_the_ramp(1.07);
    double slowing = 1.08266 * 1.08266 / (2 * hypot(0.3, 0.05));
    advance(world, 2 * 1.07 / slowing - 1e-4);
    assert_within(speed_in_space(world), 1.07 - 1e-4 * slowing, 1e-4);
    advance(world, 1.5);
    assert_true(get_ball(world, 0).position.y < -0.1 && get_ball(world, 0).height == 0);
    carom_destroy_world(world);
}

TEST(a_strong_shot_passes_over_what_lies_beneath_and_trips_what_is_at_its_height)
{
    carom_world *world = shot_up_the_ramp(1.5);
    add_wall(world, round_wall(CAROM_WALL_CIRCLE, xy(0, 0.4), 0.005));
    add_part(world, round_part(CAROM_PART_ROLLOVER, xy(0, 0.45)));
    carom_part_def above = round_part(CAROM_PART_ROLLOVER, xy(0, 0.5));
    above.elevation = 0.05;
    carom_wall_id id = add_part(world, above);
    assert_int_equal(await(world, CAROM_EVENT_ENTER, 1).wall, id);
    assert_within(get_ball(world, 0).height, 0.05, 1e-9);
    assert_int_equal(get_stats(world).wall_hits, 0);
    carom_destroy_world(world);
}

TEST(a_ball_passes_under_the_high_part_of_a_ramp_and_hits_the_side_of_the_low_part)
{
    carom_world *world = field_of(0, 0.1);
    carom_wall_id id = add_ramp(world, ramp_along(CLIMB, 3));
    add_ball(world, pinball(xy(-0.1, 0.5), xy(1, 0)));
    add_ball(world, pinball(xy(-0.1, 0.03), xy(1, 0)));
    carom_event hit = await(world, CAROM_EVENT_WALL, 1);
    assert_true(hit.ball == 1 && hit.wall == id);
    assert_within(hit.time, 0.1 - 0.02 - BALL_RADIUS, 1e-9);
    advance(world, 0.3);
    assert_near(get_ball(world, 0).position, xy(0.2, 0.5), 1e-12);
    carom_destroy_world(world);
}

TEST(a_ball_flies_off_a_ledge_and_bounces)
{
    for (int is_floor = 0; is_floor < 2; is_floor++) {
        carom_world *world = field_of(SLOPE, 0.5);
        if (is_floor) {
            add_floor(world, rectangle((carom_vec2[4]){{0}}, xy(-0.1, 0), xy(0.1, 0.3)), 0.05, false);
        } else {
            add_ramp(world, ramp_along((carom_vec3[]){{0, 0, 0.05}, {0, 0.3, 0.05}}, 2));
        }
        double gain = 9.81 * sin(SLOPE) * 5 / 7;
        add_ball(world, raised_ball(xy(0, 0.1 - 0.005 * gain), xy(0, 0.1 * gain - 1), 0.05));
        carom_event landing = await(world, CAROM_EVENT_LAND, 1);
        assert_within(landing.time, 0.1 + 0.101290, 2e-6);
        assert_within(landing.speed, 0.98727, 1e-5);
        assert_within(get_ball(world, 0).position.y, -0.106987, 2e-6);
        assert_within(get_ball(world, 0).vertical_speed, 0.25 * 0.98727, 1e-5);
        advance(world, 1);
        assert_exactly(get_ball(world, 0).height, 0);
        carom_destroy_world(world);
    }
}

/* It leaves where the cosine of its angle from the upright is 10 / 17, if it does not slip first. */
TEST(a_slow_ball_rolls_round_a_brink_before_it_falls)
{
    carom_world *world = field_of(0, 1000);
    add_floor(world, rectangle((carom_vec2[4]){{0}}, xy(-0.1, -0.1), xy(0, 0.1)), 0.2, false);
    add_ball(world, raised_ball(xy(-0.001, 0), xy(0.005, 0), 0.2));
    await(world, CAROM_EVENT_LAND, 2);
    double cosine = 10.0 / 17;
    carom_ball_def ball = get_ball(world, 0);
    double turning = 9.81 * BALL_RADIUS * cosine; /* the square of its speed then */
    double kept = (ball.velocity.x + 0.4 * ball.spin.y * BALL_RADIUS) / sqrt(turning); /* which a landing keeps */
    assert_within(kept, cosine + 0.4, 0.005);
    carom_destroy_world(world);
}

TEST(a_smooth_spiral_keeps_the_energy_of_a_ball_that_leans_on_its_wall)
{
    carom_vec3 points[14];
    for (int i = 0; i < 14; i++) {
        carom_vec2 corner = polar(0.1, i * PI / 2);
        points[i] = (carom_vec3){corner.x, corner.y, 0.3 - 0.02 * i};
    }
    for (int is_wire = 0; is_wire < 2; is_wire++) {
        carom_world_def def = carom_world_defaults();
        carom_world *world = create(def);
        carom_playfield_def field = carom_playfield_defaults();
        field.slope = 0;
        assert_ok(carom_set_playfield(world, &field));
        carom_ramp_def spiral = is_wire ? wires_along(points, 14) : ramp_along(points, 14);
        spiral.wall_height = CAROM_INHERIT;
        spiral.bend = 1;
        add_ramp(world, spiral);
        add_ball(world, raised_ball(xy(0.09, 0.01), xy(0, 0), 0.3));
        advance(world, 0.8);
        double energy = measure(world).energy;
        while (get_ball(world, 0).height > 0.07) {
            assert_ok(carom_advance_by(world, 0.01));
            assert_between(carom_time(world), 0, 3);
        }
        assert_between(speed_in_space(world), 2, 2.2);
        assert_within(measure(world).energy, energy, 0.005 * energy);
        carom_destroy_world(world);
    }
}

TEST(an_upper_floor_has_its_own_parts_and_a_hole_drops_a_ball_a_level)
{
    carom_world *world = field_of(SLOPE, 0.1);
    add_floor(world, rectangle((carom_vec2[4]){{0}}, xy(-0.1, 0), xy(0.1, 0.5)), 0.05, false);
    add_floor(world, round_wall(CAROM_WALL_CIRCLE, xy(0, 0.1), 0.03), 0.05, true);
    carom_wall_def post = round_wall(CAROM_WALL_CIRCLE, xy(0.05, 0.2), 0.005);
    post.elevation = 0.05;
    carom_wall_id id = add_wall(world, post);
    add_ball(world, raised_ball(xy(0, 0.14), xy(0, 0), 0.05));
    add_ball(world, raised_ball(xy(0.05, 0.3), xy(0, 0), 0.05));
    add_ball(world, pinball(xy(0.05, 0.3), xy(0, 0)));
    advance(world, 1);
    assert_true(get_ball(world, 0).height == 0 && get_ball(world, 1).height == 0.05);
    assert_near(get_ball(world, 1).position, xy(0.05, 0.205 + BALL_RADIUS), 1e-9);
    assert_within(get_ball(world, 2).position.y, 0.3 - 0.5 * 9.81 * sin(SLOPE) * 5 / 7, 1e-9);
    assert_ok(carom_remove_wall(world, id));
    assert_ok(carom_remove_wall(world, 0));
    advance(world, 2);
    assert_exactly(get_ball(world, 1).height, 0);
    carom_destroy_world(world);
}

TEST(a_ball_comes_to_rest_in_a_dip_in_a_cup_and_on_top_of_a_wall)
{
    carom_world *world = field_of(0, 0.3);
    carom_playfield_def field;
    assert_ok(carom_get_playfield(world, &field));
    field.spin_decay = 20;
    field.roll_friction = 0.01;
    assert_ok(carom_set_playfield(world, &field));
    add_ramp(world, ramp_along((carom_vec3[]){{0, -0.1, 0.08}, {0, 0, 0.05}, {0, 0.1, 0.08}}, 3));
    add_floor(world, round_wall(CAROM_WALL_CIRCLE, xy(1, 0), 0.1), 0.05, false);
    add_floor(world, round_wall(CAROM_WALL_CIRCLE, xy(1, 0), 0.01), 0.05, true);
    add_wall(world, round_wall(CAROM_WALL_CIRCLE, xy(2, 0), 0.05));
    add_ball(world, raised_ball(xy(0, 0.05), xy(0, 0), 0.07));
    add_ball(world, raised_ball(xy(1.004, 0.002), xy(0, 0), 0.055));
    add_ball(world, raised_ball(xy(2, 0), xy(0, 0), 0.1));
    settle(world, 10);
    assert_within(get_ball(world, 0).height, 0.05 + BALL_RADIUS * (hypot(1, 0.3) - 1), 1e-6);
    assert_within(get_ball(world, 1).height, 0.05 + sqrt(BALL_RADIUS * BALL_RADIUS - 1e-4) - BALL_RADIUS, 1e-5);
    assert_within(get_ball(world, 2).height, 2 * BALL_RADIUS, 1e-6);
    carom_destroy_world(world);
}

TEST(a_kicker_lifts_a_ball_onto_a_floor)
{
    carom_world *world = field_of(0, 0.1);
    add_floor(world, rectangle((carom_vec2[4]){{0}}, xy(0.05, -0.1), xy(1, 0.1)), 0.05, false);
    carom_part_def kicker = round_part(CAROM_PART_KICKER, xy(0, 0));
    kicker.direction = 0;
    kicker.speed = 0.4;
    kicker.lift = 1.3;
    add_part(world, kicker);
    add_ball(world, pinball(xy(-0.05, 0), xy(0.5, 0)));
    double kicked = await(world, CAROM_EVENT_KICK, 2).time;
    double flight = (1.3 + sqrt(1.3 * 1.3 - 2 * 9.81 * 0.05)) / 9.81;
    assert_within(await(world, CAROM_EVENT_LAND, 2).time, kicked + flight, 1e-7);
    advance(world, kicked + 1);
    assert_exactly(get_ball(world, 0).height, 0.05);
    carom_destroy_world(world);
}

TEST(balls_on_a_ramp_hit_each_other_in_space)
{
    carom_world *world = field_of(0, 0);
    add_ramp(world, ramp_along((carom_vec3[]){{0, 0, 0.1}, {0.8, 0, 0.7}}, 2));
    for (int i = 0; i < 2; i++) {
        carom_ball_def ball = ball_of(BALL_RADIUS, BALL_MASS, xy(0.4 + 0.08 * i, 0), xy(i == 0 ? 0.8 : 0, 0));
        ball.height = 0.4 + 0.06 * i + 0.25 * BALL_RADIUS;
        ball.vertical_speed = i == 0 ? 0.6 : 0;
        ball.restitution = 1;
        add_ball(world, ball);
    }
    carom_event hit = await(world, CAROM_EVENT_BALL, 1);
    assert_within(hit.time, 0.1 - 2 * BALL_RADIUS, 1e-9);
    assert_within(hit.speed, 1, 1e-9);
    assert_within(speed_in_space(world), 0.6 * 9.81 * hit.time, 1e-9);
    carom_destroy_world(world);
}

TEST(a_magnet_speeds_a_ball_by_its_potential_and_holds_it_until_it_is_let_go)
{
    carom_part_def magnet = round_part(CAROM_PART_MAGNET, xy(0, 0));
    magnet.pressed = true;
    carom_part_def undamped = magnet;
    undamped.damping = 0;
    carom_world *world = field_of(0, 0);
    add_part(world, undamped);
    add_part(world, round_part(CAROM_PART_ROLLOVER, xy(BALL_RADIUS + 0.003, 0)));
    add_ball(world, pinball(xy(-0.1, 0), xy(0.5, 0)));
    await(world, CAROM_EVENT_ENTER, 1);
    double depth = 25 * sqrt(5) / 16 * magnet.strength * magnet.radius / 6;
    assert_within(get_ball(world, 0).velocity.x, sqrt(0.25 + 2 * depth), 1e-3);
    advance(world, 0.5);
    assert_within(get_ball(world, 0).velocity.x, 0.5, 1e-3);
    carom_destroy_world(world);

    world = playfield_world(NULL);
    carom_wall_id id = add_part(world, magnet);
    add_ball(world, pinball(xy(0.01, 0.1), xy(0, -0.5)));
    settle(world, 10);
    double sag = 9.81 * sin(6 * DEGREES) * magnet.radius / (25 * sqrt(5) / 16 * magnet.strength);
    assert_near(get_ball(world, 0).position, xy(0, -sag), 0.01 * sag);
    assert_ok(carom_release(world, id));
    assert_ok(carom_advance_by(world, 1));
    assert_within(get_ball(world, 0).velocity.y, -9.81 * sin(6 * DEGREES) * 5 / 7, 1e-4);
    carom_destroy_world(world);
}

TEST(what_cannot_be_built_is_refused_with_its_cause)
{
    carom_world *world = bare_world();
    carom_ramp_def def = ramp_along(CLIMB, 3);
    assert_refused(world, carom_add_ramp(world, &def, NULL), CAROM_INVALID, "a ramp needs a playfield");
    carom_destroy_world(world);

    world = field_of(SLOPE, 0.1);
    static const struct {
        carom_vec3 last;
        const char *cause;
    } FAULTS[] = {{{0.001, 0, 0}, "points[1]: the ramp turns too sharply"},
                  {{0, 0, 0}, "points[1]: the ramp turns too sharply"},
                  {{0, 0.1, 0}, "points[2] must lie apart"},
                  {{0, 0.11, 1}, "60 degrees"},
                  {{0, 0.2, -1}, "points[2]: z"},
                  {{NAN, 0.2, 0}, "points[2]: x and y"}};
    for (size_t i = 0; i < LENGTH(FAULTS); i++) {
        carom_vec3 points[] = {{0, 0, 0}, {0, 0.1, 0}, FAULTS[i].last};
        def = ramp_along(points, 3);
        assert_refused(world, carom_add_ramp(world, &def, NULL), CAROM_INVALID, FAULTS[i].cause);
    }
    assert_int_equal(carom_wall_count(world), 0);
    carom_wall_id id = add_ramp(world, ramp_along(CLIMB, 3));
    carom_ball_def under = pinball(xy(0, 0.12), xy(0, 0));
    assert_refused(world, carom_add_ball(world, &under, NULL), CAROM_NO_ROOM, "give it a height");
    assert_refused(world, carom_set_playfield(world, NULL), CAROM_INVALID, "ramps");
    assert_refused(world, carom_steer_wall(world, id, 1, 0, 0), CAROM_INVALID, "ramp");
    assert_ok(carom_remove_wall(world, id));
    assert_ok(carom_set_playfield(world, NULL));
    carom_destroy_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_on_two_wires_rolls_on_a_smaller_radius),
        cmocka_unit_test(a_bend_of_wires_holds_a_ball_until_the_inner_one_unloads),
        cmocka_unit_test(a_ball_loses_a_little_at_the_foot_and_climbs_as_its_energy_allows),
        cmocka_unit_test(a_weak_shot_comes_back_as_fast_as_it_went_in),
        cmocka_unit_test(a_strong_shot_passes_over_what_lies_beneath_and_trips_what_is_at_its_height),
        cmocka_unit_test(a_ball_passes_under_the_high_part_of_a_ramp_and_hits_the_side_of_the_low_part),
        cmocka_unit_test(a_ball_flies_off_a_ledge_and_bounces),
        cmocka_unit_test(a_slow_ball_rolls_round_a_brink_before_it_falls),
        cmocka_unit_test(a_smooth_spiral_keeps_the_energy_of_a_ball_that_leans_on_its_wall),
        cmocka_unit_test(an_upper_floor_has_its_own_parts_and_a_hole_drops_a_ball_a_level),
        cmocka_unit_test(a_ball_comes_to_rest_in_a_dip_in_a_cup_and_on_top_of_a_wall),
        cmocka_unit_test(a_kicker_lifts_a_ball_onto_a_floor),
        cmocka_unit_test(balls_on_a_ramp_hit_each_other_in_space),
        cmocka_unit_test(a_magnet_speeds_a_ball_by_its_potential_and_holds_it_until_it_is_let_go),
        cmocka_unit_test(what_cannot_be_built_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
