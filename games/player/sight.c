#include "games/player/sight.h"

#include "games/player/noise.h"

#define SQUIRT_SHARE 1.15 /* by which errors of side add to those of aim */
#define THROW_ERROR 0.004 /* radians by which throw varies, at a noise of 1 */
#define LEAST_NOISE 0.4   /* that guesses allow for, so that an easy shot is liked even with none */
#define WIDEST_SPREAD 0.5 /* radians */

carom_status crm_survey_table(sight *eye, const carom_match *match, const carom_world *world, double noise)
{
    *eye = (sight){.layout = layout_of(match), .noise = noise};
    eye->diameter = 2 * eye->layout.ball_radius;
    eye->reach = padded((rect){{0, 0}, eye->layout.play_area}, -eye->layout.ball_radius);
    eye->aim_error = most(noise, LEAST_NOISE) * AIM_NOISE * SQUIRT_SHARE;
    for (int pocket = 0; pocket < CAROM_MATCH_POCKETS; pocket++) {
        eye->mouths[pocket] = crm_pocket_mouth(&eye->layout, pocket);
    }
    return match->def.game == CAROM_GAME_THREE_CUSHION ? CAROM_OK : crm_survey_pockets(&eye->pockets, match, world);
}

window crm_window_of(const sight *eye, point ball, int pocket)
{
    point axis = crm_pocket_axis(pocket);
    point step = towards(ball, eye->mouths[pocket]);
    double length = length_of(step);
    if (dot(step, axis) <= 0 || length < eye->layout.ball_radius) { /* it is in the jaws, or hidden behind them */
        point deeper = direction_of(along(step, axis, eye->diameter));
        return (window){deeper, length < eye->diameter ? WIDEST_SPREAD : 0, eye->diameter};
    }
    point way = times(step, 1 / length);
    opening gap = crm_opening_at(&eye->pockets, pocket, cross(axis, way));
    double reach = most(length, eye->diameter);
    return (window){direction_of(along(way, across(way), gap.middle / reach)),
                    least(gap.half_width / reach, WIDEST_SPREAD), length};
}

double crm_chance_of_pot(const sight *eye, double spread, double approach, double cut)
{
    if (cut < THINNEST_CUT || spread <= 0) {
        return 0;
    }
    double from_aim = eye->aim_error * approach / (eye->diameter * cut);
    double from_throw = THROW_ERROR * most(eye->noise, LEAST_NOISE);
    return crm_chance_within(spread / sqrt(from_aim * from_aim + from_throw * from_throw));
}

carom_ball_set crm_blockers(const sight *eye, const carom_match *match, carom_ball_set others, point from, point to)
{
    point step = towards(from, to);
    double squared = dot(step, step);
    double reach = eye->diameter - TOUCHING_GAP;
    carom_ball_set found = 0;
    FOR_EACH_BALL (ball, others & match->on_table) {
        point offset = towards(from, match->positions[ball]);
        double aside = cross(step, offset);
        if (aside * aside < reach * reach * squared && dot(step, offset) > 0 &&
            (dot(step, offset) < squared || distance(to, match->positions[ball]) < reach)) {
            found |= only(ball);
        }
    }
    return found;
}
