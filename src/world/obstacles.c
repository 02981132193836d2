#include "world/obstacles.h"
#include "detect/images.h"

typedef struct obstacle_search {
    const surroundings *around;
    const disc *subject;
    double margin;
    obstacle_visitor visit;
    void *context;
} obstacle_search;

static layering layering_of(const disc *subject)
{
    return (layering){subject->layers, subject->collides_with};
}

/* From a wall to a disc's centre, which may be above it. */
static double distance_to_disc(const carom_world *world, const disc *subject, double distance)
{
    return subject->level > 0 && world->motion.air.jumps
               ? distance_over_wall(distance,
                                    subject->level - subject->radius * (1 + nose_sine(world, subject->radius)))
               : distance;
}

/* A ball that is halfway through a one-way wall is passing, and no overlap. */
static obstacle wall_obstacle(const carom_world *world, const wall *owner, const wall_piece *part, const disc *subject,
                              vec2 center, double now)
{
    if (part->role != ROLE_SOLID || !layers_meet(layering_of(subject), wall_layering(owner))) {
        return (obstacle){.gap = INFINITY};
    }
    nearest found = crm_nearest_on_wall(owner, part, center, now);
    double beyond =
        has_playfield(world) ? height_beyond_wall(&owner->def, subject->level + subject->radius, subject->radius) : 0;
    double gap = distance_over_wall(distance_to_disc(world, subject, found.distance), fabs(beyond)) - subject->radius;
    bool passes = owner->def.one_way && (!found.on_left || gap < 0);
    return (obstacle){vec2_negate(found.normal), passes ? INFINITY : gap};
}

obstacle crm_added_obstacle(const surroundings *around, const disc *subject, uint32_t index)
{
    const carom_world *world = around->world;
    const wall_piece *part = &around->added_pieces[index];
    obstacle best = wall_obstacle(world, around->added, part, subject, subject->position, around->added->time);
    if (world->derived.periodic) {
        image_list images = images_about(world, subject->position, crm_piece_box(part));
        for (int i = 0; i < images.count; i++) {
            vec2 center = image_at(world, &images, i);
            obstacle found = wall_obstacle(world, around->added, part, subject, center, around->added->time);
            best = found.gap < best.gap ? found : best;
        }
    }
    return best;
}

static void offer(const obstacle_search *search, obstacle found, uint32_t slot)
{
    if (found.gap < search->margin) {
        search->visit(search->context, found, slot);
    }
}

static void offer_ball(void *context, uint32_t slot)
{
    const obstacle_search *search = context;
    const carom_world *world = search->around->world;
    if (world->scratch.marks[slot] == 0 && (world->balls[slot].flags & BALL_HELD) == 0 &&
        layers_meet(layering_of(search->subject), world->details[slot].layering)) {
        disc other = disc_of(world, slot);
        vec2 offset = shortest_offset(world, other.position, search->subject->position);
        double distance = vec2_length(offset);
        vec2 away = distance > 0 ? vec2_scale(offset, 1 / distance) : (vec2){0, 1};
        double gap = world->motion.air.jumps || search->subject->level != other.level
                         ? distance - touching_distance(search->subject, &other)
                         : distance - search->subject->radius - other.radius;
        offer(search, (obstacle){away, gap}, slot);
    }
}

static void offer_piece(void *context, piece_image image)
{
    const obstacle_search *search = context;
    const carom_world *world = search->around->world;
    const wall *owner = wall_of(world, image.piece);
    if (owner != search->around->ignored) {
        vec2 center = vec2_add(search->subject->position, image.shift);
        offer(search,
              wall_obstacle(world, owner, &world->pieces.items[image.piece], search->subject, center, world->clock.now),
              0);
    }
}

