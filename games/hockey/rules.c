#include "games/hockey/rules.h"

#include "games/base/wall_shape.h"

static const struct {
    const char *mallet, *goal, *half;
} NAMES[SIDE_COUNT] = {{"player", "player goal", "player half"}, {"opponent", "opponent goal", "opponent half"}};

const saved_field HOCKEY_TALLY_FIELDS[] = {
    SAVED_SIGNED(hockey_tally, goals, int),
    SAVED_SIGNED(hockey_tally, puck, carom_ball_id),
    SAVED_SIGNED(hockey_tally, holder, hockey_side),
    SAVED_DOUBLES(hockey_tally, since),
    SAVED_SIGNED(hockey_tally, call, hockey_call),
    SAVED_UNSIGNED(hockey_tally, turns, uint32_t),
    {0},
};

static bool find_named(const carom_world *world, const char *name, carom_wall_id *id, carom_wall_def *wall)
{
    *id = carom_find_wall(world, name);
    return *id != CAROM_NO_ID && carom_get_wall(world, *id, wall) == CAROM_OK;
}

static bool survey_end(table_end *end, const carom_world *world, hockey_side side)
{
    carom_wall_def mallet, goal, half;
    if (!find_named(world, NAMES[side].mallet, &end->mallet, &mallet) ||
        !find_named(world, NAMES[side].goal, &end->goal, &goal) ||
        !find_named(world, NAMES[side].half, &end->half, &half)) {
        return false;
    }
    end->area = wall_extent(&half);
    end->mouth = wall_extent(&goal);
    end->home = mallet.center;
    end->radius = mallet.radius;
    return mallet.shape == CAROM_WALL_CIRCLE && goal.pocket && half.zone && half.sensor &&
           fmin(width_of(end->area), height_of(end->area)) > 2 * end->radius;
}

static double largest_arc(const carom_world *world)
{
    double radius = 0;
    for (carom_wall_id id = 0; id < carom_next_wall_id(world); id++) {
        carom_wall_def wall;
        if (carom_get_wall(world, id, &wall) == CAROM_OK && wall.shape == CAROM_WALL_ARC) {
            radius = fmax(radius, wall.radius);
        }
    }
    return radius;
}

static void give_puck(hockey_tally *tally, hockey_side side, double time)
{
    tally->holder = side;
    tally->since = time;
}

void hockey_start(void *data, const carom_world *world, const void *variant)
{
    (void)variant;
    hockey_tally *tally = data;
    hockey_table *table = &tally->table;
    tally->puck = carom_find_ball(world, "puck");
    table->is_complete = survey_end(&table->ends[SIDE_PLAYER], world, SIDE_PLAYER) &&
                         survey_end(&table->ends[SIDE_OPPONENT], world, SIDE_OPPONENT) &&
                         carom_get_ball(world, tally->puck, &table->puck) == CAROM_OK;
    table->puck.name = NULL;
    table->area = joined(table->ends[SIDE_PLAYER].area, table->ends[SIDE_OPPONENT].area);
    table->corner_radius = fmin(largest_arc(world), fmin(width_of(table->area), height_of(table->area)) / 2);
    bool is_opponents = contains(table->ends[SIDE_OPPONENT].area, table->puck.position);
    give_puck(tally, is_opponents ? SIDE_OPPONENT : SIDE_PLAYER, carom_time(world));
}

static void take_puck_off(hockey_tally *tally, hockey_call call, hockey_side next_server, double time)
{
    tally->puck = CAROM_NO_ID;
    tally->call = call;
    give_puck(tally, next_server, time);
}

void hockey_event(void *data, const carom_world *world, const carom_event *event)
{
    (void)world;
    hockey_tally *tally = data;
    if (!tally->table.is_complete || tally->puck == CAROM_NO_ID || event->ball != tally->puck) {
        return;
    }
    for (hockey_side side = 0; side < SIDE_COUNT; side++) {
        const table_end *end = &tally->table.ends[side];
        if (event->type == CAROM_EVENT_POCKET && event->wall == end->goal) {
            tally->goals[other_side(side)]++;
            take_puck_off(tally, CALL_GOAL, side, event->time);
        } else if (event->type == CAROM_EVENT_ENTER && event->wall == end->half && side != tally->holder) {
            tally->turns++;
            give_puck(tally, side, event->time);
        }
    }
    if (event->type == CAROM_EVENT_POCKET && tally->puck != CAROM_NO_ID) { /* a hole that is no goal */
        take_puck_off(tally, CALL_NONE, other_side(tally->holder), event->time);
    }
}

void hockey_action(void *data, const carom_world *world, carom_action_type type, int64_t target, double time)
{
    (void)world;
    hockey_tally *tally = data;
    if (type == CAROM_ACTION_REMOVE_BALL && target == tally->puck) {
        take_puck_off(tally, CALL_TOO_SLOW, other_side(tally->holder), time);
    } else if (type == CAROM_ACTION_ADD_BALL && tally->puck == CAROM_NO_ID && !hockey_is_over(tally)) {
        tally->puck = target;
        tally->turns++;
        tally->since = time;
    }
}

bool hockey_tally_is_sound(const void *data, const carom_world *world)
{
    const hockey_tally *tally = data;
    carom_ball_def puck;
    return (unsigned)tally->goals[SIDE_PLAYER] <= GOALS_TO_WIN &&
           (unsigned)tally->goals[SIDE_OPPONENT] <= GOALS_TO_WIN && (unsigned)tally->holder < SIDE_COUNT &&
           (unsigned)tally->call <= CALL_TOO_SLOW && tally->since <= carom_time(world) &&
           (tally->puck == CAROM_NO_ID || carom_get_ball(world, tally->puck, &puck) == CAROM_OK);
}
