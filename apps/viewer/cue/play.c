#include "viewer/cue/play.h"

#include "games/cue/placing.h"
#include "viewer/cue/advice.h"
#include "viewer/editing.h"
#include "viewer/messages.h"
#include "viewer/playback.h"
#include "viewer/undo.h"
#include "viewer/watching.h"

#define HINT_SECONDS 0.008 /* of each frame, that go to the search for a hint */
#define HINT_SHARE 0.4     /* of a frame that is slow anyway, that goes to it */
#define FOLLOW_THROUGH 0.5 /* real seconds after a shot, in which the cue still moves */
#define HITS_SHOWN 4       /* of the cue ball, in the preview */
#define THREE_CUSHION_HITS_SHOWN 8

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
    set_power(turn, tally->shots == 0 ? variant->first_power : variant->usual_power);
}

static void begin_turn(viewer *self)
{
    cue_turn *turn = turn_of(self);
    const cue_tally *tally = self->line.tally;
    game_editor editor = viewer_editor(self);
    return_balls(&editor, turn->play, starting_world(&self->line));
    if (is_cleared(tally, self->line.world)) {
        turn->is_over = true;
        advise(turn, "%s in %d shot%s. R starts again, and Z takes a shot back.",
               tally->kind == CUE_MINIGOLF ? "Holed" : "Cleared", tally->shots, tally->shots == 1 ? "" : "s");
    } else if (tally->cue == CAROM_NO_ID || carom_get_ball(self->line.world, tally->cue, &turn->cue) != CAROM_OK) {
        turn->is_over = true;
        advise(turn, "This game needs a ball named \"" CUE_BALL_NAME "\".");
    } else {
        /* The strike will first settle the timeline, so the preview must start from a settled one too. */
        timeline_settle(&self->line);
        turn->tip_limit = cue_tip_limit(tally->kind, self->line.world, &turn->cue);
        turn->is_ready = true;
        aim_afresh(self);
        report_shot(self);
    }
}

static void end_turn(cue_turn *turn)
{
    turn->is_ready = turn->is_over = turn->is_placing = false;
    turn->search.stage = HINT_NONE;
    turn->held = GRIP_NONE;
    turn->advice[0] = '\0';
}

static bool have_sunk(const viewer *self)
{
    const cue_tally *tally = self->line.tally;
    return carom_time(self->line.world) >= tally->last_pot_time + SINKING_SECONDS;
}

static bool is_waiting(const viewer *self)
{
    return self->artist.has_table && !viewer_is_replaying(self) && !self->rewinding &&
           balls_are_still(self->line.world) && have_sunk(self);
}

void turn_start(viewer *self)
{
    cue_turn *turn = turn_of(self);
    const cue_tally *tally = self->line.tally;
    turn->play = tally->table.is_framed ? tally->table.play : self->label.subject;
    if (!self->artist.has_table) {
        advise(turn, "This game needs a scene with a \"table\".");
    }
    turn->top_speed = cue_top_speed(tally->kind, self->line.world, turn->play);
    turn->strike = carom_strike_defaults();
    turn->since_shot = FOLLOW_THROUGH;
}

void turn_rewound(viewer *self)
{
    cue_turn *turn = turn_of(self);
    end_turn(turn);
    turn->since_shot = FOLLOW_THROUGH;
    if (is_waiting(self)) {
        begin_turn(self);
        if (turn->is_ready && turn->undone.speed > 0) {
            turn->strike = turn->undone;
        }
    }
    turn->undone.speed = 0;
}

static void search_on(viewer *self, double seconds)
{
    cue_turn *turn = turn_of(self);
    double deadline = self->clock() + seconds;
    do {
        if (hint_step(&turn->search, self->line.world) != CAROM_OK) {
            advise(turn, "%s", carom_error_message());
        }
    } while (hint_is_searching(&turn->search) && self->clock() < deadline);
    if (turn->search.stage == HINT_DONE) {
        turn->strike = turn->search.best.strike;
        turn->preview_is_stale = true;
        report_hint(self);
    }
}

