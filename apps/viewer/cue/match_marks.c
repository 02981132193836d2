#include "viewer/cue/match_marks.h"

#include "draw/marks.h"
#include "draw/rolling_ball.h"
#include "viewer/cue/calling.h"
#include "viewer/cue/match_words.h"
#include "viewer/cue/offers.h"

/* In points. */
#define CARD_GAP 4
#define TWO_LINES 34 /* a lower card has only a name and a score */
#define SMALL_BALL 7.5
#define KEY_ROOM 14      /* for the number of a button's key */
#define ROOMY_BUTTON 100 /* a narrower one does not show it */
#define SMALLEST_LABEL 10

/* From the right end of a line that has this much room. */
static void draw_small_balls(draw_list *list, point end, double room, carom_ball_set balls, const game_view *shown)
{
    const carom_match *match = &((const cue_tally *)shown->tally)->contest.match;
    double step = fmin(2 * SMALL_BALL + 1, room / fmax(__builtin_popcount(balls), 1));
    for (int index = CAROM_MATCH_BALLS; index-- > 0;) {
        carom_ball_def ball;
        carom_ball_id id = balls >> index & 1 ? id_of_ball(match, shown->world, index) : CAROM_NO_ID;
        if (id != CAROM_NO_ID && carom_get_ball(shown->world, id, &ball) == CAROM_OK) {
            ball_face face = face_of(&ball, id);
            face.orientation = (carom_quat){1, 0, 0, 0};
            draw_rolling_ball(list, (point){end.x - step / 2, end.y}, 0.47 * step, &face, false);
            end.x -= step;
        }
    }
}

static void draw_player(draw_list *list, rect card, const game_view *shown, int player)
{
    const contest *duel = &((const cue_tally *)shown->tally)->contest;
    const carom_match *match = &duel->match;
    bool is_over = match->phase == CAROM_PHASE_OVER;
    bool is_lit = player == (is_over ? match->winner : match->player);
    color light = is_over ? COLOR_SENSOR : COLOR_ACCENT;
    draw_box(list, card, 8, is_lit ? light : COLOR_PANEL_EDGE);
    draw_box(list, padded(card, is_lit ? -2 : -1), 7, mixed(COLOR_PANEL, light, is_lit ? 0.22 : 0));
    rect area = {{card.min.x + PANEL_GAP + 2, card.min.y}, {card.max.x - PANEL_GAP, card.max.y}};
    if (has_points(match)) {
        phrase score = phrase_of("%d", match->scores[player]);
        draw_text(list, (point){area.max.x, middle_of(area).y}, ANCHOR_RIGHT, FONT_TITLE, COLOR_TEXT, score.text);
        area.max.x -= text_width(list, score.text, FONT_TITLE) + CARD_GAP;
    }
    phrase name = player_name(duel, player);
    phrase standing = standing_text(duel, player);
    standing = !standing.text[0] && is_lit ? phrase_of("At the table") : standing;
    double rise = height_of(card) >= TWO_LINES && standing.text[0] ? 8 : 0;
    point top = {area.min.x, middle_of(area).y - rise};
    draw_text(list, top, ANCHOR_LEFT, FONT_STRONG, is_lit ? COLOR_TEXT : COLOR_FAINT_TEXT, name.text);
    top.x += text_width(list, name.text, FONT_STRONG) + CARD_GAP + 2;
    const char *level = carom_level_name(duel->level);
    if (is_computer(duel, player) && top.x + text_width(list, level, FONT_SMALL) < area.max.x) {
        draw_text(list, top, ANCHOR_LEFT, FONT_SMALL, COLOR_FAINT_TEXT, level);
    }
    if (rise > 0) {
        double y = middle_of(area).y + rise;
        color paint = match->fouls[player] > 1 ? COLOR_ALARM : is_lit ? COLOR_TEXT : COLOR_FAINT_TEXT;
        draw_text(list, (point){area.min.x, y}, ANCHOR_LEFT, FONT_SMALL, paint, standing.text);
        double room = width_of(area) - text_width(list, standing.text, FONT_SMALL) - CARD_GAP;
        draw_small_balls(list, (point){area.max.x, y}, fmax(room, 0), group_left(match, player), shown);
    }
}

void draw_players(draw_list *list, rect area, const game_view *shown)
{
    rect second = area;
    if (height_of(area) >= CARD_HEIGHT && width_of(area) < 2 * SCORE_WIDTH) {
        area.max.y = round(middle_of(second).y) - CARD_GAP / 2.0;
        second.min.y = area.max.y + CARD_GAP;
    } else {
        area.max.x = round(middle_of(second).x) - CARD_GAP / 2.0;
        second.min.x = area.max.x + CARD_GAP;
    }
    draw_player(list, area, shown, 0);
    draw_player(list, second, shown, 1);
}

