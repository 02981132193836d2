#include "games/player/sight.h"

#include "games/player/noise.h"

#include <carom/wall.h>

#define MOST_WALLS 256
#define NOSE_ROUNDING 1e-6 /* metres within which a wall's corner is on the line of the noses */
#define SQUIRT_SHARE 1.15  /* by which errors of side add to those of aim */
#define THROW_ERROR 0.004  /* radians by which throw varies, at a noise of 1 */
#define LEAST_NOISE 0.4    /* that guesses allow for, so that an easy shot is liked even with none */
#define GLANCE 0.3         /* in radii: how much wider a corner is for a ball that may glance off a cushion */
#define WIDEST_SPREAD 0.5  /* radians */

static bool is_corner(const sight *eye, int pocket)
{
    return eye->mouths[pocket].y != eye->layout.play_area.y / 2;
}

static point way_into(const sight *eye, int pocket)
{
    point out = towards(times(eye->layout.play_area, 0.5), eye->mouths[pocket]);
    return direction_of((point){out.x > 0 ? 1 : -1, !is_corner(eye, pocket) ? 0 : out.y > 0 ? 1 : -1});
}

/* Keeps the jaw if it is the nearest so far on its side of some pocket. */
static void offer_jaw(sight *eye, jaw offered)
{
    for (int pocket = 0; pocket < CAROM_MATCH_POCKETS; pocket++) {
        point mouth = eye->mouths[pocket];
        jaw *kept = &eye->jaws[pocket][cross(way_into(eye, pocket), towards(mouth, offered.center)) < 0];
        if (distance(mouth, offered.center) - offered.radius < distance(mouth, kept->center) - kept->radius) {
            *kept = offered;
        }
    }
}

void crm_survey_table(sight *eye, const carom_match *match, const carom_world *world, double noise)
{
    *eye = (sight){.layout = layout_of(match), .noise = noise};
    rect play = {{0, 0}, eye->layout.play_area};
    eye->diameter = 2 * eye->layout.ball_radius;
    eye->reach = padded(play, -eye->layout.ball_radius);
    eye->aim_error = most(noise, LEAST_NOISE) * AIM_NOISE * SQUIRT_SHARE;
    for (int pocket = 0; pocket < CAROM_MATCH_POCKETS; pocket++) {
        eye->mouths[pocket] = crm_pocket_mouth(&eye->layout, pocket);
        eye->jaws[pocket][0].center = eye->jaws[pocket][1].center = middle_of(play);
    }
    carom_wall_id ids[MOST_WALLS];
    size_t count = 0;
    count = carom_list_walls(world, ids, MOST_WALLS, &count) == CAROM_OK && count <= MOST_WALLS ? count : 0;
    for (size_t i = 0; i < count; i++) {
        carom_wall_def wall;
        if (carom_get_wall(world, ids[i], &wall) != CAROM_OK) {
            continue;
        }
        if (wall.shape == CAROM_WALL_ARC) {
            offer_jaw(eye, (jaw){wall.center, wall.radius});
        }
        for (size_t corner = 0; wall.shape == CAROM_WALL_CHAIN && corner < wall.point_count; corner++) {
            if (contains(padded(play, NOSE_ROUNDING), wall.points[corner])) {
                offer_jaw(eye, (jaw){wall.points[corner], 0});
            }
        }
    }
}

window crm_window_of(const sight *eye, point ball, int pocket)
{
    double radius = eye->layout.ball_radius;
    point goal = along(eye->mouths[pocket], way_into(eye, pocket), radius / 2);
    window seen = {.length = most(distance(ball, goal), radius)};
    point way = direction_of(towards(ball, goal));
    if (dot(way, way_into(eye, pocket)) <= 0) { /* it hangs over the hole */
        return (window){way_into(eye, pocket), seen.length < eye->diameter ? WIDEST_SPREAD : 0, seen.length};
    }
    double room[2];
    for (int side = 0; side < 2; side++) {
        const jaw *end = &eye->jaws[pocket][side];
        point step = towards(ball, end->center);
        double clear = (side ? -1 : 1) * cross(way, step) - end->radius - radius;
        room[side] =
            dot(way, step) > 0 ? within(clear / most(dot(way, step), radius), -1, WIDEST_SPREAD) : WIDEST_SPREAD;
    }
    seen.way = direction_of(along(way, across(way), (room[0] - room[1]) / 2));
    seen.spread = (room[0] + room[1]) / 2;
    if (is_corner(eye, pocket)) {
        seen.spread += GLANCE * radius / seen.length * fabs(cross(way, way_into(eye, pocket)));
    }
    return seen;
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
