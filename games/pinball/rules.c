#include "games/pinball/rules.h"

/* In seconds. */
#define SAVER_SECONDS 12.0 /* from a launch, in which a drained ball is served again */
#define SERVING_DELAY 0.75 /* after a ball is saved, and between two that are served */
#define BONUS_DELAY 2.5    /* from the end of one ball to the next */
#define RAISE_DELAY 1.0    /* for which a bank of targets stays down */
#define ORBIT_SECONDS 3.0  /* from one of its switches to the other */
#define COMBO_SECONDS 8.0  /* from one orbit to the next */

#define EXTRA_BALLS 2    /* that a multiball serves */
#define DANGER_SHARE 0.6 /* of the tilt limit, above which a nudge earns a warning */

enum {
    SKILL_POINTS = 10000,
    LANES_POINTS = 3000,
    ORBIT_POINTS = 2500,
    BANK_POINTS = 5000,
    JACKPOT_POINTS = 25000,
};

static const struct worth {
    uint64_t points, bonus;
} WORTH[ROLE_COUNT] = {
    [ROLE_BUMPER] = {100, 0},   [ROLE_SLINGSHOT] = {10, 0},   [ROLE_SPINNER] = {50, 0},
    [ROLE_TARGET] = {500, 200}, [ROLE_KICKER] = {1500, 500},  [ROLE_LANE] = {300, 100},
    [ROLE_INLANE] = {200, 100}, [ROLE_OUTLANE] = {1000, 100}, [ROLE_ORBIT] = {100, 100},
};

static void announce(pinball_tally *tally, news_kind kind, uint64_t points, double time)
{
    tally->game.score += points;
    tally->latest = (news){kind, points, time};
    tally->news_counts[kind]++;
}

static bool all_are_lit(const pinball_tally *tally, role kind)
{
    bool all = true;
    for (int i = 0; i < tally->table.count; i++) {
        all &= tally->table.fixtures[i].kind != kind || tally->lamps[i].lit;
    }
    return all;
}

/* Not one loop over the fixtures and the lamps together: GCC 12 at -O1 takes that to have no effect. */
static void put_out_lanes(pinball_tally *tally)
{
    for (int i = 0; i < tally->table.counts[ROLE_LANE]; i++) {
        tally->lamps[nth_fixture(&tally->table, ROLE_LANE, i)].lit = false;
    }
}

static void begin_ball(pinball_tally *tally, double time)
{
    tally->ball = (ball_tally){.multiplier = 1,
                               .is_fresh = true,
                               .saver_end = time + SAVER_SECONDS,
                               .orbit_switch = -1,
                               .orbit_time = -INFINITY};
    tally->game.ball_number++;
    put_out_lanes(tally);
}

static void begin_game(pinball_tally *tally, bool is_demo, double time)
{
    tally->game = (game_tally){.is_demo = is_demo};
    tally->owed = 0;
    tally->raise_time = time;
    begin_ball(tally, time);
}

void pinball_start(void *data, const carom_world *world, const void *variant)
{
    (void)variant;
    pinball_tally *tally = data;
    read_layout(&tally->table, world);
    for (int i = 0; i < tally->table.count; i++) {
        carom_part_def part;
        carom_get_part(world, tally->table.fixtures[i].id, &part);
        tally->lamps[i] = (lamp){part.down, -INFINITY};
    }
    double now = carom_time(world);
    begin_game(tally, true, now);
    tally->in_play = (int)carom_ball_count(world);
    tally->owed = tally->in_play == 0;
    tally->serve_time = now;
    tally->latest.time = -INFINITY;
}

bool awaits_launch(const pinball_tally *tally)
{
    return tally->ball.is_fresh && !tally->ball.launches_itself && !tally->ball.tilted && !tally->game.is_over;
}

int skill_lane(const pinball_tally *tally)
{
    int lanes = tally->table.counts[ROLE_LANE];
    bool is_on = awaits_launch(tally) && lanes > 0;
    return is_on ? nth_fixture(&tally->table, ROLE_LANE, tally->game.ball_number % lanes) : -1;
}

int banks_to_go(const pinball_tally *tally)
{
    return tally->game.multiballs + 1 - tally->game.banks;
}

bool combo_is_on(const pinball_tally *tally, double time)
{
    return time - tally->ball.orbit_time < COMBO_SECONDS;
}

static void begin_multiball(pinball_tally *tally, double time)
{
    tally->game.multiballs++;
    tally->game.banks = 0;
    tally->game.multiball_is_lit = false;
    tally->game.in_multiball = tally->game.jackpot_is_lit = tally->ball.launches_itself = true;
    tally->ball.saver_end = time + SAVER_SECONDS;
    tally->owed += EXTRA_BALLS;
    tally->serve_time = time;
    announce(tally, NEWS_MULTIBALL, 0, time);
}

