#include "viewer/pointer.h"

#include "draw/marks.h"
#include "draw/walls.h"
#include "viewer/game.h"
#include "viewer/toolbar.h"

#define DRAG_THRESHOLD 4.0 /* points */
#define BALL_REACH 3.0
#define WALL_REACH 6.0
#define WALL_THICKNESS 4.0

static point pointer_in_world(const viewer *self)
{
    camera view = viewer_camera(self);
    return to_world(&view, self->pointer);
}

static bool is_on_stage(const viewer *self)
{
    return contains(viewer_camera(self).viewport, self->pointer) && !self->showing_help;
}

static carom_ball_id pointed_ball(const viewer *self)
{
    point place = pointer_in_world(self);
    return carom_ball_at(self->line.world, place.x, place.y, BALL_REACH / viewer_camera(self).scale);
}

static carom_wall_id pointed_wall(const viewer *self)
{
    point place = pointer_in_world(self);
    return carom_wall_at(self->line.world, place.x, place.y, WALL_REACH / viewer_camera(self).scale);
}

void viewer_erase(viewer *self)
{
    carom_ball_id ball = pointed_ball(self);
    carom_wall_id wall = pointed_wall(self);
    if (is_on_stage(self) && self->drag.kind != GESTURE_FLING && (ball != CAROM_NO_ID || wall != CAROM_NO_ID)) {
        viewer_edit(self, ball != CAROM_NO_ID ? edit_of(CAROM_ACTION_REMOVE_BALL, ball)
                                              : edit_of(CAROM_ACTION_REMOVE_WALL, wall));
    }
}

static edit fling_edit(const viewer *self)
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

/* Its thickness is that of a pen at this zoom, but never so much that it dwarfs the balls. */
static edit wall_edit(const viewer *self)
{
    edit change = edit_of(CAROM_ACTION_ADD_WALL, CAROM_NO_ID);
    change.wall.from = self->drag.anchor;
    change.wall.to = pointer_in_world(self);
    change.wall.thickness = fmin(WALL_THICKNESS / viewer_camera(self).scale, self->new_radius);
    return change;
}

static bool is_in_play(const viewer *self, point place)
{
    const sample *now = &self->artist.now;
    return now->settings.bounds == CAROM_BOUNDS_OPEN || contains(sample_bounds(now), place);
}

static void begin_fling(viewer *self)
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

static void tell_game(viewer *self, pointer_input input)
{
    if (self->played && self->played->point && !viewer_is_replaying(self)) {
        self->played->point(self, &input);
    }
}

static void tell_game_of_pointer(viewer *self, pointer_phase phase, press kind)
{
    tell_game(self, (pointer_input){phase, self->pointer, MAIN_POINTER, kind});
}

void viewer_cancel_gesture(viewer *self)
{
    gesture_kind kind = self->drag.kind;
    self->drag.kind = GESTURE_NONE;
    if (kind == GESTURE_GAME) {
        tell_game_of_pointer(self, POINTER_CANCEL, PRESS_TOOL);
    } else if (kind == GESTURE_BUTTON) {
        viewer_stop_doing(self, (command)self->drag.button);
    }
}

void viewer_pointer_down(viewer *self, press kind)
{
    gesture *drag = &self->drag;
    if (drag->kind != GESTURE_NONE) {
        viewer_cancel_gesture(self);
        return;
    }
    drag->pressed = self->pointer;
    drag->anchor = pointer_in_world(self);
    drag->dragged = false;
    command button = toolbar_command_at(self, self->pointer);
    if (button != COMMAND_COUNT && kind == PRESS_TOOL) {
        drag->kind = GESTURE_BUTTON;
        drag->button = (int)button;
        viewer_do(self, button);
    } else if (self->played && kind != PRESS_PAN && !self->showing_help) {
        drag->kind = GESTURE_GAME;
        tell_game_of_pointer(self, POINTER_DOWN, kind);
    } else if (!is_on_stage(self)) {
        self->showing_help = false;
    } else if (kind == PRESS_PAN) {
        drag->kind = GESTURE_PAN;
    } else if (kind == PRESS_ERASE || (kind == PRESS_TOOL && self->in_hand == TOOL_ERASE)) {
        drag->kind = GESTURE_ERASE;
        viewer_erase(self);
    } else if (kind == PRESS_WALL || self->in_hand == TOOL_WALL) {
        drag->kind = GESTURE_WALL;
    } else if (!self->line.seeker) {
        begin_fling(self);
    }
}

