/* Adding, reading, changing and removing walls. */
#include "body/ramp.h"
#include "detect/wall_legs.h"
#include "parts/hold.h"
#include "parts/kinds.h"
#include "report/sensor.h"
#include "world/room.h"

#include <inttypes.h>

enum {
    LABEL_FIELDS = CAROM_WALL_COLOR | CAROM_WALL_USER_DATA | CAROM_WALL_NAME,
    PART_FIELDS = LABEL_FIELDS | CAROM_WALL_RESTITUTION | CAROM_WALL_FRICTION,
    PLACE_FIELDS = CAROM_WALL_SHAPE | CAROM_WALL_PIVOT | CAROM_WALL_OFFSET | CAROM_WALL_ANGLE | CAROM_WALL_SENSOR |
                   CAROM_WALL_POCKET | CAROM_WALL_ONE_WAY | CAROM_WALL_LAYERS | CAROM_WALL_COLLIDES_WITH |
                   CAROM_WALL_ZONE | CAROM_WALL_ELEVATION | CAROM_WALL_HEIGHT,
    OWNED_FIELDS = CAROM_WALL_SHAPE | CAROM_WALL_NAME | CAROM_WALL_ROUTE | CAROM_WALL_HINGE | CAROM_WALL_ZONE,
};

carom_wall_def carom_wall_defaults(void)
{
    return (carom_wall_def){.restitution = CAROM_INHERIT,
                            .friction = CAROM_INHERIT,
                            .rolling_resistance = CAROM_INHERIT,
                            .layers = 1,
                            .collides_with = CAROM_ALL_LAYERS};
}

carom_status crm_find_wall(const carom_world *world, carom_wall_id id, wall **found)
{
    REQUIRE(world);
    *found = crm_wall_by_id(world, id);
    if (*found == NULL) {
        bool was_one = id >= 0 && id < world->walls.next_id;
        crm_fail(CAROM_NOT_FOUND, was_one ? "wall %" PRId64 " has been removed" : "there is no wall %" PRId64, id);
        return CAROM_NOT_FOUND;
    }
    return CAROM_OK;
}

carom_status crm_check_wall_span(const carom_world_def *settings, const wall *subject, const wall_piece *pieces)
{
    vec2 reach = vec2_scale(vec2_sub(settings->bounds_max, settings->bounds_min), WALL_MOST_PERIODS);
    box allowed = {vec2_sub(settings->bounds_min, reach), vec2_add(settings->bounds_max, reach)};
    for (uint32_t i = 0; settings->bounds == CAROM_BOUNDS_PERIODIC && i < subject->piece_count; i++) {
        box bounds = crm_piece_box(&pieces[i]);
        if (!box_holds(allowed, bounds.min) || !box_holds(allowed, bounds.max) || !box_holds(allowed, subject->hub)) {
            return crm_fail(CAROM_LIMIT, "a wall and its pivot must lie within %d periods of periodic bounds",
                            WALL_MOST_PERIODS);
        }
    }
    return CAROM_OK;
}

static carom_status check_piece_count(const carom_world *world, size_t extra)
{
    if (extra > CAROM_MAX_WALL_PIECES - world->pieces.live) {
        return crm_fail(CAROM_LIMIT, "the walls would pass the limit of %d pieces", CAROM_MAX_WALL_PIECES);
    }
    return CAROM_OK;
}

carom_status crm_reserve_walls(carom_world *world, size_t count, size_t piece_count)
{
    TRY(check_piece_count(world, piece_count));
    memory *heap = &world->heap;
    bool has_room = ARRAY_RESERVE(heap, world->walls, world->walls.count + count) &&
                    ARRAY_RESERVE(heap, world->pieces, world->pieces.count + piece_count) &&
                    crm_set_reserve(heap, &world->walls.moving, world->walls.live + count) &&
                    crm_names_reserve(heap, &world->names, count);
    return has_room ? CAROM_OK : crm_out_of_memory();
}

