#include "games/match/words.h"

#include "games/base/vector.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* In the order of the bits of carom_choice. */
static const struct choice_words {
    const char *label, *report;
} CHOICES[] = {
    {"Play from here", "The table is taken as it lies."},
    {"Pass it back", "The shot is passed back."},
    {"Take ball in hand", "Ball in hand behind the head string."},
    {"Rack and break", "The balls are racked again."},
    {"Have them break again", "The balls are racked again, for the same player to break."},
    {"Replace the balls", "The balls are put back, and the stroke is played again."},
    {"Spot the balls", "The balls are spotted."},
    {"Concede", "The game is conceded."},
};

const char *carom_choice_label(carom_choice choice)
{
    int bit = lowest_of(choice);
    return count_of(choice) == 1 && bit < (int)COUNT_OF(CHOICES) ? CHOICES[bit].label : NULL;
}

__attribute__((format(printf, 2, 3))) static void say(carom_verdict *verdict, const char *format, ...)
{
    size_t used = strlen(verdict->reason);
    va_list values;
    va_start(values, format);
    vsnprintf(verdict->reason + used, sizeof verdict->reason - used, format, values);
    va_end(values);
}

typedef struct phrase {
    char text[24];
} phrase;

static phrase ball_phrase(const carom_match *match, int ball)
{
    phrase made = {"a cushion"};
    if (ball == CUE_BALL) {
        return match->def.game == CAROM_GAME_THREE_CUSHION ? (phrase){"the white"} : (phrase){"the cue ball"};
    }
    if (match->def.game == CAROM_GAME_SNOOKER && has(REDS, ball)) {
        return (phrase){"a red"};
    }
    if (ball != CAROM_NONE) {
        snprintf(made.text, sizeof made.text, "the %s", rules_of(match->def.game)->ball_names[ball]);
    }
    return made;
}

/* As in "the 3, the 5 and the 9", or "2 reds and the blue". */
static void say_balls(carom_verdict *verdict, const carom_match *match, carom_ball_set balls)
{
    int reds = match->def.game == CAROM_GAME_SNOOKER ? count_of(balls & REDS) : 0;
    if (reds > 1) {
        balls &= ~REDS;
        say(verdict, "%d reds%s", reds, !balls ? "" : count_of(balls) == 1 ? " and " : ", ");
    }
    int left = count_of(balls);
    FOR_EACH_BALL (ball, balls) {
        left--;
        say(verdict, "%s%s", ball_phrase(match, ball).text, left == 0 ? "" : left == 1 ? " and " : ", ");
    }
}

static void say_foul(carom_verdict *verdict, const carom_match *match)
{
    static const char *const FOULS[] = {
        [CAROM_FOUL_SCRATCH] = "%s went into a pocket",
        [CAROM_FOUL_OFF_TABLE] = "%s left the table",
        [CAROM_FOUL_NO_HIT] = "no ball was hit",
        [CAROM_FOUL_WRONG_BALL_FIRST] = "%s was hit first, and was not on",
        [CAROM_FOUL_NO_RAIL] = "no ball dropped or reached a rail after the hit",
        [CAROM_FOUL_WEAK_BREAK] = "the break potted nothing, and drove fewer than four balls to a rail",
        [CAROM_FOUL_BEHIND_HEAD_STRING] = "%s was hit before the cue ball had crossed the head string",
        [CAROM_FOUL_WRONG_BALL_POTTED] = "%s was potted, and was not on",
        [CAROM_FOUL_PUSH] = "the cue ball was played into %s, which it touched",
        [CAROM_FOUL_JUMP] = "the cue ball jumped over a ball",
        [CAROM_FOUL_SNOOKER_BY_FREE_BALL] = "the cue ball is snookered behind %s, which was the free ball",
        [CAROM_FOUL_CUSHION_FIRST] = "the break touched a cushion before the red",
    };
    say(verdict, "Foul%s: ", verdict->miss ? " and a miss" : "");
    say(verdict, FOULS[verdict->foul], ball_phrase(match, verdict->ball).text);
    say(verdict, ".");
    if (verdict->penalty > 0) {
        say(verdict, " %d points away.", verdict->penalty);
    }
    if (verdict->warning) {
        say(verdict, " That is two in a row: a third loses the game.");
    }
    if (verdict->ruling == CAROM_RULING_THIRD_FOUL) {
        say(verdict, " The third in a row loses the game.");
    }
}

static void say_carom(carom_verdict *verdict, const carom_shot_facts *facts)
{
    int cushions = facts->cushions_before_second;
    if (count_of(facts->hit) < 2) {
        say(verdict, "No point: %s.", facts->hit ? "the second ball was missed" : "no ball was hit");
    } else {
        say(verdict, "%s %d cushion%s before the second ball.", verdict->points ? "A point:" : "No point: only",
            cushions, cushions == 1 ? "" : "s");
    }
}

