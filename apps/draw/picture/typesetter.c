#include "draw/picture/typesetter.h"

#include <pango/pangocairo.h>
#include <string.h>

#define MOST_LINES_KEPT 2048

/* Shaping is slow, and most of a frame's text is that of the frame before. So lines are kept, by font and text. */
struct typesetter {
    PangoContext *context;
    GHashTable *lines; /* of PangoLayout */
};

typesetter *typesetter_create(cairo_t *canvas)
{
    typesetter *setter = g_new(typesetter, 1);
    setter->context = pango_cairo_create_context(canvas);
    setter->lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
    return setter;
}

void typesetter_destroy(typesetter *setter)
{
    g_hash_table_destroy(setter->lines);
    g_object_unref(setter->context);
    g_free(setter);
}

static PangoLayout *lay_out(PangoContext *context, const char *text, font face)
{
    PangoFontDescription *description = pango_font_description_new();
    pango_font_description_set_family_static(description, FONT_FAMILY ",sans-serif");
    pango_font_description_set_weight(description, face.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_font_description_set_absolute_size(description, fmax(face.size, 1) * PANGO_SCALE);
    PangoLayout *layout = pango_layout_new(context);
    pango_layout_set_font_description(layout, description);
    pango_layout_set_text(layout, text, -1);
    pango_font_description_free(description);
    return layout;
}

/* It lasts until the next call. */
static PangoLayoutLine *line_of(typesetter *setter, const char *text, font face)
{
    char *key = g_strdup_printf("%a %d %s", face.size, face.bold, text);
    PangoLayout *layout = g_hash_table_lookup(setter->lines, key);
    if (layout) {
        g_free(key);
    } else {
        if (g_hash_table_size(setter->lines) >= MOST_LINES_KEPT) {
            g_hash_table_remove_all(setter->lines);
        }
        layout = lay_out(setter->context, text, face);
        g_hash_table_insert(setter->lines, key, layout);
    }
    return pango_layout_get_line_readonly(layout, 0);
}

text_size typesetter_measure(typesetter *setter, const char *text, font face)
{
    PangoRectangle ink;
    PangoRectangle whole;
    pango_layout_line_get_extents(line_of(setter, text, face), &ink, &whole);
    return (text_size){pango_units_to_double(whole.width),
                       rect_at(pango_units_to_double(ink.x), pango_units_to_double(ink.y),
                               pango_units_to_double(ink.width), pango_units_to_double(ink.height))};
}

void typesetter_draw(typesetter *setter, cairo_t *canvas, point start, const char *text, font face)
{
    cairo_move_to(canvas, start.x, start.y);
    pango_cairo_show_layout_line(canvas, line_of(setter, text, face));
    cairo_new_path(canvas);
}

static double measure(void *setter, const char *text, font face)
{
    return typesetter_measure(setter, text, face).width;
}

static void repair(char *text, size_t capacity)
{
    if (!g_utf8_validate(text, -1, NULL)) {
        char *valid = g_utf8_make_valid(text, -1);
        const char *end = NULL;
        g_utf8_validate_len(valid, MIN(strlen(valid), capacity - 1), &end); /* finds the last whole character */
        g_strlcpy(text, valid, (size_t)(end - valid) + 1);
        g_free(valid);
    }
}

static void mark_letters(const char *text, bool *starts)
{
    int count = (int)g_utf8_strlen(text, -1);
    PangoLogAttr *gaps = g_new0(PangoLogAttr, (size_t)count + 1);
    pango_get_log_attrs(text, (int)strlen(text), -1, pango_language_get_default(), gaps, count + 1);
    const char *character = text;
    for (int i = 0; i < count; i++, character = g_utf8_find_next_char(character, NULL)) {
        starts[character - text] = gaps[i].is_cursor_position;
    }
    g_free(gaps);
}

void typesetter_serve(typesetter *setter, draw_list *list)
{
    list->measure = measure;
    list->measure_context = setter;
    list->repair = repair;
    list->mark_letters = mark_letters;
}
