#include "scene/rules/read_steps.h"

#include "scene/rules/read_formula.h"

static const struct verb {
    const char *key;
    unsigned kinds;    /* of what it names; 0 if it takes a formula or a text */
    const char *extra; /* the other key that it takes, or NULL */
} VERBS[STEP_VERB_COUNT] = {
    [STEP_SCORE] = {"score", 0, NULL},
    [STEP_BONUS] = {"bonus", 0, NULL},
    [STEP_AWARD] = {"award", KIND(AWARD), NULL},
    [STEP_SAY] = {"say", 0, "sound"},
    [STEP_LIGHT] = {"light", KIND(LAMP) | KIND(GROUP), NULL},
    [STEP_UNLIGHT] = {"unlight", KIND(LAMP) | KIND(GROUP), NULL},
    [STEP_ROTATE] = {"rotate", KIND(GROUP), "by"},
    [STEP_ADD] = {"add", KIND(COUNTER) | OWN_COUNTERS, "by"},
    [STEP_SET] = {"set", KIND(COUNTER) | OWN_COUNTERS, "to"},
    [STEP_START] = {"start", KIND(TIMER) | KIND(MODE), NULL},
    [STEP_STOP] = {"stop", KIND(TIMER) | KIND(MODE), NULL},
    [STEP_PRESS] = {"press", KIND(SWITCH), "for"},
    [STEP_RELEASE] = {"release", KIND(SWITCH), NULL},
    [STEP_LOCK] = {"lock", KIND(SWITCH), NULL},
    [STEP_MULTIBALL] = {"multiball", 0, NULL},
    [STEP_SAVE] = {"save", 0, NULL},
};

carom_status crs_read_sound(const value *at, uint8_t *sound)
{
    static const char *const NAMES[] = {"none",  "ping",    "chime",   "rise",    "sweep", "sparkle",
                                        "ready", "fanfare", "jackpot", "warning", "fall",  NULL};
    size_t chosen = JINGLE_CHIME;
    CHECK(crs_read_choice(at, NAMES, &chosen));
    *sound = (uint8_t)chosen;
    return CAROM_OK;
}

static bool can_keep_a_ball(const carom_part_def *part)
{
    return part->type == CAROM_PART_LOCK || (part->type == CAROM_PART_KICKER && part->delay == 0);
}

static bool can_be_worked(const carom_part_def *part)
{
    return carom_part_field_use(part->type, "pressed") != CAROM_FIELD_UNUSED && part->type != CAROM_PART_FLIPPER &&
           part->type != CAROM_PART_PLUNGER;
}

static carom_status check_parts(const rules_reading *work, const value *at, const rule_step *step)
{
    const switch_spec *wiring = &work->rules->things[step->target].wiring;
    for (int i = wiring->first_wire; i < wiring->first_wire + wiring->wire_count; i++) {
        carom_part_def part;
        bool is_part = carom_get_part(work->world, work->rules->wires[i].wall, &part) == CAROM_OK;
        if (!is_part || !(step->verb == STEP_LOCK ? can_keep_a_ball(&part) : can_be_worked(&part))) {
            return REFUSE(at, "names a %s; it needs %s", is_part ? carom_part_type_name(part.type) : "wall",
                          step->verb == STEP_LOCK ? "a lock, or a kicker with \"delay\": 0"
                                                  : "a kicker, drop target, diverter, magnet, lock or kickback");
        }
    }
    work->rules->works_parts |= step->verb != STEP_LOCK;
    return CAROM_OK;
}

/* A step with no verb, or with two, is refused with the keys that it may have. */
static carom_status find_verb(const value *at, uint8_t *verb)
{
    members keys;
    int found = 0;
    CHECK(crs_open_object(at, &keys));
    for (int i = 0; i < STEP_VERB_COUNT; i++) {
        if (crs_optional(&keys, VERBS[i].key).node) {
            if (found++ > 0) {
                return REFUSE(at, "has both \"%s\" and \"%s\"; make them two steps", VERBS[*verb].key, VERBS[i].key);
            }
            *verb = (uint8_t)i;
        }
    }
    if (found > 0) {
        return CAROM_OK;
    }
    for (const char *const *key = (const char *const[]){"if", "by", "to", "for", "sound", NULL}; *key; key++) {
        crs_optional(&keys, *key);
    }
    CHECK(crs_close_object(&keys));
    return REFUSE(at, "does nothing; give it a key such as \"score\", \"light\" or \"start\"");
}

