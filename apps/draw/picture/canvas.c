#include "draw/picture/canvas.h"

#include "draw/ball_look.h"
#include "draw/picture/ball_pixels.h"

/* What painting one list needs. */
typedef struct brush {
    cairo_t *canvas;
    const draw_list *list;
    double scale;
    rect clip; /* in pixels */
} brush;

static const cairo_user_data_key_t TYPESETTER_KEY = {0};

static void destroy_typesetter(void *setter)
{
    typesetter_destroy(setter);
}

cairo_t *canvas_create(int width, int height, double scale)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    cairo_t *canvas = cairo_create(surface);
    cairo_surface_destroy(surface);
    cairo_scale(canvas, scale, scale);
    cairo_set_line_cap(canvas, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(canvas, CAIRO_LINE_JOIN_ROUND);
    cairo_set_tolerance(canvas, 0.03);

    /* Coloured fringes suit one kind of screen, and a picture is for any. */
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
    cairo_set_font_options(canvas, options);
    cairo_font_options_destroy(options);
    if (cairo_status(canvas) != CAIRO_STATUS_SUCCESS) {
        cairo_destroy(canvas);
        return NULL;
    }
    typesetter *setter = typesetter_create(canvas);
    if (cairo_set_user_data(canvas, &TYPESETTER_KEY, setter, destroy_typesetter) != CAIRO_STATUS_SUCCESS) {
        typesetter_destroy(setter);
        cairo_destroy(canvas);
        return NULL;
    }
    return canvas;
}

typesetter *canvas_typesetter(cairo_t *canvas)
{
    return cairo_get_user_data(canvas, &TYPESETTER_KEY);
}

bitmap canvas_bitmap(cairo_t *canvas)
{
    cairo_surface_t *surface = cairo_get_target(canvas);
    cairo_surface_flush(surface);
    return (bitmap){(const uint32_t *)(void *)cairo_image_surface_get_data(surface),
                    cairo_image_surface_get_width(surface), cairo_image_surface_get_height(surface)};
}

static double level(color paint, channel which)
{
    return channel_of(paint, which) / 255.0;
}

static void use_color(cairo_t *canvas, color paint)
{
    cairo_set_source_rgba(canvas, level(paint, RED), level(paint, GREEN), level(paint, BLUE), level(paint, ALPHA));
}

static void add_stop(cairo_pattern_t *pattern, double offset, color paint, double opacity)
{
    cairo_pattern_add_color_stop_rgba(pattern, offset, level(paint, RED), level(paint, GREEN), level(paint, BLUE),
                                      level(paint, ALPHA) * opacity);
}

static void fill_circle(cairo_t *canvas, point center, double radius)
{
    cairo_arc(canvas, center.x, center.y, radius, 0, FULL_TURN);
    cairo_fill(canvas);
}

static void paint_balls(const brush *tool, const draw_item *item)
{
    cairo_surface_t *surface = cairo_get_target(tool->canvas);
    cairo_surface_flush(surface);
    color *pixels = (color *)(void *)cairo_image_surface_get_data(surface);
    int width = cairo_image_surface_get_width(surface);
    rect clip = common_part(tool->clip, rect_at(0, 0, width, cairo_image_surface_get_height(surface)));
    for (size_t i = item->first; i < item->first + item->count; i++) {
        paint_ball_pixels(pixels, width, clip, tool->scale, &tool->list->balls.items[i]);
    }
    cairo_surface_mark_dirty(surface);
}

static void paint_glow(const brush *tool, const draw_item *item)
{
    point center = item->circle.center;
    cairo_pattern_t *pattern =
        cairo_pattern_create_radial(center.x, center.y, 0, center.x, center.y, item->circle.radius);
    for (int i = 0; i < FADE_STOPS; i++) {
        add_stop(pattern, GLOW_FADE.stops[i].offset, item->paint, GLOW_FADE.stops[i].opacity);
    }
    cairo_set_source(tool->canvas, pattern);
    fill_circle(tool->canvas, center, item->circle.radius);
    cairo_pattern_destroy(pattern);
}

