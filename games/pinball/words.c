#include "games/pinball/words.h"

#include "games/pinball/formula.h"

#include <stdio.h>

#define NEWS_SECONDS 2.2

static game_words joined_words(const char *first, const char *second)
{
    game_words words;
    snprintf(words.text, sizeof words.text, "%s%s%s", first, *second ? " " : "", second);
    return words;
}

game_words words_of(const pinball_tally *tally, text_id text)
{
    game_words words;
    spell_out(tally, text, words.text, sizeof words.text);
    return words;
}

static int last_mode_with(const pinball_tally *tally, bool wants_advice)
{
    for (int slot = tally->rules.clock_count - 1; slot >= 0; slot--) {
        int index = tally->rules.clocks[slot];
        const rule_thing *mode = &tally->rules.things[index];
        if (tally->game.values[index] != 0 && (wants_advice ? mode->advice : mode->text)) {
            return index;
        }
    }
    return NO_THING;
}

int shown_mode(const pinball_tally *tally)
{
    return last_mode_with(tally, false);
}

/* Empty for news that is only heard. */
static const char *text_of(const pinball_tally *tally)
{
    static const char *const PLAYERS[CAROM_MAX_PLAYERS] = {"PLAYER 1", "PLAYER 2", "PLAYER 3", "PLAYER 4"};
    static const char *const OWN[NEWS_KIND_COUNT] = {[NEWS_MULTIBALL] = "MULTIBALL",
                                                     [NEWS_BALL_SAVED] = "BALL SAVED",
                                                     [NEWS_DANGER] = "DANGER",
                                                     [NEWS_SHOOT_AGAIN] = "SHOOT AGAIN",
                                                     [NEWS_LOOP] = "RULES LOOP"};
    const news *latest = &tally->latest;
    return latest->kind == NEWS_NEXT_TURN                     ? PLAYERS[tally->game.player]
           : latest->kind == NEWS_BONUS && latest->points > 0 ? "BONUS"
           : OWN[latest->kind]                                ? OWN[latest->kind]
                                                              : latest->text;
}

game_words headline_words(const pinball_tally *tally, bool shows_points)
{
    const news *latest = &tally->latest;
    char number[GROUPED_BYTES] = "";
    if (tally->game.is_over || tally->ball.tilted) {
        return joined_words(tally->game.is_over ? "GAME OVER" : "TILT", "");
    }
    if (tally->time - latest->time <= NEWS_SECONDS && *text_of(tally)) {
        if (shows_points && latest->points > 0) {
            spell_number((double)latest->points, number);
        }
        return joined_words(text_of(tally), number);
    }
    int mode = shown_mode(tally);
    if (mode == NO_THING) {
        return joined_words(tally->game.in_multiball ? "MULTIBALL" : "", "");
    }
    char title[NEWS_BYTES];
    spell_out(tally, tally->rules.things[mode].text, title, sizeof title);
    if (shows_points && tally->rules.things[mode].seconds > 0) {
        spell_number(value_of(tally, mode), number);
    }
    return joined_words(title, number);
}

game_words goal_words(const pinball_tally *tally)
{
    const carom_rules *rules = &tally->rules;
    int mode = last_mode_with(tally, true);
    if (tally->game.is_over || tally->ball.tilted) {
        return joined_words(tally->game.is_over ? "" : "Tilted: no flippers and no bonus", "");
    }
    if (mode != NO_THING) {
        return words_of(tally, rules->things[mode].advice);
    }
    for (const advice_line *line = rules->advice; line < rules->advice + rules->advice_count; line++) {
        if (evaluate(tally, line->condition, 1) != 0) {
            return words_of(tally, line->text);
        }
    }
    return joined_words("Keep the ball in play", "");
}
