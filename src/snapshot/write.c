/* Writing a snapshot. */
#include "parts/planes.h"
#include "snapshot/stream.h"
#include "state/check.h"

#include <carom/snapshot.h>

static void write_count(stream *bytes, size_t count)
{
    crm_stream_count(bytes, &count, 1);
}

static void write_flag(stream *bytes, bool flag)
{
    crm_stream_bool(bytes, &flag);
}

static void write_id(stream *bytes, int64_t id)
{
    crm_stream_id(bytes, &id);
}

static void write_wall_def(stream *bytes, carom_wall_def def)
{
    name_buffer name;
    crm_stream_wall_def(bytes, &def, name);
    for (size_t i = 0; i < def.point_count; i++) {
        crm_stream_vec2(bytes, &(vec2){def.points[i].x, def.points[i].y});
    }
}

static void write_walls(stream *bytes, const carom_world *world)
{
    write_id(bytes, world->walls.next_id);
    write_count(bytes, world->walls.live);
    for (size_t i = 1; i < world->walls.count; i++) {
        const wall *subject = &world->walls.items[i];
        if (!subject->removed) {
            write_id(bytes, subject->id);
            crm_stream_vec2(bytes, &(vec2){subject->time, subject->leg_end});
            write_wall_def(bytes, subject->def);
            if (subject->mechanism != NULL) {
                mechanism part = *subject->mechanism;
                crm_stream_mechanism(bytes, &part);
            }
        }
    }
}

/* By what the balls hold, since a call that failed may have left the array of labels behind. */
static bool any_labels(const carom_world *world)
{
    for (uint32_t slot = 1; world->labels != NULL && slot < world->census.slots; slot++) {
        const ball_label *label = &world->labels[slot];
        if (!ball_is_removed(&world->balls[slot]) &&
            (label->name != NULL || label->color != 0 || label->user_data != 0)) {
            return true;
        }
    }
    return false;
}

static bool any_rolls(const carom_world *world)
{
    for (uint32_t slot = 1; world->courses != NULL && slot < world->census.slots; slot++) {
        const ball_course *roll = &world->courses[slot];
        if (!ball_is_removed(&world->balls[slot]) && (!vec2_is_zero(roll->tumble) || !is_no_turn(roll->orientation))) {
            return true;
        }
    }
    return has_segments(world);
}

static void write_balls(stream *bytes, const carom_world *world)
{
    write_id(bytes, world->census.next_id);
    write_count(bytes, world->census.balls);
    bool labelled = any_labels(world);
    bool rolls = any_rolls(world);
    write_flag(bytes, labelled);
    write_flag(bytes, rolls);
    for (uint32_t slot = 1; slot < world->census.slots; slot++) {
        ball subject = world->balls[slot];
        ball_details details = world->details[slot];
        if (ball_is_removed(&subject)) {
            continue;
        }
        write_id(bytes, world->ids[slot]);
        crm_stream_ball(bytes, &subject, &details);
        if (rolls) {
            ball_course roll = world->courses[slot];
            crm_stream_course(bytes, &roll);
        }
        if (labelled) {
            name_buffer name;
            ball_label label = world->labels[slot];
            crm_stream_label(bytes, &label, name);
        }
    }
}

/* False if the partner has been removed. */
static bool name_partner(const carom_world *world, uint32_t partner, stored_partner *stored)
{
    if ((partner & PARTNER_WALL) == 0) {
        *stored = (stored_partner){world->ids[partner], UINT32_MAX};
        return !ball_is_removed(&world->balls[partner]);
    }
    const wall *owner = wall_of(world, partner & ~PARTNER_WALL);
    *stored = (stored_partner){owner->id, (partner & ~PARTNER_WALL) - owner->first_piece};
    return !owner->removed;
}

static void write_support(stream *bytes, const carom_world *world, ball_support support)
{
    const stored_contact *records = contacts_of(world, &support);
    uint32_t contact_count = support.contact_count;
    stored_partner partner;
    size_t count = 0;
    for (uint32_t i = 0; i < contact_count; i++) {
        count += name_partner(world, records[i].partner, &partner);
    }
    crm_stream_support(bytes, &support);
    write_count(bytes, count);
    for (uint32_t i = 0; i < contact_count; i++) {
        stored_contact record = records[i];
        if (name_partner(world, record.partner, &partner)) {
            crm_stream_contact(bytes, &partner, &record);
        }
    }
}

static bool is_blank(ball_support support)
{
    static const uint8_t BLANK[sizeof support];
    uint8_t written[sizeof support] = {0};
    crm_stream_support(&(stream){.out = written}, &support);
    return support.contact_count == 0 && memcmp(written, BLANK, sizeof written) == 0;
}

/* As with labels, the array alone says nothing. */
static bool any_supports(const carom_world *world)
{
    for (uint32_t slot = 1; world->supports != NULL && slot < world->census.slots; slot++) {
        if (!ball_is_removed(&world->balls[slot]) && !is_blank(world->supports[slot])) {
            return true;
        }
    }
    return world->census.supported + world->census.asleep > 0;
}

