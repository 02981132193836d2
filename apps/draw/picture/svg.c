#include "draw/picture/svg.h"

#include "draw/ball_look.h"

#include <string.h>

/* `role` is "fill", "stroke" or "stop". */
static void write_paint(FILE *file, const char *role, color paint)
{
    fprintf(file, " %s%s=\"#%06x\"", role, strcmp(role, "stop") == 0 ? "-color" : "", (unsigned)(paint & 0xffffffU));
    if (opacity_of(paint) < 1) {
        fprintf(file, " %s-opacity=\"%.3f\"", role, opacity_of(paint));
    }
}

static void write_stop(FILE *file, double offset, color paint)
{
    fprintf(file, "<stop offset=\"%g\"", offset);
    write_paint(file, "stop", paint);
    fputs("/>", file);
}

/* It fits the circle that it fills. */
static void write_fade(FILE *file, const char *name, size_t number, const radial_fade *fade, color paint)
{
    fprintf(file, "<radialGradient id=\"%s%zu\" r=\"%g\" fx=\"%g\" fy=\"%g\">", name, number, fade->radius / 2,
            (1 + fade->focus.x) / 2, (1 + fade->focus.y) / 2);
    for (int i = 0; i < FADE_STOPS; i++) {
        write_stop(file, fade->stops[i].offset, faded(paint, fade->stops[i].opacity));
    }
    fputs("</radialGradient>\n", file);
}

static void open_circle(FILE *file, point center, double radius)
{
    fprintf(file, "<circle cx=\"%.2f\" cy=\"%.2f\" r=\"%.2f\"", center.x, center.y, radius);
}

static void write_disc(FILE *file, point center, double radius, color paint)
{
    open_circle(file, center, radius);
    write_paint(file, "fill", paint);
    fputs("/>\n", file);
}

static void write_faded_disc(FILE *file, point center, double radius, const char *name, size_t number)
{
    open_circle(file, center, radius);
    fprintf(file, " fill=\"url(#%s%zu)\"/>\n", name, number);
}

static void close_stroke(FILE *file, double width, color paint)
{
    write_paint(file, "stroke", paint);
    fprintf(file, " stroke-width=\"%.2f\"/>\n", width);
}

/* In two halves, since an SVG arc whose ends meet draws nothing. */
static void write_arc(FILE *file, point center, double radius, double start, double sweep, double width, color paint)
{
    point place = along(center, heading(start), radius);
    fprintf(file, "<path d=\"M%.2f %.2f", place.x, place.y);
    for (int half = 1; half <= 2; half++) {
        place = along(center, heading(start + sweep * half / 2), radius);
        fprintf(file, "A%.2f %.2f 0 0 1 %.2f %.2f", radius, radius, place.x, place.y);
    }
    fputc('"', file);
    close_stroke(file, width, paint);
}

static void write_ball(FILE *file, const drawn_ball *ball, double scale)
{
    point center = {ball->x, ball->y};
    double radius = ball->radius;
    if (radius * scale < SMALLEST_SHADED) {
        write_disc(file, center, radius, flat_color(ball->paint));
        return;
    }
    if (ball->paint != GLAZE) {
        write_disc(file, center, radius, ball->paint);
    }
    write_faded_disc(file, center, radius, "shade", 0);
    for (int side = 0; side < 2 && ball->marked && radius * scale >= SMALLEST_DETAILED; side++) {
        write_arc(file, center, MARK_RADIUS * radius, ball->angle + side * HALF_TURN - MARK_SWEEP / 2, MARK_SWEEP,
                  MARK_WIDTH * radius, mark_color(ball->paint));
    }
    if (ball->core > 0 && radius * scale >= SMALLEST_DETAILED) {
        write_disc(file, center, ball->core * radius, CORE_COLOR);
    }
    write_faded_disc(file, center, radius, "gloss", 0);
}

static void open_shape(FILE *file, const char *element, const draw_list *list, const draw_item *item)
{
    bool streak = item->kind == ITEM_STREAK;
    fprintf(file, "<%s points=\"", element);
    for (size_t i = 0; i < (streak ? 2 : 1) * item->count; i++) {
        point place = streak ? streak_corner(list, item, i) : list->points.items[item->first + i];
        fprintf(file, "%s%.2f,%.2f", i ? " " : "", place.x, place.y);
    }
    fputc('"', file);
}

