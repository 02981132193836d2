/* The walls and the parts in a snapshot. */
#include "body/ramp.h"
#include "parts/kinds.h"
#include "snapshot/stream.h"
#include "world/world.h"

carom_status crm_stream_wall_def(stream *io, carom_wall_def *def, char *name)
{
    STREAM_SMALL(io, def->shape, UINT8_MAX);
    STREAM_BOOLS(io, &def->closed, &def->sensor, &def->one_way, &def->has_pivot);
    STREAM_DOUBLES(io, &def->from.x, &def->from.y, &def->to.x, &def->to.y, &def->center.x, &def->center.y, &def->radius,
                   &def->from_angle, &def->to_angle, &def->thickness, &def->pivot.x, &def->pivot.y, &def->offset.x,
                   &def->offset.y, &def->angle, &def->velocity.x, &def->velocity.y, &def->spin, &def->restitution,
                   &def->friction, &def->rolling_resistance, &def->kick);
    STREAM_U32S(io, &def->layers, &def->collides_with, &def->color);
    STREAM_U64S(io, &def->user_data);
    def->name = crm_stream_name(io, def->name, name);
    STREAM_DOUBLES(io, &def->tip_radius);
    STREAM_BOOLS(io, &def->pocket);
    STREAM_SMALL(io, def->part, UINT8_MAX);
    io->damaged |= def->part != CAROM_PART_NONE && carom_part_type_name(def->part) == NULL;
    def->point_count = crm_stream_count(io, def->point_count, sizeof(vec2));
    if (is_reading(io) && def->point_count > 0) {
        TRY_MEMORY(ARRAY_RESERVE(&io->world->heap, io->points, def->point_count));
        def->points = memset(io->points.items, 0, def->point_count * sizeof(vec2));
    }
    vec2 *points = (vec2 *)def->points;
    for (size_t i = 0; i < def->point_count; i++) {
        STREAM_DOUBLES(io, &points[i].x, &points[i].y);
    }
    return io->format >= 3 ? crm_stream_attachments(io, def) : CAROM_OK;
}

static void stream_mechanism(stream *io, mechanism *part)
{
    carom_part_def *def = &part->def;
    STREAM_U32S(io, &def->layers, &def->collides_with);
    STREAM_DOUBLES(io, &def->center.x, &def->center.y, &def->radius, &def->from.x, &def->from.y, &def->to.x, &def->to.y,
                   &def->thickness, &def->speed, &def->threshold, &def->direction, &def->delay, &def->stroke,
                   &def->mass, &def->vane_length, &def->damping, &def->length, &def->tip_radius, &def->rest_angle,
                   &def->up_angle, &def->inertia, &def->coil_torque, &def->coil_rise, &def->hold_share,
                   &def->fade_angle, &def->spring_torque, &def->stop_restitution, &def->restitution_falloff,
                   &def->travel, &def->travel_rate, &def->coil, &part->due);
    STREAM_BOOLS(io, &def->one_way, &def->pressed, &def->down, &part->powered);
    STREAM_U32S(io, &part->laden_legs);
    STREAM_IDS(io, &part->seats[0].ball);
    STREAM_FINITE(io, &part->time, &part->leg_rate, &part->acceleration, &part->leg, &part->jump, &part->jolt,
                  &part->seats[0].radius, &part->seats[0].place.x, &part->seats[0].place.y);
    if (def->type == CAROM_PART_LOCK) {
        STREAM_U32S(io, &def->capacity, &def->count);
        for (part_seat *seat = part->seats + 1; seat < part->seats + MOST_SEATS; seat++) {
            STREAM_IDS(io, &seat->ball);
            STREAM_FINITE(io, &seat->radius, &seat->place.x, &seat->place.y);
        }
    }
    if (io->format >= 3) {
        STREAM_DOUBLES(io, &def->elevation, &def->lift, &def->strength);
    }
}

static carom_status read_mechanism(stream *io, wall *subject)
{
    mechanism *part = subject->mechanism = crm_allocate_zeroed(&io->world->heap, 1, sizeof *part);
    TRY_MEMORY(part != NULL);
    carom_part_def checked = carom_part_defaults(subject->def.part);
    *part = idle_mechanism(&checked);
    stream_mechanism(io, part);
    checked = part->def;
    checked.travel_rate = 0; /* which may have grown past what a caller can give */
    TRY(crm_check_part_def(&checked));
    const wall_behaviour *kind = crm_behaviour_of(&subject->def);
    double now = io->world->clock.now;
    bool times_fit = part->time <= now && part->due >= now && (kind->when_due != NULL || part->due == INFINITY);
    bool stroke_fits = kind->drive_at != NULL ? part->leg == 0 || part->leg > SNAPSHOT_SHORTEST_LEG
                                              : part->leg == 0 && !wall_moves(subject);
    bool hold_fits = seats_in_use(part) <= (kind->seats > 1 ? part->def.capacity : kind->seats);
    for (const part_seat *seat = part->seats; seat < part->seats + MOST_SEATS; seat++) {
        hold_fits &= seat->ball != CAROM_NO_ID ? seat->radius > 0 : seat->radius == 0;
    }
    bool shape_fits = crm_part_outline(&part->def).shape == subject->def.shape;
    return crm_stream_check(
        io, shape_fits && times_fit && stroke_fits && hold_fits && fabs(part->def.travel_rate) < FARTHEST_VALUE,
        "its parts");
}

