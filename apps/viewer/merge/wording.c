#include "viewer/merge/wording.h"

#include "viewer/editing.h"

#include <stdio.h>

#define MOST_SHOWN 1e15

const char *merge_news(const merge_tally *tally, double time)
{
    return !tally->jar.is_complete ? "This is no jar" : merge_is_over(tally, time) ? "Game over" : "";
}

const char *merge_advice(const viewer *self)
{
    const merge_tally *tally = self->line.tally;
    bool is_touch = self->speaks_of_touch;
    if (!tally->jar.is_complete) {
        return "It needs bounds, and a sensor named line";
    }
    if (merge_invites(self)) {
        return is_touch ? "Tap to play again" : "Click or press Space to play again";
    }
    if (!isfinite(tally->dropped) && !viewer_is_replaying(self)) {
        return is_touch ? "Drag to aim, and let go to drop" : "Click or press Space to drop";
    }
    return "";
}

phrase best_score_text(const viewer *self)
{
    return count_text(self->best > 0 ? (uint64_t)fmin(self->best, MOST_SHOWN) : 0);
}

void merge_describe(const viewer *self, char *text, size_t size)
{
    const merge_tally *tally = self->line.tally;
    double now = carom_time(self->line.world);
    const char *news = merge_news(tally, now);
    const char *advice = merge_advice(self);
    phrase play = *news ? (phrase){""}
                        : phrase_of(" You hold size %d, and size %d is next.%s", tally->held + 1, tally->next + 1,
                                    now > tally->end - WARNING_SECONDS ? " The pile is over the line." : "");
    snprintf(text, size, "%s%sScore %s.%s%s%s%s Best %s.", news, *news ? ". " : "", count_text(tally->score).text,
             play.text, *advice ? " " : "", advice, *advice ? "." : "", best_score_text(self).text);
}
