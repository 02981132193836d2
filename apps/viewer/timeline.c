#include "viewer/timeline.h"

#include "games/base/failure.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define WORK_PER_CALL 10000 /* about a millisecond */

/* Goes on from the beginning of the referee, which gave this status. */
static carom_status begin_past(timeline *line, carom_status status)
{
    const rulebook *rules = line->referee.rules;
    if (status == CAROM_OK && rules && !(line->seeker_tally = malloc(rules->tally_size + 1))) {
        return out_of_memory();
    }
    return status == CAROM_OK ? keyframes_begin(&line->past, line->world, line->tally, rules ? rules->tally_size : 0)
                              : status;
}

carom_status timeline_begin(timeline *line, carom_world *world, const rulebook *rules, const char *scene_rules)
{
    *line = (timeline){.world = world};
    return begin_past(line, referee_begin(&line->referee, rules, scene_rules, world, &line->tally));
}

void timeline_free(timeline *line)
{
    carom_destroy_world(line->world);
    carom_destroy_world(line->seeker);
    carom_destroy_world(line->origin);
    keyframes_free(&line->past);
    referee_free(&line->referee);
    free(line->tally);
    free(line->seeker_tally);
    free(line->edits.items);
    free(line->failures.items);
    *line = (timeline){0};
}

const carom_world *starting_world(const timeline *line)
{
    return line->past.all[0].world;
}

double timeline_start(const timeline *line)
{
    return carom_time(starting_world(line));
}

bool timeline_starts_at(const timeline *line, double time)
{
    return time <= nextafter(timeline_start(line), INFINITY);
}

bool timeline_is_at_start(const timeline *line)
{
    return !line->seeker && timeline_starts_at(line, carom_time(line->world));
}

size_t timeline_setup_count(const timeline *line)
{
    size_t count = 0;
    while (!line->referee.rules && count < line->edits.count &&
           timeline_starts_at(line, line->edits.items[count].action.time)) {
        count++;
    }
    return count;
}

carom_status timeline_jump(timeline *line, const carom_world *world, const void *tally)
{
    carom_world *copy = NULL;
    carom_status status = carom_clone_world(world, &copy);
    if (status == CAROM_OK) {
        carom_destroy_world(line->world);
        carom_destroy_world(line->seeker);
        line->world = copy;
        line->seeker = NULL;
        line->mid_instant = false;
        if (tally) {
            memcpy(line->tally, tally, line->past.tally_size);
        }
    }
    return status;
}

carom_status timeline_adopt(timeline *line, edit_list edits, const carom_world *world, const void *tally)
{
    carom_status status = MAKE_ROOM(line->edits, edits.count) ? timeline_jump(line, world, tally) : out_of_memory();
    for (size_t i = 0; status == CAROM_OK && i < edits.count; i++) {
        line->edits.items[line->edits.count++] = edits.items[i];
    }
    return status;
}

/* As timeline_begin(), under the rules of another referee, with copies of a world and of its tally if it has one. */
static carom_status begin_from(timeline *line, const game_referee *other, const carom_world *world, const void *tally)
{
    carom_world *copy = NULL;
    *line = (timeline){0};
    carom_status status = carom_clone_world(world, &copy);
    if (status != CAROM_OK || !tally) {
        return status == CAROM_OK ? timeline_begin(line, copy, other->rules, other->scene_rules) : status;
    }
    line->world = copy;
    return begin_past(line, referee_take_over(&line->referee, other, tally, copy, &line->tally));
}

carom_status timeline_restart(timeline *line)
{
    if (line->origin) {
        timeline branch = *line;
        carom_status begun = begin_from(line, &branch.referee, branch.origin, NULL);
        timeline_free(begun == CAROM_OK ? &branch : line);
        *line = begun == CAROM_OK ? *line : branch;
        return begun;
    }
    carom_status status = timeline_jump(line, starting_world(line), line->past.all[0].tally);
    if (status == CAROM_OK) {
        keyframes_before(&line->past, -INFINITY);
        line->edits.count = line->failures.count = 0;
    }
    return status;
}

carom_status timeline_branch(const timeline *line, timeline *branch)
{
    carom_status status = begin_from(branch, &line->referee, line->world, line->tally);
    branch->is_branch = true;
    if (status == CAROM_OK && line->referee.rules) {
        status = carom_clone_world(line->origin ? line->origin : starting_world(line), &branch->origin);
        status = status == CAROM_OK ? carom_cancel_actions(branch->origin) : status;
    }
    if (status != CAROM_OK) {
        timeline_free(branch);
    }
    return status;
}

