#include "draw/height.h"

#include "draw/marks.h"

#define HALF_SWELL_HEIGHT 7.0         /* radii, at which a ball looks half as large again */
#define SHADOW_SLANT 0.75             /* how far a shadow moves for each unit of height */
#define RAISED_HALF_SWELL_HEIGHT 15.0 /* these two over a playfield */
#define RAISED_SHADOW_SLANT 0.45
#define LIGHT ((point){0.6, 0.8}) /* the way that shadows fall */
#define MOST_ARCH_POINTS 128
#define CROSS_SIZE 7.0 /* points from its middle, at the least */

double swell_at(double height, double radius)
{
    return 1 + height / (height + HALF_SWELL_HEIGHT * radius);
}

double raised_swell(double height, double radius)
{
    return height > 0 ? 1 + height / (height + RAISED_HALF_SWELL_HEIGHT * radius) : 1;
}

point shadow_of(point place, double height)
{
    return along(place, LIGHT, RAISED_SHADOW_SLANT * height);
}

void draw_ball_shadow(draw_list *list, point center, double radius, double height)
{
    double swell = height > 0 ? swell_at(height, radius) : 1;
    point place = along(along(center, (point){0.22, 0.28}, radius), LIGHT, SHADOW_SLANT * height);
    draw_glow(list, place, 1.9 * radius, faded(COLOR_BLACK, 0.85 / swell));
    if (height > 0) {
        /* The dark middle, which a ball on the cloth hides. */
        draw_disc(list, place, 0.85 * radius, faded(COLOR_BLACK, 0.3 * fmin(height / radius, 1) / swell));
    }
}

/* The part of a flight from one point to a later one, with no impact in between. */
static void draw_arch(draw_list *list, const camera *view, const carom_path_point *first, const carom_path_point *last,
                      color paint)
{
    point from = to_screen(view, first->position);
    point to = to_screen(view, last->position);
    point up = across(direction_of(towards(from, to)));
    up = times(up, up.y > 0 ? -view->scale : view->scale);
    size_t steps = (size_t)(last - first);
    size_t kept = steps < MOST_ARCH_POINTS ? steps : MOST_ARCH_POINTS;
    point outline[MOST_ARCH_POINTS + 3] = {from};
    for (size_t i = 0; i <= kept; i++) {
        const carom_path_point *at = first + i * steps / kept;
        outline[i + 1] = along(to_screen(view, at->position), up, at->height);
    }
    outline[kept + 2] = to;
    draw_area(list, outline, kept + 3, faded(paint, 0.16));
    draw_line(list, outline + 1, kept + 1, 1.3, faded(paint, 0.75));
}

void draw_hops(draw_list *list, const camera *view, const carom_path_point *path, size_t count, double radius,
               color paint)
{
    size_t first = 0;
    double peak = count > 0 ? path[0].height : 0;
    for (size_t i = 1; i < count; i++) {
        peak = fmax(peak, path[i].height);
        if (!path[i].event && path[i].height > 0 && i + 1 < count) {
            continue;
        }
        if (peak >= LOWEST_HOP_SHOWN * radius && path[first].event != CAROM_EVENT_PORTAL) {
            draw_arch(list, view, &path[first], &path[i], paint);
            if (path[i].event == CAROM_EVENT_LAND) {
                double size = radius * view->scale * within(sqrt(peak / radius) / 2, 0.25, 0.7);
                draw_ring(list, to_screen(view, path[i].position), size, 1.3, faded(paint, 0.9));
            }
        }
        first = i;
        peak = path[i].height;
    }
}

void draw_way_out(draw_list *list, const camera *view, const carom_path_point *path, size_t count, double radius)
{
    double size = fmax(0.75 * radius * view->scale, CROSS_SIZE);
    rect sight = padded(view->viewport, -size - 2);
    for (size_t i = count; i-- > 1;) {
        point from = to_screen(view, path[i - 1].position);
        point to = to_screen(view, path[i].position);
        if (clip_segment(sight, &from, &to)) {
            draw_glow(list, to, 3 * size, faded(COLOR_BACKGROUND, 0.8));
            for (int slope = -1; slope <= 1; slope += 2) {
                point arm = {1, slope};
                draw_segment(list, along(to, arm, -size), along(to, arm, size), 3, COLOR_ALARM);
            }
            return;
        }
    }
}
