/* A pile that is large enough to be shared among threads gives the bits that one thread does. */
#include "stage.h"
#include "support/allocator.h"

#include <stdio.h>
#include <string.h>

enum {
    BALL_COUNT = 3300
};

/* It falls past a paddle and pegs, and is then hit by a heavy ball. */
static saved_world run_pile(int32_t threads, bool on_playfield)
{
    carom_world_def def = pit_def(150, 60, 0.2, 0.4);
    def.threads = threads;
    def.rolling_resistance = on_playfield ? 0.02 : 0;
    def.event_mask = on_playfield ? CAROM_EVENTS_ALL : 0;
    carom_world *world = create(def);
    if (on_playfield) {
        carom_playfield_def field = carom_playfield_defaults();
        assert_ok(carom_set_playfield(world, &field));
    }
    carom_wall_def paddle = segment(-4, 8, 4, 8);
    paddle.spin = 1;
    add_wall(world, paddle);
    add_wall(world, round_wall(CAROM_WALL_CIRCLE, xy(60, 3), 2));
    pour(world, BALL_COUNT, xy(-150, 0), xy(150, 13), 5);
    add_ball(world, ball_of(3, 30, xy(-70, 25), xy(2, -5)));
    advance(world, 1.2);
    if (threads > 1) { /* the number may change at any time */
        assert_ok(carom_get_world(world, &def));
        def.threads = 5 - threads;
        assert_ok(carom_set_world(world, &def));
    }
    advance(world, 1.6);
    assert_true(get_stats(world).supported > 3000);
    saved_world saved = save(world);
    carom_destroy_world(world);
    return saved;
}

TEST(two_and_three_threads_change_no_bit_of_a_large_pile)
{
    for (int on_playfield = 0; on_playfield < 2; on_playfield++) {
        saved_world alone = run_pile(1, on_playfield);
        saved_world shared = run_pile(2 + on_playfield, on_playfield);
        assert_int_equal(shared.size, alone.size);
        assert_memory_equal(shared.bytes, alone.bytes, alone.size);
        free(shared.bytes);
        free(alone.bytes);
    }
}

/* 0 where the system does not say. */
static long count_threads(void)
{
    FILE *status = fopen("/proc/self/status", "r");
    long count = 0;
    for (char line[256]; status != NULL && fgets(line, sizeof line, status) != NULL;) {
        count = strncmp(line, "Threads:", 8) == 0 ? strtol(line + 8, NULL, 10) : count;
    }
    assert_true(status == NULL || fclose(status) == 0);
    return count;
}

/* Two lots that are poured into the same space lie all through each other. */
static carom_world *pour_lots(int32_t threads)
{
    carom_world_def def = pit_def(150, 60, 0.2, 0.4);
    def.threads = threads;
    carom_world *world = create(def);
    for (uint64_t lot = 1; lot <= 2; lot++) {
        pour(world, 1200, xy(-150, 0), xy(150, 11), lot);
    }
    advance(world, 1.5);
    assert_true(get_stats(world).supported > 2000);
    return world;
}

TEST(a_pile_in_no_order_of_place_is_shared_too)
{
    carom_world *alone = pour_lots(1);
    long before = count_threads();
    carom_world *shared = pour_lots(2);
    assert_int_equal(count_threads(), before > 0 ? before + 1 : 0);
    assert_true(carom_hash(shared) == carom_hash(alone));
    carom_destroy_world(shared);

    carom_destroy_world(alone);
}

TEST(such_a_pile_goes_on_from_a_snapshot_with_the_same_bits)
{
    carom_world *world = pour_lots(1);
    assert_ok(carom_remove_ball(world, 0));
    saved_world saved = save(world);
    carom_world *restored = NULL;
    assert_ok(carom_create_world_from_snapshot(saved.bytes, saved.size, NULL, &restored));
    free(saved.bytes);
    advance(world, 2);
    advance(restored, 2);
    assert_true(carom_hash(restored) == carom_hash(world));
    assert_exactly(get_stats(restored).virial, get_stats(world).virial);
    carom_destroy_world(restored);
    carom_destroy_world(world);
}

TEST(and_after_ticks_that_ran_out_of_memory_and_started_again)
{
    failing_heap heap = {.allowed = SIZE_MAX};
    carom_world_def host = carom_world_defaults();
    host.allocator = failing_allocator;
    host.allocator_context = &heap;
    host.event_mask = 0;
    carom_world *world = pour_lots(1);
    saved_world saved = save(world);
    carom_world *starved = NULL;
    assert_ok(carom_create_world_from_snapshot(saved.bytes, saved.size, &host, &starved));
    free(saved.bytes);
    advance(world, 1.6);
    for (heap.allowed = 0; carom_advance_to(starved, 1.6) != CAROM_OK; heap.allowed = 1 + heap.refused / 20) {
        assert_true(heap.refused < 10000);
    }
    assert_true(heap.refused > 0 && carom_hash(starved) == carom_hash(world));
    carom_destroy_world(starved);
    carom_destroy_world(world);
}

/* With an argument it makes only the runs on several threads, which are all that ThreadSanitizer needs. */
int main(int count, char **arguments)
{
    (void)arguments;
    if (count > 1) {
        free(run_pile(2, false).bytes);
        free(run_pile(3, true).bytes);
        return EXIT_SUCCESS;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pile_in_no_order_of_place_is_shared_too),
        cmocka_unit_test(such_a_pile_goes_on_from_a_snapshot_with_the_same_bits),
        cmocka_unit_test(and_after_ticks_that_ran_out_of_memory_and_started_again),
        cmocka_unit_test(two_and_three_threads_change_no_bit_of_a_large_pile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
