/* Three-cushion, by the UMB's rules. */
#include "games/match/rules.h"

#define CUSHIONS_TO_SCORE 3
#define BREAK_OFFSET 0.1825 /* metres from the head spot to the cue ball, at the break */
#define ALL_THREE 7U

static const char *const NAMES[] = {"cue", "yellow", "red"};

static int own_ball(const carom_match *match)
{
    return match->player != match->def.breaker;
}

static carom_ball_set balls_on(const carom_match *match)
{
    return match->is_break ? only(CAROM_RED) : ALL_THREE & ~only(own_ball(match));
}

/* The red has the top spot, the ball of the player to shoot the head spot, and the other the middle. */
static point spot_of(const carom_match *match, int ball)
{
    carom_table_layout layout = layout_of(match);
    double y = ball == own_ball(match) ? layout.head_string : layout.play_area.y / 2;
    return ball == CAROM_RED ? layout.foot_spot : (point){layout.foot_spot.x, y};
}

/* A ball whose spot is covered takes the spot of the ball that covers it. */
static void spot_balls(carom_match *match, carom_ball_set balls)
{
    match->on_table &= ~balls;
    FOR_EACH_BALL (ball, balls) {
        int owner = ball;
        for (int tries = 0; tries < 2; tries++) {
            int covering = crm_ball_in_the_way(match, ALL_THREE, spot_of(match, owner), SPOTTING_GAP);
            owner = covering != CAROM_NONE ? covering : owner;
        }
        crm_spot_ball(match, ball, spot_of(match, owner), SPOTTING_GAP);
    }
}

static void begin_last_inning(carom_match *match)
{
    pass_turn(match);
    match->is_last_inning = match->is_break = true;
    int cue = own_ball(match);
    match->positions[CAROM_RED] = spot_of(match, CAROM_RED);
    match->positions[1 - cue] = spot_of(match, cue);
    match->positions[cue] = along(spot_of(match, cue), (point){1, 0}, BREAK_OFFSET);
}

static void call_fouls(carom_verdict *verdict, const judged_stroke *stroke)
{
    const carom_shot_facts *facts = stroke->facts;
    call_lost_balls(verdict, facts);
    if (facts->pushed || facts->pushed_cushion) {
        call_foul(verdict, CAROM_FOUL_PUSH, lowest_of(facts->pushed));
    }
    if (stroke->before->is_break && !has(facts->first_hit, CAROM_RED)) {
        call_foul(verdict, facts->first_hit ? CAROM_FOUL_WRONG_BALL_FIRST : CAROM_FOUL_NO_HIT,
                  lowest_of(facts->first_hit));
    }
    if (stroke->before->is_break && facts->cushions_before_first > 0) {
        call_foul(verdict, CAROM_FOUL_CUSHION_FIRST, CAROM_NONE);
    }
}

static void judge(carom_match *match, const judged_stroke *stroke, carom_verdict *verdict)
{
    const carom_shot_facts *facts = stroke->facts;
    call_fouls(verdict, stroke);
    if (verdict->foul == CAROM_FOUL_NONE && count_of(facts->hit) == 2 &&
        facts->cushions_before_second >= CUSHIONS_TO_SCORE) {
        add_points(match, verdict, 1);
        bool is_out = ++match->scores[match->player] >= match->def.target;
        if (is_out && match->player == match->def.breaker) {
            begin_last_inning(match);
        } else if (is_out) {
            end_match(match, match->is_last_inning ? CAROM_NONE : match->player);
        }
    } else if (match->is_last_inning) {
        end_match(match, match->def.breaker);
    } else {
        pass_turn(match);
        verdict->spotted = ALL_THREE & ~match->on_table;
        spot_balls(match, verdict->spotted);
    }
    if (match->phase == CAROM_PHASE_SHOOT && crm_balls_touching(match, own_ball(match))) {
        match->choices = CAROM_CHOICE_SPOT;
    }
}

static void choose(carom_match *match, carom_choice choice)
{
    if (choice == CAROM_CHOICE_SPOT) {
        spot_balls(match, only(own_ball(match)) | crm_balls_touching(match, own_ball(match)));
    }
}

const game_rules crm_three_cushion = {
    .ball_count = 3,
    .ball_names = NAMES,
    .preset = CAROM_TABLE_THREE_CUSHION,
    .other_preset = CAROM_TABLE_THREE_CUSHION,
    .balls_on = balls_on,
    .judge = judge,
    .choose = choose,
};
