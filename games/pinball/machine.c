#include "games/pinball/machine.h"

#include "games/pinball/switches.h"

#include <stdlib.h>

#define BEATS 8.0       /* times in a second at which the machine acts */
#define KICKER_HOLD 1.0 /* seconds for which a lock, or a kicker with no delay, holds a ball that is not kept */

static carom_part_def part_at(const game_editor *editor, int index)
{
    const pinball_tally *tally = editor->tally;
    carom_part_def part;
    bool is_there = carom_get_part(editor->world, tally->table.fixtures[index].id, &part) == CAROM_OK;
    return is_there ? part : carom_part_defaults(CAROM_PART_NONE);
}

static void work_part(const game_editor *editor, int index, carom_action_type type)
{
    const pinball_tally *tally = editor->tally;
    apply_edit(editor, edit_of(type, tally->table.fixtures[index].id));
}

void hold_fixture(const game_editor *editor, int index, bool held)
{
    carom_part_def part = part_at(editor, index);
    if (part.type != CAROM_PART_NONE && part.pressed != held) {
        work_part(editor, index, held ? CAROM_ACTION_PRESS : CAROM_ACTION_RELEASE);
    }
}

void hold_button(const game_editor *editor, role kind, bool held)
{
    const pinball_tally *tally = editor->tally;
    for (int i = 0; i < tally->table.count; i++) {
        if (tally->table.fixtures[i].kind == kind) {
            hold_fixture(editor, i, held);
        }
    }
}

void nudge_cabinet(const game_editor *editor, point direction)
{
    carom_playfield_def field;
    if (carom_get_playfield(editor->world, &field) == CAROM_OK) {
        edit change = edit_of(CAROM_ACTION_NUDGE, CAROM_NO_ID);
        change.action.nudge = direction;
        apply_edit(editor, change);
    }
}

static void serve(const game_editor *editor, uint64_t mark)
{
    const pinball_tally *tally = editor->tally;
    carom_playfield_def field;
    bool opens = mark != 0;
    if (tally->in_play == 0 && carom_get_playfield(editor->world, &field) == CAROM_OK &&
        (field.tilted || (opens && field.sway > 0))) {
        apply_edit(editor, edit_of(CAROM_ACTION_CLEAR_TILT, CAROM_NO_ID));
    }
    edit change = edit_of(CAROM_ACTION_ADD_BALL, CAROM_NO_ID);
    change.ball = tally->table.ball;
    change.ball.user_data = mark;
    apply_edit(editor, change);
}

void start_game(const game_editor *editor, bool is_demo)
{
    start_game_for(editor, is_demo, 1);
}

void start_game_for(const game_editor *editor, bool is_demo, int players)
{
    carom_ball_arrays arrays = carom_ball_arrays_defaults();
    size_t count = 0;
    arrays.capacity = carom_ball_count(editor->world);
    arrays.ids = calloc(arrays.capacity + 1, sizeof *arrays.ids);
    if (arrays.ids && carom_read_balls(editor->world, &arrays, &count) == CAROM_OK) {
        for (size_t i = 0; i < count; i++) {
            apply_edit(editor, edit_of(CAROM_ACTION_REMOVE_BALL, arrays.ids[i]));
        }
        hold_button(editor, ROLE_PLUNGER, false);
        serve(editor, (is_demo ? OPENS_DEMO : OPENS_GAME) + ANOTHER_PLAYER * (uint64_t)(players - 1));
    }
    free(arrays.ids);
}

static bool has_room_to_serve(const pinball_tally *tally, const carom_world *world)
{
    const carom_ball_def *ball = &tally->table.ball;
    ball_survey balls;
    survey_balls(&balls, world);
    for (size_t i = 0; i < balls.count; i++) {
        if (distance(balls.positions[i], ball->position) < SERVING_ROOM * ball->radius) {
            return false;
        }
    }
    return true;
}

static void tend_fixture(const game_editor *editor, int index, double now)
{
    const pinball_tally *tally = editor->tally;
    const part_tally *own = &tally->parts[index];
    role kind = tally->table.fixtures[index].kind;
    if (kind == ROLE_TARGET && own->is_on && now >= tally->raise_time) {
        hold_fixture(editor, index, true);
    } else if ((kind == ROLE_KICKER || kind == ROLE_LOCK) && now >= own->time + KICKER_HOLD) {
        carom_part_def holder = part_at(editor, index);
        if (balls_in(&holder) > own->kept && holder.delay == 0) {
            work_part(editor, index, CAROM_ACTION_PRESS);
        }
    } else if (kind == ROLE_PLUNGER && tally->ball.launches_itself) {
        carom_part_def plunger = part_at(editor, index);
        if (plunger.travel == 1 || (plunger.travel == 0 && plunger_is_loaded(tally, editor->world))) {
            hold_fixture(editor, index, plunger.travel == 0);
        }
    }
}

/* Raises the targets of a switch whose `reset` is due. */
static void tend_bank(const game_editor *editor, int index, double now)
{
    const pinball_tally *tally = editor->tally;
    const rule_thing *bank = &tally->rules.things[index];
    bool is_due = bank->kind == CAROM_THING_SWITCH && bank->seconds > 0 && bank_is_down(tally, index);
    for (int wire = 0; is_due && wire < bank->wiring.wire_count; wire++) {
        is_due = now >= tally->parts[wired_fixture(tally, bank, wire)].time + bank->seconds;
    }
    for (int wire = 0; is_due && wire < bank->wiring.wire_count; wire++) {
        hold_fixture(editor, wired_fixture(tally, bank, wire), true);
    }
}

double work_wishes(const game_editor *editor, double alarm)
{
    const pinball_tally *tally = editor->tally;
    double now = carom_time(editor->world);
    for (int i = 0; i < tally->table.count && tally->rules.works_parts; i++) {
        const part_tally *part = &tally->parts[i];
        if ((part->wish != WISH_NOTHING || now >= part->release_time) && part_at(editor, i).type != CAROM_PART_NONE) {
            work_part(editor, i, part->wish == WISH_PRESS ? CAROM_ACTION_PRESS : CAROM_ACTION_RELEASE);
        }
        alarm = part->release_time > now ? fmin(alarm, part->release_time) : alarm;
    }
    return tally->rules.works_parts ? fmin(alarm, next_expiry(tally)) : alarm;
}

double run_machine(const game_editor *editor)
{
    const pinball_tally *tally = editor->tally;
    double now = carom_time(editor->world);
    double beat = floor(now * BEATS) / BEATS;
    if (now == beat) {
        for (int i = 0; i < tally->table.count; i++) {
            tend_fixture(editor, i, now);
        }
        for (int i = 0; i < tally->rules.thing_count; i++) {
            tend_bank(editor, i, now);
        }
        if (tally->owed > 0 && now >= tally->serve_time && has_room_to_serve(tally, editor->world)) {
            serve(editor, 0);
        }
    }
    return work_wishes(editor, beat + 1 / BEATS);
}
