#include "games/player/run_out.h"

#include "games/match/snooker.h"

#include <string.h>

/* A guess at how well a player gets position. Lengths are in metres. */
#define STAND_OFF 0.22     /* from a good place for the cue ball to the hit */
#define STAND_TURN 0.55    /* the tangent of the cut from the stands to either side */
#define USUAL_CUT 0.88     /* the cosine of the cut that is left */
#define STRAY 0.22         /* added to the next shot's length, for each metre that the cue ball must go */
#define TRAVEL_RISK 0.035  /* of a kiss or a scratch, in each of those metres */
#define DRIFT 0.9          /* that the cue ball goes whatever is wanted, after the thinnest cut */
#define LEAST_ANGLE 0.2    /* the sine of a cut, under which the cue ball can hardly be sent sideways */
#define CRAMPED_GAP 0.05   /* behind the cue ball, under which a cushion or a ball hampers the cue */
#define CRAMPED_TRAVEL 0.5 /* which that is as bad as */
#define STAND_ROOM 0.6     /* the share of the way to a stand that must be between the cushions */
#define ROLL_OFF 0.2       /* added to the noise in TRAVEL_RISK, since even a perfect player would rather not travel */
#define COLOUR_STEP 0.025  /* by which a colour is liked less, for each point that it scores under the black */
#define EDGE_HIT 0.8       /* the sine of the cut at which a ball that is partly hidden is tried */
#define EDGE_DEPTH 0.6     /* and its cosine */
#define HOOK_GAP 0.9       /* keeps a hook worse than no pot, even with no noise */
#define FAINT_EASE 0.3     /* under which a pot is no option, if there is another */

/* What is left of a run's chance where a ball has no pocket, or the cue ball no pot. These hold at the tournament's
 * noise, and tend to PERFECT_RESCUE with none. */
#define BLOCKED 0.45
#define NO_POT 0.25
#define HOOKED 0.1
#define PERFECT_RESCUE 0.8

#define SNOOKER_STEPS 3
#define POTS_IN_A_GROUP 24 /* fewer than MOST_POTS, since their orders are many */

static const double ROOM[STANDS + 1] = {0.6, 0.88, 0.97, 1}; /* by the number of stands that are clear */

static double rescue(const sight *eye, double usual)
{
    return usual + (PERFECT_RESCUE - usual) * most(0, 1 - 2 * eye->noise);
}

static double ease_after(const sight *eye, const pot *next, double travel)
{
    return crm_chance_of_pot(eye, next->seen.spread, STAND_OFF + STRAY * travel, USUAL_CUT) /
           (1 + TRAVEL_RISK * least(eye->noise + ROLL_OFF, 2) * travel);
}

/* At snooker a colour is the better the more it scores. */
static double worth_of_ball(const carom_match *match, int ball)
{
    bool is_chosen = match->def.game == CAROM_GAME_SNOOKER && (match->on_table & REDS) && ball >= YELLOW;
    return is_chosen ? 1 - COLOUR_STEP * (snooker_value(BLACK) - snooker_value(ball)) : 1;
}

static void find_stands(const sight *eye, const carom_match *match, pot *made)
{
    for (int i = 0; i < STANDS; i++) {
        point back = along(made->seen.way, across(made->seen.way), (i - 1) * STAND_TURN);
        point stand = along(made->ghost, back, -STAND_OFF);
        made->stands |= contains(eye->reach, between(made->ghost, stand, STAND_ROOM)) ? 1U << i : 0;
        made->near_stands[i] = crm_blockers(eye, match, ~(only(CUE_BALL) | only(made->ball)), stand, made->ghost);
    }
    made->stand = kept_in(eye->reach, along(made->ghost, made->seen.way, -STAND_OFF));
}

