/* Reading a snapshot. The checksum catches accidents, and the values are checked as well. */
#include "billiards/table.h"
#include "detect/nearby.h"
#include "parts/hold.h"
#include "parts/kinds.h"
#include "snapshot/stream.h"
#include "state/check.h"
#include "state/storage.h"
#include "world/action.h"
#include "world/ball.h"
#include "world/playfield.h"
#include "world/wall.h"

#include <carom/snapshot.h>

#include <inttypes.h>

enum {
    LEAST_RECORD = 8
}; /* bytes of any ball, wall, contact or action */

/* What the engine works out may pass the limit on what can be given, but not this. */
#define FARTHEST 1e100

typedef struct reader {
    stream bytes;
    uint32_t format;
    carom_world *world;
    ARRAY(vec2) points;
} reader;

static carom_status require(reader *in, bool holds, const char *what)
{
    if (in->bytes.damaged || !holds) {
        crm_fail(CAROM_BAD_DATA, "%s make no sense", what);
        return CAROM_BAD_DATA;
    }
    return CAROM_OK;
}

static bool read_flag(reader *in)
{
    bool flag = false;
    crm_stream_bool(&in->bytes, &flag);
    return flag;
}

static size_t read_count(reader *in)
{
    size_t count = 0;
    crm_stream_count(&in->bytes, &count, LEAST_RECORD);
    return count;
}

static int64_t read_id(reader *in)
{
    int64_t id = 0;
    crm_stream_id(&in->bytes, &id);
    return id;
}

/* The def borrows the reader's points and `name`. */
static carom_status read_wall_def(reader *in, carom_wall_def *def, char *name)
{
    *def = carom_wall_defaults();
    crm_stream_wall_def(&in->bytes, def, name);
    if (!ARRAY_RESERVE(&in->world->heap, in->points, def->point_count)) {
        return crm_out_of_memory();
    }
    for (size_t i = 0; i < def->point_count; i++) {
        in->points.items[i] = (vec2){0, 0};
        crm_stream_vec2(&in->bytes, &in->points.items[i]);
    }
    def->points = def->point_count > 0 ? in->points.items : NULL;
    return CAROM_OK;
}

static carom_status read_surface(reader *in)
{
    carom_world *world = in->world;
    bool is_table = read_flag(in);
    bool is_playfield = read_flag(in);
    world->plane.kind = is_table ? &crm_table_plane : is_playfield ? &crm_playfield_plane : NULL;
    if (has_table(world)) {
        crm_stream_table(&in->bytes, &world->plane.table);
        TRY(crm_check_table_def(&world->plane.table));
    } else if (has_playfield(world)) {
        crm_stream_playfield(&in->bytes, &world->plane.playfield, &world->plane.cabinet);
        TRY(crm_check_playfield_def(&world->plane.playfield));
    }
    const cabinet *frame = &world->plane.cabinet;
    double now = world->clock.now;
    bool steps_fit =
        !frame->rings || (frame->time <= now && now <= frame->step_end && frame->step_end - frame->time < 1);
    TRY(require(in, !(is_table && is_playfield) && steps_fit, "its table and playfield"));
    crm_derive_settings(world);
    return CAROM_OK;
}

static carom_status read_mechanism(reader *in, wall *subject)
{
    carom_world *world = in->world;
    mechanism *part = subject->mechanism = crm_allocate_zeroed(&world->heap, 1, sizeof *part);
    if (part == NULL) {
        return crm_out_of_memory();
    }
    part->def = carom_part_defaults(subject->def.part);
    crm_stream_mechanism(&in->bytes, part);
    carom_part_def checked = part->def;
    checked.travel_rate = 0;
    TRY(crm_check_part_def(&checked));
    const wall_behaviour *kind = crm_behaviour_of(&subject->def);
    bool strokes = kind->drive_at != NULL;
    bool waits = kind->when_due != NULL;
    bool holds = kind->holds_balls && part->def.held != CAROM_NO_ID;
    return require(in,
                   crm_part_outline(&part->def).shape == subject->def.shape && part->time <= world->clock.now &&
                       fabs(part->def.travel_rate) < FARTHEST && part->due >= world->clock.now &&
                       (waits || part->due == INFINITY) && (part->leg == 0 || (strokes && part->leg > 1e-6)) &&
                       (strokes || !wall_moves(subject)) &&
                       (holds ? part->held_radius > 0 : part->held_radius == 0 && part->def.held == CAROM_NO_ID),
                   "its parts");
}

