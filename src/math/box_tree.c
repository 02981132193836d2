/* The tree of boxes. After each change, subtrees on the way to the root change places where that tightens their boxes.
 */
#include "math/box_tree.h"
#include "base/tuning.h"

#include <float.h>

enum {
    /* Siblings may differ this much in height: freedom to choose tight boxes, at a height of at most 2.2 log2(n). */
    MAX_IMBALANCE = 3,
    MAX_HEIGHT = 80,
};

static double half_perimeter(box bounds)
{
    vec2 size = box_size(bounds);
    return size.x + size.y;
}

static int32_t height_above(int32_t a, int32_t b)
{
    return (a > b ? a : b) + 1;
}

static bool balanced(int32_t a, int32_t b)
{
    return a - b <= MAX_IMBALANCE && b - a <= MAX_IMBALANCE;
}

static uint32_t take_node(box_tree *tree)
{
    uint32_t node = tree->first_free;
    if (node == 0) {
        return (uint32_t)tree->nodes.count++;
    }
    tree->first_free = tree->nodes.items[node].parent;
    return node;
}

static void release_node(box_tree *tree, uint32_t node)
{
    tree->nodes.items[node].parent = tree->first_free;
    tree->first_free = node;
}

static uint32_t *root_slot(box_tree *tree, uint32_t root)
{
    return &tree->roots[tree->roots[0] == root ? 0 : tree->roots[1] == root ? 1 : 2];
}

static void replace_child(box_tree *tree, uint32_t parent, uint32_t old_child, uint32_t new_child)
{
    struct box_node *nodes = tree->nodes.items;
    nodes[new_child].parent = parent;
    if (parent == 0) {
        *root_slot(tree, old_child) = new_child;
    } else {
        nodes[parent].children[nodes[parent].children[1] == old_child] = new_child;
    }
}

/* How far the centre of `part` is from the diagonal of `whole` that a lean names, times the length of that diagonal. */
static double off_diagonal(box whole, double lean, box part)
{
    vec2 size = box_size(whole);
    vec2 offset = vec2_midpoint(vec2_sub(part.min, whole.min), vec2_sub(part.max, whole.max));
    return fabs(vec2_cross(offset, (vec2){size.x, copysign(size.y, lean)}));
}

/* The same for the farthest corner that a child has left. */
static double reach_off_diagonal(box whole, double lean, const struct box_node *child)
{
    vec2 size = box_size(whole), part = box_size(child->bounds);
    double by_width = part.x * size.y, by_height = part.y * size.x;
    return off_diagonal(whole, lean, child->bounds) + 0.5 * (by_width + by_height) -
           fabsf(child->lean) * lesser(by_width, by_height);
}

/* A lean of that share and sign, rounded towards a whole box. */
static float make_lean(double share, double sign)
{
    return share > FLT_EPSILON ? (float)copysign(share - FLT_EPSILON, sign) : 0;
}

/* Whether a region lies wholly to one side of a node's band. */
static bool is_beside_band(const struct box_node *node, box region)
{
    vec2 size = box_size(node->bounds), part = box_size(region);
    return off_diagonal(node->bounds, node->lean, region) - 0.5 * (part.x * size.y + part.y * size.x) >
           (1.0 - fabsf(node->lean)) * size.x * size.y;
}

static void refit(struct box_node *nodes, uint32_t node)
{
    const struct box_node *left = &nodes[nodes[node].children[0]];
    const struct box_node *right = &nodes[nodes[node].children[1]];
    box bounds = nodes[node].bounds = box_union(left->bounds, right->bounds);
    nodes[node].height = height_above(left->height, right->height);
    nodes[node].lean = left->lean + right->lean; /* so far only its sign is right */
    if (nodes[node].lean != 0) {
        double sign = nodes[node].lean;
        double reach = greater(reach_off_diagonal(bounds, sign, left), reach_off_diagonal(bounds, sign, right));
        nodes[node].lean = make_lean(1 - reach / (box_size(bounds).x * box_size(bounds).y), sign);
    }
}

