#include "detect/surfaces.h"

#include "body/ramp.h"
#include "detect/zone_edge.h"

static double range_of(const surface_list *near)
{
    return (1 + SPACE_STRIDE) * near->radius;
}

/* Whether something at least so far from the centre is out of range. */
static bool is_far(surface_list *near, double distance)
{
    bool is_out = distance > range_of(near);
    near->clearance = is_out ? lesser(near->clearance, distance - near->radius) : near->clearance;
    return is_out;
}

/* Whether a span of heights is. A ball that lies on a floor keeps its height, and so ignores what it cannot touch. */
static bool is_out_of_reach(const surface_list *near, double low, double high)
{
    return greater(low - near->center.z, near->center.z - high) >
           (near->has_pieces ? range_of(near) : near->radius * (1 + SPACE_TOUCH));
}

/* `offset` leads from the thing to the centre, and `found` has all but the normal and the gap. */
static void add_surface(surface_list *near, surface found, vec3 offset, double padding)
{
    double distance = vec3_length(offset);
    if (is_far(near, distance - padding)) {
        return;
    }
    found.normal = distance > 0 ? vec3_scale(offset, 1 / distance) : (vec3){0, 0, 1};
    found.gap = distance - padding - near->radius;
    int place = near->count;
    for (int i = 0; near->count == MOST_SURFACES && i < MOST_SURFACES; i++) {
        place = near->items[i].gap > (place < MOST_SURFACES ? near->items[place] : found).gap ? i : place;
    }
    if (place < MOST_SURFACES) {
        near->items[place] = found;
        near->count += place == near->count;
    }
}

/* Where two stretches join, a rail has an edge only if the point is past the ends of both. */
static void add_ramp(surface_list *near, const wall *owner)
{
    const ramp *shape = owner->ramp;
    unsigned past_end = UINT32_MAX; /* a bit for each rail: the point is past the end of the stretch before */
    for (uint32_t i = 0; i < shape->stretch_count; i++) {
        const ramp_stretch *stretch = &shape->stretches[i];
        unsigned past_last = past_end;
        past_end = 0;
        vec2 outside = vec2_sub(vec3_plan(near->center), box_clamp(stretch->bounds, vec3_plan(near->center)));
        if (is_out_of_reach(near, stretch->low, stretch->high) ||
            is_far(near, greater(fabs(outside.x), fabs(outside.y)))) {
            continue;
        }
        stretch_place place = crm_place_by_stretch(stretch, near->center);
        for (uint32_t k = 0; k < shape->rail_count; k++) {
            box rail = shape->rails[k];
            if (is_far(near, greater(rail.min.x - place.left, place.left - rail.max.x) - shape->padding)) {
                continue;
            }
            rail_point at = crm_nearest_on_rail(stretch, rail, place, near->radius);
            past_end |= (unsigned)(at.end > 0) << k;
            if (at.end == 0 || (at.end < 0 ? (past_last >> k & 1) != 0 : i + 1 == shape->stretch_count)) {
                uint32_t region = ((i * MOST_RAILS + k) * 3 + (uint32_t)(at.end + 1)) * 2 + at.edge;
                add_surface(near, (surface){.piece = owner->first_piece, .region = region, .kind = SURFACE_OTHER},
                            at.offset, shape->padding);
            } else {
                is_far(near, vec3_length(at.offset) - shape->padding);
            }
        }
    }
}

static bool is_floor_or_hole(const surface_list *near, const wall *subject)
{
    return subject->def.zone != NULL && (subject->def.zone->floor || subject->def.zone->hole) &&
           layers_meet(near->layers, wall_layering(subject));
}

/* How far a point is inside the floors at an elevation, and outside their holes. */
static double depth_on_floor(const surface_list *near, vec2 point, double level)
{
    const carom_world *world = near->world;
    double inside = -INFINITY;
    double clear = INFINITY;
    for (uint32_t i = world->walls.first_zone; i != 0; i = world->walls.items[i].next_zone) {
        const wall *zone = &world->walls.items[i];
        if (zone->def.elevation == level && is_floor_or_hole(near, zone)) {
            double depth = crm_depth_in_zone(world, zone, point);
            inside = zone->def.zone->floor ? greater(inside, depth) : inside;
            clear = zone->def.zone->hole ? lesser(clear, -depth) : clear;
        }
    }
    return lesser(inside, clear);
}

