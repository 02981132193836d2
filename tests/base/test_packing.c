#include "packing/geometry.h"
#include "support/allocator.h"
#include "support/testing.h"

#include <string.h>

enum {
    MOST = 2000
};

static disc discs[MOST];
static disc before[MOST];

/* The obstacles of these tests: one circle, solid or hollow, and one endless upright wall. */
typedef struct scenery {
    vec2 center;
    double radius; /* 0: no circle */
    bool hollow, has_wall;
    double wall_x;
    size_t searches;
} scenery;

static size_t find_scenery(void *context, const disc *subject, double margin, obstacle *found, size_t capacity)
{
    scenery *scene = context;
    scene->searches++;
    size_t count = 0;
    assert_true(capacity >= 2);
    vec2 offset = vec2_sub(subject->position, scene->center);
    double distance = vec2_length(offset);
    double side = scene->hollow && distance < scene->radius ? -1 : 1;
    found[count] = (obstacle){distance > 0 ? vec2_scale(offset, side / distance) : (vec2){1, 0},
                              side * (distance - scene->radius) - subject->radius};
    count += scene->radius > 0 && found[count].gap < margin;
    double beside = subject->position.x - scene->wall_x;
    found[count] = (obstacle){{beside < 0 ? -1 : 1, 0}, fabs(beside) - subject->radius};
    return count + (scene->has_wall && found[count].gap < margin);
}

static packing_space box_space(double width, double height, bool periodic)
{
    box area = {{0, 0}, {width, height}};
    return (packing_space){.confined = !periodic, .periodic = periodic, .region = area, .period = area};
}

static packing_space with_scenery(packing_space space, scenery *scene)
{
    space.find_obstacles = find_scenery;
    space.context = scene;
    return space;
}

/* Makes discs on one spot, and returns their area. */
static double make_discs(size_t count, double low, double high, vec2 spot)
{
    random_state random = random_seeded(count);
    double area = 0;
    for (size_t i = 0; i < count; i++) {
        discs[i] = (disc){spot, random_between(&random, low, high), 1, CAROM_ALL_LAYERS, 0};
        area += disc_area(discs[i].radius);
    }
    return area;
}

/* By brute force. `allowed` is the overlap, in radii. */
static void check_apart(const packing_space *space, size_t count, double allowed)
{
    for (size_t i = 0; i < count; i++) {
        const disc *a = &discs[i];
        assert_true(!space->periodic || box_holds(space->period, a->position));
        assert_true(!space->confined || box_holds(box_grow(space->region, (allowed - 1) * a->radius), a->position));
        assert_true(clear_of_obstacles(space, a, -allowed * a->radius));
        for (const disc *b = discs; b < a; b++) {
            vec2 offset = offset_between(space, a->position, b->position);
            double least = a->radius + b->radius - allowed * lesser(a->radius, b->radius);
            if (!(vec2_dot(offset, offset) >= least * least) && discs_collide(a, b)) {
                fail_msg("disc %zu overlaps another by %g", i, least - vec2_length(offset));
            }
        }
    }
}

static carom_status scatter(packing_space space, size_t count)
{
    memory heap = {0};
    random_state random = random_seeded(7);
    carom_status status = crm_scatter_discs(&heap, &space, &random, discs, count);
    assert_int_equal(heap.used, 0);
    check_apart(&space, status == CAROM_OK ? count : 0, 0);
    return status;
}

static carom_status separate(packing_space space, size_t count)
{
    memory heap = {0};
    memcpy(before, discs, sizeof discs);
    carom_status status = crm_separate_discs(&heap, &space, discs, count);
    assert_int_equal(heap.used, 0);
    check_apart(&space, status == CAROM_OK ? count : 0, 2e-10);
    return status;
}

static const packing_space PLANE = {0};

TEST(scattering_reaches_high_densities)
{
    const struct {
        size_t count;
        double low, high, fraction;
    } cases[] = {{1, 1, 1, 0.15},    {20, 1, 1, 0.75},        {1000, 1, 1, 0.3},     {1000, 1, 1, 0.79},
                 {2000, 1, 1, 0.85}, {500, 1e-9, 1e-9, 0.75}, {500, 1e9, 1e9, 0.75}, {1000, 1, 2, 0.8},
                 {60, 8, 15, 0.78},  {1000, 0.01, 1, 0.8}};
    for (size_t i = 0; i < 2 * LENGTH(cases); i++) {
        size_t count = cases[i / 2].count;
        double side =
            sqrt(make_discs(count, cases[i / 2].low, cases[i / 2].high, (vec2){0, 0}) / cases[i / 2].fraction);
        assert_int_equal(scatter(box_space(side, side, i % 2), count), CAROM_OK);
    }
}

TEST(scattering_fills_a_box_that_fits_exactly)
{
    make_discs(9, 1, 1, (vec2){0, 0});
    assert_int_equal(scatter(box_space(2, 2, false), 1), CAROM_OK);
    assert_int_equal(scatter(box_space(2, 18, false), 9), CAROM_OK);
    assert_int_equal(scatter(box_space(6, 6, false), 9), CAROM_OK);
}

