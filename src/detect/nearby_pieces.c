/* The trees of pieces, the bundles that stand in for them in a flat world, and the cache of the still pieces near each
 * cell of the grid. */
#include "detect/nearby.h"

enum {
    BUNDLE_SIZE = 8,
    CACHED_PIECES = 9,
    MOST_CACHED_CELLS = 1 << 15
};

/* The still pieces near one cell. */
struct cached_pieces {
    vec2 center;
    uint32_t age;
    uint32_t level;
    uint32_t count; /* past CACHED_PIECES, they are not listed */
    uint32_t pieces[CACHED_PIECES];
};

/* The boxes of pieces that follow each other, and so mostly lie together. */
struct piece_bundle {
    box all, each[BUNDLE_SIZE];
};

static const box NOWHERE = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

static bool bundle_wall(carom_world *world, const wall *subject)
{
    size_t count = world->pieces.count / BUNDLE_SIZE + 1;
    if (!ARRAY_RESERVE(&world->heap, world->index.bundles, count)) {
        return false;
    }
    while (world->index.bundles.count < count) {
        struct piece_bundle *fresh = &world->index.bundles.items[world->index.bundles.count++];
        for (int k = 0; k < BUNDLE_SIZE; k++) {
            fresh->all = fresh->each[k] = NOWHERE;
        }
    }
    uint32_t end = subject->first_piece + subject->piece_count;
    for (uint32_t i = subject->first_piece; i < end; i++) {
        struct piece_bundle *bundle = &world->index.bundles.items[i / BUNDLE_SIZE];
        bundle->all = bundle->each[i % BUNDLE_SIZE] = crm_piece_sweep(subject, &world->pieces.items[i]);
        for (int k = 0; k < BUNDLE_SIZE && (i + 1 == end || (i + 1) % BUNDLE_SIZE == 0); k++) {
            bundle->all = box_union(bundle->all, bundle->each[k]);
        }
    }
    return true;
}

/* box_meets(), with no branch. */
static inline bool overlap(const box *a, double2 min, double2 max)
{
    return int4_bits((int4)(double2_load(&a->max) < min) | (int4)(max < double2_load(&a->min))) == 0;
}

/* Calls `visit` for each piece of a flat world whose box meets a region. */
ALWAYS_INLINE void visit_bundles(const carom_world *world, box region, void (*visit)(void *context, piece_image image),
                                 void *context)
{
    double2 min = {region.min.x, region.min.y};
    double2 max = {region.max.x, region.max.y};
    for (uint32_t i = 0; i < world->index.bundles.count; i++) {
        const struct piece_bundle *bundle = &world->index.bundles.items[i];
        unsigned found = 0;
        if (!overlap(&bundle->all, min, max)) {
            continue;
        }
        for (unsigned k = 0; k < BUNDLE_SIZE; k++) {
            found |= (unsigned)overlap(&bundle->each[k], min, max) << k;
        }
        for (; found != 0; found &= found - 1) {
            uint32_t piece = i * BUNDLE_SIZE + (uint32_t)__builtin_ctz(found);
            /* An endless region meets even the empty boxes of the bounds, and those past the last piece. */
            if (piece >= SIDE_COUNT && piece < world->pieces.count && !wall_of(world, piece)->removed) {
                visit(context, (piece_image){.piece = piece});
            }
        }
    }
}

static box_tree *tree_for(carom_world *world, const wall *subject)
{
    if (wall_travels(subject)) {
        return &world->index.travelling_pieces;
    }
    if (++world->index.piece_cache_age == 0) {
        ARRAY_FREE(&world->heap, world->index.piece_cache);
        world->index.piece_cache_age = 1;
    }
    return &world->index.still_pieces;
}

/* How a piece lies in its box, as box_tree.h has it. Only a solid, straight one that stays put is given a lean. */
static double lean_of(const wall *owner, const wall_piece *piece, box bounds)
{
    if (piece->shape != PIECE_STRAIGHT || piece->role != ROLE_SOLID || wall_travels(owner)) {
        return 0;
    }
    vec2 size = box_size(bounds);
    double share = 1 - 2 * piece->padding / lesser(size.x, size.y);
    return share > 0 ? copysign(share, (piece->to.x - piece->from.x) * (piece->to.y - piece->from.y)) : 0;
}

void crm_index_wall(carom_world *world, const wall *subject)
{
    if (!world->index.grid_ready) {
        return;
    }
    box_tree *tree = tree_for(world, subject);
    if (crm_outgrows_flat(world) || !(world->index.flat ? bundle_wall(world, subject)
                                                        : crm_tree_reserve(&world->heap, tree, subject->piece_count))) {
        drop_indexes(world);
        return;
    }
    for (uint32_t i = subject->first_piece; !world->index.flat && i < subject->first_piece + subject->piece_count;
         i++) {
        wall_piece *piece = &world->pieces.items[i];
        box bounds = crm_piece_sweep(subject, piece);
        piece->leaf = crm_tree_insert(tree, bounds, lean_of(subject, piece, bounds), i);
        world->index.wall_bounds = box_union(world->index.wall_bounds, bounds);
    }
}