/* Adds a step of the run: the easiest `wanted` pots of these balls. `staying` will still be there by then. */
static void add_step(run_out *run, const sight *eye, carom_ball_set balls, carom_ball_set staying, int wanted)
{
    const carom_match *match = &run->match;
    pot *kept = &run->pots[run->pot_count];
    int count = 0;
    FOR_EACH_BALL (ball, balls) {
        point place = match->positions[ball];
        for (int pocket = 0; pocket < CAROM_MATCH_POCKETS; pocket++) {
            pot made = {.ball = ball, .seen = crm_window_of(eye, place, pocket)};
            made.ease = ease_after(eye, &made, 1) * worth_of_ball(match, ball);
            if (count > 0 && (made.ease < FAINT_EASE || (count == wanted && made.ease <= kept[count - 1].ease))) {
                continue;
            }
            made.ghost = ghost_of(eye, place, made.seen.way);
            made.in_the_way = crm_blockers(eye, match, ~(only(CUE_BALL) | only(ball)), place,
                                           along(place, made.seen.way, made.seen.length));
            made.in_the_way |= crm_blockers(eye, match, ~(only(CUE_BALL) | only(ball)),
                                            along(made.ghost, made.seen.way, -eye->diameter / 4), made.ghost);
            made.ease *= made.in_the_way & staying ? FAINT_EASE : 1;
            int rank = count;
            for (; rank > 0 && kept[rank - 1].ease < made.ease; rank--) {
                if (rank < wanted) {
                    kept[rank] = kept[rank - 1];
                }
            }
            if (rank < wanted) {
                kept[rank] = made;
                count += count < wanted;
            }
        }
    }
    for (int i = 0; i < count; i++) {
        find_stands(eye, match, &kept[i]);
    }
    run->pot_count += count;
    run->starts[++run->step_count] = run->pot_count;
}

static int pots_for_each(int pots, carom_ball_set balls)
{
    return (int)least(CAROM_MATCH_POCKETS, floor((double)pots / count_of(balls)));
}

static void list_steps(run_out *run, const sight *eye)
{
    const carom_match *match = &run->match;
    carom_ball_set left = match->on_table & ~only(CUE_BALL);
    if (match->def.game == CAROM_GAME_EIGHT_BALL) {
        int wanted = pots_for_each(POTS_IN_A_GROUP, run->group | only(EIGHT_BALL));
        FOR_EACH_BALL (ball, run->group) {
            add_step(run, eye, only(ball), left & ~run->group, wanted);
        }
        add_step(run, eye, only(EIGHT_BALL), left & ~run->group, wanted);
    } else if (match->def.game == CAROM_GAME_NINE_BALL) {
        FOR_EACH_BALL (ball, left) {
            add_step(run, eye, only(ball), left & ~(only(ball) - 1), pots_for_each(MOST_POTS, left));
        }
    } else {
        int reds = count_of(left & REDS);
        bool colour_is_on = match->colour_is_on;
        for (int step = 0; step < SNOOKER_STEPS && left; step++) {
            carom_ball_set on = colour_is_on ? left & COLOURS : reds ? left & REDS : only(lowest_of(left & COLOURS));
            add_step(run, eye, on, left, MOST_POTS / SNOOKER_STEPS);
            left &= colour_is_on || reds ? ~0U : ~on;
            colour_is_on = (on & REDS) != 0;
            reds -= colour_is_on;
            left &= reds ? ~0U : ~REDS;
        }
    }
}

static void link_pots(run_out *run, const sight *eye)
{
    for (int step = 0; step < run->step_count; step++) {
        int first = run->group ? 0 : run->starts[step + 1];
        int last = run->group || step + 2 > run->step_count ? run->pot_count : run->starts[step + 2];
        for (int from = run->starts[step]; from < run->starts[step + 1]; from++) {
            for (int to = first; to < last; to++) {
                double travel = distance(run->pots[from].ghost, run->pots[to].stand);
                run->links[from][to] = most(ease_after(eye, &run->pots[to], travel), rescue(eye, NO_POT));
            }
        }
    }
}

