/* The public calls of machine.h. */
#include "games/base/failure.h"
#include "games/pinball/auto_player.h"
#include "games/pinball/things.h"
#include "games/pinball/words.h"
#include "games/referee.h"

#include <stdlib.h>
#include <string.h>

struct carom_machine {
    carom_world *world;
    carom_machine_def def;
    rulebook book;
    game_referee referee;
    pinball_tally *tally;
    auto_player player;
    size_t events_taken;
    size_t actions_left; /* in the world after the last advance */
    carom_status status; /* of the first edit that failed in this call */
};

static carom_status refuse(const char *cause)
{
    carom_set_error_message(cause);
    return CAROM_INVALID;
}

static bool apply(void *context, edit change)
{
    carom_machine *machine = context;
    carom_action action = action_of(&change);
    if (machine->status == CAROM_OK) {
        machine->status = referee_apply(&machine->referee, machine->tally, machine->world, &action, NULL);
    }
    return machine->status == CAROM_OK;
}

static game_editor editor_of(carom_machine *machine)
{
    machine->status = CAROM_OK;
    return (game_editor){machine->world, machine->tally, apply, machine};
}

static carom_status check_control(const carom_machine *machine)
{
    return !machine ? refuse("machine must not be NULL")
           : machine->def.control == CAROM_CONTROL_NONE
               ? refuse("a machine whose control is \"none\" only keeps the score")
               : CAROM_OK;
}

carom_machine_def carom_machine_defaults(void)
{
    return (carom_machine_def){.control = CAROM_CONTROL_MANUAL, .players = 1};
}

carom_status carom_new_game(carom_machine *machine)
{
    if (check_control(machine) != CAROM_OK) {
        return CAROM_INVALID;
    }
    game_editor editor = editor_of(machine);
    calm_auto_player(&machine->player);
    start_game_for(&editor, false, machine->def.players);
    return machine->status;
}

static carom_status begin(carom_machine *machine, const carom_rules *rules)
{
    carom_world_def settings;
    void *tally = NULL;
    machine->book = (rulebook){PINBALL_COURSE, .variant = rules};
    carom_status status = referee_begin(&machine->referee, &machine->book, NULL, machine->world, &tally);
    machine->book.variant = NULL;
    machine->tally = tally;
    if (status != CAROM_OK) {
        return status;
    }
    carom_get_world(machine->world, &settings);
    settings.event_mask |= CAROM_EVENTS_PINBALL | CAROM_EVENT_POCKET | CAROM_EVENT_OFF_TABLE | rules->events;
    settings.event_capacity =
        settings.event_capacity > 0 ? settings.event_capacity : carom_world_defaults().event_capacity;
    status = carom_set_world(machine->world, &settings);
    return status == CAROM_OK && machine->def.control != CAROM_CONTROL_NONE ? carom_new_game(machine) : status;
}

carom_status carom_create_machine(carom_world *world, const carom_rules *rules, const carom_machine_def *def,
                                  carom_machine **machine)
{
    carom_machine_def wanted = def ? *def : carom_machine_defaults();
    if (!world || !rules || !machine) {
        return refuse(!world   ? "world must not be NULL"
                      : !rules ? "rules must not be NULL"
                               : "machine must not be NULL");
    }
    *machine = NULL;
    if (wanted.players < 1 || wanted.players > CAROM_MAX_PLAYERS) {
        return refuse("players must be from 1 to 4");
    }
    if ((unsigned)wanted.control > CAROM_CONTROL_NONE) {
        return refuse("control must be manual, automatic or none");
    }
    carom_machine *made = calloc(1, sizeof *made);
    if (!made) {
        return out_of_memory();
    }
    made->world = world;
    made->def = wanted;
    made->player.seed = wanted.seed;
    /* Events from before the machine are none of its business. */
    for (carom_event old; carom_take_events(world, &old, 1) > 0;) {
    }
    carom_status status = begin(made, rules);
    if (status == CAROM_OK) {
        *machine = made;
    } else {
        carom_destroy_machine(made);
    }
    return status;
}

void carom_destroy_machine(carom_machine *machine)
{
    if (machine) {
        referee_free(&machine->referee);
        free(machine->tally);
        free(machine);
    }
}

/* Makes the edits that are due, and returns when more may be. */
static double take_turn(carom_machine *machine)
{
    game_editor editor = editor_of(machine);
    double alarm = machine->def.control == CAROM_CONTROL_NONE ? next_expiry(machine->tally) : run_machine(&editor);
    if (machine->def.control == CAROM_CONTROL_AUTOMATIC && !machine->tally->game.is_over) {
        alarm = work_wishes(&editor, fmin(alarm, run_auto_player(&machine->player, &editor)));
    }
    return alarm > carom_time(machine->world) ? alarm : INFINITY;
}

/* So that a long call holds no more of them than the world would. */
static void drop_old_events(carom_machine *machine, size_t capacity)
{
    event_list *events = &machine->referee.events;
    if (events->count > capacity && events->count - capacity > capacity) {
        memmove(events->items, events->items + (events->count - capacity), capacity * sizeof *events->items);
        events->count = capacity;
    }
}