void crm_unindex_wall(carom_world *world, const wall *subject)
{
    if (!world->index.grid_ready || world->index.flat) {
        return;
    }
    box_tree *tree = tree_for(world, subject);
    for (uint32_t i = 0; i < subject->piece_count; i++) {
        crm_tree_remove(tree, world->pieces.items[subject->first_piece + i].leaf);
    }
}

typedef struct piece_visit {
    const carom_world *world;
    box region;
    void (*visit)(void *context, piece_image image);
    void *context;
    vec2 shift;
    bool ignores_lean;
} piece_visit;

static void visit_leaf(void *context, uint32_t item)
{
    piece_visit *search = context;
    search->visit(search->context, (piece_image){item, search->shift});
}

/* Visits, for each shift that brings the region onto `bounds`, the leaves of `tree`, or without one `only_piece`. */
static void visit_images(piece_visit *search, box bounds, const box_tree *tree, uint32_t only_piece)
{
    const carom_world *world = search->world;
    vec2 first = {0, 0};
    vec2 last = {0, 0};
    if (world->derived.periodic) {
        /* A region wider than the period meets all that one a period wide does. */
        vec2 low = search->region.min;
        vec2 high = {lesser(search->region.max.x, low.x + 4 * world->derived.period.x),
                     lesser(search->region.max.y, low.y + 4 * world->derived.period.y)};
        first = (vec2){ceil((bounds.min.x - high.x) / world->derived.period.x),
                       ceil((bounds.min.y - high.y) / world->derived.period.y)};
        last = (vec2){floor((bounds.max.x - low.x) / world->derived.period.x),
                      floor((bounds.max.y - low.y) / world->derived.period.y)};
    }
    for (int row = 0; row <= lesser(last.y - first.y, MOST_IMAGES); row++) {
        for (int column = 0; column <= lesser(last.x - first.x, MOST_IMAGES); column++) {
            search->shift = world->derived.periodic ? (vec2){(first.x + column) * world->derived.period.x,
                                                             (first.y + row) * world->derived.period.y}
                                                    : first;
            box region = box_shift(search->region, search->shift);
            if (tree != NULL) {
                crm_tree_query(tree, region, search->ignores_lean, visit_leaf, search);
            } else if (box_meets(region, bounds)) {
                visit_leaf(search, only_piece);
            }
        }
    }
}

static void visit_tree(piece_visit *search, const box_tree *tree)
{
    if (tree->leaf_count > 0) {
        visit_images(search, search->world->derived.periodic ? crm_tree_bounds(tree) : NOWHERE, tree, 0);
    }
}

void crm_search_pieces(const carom_world *world, box region, bool by_boxes,
                       void (*visit)(void *context, piece_image image), void *context)
{
    if (world->index.grid_ready && world->index.flat) {
        visit_bundles(world, region, visit, context);
        return;
    }
    piece_visit search = {world, region, visit, context, {0, 0}, by_boxes};
    if (world->index.grid_ready) {
        visit_tree(&search, &world->index.still_pieces);
        visit_tree(&search, &world->index.travelling_pieces);
        return;
    }
    for (uint32_t i = SIDE_COUNT; i < world->pieces.count; i++) {
        if (!wall_of(world, i)->removed) {
            visit_images(&search, crm_piece_sweep(wall_of(world, i), &world->pieces.items[i]), NULL, i);
        }
    }
}

/* Without room the piece is lost, and so are the predictions that needed it. */
static void keep_piece(void *context, piece_image image)
{
    carom_world *world = context;
    if (!ARRAY_PUSH(&world->heap, world->scratch.pieces, (piece_image){image.piece, {image.shift.x, image.shift.y}})) {
        note_out_of_memory(world);
    }
}

static inline void visit_sides(const carom_world *world, box region, void (*visit)(void *context, piece_image image),
                               void *context)
{
    const carom_world_def *settings = &world->settings;
    bool near[SIDE_COUNT] = {region.min.x <= settings->bounds_min.x, region.max.x >= settings->bounds_max.x,
                             region.min.y <= settings->bounds_min.y, region.max.y >= settings->bounds_max.y};
    bool any = world->derived.boxed && (near[0] | near[1] | near[2] | near[3]);
    for (uint32_t side = 0; any && side < SIDE_COUNT; side++) {
        if (near[side]) {
            visit(context, (piece_image){.piece = side});
        }
    }
}

void crm_visit_pieces_and_sides(const carom_world *world, box region, void (*visit)(void *context, piece_image image),
                                void *context)
{
    visit_sides(world, region, visit, context);
    crm_visit_pieces(world, region, visit, context);
}

void crm_gather_pieces_in(carom_world *world, box region)
{
    world->scratch.pieces.count = 0;
    crm_visit_pieces_and_sides(world, region, keep_piece, world);
}

typedef struct cache_fill {
    const carom_world *world;
    struct cached_pieces *cached;
    double reach;
} cache_fill;

static void cache_piece(void *context, uint32_t item)
{
    cache_fill *fill = context;
    struct cached_pieces *cached = fill->cached;
    if (crm_nearest_on_piece(&fill->world->pieces.items[item], cached->center).distance <= fill->reach) {
        if (cached->count < CACHED_PIECES) {
            cached->pieces[cached->count] = item;
        }
        cached->count++;
    }
}