void crm_visit_obstacles(const surroundings *around, const disc *subject, double margin, obstacle_visitor visit,
                         void *context)
{
    obstacle_search search = {around, subject, margin, visit, context};
    box region = box_around(subject->position, subject->radius + margin);
    if (!around->walls_only) {
        crm_visit_balls(around->world, region, offer_ball, &search);
    }
    crm_visit_pieces(around->world, region, offer_piece, &search);
    for (uint32_t i = 0; around->added != NULL && i < around->added->piece_count; i++) {
        offer(&search, crm_added_obstacle(around, subject, i), 0);
    }
}

typedef struct nearest_list {
    obstacle *items;
    size_t count, capacity;
} nearest_list;

/* The order must not depend on the indexes. */
static bool obstacle_before(obstacle a, obstacle b)
{
    if (a.gap != b.gap) {
        return a.gap < b.gap;
    }
    return a.away.x < b.away.x || (a.away.x == b.away.x && a.away.y < b.away.y);
}

static void keep_nearest(void *context, obstacle found, uint32_t slot)
{
    (void)slot;
    nearest_list *list = context;
    if (list->count == list->capacity && !obstacle_before(found, list->items[list->count - 1])) {
        return;
    }
    size_t place = list->count < list->capacity ? list->count++ : list->count - 1;
    for (; place > 0 && obstacle_before(found, list->items[place - 1]); place--) {
        list->items[place] = list->items[place - 1];
    }
    list->items[place] = found;
}

static size_t find_obstacles(void *context, const disc *subject, double margin, obstacle *found, size_t capacity)
{
    nearest_list list = {found, 0, capacity};
    if (capacity > 0) {
        crm_visit_obstacles(context, subject, margin, keep_nearest, &list);
    }
    return list.count;
}

packing_space crm_packing_space(surroundings *around)
{
    const carom_world *world = around->world;
    box bounds = {world->settings.bounds_min, world->settings.bounds_max};
    bool is_empty = world->census.balls == 0 && world->pieces.live == 0 && around->added == NULL;
    return (packing_space){
        world->derived.boxed, world->derived.periodic, bounds, bounds, is_empty ? NULL : find_obstacles, around, 0};
}

typedef struct clutter_count {
    const carom_world *world;
    box region;
    size_t count;
} clutter_count;

static void count_near_ball(void *context, uint32_t slot)
{
    clutter_count *seen = context;
    const carom_world *world = seen->world;
    vec2 center = vec2_scale(vec2_add(seen->region.min, seen->region.max), 0.5);
    double reach = 0.5 * box_size(seen->region).x + world->balls[slot].radius;
    seen->count += vec2_length(shortest_offset(world, center, ball_position(world, slot))) < reach;
}

static void count_near_piece(void *context, piece_image image)
{
    clutter_count *seen = context;
    seen->count +=
        box_meets(box_shift(seen->region, image.shift),
                  crm_piece_sweep(wall_of(seen->world, image.piece), &seen->world->pieces.items[image.piece]));
}

double crm_clutter_in(const carom_world *world, box region, double radius)
{
    clutter_count seen = {.world = world};
    for (int i = 0; i < CLUTTER_SAMPLES; i++) { /* on a slanting lattice, which favours no row or column */
        vec2 share = {(i + 0.5) / CLUTTER_SAMPLES, (3 * i % CLUTTER_SAMPLES + 0.5) / CLUTTER_SAMPLES};
        vec2 size = box_size(region);
        seen.region = box_around((vec2){region.min.x + share.x * size.x, region.min.y + share.y * size.y}, radius);
        crm_visit_balls(world, seen.region, count_near_ball, &seen);
        crm_search_pieces(world, seen.region, true, count_near_piece, &seen);
    }
    return (double)seen.count / CLUTTER_SAMPLES;
}

double crm_gap_to_bounds(const carom_world *world, const disc *subject)
{
    vec2 low = vec2_sub(subject->position, world->settings.bounds_min);
    vec2 high = vec2_sub(world->settings.bounds_max, subject->position);
    return world->derived.boxed
               ? distance_to_disc(world, subject, lesser(lesser(low.x, low.y), lesser(high.x, high.y))) -
                     subject->radius
               : INFINITY;
}
