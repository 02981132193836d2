#include "viewer/cue/play.h"

#include "games/base/scramble.h"
#include "games/cue/contest_edits.h"
#include "games/cue/placing.h"
#include "games/cue/saved_contest.h"
#include "games/golf/caddie.h"
#include "games/golf/putt.h"
#include "viewer/cue/calling.h"
#include "viewer/cue/moves.h"
#include "viewer/cue/rival.h"
#include "viewer/cue/thinking.h"
#include "viewer/editing.h"
#include "viewer/layout.h"
#include "viewer/memory.h"
#include "viewer/messages.h"
#include "viewer/playback.h"
#include "viewer/undo.h"

#define FOLLOW_THROUGH 0.5 /* real seconds after a shot, in which the cue still moves */
#define HITS_SHOWN 4       /* of the cue ball, in the preview */
#define THREE_CUSHION_HITS_SHOWN 8
#define SECONDS_SHOWN 12
#define CHIP_ELEVATION (50 * DEGREE) /* with which a chip is first set up */
#define CHIP_POWER 0.85
#define COURSE_PAUSE 1.5 /* seconds for which the view stays at a ball that has left the course */

/* m/s, which the cue reaches in a match, as the computer's does. */
#define HARDEST_POOL_STROKE 9.0
#define HARDEST_STROKE 5.0

static void aim_afresh(viewer *self)
{
    cue_turn *turn = turn_of(self);
    const cue_tally *tally = self->line.tally;
    const cue_variant *variant = &CUE_VARIANTS[tally->kind];
    const sample *seen = &self->artist.now;
    point target =
        obvious_target(tally, self->line.world, &turn->cue, &seen->balls, seen->count, middle_of(self->label.subject));
    turn->strike = carom_strike_defaults();
    set_aim(turn, atan2(target.y - turn->cue.position.y, target.x - turn->cue.position.x));
    bool is_break = is_match(&tally->contest) ? tally->contest.match.is_break : tally->shots == 0;
    set_power(turn, is_break ? variant->first_power : variant->usual_power);
    if (turn->may_chip) {
        set_elevation(turn, CHIP_ELEVATION);
        set_power(turn, CHIP_POWER);
    }
}

static void fit_cue(viewer *self)
{
    cue_turn *turn = turn_of(self);
    const cue_tally *tally = self->line.tally;
    turn->room = room_for_cue(tally->kind, self->line.world, tally->cue, &turn->strike);
}

/* Sets up a strike that was played or found. A cue that was raised only to fit comes down again with another aim. */
static void take_up_strike(viewer *self, carom_strike strike)
{
    cue_turn *turn = turn_of(self);
    restore_strike(turn, strike);
    fit_cue(self);
    turn->strike.elevation = turn->strike.elevation > turn->room.least_elevation ? turn->strike.elevation : 0;
}

static void note_best(viewer *self)
{
    const cue_tally *tally = self->line.tally;
    double score = score_for_best(tally, self->line.world);
    /* Of a number and a NaN, these give the number. */
    self->best = counts_points(tally->kind) ? fmax(self->best, score) : fmin(self->best, score);
}

static void set_top_speed(viewer *self)
{
    cue_turn *turn = turn_of(self);
    const cue_tally *tally = self->line.tally;
    double in_match = tally->kind == CUE_POOL || tally->kind == CUE_NINE_BALL ? HARDEST_POOL_STROKE : HARDEST_STROKE;
    turn->top_speed =
        fmax(cue_top_speed(tally->kind, self->line.world, turn->play), is_match(&tally->contest) ? in_match : 0);
}

