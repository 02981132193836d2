#include "viewer/cue/panel_layout.h"

#include "games/cue/tally.h"

/* In points. */
#define MARGIN 10
#define WIDEST_ROW 1040
#define NARROWEST_ROW 800 /* that has the score beside the controls */
#define ROOMY_ROW 450     /* a narrower one has small dials */
#define COLUMN_WIDTH 270
#define LOWEST_ROOM 440 /* in which the panel goes below the table */
#define DIAL_WIDTH 72
#define SMALL_DIAL_WIDTH 58
#define SLIDER_INSET 8
#define LOWEST_SLIDER 30 /* where there is less room, the two stand side by side */
#define SCORE_LINE 30    /* the height of the score where it is one line */
#define PLAYERS_LINE 40  /* the same in a match */
#define ROW_GAP 4
#define OFFERS_LINE 36
#define SHARED_ROW 600 /* the width from which those two stand side by side */
#define OFFERS_WIDTH 380

#define LANDSCAPE 1.4 /* width over height, above which a low window has the panel beside the table */
#define TIP_SNAP 0.05 /* radii within which the tip jumps onto a centre line, which would else be hard to hit */

/* Two lines, or three of small print. A column has room for three. */
static double match_advice_height(double width)
{
    return width >= SHARED_ROW ? 2 * ADVICE_LINE : width > COLUMN_WIDTH ? 2 * ADVICE_LINE + ROW_GAP : 3 * ADVICE_LINE;
}

/* Above the controls. */
static double match_rows_height(double width)
{
    return match_advice_height(width) + (width >= NARROWEST_ROW ? 0 : PLAYERS_LINE) +
           (width >= SHARED_ROW ? 0 : ROW_GAP + OFFERS_LINE);
}

point cue_panel_size(const void *tally, point room, bool is_picture)
{
    if (is_picture) {
        return (point){0, SCORE_LINE + PANEL_GAP};
    }
    if (room.y < LOWEST_ROOM && room.x > LANDSCAPE * room.y) {
        return (point){COLUMN_WIDTH, 0};
    }
    double practice_rows = room.x < NARROWEST_ROW ? SCORE_LINE + 2 * ADVICE_LINE : ADVICE_LINE;
    bool has_players = is_match(&((const cue_tally *)tally)->contest);
    return (point){0, CARD_HEIGHT + PANEL_GAP + (has_players ? match_rows_height(room.x) : practice_rows)};
}

static rect cut_left(rect *area, double width)
{
    rect part = {area->min, {area->min.x + width, area->max.y}};
    area->min.x += width + PANEL_GAP;
    return part;
}

/* Cuts the advice, the players and the offers off a panel that was `width` wide before its margins. */
static void lay_out_match_rows(panel_layout *layout, rect *panel, double width, bool is_column)
{
    double rows = match_rows_height(width);
    panel->min.y += is_column ? round(fmax(0, height_of(*panel) - 2 * CARD_HEIGHT - rows) / 2) : 0;
    rect above = cut_top(panel, rows);
    panel->min.y += is_column ? ROW_GAP : PANEL_GAP;
    if (width >= NARROWEST_ROW) {
        layout->offers = cut_off(&above, (point){OFFERS_WIDTH, 0});
        layout->advice = (rect){above.min, {above.max.x - PANEL_GAP, above.max.y}};
        layout->score = cut_off(panel, (point){SCORE_WIDTH, 0});
        panel->max.x -= PANEL_GAP;
        return;
    }
    layout->advice = cut_top(&above, match_advice_height(width));
    if (width >= SHARED_ROW) {
        layout->score = cut_left(&above, round(width_of(above) / 2));
    } else {
        layout->score = cut_top(&above, PLAYERS_LINE);
        above.min.y += ROW_GAP;
    }
    layout->offers = above;
}

