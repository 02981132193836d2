/* Sorting, refitting and searching the k-d tree of discs. */
#include "packing/disc_tree.h"

struct disc_node {
    box bounds;
    uint32_t layers, collides_with; /* of all the discs below */
};

enum {
    LEAF_CAPACITY = 12,
    MAX_DEPTH = 32,
    EXTENT_SAMPLES = 64, /* entries that tell which way a node is the longer */
};

/* The first entry of a leaf, counting leaves from 0. */
static size_t leaf_start(const disc_tree *tree, size_t leaf)
{
    return (size_t)(((uint64_t)leaf * tree->count) >> tree->depth);
}

static double coordinate(const disc_entry *entry, bool vertical)
{
    return vertical ? entry->anchor.y : entry->anchor.x;
}

/* Moves the entries below `pivot` (or at it, if `inclusive`) to the front, and returns how many. It has no branch that
 * depends on the data, as that would be mispredicted half of the time. */
static size_t partition(disc_entry *entries, size_t count, bool vertical, double pivot, bool inclusive)
{
    size_t front = 0;
    for (size_t i = 0; i < count; i++) {
        disc_entry entry = entries[i];
        double value = coordinate(&entry, vertical);
        entries[i] = entries[front];
        entries[front] = entry;
        front += inclusive ? value <= pivot : value < pivot;
    }
    return front;
}

/* Puts the `wanted` lowest entries first (quickselect). */
static void select_lowest(disc_entry *entries, size_t count, size_t wanted, bool vertical, random_state *random)
{
    while (wanted > 0 && wanted < count) {
        double samples[3];
        for (int i = 0; i < 3; i++) {
            samples[i] = coordinate(&entries[((random_bits(random) >> 32) * count) >> 32], vertical);
        }
        double pivot = clamp(samples[2], lesser(samples[0], samples[1]), greater(samples[0], samples[1]));
        size_t front = partition(entries, count, vertical, pivot, false);
        if (front == 0) {
            front = partition(entries, count, vertical, pivot, true);
            if (front >= wanted || front == 0) {
                return;
            }
        }
        if (wanted <= front) {
            count = front;
        } else {
            entries += front;
            count -= front;
            wanted -= front;
        }
    }
}

static void split(disc_tree *tree, size_t first_leaf, size_t leaf_count, random_state *random)
{
    if (leaf_count == 1) {
        return;
    }
    size_t start = leaf_start(tree, first_leaf);
    size_t count = leaf_start(tree, first_leaf + leaf_count) - start;
    disc_entry *entries = tree->entries + start;
    box extent = box_around(entries[0].anchor, 0);
    for (size_t i = 1; i < count; i += 1 + count / EXTENT_SAMPLES) {
        extent = box_union(extent, box_around(entries[i].anchor, 0));
    }
    vec2 size = box_size(extent);
    size_t half = leaf_count / 2;
    select_lowest(entries, count, leaf_start(tree, first_leaf + half) - start, size.y > size.x, random);
    split(tree, first_leaf, half, random);
    split(tree, first_leaf + half, half, random);
}

static struct disc_node joined(struct disc_node a, struct disc_node b)
{
    return (struct disc_node){box_union(a.bounds, b.bounds), a.layers | b.layers, a.collides_with | b.collides_with};
}

static void refit_leaf(disc_tree *tree, size_t leaf)
{
    struct disc_node node = {.bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}}};
    for (size_t place = leaf_start(tree, leaf); place < leaf_start(tree, leaf + 1); place++) {
        const disc_entry *entry = &tree->entries[place];
        const disc *subject = &tree->discs[entry->disc];
        box bounds = box_around(entry->anchor, entry->reach);
        node = joined(node, (struct disc_node){bounds, subject->layers, subject->collides_with});
    }
    tree->nodes[((size_t)1 << tree->depth) + leaf] = node;
}

void crm_disc_tree_sort(disc_tree *tree)
{
    for (uint32_t i = 0; i < tree->count; i++) {
        const disc *subject = &tree->discs[i];
        float reach = (float)(subject->radius * tree->reach_factor * (1 + FLT_EPSILON));
        tree->entries[i] = (disc_entry){wrap_into_period(tree->space, subject->position), reach, i};
    }
    size_t leaf_count = (size_t)1 << tree->depth;
    random_state random = random_seeded(0);
    split(tree, 0, leaf_count, &random);
    for (uint32_t place = 0; place < tree->count; place++) {
        tree->places[tree->entries[place].disc] = place;
    }
    for (size_t leaf = 0; leaf < leaf_count; leaf++) {
        refit_leaf(tree, leaf);
    }
    for (size_t node = leaf_count - 1; node >= 1; node--) {
        tree->nodes[node] = joined(tree->nodes[2 * node], tree->nodes[2 * node + 1]);
    }
    tree->entries_tried = 0;
}

