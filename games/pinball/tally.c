#include "games/pinball/tally.h"

#include <string.h>

int thing_named(const pinball_tally *tally, const char *name)
{
    for (int i = 0; i < tally->rules.thing_count; i++) {
        if (strcmp(tally->rules.texts + tally->rules.things[i].name, name) == 0) {
            return i;
        }
    }
    return NO_THING;
}

int wired_fixture(const pinball_tally *tally, const rule_thing *thing, int wire)
{
    return fixture_index(&tally->table, tally->rules.wires[thing->wiring.first_wire + wire].wall);
}

uint64_t score_of(const pinball_tally *tally, int player)
{
    return player == tally->game.player ? tally->game.score : tally->game.waiting[player].score;
}

int locked_balls(const pinball_tally *tally)
{
    int count = 0;
    for (int i = 0; i < tally->table.count; i++) {
        count += tally->parts[i].kept;
    }
    return count;
}

bool awaits_launch(const pinball_tally *tally)
{
    return tally->ball.is_fresh && !tally->ball.launches_itself && !tally->ball.tilted && !tally->game.is_over;
}

double saver_time_left(const pinball_tally *tally)
{
    double from_launch = awaits_launch(tally) && tally->ball.is_on_plunger ? tally->rules.ball_save : 0;
    return tally->game.is_over ? 0 : fmax(from_launch, tally->ball.is_due ? 0 : tally->ball.saver_end - tally->time);
}

double as_count(double number)
{
    return number > 0 ? floor(fmin(number, HIGHEST_COUNT)) : 0;
}

uint64_t add_points(pinball_tally *tally, double points)
{
    uint64_t before = tally->game.score;
    if (!tally->ball.tilted && !tally->game.is_over) {
        tally->game.score = (uint64_t)as_count((double)before + as_count(points));
    }
    return tally->game.score - before;
}

void announce(pinball_tally *tally, news_kind kind, uint64_t points)
{
    tally->latest = (news){.kind = kind, .points = points, .time = tally->time};
    tally->news_counts[kind]++;
}
