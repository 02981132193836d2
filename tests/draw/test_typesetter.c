/* Text in a draw list that Pango serves. */
#include "support/testing.h"

#include "draw/picture/canvas.h"
#include "draw/text.h"

#include <string.h>

static cairo_t *canvas;
static draw_list list;

static void begin(void)
{
    canvas = canvas_create(400, 100, 1);
    assert_non_null(canvas);
    list = (draw_list){0};
    list_begin(&list, 400, 100, COLOR_BACKGROUND);
    typesetter_serve(canvas_typesetter(canvas), &list);
}

static void paint_and_end(void)
{
    assert_true(canvas_paint(canvas, &list));
    list_free(&list);
    cairo_destroy(canvas);
}

static const char *text_of(size_t index)
{
    return list.letters.items + list.items.items[index].first;
}

TEST(bytes_that_are_not_utf8_are_replaced)
{
    begin();
    draw_text(&list, (point){0, 10}, ANCHOR_LEFT, FONT_BODY, COLOR_TEXT, "π\xff\xc0\x80<\xed\xa0\x80>\xe2\x82");
    assert_string_equal(text_of(0), "π���<���>��");

    char copy[9];
    assert_int_equal(copy_printable(&list, copy, sizeof copy, "\xff\xff\xff\xff"), 6);
    assert_string_equal(copy, "��");
    paint_and_end();
}

TEST(a_paragraph_is_broken_between_whole_letters_and_fits)
{
    /* Hebrew with points, Arabic with a vowel, a Devanagari syllable, a flag, and a family joined from three emoji. */
    static const char *const letters[] = {"\u05e9\u05b8\u05c1", "\u0633\u064e", "\u0915\u093f", "\U0001f1ef\U0001f1f5",
                                          "\U0001f468\u200d\U0001f469\u200d\U0001f467"};
    for (size_t i = 0; i < COUNT_OF(letters); i++) {
        size_t size = strlen(letters[i]);
        char text[1000] = "";
        for (size_t copies = 0; copies < 50; copies++) {
            memcpy(text + copies * size, letters[i], size);
        }
        begin();
        for (int width = 90; width < 130; width += 3) {
            list_begin(&list, 400, 100, COLOR_BACKGROUND);
            assert_int_equal(draw_paragraph(&list, (point){0, 10}, width, 2, FONT_BODY, COLOR_TEXT, text), 2);
            assert_int_equal(strlen(text_of(0)) % size, 0);
            assert_int_equal((strlen(text_of(1)) - strlen("…")) % size, 0);
            assert_true(text_width(&list, text_of(0), FONT_BODY) <= width);
            assert_true(text_width(&list, text_of(1), FONT_BODY) <= width);
        }
        paint_and_end();
    }
}

TEST(a_width_stays_the_same_after_more_lines_than_are_kept)
{
    begin();
    double width = text_width(&list, "12.50", FONT_BODY);
    assert_true(width > 0 && text_width(&list, "12.50", FONT_TITLE) > width);
    for (uint64_t i = 0; i < 3000; i++) {
        assert_true(text_width(&list, count_text(i).text, FONT_BODY) > 0);
    }
    assert_exactly(text_width(&list, "12.50", FONT_BODY), width);
    paint_and_end();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bytes_that_are_not_utf8_are_replaced),
        cmocka_unit_test(a_paragraph_is_broken_between_whole_letters_and_fits),
        cmocka_unit_test(a_width_stays_the_same_after_more_lines_than_are_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
