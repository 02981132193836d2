#include "draw/picture/ball_pixels.h"

#include "draw/ball_look.h"

static color covered(color ground, color paint, double share)
{
    return mixed(ground, paint, share * opacity_of(paint));
}

/* `place` is in radii from the centre, `radius` in pixels, and `turn` is the ball's heading. */
static color surface_color(const drawn_ball *ball, point place, double radius, point turn)
{
    if (radius < SMALLEST_SHADED) {
        return flat_color(ball->paint);
    }
    color paint = mixed(ball->paint, COLOR_BLACK, fade_at(&BALL_SHADE, place));
    if (radius >= SMALLEST_DETAILED && ball->marked) {
        paint = covered(paint, mark_color(ball->paint),
                        mark_cover((point){dot(place, turn), dot(place, across(turn))}, radius));
    }
    if (radius >= SMALLEST_DETAILED && ball->core > 0) {
        paint = covered(paint, CORE_COLOR, disc_cover(place, ball->core, radius));
    }
    return mixed(paint, COLOR_WHITE, fade_at(&BALL_GLOSS, place));
}

static color glazed(color ground, point place, double cover)
{
    color shaded = mixed(ground, COLOR_BLACK, cover * fade_at(&BALL_SHADE, place));
    return mixed(shaded, COLOR_WHITE, cover * fade_at(&BALL_GLOSS, place));
}

void paint_ball_pixels(color *pixels, int width, rect clip, double scale, const drawn_ball *ball)
{
    point center = {scale * ball->x, scale * ball->y};
    double radius = scale * ball->radius;
    point turn = heading(ball->angle);
    rect area = common_part(clip, square_around(center, radius + 1));
    for (int y = (int)area.min.y; y < area.max.y; y++) {
        color *row = pixels + (size_t)y * (size_t)width;
        for (int x = (int)area.min.x; x < area.max.x; x++) {
            point place = times(towards(center, (point){x + 0.5, y + 0.5}), 1 / radius);
            double cover = disc_cover(place, 1, radius) * opacity_of(ball->paint);
            if (ball->paint == GLAZE) {
                row[x] = glazed(row[x], place, disc_cover(place, 1, radius));
            } else if (cover > 0) {
                row[x] = mixed(row[x], surface_color(ball, place, radius, turn), cover);
            }
        }
    }
}
