#include "draw/plots.h"

#include "draw/marks.h"
#include "draw/speeds.h"
#include "draw/text.h"

#define CURVE_STEPS 96
#define COLOR_DEEP_BLUE 0xff2f9bf0U
#define COLOR_GREEN 0xff4ddba0U

/* In points. */
#define GAP 10
#define TIGHT_GAP 4
#define LOWEST_CHART 56 /* with less room no charts are drawn */
#define NARROWEST_CHART 110
#define ROOMY_HEIGHT 120 /* a chart that is lower or narrower has thin margins */
#define ROOMY_WIDTH 260
#define LOWEST_IN_A_COLUMN 96 /* lower charts are put side by side, if there is the width */
#define X_TICK_SPACING 60
#define Y_TICK_SPACING 26

/* Values of so many steps from zero need more digits, and then also more room. */
#define LONG_TICKS 100
#define VERY_LONG_TICKS 1e4
#define MOST_TICKS 100

#define LEAST_MOMENTUM 1e-3 /* of the most that the balls could have: the least range of its chart */

typedef struct chart {
    draw_list *list;
    rect card, frame; /* on the screen */
    rect range;       /* of the data */
    point title_end;  /* the legend fills that line from the right */
    double legend_end;
    bool is_tight;
} chart;

static point place_of(const chart *plot, double x, double y)
{
    return (point){plot->frame.min.x + width_of(plot->frame) * (x - plot->range.min.x) / width_of(plot->range),
                   plot->frame.max.y - height_of(plot->frame) * (y - plot->range.min.y) / height_of(plot->range)};
}

/* A clock that is far from zero needs more digits than number_text() gives, to tell its ticks apart. */
static phrase tick_text(double value, double step)
{
    return fabs(value) < LONG_TICKS * step ? number_text(value) : phrase_of("%.12g", value);
}

static void draw_x_axis(const chart *plot, const char *name)
{
    double name_start = plot->frame.max.x - text_width(plot->list, name, FONT_SMALL);
    double step = round_step(width_of(plot->range) / fmax(width_of(plot->frame) / X_TICK_SPACING, 2));
    if (fabs(plot->range.max.x) > VERY_LONG_TICKS * step) {
        step = round_step(2 * step);
    }
    double y = plot->frame.max.y + 12;
    for (int tick = 0; tick < MOST_TICKS; tick++) {
        double value = (ceil(plot->range.min.x / step) + tick) * step;
        phrase label = tick_text(value, step);
        double x = place_of(plot, value, 0).x;
        if (x + text_width(plot->list, label.text, FONT_SMALL) / 2 + 6 > name_start) {
            break;
        }
        draw_box(plot->list, rect_at(round(x), plot->frame.max.y, 1, 4), 0, COLOR_RIM);
        draw_text(plot->list, (point){x, y}, ANCHOR_MIDDLE, FONT_SMALL, COLOR_FAINT_TEXT, label.text);
    }
    draw_text(plot->list, (point){plot->frame.max.x, y}, ANCHOR_RIGHT, FONT_SMALL, COLOR_FAINT_TEXT, name);
}

/* With an exponent, if the margin of a tight chart is too thin for it in full. */
static phrase y_tick_text(const chart *plot, double value)
{
    phrase full = number_text(value);
    if (!plot->is_tight || value == 0 ||
        text_width(plot->list, full.text, FONT_SMALL) + 8 <= plot->frame.min.x - plot->card.min.x) {
        return full;
    }
    double exponent = floor(log10(fabs(value)));
    return phrase_of("%.3ge%.0f", value / pow(10, exponent), exponent);
}

