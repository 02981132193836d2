/* The least elevation of the cue, against closed forms and a scan that moves a solid cue up in small steps. */
#include "hall.h"

#define LENGTH_OF_CUE (51.4 * RADIUS)
#define TIP (0.2275 * RADIUS)
#define BUTT (0.525 * RADIUS)
#define RAIL_TOP (pool_def().cushion_height + 0.14 * RADIUS)

static double least_elevation(const carom_world *world, carom_strike cue)
{
    double elevation = -1;
    assert_ok(carom_least_elevation(world, 0, &cue, &elevation));
    return elevation;
}

static void put(carom_world *world, carom_vec2 place)
{
    carom_ball_def ball = pool_ball(place, xy(0, 0));
    assert_ok(carom_add_ball(world, &ball, NULL));
}

static double cue_radius(double from_tip)
{
    return TIP + (BUTT - TIP) * from_tip / LENGTH_OF_CUE;
}

TEST(a_cue_is_level_on_open_cloth_and_rises_over_a_ball_behind)
{
    carom_world *world = open_cloth(pool_def());
    put(world, xy(0, 0));
    put(world, xy(-0.3, 0));
    assert_within(least_elevation(world, stroke(1, 0, 0, 0)), asin((RADIUS + cue_radius(0.3 - RADIUS)) / 0.3), 1e-12);
    assert_true(least_elevation(world, stroke(1, PI, 0, 0)) == 0);
    assert_true(least_elevation(world, stroke(1, PI / 2, 0, 0)) == 0);

    /* The player's right is -y. */
    assert_ok(carom_set_ball_position(world, 1, -0.3, -1.5 * RADIUS));
    double reach = RADIUS + cue_radius(0.3 - sqrt(1 - 0.4 * 0.4) * RADIUS);
    assert_within(least_elevation(world, stroke(1, 0, 0.4, 0)), asin(sqrt(reach * reach - pow(1.1 * RADIUS, 2)) / 0.3),
                  1e-12);
    assert_true(least_elevation(world, stroke(1, 0, -0.4, 0)) == 0);
    carom_destroy_world(world);
}

TEST(a_cue_rests_on_the_rail_and_on_the_back_of_a_pocket)
{
    carom_world *world = railed_table(pool_def());
    put(world, xy(0.6, 0.2));
    double rise = RAIL_TOP - RADIUS;
    double distance = hypot(0.2, rise);
    assert_within(least_elevation(world, stroke(1, PI / 2, 0, 0)),
                  atan2(rise, 0.2) + asin(cue_radius(distance - RADIUS) / distance), 1e-12);
    assert_true(least_elevation(world, stroke(1, -PI / 2, 0, 0)) == 0); /* that rail is beyond the butt */
    assert_ok(carom_set_ball_position(world, 0, 0.1, 1.27));
    assert_within(least_elevation(world, stroke(1, 0, 0, 0)), (rise + cue_radius(0.2)) / 0.233, 0.1 * DEGREE);
    carom_destroy_world(world);
}

TEST(a_cue_that_cannot_fit_is_refused)
{
    carom_table_def table = pool_def();
    table.jumps = true;
    carom_world *world = open_cloth(table);
    carom_strike cue = stroke(1, 0, 0, -0.5);
    double elevation = 0;
    put(world, xy(0, 0));
    put(world, xy(-2 * RADIUS, 0));
    assert_within(least_elevation(world, cue),
                  asin((1.5 * RADIUS + cue_radius((2 - sqrt(0.75)) * RADIUS)) / (2 * RADIUS)), 1e-12);
    carom_ball_def above = pool_ball(xy(-RADIUS, 0), xy(0, 0));
    above.height = 2 * RADIUS;
    assert_ok(carom_add_ball(world, &above, NULL));
    assert_fails(carom_least_elevation(world, 0, &cue, &elevation), CAROM_NO_ROOM, "does not fit");
    assert_fails(carom_least_elevation(world, 7, &cue, &elevation), CAROM_NOT_FOUND, "7");
    assert_fails(carom_least_elevation(world, 0, &cue, NULL), CAROM_INVALID, "elevation");
    cue.top = -0.9;
    assert_fails(carom_least_elevation(world, 0, &cue, &elevation), CAROM_INVALID, "miscue");
    carom_destroy_world(world);
}

