#include "viewer/playback.h"

#include "viewer/editing.h"
#include "viewer/gesture.h"
#include "viewer/messages.h"
#include "viewer/watching.h"

/* In real seconds. */
#define SIMULATION_SHARE 0.010 /* of each frame */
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

/* Takes a rewind further, until it arrives or the real time is `deadline`. */
static void seek(viewer *self, double deadline)
{
    while (viewer_check(self, timeline_seek(&self->line)) && self->line.seeker && self->clock() < deadline) {
    }
    if (!self->line.seeker) {
        viewer_refresh(self);
        if (self->played && self->played->rewound) {
            self->played->rewound(self);
        }
        update_game(self, 0);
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
    start_seeking(self, timeline_rewind(&self->line, time));
}

void viewer_reset(viewer *self)
{
    viewer_rewind(self, -INFINITY);
}

void viewer_undo(viewer *self)
{
    if (self->line.edits.count == 0) {
        viewer_say(self, "Nothing to undo");
        return;
    }
    self->moving = MOTION_PAUSED;
    viewer_undo_to(self, self->line.edits.count - 1);
}

void viewer_undo_to(viewer *self, size_t index)
{
    start_seeking(self, timeline_undo(&self->line, index));
}

/* Returns the time, up to `limit`, at which the game is next to react. */
static double let_game_react(viewer *self, double limit)
{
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
    for (bool has_time = true; has_time && reason == CAROM_STOPPED_AT_TIME && carom_time(self->line.world) < target;) {
        double slice_end = carom_time(self->line.world) + painter_longest_step(&self->artist);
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
    if (target > start) {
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

static void move_on(viewer *self, double elapsed)
{
    double deadline = self->clock() + SIMULATION_SHARE;
    if (self->line.seeker) {
        seek(self, deadline);
    } else if (self->rewinding) {
        if (self->rewind_wait <= 0) {
            viewer_rewind(self, timeline_now(&self->line) - REWIND_RATE * self->rate * elapsed);
        }
    } else if (self->drag.kind == GESTURE_FLING) {
        return;
    } else if (self->moving == MOTION_PLAYING) {
        if (!(self->game_flags & GAME_HOLDS_TIME)) {
            play(self, fmax(0, elapsed - self->ahead), deadline);
        }
    } else if (self->moving != MOTION_PAUSED) {
        pursue_goal(self, deadline);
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
