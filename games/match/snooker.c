/* Snooker, by the WPBSA's rules. */
#include "games/match/snooker.h"

#include "games/base/scramble.h"
#include "games/match/rules.h"

#include <stdlib.h>

#define LEAST_PENALTY 4
#define MISSES_TO_LOSE 3
#define BLACK_SPOT 0.324 /* metres from the top cushion */
#define D_GRID 12        /* places along the D's radius from which a ball in hand looks for a ball on */

static const char *const NAMES[] = {"cue",    "red 1", "red 2",  "red 3",  "red 4",  "red 5",  "red 6",  "red 7",
                                    "red 8",  "red 9", "red 10", "red 11", "red 12", "red 13", "red 14", "red 15",
                                    "yellow", "green", "brown",  "blue",   "pink",   "black"};

static carom_ball_set balls_on(const carom_match *match)
{
    carom_ball_set reds = match->on_table & REDS;
    carom_ball_set colours = match->on_table & COLOURS;
    return match->colour_is_on ? colours : reds ? reds : only(lowest_of(colours));
}

int crm_points_remaining(const carom_match *match)
{
    int points = match->colour_is_on ? snooker_value(BLACK) : 0;
    FOR_EACH_BALL (ball, match->on_table & (REDS | COLOURS)) {
        points += snooker_value(ball) + (has(REDS, ball) ? snooker_value(BLACK) : 0);
    }
    return points;
}

static const char *fault_of_call(const carom_match *match, const carom_call *call)
{
    carom_ball_set allowed = match->free_ball ? match->on_table & ~only(CUE_BALL) : balls_on(match);
    return call->ball == CAROM_NONE || has(allowed, call->ball) ? NULL : "the nominated ball is not on";
}

/* ---- Spotting ---- */

static point spot_of(const carom_match *match, int colour)
{
    carom_table_layout layout = layout_of(match);
    double middle = layout.play_area.x / 2;
    const point spots[] = {{middle + layout.d_radius, layout.head_string},
                           {middle - layout.d_radius, layout.head_string},
                           {middle, layout.head_string},
                           {middle, layout.play_area.y / 2},
                           layout.foot_spot,
                           {middle, layout.play_area.y - BLACK_SPOT}};
    return spots[colour - YELLOW];
}

static bool take_spot(carom_match *match, int colour, int owner)
{
    point spot = spot_of(match, owner);
    if (crm_ball_in_the_way(match, match->on_table, spot, TOUCHING_GAP) != CAROM_NONE) {
        return false;
    }
    match->positions[colour] = spot;
    match->on_table |= only(colour);
    return true;
}

static void spot_colours(carom_match *match, carom_ball_set colours, carom_verdict *verdict)
{
    verdict->spotted |= colours;
    FOR_EACH_BALL (colour, colours) {
        take_spot(match, colour, colour);
    }
    while (colours & ~match->on_table) {
        int colour = highest_of(colours & ~match->on_table);
        int owner = BLACK;
        while (owner >= YELLOW && !take_spot(match, colour, owner)) {
            owner--;
        }
        if (owner < YELLOW) {
            crm_spot_ball(match, colour, spot_of(match, colour), SPOTTING_GAP);
        }
    }
}

/* ---- Lines of sight ---- */

static carom_ball_set balls_not_on(const carom_match *match, carom_ball_set on)
{
    return match->on_table & ~on & ~only(CUE_BALL);
}

static bool is_snookered_from(const carom_match *match, point place)
{
    carom_ball_set on = balls_on(match);
    FOR_EACH_BALL (ball, on) {
        if (!crm_balls_hiding(match, balls_not_on(match, on), place, ball)) {
            return false;
        }
    }
    return true;
}

/* A ball in hand is snookered only if it is so from all of the D. */
static bool is_snookered(const carom_match *match)
{
    if (!is_snookered_from(match, match->positions[CUE_BALL])) {
        return false;
    }
    carom_table_layout layout = layout_of(match);
    for (int row = 0; match->hand == CAROM_HAND_IN_D && row <= D_GRID; row++) {
        for (int column = -D_GRID; column <= D_GRID; column++) {
            point place = along(spot_of(match, BROWN), (point){column, -row}, layout.d_radius / D_GRID);
            if (!crm_fault_of_place(match, place) && !is_snookered_from(match, place)) {
                return false;
            }
        }
    }
    return true;
}

