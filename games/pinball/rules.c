#include "games/pinball/rules.h"

#include "games/pinball/cascade.h"
#include "games/pinball/lamps.h"
#include "games/pinball/plunger.h"
#include "games/pinball/switches.h"

#include <string.h>

#define BONUS_DELAY 2.5  /* seconds from the end of one ball to the next */
#define DANGER_SHARE 0.6 /* of the tilt limit, above which a nudge earns a warning */

/* Gives things the values that they start with: all of them, or those that last a ball. */
static void reset_things(pinball_tally *tally, bool resets_all)
{
    for (int i = 0; i < tally->rules.thing_count; i++) {
        const rule_thing *thing = &tally->rules.things[i];
        if (resets_all || thing->lasts_a_ball) {
            tally->game.values[i] = thing->kind == CAROM_THING_COUNTER ? thing->counter.start : 0;
        }
    }
}

static void prepare_ball(pinball_tally *tally, double time, bool is_extra)
{
    tally->ball = (ball_tally){.multiplier = 1,
                               .is_due = true,
                               .is_extra = is_extra,
                               .is_fresh = true,
                               .is_on_plunger = tally->table.counts[ROLE_PLUNGER] > 0,
                               .saver_end = time + tally->rules.ball_save};
    reset_things(tally, tally->game.ball_number == 1 && !is_extra);
}

static void begin_ball(pinball_tally *tally)
{
    tally->ball.is_due = false;
    if (tally->ball.is_extra) {
        announce(tally, NEWS_SHOOT_AGAIN, 0);
    } else if (tally->game.players > 1) {
        announce(tally, NEWS_NEXT_TURN, 0);
    }
    if (tally->game.ball_number == 1 && !tally->ball.is_extra) {
        let_happen(tally, GAME_STARTS);
    }
    let_happen(tally, BALL_STARTS);
}

static void begin_game(pinball_tally *tally, bool is_demo, int players)
{
    tally->game = (game_tally){.is_demo = is_demo, .players = players, .ball_number = 1};
    tally->owed = 0;
    tally->raise_time = tally->time;
    release_coils(tally);
    prepare_ball(tally, tally->time, false);
}

static int balls_held(const carom_world *world, carom_wall_id id)
{
    carom_part_def part;
    return carom_get_part(world, id, &part) == CAROM_OK ? balls_in(&part) : 0;
}

void pinball_start(void *data, const carom_world *world, const void *variant)
{
    pinball_tally *tally = data;
    if (variant) {
        tally->rules = *(const carom_rules *)variant;
    }
    read_layout(&tally->table, world);
    place_things(tally, world);
    for (int i = 0; i < tally->table.count; i++) {
        carom_part_def part;
        carom_get_part(world, tally->table.fixtures[i].id, &part);
        bool is_on = part.type == CAROM_PART_DROP_TARGET ? part.down
                                                         : tally->table.fixtures[i].kind == ROLE_COIL && part.pressed;
        tally->parts[i] =
            (part_tally){.is_on = is_on, .time = -INFINITY, .held = balls_in(&part), .release_time = INFINITY};
    }
    for (int i = 0; i < MOST_THINGS; i++) {
        tally->thing_times[i] = -INFINITY;
    }
    tally->time = tally->serve_time = carom_time(world);
    tally->latest.time = -INFINITY;
    begin_game(tally, true, 1);
    tally->in_play = (int)carom_ball_count(world);
    tally->owed = tally->in_play == 0;
    if (tally->in_play > 0) {
        begin_ball(tally);
    }
}

/* The timer or the mode that expires first, or NO_THING. */
static int next_to_expire(const pinball_tally *tally)
{
    int first = -1;
    for (int slot = 0; slot < tally->rules.clock_count; slot++) {
        int index = tally->rules.clocks[slot];
        if (tally->game.values[index] != 0 && tally->rules.things[index].seconds > 0 &&
            (first < 0 || tally->game.clock_ends[slot] < tally->game.clock_ends[first])) {
            first = slot;
        }
    }
    return first < 0 ? NO_THING : tally->rules.clocks[first];
}

double next_expiry(const pinball_tally *tally)
{
    int index = next_to_expire(tally);
    return index == NO_THING ? INFINITY : tally->game.clock_ends[tally->rules.things[index].slot];
}

