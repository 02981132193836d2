/* Casts. The way is searched in strides, from its start, until the nearest hit so far is behind the search. */
#include "detect/images.h"
#include "motion/air.h"
#include "world/cast_shapes.h"
#include "world/world.h"

#include <carom/query.h>

typedef struct cast_search {
    const carom_world *world;
    const carom_cast_def *def;
    cast_line line;
    double longest_stride; /* one period, where space wraps round */
    box stride;            /* round the part of the way that is being searched */
    size_t pieces_met;     /* in this stride */
    cast_meeting first;    /* until something is hit, its distance is the length of the way */
    uint32_t partner;      /* what is hit, or NOTHING */
} cast_search;

#define NOTHING UINT32_MAX

static bool passes_filter(const cast_search *search, layering other)
{
    return layers_meet((layering){search->def->layers, search->def->collides_with}, other);
}

/* Ties go by the partner, so that the order of the search has no say. */
static void keep_if_first(cast_search *search, cast_meeting found, uint32_t partner)
{
    if (found.distance < search->first.distance ||
        (found.distance == search->first.distance && partner < search->partner)) {
        search->first = found;
        search->partner = partner;
    }
}

/* A ball is met as a peg is. The bounds stand in for its wall, since they are still and have no special side. */
static void try_ball(void *context, uint32_t slot)
{
    cast_search *search = context;
    const carom_world *world = search->world;
    vec2 center = ball_place(world, slot);
    double radius = ball_radius(world, slot);
    image_list images = {.count = 1};
    if (world->derived.periodic) {
        images = images_about(world, center, search->stride);
    }
    for (int i = 0; i < images.count; i++) {
        vec2 image = world->derived.periodic ? image_at(world, &images, i) : center;
        double across = vec2_cross(search->line.direction, vec2_sub(image, search->line.from));
        if (fabs(across) < radius + search->line.radius && world->ids[slot] != search->def->ignore &&
            !is_held(world, slot) && (!world->has_levels || ball_height(world, slot) <= search->line.radius) &&
            passes_filter(search, world->details[slot].layering)) {
            wall_piece peg = {.shape = PIECE_DISC, .center = image, .padding = radius};
            keep_if_first(search, crm_cast_at_piece(search->line, &world->walls.items[BOUNDS_WALL], &peg), slot);
        }
    }
}

static void try_piece(void *context, piece_image image)
{
    cast_search *search = context;
    const carom_world *world = search->world;
    const wall_piece *piece = &world->pieces.items[image.piece];
    const wall *owner = wall_of(world, image.piece);
    search->pieces_met++;
    if ((piece->role != ROLE_SOLID && (piece->role != ROLE_SENSOR || !search->def->sensors)) ||
        (image.piece >= SIDE_COUNT && !passes_filter(search, wall_layering(owner))) ||
        owner->def.elevation > search->line.radius) {
        return;
    }
    cast_line line = search->line;
    vec2 turn;
    path start = {.position = vec2_add(line.from, image.shift)};
    line.from = crm_path_on_wall(owner, start, world->clock.now, &turn).position;
    line.direction = vec2_unrotate(line.direction, turn);
    cast_meeting found = crm_cast_at_piece(line, owner, piece);
    found.normal = vec2_rotate(found.normal, turn);
    keep_if_first(search, found, PARTNER_WALL | image.piece);
}

/* Moves the search to the stride between two distances, and returns all that the cast covers there. */
static box take_stride(cast_search *search, double from, double to)
{
    const cast_line *line = &search->line;
    vec2 start = vec2_add_scaled(line->from, line->direction, from);
    vec2 end = vec2_add_scaled(line->from, line->direction, lesser(to, search->first.distance));
    search->stride = box_union(box_around(start, 0), box_around(end, 0));
    double margin = line->radius * (1 + BOUND_SLACK) + POSITION_ROUNDING * vec2_taxicab(line->from);
    return box_union(box_around(start, margin + POSITION_ROUNDING * vec2_taxicab(start)),
                     box_around(end, margin + POSITION_ROUNDING * vec2_taxicab(end)));
}

/* With no index each stride tests everything, so there are as few as can be. */
static double first_stride(const cast_search *search)
{
    const world_index *index = &search->world->index;
    return index->grid_ready && !index->flat ? CAST_STRIDE_CELLS * index->grid.base + 2 * search->line.radius
                                             : FARTHEST_VALUE;
}

/* A tree crosses empty space at no cost, so the strides follow how thick the walls stand. Where halving them does not
 * thin the pieces out, they would never get anywhere, so the shortest grows with the way gone. */