/* Two subtrees that change places, and the perimeter which that adds. */
typedef struct exchange {
    uint32_t a, b;
    double cost;
} exchange;

/* Whether subtrees of these heights may be the children of `node`. Its height may change by one at most, which is what
 * one exchange in its parent can make up for. */
static bool may_join(const struct box_node *node, int32_t a, int32_t b)
{
    int32_t change = height_above(a, b) - node->height;
    return balanced(a, b) && change >= -1 && change <= 1;
}

/* Weighs the exchange of the child `side` of `node` with each child of its sibling. */
static void weigh_nephews(const struct box_node *nodes, const struct box_node *node, int side, exchange *best)
{
    const struct box_node *uncle = &nodes[node->children[side]];
    const struct box_node *sibling = &nodes[node->children[!side]];
    for (int i = 0; i < 2 && sibling->height > 0; i++) {
        const struct box_node *stays = &nodes[sibling->children[!i]];
        double cost = half_perimeter(box_union(uncle->bounds, stays->bounds)) - half_perimeter(sibling->bounds);
        if (cost < best->cost && balanced(uncle->height, stays->height) &&
            may_join(node, nodes[sibling->children[i]].height, height_above(uncle->height, stays->height))) {
            *best = (exchange){node->children[side], sibling->children[i], cost};
        }
    }
}

/* Weighs the two other ways of pairing the four grandchildren of `node`. */
static void weigh_cousins(const struct box_node *nodes, const struct box_node *node, exchange *best)
{
    const struct box_node *left = &nodes[node->children[0]];
    const struct box_node *right = &nodes[node->children[1]];
    for (int i = 0; i < 2 && left->height > 0 && right->height > 0; i++) {
        const struct box_node *a = &nodes[left->children[0]], *b = &nodes[right->children[i]];
        const struct box_node *c = &nodes[left->children[1]], *d = &nodes[right->children[!i]];
        double cost = half_perimeter(box_union(a->bounds, b->bounds)) - half_perimeter(left->bounds) +
                      (half_perimeter(box_union(c->bounds, d->bounds)) - half_perimeter(right->bounds));
        if (cost < best->cost && balanced(a->height, b->height) && balanced(c->height, d->height) &&
            may_join(node, height_above(a->height, b->height), height_above(c->height, d->height))) {
            *best = (exchange){left->children[1], right->children[i], cost};
        }
    }
}

/* Makes the exchange below `node` that tightens the boxes most, if any does or if the balance needs one. */
static void improve(box_tree *tree, uint32_t node)
{
    struct box_node *nodes = tree->nodes.items;
    const uint32_t *children = nodes[node].children;
    exchange best = {.cost = balanced(nodes[children[0]].height, nodes[children[1]].height) ? 0 : INFINITY};
    weigh_nephews(nodes, &nodes[node], 0, &best);
    weigh_nephews(nodes, &nodes[node], 1, &best);
    weigh_cousins(nodes, &nodes[node], &best);
    if (best.a != 0) {
        uint32_t parent_a = nodes[best.a].parent;
        uint32_t parent_b = nodes[best.b].parent;
        replace_child(tree, parent_a, best.a, best.b);
        replace_child(tree, parent_b, best.b, best.a);
        refit(nodes, parent_b);
        refit(nodes, parent_a);
    }
}

static void repair_upwards(box_tree *tree, uint32_t node)
{
    for (; node != 0; node = tree->nodes.items[node].parent) {
        improve(tree, node);
        refit(tree->nodes.items, node);
    }
}

/* The leaf beside which a new box adds the least perimeter, as far as a greedy descent can tell. */
static uint32_t choose_sibling(const struct box_node *nodes, uint32_t node, box bounds)
{
    while (nodes[node].height > 0) {
        double growth[2];
        double distance[2];
        for (int side = 0; side < 2; side++) {
            box child = nodes[nodes[node].children[side]].bounds;
            growth[side] = half_perimeter(box_union(child, bounds)) - half_perimeter(child);
            distance[side] = vec2_taxicab(vec2_add(vec2_sub(child.min, bounds.min), vec2_sub(child.max, bounds.max)));
        }
        node = nodes[node].children[growth[0] != growth[1] ? growth[1] < growth[0] : distance[1] < distance[0]];
    }
    return node;
}