wall *crm_append_wall(carom_world *world, const carom_wall_def *owned, carom_wall_id id)
{
    uint32_t index = (uint32_t)world->walls.count++;
    wall *fresh = &world->walls.items[index];
    *fresh = (wall){.def = *owned,
                    .id = id,
                    .time = world->clock.now,
                    .first_piece = (uint32_t)world->pieces.count,
                    .piece_count = (uint32_t)crm_count_pieces(owned)};
    for (uint32_t i = 0; i < fresh->piece_count; i++) {
        world->pieces.items[world->pieces.count++] = (wall_piece){.wall = index};
    }
    if (owned->name != NULL) {
        crm_names_insert(&world->names, owned->name, -1 - id);
    }
    crm_list_zone(world, fresh);
    world->walls.live++;
    world->pieces.live += fresh->piece_count;
    return fresh;
}

/* Makes each def own its points and name, or none. */
static carom_status own_defs(memory *heap, carom_wall_def *defs, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!crm_copy_wall_def(heap, &defs[i], &defs[i])) {
            while (i > 0) {
                crm_free_wall_def(heap, &defs[--i]);
            }
            return crm_out_of_memory();
        }
    }
    return CAROM_OK;
}

carom_status crm_add_walls(carom_world *world, carom_wall_def *defs, size_t count, mechanism *part, wall **first)
{
    size_t piece_count = 0;
    for (size_t i = 0; i < count; i++) {
        TRY(crm_check_name_is_free(world, defs[i].name, NO_NAME_OWNER));
        piece_count += crm_count_pieces(&defs[i]);
        defs[i].pivot = crm_wall_pivot(&defs[i]);
    }
    TRY(crm_reserve_levels_for(world, defs));
    TRY(crm_reserve_walls(world, count, piece_count));
    TRY_MEMORY(!zone_has_forces(defs) || crm_reserve_forces(world));
    room_plan plan = {0};
    carom_status status = crm_plan_room_for_walls(world, defs, count, NULL, &plan);
    status = status == CAROM_OK ? own_defs(&world->heap, defs, count) : status;
    if (status == CAROM_OK) {
        crm_rebase_for(world, 0);
        if (crm_is_raised(defs)) {
            crm_start_levels(world);
        }
        if (defs->zone != NULL) {
            crm_begin_zone_change(world, defs, defs);
        }
        *first = &world->walls.items[world->walls.count];
        for (size_t i = 0; i < count; i++) {
            wall *added = crm_append_wall(world, &defs[i], world->walls.next_id++);
            added->mechanism = i == 0 ? part : NULL;
            crm_end_wall_change(world, added);
        }
        for (size_t i = 0; i < count; i++) {
            crm_land_wall(world, *first + i, i == 0 ? &plan : &(room_plan){0});
        }
        if (defs->zone != NULL) {
            crm_end_zone_change(world, *first, false);
        }
        if (world->has_levels) {
            crm_review_levels(world);
        }
    }
    ARRAY_FREE(&world->heap, plan.places);
    return status;
}

carom_status carom_add_wall(carom_world *world, const carom_wall_def *def, carom_wall_id *id)
{
    REQUIRE(world);
    wall *added = NULL;
    REQUIRE_AS(def, "the carom_wall_def");
    carom_wall_def ours = *def;
    TRY(crm_check_wall_def(&ours, ALL_WALL_FIELDS));
    ours.part = CAROM_PART_NONE;
    ours.jammed = ours.ramp = false;
    carom_route aimed;
    TRY(crm_prepare_wall(world, NULL, &ours, &aimed));
    TRY(crm_add_walls(world, &ours, 1, NULL, &added));
    SET_OUTPUT(id, added->id);
    return CAROM_OK;
}

