#include "viewer/hockey/wording.h"

#include "viewer/editing.h"

#include <stdio.h>

const char *hockey_news(const hockey_tally *tally)
{
    bool has_gained = tally->holder == SIDE_OPPONENT;
    if (!tally->table.is_complete) {
        return "This is no air hockey table";
    }
    if (hockey_is_over(tally)) {
        return has_gained ? "You win" : "The computer wins";
    }
    if (tally->puck != CAROM_NO_ID || tally->call == CALL_NONE) {
        return "";
    }
    if (tally->call == CALL_GOAL) {
        return has_gained ? "You score" : "The computer scores";
    }
    return has_gained ? "Too slow: its puck" : "Too slow: your puck";
}

const char *hockey_advice(const viewer *self)
{
    const hockey_tally *tally = self->line.tally;
    bool is_touch = self->speaks_of_touch;
    if (!tally->table.is_complete) {
        return "It needs the named puck, mallets, goals and halves";
    }
    if (hockey_invites(self)) {
        return is_touch ? "Tap to play again" : "Click or press Space to play again";
    }
    if (hockey_waits(self)) {
        return is_touch ? "Drag the blue mallet to play" : "Click or press an arrow key to play";
    }
    if (self->moving == MOTION_PAUSED && !hockey_is_over(tally) && !viewer_is_replaying(self)) {
        return is_touch ? "Tap to go on" : "Click or press an arrow key to go on";
    }
    return "";
}

static bool has_best_win(const viewer *self)
{
    return self->best >= 1 && self->best <= GOALS_TO_WIN;
}

phrase best_win_text(const viewer *self)
{
    return has_best_win(self) ? phrase_of("%d–%d", GOALS_TO_WIN, GOALS_TO_WIN - (int)self->best) : phrase_of("–");
}

void hockey_describe(const viewer *self, char *text, size_t size)
{
    const hockey_tally *tally = self->line.tally;
    const char *news = hockey_news(tally);
    const char *advice = hockey_advice(self);
    phrase best = has_best_win(self) ? phrase_of(" Best win %s.", best_win_text(self).text) : (phrase){""};
    snprintf(text, size, "%s%sYou %d, computer %d.%s%s%s%s", news, *news ? ". " : "", tally->goals[SIDE_PLAYER],
             tally->goals[SIDE_OPPONENT], *advice ? " " : "", advice, *advice ? "." : "", best.text);
}