static void write_streak(FILE *file, const draw_list *list, const draw_item *item, size_t number)
{
    point from = list->points.items[item->first];
    point to = list->points.items[item->first + item->count - 1];
    fprintf(file,
            "<linearGradient id=\"streak%zu\" gradientUnits=\"userSpaceOnUse\" x1=\"%.2f\" y1=\"%.2f\" x2=\"%.2f\" "
            "y2=\"%.2f\">",
            number, from.x, from.y, to.x, to.y);
    write_stop(file, 0, faded(item->paint, item->taper.opacity[0]));
    write_stop(file, 1, faded(item->paint, item->taper.opacity[1]));
    fputs("</linearGradient>\n", file);
    open_shape(file, "polygon", list, item);
    fprintf(file, " fill=\"url(#streak%zu)\"/>\n", number);
}

static void write_text(FILE *file, const draw_list *list, const draw_item *item)
{
    static const char *const anchors[] = {[ANCHOR_LEFT] = "start", [ANCHOR_MIDDLE] = "middle", [ANCHOR_RIGHT] = "end"};
    fprintf(file, "<text x=\"%.2f\" y=\"%.2f\" font-size=\"%g\" text-anchor=\"%s\"%s", item->text.place.x,
            item->text.place.y, item->text.face.size, anchors[item->text.anchor],
            item->text.face.bold ? " font-weight=\"bold\"" : "");
    write_paint(file, "fill", item->paint);
    fputs(" unicode-bidi=\"plaintext\">", file); /* its first letter says which way it is read */
    for (const char *letter = list->letters.items + item->first; *letter; letter++) {
        if (*letter == '<' || *letter == '>' || *letter == '&') {
            fprintf(file, "&#%d;", *letter);
        } else {
            fputc(*letter, file);
        }
    }
    fputs("</text>\n", file);
}

static void write_item(FILE *file, const draw_list *list, size_t number, double scale)
{
    const draw_item *item = &list->items.items[number];
    switch (item->kind) {
    case ITEM_DISC:
        write_disc(file, item->circle.center, item->circle.radius, item->paint);
        break;
    case ITEM_GLOW:
        write_fade(file, "glow", number, &GLOW_FADE, item->paint);
        write_faded_disc(file, item->circle.center, item->circle.radius, "glow", number);
        break;
    case ITEM_ARC:
        if (item->circle.sweep < FULL_TURN) {
            write_arc(file, item->circle.center, item->circle.radius, item->circle.start, item->circle.sweep,
                      item->width, item->paint);
        } else {
            open_circle(file, item->circle.center, item->circle.radius);
            close_stroke(file, item->width, item->paint);
        }
        break;
    case ITEM_LINE:
        open_shape(file, "polyline", list, item);
        close_stroke(file, item->width, item->paint);
        break;
    case ITEM_POLYGON:
        open_shape(file, "polygon", list, item);
        write_paint(file, "fill", item->paint);
        fputs("/>\n", file);
        break;
    case ITEM_STREAK:
        write_streak(file, list, item, number);
        break;
    case ITEM_BALLS:
        for (size_t i = 0; i < item->count; i++) {
            write_ball(file, &list->balls.items[item->first + i], scale);
        }
        break;
    case ITEM_TEXT:
        write_text(file, list, item);
        break;
    case ITEM_CLIP:
        fprintf(
            file,
            "</g>\n<clipPath id=\"clip%zu\"><rect x=\"%.2f\" y=\"%.2f\" width=\"%.2f\" height=\"%.2f\"/></clipPath>\n"
            "<g clip-path=\"url(#clip%zu)\">\n",
            number, item->clip.min.x, item->clip.min.y, width_of(item->clip), height_of(item->clip), number);
        break;
    }
}

void write_svg(FILE *file, const draw_list *list, double scale)
{
    point size = list->canvas.max;
    fprintf(
        file,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" viewBox=\"0 0 %g %g\" fill=\"none\" "
        "stroke-linecap=\"round\" stroke-linejoin=\"round\" font-family=\"" FONT_FAMILY ", sans-serif\">\n<defs>\n",
        size.x * scale, size.y * scale, size.x, size.y);
    write_fade(file, "shade", 0, &BALL_SHADE, COLOR_BLACK);
    write_fade(file, "gloss", 0, &BALL_GLOSS, COLOR_WHITE);
    fprintf(file, "</defs>\n<rect width=\"%g\" height=\"%g\"", size.x, size.y);
    write_paint(file, "fill", list->background);
    fputs("/>\n<g>\n", file);
    for (size_t i = 0; i < list->items.count; i++) {
        write_item(file, list, i, scale);
    }
    fputs("</g>\n</svg>\n", file);
}
