#include "viewer/cue/advice.h"

#include "viewer/cue/calling.h"
#include "viewer/cue/golf_words.h"
#include "viewer/cue/match_words.h"
#include "viewer/cue/offers.h"
#include "viewer/cue/turn.h"
#include "viewer/editing.h"

#include <stdio.h>
#include <string.h>

#define NOTABLE_RAISE (10 * DEGREE) /* nearly every shot needs a few degrees, which the dial alone shows */

static phrase counted(int count, const char *noun, const char *plural_ending)
{
    return phrase_of("%d %s%s", count, noun, count == 1 ? "" : plural_ending);
}

/* Adds a sentence, which may be empty, to those in `text`. */
static void add(char *text, size_t size, const char *sentence)
{
    size_t used = strlen(text);
    snprintf(text + used, size - used, "%s%s", used > 0 && sentence[0] ? " " : "", sentence);
}

static phrase what_is_on(const viewer *self)
{
    const cue_tally *tally = self->line.tally;
    const sample *seen = &self->artist.now;
    if (is_on_course(tally, self->line.world)) {
        return next_stroke_text(&tally->golf, self->line.world);
    }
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

static phrase what_left_the_table(const shot_record *shot)
{
    const char *name = shot->off_table;
    if (strcmp(name, CUE_BALL_NAME) == 0) {
        return phrase_of("Foul: the cue ball left the table.");
    }
    phrase ball = !name[0]                        ? phrase_of("a ball")
                  : strncmp(name, "red ", 4) == 0 ? phrase_of("a red")
                                                  : phrase_of("the %s", name);
    return phrase_of("Foul: %s left the table, and %s.", ball.text,
                     shot->off_table_returns ? "comes back" : "stays down");
}

static phrase what_was_scored(const cue_tally *tally)
{
    const shot_record *shot = &tally->shot;
    if (shot->ruling.left_table) {
        return what_left_the_table(shot);
    }
    if (shot->ruling.scratched) {
        return phrase_of("Scratch.");
    }
    if (tally->kind == CUE_THREE_CUSHION && shot->facts.second_ball != CAROM_NO_ID) {
        return phrase_of("%s Cushions before the second ball: %u.", shot->ruling.is_carom ? "A point!" : "No point.",
                         (unsigned)shot->facts.cushions_before_second);
    }
    return shot->ruling.pots > 1 ? phrase_of("%d potted.", shot->ruling.pots)
                                 : phrase_of("%s", shot->ruling.pots == 1 ? "Potted." : "");
}

static phrase what_was_out_of_turn(const cue_tally *tally)
{
    const char *name = tally->shot.out_of_turn;
    if (!name[0]) {
        return (phrase){""};
    }
    if (tally->kind != CUE_SNOOKER) {
        return phrase_of("The %s went down early, so it comes back.", name);
    }
    return strcmp(name, "red") == 0 ? phrase_of("A red was out of turn: no points for it.")
                                    : phrase_of("The %s was out of turn: no points, and it comes back.", name);
}

static phrase what_the_plan_is(const viewer *self)
{
    const carom_plan *plan = &turn_of(self)->plan;
    static const char *const DEEDS[] = {[CAROM_PLAN_BREAK] = "break like this",
                                        [CAROM_PLAN_POT] = "pot",
                                        [CAROM_PLAN_BANK] = "bank",
                                        [CAROM_PLAN_KICK] = "go off a cushion to pot",
                                        [CAROM_PLAN_COMBINATION] = "play a combination on",
                                        [CAROM_PLAN_SAFETY] = "play safe like this",
                                        [CAROM_PLAN_PUSH_OUT] = "push out like this",
                                        [CAROM_PLAN_CAROM] = "play this"};
    if (plan->kind == CAROM_PLAN_CHOICE) {
        return phrase_of("Hint: choose “%s”.", carom_choice_label(plan->move.choice));
    }
    bool is_pot = plan->kind >= CAROM_PLAN_POT && plan->kind <= CAROM_PLAN_COMBINATION;
    phrase ball = ball_word(&contest_of(self)->match, plan->ball);
    phrase deed = !is_pot ? phrase_of("%s", DEEDS[plan->kind])
                          : phrase_of("%s %s%s", DEEDS[plan->kind], ball.text[0] ? "the " : "a ball", ball.text);
    return is_pot || plan->kind == CAROM_PLAN_CAROM
               ? phrase_of("Hint: %s. It scores in %.0f%% of trials.", deed.text, 100 * plan->chance)
               : phrase_of("Hint: %s.", deed.text);
}

static phrase what_the_hint_does(const viewer *self)
{
    const cue_tally *tally = self->line.tally;
    const hint *search = &turn_of(self)->search;
    const hinted_shot *best = &search->best;
    if (hint_is_searching(search)) {
        return phrase_of("Looking for a shot…");
    }
    if (is_match(&tally->contest)) {
        return what_the_plan_is(self);
    }
    if (best->worth < 1) {
        return phrase_of(search->is_on_course
                             ? "Hint: no putt that was tried goes in. This one is the best of them."
                             : "Hint: no shot that was tried scores from here. This one is the best of them.");
    }
    carom_ball_def ball = carom_ball_defaults();
    phrase deed = phrase_of(tally->kind == CUE_THREE_CUSHION ? "scores"
                            : tally->kind == CUE_MINIGOLF    ? "goes in"
                                                             : "pots a ball");
    if (best->ball != CAROM_NO_ID && carom_get_ball(self->line.world, best->ball, &ball) == CAROM_OK && ball.name) {
        deed = strncmp(ball.name, "red ", 4) == 0 ? phrase_of("pots a red") : phrase_of("pots the %.40s", ball.name);
    }
    return phrase_of("Hint: this %s. With small errors it scored %d times in %d.", deed.text, best->survived,
                     ERROR_TRIALS);
}

/* What the table shows once the balls are still, to a player and to somebody who watches. */
static void add_outcome(const viewer *self, char *text, size_t size)
{
    const cue_tally *tally = self->line.tally;
    if (is_on_course(tally, self->line.world)) {
        add(text, size, golf_outcome_text(&tally->golf, self->line.world).text);
    } else if (is_cleared(tally, self->line.world)) {
        const char *feat = tally->kind == CUE_MINIGOLF ? "Holed" : "Cleared";
        add(text, size, phrase_of("%s in %s.", feat, counted(tally->shots, "shot", "s").text).text);
    } else {
        add(text, size, what_was_scored(tally).text);
        add(text, size, what_was_out_of_turn(tally).text);
    }
}

static phrase opening_words(const viewer *self)
{
    const cue_tally *tally = self->line.tally;
    phrase fault = {""};
    if (tally->kind == CUE_MINIGOLF) {
        write_course_fault(self->line.world, fault.text, sizeof fault.text);
    }
    return fault.text[0]                           ? fault
           : is_on_course(tally, self->line.world) ? what_is_on(self)
                                                   : phrase_of("%s", CUE_VARIANTS[tally->kind].goal);
}

static bool is_cue_forced_up(const cue_turn *turn)
{
    return turn->room.least_elevation > fmax(turn->strike.elevation, NOTABLE_RAISE) ||
           played_power(turn) < power_of(turn);
}

static phrase what_is_in_the_way(const cue_turn *turn)
{
    if (!is_cue_forced_up(turn)) {
        return (phrase){""};
    }
    return phrase_of("The cue is raised %.0f° to fit%s. A higher tip needs less.", turn->room.least_elevation / DEGREE,
                     played_power(turn) < power_of(turn) ? ", which limits the power" : "");
}

/* The last stroke, a choice made since, and whose turn that makes it. */
static void add_match_outcome(const contest *duel, char *text, size_t size)
{
    char said[ADVICE_BYTES];
    write_verdict(duel, &duel->stroke, said, sizeof said);
    add(text, size, said);
    write_verdict(duel, &duel->choice, said, sizeof said);
    add(text, size, said);
    add(text, size, turn_text(duel).text);
}

static phrase what_is_called(const viewer *self)
{
    const carom_match *match = &contest_of(self)->match;
    carom_call call = present_call(self);
    if (call.push_out || call.ball == CAROM_NONE || !calls_ball(match)) {
        return phrase_of("%s", call.push_out         ? "A push-out is called."
                               : calls_pocket(match) ? "A safety is called."
                                                     : "");
    }
    return phrase_of("The %s is called%s%s.", ball_word(match, call.ball).text, calls_pocket(match) ? ", " : "",
                     calls_pocket(match) ? pocket_word(self, call.pocket).text : "");
}

static void add_turn_advice(const viewer *self, char *text, size_t size)
{
    const cue_turn *turn = turn_of(self);
    const cue_tally *tally = self->line.tally;
    if (turn->is_placing) {
        add(text, size,
            self->speaks_of_touch ? "Ball in hand: tap where you want it, or drag it there."
                                  : "Ball in hand: click where you want it, or use the arrow keys and Space. Esc "
                                    "leaves it where it was.");
    } else if (follows_hint(turn)) {
        add(text, size, what_the_hint_does(self).text);
    } else if (tip_is_at_limit(turn)) {
        add(text, size, "That is as far from the centre as the tip can grip. Any further would be a miscue.");
    } else if (leaves_table(&turn->paths.cue) || leaves_table(&turn->paths.object)) {
        add(text, size,
            is_on_course(tally, self->line.world) ? "This stroke would leave the course."
                                                  : "This shot would send a ball off the table.");
        add(text, size, what_is_in_the_way(turn).text);
    } else if (is_match(&tally->contest)) {
        add_match_outcome(&tally->contest, text, size);
        add(text, size, tally->in_hand ? "You may drag the cue ball." : "");
        add(text, size, is_cue_forced_up(turn) ? "The cue is raised to fit." : "");
    } else if (tally->shots == 0 && is_cue_forced_up(turn)) {
        add(text, size, what_is_in_the_way(turn).text);
    } else if (tally->shots == 0) {
        add(text, size, opening_words(self).text);
        add(text, size, self->speaks_of_touch ? "Tap to aim," : "Click to aim,");
        add(text, size, "then pull the cue back and let go.");
    } else {
        add_outcome(self, text, size);
        add(text, size, tally->shot.ruling.scratched ? "Ball in hand: you may drag it." : "");
        add(text, size, what_is_on(self).text);
        add(text, size, what_is_in_the_way(turn).text);
        add(text, size, turn->may_chip ? "Chip it from the mat." : "");
    }
}

/* While the player is not at the table. */
static void add_match_advice(const viewer *self, char *text, size_t size)
{
    const cue_turn *turn = turn_of(self);
    const contest *duel = contest_of(self);
    if (follows_hint(turn)) {
        add(text, size, what_the_hint_does(self).text);
    } else if (!viewer_is_replaying(self) && (duel->is_shooting || turn->waits_for == WAIT_AIMING)) {
        add(text, size, turn_text(duel).text);
        add(text, size, what_is_called(self).text);
    } else {
        add_match_outcome(duel, text, size);
    }
    if (turn->waits_for == WAIT_SENDING) {
        add(text, size, "Send it to them.");
    } else if (rival_is_at_table(turn) && self->moving != MOTION_PLAYING) {
        add(text, size, "It waits for Play.");
    }
}

void write_advice(const viewer *self, char *text, size_t size)
{
    const cue_turn *turn = turn_of(self);
    const cue_tally *tally = self->line.tally;
    bool is_between_putts = is_on_course(tally, self->line.world) && tally->cue == CAROM_NO_ID && !turn->is_over;
    text[0] = '\0';
    if (!self->artist.has_table) {
        add(text, size, "This game needs a scene with a \"table\".");
    } else if (is_match(&tally->contest) && !turn->is_ready) {
        add_match_advice(self, text, size);
    } else if (is_between_putts || (viewer_is_replaying(self) && balls_are_still(self->line.world))) {
        add_outcome(self, text, size);
    } else if (turn->is_ready) {
        add_turn_advice(self, text, size);
    } else if (turn->is_over && is_cleared(tally, self->line.world)) {
        add_outcome(self, text, size);
        add(text, size,
            self->speaks_of_touch ? "Again starts a new game, and Undo takes a shot back."
                                  : "R starts again, and Z takes a shot back.");
    } else if (turn->is_over) {
        add(text, size, "This game needs a ball named \"" CUE_BALL_NAME "\".");
    }
}

phrase score_text(const cue_tally *tally, const char *separator)
{
    phrase shots = counted(tally->shots, "shot", "s");
    if (counts_points(tally->kind)) {
        return phrase_of("%s%s%s", counted(tally->points, "point", "s").text, separator, shots.text);
    }
    return tally->scratches == 0
               ? shots
               : phrase_of("%s%s%s", shots.text, separator, counted(tally->scratches, "scratch", "es").text);
}

phrase best_text(const viewer *self)
{
    const cue_tally *tally = self->line.tally;
    if (!isfinite(self->best) || viewer_is_replaying(self) || is_match(&tally->contest)) {
        return (phrase){""};
    }
    return phrase_of("Best %s%.0f", tally->kind == CUE_THREE_CUSHION ? "run " : "", self->best);
}

static void add_offers(const viewer *self, char *text, size_t size)
{
    offer_list offers = list_offers(self);
    add(text, size, turn_of(self)->shows_menu ? "New game. Keys 1 to 5 play the computer." : "");
    for (size_t i = 0; i < offers.count; i++) {
        const offer *entry = &offers.items[i];
        add(text, size,
            phrase_of("Key %zu, %s%s.", (i + 1) % MOST_OFFERS, entry->label.text, entry->is_on ? ", on" : "").text);
    }
}

void describe_cue_game(const viewer *self, char *text, size_t size)
{
    const cue_turn *turn = turn_of(self);
    phrase best = best_text(self);
    char advice[ADVICE_BYTES];
    write_advice(self, advice, sizeof advice);
    const cue_tally *tally = self->line.tally;
    phrase score =
        is_on_course(tally, self->line.world) ? round_text(&tally->golf, self->line.world) : score_text(tally, ", ");
    snprintf(text, size, "%s.", is_match(&tally->contest) ? match_score_text(&tally->contest).text : score.text);
    add(text, size, best.text[0] ? phrase_of("%s.", best.text).text : "");
    add(text, size, balls_are_still(self->line.world) ? advice : "The balls are moving.");
    if (turn->is_ready && !turn->is_placing) {
        add(text, size, phrase_of("Aim %.2f°, power %.0f%%.", aim_in_degrees(turn), 100 * played_power(turn)).text);
        double raised = played_strike(turn).elevation / DEGREE;
        add(text, size,
            turn->strike.elevation > 0 || is_cue_forced_up(turn) ? phrase_of("Cue raised %.0f°.", raised).text : "");
    }
    add_offers(self, text, size);
}
