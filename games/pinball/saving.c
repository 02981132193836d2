#include "games/pinball/saving.h"

#include "games/pinball/rules.h"

/* Far above what a game reaches, and far below where the arithmetic overflows. */
#define MOST_COUNTED 1000000
#define MOST_POINTS UINT64_C(1000000000000)

static const saved_field LAMP_FIELDS[] = {
    SAVED_BOOLS(lamp, lit),
    SAVED_DOUBLES(lamp, time),
    {0},
};

static const saved_field NEWS_FIELDS[] = {
    SAVED_SIGNED(news, kind, news_kind),
    SAVED_UNSIGNED(news, points, uint64_t),
    SAVED_DOUBLES(news, time),
    {0},
};

static const saved_field BALL_TALLY_FIELDS[] = {
    SAVED_UNSIGNED(ball_tally, bonus, uint64_t),
    SAVED_SIGNED(ball_tally, multiplier, int),
    SAVED_BOOLS(ball_tally, is_fresh),
    SAVED_BOOLS(ball_tally, launches_itself),
    SAVED_BOOLS(ball_tally, tilted),
    SAVED_DOUBLES(ball_tally, saver_end),
    SAVED_SIGNED(ball_tally, orbit_switch, int),
    SAVED_SIGNED(ball_tally, orbit_ball, carom_ball_id),
    SAVED_SIGNED(ball_tally, orbits_in_a_row, int),
    SAVED_DOUBLES(ball_tally, orbit_time),
    {0},
};

static const saved_field GAME_TALLY_FIELDS[] = {
    SAVED_BOOLS(game_tally, is_demo),
    SAVED_BOOLS(game_tally, is_over),
    SAVED_UNSIGNED(game_tally, score, uint64_t),
    SAVED_SIGNED(game_tally, ball_number, int),
    SAVED_SIGNED(game_tally, banks, int),
    SAVED_SIGNED(game_tally, multiballs, int),
    SAVED_BOOLS(game_tally, multiball_is_lit),
    SAVED_BOOLS(game_tally, in_multiball),
    SAVED_BOOLS(game_tally, jackpot_is_lit),
    {0},
};

const saved_field PINBALL_TALLY_FIELDS[] = {
    SAVED_STRUCTS(pinball_tally, lamps, lamp, LAMP_FIELDS),
    SAVED_STRUCTS(pinball_tally, game, game_tally, GAME_TALLY_FIELDS),
    SAVED_STRUCTS(pinball_tally, ball, ball_tally, BALL_TALLY_FIELDS),
    SAVED_SIGNED(pinball_tally, in_play, int),
    SAVED_SIGNED(pinball_tally, owed, int),
    SAVED_DOUBLES(pinball_tally, serve_time),
    SAVED_DOUBLES(pinball_tally, raise_time),
    SAVED_STRUCTS(pinball_tally, latest, news, NEWS_FIELDS),
    SAVED_UNSIGNED(pinball_tally, news_counts, uint64_t),
    {0},
};

static bool is_between(int value, int low, int high)
{
    return value >= low && value <= high;
}

static bool ball_is_sound(const ball_tally *ball, int fixtures, double now)
{
    return ball->bonus <= MOST_POINTS && is_between(ball->multiplier, 1, HIGHEST_MULTIPLIER) &&
           !isnan(ball->saver_end) && is_between(ball->orbit_switch, -1, fixtures - 1) &&
           is_between(ball->orbits_in_a_row, 0, LONGEST_COMBO) && ball->orbit_time <= now;
}

static bool game_is_sound(const game_tally *play)
{
    return play->score <= MOST_POINTS && is_between(play->ball_number, 1, BALLS_IN_A_GAME) &&
           is_between(play->banks, 0, MOST_COUNTED) && is_between(play->multiballs, 0, MOST_COUNTED);
}

bool pinball_tally_is_sound(const void *data, const carom_world *world)
{
    const pinball_tally *tally = data;
    double now = carom_time(world);
    for (int i = 0; i < tally->table.count; i++) {
        if (!(tally->lamps[i].time <= now)) {
            return false;
        }
    }
    return ball_is_sound(&tally->ball, tally->table.count, now) && game_is_sound(&tally->game) &&
           is_between(tally->in_play, -MOST_COUNTED, MOST_COUNTED) && is_between(tally->owed, 0, MOST_COUNTED) &&
           isfinite(tally->serve_time) && !isnan(tally->raise_time) && (unsigned)tally->latest.kind < NEWS_KIND_COUNT &&
           tally->latest.points <= MOST_POINTS && tally->latest.time <= now;
}