/* A bit for each step that may come next. */
static unsigned steps_from(const run_out *run, int stage)
{
    unsigned last = only(run->step_count - 1);
    return !run->group ? 1U << stage : (unsigned)stage == last - 1 ? last : (last - 1) & ~(unsigned)stage;
}

/* Or CAROM_NONE at the end of the run. */
static int stage_after(const run_out *run, int stage, int step)
{
    return step == run->step_count - 1 ? CAROM_NONE : run->group ? stage | 1 << step : stage + 1;
}

static carom_ball_set balls_at(const run_out *run, int stage)
{
    carom_ball_set balls = run->match.on_table;
    bool balls_return = run->match.def.game == CAROM_GAME_SNOOKER;
    FOR_EACH_BALL (step, balls_return ? 0 : run->group ? (unsigned)stage : (1U << stage) - 1) {
        balls &= ~only(run->pots[run->starts[step]].ball);
    }
    return balls;
}

static double room_for(const sight *eye, const pot *next, carom_ball_set balls)
{
    int clear = 0;
    for (int i = 0; i < STANDS; i++) {
        clear += (next->stands >> i & 1) && !(next->near_stands[i] & balls);
    }
    return next->in_the_way & balls ? rescue(eye, BLOCKED) : most(ROOM[clear], rescue(eye, BLOCKED));
}

/* For each pot that may come next, its entry of `onward`; 0 for the others. */
static const double *onward_from(run_out *run, const sight *eye, int stage)
{
    double *row = run->onward[stage];
    if (run->is_known[stage]) {
        return row;
    }
    run->is_known[stage] = true;
    memset(row, 0, sizeof run->onward[stage]);
    carom_ball_set balls = balls_at(run, stage);
    FOR_EACH_BALL (step, steps_from(run, stage)) {
        int after = stage_after(run, stage, step);
        const double *next = after == CAROM_NONE ? NULL : onward_from(run, eye, after);
        int first = run->group || !next ? 0 : run->starts[after];
        int last = !next ? 0 : run->group ? run->pot_count : run->starts[after + 1];
        for (int from = run->starts[step]; from < run->starts[step + 1]; from++) {
            double rest = next ? 0 : 1;
            for (int to = first; to < last; to++) {
                rest = most(rest, run->links[from][to] * next[to]);
            }
            row[from] =
                rest * room_for(eye, &run->pots[from], balls) * worth_of_ball(&run->match, run->pots[from].ball);
        }
    }
    return row;
}

static bool is_same_layout(const run_out *run, const carom_match *match, carom_ball_set group)
{
    bool is_same =
        run->match.on_table == match->on_table && run->group == group && run->match.colour_is_on == match->colour_is_on;
    FOR_EACH_BALL (ball, is_same ? match->on_table & ~only(CUE_BALL) : 0) {
        is_same &= run->match.positions[ball].x == match->positions[ball].x &&
                   run->match.positions[ball].y == match->positions[ball].y;
    }
    return is_same;
}

static double distance_to_cushion(const sight *eye, point place, point way)
{
    double in_x = ((way.x > 0 ? eye->reach.max.x : eye->reach.min.x) - place.x) / (way.x != 0 ? way.x : -1e-9);
    double in_y = ((way.y > 0 ? eye->reach.max.y : eye->reach.min.y) - place.y) / (way.y != 0 ? way.y : -1e-9);
    return most(least(in_x, in_y), 0);
}

/* How far the cue ball must go from a pot that it meets along `approach`, to reach `goal`. It leaves along the tangent,
 * and spin bends it forwards or back; to get to the other side it needs a cushion. */
static double travel_to(const sight *eye, const pot *first, point approach, point goal)
{
    double sine = cross(first->seen.way, approach);
    point tangent = times(across(first->seen.way), sine < 0 ? -1 : 1);
    point step = towards(first->ghost, goal);
    double aside = dot(step, tangent);
    double drift = DRIFT * sine * sine;
    double straightness = most(0, 1 - fabs(sine) / LEAST_ANGLE);
    double detour = aside < drift ? least(2 * distance_to_cushion(eye, first->ghost, tangent), 2 * (drift - aside)) : 0;
    return length_of(step) + detour + 2 * straightness * fabs(aside) + drift / 2;
}

