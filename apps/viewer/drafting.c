#include "viewer/drafting.h"

#include "draw/text.h"
#include "viewer/layout.h"
#include "viewer/sandbox.h"
#include "viewer/snap.h"

#define WALL_THICKNESS 3.0 /* points, at least */
#define STROKE_SPACING 6.0 /* points between the places of a stroke that are kept */
#define LEAST_BULGE 0.06   /* of its chord: a straighter stroke makes half a circle */

void begin_drafting(viewer *self, tool drawing)
{
    gesture *drag = &self->drag;
    drag->kind = GESTURE_WALL;
    drag->drawing = drawing;
    drag->anchor = snapped_to_walls(self, drag->anchor, CAROM_NO_ID);
    drag->stroke[0] = drag->anchor;
    drag->stroke_count = 1;
}

void follow_drafting(viewer *self)
{
    gesture *drag = &self->drag;
    point place = pointer_in_world(self);
    if (drag->stroke_count == MOST_STROKE_POINTS) {
        drag->stroke_count /= 2;
        for (size_t i = 0; i < drag->stroke_count; i++) {
            drag->stroke[i] = drag->stroke[2 * i];
        }
    }
    if (distance(place, drag->stroke[drag->stroke_count - 1]) * viewer_camera(self).scale > STROKE_SPACING) {
        drag->stroke[drag->stroke_count++] = place;
    }
}

/* The arc joins the stroke's ends, and bulges as far as the stroke did. */
static void fit_arc(const viewer *self, carom_wall_def *wall, point from, point to)
{
    double half = distance(from, to) / 2;
    point left = across(direction_of(towards(from, to)));
    double bulge = 0;
    for (size_t i = 0; i < self->drag.stroke_count; i++) {
        double aside = dot(towards(from, self->drag.stroke[i]), left);
        bulge = fabs(aside) > fabs(bulge) ? aside : bulge;
    }
    bulge = fabs(bulge) < 2 * LEAST_BULGE * half ? -half : bulge;
    double signed_radius = (half * half + bulge * bulge) / (2 * bulge);
    wall->shape = CAROM_WALL_ARC;
    wall->center = along(between(from, to, 0.5), left, bulge - signed_radius);
    wall->radius = fabs(signed_radius);
    point first = towards(wall->center, bulge < 0 ? from : to);
    point last = towards(wall->center, bulge < 0 ? to : from);
    wall->from_angle = atan2(first.y, first.x);
    wall->to_angle = atan2(last.y, last.x);
    wall->to_angle += wall->to_angle <= wall->from_angle ? FULL_TURN : 0;
}

bool drafted_wall(const viewer *self, edit *change)
{
    const gesture *drag = &self->drag;
    carom_wall_def *wall = &change->wall;
    point end = snapped_to_walls(self, pointer_in_world(self), CAROM_NO_ID);
    *change = edit_of(CAROM_ACTION_ADD_WALL, CAROM_NO_ID);
    if (drag->drawing == TOOL_PEG) {
        wall->shape = CAROM_WALL_CIRCLE;
        wall->center = drag->anchor;
        wall->radius =
            drag->dragged ? snapped_length(self, distance(drag->anchor, pointer_in_world(self))) : self->new_radius;
        return wall->radius > 0;
    }
    if (!drag->dragged || distance(drag->anchor, end) == 0) {
        return false;
    }
    /* It is as thick as a pen at this zoom, but never so thick that it dwarfs the balls. */
    wall->thickness = fmin(round_step(WALL_THICKNESS / viewer_camera(self).scale), self->new_radius);
    if (drag->drawing == TOOL_ARC) {
        fit_arc(self, wall, drag->anchor, end);
    } else {
        wall->from = drag->anchor;
        wall->to = end;
    }
    return true;
}