static void begin_match_turn(viewer *self)
{
    cue_turn *turn = turn_of(self);
    const cue_tally *tally = self->line.tally;
    const contest *duel = &tally->contest;
    game_editor editor = viewer_editor(self);
    bool is_settled = settle_contest(&editor);
    timeline_settle(&self->line);
    turn->since_shot = FOLLOW_THROUGH;
    turn->said = (own_call){carom_move_defaults().call, false};
    if (tally->cue != CAROM_NO_ID && carom_get_ball(self->line.world, tally->cue, &turn->cue) == CAROM_OK) {
        turn->tip_limit = cue_tip_limit(tally->kind, self->line.world, &turn->cue);
        aim_afresh(self);
    }
    if (!is_settled || duel->match.phase == CAROM_PHASE_OVER) {
        turn->is_over = true;
    } else if (is_computer(duel, duel->match.player)) {
        rival_begin(self);
    } else if (duel->opponent == OPPONENT_LINK && turn->has_moved[!duel->match.player]) {
        turn->waits_for = WAIT_SENDING;
    } else if (duel->match.phase == CAROM_PHASE_CHOOSE) {
        turn->waits_for = WAIT_CHOICE;
    } else {
        turn->is_ready = true;
    }
}

static void begin_turn(viewer *self)
{
    cue_turn *turn = turn_of(self);
    const cue_tally *tally = self->line.tally;
    set_top_speed(self);
    if (is_match(&tally->contest)) {
        begin_match_turn(self);
        return;
    }
    game_editor editor = viewer_editor(self);
    int hole = tally->golf.hole;
    return_balls(&editor, turn->play);
    if (tally->golf.hole != hole) {
        viewer_fit(self);
    }
    if (turn->has_shot) {
        note_best(self);
    }
    turn->is_over = is_cleared(tally, self->line.world) || tally->cue == CAROM_NO_ID ||
                    carom_get_ball(self->line.world, tally->cue, &turn->cue) != CAROM_OK;
    if (!turn->is_over) {
        /* The strike will first settle the timeline, so the preview must start from a settled one too. */
        timeline_settle(&self->line);
        turn->tip_limit = cue_tip_limit(tally->kind, self->line.world, &turn->cue);
        golf_hole in_play;
        turn->may_chip = find_hole_in_play(tally, self->line.world, &in_play) &&
                         may_chip_from(self->line.world, &in_play, turn->cue.position);
        turn->is_ready = true;
        aim_afresh(self);
    }
}

static bool have_sunk(const viewer *self)
{
    const cue_tally *tally = self->line.tally;
    double wait = is_on_course(tally, self->line.world) ? COURSE_PAUSE : SINKING_SECONDS;
    return carom_time(self->line.world) >= tally->last_pot_time + wait;
}

static bool is_waiting(const viewer *self)
{
    const cue_tally *tally = self->line.tally;
    return self->artist.has_table && !viewer_is_replaying(self) && !self->rewinding &&
           balls_are_still(self->line.world) && have_sunk(self) &&
           !(tally->kind == CUE_MINIGOLF && strokes_are_used_up(&tally->golf, self->line.world));
}

void turn_start(viewer *self)
{
    cue_turn *turn = turn_of(self);
    const cue_tally *tally = self->line.tally;
    turn->play = tally->table.is_framed ? tally->table.play : self->label.subject;
    set_top_speed(self);
    turn->said.call = carom_move_defaults().call;
    turn->strike = carom_strike_defaults();
    turn->since_shot = FOLLOW_THROUGH;
    turn->still_time = carom_time(self->line.world);
}

/* The shot that Undo has just taken back, or NULL. It is among the edits that Redo would bring back. */
static const carom_strike *undone_shot(const viewer *self)
{
    const edit_list *later = self->redoable.count > 0 ? &LAST(self->redoable).line.edits : NULL;
    size_t index = self->line.edits.count;
    bool follows_call = later && later->count > index + 1 && later->items[index].action.type == CAROM_ACTION_SET_WALL &&
                        !later->items[index + 1].begins_deed;
    const edit *next = later && later->count > index ? &later->items[index + follows_call] : NULL;
    return next && next->action.type == CAROM_ACTION_STRIKE && next->action.time == carom_time(self->line.world)
               ? &next->strike
               : NULL;
}