static void relight_jackpot(pinball_tally *tally, double time)
{
    if (tally->game.in_multiball && !tally->game.jackpot_is_lit) {
        tally->game.jackpot_is_lit = true;
        announce(tally, NEWS_JACKPOT_LIT, 0, time);
    }
}

static void advance_multiball(pinball_tally *tally, double time)
{
    if (tally->game.in_multiball) {
        relight_jackpot(tally, time);
        return;
    }
    if (tally->game.multiball_is_lit) {
        return;
    }
    tally->game.banks++;
    if (banks_to_go(tally) == 0 && tally->table.counts[ROLE_KICKER] == 0) {
        begin_multiball(tally, time);
    } else if (banks_to_go(tally) == 0) {
        tally->game.multiball_is_lit = true;
        announce(tally, NEWS_MULTIBALL_LIT, 0, time);
    }
}

static void make_lane(pinball_tally *tally, int index, double time)
{
    if (index == skill_lane(tally)) {
        announce(tally, NEWS_SKILL_SHOT, SKILL_POINTS, time);
    }
    tally->lamps[index].lit = true;
    if (all_are_lit(tally, ROLE_LANE)) {
        put_out_lanes(tally);
        tally->ball.multiplier += tally->ball.multiplier < HIGHEST_MULTIPLIER;
        announce(tally, NEWS_MULTIPLIER, LANES_POINTS, time);
        if (tally->table.counts[ROLE_TARGET] == 0) {
            advance_multiball(tally, time);
        }
    }
}

static void pass_orbit(pinball_tally *tally, int index, const carom_event *event)
{
    ball_tally *ball = &tally->ball;
    bool goes_up = event->normal.y > 0;
    bool went_round = !goes_up && ball->orbit_switch >= 0 && ball->orbit_switch != index &&
                      ball->orbit_ball == event->ball &&
                      event->time - tally->lamps[ball->orbit_switch].time < ORBIT_SECONDS;
    if (goes_up || ball->orbit_ball == event->ball) {
        ball->orbit_switch = goes_up ? index : -1;
        ball->orbit_ball = event->ball;
    }
    if (went_round) {
        ball->orbits_in_a_row = combo_is_on(tally, event->time) ? ball->orbits_in_a_row : 0;
        ball->orbits_in_a_row += ball->orbits_in_a_row < LONGEST_COMBO;
        ball->orbit_time = event->time;
        announce(tally, NEWS_ORBIT, ORBIT_POINTS * (uint64_t)ball->orbits_in_a_row, event->time);
        relight_jackpot(tally, event->time);
    }
}

static void enter_kicker(pinball_tally *tally, double time)
{
    if (tally->game.multiball_is_lit) {
        begin_multiball(tally, time);
    } else if (tally->game.jackpot_is_lit) {
        tally->game.jackpot_is_lit = false;
        announce(tally, NEWS_JACKPOT, JACKPOT_POINTS, time);
    }
}

/* A ball has worked the fixture with this index. */
static void set_off(pinball_tally *tally, int index, const carom_event *event)
{
    role kind = tally->table.fixtures[index].kind;
    tally->lamps[index].time = event->time;
    tally->lamps[index].lit |= kind == ROLE_TARGET;
    bool bank_is_down = kind == ROLE_TARGET && all_are_lit(tally, ROLE_TARGET);
    if (kind == ROLE_TARGET) {
        tally->raise_time = bank_is_down ? event->time + RAISE_DELAY : INFINITY;
    }
    if (tally->ball.tilted || tally->game.is_over) {
        return;
    }
    tally->game.score += WORTH[kind].points;
    tally->ball.bonus += WORTH[kind].bonus;
    if (kind == ROLE_LANE) {
        make_lane(tally, index, event->time);
    } else if (kind == ROLE_ORBIT) {
        pass_orbit(tally, index, event);
    } else if (kind == ROLE_KICKER) {
        enter_kicker(tally, event->time);
    } else if (bank_is_down) {
        announce(tally, NEWS_BANK, BANK_POINTS, event->time);
        advance_multiball(tally, event->time);
    }
    tally->ball.is_fresh = false;
}

static void end_ball(pinball_tally *tally, double time)
{
    announce(tally, NEWS_BONUS, tally->ball.bonus * (uint64_t)tally->ball.multiplier, time);
    tally->serve_time = time + BONUS_DELAY;
    if (tally->game.ball_number < BALLS_IN_A_GAME) {
        begin_ball(tally, tally->serve_time);
        tally->owed = 1;
    } else {
        tally->game.is_over = true;
        announce(tally, NEWS_GAME_OVER, 0, time);
    }
}

