#include "games/player/routes.h"

#define PLACE_TRIES 12
#define NEAREST_PLACE 0.06 /* metres from a ball in hand to the hit */
#define FURTHEST_PLACE 0.35
#define WIDEST_PLACED_CUT (50 * DEGREE)
#define CUSHION_DOUBT 1.4 /* by which a cushion multiplies errors, as speed and spin change the rebound */
#define POCKET_BERTH 1.5  /* diameters that a bounce keeps from a pocket */
#define FAINTEST_CHANCE 0.01

carom_ball_set crm_balls_to_hit(const carom_match *match)
{
    return match->free_ball ? match->on_table & ~only(CUE_BALL) : carom_balls_on(match);
}

/* The rails are left, right, bottom and top. */
static point mirrored(const sight *eye, point place, int rail)
{
    point line = rail % 2 ? eye->reach.max : eye->reach.min;
    return rail < 2 ? (point){2 * line.x - place.x, place.y} : (point){place.x, 2 * line.y - place.y};
}

/* Where a ball meets the rail on its way to `to`. False if it would not, or not clear of the pockets. */
static bool find_bounce(const sight *eye, point from, point to, int rail, point *bounce)
{
    double before = distance(from, mirrored(eye, from, rail));
    double after = distance(to, mirrored(eye, to, rail));
    *bounce = between(from, mirrored(eye, to, rail), before / most(before + after, eye->diameter));
    bool is_clear = after > eye->diameter;
    for (int pocket = 0; pocket < CAROM_MATCH_POCKETS; pocket++) {
        is_clear &= distance(*bounce, eye->mouths[pocket]) > POCKET_BERTH * eye->diameter;
    }
    return is_clear;
}

approach crm_approach_of(const sight *eye, const carom_match *match, const route *way, point cue)
{
    approach made = {.ghost = ghost_of(eye, match->positions[way->first], way->way)};
    bool is_kick = way->kind == CAROM_PLAN_KICK;
    point turn = cue;
    if (is_kick && !find_bounce(eye, cue, made.ghost, way->rail, &turn)) {
        return made;
    }
    made.target = is_kick ? mirrored(eye, made.ghost, way->rail) : made.ghost;
    made.length = distance(cue, made.target);
    made.cut = dot(direction_of(towards(turn, made.ghost)), way->way);
    if (made.cut >= THINNEST_CUT && !crm_blockers(eye, match, ~only(CUE_BALL), cue, turn) &&
        !crm_blockers(eye, match, ~(only(CUE_BALL) | only(way->first)), turn, made.ghost)) {
        made.chance = crm_chance_of_pot(eye, way->spread, made.length * (is_kick ? CUSHION_DOUBT : 1), made.cut);
    }
    return made;
}

static bool may_place(const carom_match *match, point place)
{
    return !crm_fault_of_place(match, place) &&
           crm_ball_in_the_way(match, ~only(CUE_BALL), place, 2 * SPOTTING_GAP) == CAROM_NONE;
}

point crm_any_place(const sight *eye, const carom_match *match, dice *chance)
{
    rect area = eye->reach;
    area.max.y = match->hand == CAROM_HAND_ANYWHERE ? area.max.y : eye->layout.head_string;
    if (match->hand == CAROM_HAND_IN_D) {
        area = common_part(area, square_around((point){middle_of(area).x, area.max.y}, eye->layout.d_radius));
    }
    for (int tries = 0; tries < PLACE_TRIES; tries++) {
        point place;
        place.x = crm_draw(chance, area.min.x, area.max.x);
        place.y = crm_draw(chance, area.min.y, area.max.y);
        if (may_place(match, place)) {
            return place;
        }
    }
    return match->positions[CUE_BALL];
}

bool crm_place_for(const sight *eye, const carom_match *match, const route *way, dice *chance, point *place)
{
    point ghost = ghost_of(eye, match->positions[way->first], way->way);
    double best = 0;
    for (int tries = 0; tries < PLACE_TRIES; tries++) {
        point back = turned(way->way, crm_draw(chance, -WIDEST_PLACED_CUT, WIDEST_PLACED_CUT));
        point tried = along(ghost, back, -crm_draw(chance, NEAREST_PLACE, FURTHEST_PLACE));
        bool is_ideal = may_place(match, tried);
        tried = is_ideal ? tried : crm_any_place(eye, match, chance);
        double likely = crm_approach_of(eye, match, way, tried).chance;
        if (likely > best) {
            best = likely;
            *place = tried;
        }
        if (is_ideal && likely > 0) {
            break;
        }
    }
    return best > 0;
}

