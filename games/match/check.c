#include "games/match/check.h"

#include "games/match/refusal.h"
#include "games/match/rules.h"

#define LARGEST_COUNT 1000000000 /* of points or shots, so that no sum overflows */
#define DEEPEST_OVERLAP 0.1      /* in radii: more than the engine leaves between balls at rest */
#define JAWS_REACH 5             /* in radii from a pocket's mouth */

static carom_status check_range(const char *name, int64_t value, int low, int high)
{
    if (value < low || value > high) {
        return REFUSE(CAROM_INVALID, "%s must be from %d to %d, not %lld", name, low, high, (long long)value);
    }
    return CAROM_OK;
}

carom_status crm_check_match_def(const carom_match_def *def)
{
    TRY(check_range("game", def->game, 0, CAROM_GAME_THREE_CUSHION));
    const game_rules *rules = rules_of(def->game);
    if (def->preset != rules->preset && def->preset != rules->other_preset) {
        return REFUSE(CAROM_INVALID, "preset must be a table for %s, such as %s", carom_game_name(def->game),
                      carom_table_preset_name(rules->preset));
    }
    TRY(check_range("breaker", def->breaker, 0, 1));
    return check_range("target", def->target, 1, LARGEST_COUNT);
}

static bool is_on_the_bed(const carom_match *match, const carom_table_layout *layout, point place)
{
    rect play = {{0, 0}, layout->play_area};
    bool is_on = contains(padded(play, (DEEPEST_OVERLAP - 1) * layout->ball_radius), place);
    for (int pocket = 0; !is_on && match->def.game != CAROM_GAME_THREE_CUSHION && pocket < CAROM_MATCH_POCKETS;
         pocket++) {
        is_on = contains(padded(play, layout->cushion_width), place) &&
                distance(place, crm_pocket_mouth(layout, pocket)) < JAWS_REACH * layout->ball_radius;
    }
    return is_on;
}

static carom_status check_balls(const carom_match *match, const char *name, const point *positions, carom_ball_set set)
{
    const game_rules *rules = rules_of(match->def.game);
    carom_table_layout layout = layout_of(match);
    if (highest_of(set) >= rules->ball_count) {
        return REFUSE(CAROM_INVALID, "%s: this game has no ball %d", name, highest_of(set));
    }
    FOR_EACH_BALL (ball, set) {
        if (!is_on_the_bed(match, &layout, positions[ball])) {
            return REFUSE(CAROM_INVALID, "%s[%d] is off the table", name, ball);
        }
        FOR_EACH_BALL (other, set & (only(ball) - 1)) {
            if (distance(positions[ball], positions[other]) < (2 - DEEPEST_OVERLAP) * layout.ball_radius) {
                return REFUSE(CAROM_INVALID, "%s[%d] overlaps ball %d", name, ball, other);
            }
        }
    }
    return CAROM_OK;
}

static carom_status check_numbers(const carom_match *match)
{
    TRY(check_range("phase", match->phase, 0, CAROM_PHASE_OVER));
    TRY(check_range("player", match->player, 0, 1));
    TRY(check_range("winner", match->winner, CAROM_NONE, match->phase == CAROM_PHASE_OVER ? 1 : CAROM_NONE));
    TRY(check_range("hand", match->hand, 0, CAROM_HAND_IN_D));
    TRY(check_range("missed_hand", match->missed_hand, 0, CAROM_HAND_IN_D));
    for (int player = 0; player < 2; player++) {
        TRY(check_range("groups", match->groups[player], 0, CAROM_GROUP_STRIPES));
        TRY(check_range("scores", match->scores[player], 0, LARGEST_COUNT));
        TRY(check_range("fouls", match->fouls[player], 0, match->phase == CAROM_PHASE_OVER ? 3 : 2));
    }
    TRY(check_range("run", match->run, 0, LARGEST_COUNT));
    TRY(check_range("shots", match->shots, 0, LARGEST_COUNT));
    TRY(check_range("visits", match->visits, 0, LARGEST_COUNT));
    return check_range("racks", match->racks, 0, LARGEST_COUNT);
}

/* What each game cannot go on without, and what it may offer. */
static const struct game_needs {
    carom_ball_set balls;
    uint32_t choices, hands;
} NEEDS[] = {
    {1U << EIGHT_BALL,
     CAROM_CHOICE_PLAY | CAROM_CHOICE_BALL_IN_HAND | CAROM_CHOICE_BREAK | CAROM_CHOICE_PASS_BREAK | CAROM_CHOICE_SPOT,
     1U << CAROM_HAND_ANYWHERE | 1U << CAROM_HAND_BEHIND_HEAD_STRING},
    {1U << NINE_BALL, CAROM_CHOICE_PLAY | CAROM_CHOICE_PASS_BACK,
     1U << CAROM_HAND_ANYWHERE | 1U << CAROM_HAND_BEHIND_HEAD_STRING},
    {1U << BLACK, CAROM_CHOICE_PLAY | CAROM_CHOICE_PASS_BACK | CAROM_CHOICE_REPLACE, 1U << CAROM_HAND_IN_D},
    {1U << 1 | 1U << CAROM_RED, CAROM_CHOICE_SPOT, 0},
};