static void write_contacts(stream *bytes, const carom_world *world)
{
    bool has_supports = any_supports(world);
    write_flag(bytes, has_supports);
    for (uint32_t slot = 1; has_supports && slot < world->census.slots; slot++) {
        if (!ball_is_removed(&world->balls[slot])) {
            write_support(bytes, world, world->supports[slot]);
        }
    }
    write_count(bytes, world->sensings.by_ball.count);
    for (size_t i = 0; i < world->sensings.by_ball.count; i++) {
        stored_partner partner;
        set_key touch = crm_set_at(&world->sensings.by_ball, i)->key;
        name_partner(world, PARTNER_WALL | (uint32_t)touch.minor, &partner);
        write_id(bytes, world->ids[(uint32_t)touch.major]);
        crm_stream_partner(bytes, &partner);
    }
}

static void write_actions(stream *bytes, const carom_world *world)
{
    write_count(bytes, carom_action_count(world));
    for (size_t i = 0; i < world->actions.queue.count; i++) {
        name_buffer name;
        carom_action action = *(const carom_action *)crm_set_at(&world->actions.queue, i)->item;
        crm_stream_action(bytes, &action, name);
        write_flag(bytes, action.ball != NULL);
        if (action.ball != NULL) {
            carom_ball_def def = *action.ball;
            crm_stream_ball_def(bytes, &def, name);
        }
        write_flag(bytes, action.wall != NULL);
        if (action.wall != NULL) {
            write_wall_def(bytes, *action.wall);
        }
        if (action.strike != NULL) {
            carom_strike strike = *action.strike;
            crm_stream_strike(bytes, &strike);
        }
    }
}

static void write_edits(stream *bytes, const edit_log *log)
{
    size_t unread = 0;
    for (size_t i = 0; i < log->events.count; i++) {
        unread += log->events.items[i].type != 0;
    }
    write_count(bytes, unread);
    for (size_t i = 0; i < log->events.count; i++) {
        carom_event event = log->events.items[i];
        if (event.type != 0) {
            crm_stream_event(bytes, &event);
        }
    }
    write_id(bytes, log->first_added);
    write_count(bytes, log->placed.count);
    for (size_t i = 0; i < log->placed.count; i++) {
        placing placed = log->placed.items[i];
        crm_stream_placing(bytes, &placed);
    }
}

static void write_touches(stream *bytes, const carom_world *world)
{
    const touch_log *log = &world->touches;
    write_count(bytes, log->pairs.count);
    for (size_t i = 0; i < log->pairs.count; i++) {
        logged_touch pair = crm_logged_touch(world, i);
        crm_stream_touch(bytes, &pair);
    }
    if (log->pairs.count > 0) {
        crm_stream_vec2(bytes, &(vec2){log->next_review, log->last_stir});
    }
}

static void write_surface(stream *bytes, const carom_world *world)
{
    carom_table_def table = world->plane.table;
    carom_playfield_def playfield = world->plane.playfield;
    cabinet frame = world->plane.cabinet;
    write_flag(bytes, has_table(world));
    write_flag(bytes, has_playfield(world));
    if (has_table(world)) {
        crm_stream_table(bytes, &table);
    } else if (has_playfield(world)) {
        crm_stream_playfield(bytes, &playfield, &frame);
    }
}

static void write_body(stream *bytes, const carom_world *world)
{
    carom_world_def settings = world->settings;
    world_clock clock = world->clock;
    world_totals totals = world->totals;
    crm_stream_settings(bytes, &settings);
    crm_stream_history(bytes, &clock, &totals);
    write_surface(bytes, world);
    write_walls(bytes, world);
    write_balls(bytes, world);
    write_contacts(bytes, world);
    write_actions(bytes, world);
    write_edits(bytes, &world->edits);
    write_touches(bytes, world);
}

size_t carom_snapshot_size(const carom_world *world)
{
    if (world == NULL) {
        return 0;
    }
    stream bytes = {.place = SNAPSHOT_HEADER};
    write_body(&bytes, world);
    return bytes.place + SNAPSHOT_CHECKSUM;
}

carom_status carom_write_snapshot(const carom_world *world, void *buffer, size_t capacity, size_t *size)
{
    REQUIRE(world);
    REQUIRE(buffer);
    uint64_t needed = carom_snapshot_size(world);
    if (capacity < needed) {
        return crm_fail(CAROM_INVALID, "capacity is %zu, but the snapshot takes %zu bytes", capacity, (size_t)needed);
    }
    stream bytes = {.out = memcpy(buffer, crm_snapshot_magic, sizeof crm_snapshot_magic),
                    .place = sizeof crm_snapshot_magic};
    crm_stream_u32(&bytes, &(uint32_t){SNAPSHOT_FORMAT});
    crm_stream_u32(&bytes, &(uint32_t){(uint32_t)carom_physics_revision()});
    crm_stream_u64(&bytes, &needed);
    write_body(&bytes, world);
    crm_stream_u64(&bytes, &(uint64_t){crm_snapshot_checksum(buffer, bytes.place)});
    if (size != NULL) {
        *size = bytes.place;
    }
    return CAROM_OK;
}
