#include "viewer/cue/rival.h"

#include "viewer/cue/moves.h"
#include "viewer/cue/stick.h"
#include "viewer/cue/thinking.h"

/* Real seconds. */
#define READING_TIME 0.5 /* for which it at least seems to think, so that the last verdict can be read */
#define FOUL_READING_TIME 1.6
#define SWING_TIME 0.6
#define BACKSWING_TIME 0.5

static carom_player_def rival_of(const contest *duel)
{
    carom_player_def def = carom_player_defaults(duel->level);
    def.seed = duel->match.def.seed;
    return def;
}

void rival_begin(viewer *self)
{
    turn_of(self)->waits_for = WAIT_RIVAL;
    turn_of(self)->waited = 0;
    turn_of(self)->room = (cue_room){0, INFINITY};
}

/* After a failure, whose cause is on show, Play tries again. */
static void pause_unless(viewer *self, bool went_well)
{
    if (!went_well) {
        rival_begin(self);
        self->moving = MOTION_PAUSED;
    }
}

static void act_on_plan(viewer *self)
{
    cue_turn *turn = turn_of(self);
    const carom_move *move = &turn->plan.move;
    turn->waits_for = WAIT_AIMING;
    turn->waited = 0;
    turn->gripped = turn->strike;
    if (move->choice != CAROM_CHOICE_NONE) {
        pause_unless(self, make_choice(self, move->choice));
    } else if (move->places) {
        pause_unless(self, move_cue_ball(self, move->place));
    }
}

static double eased(double share)
{
    share = within(share, 0, 1);
    return share * share * (3 - 2 * share);
}

/* The errors of its hand follow from the game alone, so Undo does not draw them again. */
static void aim_and_strike(viewer *self)
{
    cue_turn *turn = turn_of(self);
    const cue_tally *tally = self->line.tally;
    const contest *duel = &tally->contest;
    const carom_move *move = &turn->plan.move;
    double swing = remainder(move->strike.aim - turn->gripped.aim, FULL_TURN);
    turn->strike = move->strike;
    turn->strike.aim = remainder(move->strike.aim - swing * (1 - eased(turn->waited / SWING_TIME)), FULL_TURN);
    turn->strike.speed = fmin(turn->strike.speed, turn->top_speed);
    turn->pull = 0.6 * FULL_PULL * power_of(turn) * eased((turn->waited - SWING_TIME) / BACKSWING_TIME);
    if (turn->is_hurried || turn->waited >= SWING_TIME + BACKSWING_TIME) {
        uint64_t seed = duel->match.def.seed << 32 | (uint64_t)tally->shots;
        carom_strike played = carom_add_noise(&duel->match, &move->strike, rival_of(duel).noise, seed);
        turn->strike.aim = remainder(played.aim, FULL_TURN);
        pause_unless(self, make_stroke(self, move->call, played));
    }
}

bool rival_is_busy(const viewer *self)
{
    const cue_turn *turn = turn_of(self);
    return rival_is_at_table(turn) && self->moving == MOTION_PLAYING && !turn->shows_menu && !self->rewinding;
}

void rival_update(viewer *self, double elapsed)
{
    cue_turn *turn = turn_of(self);
    const contest *duel = contest_of(self);
    /* A frame of no length comes in the midst of an undo or an opening. */
    if (!rival_is_busy(self) || elapsed == 0) {
        return;
    }
    turn->waited += elapsed;
    if (turn->waits_for == WAIT_RIVAL) {
        turn->waits_for = WAIT_THINKING;
        pause_unless(self, begin_thinking(self, rival_of(duel), &duel->match));
    } else if (turn->waits_for == WAIT_THINKING) {
        carom_status status = think_on(self, elapsed, &turn->plan);
        turn->waits_for = status == CAROM_OK ? WAIT_READING : WAIT_THINKING;
        pause_unless(self, status == CAROM_OK || status == CAROM_NOT_FOUND);
    } else if (turn->waits_for == WAIT_AIMING) {
        aim_and_strike(self);
    } else if (turn->is_hurried || turn->waited >= (duel->stroke.foul ? FOUL_READING_TIME : READING_TIME)) {
        act_on_plan(self);
    }
}
