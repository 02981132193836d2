/* Clones and snapshots go on bit for bit, and a damaged snapshot is refused. */
#include "fixture.h"

TEST(every_kind_of_copy_goes_on_as_the_original_does)
{
    const double times[] = {0, 0.4, 1.5, 2.345, 6};
    for (size_t i = 0; i < LENGTH(times); i++) {
        carom_world *original = busy_world(NULL);
        assert_ok(carom_remove_ball(original, 5));
        assert_ok(carom_advance_to(original, times[i]));
        saved_world saved = save(original);
        assert_true(carom_is_snapshot(saved.bytes, saved.size));
        carom_world *copies[] = {NULL, NULL, busy_world(NULL)};
        assert_ok(carom_advance_to(copies[2], 1));
        assert_ok(carom_clone_world(original, &copies[0]));
        assert_ok(carom_create_world_from_snapshot(saved.bytes, saved.size, NULL, &copies[1]));
        assert_ok(carom_restore_snapshot(copies[2], saved.bytes, saved.size));
        free(saved.bytes);
        assert_ok(carom_advance_to(original, 8));
        for (size_t k = 0; k < LENGTH(copies); k++) {
            assert_int_equal(carom_event_count(copies[k]), 0);
            assert_ok(carom_advance_to(copies[k], 8));
            assert_int_equal(carom_hash(copies[k]), carom_hash(original));
            assert_int_equal(carom_find_ball(copies[k], "late"), 41);
            assert_int_equal(get_stats(copies[k]).ball_hits, get_stats(original).ball_hits);
            assert_int_equal(get_stats(copies[k]).ticks, get_stats(original).ticks);
            carom_destroy_world(copies[k]);
        }
        carom_destroy_world(original);
    }
}

TEST(a_clone_outlives_its_original)
{
    carom_world *original = busy_world(NULL), *clone = NULL;
    assert_ok(carom_clone_world(original, &clone));
    saved_world saved = save(original);
    carom_destroy_world(original);
    assert_true(is_still(clone, saved));
    assert_ok(carom_advance_to(clone, 2));
    assert_string_equal(get_ball(clone, 41).name, "late");
    carom_destroy_world(clone);
}

TEST(the_hosts_settings_stay_out_of_a_snapshot)
{
    carom_world_def host = carom_world_defaults();
    host.simd = false;
    host.event_mask = CAROM_EVENT_JAM;
    host.event_capacity = 5;
    carom_world *plain = busy_world(NULL), *special = busy_world(&host);
    saved_world saved = save(plain);
    assert_ok(carom_restore_snapshot(special, saved.bytes, saved.size));
    assert_ok(carom_get_world(special, &host));
    assert_true(!host.simd && host.event_mask == CAROM_EVENT_JAM && host.event_capacity == 5);
    assert_fails(carom_write_snapshot(plain, saved.bytes, saved.size - 1, NULL), CAROM_INVALID, "capacity");
    free(saved.bytes);
    assert_true(is_still(special, save(plain)));
    carom_destroy_world(plain);
    carom_destroy_world(special);
}

TEST(any_changed_or_missing_byte_is_refused)
{
    carom_world *world = busy_world(NULL), *made = NULL;
    assert_ok(carom_advance_to(world, 1.2));
    saved_world saved = save(world);
    for (size_t i = 0; i < saved.size; i += i < 100 || i + 100 > saved.size ? 1 : 13) {
        saved.bytes[i] ^= (unsigned char)(1U << i % 8);
        assert_fails(carom_create_world_from_snapshot(saved.bytes, saved.size, NULL, &made), CAROM_BAD_DATA, "");
        assert_fails(carom_restore_snapshot(world, saved.bytes, saved.size), CAROM_BAD_DATA, "");
        saved.bytes[i] ^= (unsigned char)(1U << i % 8);

        unsigned char *start = malloc(i + 1); /* a block of its own, so that a sanitizer sees a read past its end */
        assert_non_null(start);
        memcpy(start + 1, saved.bytes, i);
        assert_fails(carom_create_world_from_snapshot(start + 1, i, NULL, &made), CAROM_BAD_DATA, "");
        assert_null(made);
        free(start);
    }
    assert_true(is_still(world, saved));
    assert_false(carom_is_snapshot("{\"balls\": []}", 13));
    carom_destroy_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_copy_goes_on_as_the_original_does),
        cmocka_unit_test(a_clone_outlives_its_original),
        cmocka_unit_test(the_hosts_settings_stay_out_of_a_snapshot),
        cmocka_unit_test(any_changed_or_missing_byte_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
