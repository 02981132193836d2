#include "games/pinball/saving.h"

#include "games/pinball/rules.h"

#define MOST_COUNTED 1000000 /* balls: far above what a game reaches, and far below where the arithmetic overflows */

static const saved_field PART_FIELDS[] = {
    {"lit", FIELD_BOOL, offsetof(part_tally, is_on), sizeof(bool), sizeof(bool), NULL},
    SAVED_BOOLS(part_tally, is_rules_own),
    SAVED_DOUBLES(part_tally, time),
    SAVED_SIGNED(part_tally, held, int),
    SAVED_SIGNED(part_tally, kept, int),
    SAVED_SIGNED(part_tally, wish, part_wish),
    SAVED_DOUBLES(part_tally, release_time),
    {0},
};

static const saved_field NEWS_FIELDS[] = {
    SAVED_SIGNED(news, kind, news_kind),
    SAVED_UNSIGNED(news, points, uint64_t),
    SAVED_DOUBLES(news, time),
    SAVED_SIGNED(news, sound, jingle),
    SAVED_TEXT(news, text),
    {0},
};

static const saved_field ATTEMPT_FIELDS[] = {
    SAVED_SIGNED(shot_attempt, closed, int),
    SAVED_SIGNED(shot_attempt, ball, carom_ball_id),
    SAVED_DOUBLES(shot_attempt, start),
    {0},
};

static const saved_field BALL_TALLY_FIELDS[] = {
    SAVED_UNSIGNED(ball_tally, bonus, uint64_t),
    SAVED_UNSIGNED(ball_tally, multiplier, uint64_t),
    SAVED_BOOLS(ball_tally, is_due),
    SAVED_BOOLS(ball_tally, is_extra),
    SAVED_BOOLS(ball_tally, is_fresh),
    SAVED_BOOLS(ball_tally, is_on_plunger),
    SAVED_BOOLS(ball_tally, launches_itself),
    SAVED_BOOLS(ball_tally, tilted),
    SAVED_BOOLS(ball_tally, is_ending),
    SAVED_DOUBLES(ball_tally, saver_end),
    SAVED_OPTION(ball_tally, attempts, shot_attempt, ATTEMPT_FIELDS),
    {0},
};

static const saved_field PLAYER_FIELDS[] = {
    SAVED_UNSIGNED(player_tally, score, uint64_t),
    SAVED_UNSIGNED(player_tally, extra_balls, uint64_t),
    SAVED_DOUBLES(player_tally, values),
    {0},
};

static const saved_field GAME_TALLY_FIELDS[] = {
    SAVED_BOOLS(game_tally, is_demo),
    SAVED_BOOLS(game_tally, is_over),
    SAVED_BOOLS(game_tally, in_multiball),
    SAVED_SIGNED(game_tally, players, int),
    SAVED_SIGNED(game_tally, player, int),
    SAVED_SIGNED(game_tally, ball_number, int),
    SAVED_UNSIGNED(game_tally, score, uint64_t),
    SAVED_UNSIGNED(game_tally, extra_balls, uint64_t),
    SAVED_DOUBLES(game_tally, values),
    SAVED_OPTION(game_tally, waiting, player_tally, PLAYER_FIELDS),
    SAVED_DOUBLES(game_tally, clock_ends),
    {0},
};

const saved_field PINBALL_TALLY_FIELDS[] = {
    {"lamps", FIELD_STRUCT, offsetof(pinball_tally, parts), MOST_FIXTURES * sizeof(part_tally), sizeof(part_tally),
     PART_FIELDS},
    SAVED_STRUCTS(pinball_tally, game, game_tally, GAME_TALLY_FIELDS),
    SAVED_STRUCTS(pinball_tally, ball, ball_tally, BALL_TALLY_FIELDS),
    SAVED_DOUBLES(pinball_tally, time),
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

static bool is_count(uint64_t number)
{
    return number <= (uint64_t)HIGHEST_COUNT;
}

static bool are_counts(const double *values)
{
    bool all = true;
    for (int i = 0; i < MOST_THINGS; i++) {
        all &= values[i] == as_count(values[i]);
    }
    return all;
}

static bool ball_is_sound(const ball_tally *ball)
{
    bool is_sound = is_count(ball->bonus) && is_count(ball->multiplier) && !isnan(ball->saver_end);
    for (int i = 0; i < MOST_SHOTS * BALLS_ON_A_SHOT; i++) {
        is_sound &= is_between(ball->attempts[i].closed, 0, LONGEST_SHOT - 1);
    }
    return is_sound;
}

static bool game_is_sound(const game_tally *play, int balls)
{
    bool is_sound = is_count(play->score) && is_count(play->extra_balls) && are_counts(play->values) &&
                    is_between(play->ball_number, 1, balls) && is_between(play->players, 1, CAROM_MAX_PLAYERS) &&
                    is_between(play->player, 0, play->players - 1);
    for (const player_tally *other = play->waiting; other < play->waiting + CAROM_MAX_PLAYERS; other++) {
        is_sound &= is_count(other->score) && is_count(other->extra_balls) && are_counts(other->values);
    }
    return is_sound;
}

bool pinball_tally_is_sound(const void *data, const carom_world *world)
{
    const pinball_tally *tally = data;
    double now = carom_time(world);
    for (int i = 0; i < tally->table.count; i++) {
        const part_tally *part = &tally->parts[i];
        if (!(part->time <= now) || !is_between(part->held, 0, tally->table.fixtures[i].capacity) ||
            !is_between(part->kept, 0, part->held) || (unsigned)part->wish > WISH_RELEASE) {
            return false;
        }
    }
    const news *latest = &tally->latest;
    return ball_is_sound(&tally->ball) && game_is_sound(&tally->game, tally->rules.balls) && tally->time <= now &&
           isfinite(tally->time) && next_expiry(tally) >= now &&
           is_between(tally->in_play, -MOST_COUNTED, MOST_COUNTED) && is_between(tally->owed, 0, MOST_COUNTED) &&
           isfinite(tally->serve_time) && !isnan(tally->raise_time) && (unsigned)latest->kind < NEWS_KIND_COUNT &&
           (unsigned)latest->sound < JINGLE_COUNT && is_count(latest->points) && latest->time <= now;
}
