/* The ordered set, against an array of flags. */
#include "math/ordered_set.h"
#include "math/random.h"
#include "support/testing.h"

enum {
    KEYS = 300
};

static set_key key_of(size_t index)
{
    size_t major = index / 7;
    return (set_key){(double)major - 20, index % 7};
}

static void check_set(const ordered_set *set, const bool *present)
{
    size_t rank = 0;
    for (size_t i = 0; i < KEYS; i++) {
        const set_node *node = crm_set_at(set, rank);
        assert_ptr_equal(crm_set_seek(set, key_of(i)), node);
        assert_int_equal(node != NULL && node->item == &present[i], present[i]);
        rank += present[i];
    }
    assert_int_equal(set->count, rank);
    assert_null(crm_set_at(set, rank));
}

TEST(a_set_and_its_copy_agree_with_an_array)
{
    memory heap = {0};
    ordered_set set = {0};
    bool present[KEYS] = {0};
    random_state random = random_seeded(1);
    for (int step = 0; step < 2000; step++) {
        size_t index = random_bits(&random) % KEYS;
        if (present[index]) {
            crm_set_remove(&set, key_of(index));
        } else {
            assert_true(crm_set_reserve(&heap, &set, set.count + 1));
            crm_set_insert(&set, key_of(index), &present[index]);
        }
        present[index] = !present[index];
        ordered_set copy = {0};
        assert_true(crm_set_copy(&heap, &set, &copy));
        ARRAY_FREE(&heap, set.nodes);
        set = copy;
        check_set(&set, present);
    }
    ARRAY_FREE(&heap, set.nodes);
}

static size_t depth_under(const set_node *nodes, uint32_t index)
{
    size_t low = index != 0 ? 1 + depth_under(nodes, nodes[index].child[0]) : 0;
    size_t high = index != 0 ? 1 + depth_under(nodes, nodes[index].child[1]) : 0;
    return low > high ? low : high;
}

TEST(a_set_that_is_used_as_a_queue_stays_shallow)
{
    const uint64_t count = 20000;
    memory heap = {0};
    ordered_set set = {0};
    assert_true(crm_set_reserve(&heap, &set, count));
    for (uint64_t i = 0; i < 5 * count; i++) {
        if (i >= count) {
            crm_set_remove(&set, (set_key){0, i - count});
        }
        crm_set_insert(&set, (set_key){0, i}, NULL);
    }
    assert_in_range(depth_under(set.nodes.items, set.root), 15, 60);
    ARRAY_FREE(&heap, set.nodes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_set_and_its_copy_agree_with_an_array),
        cmocka_unit_test(a_set_that_is_used_as_a_queue_stays_shallow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
