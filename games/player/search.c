/* The search for a move. It goes through rounds, each of which gathers ideas and then races them: all are played with
 * the same errors, the worse half drops out, and the rest are played more often. */
#include "games/base/failure.h"
#include "games/base/scramble.h"
#include "games/match/refusal.h"
#include "games/match/rules.h"
#include "games/player/ideas.h"

#include <stdlib.h>

#define MOST_IDEAS 160
#define FIRST_TRIALS 5   /* that a race wants for each idea, in its first heat */
#define LEADERS 6        /* that go on to the next round, and are varied there */
#define SURE_ENOUGH 0.85 /* the chance of scoring, under which a wider search is made */
#define SOFT_TAP 0.5     /* m/s, for a stroke when no other was found */

typedef enum source {
    PLAIN_POTS,
    BREAKS,
    LOOSE_STROKES,
    FANCY_POTS,
    VARIATIONS,
} source;

typedef struct round_plan {
    source from;
    double gathering, racing; /* in budgets */
    bool only_if_unsure;
} round_plan;

/* Each list ends with a round that gathers nothing. */
static const round_plan POTTING[] = {
    {PLAIN_POTS, 0.35, 0.25, false}, {FANCY_POTS, 0.35, 0.15, true},  {LOOSE_STROKES, 0.3, 0.15, true},
    {VARIATIONS, 0.08, 0.12, false}, {VARIATIONS, 0.06, 0.14, false}, {0},
};
static const round_plan BREAKING[] = {
    {BREAKS, 0.05, 0.42, false}, {VARIATIONS, 0.015, 0.24, false}, {VARIATIONS, 0.015, 0.24, false}, {0}};
static const round_plan CAROMS[] = {
    {LOOSE_STROKES, 0.45, 0.15, false},
    {LOOSE_STROKES, 0.2, 0.1, true},
    {VARIATIONS, 0.03, 0.1, false},
    {VARIATIONS, 0.03, 0.1, false},
    {0},
};

struct carom_search {
    carom_player_def def;
    practice table;
    dice chance;
    const round_plan *rounds, *round;
    route_list routes;
    idea ideas[MOST_IDEAS];
    int idea_count;
    int leader_count; /* the first ideas, which earlier rounds left */
    double spent;     /* shots in this round; an idea that needed none counts as one */
    bool is_racing;
    int runners, runner; /* in this heat, and the one to be played next */
    int heat_trials, heat_shots;
    bool is_done;
    carom_plan plan;
};

static double mean_worth(const idea *subject)
{
    return (subject->total + subject->guess) / (subject->trials + 1);
}

static double chance_of_scoring(const idea *subject)
{
    return subject->trials > 0 ? (double)subject->scored / subject->trials : subject->meant.scores;
}

/* The best first. It is written out because qsort() orders equals differently on each machine. */
static void sort_ideas(idea *ideas, int count)
{
    for (int i = 1; i < count; i++) {
        idea moving = ideas[i];
        int place = i;
        for (; place > 0 && mean_worth(&ideas[place - 1]) < mean_worth(&moving); place--) {
            ideas[place] = ideas[place - 1];
        }
        ideas[place] = moving;
    }
}

static int heats_for(int runners)
{
    int heats = 1;
    for (; runners > 3; runners = (runners + 1) / 2) {
        heats++;
    }
    return heats;
}

/* As many as the round's race has time for. */
static int room_for_ideas(const carom_search *search)
{
    double shots = search->round->racing * search->def.budget;
    int room = MOST_IDEAS;
    while (room > search->leader_count + 2 && room * FIRST_TRIALS * heats_for(room) > shots) {
        room--;
    }
    return room;
}

static void keep_idea(carom_search *search, const idea *made)
{
    if (search->idea_count < search->runners) {
        search->ideas[search->idea_count++] = *made;
        return;
    }
    idea *worst = &search->ideas[search->leader_count];
    for (idea *other = worst; other < search->ideas + search->idea_count; other++) {
        worst = other->guess < worst->guess ? other : worst;
    }
    if (made->guess > worst->guess) {
        *worst = *made;
    }
}

static void finish(carom_search *search)
{
    const idea *best = &search->ideas[0];
    carom_plan *plan = &search->plan;
    if (search->idea_count > 0) {
        bool is_to_score = best->kind != CAROM_PLAN_SAFETY && best->kind != CAROM_PLAN_PUSH_OUT;
        double fair = best->trials > 0 ? 1 - (double)best->fouled / best->trials : !best->meant.is_foul;
        *plan = (carom_plan){
            best->move, best->kind, best->ball, best->pocket, is_to_score ? chance_of_scoring(best) : fair, 0};
        plan->kind = search->table.match.is_break ? CAROM_PLAN_BREAK : plan->kind;
    } else { /* no cue fitted, so it is played from straight above */
        plan->kind = CAROM_PLAN_SAFETY;
        plan->move.strike.speed = SOFT_TAP;
        plan->move.strike.elevation = HALF_TURN / 2;
    }
    plan->shots_tried = search->table.shots;
    search->is_done = true;
}