TEST(scattering_is_even_and_has_no_rows)
{
    double side = sqrt(make_discs(MOST, 1, 1, (vec2){0, 0}) / 0.6);
    assert_int_equal(scatter(box_space(side, side, true), MOST), CAROM_OK);
    int counts[4][4] = {{0}};
    vec2 order = {0, 0}; /* sixfold: as long as the number of bonds in a honeycomb */
    double bonds = 0;
    double path = 0;
    for (size_t i = 0; i < MOST; i++) {
        counts[(int)(4 * discs[i].position.x / side)][(int)(4 * discs[i].position.y / side)]++;
        for (size_t k = 0; k < i; k++) {
            vec2 offset = vec2_sub(discs[i].position, discs[k].position);
            path += k + 1 == i ? vec2_length(offset) : 0;
            if (vec2_length(offset) < 2.8) {
                double angle = 6 * atan2(offset.y, offset.x);
                order = vec2_add(order, (vec2){cos(angle), sin(angle)});
                bonds++;
            }
        }
    }
    for (int cell = 0; cell < 16; cell++) {
        assert_in_range(counts[cell / 4][cell % 4], 105, 145);
    }
    assert_between(vec2_length(order) / bonds, 0, 0.1);
    assert_between(path / MOST, 2, 7); /* neighbours in the array are near in space */
}

TEST(scattering_keeps_clear_of_obstacles)
{
    scenery scene = {{30, 30}, 20, .has_wall = true, .wall_x = 9};
    packing_space space = with_scenery(box_space(60, 60, false), &scene);
    make_discs(800, 1, 1, (vec2){0, 0});
    assert_int_equal(scatter(space, 520), CAROM_OK); /* 0.70 of what the peg leaves */
    assert_int_equal(scatter(space, 800), CAROM_NO_ROOM);
    scene.radius = 50;
    assert_int_equal(scatter(space, 1), CAROM_NO_ROOM);
}

TEST(scattering_refuses_what_cannot_fit)
{
    make_discs(500, 1, 1, (vec2){0, 0});
    assert_int_equal(scatter(box_space(10, 10, false), 500), CAROM_NO_ROOM);
    assert_int_equal(scatter(box_space(1.99, 1000, false), 1), CAROM_NO_ROOM);
    assert_int_equal(scatter(box_space(3.4, 3.4, false), 2), CAROM_NO_ROOM);
    for (size_t i = 0; i < 500; i++) {
        discs[i].collides_with = 2;
    }
    assert_int_equal(scatter(box_space(10, 10, false), 500), CAROM_OK);
}

TEST(a_change_of_units_by_a_power_of_two_changes_nothing)
{
    make_discs(300, 1, 2, (vec2){0, 0});
    assert_int_equal(scatter(box_space(55, 55, false), 300), CAROM_OK);
    memcpy(before, discs, sizeof discs);
    make_discs(300, 0x1p-40, 0x2p-40, (vec2){0, 0});
    assert_int_equal(scatter(box_space(55 * 0x1p-40, 55 * 0x1p-40, false), 300), CAROM_OK);
    for (size_t i = 0; i < 300; i++) {
        assert_true(vec2_equal(vec2_scale(discs[i].position, 0x1p40), before[i].position));
    }
}

TEST(a_pair_ends_touching_and_its_neighbours_stay_put)
{
    make_discs(5, 1, 1, (vec2){0, 0});
    discs[1].position = (vec2){1, 0};
    discs[2].position = (vec2){0, 2};
    discs[3].position = (vec2){0, 4 - 1e-11};
    discs[4].collides_with = 0;
    assert_int_equal(separate(PLANE, 5), CAROM_OK);
    assert_within(discs[0].position.x, -0.5, 1e-8);
    assert_within(discs[1].position.x, 1.5, 1e-8);
    assert_memory_equal(&discs[2], &before[2], 3 * sizeof(disc));
}

TEST(discs_on_one_spot_spread_compactly)
{
    for (size_t count = 2; count <= 1024; count *= 2) {
        make_discs(count, 1, 1, (vec2){5, 5});
        assert_int_equal(separate(PLANE, count), CAROM_OK);
        for (size_t i = 0; i < count; i++) {
            assert_between(vec2_length(vec2_sub(discs[i].position, before[i].position)), 0, 2 * sqrt((double)count));
        }
    }
    make_discs(1000, 1, 1, (vec2){1, 1});
    assert_int_equal(separate(box_space(66, 66, false), 1000), CAROM_OK);
    make_discs(1000, 1, 1, (vec2){0, 0});
    assert_int_equal(separate(box_space(66, 66, true), 1000), CAROM_OK);
    make_discs(300, 1, 1, (vec2){0, 0});
    discs[7].radius = 1000;
    assert_int_equal(separate(PLANE, 300), CAROM_OK);
}