bool crm_tree_reserve(memory *heap, box_tree *tree, size_t extra)
{
    if (extra > INT32_MAX - tree->leaf_count) {
        return false;
    }
    size_t wanted = 2 * (tree->leaf_count + extra);
    return ARRAY_RESERVE(heap, tree->nodes, wanted);
}

uint32_t crm_tree_insert(box_tree *tree, box bounds, double lean, uint32_t item)
{
    struct box_node *nodes = tree->nodes.items;
    if (tree->nodes.count == 0) {
        nodes[tree->nodes.count++] = (struct box_node){0};
    }
    uint32_t leaf = take_node(tree);
    nodes[leaf] = (struct box_node){.bounds = bounds, .children = {item, 0}, .lean = make_lean(fabs(lean), lean)};
    uint32_t *root = &tree->roots[(nodes[leaf].lean > 0) + 2 * (nodes[leaf].lean < 0)];
    tree->leaf_count++;
    if (*root == 0) {
        return *root = leaf;
    }
    uint32_t sibling = choose_sibling(nodes, *root, bounds);
    uint32_t branch = take_node(tree);
    nodes[branch] = (struct box_node){.children = {sibling, leaf}};
    replace_child(tree, nodes[sibling].parent, sibling, branch);
    nodes[sibling].parent = nodes[leaf].parent = branch;
    repair_upwards(tree, branch);
    return leaf;
}

void crm_tree_remove(box_tree *tree, uint32_t leaf)
{
    struct box_node *nodes = tree->nodes.items;
    uint32_t branch = nodes[leaf].parent;
    release_node(tree, leaf);
    tree->leaf_count--;
    if (branch == 0) {
        *root_slot(tree, leaf) = 0;
        return;
    }
    uint32_t above = nodes[branch].parent;
    replace_child(tree, above, branch, nodes[branch].children[nodes[branch].children[0] == leaf]);
    release_node(tree, branch);
    repair_upwards(tree, above);
}

box crm_tree_bounds(const box_tree *tree)
{
    box bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int i = 0; i < BOX_TREE_ROOTS; i++) {
        bounds = tree->roots[i] != 0 ? box_union(bounds, tree->nodes.items[tree->roots[i]].bounds) : bounds;
    }
    return bounds;
}

static inline void query_below(const struct box_node *nodes, uint32_t root, box region, bool heeds_lean,
                               void (*visit)(void *context, uint32_t item), void *context)
{
    box padded = region; /* finite, and with room for the rounding of the bands */
    if (heeds_lean) {
        box whole = nodes[root].bounds;
        padded = box_grow(box_intersection(region, whole),
                          POSITION_ROUNDING * (vec2_taxicab(whole.min) + vec2_taxicab(whole.max)));
    }
    uint32_t waiting[MAX_HEIGHT];
    size_t count = 0;
    waiting[count++] = root;
    while (count > 0) {
        const struct box_node *node = &nodes[waiting[--count]];
        if (!box_meets(node->bounds, region) || (heeds_lean && is_beside_band(node, padded))) {
            continue;
        }
        if (node->height == 0) {
            visit(context, node->children[0]);
        } else {
            waiting[count++] = node->children[1];
            waiting[count++] = node->children[0];
        }
    }
}

void crm_tree_query(const box_tree *tree, box region, bool ignores_lean, void (*visit)(void *context, uint32_t item),
                    void *context)
{
    for (int i = 0; i < BOX_TREE_ROOTS; i++) {
        if (tree->roots[i] != 0) {
            query_below(tree->nodes.items, tree->roots[i], region, i > 0 && !ignores_lean, visit, context);
        }
    }
}

void crm_tree_free(memory *heap, box_tree *tree)
{
    crm_free(heap, tree->nodes.items);
    *tree = (box_tree){0};
}
