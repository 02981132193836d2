/* A balanced tree of boxes that can change one leaf at a time. All zero is an empty one.
 *
 * A long slanting thing leaves most of its box empty, so a box has a `lean`, from -1 to 1. What it holds lies in a band
 * along its rising diagonal if that is positive, and along its falling one if negative. The two other corners are cut
 * off, by the share `fabs(lean)` of each side: with 0 the box is whole, and with 1 only the diagonal is left. */
#ifndef CAROM_MATH_BOX_TREE_H
#define CAROM_MATH_BOX_TREE_H

#include "base/memory.h"
#include "math/vec2.h"

/* Node 0 stands for none. A leaf has height 0, and its item in place of its first child. A free node has the next free
 * one in place of its parent. */
struct box_node {
    box bounds;
    uint32_t parent;
    uint32_t children[2];
    int32_t height;
    float lean;
};

/* Whole, rising and falling boxes have a root each, since a box round two kinds would be whole. */
enum {
    BOX_TREE_ROOTS = 3
};

typedef struct box_tree {
    ARRAY(struct box_node) nodes;
    uint32_t roots[BOX_TREE_ROOTS], first_free;
    size_t leaf_count;
} box_tree;

/* Makes room for `extra` more leaves, so that inserting them cannot fail. The room of a removed leaf is kept. */
bool crm_tree_reserve(memory *heap, box_tree *tree, size_t extra);

/* Returns the leaf, which is never 0 and stays valid until it is removed. */
uint32_t crm_tree_insert(box_tree *tree, box bounds, double lean, uint32_t item);

void crm_tree_remove(box_tree *tree, uint32_t leaf);

/* The box round all leaves, of which there must be at least one. */
box crm_tree_bounds(const box_tree *tree);

/* Calls `visit` with the item of each leaf that meets `region`, in no set order. With `ignores_lean` that is each whose
 * whole box does. Allocates nothing. */
void crm_tree_query(const box_tree *tree, box region, bool ignores_lean, void (*visit)(void *context, uint32_t item),
                    void *context);

void crm_tree_free(memory *heap, box_tree *tree);

#endif