carom_status carom_remove_wall(carom_world *world, carom_wall_id id)
{
    wall *subject = NULL;
    TRY(crm_find_wall(world, id, &subject));
    crm_need_grid(world); /* without it the sleepers are still found, only slowly */
    crm_rebase_for(world, 0);
    crm_wake_along_wall(world, subject);
    while (subject->mechanism != NULL && seats_in_use(subject->mechanism) > 0) {
        uint32_t held = crm_slot_of(world, subject->mechanism->seats[seats_in_use(subject->mechanism) - 1].ball);
        crm_let_go(world, held);
        crm_predict(world, held);
    }
    bool is_zone = subject->def.zone != NULL;
    bool did_attract = is_attractor(&subject->def);
    if (is_zone) {
        crm_begin_zone_change(world, &subject->def, &subject->def);
    } else {
        crm_forget_sensed_wall(world, subject);
    }
    crm_begin_wall_change(world, subject);
    subject->removed = true;
    crm_end_wall_change(world, subject);
    crm_rename(world, subject->def.name, NULL, -1 - id);
    crm_free_wall_def(&world->heap, &subject->def);
    crm_free(&world->heap, subject->mechanism);
    subject->mechanism = NULL;
    crm_free(&world->heap, subject->ramp);
    subject->ramp = NULL;
    if (is_zone) {
        crm_list_zones(world);
        crm_end_zone_change(world, subject, did_attract);
    }
    if (world->has_levels) {
        crm_review_levels(world);
    }
    world->walls.live--;
    world->pieces.live -= subject->piece_count;
    /* Closing up the holes costs a pass over the balls too. If it fails they stay, and do no harm. */
    if (world->pieces.count >
        2 * world->pieces.live + world->census.balls / REPACK_BALLS_PER_HOLE + REPACK_LEAST_HOLES) {
        crm_repack_walls(world, NULL, 0, NULL);
    }
    return CAROM_OK;
}

static carom_wall_def merge_defs(carom_wall_def merged, const carom_wall_def *def, uint32_t fields)
{
    if ((fields & CAROM_WALL_SHAPE) != 0) {
        merged.shape = def->shape;
        merged.closed = def->closed;
        merged.from = def->from;
        merged.to = def->to;
        merged.points = def->points;
        merged.point_count = def->point_count;
        merged.center = def->center;
        merged.radius = def->radius;
        merged.from_angle = def->from_angle;
        merged.to_angle = def->to_angle;
        merged.tip_radius = def->tip_radius;
        merged.thickness = def->thickness;
    }
    TAKE_IF(CAROM_WALL_PIVOT, merged.has_pivot, def->has_pivot);
    TAKE_IF(CAROM_WALL_PIVOT, merged.pivot, def->pivot);
    TAKE_IF(CAROM_WALL_OFFSET, merged.offset, def->offset);
    TAKE_IF(CAROM_WALL_ANGLE, merged.angle, def->angle);
    TAKE_IF(CAROM_WALL_VELOCITY, merged.velocity, def->velocity);
    TAKE_IF(CAROM_WALL_SPIN, merged.spin, def->spin);
    TAKE_IF(CAROM_WALL_RESTITUTION, merged.restitution, def->restitution);
    TAKE_IF(CAROM_WALL_FRICTION, merged.friction, def->friction);
    TAKE_IF(CAROM_WALL_ROLLING_RESISTANCE, merged.rolling_resistance, def->rolling_resistance);
    TAKE_IF(CAROM_WALL_KICK, merged.kick, def->kick);
    TAKE_IF(CAROM_WALL_SENSOR, merged.sensor, def->sensor);
    TAKE_IF(CAROM_WALL_POCKET, merged.pocket, def->pocket);
    TAKE_IF(CAROM_WALL_ONE_WAY, merged.one_way, def->one_way);
    TAKE_IF(CAROM_WALL_LAYERS, merged.layers, def->layers);
    TAKE_IF(CAROM_WALL_COLLIDES_WITH, merged.collides_with, def->collides_with);
    TAKE_IF(CAROM_WALL_COLOR, merged.color, def->color);
    TAKE_IF(CAROM_WALL_USER_DATA, merged.user_data, def->user_data);
    TAKE_IF(CAROM_WALL_NAME, merged.name, def->name);
    TAKE_IF(CAROM_WALL_RESTITUTION_COMBINE, merged.restitution_combine, def->restitution_combine);
    TAKE_IF(CAROM_WALL_FRICTION_COMBINE, merged.friction_combine, def->friction_combine);
    TAKE_IF(CAROM_WALL_SURFACE_SPEED, merged.surface_speed, def->surface_speed);
    TAKE_IF(CAROM_WALL_ELEVATION, merged.elevation, def->elevation);
    TAKE_IF(CAROM_WALL_HEIGHT, merged.height, def->height);
    TAKE_IF(CAROM_WALL_VELOCITY, merged.route, NULL);
    TAKE_IF(CAROM_WALL_ROUTE, merged.route, def->route);
    TAKE_IF(CAROM_WALL_HINGE, merged.hinge, def->hinge);
    TAKE_IF(CAROM_WALL_ZONE, merged.zone, def->zone);
    if ((fields & (CAROM_WALL_SHAPE | CAROM_WALL_PIVOT)) != 0) {
        merged.pivot = crm_wall_pivot(&merged);
    }
    return merged;
}