/* A ball may rest in a round hole that is smaller than itself, which it then touches at three points. */
static void add_brinks(surface_list *near, const wall *owner, double above)
{
    static const vec2 THIRD_TURN = {-0.5, 0.8660254037844386};
    vec2 center = vec3_plan(near->center);
    for (uint32_t i = owner->first_piece; i < owner->first_piece + owner->piece_count; i++) {
        const wall_piece *piece = &near->world->pieces.items[i];
        nearest at = crm_nearest_on_piece(piece, center);
        vec2 point = vec2_add_scaled(center, at.normal, at.distance);
        bool is_cup = owner->def.zone->hole && piece->shape == PIECE_DISC && piece->padding < near->radius;
        for (uint32_t k = 0; k < (is_cup ? 3 : 1) && !is_far(near, fabs(at.distance)); k++) {
            if (depth_on_floor(near, point, owner->def.elevation) > -SPACE_TOUCH * near->radius) {
                surface brink = {
                    .level = owner->def.elevation, .piece = i, .region = 2 * k + at.at_end, .kind = SURFACE_BRINK};
                add_surface(near, brink, vec3_over(vec2_sub(center, point), above), 0);
            }
            point = vec2_add(piece->center, vec2_rotate(vec2_sub(point, piece->center), THIRD_TURN));
        }
    }
}

static void add_floor(surface_list *near, const wall *owner)
{
    vec2 center = vec3_plan(near->center);
    double level = owner->def.elevation;
    double above = near->center.z - level;
    if (is_out_of_reach(near, level, level) || is_far(near, vec2_length(vec2_sub(center, owner->hub)) - owner->span)) {
        return;
    }
    double depth = depth_on_floor(near, center, level);
    if (depth < -REGION_SLIVER * near->radius) {
        add_brinks(near, owner, above);
    } else if (owner->def.zone->floor) {
        near->clearance = lesser(near->clearance, depth);
        surface face = {.level = level,
                        .piece = NO_PIECE,
                        .region = owner->first_piece,
                        .kind = above > 0 ? SURFACE_FLOOR : SURFACE_BRINK};
        add_surface(near, face, (vec3){0, 0, above}, 0);
    }
}

/* Whether a wall is to be looked at. The plane sees the sides of one that moves, and all sides of a ball on a floor. */
static inline bool minds_wall(const surface_list *near, const wall *owner, double above)
{
    if (above != 0 && is_out_of_reach(near, near->center.z - above, near->center.z - above)) {
        return false;
    }
    bool is_minded = near->has_pieces
                         ? above != 0 || wall_is_fixed(owner)
                         : above != 0 && owner->mechanism == NULL && wall_is_fixed(owner) && !owner->removed;
    return is_minded && (owner == near->world->walls.items || layers_meet(near->layers, wall_layering(owner)));
}

/* A wall is its outline, drawn up from its foot to its top. The centre is `above` that, as height_beyond_wall() says.
 */
static void add_piece(surface_list *near, uint32_t index, double above)
{
    const carom_world *world = near->world;
    const wall *owner = wall_of(world, index);
    if (!piece_is_solid(world, index)) {
        return;
    }
    nearest at = crm_nearest_on_wall(owner, &world->pieces.items[index], vec3_plan(near->center), world->clock.now);
    if (owner->def.one_way && (!at.on_left || above != 0)) {
        return;
    }
    surface found = {.piece = index,
                     .region = at.at_end + 2U * (at.distance < 0) + 4U * (fabs(above) > REGION_SLIVER * near->radius),
                     .kind = above == 0 ? SURFACE_SIDE : SURFACE_OTHER};
    if (above == 0) {
        add_surface(near, found, vec3_over(vec2_scale(at.normal, -near->radius), 0), near->radius - at.distance);
    } else {
        add_surface(near, found, vec3_over(vec2_scale(at.normal, -greater(at.distance, 0)), above), 0);
    }
}