carom_status timeline_copy(const timeline *line, timeline *copy)
{
    carom_status status = begin_from(copy, &line->referee, starting_world(line), line->past.all[0].tally);
    status = status == CAROM_OK ? timeline_adopt(copy, line->edits, line->world, line->tally) : status;
    for (size_t i = 0; status == CAROM_OK && i < line->failures.count; i++) {
        status = APPEND(copy->failures, line->failures.items[i]) ? CAROM_OK : out_of_memory();
    }
    status = status == CAROM_OK && line->origin ? carom_clone_world(line->origin, &copy->origin) : status;
    copy->is_branch = line->is_branch;
    copy->mid_instant = line->mid_instant;
    return status == CAROM_OK && line->seeker ? timeline_return(copy, line->seek_target) : status;
}

static carom_status advance_a_little(game_referee *referee, void *tally, carom_world *world, double time,
                                     uint32_t events, carom_stop_reason *reason)
{
    carom_stop_def stop = carom_stop_defaults();
    stop.events = events;
    stop.max_work = WORK_PER_CALL;
    *reason = CAROM_STOPPED_AT_MAX_WORK;
    return referee_advance(referee, tally, world, time, stop, reason);
}

carom_status timeline_advance(timeline *line, double time, uint32_t events, carom_stop_reason *reason)
{
    double before = carom_time(line->world);
    carom_status status = advance_a_little(&line->referee, line->tally, line->world, time, events, reason);
    bool arrived = status == CAROM_OK && *reason == CAROM_STOPPED_AT_TIME;
    line->mid_instant = !arrived || (line->mid_instant && time == before);
    if (status == CAROM_ACTION_FAILED) {
        size_t fired = carom_action_count(starting_world(line)) - carom_action_count(line->world);
        (void)APPEND(line->failures, (failed_action){fired - 1, carom_time(line->world)});
    }
    if (status == CAROM_OK) {
        keyframes_offer(&line->past, line->world, line->tally, line->edits.count);
    }
    return status;
}

/* This has no bound on its work, so `time` must be within a rounding error of the present. */
static void advance_fully(timeline *line, double time)
{
    carom_status status = CAROM_OK;
    while (carom_time(line->world) < time && (status == CAROM_OK || status == CAROM_ACTION_FAILED)) {
        carom_stop_reason reason;
        status = timeline_advance(line, time, 0, &reason);
    }
}

static bool action_is_due(const carom_world *world)
{
    carom_action next;
    return carom_action_count(world) > 0 && carom_get_action(world, 0, &next) == CAROM_OK &&
           next.time <= carom_time(world);
}

void timeline_settle(timeline *line)
{
    double reached = carom_time(line->world);
    while (reached == carom_time(line->world) && (line->mid_instant || action_is_due(line->world))) {
        reached = nextafter(reached, INFINITY);
        advance_fully(line, reached);
    }
}

static carom_status apply(timeline *line, void *tally, carom_world *world, edit change, int64_t *id)
{
    carom_action action = action_of(&change);
    return referee_apply(&line->referee, tally, world, &action, id);
}

carom_status timeline_edit(timeline *line, edit change, int64_t *id)
{
    if (!MAKE_ROOM(line->edits, 1)) {
        return out_of_memory();
    }
    timeline_settle(line);
    change.action.time = carom_time(line->world);
    keep_parts(&change);
    carom_status status = apply(line, line->tally, line->world, change, &change.action.id);
    if (status == CAROM_OK) {
        line->edits.items[line->edits.count++] = change;
    }
    if (id) {
        *id = change.action.id;
    }
    return status;
}

carom_status timeline_repeat(timeline *line, const edit *change)
{
    if (!APPEND(line->edits, *change)) {
        return out_of_memory();
    }
    apply(line, line->tally, line->world, *change, NULL);
    return CAROM_OK;
}

double timeline_now(const timeline *line)
{
    return line->seeker ? line->seek_target : carom_time(line->world);
}