/* True if every ball on is hidden, and for each of them `ball` is the nearest of those that hide it. */
static bool is_snookered_by(const carom_match *match, int ball)
{
    point cue = match->positions[CUE_BALL];
    carom_ball_set on = balls_on(match);
    FOR_EACH_BALL (target, on) {
        carom_ball_set hiding = crm_balls_hiding(match, balls_not_on(match, on), cue, target);
        double nearer = distance(cue, match->positions[ball]) - TOUCHING_GAP;
        if (!has(hiding, ball) || crm_balls_on_the_way(match, hiding, cue, cue, nearer)) {
            return false;
        }
    }
    return true;
}

static bool has_full_ball_in_view(const carom_match *match)
{
    point cue = match->positions[CUE_BALL];
    double diameter = 2 * layout_of(match).ball_radius;
    carom_ball_set on = balls_on(match);
    FOR_EACH_BALL (ball, on) {
        point contact = along(match->positions[ball], direction_of(towards(match->positions[ball], cue)), diameter);
        if (!crm_balls_on_the_way(match, balls_not_on(match, on), cue, contact, diameter - TOUCHING_GAP)) {
            return true;
        }
    }
    return false;
}

/* ---- A stroke ---- */

/* What the striker was playing at. */
typedef struct aim {
    carom_ball_set on;
    int free_ball;            /* or CAROM_NONE */
    int value;                /* of a ball on */
    carom_ball_set first_hit; /* a touching ball that is on counts as hit */
} aim;

static aim aim_of(const judged_stroke *stroke)
{
    const carom_match *before = stroke->before;
    carom_ball_set touching = before->hand == CAROM_HAND_NONE ? crm_balls_touching(before, CUE_BALL) : 0;
    aim meant = {balls_on(before), CAROM_NONE, 0, stroke->facts->first_hit};
    int named = stroke->call->ball;
    if (before->colour_is_on) {
        named = named != CAROM_NONE ? named : highest_of(meant.first_hit & COLOURS);
        named = named != CAROM_NONE ? named : highest_of(touching & COLOURS);
        meant.on = only(named);
    } else if (before->free_ball) {
        named = named != CAROM_NONE || (touching & meant.on) ? named : highest_of(meant.first_hit);
        meant.free_ball = has(meant.on, named) ? CAROM_NONE : named;
    }
    meant.value = snooker_value(meant.on ? lowest_of(meant.on) : BLACK);
    touching &= meant.free_ball != CAROM_NONE ? only(meant.free_ball) : meant.on;
    meant.first_hit = touching ? touching : meant.first_hit;
    return meant;
}

static bool hit_ball_on(const aim *meant)
{
    return (meant->first_hit & (meant->free_ball != CAROM_NONE ? only(meant->free_ball) : meant->on)) != 0;
}

/* Returns the penalty that the stroke costs if it is a foul. */
static int call_fouls(carom_verdict *verdict, const carom_shot_facts *facts, const aim *meant)
{
    carom_ball_set fair = meant->on | only(meant->free_ball);
    carom_ball_set wrongly_hit = hit_ball_on(meant) ? meant->first_hit & ~fair : meant->first_hit;
    carom_ball_set wrongly_potted = facts->pocketed & ~fair & ~only(CUE_BALL);
    call_lost_balls(verdict, facts);
    if (facts->pushed) {
        call_foul(verdict, CAROM_FOUL_PUSH, highest_of(facts->pushed));
    }
    if (facts->jumped) {
        call_foul(verdict, CAROM_FOUL_JUMP, CAROM_NONE);
    }
    if (!meant->first_hit) {
        call_foul(verdict, CAROM_FOUL_NO_HIT, CAROM_NONE);
    }
    if (wrongly_hit) {
        call_foul(verdict, CAROM_FOUL_WRONG_BALL_FIRST, highest_of(wrongly_hit));
    }
    if (wrongly_potted) {
        call_foul(verdict, CAROM_FOUL_WRONG_BALL_POTTED, highest_of(wrongly_potted));
    }
    carom_ball_set concerned = (wrongly_hit | wrongly_potted | facts->off_table | facts->pushed) & ~fair;
    int penalty = meant->value > LEAST_PENALTY ? meant->value : LEAST_PENALTY;
    return snooker_value(highest_of(concerned)) > penalty ? snooker_value(highest_of(concerned)) : penalty;
}

static bool needs_penalties(const carom_match *match)
{
    return abs(match->scores[0] - match->scores[1]) > crm_points_remaining(match);
}

static void end_frame(carom_match *match, carom_verdict *verdict)
{
    if (match->scores[0] != match->scores[1]) {
        end_match(match, match->scores[1] > match->scores[0]);
        return;
    }
    match->on_table = 0;
    spot_colours(match, only(BLACK), verdict);
    pass_turn(match);
    match->player = (int)(scrambled(match->def.seed + (uint64_t)match->shots) % 2);
    crm_give_ball_in_hand(match, CAROM_HAND_IN_D);
}

