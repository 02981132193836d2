#include "viewer/snap.h"

#include "draw/text.h"
#include "games/base/wall_shape.h"
#include "viewer/layout.h"

/* In points. */
#define FINEST_GRID 9.0
#define END_REACH 12.0

double snap_step(const viewer *self)
{
    return round_step(FINEST_GRID / viewer_camera(self).scale);
}

/* Dividing by a whole number gives 0.3, where multiplying by 0.1 would not. Adding zero drops the sign of one. */
static double rounded(const viewer *self, double value, double step)
{
    double steps = round(value / step);
    return !self->snaps ? value : (step < 1 ? steps / round(1 / step) : steps * step) + 0.0;
}

double snapped_length(const viewer *self, double length)
{
    return fmax(rounded(self, length, snap_step(self)), self->snaps ? snap_step(self) : 0);
}

point snapped_to_grid(const viewer *self, point place)
{
    double step = snap_step(self);
    return (point){rounded(self, place.x, step), rounded(self, place.y, step)};
}

point snapped_velocity(const viewer *self, point velocity, double seconds_drawn)
{
    double step = round_step(FINEST_GRID / viewer_camera(self).scale / seconds_drawn);
    return (point){rounded(self, velocity.x, step), rounded(self, velocity.y, step)};
}

static void try_ends(const carom_wall_def *wall, point place, point *nearest, double *reach)
{
    bool is_arc = wall->shape == CAROM_WALL_ARC;
    for (size_t i = 0; i < (is_arc ? 2 : wall_is_round(wall) ? 0 : wall_point_count(wall)); i++) {
        double angle = wall->angle + (i == 0 ? wall->from_angle : wall->to_angle);
        point end = is_arc ? along(wall_point(wall, 0), heading(angle), wall->radius) : wall_point(wall, i);
        if (distance(end, place) < *reach) {
            *reach = distance(end, place);
            *nearest = end;
        }
    }
}

point snapped_to_walls(const viewer *self, point place, carom_wall_id except)
{
    point nearest = snapped_to_grid(self, place);
    double reach = END_REACH / viewer_camera(self).scale;
    for (carom_wall_id id = 0; self->snaps && id < carom_next_wall_id(self->line.world); id++) {
        carom_wall_def wall;
        if (id != except && carom_get_wall(self->line.world, id, &wall) == CAROM_OK && !wall.zone) {
            try_ends(&wall, place, &nearest, &reach);
        }
    }
    return nearest;
}
