#include "viewer/pinball/backbox.h"

#include "draw/marks.h"
#include "draw/text.h"
#include "games/pinball/machine.h"
#include "viewer/high_scores.h"
#include "viewer/pinball/blink.h"
#include "viewer/pinball/dot_matrix.h"
#include "viewer/pinball/scenery.h"
#include "viewer/pinball/state.h"
#include "viewer/pinball/wording.h"

#define PITCH 3
#define INSET 12
#define GAP 12
#define BOX_WIDTH (PITCH * MATRIX_COLUMNS + 2 * INSET)
#define TALL_ROWS 38
#define LOW_ROWS 18
#define LOW_HEIGHT (PITCH * LOW_ROWS + 52)
#define TALL_HEIGHT (PITCH * TALL_ROWS + 2 * INSET + LINE + 2)
#define SCORE_ROWS 3
#define TARGET_DOTS 9
#define LINE 22
#define TABLE_SHAPE 0.5 /* its usual width over its length */

static const char *const KEYS[][2] = {
    {"Shift  or  ← →", "Flippers"}, {"Hold Space", "Plunger"},
    {"X  C  ↑", "Nudge"},           {"N", "New game"},
    {"2", "Add a player"},          {"K", "Pause"},
};

static const char *const GESTURES[][2] = {
    {"Touch a side", "Flippers"},
    {"Hold anywhere", "Plunger"},
    {"Swipe", "Nudge"},
};

point backbox_size(const void *tally, point room, bool is_picture)
{
    (void)tally;
    bool has_column = is_picture || room.x - BOX_WIDTH - 2 * GAP > TABLE_SHAPE * (room.y - LOW_HEIGHT);
    return has_column ? (point){BOX_WIDTH + 2 * GAP, 0} : (point){0, LOW_HEIGHT};
}

static void write_centered(draw_list *list, const dot_matrix *matrix, int row, int size, color paint, const char *text)
{
    write_dots(list, matrix, (point){fmax(0, floor((MATRIX_COLUMNS - size * dot_width(text)) / 2.0)), row}, size, paint,
               text);
}

static void write_status(draw_list *list, const dot_matrix *matrix, int row, const pinball_tally *tally)
{
    color paint = mixed(COLOR_DOT, COLOR_BLACK, 0.3);
    phrase ball = phrase_of("BALL %d", tally->game.ball_number);
    phrase other = tally->game.is_demo       ? phrase_of("DEMO")
                   : tally->game.players > 1 ? phrase_of("PLAYER %d", tally->game.player + 1)
                                             : phrase_of("BONUS %sX", count_text(tally->ball.multiplier).text);
    write_dots(list, matrix, (point){2, row}, 1, paint, ball.text);
    write_dots(list, matrix, (point){MATRIX_COLUMNS - 2 - dot_width(other.text), row}, 1, paint, other.text);
}

/* Their letters, bright for those that are down. */
static void write_targets(draw_list *list, const dot_matrix *matrix, int row, const pinball_tally *tally)
{
    int count = tally->table.counts[ROLE_TARGET];
    for (int i = 0; i < count && count * TARGET_DOTS <= MATRIX_COLUMNS; i++) {
        int index = nth_fixture(&tally->table, ROLE_TARGET, i);
        char letter = tally->table.fixtures[index].letter;
        point first_dot = {floor((MATRIX_COLUMNS - TARGET_DOTS * count) / 2.0) + 2 + TARGET_DOTS * i, row};
        write_dots(list, matrix, first_dot, 1, mixed(COLOR_DOT, COLOR_BLACK, tally->parts[index].is_on ? 0 : 0.62),
                   (const char[]){(char)(letter ? letter : 'O'), 0});
    }
}

/* The plunger's travel is too short on the screen to judge a skill shot by. Empty unless the player draws it. */
static phrase plunger_text(const pinball_tally *tally, const carom_world *world)
{
    int index = nth_fixture(&tally->table, ROLE_PLUNGER, 0);
    carom_part_def plunger;
    bool is_drawn = index >= 0 && !tally->ball.launches_itself &&
                    carom_get_part(world, tally->table.fixtures[index].id, &plunger) == CAROM_OK && plunger.pressed;
    return is_drawn ? phrase_of("POWER %.0f", 100 * plunger.travel) : (phrase){""};
}