static void replace_def(carom_world *world, wall *subject, const carom_wall_def *def, bool owns_new)
{
    if (owns_new) {
        crm_rename(world, subject->def.name, def->name, -1 - subject->id);
        crm_free_wall_def(&world->heap, &subject->def);
    }
    subject->def = *def;
    subject->def.jammed = false;
}

/* A jammed wall that is steered anew stays where it is until it has been judged, which comes before any time passes. */
static void keep_jammed(carom_world *world, wall *subject)
{
    bool holds = subject->jam.holds && wall_moves(subject);
    subject->jam = holds ? (wall_jam){subject->def.velocity, subject->def.spin, .holds = true} : (wall_jam){0};
    if (holds) {
        subject->def.velocity = (vec2){0, 0};
        subject->def.spin = 0;
        world->jams.next_review = world->clock.now;
    }
}

/* `def` is whole and valid, with the pose of now. The world owns its points and name, if it `owns_new`. */
static carom_status move_wall(carom_world *world, wall *subject, const carom_wall_def *def, bool owns_new, bool jumps,
                              bool is_rerouted)
{
    carom_wall_id id = subject->id;
    size_t piece_count = crm_count_pieces(def);
    TRY(piece_count > subject->piece_count ? check_piece_count(world, piece_count - subject->piece_count) : CAROM_OK);
    TRY(crm_reserve_levels_for(world, def));
    TRY_MEMORY(crm_need_grid(world) && (!zone_has_forces(def) || crm_reserve_forces(world)));
    room_plan plan = {0};
    bool did_attract = is_attractor(&subject->def);
    carom_status status = jumps ? crm_plan_room_for_walls(world, def, 1, subject, &plan) : CAROM_OK;
    bool stays_jammed = subject->jam.holds && !jumps && def->friction == subject->def.friction &&
                        def->rolling_resistance == subject->def.rolling_resistance && def->kick == subject->def.kick &&
                        def->surface_speed == subject->def.surface_speed;
    if (status == CAROM_OK && piece_count == subject->piece_count) {
        if (!stays_jammed) {
            crm_wake_along_wall(world, subject);
        }
    } else if (status == CAROM_OK && !crm_repack_walls(world, subject, piece_count, crm_wake_along_wall)) {
        status = crm_out_of_memory();
    }
    if (status == CAROM_OK) {
        subject = crm_wall_by_id(world, id);
        if (crm_is_raised(def)) {
            crm_start_levels(world);
        }
        if (def->zone != NULL && jumps) {
            crm_need_grid(world);
            crm_begin_zone_change(world, &subject->def, def);
        }

        crm_begin_wall_change(world, subject);
        replace_def(world, subject, def, owns_new);
        subject->is_paused &= !is_rerouted;
        subject->jam.holds &= !jumps;
        keep_jammed(world, subject);
        crm_end_wall_change(world, subject);
        crm_limit_carried_speeds(world);
        crm_rebase_for(world, 0);
        if (jumps) {
            crm_land_wall(world, subject, &plan);
        }
        if (def->zone != NULL && jumps) {
            crm_list_zones(world);
            crm_end_zone_change(world, subject, did_attract);
        }
        if (world->has_levels && (jumps || crm_is_raised(def))) {
            crm_review_levels(world);
        }
    }
    ARRAY_FREE(&world->heap, plan.places);
    return status;
}

