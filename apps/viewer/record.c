#include "viewer/record.h"

#include "games/base/failure.h"
#include "viewer/layout.h"
#include "viewer/messages.h"
#include "viewer/move_runs.h"
#include "viewer/playback.h"
#include "viewer/replay.h"

#include <stdlib.h>
#include <string.h>

#define MOST_EDITS 200000
#define QUICK_WORK 2000000 /* a run of no more is made again, which brings back its trails and plots */

/* What a record says of itself. */
typedef struct record_head {
    int format, physics;
    uint64_t start_hash, work;
    double time;
    bool was_playing;
} record_head;

static const saved_field HEAD_FIELDS[] = {
    SAVED_SIGNED(record_head, format, int),
    SAVED_SIGNED(record_head, physics, int),
    SAVED_UNSIGNED(record_head, start_hash, uint64_t),
    SAVED_UNSIGNED(record_head, work, uint64_t),
    SAVED_DOUBLES(record_head, time),
    SAVED_BOOLS(record_head, was_playing),
    {0},
};

static const saved_field STYLE_FIELDS[] = {
    SAVED_SIGNED(style, colors, coloring),
    SAVED_DOUBLES(style, trails),
    SAVED_BOOLS(style, arrows),
    SAVED_BOOLS(style, labels),
    SAVED_BOOLS(style, plots),
    {0},
};

static const saved_field VIEW_FIELDS[] = {
    SAVED_DOUBLES(saved_view, subject),
    SAVED_DOUBLES(saved_view, center),
    SAVED_DOUBLES(saved_view, zoom),
    SAVED_DOUBLES(saved_view, rate),
    SAVED_DOUBLES(saved_view, speed_scale),
    SAVED_BOOLS(saved_view, shows_spin),
    SAVED_STRUCTS(saved_view, looks, style, STYLE_FIELDS),
    {0},
};

static const saved_field ACTION_FIELDS[] = {
    SAVED_DOUBLES(carom_action, time),
    SAVED_SIGNED(carom_action, type, carom_action_type),
    SAVED_SIGNED(carom_action, id, int64_t),
    SAVED_UNSIGNED(carom_action, fields, uint32_t),
    SAVED_DOUBLES(carom_action, gravity),
    SAVED_DOUBLES(carom_action, nudge),
    {0},
};

static const saved_field MOVE_FIELDS[] = {
    SAVED_DOUBLES(wall_move, offset),
    SAVED_DOUBLES(wall_move, duration),
    SAVED_DOUBLES(wall_move, max_speed),
    {0},
};

static const saved_field EDIT_FIELDS[] = {
    SAVED_STRUCTS(edit, ball, carom_ball_def, BALL_FIELDS),
    SAVED_STRUCTS(edit, wall, carom_wall_def, WALL_FIELDS),
    SAVED_STRUCTS(edit, strike, carom_strike, STRIKE_FIELDS),
    SAVED_STRUCTS(edit, tether, carom_tether_def, TETHER_FIELDS),
    SAVED_BOOLS(edit, has_zone),
    SAVED_STRUCTS(edit, zone, carom_zone, ZONE_FIELDS),
    SAVED_BOOLS(edit, has_route),
    SAVED_STRUCTS(edit, route, carom_route, ROUTE_FIELDS),
    SAVED_BOOLS(edit, has_hinge),
    SAVED_STRUCTS(edit, hinge, carom_hinge, HINGE_FIELDS),
    SAVED_DOUBLES(edit, corners),
    SAVED_UNSIGNED(edit, corner_count, size_t),
    SAVED_TEXT(edit, name),
    SAVED_BOOLS(edit, begins_deed),
    SAVED_STRUCTS(edit, move, wall_move, MOVE_FIELDS),
    {0},
};

static carom_status refuse(const char *cause)
{
    carom_set_error_message(cause);
    return CAROM_BAD_DATA;
}

/* In the object that is open. */
static void archive_edit(archive *store, edit *change)
{
    edit usual = edit_of(CAROM_ACTION_ADD_BALL, CAROM_NO_ID);
    archive_fields(store, ACTION_FIELDS, &change->action, &usual.action);
    archive_fields(store, EDIT_FIELDS, change, &usual);
}