enum {
    BALLS = 8,
    STEPS_ALONG = 1500
};

static const carom_vec2 CORNER = {0.5, 0.9};
static const carom_vec2 PEG = {0.25, 0.45};
static const double PEG_RADIUS = 0.04;

/* The least gap between anything and a row of spheres that fills the cue. */
static double gap_of_cue(const carom_vec2 *balls, carom_strike cue, double elevation)
{
    double tip = RADIUS * sqrt(1 - cue.side * cue.side - cue.top * cue.top);
    double gap = INFINITY;
    for (int i = 0; i <= STEPS_ALONG; i++) {
        double from_tip = LENGTH_OF_CUE * i / STEPS_ALONG;
        double behind = (tip + from_tip) * cos(elevation) - cue.top * RADIUS * sin(elevation);
        double x = balls[0].x - behind * cos(cue.aim) + cue.side * RADIUS * sin(cue.aim);
        double y = balls[0].y - behind * sin(cue.aim) - cue.side * RADIUS * cos(cue.aim);
        double z = RADIUS + (tip + from_tip) * sin(elevation) + cue.top * RADIUS * cos(elevation);
        double to_wall =
            fmin(fmin(fmin(x, CORNER.x - x), fmin(y, CORNER.y - y)), hypot(x - PEG.x, y - PEG.y) - PEG_RADIUS);
        double nearest = fmin(z, hypot(fmax(to_wall, 0), fmax(z - RAIL_TOP, 0)));
        for (int k = 1; k < BALLS && z < 3 * RADIUS; k++) {
            double dx = x - balls[k].x;
            double dy = y - balls[k].y;
            nearest = fmin(nearest, sqrt(dx * dx + dy * dy + (z - RADIUS) * (z - RADIUS)) - RADIUS);
        }
        gap = fmin(gap, nearest - cue_radius(from_tip));
        if (gap < -0.001 || z > 3 * RADIUS) {
            break;
        }
    }
    return gap;
}

TEST(the_cue_fits_at_the_least_elevation_and_at_none_below)
{
    const double tolerance = 0.0003;
    uint64_t seed = stirred(17);
    int steep = 0;
    for (int trial = 0; trial < 400; trial++) {
        carom_world *world = boxed_cloth(pool_def(), CORNER);
        carom_wall_def peg = carom_wall_defaults();
        peg.shape = CAROM_WALL_CIRCLE;
        peg.center = PEG;
        peg.radius = PEG_RADIUS;
        assert_ok(carom_add_wall(world, &peg, NULL));
        carom_vec2 balls[BALLS];
        for (int k = 0; k < BALLS; k++) {
            double x = draw(&seed, RADIUS, CORNER.x - RADIUS);
            put(world, xy(x, draw(&seed, RADIUS, CORNER.y - RADIUS)));
        }
        for (int k = 0; k < BALLS; k++) {
            balls[k] = get_ball(world, k).position;
        }
        carom_vec2 tip = draw_vector(&seed, 0, 0.5);
        carom_strike cue = stroke(1, draw(&seed, -PI, PI), tip.x, tip.y);
        double least = least_elevation(world, cue);
        assert_true(gap_of_cue(balls, cue, least) > -tolerance);
        for (int step = 0; least > 0 && step <= 40; step++) {
            assert_true(gap_of_cue(balls, cue, least * step / 40) < tolerance);
        }
        steep += least > 15 * DEGREE;
        carom_destroy_world(world);
    }
    assert_true(steep > 40);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cue_is_level_on_open_cloth_and_rises_over_a_ball_behind),
        cmocka_unit_test(a_cue_rests_on_the_rail_and_on_the_back_of_a_pocket),
        cmocka_unit_test(a_cue_that_cannot_fit_is_refused),
        cmocka_unit_test(the_cue_fits_at_the_least_elevation_and_at_none_below),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