static carom_status check_playable(const carom_match *match, const char *name, carom_ball_set set, carom_hand hand)
{
    const struct game_needs *needs = &NEEDS[match->def.game];
    carom_ball_set lacking = (needs->balls | only(CUE_BALL)) & ~set;
    if (lacking) {
        return REFUSE(CAROM_INVALID, "%s lacks ball %d, which the game needs", name, lowest_of(lacking));
    }
    if (hand != CAROM_HAND_NONE && !(needs->hands & 1U << hand)) {
        return REFUSE(CAROM_INVALID, "hand is not one that %s has", carom_game_name(match->def.game));
    }
    return CAROM_OK;
}

static carom_status check_flags(const carom_match *match)
{
    const struct {
        const char *name;
        bool is_set;
        carom_game game;
    } flags[] = {
        {"groups", match->groups[0] != CAROM_GROUP_OPEN, CAROM_GAME_EIGHT_BALL},
        {"may_push_out", match->may_push_out, CAROM_GAME_NINE_BALL},
        {"colour_is_on", match->colour_is_on, CAROM_GAME_SNOOKER},
        {"free_ball", match->free_ball, CAROM_GAME_SNOOKER},
        {"is_last_inning", match->is_last_inning, CAROM_GAME_THREE_CUSHION},
    };
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++) {
        if (flags[i].is_set && flags[i].game != match->def.game) {
            return REFUSE(CAROM_INVALID, "%s is only for %s", flags[i].name, carom_game_name(flags[i].game));
        }
    }
    return CAROM_OK;
}

carom_status carom_check_match(const carom_match *match)
{
    REQUIRE(match);
    TRY(crm_check_match_def(&match->def));
    TRY(check_numbers(match));
    TRY(check_flags(match));
    TRY(check_balls(match, "positions", match->positions, match->on_table));
    if (match->phase == CAROM_PHASE_OVER) {
        return CAROM_OK;
    }
    uint32_t choices = match->choices & ~(uint32_t)CAROM_CHOICE_CONCEDE;
    bool must_choose = match->phase == CAROM_PHASE_CHOOSE;
    if (choices & ~NEEDS[match->def.game].choices ||
        (must_choose ? !choices : choices & ~(uint32_t)CAROM_CHOICE_SPOT)) {
        return REFUSE(CAROM_INVALID, "choices do not suit the game and the phase");
    }
    if (match->groups[1] != (CAROM_GROUP_SOLIDS + CAROM_GROUP_STRIPES - match->groups[0]) % 3) {
        return REFUSE(CAROM_INVALID, "groups must both be open, or be one of each");
    }
    if (choices & CAROM_CHOICE_REPLACE) {
        TRY(check_balls(match, "missed_positions", match->missed_positions, match->missed_on_table));
        TRY(check_playable(match, "missed_on_table", match->missed_on_table, match->missed_hand));
    }
    /* After a scratch on the break, the cue ball stays down until the choice is made. */
    bool may_be_down = must_choose && !(choices & (CAROM_CHOICE_PLAY | CAROM_CHOICE_PASS_BACK | CAROM_CHOICE_SPOT));
    return check_playable(match, "on_table", match->on_table | (may_be_down ? only(CUE_BALL) : 0), match->hand);
}

carom_status crm_check_stroke(const carom_match *match, const carom_call *call)
{
    if (match->phase != CAROM_PHASE_SHOOT) {
        return REFUSE(CAROM_INVALID,
                      match->phase == CAROM_PHASE_OVER ? "the match is over" : "a choice must come first");
    }
    const game_rules *rules = rules_of(match->def.game);
    TRY(check_range("call.ball", call->ball, CAROM_NONE, rules->ball_count - 1));
    TRY(check_range("call.pocket", call->pocket, CAROM_NONE, CAROM_MATCH_POCKETS - 1));
    if (call->push_out && !match->may_push_out) {
        return REFUSE(CAROM_INVALID, "a push-out is allowed only just after a fair break at 9-ball");
    }
    const char *fault = rules->fault_of_call ? rules->fault_of_call(match, call) : NULL;
    return fault ? REFUSE(CAROM_INVALID, "%s", fault) : CAROM_OK;
}

carom_status crm_check_choice(const carom_match *match, carom_choice choice)
{
    if (match->phase == CAROM_PHASE_OVER) {
        return REFUSE(CAROM_INVALID, "the match is over");
    }
    if (count_of(choice) != 1 || !(match->choices & choice)) {
        return REFUSE(CAROM_INVALID, "choice must be one of those on offer");
    }
    return CAROM_OK;
}

carom_status crm_check_place(const carom_match *match, carom_vec2 place)
{
    const char *fault = crm_fault_of_place(match, place);
    return fault ? REFUSE(CAROM_INVALID, "%s", fault) : CAROM_OK;
}

carom_status crm_check_facts(const carom_match *match, const carom_shot_facts *facts)
{
    carom_ball_set named = facts->pocketed | facts->off_table | facts->first_hit | facts->hit | facts->pushed |
                           facts->railed | facts->crossed;
    if (named & ~match->on_table) {
        return REFUSE(CAROM_INVALID, "facts name ball %d, which was not on the table",
                      lowest_of(named & ~match->on_table));
    }
    return check_balls(match, "facts.positions", facts->positions,
                       match->on_table & ~facts->pocketed & ~facts->off_table);
}

carom_status carom_check_move(const carom_match *match, const carom_move *move)
{
    REQUIRE(move);
    TRY(carom_check_match(match));
    if (move->choice != CAROM_CHOICE_NONE) {
        return crm_check_choice(match, move->choice);
    }
    TRY(crm_check_stroke(match, &move->call));
    return move->places ? crm_check_place(match, move->place) : CAROM_OK;
}
