#include "draw/framing.h"
#include "draw/painter.h"
#include "draw/speeds.h"
#include "draw/tethers.h"
#include "draw/world_layers.h"
#include "games/base/wall_shape.h"
#include "support/testing.h"

#include <carom/scene.h>

#include <stdlib.h>
#include <string.h>

#define BOX "'bounds': {'min': [0, 0], 'max': [100, 100]}"
#define TORUS "'bounds': {'min': [0, 0], 'max': [100, 100], 'periodic': true}"

/* The box fills the screen, at ten points to the unit. */
static const camera VIEW = {{{0, 0}, {1000, 1000}}, {50, 50}, 10, false};

typedef struct easel {
    carom_world *world;
    painter artist;
    draw_list list;
} easel;

static easel *set_up(const char *scene)
{
    char json[1000];
    size_t length = strlen(scene);
    for (size_t i = 0; i < length; i++) {
        json[i] = (char)(scene[i] == '\'' ? '"' : scene[i]);
    }
    easel *work = calloc(1, sizeof *work);
    assert_non_null(work);
    assert_int_equal(carom_parse_scene(json, length, NULL, NULL, &work->world, NULL), CAROM_OK);
    assert_true(painter_begin(&work->artist, work->world, NO_WISHES));
    return work;
}

static void paint_at(easel *work, double time)
{
    assert_int_equal(carom_advance_to(work->world, time), CAROM_OK);
    assert_true(painter_watch(&work->artist, work->world));
    list_begin(&work->list, 1000, 1000, COLOR_BACKGROUND);
    draw_world(&work->list, &VIEW, &work->artist, work->world);
}

static void tear_down(easel *work)
{
    list_free(&work->list);
    painter_free(&work->artist);
    carom_destroy_world(work->world);
    free(work);
}

/* The box round the middle lines of all streaks, and their length. */
static rect streak_extent(const draw_list *list, double *length)
{
    rect extent = no_rect();
    *length = 0;
    for (size_t i = 0; i < list->items.count; i++) {
        const draw_item *item = &list->items.items[i];
        for (size_t j = item->first; item->kind == ITEM_STREAK && j < item->first + item->count; j++) {
            extent = joined(extent, square_around(list->points.items[j], 0));
            *length += j > item->first ? distance(list->points.items[j - 1], list->points.items[j]) : 0;
        }
    }
    return extent;
}

TEST(balls_are_drawn_where_they_are_with_their_spin_and_mass)
{
    easel *work = set_up("{" BOX ", 'balls': [{'position': [20, 30], 'velocity': [10, 0], 'radius': 2, 'spin': 1},"
                         "{'position': [80, 80], 'radius': 2, 'mass': 30}]}");
    paint_at(work, 0.5);
    assert_int_equal(work->list.balls.count, 2);
    const drawn_ball *light = &work->list.balls.items[0];
    const drawn_ball *heavy = &work->list.balls.items[1];
    assert_true(light->x == 250 && light->y == 700 && light->radius == 20);
    assert_true(light->marked);
    assert_within(light->angle, -0.5, 1e-6);
    assert_true(light->core == 0 && heavy->core > 0.5);
    assert_true(light->paint == mass_color(0) && heavy->paint == mass_color(1));

    work->artist.looks.colors = COLOR_BY_SPEED;
    paint_at(work, 0.5);
    assert_true(work->list.balls.items[1].paint == speed_color(0) && work->list.balls.items[0].paint != speed_color(0));
    tear_down(work);
}

TEST(a_ball_on_the_corner_of_a_periodic_box_shows_four_times)
{
    easel *work =
        set_up("{" TORUS ", 'balls': [{'position': [1, 99], 'radius': 3}, {'position': [50, 50], 'radius': 3}]}");
    paint_at(work, 0);
    assert_int_equal(work->list.balls.count, 5);
    tear_down(work);
}

TEST(a_trail_turns_exactly_at_the_hit_between_two_frames)
{
    easel *work = set_up("{" BOX ", 'balls': [{'position': [80, 20], 'velocity': [30, 40], 'radius': 5}]}");
    paint_at(work, 0.37);
    paint_at(work, 0.8);
    double length = 0;
    assert_within(streak_extent(&work->list, &length).max.x, 950, 1e-6);
    assert_within(length, 500 * USUAL_TRAIL, 1e-6);
    tear_down(work);
}