static void write_edits(archive *store, const char *key, edit_list edits)
{
    store->open(store, key, true);
    for (size_t i = 0; i < edits.count; i++) {
        store->open(store, NULL, false);
        archive_edit(store, &edits.items[i]);
        i += write_moves_after(store, edits, i);
        store->close(store);
    }
    store->close(store);
}

static carom_status write_world(archive *store, const char *key, const timeline *line, const carom_world *world,
                                void *tally)
{
    size_t size = carom_snapshot_size(world);
    void *bytes = malloc(size);
    carom_status status = bytes ? carom_write_snapshot(world, bytes, size, &size) : out_of_memory();
    if (status == CAROM_OK) {
        store->open(store, key, false);
        store->bytes(store, "world", &(const void *){bytes}, &size);
        if (tally && line->referee.rules->tally_fields) {
            archive_struct(store, "tally", line->referee.rules->tally_fields, tally, NULL);
        }
        store->close(store);
    }
    free(bytes);
    return status;
}

carom_status viewer_write_record(viewer *self, archive *store, bool has_start, bool has_end)
{
    timeline *line = &self->line;
    viewer_finish_seeking(self);
    timeline_settle(line);
    carom_stats stats = {0};
    carom_get_stats(line->world, &stats);
    record_head head = {RECORD_FORMAT, carom_physics_revision(), carom_hash(starting_world(line)),
                        stats.work,    carom_time(line->world),  self->moving == MOTION_PLAYING};
    saved_view view = viewer_saved_view(self);
    archive_fields(store, HEAD_FIELDS, &head, NULL);
    archive_struct(store, "view", VIEW_FIELDS, &view, NULL);
    if (self->played && self->played->state_fields) {
        archive_struct(store, "player", self->played->state_fields, self->game_state, NULL);
    }
    write_edits(store, "edits", line->edits);
    carom_status status = CAROM_OK;
    if (has_start || line->is_branch) {
        status = write_world(store, "start", line, starting_world(line), line->past.all[0].tally);
    }
    return status == CAROM_OK && has_end ? write_world(store, "end", line, line->world, line->tally) : status;
}

carom_status viewer_write_setup(const viewer *self, archive *store)
{
    edit_list setup = {0};
    edit_list edits = self->replay.purpose == REPLAY_NONE ? self->line.edits : self->replay.script;
    bool has_room = list_setup(&self->line, edits, &setup);
    write_edits(store, "setup", setup);
    free(setup.items);
    return has_room ? CAROM_OK : out_of_memory();
}

static carom_status add_edit(replay_plan *plan, double start, edit next)
{
    double earliest = plan->script.count > 0 ? LAST(plan->script).action.time : start;
    if (!(next.action.time >= earliest && next.action.time <= plan->end)) {
        return refuse("the record is damaged: its edits are out of order");
    }
    if (plan->script.count == MOST_EDITS) {
        return refuse("the record has more than the limit of 200,000 edits");
    }
    return APPEND(plan->script, next) ? CAROM_OK : out_of_memory();
}

/* The edit that is open, and the moves that follow it. */
static carom_status read_edit(archive *store, double start, replay_plan *plan)
{
    edit next = edit_of(CAROM_ACTION_ADD_BALL, CAROM_NO_ID);
    archive_edit(store, &next);
    carom_status status = add_edit(plan, start, next);
    if (status == CAROM_OK && store->open(store, MOVES_KEY, true)) {
        for (short_move move; status == CAROM_OK && read_move(store, &move);) {
            status = expand_move(plan->script, move, &next) ? add_edit(plan, start, next)
                                                            : refuse("the record is damaged: a move follows no other");
        }
        store->close(store);
    }
    return status;
}

static carom_status read_edits(archive *store, double start, replay_plan *plan)
{
    if (!store->open(store, "edits", true)) {
        return CAROM_OK;
    }
    carom_status status = CAROM_OK;
    while (status == CAROM_OK && store->open(store, NULL, false)) {
        status = read_edit(store, start, plan);
        store->close(store);
    }
    store->close(store);
    return status;
}