static void lay_out_practice_rows(panel_layout *layout, rect *panel, bool is_wide, bool is_column)
{
    panel->min.y +=
        is_column ? round(fmax(0, height_of(*panel) - 2 * CARD_HEIGHT - SCORE_LINE - 3 * ADVICE_LINE) / 2) : 0;
    layout->advice = cut_top(panel, (is_wide ? 1 : 2 + is_column) * ADVICE_LINE + (is_wide ? PANEL_GAP : 0));
    if (is_wide) {
        layout->score = cut_off(panel, (point){SCORE_WIDTH, 0});
        panel->max.x -= PANEL_GAP;
    } else {
        layout->score = cut_top(panel, SCORE_LINE);
        panel->min.y += is_column ? 0 : PANEL_GAP;
    }
}

panel_layout lay_out_panel(rect panel, bool with_tip, bool with_elevation, bool with_players)
{
    panel_layout layout = {0};
    double width = width_of(panel);
    bool is_column = width <= COLUMN_WIDTH && height_of(panel) > 2 * CARD_HEIGHT;
    double spare = round(fmax(MARGIN, (width - WIDEST_ROW) / 2));
    panel = (rect){{round(panel.min.x) + spare, round(panel.min.y)}, {round(panel.max.x) - spare, round(panel.max.y)}};
    if (with_players) {
        lay_out_match_rows(&layout, &panel, width, is_column);
    } else {
        lay_out_practice_rows(&layout, &panel, width >= NARROWEST_ROW, is_column);
    }
    /* The rows of a match may leave a column too little for the dials above the sliders. */
    is_column = is_column && (!with_players || height_of(panel) >= CARD_HEIGHT + LOWEST_SLIDER);
    layout.card = cut_top(&panel, is_column ? fmin(height_of(panel), 2 * CARD_HEIGHT) : CARD_HEIGHT);
    rect sliders = padded(layout.card, -PANEL_GAP);
    rect column_top = is_column ? cut_top(&sliders, CARD_HEIGHT - 2 * PANEL_GAP) : no_rect();
    sliders.min.y += is_column ? PANEL_GAP : 0;
    rect *dials = is_column ? &column_top : &sliders;
    double dial_width = width_of(panel) < ROOMY_ROW ? SMALL_DIAL_WIDTH : DIAL_WIDTH;
    layout.tip = with_tip ? cut_left(dials, dial_width) : no_rect();
    layout.elevation = with_elevation ? cut_left(dials, dial_width) : no_rect();
    layout.shoot = cut_off(dials, (point){within(0.2 * width_of(layout.card), 58, 96), 0});
    dials->max.x -= PANEL_GAP;
    layout.fine_aim = height_of(sliders) < 2 * LOWEST_SLIDER ? cut_left(&sliders, round(width_of(sliders) / 2))
                                                             : cut_top(&sliders, round(height_of(sliders) / 2));
    layout.power = sliders;
    return layout;
}

rect tip_ball(const panel_layout *layout)
{
    rect area = {layout->tip.min, {layout->tip.max.x, layout->tip.max.y - LABEL_HEIGHT + 2}};
    return square_around(middle_of(area), fmin(width_of(area), height_of(area)) / 2);
}

point tip_at(const panel_layout *layout, point place)
{
    rect ball = tip_ball(layout);
    point offset = times(towards(middle_of(ball), place), 2 / width_of(ball));
    return (point){fabs(offset.x) < TIP_SNAP ? 0 : offset.x, fabs(offset.y) < TIP_SNAP ? 0 : -offset.y};
}

point elevation_hub(const panel_layout *layout)
{
    return (point){layout->elevation.max.x - 10, layout->elevation.max.y - LABEL_HEIGHT - 7};
}

double elevation_at(const panel_layout *layout, point place)
{
    point step = towards(place, elevation_hub(layout));
    return DEGREE * round(atan2(step.y, fmax(step.x, 0)) / DEGREE);
}

rect track_of(rect slider)
{
    return rect_at(slider.min.x + SLIDER_INSET, slider.min.y + LABEL_HEIGHT, width_of(slider) - 2 * SLIDER_INSET, 14);
}

double power_at(const panel_layout *layout, point place)
{
    rect track = track_of(layout->power);
    return (place.x - track.min.x) / fmax(width_of(track), 1);
}