/* The wall has the points as seen from above. A reader makes the ramp. */
static carom_status stream_ramp(stream *io, wall *subject)
{
    memory *heap = &io->world->heap;
    const carom_wall_def *outline = &subject->def;
    TRY(crm_stream_check(io,
                         outline->shape == CAROM_WALL_CHAIN && outline->zone == NULL && subject->mechanism == NULL &&
                             !wall_is_busy(subject),
                         "its ramps"));
    carom_ramp_def def = is_reading(io) ? carom_ramp_defaults() : subject->ramp->def;
    STREAM_DOUBLES(io, &def.width, &def.bend, &def.wall_height, &def.wire_spacing, &def.wire_diameter);
    STREAM_BOOLS(io, &def.covered);
    vec3 *points = is_reading(io) ? crm_allocate_zeroed(heap, outline->point_count, sizeof *points)
                                  : points_of_ramp(subject->ramp);
    TRY_MEMORY(points != NULL);
    for (size_t i = 0; i < outline->point_count; i++) {
        STREAM_DOUBLES(io, &points[i].z);
    }
    if (!is_reading(io)) {
        return CAROM_OK;
    }
    for (size_t i = 0; i < outline->point_count; i++) {
        points[i] = vec3_over(outline->points[i], points[i].z);
    }
    def.points = points;
    def.point_count = outline->point_count;
    carom_status status = crm_check_ramp_def(&def);
    status = status == CAROM_OK ? crm_build_ramp(heap, &def, &subject->ramp) : status;
    crm_free(heap, points);
    return status;
}

/* Checks a wall that has been read, adds it to the world, and reads its mechanism. */
static carom_status admit_wall(stream *io, wall *draft)
{
    carom_world *world = io->world;
    carom_wall_def *def = &draft->def;
    carom_wall_id last = world->walls.items[world->walls.count - 1].id;
    TRY(crm_stream_check(io, draft->id > last && draft->id < world->walls.next_id, "the ids of its walls"));
    TRY(crm_check_wall_def(def,
                           ALL_WALL_FIELDS & ~(uint32_t)(CAROM_WALL_OFFSET | CAROM_WALL_VELOCITY | CAROM_WALL_SPIN)));
    double sizes = vec2_taxicab(def->offset) + vec2_taxicab(def->pivot) + vec2_taxicab(def->velocity) + fabs(def->spin);
    sizes += vec2_taxicab(draft->jam.velocity) + fabs(draft->jam.spin);
    bool jam_fits = !draft->jam.holds || (world->jams.any && !wall_moves(draft) && def->part == CAROM_PART_NONE);
    TRY(crm_stream_check(io, sizes < FARTHEST_VALUE && jam_fits, "the poses of its walls"));
    TRY(crm_check_wall_makeup(def));
    TRY(crm_stream_check(io, world->has_levels || !crm_is_raised(def), "its levels"));
    bool swings = def->route != NULL && def->route->type == CAROM_ROUTE_OSCILLATE && !draft->jam.holds;
    TRY(crm_stream_check(io,
                         (swings || vec2_is_zero(draft->acceleration)) && (world->has_forces || !zone_has_forces(def)),
                         "the forces of its walls"));
    TRY(crm_check_name_is_free(world, def->name, NO_NAME_OWNER));
    TRY(crm_reserve_walls(world, 1, crm_count_pieces(def)));
    TRY_MEMORY(crm_copy_wall_def(&world->heap, def, def));
    wall *fresh = crm_append_wall(world, def, draft->id);
    fresh->time = draft->time;
    fresh->leg_end = draft->leg_end;
    fresh->jam = draft->jam;
    fresh->acceleration = draft->acceleration;
    fresh->accelerates = !vec2_is_zero(draft->acceleration);
    fresh->is_paused = draft->is_paused;
    fresh->paused_at = draft->paused_at;
    fresh->spin_surplus = draft->spin_surplus;
    TRY(def->part != CAROM_PART_NONE ? read_mechanism(io, fresh) : CAROM_OK);
    crm_shape_wall(fresh, world->pieces.items + fresh->first_piece);
    double now = world->clock.now;
    bool leg_fits = wall_travels(fresh) || def->route != NULL || def->hinge != NULL ? fresh->leg_end >= now
                                                                                    : fresh->leg_end == INFINITY;
    return crm_stream_check(io, fresh->time <= now && fresh->time > -FARTHEST_VALUE && leg_fits,
                            "the times of its walls");
}

carom_status crm_stream_walls(stream *io)
{
    carom_world *world = io->world;
    STREAM_IDS(io, &world->walls.next_id);
    for (size_t index = 0, left = crm_stream_count(io, world->walls.live, SNAPSHOT_LEAST_ITEM); left > 0; left--) {
        bool is_stored = !is_reading(io) && next_live_wall(world, &index);
        wall draft = is_stored ? world->walls.items[index] : (wall){.def = carom_wall_defaults()};
        name_buffer name;
        STREAM_IDS(io, &draft.id);
        STREAM_DOUBLES(io, &draft.time, &draft.leg_end);
        TRY(crm_stream_wall_def(io, &draft.def, name));
        if (io->format >= 2) {
            STREAM_FINITE(io, &draft.jam.velocity.x, &draft.jam.velocity.y, &draft.jam.spin);
            STREAM_BOOLS(io, &draft.jam.holds, &draft.jam.is_suspected);
        }
        if (draft.def.route != NULL || draft.def.hinge != NULL) {
            STREAM_FINITE(io, &draft.acceleration.x, &draft.acceleration.y, &draft.paused_at, &draft.spin_surplus);
            STREAM_BOOLS(io, &draft.is_paused);
        }
        if (draft.mechanism != NULL) {
            stream_mechanism(io, draft.mechanism);
        }
        TRY_IF_READING(io, admit_wall(io, &draft));
        TRY(draft.def.ramp ? stream_ramp(io, &world->walls.items[is_stored ? index : world->walls.count - 1])
                           : CAROM_OK);
    }
    if (is_reading(io)) {
        crm_list_moving_walls(world);
        crm_list_zones(world);
    }
    return CAROM_OK;
}