static void remember_miss(carom_match *match, const carom_match *before)
{
    FOR_EACH_BALL (ball, before->on_table) {
        match->missed_positions[ball] = before->positions[ball];
    }
    match->missed_on_table = before->on_table;
    match->missed_hand = before->hand;
    match->missed_colour_was_on = before->colour_is_on;
    match->missed_free_ball = before->free_ball;
}

static void punish(carom_match *match, const carom_match *before, bool missed, carom_verdict *verdict)
{
    int offender = match->player;
    match->scores[opponent_of(offender)] += verdict->penalty;
    if (count_of(before->on_table & ~only(CUE_BALL)) == 1) {
        end_frame(match, verdict);
        return;
    }
    spot_colours(match, before->on_table & COLOURS & ~match->on_table, verdict);
    verdict->miss = missed && !needs_penalties(before) && !needs_penalties(match);
    match->fouls[offender] = verdict->miss && has_full_ball_in_view(before) ? before->fouls[offender] + 1 : 0;
    if (match->fouls[offender] >= MISSES_TO_LOSE) {
        verdict->ruling = CAROM_RULING_THIRD_FOUL;
        end_match(match, opponent_of(offender));
        return;
    }
    verdict->warning = match->fouls[offender] == MISSES_TO_LOSE - 1;
    pass_turn(match);
    if (!has(match->on_table, CUE_BALL)) {
        crm_give_ball_in_hand(match, CAROM_HAND_IN_D);
    }
    match->free_ball = is_snookered(match);
    offer(match, CAROM_CHOICE_PLAY | CAROM_CHOICE_PASS_BACK | (verdict->miss ? CAROM_CHOICE_REPLACE : 0));
    if (verdict->miss) {
        remember_miss(match, before);
    }
}

static void score(carom_match *match, const judged_stroke *stroke, const aim *meant, carom_verdict *verdict)
{
    carom_ball_set potted = stroke->facts->pocketed;
    bool red_was_on = (meant->on & REDS) != 0;
    add_points(match, verdict, red_was_on ? count_of(potted) : meant->value);
    match->scores[match->player] += verdict->points;
    match->colour_is_on = red_was_on;
    spot_colours(match, potted & (stroke->before->colour_is_on ? COLOURS : only(meant->free_ball)), verdict);
    if (match->on_table == only(CUE_BALL)) {
        end_frame(match, verdict);
    }
}

static void judge(carom_match *match, const judged_stroke *stroke, carom_verdict *verdict)
{
    const carom_shot_facts *facts = stroke->facts;
    aim meant = aim_of(stroke);
    int penalty = call_fouls(verdict, facts, &meant);
    match->fouls[match->player] = 0;
    bool only_pink_and_black = count_of(match->on_table & ~only(CUE_BALL)) <= 2;
    if (verdict->foul == CAROM_FOUL_NONE && !facts->pocketed && meant.free_ball != CAROM_NONE && !only_pink_and_black &&
        is_snookered_by(match, meant.free_ball)) {
        call_foul(verdict, CAROM_FOUL_SNOOKER_BY_FREE_BALL, meant.free_ball);
    }
    if (verdict->foul != CAROM_FOUL_NONE) {
        verdict->penalty = penalty;
        punish(match, stroke->before, !hit_ball_on(&meant), verdict);
    } else if (facts->pocketed) {
        score(match, stroke, &meant, verdict);
    } else {
        pass_turn(match);
    }
}

static void choose(carom_match *match, carom_choice choice)
{
    if (choice != CAROM_CHOICE_REPLACE) {
        match->free_ball = match->free_ball && choice == CAROM_CHOICE_PLAY;
        match->fouls[0] = match->fouls[1] = 0;
        return;
    }
    FOR_EACH_BALL (ball, match->missed_on_table) {
        match->positions[ball] = match->missed_positions[ball];
    }
    match->on_table = match->missed_on_table;
    match->hand = match->missed_hand;
    match->colour_is_on = match->missed_colour_was_on;
    match->free_ball = match->missed_free_ball;
    pass_turn(match);
}

const game_rules crm_snooker = {
    .ball_count = CAROM_MATCH_BALLS,
    .ball_names = NAMES,
    .preset = CAROM_TABLE_SNOOKER,
    .other_preset = CAROM_TABLE_SNOOKER,
    .opening_hand = CAROM_HAND_IN_D,
    .balls_on = balls_on,
    .fault_of_call = fault_of_call,
    .judge = judge,
    .choose = choose,
};
