#include "viewer/sandbox_overlay.h"

#include "draw/marks.h"
#include "draw/walls.h"
#include "viewer/layout.h"
#include "viewer/sandbox.h"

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
