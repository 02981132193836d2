#include "viewer/cue/match_words.h"

#include "games/cue/tally.h"
#include "viewer/layout.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define EIGHT (1U << 8)

phrase capitalised(const char *text)
{
    phrase made = phrase_of("%s", text);
    made.text[0] = (char)toupper((unsigned char)made.text[0]);
    return made;
}

static bool is_you(const contest *duel, int player)
{
    return duel->opponent == OPPONENT_COMPUTER && player != COMPUTER_PLAYER;
}

phrase player_name(const contest *duel, int player)
{
    return is_you(duel, player)        ? phrase_of("You")
           : is_computer(duel, player) ? phrase_of("Computer")
                                       : phrase_of("Player %d", player + 1);
}

/* Within a sentence. */
static phrase player_phrase(const contest *duel, int player)
{
    return is_you(duel, player)        ? phrase_of("you")
           : is_computer(duel, player) ? phrase_of("the computer")
                                       : player_name(duel, player);
}

phrase ball_word(const carom_match *match, int ball)
{
    const char *name = carom_match_ball_name(match->def.game, ball);
    return phrase_of("%s", !name ? "" : strncmp(name, "red", 3) == 0 ? "red" : name);
}

phrase pocket_word(const viewer *self, int pocket)
{
    const cue_tally *tally = self->line.tally;
    camera view = viewer_camera(self);
    point step = towards(middle_of(tally->table.play), carom_pocket_position(&tally->contest.match, pocket));
    point way = direction_of(step_to_screen(&view, step));
    const double level = 0.1; /* a middle pocket is straight across from the centre */
    const char *side = way.x < 0 ? "left" : "right";
    const char *end = way.y < 0 ? "top" : "bottom";
    return fabs(way.y) < level ? phrase_of("middle %s", side)
                               : phrase_of("%s %s", end, fabs(way.x) < level ? "middle" : side);
}

carom_ball_set group_left(const carom_match *match, int player)
{
    carom_group group = match->groups[player];
    return match->on_table & (group == CAROM_GROUP_SOLIDS    ? SOLID_BALLS
                              : group == CAROM_GROUP_STRIPES ? STRIPED_BALLS
                                                             : 0);
}

static const char *group_word(const carom_match *match, int player)
{
    return match->groups[player] == CAROM_GROUP_SOLIDS ? "solids" : "stripes";
}

phrase standing_text(const contest *duel, int player)
{
    const carom_match *match = &duel->match;
    int fouls = match->fouls[player];
    if (match->phase == CAROM_PHASE_OVER) {
        return phrase_of("%s", player == match->winner ? "Winner" : "");
    }
    if (match->def.game == CAROM_GAME_EIGHT_BALL) {
        return match->groups[player] == CAROM_GROUP_OPEN ? phrase_of("Open table")
               : group_left(match, player)               ? capitalised(group_word(match, player))
                                                         : phrase_of("On the 8");
    }
    if (match->def.game == CAROM_GAME_THREE_CUSHION) {
        return phrase_of("%s, to %d", player == match->def.breaker ? "White" : "Yellow", match->def.target);
    }
    if (match->def.game == CAROM_GAME_NINE_BALL) {
        return fouls == 0 ? (phrase){""} : fouls == 1 ? phrase_of("1 foul") : phrase_of("%d fouls in a row", fouls);
    }
    return player == match->player && match->run > 0 ? phrase_of("Break of %d", match->run)
           : fouls > 1                               ? phrase_of("%d misses in a row", fouls)
                                                     : (phrase){""};
}

static phrase score_of(const contest *duel, int player)
{
    const carom_match *match = &duel->match;
    phrase standing = standing_text(duel, player);
    int left = __builtin_popcount(group_left(match, player));
    return phrase_of("%s%s%s%s%s", player_name(duel, player).text,
                     has_points(match) ? phrase_of(" %d", match->scores[player]).text : "",
                     standing.text[0] ? ": " : "", standing.text,
                     left > 0 && standing.text[0] ? phrase_of(", %d left", left).text : "");
}

phrase match_score_text(const contest *duel)
{
    return phrase_of("%s. %s", score_of(duel, 0).text, score_of(duel, 1).text);
}

void write_verdict(const contest *duel, const carom_verdict *given, char *text, size_t size)
{
    const char *reason = given->reason;
    const char *cause = strchr(reason, ':');
    phrase player = player_phrase(duel, given->player);
    if (!reason[0]) {
        text[0] = '\0';
    } else if (given->foul != CAROM_FOUL_NONE && cause) {
        snprintf(text, size, "%.*s by %s%s", (int)(cause - reason), reason, player.text, cause);
    } else if (strncmp(reason, "Potted", 6) == 0) {
        snprintf(text, size, "%s p%s", capitalised(player.text).text, reason + 1);
    } else {
        snprintf(text, size, "%s – %s", player_name(duel, given->player).text, reason);
    }
}

static phrase what_is_on(const carom_match *match)
{
    carom_ball_set on = carom_balls_on(match);
    if (match->phase == CAROM_PHASE_CHOOSE || match->is_break || !on) {
        return phrase_of(match->phase == CAROM_PHASE_CHOOSE ? " to choose" : " to break");
    }
    if (match->def.game == CAROM_GAME_THREE_CUSHION) {
        return phrase_of(", with the %s", carom_match_cue_ball(match) == 0 ? "white" : "yellow");
    }
    if (match->def.game == CAROM_GAME_EIGHT_BALL && on != EIGHT) {
        return match->groups[0] == CAROM_GROUP_OPEN ? phrase_of(", on an open table")
                                                    : phrase_of(", on %s", group_word(match, match->player));
    }
    phrase lowest = ball_word(match, __builtin_ctz(on));
    return match->colour_is_on               ? phrase_of(", on a colour")
           : strcmp(lowest.text, "red") == 0 ? phrase_of(", on a red")
                                             : phrase_of(", on the %s", lowest.text);
}

phrase turn_text(const contest *duel)
{
    const carom_match *match = &duel->match;
    if (match->phase == CAROM_PHASE_OVER) {
        return match->winner == CAROM_NONE ? phrase_of("A draw.")
               : is_you(duel, match->winner)
                   ? phrase_of("You win!")
                   : phrase_of("%s wins.", capitalised(player_phrase(duel, match->winner).text).text);
    }
    phrase whose =
        is_you(duel, match->player) ? phrase_of("your") : phrase_of("%s's", player_phrase(duel, match->player).text);
    return phrase_of("%s turn%s.", capitalised(whose.text).text, what_is_on(match).text);
}
