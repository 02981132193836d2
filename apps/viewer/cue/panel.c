#include "viewer/cue/panel.h"

#include "draw/marks.h"
#include "draw/text.h"
#include "viewer/cue/advice.h"
#include "viewer/cue/button.h"
#include "viewer/cue/match_marks.h"
#include "viewer/cue/offers.h"
#include "viewer/cue/panel_layout.h"
#include "viewer/cue/potted_face.h"
#include "viewer/cue/scorecard.h"
#include "viewer/cue/turn.h"
#include "viewer/editing.h"

#include <string.h>

#define POWER_CELLS 40
#define COLOR_FOUL 0xffff9d94U
#define COLOR_TRACK 0xff1e2740U
#define COLOR_CHALK 0xff2f8fe0U
#define COLOR_MAPLE 0xffe6c892U

/* In points. */
#define ROOMY_SLIDER 110 /* a shorter one has a short label */
#define SMALLEST_ADVICE 10
#define TWO_ROW_TRAY 40 /* a lower tray has one row of balls */

static void draw_dial_label(draw_list *list, rect dial, const char *text)
{
    draw_text(list, (point){middle_of(dial).x, dial.max.y - 5}, ANCHOR_MIDDLE, FONT_SMALL, COLOR_FAINT_TEXT, text);
}

static void draw_tip(draw_list *list, const panel_layout *layout, const cue_turn *turn)
{
    point center = middle_of(tip_ball(layout));
    double radius = width_of(tip_ball(layout)) / 2;
    point offset = {turn->strike.side, turn->strike.top};
    draw_ball(list, center, radius, (drawn_ball){.paint = 0xfffbf7eaU});
    draw_ring(list, center, radius * turn->tip_limit, 1, faded(COLOR_RIM, 0.6));
    for (int axis = 0; axis < 2; axis++) {
        point arm = times(heading(axis * HALF_TURN / 2), radius * turn->tip_limit);
        draw_segment(list, along(center, arm, -1), along(center, arm, 1), 1, faded(COLOR_RIM, 0.3));
    }
    point tip = along(center, (point){offset.x, -offset.y}, radius);
    draw_disc(list, tip, 5.5, mixed(COLOR_CHALK, COLOR_BLACK, 0.4));
    draw_disc(list, tip, 4.5, COLOR_CHALK);
    const char *side = offset.x > 0 ? "Right" : "Left";
    const char *top = offset.y > 0 ? "Follow" : "Draw";
    draw_dial_label(list, layout->tip, length_of(offset) == 0 ? "Tip" : fabs(offset.x) > fabs(offset.y) ? side : top);
}

static void draw_elevation(draw_list *list, const panel_layout *layout, const cue_turn *turn)
{
    point hub = elevation_hub(layout);
    double reach = fmin(width_of(layout->elevation) - 12, hub.y - layout->elevation.min.y);
    double elevation = played_strike(turn).elevation;
    point butt = heading(HALF_TURN + elevation);
    draw_arc(list, hub, reach, HALF_TURN, STEEPEST_CUE, 3, COLOR_TRACK);
    if (turn->room.least_elevation > 0) {
        draw_arc(list, hub, reach, HALF_TURN, turn->room.least_elevation, 3, COLOR_WARM);
    }
    draw_segment(list, (point){hub.x - reach, hub.y + 7}, (point){hub.x + 8, hub.y + 7}, 1, COLOR_RIM);
    draw_streak(list, (point[]){along(hub, butt, 7), along(hub, butt, reach)}, 2, 4, (taper){{0.5, 1}, {1, 1}},
                COLOR_MAPLE);
    draw_disc(list, along(hub, butt, reach), 4.5, elevation > turn->strike.elevation ? COLOR_WARM : COLOR_ACCENT);
    draw_ball(list, hub, 6, (drawn_ball){.paint = COLOR_WHITE});
    draw_dial_label(list, layout->elevation, phrase_of("Raise %.0f°", elevation / DEGREE).text);
}

static void draw_slider_label(draw_list *list, rect slider, const char *name, phrase value)
{
    rect track = track_of(slider);
    double y = slider.min.y + 8;
    draw_text(list, (point){track.min.x, y}, ANCHOR_LEFT, FONT_SMALL, COLOR_FAINT_TEXT, name);
    draw_text(list, (point){track.max.x, y}, ANCHOR_RIGHT, FONT_SMALL, COLOR_TEXT, value.text);
    draw_box(list, track, 4, COLOR_TRACK);
}

