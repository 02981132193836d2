#include "viewer/sandbox.h"

#include "viewer/editing.h"
#include "viewer/layout.h"
#include "viewer/watching.h"

/* In points. */
#define BALL_REACH 3.0 /* by which the pointer may miss what it picks */
#define WALL_REACH 6.0
#define WALL_THICKNESS 4.0

point pointer_in_world(const viewer *self)
{
    camera view = viewer_camera(self);
    return to_world(&view, self->pointer);
}

bool is_on_stage(const viewer *self)
{
    return contains(viewer_camera(self).viewport, self->pointer) && !self->showing_help;
}

carom_ball_id pointed_ball(const viewer *self)
{
    point place = pointer_in_world(self);
    return carom_ball_at(self->line.world, place.x, place.y, BALL_REACH / viewer_camera(self).scale);
}

carom_wall_id pointed_wall(const viewer *self)
{
    point place = pointer_in_world(self);
    return carom_wall_at(self->line.world, place.x, place.y, WALL_REACH / viewer_camera(self).scale);
}

void erase_at_pointer(viewer *self)
{
    carom_ball_id ball = pointed_ball(self);
    carom_wall_id wall = pointed_wall(self);
    if (is_on_stage(self) && self->drag.kind != GESTURE_FLING && (ball != CAROM_NO_ID || wall != CAROM_NO_ID)) {
        viewer_edit(self, ball != CAROM_NO_ID ? edit_of(CAROM_ACTION_REMOVE_BALL, ball)
                                              : edit_of(CAROM_ACTION_REMOVE_WALL, wall));
    }
}

edit fling_edit(const viewer *self)
{
    const gesture *drag = &self->drag;
    edit change = edit_of(drag->ball == CAROM_NO_ID ? CAROM_ACTION_ADD_BALL : CAROM_ACTION_SET_BALL, drag->ball);
    if (drag->dragged) {
        change.ball.velocity = times(towards(drag->anchor, pointer_in_world(self)), 1 / FLING_SECONDS);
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

/* The wall is as thick as a pen at this zoom, but never so thick that it dwarfs the balls. */
edit wall_edit(const viewer *self)
{
    edit change = edit_of(CAROM_ACTION_ADD_WALL, CAROM_NO_ID);
    change.wall.from = self->drag.anchor;
    change.wall.to = pointer_in_world(self);
    change.wall.thickness = fmin(WALL_THICKNESS / viewer_camera(self).scale, self->new_radius);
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
    }
    drag->kind = index != NOT_SAMPLED || is_in_play(self, drag->anchor) ? GESTURE_FLING : GESTURE_PAN;
    drag->aim_is_stale = true;
}