static void paint_streak(const brush *tool, const draw_item *item)
{
    for (size_t i = 0; i < 2 * item->count; i++) {
        point corner = streak_corner(tool->list, item, i);
        cairo_line_to(tool->canvas, corner.x, corner.y);
    }
    point from = tool->list->points.items[item->first];
    point to = tool->list->points.items[item->first + item->count - 1];
    cairo_pattern_t *pattern = cairo_pattern_create_linear(from.x, from.y, to.x, to.y);
    add_stop(pattern, 0, item->paint, item->taper.opacity[0]);
    add_stop(pattern, 1, item->paint, item->taper.opacity[1]);
    cairo_set_source(tool->canvas, pattern);
    cairo_fill(tool->canvas);
    cairo_pattern_destroy(pattern);
}

static void paint_text(const brush *tool, const draw_item *item)
{
    const char *text = tool->list->letters.items + item->first;
    typesetter *setter = canvas_typesetter(tool->canvas);
    point start = item->text.place;
    start.x -= anchor_share(item->text.anchor) * typesetter_measure(setter, text, item->text.face).width;
    typesetter_draw(setter, tool->canvas, start, text, item->text.face);
}

static void trace_points(const brush *tool, const draw_item *item)
{
    for (size_t i = item->first; i < item->first + item->count; i++) {
        cairo_line_to(tool->canvas, tool->list->points.items[i].x, tool->list->points.items[i].y);
    }
}

/* On whole pixels, which Cairo clips to far faster. */
static void set_clip(brush *tool, rect area)
{
    point low = {round(area.min.x * tool->scale), round(area.min.y * tool->scale)};
    point high = {round(area.max.x * tool->scale), round(area.max.y * tool->scale)};
    tool->clip = (rect){low, high};
    cairo_reset_clip(tool->canvas);
    cairo_rectangle(tool->canvas, low.x / tool->scale, low.y / tool->scale, (high.x - low.x) / tool->scale,
                    (high.y - low.y) / tool->scale);
    cairo_clip(tool->canvas);
}

static void paint_item(brush *tool, const draw_item *item)
{
    cairo_t *canvas = tool->canvas;
    use_color(canvas, item->paint);
    cairo_set_line_width(canvas, item->width);
    switch (item->kind) {
    case ITEM_DISC:
        fill_circle(canvas, item->circle.center, item->circle.radius);
        break;
    case ITEM_GLOW:
        paint_glow(tool, item);
        break;
    case ITEM_ARC:
        cairo_arc(canvas, item->circle.center.x, item->circle.center.y, item->circle.radius, item->circle.start,
                  item->circle.start + item->circle.sweep);
        cairo_stroke(canvas);
        break;
    case ITEM_LINE:
        trace_points(tool, item);
        cairo_stroke(canvas);
        break;
    case ITEM_POLYGON:
        trace_points(tool, item);
        cairo_fill(canvas);
        break;
    case ITEM_STREAK:
        paint_streak(tool, item);
        break;
    case ITEM_BALLS:
        paint_balls(tool, item);
        break;
    case ITEM_TEXT:
        paint_text(tool, item);
        break;
    case ITEM_CLIP:
        set_clip(tool, item->clip);
        break;
    }
}

bool canvas_paint(cairo_t *canvas, const draw_list *list)
{
    cairo_matrix_t matrix;
    cairo_get_matrix(canvas, &matrix);
    brush tool = {canvas, list, matrix.xx, rect_at(0, 0, INFINITY, INFINITY)};
    cairo_reset_clip(canvas);
    use_color(canvas, list->background);
    cairo_paint(canvas);
    for (size_t i = 0; i < list->items.count; i++) {
        paint_item(&tool, &list->items.items[i]);
    }
    return cairo_status(canvas) == CAIRO_STATUS_SUCCESS;
}
