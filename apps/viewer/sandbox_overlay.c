#include "viewer/sandbox_overlay.h"

#include "draw/marks.h"
#include "draw/walls.h"
#include "viewer/drafting.h"
#include "viewer/layout.h"
#include "viewer/picking.h"
#include "viewer/sandbox.h"
#include "viewer/snap.h"

#define GRID_DOT_EVERY 2 /* steps of the grid */
#define MOST_GRID_DOTS 10000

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
        point tip = along(drag->anchor, fling_edit(self).ball.velocity, FLING_SECONDS);
        draw_arrow(list, center, to_screen(view, tip), 3.5, COLOR_ACCENT);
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
    } else if (erasing || self->in_hand == TOOL_SELECT) {
        carom_wall_id id = pointed_wall(self);
        if (id != CAROM_NO_ID && carom_get_wall(self->line.world, id, &wall) == CAROM_OK) {
            wall.color = erasing ? COLOR_ALARM : COLOR_TEXT;
            draw_wall(list, view, &wall, 0);
        }
    } else if (self->in_hand == TOOL_BALL && is_in_play(self, pointer_in_world(self))) {
        draw_ring(list, self->pointer, self->new_radius * view->scale, 1, faded(COLOR_TEXT, 0.25));
    }
}

static void draw_grid(draw_list *list, const camera *view, const viewer *self)
{
    double step = GRID_DOT_EVERY * snap_step(self);
    rect seen = joined(square_around(to_world(view, view->viewport.min), 0),
                       square_around(to_world(view, view->viewport.max), 0));
    point first = {step * ceil(seen.min.x / step), step * ceil(seen.min.y / step)};
    double columns = ceil(width_of(seen) / step);
    double dots = fmin(columns * ceil(height_of(seen) / step), MOST_GRID_DOTS);
    for (int i = 0; i < dots; i++) {
        point place = along(first, (point){fmod(i, columns), floor(i / columns)}, step);
        if (is_in_play(self, place)) {
            draw_box(list, square_around(to_screen(view, place), 0.75), 0, faded(COLOR_TEXT, 0.22));
        }
    }
}

static void draw_lit_wall(draw_list *list, const camera *view, carom_wall_def wall)
{
    wall.color = COLOR_ACCENT;
    fill_wall(list, view, &wall, 3, faded(COLOR_ACCENT, 0.3));
    draw_wall(list, view, &wall, 0);
}

static void draw_lit_ball(draw_list *list, const camera *view, const carom_ball_def *ball)
{
    point center = to_screen(view, ball->position);
    draw_ring(list, center, ball->radius * view->scale + 3, 2, COLOR_ACCENT);
    if (length_of(ball->velocity) > 0) {
        draw_arrow(list, center, to_screen(view, along(ball->position, ball->velocity, FLING_SECONDS)), 3,
                   COLOR_ACCENT);
    }
}

/* The picked thing, or what the drag would make of it. */
static void draw_picked(draw_list *list, const camera *view, const viewer *self)
{
    bool is_dragged = self->drag.kind == GESTURE_MOVE && self->drag.dragged;
    edit shown = is_dragged ? move_edit(self) : edit_of(CAROM_ACTION_SET_BALL, self->picked.id);
    if (self->picked.is_wall) {
        if (is_dragged || carom_get_wall(self->line.world, self->picked.id, &shown.wall) == CAROM_OK) {
            draw_lit_wall(list, view, shown.wall);
        }
    } else if (is_dragged || carom_get_ball(self->line.world, self->picked.id, &shown.ball) == CAROM_OK) {
        draw_lit_ball(list, view, &shown.ball);
    }
    for (handle which = 0; !is_dragged && which < HANDLE_COUNT; which++) {
        point place = {0, 0};
        if (find_handle(self, which, &place)) {
            draw_disc(list, place, 7, COLOR_ACCENT);
            draw_disc(list, place, 4, COLOR_BACKGROUND);
        }
    }
}

void draw_gesture(draw_list *list, viewer *self)
{
    if (self->played || self->replay.purpose != REPLAY_NONE) {
        return;
    }
    camera view = viewer_camera(self);
    bool is_drafting = self->in_hand == TOOL_WALL || self->in_hand == TOOL_ARC || self->in_hand == TOOL_PEG;
    edit drafted;
    draw_clip(list, view.viewport);
    if (self->snaps && (is_building(self) || is_drafting || self->drag.kind == GESTURE_WALL)) {
        draw_grid(list, &view, self);
    }
    if (is_building(self) && self->picked.id != CAROM_NO_ID) {
        draw_picked(list, &view, self);
    }
    if (self->drag.kind == GESTURE_FLING) {
        draw_fling(list, &view, self);
    } else if (self->drag.kind == GESTURE_WALL && drafted_wall(self, &drafted)) {
        draw_lit_wall(list, &view, drafted.wall);
    } else if (is_on_stage(self) && is_drafting) {
        draw_ring(list, to_screen(&view, snapped_to_walls(self, pointer_in_world(self), CAROM_NO_ID)), 4, 1.5,
                  COLOR_ACCENT);
    } else if (is_on_stage(self) && self->drag.kind != GESTURE_PAN && self->drag.kind != GESTURE_MOVE) {
        draw_hover(list, &view, self);
    }
    draw_clip(list, list->canvas);
}
