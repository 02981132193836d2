#include "viewer/drafting.h"

#include "draw/text.h"
#include "viewer/layout.h"
#include "viewer/sandbox.h"
#include "viewer/snap.h"

#define WALL_THICKNESS 3.0 /* points, at least */
#define STROKE_SPACING 6.0 /* points between the places of a stroke that are kept */
#define LEAST_BULGE 0.06   /* of its chord: a straighter stroke makes half a circle */

#define ZONE_RADIUS 4.0 /* of one that is made by a click, in radii of a new ball */
#define ZONE_DRAG 2.0   /* a new zone is water */

/* A new attractor takes a ball round in about this many seconds, at this share of the fitted view's shorter side. */
#define ORBIT_SECONDS 5.0
#define ORBIT_SHARE 0.25

void begin_drafting(viewer *self, tool drawing)
{
    gesture *drag = &self->drag;
    drag->kind = GESTURE_WALL;
    drag->drawing = drawing;
    drag->ball = drawing == TOOL_ROPE ? pointed_ball(self) : CAROM_NO_ID;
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

/* A drag makes a box, and a click a disc. */
static bool draft_zone(const viewer *self, edit *change, point end)
{
    rect box = joined(square_around(self->drag.anchor, 0), square_around(end, 0));
    change->has_zone = true;
    change->zone.drag = ZONE_DRAG;
    if (!self->drag.dragged) {
        change->wall.shape = CAROM_WALL_CIRCLE;
        change->wall.center = self->drag.anchor;
        change->wall.radius = snapped_length(self, ZONE_RADIUS * self->new_radius);
        return true;
    }
    change->wall.shape = CAROM_WALL_CHAIN;
    change->wall.closed = true;
    change->corner_count = MOST_EDIT_CORNERS;
    corners_of(box, change->corners);
    return width_of(box) > 0 && height_of(box) > 0;
}

/* A drag gives it a range. */
static bool draft_attractor(const viewer *self, edit *change)
{
    const gesture *drag = &self->drag;
    double orbit = ORBIT_SHARE * fmin(width_of(self->label.subject), height_of(self->label.subject));
    change->has_zone = true;
    change->zone.strength = round_step(pow(FULL_TURN / ORBIT_SECONDS, 2) * pow(orbit, 3));
    change->zone.endless = !drag->dragged;
    change->wall.shape = CAROM_WALL_CIRCLE;
    change->wall.center = drag->anchor;
    change->wall.radius =
        drag->dragged ? snapped_length(self, distance(drag->anchor, pointer_in_world(self))) : CAROM_MIN_MAGNITUDE;
    return change->wall.radius > 0;
}

/* One end of the drag, or each, is on a ball. */
static bool draft_rope(const viewer *self, edit *change, point end)
{
    const sample *now = &self->artist.now;
    const gesture *drag = &self->drag;
    carom_tether_def *rope = &change->tether;
    carom_ball_id last = pointed_ball(self);
    change->action.type = CAROM_ACTION_ADD_TETHER;
    rope->ball = drag->ball != CAROM_NO_ID ? drag->ball : last;
    rope->other = drag->ball != CAROM_NO_ID ? last : CAROM_NO_ID;
    size_t ball = sample_index(now, rope->ball);
    size_t other = sample_index(now, rope->other);
    if (!drag->dragged || ball == NOT_SAMPLED || ball == other) {
        return false;
    }
    if (other == NOT_SAMPLED) {
        rope->anchor = drag->ball != CAROM_NO_ID ? end : drag->anchor;
    }
    point place = now->balls.positions[ball];
    rope->length =
        distance(place, nearest_image(now, other == NOT_SAMPLED ? rope->anchor : now->balls.positions[other], place));
    return rope->length > 0;
}

bool drafted_edit(const viewer *self, edit *change)
{
    const gesture *drag = &self->drag;
    carom_wall_def *wall = &change->wall;
    point end = snapped_to_walls(self, pointer_in_world(self), CAROM_NO_ID);
    *change = edit_of(CAROM_ACTION_ADD_WALL, CAROM_NO_ID);
    if (drag->drawing >= TOOL_ZONE) {
        return drag->drawing == TOOL_ZONE   ? draft_zone(self, change, end)
               : drag->drawing == TOOL_ROPE ? draft_rope(self, change, end)
                                            : draft_attractor(self, change);
    }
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