static bool is_wanted(carom_search *search)
{
    const round_plan *round = search->round;
    const practice *table = &search->table;
    if (round->only_if_unsure && search->idea_count > 0 && chance_of_scoring(&search->ideas[0]) >= SURE_ENOUGH &&
        mean_worth(&search->ideas[0]) > crm_worth_of_safety(&table->match)) {
        return false;
    }
    if (round->from == PLAIN_POTS || round->from == FANCY_POTS) {
        crm_list_routes(&table->view.eye, &table->match, round->from == PLAIN_POTS, &search->chance, &search->routes);
        return search->routes.count > 0;
    }
    return round->from != VARIATIONS || search->idea_count > 0;
}

/* Begins `round`, or the first after it that is wanted. */
static void begin_round(carom_search *search)
{
    search->idea_count = search->leader_count = search->idea_count < LEADERS ? search->idea_count : LEADERS;
    while (search->round->gathering > 0 && !is_wanted(search)) {
        search->round++;
    }
    if (search->round->gathering == 0) {
        finish(search);
        return;
    }
    search->spent = 0;
    search->is_racing = false;
    search->runners = room_for_ideas(search);
}

static void end_round(carom_search *search)
{
    search->round++;
    begin_round(search);
}

static void begin_heat(carom_search *search)
{
    search->runner = 0;
    search->heat_trials += search->heat_shots > search->runners ? search->heat_shots / search->runners : 1;
}

static void begin_race(carom_search *search)
{
    sort_ideas(search->ideas, search->idea_count);
    if (search->def.noise == 0 || search->idea_count == 0) {
        end_round(search);
        return;
    }
    search->is_racing = true;
    search->runners = search->idea_count;
    search->heat_shots = (int)(search->round->racing * search->def.budget) / heats_for(search->runners);
    search->heat_trials = 0;
    begin_heat(search);
}

static bool have_idea(carom_search *search, idea *made)
{
    practice *table = &search->table;
    switch (search->round->from) {
    case BREAKS:
        return crm_idea_for_break(table, &search->chance, made);
    case LOOSE_STROKES:
        return crm_loose_idea(table, &search->chance, made);
    case VARIATIONS: {
        double share = crm_draw(&search->chance, 0, 1);
        return crm_variation_on(table, &search->ideas[(int)(share * share * search->leader_count)], &search->chance,
                                made);
    }
    default:
        return crm_idea_on_route(table, &search->routes, &search->chance, made);
    }
}

static void gather(carom_search *search)
{
    int32_t shots = search->table.shots;
    idea made;
    if (have_idea(search, &made)) {
        keep_idea(search, &made);
    }
    search->spent += most(search->table.shots - shots, 1);
    /* With no noise there is no race, and its time goes to more ideas. */
    double share = search->round->gathering + (search->def.noise == 0 ? search->round->racing / 2 : 0);
    if (search->spent >= share * search->def.budget) {
        begin_race(search);
    }
}

static void play_with_noise(carom_search *search, idea *subject)
{
    practice *table = &search->table;
    carom_move move = subject->move;
    carom_shot_facts facts;
    move.strike = crm_slipped(move.strike, crm_even_slip(subject->trials), search->def.noise,
                              table->watch.layout.ball_radius, table->table.max_tip_offset);
    outcome result = crm_try_to_rest(table, &move, &facts) ? crm_outcome_of(table, &move, &facts) : (outcome){0};
    subject->total += result.worth;
    subject->scored += result.scores;
    subject->fouled += result.is_foul;
    subject->trials++;
    search->spent++;
}

static void race(carom_search *search)
{
    idea *subject = &search->ideas[search->runner];
    if (subject->trials < search->heat_trials) {
        play_with_noise(search, subject);
    } else if (++search->runner == search->runners) {
        sort_ideas(search->ideas, search->runners);
        if (search->runners <= 3) {
            end_round(search);
        } else {
            search->runners = (search->runners + 1) / 2;
            begin_heat(search);
        }
    }
}