static void draw_y_axis(const chart *plot)
{
    double step = round_step(height_of(plot->range) / within(height_of(plot->frame) / Y_TICK_SPACING, 2, 8));
    if (step > fmax(plot->range.max.y, -plot->range.min.y)) {
        step = round_step(step / 2.6);
    }
    for (int tick = 0; (ceil(plot->range.min.y / step) + tick) * step <= plot->range.max.y; tick++) {
        double value = (ceil(plot->range.min.y / step) + tick) * step;
        double y = round(place_of(plot, 0, value).y);
        draw_box(plot->list, rect_at(plot->frame.min.x, y, width_of(plot->frame), 1), 0,
                 value == 0 ? COLOR_RIM : COLOR_GRID);
        draw_text(plot->list, (point){plot->frame.min.x - 6, y}, ANCHOR_RIGHT, FONT_SMALL, COLOR_FAINT_TEXT,
                  y_tick_text(plot, value).text);
    }
}

static chart begin_chart(draw_list *list, rect card, rect range, const char *title, const char *x_name)
{
    bool is_tight = height_of(card) < ROOMY_HEIGHT || width_of(card) < ROOMY_WIDTH;
    rect frame = is_tight ? (rect){{card.min.x + 44, card.min.y + 26}, {card.max.x - 8, card.max.y - 20}}
                          : (rect){{card.min.x + 58, card.min.y + 36}, {card.max.x - 14, card.max.y - 26}};
    point title_start = along(card.min, is_tight ? (point){8, 12} : (point){13, 18}, 1);
    font face = {is_tight ? FONT_SMALL.size : FONT_STRONG.size, true};
    point title_end = {title_start.x + text_width(list, title, face), title_start.y};
    chart plot = {list, card, frame, range, title_end, frame.max.x, is_tight};
    draw_card(list, card, COLOR_PANEL_EDGE);
    draw_text(list, title_start, ANCHOR_LEFT, face, COLOR_TEXT, title);
    draw_x_axis(&plot, x_name);
    draw_y_axis(&plot);
    return plot;
}

/* Entries go from right to left, as far as the title. In a tight chart the name itself has the line's colour. */
static void add_legend(chart *plot, const char *name, color paint)
{
    point end = {plot->legend_end, plot->title_end.y};
    double x = end.x - text_width(plot->list, name, FONT_SMALL) - 6;
    if (x < plot->title_end.x) {
        return;
    }
    draw_text(plot->list, end, ANCHOR_RIGHT, FONT_SMALL, plot->is_tight ? paint : COLOR_FAINT_TEXT, name);
    if (!plot->is_tight) {
        draw_segment(plot->list, (point){x - 9, end.y}, (point){x, end.y}, 2.5, paint);
    }
    plot->legend_end = plot->is_tight ? x : x - 20;
}

static void draw_series(chart *plot, const history *log, quantity which, const char *name, color paint)
{
    point places[MOST_READINGS];
    for (size_t i = 0; i < log->count; i++) {
        places[i] = place_of(plot, log->readings[i].time, log->readings[i].values[which]);
    }
    draw_line(plot->list, places, log->count, which == TOTAL_ENERGY ? 4 : 1.6, paint);
    if (log->count > 0) {
        draw_disc(plot->list, places[log->count - 1], 2.6, paint);
    }
    add_legend(plot, name, paint);
}

/* The range of two quantities over time. It includes zero and ±`least_size`, so that rounding errors are not blown up
 * into a wiggle. */
static rect range_of(const history *log, quantity first, quantity second, double least_size)
{
    rect range = {{0, -least_size}, {0, least_size}};
    for (size_t i = 0; i < log->count; i++) {
        const double *values = log->readings[i].values;
        range.min.y = fmin(range.min.y, fmin(values[first], values[second]));
        range.max.y = fmax(range.max.y, fmax(values[first], values[second]));
    }
    double spare = 0.08 * height_of(range);
    range.min.y -= range.min.y < 0 ? spare : 0;
    range.max.y += spare > 0 ? spare : 1;
    if (log->count > 0) {
        range.min.x = log->readings[0].time;
        range.max.x = log->readings[log->count - 1].time;
    }
    if (!(width_of(range) > 0)) {
        range.max.x = range.min.x + fmax(1, fabs(range.min.x) * 1e-9);
    }
    return range;
}

/* A narrow axis needs its room for the ticks. */
static const char *time_name(rect card)
{
    return width_of(card) < ROOMY_WIDTH ? "t" : "time";
}