static carom_status read_wall(reader *in)
{
    carom_world *world = in->world;
    carom_wall_id id = read_id(in);
    vec2 leg = {0, 0};
    crm_stream_vec2(&in->bytes, &leg);
    carom_wall_def def;
    name_buffer name;
    TRY(read_wall_def(in, &def, name));
    TRY(require(in, id > world->walls.items[world->walls.count - 1].id && id < world->walls.next_id,
                "the ids of its walls"));
    TRY(crm_check_wall_def(&def,
                           ALL_WALL_FIELDS & ~(uint32_t)(CAROM_WALL_OFFSET | CAROM_WALL_VELOCITY | CAROM_WALL_SPIN)));
    double sizes = vec2_taxicab(def.offset) + vec2_taxicab(def.pivot) + vec2_taxicab(def.velocity) + fabs(def.spin);
    TRY(require(in, sizes < FARTHEST, "the poses of its walls"));
    TRY(crm_check_name_is_free(world, def.name, INT64_MIN));
    TRY(crm_reserve_walls(world, 1, crm_count_pieces(&def)));
    if (!crm_copy_wall_def(&world->heap, &def, &def)) {
        return crm_out_of_memory();
    }
    wall *fresh = crm_append_wall(world, &def, id);
    fresh->time = leg.x;
    fresh->leg_end = leg.y;
    TRY(def.part != CAROM_PART_NONE ? read_mechanism(in, fresh) : CAROM_OK);
    crm_shape_wall(fresh, world->pieces.items + fresh->first_piece);
    bool leg_fits = wall_travels(fresh) ? leg.y >= world->clock.now : leg.y == INFINITY;
    return require(in, leg.x <= world->clock.now && leg.x > -FARTHEST && leg_fits, "the times of its walls");
}

static carom_status read_label(reader *in, uint32_t slot)
{
    carom_world *world = in->world;
    name_buffer name;
    ball_label label = {0};
    crm_stream_label(&in->bytes, &label, name);
    if (label.name != NULL) {
        TRY(crm_check_name(name));
        TRY(crm_check_name_is_free(world, name, INT64_MIN));
        label.name = crm_names_reserve(&world->heap, &world->names, 1) ? crm_copy_text(&world->heap, name) : NULL;
        if (label.name == NULL) {
            return crm_out_of_memory();
        }
        crm_names_insert(&world->names, label.name, world->ids[slot]);
    }
    world->labels[slot] = label;
    return CAROM_OK;
}

static carom_status read_roll(reader *in, uint32_t slot)
{
    const carom_world *world = in->world;
    ball_course *roll = memset(&world->courses[slot], 0, sizeof *roll);
    crm_stream_course(&in->bytes, roll);
    TRY(crm_check_ball_def(&(carom_ball_def){.orientation = roll->orientation}, CAROM_BALL_ORIENTATION));
    const motion_segment *course = &roll->segment;
    bool has_phase = has_segments(world) && ball_is_free(&world->balls[slot]);
    bool stands = vec2_is_zero(course->acceleration) && (!has_phase || vec2_is_zero(world->balls[slot].velocity));
    bool moves = has_phase && course->kind != SEGMENT_STANDING;
    return require(in,
                   course->end >= world->clock.now && has_phase == (course->kind != SEGMENT_NONE) && (moves || stands),
                   "the motions of its balls");
}

static carom_status read_ball(reader *in)
{
    carom_world *world = in->world;
    uint32_t slot = world->census.slots++;
    ball *subject = memset(&world->balls[slot], 0, sizeof(ball));
    ball_details *details = memset(&world->details[slot], 0, sizeof(ball_details));
    world->ids[slot] = read_id(in);
    crm_stream_ball(&in->bytes, subject, details);
    crm_count_ball(world, slot, 1);
    TRY(world->courses != NULL ? read_roll(in, slot) : CAROM_OK);
    TRY(require(in, world->ids[slot] > world->ids[slot - 1] && world->ids[slot] < world->census.next_id,
                "the ids of its balls"));
    TRY(require(in, subject->time <= world->clock.now && (!ball_is_asleep(subject) || vec2_is_zero(subject->velocity)),
                "the motions of its balls"));
    TRY(crm_check_positive("radius", subject->radius));
    TRY(crm_check_positive("mass", subject->mass));
    TRY(crm_check_ball_def(&(carom_ball_def){.inertia = details->inertia}, CAROM_BALL_INERTIA));
    TRY(crm_check_material("", details->material, true));
    /* In a snapshot of format 1, gravity too strong to follow may have pulled it out of the box, so only its size
     * must fit. */
    TRY(require(in, vec2_taxicab(ball_position(world, slot)) < FARTHEST, "the places of its balls"));
    TRY(crm_check_fit(&world->settings, world->settings.bounds_min, subject->radius));
    return world->labels != NULL ? read_label(in, slot) : CAROM_OK;
}

