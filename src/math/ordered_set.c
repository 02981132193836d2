/* The treap: a search tree by key that is also a heap by a scramble of each node's index. */
#include "math/ordered_set.h"

#include "math/random.h"

#include <string.h>

static bool is_before(set_key a, set_key b)
{
    return a.major < b.major || (a.major == b.major && a.minor < b.minor);
}

/* A parent outranks its children. The ranks are as good as random, which keeps the tree shallow. */
static bool outranks(uint32_t a, uint32_t b)
{
    return mix_bits(a) > mix_bits(b);
}

bool crm_set_reserve(memory *heap, ordered_set *set, size_t count)
{
    return count == 0 || (count < UINT32_MAX && ARRAY_RESERVE(heap, set->nodes, count + 1));
}

bool crm_set_copy(memory *heap, const ordered_set *set, ordered_set *copy)
{
    if (set->count == 0) {
        return true;
    }
    if (!ARRAY_COPY(heap, copy->nodes, set->nodes)) {
        return false;
    }
    copy->root = set->root;
    copy->spare = set->spare;
    copy->count = set->count;
    return true;
}

void crm_set_clear(ordered_set *set)
{
    set->nodes.count = set->count = set->root = set->spare = 0;
}

static void recount(set_node *nodes, uint32_t index)
{
    nodes[index].size = 1 + nodes[nodes[index].child[0]].size + nodes[nodes[index].child[1]].size;
}

/* Returns the new top of the subtree. */
static uint32_t insert_under(set_node *nodes, uint32_t top, uint32_t fresh)
{
    if (top == 0) {
        return fresh;
    }
    bool side = is_before(nodes[top].key, nodes[fresh].key);
    uint32_t child = nodes[top].child[side] = insert_under(nodes, nodes[top].child[side], fresh);
    nodes[top].size++;
    if (child != fresh || outranks(top, fresh)) {
        return top;
    }
    nodes[top].child[side] = nodes[fresh].child[!side];
    nodes[fresh].child[!side] = top;
    recount(nodes, top);
    recount(nodes, fresh);
    return fresh;
}

/* Makes one subtree of two, where all keys of `low` come first, and returns its top. */
static uint32_t join(set_node *nodes, uint32_t low, uint32_t high)
{
    if (low == 0 || high == 0) {
        return low | high;
    }
    uint32_t top = outranks(low, high) ? low : high;
    nodes[top].child[top == low] =
        top == low ? join(nodes, nodes[low].child[1], high) : join(nodes, low, nodes[high].child[0]);
    recount(nodes, top);
    return top;
}

void crm_set_insert(ordered_set *set, set_key key, void *item)
{
    set_node *nodes = set->nodes.items;
    if (set->nodes.count == 0) {
        nodes[set->nodes.count++] = (set_node){0};
    }
    uint32_t fresh = set->spare != 0 ? set->spare : (uint32_t)set->nodes.count++;
    set->spare = set->spare != 0 ? nodes[fresh].child[0] : 0;
    nodes[fresh] = (set_node){.key = key, .item = item, .size = 1};
    set->root = insert_under(nodes, set->root, fresh);
    set->count++;
}

void crm_set_remove(ordered_set *set, set_key key)
{
    set_node *nodes = set->nodes.items;
    uint32_t *link = &set->root;
    while (nodes[*link].key.major != key.major || nodes[*link].key.minor != key.minor) {
        nodes[*link].size--;
        link = &nodes[*link].child[is_before(nodes[*link].key, key)];
    }
    uint32_t gone = *link;
    *link = join(nodes, nodes[gone].child[0], nodes[gone].child[1]);
    nodes[gone] = (set_node){.child = {set->spare}};
    set->spare = gone;
    set->count--;
}

const set_node *crm_set_seek(const ordered_set *set, set_key key)
{
    const set_node *found = NULL;
    for (uint32_t index = set->root; index != 0;) {
        const set_node *node = &set->nodes.items[index];
        bool side = is_before(node->key, key);
        found = side ? found : node;
        index = node->child[side];
    }
    return found;
}

const set_node *crm_set_at(const ordered_set *set, size_t rank)
{
    for (uint32_t index = set->root; index != 0;) {
        const set_node *node = &set->nodes.items[index];
        size_t before = set->nodes.items[node->child[0]].size;
        if (rank == before) {
            return node;
        }
        index = node->child[rank > before];
        rank -= rank > before ? before + 1 : 0;
    }
    return NULL;
}
