#include "games/hockey/opponent.h"

#include "games/base/beat.h"
#include "games/base/scramble.h"

#define LOOK (4 * HOCKEY_BEAT) /* milliseconds from one look to the next */

/* In table lengths a second. */
#define TOP_SPEED 1.0
#define FASTEST_CHASED 0.7 /* of a puck that it goes for */

#define GUARD_SHARE 0.15 /* of the puck's way from the middle that the mallet goes too, while it guards */
#define POST_SHARE 0.35  /* of the goal's width: how far from its middle a shot is aimed */
#define LINED_UP 0.9     /* the cosine of the largest error of aim with which it strikes */

/* In distances at which the mallet touches the puck. */
#define WIND_UP 1.5 /* behind the puck, from where it strikes */
#define FIDGET 0.25 /* a guard makes no smaller move */

/* Beside either post, straight or off the rail on that side. The choice is new for each turn. */
static point shot_mark(const hockey_tally *tally, hockey_side side)
{
    const hockey_table *table = &tally->table;
    rect mouth = table->ends[other_side(side)].mouth;
    uint32_t choice = scrambled(tally->turns);
    double hand = choice % 2 ? 1 : -1;
    point mark = kept_in(table->area, along(middle_of(mouth), (point){width_of(mouth), 0}, hand * POST_SHARE));
    if (choice / 2 % 2) {
        double rail = middle_of(table->area).x + hand * (width_of(table->area) / 2 - table->puck.radius);
        mark.x = 2 * rail - mark.x;
    }
    return mark;
}

/* `goal`, or a place beside the puck if the straight way there would hit it. */
static point way_round(const hockey_table *table, hockey_side side, point from, point goal, point puck)
{
    double touch = table->ends[side].radius + table->puck.radius;
    point way = direction_of(towards(from, goal));
    point nearest = along(from, way, within(dot(towards(from, puck), way), 0, distance(from, goal)));
    if (distance(nearest, puck) > touch) {
        return goal;
    }
    double hand = dot(towards(puck, from), across(way)) > 0 ? 1 : -1;
    point beside = along(puck, across(way), hand * WIND_UP * touch);
    bool has_room = distance(within_reach(table, side, beside), puck) > touch;
    return has_room ? beside : along(puck, across(way), -hand * WIND_UP * touch);
}

static point attack(const hockey_tally *tally, hockey_side side, point mallet, const carom_ball_def *puck)
{
    const hockey_table *table = &tally->table;
    double touch = table->ends[side].radius + puck->radius;
    double lead = fmax(distance(mallet, puck->position) - touch, 0) / (TOP_SPEED * height_of(table->area));
    point met = kept_in(padded(table->area, -puck->radius), along(puck->position, puck->velocity, lead));
    point aim = direction_of(towards(met, shot_mark(tally, side)));
    point behind = within_reach(table, side, along(met, aim, -WIND_UP * touch));
    bool is_cornered = distance(behind, met) < touch; /* there is no room behind it, so it is knocked off the rail */
    if (is_cornered || dot(direction_of(towards(mallet, met)), aim) > LINED_UP ||
        distance(mallet, behind) < FIDGET * touch) {
        point contact = is_cornered ? met : along(met, aim, -touch);
        return along(contact, direction_of(towards(mallet, is_cornered ? met : between(contact, met, 0.2))), touch);
    }
    return way_round(table, side, mallet, behind, met);
}

point choose_place(const hockey_tally *tally, const carom_world *world, hockey_side side)
{
    const hockey_table *table = &tally->table;
    const table_end *end = &table->ends[side];
    carom_ball_def puck;
    if (tally->puck == CAROM_NO_ID || carom_get_ball(world, tally->puck, &puck) != CAROM_OK) {
        return end->home;
    }
    point mallet = mallet_place(table, world, side);
    if (tally->holder == side && length_of(puck.velocity) < FASTEST_CHASED * height_of(table->area)) {
        return attack(tally, side, mallet, &puck);
    }
    point guard = {end->home.x + GUARD_SHARE * (puck.position.x - end->home.x), end->home.y};
    point last = mallet_goal(table, world, side);
    return distance(last, guard) < FIDGET * (end->radius + puck.radius) ? last : guard;
}

void play_side(const game_editor *editor, hockey_side side)
{
    if (is_on_beat(carom_time(editor->world), LOOK)) {
        send_mallet(editor, side, choose_place(editor->tally, editor->world, side), (grip){LOOK / 1000.0, TOP_SPEED});
    }
}