void viewer_pointer_move(viewer *self, point place)
{
    gesture *drag = &self->drag;
    self->pointer = place;
    drag->dragged |= distance(drag->pressed, place) > DRAG_THRESHOLD;
    drag->aim_is_stale = true;
    if (drag->kind == GESTURE_PAN) {
        self->center = along(self->center, towards(pointer_in_world(self), drag->anchor), 1);
    } else if (drag->kind == GESTURE_ERASE && drag->dragged) {
        viewer_erase(self);
    } else if (drag->kind != GESTURE_BUTTON) {
        tell_game_of_pointer(self, POINTER_MOVE, PRESS_TOOL);
    }
}

void viewer_pointer_up(viewer *self)
{
    gesture *drag = &self->drag;
    if (drag->kind == GESTURE_FLING && (drag->dragged || drag->ball == CAROM_NO_ID)) {
        viewer_edit(self, fling_edit(self));
    } else if (drag->kind == GESTURE_WALL && distance(drag->pressed, self->pointer) > DRAG_THRESHOLD) {
        viewer_edit(self, wall_edit(self));
    } else if (drag->kind == GESTURE_BUTTON) {
        viewer_stop_doing(self, (command)drag->button);
    } else if (drag->kind == GESTURE_GAME) {
        tell_game_of_pointer(self, POINTER_UP, PRESS_TOOL);
    }
    drag->kind = GESTURE_NONE;
}

void viewer_touch(viewer *self, int64_t finger, pointer_phase phase, point place)
{
    if (phase == POINTER_DOWN && !self->is_touched) {
        self->is_touched = true;
        self->main_finger = finger;
    }
    if (!self->is_touched || finger != self->main_finger) {
        tell_game(self, (pointer_input){phase, place, finger, PRESS_TOOL});
        return;
    }
    viewer_pointer_move(self, place);
    if (phase == POINTER_DOWN) {
        viewer_pointer_down(self, PRESS_TOOL);
    } else if (phase != POINTER_MOVE) {
        (phase == POINTER_UP ? viewer_pointer_up : viewer_cancel_gesture)(self);
        self->is_touched = false;
        self->pointer = (point){-1, -1};
    }
}

static void draw_fling(draw_list *list, const camera *view, viewer *self)
{
    gesture *drag = &self->drag;
    const sample *now = &self->artist.now;
    size_t index = sample_index(now, drag->ball);
    double radius = index == NOT_SAMPLED ? self->new_radius : now->balls.radii[index];
    if (drag->dragged && drag->aim_is_stale) {
        edit change = fling_edit(self);
        carom_action fling = action_of(&change);
        aim_predict(&drag->line, self->line.world, &fling, radius);
        drag->aim_is_stale = false;
    }
    if (drag->dragged) {
        draw_aim(list, view, &drag->line, now);
        draw_clip(list, view->viewport);
    }
    point center = to_screen(view, drag->anchor);
    if (index == NOT_SAMPLED) {
        draw_ball(list, center, radius * view->scale, (drawn_ball){.paint = COLOR_TEXT});
    }
    draw_ring(list, center, radius * view->scale + 3, 2, COLOR_ACCENT);
    if (drag->dragged) {
        draw_arrow(list, center, self->pointer, 3.5, COLOR_ACCENT);
    }
}

static void draw_hover(draw_list *list, const camera *view, const viewer *self)
{
    const sample *now = &self->artist.now;
    bool erasing = self->in_hand == TOOL_ERASE || self->drag.kind == GESTURE_ERASE;
    size_t index = sample_index(now, pointed_ball(self));
    carom_wall_def wall;
    if (index != NOT_SAMPLED) {
        point center = to_screen(view, nearest_image(now, now->balls.positions[index], pointer_in_world(self)));
        draw_ring(list, center, now->balls.radii[index] * view->scale + 3, 1.5, erasing ? COLOR_ALARM : COLOR_TEXT);
    } else if (erasing) {
        carom_wall_id id = pointed_wall(self);
        if (id != CAROM_NO_ID && carom_get_wall(self->line.world, id, &wall) == CAROM_OK) {
            wall.color = COLOR_ALARM;
            draw_wall(list, view, &wall, 0);
        }
    } else if (is_in_play(self, pointer_in_world(self))) {
        draw_ring(list, self->pointer, self->new_radius * view->scale, 1, faded(COLOR_TEXT, 0.25));
    }
}

void draw_gesture(draw_list *list, viewer *self)
{
    camera view = viewer_camera(self);
    draw_clip(list, view.viewport);
    if (self->drag.kind == GESTURE_FLING) {
        draw_fling(list, &view, self);
    } else if (self->drag.kind == GESTURE_WALL) {
        edit change = wall_edit(self);
        draw_segment(list, to_screen(&view, change.wall.from), self->pointer,
                     fmax(change.wall.thickness * view.scale, 2), COLOR_ACCENT);
    } else if (!self->played && is_on_stage(self) && self->in_hand != TOOL_WALL && self->drag.kind != GESTURE_PAN) {
        draw_hover(list, &view, self);
    }
    draw_clip(list, list->canvas);
}