void turn_rewound(viewer *self)
{
    cue_turn *turn = turn_of(self);
    carom_strike prepared = turn->strike;
    own_call said = turn->said;
    point prepared_at = turn->cue.position;
    end_turn(turn);
    turn->shows_menu = false;
    turn->since_shot = FOLLOW_THROUGH;
    turn->button_wait = 0;
    turn->still_time = carom_time(self->line.world);
    turn->keys_seen = 0;
    turn->is_hurried = false;
    if (is_waiting(self)) {
        begin_turn(self);
    }
    const carom_strike *undone = undone_shot(self);
    if (turn->is_ready && (undone || distance(prepared_at, turn->cue.position) == 0)) {
        take_up_strike(self, undone ? *undone : prepared);
        turn->said = distance(prepared_at, turn->cue.position) == 0 ? said : turn->said;
    }
}

static const saved_field OWN_CALL_FIELDS[] = {
    SAVED_STRUCTS(own_call, call, carom_call, CALL_FIELDS),
    SAVED_BOOLS(own_call, is_safety),
    {0},
};

const saved_field TURN_FIELDS[] = {
    SAVED_BOOLS(cue_turn, is_ready),
    SAVED_STRUCTS(cue_turn, strike, carom_strike, STRIKE_FIELDS),
    SAVED_BOOLS(cue_turn, is_placing),
    SAVED_DOUBLES(cue_turn, place),
    SAVED_STRUCTS(cue_turn, said, own_call, OWN_CALL_FIELDS),
    {0},
};

void turn_resumed(viewer *self, const void *saved)
{
    const cue_turn *was = saved;
    cue_turn *turn = turn_of(self);
    if (!was->is_ready || !turn->is_ready) {
        return;
    }
    restore_strike(turn, was->strike);
    turn->said = was->said;
    if (was->is_placing && isfinite(length_of(was->place))) {
        turn_lift_ball(self);
        turn_carry_ball(self, was->place);
    }
}

/* In a match the computer's plan is the hint, with its place for the ball and its call. */
static void take_up_plan(viewer *self)
{
    cue_turn *turn = turn_of(self);
    carom_move move = turn->plan.move;
    if (move.choice == CAROM_CHOICE_NONE) {
        if (move.places && distance(move.place, turn->cue.position) > 0) {
            move_cue_ball(self, move.place);
        }
        move.strike.aim = remainder(move.strike.aim, FULL_TURN);
        move.strike.speed = fmin(move.strike.speed, turn->top_speed);
        take_up_strike(self, move.strike);
        turn->gripped = turn->hinted = turn->strike;
        turn->hinted_call = (own_call){move.call, move.call.ball == CAROM_NONE};
        turn->takes_hinted_call = true;
    }
    turn->search.stage = HINT_DONE;
}

static void consult(viewer *self, double elapsed)
{
    cue_turn *turn = turn_of(self);
    carom_status status = think_on(self, elapsed, &turn->plan);
    carom_move *move = &turn->plan.move;
    if (status == CAROM_OK && is_match(contest_of(self))) {
        take_up_plan(self);
    } else if (status == CAROM_OK) {
        move->strike.aim = remainder(move->strike.aim, FULL_TURN);
        viewer_check(self, hint_consider(&turn->search, self->line.world,
                                         move->choice == CAROM_CHOICE_NONE ? &move->strike : NULL));
    } else if (status != CAROM_NOT_FOUND) {
        turn->search.stage = HINT_NONE;
    }
}

static void search_on(viewer *self, double elapsed)
{
    cue_turn *turn = turn_of(self);
    if (turn->search.stage == HINT_CONSULTING) {
        consult(self, elapsed);
        return;
    }
    double deadline = self->clock() + thinking_time(elapsed);
    while (viewer_check(self, hint_step(&turn->search, self->line.world)) && hint_is_searching(&turn->search) &&
           self->clock() < deadline) {
    }
    if (turn->search.stage == HINT_DONE) {
        take_up_strike(self, turn->search.best.strike);
        turn->gripped = turn->hinted = turn->strike;
    }
}