/* A label that is too long is made smaller, and in a high button wrapped. */
static void draw_label(draw_list *list, rect area, color paint, const char *label)
{
    font face = FONT_STRONG;
    bool may_wrap = height_of(area) > CARD_HEIGHT / 2.0 + CARD_GAP;
    while (!may_wrap && face.size > SMALLEST_LABEL && text_width(list, label, face) > width_of(area)) {
        face.size--;
    }
    if (!may_wrap || text_width(list, label, face) <= width_of(area)) {
        draw_text(list, middle_of(area), ANCHOR_MIDDLE, face, paint, label);
        return;
    }
    int lines = draw_paragraph(list, area.min, width_of(area), 3, face, 0, label);
    point start = {area.min.x, middle_of(area).y - (lines - 1) * line_height(face) / 2};
    draw_paragraph(list, start, width_of(area), 3, face, paint, label);
}

void draw_offers(draw_list *list, const viewer *self)
{
    offer_list offers = list_offers(self);
    if (width_of(offers.menu) > 0) {
        point heading_place = {offers.menu.min.x + width_of(offers.menu) / 4, offers.menu.min.y + 19};
        draw_box(list, list->canvas, 0, faded(COLOR_BACKGROUND, 0.6));
        draw_card(list, offers.menu, COLOR_RIM);
        draw_text(list, heading_place, ANCHOR_MIDDLE, FONT_BODY, COLOR_TEXT, "Play the computer");
        heading_place.x += width_of(offers.menu) / 2;
        draw_text(list, heading_place, ANCHOR_MIDDLE, FONT_BODY, COLOR_TEXT, "Or choose");
    }
    bool must_choose = turn_of(self)->waits_for == WAIT_CHOICE && !offers.is_dim && !turn_of(self)->shows_menu;
    for (size_t i = 0; i < offers.count; i++) {
        const offer *entry = &offers.items[i];
        double light = (entry->is_on ? 0.85 : must_choose ? 0.3 : 0.15) + 0.12 * contains(entry->place, self->pointer);
        color ink = entry->is_on ? COLOR_BACKGROUND : offers.is_dim ? COLOR_FAINT_TEXT : COLOR_TEXT;
        rect area = padded(entry->place, -CARD_GAP);
        draw_box(list, entry->place, 7, mixed(COLOR_PANEL, COLOR_ACCENT, light));
        if (!self->speaks_of_touch && width_of(area) >= ROOMY_BUTTON) {
            draw_text(list, (point){area.min.x + CARD_GAP, middle_of(area).y}, ANCHOR_LEFT, FONT_SMALL, faded(ink, 0.6),
                      phrase_of("%zu", (i + 1) % MOST_OFFERS).text);
            area.min.x += KEY_ROOM;
        }
        draw_label(list, area, ink, entry->label.text);
    }
}

void draw_match_marks(draw_list *list, const game_view *shown)
{
    const cue_tally *tally = shown->tally;
    const carom_match *match = &tally->contest.match;
    const cue_turn *turn = turn_of(shown->player);
    const carom_table_layout *layout = &tally->table.layout;
    const camera *view = &shown->view;
    double radius = layout->ball_radius * view->scale;
    if (turn->is_ready && match->hand == CAROM_HAND_BEHIND_HEAD_STRING) {
        draw_dashes(list, to_screen(view, (point){0, layout->head_string}),
                    to_screen(view, (point){layout->play_area.x, layout->head_string}), 1.3, faded(COLOR_WHITE, 0.6));
    }
    carom_call call = present_call(shown->player);
    bool is_one_ball = match->def.game == CAROM_GAME_NINE_BALL && !match->is_break && carom_balls_on(match);
    int marked = is_one_ball && turn->is_ready && !call.push_out ? __builtin_ctz(carom_balls_on(match)) : call.ball;
    if (marked >= 0 && marked < CAROM_MATCH_BALLS && !tally->contest.is_shooting) {
        draw_ring(list, to_screen(view, match->positions[marked]), radius + 4, 2, COLOR_WARM);
    }
    if (calls_pocket(match) && carom_pocket_name(call.pocket)) {
        point mouth = carom_pocket_position(match, call.pocket);
        point outwards =
            direction_of(towards(kept_in(padded(tally->table.play, -layout->play_area.x / 4), mouth), mouth));
        draw_ring(list, to_screen(view, along(mouth, outwards, 2 * layout->ball_radius)), 2.2 * radius + 3, 2.5,
                  COLOR_WARM);
    }
}
