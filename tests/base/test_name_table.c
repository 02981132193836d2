#include "base/name_table.h"
#include "math/random.h"
#include "support/testing.h"

#include <stdio.h>
#include <string.h>

TEST(random_changes_agree_with_a_plain_list)
{
    static char names[500][16];
    bool present[LENGTH(names)] = {0};
    memory heap = {0};
    name_table table = {0};
    for (size_t i = 0; i < LENGTH(names); i++) {
        snprintf(names[i], sizeof names[i], "ball %zu", i);
    }
    crm_names_remove(&table, "absent");
    random_state random = random_seeded(1);
    for (int step = 0; step < 50000; step++) {
        size_t i = random_bits(&random) % LENGTH(names);
        int64_t value = -1;
        assert_int_equal(crm_names_find(&table, names[i], &value), present[i]);
        assert_int_equal(value, present[i] ? (int64_t)i : -1);
        if (random_bits(&random) % 2 == 0) {
            crm_names_remove(&table, names[i]);
            present[i] = false;
        } else if (!present[i]) {
            assert_true(crm_names_reserve(&heap, &table, 1));
            crm_names_insert(&table, names[i], (int64_t)i);
            present[i] = true;
        }
    }
    assert_false(crm_names_reserve(&heap, &table, SIZE_MAX));
    crm_names_free(&heap, &table);
    assert_int_equal(heap.used, 0);
}

TEST(a_name_is_not_empty)
{
    assert_int_equal(crm_check_name("caf\xc3\xa9"), CAROM_OK);
    assert_int_equal(crm_check_name(""), CAROM_INVALID);
    assert_memory_equal(carom_error_message(), "name ", 5);
}

TEST(a_name_has_a_limit)
{
    char name[CAROM_MAX_NAME + 2] = "";
    memset(name, 'x', CAROM_MAX_NAME);
    assert_int_equal(crm_check_name(name), CAROM_OK);
    name[CAROM_MAX_NAME] = 'x';
    assert_int_equal(crm_check_name(name), CAROM_LIMIT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_changes_agree_with_a_plain_list),
        cmocka_unit_test(a_name_is_not_empty),
        cmocka_unit_test(a_name_has_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