/* A drag may yet be called off, which brings back the strike of a hint that has been found. */
static bool hint_is_stale(const viewer *self)
{
    const cue_turn *turn = turn_of(self);
    bool walls_have_moved = carom_time(self->line.world) != turn->hint_time && !carom_at_rest(self->line.world);
    return walls_have_moved || (!follows_hint(turn) && (turn->held == GRIP_NONE || hint_is_searching(&turn->search)));
}

static void watch_golf_ball(viewer *self)
{
    cue_turn *turn = turn_of(self);
    const cue_tally *tally = self->line.tally;
    double now = carom_time(self->line.world);
    bool is_still = balls_are_still(self->line.world);
    turn->still_time = is_still || viewer_is_replaying(self) ? now : turn->still_time;
    if (tally->kind == CUE_MINIGOLF && !viewer_is_replaying(self) && !self->rewinding) {
        game_editor editor = viewer_editor(self);
        pick_up_if_due(&editor, &tally->golf, tally->cue, is_still, now - turn->still_time);
    }
}

/* On a course only the walls of the hole in play count. */
static bool walls_move(const viewer *self)
{
    golf_hole hole;
    return find_hole_in_play(self->line.tally, self->line.world, &hole) ? hole_moves(self->line.world, &hole)
                                                                        : !carom_at_rest(self->line.world);
}

/* A putt on a course is shown to its end. */
static void look_ahead(viewer *self)
{
    cue_turn *turn = turn_of(self);
    const cue_tally *tally = self->line.tally;
    golf_hole hole;
    bool is_putt = find_hole_in_play(tally, self->line.world, &hole);
    size_t hits = tally->kind == CUE_THREE_CUSHION ? THREE_CUSHION_HITS_SHOWN : HITS_SHOWN;
    fit_cue(self);
    carom_strike strike = played_strike(turn);
    preview_strike(&turn->paths, self->line.world, tally->cue, &strike, is_putt ? 0 : hits,
                   is_putt ? LONGEST_PUTT : SECONDS_SHOWN);
    if (is_putt) {
        end_at_fence(&turn->paths, self->line.world, &hole);
    }
    turn->preview_is_stale = false;
}

unsigned turn_update(viewer *self, double elapsed)
{
    cue_turn *turn = turn_of(self);
    const cue_tally *tally = self->line.tally;
    turn->since_shot += elapsed;
    turn->button_wait = fmax(0, turn->button_wait - elapsed);
    if ((turn->is_ready || turn->waits_for != WAIT_NONE) && !balls_are_still(self->line.world)) {
        end_turn(turn);
    }
    watch_golf_ball(self);
    rival_update(self, elapsed);
    if (!has_begun(turn) && is_waiting(self)) {
        begin_turn(self);
        turn->button_wait = tally->shots > 0 ? BUTTON_WAIT : 0;
    }
    if (hint_is_stale(self)) {
        turn->search.stage = HINT_NONE;
    }
    if (hint_is_searching(&turn->search)) {
        search_on(self, elapsed);
    }
    /* Time stands still between shots. Where walls move it runs on, so that the player can pick the moment; but a hint
     * holds only for the moment at which it was asked for. */
    bool holds = has_begun(turn) && (!walls_move(self) || turn->search.stage != HINT_NONE);
    if (turn->is_ready && (turn->preview_is_stale || !holds)) {
        look_ahead(self);
    }
    bool is_busy = hint_is_searching(&turn->search) || turn->since_shot < FOLLOW_THROUGH || turn->button_wait > 0 ||
                   rival_is_busy(self);
    /* A ball may spin on the spot for many seconds, which are hurried through. */
    bool only_spins = self->artist.now.typical_speed == 0 && !balls_are_still(self->line.world) && have_sunk(self);
    return (holds ? GAME_HOLDS_TIME : 0U) | (is_busy ? GAME_IS_BUSY : 0U) | (only_spins ? GAME_HURRIES : 0U);
}

void turn_catch_up(viewer *self)
{
    update_game(self, 0);
}