/* Each expires at its own time, so it makes no difference how often this is called. */
void pinball_time(void *data, double time)
{
    pinball_tally *tally = data;
    while (next_expiry(tally) <= time) {
        cascade chain = {.tally = tally};
        int index = next_to_expire(tally);
        tally->time = next_expiry(tally);
        cause(&chain, index, THING_EXPIRES);
        stop_clock(&chain, index);
        run_cascade(&chain);
    }
    tally->time = time;
}

uint32_t pinball_more_stop_events(const void *data)
{
    const pinball_tally *tally = data;
    return tally->rules.works_parts ? tally->rules.events | CAROM_EVENT_TILT : 0;
}

static void pass_turn(pinball_tally *tally)
{
    game_tally *play = &tally->game;
    int next = (play->player + 1) % play->players;
    play->ball_number += next == 0;
    if (next == play->player) {
        return;
    }
    player_tally *last = &play->waiting[play->player];
    last->score = play->score;
    last->extra_balls = play->extra_balls;
    memcpy(last->values, play->values, sizeof play->values);
    play->player = next;
    play->score = play->waiting[next].score;
    play->extra_balls = play->waiting[next].extra_balls;
    memcpy(play->values, play->waiting[next].values, sizeof play->values);
    memset(&play->waiting[next], 0, sizeof play->waiting[next]);
    tally->raise_time = tally->time;
}

static void end_ball(pinball_tally *tally)
{
    game_tally *play = &tally->game;
    cascade chain = {.tally = tally};
    tally->ball.is_ending = true;
    let_happen(tally, BALL_ENDS);
    for (int slot = 0; slot < tally->rules.clock_count; slot++) {
        if (tally->rules.things[tally->rules.clocks[slot]].lasts_a_ball) {
            stop_clock(&chain, tally->rules.clocks[slot]);
        }
    }
    run_cascade(&chain);
    release_coils(tally);
    uint64_t bonus = add_points(tally, (double)tally->ball.bonus * (double)tally->ball.multiplier);
    announce(tally, NEWS_BONUS, bonus);
    tally->serve_time = tally->time + BONUS_DELAY;
    bool is_extra = play->extra_balls > 0;
    if (!is_extra && play->ball_number >= tally->rules.balls && play->player + 1 == play->players) {
        play->is_over = true;
        announce(tally, NEWS_GAME_OVER, 0);
        return;
    }
    if (is_extra) {
        play->extra_balls--;
    } else {
        pass_turn(tally);
    }
    prepare_ball(tally, tally->serve_time, is_extra);
    tally->owed = 1;
}

static void lose_ball(pinball_tally *tally)
{
    tally->in_play--;
    if (tally->game.is_over) {
        return;
    }
    if (tally->time < tally->ball.saver_end || saver_time_left(tally) > 0) {
        /* A lone ball is saved once, and those of a multiball for as long as the time lasts. */
        tally->ball.saver_end = tally->game.in_multiball ? tally->ball.saver_end : tally->time;
        tally->ball.launches_itself = true;
        tally->serve_time = tally->owed++ == 0 ? tally->time + SERVING_DELAY : tally->serve_time;
        announce(tally, NEWS_BALL_SAVED, 0);
        let_happen(tally, BALL_SAVED);
        return;
    }
    cascade chain = {.tally = tally};
    review_multiball(&chain);
    run_cascade(&chain);
    if (tally->in_play + tally->owed == 0) {
        end_ball(tally);
    }
}

static void tilt(pinball_tally *tally)
{
    /* With no ball on the table there is nothing to forfeit. */
    if (tally->in_play > 0) {
        tally->ball.tilted = true;
        tally->ball.bonus = 0;
        tally->ball.saver_end = -INFINITY;
        tally->owed = 0;
        release_coils(tally);
        announce(tally, NEWS_TILT, 0);
        let_happen(tally, MACHINE_TILTS);
    }
}

