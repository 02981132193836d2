#include "viewer/cue/stick.h"

#define STICK_LENGTH 46.0 /* radii of the cue ball */
#define TIP_WIDTH 0.46
#define BUTT_WIDTH 1.05
#define STICK_REACH 12.0  /* points by which the pointer may miss it */
#define RESTING_PULL 0.15 /* of FULL_PULL, at full power, while the pointer does not hold it */

/* From the tip: each piece ends at this share of the length. */
static const struct stick_piece {
    double end;
    color paint;
} STICK[] = {{0.005, 0xff3d8fd6}, {0.02, 0xfff6f2e6}, {0.52, 0xffe8cb97},  {0.532, 0xffc9cfd6}, {0.7, 0xff6e2418},
             {0.706, 0xffe9d9a8}, {0.9, 0xff1d1d24},  {0.906, 0xffe9d9a8}, {0.99, 0xff6e2418},  {1, 0xff111114}};

stick stick_for(const camera *view, const carom_ball_def *ball, const carom_strike *strike, double pull)
{
    point forward = direction_of(step_to_screen(view, heading(strike->aim)));
    double radius = ball->radius * view->scale;
    double level = cos(strike->elevation);
    point contact = along(to_screen(view, ball->position), across(forward), strike->side * radius);
    point tip =
        along(contact, forward, -level * (1.15 * radius + pull) + sin(strike->elevation) * strike->top * radius);
    return (stick){tip, along(tip, forward, -STICK_LENGTH * radius * level), radius};
}

double pull_of(const cue_turn *turn)
{
    bool is_pulled = (turn->held == GRIP_PULL && turn->pull > 0) || turn->waits_for == WAIT_AIMING;
    return is_pulled ? turn->pull : RESTING_PULL * FULL_PULL * power_of(turn);
}

bool is_on_stick(const camera *view, const cue_turn *turn, point place)
{
    carom_strike strike = played_strike(turn);
    stick cue = stick_for(view, &turn->cue, &strike, pull_of(turn));
    point axis = towards(cue.tip, cue.butt);
    double share = within(dot(towards(cue.tip, place), axis) / fmax(dot(axis, axis), 1e-9), 0, 1);
    return distance(place, between(cue.tip, cue.butt, share)) < fmax(STICK_REACH, cue.radius);
}

/* A strip of the stick between two shares of its length, and from `left` to `right` of its half width. */
static void draw_strip(draw_list *list, const stick *cue, double from, double to, double left, double right,
                       color paint)
{
    point side = times(across(direction_of(towards(cue->tip, cue->butt))), cue->radius / 2);
    double near_width = TIP_WIDTH + (BUTT_WIDTH - TIP_WIDTH) * from;
    double far_width = TIP_WIDTH + (BUTT_WIDTH - TIP_WIDTH) * to;
    point near = between(cue->tip, cue->butt, from);
    point far = between(cue->tip, cue->butt, to);
    point corners[] = {along(near, side, left * near_width), along(near, side, right * near_width),
                       along(far, side, right * far_width), along(far, side, left * far_width)};
    draw_polygon(list, corners, 4, paint);
}

void draw_stick(draw_list *list, stick cue, double elevation, double opacity)
{
    const point light = {0.6, 0.8};
    stick shadow = {along(cue.tip, light, 0.35 * cue.radius),
                    along(cue.butt, light, cue.radius * (1.3 + 12 * sin(elevation))), cue.radius};
    draw_strip(list, &shadow, 0, 1, -1.5, 1.5, faded(COLOR_BLACK, 0.12 * opacity));
    draw_strip(list, &shadow, 0, 1, -1, 1, faded(COLOR_BLACK, 0.16 * opacity));
    for (size_t i = 0; i < COUNT_OF(STICK); i++) {
        /* Each runs on under the next, so that no seam shows. */
        draw_strip(list, &cue, i > 0 ? STICK[i - 1].end : 0, fmin(STICK[i].end + 0.002, 1), -1, 1,
                   faded(STICK[i].paint, opacity));
    }
    double dark = dot(across(towards(cue.tip, cue.butt)), light) > 0 ? 1 : -1;
    draw_strip(list, &cue, 0, 1, 0.35 * dark, dark, faded(COLOR_BLACK, 0.28 * opacity));
    draw_strip(list, &cue, 0, 1, -0.6 * dark, -0.15 * dark, faded(COLOR_WHITE, 0.3 * opacity));
}
