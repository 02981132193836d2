#include "viewer/pinball/wording.h"

#include "viewer/editing.h"
#include "viewer/pinball/dot_matrix.h"
#include "viewer/pinball/play.h"

#include <stdio.h>

#define NEWS_SECONDS 2.2
#define HIGHEST_BEST 1e15 /* that is shown: a browser's store may hold any number */

static const char *const HEADLINES[NEWS_KIND_COUNT] = {
    [NEWS_SKILL_SHOT] = "SKILL SHOT",
    [NEWS_MULTIPLIER] = "BONUS UP",
    [NEWS_ORBIT] = "ORBIT",
    [NEWS_BANK] = "TARGETS",
    [NEWS_MULTIBALL_LIT] = "MULTIBALL LIT",
    [NEWS_MULTIBALL] = "MULTIBALL",
    [NEWS_JACKPOT_LIT] = "JACKPOT LIT",
    [NEWS_JACKPOT] = "JACKPOT",
    [NEWS_BALL_SAVED] = "BALL SAVED",
    [NEWS_DANGER] = "DANGER",
    [NEWS_BONUS] = "BONUS",
};

phrase headline_of(const pinball_tally *tally, double time)
{
    const news *latest = &tally->latest;
    if (tally->game.is_over || tally->ball.tilted) {
        return phrase_of(tally->game.is_over ? "GAME OVER" : "TILT");
    }
    bool is_no_bonus = latest->kind == NEWS_BONUS && latest->points == 0;
    if (time - latest->time > NEWS_SECONDS || !HEADLINES[latest->kind] || is_no_bonus) {
        return phrase_of("%s", tally->game.in_multiball ? "MULTIBALL" : "");
    }
    phrase full = phrase_of("%s %s", HEADLINES[latest->kind], count_text(latest->points).text);
    bool shows_points = latest->points > 0 && latest->kind != NEWS_MULTIPLIER && dot_width(full.text) < MATRIX_COLUMNS;
    return shows_points ? full : phrase_of("%s", HEADLINES[latest->kind]);
}

static const char *goal_of(const pinball_tally *tally)
{
    const int *counts = tally->table.counts;
    if (tally->game.in_multiball) {
        return counts[ROLE_KICKER] == 0     ? "Keep them all in play"
               : tally->game.jackpot_is_lit ? "Shoot the kicker for the jackpot"
               : counts[ROLE_ORBIT] > 1     ? "Shoot the orbit to light the jackpot"
               : counts[ROLE_TARGET] > 0    ? "The targets light the jackpot"
                                            : "The lanes light the jackpot";
    }
    return tally->game.multiball_is_lit ? "Shoot the kicker for multiball"
           : counts[ROLE_TARGET] > 0    ? "Knock down all the targets"
           : counts[ROLE_LANE] > 0      ? "Light all the lanes"
                                        : "Keep the ball in play";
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

const char *advice_of(const pinball_tally *tally, const carom_world *world, const viewer *player)
{
    const char *way = player ? way_to_play(player) : tally->game.is_over ? "" : NULL;
    if (way) {
        return way;
    }
    if (!waits_for_player(tally, world)) {
        return tally->ball.tilted ? "Tilted: no flippers and no bonus" : goal_of(tally);
    }
    if (tally->ball.tilted) {
        return "Tilted: launch the ball, and let it drain";
    }
    if (player && !player->speaks_of_touch) {
        return skill_lane(tally) >= 0 ? "Hold Space, let go: try for the flashing lane"
                                      : "Hold Space, and let go, to launch";
    }
    return skill_lane(tally) >= 0 ? "Hold, and let go: try for the flashing lane" : "Hold, and let go, to launch";
}

phrase bonus_text(const pinball_tally *tally)
{
    return phrase_of("%s × %d", count_text(tally->ball.bonus).text, tally->ball.multiplier);
}

phrase best_game_text(const viewer *player)
{
    return count_text(player->best > 0 ? (uint64_t)fmin(player->best, HIGHEST_BEST) : 0);
}

static phrase standing_of(const viewer *self, bool is_still)
{
    const pinball_tally *tally = self->line.tally;
    phrase score = count_text(tally->game.score);
    if (tally->game.is_demo) {
        return phrase_of("Demo.");
    }
    if (tally->game.is_over) {
        return phrase_of("Game over. Score %s.", score.text);
    }
    phrase points = phrase_of(" Score %s. Bonus %s.", score.text, bonus_text(tally).text);
    return phrase_of("Ball %d of %d.%s%s%s", tally->game.ball_number, BALLS_IN_A_GAME, is_still ? points.text : "",
                     tally->game.in_multiball ? " Multiball." : "",
                     saver_time_left(tally, self->line.world) > 0 ? " Ball save is lit." : "");
}

void pinball_describe(const viewer *self, char *text, size_t size)
{
    const pinball_tally *tally = self->line.tally;
    const carom_world *world = self->line.world;
    bool is_still = self->moving == MOTION_PAUSED || tally->in_play == 0 || waits_for_player(tally, world);
    bool tells_best = self->best > 0 && !viewer_is_replaying(self) && (is_still || tally->game.is_demo);
    phrase best = phrase_of(" Best game %s.", best_game_text(self).text);
    const char *advice = advice_of(tally, world, self);
    snprintf(text, size, "%s%s%s", standing_of(self, is_still).text, tells_best ? best.text : "",
             *advice ? phrase_of(" %s.", advice).text : "");
}
