#include "viewer/cue/calling.h"

bool calls_pocket(const carom_match *match)
{
    return match->def.game == CAROM_GAME_EIGHT_BALL && match->def.called_shots && !match->is_break;
}

bool calls_ball(const carom_match *match)
{
    return calls_pocket(match) || match->colour_is_on || match->free_ball;
}

static bool may_call(const carom_match *match, int ball)
{
    carom_ball_set allowed = match->free_ball ? match->on_table : carom_balls_on(match);
    return ball > 0 && ball < CAROM_MATCH_BALLS && (allowed >> ball & 1);
}

/* The one that the aim line meets, or else the one that lies most nearly ahead. */
static int ball_in_line(const viewer *self)
{
    const cue_turn *turn = turn_of(self);
    const carom_match *match = &contest_of(self)->match;
    int best = index_of_ball(match, self->line.world, turn->paths.object_ball);
    if (may_call(match, best)) {
        return best;
    }
    double straightest = -INFINITY;
    for (int ball = 0; ball < CAROM_MATCH_BALLS; ball++) {
        double cosine =
            dot(direction_of(towards(turn->cue.position, match->positions[ball])), heading(turn->strike.aim));
        if (may_call(match, ball) && cosine > straightest) {
            straightest = cosine;
            best = ball;
        }
    }
    return best;
}

/* The one in which the ball's path ends, or else the one for which it sets off. */
static int pocket_in_line(const viewer *self, int ball)
{
    const cue_turn *turn = turn_of(self);
    const carom_match *match = &contest_of(self)->match;
    const ball_path *path = &turn->paths.object;
    size_t count = turn->paths.object_ball == id_of_ball(match, self->line.world, ball) ? path->count : 0;
    bool drops = count > 0 && path->points[count - 1].event == CAROM_EVENT_POCKET;
    point way = towards(turn->cue.position, match->positions[ball]);
    for (size_t i = count; i-- > 0;) {
        way = length_of(path->points[i].velocity) > 0 ? path->points[i].velocity : way;
    }
    int best = 0;
    double best_fit = -INFINITY;
    for (int pocket = 0; pocket < CAROM_MATCH_POCKETS; pocket++) {
        point mouth = carom_pocket_position(match, pocket);
        double fit = drops ? -distance(path->points[count - 1].position, mouth)
                           : dot(way, direction_of(towards(match->positions[ball], mouth)));
        if (fit > best_fit) {
            best_fit = fit;
            best = pocket;
        }
    }
    return best;
}

carom_call present_call(const viewer *self)
{
    const cue_turn *turn = turn_of(self);
    const contest *duel = contest_of(self);
    const carom_match *match = &duel->match;
    carom_call call = carom_move_defaults().call;
    if (!is_match(duel) || !turn->is_ready) {
        return duel->is_shooting ? duel->call : turn->waits_for == WAIT_AIMING ? turn->plan.move.call : call;
    }
    const own_call *own = follows_hint(turn) && turn->takes_hinted_call ? &turn->hinted_call : &turn->said;
    call.push_out = own->call.push_out && match->may_push_out;
    if (calls_ball(match) && !(own->is_safety && calls_pocket(match))) {
        call.ball = may_call(match, own->call.ball) ? own->call.ball : ball_in_line(self);
    }
    if (calls_pocket(match) && call.ball != CAROM_NONE) {
        call.pocket = carom_pocket_name(own->call.pocket) ? own->call.pocket : pocket_in_line(self, call.ball);
    }
    return call;
}

void call_next_ball(viewer *self)
{
    int ball = present_call(self).ball;
    own_call *own = call_to_change(turn_of(self));
    for (int step = 1; step <= CAROM_MATCH_BALLS; step++) {
        if (may_call(&contest_of(self)->match, (ball + step) % CAROM_MATCH_BALLS)) {
            own->call.ball = (ball + step) % CAROM_MATCH_BALLS;
            own->is_safety = false;
            return;
        }
    }
}

void call_next_pocket(viewer *self)
{
    int pocket = present_call(self).pocket;
    own_call *own = call_to_change(turn_of(self));
    own->call.pocket = own->is_safety ? CAROM_NONE : (pocket + 1) % CAROM_MATCH_POCKETS;
    own->is_safety = false;
}