static carom_status make_choice(carom_search *search, uint32_t choices)
{
    practice *table = &search->table;
    double best = -INFINITY;
    FOR_EACH_BALL (bit, choices) {
        carom_match after = table->match;
        TRY(carom_choose(&after, (carom_choice)only(bit), NULL));
        double worth = crm_worth_of(&table->view, &table->match, &after);
        if (worth > best) {
            best = worth;
            search->plan.move.choice = (carom_choice)only(bit);
        }
    }
    search->plan.kind = CAROM_PLAN_CHOICE;
    search->plan.chance = 1;
    search->is_done = true;
    return CAROM_OK;
}

static carom_status check_player(const carom_player_def *def, const carom_match *match)
{
    REQUIRE(def);
    TRY(carom_check_match(match));
    if (!(def->noise >= 0 && def->noise <= CAROM_MAX_NOISE)) {
        return REFUSE(CAROM_INVALID, "noise must be from 0 to %d", CAROM_MAX_NOISE);
    }
    if (def->budget < 1 || def->budget > CAROM_MAX_BUDGET) {
        return REFUSE(CAROM_INVALID, "budget must be from 1 to %d, not %d", CAROM_MAX_BUDGET, (int)def->budget);
    }
    return match->phase == CAROM_PHASE_OVER ? REFUSE(CAROM_INVALID, "the match is over") : CAROM_OK;
}

static carom_status start(carom_search *search, const carom_match *match, const carom_world *world)
{
    TRY(crm_begin_practice(&search->table, match, world, search->def.noise));
    uint32_t choices = match->choices & ~(uint32_t)CAROM_CHOICE_CONCEDE;
    if (choices) {
        return make_choice(search, choices);
    }
    bool is_pool = match->def.game == CAROM_GAME_EIGHT_BALL || match->def.game == CAROM_GAME_NINE_BALL;
    search->rounds = match->def.game == CAROM_GAME_THREE_CUSHION ? CAROMS
                     : is_pool && match->is_break                ? BREAKING
                                                                 : POTTING;
    search->round = search->rounds;
    begin_round(search);
    return CAROM_OK;
}

carom_status carom_begin_search(const carom_player_def *def, const carom_match *match, const carom_world *world,
                                carom_search **search)
{
    REQUIRE(search);
    TRY(check_player(def, match));
    carom_search *made = calloc(1, sizeof *made);
    if (!made) {
        return out_of_memory();
    }
    made->def = *def;
    made->chance.state = def->seed ^ (uint64_t)scrambled((uint64_t)match->shots) << 32;
    made->plan = (carom_plan){.move = carom_move_defaults(), .ball = CAROM_NONE, .pocket = CAROM_NONE};
    carom_status status = start(made, match, world);
    if (status != CAROM_OK) {
        carom_destroy_search(made);
        return status;
    }
    *search = made;
    return CAROM_OK;
}

carom_status carom_continue_search(carom_search *search, int32_t shots, bool *done)
{
    REQUIRE(search);
    if (shots < 1) {
        return REFUSE(CAROM_INVALID, "shots must be positive, not %d", (int)shots);
    }
    for (int32_t left = shots; left > 0 && !search->is_done && search->table.status == CAROM_OK;) {
        int32_t before = search->table.shots;
        (search->is_racing ? race : gather)(search);
        left -= search->table.shots > before ? search->table.shots - before : 1;
    }
    if (done) {
        *done = search->is_done;
    }
    return search->table.status == CAROM_OK ? CAROM_OK : out_of_memory();
}

double carom_search_progress(const carom_search *search)
{
    if (!search || search->is_done) {
        return search != NULL;
    }
    double all = 0;
    double done = 0;
    for (const round_plan *round = search->rounds; round->gathering > 0; round++) {
        double share = round->gathering + round->racing;
        all += share;
        done += round < search->round    ? share
                : round == search->round ? least(search->spent / search->def.budget, share)
                                         : 0;
    }
    return done / all;
}

carom_status carom_get_plan(const carom_search *search, carom_plan *plan)
{
    REQUIRE(search);
    REQUIRE(plan);
    if (!search->is_done) {
        return REFUSE(CAROM_NOT_FOUND, "the search is not done");
    }
    *plan = search->plan;
    return CAROM_OK;
}

void carom_destroy_search(carom_search *search)
{
    if (search) {
        crm_end_practice(&search->table);
        free(search);
    }
}

carom_status carom_plan_move(const carom_player_def *def, const carom_match *match, const carom_world *world,
                             carom_plan *plan)
{
    REQUIRE(plan);
    carom_search *search = NULL;
    TRY(carom_begin_search(def, match, world, &search));
    carom_status status = carom_continue_search(search, INT32_MAX, NULL);
    status = status == CAROM_OK ? carom_get_plan(search, plan) : status;
    carom_destroy_search(search);
    return status;
}