static void draw_energy(draw_list *list, rect card, const history *log)
{
    chart plot = begin_chart(list, card, range_of(log, TOTAL_ENERGY, KINETIC_ENERGY, 0), "Energy", time_name(card));
    /* The total is the wider line, so that it still shows where the two are one. */
    draw_series(&plot, log, TOTAL_ENERGY, "total", COLOR_WARM);
    draw_series(&plot, log, KINETIC_ENERGY, "kinetic", COLOR_DEEP_BLUE);
}

static void draw_momentum(draw_list *list, rect card, const history *log, double total_mass)
{
    /* What the balls would have if they all went one way. */
    double largest = sqrt(2 * range_of(log, KINETIC_ENERGY, KINETIC_ENERGY, 0).max.y * total_mass);
    rect range = range_of(log, MOMENTUM_X, MOMENTUM_Y, LEAST_MOMENTUM * largest);
    chart plot = begin_chart(list, card, range, "Momentum", time_name(card));
    draw_series(&plot, log, MOMENTUM_Y, "y", COLOR_GREEN);
    draw_series(&plot, log, MOMENTUM_X, "x", COLOR_BUMPER);
}

static void draw_speeds(draw_list *list, rect card, const sample *now)
{
    speed_spread spread = measure_speeds(now);
    point curve[CURVE_STEPS + 1];
    double peak = 0;
    for (int i = 0; i <= CURVE_STEPS; i++) {
        /* The steps are shorter at low speeds, where heavy balls make a narrow peak. */
        double speed = spread.top_speed * pow((double)i / CURVE_STEPS, 1.5);
        curve[i] = (point){speed, equilibrium_density(&spread, speed)};
        peak = fmax(peak, 1.35 * curve[i].y);
    }
    for (size_t i = 0; i < spread.bin_count; i++) {
        peak = fmax(peak, spread.density[i]);
    }
    chart plot = begin_chart(list, card, rect_at(0, 0, spread.top_speed, peak > 0 ? peak : 1), "Speeds", "speed");
    double bin_width = spread.top_speed / (double)spread.bin_count;
    for (size_t i = 0; i < spread.bin_count; i++) {
        rect bar = {place_of(&plot, (double)i * bin_width, spread.density[i]),
                    place_of(&plot, (double)(i + 1) * bin_width, 0)};
        bar.max.x -= 1;
        draw_box(list, bar, 0, mixed(COLOR_PANEL, COLOR_ACCENT, 0.65));
    }
    for (int i = 0; i <= CURVE_STEPS; i++) {
        curve[i] = place_of(&plot, curve[i].x, curve[i].y);
    }
    draw_line(list, curve, CURVE_STEPS + 1, 2, COLOR_WARM);
    add_legend(&plot, "Maxwell–Boltzmann", COLOR_WARM);
}

static void arrange_cards(rect area, rect cards[3])
{
    double gap = height_of(area) < 3 * ROOMY_HEIGHT ? TIGHT_GAP : GAP;
    double height = floor((height_of(area) - 2 * gap) / 3);
    double half_width = floor((width_of(area) - gap) / 2);
    if (height >= LOWEST_IN_A_COLUMN || half_width < NARROWEST_CHART) {
        cards[0] = rect_at(area.min.x, area.min.y, width_of(area), height);
        cards[1] = rect_at(area.min.x, area.min.y + height + gap, width_of(area), height);
    } else {
        height = floor((height_of(area) - gap) / 2);
        cards[0] = rect_at(area.min.x, area.min.y, half_width, height);
        cards[1] = rect_at(area.max.x - half_width, area.min.y, half_width, height);
    }
    cards[2] = rect_at(area.min.x, area.max.y - height, width_of(area), height);
}

void draw_plots(draw_list *list, rect area, const history *log, const sample *now)
{
    rect cards[3];
    arrange_cards(area, cards);
    if (height_of(cards[0]) >= LOWEST_CHART && width_of(cards[0]) >= NARROWEST_CHART) {
        draw_energy(list, cards[0], log);
        draw_momentum(list, cards[1], log, now->total_mass);
        draw_speeds(list, cards[2], now);
    }
}
