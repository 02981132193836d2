#include "games/player/ideas.h"

#include "games/player/aiming.h"

/* Speeds of the cue, in m/s. */
#define SOFTEST 0.15
#define HARDEST 5.0
#define SOFTEST_CAROM 1.2
#define SOFTEST_BREAK 5.0
#define HARDEST_BREAK 9.0

#define FLUKE_CHANCE 0.4 /* a guess at how often a stroke that scored by luck does so again */
#define PLAIN_SHARE 0.5  /* of new strokes, that have no side */
#define CUSHION_FIRST_SHARE 0.3
#define ESCAPE_SHARE 0.9 /* the same, when no ball on is in sight */
#define HEAD_BALL 1
#define HEAD_BALL_SHARE 0.8 /* of breaks that are sure to go at it, since those pot the most often */
#define PUSH_OUT_SHARE 0.25

#define DIRECT_COSINE 0.8 /* of the angle by which a ball may leave its line to the pocket, and not be a bank */

/* In shares of the tip's limit. Draws past it land on it, so full follow and draw are tried often. */
#define TOP_RANGE 1.1
#define SIDE_RANGE 0.9
#define BREAK_TOP 0.5
#define BREAK_OFFSET 0.3 /* diameters by which a break may be off a full hit */

/* The deviations of the widest variation. */
#define SPEED_STEP 0.25 /* as a share */
#define TIP_STEP 0.15   /* radii */
#define CHEAT_STEP 0.3
#define PLACE_STEP 0.06      /* metres */
#define AIM_STEP 0.012       /* radians */
#define LEAST_VARIATION 0.15 /* as a share of the widest */
#define MOST_CHEAT 0.7

static idea blank_idea(carom_plan_kind kind)
{
    return (idea){.move = carom_move_defaults(), .kind = kind, .ball = CAROM_NONE, .pocket = CAROM_NONE};
}

/* The slow ones more often. */
static double draw_speed(dice *chance, double low, double high)
{
    double share = crm_draw(chance, 0, 1);
    return low + (high - low) * share * (0.25 + 0.75 * share * share);
}

static void draw_tip(const practice *table, dice *chance, double plain_share, carom_strike *strike)
{
    strike->top = crm_draw(chance, -TOP_RANGE, TOP_RANGE) * table->tip_limit;
    strike->side = happens(chance, plain_share) ? 0 : crm_draw(chance, -SIDE_RANGE, SIDE_RANGE) * table->tip_limit;
    *strike = crm_with_tip_within(*strike, table->tip_limit);
}

static void call_pot(const carom_match *match, idea *made, int ball, int pocket)
{
    made->ball = ball;
    made->pocket = pocket;
    if (match->def.game == CAROM_GAME_EIGHT_BALL && !match->is_break) {
        made->move.call = (carom_call){ball, pocket, false};
    }
}

/* True if the aim sends the ball about straight to the pocket. It may still touch a jaw or graze a rail. */
static bool is_direct(const practice *table, const idea *made)
{
    const sight *eye = &table->view.eye;
    point place = table->match.positions[made->ball];
    point aim = crm_heading(made->move.strike.aim);
    double sine = within(cross(aim, towards(cue_ball_of(table, &made->move), place)) / eye->diameter, -1, 1);
    point sent = along(times(aim, sqrt(1 - sine * sine)), across(aim), sine);
    return dot(sent, direction_of(towards(place, eye->mouths[made->pocket]))) > DIRECT_COSINE;
}

/* Makes the call that suits what a loose stroke did. */
static void call_after_the_fact(const practice *table, const carom_shot_facts *facts, idea *made)
{
    const carom_match *match = &table->match;
    carom_ball_set counting = match->def.game == CAROM_GAME_NINE_BALL ? ~only(CUE_BALL) : crm_balls_to_hit(match);
    int ball = highest_of(facts->pocketed & counting);
    if (ball != CAROM_NONE) {
        call_pot(match, made, ball, facts->pockets[ball]);
        made->kind = facts->cushions_before_first > 0                      ? CAROM_PLAN_KICK
                     : !has(facts->first_hit, ball)                        ? CAROM_PLAN_COMBINATION
                     : has(facts->railed, ball) && !is_direct(table, made) ? CAROM_PLAN_BANK
                                                                           : CAROM_PLAN_POT;
    }
}