static carom_status read_step(rules_reading *work, const value *at, rule_step *step)
{
    members keys;
    CHECK(find_verb(at, &step->verb));
    const struct verb *verb = &VERBS[step->verb];
    CHECK(crs_open_object(at, &keys));
    const value subject = crs_required(&keys, verb->key);
    const value condition = crs_optional(&keys, "if");
    const value extra = verb->extra ? crs_optional(&keys, verb->extra) : (value){0};
    CHECK(crs_close_object(&keys));
    CHECK(crs_read_formula(work, &condition, &step->condition));
    if (step->verb == STEP_SAY) {
        CHECK(crs_read_wording(work, &subject, &step->text));
        return crs_read_sound(&extra, &step->sound);
    }
    if (step->verb == STEP_MULTIBALL && crs_is(&subject, NODE_NUMBER) &&
        !(crs_json_number(subject.node) >= 2 && crs_json_number(subject.node) <= MOST_IN_MULTIBALL)) {
        return MISMATCH(&subject, "from 2 to 8 balls");
    }
    if (verb->kinds == 0) {
        return crs_read_formula(work, &subject, &step->amount);
    }
    CHECK(crs_read_reference(work, &subject, verb->kinds, &step->target));
    CHECK(verb->kinds == KIND(SWITCH) ? check_parts(work, &subject, step) : CAROM_OK);
    return crs_read_formula(work, &extra, &step->amount);
}

static carom_status add_step(rules_reading *work, const value *at, rule_step step)
{
    if (work->rules->step_count == MOST_STEPS) {
        return PAST_LIMIT(at, MOST_STEPS, "steps");
    }
    work->rules->steps[work->rules->step_count++] = step;
    return CAROM_OK;
}

/* A copy of the rule for each happening. */
static carom_status add_rules(rules_reading *work, const value *when, table_rule rule)
{
    if (crs_count_of_several(when) == 0) {
        return MISMATCH(when, "a happening, or a list of them");
    }
    for (size_t i = 0; i < crs_count_of_several(when); i++) {
        const value one = crs_one_of_several(when, i);
        CHECK(crs_read_happening(work, &one, &rule.when));
        if (work->rules->rule_count == MOST_RULES) {
            return PAST_LIMIT(&one, MOST_RULES, "rules");
        }
        work->rules->rules[work->rules->rule_count++] = rule;
    }
    return CAROM_OK;
}

static carom_status read_rule(rules_reading *work, const value *at, int16_t mode)
{
    members keys;
    CHECK(crs_open_object(at, &keys));
    const value when = crs_required(&keys, "when");
    const value condition = crs_optional(&keys, "if");
    const value steps = crs_required(&keys, "do");
    CHECK(crs_close_object(&keys));
    table_rule rule = {.mode = mode, .first_step = (uint16_t)work->rules->step_count};
    CHECK(crs_read_formula(work, &condition, &rule.condition));
    for (; rule.step_count < crs_count_of_several(&steps); rule.step_count++) {
        const value one = crs_one_of_several(&steps, rule.step_count);
        rule_step step = {0};
        CHECK(read_step(work, &one, &step));
        CHECK(add_step(work, &one, step));
    }
    return add_rules(work, &when, rule);
}

carom_status crs_read_rule_list(rules_reading *work, const value *list, int16_t mode)
{
    size_t count = 0;
    CHECK(crs_read_list(list, &count));
    for (size_t i = 0; i < count; i++) {
        const value item = crs_item(list, i);
        CHECK(read_rule(work, &item, mode));
    }
    return CAROM_OK;
}

carom_status crs_read_until(rules_reading *work, const value *at, int16_t mode)
{
    if (!at->node) {
        return CAROM_OK;
    }
    table_rule rule = {.mode = mode, .first_step = (uint16_t)work->rules->step_count, .step_count = 1};
    CHECK(add_step(work, at, (rule_step){.verb = STEP_STOP, .target = mode}));
    return add_rules(work, at, rule);
}
