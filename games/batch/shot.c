/* One shot of a batch, played on a clone through the calls that the world itself would get. */
#include "games/batch/shot.h"
#include "games/match/refusal.h"
#include "games/match/rules.h"
#include "games/match/watch.h"

#include <carom/carom.h>

#include <stdio.h>
#include <string.h>

typedef struct shot {
    batch *all;
    size_t index;
    carom_world *world;
    carom_ball_id struck;
    carom_shot_result result;
    size_t event_count, times_passed;
    carom_match *match; /* NULL if nobody judges the shot */
    carom_watch *watch;
    carom_verdict *verdict;
} shot;

/* Puts the answers back to those of a shot in which nothing has happened. */
static void rewind_shot(shot *played)
{
    batch *all = played->all;
    size_t first = played->index * all->ball_count;
    for (size_t i = 0; i < all->ball_count; i++) {
        all->positions[i] = all->def.start_positions[first + i];
        all->on_table[i] = !all->def.start_on_table || all->def.start_on_table[first + i];
        all->pockets[i] = CAROM_NO_ID;
    }
    carom_begin_shot(&played->result);
    played->event_count = played->times_passed = 0;
}

static carom_status place_balls(shot *played)
{
    batch *all = played->all;
    size_t count = 0;
    for (size_t i = 0; i < all->ball_count; i++) {
        if (all->on_table[i]) {
            all->present_ids[count] = all->ids[i];
            all->present_positions[count++] = all->positions[i];
        } else if (all->ids[i] == played->struck) {
            return REFUSE(CAROM_NOT_FOUND, "the ball to strike is not on the table");
        } else {
            TRY(carom_remove_ball(played->world, all->ids[i]));
        }
    }
    TRY(carom_check_on_table(all->start, all->present_positions, count));
    carom_ball_arrays arrays = {.capacity = count, .ids = all->present_ids, .positions = all->present_positions};
    return carom_write_balls(played->world, &arrays, count);
}

/* Gives the match the shot's position, and asks the rules whether it may be played. */
static carom_status set_up_match(shot *played, const carom_call *call)
{
    batch *all = played->all;
    carom_match *match = played->match;
    if (all->ball_count > CAROM_MATCH_BALLS) {
        return REFUSE(CAROM_INVALID, "the world has more balls than any game");
    }
    match->on_table = 0;
    for (int ball = 0; ball < (int)all->ball_count; ball++) {
        const char *name = carom_match_ball_name(match->def.game, ball);
        if (!name || carom_find_ball(all->start, name) != all->ids[ball]) {
            return REFUSE(CAROM_INVALID, "the world's ball %d is not that of the match's game", ball);
        }
        match->on_table |= all->on_table[ball] ? only(ball) : 0;
        match->positions[ball] = all->on_table[ball] ? all->positions[ball] : match->positions[ball];
    }
    if (carom_match_ball_name(match->def.game, (int32_t)all->ball_count)) {
        return REFUSE(CAROM_INVALID, "the world lacks balls of the match's game");
    }
    carom_move move = {.places = match->hand != CAROM_HAND_NONE, .place = match->positions[CUE_BALL], .call = *call};
    TRY(carom_check_move(match, &move));
    played->struck = all->ids[carom_match_cue_ball(match)];
    return CAROM_OK;
}

static void note_event(shot *played, const carom_event *event)
{
    batch *all = played->all;
    carom_tally_shot(&played->result, played->struck, event);
    if (played->match) {
        carom_watch_event(played->watch, event);
    }
    if (event->type & all->wanted_events) {
        size_t place = all->events_so_far + played->event_count++;
        if (all->def.events && place < all->def.event_capacity) {
            all->def.events[place] = *event;
        }
    }
    bool is_gone = event->type == CAROM_EVENT_POCKET || event->type == CAROM_EVENT_OFF_TABLE;
    for (size_t i = 0; is_gone && i < all->ball_count; i++) {
        if (all->ids[i] == event->ball) {
            all->positions[i] = event->point;
            all->on_table[i] = false;
            all->pockets[i] = event->type == CAROM_EVENT_POCKET ? event->wall : CAROM_OFF_TABLE;
        }
    }
}

