#include "math/box_tree.h"
#include "math/random.h"
#include "support/testing.h"

#include <stdlib.h>

/* Checks links, boxes and balance below a node, and returns its leaves. */
static size_t check_subtree(const box_tree *tree, uint32_t index)
{
    const struct box_node *node = &tree->nodes.items[index];
    if (node->height == 0) {
        return 1;
    }
    const struct box_node *left = &tree->nodes.items[node->children[0]];
    const struct box_node *right = &tree->nodes.items[node->children[1]];
    box both = box_union(left->bounds, right->bounds);
    assert_true(left->parent == index && right->parent == index);
    assert_true(vec2_equal(node->bounds.min, both.min) && vec2_equal(node->bounds.max, both.max));
    assert_int_equal(node->height, 1 + (left->height > right->height ? left->height : right->height));
    assert_in_range(abs(left->height - right->height), 0, 3);
    return check_subtree(tree, node->children[0]) + check_subtree(tree, node->children[1]);
}

static void tally(void *context, uint32_t item)
{
    ((int *)context)[item]++;
}

static box random_box(random_state *random)
{
    vec2 corner = {random_between(random, 0, 100), 0};
    corner.y = random_between(random, 0, 100);
    return box_around(corner, random_bits(random) % 20 == 0 ? 40 : random_between(random, 0, 3));
}

TEST(queries_agree_with_brute_force_through_random_changes)
{
    box boxes[300];
    uint32_t leaves[LENGTH(boxes)] = {0};
    memory heap = {0};
    box_tree tree = {0};
    assert_true(crm_tree_reserve(&heap, &tree, LENGTH(boxes)));
    size_t capacity = tree.nodes.capacity;
    random_state random = random_seeded(1);
    for (int step = 0; step < 20000; step++) {
        uint32_t item = (uint32_t)(random_bits(&random) % LENGTH(boxes));
        if (leaves[item] != 0) {
            crm_tree_remove(&tree, leaves[item]);
            leaves[item] = 0;
        }
        if (step / 2500 % 2 == 0) { /* fill and empty it by turns */
            boxes[item] = random_box(&random);
            leaves[item] = crm_tree_insert(&tree, boxes[item], 0, item);
        }
        assert_int_equal(tree.roots[0] != 0 ? check_subtree(&tree, tree.roots[0]) : 0, tree.leaf_count);
        int visits[LENGTH(boxes)] = {0};
        box region = random_box(&random);
        crm_tree_query(&tree, region, false, tally, visits);
        for (size_t i = 0; i < LENGTH(boxes); i++) {
            assert_int_equal(visits[i], leaves[i] != 0 && box_meets(boxes[i], region));
        }
    }
    assert_in_range(tree.nodes.count, 1, capacity);
    crm_tree_free(&heap, &tree);
    assert_int_equal(heap.used, 0);
}

/* Whether a segment meets a box: their boxes meet, and the corners are not all on one side of its line. */
static bool segment_meets(vec2 from, vec2 to, box region)
{
    int left = 0;
    for (int i = 0; i < 4; i++) {
        vec2 corner = {i & 1 ? region.min.x : region.max.x, i & 2 ? region.min.y : region.max.y};
        left += vec2_cross(vec2_sub(to, from), vec2_sub(corner, from)) > 0;
    }
    return left % 4 != 0 && box_meets(box_union(box_around(from, 0), box_around(to, 0)), region);
}

TEST(leaning_boxes_agree_with_brute_force_through_random_changes)
{
    vec2 ends[200][2] = {0};
    uint32_t leaves[LENGTH(ends)] = {0};
    memory heap = {0};
    box_tree tree = {0};
    assert_true(crm_tree_reserve(&heap, &tree, LENGTH(ends)));
    random_state random = random_seeded(2);
    for (int step = 0; step < 4000; step++) {
        uint32_t item = (uint32_t)(random_bits(&random) % LENGTH(ends));
        if (leaves[item] != 0) {
            crm_tree_remove(&tree, leaves[item]);
            leaves[item] = 0;
        }
        if (step / 2000 == 0) {
            ends[item][0] = random_box(&random).min;
            ends[item][1] = random_box(&random).max;
            vec2 way = vec2_sub(ends[item][1], ends[item][0]);
            box bounds = box_union(box_around(ends[item][0], 0), box_around(ends[item][1], 0));
            leaves[item] = crm_tree_insert(&tree, bounds, copysign(1, way.x * way.y), item);
        }
        int visits[LENGTH(ends)] = {0};
        int by_boxes[LENGTH(ends)] = {0};
        box region = random_box(&random);
        region.max.x = step % 10 == 0 ? INFINITY : region.max.x;
        crm_tree_query(&tree, region, false, tally, visits);
        crm_tree_query(&tree, region, true, tally, by_boxes);
        region.max.x = lesser(region.max.x, 1000);
        for (size_t i = 0; i < LENGTH(ends); i++) {
            bool is_there = leaves[i] != 0;
            assert_int_equal(by_boxes[i], is_there && box_meets(tree.nodes.items[leaves[i]].bounds, region));
            assert_in_range(visits[i], is_there && segment_meets(ends[i][0], ends[i][1], region),
                            is_there && segment_meets(ends[i][0], ends[i][1], box_grow(region, 1e-4)));
        }
    }
    crm_tree_free(&heap, &tree);
}

/* The mean number of inner boxes that hold a point of the whole: what a query has to open. */
static double boxes_over_a_point(const box_tree *tree)
{
    double area = 0;
    for (size_t i = 1; i < tree->nodes.count; i++) {
        vec2 size = box_size(tree->nodes.items[i].bounds);
        area += tree->nodes.items[i].height > 0 ? size.x * size.y : 0;
    }
    vec2 whole = box_size(crm_tree_bounds(tree));
    return area / (whole.x * whole.y);
}

TEST(sorted_insertion_leaves_it_shallow_and_tight)
{
    const uint32_t count = 1 << 15;
    for (uint32_t columns = 1; columns <= count; columns *= 8) {
        memory heap = {0};
        box_tree tree = {0};
        for (uint32_t i = 0; i < count; i++) {
            uint32_t row = i / columns;
            assert_true(crm_tree_reserve(&heap, &tree, 1));
            crm_tree_insert(&tree, box_around((vec2){i % columns, row}, 0.5), 0, i);
        }
        assert_int_equal(check_subtree(&tree, tree.roots[0]), count);
        assert_between(boxes_over_a_point(&tree), 15, 2 * 15); /* a perfect tree has 15 levels that tile the plane */
        crm_tree_free(&heap, &tree);
    }
}

TEST(equal_boxes_leave_it_shallow)
{
    memory heap = {0};
    box_tree tree = {0};
    assert_true(crm_tree_reserve(&heap, &tree, 4096));
    for (uint32_t i = 0; i < 4096; i++) {
        crm_tree_insert(&tree, box_around((vec2){1, 2}, 0), 0, i);
    }
    assert_int_equal(check_subtree(&tree, tree.roots[0]), 4096);
    crm_tree_free(&heap, &tree);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queries_agree_with_brute_force_through_random_changes),
        cmocka_unit_test(leaning_boxes_agree_with_brute_force_through_random_changes),
        cmocka_unit_test(sorted_insertion_leaves_it_shallow_and_tight),
        cmocka_unit_test(equal_boxes_leave_it_shallow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
