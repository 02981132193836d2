#include "games/pinball/cascade.h"

#include "games/pinball/formula.h"

#define SHORTEST_PRESS 0.01 /* seconds */

void cause(cascade *chain, int thing, happening_kind kind)
{
    if (chain->count == LONGEST_CASCADE) {
        chain->has_overrun = true;
        return;
    }
    chain->queue[chain->count++] = (happening){(int16_t)thing, (uint8_t)kind};
}

static void count_up(pinball_tally *tally, int thing)
{
    tally->thing_counts[thing]++;
    tally->thing_times[thing] = tally->time;
}

static bool is_live(const pinball_tally *tally)
{
    return !tally->ball.tilted && !tally->ball.is_ending && !tally->game.is_over;
}

static void set_counter(cascade *chain, int index, double number)
{
    pinball_tally *tally = chain->tally;
    if (index >= OWN_BONUS) {
        uint64_t *counters[] = {&tally->ball.bonus, &tally->ball.multiplier, &tally->game.extra_balls};
        *counters[index - OWN_BONUS] = (uint64_t)as_count(number);
        return;
    }
    double max = tally->rules.things[index].counter.max;
    if (as_count(number) >= max && tally->game.values[index] < max) {
        count_up(tally, index);
        cause(chain, index, THING_COMPLETE);
    }
    tally->game.values[index] = fmin(as_count(number), max);
}

static void add_bonus(cascade *chain, double amount)
{
    set_counter(chain, OWN_BONUS, (double)chain->tally->ball.bonus + as_count(amount));
}

uint64_t credit(cascade *chain, int index)
{
    pinball_tally *tally = chain->tally;
    const rule_thing *thing = &tally->rules.things[index];
    uint64_t points = add_points(tally, evaluate(tally, thing->points, 0));
    add_bonus(chain, evaluate(tally, thing->bonus, 0));
    tally->game.values[index] += thing->kind != CAROM_THING_SWITCH;
    count_up(tally, index);
    cause(chain, index, THING_HAPPENS);
    return points;
}

static void say(pinball_tally *tally, text_id text, uint8_t sound, uint64_t points)
{
    announce(tally, NEWS_FROM_RULES, points);
    spell_out(tally, text, tally->latest.text, sizeof tally->latest.text);
    tally->latest.sound = sound;
}

static void give_award(cascade *chain, int index)
{
    const rule_thing *thing = &chain->tally->rules.things[index];
    uint64_t points = credit(chain, index);
    if (thing->text && !chain->tally->ball.tilted) {
        say(chain->tally, thing->text, thing->sound, points);
    }
}

/* Writes the lamps of a group in their order, or else the one lamp, and returns how many. */
static int lamps_of(const pinball_tally *tally, int target, int16_t lamps[MOST_LAMPS])
{
    int count = 0;
    for (int i = 0; i < tally->rules.thing_count; i++) {
        const rule_thing *thing = &tally->rules.things[i];
        if (thing->kind == CAROM_THING_LAMP && (i == target || thing->lamp.group == target)) {
            lamps[count++] = (int16_t)i;
        }
    }
    return count;
}

static void light(cascade *chain, int target, bool is_lit)
{
    pinball_tally *tally = chain->tally;
    int16_t lamps[MOST_LAMPS];
    int group = NO_THING; /* that has gained a lamp */
    for (int i = lamps_of(tally, target, lamps) - 1; i >= 0; i--) {
        if (is_lit && tally->game.values[lamps[i]] == 0) {
            count_up(tally, lamps[i]);
            group = tally->rules.things[lamps[i]].lamp.group;
        }
        tally->game.values[lamps[i]] = is_lit;
    }
    if (group != NO_THING && value_of(tally, group) == lamps_of(tally, group, lamps)) {
        count_up(tally, group);
        cause(chain, group, THING_COMPLETE);
    }
}