/* Brings a merged def in step with its route, for which `route` is room, and checks it as a whole. */
static carom_status reroute(const carom_world *world, const wall *subject, uint32_t fields, carom_wall_def *merged,
                            carom_route *route)
{
    if ((merged->zone == NULL) != (subject->def.zone == NULL)) {
        return crm_fail(CAROM_INVALID, "zone: a wall cannot become a zone, or cease to be one");
    }
    bool is_new = (fields & CAROM_WALL_ROUTE) != 0;
    if (!is_new && merged->route != NULL && (fields & CAROM_WALL_OFFSET) != 0) {
        *route = *merged->route;
        route->origin = vec2_add(route->origin, vec2_sub(merged->offset, crm_wall_now(world, subject).offset));
        merged->route = route->type == CAROM_ROUTE_TARGET ? NULL : route;
    }
    if (merged->route == NULL && subject->def.route != NULL && (fields & CAROM_WALL_VELOCITY) == 0) {
        merged->velocity = (vec2){0, 0};
    }
    return crm_prepare_wall(world, subject, merged, is_new ? route : NULL);
}

static void shift_outline(carom_wall_def *def, vec2 step)
{
    bool is_round = def->shape == CAROM_WALL_CIRCLE;
    bool has_ends = !is_round && def->shape != CAROM_WALL_CHAIN;
    def->center = vec2_add_scaled(def->center, step, is_round);
    def->from = vec2_add_scaled(def->from, step, has_ends);
    def->to = vec2_add_scaled(def->to, step, has_ends);
    def->pivot = vec2_add(def->pivot, step);
    for (size_t i = 0; i < def->point_count; i++) {
        ((vec2 *)def->points)[i] = vec2_add(def->points[i], step);
    }
}

/* Moves a part or a ramp, whose own points take the step up. */
static carom_status shift_fixture(carom_world *world, wall *subject, vec2 step)
{
    mechanism *part = subject->mechanism;
    ramp *old_ramp = subject->ramp;
    carom_part_def old_part = part != NULL ? part->def : (carom_part_def){0};
    if (part != NULL && seats_in_use(part) > 0) {
        return crm_fail(CAROM_INVALID, "offset: a part cannot be moved while it holds a ball");
    }
    carom_wall_def moved = crm_wall_now(world, subject);
    TRY_MEMORY(crm_names_reserve(&world->heap, &world->names, 1) && crm_copy_wall_def(&world->heap, &moved, &moved));
    shift_outline(&moved, step);
    carom_status status = crm_check_wall_def(&moved, CAROM_WALL_SHAPE | CAROM_WALL_PIVOT);
    if (status == CAROM_OK) {
        status = part != NULL ? crm_shift_part(&part->def, step)
                              : crm_shift_ramp(&world->heap, old_ramp, step, &subject->ramp);
    }
    status = status == CAROM_OK ? move_wall(world, subject, &moved, true, true, false) : status;
    if (subject->ramp != old_ramp) {
        crm_free(&world->heap, status == CAROM_OK ? old_ramp : subject->ramp);
    }
    if (status != CAROM_OK) {
        crm_free_wall_def(&world->heap, &moved);
        subject->ramp = old_ramp;
        if (part != NULL) {
            part->def = old_part;
        }
    }
    return status;
}