void pinball_event(void *data, const carom_world *world, const carom_event *event)
{
    (void)world;
    pinball_tally *tally = data;
    pinball_time(tally, event->time);
    note_part_event(tally, event);
    close_switches(tally, event);
    if (event->type == CAROM_EVENT_POCKET || event->type == CAROM_EVENT_OFF_TABLE) {
        lose_ball(tally);
    } else if (event->type == CAROM_EVENT_TILT) {
        tilt(tally);
    }
}

static void press_part(pinball_tally *tally, int index)
{
    role kind = tally->table.fixtures[index].kind;
    part_tally *part = &tally->parts[index];
    part->is_on = kind == ROLE_COIL || kind <= ROLE_PLUNGER;
    part->wish = part->wish == WISH_PRESS ? WISH_NOTHING : part->wish;
    if (kind <= ROLE_RIGHT_FLIPPER && index == nth_fixture(&tally->table, kind, 0) && !tally->ball.tilted &&
        !tally->game.is_over) {
        let_happen(tally, kind == ROLE_LEFT_FLIPPER ? LEFT_BUTTON : RIGHT_BUTTON);
    }
}

static void release_part(pinball_tally *tally, const carom_world *world, int index)
{
    role kind = tally->table.fixtures[index].kind;
    part_tally *part = &tally->parts[index];
    bool launches = kind == ROLE_PLUNGER && part->is_on && !tally->game.is_over && plunger_is_loaded(tally, world);
    part->is_on &= kind == ROLE_TARGET;
    part->wish = part->wish == WISH_RELEASE ? WISH_NOTHING : part->wish;
    part->release_time = INFINITY;
    if (kind == ROLE_PLUNGER && awaits_launch(tally)) {
        tally->ball.saver_end = fmax(tally->ball.saver_end, tally->time + tally->rules.ball_save);
    }
    if (launches) {
        tally->ball.is_on_plunger = false;
        let_happen(tally, BALL_LAUNCHED);
    }
}

static void add_ball(pinball_tally *tally, const carom_world *world, carom_ball_id id)
{
    carom_ball_def ball;
    uint64_t mark = carom_get_ball(world, id, &ball) == CAROM_OK ? ball.user_data : 0;
    uint64_t opening = mark % ANOTHER_PLAYER;
    tally->in_play++;
    tally->owed -= tally->owed > 0;
    tally->serve_time = tally->time + SERVING_DELAY;
    if ((opening == OPENS_GAME || opening == OPENS_DEMO) && mark / ANOTHER_PLAYER < CAROM_MAX_PLAYERS) {
        begin_game(tally, opening == OPENS_DEMO, 1 + (int)(mark / ANOTHER_PLAYER));
        announce(tally, NEWS_NEW_GAME, 0);
    }
    if (tally->ball.is_due) {
        begin_ball(tally);
    }
}

/* It may have been in a lock, which gives no event. */
static void remove_ball(pinball_tally *tally, const carom_world *world)
{
    for (int i = 0; i < tally->table.count; i++) {
        part_tally *part = &tally->parts[i];
        part->held = part->held > 0 ? balls_held(world, tally->table.fixtures[i].id) : 0;
        for (; part->kept > part->held; part->kept--) {
            tally->in_play++;
        }
    }
    tally->in_play--;
    tally->owed += tally->in_play + tally->owed == 0 && !tally->game.is_over;
}

void pinball_action(void *data, const carom_world *world, carom_action_type type, int64_t target, double time)
{
    pinball_tally *tally = data;
    int index = type == CAROM_ACTION_PRESS || type == CAROM_ACTION_RELEASE ? fixture_index(&tally->table, target) : -1;
    carom_playfield_def field;
    pinball_time(tally, time);
    if (type == CAROM_ACTION_ADD_BALL) {
        add_ball(tally, world, target);
    } else if (type == CAROM_ACTION_REMOVE_BALL) {
        remove_ball(tally, world);
    } else if (type == CAROM_ACTION_PRESS && index >= 0) {
        press_part(tally, index);
    } else if (index >= 0) {
        release_part(tally, world, index);
    } else if (type == CAROM_ACTION_NUDGE && carom_get_playfield(world, &field) == CAROM_OK && !field.tilted &&
               field.tilt_limit > 0 && field.sway > DANGER_SHARE * field.tilt_limit) {
        announce(tally, NEWS_DANGER, 0);
    }
}