/* `likely` is a guess at how often it would go as it does now. */
static bool try_out(practice *table, idea *made, double likely)
{
    const carom_match *match = &table->match;
    carom_shot_facts facts;
    if (!crm_try_to_rest(table, &made->move, &facts)) {
        return false;
    }
    if (made->kind == CAROM_PLAN_SAFETY) {
        call_after_the_fact(table, &facts, made);
    }
    if (match->colour_is_on || match->free_ball) {
        carom_ball_set named = facts.first_hit & crm_balls_to_hit(match);
        made->move.call.ball = named ? highest_of(named) : lowest_of(carom_balls_on(match));
    }
    made->meant = crm_outcome_of(table, &made->move, &facts);
    made->guess = made->meant.worth;
    if (made->meant.scores && table->view.eye.noise > 0) {
        made->guess = likely * made->meant.worth + (1 - likely) * least(crm_worth_of_miss(match), made->meant.worth);
    }
    return made->meant.scores || !made->has_route;
}

static bool try_route(practice *table, idea *made)
{
    point cue = cue_ball_of(table, &made->move);
    made->has_route = true;
    call_pot(&table->match, made, made->way.ball, made->way.pocket);
    route narrowed = made->way;
    narrowed.spread *= 1 - made->cheat * made->cheat;
    return crm_aim_along(table, &made->way, made->cheat, &made->move) &&
           try_out(table, made, crm_approach_of(&table->view.eye, &table->match, &narrowed, cue).chance);
}

/* The likelier a route, the more it is tried. */
static const route *draw_route(const route_list *routes, dice *chance)
{
    double weights[MOST_ROUTES];
    double total = 0;
    for (int i = 0; i < routes->count; i++) {
        double share = routes->items[i].chance / routes->items[0].chance;
        total += share * share * share;
        weights[i] = total;
    }
    double drawn = crm_draw(chance, 0, total);
    int index = 0;
    while (index + 1 < routes->count && weights[index] < drawn) {
        index++;
    }
    return &routes->items[index];
}

bool crm_idea_on_route(practice *table, const route_list *routes, dice *chance, idea *made)
{
    const sight *eye = &table->view.eye;
    const route *way = draw_route(routes, chance);
    *made = blank_idea(way->kind);
    made->way = *way;
    made->move.places = table->match.hand != CAROM_HAND_NONE;
    if (made->move.places && !crm_place_for(eye, &table->match, way, chance, &made->move.place)) {
        return false;
    }
    /* A ball that is hit loses half its energy to sliding, and rolls on the rest. */
    approach path = crm_approach_of(eye, &table->match, way, cue_ball_of(table, &made->move));
    double rolled = path.length + 2 * way->length / most(path.cut * path.cut, THINNEST_CUT);
    double softest = least(sqrt(2 * table->table.roll_friction * table->table.gravity * rolled), HARDEST / 2);
    made->move.strike.speed = draw_speed(chance, softest, HARDEST);
    draw_tip(table, chance, PLAIN_SHARE, &made->move.strike);
    made->cheat = crm_draw(chance, -MOST_CHEAT, MOST_CHEAT) * most(0, 1 - eye->noise);
    return try_route(table, made);
}

/* `offset` is from -1 for one edge of the ball to 1 for the other. */
static double aim_at_ball(const practice *table, const idea *made, int ball, double offset)
{
    point line = towards(cue_ball_of(table, &made->move), table->match.positions[ball]);
    return crm_bearing(along(line, across(direction_of(line)), offset * table->view.eye.diameter));
}

static int draw_ball(dice *chance, carom_ball_set balls)
{
    for (int passed = draw_index(chance, count_of(balls)); passed > 0; passed--) {
        balls &= balls - 1;
    }
    return lowest_of(balls);
}

bool crm_idea_for_break(practice *table, dice *chance, idea *made)
{
    const carom_match *match = &table->match;
    const sight *eye = &table->view.eye;
    *made = blank_idea(CAROM_PLAN_BREAK);
    made->move.places = match->hand != CAROM_HAND_NONE;
    made->move.place.x = crm_draw(chance, eye->reach.min.x + eye->diameter / 2, eye->reach.max.x - eye->diameter / 2);
    made->move.place.y = eye->layout.head_string - SPOTTING_GAP;
    /* Any ball on that can be hit full. */
    point cue = cue_ball_of(table, &made->move);
    carom_ball_set open = 0;
    FOR_EACH_BALL (ball, carom_balls_on(match)) {
        point contact = ghost_of(eye, match->positions[ball], direction_of(towards(cue, match->positions[ball])));
        open |= crm_blockers(eye, match, ~(only(ball) | only(CUE_BALL)), cue, contact) ? 0 : only(ball);
    }
    if (!open || (made->move.places && crm_fault_of_place(match, cue))) {
        return false;
    }
    int target = has(open, HEAD_BALL) && happens(chance, HEAD_BALL_SHARE) ? HEAD_BALL : draw_ball(chance, open);
    made->move.strike.aim = aim_at_ball(table, made, target, crm_draw(chance, -BREAK_OFFSET, BREAK_OFFSET));
    made->move.strike.speed = crm_draw(chance, SOFTEST_BREAK, HARDEST_BREAK);
    made->move.strike.top = crm_draw(chance, -BREAK_TOP, BREAK_TOP) * table->tip_limit;
    return crm_fit_cue(table, &made->move) && try_out(table, made, 1);
}