unsigned turn_update(viewer *self, double elapsed)
{
    cue_turn *turn = turn_of(self);
    const cue_tally *tally = self->line.tally;
    turn->since_shot += elapsed;
    if (turn->is_ready && !balls_are_still(self->line.world)) {
        end_turn(turn);
    }
    if (!turn->is_ready && !turn->is_over && is_waiting(self)) {
        begin_turn(self);
    }
    if (hint_is_searching(&turn->search)) {
        search_on(self, fmax(HINT_SECONDS, HINT_SHARE * elapsed));
    }
    /* Time stands still between shots. Where walls move it runs on, so that the player can pick the moment; but a hint
     * holds only for the moment at which it was asked for. */
    bool holds =
        (turn->is_ready || turn->is_over) && (carom_at_rest(self->line.world) || turn->search.stage != HINT_NONE);
    if (turn->is_ready && (turn->preview_is_stale || !holds)) {
        preview_strike(&turn->paths, self->line.world, tally->cue, &turn->strike,
                       tally->kind == CUE_THREE_CUSHION ? THREE_CUSHION_HITS_SHOWN : HITS_SHOWN);
        turn->preview_is_stale = false;
    }
    bool is_busy = hint_is_searching(&turn->search) || turn->since_shot < FOLLOW_THROUGH;
    /* A ball may spin on the spot for many seconds, which are hurried through. */
    bool only_spins = self->artist.now.typical_speed == 0 && !balls_are_still(self->line.world) && have_sunk(self);
    return (holds ? GAME_HOLDS_TIME : 0U) | (is_busy ? GAME_IS_BUSY : 0U) | (only_spins ? GAME_HURRIES : 0U);
}

void turn_shoot(viewer *self)
{
    cue_turn *turn = turn_of(self);
    const cue_tally *tally = self->line.tally;
    if (turn->is_placing) {
        turn_drop_ball(self);
        return;
    }
    edit change = edit_of(CAROM_ACTION_STRIKE, tally->cue);
    change.strike = turn->strike;
    if (turn->is_ready && balls_are_still(self->line.world) && viewer_edit(self, change)) {
        viewer_sound(self, (click){.loudness = 0.15 + 0.5 * power_of(turn), .pitch = 900});
        end_turn(turn);
        turn->since_shot = 0;
        self->moving = MOTION_PLAYING;
    }
}

void turn_restart(viewer *self)
{
    viewer_reset(self);
    self->moving = MOTION_PLAYING;
}

void turn_shoot_or_hurry(viewer *self)
{
    cue_turn *turn = turn_of(self);
    turn->is_hurried = !turn->is_ready && !turn->is_over && self->moving == MOTION_PLAYING;
    self->moving = MOTION_PLAYING;
    turn_shoot(self);
}

void turn_ask_hint(viewer *self)
{
    cue_turn *turn = turn_of(self);
    turn_drop_ball(self);
    if (turn->is_ready) {
        bool began =
            hint_begin(&turn->search, self->line.world, self->line.tally, turn->top_speed, turn->tip_limit) == CAROM_OK;
        advise(turn, "%s", began ? "Looking for a shot…" : carom_error_message());
    }
}

/* Goes back to before the last shot or placing. That also undoes the game's own edits since, such as putting balls
 * back. */
void turn_undo(viewer *self)
{
    const cue_tally *tally = self->line.tally;
    for (size_t i = self->line.edits.count; i-- > 0;) {
        const edit *change = &self->line.edits.items[i];
        bool is_shot = change->action.type == CAROM_ACTION_STRIKE;
        if (is_shot || (change->action.type == CAROM_ACTION_SET_BALL && tally->kind != CUE_CARROM)) {
            turn_of(self)->undone = change->strike;
            viewer_undo_to(self, i);
            return;
        }
    }
    viewer_say(self, "Nothing to undo");
}

void turn_lift_ball(viewer *self)
{
    cue_turn *turn = turn_of(self);
    if (turn->is_ready && !turn->is_placing) {
        turn->is_placing = true;
        turn->place = turn->cue.position;
        turn->search.stage = HINT_NONE;
        advise(turn, "Ball in hand: click where you want it, or move it with the arrow keys and press Space.");
    }
}

void turn_carry_ball(viewer *self, point wanted)
{
    cue_turn *turn = turn_of(self);
    const cue_tally *tally = self->line.tally;
    if (turn->is_placing) {
        game_editor editor = viewer_editor(self);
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
    game_editor editor = viewer_editor(self);
    if (distance(turn->place, turn->cue.position) > 0 && move_cue_ball(&editor, turn->place)) {
        turn->cue.position = turn->place;
        aim_afresh(self);
    }
    report_balls_on(self);
}
