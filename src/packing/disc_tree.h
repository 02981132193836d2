/* Finds the neighbours of discs of any mix of sizes, anywhere in the plane: a k-d tree whose boxes can be refitted. */
#ifndef CAROM_PACKING_DISC_TREE_H
#define CAROM_PACKING_DISC_TREE_H

#include "packing/geometry.h"

/* A disc as the tree last saw it. */
typedef struct disc_entry {
    vec2 anchor;
    float reach; /* a little over its radius */
    uint32_t disc;
} disc_entry;

typedef struct disc_tree {
    const packing_space *space;
    const disc *discs;
    size_t count;
    double reach_factor;
    disc_entry *entries;     /* neighbours in space are near each other here */
    uint32_t *places;        /* where each disc is in `entries` */
    struct disc_node *nodes; /* node n has the children 2n and 2n + 1, and the root is 1 */
    unsigned depth;          /* of the leaves, which share the entries evenly */
    uint64_t entries_tried;  /* by queries since the tree was last sorted; it grows faster as the tree decays */
} disc_tree;

/* Return false to end the search. */
typedef bool (*disc_visitor)(void *context, uint32_t other);

/* Indexes at least one disc, each as a circle of `reach_factor` radii. The tree borrows the space and the discs. False
 * if memory ran out, and there is then nothing to free. */
bool crm_disc_tree_create(memory *heap, disc_tree *tree, const packing_space *space, const disc *discs, size_t count,
                          double reach_factor);

/* Starts afresh from where the discs are now. */
void crm_disc_tree_sort(disc_tree *tree);

/* Moves one disc's anchor to where it is now. */
void crm_disc_tree_update(disc_tree *tree, uint32_t index);

/* Visits, once each, the other discs that the disc `index` collides with, and whose circles meet one of `reach` about
 * its anchor. Returns false if the visitor ended the search. */
bool crm_disc_tree_visit(disc_tree *tree, uint32_t index, double reach, disc_visitor visit, void *context);

void crm_disc_tree_free(memory *heap, disc_tree *tree);

static inline const disc_entry *disc_tree_entry(const disc_tree *tree, uint32_t index)
{
    return &tree->entries[tree->places[index]];
}

#endif
