#include "viewer/cue/advice.h"

#include "draw/text.h"
#include "viewer/cue/turn.h"

#include <string.h>

static phrase what_is_on(const viewer *self)
{
    const cue_tally *tally = self->line.tally;
    const sample *seen = &self->artist.now;
    carom_ball_def ball = carom_ball_defaults();
    size_t count = 0;
    for (size_t i = 0; i < seen->count && i < MOST_HINT_BALLS; i++) {
        if (is_ball_on(tally, self->line.world, seen->balls.ids[i])) {
            count += carom_get_ball(self->line.world, seen->balls.ids[i], &ball) == CAROM_OK;
        }
    }
    if (tally->kind == CUE_SNOOKER && (count != 1 || (ball.name && strncmp(ball.name, "red", 3) == 0))) {
        return phrase_of("Next: a %s.", next_balls_on(tally, self->line.world).colour_is_on ? "colour" : "red");
    }
    return count == 1 && ball.name ? phrase_of("Next: the %.40s.", ball.name)
                                   : phrase_of("%s", CUE_VARIANTS[tally->kind].goal);
}

void report_shot(viewer *self)
{
    cue_turn *turn = turn_of(self);
    const cue_tally *tally = self->line.tally;
    const shot_record *shot = &tally->shot;
    if (tally->shots == 0) {
        advise(turn, "%s Click to aim, then pull the cue back and let go.", CUE_VARIANTS[tally->kind].goal);
    } else if (shot->ruling.scratched) {
        advise(turn, "Scratch. Ball in hand: drag the cue ball to where you want it. %s", what_is_on(self).text);
    } else if (tally->kind == CUE_THREE_CUSHION && shot->facts.second_ball != CAROM_NO_ID) {
        advise(turn, "%s Cushions before the second ball: %u.", shot->ruling.is_carom ? "A point!" : "No point.",
               (unsigned)shot->facts.cushions_before_second);
    } else if (shot->ruling.pots > 0) {
        advise(turn, "%s %s", shot->ruling.pots == 1 ? "Potted." : phrase_of("%d potted.", shot->ruling.pots).text,
               what_is_on(self).text);
    } else {
        advise(turn, "%s", what_is_on(self).text);
    }
}

void report_hint(viewer *self)
{
    cue_turn *turn = turn_of(self);
    const cue_tally *tally = self->line.tally;
    const hinted_shot *best = &turn->search.best;
    if (best->worth < 1) {
        advise(turn, "Hint: no shot that was tried scores from here. This one is the best of them.");
        return;
    }
    carom_ball_def ball = carom_ball_defaults();
    phrase deed = phrase_of(tally->kind == CUE_THREE_CUSHION ? "scores"
                            : tally->kind == CUE_MINIGOLF    ? "goes in"
                                                             : "pots a ball");
    if (best->ball != CAROM_NO_ID && carom_get_ball(self->line.world, best->ball, &ball) == CAROM_OK && ball.name) {
        deed = strncmp(ball.name, "red ", 4) == 0 ? phrase_of("pots a red") : phrase_of("pots the %.40s", ball.name);
    }
    advise(turn, "Hint: this %s. With small errors it scored %d times in %d.", deed.text, best->survived, ERROR_TRIALS);
}

void report_balls_on(viewer *self)
{
    advise(turn_of(self), "%s", what_is_on(self).text);
}
