#include "support/testing.h"

#include "draw/ball_look.h"
#include "draw/camera.h"
#include "draw/text.h"

#include <string.h>

static draw_list blank(void)
{
    draw_list list = {0};
    list_begin(&list, 400, 300, COLOR_BACKGROUND);
    return list;
}

static const char *text_of(const draw_list *list, size_t index)
{
    assert_true(index < list->items.count && list->items.items[index].kind == ITEM_TEXT);
    return list->letters.items + list->items.items[index].first;
}

TEST(a_camera_fits_its_subject_with_y_up)
{
    camera view = camera_fitting(rect_at(0, 50, 420, 420), rect_at(10, 10, 20, 10), 10);
    assert_exactly(view.scale, 20);
    point corner = to_screen(&view, (point){10, 10});
    assert_true(corner.x == 10 && corner.y == 360);
    assert_within(distance(to_world(&view, corner), (point){10, 10}), 0, 1e-12);
}

TEST(what_cannot_be_seen_is_left_out)
{
    draw_list list = blank();
    draw_disc(&list, (point){-50, 10}, 20, COLOR_WHITE);
    draw_ball(&list, (point){200, 400}, 20, (drawn_ball){0});
    draw_ball(&list, (point){NAN, 10}, 20, (drawn_ball){0});
    draw_segment(&list, (point){-100, 20}, (point){20, -100}, 2, COLOR_WHITE);
    draw_segment(&list, (point){NAN, 20}, (point){20, 100}, 2, COLOR_WHITE);
    draw_box(&list, rect_at(500, 0, 10, 10), 2, COLOR_WHITE);
    assert_int_equal(list.items.count, 0);

    draw_ball(&list, (point){-19, 10}, 20, (drawn_ball){0});
    draw_ball(&list, (point){100, 10}, 20, (drawn_ball){0});
    assert_int_equal(list.items.count, 1);
    assert_int_equal(LAST(list.items).count, 2);
    list_free(&list);
}

TEST(a_line_that_leaves_and_returns_is_cut_in_two)
{
    draw_list list = blank();
    draw_line(&list, (point[]){{10, 10}, {20, 100}, {1e15, 100}, {1e15, 200}, {10, 200}}, 5, 2, COLOR_WHITE);
    assert_int_equal(list.items.count, 2);
    assert_int_equal(list.items.items[0].count, 3);
    assert_int_equal(list.items.items[1].count, 2);
    for (size_t i = 0; i < list.points.count; i++) {
        assert_true(contains(padded(list.canvas, 3), list.points.items[i]));
    }
    assert_exactly(list.points.items[2].y, 100);
    list_free(&list);
}

TEST(a_huge_circle_keeps_its_edge_with_moderate_numbers)
{
    draw_list list = blank();
    draw_disc(&list, (point){200, 1e10 + 220}, 1e10, COLOR_WHITE);
    assert_int_equal(list.items.count, 1);
    assert_between(LAST(list.items).circle.radius, 1e5, 1e6);
    assert_within(LAST(list.items).circle.center.y - LAST(list.items).circle.radius, 220, 0.01);
    list_free(&list);
}

TEST(text_is_made_printable)
{
    draw_list list = blank();
    draw_text(&list, (point){0, 10}, ANCHOR_LEFT, FONT_BODY, COLOR_TEXT, "π\t\x1b[0m\xc2\x85<\xef\xbf\xbe\u2028©");
    assert_string_equal(text_of(&list, 0), "π �[0m�<� ©");
    list_free(&list);
}

TEST(a_paragraph_wraps_at_spaces_and_ends_in_an_ellipsis)
{
    draw_list list = blank();
    double width = text_width(&list, "0123456789", FONT_BODY);
    assert_int_equal(
        draw_paragraph(&list, (point){0, 10}, width, 3, FONT_BODY, COLOR_TEXT, "one two three ééééééééééééé"), 3);
    assert_string_equal(text_of(&list, 0), "one two");
    assert_string_equal(text_of(&list, 1), "three");
    assert_string_equal(text_of(&list, 2), "éééééééé…");

    char endless[5000];
    memset(endless, 'x', sizeof endless - 1);
    endless[sizeof endless - 1] = '\0';
    assert_int_equal(draw_paragraph(&list, (point){0, 10}, -5, 4, FONT_BODY, COLOR_TEXT, endless), 4);
    list_free(&list);
}

TEST(numbers_are_short)
{
    assert_string_equal(number_text(-0.0).text, "0");
    assert_string_equal(number_text(12.46).text, "12.5");
    assert_string_equal(number_text(999.7).text, "1,000");
    assert_string_equal(number_text(-31415.9).text, "-31,416");
    assert_string_equal(number_text(2.5e6).text, "2.5e6");
    assert_string_equal(number_text(1.5e-9).text, "1.5e-9");
    assert_string_equal(count_text(1002003).text, "1,002,003");
}

TEST(a_fade_runs_from_its_focus_to_its_rim)
{
    assert_within(fade_at(&BALL_GLOSS, BALL_GLOSS.focus), BALL_GLOSS.stops[0].opacity, 1e-12);
    for (int i = 0; i < 8; i++) {
        point halfway = between(BALL_SHADE.focus, heading(i), BALL_SHADE.stops[2].offset);
        assert_within(fade_at(&BALL_SHADE, halfway), BALL_SHADE.stops[2].opacity, 1e-9);
    }
    assert_int_equal(mixed(0xff000000, 0x00ff8040, 0.5), 0x7f7f4020);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_camera_fits_its_subject_with_y_up),
        cmocka_unit_test(what_cannot_be_seen_is_left_out),
        cmocka_unit_test(a_line_that_leaves_and_returns_is_cut_in_two),
        cmocka_unit_test(a_huge_circle_keeps_its_edge_with_moderate_numbers),
        cmocka_unit_test(text_is_made_printable),
        cmocka_unit_test(a_paragraph_wraps_at_spaces_and_ends_in_an_ellipsis),
        cmocka_unit_test(numbers_are_short),
        cmocka_unit_test(a_fade_runs_from_its_focus_to_its_rim),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
