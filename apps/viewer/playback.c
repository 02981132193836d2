#include "viewer/playback.h"

#include "viewer/editing.h"
#include "viewer/gesture.h"
#include "viewer/layout.h"
#include "viewer/memory.h"
#include "viewer/messages.h"
#include "viewer/replay.h"
#include "viewer/watching.h"

/* In real seconds. */
#define SIMULATION_SHARE 0.010 /* of each frame */
#define OPENING_SHARE 0.1      /* the same while a record is opened */
#define LONGEST_FRAME 0.1      /* after a longer gap the world does not leap ahead */
#define PACE_MEMORY 0.5        /* over which the pace is averaged */

/* In times the playing speed. */
#define REWIND_RATE 2.0
#define HURRY 8 /* for GAME_HURRIES */

void update_game(viewer *self, double elapsed)
{
    if (self->played && self->played->update && !self->line.seeker) {
        self->game_flags = self->played->update(self, elapsed);
    }
}

void viewer_arrive(viewer *self)
{
    viewer_refresh(self);
    if (self->played && self->played->rewound && !self->line.seeker) {
        self->played->rewound(self);
    }
    update_game(self, 0);
}

/* Takes a rewind further, until it arrives or the real time is `deadline`. */
static void seek(viewer *self, double deadline)
{
    while (viewer_check(self, timeline_seek(&self->line)) && self->line.seeker && self->clock() < deadline) {
    }
    if (!self->played && self->moving == MOTION_PAUSED && timeline_is_at_start(&self->line)) {
        timeline_settle(&self->line); /* what the scene does at its start is a part of its set-up */
    }
    if (!self->line.seeker) {
        viewer_arrive(self);
    }
}

static void start_seeking(viewer *self, carom_status status)
{
    cancel_stage_gesture(self);
    self->moving = self->moving == MOTION_PLAYING ? MOTION_PLAYING : MOTION_PAUSED;
    if (viewer_check(self, status)) {
        seek(self, self->clock() + SIMULATION_SHARE);
    }
}

void viewer_rewind(viewer *self, double time)
{
    timeline *line = &self->line;
    bool drops = line->edits.count > timeline_setup_count(line) && LAST(line->edits).action.time >= time;
    if (drops && self->replay.purpose == REPLAY_NONE) {
        if (!self->rewind_is_kept) {
            viewer_remember(self);
        }
        self->rewind_is_kept = true;
        self->deed_is_new = false;
        self->changes++;
    }
    start_seeking(self, timeline_rewind(line, time));
}

void viewer_seek(viewer *self, double time)
{
    self->moving = MOTION_PAUSED;
    if (time < timeline_now(&self->line)) {
        viewer_rewind(self, time);
    } else {
        self->goal = fmin(time, self->replay.end);
        self->moving = MOTION_STEPPING;
    }
}

void viewer_undo_to(viewer *self, size_t index)
{
    self->changes++;
    start_seeking(self, timeline_undo(&self->line, index));
}

/* Returns the time, up to `limit`, at which the game is next to react. */
static double let_game_react(viewer *self, double limit)
{
    if (self->replay.purpose != REPLAY_NONE) {
        return replay_until(self, limit);
    }
    if (!self->played || !self->played->react || viewer_is_replaying(self)) {
        return limit;
    }
    double alarm = self->played->react(self);
    double now = carom_time(self->line.world);
    return fmax(now, alarm > now ? fmin(alarm, limit) : limit);
}

/* Advances in slices that are short enough for the trails. Returns why it stopped. */
static carom_stop_reason advance(viewer *self, double target, double deadline)
{
    uint32_t events = self->moving == MOTION_TO_NEXT_HIT ? CAROM_EVENTS_IMPACTS : 0;
    carom_stop_reason reason = CAROM_STOPPED_AT_TIME;
    self->shown_hit.ball_count = 0;
    self->rewind_is_kept = false;
    target = self->replay.purpose != REPLAY_NONE ? fmin(target, self->replay.end) : target;
    for (bool has_time = true; has_time && reason == CAROM_STOPPED_AT_TIME && carom_time(self->line.world) < target;) {
        /* A long step closes in by halves, so that the flashes of its last hits are seen. */
        double half = self->moving == MOTION_STEPPING ? (target - carom_time(self->line.world)) / 2 : INFINITY;
        double slice_end = carom_time(self->line.world) +
                           fmin(painter_longest_step(&self->artist), fmax(half, 2 * FRAME_SECONDS * self->rate));
        slice_end = slice_end > carom_time(self->line.world) ? fmin(slice_end, target) : target;
        do {
            carom_status status = timeline_advance(&self->line, let_game_react(self, slice_end), events, &reason);
            has_time = viewer_check(self, status) && self->clock() < deadline;
            /* Play goes on past an action that failed. Any other failure would only repeat. */
            self->moving = status == CAROM_OK || status == CAROM_ACTION_FAILED ? self->moving : MOTION_PAUSED;
        } while (has_time && reason == CAROM_STOPPED_AT_MAX_WORK);
        viewer_watch(self);
    }
    return reason;
}