static carom_status read_bodies(reader *in)
{
    carom_world *world = in->world;
    world->walls.next_id = read_id(in);
    for (size_t left = read_count(in); left > 0; left--) {
        TRY(read_wall(in));
    }
    crm_list_moving_walls(world);
    world->census.next_id = read_id(in);
    size_t count = read_count(in);
    TRY(require(in, (uint64_t)(world->census.next_id | world->walls.next_id) < (uint64_t)1 << 62, "its ids"));
    TRY(crm_check_ball_count(world, count));
    if (!crm_reserve_balls(world, count) || (read_flag(in) && !crm_need_labels(world))) {
        return crm_out_of_memory();
    }
    bool rolls = read_flag(in);
    TRY(require(in, rolls || !has_segments(world), "the motions of its balls"));
    if (rolls && !crm_need_courses(world)) {
        return crm_out_of_memory();
    }
    for (; count > 0; count--) {
        TRY(read_ball(in));
    }
    for (size_t i = 1; i < world->walls.count; i++) {
        const mechanism *part = world->walls.items[i].mechanism;
        if (part != NULL && part->def.held != CAROM_NO_ID) {
            TRY(require(in, (world->balls[crm_slot_of(world, part->def.held)].flags & BALL_HELD) != 0, "its parts"));
        }
    }
    for (uint32_t slot = 1; slot < world->census.slots; slot++) {
        TRY(require(in, (world->balls[slot].flags & BALL_HELD) == 0 || crm_holder_of(world, slot) != NULL,
                    "its parts"));
    }
    return CAROM_OK;
}

/* 0 if there is no such ball or piece. */
static uint32_t find_partner(const carom_world *world, stored_partner stored)
{
    if (stored.piece == UINT32_MAX) {
        return crm_slot_of(world, stored.id);
    }
    const wall *owner = stored.id == CAROM_NO_ID ? world->walls.items : crm_wall_by_id(world, stored.id);
    return owner != NULL && stored.piece < owner->piece_count ? PARTNER_WALL | (owner->first_piece + stored.piece) : 0;
}

static carom_status read_support(reader *in, uint32_t slot)
{
    carom_world *world = in->world;
    ball_support *support = &world->supports[slot];
    const ball *subject = &world->balls[slot];
    crm_stream_support(&in->bytes, support);
    TRY(require(
        in, ball_is_free(subject) || (subject->flags & BALL_HELD) != 0 || support->listed == ball_is_supported(subject),
        "its contacts"));
    if (support->listed) {
        world->contacts.listed.items[world->contacts.listed.count++] = slot;
    }
    support->contacts_rest = true;
    support->first_contact = (uint32_t)world->contacts.resting.count;
    for (size_t left = read_count(in); left > 0; left--, support->contact_count++) {
        stored_partner stored = {0};
        stored_contact record = {0};
        crm_stream_contact(&in->bytes, &stored, &record);
        if (fabsf(record.normal_load) + fabsf(record.tangent_load) + fabsf(record.rolling_load) > 1e18F) {
            record = (stored_contact){.touching = record.touching}; /* a first guess that would overflow the solver */
        }
        record.partner = find_partner(world, stored);
        TRY(require(in, record.partner > slot, "its contacts"));
        if (!ARRAY_PUSH(&world->heap, world->contacts.resting, record)) {
            return crm_out_of_memory();
        }
    }
    return CAROM_OK;
}