bool crm_loose_idea(practice *table, dice *chance, idea *made)
{
    const carom_match *match = &table->match;
    const sight *eye = &table->view.eye;
    bool is_carom = match->def.game == CAROM_GAME_THREE_CUSHION;
    *made = blank_idea(is_carom ? CAROM_PLAN_CAROM : CAROM_PLAN_SAFETY);
    if (match->may_push_out && happens(chance, PUSH_OUT_SHARE)) {
        made->kind = CAROM_PLAN_PUSH_OUT;
        made->move.call.push_out = true;
    }
    made->move.places = match->hand != CAROM_HAND_NONE;
    if (made->move.places) {
        made->move.place = crm_any_place(eye, match, chance);
    }
    bool is_hooked = !is_carom && !made->move.places && crm_is_hooked(eye, match);
    if (made->move.call.push_out ||
        (!match->is_break && happens(chance, is_hooked ? ESCAPE_SHARE : CUSHION_FIRST_SHARE))) {
        made->move.strike.aim = crm_draw(chance, -HALF_TURN, HALF_TURN);
    } else {
        int target = draw_ball(chance, crm_balls_to_hit(match));
        made->move.strike.aim = aim_at_ball(table, made, target, crm_draw(chance, -1, 1));
    }
    made->move.strike.speed = draw_speed(chance, is_carom ? SOFTEST_CAROM : is_hooked ? 4 * SOFTEST : SOFTEST, HARDEST);
    draw_tip(table, chance, is_carom ? 0 : PLAIN_SHARE, &made->move.strike);
    return crm_fit_cue(table, &made->move) && try_out(table, made, is_carom ? 1 : FLUKE_CHANCE);
}

bool crm_variation_on(practice *table, const idea *parent, dice *chance, idea *made)
{
    bool is_break = parent->kind == CAROM_PLAN_BREAK;
    bool is_called_later =
        !parent->has_route && !is_break && parent->kind != CAROM_PLAN_PUSH_OUT && parent->kind != CAROM_PLAN_CAROM;
    *made = blank_idea(is_called_later ? CAROM_PLAN_SAFETY : parent->kind);
    made->move = parent->move;
    made->move.call = (carom_call){CAROM_NONE, CAROM_NONE, parent->move.call.push_out};
    made->way = parent->way;
    carom_strike *strike = &made->move.strike;
    double size = crm_draw(chance, LEAST_VARIATION, 1);
    size *= parent->has_route ? 1 : size;
    strike->speed *= 1 + size * SPEED_STEP * draw_gaussian(chance);
    strike->speed = within(strike->speed, SOFTEST, is_break ? HARDEST_BREAK : HARDEST);
    strike->top += size * TIP_STEP * draw_gaussian(chance);
    if (strike->side != 0 || (parent->has_route && happens(chance, PLAIN_SHARE))) {
        strike->side += size * TIP_STEP * draw_gaussian(chance) * (parent->has_route ? 1 : 0.5);
    }
    *strike = crm_with_tip_within(*strike, table->tip_limit);
    if (made->move.places && (parent->has_route || is_break)) {
        made->move.place.x += size * PLACE_STEP * draw_gaussian(chance);
        made->move.place.y += is_break ? 0 : size * PLACE_STEP * draw_gaussian(chance);
        if (crm_fault_of_place(&table->match, made->move.place)) {
            return false;
        }
    }
    if (parent->has_route) {
        made->cheat = within(parent->cheat + size * CHEAT_STEP * draw_gaussian(chance), -MOST_CHEAT, MOST_CHEAT);
        return try_route(table, made);
    }
    if (is_break) { /* at the same point of the rack, from the new place */
        point from = cue_ball_of(table, &parent->move);
        point hit = along(from, crm_heading(strike->aim), distance(from, table->watch.layout.foot_spot));
        strike->aim = crm_bearing(towards(cue_ball_of(table, &made->move), hit));
    }
    strike->aim += size * AIM_STEP * draw_gaussian(chance);
    double likely = parent->trials > 0 && !is_break ? most((double)parent->scored / parent->trials, FLUKE_CHANCE) : 1;
    return crm_fit_cue(table, &made->move) && try_out(table, made, likely);
}
