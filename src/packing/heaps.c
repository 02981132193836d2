/* Springs spread a heap of n discs on one spot at a cost of n squared, so heaps are first laid out in a spiral. */
#include "math/trig.h"
#include "packing/methods.h"

#include <stdlib.h>

#define GOLDEN_ANGLE 2.399963229728653

typedef struct heap_member {
    double distance, radius;
    uint32_t index;
} heap_member;

typedef struct heap_search {
    memory *heap;
    disc_tree *tree;
    disc *discs;
    bool *loose;   /* it overlaps something, and is in no spiral yet */
    uint32_t seed; /* the disc at the heap's centre */
    size_t depth;  /* how many discs cover that centre */
    double area;   /* of the members */
    ARRAY(heap_member) members;
} heap_search;

static double distance_from_seed(const heap_search *search, uint32_t other)
{
    const disc *discs = search->discs;
    return vec2_length(offset_between(search->tree->space, discs[search->seed].position, discs[other].position));
}

static bool count_depth(void *context, uint32_t other)
{
    heap_search *search = context;
    search->depth += search->loose[other] && distance_from_seed(search, other) < search->discs[other].radius;
    return search->depth < SPIRAL_LEAST_DISCS;
}

static bool add_member(void *context, uint32_t other)
{
    heap_search *search = context;
    if (!search->loose[other]) {
        return true;
    }
    heap_member member = {distance_from_seed(search, other), search->discs[other].radius, other};
    search->area += disc_area(member.radius);
    return ARRAY_PUSH(search->heap, search->members, member);
}

/* Nearest first, and on one spot the largest. */
static int compare_members(const void *left, const void *right)
{
    const heap_member *a = left, *b = right;
    if (a->distance != b->distance) {
        return a->distance < b->distance ? -1 : 1;
    }
    if (a->radius != b->radius) {
        return a->radius > b->radius ? -1 : 1;
    }
    return (a->index > b->index) - (a->index < b->index);
}

/* Finds the discs round the seed, out to where they no longer lie on top of each other. */
static bool gather_heap(heap_search *search)
{
    double reach = search->discs[search->seed].radius;
    do {
        reach *= 2;
        search->members.count = 0;
        search->area = 0;
        if (!add_member(search, search->seed) ||
            !crm_disc_tree_visit(search->tree, search->seed, reach, add_member, search)) {
            return false;
        }
    } while (search->area > disc_area(reach));

    heap_member *members = search->members.items;
    qsort(members, search->members.count, sizeof *members, compare_members);
    size_t count = 0;
    for (double area = 0; count < search->members.count; count++) {
        if (area < SPIRAL_HEAP_COVER * disc_area(greater(0, members[count].distance - members[count].radius))) {
            break;
        }
        area += disc_area(members[count].radius);
    }
    search->members.count = count;
    return true;
}

/* Lays the members out as the seeds of a sunflower lie. */
static void spread_heap(heap_search *search)
{
    const packing_space *space = search->tree->space;
    vec2 origin = search->discs[search->seed].position;
    vec2 mean = {0, 0};
    for (size_t i = 0; i < search->members.count; i++) {
        vec2 offset = offset_between(space, origin, search->discs[search->members.items[i].index].position);
        mean = vec2_add_scaled(mean, offset, 1 / (double)search->members.count);
    }
    origin = wrap_into_period(space, vec2_add(origin, mean));

    double area = 0;
    double turns = 0;
    for (size_t i = 0; i < search->members.count; i++) {
        disc *member = &search->discs[search->members.items[i].index];
        vec2 start = vec2_add(member->position, offset_between(space, member->position, origin));
        vec2 reached = member->position;
        for (int try = 0; try < SPIRAL_TRIES; try++) {
            double plot = disc_area(member->radius) / SPIRAL_FRACTION;
            double distance = area > 0 ? sqrt((area + plot / 2) / PI) : 0;
            vec2 place = vec2_add_scaled(start, crm_direction(GOLDEN_ANGLE * turns++), distance);
            area += plot;
            reached =
                crm_guarded_move(space, *member, vec2_sub(confine(space, place, member->radius), member->position));
            if (vec2_length(vec2_sub(reached, place)) < member->radius) {
                break;
            }
        }
        member->position = wrap_into_period(space, reached);
        search->loose[search->members.items[i].index] = false;
    }
}

bool crm_spread_heaps(memory *heap, disc_tree *tree, disc *discs, const uint32_t *overlapping, size_t count)
{
    heap_search search = {.heap = heap, .tree = tree, .discs = discs};
    search.loose = crm_allocate_zeroed(heap, tree->count, sizeof *search.loose);
    bool enough_memory = search.loose != NULL;
    for (size_t i = 0; i < count && enough_memory; i++) {
        search.loose[overlapping[i]] = true;
    }
    for (size_t i = 0; i < count && enough_memory; i++) {
        search.seed = overlapping[i];
        search.depth = 0;
        if (search.loose[search.seed] && !crm_disc_tree_visit(tree, search.seed, 0, count_depth, &search)) {
            enough_memory = gather_heap(&search);
            spread_heap(&search);
        }
    }
    if (search.members.capacity > 0) {
        crm_disc_tree_sort(tree);
    }
    crm_free(heap, search.loose);
    ARRAY_FREE(heap, search.members);
    return enough_memory;
}