void turn_shoot(viewer *self)
{
    cue_turn *turn = turn_of(self);
    if (turn->is_ready && !turn->is_placing && balls_are_still(self->line.world)) {
        (is_match(contest_of(self)) ? look_ahead : fit_cue)(self); /* a call follows the aim line */
        make_stroke(self, present_call(self), played_strike(turn));
    }
}

void turn_new_game(viewer *self, contest_terms terms, int breaker)
{
    cue_turn *turn = turn_of(self);
    bool was_untouched = self->line.edits.count == 0 && !self->line.origin;
    terms.def.breaker = breaker;
    terms.def.seed = (uint64_t)scrambled((uint64_t)(1e3 * self->clock()) + self->changes);
    turn->shows_menu = false;
    viewer_reset(self);
    self->moving = MOTION_PLAYING;
    turn->has_moved[0] = turn->has_moved[1] = false;
    if (terms.opponent != OPPONENT_NONE && !viewer_is_replaying(self)) {
        /* One Undo takes back both the reset and the rack. */
        if (was_untouched) {
            viewer_remember(self);
        }
        game_editor editor = viewer_editor(self);
        begin_contest(&editor, terms);
        end_turn(turn);
        turn_catch_up(self);
    } else if (turn->is_ready) {
        aim_afresh(self);
    }
}

void turn_restart(viewer *self)
{
    const contest *duel = contest_of(self);
    turn_new_game(self, (contest_terms){duel->opponent, duel->level, duel->match.def},
                  duel->match.def.breaker != (duel->match.phase == CAROM_PHASE_OVER));
}

/* It allows for a champion's errors, and thinks only as long as a club player, so that it comes soon. */
static carom_player_def adviser(void)
{
    carom_player_def def = carom_player_defaults(CAROM_LEVEL_CHAMPION);
    def.budget = carom_player_defaults(CAROM_LEVEL_CLUB).budget;
    return def;
}

void turn_ask_hint(viewer *self)
{
    cue_turn *turn = turn_of(self);
    const cue_tally *tally = self->line.tally;
    turn_drop_ball(self);
    if (!(turn->is_ready || turn->waits_for == WAIT_CHOICE) || self->line.seeker) {
        return;
    }
    timeline_settle(&self->line);
    turn->hinted = turn->strike;
    turn->hint_time = carom_time(self->line.world);
    turn->takes_hinted_call = false;
    carom_match match = tally->contest.match;
    bool consults =
        is_match(&tally->contest) ||
        (viewer_check(self, hint_begin(&turn->search, self->line.world, tally, turn->top_speed, turn->tip_limit)) &&
         practice_as_match(tally, self->line.world, &match));
    if (consults) {
        turn->search.stage = begin_thinking(self, adviser(), &match) ? HINT_CONSULTING : HINT_NONE;
    }
    update_game(self, 0); /* so that time stands still from now, and not from the next frame */
}

bool may_lift_ball(const viewer *self)
{
    const cue_tally *tally = self->line.tally;
    return is_match(&tally->contest) ? tally->in_hand : !is_on_course(tally, self->line.world);
}

void turn_lift_ball(viewer *self)
{
    cue_turn *turn = turn_of(self);
    if (turn->is_ready && !turn->is_placing && may_lift_ball(self)) {
        turn->is_placing = true;
        turn->place = turn->cue.position;
        turn->search.stage = HINT_NONE;
    }
}

void turn_carry_ball(viewer *self, point wanted)
{
    cue_turn *turn = turn_of(self);
    const cue_tally *tally = self->line.tally;
    game_editor editor = viewer_editor(self);
    if (turn->is_placing && is_match(&tally->contest)) {
        find_place_in_hand(&editor, wanted, &turn->place);
    } else if (turn->is_placing) {
        find_place(&editor, turn->play, tally->cue, turn->cue.radius, wanted, &turn->place);
    }
}

void turn_drop_ball(viewer *self)
{
    cue_turn *turn = turn_of(self);
    if (!turn->is_placing) {
        return;
    }
    turn->is_placing = false;
    if (distance(turn->place, turn->cue.position) > 0 && move_cue_ball(self, turn->place)) {
        aim_afresh(self);
    }
}