TEST(a_trail_wraps_round_and_does_not_cross_the_box)
{
    easel *work = set_up("{" TORUS ", 'balls': [{'position': [90, 50], 'velocity': [40, 0], 'radius': 2}]}");
    paint_at(work, 0.2);
    paint_at(work, 0.4);
    double length = 0;
    rect extent = streak_extent(&work->list, &length);
    assert_within(length, 2 * 160, 1e-6);
    assert_within(extent.min.x, -100, 1e-6);
    assert_within(extent.max.x, 1060, 1e-6);
    tear_down(work);
}

TEST(trails_stay_with_their_balls_when_one_is_removed)
{
    easel *work = set_up("{" BOX ", 'balls': [{'position': [10, 10], 'velocity': [10, 0], 'radius': 2},"
                         "{'position': [10, 90], 'velocity': [10, 0], 'radius': 2}]}");
    paint_at(work, 0.2);
    assert_int_equal(carom_remove_ball(work->world, 0), CAROM_OK);
    paint_at(work, 0.4);
    double length = 0;
    rect extent = streak_extent(&work->list, &length);
    assert_true(extent.min.y == 100 && extent.max.y == 100);
    assert_within(length, 40, 1e-9);
    tear_down(work);
}

static double area_under_curve(const speed_spread *spread, int power)
{
    double step = spread->top_speed / 1000;
    double sum = 0;
    for (int i = 0; i < 4000; i++) {
        sum += pow((i + 0.5) * step, power) * equilibrium_density(spread, (i + 0.5) * step) * step;
    }
    return sum;
}

TEST(a_mixed_gas_settles_on_its_own_curve_and_not_on_that_of_one_mass)
{
    easel *work = set_up("{" BOX ", 'spawn': [{'count': 600, 'radius': 0.7, 'mass': 1, 'speed': 30, 'seed': 1},"
                         "{'count': 600, 'radius': 0.7, 'mass': 16, 'speed': 1, 'seed': 2}]}");
    enum {
        LOOKS = 20
    };
    double mean[MOST_SPEED_BINS] = {0};
    speed_spread spread;
    for (int look = 0; look < LOOKS; look++) {
        paint_at(work, 10 + 0.25 * look);
        spread = measure_speeds(&work->artist.now);
        for (size_t i = 0; i < spread.bin_count; i++) {
            mean[i] += spread.density[i] / LOOKS;
        }
    }
    double temperature = (900 + 16) / 4.0;
    assert_within(spread.temperature, temperature, 1e-6);
    assert_within(area_under_curve(&spread, 0), 1, 1e-4);
    assert_within(area_under_curve(&spread, 2), temperature * (1 + 1 / 16.0), 0.1);

    speed_spread one_mass = {.temperature = temperature, .classes = {{1, 8.5}}};
    double width = spread.top_speed / (double)spread.bin_count;
    double miss = 0;
    double naive_miss = 0;
    for (size_t i = 0; i < spread.bin_count; i++) {
        miss += fabs(mean[i] - equilibrium_density(&spread, ((double)i + 0.5) * width)) * width;
        naive_miss += fabs(mean[i] - equilibrium_density(&one_mass, ((double)i + 0.5) * width)) * width;
    }
    assert_between(miss, 0, 0.06);
    assert_between(naive_miss, 0.4, 2);
    tear_down(work);
}

TEST(the_drift_of_a_periodic_gas_is_not_heat)
{
    easel *work = set_up("{" TORUS ", 'balls': [{'position': [20, 20], 'velocity': [100, 2], 'radius': 1},"
                         "{'position': [50, 50], 'velocity': [100, -2], 'radius': 1}]}");
    assert_within(measure_speeds(&work->artist.now).temperature, 2, 1e-12);
    tear_down(work);
}

TEST(a_long_history_stays_bounded_and_whole)
{
    easel *work = set_up("{" BOX ", 'balls': [{'position': [50, 50], 'velocity': [3, 4], 'radius': 1, 'mass': 2}]}");
    const history *log = &work->artist.log;
    for (int frame = 1; frame <= 9000; frame++) {
        assert_int_equal(carom_advance_to(work->world, frame / 60.0), CAROM_OK);
        assert_true(painter_watch(&work->artist, work->world));
    }
    assert_in_range(log->count, MOST_READINGS / 2, MOST_READINGS);
    assert_true(log->readings[0].time == 0 && log->readings[log->count - 1].time == 150);
    for (size_t i = 1; i < log->count; i++) {
        assert_between(log->readings[i].time - log->readings[i - 1].time, 1e-3, 2 * log->interval);
        assert_within(log->readings[i].values[TOTAL_ENERGY], 25, 1e-12);
    }
    tear_down(work);
}

