#include "viewer/pinball/play.h"

#include "draw/text.h"
#include "games/pinball/rulebook.h"
#include "viewer/editing.h"
#include "viewer/high_scores.h"
#include "viewer/memory.h"
#include "viewer/messages.h"
#include "viewer/pinball/buttons.h"
#include "viewer/replay.h"
#include "viewer/undo.h"

#include <string.h>

#define LAST_LOOK 3.0 /* seconds after a game in which a tap does not start the next */

const saved_field PINBALL_STATE_FIELDS[] = {
    SAVED_BOOLS(pinball_state, is_human),
    SAVED_BOOLS(pinball_state, is_unranked),
    SAVED_DOUBLES(pinball_state, entered),
    {0},
};

static uint64_t total_score(const pinball_tally *tally)
{
    uint64_t total = 0;
    for (int player = 0; player < tally->game.players; player++) {
        total += score_of(tally, player);
    }
    return total;
}

/* A game that is wound back and ends again takes the place of its first ending. */
void keep_best_score(viewer *self)
{
    pinball_state *state = self->game_state;
    const pinball_tally *tally = self->line.tally;
    if (tally->game.is_demo || viewer_is_replaying(self)) {
        return;
    }
    state->is_unranked |= !state->is_human && total_score(tally) > state->own_score;
    state->own_score = total_score(tally);
    for (int player = 0; player < tally->game.players && !state->is_unranked; player++) {
        double score = (double)score_of(tally, player);
        self->best = score > 0 ? fmax(self->best, score) : self->best;
        if (tally->game.is_over && score != state->entered[player]) {
            enter_high_score(self, score, state->entered[player]);
            state->entered[player] = score;
        }
    }
}

/* On a timeline with no edits. Its first edit is a deed, which is what tells a game from the demo when it is saved. */
static void serve_first_ball(viewer *self)
{
    pinball_state *state = self->game_state;
    game_editor editor = viewer_editor(self);
    bool rewind_is_kept = self->rewind_is_kept; /* a rewind that is held at the start is still one step to undo */
    state->is_human = true;
    state->is_unranked = false;
    state->own_score = 0;
    memset(state->entered, 0, sizeof state->entered);
    state->heard_until = -INFINITY;
    self->deed_is_new = true;
    start_game_for(&editor, false, 1 + state->more_players);
    self->rewind_is_kept = rewind_is_kept;
}

void start_new_game(viewer *self)
{
    keep_best_score(self);
    if (self->line.edits.count == 0) {
        viewer_remember(self); /* as a reset does when there are some */
    }
    viewer_reset(self);
    if (carom_action_count(self->line.world) > 0) { /* the scene's own, which would play in place of the player */
        carom_cancel_actions(self->line.world);
        viewer_check(self, start_from_present(self));
    }
    if (self->line.edits.count == 0) { /* or else pinball_rewound() has served it */
        serve_first_ball(self);
    }
    self->moving = MOTION_PLAYING;
}

void add_player(viewer *self)
{
    pinball_state *state = self->game_state;
    const pinball_tally *tally = self->line.tally;
    state->more_players = (state->more_players + 1) % CAROM_MAX_PLAYERS;
    phrase players = phrase_of("%d player%s", 1 + state->more_players, state->more_players > 0 ? "s" : "");
    if (invites_new_game(self) || total_score(tally) == 0) {
        start_new_game(self);
        viewer_say(self, "%s", players.text);
    } else {
        viewer_say(self, "The next game is for %s", players.text);
    }
}

bool invites_new_game(const viewer *self)
{
    const pinball_tally *tally = self->line.tally;
    return tally->game.is_demo ||
           (tally->game.is_over && carom_time(self->line.world) > tally->latest.time + LAST_LOOK);
}

void take_buttons(viewer *self)
{
    pinball_state *state = self->game_state;
    const pinball_tally *tally = self->line.tally;
    if (tally->game.is_demo) {
        start_new_game(self);
    }
    keep_best_score(self);
    state->is_human = true;
    self->moving = self->rewinding ? self->moving : MOTION_PLAYING;
}

/* A recording counts as played by a person, so that the automatic player does not take over at its end. */
void pinball_begin(viewer *self)
{
    pinball_state *state = self->game_state;
    state->is_human = state->is_unranked = viewer_is_replaying(self);
    state->heard_until = -INFINITY;
}

void pinball_rewound(viewer *self)
{
    pinball_state *state = self->game_state;
    const pinball_tally *tally = self->line.tally;
    replay_purpose purpose = self->replay.purpose;
    reset_auto_player(&state->player);
    memset(state->fingers, 0, sizeof state->fingers);
    state->hold_left = 0;
    state->own_score = total_score(tally);
    state->heard_until = tally->latest.time;
    state->is_human |= purpose == REPLAY_WATCHING;
    state->is_unranked |= purpose == REPLAY_WATCHING || purpose == REPLAY_OPENING;
    if (!state->is_human || !tally->game.is_demo || viewer_is_replaying(self)) {
        return;
    }
    /* A player who has gone back to before the game, or has left a replay of the demo, gets a new game. */
    if (self->line.edits.count == 0 && timeline_is_at_start(&self->line)) {
        serve_first_ball(self);
    } else {
        state->is_human = false; /* so that Undo brings back a demo that plays itself */
        start_new_game(self);
    }
}

void pinball_resumed(viewer *self, const void *saved)
{
    pinball_state *state = self->game_state;
    const pinball_state *kept = saved;
    const pinball_tally *tally = self->line.tally;
    state->is_human = kept->is_human && !tally->game.is_demo;
    state->is_unranked |= kept->is_unranked;
    state->more_players = tally->game.players - 1;
    memcpy(state->entered, kept->entered, sizeof state->entered);
}

/* Nothing that happens in the demo is a deed, or worth saving. */
static double play_demo(viewer *self, const game_editor *editor)
{
    pinball_state *state = self->game_state;
    unsigned changes = self->changes;
    self->deed_is_new = false;
    double alarm = PINBALL_RULEBOOK.play_alone(&state->player, editor);
    self->changes = changes;
    return alarm;
}

double pinball_react(viewer *self)
{
    pinball_state *state = self->game_state;
    const pinball_tally *tally = self->line.tally;
    game_editor editor = viewer_editor(self);
    keep_best_score(self);
    state->is_human |= tally->game.is_over && !tally->game.is_demo; /* no demo follows a game on its timeline */
    if (!state->is_human) {
        return tally->game.is_demo ? play_demo(self, &editor) : PINBALL_RULEBOOK.play_alone(&state->player, &editor);
    }
    follow_buttons(self, &editor); /* a rewind, a reload or the automatic player may have left them otherwise */
    return run_machine(&editor);
}
