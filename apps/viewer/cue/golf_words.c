#include "viewer/cue/golf_words.h"

#include <stdlib.h>

phrase round_text(const golf_round *card, const carom_world *world)
{
    int total = total_strokes(card);
    int over = strokes_over_par(card, world);
    phrase standing = card->finished == 0 ? (phrase){""}
                      : over == 0         ? phrase_of(", level par")
                                          : phrase_of(", %d %s par", abs(over), over > 0 ? "over" : "under");
    return phrase_of("%d stroke%s%s", total, total == 1 ? "" : "s", standing.text);
}

static phrase feat_text(int strokes, int par)
{
    static const char *const FROM_TWO_UNDER[] = {"Eagle!", "Birdie!", "Par.", "Bogey."};
    int index = strokes - par + 2;
    if (strokes == 1) {
        return phrase_of("A hole in one!");
    }
    return index >= 0 && index < (int)COUNT_OF(FROM_TWO_UNDER) ? phrase_of("%s", FROM_TWO_UNDER[index])
                                                               : phrase_of("Holed in %d.", strokes);
}

phrase golf_outcome_text(const golf_round *card, const carom_world *world)
{
    golf_hole last;
    if (card->outcome == GOLF_OUT) {
        return phrase_of("Off the course: one penalty stroke.");
    }
    if (card->outcome == GOLF_IN_WATER || card->outcome == GOLF_LOST) {
        return phrase_of("%s: one penalty stroke.", card->outcome == GOLF_LOST ? "The ball would not stop" : "Water");
    }
    if (card->outcome == GOLF_IN_PLAY || card->finished == 0 || !find_hole(world, card->finished - 1, &last)) {
        return (phrase){""};
    }
    int strokes = card->strokes[card->finished - 1];
    phrase deed = card->outcome == GOLF_HOLED
                      ? feat_text(strokes, last.par)
                      : phrase_of("Out of strokes: hole %d counts %d.", card->finished, strokes);
    return round_is_over(card, world) ? phrase_of("%s Round in %s.", deed.text, round_text(card, world).text) : deed;
}

phrase next_stroke_text(const golf_round *card, const carom_world *world)
{
    golf_hole hole;
    if (!find_hole(world, card->hole, &hole)) {
        return (phrase){""};
    }
    int next = card->strokes[card->hole] + 1;
    phrase stroke = next == 1 ? (phrase){""} : phrase_of(": stroke %d of at most %d", next, stroke_limit(&hole));
    return phrase_of("Hole %d, par %d%s.", card->hole + 1, hole.par, stroke.text);
}
