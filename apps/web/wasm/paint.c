#include "paint.h"

#include "draw/ball_look.h"
#include "host.h"

/* ../src/canvas.ts serves these. Each shape is drawn with the colour or the gradient that was set last. */
FROM_HOST(canvas, begin) void canvas_begin(double scale);
FROM_HOST(canvas, clip) void canvas_clip(double x, double y, double width, double height);
FROM_HOST(canvas, color) void canvas_color(color paint);
FROM_HOST(canvas, radial) void canvas_radial(double focus_x, double focus_y, double x, double y, double radius);
FROM_HOST(canvas, linear) void canvas_linear(double from_x, double from_y, double to_x, double to_y);
FROM_HOST(canvas, stop) void canvas_stop(double offset, color paint);
FROM_HOST(canvas, cover) void canvas_cover(void);
FROM_HOST(canvas, disc) void canvas_disc(double x, double y, double radius);
FROM_HOST(canvas, arc) void canvas_arc(double x, double y, double radius, double start, double sweep, double width);
FROM_HOST(canvas, trace) void canvas_trace(double x, double y, bool is_first);
FROM_HOST(canvas, fill) void canvas_fill(void);
FROM_HOST(canvas, stroke) void canvas_stroke(double width);
FROM_HOST(canvas, text) void canvas_text(const char *text, double size, bool bold, double x, double y);
FROM_HOST(canvas, measure) double canvas_measure(const char *text, double size, bool bold);

/* A sprite is a square picture from -1 to 1. Until its end, shapes go into it. */
FROM_HOST(canvas, beginSprite) void canvas_begin_sprite(int sprite, int pixels);
FROM_HOST(canvas, endSprite) void canvas_end_sprite(void);
FROM_HOST(canvas, stamp) void canvas_stamp(int sprite, double x, double y, double radius);

/* The glaze of a ball is stamped from sprites that double in size, since a gradient for each would be slow. */
enum {
    SMALLEST_GLAZE = 8,
    GLAZE_COUNT = 6,
};

static double measure(void *context, const char *text, font face)
{
    (void)context;
    return canvas_measure(text, face.size, face.bold);
}

void lend_ruler(draw_list *list)
{
    list->measure = measure;
}

static void paint_fade(const radial_fade *fade, point center, double radius, color paint)
{
    point focus = along(center, fade->focus, radius);
    canvas_radial(focus.x, focus.y, center.x, center.y, radius * fade->radius);
    for (int i = 0; i < FADE_STOPS; i++) {
        canvas_stop(fade->stops[i].offset, faded(paint, fade->stops[i].opacity));
    }
    canvas_disc(center.x, center.y, radius);
}

static void paint_glaze(point center, double radius)
{
    paint_fade(&BALL_SHADE, center, radius, COLOR_BLACK);
    paint_fade(&BALL_GLOSS, center, radius, COLOR_WHITE);
}

static void make_glazes(void)
{
    static bool are_made;
    for (int sprite = 0; sprite < GLAZE_COUNT && !are_made; sprite++) {
        canvas_begin_sprite(sprite, SMALLEST_GLAZE << sprite);
        paint_glaze((point){0, 0}, 1);
        canvas_end_sprite();
    }
    are_made = true;
}

static void paint_body(const drawn_ball *ball, double pixels)
{
    canvas_color(pixels < SMALLEST_SHADED ? flat_color(ball->paint) : ball->paint);
    canvas_disc(ball->x, ball->y, ball->radius);
    if (pixels >= SMALLEST_DETAILED && ball->marked) {
        canvas_color(mark_color(ball->paint));
        for (int side = 0; side < 2; side++) {
            canvas_arc(ball->x, ball->y, MARK_RADIUS * ball->radius, ball->angle + side * HALF_TURN - MARK_SWEEP / 2,
                       MARK_SWEEP, MARK_WIDTH * ball->radius);
        }
    }
    if (pixels >= SMALLEST_DETAILED && ball->core > 0) {
        canvas_color(CORE_COLOR);
        canvas_disc(ball->x, ball->y, ball->core * ball->radius);
    }
}

/* All bodies and then all glazes, so that the browser can batch each kind. */
static void paint_balls(const drawn_ball *balls, size_t count, double scale)
{
    for (const drawn_ball *ball = balls; ball < balls + count; ball++) {
        if (opacity_of(ball->paint) > 0) {
            paint_body(ball, ball->radius * scale);
        }
    }
    for (const drawn_ball *ball = balls; ball < balls + count; ball++) {
        int sprite = 0;
        while (sprite < GLAZE_COUNT && SMALLEST_GLAZE << sprite < 2 * ball->radius * scale) {
            sprite++;
        }
        if (sprite == GLAZE_COUNT) {
            paint_glaze((point){ball->x, ball->y}, ball->radius);
        } else if (ball->radius * scale >= SMALLEST_SHADED) {
            canvas_stamp(sprite, ball->x, ball->y, ball->radius);
        }
    }
}

static void trace_points(const draw_list *list, const draw_item *item)
{
    const point *points = list->points.items + item->first;
    for (size_t i = 0; i < item->count; i++) {
        canvas_trace(points[i].x, points[i].y, i == 0);
    }
}

static void paint_streak(const draw_list *list, const draw_item *item)
{
    point from = list->points.items[item->first];
    point to = list->points.items[item->first + item->count - 1];
    canvas_linear(from.x, from.y, to.x, to.y);
    canvas_stop(0, faded(item->paint, item->taper.opacity[0]));
    canvas_stop(1, faded(item->paint, item->taper.opacity[1]));
    for (size_t i = 0; i < 2 * item->count; i++) {
        point corner = streak_corner(list, item, i);
        canvas_trace(corner.x, corner.y, i == 0);
    }
    canvas_fill();
}

static void paint_text(const draw_list *list, const draw_item *item)
{
    const char *text = list->letters.items + item->first;
    font face = item->text.face;
    double x = item->text.place.x - anchor_share(item->text.anchor) * canvas_measure(text, face.size, face.bold);
    canvas_text(text, face.size, face.bold, x, item->text.place.y);
}

static void paint_item(const draw_list *list, const draw_item *item, double scale)
{
    canvas_color(item->paint);
    switch (item->kind) {
    case ITEM_DISC:
        canvas_disc(item->circle.center.x, item->circle.center.y, item->circle.radius);
        break;
    case ITEM_GLOW:
        paint_fade(&GLOW_FADE, item->circle.center, item->circle.radius, item->paint);
        break;
    case ITEM_ARC:
        canvas_arc(item->circle.center.x, item->circle.center.y, item->circle.radius, item->circle.start,
                   item->circle.sweep, item->width);
        break;
    case ITEM_LINE:
        trace_points(list, item);
        canvas_stroke(item->width);
        break;
    case ITEM_POLYGON:
        trace_points(list, item);
        canvas_fill();
        break;
    case ITEM_STREAK:
        paint_streak(list, item);
        break;
    case ITEM_BALLS:
        paint_balls(list->balls.items + item->first, item->count, scale);
        break;
    case ITEM_TEXT:
        paint_text(list, item);
        break;
    case ITEM_CLIP:
        canvas_clip(item->clip.min.x, item->clip.min.y, width_of(item->clip), height_of(item->clip));
        break;
    }
}

void paint_list(const draw_list *list, double scale)
{
    make_glazes();
    canvas_begin(scale);
    canvas_color(list->background);
    canvas_cover();
    for (size_t i = 0; i < list->items.count; i++) {
        paint_item(list, &list->items.items[i], scale);
    }
}
