/* Where the world appears on the screen. */
#ifndef CAROM_DRAW_CAMERA_H
#define CAROM_DRAW_CAMERA_H

#include "draw/geometry.h"

#define WORTH_TURNING 1.1 /* how many times larger a subject must appear if it is to be turned */

typedef struct camera {
    rect viewport; /* on the screen */
    point center;  /* the place in the world that is in the middle of it */
    double scale;  /* points to a unit of length */
    bool turned;   /* a quarter turn clockwise, so that y runs to the right */
} camera;

/* Shows all of `subject` as large as it fits, with `margin` points to spare on every side. */
static inline camera camera_fitting(rect viewport, rect subject, double margin)
{
    double width = fmax(width_of(viewport) - 2 * margin, 1);
    double height = fmax(height_of(viewport) - 2 * margin, 1);
    return (camera){viewport, middle_of(subject), fmin(width / width_of(subject), height / height_of(subject)), false};
}

/* The same for a subject with no up and down, such as a table: it is turned if that shows it clearly larger. */
static inline camera camera_turning(rect viewport, rect subject, double margin)
{
    camera upright = camera_fitting(viewport, subject, margin);
    double scale = camera_fitting(viewport, rect_at(0, 0, height_of(subject), width_of(subject)), margin).scale;
    return scale > WORTH_TURNING * upright.scale ? (camera){viewport, upright.center, scale, true} : upright;
}

static inline point step_to_screen(const camera *view, point step)
{
    return times(view->turned ? (point){step.y, step.x} : (point){step.x, -step.y}, view->scale);
}

static inline point step_to_world(const camera *view, point step)
{
    return times(view->turned ? (point){step.y, step.x} : (point){step.x, -step.y}, 1 / view->scale);
}

static inline double angle_to_screen(const camera *view, double angle)
{
    return (view->turned ? HALF_TURN / 2 : 0) - angle;
}

static inline point to_screen(const camera *view, point place)
{
    return along(middle_of(view->viewport), step_to_screen(view, towards(view->center, place)), 1);
}

static inline point to_world(const camera *view, point place)
{
    return along(view->center, step_to_world(view, towards(middle_of(view->viewport), place)), 1);
}

static inline rect rect_to_screen(const camera *view, rect area)
{
    return joined(square_around(to_screen(view, area.min), 0), square_around(to_screen(view, area.max), 0));
}

static inline rect rect_to_world(const camera *view, rect area)
{
    return joined(square_around(to_world(view, area.min), 0), square_around(to_world(view, area.max), 0));
}

#endif