static void say_pots(carom_verdict *verdict, const judged_stroke *stroke, const carom_match *after)
{
    if (!verdict->pocketed) {
        say(verdict, "Nothing was potted.");
        return;
    }
    say(verdict, "Potted ");
    say_balls(verdict, after, verdict->pocketed);
    if (after->def.game == CAROM_GAME_SNOOKER) {
        say(verdict, ", for %d point%s", verdict->points, verdict->points == 1 ? "" : "s");
    } else if (verdict->ruling == CAROM_RULING_NO_SCORE) {
        say(verdict, !after->def.called_shots           ? ", of the other group"
                     : stroke->call->ball == CAROM_NONE ? ", but nothing was called"
                                                        : ", which is not what was called");
    }
    say(verdict, ".");
    if (after->groups[verdict->player] != stroke->before->groups[verdict->player]) {
        say(verdict, " The shooter has %s.",
            after->groups[verdict->player] == CAROM_GROUP_SOLIDS ? "solids" : "stripes");
    }
}

static void say_fair_stroke(carom_verdict *verdict, const judged_stroke *stroke, const carom_match *after)
{
    switch (verdict->ruling) {
    case CAROM_RULING_ILLEGAL_BREAK:
        say(verdict, "Illegal break: nothing dropped, and fewer than %s.",
            after->def.game == CAROM_GAME_NINE_BALL ? "three balls crossed the head string"
                                                    : "four balls reached a rail");
        break;
    case CAROM_RULING_EIGHT_ON_BREAK:
        say(verdict, "The 8 dropped on the break, so the breaker may play on or break again.");
        break;
    case CAROM_RULING_PUSH_OUT:
        say(verdict, "Push-out: the opponent chooses who shoots.");
        break;
    case CAROM_RULING_EIGHT_EARLY:
        say(verdict, "The 8 dropped before its turn, which loses the game.");
        break;
    case CAROM_RULING_EIGHT_UNCALLED:
        say(verdict, "The 8 dropped in a pocket that was not called, which loses the game.");
        break;
    default:
        if (after->def.game == CAROM_GAME_THREE_CUSHION) {
            say_carom(verdict, stroke->facts);
        } else {
            say_pots(verdict, stroke, after);
        }
    }
}

static void say_end(carom_verdict *verdict, const carom_match *after)
{
    if (after->def.game == CAROM_GAME_SNOOKER || after->def.game == CAROM_GAME_THREE_CUSHION) {
        int first = after->winner == CAROM_NONE ? 0 : after->winner;
        say(verdict, " The game %s, %d to %d.", after->winner == CAROM_NONE ? "is drawn" : "is over",
            after->scores[first], after->scores[opponent_of(first)]);
    } else if (after->winner == verdict->player) {
        say(verdict, " That wins the game.");
    } else if (verdict->ruling == CAROM_RULING_FOUL) {
        say(verdict, " With the 8 gone, that loses the game.");
    }
}

static void say_what_follows(carom_verdict *verdict, const carom_match *before, const carom_match *after)
{
    static const char *const HANDS[] = {"", " Ball in hand.", " Ball in hand behind the head string.",
                                        " Ball in hand in the D."};
    bool is_snooker = after->def.game == CAROM_GAME_SNOOKER;
    if (is_snooker && count_of(after->on_table) == 2 && count_of(before->on_table) == 2 && verdict->spotted) {
        say(verdict, " The scores are level, so the black is respotted.");
    } else if (verdict->spotted && !is_snooker) {
        say(verdict, " Spotted ");
        say_balls(verdict, after, verdict->spotted);
        say(verdict, ".");
    }
    say(verdict, "%s%s", HANDS[after->hand], after->free_ball ? " Free ball." : "");
    if (after->is_last_inning && !before->is_last_inning) {
        say(verdict, " The opponent has one inning, from the break, to draw level.");
    }
}

void crm_word_stroke(carom_verdict *verdict, const judged_stroke *stroke, const carom_match *after)
{
    if (verdict->foul != CAROM_FOUL_NONE) {
        say_foul(verdict, after);
    } else {
        say_fair_stroke(verdict, stroke, after);
    }
    if (after->phase != CAROM_PHASE_OVER) {
        say_what_follows(verdict, stroke->before, after);
    } else if (verdict->ruling != CAROM_RULING_THIRD_FOUL) {
        say_end(verdict, after);
    }
}

void crm_word_choice(carom_verdict *verdict, carom_choice choice, const carom_match *after)
{
    say(verdict, "%s%s", CHOICES[lowest_of(choice)].report, after->free_ball ? " Free ball." : "");
}