carom_status carom_advance_machine_until(carom_machine *machine, double time, const carom_stop_def *stop,
                                         carom_stop_reason *reason)
{
    if (!machine || !(time >= carom_time(machine->world) && time <= CAROM_MAX_MAGNITUDE)) {
        return refuse(machine ? "time must be finite, and not in the past" : "machine must not be NULL");
    }
    carom_stop_def wanted = stop ? *stop : carom_stop_defaults();
    carom_stop_reason found = CAROM_STOPPED_AT_TIME;
    carom_world_def settings;
    carom_get_world(machine->world, &settings);
    uint64_t games = machine->tally->news_counts[NEWS_GAME_OVER];
    carom_status status = carom_action_count(machine->world) == machine->actions_left
                              ? CAROM_OK
                              : referee_read_script(&machine->referee, machine->world);
    machine->referee.events.count = machine->events_taken = 0;
    for (bool goes_on = status == CAROM_OK; goes_on;) {
        double goal = fmin(time, take_turn(machine));
        status = machine->status;
        if (status == CAROM_OK) {
            status = referee_advance(&machine->referee, machine->tally, machine->world, goal, wanted, &found);
        }
        drop_old_events(machine, settings.event_capacity);
        if (machine->tally->news_counts[NEWS_GAME_OVER] != games) {
            found = CAROM_STOPPED_AT_EVENT;
        } else if (found == CAROM_STOPPED_AT_TIME && goal < time) {
            found = CAROM_STOPPED_AT_MAX_WORK;
        }
        goes_on = status == CAROM_OK && found == CAROM_STOPPED_AT_MAX_WORK && wanted.max_work == 0;
    }
    machine->actions_left = carom_action_count(machine->world);
    if (reason) {
        *reason = found;
    }
    return status;
}

carom_status carom_advance_machine(carom_machine *machine, double time)
{
    return carom_advance_machine_until(machine, time, NULL, NULL);
}

carom_status carom_hold_button(carom_machine *machine, carom_button button, bool held)
{
    static const role ROLES[] = {ROLE_LEFT_FLIPPER, ROLE_RIGHT_FLIPPER, ROLE_PLUNGER};
    if (check_control(machine) != CAROM_OK) {
        return CAROM_INVALID;
    }
    if ((unsigned)button > CAROM_BUTTON_PLUNGER) {
        return refuse("button must be left, right or plunger");
    }
    game_editor editor = editor_of(machine);
    if (button != CAROM_BUTTON_PLUNGER || !machine->tally->ball.launches_itself) {
        hold_button(&editor, ROLES[button], held);
    }
    return machine->status;
}

carom_status carom_nudge_machine(carom_machine *machine, double x, double y)
{
    if (check_control(machine) != CAROM_OK) {
        return CAROM_INVALID;
    }
    game_editor editor = editor_of(machine);
    edit change = edit_of(CAROM_ACTION_NUDGE, CAROM_NO_ID);
    change.action.nudge = (point){x, y};
    apply_edit(&editor, change);
    return machine->status;
}

size_t carom_take_machine_events(carom_machine *machine, carom_event *events, size_t capacity)
{
    size_t count = 0;
    while (machine && events && count < capacity && machine->events_taken < machine->referee.events.count) {
        events[count++] = machine->referee.events.items[machine->events_taken++];
    }
    return count;
}

carom_status carom_get_game(const carom_machine *machine, carom_game_state *state)
{
    if (!machine || !state) {
        return refuse(machine ? "state must not be NULL" : "machine must not be NULL");
    }
    const pinball_tally *tally = machine->tally;
    const game_tally *play = &tally->game;
    *state = (carom_game_state){
        .players = play->players,
        .player = play->player + 1,
        .balls = tally->rules.balls,
        .ball = play->ball_number,
        .score = play->score,
        .bonus = tally->ball.bonus,
        .multiplier = tally->ball.multiplier,
        .extra_balls = play->extra_balls,
        .in_play = tally->in_play,
        .locked = locked_balls(tally),
        .saver = saver_time_left(tally),
        .waiting = waits_for_player(tally, machine->world),
        .multiball = play->in_multiball,
        .tilted = tally->ball.tilted,
        .over = play->is_over,
        .overruns = tally->overruns,
    };
    for (int player = 0; player < play->players; player++) {
        state->scores[player] = score_of(tally, player);
    }
    const game_words headline = headline_words(tally, true);
    const game_words advice = goal_words(tally);
    memcpy(state->headline, headline.text, strlen(headline.text));
    memcpy(state->advice, advice.text, strlen(advice.text));
    return CAROM_OK;
}

size_t carom_thing_count(const carom_machine *machine)
{
    return machine ? (size_t)thing_count(machine->tally) : 0;
}

carom_status carom_get_thing(const carom_machine *machine, size_t index, carom_thing *thing)
{
    if (!machine || !thing) {
        return refuse(machine ? "thing must not be NULL" : "machine must not be NULL");
    }
    if (index >= carom_thing_count(machine)) {
        carom_set_error_message("index is past the last thing");
        return CAROM_NOT_FOUND;
    }
    *thing = describe_thing(machine->tally, (int)index);
    return CAROM_OK;
}

const char *carom_thing_kind_name(carom_thing_kind kind)
{
    static const char *const NAMES[] = {"switch", "shot", "lamp", "group", "counter", "timer", "mode", "award"};
    return (unsigned)kind < COUNT_OF(NAMES) ? NAMES[kind] : NULL;
}