static bool has_field_at(const surface_list *near, const wall *owner)
{
    return owner->mechanism != NULL && owner->mechanism->powered && crm_behaviour_of(&owner->def)->pull_at != NULL &&
           height_beyond_wall(&owner->def, near->center.z, near->radius) == 0 &&
           layers_meet(near->layers, wall_layering(owner));
}

static void add_wall(surface_list *near, const wall *owner)
{
    if (owner->ramp != NULL) {
        if (!is_out_of_reach(near, owner->ramp->low, owner->ramp->high) &&
            layers_meet(near->layers, wall_layering(owner))) {
            add_ramp(near, owner);
        }
    } else if (is_floor_or_hole(near, owner)) {
        add_floor(near, owner);
    } else if (has_field_at(near, owner)) {
        double outside = vec2_length(vec2_sub(vec3_plan(near->center), owner->def.center)) - owner->def.radius;
        near->is_in_field |= outside < 0;
        near->clearance = lesser(near->clearance, outside);
    } else if (!near->has_pieces) {
        double above = height_beyond_wall(&owner->def, near->center.z, near->radius);
        for (uint32_t i = 0; i < owner->piece_count && minds_wall(near, owner, above); i++) {
            add_piece(near, owner->first_piece + i, above);
        }
    }
}

void crm_find_surfaces(surface_list *near, vec3 center)
{
    const carom_world *world = near->world;
    near->center = center;
    near->clearance = INFINITY;
    near->is_in_field = false;
    near->count = 0;
    if (center.z <= range_of(near)) {
        near->items[near->count++] = (surface){{0, 0, 1}, center.z - near->radius, .piece = NO_PIECE};
    }
    /* Ordinary walls stick up through a floor that is lower than they are. */
    bool minds_all = !near->has_pieces && center.z > 2 * near->radius && center.z < 3 * near->radius;
    for (uint32_t i = minds_all ? (uint32_t)world->walls.count - 1 : world->walls.first_raised; i != 0;
         i = minds_all ? i - 1 : world->walls.items[i].next_raised) {
        add_wall(near, &world->walls.items[i]);
    }
    for (size_t i = 0; near->has_pieces && i < world->scratch.pieces.count; i++) {
        uint32_t index = world->scratch.pieces.items[i].piece;
        const wall *owner = wall_of(world, index);
        double above = index < SIDE_COUNT ? 0 : height_beyond_wall(&owner->def, center.z, near->radius);
        if (minds_wall(near, owner, above)) {
            add_piece(near, index, above);
        }
    }
}

const surface *crm_sole_floor(const surface_list *near, double gap)
{
    const surface *floor = NULL;
    for (const surface *item = near->items; item < near->items + near->count; item++) {
        floor = item->kind == SURFACE_FLOOR && fabs(item->gap) < SPACE_SKIN * near->radius ? item : floor;
    }
    for (const surface *item = near->items; floor != NULL && item < near->items + near->count; item++) {
        floor = item->gap < gap && item->kind != SURFACE_FLOOR && item->kind != SURFACE_SIDE ? NULL : floor;
    }
    return near->is_in_field ? NULL : floor;
}

field_pull crm_pull_of_fields(const carom_world *world, uint32_t slot, vec3 center)
{
    surface_list near;
    start_surface_list(&near, world, slot, false);
    near.center = center;
    field_pull sum = {{0, 0}, 0, 0};
    for (uint32_t i = world->walls.first_raised; i != 0; i = world->walls.items[i].next_raised) {
        const wall *owner = &world->walls.items[i];
        if (has_field_at(&near, owner)) {
            field_pull one = crm_behaviour_of(&owner->def)->pull_at(owner, vec3_plan(center));
            sum = (field_pull){vec2_add(sum.pull, one.pull), sum.drag + one.drag, sum.pace + one.pace};
        }
    }
    return sum;
}