/* Runs to a time, or until all is at rest, and reads where the balls are then. */
static carom_status run_until(shot *played, double time)
{
    batch *all = played->all;
    carom_stop_def stop = {.at_rest = true, .ball = CAROM_NO_ID, .max_work = WORK_PER_READ};
    carom_stop_reason reason = CAROM_STOPPED_AT_MAX_WORK;
    while (reason == CAROM_STOPPED_AT_MAX_WORK) {
        TRY(carom_advance_until(played->world, time, &stop, &reason));
        for (carom_event event; carom_next_event(played->world, &event);) {
            note_event(played, &event);
        }
    }
    played->result.at_rest = reason == CAROM_STOPPED_AT_REST;
    size_t count = 0;
    carom_ball_arrays arrays = {
        .capacity = all->ball_count, .ids = all->present_ids, .positions = all->present_positions};
    TRY(carom_read_balls(played->world, &arrays, &count));
    for (size_t i = 0, present = 0; i < all->ball_count && present < count; i++) {
        if (all->ids[i] == all->present_ids[present]) {
            all->positions[i] = all->present_positions[present++];
        }
    }
    return CAROM_OK;
}

static void pass_time(shot *played)
{
    batch *all = played->all;
    size_t row = played->index * all->def.time_count + played->times_passed++;
    memcpy(all->def.paths + row * all->ball_count, all->positions, all->ball_count * sizeof *all->positions);
}

static bool has_times_left(const shot *played)
{
    return played->all->def.paths && played->times_passed < played->all->def.time_count;
}

static carom_status follow(shot *played)
{
    const carom_batch_def *def = &played->all->def;
    double start = carom_time(played->world);
    while (has_times_left(played) && !played->result.at_rest && def->times[played->times_passed] < def->max_duration) {
        TRY(run_until(played, start + def->times[played->times_passed]));
        pass_time(played);
    }
    if (!played->result.at_rest) {
        TRY(run_until(played, start + def->max_duration));
    }
    played->result.duration = carom_time(played->world) - start;
    carom_stats stats;
    TRY(carom_get_stats(played->world, &stats));
    return stats.events_dropped == 0 ? CAROM_OK : REFUSE(CAROM_NO_MEMORY, "out of memory");
}

static carom_status judge(shot *played, const carom_call *call)
{
    if (!played->result.at_rest) {
        return REFUSE(CAROM_LIMIT, "the balls were not at rest after %g seconds", played->all->def.max_duration);
    }
    carom_end_watch(played->watch, played->world);
    return carom_judge_shot(played->match, call, &played->watch->facts, played->verdict);
}

static carom_status play(shot *played)
{
    const carom_batch_def *def = &played->all->def;
    carom_call call = def->calls ? def->calls[played->index] : carom_move_defaults().call;
    if (played->match) {
        TRY(set_up_match(played, &call));
    }
    TRY(carom_clone_world(played->all->start, &played->world));
    carom_ignore_orientations(played->world);
    TRY(place_balls(played));
    if (played->match) {
        TRY(carom_begin_watch(played->watch, played->match, played->world));
    }
    TRY(carom_strike_ball(played->world, played->struck, &def->strikes[played->index]));
    TRY(follow(played));
    return played->match ? judge(played, &call) : CAROM_OK;
}

/* Copies a shot's elements into one of the caller's arrays, if that was given. */
static void answer(void *array, size_t index, const void *elements, size_t size)
{
    if (array) {
        memcpy((char *)array + index * size, elements, size);
    }
}

void crm_play_batch_shot(batch *all, size_t index)
{
    const carom_batch_def *def = &all->def;
    carom_match match;
    carom_watch watch;
    carom_verdict verdict;
    shot played = {.all = all, .index = index, .struck = def->ball, .watch = &watch, .verdict = &verdict};
    if (def->matches) {
        match = def->matches[index];
        played.match = &match;
    }
    rewind_shot(&played);
    carom_status status = play(&played);
    carom_destroy_world(played.world);

    char message[CAROM_MESSAGE_BYTES] = "";
    if (status != CAROM_OK) {
        snprintf(message, sizeof message, "%s", carom_error_message());
        rewind_shot(&played);
        verdict = (carom_verdict){.player = CAROM_NONE, .ruling = CAROM_RULING_NO_SCORE, .ball = CAROM_NONE};
    } else if (played.match) {
        def->matches[index] = match;
    }
    while (has_times_left(&played)) {
        pass_time(&played);
    }
    all->events_so_far += played.event_count;
    answer(def->statuses, index, &status, sizeof status);
    answer(def->messages, index, message, sizeof message);
    answer(def->results, index, &played.result, sizeof played.result);
    answer(def->positions, index, all->positions, all->ball_count * sizeof *all->positions);
    answer(def->on_table, index, all->on_table, all->ball_count * sizeof *all->on_table);
    answer(def->pockets, index, all->pockets, all->ball_count * sizeof *all->pockets);
    answer(def->event_counts, index, &(uint64_t){played.event_count}, sizeof(uint64_t));
    answer(def->verdicts, index, &verdict, sizeof verdict);
}