/* A thumbwheel, whose ribs move with the aim. */
static void draw_fine_aim(draw_list *list, const panel_layout *layout, const cue_turn *turn)
{
    const double spacing = 9;
    rect track = track_of(layout->fine_aim);
    draw_slider_label(list, layout->fine_aim, width_of(track) > ROOMY_SLIDER ? "Fine aim" : "Aim",
                      phrase_of("%.2f°", aim_in_degrees(turn)));
    double phase = fmod((FULL_TURN - turn->strike.aim) / FINE_AIM_STEP, spacing);
    for (int rib = 0; phase + rib * spacing < width_of(track); rib++) {
        double share = (phase + rib * spacing) / width_of(track);
        draw_box(list, rect_at(track.min.x + phase + rib * spacing - 0.75, track.min.y + 3, 1.5, 8), 0,
                 faded(COLOR_FAINT_TEXT, sin(HALF_TURN * share)));
    }
}

static void draw_power(draw_list *list, const panel_layout *layout, const cue_turn *turn)
{
    rect track = track_of(layout->power);
    double power = power_of(turn);
    draw_slider_label(list, layout->power, "Power", phrase_of("%.0f%%", 100 * played_power(turn)));
    for (int cell = POWER_CELLS; cell > 0; cell--) {
        double share = played_power(turn) * cell / POWER_CELLS;
        draw_box(list, rect_at(track.min.x, track.min.y + 2, share * width_of(track), 10), 3,
                 speed_color(0.35 + 0.65 * share));
    }
    draw_box(list, rect_at(track.min.x + power * width_of(track) - 3, track.min.y - 2, 6, 18), 3, COLOR_TEXT);
}

static void draw_controls(draw_list *list, const panel_layout *layout, const viewer *player)
{
    const cue_turn *turn = turn_of(player);
    draw_card(list, layout->card, COLOR_PANEL_EDGE);
    if (allows_spin(turn)) {
        draw_tip(list, layout, turn);
    }
    if (allows_raising(turn)) {
        draw_elevation(list, layout, turn);
    }
    draw_fine_aim(list, layout, turn);
    draw_power(list, layout, turn);
    if (!turn->is_ready) {
        draw_box(list, padded(layout->card, -1), 8, faded(COLOR_PANEL, 0.6));
    }
    double brightness = (button_is_lit(turn) ? 0.85 : 0.15) + 0.15 * contains(layout->shoot, player->pointer);
    color ground = mixed(COLOR_PANEL, COLOR_ACCENT, brightness);
    draw_box(list, layout->shoot, 7, ground);
    draw_text(list, middle_of(layout->shoot), ANCHOR_MIDDLE, (font){14, true},
              brightness > 0.5 ? COLOR_BACKGROUND : COLOR_TEXT, button_label(turn));
}

/* The tray of potted balls. It has room for all that may yet be potted, so that they keep their size. */
static void draw_tray(draw_list *list, rect area, const game_view *shown)
{
    const cue_tally *tally = shown->tally;
    size_t slots = tally->potted_count + shown->artist->now.count;
    slots = (size_t)within((double)slots - 1, 1, MOST_POTTED);
    size_t rows = height_of(area) > TWO_ROW_TRAY ? 2 : 1;
    size_t columns = (slots + rows - 1) / rows;
    double step = fmin(height_of(area) / (double)rows, width_of(area) / (double)columns);
    double left = rows > 1 ? middle_of(area).x - (double)columns * step / 2 : area.min.x;
    size_t next = 0;
    for (size_t slot = 0; slot < slots; slot++) {
        size_t row = slot / columns;
        point place = {left + ((double)(slot % columns) + 0.5) * step,
                       middle_of(area).y + ((double)row + 0.5 - (double)rows / 2) * step};
        while (next < tally->potted_count && tally->potted[next].returns) {
            next++;
        }
        if (next == tally->potted_count) {
            draw_disc(list, place, 0.36 * step, COLOR_TRACK);
            continue;
        }
        ball_face face = potted_face(&tally->potted[next++]);
        face.orientation = (carom_quat){1, 0, 0, 0};
        draw_rolling_ball(list, place, 0.46 * step, &face, false);
    }
}

