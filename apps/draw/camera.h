/* Where the world appears on the screen. */
#ifndef CAROM_DRAW_CAMERA_H
#define CAROM_DRAW_CAMERA_H

#include "draw/geometry.h"

typedef struct camera {
    rect viewport; /* on the screen */
    point center;  /* the place in the world that is in the middle of it */
    double scale;  /* points to a unit of length */
} camera;

/* Shows all of `subject` as large as it fits, with `margin` points to spare on every side. */
static inline camera camera_fitting(rect viewport, rect subject, double margin)
{
    double width = fmax(width_of(viewport) - 2 * margin, 1);
    double height = fmax(height_of(viewport) - 2 * margin, 1);
    return (camera){viewport, middle_of(subject), fmin(width / width_of(subject), height / height_of(subject))};
}

static inline point step_to_screen(const camera *view, point step)
{
    return (point){step.x * view->scale, -step.y * view->scale};
}

static inline point to_screen(const camera *view, point place)
{
    return along(middle_of(view->viewport), step_to_screen(view, towards(view->center, place)), 1);
}

static inline point to_world(const camera *view, point place)
{
    point step = towards(middle_of(view->viewport), place);
    return along(view->center, (point){step.x, -step.y}, 1 / view->scale);
}

static inline rect rect_to_screen(const camera *view, rect area)
{
    return (rect){to_screen(view, (point){area.min.x, area.max.y}), to_screen(view, (point){area.max.x, area.min.y})};
}

static inline rect rect_to_world(const camera *view, rect area)
{
    return (rect){to_world(view, (point){area.min.x, area.max.y}), to_world(view, (point){area.max.x, area.min.y})};
}

#endif
