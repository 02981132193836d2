/* The validators pass a world in use, and notice damage to each of its parts. */
#include "engine/random_scene.h"
#include "state/storage.h"
#include "state/validate.h"

static void assert_sound(const carom_world *world)
{
    const char *broken = crm_find_broken_invariant(world);
    assert_string_equal(broken != NULL ? broken : "", "");
}

static void check_rough_scene(uint64_t seed)
{
    uint64_t random = scramble(seed);
    carom_world *world = rough_scene(seed, seed % 2 == 0 ? CAROM_BOUNDS_BOX : CAROM_BOUNDS_PERIODIC, seed % 3 == 0);
    for (int frame = 1; frame <= 20; frame++) {
        meddle(world, &random);
        assert_sound(world);
        advance(world, 0.1 * frame);
        assert_sound(world);
    }
    carom_destroy_world(world);
}

TEST(rough_scenes_keep_their_invariants)
{
    for_each_seed(24, check_rough_scene);
}

#define assert_noticed(field)                              \
    do {                                                   \
        (field)++;                                         \
        assert_non_null(crm_find_broken_invariant(world)); \
        (field)--;                                         \
        assert_sound(world);                               \
    } while (0)

TEST(damage_to_any_part_is_noticed)
{
    carom_world_def host = carom_world_defaults();
    carom_world *world = busy_world(&host);
    advance(world, 1);
    assert_noticed(world->census.asleep);
    assert_noticed(world->ids[1]);
    assert_noticed(world->scratch.marks[1]);
    assert_noticed(world->pieces.items[SIDE_COUNT].wall);
    assert_noticed(world->walls.moving.count);
    assert_noticed(world->sensings.by_ball.count);
    assert_noticed(((carom_action *)crm_set_at(&world->actions.queue, 0)->item)->time);
    assert_noticed(world->index.still_pieces.leaf_count);
    advance(world, 4);
    assert_true(world->contacts.listed.count > 0);
    world->supports[world->contacts.listed.items[0]].listed = false;
    assert_non_null(crm_find_broken_invariant(world));
    carom_destroy_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(rough_scenes_keep_their_invariants, report_seed),
        cmocka_unit_test(damage_to_any_part_is_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
