#include "draw/ball_look.h"

#define PALE 170 /* in all three channels: a white mark would not show on such a ball */

const radial_fade BALL_SHADE = {{-0.34, -0.40}, 1, {{0, 0}, {0.35, 0.02}, {0.65, 0.15}, {0.88, 0.33}, {1, 0.47}}};
const radial_fade BALL_GLOSS = {{-0.38, -0.44}, 1, {{0, 0.85}, {0.09, 0.62}, {0.20, 0.24}, {0.42, 0.07}, {0.75, 0}}};
const radial_fade GLOW_FADE = {{0, 0}, 1, {{0, 1}, {0.25, 0.68}, {0.5, 0.28}, {0.75, 0.07}, {1, 0}}};

color mark_color(color ball)
{
    bool is_pale = channel_of(ball, RED) > PALE && channel_of(ball, GREEN) > PALE && channel_of(ball, BLUE) > PALE;
    return faded(is_pale ? COLOR_RIM : COLOR_WHITE, 0.7 * opacity_of(ball));
}

color flat_color(color ball)
{
    return mixed(ball, ball & COLOR_BLACK, 0.12);
}

double mark_cover(point place, double pixels)
{
    point folded = {fabs(place.x), fabs(place.y)};
    point end = heading(MARK_SWEEP / 2);
    double off_line = dot(folded, across(end)) > 0 ? distance(folded, times(end, MARK_RADIUS))
                                                   : fabs(length_of(folded) - MARK_RADIUS);
    return within((MARK_WIDTH / 2 - off_line) * pixels + 0.5, 0, 1);
}

double fade_at(const radial_fade *fade, point place)
{
    /* The ray from the focus through the place meets the circle at 1 / offset times the place's distance. */
    point ray = towards(fade->focus, place);
    double room = fade->radius * fade->radius - dot(fade->focus, fade->focus);
    double lean = dot(fade->focus, ray);
    double offset = (lean + sqrt(lean * lean + room * dot(ray, ray))) / room;
    for (int i = 1; i < FADE_STOPS; i++) {
        if (offset < fade->stops[i].offset) {
            double share = (offset - fade->stops[i - 1].offset) / (fade->stops[i].offset - fade->stops[i - 1].offset);
            return fade->stops[i - 1].opacity * (1 - share) + fade->stops[i].opacity * share;
        }
    }
    return fade->stops[FADE_STOPS - 1].opacity;
}
