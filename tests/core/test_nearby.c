/* The indexes find all that brute force does, and little more, among long walls, short ones and balls of mixed sizes.
 */
#include "detect/nearby.h"
#include "engine/random_scene.h"

static void add_slanting_walls(carom_world *world, uint64_t *random)
{
    for (int i = 0; i < 60; i++) {
        carom_wall_def def = carom_wall_defaults();
        double shift = draw(random, -SCENE_SIDE, SCENE_SIDE);
        def.from = xy(shift + (i % 2 == 0 ? 0 : SCENE_SIDE), 0);
        def.to = xy(shift + (i % 2 == 0 ? SCENE_SIDE : 0) + draw(random, -5, 5), SCENE_SIDE);
        def.thickness = chance(random, 0.5) ? draw(random, 0, 0.5) : 0;
        assert_ok(carom_add_wall(world, &def, NULL));
    }
}

static void spawn_equal(carom_world *world, size_t count, double radius, uint64_t seed)
{
    carom_spawn_def def = carom_spawn_defaults();
    def.count = count;
    def.radius = (carom_range){radius, radius};
    def.mass = (carom_range){radius * radius, radius * radius};
    def.speed.high = 10;
    def.seed = seed;
    assert_ok(carom_spawn(world, &def, NULL));
}

static bool is_gathered(const carom_world *world, uint32_t piece)
{
    for (size_t i = 0; i < world->scratch.pieces.count; i++) {
        if (world->scratch.pieces.items[i].piece == piece) {
            return true;
        }
    }
    return false;
}

/* Returns how many pieces the ball's path touches at ten times, as far as it stays in its cell. */
static int check_gathered(carom_world *world, const ball *subject, double horizon)
{
    double now = world->clock.now;
    vec2 center = cell_center(world, subject, ball_path(world, subject, now).position);
    box home = box_around(center, 0.5 * level_of(&world->index.grid, subject)->size.x);
    vec2 to_image = world->derived.periodic ? world->derived.period : (vec2){0, 0}; /* any image of the cell will do */
    crm_gather_pieces(world, subject, vec2_add(center, to_image), now + horizon);
    int touched = 0;
    for (int step = 0; step < 10; step++) {
        vec2 position = ball_path(world, subject, now + horizon * step / 9).position;
        for (uint32_t piece = SIDE_COUNT; box_holds(home, position) && piece < world->pieces.count; piece++) {
            if (crm_nearest_on_piece(&world->pieces.items[piece], position).distance <= subject->radius) {
                assert_true(is_gathered(world, piece));
                touched++;
            }
        }
    }
    return touched;
}

static void check_walls(uint64_t seed)
{
    uint64_t random = scramble(seed);
    carom_world_def def = box_def(SCENE_SIDE);
    def.bounds = seed % 3 == 0 ? CAROM_BOUNDS_PERIODIC : CAROM_BOUNDS_BOX;
    def.gravity = seed % 2 == 0 ? xy(0, 0) : polar(20, draw(&random, 0, 2 * PI));
    carom_world *world = create(def);
    carom_vec2 corners[1000];
    carom_wall_def ring = polygon(corners, LENGTH(corners), xy(20, 20), 15);
    assert_ok(carom_add_wall(world, &ring, NULL));
    add_slanting_walls(world, &random);
    spawn_equal(world, 60, 0.2, seed);
    int touched = 0;
    for (int frame = 1; frame <= 5; frame++) {
        advance(world, 0.2 * frame);
        assert_true(crm_need_grid(world) && !world->index.flat);
        for (uint32_t slot = 1; slot < world->census.slots; slot++) {
            touched += check_gathered(world, &world->balls[slot], draw(&random, 0, 0.5));
        }
    }
    assert_true(touched > 100);
    assert_between(carom_max_overlap(world), 0, 1e-6);
    carom_destroy_world(world);
}

TEST(every_piece_on_a_path_is_gathered)
{
    for_each_seed(4, check_walls);
}

TEST(a_search_among_long_diagonal_walls_finds_only_the_near_ones)
{
    carom_world *world = create(box_def(1000));
    for (int i = 0; i < 500; i++) {
        carom_wall_def def = carom_wall_defaults();
        def.from = xy(2 * i, 0);
        def.to = xy(2 * i + (i % 2 == 0 ? 1000 : -1000), 1000);
        assert_ok(carom_add_wall(world, &def, NULL));
    }
    assert_true(crm_need_grid(world));
    crm_gather_pieces_in(world, box_around((vec2){500.25, 300}, 2)); /* two of each slope cross it */
    assert_int_equal(world->scratch.pieces.count, 4);
    carom_destroy_world(world);
}

TEST(large_balls_do_not_narrow_the_cells_of_small_ones)
{
    carom_world *world = create(box_def(400));
    spawn_equal(world, 5, 50, 1);
    spawn_equal(world, 5000, 0.5, 2);
    advance(world, 0.1);
    double width = world->index.grid.base;
    advance(world, 5);
    assert_true(world->index.grid.base >= width);
    assert_between(carom_max_overlap(world), 0, 1e-9);
    carom_destroy_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(every_piece_on_a_path_is_gathered, report_seed),
        cmocka_unit_test(a_search_among_long_diagonal_walls_finds_only_the_near_ones),
        cmocka_unit_test(large_balls_do_not_narrow_the_cells_of_small_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