bool crm_disc_tree_create(memory *heap, disc_tree *tree, const packing_space *space, const disc *discs, size_t count,
                          double reach_factor)
{
    *tree = (disc_tree){.space = space, .discs = discs, .count = count, .reach_factor = reach_factor};
    while (count >> tree->depth >= LEAF_CAPACITY) {
        tree->depth++;
    }
    tree->entries = crm_allocate(heap, count, sizeof *tree->entries);
    tree->places = crm_allocate(heap, count, sizeof *tree->places);
    tree->nodes = crm_allocate(heap, (size_t)2 << tree->depth, sizeof *tree->nodes);
    if (tree->entries == NULL || tree->places == NULL || tree->nodes == NULL) {
        crm_disc_tree_free(heap, tree);
        return false;
    }
    crm_disc_tree_sort(tree);
    return true;
}

void crm_disc_tree_update(disc_tree *tree, uint32_t index)
{
    uint64_t place = tree->places[index];
    vec2 anchor = wrap_into_period(tree->space, tree->discs[index].position);
    if (vec2_equal(tree->entries[place].anchor, anchor)) {
        return;
    }
    tree->entries[place].anchor = anchor;
    size_t leaf = (size_t)((((place + 1) << tree->depth) - 1) / tree->count);
    refit_leaf(tree, leaf);
    for (size_t node = (((size_t)1 << tree->depth) + leaf) / 2; node >= 1; node /= 2) {
        box before = tree->nodes[node].bounds;
        tree->nodes[node] = joined(tree->nodes[2 * node], tree->nodes[2 * node + 1]);
        box after = tree->nodes[node].bounds;
        if (vec2_equal(before.min, after.min) && vec2_equal(before.max, after.max)) {
            break;
        }
    }
}

typedef struct search {
    uint32_t index;
    vec2 anchor;
    double reach;
    box images[9]; /* of its circle, in the periods round about that the tree reaches into */
    size_t image_count;
    disc_visitor visit;
    void *context;
} search;

static inline bool may_hold_neighbours(const struct disc_node *node, const disc *subject, const search *query)
{
    bool meets = box_meets(node->bounds, query->images[0]);
    for (size_t i = 1; i < query->image_count && !meets; i++) {
        meets = box_meets(node->bounds, query->images[i]);
    }
    return meets && (node->layers & subject->collides_with) != 0 && (node->collides_with & subject->layers) != 0;
}

static bool search_leaf(disc_tree *tree, size_t leaf, const search *query)
{
    size_t start = leaf_start(tree, leaf);
    size_t end = leaf_start(tree, leaf + 1);
    tree->entries_tried += end - start;
    for (const disc_entry *entry = &tree->entries[start]; entry < &tree->entries[end]; entry++) {
        vec2 offset = offset_between(tree->space, query->anchor, entry->anchor);
        double reach = query->reach + entry->reach;
        if (vec2_dot(offset, offset) <= reach * reach && entry->disc != query->index &&
            discs_collide(&tree->discs[query->index], &tree->discs[entry->disc]) &&
            !query->visit(query->context, entry->disc)) {
            return false;
        }
    }
    return true;
}

static void list_images(const disc_tree *tree, search *query)
{
    query->images[0] = box_around(query->anchor, query->reach);
    query->image_count = 1;
    if (!tree->space->periodic) {
        return;
    }
    vec2 size = box_size(tree->space->period);
    for (int row = -1; row <= 1; row++) {
        for (int column = -1; column <= 1; column++) {
            box image = box_shift(query->images[0], (vec2){column * size.x, row * size.y});
            if ((row != 0 || column != 0) && box_meets(image, tree->nodes[1].bounds)) {
                query->images[query->image_count++] = image;
            }
        }
    }
}

bool crm_disc_tree_visit(disc_tree *tree, uint32_t index, double reach, disc_visitor visit, void *context)
{
    search query; /* not cleared, since most of its images are never used */
    query.index = index;
    query.anchor = disc_tree_entry(tree, index)->anchor;
    query.reach = reach;
    query.visit = visit;
    query.context = context;
    list_images(tree, &query);

    size_t first_leaf = (size_t)1 << tree->depth;
    size_t waiting[MAX_DEPTH + 1];
    size_t count = 0;
    waiting[count++] = 1;
    while (count > 0) {
        size_t node = waiting[--count];
        if (node >= first_leaf) {
            if (!search_leaf(tree, node - first_leaf, &query)) {
                return false;
            }
            continue;
        }
        for (size_t child = 2 * node + 1; child >= 2 * node; child--) {
            waiting[count] = child;
            count += may_hold_neighbours(&tree->nodes[child], &tree->discs[index], &query);
        }
    }
    return true;
}

void crm_disc_tree_free(memory *heap, disc_tree *tree)
{
    crm_free(heap, tree->entries);
    crm_free(heap, tree->places);
    crm_free(heap, tree->nodes);
}