static carom_status read_contacts(reader *in)
{
    carom_world *world = in->world;
    bool has_supports = read_flag(in);
    TRY(require(in, has_supports || world->census.supported + world->census.asleep == 0, "its contacts"));
    if (has_supports && !crm_need_supports(world)) {
        return crm_out_of_memory();
    }
    for (uint32_t slot = 1; has_supports && slot < world->census.slots; slot++) {
        TRY(read_support(in, slot));
    }
    sensing last = {0, 0};
    for (size_t left = read_count(in); left > 0; left--) {
        uint32_t slot = crm_slot_of(world, read_id(in));
        stored_partner stored = {0};
        crm_stream_partner(&in->bytes, &stored);
        uint32_t partner = find_partner(world, stored);
        sensing next = {slot, partner & ~PARTNER_WALL};
        bool in_order = next.slot > last.slot || (next.slot == last.slot && next.piece > last.piece);
        TRY(require(in, slot != 0 && (partner & PARTNER_WALL) != 0 && in_order, "its sensors"));
        if (!crm_reserve_sensings(world, 1)) {
            return crm_out_of_memory();
        }
        crm_add_sensing(world, next);
        last = next;
    }
    return CAROM_OK;
}

static carom_status read_action(reader *in)
{
    name_buffer names[3];
    carom_action action = carom_action_defaults();
    carom_ball_def ball_def = carom_ball_defaults();
    carom_wall_def wall_def;
    crm_stream_action(&in->bytes, &action, names[0]);
    if (read_flag(in)) {
        crm_stream_ball_def(&in->bytes, &ball_def, names[1]);
        action.ball = &ball_def;
    }
    if (read_flag(in)) {
        TRY(read_wall_def(in, &wall_def, names[2]));
        action.wall = &wall_def;
    }
    carom_strike strike = carom_strike_defaults();
    if (action.type == CAROM_ACTION_STRIKE) {
        crm_stream_strike(&in->bytes, &strike);
        action.strike = &strike;
    }
    TRY(require(in, true, "its actions"));
    return crm_schedule(in->world, &action, false);
}

static carom_status read_edits(reader *in)
{
    carom_world *world = in->world;
    edit_log *log = &world->edits;
    for (size_t left = read_count(in); left > 0; left--) {
        carom_event event = {0};
        crm_stream_event(&in->bytes, &event);
        TRY(require(in, (event.type & (CAROM_EVENTS_IMPACTS | CAROM_EVENT_POCKET)) == 0, "its events"));
        if (!ARRAY_PUSH(&world->heap, log->events, event)) {
            return crm_out_of_memory();
        }
    }
    log->first_added = read_id(in);
    for (size_t left = read_count(in); left > 0; left--) {
        placing placed = {0};
        crm_stream_placing(&in->bytes, &placed);
        if (!ARRAY_PUSH(&world->heap, log->placed, placed)) {
            return crm_out_of_memory();
        }
    }
    return require(in, log->first_added >= 0 && log->first_added <= world->census.next_id, "its events");
}

static carom_status read_touches(reader *in)
{
    carom_world *world = in->world;
    size_t count = read_count(in);
    if (count == 0) {
        return CAROM_OK;
    }
    if (!crm_set_reserve(&world->heap, &world->touches.pairs, count)) {
        return crm_out_of_memory();
    }
    for (; count > 0; count--) {
        logged_touch pair = {0};
        crm_stream_touch(&in->bytes, &pair);
        int64_t end = pair.is_wall ? world->walls.next_id : world->census.next_id;
        TRY(require(in,
                    pair.ball >= 0 && pair.ball < world->census.next_id && pair.other >= CAROM_BOUNDS_TOP &&
                        pair.other < end,
                    "its touches"));
        crm_log_touch(world, pair);
    }
    vec2 times = {0, 0};
    crm_stream_vec2(&in->bytes, &times);
    world->touches.next_review = times.x;
    world->touches.last_stir = times.y;
    return require(in, times.x >= world->clock.now && times.y <= world->clock.now, "its touches");
}

