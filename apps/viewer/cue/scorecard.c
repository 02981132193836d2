#include "viewer/cue/scorecard.h"

#include "draw/marks.h"
#include "viewer/cue/golf_words.h"
#include "viewer/cue/panel_layout.h"

#define HOLES_SHOWN 9 /* of a longer course, the nine with the hole in play */

/* In points. */
#define NAME_WIDTH 34
#define TOTAL_WIDTH 26
#define WIDEST_CELL 34

/* The last `rows` of a column's three lines: the hole, its par, and the strokes. */
static void draw_column(draw_list *list, rect column, int rows, const phrase lines[3], font face, color ink)
{
    for (int row = 0; row < rows; row++) {
        bool is_score = row == rows - 1;
        point place = {middle_of(column).x, column.min.y + (row + 0.5) * height_of(column) / rows};
        const char *text = lines[3 - rows + row].text;
        if (text[0]) {
            draw_text(list, place, ANCHOR_MIDDLE, is_score ? face : FONT_SMALL, is_score ? ink : COLOR_FAINT_TEXT,
                      text);
        }
    }
}

static void draw_hole(draw_list *list, rect column, int rows, const golf_round *card, int index, int par)
{
    int strokes = card->strokes[index];
    color ink = index >= card->finished || strokes == par ? COLOR_TEXT : strokes < par ? COLOR_SENSOR : COLOR_ALARM;
    if (index == card->hole) {
        draw_box(list, column, 4, faded(COLOR_ACCENT, 0.22));
    }
    phrase score = index <= card->hole ? phrase_of("%d", strokes) : (phrase){""};
    draw_column(list, column, rows, (phrase[]){phrase_of("%d", index + 1), phrase_of("%d", par), score}, FONT_STRONG,
                ink);
}

static void draw_grid(draw_list *list, rect area, int rows, const golf_round *card, const carom_world *world)
{
    int first = card->hole / HOLES_SHOWN * HOLES_SHOWN;
    double shown = within(count_holes(world) - first, 1, HOLES_SHOWN);
    double cell = within((width_of(area) - NAME_WIDTH - TOTAL_WIDTH) / shown, 1, WIDEST_CELL);
    double left = middle_of(area).x - (shown * cell + NAME_WIDTH + TOTAL_WIDTH) / 2;
    draw_column(list, rect_at(left, area.min.y, NAME_WIDTH, height_of(area)), rows,
                (phrase[]){{"Hole"}, {"Par"}, {"Score"}}, FONT_SMALL, COLOR_FAINT_TEXT);
    left += NAME_WIDTH;
    int par = 0;
    golf_hole hole;
    for (int index = 0; find_hole(world, index, &hole); index++) {
        par += hole.par;
        if (index >= first && index < first + HOLES_SHOWN) {
            draw_hole(list, rect_at(left, area.min.y, cell, height_of(area)), rows, card, index, hole.par);
            left += cell;
        }
    }
    draw_segment(list, (point){left + 1, area.min.y + 2}, (point){left + 1, area.max.y - 2}, 1, COLOR_RIM);
    draw_column(list, rect_at(left + 2, area.min.y, TOTAL_WIDTH, height_of(area)), rows,
                (phrase[]){{"All"}, phrase_of("%d", par), phrase_of("%d", total_strokes(card))}, FONT_STRONG,
                COLOR_TEXT);
}

void draw_scorecard(draw_list *list, rect area, const golf_round *card, const carom_world *world, const char *best)
{
    bool is_card = height_of(area) >= CARD_HEIGHT;
    rect heading = area;
    if (is_card) {
        draw_card(list, area, COLOR_PANEL_EDGE);
        area = padded(area, -PANEL_GAP);
        heading = cut_top(&area, LABEL_HEIGHT + 2);
        draw_text(list, (point){heading.min.x + 2, middle_of(heading).y - 2}, ANCHOR_LEFT, FONT_STRONG, COLOR_TEXT,
                  round_text(card, world).text);
    } else if (best[0]) {
        area.max.x -= text_width(list, best, FONT_SMALL) + PANEL_GAP / 2.0;
    }
    if (best[0]) {
        draw_text(list, (point){heading.max.x, middle_of(heading).y - 2}, ANCHOR_RIGHT, FONT_SMALL, COLOR_WARM, best);
    }
    draw_grid(list, area, is_card ? 3 : 2, card, world);
}