/* None of the edits that are kept may be later than `time`, and none of the others earlier. */
static carom_status go_back(timeline *line, double time, size_t kept_edits)
{
    const keyframe *from = keyframes_before(&line->past, time);
    carom_world *seeker = NULL;
    carom_status status = carom_clone_world(from->world, &seeker);
    if (status != CAROM_OK) {
        return status;
    }
    line->edits.count = kept_edits;
    while (line->failures.count > 0 && LAST(line->failures).time >= time) {
        line->failures.count--;
    }
    carom_destroy_world(line->seeker);
    line->seeker = seeker;
    if (from->tally) {
        memcpy(line->seeker_tally, from->tally, line->past.tally_size);
    }
    line->seeker_edits = from->edits;
    line->seek_target = time;
    return CAROM_OK;
}

carom_status timeline_rewind(timeline *line, double time)
{
    time = fmax(timeline_start(line), fmin(time, timeline_now(line)));
    size_t kept = line->edits.count;
    size_t setup = timeline_setup_count(line);
    while (kept > setup && line->edits.items[kept - 1].action.time >= time) {
        kept--;
    }
    return go_back(line, kept > 0 ? fmax(time, line->edits.items[kept - 1].action.time) : time, kept);
}

carom_status timeline_return(timeline *line, double time)
{
    return go_back(line, time, line->edits.count);
}

carom_status timeline_undo(timeline *line, size_t index)
{
    return go_back(line, line->edits.items[index].action.time, index);
}

carom_status timeline_seek(timeline *line)
{
    const edit *next = line->seeker_edits < line->edits.count ? &line->edits.items[line->seeker_edits] : NULL;
    carom_stop_reason reason;
    carom_status status = advance_a_little(&line->referee, line->seeker_tally, line->seeker,
                                           next ? next->action.time : line->seek_target, 0, &reason);
    /* All this was seen and heard the first time round. */
    line->referee.events.count = 0;
    for (carom_event seen[64]; carom_take_events(line->seeker, seen, COUNT_OF(seen)) > 0;) {
    }
    if (status != CAROM_OK) {
        return status == CAROM_ACTION_FAILED ? CAROM_OK : status;
    }
    keyframes_offer(&line->past, line->seeker, line->seeker_tally, line->seeker_edits);
    if (reason != CAROM_STOPPED_AT_TIME) {
        return CAROM_OK;
    }
    if (next) {
        status = apply(line, line->seeker_tally, line->seeker, *next, NULL);
        line->seeker_edits += status != CAROM_NO_MEMORY; /* any other refusal was one the first time too */
        return status == CAROM_NO_MEMORY ? status : CAROM_OK;
    }
    carom_destroy_world(line->world);
    line->world = line->seeker;
    line->seeker = NULL;
    if (line->tally) {
        memcpy(line->tally, line->seeker_tally, line->past.tally_size);
    }
    line->mid_instant = false;
    return CAROM_OK;
}

/* An action that failed did nothing, but it would end a replay with an error. */
static carom_status schedule_all(const timeline *line, carom_world *replay)
{
    carom_status status = carom_cancel_actions(replay);
    size_t failures = 0;
    for (size_t i = 0; i < carom_action_count(starting_world(line)) && status == CAROM_OK; i++) {
        carom_action action;
        if (failures < line->failures.count && line->failures.items[failures].index == i) {
            failures++;
        } else if (carom_get_action(starting_world(line), i, &action) == CAROM_OK) {
            status = carom_schedule(replay, &action);
        }
    }
    for (size_t i = 0; i < line->edits.count && status == CAROM_OK; i++) {
        edit change = line->edits.items[i];
        carom_action action = action_of(&change);
        status = carom_schedule(replay, &action);
    }
    return status;
}

carom_status timeline_record(timeline *line, carom_world **replay, double *duration)
{
    carom_status status = CAROM_OK;
    while (line->seeker && status == CAROM_OK) {
        status = timeline_seek(line);
    }
    if (status != CAROM_OK) {
        return status;
    }
    /* A run does nothing that is due at its very end, and it ends at its start plus its duration, which rounds. */
    double start = timeline_start(line);
    double end = carom_time(line->world);
    if (line->mid_instant || (line->edits.count > 0 && LAST(line->edits).action.time == end)) {
        end = nextafter(end, INFINITY);
    }
    *duration = end - start;
    while (start + *duration < end) {
        *duration = nextafter(*duration, INFINITY);
    }
    advance_fully(line, start + *duration);

    status = carom_clone_world(starting_world(line), replay);
    if (status == CAROM_OK && (status = schedule_all(line, *replay)) != CAROM_OK) {
        carom_destroy_world(*replay);
        *replay = NULL;
    }
    return status;
}