static void search_walls(cast_search *search)
{
    const carom_world *world = search->world;
    double length = first_stride(search);
    bool is_bounded = length < FARTHEST_VALUE && !world->derived.periodic;
    for (double gone = 0; world->pieces.live > 0 && gone <= search->first.distance;) {
        if (is_bounded && !box_meets(take_stride(search, gone, FARTHEST_VALUE), world->index.wall_bounds)) {
            return;
        }
        length = lesser(length, search->longest_stride);
        search->pieces_met = 0;
        crm_visit_pieces(world, take_stride(search, gone, gone + length), try_piece, search);
        gone += length;
        length *= search->pieces_met < CAST_PIECES_PER_STRIDE ? 2 : 0.5;
        length = greater(length, search->line.radius + gone / CAST_MOST_STRIDES);
    }
}

/* Nothing says where the balls of an open plane end. Once the strides have cost as much as testing every ball would,
 * the rest of the way is taken at once. */
static void search_balls(cast_search *search)
{
    size_t strides = search->world->census.balls / CAST_BALLS_PER_STRIDE;
    for (double gone = 0; gone <= search->first.distance; strides -= strides > 0) {
        double length = lesser(strides > 0 ? first_stride(search) : FARTHEST_VALUE, search->longest_stride);
        crm_visit_balls(search->world, take_stride(search, gone, gone + length), try_ball, search);
        gone += length;
    }
}

carom_cast_def carom_cast_defaults(void)
{
    return (carom_cast_def){
        .max_distance = INFINITY, .layers = CAROM_ALL_LAYERS, .collides_with = CAROM_ALL_LAYERS, .ignore = CAROM_NO_ID};
}

carom_cast_def carom_cast_between(double from_x, double from_y, double to_x, double to_y)
{
    carom_cast_def def = carom_cast_defaults();
    def.from = (vec2){from_x, from_y};
    def.direction = (vec2){to_x - from_x, to_y - from_y};
    def.max_distance = vec2_length(def.direction);
    return def;
}

static carom_status fit_to_period(cast_search *search)
{
    const derived_settings *derived = &search->world->derived;
    vec2 direction = search->line.direction;
    search->longest_stride =
        1 / greater(fabs(direction.x) * derived->inverse_period.x, fabs(direction.y) * derived->inverse_period.y);
    double longest = CAST_MOST_PERIODS * search->longest_stride;
    search->first.distance = lesser(search->first.distance, longest);
    TRY(crm_check_range("radius", search->line.radius, 0, lesser(derived->period.x, derived->period.y) / 2));
    return search->def->max_distance > longest && search->def->max_distance < INFINITY
               ? crm_fail(CAROM_LIMIT, "max_distance is past the limit of %d periods", CAST_MOST_PERIODS)
               : CAROM_OK;
}

static carom_cast_hit hit_of(const cast_search *search)
{
    const carom_world *world = search->world;
    cast_meeting first = search->first;
    bool is_wall = (search->partner & PARTNER_WALL) != 0;
    vec2 center = vec2_add_scaled(search->line.from, search->line.direction, first.distance);
    return (carom_cast_hit){.found = true,
                            .ball = is_wall ? CAROM_NO_ID : world->ids[search->partner],
                            .wall = is_wall ? piece_wall_id(world, search->partner & ~PARTNER_WALL) : CAROM_NO_ID,
                            .distance = first.distance,
                            .fraction = first.distance > 0 ? first.distance / search->def->max_distance : 0,
                            .point = wrap_position(world, vec2_add_scaled(center, first.normal, -first.reach)),
                            .normal = first.normal,
                            .center = wrap_position(world, center)};
}

carom_status carom_cast(const carom_world *world, const carom_cast_def *def, carom_cast_hit *hit)
{
    REQUIRE(world);
    REQUIRE_AS(def, "the carom_cast_def");
    REQUIRE(hit);
    TRY(crm_check_vector("from", def->from));
    TRY(crm_check_vector("direction", def->direction));
    TRY(crm_check_not_negative("radius", def->radius));
    TRY(crm_check_not_negative("max_distance", def->max_distance == INFINITY ? 0 : def->max_distance));
    *hit = (carom_cast_hit){.ball = CAROM_NO_ID, .wall = CAROM_NO_ID};
    double size = vec2_length(def->direction);
    if (size < SHORTEST_DIRECTION) {
        return CAROM_OK;
    }
    cast_search search = {
        .world = world,
        .def = def,
        .line = {wrap_position(world, def->from), {def->direction.x / size, def->direction.y / size}, def->radius},
        .longest_stride = FARTHEST_VALUE,
        .first.distance = lesser(def->max_distance, FARTHEST_VALUE / 2),
        .partner = NOTHING};
    if (world->derived.periodic) {
        TRY(fit_to_period(&search));
    }
    for (uint32_t side = 0; world->derived.boxed && side < SIDE_COUNT; side++) {
        try_piece(&search, (piece_image){.piece = side});
    }
    search_walls(&search);
    search_balls(&search);
    if (search.partner != NOTHING) {
        *hit = hit_of(&search);
    }
    return CAROM_OK;
}