static void play(viewer *self, double elapsed, double deadline)
{
    double start = carom_time(self->line.world);
    double target = start + elapsed * self->rate * (self->game_flags & GAME_HURRIES ? HURRY : 1);
    advance(self, target, deadline);
    if (target > start && (self->replay.purpose == REPLAY_NONE || target < self->replay.end)) {
        double achieved = (carom_time(self->line.world) - start) / (target - start);
        self->pace += (achieved - self->pace) * fmin(1, elapsed / PACE_MEMORY);
    }
}

/* Goes on with a step, or with the search for the next hit. */
static void pursue_goal(viewer *self, double deadline)
{
    if (advance(self, self->goal, deadline) == CAROM_STOPPED_AT_EVENT) {
        self->shown_hit = hit_in(&self->artist.now);
        self->moving = MOTION_PAUSED;
    } else if (carom_time(self->line.world) >= self->goal) {
        if (self->moving == MOTION_TO_NEXT_HIT) {
            viewer_say(self, "Nothing collides in the next minute");
            start_seeking(self, timeline_return(&self->line, self->search_start));
        }
        self->moving = MOTION_PAUSED;
    }
}

bool viewer_is_opening(const viewer *self)
{
    return self->replay.purpose == REPLAY_OPENING || self->replay.purpose == REPLAY_RESUMING;
}

static void hand_to_player(viewer *self)
{
    replay_plan plan = self->replay;
    self->replay = (replay_plan){0};
    if (plan.is_foreign && plan.ending) {
        viewer_check(self, start_from_present(self));
    }
    viewer_take_view(self, plan.view);
    viewer_arrive(self);
    if (plan.game_state && self->played->resumed) {
        self->played->resumed(self, plan.game_state);
        update_game(self, 0);
    }
    bool is_real_time = self->played && self->played->is_real_time;
    bool goes_on = plan.was_playing && ((self->game_flags & GAME_HOLDS_TIME) || plan.purpose == REPLAY_RESUMING);
    self->moving = goes_on && !is_real_time ? MOTION_PLAYING : MOTION_PAUSED;
    if (plan.is_foreign && !plan.ending) {
        viewer_say(self, "This was saved under another revision of the physics, so it may differ from what was seen");
    }
    replay_free(&plan);
}

static void open_further(viewer *self, double deadline)
{
    self->moving = MOTION_STEPPING;
    advance(self, self->replay.end, deadline);
    bool has_failed = self->moving == MOTION_PAUSED;
    self->hearing.count = 0;
    if (replay_has_ended(self) || has_failed) {
        hand_to_player(self);
    }
}

void viewer_start_replay(viewer *self)
{
    self->moving = MOTION_PLAYING;
    viewer_arrive(self);
    if (viewer_is_opening(self)) {
        open_further(self, self->clock() + OPENING_SHARE);
    }
}

void viewer_finish_seeking(viewer *self)
{
    if (self->line.seeker) {
        seek(self, INFINITY);
    }
    while (viewer_is_opening(self)) {
        open_further(self, INFINITY);
    }
}

static void move_on(viewer *self, double elapsed)
{
    double deadline = self->clock() + SIMULATION_SHARE;
    bool was_moving = self->moving != MOTION_PAUSED;
    if (self->line.seeker) {
        seek(self, deadline);
    } else if (viewer_is_opening(self)) {
        open_further(self, self->clock() + OPENING_SHARE);
    } else if (self->rewinding) {
        if (self->rewind_wait <= 0) {
            viewer_rewind(self, timeline_now(&self->line) - REWIND_RATE * self->rate * elapsed);
        }
    } else if (self->drag.kind == GESTURE_FLING || self->drag.kind == GESTURE_MOVE) {
        return;
    } else if (self->moving == MOTION_PLAYING) {
        if (!(self->game_flags & GAME_HOLDS_TIME)) {
            play(self, fmax(0, elapsed - self->ahead), deadline);
        }
    } else if (self->moving != MOTION_PAUSED) {
        pursue_goal(self, deadline);
    }
    if (was_moving && self->replay.purpose == REPLAY_WATCHING) {
        replay_has_ended(self);
    }
}

void viewer_catch_up(viewer *self, double seconds)
{
    seconds = within(seconds, 0, LONGEST_FRAME);
    if (self->played && self->moving == MOTION_PLAYING && !self->line.seeker && !self->rewinding &&
        seconds > self->ahead) {
        move_on(self, seconds);
        self->ahead = seconds;
    }
}

void viewer_update(viewer *self, double elapsed)
{
    elapsed = within(elapsed, 0, LONGEST_FRAME);
    self->message_seconds = fmax(0, self->message_seconds - elapsed);
    self->rewind_wait -= elapsed;
    update_game(self, elapsed);
    move_on(self, elapsed);
    self->ahead = fmax(0, self->ahead - elapsed);
    self->frame_start = timeline_now(&self->line);
    self->heard = self->hearing;
    self->hearing.count = 0;
}

bool viewer_is_lively(const viewer *self)
{
    bool is_held = self->moving == MOTION_PLAYING && (self->game_flags & GAME_HOLDS_TIME);
    return (self->moving != MOTION_PAUSED && !is_held) || (self->game_flags & GAME_IS_BUSY) || self->rewinding ||
           self->line.seeker || (self->message_seconds > 0 && isfinite(self->message_seconds));
}
