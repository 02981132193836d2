#include "viewer/sandbox_overlay.h"

#include "draw/marks.h"
#include "draw/tethers.h"
#include "draw/walls.h"
#include "draw/zones.h"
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

/* The wall, the zone or the tether that an edit holds, in one colour. */
static void draw_tinted(draw_list *list, const camera *view, const viewer *self, edit shown, color paint)
{
    action_of(&shown);
    shown.wall.color = shown.tether.color = paint;
    if (target_of(&shown).kind == THING_TETHER) {
        draw_tether(list, view, &self->artist.now, &shown.tether);
    } else if (shown.wall.zone) {
        draw_zone_outline(list, view, &shown.wall, paint);
    } else {
        draw_wall(list, view, &shown.wall, 0);
    }
}

static void draw_hover(draw_list *list, const camera *view, const viewer *self)
{
    const sample *now = &self->artist.now;
    bool erasing = self->in_hand == TOOL_ERASE || self->drag.kind == GESTURE_ERASE;
    size_t index = sample_index(now, pointed_ball(self));
    edit pointed;
    if (index != NOT_SAMPLED) {
        point center = to_screen(view, nearest_image(now, now->balls.positions[index], pointer_in_world(self)));
        draw_ring(list, center, now->balls.radii[index] * view->scale + 3, 1.5, erasing ? COLOR_ALARM : COLOR_TEXT);
    } else if (erasing || self->in_hand == TOOL_SELECT) {
        if (read_thing(self->line.world, pointed_thing(self), &pointed)) {
            draw_tinted(list, view, self, pointed, erasing ? COLOR_ALARM : COLOR_TEXT);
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

static void draw_lit_ball(draw_list *list, const camera *view, const carom_ball_def *ball)
{
    point center = to_screen(view, ball->position);
    draw_ring(list, center, ball->radius * view->scale + 3, 2, COLOR_ACCENT);
    if (length_of(ball->velocity) > 0) {
        draw_arrow(list, center, to_screen(view, along(ball->position, ball->velocity, FLING_SECONDS)), 3,
                   COLOR_ACCENT);
    }
}

static void draw_lit(draw_list *list, const camera *view, const viewer *self, edit shown)
{
    thing_kind kind = target_of(&shown).kind;
    if (kind == THING_BALL) {
        draw_lit_ball(list, view, &shown.ball);
        return;
    }
    if (kind == THING_WALL && !shown.wall.zone && !shown.has_zone) {
        fill_wall(list, view, &shown.wall, 3, faded(COLOR_ACCENT, 0.3));
    }
    draw_tinted(list, view, self, shown, COLOR_ACCENT);
}

/* The picked thing, or what the drag would make of it. */
static void draw_picked(draw_list *list, const camera *view, const viewer *self)
{
    bool is_dragged = self->drag.kind == GESTURE_MOVE && self->drag.dragged;
    edit shown;
    if (read_thing(self->line.world, self->picked, &shown)) {
        draw_lit(list, view, self, is_dragged ? move_edit(self) : shown);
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
    bool is_drafting = self->in_hand == TOOL_WALL || self->in_hand >= TOOL_ARC;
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
    } else if (self->drag.kind == GESTURE_WALL && drafted_edit(self, &drafted)) {
        draw_lit(list, &view, self, drafted);
    } else if (self->drag.kind == GESTURE_WALL && self->drag.drawing == TOOL_ROPE) {
        draw_dashes(list, to_screen(&view, self->drag.anchor), self->pointer, 1.5, COLOR_ACCENT);
    } else if (is_on_stage(self) && is_drafting) {
        draw_ring(list, to_screen(&view, snapped_to_walls(self, pointer_in_world(self), CAROM_NO_ID)), 4, 1.5,
                  COLOR_ACCENT);
    } else if (is_on_stage(self) && self->drag.kind != GESTURE_PAN && self->drag.kind != GESTURE_MOVE) {
        draw_hover(list, &view, self);
    }
    draw_clip(list, list->canvas);
}