static void draw_score(draw_list *list, rect area, const game_view *shown)
{
    const cue_tally *tally = shown->tally;
    if (is_match(&tally->contest)) {
        draw_players(list, area, shown);
        return;
    }
    phrase best = shown->player ? best_text(shown->player) : (phrase){""};
    if (is_on_course(tally, shown->world)) {
        draw_scorecard(list, area, &tally->golf, shown->world, best.text);
        return;
    }
    phrase score = score_text(tally, " · ");
    bool has_tray = tally->kind != CUE_THREE_CUSHION && tally->kind != CUE_MINIGOLF;
    bool is_card = height_of(area) >= CARD_HEIGHT;
    font face = is_card && !has_tray ? FONT_TITLE : FONT_STRONG;
    double best_width = best.text[0] ? text_width(list, best.text, FONT_SMALL) + PANEL_GAP : 0;
    double width = text_width(list, score.text, face) + best_width;
    point end = {area.max.x, middle_of(area).y};
    if (is_card) {
        draw_card(list, area, COLOR_PANEL_EDGE);
        area = padded(area, -PANEL_GAP);
        end = along(middle_of(has_tray ? cut_top(&area, LABEL_HEIGHT + 2) : area), (point){width, 0}, 0.5);
        area.min.x += 12;
        area.max.x -= 12;
    } else {
        area.max.x -= width + PANEL_GAP;
    }
    draw_text(list, (point){end.x - best_width, end.y}, ANCHOR_RIGHT, face, COLOR_TEXT, score.text);
    if (best.text[0]) {
        draw_text(list, end, ANCHOR_RIGHT, FONT_SMALL, COLOR_WARM, best.text);
    }
    if (has_tray && width_of(area) > 0) {
        draw_tray(list, area, shown);
    }
}

/* A match has more to say: its print is smaller where it must be, and a foul is in red. */
static void draw_advice(draw_list *list, rect area, const viewer *player)
{
    char advice[ADVICE_BYTES];
    write_advice(player, advice, sizeof advice);
    int lines = (int)(height_of(area) / ADVICE_LINE);
    font face = FONT_BODY;
    while (is_match(contest_of(player)) && face.size > SMALLEST_ADVICE &&
           draw_paragraph(list, area.min, width_of(area), lines + 1, face, 0, advice) > lines) {
        face.size--;
        lines = (int)((height_of(area) + PANEL_GAP) / line_height(face));
    }
    double indent = fmax(0, (width_of(area) - text_width(list, advice, face)) / 2);
    color paint = strncmp(advice, "Foul", 4) == 0 && is_match(contest_of(player)) ? COLOR_FOUL : COLOR_TEXT;
    double top = area.min.y + (face.size < FONT_BODY.size ? line_height(face) / 2 - 3 : ADVICE_LINE / 2.0);
    draw_paragraph(list, (point){round(area.min.x + indent), top}, width_of(area), lines, face, paint, advice);
}

void draw_cue_panel(draw_list *list, const game_view *shown)
{
    if (!shown->player) {
        rect area = shown->panel;
        draw_score(list, (rect){{area.min.x + 4, area.min.y + PANEL_GAP}, {area.max.x - 4, area.max.y}}, shown);
        return;
    }
    const cue_turn *turn = turn_of(shown->player);
    panel_layout layout = lay_out_for(shown->player);
    bool has_offers = turn->waits_for != WAIT_CHOICE && !turn->shows_menu && list_offers(shown->player).count > 0;
    bool may_spread = !has_offers && width_of(layout.offers) > 0 && layout.offers.min.y == layout.advice.min.y;
    draw_advice(list, may_spread ? joined(layout.advice, layout.offers) : layout.advice, shown->player);
    if (viewer_is_replaying(shown->player)) {
        draw_score(list, joined(layout.score, layout.card), shown);
    } else {
        draw_score(list, layout.score, shown);
        if (turn->waits_for != WAIT_CHOICE) {
            draw_controls(list, &layout, shown->player);
        }
        draw_offers(list, shown->player);
    }
}