/* A low matrix has no room for both the news and the status, and prefers the news. */
static void draw_matrix(draw_list *list, const dot_matrix *matrix, const game_view *shown)
{
    const pinball_tally *tally = shown->tally;
    double time = carom_time(shown->world);
    phrase score = count_text(tally->game.score);
    phrase headline = plunger_text(tally, shown->world);
    headline = headline.text[0] ? headline : headline_of(tally, shown->player);
    bool is_tall = matrix->rows == TALL_ROWS;
    int size = is_tall && 2 * dot_width(score.text) < MATRIX_COLUMNS ? 2 : 1;
    draw_matrix_ground(list, matrix);
    write_centered(list, matrix, is_tall ? 2 : 1, size, COLOR_DOT, score.text);
    write_centered(list, matrix, is_tall ? 19 : 10, 1, mixed(COLOR_DOT, COLOR_WHITE, 0.55 * blink(time)),
                   headline.text);
    if (is_tall && !headline.text[0]) {
        write_targets(list, matrix, 19, tally);
    }
    if (is_tall || !headline.text[0]) {
        write_status(list, matrix, is_tall ? 29 : 10, tally);
    }
    draw_matrix_mask(list, matrix);
}

static void draw_row(draw_list *list, rect *card, color paint, const char *label, const char *value)
{
    double y = card->max.y - INSET + LINE / 2.0;
    draw_text(list, (point){card->min.x + INSET + 4, y}, ANCHOR_LEFT, FONT_BODY, COLOR_FAINT_TEXT, label);
    draw_text(list, (point){card->max.x - INSET - 4, y}, ANCHOR_RIGHT, FONT_STRONG, paint, value);
    card->max.y += LINE;
}

/* Draws an empty card for some rows under `above`, if there is room, and returns it with none of them. */
static rect begin_card(draw_list *list, rect above, size_t rows, double lowest)
{
    rect card = rect_at(above.min.x, above.max.y + GAP, BOX_WIDTH, 2 * INSET + LINE * (double)rows);
    if (card.max.y > lowest) {
        return no_rect();
    }
    draw_card(list, card, COLOR_PANEL_EDGE);
    card.max.y = card.min.y + 2 * INSET;
    return card;
}

/* Each of these returns its card, or `above` if it has none. */
static rect draw_players_card(draw_list *list, const game_view *shown, rect above)
{
    const pinball_tally *tally = shown->tally;
    rect card =
        tally->game.players > 1 ? begin_card(list, above, (size_t)tally->game.players, shown->panel.max.y) : no_rect();
    for (int player = 0; player < tally->game.players && width_of(card) > 0; player++) {
        draw_row(list, &card, player == tally->game.player && !tally->game.is_over ? COLOR_DOT : COLOR_TEXT,
                 phrase_of("Player %d", player + 1).text, count_text(score_of(tally, player)).text);
    }
    return width_of(card) > 0 ? card : above;
}

static rect draw_high_scores_card(draw_list *list, const game_view *shown, rect above)
{
    const pinball_state *state = shown->player->game_state;
    int count = high_score_count(shown->player);
    rect card = count > 0 ? begin_card(list, above, (size_t)count, shown->panel.max.y) : no_rect();
    for (int place = 0; place < count && width_of(card) > 0; place++) {
        bool is_new = false;
        for (int player = 0; player < CAROM_MAX_PLAYERS; player++) {
            is_new |= high_score_place(shown->player, state->entered[player]) == place;
        }
        draw_row(list, &card, is_new ? COLOR_DOT : COLOR_TEXT, phrase_of("High score %d", place + 1).text,
                 high_score_text(shown->player, place).text);
    }
    return width_of(card) > 0 ? card : above;
}

static rect draw_keys_card(draw_list *list, const game_view *shown, rect above)
{
    bool is_touch = shown->player->speaks_of_touch;
    size_t rows = is_touch ? COUNT_OF(GESTURES) : COUNT_OF(KEYS);
    rect card = begin_card(list, above, rows, shown->panel.max.y);
    for (size_t i = 0; i < rows && width_of(card) > 0; i++) {
        const char *const *row = is_touch ? GESTURES[i] : KEYS[i];
        draw_row(list, &card, COLOR_ACCENT, row[1], row[0]);
    }
    return width_of(card) > 0 ? card : above;
}