/* The still pieces near a ball's cell, or NULL if it has no place in the cache. */
static inline const struct cached_pieces *cached_near(carom_world *world, const ball *subject, vec2 center)
{
    const grid_level *level = &world->index.grid.levels[subject->level];
    if (world->derived.periodic || !level->snug) {
        return NULL;
    }
    if (world->index.piece_cache.count == 0) {
        size_t size = 256;
        while (size < MOST_CACHED_CELLS && size < (size_t)level->columns * level->rows) {
            size *= 2;
        }
        if (!ARRAY_RESERVE(&world->heap, world->index.piece_cache, size)) {
            note_out_of_memory(world);
            return NULL;
        }
        world->index.piece_cache.count = size;
        memset(world->index.piece_cache.items, 0, size * sizeof *world->index.piece_cache.items);
    }
    size_t place = (size_t)subject->row * level->columns + subject->column + 97U * subject->level;
    struct cached_pieces *cached = &world->index.piece_cache.items[place & (world->index.piece_cache.count - 1)];
    if (UNLIKELY(cached->age != world->index.piece_cache_age || cached->level != subject->level ||
                 !vec2_equal(cached->center, center))) {
        /* A ball's centre is within sqrt(2) half cells of the cell's, and on a snug level it reaches one more. */
        double half = 0.5 * level->size.x;
        *cached =
            (struct cached_pieces){.center = center, .age = world->index.piece_cache_age, .level = subject->level};
        cache_fill fill = {world, cached, 2.42 * half};
        crm_tree_query(&world->index.still_pieces, box_around(center, 2 * half), false, cache_piece, &fill);
    }
    return cached;
}

typedef struct strip_search {
    carom_world *world;
    const strip *way;
} strip_search;

static inline void keep_if_on_strip(void *context, piece_image image)
{
    const strip_search *search = context;
    const wall_piece *piece = &search->world->pieces.items[image.piece];
    if (search->way == NULL || strip_meets(search->way, piece->from, piece->to, piece->girth)) {
        keep_piece(search->world, image);
    }
}

void crm_gather_pieces_along(carom_world *world, const strip *way)
{
    world->scratch.pieces.count = 0;
    box region = way != NULL ? box_of_strip(way) : box_around((vec2){0, 0}, INFINITY);
    for (uint32_t side = 0; world->derived.boxed && side < SIDE_COUNT; side++) {
        keep_piece(world, (piece_image){.piece = side});
    }
    visit_bundles(world, region, keep_if_on_strip, &(strip_search){world, way});
    world->call.work += world->pieces.count / 32;
}

/* The part of the region round its cell that a ball can touch from now to `until`. */
static box narrow_to_path(const carom_world *world, const ball *subject, box region, double until)
{
    if (until == INFINITY || world->has_forces) { /* there a step may end some way before the piece that ends it */
        return region;
    }
    double now = world->clock.now;
    path motion = ball_path(world, subject, now);
    if (world->derived.periodic) { /* the region may be round another image of the ball */
        vec2 center = vec2_midpoint(region.min, region.max);
        motion.position = vec2_add(center, shortest_offset(world, center, motion.position));
    }
    strip way = strip_along(motion, until - now + fabs(until) * CLOCK_ROUNDING, GRID_REACH * subject->radius);
    return box_intersection(box_of_strip(&way), region);
}

static inline void gather_from(carom_world *world, const box_tree *tree, box region)
{
    if (tree->leaf_count > 0) {
        visit_tree(&(piece_visit){world, region, keep_piece, world, {0, 0}, false}, tree);
    }
}

void crm_gather_pieces(carom_world *world, const ball *subject, vec2 center, double until)
{
    if (world->index.flat) {
        crm_gather_pieces_in(
            world, box_around(center, GRID_REACH * subject->radius + POSITION_ROUNDING * vec2_taxicab(center)));
        return;
    }
    vec2 half = vec2_scale(world->index.grid.levels[subject->level].size, HALF_CELL);
    box region = box_grow((box){vec2_sub(center, half), vec2_add(center, half)}, GRID_REACH * subject->radius);
    world->scratch.pieces.count = 0;
    visit_sides(world, region, keep_piece, world);
    if (world->index.still_pieces.leaf_count > 0) {
        const struct cached_pieces *cached = cached_near(world, subject, center);
        if (cached != NULL && cached->count <= CACHED_PIECES) {
            for (uint32_t i = 0; i < cached->count; i++) {
                keep_piece(world, (piece_image){.piece = cached->pieces[i]});
            }
        } else {
            gather_from(world, &world->index.still_pieces, narrow_to_path(world, subject, region, until));
            /* The tree costs far more than the cache, so cells should narrow if most of them overflow it. */
            world->index.load.candidates += cached != NULL ? MOST_NEIGHBOURS + cached->count : 0;
        }
    }
    gather_from(world, &world->index.travelling_pieces, region);
    world->index.load.candidates += 2 * world->scratch.pieces.count;
}