/* The chance of the run that begins with this pot from where the cue ball lies, or less if that is under `to_beat`. */
static double chance_by(run_out *run, const sight *eye, const carom_match *match, int step, int index, double to_beat)
{
    const pot *first = &run->pots[index];
    point cue = match->positions[CUE_BALL];
    double length = distance(cue, first->ghost);
    point approach = direction_of(towards(cue, first->ghost));
    double chance = crm_chance_of_pot(eye, first->seen.spread, length, dot(approach, first->seen.way));
    carom_ball_set others = ~(only(CUE_BALL) | only(first->ball));
    chance *= worth_of_ball(match, first->ball);
    if (chance <= to_beat || first->in_the_way || crm_blockers(eye, match, others, cue, first->ghost)) {
        return 0;
    }
    point behind = along(cue, approach, -CRAMPED_GAP);
    bool is_cramped =
        !contains(eye->reach, behind) || crm_blockers(eye, match, others, cue, along(behind, approach, -CRAMPED_GAP));
    int after = stage_after(run, 0, step);
    if (after == CAROM_NONE) {
        return chance / (1 + TRAVEL_RISK * is_cramped * CRAMPED_TRAVEL);
    }
    const double *next = onward_from(run, eye, after);
    double rest = 0;
    for (int to = 0; to < run->pot_count; to++) {
        if (next[to] > rest) {
            double travel = travel_to(eye, first, approach, run->pots[to].stand) + is_cramped * CRAMPED_TRAVEL;
            rest = most(rest, next[to] * most(ease_after(eye, &run->pots[to], travel), rescue(eye, NO_POT)));
        }
    }
    return chance * rest;
}

bool crm_is_hooked(const sight *eye, const carom_match *match)
{
    point cue = match->positions[CUE_BALL];
    carom_ball_set on = carom_balls_on(match);
    FOR_EACH_BALL (ball, on) {
        point line = direction_of(towards(cue, match->positions[ball]));
        for (int side = -1; side <= 1; side += 2) {
            point contact = along(along(match->positions[ball], line, -EDGE_DEPTH * eye->diameter), across(line),
                                  EDGE_HIT * side * eye->diameter);
            if (!crm_blockers(eye, match, ~(on | only(CUE_BALL)), cue, contact)) {
                return false;
            }
        }
    }
    return true;
}

double crm_chance_of_run(run_out *run, const sight *eye, const carom_match *match, carom_ball_set group)
{
    if (!is_same_layout(run, match, group)) {
        run->match = *match;
        run->group = group;
        run->pot_count = run->step_count = 0;
        memset(run->is_known, 0, sizeof run->is_known);
        list_steps(run, eye);
        link_pots(run, eye);
    }
    const double *row = onward_from(run, eye, 0);
    double from_hand = 0;
    for (int index = 0; index < run->pot_count; index++) {
        const pot *first = &run->pots[index];
        double travel = match->hand == CAROM_HAND_ANYWHERE ? 0 : fabs(first->stand.y - eye->layout.head_string) / STRAY;
        from_hand = most(from_hand, row[index] * ease_after(eye, first, match->hand == CAROM_HAND_NONE ? 0 : travel));
    }
    if (match->hand != CAROM_HAND_NONE) {
        return from_hand;
    }
    double best = 0;
    FOR_EACH_BALL (step, steps_from(run, 0)) {
        for (int index = run->starts[step]; index < run->starts[step + 1]; index++) {
            best = most(best, chance_by(run, eye, match, step, index, best));
        }
    }
    double without_pot = from_hand * rescue(eye, NO_POT);
    return best >= without_pot || !crm_is_hooked(eye, match) ? most(best, without_pot)
                                                             : from_hand * rescue(eye, HOOKED) * HOOK_GAP;
}