TEST(discs_fit_a_box_or_slot_of_exactly_their_width)
{
    make_discs(1, 0.1, 0.1, (vec2){0.15, 0.02});
    assert_int_equal(separate(box_space(0.2, 0.2, false), 1), CAROM_OK);
    make_discs(30, 1, 1, (vec2){7, 1});
    assert_int_equal(separate(box_space(60, 2, false), 30), CAROM_OK);
    scenery scene = {.has_wall = true, .wall_x = 2};
    make_discs(5, 1, 1, (vec2){1.5, 10});
    assert_int_equal(separate(with_scenery(box_space(50, 50, false), &scene), 5), CAROM_OK);
    assert_within(discs[4].position.x, 1, 1e-9);
}

TEST(discs_leave_a_line_or_a_peg_by_the_shortest_way)
{
    scenery scene = {{0, 0}, 1000, .has_wall = true, .wall_x = 2000};
    make_discs(2, 1, 1, (vec2){0, 10});
    discs[1].position = (vec2){2000, 3};
    assert_int_equal(separate(with_scenery(PLANE, &scene), 2), CAROM_OK);
    assert_within(discs[0].position.y, 1001, 1e-6);
    assert_within(discs[1].position.x, 2001, 1e-6);
    assert_exactly(discs[1].position.y, 3);
}

TEST(a_disc_leaves_a_nook_that_is_too_small_for_it)
{
    scenery peg = {.center = {1.8, 1.8}, .radius = 0.5};
    make_discs(1, 1, 1, (vec2){1, 1});
    assert_int_equal(separate(with_scenery(box_space(20, 20, false), &peg), 1), CAROM_OK);
}

TEST(no_centre_crosses_a_ring)
{
    scenery ring = {{0, 0}, 12, .hollow = true};
    make_discs(100, 1, 1, (vec2){10, 0});
    assert_int_equal(separate(with_scenery(PLANE, &ring), 100), CAROM_OK);
    for (size_t i = 0; i < 100; i++) {
        assert_between(vec2_length(discs[i].position), 0, 11 + 1e-9);
    }
    make_discs(150, 1, 1, (vec2){10, 0});
    assert_int_equal(separate(with_scenery(PLANE, &ring), 150), CAROM_NO_ROOM);
}

TEST(a_few_discs_that_obstacles_leave_no_room_for_are_refused_quickly)
{
    for (size_t count = 1; count <= 4; count++) {
        scenery ring = {{0, 0}, 0.6, .hollow = true};
        make_discs(count, 0.1, 2, (vec2){0.1, 0.2});
        assert_int_equal(separate(with_scenery(PLANE, &ring), count), CAROM_NO_ROOM);
        assert_in_range(ring.searches, 1, 100000 * count);
    }
}

TEST(a_row_too_long_for_its_box_buckles)
{
    make_discs(12, 1, 1, (vec2){0, 10});
    for (size_t i = 0; i < 12; i++) {
        discs[i].position.x = 1 + 1.95 * (double)i;
    }
    assert_int_equal(separate(box_space(23.45, 20, false), 12), CAROM_OK);
    make_discs(3, 1, 1, (vec2){2, 2});
    assert_int_equal(separate(box_space(3.8, 3.8, false), 3), CAROM_NO_ROOM);
}

TEST(each_allocation_may_fail)
{
    for (int job = 0; job < 2; job++) {
        carom_status status = CAROM_NO_MEMORY;
        for (size_t allowed = 0; status == CAROM_NO_MEMORY; allowed++) {
            failing_heap failing = {.allowed = allowed};
            memory heap = {failing_allocator, &failing, 0};
            packing_space space = box_space(22, 22, false);
            random_state random = random_seeded(1);
            make_discs(50, 0.7, 2, (vec2){5, 5});
            status = job == 0 ? crm_scatter_discs(&heap, &space, &random, discs, 50)
                              : crm_separate_discs(&heap, &space, discs, 50);
            assert_int_equal(failing.bytes, 0);
            assert_int_equal(status, failing.refused > 0 ? CAROM_NO_MEMORY : CAROM_OK);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scattering_reaches_high_densities),
        cmocka_unit_test(scattering_fills_a_box_that_fits_exactly),
        cmocka_unit_test(scattering_is_even_and_has_no_rows),
        cmocka_unit_test(scattering_keeps_clear_of_obstacles),
        cmocka_unit_test(scattering_refuses_what_cannot_fit),
        cmocka_unit_test(a_change_of_units_by_a_power_of_two_changes_nothing),
        cmocka_unit_test(a_pair_ends_touching_and_its_neighbours_stay_put),
        cmocka_unit_test(discs_on_one_spot_spread_compactly),
        cmocka_unit_test(discs_fit_a_box_or_slot_of_exactly_their_width),
        cmocka_unit_test(discs_leave_a_line_or_a_peg_by_the_shortest_way),
        cmocka_unit_test(a_disc_leaves_a_nook_that_is_too_small_for_it),
        cmocka_unit_test(no_centre_crosses_a_ring),
        cmocka_unit_test(a_few_discs_that_obstacles_leave_no_room_for_are_refused_quickly),
        cmocka_unit_test(a_row_too_long_for_its_box_buckles),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
