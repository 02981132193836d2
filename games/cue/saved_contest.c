#include "games/cue/saved_contest.h"

const saved_field SHOT_RESULT_FIELDS[] = {
    SAVED_SIGNED(carom_shot_result, first_ball, carom_ball_id),
    SAVED_SIGNED(carom_shot_result, second_ball, carom_ball_id),
    SAVED_UNSIGNED(carom_shot_result, cushions, uint32_t),
    SAVED_UNSIGNED(carom_shot_result, cushions_before_first, uint32_t),
    SAVED_UNSIGNED(carom_shot_result, cushions_before_second, uint32_t),
    SAVED_UNSIGNED(carom_shot_result, ball_hits, uint32_t),
    SAVED_UNSIGNED(carom_shot_result, wall_hits, uint32_t),
    SAVED_UNSIGNED(carom_shot_result, pocketed, uint32_t),
    SAVED_UNSIGNED(carom_shot_result, off_table, uint32_t),
    {0},
};

const saved_field CALL_FIELDS[] = {
    SAVED_SIGNED(carom_call, ball, int32_t),
    SAVED_SIGNED(carom_call, pocket, int32_t),
    SAVED_BOOLS(carom_call, push_out),
    {0},
};

static const saved_field DEF_FIELDS[] = {
    SAVED_SIGNED(carom_match_def, game, carom_game),
    SAVED_SIGNED(carom_match_def, preset, carom_table_preset),
    SAVED_UNSIGNED(carom_match_def, seed, uint64_t),
    SAVED_SIGNED(carom_match_def, breaker, int32_t),
    SAVED_SIGNED(carom_match_def, target, int32_t),
    SAVED_BOOLS(carom_match_def, called_shots),
    {0},
};

static const saved_field MATCH_FIELDS[] = {
    SAVED_STRUCTS(carom_match, def, carom_match_def, DEF_FIELDS),
    SAVED_SIGNED(carom_match, phase, carom_match_phase),
    SAVED_SIGNED(carom_match, player, int32_t),
    SAVED_SIGNED(carom_match, winner, int32_t),
    SAVED_UNSIGNED(carom_match, choices, uint32_t),
    SAVED_SIGNED(carom_match, hand, carom_hand),
    SAVED_SIGNED(carom_match, missed_hand, carom_hand),
    SAVED_UNSIGNED(carom_match, on_table, carom_ball_set),
    SAVED_UNSIGNED(carom_match, missed_on_table, carom_ball_set),
    SAVED_DOUBLES(carom_match, positions),
    SAVED_DOUBLES(carom_match, missed_positions),
    SAVED_BOOLS(carom_match, is_break),
    SAVED_BOOLS(carom_match, may_push_out),
    SAVED_BOOLS(carom_match, colour_is_on),
    SAVED_BOOLS(carom_match, free_ball),
    SAVED_BOOLS(carom_match, is_last_inning),
    SAVED_BOOLS(carom_match, missed_colour_was_on),
    SAVED_BOOLS(carom_match, missed_free_ball),
    SAVED_SIGNED(carom_match, groups, carom_group),
    SAVED_SIGNED(carom_match, scores, int32_t),
    SAVED_SIGNED(carom_match, fouls, int32_t),
    SAVED_SIGNED(carom_match, run, int32_t),
    SAVED_SIGNED(carom_match, shots, int32_t),
    SAVED_SIGNED(carom_match, visits, int32_t),
    SAVED_SIGNED(carom_match, racks, int32_t),
    {0},
};

static const saved_field FACT_FIELDS[] = {
    SAVED_DOUBLES(carom_shot_facts, positions),
    SAVED_SIGNED(carom_shot_facts, pockets, int32_t),
    SAVED_UNSIGNED(carom_shot_facts, pocketed, carom_ball_set),
    SAVED_UNSIGNED(carom_shot_facts, off_table, carom_ball_set),
    SAVED_UNSIGNED(carom_shot_facts, first_hit, carom_ball_set),
    SAVED_UNSIGNED(carom_shot_facts, hit, carom_ball_set),
    SAVED_UNSIGNED(carom_shot_facts, pushed, carom_ball_set),
    SAVED_UNSIGNED(carom_shot_facts, railed, carom_ball_set),
    SAVED_UNSIGNED(carom_shot_facts, crossed, carom_ball_set),
    SAVED_SIGNED(carom_shot_facts, cushions_before_first, int32_t),
    SAVED_SIGNED(carom_shot_facts, cushions_before_second, int32_t),
    SAVED_BOOLS(carom_shot_facts, pushed_cushion),
    SAVED_BOOLS(carom_shot_facts, left_head_area),
    SAVED_BOOLS(carom_shot_facts, jumped),
    {0},
};

static const saved_field WATCH_FIELDS[] = {
    SAVED_STRUCTS(carom_watch, facts, carom_shot_facts, FACT_FIELDS),
    SAVED_STRUCTS(carom_watch, tally, carom_shot_result, SHOT_RESULT_FIELDS),
    SAVED_DOUBLES(carom_watch, layout),
    SAVED_SIGNED(carom_watch, ids, carom_ball_id),
    SAVED_DOUBLES(carom_watch, event_times),
    SAVED_UNSIGNED(carom_watch, rails, uint8_t),
    SAVED_DOUBLES(carom_watch, strike_time),
    SAVED_DOUBLES(carom_watch, first_hit_time),
    SAVED_SIGNED(carom_watch, cue, int32_t),
    {0},
};

/* As much as is shown. */
static const saved_field VERDICT_FIELDS[] = {
    SAVED_SIGNED(carom_verdict, player, int32_t),
    SAVED_SIGNED(carom_verdict, foul, carom_foul),
    SAVED_TEXT(carom_verdict, reason),
    {0},
};

const saved_field CONTEST_FIELDS[] = {
    SAVED_SIGNED(contest, opponent, opponent_kind),
    SAVED_SIGNED(contest, level, carom_level),
    SAVED_STRUCTS(contest, match, carom_match, MATCH_FIELDS),
    SAVED_STRUCTS(contest, call, carom_call, CALL_FIELDS),
    SAVED_BOOLS(contest, is_shooting),
    SAVED_STRUCTS(contest, watch, carom_watch, WATCH_FIELDS),
    SAVED_STRUCTS(contest, stroke, carom_verdict, VERDICT_FIELDS),
    SAVED_STRUCTS(contest, choice, carom_verdict, VERDICT_FIELDS),
    {0},
};

bool contest_is_sound(const contest *duel, carom_table_preset preset)
{
    if (!is_match(duel)) {
        return !duel->is_shooting;
    }
    return (unsigned)duel->opponent <= OPPONENT_LINK && carom_level_name(duel->level) &&
           carom_check_match(&duel->match) == CAROM_OK && duel->match.def.preset == preset &&
           (unsigned)duel->stroke.player <= 1 && (unsigned)duel->choice.player <= 1;
}