static void lose_ball(pinball_tally *tally, double time)
{
    tally->in_play--;
    if (tally->game.is_over) {
        return;
    }
    if (time < tally->ball.saver_end) {
        /* A lone ball is saved once, and those of a multiball for as long as the time lasts. */
        tally->ball.saver_end = tally->game.in_multiball ? tally->ball.saver_end : time;
        tally->ball.launches_itself = true;
        tally->serve_time = tally->owed++ == 0 ? time + SERVING_DELAY : tally->serve_time;
        announce(tally, NEWS_BALL_SAVED, 0, time);
        return;
    }
    if (tally->in_play + tally->owed <= 1) {
        tally->game.in_multiball = tally->game.jackpot_is_lit = false;
    }
    if (tally->in_play + tally->owed == 0) {
        end_ball(tally, time);
    }
}

static void tilt(pinball_tally *tally, double time)
{
    /* With no ball on the table there is nothing to forfeit. */
    if (tally->in_play > 0) {
        tally->ball.tilted = true;
        tally->ball.bonus = 0;
        tally->ball.saver_end = -INFINITY;
        tally->owed = 0;
        announce(tally, NEWS_TILT, 0, time);
    }
}

void pinball_event(void *data, const carom_world *world, const carom_event *event)
{
    (void)world;
    pinball_tally *tally = data;
    const uint32_t switches =
        CAROM_EVENT_KICK | CAROM_EVENT_CATCH | CAROM_EVENT_DROP | CAROM_EVENT_TURN | CAROM_EVENT_ENTER;
    int index = event->type & switches ? fixture_index(&tally->table, event->wall) : -1;
    if (event->type == CAROM_EVENT_POCKET) {
        lose_ball(tally, event->time);
    } else if (event->type == CAROM_EVENT_TILT) {
        tilt(tally, event->time);
    } else if (index >= 0) {
        /* A kicker counts as it catches, and a spinner as it turns. */
        role kind = tally->table.fixtures[index].kind;
        if (!(kind == ROLE_KICKER && event->type != CAROM_EVENT_CATCH) &&
            !(kind == ROLE_SPINNER && event->type != CAROM_EVENT_TURN)) {
            set_off(tally, index, event);
        }
    }
}

/* Moves the lanes' lamps on by one place in the order of the scene, or back. */
static void rotate_lanes(pinball_tally *tally, bool forwards)
{
    int lanes = tally->table.counts[ROLE_LANE];
    for (int step = 1; step < lanes; step++) {
        int place = forwards ? lanes - step : step;
        lamp *first = &tally->lamps[nth_fixture(&tally->table, ROLE_LANE, place - 1)];
        lamp *second = &tally->lamps[nth_fixture(&tally->table, ROLE_LANE, place)];
        bool was_lit = first->lit;
        first->lit = second->lit;
        second->lit = was_lit;
    }
}

static void press_part(pinball_tally *tally, int index)
{
    role kind = tally->table.fixtures[index].kind;
    if (kind == ROLE_TARGET) {
        tally->lamps[index].lit = false;
    } else if (kind <= ROLE_RIGHT_FLIPPER && index == nth_fixture(&tally->table, kind, 0) && !tally->ball.tilted) {
        rotate_lanes(tally, kind == ROLE_RIGHT_FLIPPER);
    }
}

static void add_ball(pinball_tally *tally, const carom_world *world, carom_ball_id id, double time)
{
    carom_ball_def ball;
    tally->in_play++;
    tally->owed -= tally->owed > 0;
    tally->serve_time = time + SERVING_DELAY;
    if (carom_get_ball(world, id, &ball) == CAROM_OK &&
        (ball.user_data == OPENS_GAME || ball.user_data == OPENS_DEMO)) {
        begin_game(tally, ball.user_data == OPENS_DEMO, time);
        announce(tally, NEWS_NEW_GAME, 0, time);
    }
}

void pinball_action(void *data, const carom_world *world, carom_action_type type, int64_t target, double time)
{
    pinball_tally *tally = data;
    int index = type == CAROM_ACTION_PRESS || type == CAROM_ACTION_RELEASE ? fixture_index(&tally->table, target) : -1;
    carom_playfield_def field;
    if (type == CAROM_ACTION_ADD_BALL) {
        add_ball(tally, world, target, time);
    } else if (type == CAROM_ACTION_REMOVE_BALL) {
        tally->in_play--;
        tally->owed += tally->in_play + tally->owed == 0 && !tally->game.is_over;
    } else if (type == CAROM_ACTION_PRESS && index >= 0) {
        press_part(tally, index);
    } else if (index >= 0 && tally->table.fixtures[index].kind == ROLE_PLUNGER) {
        tally->ball.saver_end = awaits_launch(tally) ? time + SAVER_SECONDS : tally->ball.saver_end;
    } else if (type == CAROM_ACTION_NUDGE && carom_get_playfield(world, &field) == CAROM_OK && !field.tilted &&
               field.tilt_limit > 0 && field.sway > DANGER_SHARE * field.tilt_limit) {
        announce(tally, NEWS_DANGER, 0, time);
    }
}
