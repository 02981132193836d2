#include "games/pinball/machine.h"

#include <stdlib.h>

#define BEATS 8.0       /* times in a second at which the machine acts */
#define KICKER_HOLD 1.0 /* seconds for which a kicker with no delay of its own holds a ball */
#define SERVING_ROOM 6  /* radii round the place of a new ball, which cover a plunger's stroke */
#define STILL_SPEED 20  /* radii a second, below which a ball counts as lying on the plunger */
#define LOADED_GAP 0.25 /* radii that it may be ahead of where it is served */

void survey_balls(ball_survey *balls, const carom_world *world)
{
    carom_ball_arrays arrays = carom_ball_arrays_defaults();
    arrays.capacity = MOST_BALLS_SEEN;
    arrays.positions = balls->positions;
    arrays.velocities = balls->velocities;
    if (carom_ball_count(world) > MOST_BALLS_SEEN || carom_read_balls(world, &arrays, &balls->count) != CAROM_OK) {
        balls->count = 0;
    }
}

static carom_part_def part_at(const game_editor *editor, int index)
{
    const pinball_tally *tally = editor->tally;
    carom_part_def part;
    bool is_there = carom_get_part(editor->world, tally->table.fixtures[index].id, &part) == CAROM_OK;
    return is_there ? part : carom_part_defaults(CAROM_PART_NONE);
}

bool plunger_is_loaded(const pinball_tally *tally, const carom_world *world)
{
    int index = nth_fixture(&tally->table, ROLE_PLUNGER, 0);
    if (index < 0) {
        return false;
    }
    const fixture *plunger = &tally->table.fixtures[index];
    double radius = tally->table.ball.radius;
    ball_survey balls;
    survey_balls(&balls, world);
    for (size_t i = 0; i < balls.count; i++) {
        point offset = towards(tally->table.ball.position, balls.positions[i]);
        double ahead = dot(offset, plunger->facing);
        if (ahead < LOADED_GAP * radius && ahead > -SERVING_ROOM * radius &&
            fabs(dot(offset, across(plunger->facing))) < plunger->size / 2 &&
            length_of(balls.velocities[i]) < STILL_SPEED * radius) {
            return true;
        }
    }
    return false;
}

bool waits_for_player(const pinball_tally *tally, const carom_world *world)
{
    return !tally->ball.launches_itself && plunger_is_loaded(tally, world);
}

double saver_time_left(const pinball_tally *tally, const carom_world *world)
{
    if (awaits_launch(tally) && plunger_is_loaded(tally, world)) {
        return INFINITY;
    }
    return tally->game.is_over ? 0 : fmax(0, tally->ball.saver_end - carom_time(world));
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
    carom_ball_arrays arrays = carom_ball_arrays_defaults();
    size_t count = 0;
    arrays.capacity = carom_ball_count(editor->world);
    arrays.ids = calloc(arrays.capacity + 1, sizeof *arrays.ids);
    if (arrays.ids && carom_read_balls(editor->world, &arrays, &count) == CAROM_OK) {
        for (size_t i = 0; i < count; i++) {
            apply_edit(editor, edit_of(CAROM_ACTION_REMOVE_BALL, arrays.ids[i]));
        }
        hold_button(editor, ROLE_PLUNGER, false);
        serve(editor, is_demo ? OPENS_DEMO : OPENS_GAME);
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
    role kind = tally->table.fixtures[index].kind;
    if (kind == ROLE_TARGET && tally->lamps[index].lit && now >= tally->raise_time) {
        hold_fixture(editor, index, true);
    } else if (kind == ROLE_KICKER && now >= tally->lamps[index].time + KICKER_HOLD) {
        carom_part_def kicker = part_at(editor, index);
        if (kicker.held != CAROM_NO_ID && kicker.delay == 0) {
            work_part(editor, index, CAROM_ACTION_PRESS);
        }
    } else if (kind == ROLE_PLUNGER && tally->ball.launches_itself) {
        carom_part_def plunger = part_at(editor, index);
        if (plunger.travel == 1 || (plunger.travel == 0 && plunger_is_loaded(tally, editor->world))) {
            hold_fixture(editor, index, plunger.travel == 0);
        }
    }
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
        if (tally->owed > 0 && now >= tally->serve_time && has_room_to_serve(tally, editor->world)) {
            serve(editor, 0);
        }
    }
    return beat + 1 / BEATS;
}