typedef struct lister {
    const sight *eye;
    const carom_match *match;
    dice *chance;
    route_list *list;
} lister;

/* Keeps the route if it is among the likeliest. */
static void offer(const lister *job, route way)
{
    route_list *list = job->list;
    point cue = job->match->positions[CUE_BALL];
    if (way.spread <= 0 ||
        (job->match->hand != CAROM_HAND_NONE && !crm_place_for(job->eye, job->match, &way, job->chance, &cue))) {
        return;
    }
    way.chance = crm_approach_of(job->eye, job->match, &way, cue).chance;
    if (way.chance < FAINTEST_CHANCE ||
        (list->count == MOST_ROUTES && way.chance <= list->items[MOST_ROUTES - 1].chance)) {
        return;
    }
    list->count += list->count < MOST_ROUTES;
    int rank = list->count - 1;
    for (; rank > 0 && list->items[rank - 1].chance < way.chance; rank--) {
        list->items[rank] = list->items[rank - 1];
    }
    list->items[rank] = way;
}

static bool is_clear(const lister *job, carom_ball_set moving, point from, point to)
{
    return !crm_blockers(job->eye, job->match, ~(moving | only(CUE_BALL)), from, to);
}

static void offer_banks(const lister *job, int ball, int pocket)
{
    const sight *eye = job->eye;
    point place = job->match->positions[ball];
    for (int rail = 0; rail < RAILS; rail++) {
        point bounce;
        if (find_bounce(eye, place, eye->mouths[pocket], rail, &bounce) && is_clear(job, only(ball), place, bounce) &&
            is_clear(job, only(ball), bounce, eye->mouths[pocket])) {
            window seen = crm_window_of(eye, bounce, pocket);
            double length = distance(place, bounce) + seen.length;
            point way = direction_of(towards(place, mirrored(eye, eye->mouths[pocket], rail)));
            offer(job, (route){CAROM_PLAN_BANK, ball, ball, pocket, rail, way,
                               seen.spread * seen.length / length / CUSHION_DOUBT, 2 * length, -1, 0});
        }
    }
}

static void offer_combinations(const lister *job, const route *pot)
{
    const sight *eye = job->eye;
    point ghost = ghost_of(eye, job->match->positions[pot->ball], pot->way);
    /* At snooker and 8-ball the first must be of the same kind as the one that drops. */
    carom_ball_set firsts = carom_balls_on(job->match) & ~only(pot->ball);
    FOR_EACH_BALL (first, job->match->colour_is_on ? 0 : firsts) {
        point place = job->match->positions[first];
        point way = direction_of(towards(place, ghost));
        double cut = dot(way, pot->way);
        if (cut > 2 * THINNEST_CUT && is_clear(job, only(first) | only(pot->ball), place, ghost)) {
            double gain = most(distance(place, ghost), eye->diameter / 2) / (eye->diameter * cut);
            offer(job, (route){CAROM_PLAN_COMBINATION, first, pot->ball, pot->pocket, 0, way, pot->spread / gain,
                               distance(place, ghost) + 2 * pot->length / (cut * cut), -gain, 0});
        }
    }
}

void crm_list_routes(const sight *eye, const carom_match *match, bool is_plain, dice *chance, route_list *list)
{
    const lister job = {eye, match, chance, list};
    carom_ball_set on = crm_balls_to_hit(match);
    list->count = 0;
    FOR_EACH_BALL (ball, match->def.game == CAROM_GAME_NINE_BALL ? match->on_table & ~only(CUE_BALL) : on) {
        point place = match->positions[ball];
        for (int pocket = 0; pocket < CAROM_MATCH_POCKETS; pocket++) {
            window seen = crm_window_of(eye, place, pocket);
            route pot = {CAROM_PLAN_POT, ball, ball, pocket, 0, seen.way, seen.spread, seen.length, 1, 0};
            if (!is_plain && has(on, ball)) {
                offer_banks(&job, ball, pocket);
            }
            if (!is_clear(&job, only(ball), place, along(place, seen.way, seen.length))) {
                continue;
            }
            if (is_plain && has(on, ball)) {
                offer(&job, pot);
            } else if (!is_plain) {
                offer_combinations(&job, &pot);
            }
            pot.kind = CAROM_PLAN_KICK;
            for (; !is_plain && has(on, ball) && match->hand == CAROM_HAND_NONE && pot.rail < RAILS; pot.rail++) {
                offer(&job, pot);
            }
        }
    }
}