/* Leaves `world` NULL if the record has none. What the tally does not save is as at the timeline's start. */
static carom_status read_world(archive *store, const char *key, const timeline *line, carom_world **world, void **tally)
{
    const rulebook *rules = line->referee.rules;
    const void *bytes = NULL;
    size_t size = 0;
    if (!store->open(store, key, false)) {
        return CAROM_OK;
    }
    carom_world_def host;
    carom_get_world(line->world, &host);
    carom_status status = store->bytes(store, "world", &bytes, &size)
                              ? carom_create_world_from_snapshot(bytes, size, &host, world)
                              : refuse("the record is damaged: a world is missing");
    if (status == CAROM_OK && rules && !(*tally = malloc(rules->tally_size + 1))) {
        status = out_of_memory();
    } else if (status == CAROM_OK && rules) {
        memcpy(*tally, line->past.all[0].tally, rules->tally_size);
        if (rules->tally_fields) {
            archive_struct(store, "tally", rules->tally_fields, *tally, NULL);
        }
        if (rules->is_sound && !rules->is_sound(*tally, *world)) {
            status = refuse("the record is damaged: its score makes no sense");
        }
    }
    store->close(store);
    return status;
}

static carom_status read_start(viewer *self, archive *store)
{
    carom_world *world = NULL;
    void *tally = NULL;
    carom_status status = read_world(store, "start", &self->line, &world, &tally);
    if (status == CAROM_OK && world && carom_hash(world) != carom_hash(self->line.world)) {
        status = timeline_jump(&self->line, world, tally);
        status = status == CAROM_OK ? start_from_present(self) : status;
        painter_change_world(&self->artist, self->line.world);
    }
    carom_destroy_world(world);
    free(tally);
    return status;
}

static carom_status read_plan(viewer *self, archive *store, record_head *head, replay_plan *plan)
{
    archive_fields(store, HEAD_FIELDS, head, NULL);
    if (head->format != RECORD_FORMAT) {
        return refuse(head->format > RECORD_FORMAT ? "this was saved by a later release of carom"
                                                   : "the record is damaged: it names no format");
    }
    carom_status status = read_start(self, store);
    double start = carom_time(self->line.world);
    if (status == CAROM_OK && !(head->time >= start && isfinite(head->time))) {
        status = refuse("the record is damaged: it ends before it starts");
    }
    plan->end = head->time;
    plan->was_playing = head->was_playing;
    plan->is_foreign =
        head->physics != carom_physics_revision() || head->start_hash != carom_hash(starting_world(&self->line));
    plan->view = viewer_saved_view(self);
    archive_struct(store, "view", VIEW_FIELDS, &plan->view, NULL);
    if (self->played && self->played->state_fields && plan->purpose != REPLAY_WATCHING) {
        if (!(plan->game_state = malloc(self->played->state_size + 1))) {
            return out_of_memory();
        }
        memcpy(plan->game_state, self->game_state, self->played->state_size);
        archive_struct(store, "player", self->played->state_fields, plan->game_state, NULL);
    }
    status = status == CAROM_OK ? read_edits(store, start, plan) : status;
    return status == CAROM_OK ? read_world(store, "end", &self->line, &plan->ending, &plan->ending_tally) : status;
}

carom_status viewer_open_record(viewer *self, archive *store, replay_purpose purpose)
{
    record_head head = {0};
    replay_plan plan = {.purpose = purpose};
    carom_status status = read_plan(self, store, &head, &plan);
    if (status == CAROM_OK && plan.ending && carom_time(plan.ending) != plan.end) {
        status = refuse("the record is damaged: its end is at another time");
    }
    if (status == CAROM_OK && purpose != REPLAY_WATCHING && plan.ending &&
        (plan.is_foreign || head.work > QUICK_WORK)) {
        status = timeline_adopt(&self->line, plan.script, plan.ending, plan.ending_tally);
    }
    if (status != CAROM_OK) {
        replay_free(&plan);
        return status;
    }
    replay_free(&self->replay);
    self->replay = plan;
    viewer_take_view(self, plan.view);
    viewer_start_replay(self);
    return CAROM_OK;
}