static void rotate(pinball_tally *tally, int group, double places)
{
    int16_t lamps[MOST_LAMPS];
    double before[MOST_LAMPS];
    int count = lamps_of(tally, group, lamps);
    int shift = count > 0 ? (int)((int64_t)within(places, -HIGHEST_COUNT, HIGHEST_COUNT) % count) + count : 0;
    for (int i = 0; i < count; i++) {
        before[i] = tally->game.values[lamps[i]];
    }
    for (int i = 0; i < count; i++) {
        tally->game.values[lamps[(i + shift) % count]] = before[i];
    }
}

/* Always later, however large the time. */
static double time_after(const pinball_tally *tally, double seconds)
{
    return fmax(tally->time + seconds, nextafter(tally->time, INFINITY));
}

static void start_clock(cascade *chain, int index)
{
    pinball_tally *tally = chain->tally;
    const rule_thing *thing = &tally->rules.things[index];
    if (thing->lasts_a_ball && (tally->ball.is_ending || tally->game.is_over)) {
        return;
    }
    tally->game.clock_ends[thing->slot] = time_after(tally, thing->seconds);
    if (tally->game.values[index] == 0) {
        tally->game.values[index] = 1;
        count_up(tally, index);
        cause(chain, index, THING_STARTS);
    }
}

void stop_clock(cascade *chain, int thing)
{
    if (chain->tally->game.values[thing] != 0) {
        chain->tally->game.values[thing] = 0;
        cause(chain, thing, THING_ENDS);
    }
}

static void release(part_tally *part)
{
    part->wish = part->is_on ? WISH_RELEASE : WISH_NOTHING;
    part->is_rules_own = false;
    part->release_time = INFINITY;
}

void release_coils(pinball_tally *tally)
{
    for (part_tally *part = tally->parts; part < tally->parts + tally->table.count; part++) {
        if (part->is_rules_own) {
            release(part);
        }
    }
}

static void press(pinball_tally *tally, int index, const rule_step *step)
{
    part_tally *part = &tally->parts[index];
    if (tally->table.fixtures[index].kind != ROLE_COIL) {
        part->wish = part->is_on || part->held > 0 ? WISH_PRESS : WISH_NOTHING;
    } else if (is_live(tally)) {
        part->wish = part->is_on ? WISH_NOTHING : WISH_PRESS;
        part->is_rules_own = true;
        part->release_time =
            step->amount ? time_after(tally, fmax(SHORTEST_PRESS, evaluate(tally, step->amount, 0))) : INFINITY;
    }
}

void review_multiball(cascade *chain)
{
    pinball_tally *tally = chain->tally;
    if (tally->game.in_multiball && tally->in_play + tally->owed <= 1) {
        tally->game.in_multiball = false;
        cause(chain, NO_THING, MULTIBALL_ENDS);
    }
}

static void keep_ball(cascade *chain, int index)
{
    pinball_tally *tally = chain->tally;
    part_tally *part = &tally->parts[index];
    bool blocks_others = tally->game.players > 1 && part->kept + 1 >= tally->table.fixtures[index].capacity;
    if (!is_live(tally) || part->held <= part->kept || blocks_others) {
        return;
    }
    part->kept++;
    if (--tally->in_play + tally->owed <= 0) {
        tally->owed = 1;
        tally->serve_time = tally->time + SERVING_DELAY;
        tally->ball.launches_itself = false;
    }
    review_multiball(chain);
}

static void work_parts(cascade *chain, const rule_step *step)
{
    pinball_tally *tally = chain->tally;
    const rule_thing *thing = &tally->rules.things[step->target];
    for (int wire = 0; wire < thing->wiring.wire_count; wire++) {
        int index = wired_fixture(tally, thing, wire);
        if (index >= 0 && step->verb == STEP_PRESS) {
            press(tally, index, step);
        } else if (index >= 0 && step->verb == STEP_LOCK) {
            keep_ball(chain, index);
        } else if (index >= 0 && tally->table.fixtures[index].kind == ROLE_COIL) {
            release(&tally->parts[index]);
        }
    }
}