TEST(a_concave_zone_is_cut_to_the_screen_and_keeps_its_notch)
{
    easel *work = set_up("{'zones': [{'points': [[-1e6, 20], [80, 20], [80, 80], [50, 50], [20, 80], [-1e6, 80]]}]}");
    paint_at(work, 0);
    double area = 0;
    for (size_t i = 0; i < work->list.items.count; i++) {
        const draw_item *item = &work->list.items.items[i];
        for (size_t k = 0; item->kind == ITEM_POLYGON && item->is_intricate && k < item->count; k++) {
            const point *corners = work->list.points.items + item->first;
            area += dot(across(corners[k]), corners[(k + 1) % item->count]) / 2;
        }
    }
    assert_within(fabs(area), 802 * 600 - 600 * 300 / 2.0, 1e-3); /* it is cut two points off the screen */
    assert_int_equal(work->artist.now.walls.count, 0);
    tear_down(work);
}

TEST(a_slack_rope_sags_until_it_is_as_long_as_it_should_be)
{
    easel *work = set_up("{'gravity': [0, -1], 'balls': [{'position': [40, 50], 'radius': 1}], "
                         "'tethers': [{'ball': 0, 'anchor': [60, 50], 'length': 30}]}");
    carom_tether_def rope;
    point line[TETHER_POINTS];
    assert_int_equal(carom_get_tether(work->world, 0, &rope), CAROM_OK);
    assert_true(trace_tether(&work->artist.now, &rope, line));
    double length = 0;
    for (size_t i = 1; i < TETHER_POINTS; i++) {
        length += distance(line[i - 1], line[i]);
    }
    assert_within(length, 30, 0.03);
    assert_true(line[TETHER_POINTS / 2].y < 45);
    tear_down(work);
}

TEST(a_trail_does_not_join_the_ends_of_a_portal)
{
    easel *work = set_up(
        "{'balls': [{'position': [10, 20], 'velocity': [20, 0], 'radius': 1}], 'zones': ["
        "{'center': [20, 20], 'radius': 3, 'portal': 'out'}, {'name': 'out', 'center': [60, 80], 'radius': 3}]}");
    for (int frame = 1; frame <= 5; frame++) {
        paint_at(work, 0.1 * frame);
    }
    size_t streaks = 0;
    for (size_t i = 0; i < work->list.items.count; i++) {
        const draw_item *item = &work->list.items.items[i];
        streaks += item->kind == ITEM_STREAK;
        for (size_t k = 0; item->kind == ITEM_STREAK && k < item->count; k++) {
            assert_within(work->list.points.items[item->first + k].y, 200, 1e-6);
        }
    }
    assert_int_equal(streaks, 1);
    tear_down(work);
}

TEST(the_frame_holds_a_route_and_the_swing_of_a_pendulum)
{
    easel *work =
        set_up("{'gravity': [0, -1], 'balls': [{'position': [10, 0], 'radius': 1}], 'tethers': [{'ball': 0, 'anchor': "
               "[0, 0]}], "
               "'zones': [{'center': [0, 0], 'radius': 2, 'path': {'points': [[0, 0], [30, 5]], 'speed': 1}}]}");
    rect area = occupied_area(work->world);
    assert_within(distance(area.min, (point){-11, -11}) + distance(area.max, (point){32, 7}), 0, 1e-12);
    tear_down(work);
}

/* The sizes of the balls that were drawn, in order. Returns how many there are. */
static size_t drawn_radii(const easel *work, double radii[2])
{
    assert_true(work->list.balls.count <= 2);
    for (size_t i = 0; i < work->list.balls.count; i++) {
        radii[i] = work->list.balls.items[i].radius;
    }
    return work->list.balls.count;
}

TEST(a_ball_in_the_air_is_larger_and_over_the_others_and_is_seen_to_leave)
{
    easel *work = set_up("{" BOX ", 'table': {'jumps': true}, 'balls': ["
                         "{'position': [90, 50], 'radius': 2, 'height': 14, 'velocity': [10, 0]},"
                         "{'position': [90, 51], 'radius': 2}]}");
    double radii[2] = {0};
    paint_at(work, 0);
    assert_int_equal(drawn_radii(work, radii), 2);
    assert_exactly(radii[0], 20);
    assert_exactly(radii[1], 30);

    /* It crosses the bounds after a second. The world forgets it, as it does where a referee takes the events. */
    event_list taken = {0};
    assert_int_equal(carom_advance_to(work->world, 1.01), CAROM_OK);
    assert_true(take_events_into(&taken, work->world));
    assert_int_equal(carom_advance_to(work->world, 1.02), CAROM_OK);
    assert_true(painter_watch_after(&work->artist, work->world, &taken));
    paint_at(work, 1.02);
    assert_int_equal(carom_ball_count(work->world), 1);
    assert_int_equal(drawn_radii(work, radii), 2);
    assert_within(work->list.balls.items[0].x, 1002, 1e-3);
    paint_at(work, 1 + 2 * FALLING_SECONDS);
    assert_int_equal(drawn_radii(work, radii), 1);
    free(taken.items);
    tear_down(work);
}

