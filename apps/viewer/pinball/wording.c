#include "viewer/pinball/wording.h"

#include "games/pinball/lamps.h"
#include "games/pinball/things.h"
#include "viewer/editing.h"
#include "viewer/high_scores.h"
#include "viewer/pinball/dot_matrix.h"
#include "viewer/pinball/play.h"

#include <stdio.h>
#include <string.h>

#define HIGHEST_BEST 1e15 /* that is shown: a browser's store may hold any number */
#define PAGE_SECONDS 2.0  /* for which the display shows each high score */
#define PAUSE_IN_PAGES 3

/* Between games the display goes through them now and then. Empty for the rest of the time. */
static phrase high_score_page(const viewer *player)
{
    int count = high_score_count(player);
    int page =
        (int)fmod(fabs(carom_time(player->line.world)) / PAGE_SECONDS, PAUSE_IN_PAGES + 1 + count) - PAUSE_IN_PAGES;
    if (count == 0 || page < 0) {
        return (phrase){""};
    }
    return page == 0 ? phrase_of("HIGH SCORES") : phrase_of("%d. %s", page, high_score_text(player, page - 1).text);
}

phrase headline_of(const pinball_tally *tally, const viewer *player)
{
    phrase page = player && invites_new_game(player) ? high_score_page(player) : (phrase){""};
    game_words full = headline_words(tally, true);
    game_words words = dot_width(full.text) < MATRIX_COLUMNS ? full : headline_words(tally, false);
    return page.text[0] ? page : phrase_of("%s", words.text);
}

/* NULL while a game is going on. */
static const char *way_to_play(const viewer *player)
{
    const pinball_tally *tally = player->line.tally;
    if (viewer_is_replaying(player)) {
        return player->replay.purpose == REPLAY_NONE ? "Playing a recording" : "";
    }
    if (invites_new_game(player)) {
        return player->speaks_of_touch ? "Tap to play" : "Press Space, or click, to play";
    }
    if (player->moving != MOTION_PLAYING) {
        return player->speaks_of_touch ? "Tap to go on" : "Press a flipper key, or click, to go on";
    }
    return tally->game.is_over ? "" : NULL;
}

static bool has_skill_lane(const pinball_tally *tally)
{
    bool has_one = false;
    for (int i = 0; i < thing_count(tally) && awaits_launch(tally); i++) {
        const rule_thing *lamp = &tally->rules.things[i];
        has_one |= lamp->kind == CAROM_THING_LAMP && role_shown_by(tally, lamp) == ROLE_LANE && lamp_flashes(tally, i);
    }
    return has_one;
}

static const char *way_to_launch(const pinball_tally *tally, const viewer *player)
{
    if (tally->ball.tilted) {
        return "Tilted: launch the ball, and let it drain";
    }
    if (player && !player->speaks_of_touch) {
        return has_skill_lane(tally) ? "Hold Space, let go: try for the flashing lane"
                                     : "Hold Space, and let go, to launch";
    }
    return has_skill_lane(tally) ? "Hold, and let go: try for the flashing lane" : "Hold, and let go, to launch";
}

game_words advice_of(const pinball_tally *tally, const carom_world *world, const viewer *player)
{
    const char *way = player ? way_to_play(player) : tally->game.is_over ? "" : NULL;
    game_words words = goal_words(tally);
    if (way || waits_for_player(tally, world)) {
        snprintf(words.text, sizeof words.text, "%s", way ? way : way_to_launch(tally, player));
    }
    return words;
}

phrase bonus_text(const pinball_tally *tally)
{
    return phrase_of("%s × %s", count_text(tally->ball.bonus).text, count_text(tally->ball.multiplier).text);
}

phrase ball_text(const pinball_tally *tally)
{
    int locked = locked_balls(tally);
    return phrase_of(
        "%d of %d%s%s", tally->game.ball_number, tally->rules.balls,
        tally->game.extra_balls > 0 ? phrase_of(", %s extra", count_text(tally->game.extra_balls).text).text : "",
        locked > 0 ? phrase_of(", %d locked", locked).text : "");
}

static phrase stored_score_text(double score)
{
    return count_text(score > 0 ? (uint64_t)fmin(score, HIGHEST_BEST) : 0);
}

phrase best_game_text(const viewer *player)
{
    return stored_score_text(player->best);
}

phrase high_score_text(const viewer *player, int place)
{
    return stored_score_text(player->high_scores[place]);
}

/* Sentences that are gathered in the caller's text, as far as they fit. */
typedef struct speech {
    char *text;
    size_t size;
} speech;

static void add_sentence(speech said, const char *sentence)
{
    size_t used = strlen(said.text);
    if (*sentence && used + strlen(sentence) + sizeof " ." <= said.size) {
        bool has_stop = strchr(".!?", sentence[strlen(sentence) - 1]);
        snprintf(said.text + used, said.size - used, "%s%s%s", used > 0 ? " " : "", sentence, has_stop ? "" : ".");
    }
}

static void tell_result(speech said, const viewer *self)
{
    const pinball_tally *tally = self->line.tally;
    const pinball_state *state = self->game_state;
    add_sentence(said, "Game over");
    for (int player = 0; player < tally->game.players; player++) {
        phrase who = tally->game.players > 1 ? phrase_of("Player %d:", player + 1) : phrase_of("Score");
        int place = high_score_place(self, state->entered[player]);
        add_sentence(said, phrase_of("%s %s", who.text, count_text(score_of(tally, player)).text).text);
        add_sentence(said, place >= 0 ? phrase_of("Number %d of the high scores", place + 1).text : "");
    }
}

static void tell_standing(speech said, const viewer *self, bool is_still)
{
    const pinball_tally *tally = self->line.tally;
    int mode = shown_mode(tally);
    add_sentence(said, tally->game.players > 1 ? phrase_of("Player %d", tally->game.player + 1).text : "");
    add_sentence(said, phrase_of("Ball %s", ball_text(tally).text).text);
    if (is_still) {
        add_sentence(said, phrase_of("Score %s", count_text(tally->game.score).text).text);
        add_sentence(said, phrase_of("Bonus %s", bonus_text(tally).text).text);
    }
    add_sentence(said, mode != NO_THING ? words_of(tally, tally->rules.things[mode].text).text : "");
    add_sentence(said, tally->game.in_multiball ? "Multiball" : "");
    add_sentence(said, saver_time_left(tally) > 0 ? "Ball save is lit" : "");
}

void pinball_describe(const viewer *self, char *text, size_t size)
{
    const pinball_tally *tally = self->line.tally;
    const carom_world *world = self->line.world;
    const speech said = {text, size};
    bool is_still = self->moving == MOTION_PAUSED || tally->in_play == 0 || waits_for_player(tally, world);
    *text = 0;
    if (tally->game.is_demo) {
        add_sentence(said, "Demo");
    } else if (tally->game.is_over) {
        tell_result(said, self);
    } else {
        tell_standing(said, self, is_still);
    }
    if (self->best > 0 && !viewer_is_replaying(self) && (is_still || tally->game.is_demo)) {
        add_sentence(said, phrase_of("Best game %s", best_game_text(self).text).text);
    }
    add_sentence(said, advice_of(tally, world, self).text);
}
