#include "viewer/sandbox.h"

#include "viewer/editing.h"
#include "viewer/layout.h"
#include "viewer/snap.h"
#include "viewer/watching.h"

void erase_at_pointer(viewer *self, bool takes_picked)
{
    gesture *drag = &self->drag;
    thing target = pointed_thing(self);
    target = target.id == CAROM_NO_ID && takes_picked ? self->picked : target;
    if (target.id != CAROM_NO_ID && drag->kind != GESTURE_FLING && drag->kind != GESTURE_MOVE) {
        edit change = edit_of(THING_ACTIONS[target.kind].remove, target.id);
        bool goes_on = drag->kind == GESTURE_ERASE && drag->has_erased;
        drag->has_erased |= goes_on ? viewer_edit(self, change) : viewer_do_deed(self, change);
        self->picked = NOTHING_PICKED;
    }
}

/* A set-up gets round numbers, and a throw in the midst of play goes just where it is aimed. */
static bool is_setting_up(const viewer *self)
{
    return self->moving == MOTION_PAUSED && timeline_is_at_start(&self->line);
}

edit fling_edit(const viewer *self)
{
    const gesture *drag = &self->drag;
    edit change = edit_of(drag->ball == CAROM_NO_ID ? CAROM_ACTION_ADD_BALL : CAROM_ACTION_SET_BALL, drag->ball);
    if (drag->dragged) {
        change.ball.velocity = times(towards(drag->anchor, pointer_in_world(self)), 1 / FLING_SECONDS);
        change.ball.velocity =
            is_setting_up(self) ? snapped_velocity(self, change.ball.velocity, FLING_SECONDS) : change.ball.velocity;
    }
    if (drag->ball == CAROM_NO_ID) {
        change.ball.position = drag->anchor;
        change.ball.radius = self->new_radius;
        change.ball.mass = self->new_mass;
    } else {
        change.action.fields = CAROM_BALL_VELOCITY;
    }
    return change;
}

bool is_in_play(const viewer *self, point place)
{
    const sample *now = &self->artist.now;
    return now->settings.bounds == CAROM_BOUNDS_OPEN || contains(sample_bounds(now), place);
}

void begin_fling(viewer *self)
{
    /* The edit will settle the world, so the aim line must start from the settled one. */
    timeline_settle(&self->line);
    viewer_refresh(self);
    gesture *drag = &self->drag;
    drag->ball = pointed_ball(self);
    size_t index = sample_index(&self->artist.now, drag->ball);
    if (index != NOT_SAMPLED) {
        drag->anchor = nearest_image(&self->artist.now, self->artist.now.balls.positions[index], drag->anchor);
    } else if (is_setting_up(self)) {
        drag->anchor = snapped_to_grid(self, drag->anchor);
    }
    drag->kind = index != NOT_SAMPLED || is_in_play(self, drag->anchor) ? GESTURE_FLING : GESTURE_PAN;
    drag->aim_is_stale = true;
}