static carom_status read_body(reader *in, carom_world_def settings)
{
    crm_stream_settings(&in->bytes, &settings);
    TRY(require(in, true, "its settings"));
    TRY(crm_check_world_def(&settings));
    in->world = crm_new_world(&settings);
    if (in->world == NULL) {
        return crm_out_of_memory();
    }
    world_clock *clock = &in->world->clock;
    crm_stream_history(&in->bytes, clock, &in->world->totals);
    double slip = fabs(clock->epoch + clock->now - clock->time);
    TRY(require(in,
                slip <= 1e-9 * (fabs(clock->epoch) + fabs(clock->now)) &&
                    clock->tick_end <= clock->now + 2 * tick_of(in->world),
                "its clocks"));
    TRY(read_surface(in));
    TRY(read_bodies(in));
    TRY(read_contacts(in));
    TRY(require(in, in->world->contacts.listed.count == 0 || clock->tick_end >= clock->now, "its clocks"));
    for (size_t left = read_count(in); left > 0; left--) {
        TRY(read_action(in));
    }
    in->world->edits.first_added = in->world->census.next_id;
    if (in->format >= 2) {
        TRY(read_edits(in));
        TRY(read_touches(in));
    }
    return require(in, in->bytes.place == in->bytes.size, "its last bytes");
}

bool carom_is_snapshot(const void *data, size_t size)
{
    enum {
        TELLING_BYTES = 6
    }; /* before the line ends, which a transfer as text may have changed */
    return data != NULL && size >= TELLING_BYTES && memcmp(data, crm_snapshot_magic, TELLING_BYTES) == 0;
}

static carom_status check_frame(const uint8_t *data, size_t size, uint32_t *format)
{
    if (!carom_is_snapshot(data, size)) {
        return crm_fail(CAROM_BAD_DATA, "this is not a carom snapshot");
    }
    if (size < SNAPSHOT_HEADER + SNAPSHOT_CHECKSUM) {
        return crm_fail(CAROM_BAD_DATA, "the snapshot is damaged: it is cut short after %zu bytes", size);
    }
    stream header = {.in = data, .place = sizeof crm_snapshot_magic, .size = size};
    uint64_t stated_size = 0;
    uint64_t checksum = 0;
    crm_stream_u32(&header, format);
    crm_stream_u32(&header, &(uint32_t){0}); /* the physics revision: any may go on */
    crm_stream_u64(&header, &stated_size);
    header.place = size - SNAPSHOT_CHECKSUM;
    crm_stream_u64(&header, &checksum);
    if (stated_size != size) {
        return crm_fail(CAROM_BAD_DATA, "the snapshot is damaged: it %s, with %zu bytes for %" PRIu64,
                        size < stated_size ? "is cut short" : "is too long", size, stated_size);
    }
    if (checksum != crm_snapshot_checksum(data, size - SNAPSHOT_CHECKSUM)) {
        return crm_fail(CAROM_BAD_DATA, "the snapshot is damaged: its checksum does not match");
    }
    if (*format < 1 || *format > SNAPSHOT_FORMAT) {
        return crm_fail(CAROM_BAD_DATA,
                        "the snapshot has format version %" PRIu32
                        ", and this release reads up to %d: it needs a later carom",
                        *format, SNAPSHOT_FORMAT);
    }
    return CAROM_OK;
}

carom_status carom_create_world_from_snapshot(const void *data, size_t size, const carom_world_def *host,
                                              carom_world **world)
{
    REQUIRE(world);
    *world = NULL;
    REQUIRE(data);
    carom_world_def settings = host != NULL ? *host : carom_world_defaults();
    settings.time = 0;
    TRY(crm_check_world_def(&settings));
    uint32_t format = 0;
    TRY(check_frame(data, size, &format));
    reader in = {.bytes = {.in = data, .place = SNAPSHOT_HEADER, .size = size - SNAPSHOT_CHECKSUM}, .format = format};
    carom_status status = read_body(&in, settings);
    if (in.world != NULL) {
        ARRAY_FREE(&in.world->heap, in.points);
    }
    if (status != CAROM_OK || in.world == NULL) {
        carom_destroy_world(in.world);
        if (status == CAROM_NO_MEMORY) {
            return status;
        }
        crm_fail(CAROM_BAD_DATA, "the snapshot is damaged: %s", carom_error_message());
        return CAROM_BAD_DATA;
    }
    index_for_queries(in.world);
    *world = in.world;
    return CAROM_OK;
}

carom_status carom_restore_snapshot(carom_world *world, const void *data, size_t size)
{
    REQUIRE(world);
    carom_world *restored = NULL;
    TRY(carom_create_world_from_snapshot(data, size, &world->settings, &restored));
    /* The new world has no calendar yet, so nothing points into it. */
    carom_world old = *world;
    *world = *restored;
    *restored = old;
    carom_destroy_world(restored);
    return CAROM_OK;
}