static void save_for(pinball_tally *tally, double seconds)
{
    if (is_live(tally)) {
        tally->ball.saver_end = fmax(tally->ball.saver_end, tally->time + seconds);
    }
}

static void begin_multiball(cascade *chain, double balls)
{
    pinball_tally *tally = chain->tally;
    if (!is_live(tally) || tally->ball.is_due) {
        return;
    }
    tally->in_play += locked_balls(tally);
    for (int i = 0; i < tally->table.count; i++) {
        tally->parts[i].kept = 0;
    }
    tally->owed += (int)as_count(within(balls, 2, MOST_IN_MULTIBALL) - tally->in_play - tally->owed);
    tally->serve_time = tally->time;
    tally->ball.launches_itself = true;
    save_for(tally, tally->rules.ball_save);
    if (!tally->game.in_multiball) {
        tally->game.in_multiball = true;
        announce(tally, NEWS_MULTIBALL, 0);
        cause(chain, NO_THING, MULTIBALL_STARTS);
    }
}

static void take_step(cascade *chain, const rule_step *step)
{
    pinball_tally *tally = chain->tally;
    double amount = evaluate(tally, step->amount, step->verb != STEP_SET);
    switch ((step_verb)step->verb) {
    case STEP_SCORE:
        add_points(tally, amount);
        break;
    case STEP_BONUS:
        add_bonus(chain, amount);
        break;
    case STEP_AWARD:
        give_award(chain, step->target);
        break;
    case STEP_SAY:
        say(tally, step->text, step->sound, 0);
        break;
    case STEP_LIGHT:
    case STEP_UNLIGHT:
        light(chain, step->target, step->verb == STEP_LIGHT);
        break;
    case STEP_ROTATE:
        rotate(tally, step->target, amount);
        break;
    case STEP_ADD:
    case STEP_SET:
        set_counter(chain, step->target, amount + (step->verb == STEP_ADD ? value_of(tally, step->target) : 0));
        break;
    case STEP_START:
        start_clock(chain, step->target);
        break;
    case STEP_STOP:
        stop_clock(chain, step->target);
        break;
    case STEP_MULTIBALL:
        begin_multiball(chain, amount);
        break;
    case STEP_SAVE:
        save_for(tally, amount);
        break;
    default:
        work_parts(chain, step);
    }
}

static bool waits_for(const pinball_tally *tally, const table_rule *rule, happening what)
{
    return rule->when.thing == what.thing && rule->when.kind == what.kind &&
           (rule->mode == NO_THING || rule->mode == what.thing || tally->game.values[rule->mode] != 0) &&
           evaluate(tally, rule->condition, 1) != 0;
}

static void run_rules(cascade *chain, happening what)
{
    const carom_rules *rules = &chain->tally->rules;
    const table_rule *chosen[MOST_RULES];
    int count = 0;
    for (const table_rule *rule = rules->rules; rule < rules->rules + rules->rule_count; rule++) {
        if (waits_for(chain->tally, rule, what)) {
            chosen[count++] = rule;
        }
    }
    for (int i = 0; i < count; i++) {
        const rule_step *first = &rules->steps[chosen[i]->first_step];
        for (const rule_step *step = first; step < first + chosen[i]->step_count; step++) {
            if (evaluate(chain->tally, step->condition, 1) != 0) {
                take_step(chain, step);
            }
        }
    }
}

void run_cascade(cascade *chain)
{
    for (int next = 0; next < chain->count; next++) {
        run_rules(chain, chain->queue[next]);
    }
    if (chain->has_overrun) {
        chain->tally->overruns++;
        announce(chain->tally, NEWS_LOOP, 0);
    }
    chain->count = 0;
    chain->has_overrun = false;
}

void let_happen(pinball_tally *tally, happening_kind kind)
{
    cascade chain = {.tally = tally};
    cause(&chain, NO_THING, kind);
    run_cascade(&chain);
}