/* The index of the item that holds the ball at this x in the world. */
static size_t item_of_ball(const draw_list *list, double x, double *radius)
{
    for (size_t i = 0; i < list->items.count; i++) {
        const draw_item *item = &list->items.items[i];
        for (size_t k = 0; item->kind == ITEM_BALLS && k < item->count; k++) {
            if (fabs(list->balls.items[item->first + k].x - 10 * x) < 0.01) {
                *radius = list->balls.items[item->first + k].radius;
                return i;
            }
        }
    }
    fail_msg("no ball at %g", x);
    return 0;
}

/* Whether an item is a polygon that covers a place in the world, by the even-odd rule. */
static bool covers(const draw_list *list, size_t index, point place)
{
    const draw_item *item = &list->items.items[index];
    return item->kind == ITEM_POLYGON &&
           depth_in_polygon(list->points.items + item->first, item->count, to_screen(&VIEW, place)) > 0;
}

static size_t count_covers(const draw_list *list, size_t first, point place)
{
    size_t count = 0;
    for (size_t i = first; i < list->items.count; i++) {
        count += covers(list, i, place);
    }
    return count;
}

TEST(ramps_and_floors_cover_the_balls_under_them_and_not_those_on_them)
{
    easel *work =
        set_up("{" BOX ", 'playfield': {}, 'ramps': [{'points': [[20, 5, 0], [20, 95, 18]], 'width': 8}],"
               "'zones': [{'points': [[50, 10], [90, 10], [90, 90], [50, 90]], 'floor': true, 'elevation': 9},"
               "{'center': [70, 70], 'radius': 8, 'hole': true, 'elevation': 9}],"
               "'balls': [{'position': [19, 80.5], 'radius': 2}, {'position': [21, 55], 'radius': 2, 'height': 10.1},"
               "{'position': [60, 30], 'radius': 2}, {'position': [80, 30], 'radius': 2, 'height': 9}]}");
    paint_at(work, 0);
    const draw_list *list = &work->list;
    double low = 0;
    double high = 0;
    assert_int_equal(count_covers(list, item_of_ball(list, 19, &low), (point){19, 80.5}), 1);
    size_t rider = item_of_ball(list, 21, &high);
    for (int step = -2; step <= 2; step++) {
        assert_int_equal(count_covers(list, rider, (point){21, 55 + step * high / 20}), 0);
    }
    assert_true(low == 20 && high > 1.2 * low);
    size_t glass = item_of_ball(list, 60, &low);
    while (!covers(list, glass, (point){60, 30})) {
        assert_true(++glass < list->items.count);
    }
    assert_true(glass < item_of_ball(list, 80, &high) && opacity_of(list->items.items[glass].paint) < 0.8);
    assert_false(covers(list, glass, (point){71, 68}));
    tear_down(work);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(balls_are_drawn_where_they_are_with_their_spin_and_mass),
        cmocka_unit_test(a_ball_on_the_corner_of_a_periodic_box_shows_four_times),
        cmocka_unit_test(a_trail_turns_exactly_at_the_hit_between_two_frames),
        cmocka_unit_test(a_trail_wraps_round_and_does_not_cross_the_box),
        cmocka_unit_test(trails_stay_with_their_balls_when_one_is_removed),
        cmocka_unit_test(a_mixed_gas_settles_on_its_own_curve_and_not_on_that_of_one_mass),
        cmocka_unit_test(the_drift_of_a_periodic_gas_is_not_heat),
        cmocka_unit_test(a_long_history_stays_bounded_and_whole),
        cmocka_unit_test(a_concave_zone_is_cut_to_the_screen_and_keeps_its_notch),
        cmocka_unit_test(a_slack_rope_sags_until_it_is_as_long_as_it_should_be),
        cmocka_unit_test(a_trail_does_not_join_the_ends_of_a_portal),
        cmocka_unit_test(a_ball_in_the_air_is_larger_and_over_the_others_and_is_seen_to_leave),
        cmocka_unit_test(the_frame_holds_a_route_and_the_swing_of_a_pendulum),
        cmocka_unit_test(ramps_and_floors_cover_the_balls_under_them_and_not_those_on_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