static void draw_cards(draw_list *list, const game_view *shown, rect above)
{
    const pinball_tally *tally = shown->tally;
    rect card = begin_card(list, above, SCORE_ROWS - !shown->player, shown->panel.max.y);
    if (width_of(card) < 0) {
        return;
    }
    draw_row(list, &card, COLOR_TEXT, "Bonus", bonus_text(tally).text);
    draw_row(list, &card, COLOR_TEXT, "Ball", ball_text(tally).text);
    if (shown->player) {
        draw_row(list, &card, COLOR_TEXT, "Best game", best_game_text(shown->player).text);
    }
    card = draw_players_card(list, shown, card);
    /* Where there is room for only one, the high scores come first once a game is over. */
    if (shown->player && tally->game.is_over) {
        draw_keys_card(list, shown, draw_high_scores_card(list, shown, card));
    } else if (shown->player) {
        draw_high_scores_card(list, shown, draw_keys_card(list, shown, card));
    }
}

/* All the players' scores in one line, from side to side of the display. */
static void draw_players_line(draw_list *list, const pinball_tally *tally, const dot_matrix *matrix, double y)
{
    for (int player = 0; player < tally->game.players; player++) {
        double x = matrix->corner.x + matrix->pitch * MATRIX_COLUMNS * (player + 0.5) / tally->game.players;
        draw_text(list, (point){x, y}, ANCHOR_MIDDLE, FONT_BODY,
                  player == tally->game.player && !tally->game.is_over ? COLOR_DOT : COLOR_FAINT_TEXT,
                  count_text(score_of(tally, player)).text);
    }
}

/* In place of the cards, where they have no room. */
static void draw_score_line(draw_list *list, const game_view *shown, const dot_matrix *matrix, double y)
{
    draw_text(list, (point){matrix->corner.x, y}, ANCHOR_LEFT, FONT_BODY, COLOR_FAINT_TEXT,
              phrase_of("Bonus %s", bonus_text(shown->tally).text).text);
    if (shown->player) {
        draw_text(list, (point){matrix->corner.x + matrix->pitch * MATRIX_COLUMNS, y}, ANCHOR_RIGHT, FONT_BODY,
                  COLOR_FAINT_TEXT, phrase_of("Best game %s", best_game_text(shown->player).text).text);
    }
}

/* A table's own words may be long, and then take two smaller lines. */
static void draw_advice(draw_list *list, point middle, double width, const char *text)
{
    font small = {FONT_SMALL.size, true};
    font face = text_width(list, text, FONT_STRONG) <= width ? FONT_STRONG : small;
    if (text_width(list, text, face) <= width) {
        draw_text(list, middle, ANCHOR_MIDDLE, face, COLOR_TEXT, text);
    } else {
        draw_paragraph(list, (point){middle.x - width / 2, middle.y - line_height(small) / 2}, width, 2, small,
                       COLOR_TEXT, text);
    }
}

void draw_backbox(draw_list *list, const game_view *shown)
{
    const pinball_tally *tally = shown->tally;
    rect room = shown->panel;
    double spare_height = height_of(room) - (TALL_HEIGHT + GAP + 2 * INSET + LINE * SCORE_ROWS);
    bool is_low = shown->player ? spare_height < 1 : height_of(room) <= LOW_HEIGHT + 1;
    double pitch = within(floor((width_of(room) - 8) / MATRIX_COLUMNS), 1, PITCH);
    dot_matrix matrix = {
        {round(middle_of(room).x - pitch * MATRIX_COLUMNS / 2), round(room.min.y) + 4}, pitch, LOW_ROWS};
    if (!is_low) {
        /* It stands beside the table, however wide the window is. */
        rect table = rect_to_screen(&shown->view, cabinet_of(&tally->table));
        double lowest_top = room.min.y + within(spare_height - 1, 0, 3 * GAP);
        rect card = rect_at(round(within(table.max.x, 0, room.min.x) + 1.5 * GAP),
                            round(within(table.min.y, room.min.y, lowest_top)), BOX_WIDTH, TALL_HEIGHT);
        matrix = (dot_matrix){{card.min.x + INSET, card.min.y + INSET}, PITCH, TALL_ROWS};
        draw_card(list, card, COLOR_RIM);
        draw_cards(list, shown, card);
    }
    draw_matrix(list, &matrix, shown);
    point below = along(matrix.corner, (point){MATRIX_COLUMNS / 2.0, matrix.rows}, matrix.pitch);
    if (is_low && tally->game.players > 1) {
        draw_players_line(list, tally, &matrix, below.y + 16);
    } else if (is_low) {
        draw_score_line(list, shown, &matrix, below.y + 16);
    }
    draw_advice(list, (point){below.x, below.y + (is_low ? 37 : 19)},
                is_low ? width_of(room) - 8 : PITCH * MATRIX_COLUMNS,
                advice_of(tally, shown->world, shown->player).text);
}
