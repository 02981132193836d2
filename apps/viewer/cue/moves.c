#include "viewer/cue/moves.h"

#include "games/cue/contest_edits.h"
#include "games/cue/placing.h"
#include "viewer/editing.h"
#include "viewer/watching.h"

static bool begin_move(viewer *self, edit change)
{
    const contest *duel = contest_of(self);
    int player = duel->match.player;
    if (!(is_computer(duel, player) ? viewer_edit : viewer_do_deed)(self, change)) {
        return false;
    }
    turn_of(self)->has_moved[0] = player == 0;
    turn_of(self)->has_moved[1] = player == 1;
    return true;
}

bool make_stroke(viewer *self, carom_call call, carom_strike strike)
{
    cue_turn *turn = turn_of(self);
    const cue_tally *tally = self->line.tally;
    edit change = edit_of(CAROM_ACTION_STRIKE, tally->cue);
    change.strike = strike;
    bool is_made =
        call.ball == CAROM_NONE && !call.push_out
            ? begin_move(self, change)
            : begin_move(self, declaration_edit(self->line.world, (declaration){DECLARE_CALL, .call = call})) &&
                  viewer_edit(self, change);
    if (is_made) {
        viewer_sound(self, (click){.loudness = 0.15 + 0.5 * power_of(turn), .pitch = 900});
        end_turn(turn);
        turn->since_shot = 0;
        turn->has_shot = true;
        self->moving = MOTION_PLAYING;
    }
    return is_made;
}

bool make_choice(viewer *self, carom_choice choice)
{
    bool is_made =
        begin_move(self, declaration_edit(self->line.world, (declaration){DECLARE_CHOICE, .choice = choice}));
    if (is_made) {
        end_turn(turn_of(self));
        self->moving = MOTION_PLAYING;
    }
    return is_made;
}

bool move_cue_ball(viewer *self, point place)
{
    const contest *duel = contest_of(self);
    edit change = cue_ball_move(self->line.tally, place);
    bool is_moved = (is_computer(duel, duel->match.player) ? viewer_edit : viewer_do_deed)(self, change);
    if (is_moved) {
        turn_of(self)->cue.position = place;
    }
    return is_moved;
}
