/* Keys in order, each with an item: a treap that counts its nodes, so that every operation takes logarithmic time. */
#ifndef CAROM_MATH_ORDERED_SET_H
#define CAROM_MATH_ORDERED_SET_H

#include "base/memory.h"

typedef struct set_key {
    double major;
    uint64_t minor;
} set_key;

typedef struct set_node {
    set_key key;
    void *item;
    uint32_t child[2];
    uint32_t size; /* of its subtree; 0 for a spare node */
} set_node;

/* All zero is an empty one. Nodes link by index and never move, so a copy of the bytes is a copy of the set, and keys
 * may be changed in place if their order stays. Node 0 stands for none. */
typedef struct ordered_set {
    ARRAY(set_node) nodes;
    uint32_t root, spare;
    size_t count;
} ordered_set;

/* Makes room for so many keys in all. */
bool crm_set_reserve(memory *heap, ordered_set *set, size_t count);

/* `copy` must be empty. The items are shared. */
bool crm_set_copy(memory *heap, const ordered_set *set, ordered_set *copy);

/* Keeps the room. */
void crm_set_clear(ordered_set *set);

/* The key must be new, and there must be room for it. */
void crm_set_insert(ordered_set *set, set_key key, void *item);

/* The key must be there. */
void crm_set_remove(ordered_set *set, set_key key);

/* The node with the least key that is not before this one, or NULL. */
const set_node *crm_set_seek(const ordered_set *set, set_key key);

/* The node with so many before it, or NULL. */
const set_node *crm_set_at(const ordered_set *set, size_t rank);

#endif
