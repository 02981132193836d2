#include "viewer/arcade/board.h"

#include "draw/marks.h"
#include "viewer/editing.h"

/* In points. */
#define CARD_WIDTH 124
#define CARD_HEIGHT 76
#define ROW_HEIGHT 56
#define GAP 8
#define PADDING 14

point board_size(const void *tally, point room, bool is_picture)
{
    (void)tally;
    (void)is_picture;
    return room.x > 0.9 * room.y ? (point){CARD_WIDTH + 2 * GAP, 0} : (point){0, ROW_HEIGHT + GAP};
}

static rect card_area(const game_view *shown, rect subject, int index, int count)
{
    rect panel = shown->panel;
    if (panel.min.x > shown->view.viewport.min.x) { /* a column, which moves up to the subject's side */
        rect seen = rect_to_screen(&shown->view, subject);
        double step = fmin(CARD_HEIGHT + GAP, height_of(panel) / count);
        double left = within(seen.max.x + 3 * GAP, shown->view.viewport.min.x, panel.min.x + GAP);
        return rect_at(round(left), round(middle_of(panel).y + step * (index - count / 2.0) + GAP / 2.0), CARD_WIDTH,
                       round(step - GAP));
    }
    double step = fmin(CARD_WIDTH + GAP, (width_of(panel) - GAP) / count);
    return rect_at(round(middle_of(panel).x + step * (index - count / 2.0) + GAP / 2.0), panel.min.y, round(step - GAP),
                   ROW_HEIGHT);
}

void draw_board(draw_list *list, const game_view *shown, rect subject, const board_card cards[BOARD_CARDS],
                point places[BOARD_CARDS])
{
    int count = 0;
    while (count < BOARD_CARDS && cards[count].label) {
        count++;
    }
    for (int i = 0; i < count; i++) {
        rect area = card_area(shown, subject, i, count);
        double middle = middle_of(area).x;
        places[i] = (point){middle, area.min.y + 0.64 * height_of(area)};
        draw_card(list, area, COLOR_PANEL_EDGE);
        draw_text(list, (point){middle, area.min.y + 0.22 * height_of(area)}, ANCHOR_MIDDLE, FONT_SMALL,
                  COLOR_FAINT_TEXT, cards[i].label);
        draw_text(list, places[i], ANCHOR_MIDDLE, (font){round(0.4 * height_of(area)), true}, cards[i].paint,
                  cards[i].value.text);
    }
}

void draw_banner(draw_list *list, point place, color edge, const char *heading, const char *advice)
{
    const font large = {20, true};
    double heading_height = *heading ? line_height(large) : 0;
    double advice_height = *advice ? line_height(FONT_BODY) : 0;
    double width = fmax(text_width(list, heading, large), text_width(list, advice, FONT_BODY)) + 2 * PADDING;
    double top = round(place.y - (heading_height + advice_height) / 2);
    if (!*heading && !*advice) {
        return;
    }
    draw_card(list, rect_at(round(place.x - width / 2), top - GAP, width, heading_height + advice_height + 2 * GAP),
              edge);
    draw_text(list, (point){place.x, top + heading_height / 2}, ANCHOR_MIDDLE, large, COLOR_TEXT, heading);
    draw_text(list, (point){place.x, top + heading_height + advice_height / 2}, ANCHOR_MIDDLE, FONT_BODY, COLOR_TEXT,
              advice);
}

bool takes_advice(const game_view *shown)
{
    return shown->player && !viewer_is_replaying(shown->player);
}
