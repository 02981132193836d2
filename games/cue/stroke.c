#include "games/cue/stroke.h"

#define TIP_SAFETY 0.999   /* of the table's limit, so that rounding cannot make a miscue */
#define HIDDEN_PENALTY 100 /* a ball behind another counts as this many times as far away */

/* Speeds of the cue, in units of the root of gravity times the ball's radius: 0.53 m/s in pool. Faster downwards than
 * the first, the ball hops high enough to ride up another ball or a cushion. Below the second it stays on at any angle.
 */
#define SAFE_DOWNWARD_SPEED 0.8
#define SAFE_SPEED 3.4

static carom_table_def table_of(const carom_world *world)
{
    carom_table_def table;
    return carom_get_table(world, &table) == CAROM_OK ? table : carom_table_defaults(CAROM_TABLE_CUSTOM);
}

double cue_top_speed(cue_kind kind, const carom_world *world, rect play)
{
    play = kind == CUE_MINIGOLF ? longest_hole(world, play) : play;
    return CUE_VARIANTS[kind].strength * sqrt(table_of(world).gravity * fmax(width_of(play), height_of(play)));
}

double cue_tip_limit(cue_kind kind, const carom_world *world, const carom_ball_def *cue_ball)
{
    return cue_ball->puck || kind == CUE_MINIGOLF ? 0 : TIP_SAFETY * table_of(world).max_tip_offset;
}

cue_room room_for_cue(cue_kind kind, const carom_world *world, carom_ball_id cue, const carom_strike *strike)
{
    carom_table_def table = table_of(world);
    carom_ball_def ball;
    if (!table.jumps || carom_get_ball(world, cue, &ball) != CAROM_OK || cue_tip_limit(kind, world, &ball) == 0) {
        return (cue_room){0, INFINITY};
    }
    double least = 0;
    bool has_none = carom_least_elevation(world, cue, strike, &least) == CAROM_NO_ROOM;
    least = has_none ? STEEPEST_CUE : fmin(least, STEEPEST_CUE);
    double share = least > 0 ? fmax(SAFE_DOWNWARD_SPEED / sin(least), SAFE_SPEED) : INFINITY;
    return (cue_room){least, share * sqrt(table.gravity * ball.radius)};
}

carom_strike fitted_strike(carom_strike strike, cue_room room)
{
    if (strike.elevation < room.least_elevation) {
        strike.elevation = room.least_elevation;
        strike.speed = fmin(strike.speed, room.most_speed);
    }
    return strike;
}

/* True if the cue ball would meet another on its straight way to the ball with this index. */
static bool is_hidden(const carom_ball_def *cue_ball, const carom_ball_arrays *balls, size_t count, size_t index)
{
    point line = towards(cue_ball->position, balls->positions[index]);
    for (size_t i = 0; i < count; i++) {
        point step = towards(cue_ball->position, balls->positions[i]);
        if (i != index && dot(step, line) > 0 && dot(step, line) < dot(line, line) &&
            fabs(dot(step, across(direction_of(line)))) < cue_ball->radius + balls->radii[i]) {
            return true;
        }
    }
    return false;
}

point obvious_target(const cue_tally *tally, const carom_world *world, const carom_ball_def *cue_ball,
                     const carom_ball_arrays *balls, size_t count, point fallback)
{
    golf_hole hole;
    if (find_hole_in_play(tally, world, &hole)) {
        return hole.flag;
    }
    bool wants_furthest = tally->kind == CUE_THREE_CUSHION && tally->shots == 0;
    point target = fallback;
    double nearest = INFINITY;
    for (size_t i = 0; i < count && i < MOST_RANKED_BALLS; i++) {
        double gap = distance(cue_ball->position, balls->positions[i]);
        gap *= wants_furthest ? -1 : is_hidden(cue_ball, balls, count, i) ? HIDDEN_PENALTY : 1;
        if (gap < nearest && is_ball_on(tally, world, balls->ids[i])) {
            nearest = gap;
            target = balls->positions[i];
        }
    }
    return target;
}