carom_status carom_set_wall(carom_world *world, carom_wall_id id, const carom_wall_def *def, uint32_t fields)
{
    wall *subject = NULL;
    TRY(crm_find_wall(world, id, &subject));
    REQUIRE_AS(def, "the carom_wall_def");
    TRY(crm_check_wall_def(def, fields));
    TRY((fields & CAROM_WALL_NAME) != 0 ? crm_check_name_is_free(world, def->name, -1 - id) : CAROM_OK);
    if ((subject->mechanism != NULL || subject->ramp != NULL) && (fields & ~(uint32_t)PART_FIELDS) != 0) {
        if (fields == CAROM_WALL_OFFSET) {
            return shift_fixture(world, subject, def->offset);
        }
        return crm_fail(CAROM_INVALID, "fields: of a ramp or of a pinball part only the restitution, friction, colour, "
                                       "user data and name can be changed, or else its offset alone");
    }

    /* Steering a wall the way that it goes already changes nothing, so that it may be done every frame. */
    carom_wall_def steered = crm_wall_as_steered(world, subject);
    fields &=
        vec2_equal(def->velocity, steered.velocity) && steered.route == NULL ? ~(uint32_t)CAROM_WALL_VELOCITY : ~0U;
    fields &= def->spin == steered.spin ? ~(uint32_t)CAROM_WALL_SPIN : ~0U;
    bool moves = (fields & ~(uint32_t)LABEL_FIELDS) != 0;
    bool owns_new = (fields & OWNED_FIELDS) != 0 || (moves && steered.route != NULL);
    carom_wall_def merged = merge_defs(moves ? steered : subject->def, def, fields);
    carom_route route;
    bool jumps = (fields & PLACE_FIELDS) != 0;
    TRY(moves ? reroute(world, subject, fields, &merged, &route) : CAROM_OK);
    jumps |= (fields & CAROM_WALL_ROUTE) != 0 && !vec2_equal(merged.offset, steered.offset);
    if (owns_new &&
        (!crm_names_reserve(&world->heap, &world->names, 1) || !crm_copy_wall_def(&world->heap, &merged, &merged))) {
        return crm_out_of_memory();
    }
    if (!moves) {
        replace_def(world, subject, &merged, owns_new);
        return CAROM_OK;
    }
    carom_status status =
        move_wall(world, subject, &merged, owns_new, jumps, (fields & (CAROM_WALL_ROUTE | CAROM_WALL_VELOCITY)) != 0);
    if (status != CAROM_OK && owns_new) {
        crm_free_wall_def(&world->heap, &merged);
    }
    return status;
}

carom_status carom_steer_wall(carom_world *world, carom_wall_id id, double velocity_x, double velocity_y, double spin)
{
    carom_wall_def def = {.velocity = {velocity_x, velocity_y}, .spin = spin};
    return carom_set_wall(world, id, &def, CAROM_WALL_VELOCITY | CAROM_WALL_SPIN);
}

size_t carom_wall_count(const carom_world *world)
{
    return world != NULL ? world->walls.live : 0;
}

carom_wall_id carom_next_wall_id(const carom_world *world)
{
    return world != NULL ? world->walls.next_id : CAROM_NO_ID;
}

carom_status carom_list_walls(const carom_world *world, carom_wall_id *ids, size_t capacity, size_t *count)
{
    REQUIRE(world);
    if (capacity < world->walls.live) {
        return crm_fail(CAROM_INVALID, "capacity is %zu, but there are %zu walls", capacity, world->walls.live);
    }
    for (size_t i = 1, next = 0; i < world->walls.count; i++) {
        if (!world->walls.items[i].removed) {
            REQUIRE(ids);
            ids[next++] = world->walls.items[i].id;
        }
    }
    SET_OUTPUT(count, world->walls.live);
    return CAROM_OK;
}

carom_status carom_get_wall(const carom_world *world, carom_wall_id id, carom_wall_def *def)
{
    wall *subject = NULL;
    REQUIRE(def);
    TRY(crm_find_wall(world, id, &subject));
    *def = crm_wall_as_steered(world, subject);
    return CAROM_OK;
}

carom_status carom_pose_points(const carom_wall_def *def, carom_vec2 *points, size_t count)
{
    REQUIRE_AS(def, "the carom_wall_def");
    carom_wall_def ours = *def;
    TRY(crm_check_wall_def(&ours, CAROM_WALL_PIVOT | CAROM_WALL_OFFSET | CAROM_WALL_ANGLE));
    if (ours.angle != 0 && !ours.has_pivot) {
        TRY(crm_check_wall_def(&ours, CAROM_WALL_SHAPE));
        ours.pivot = crm_wall_pivot(&ours);
    }
    vec2 turn = crm_direction(ours.angle);
    for (size_t i = 0; i < count; i++) {
        REQUIRE(points);
        points[i] = crm_pose_point(&ours, turn, points[i]);
    }
    return CAROM_OK;
}
