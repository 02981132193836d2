#include "scene/rules/read_rules.h"

#include "scene/rules/read_formula.h"
#include "scene/rules/read_steps.h"
#include "scene/rules/read_things.h"

#include <stdlib.h>
#include <string.h>

#define USUAL_BALLS 3
#define MOST_BALLS 99
#define USUAL_BALL_SAVE 12.0 /* seconds */

static const struct thing_list {
    const char *key;
    carom_thing_kind kind;
} LISTS[] = {{"switches", CAROM_THING_SWITCH},  {"shots", CAROM_THING_SHOT},   {"lamps", CAROM_THING_LAMP},
             {"counters", CAROM_THING_COUNTER}, {"timers", CAROM_THING_TIMER}, {"modes", CAROM_THING_MODE},
             {"awards", CAROM_THING_AWARD}};

#define LIST_COUNT (sizeof LISTS / sizeof *LISTS)

static carom_status read_round(rules_reading *work, const value *lists, reading_round round)
{
    int16_t index = 0;
    for (size_t list = 0; list < LIST_COUNT; list++) {
        size_t count = 0;
        CHECK(crs_read_list(&lists[list], &count));
        for (size_t i = 0; i < count; i++) {
            const value item = crs_item(&lists[list], i);
            CHECK(crs_read_thing(work, &item, LISTS[list].kind, index++, round));
        }
    }
    return CAROM_OK;
}

static carom_status read_advice(rules_reading *work, const value *list)
{
    size_t count = 0;
    CHECK(crs_read_list(list, &count));
    if (count > MOST_ADVICE) {
        return PAST_LIMIT(list, MOST_ADVICE, "lines");
    }
    for (size_t i = 0; i < count; i++) {
        advice_line *line = &work->rules->advice[work->rules->advice_count++];
        const value item = crs_item(list, i);
        members keys;
        CHECK(crs_open_object(&item, &keys));
        const value condition = crs_optional(&keys, "if");
        const value text = crs_required(&keys, "text");
        CHECK(crs_close_object(&keys));
        CHECK(crs_read_formula(work, &condition, &line->condition));
        CHECK(crs_read_wording(work, &text, &line->text));
    }
    return CAROM_OK;
}

static carom_status read_game(const value *balls, const value *ball_save, carom_rules *rules)
{
    double count = USUAL_BALLS;
    rules->ball_save = USUAL_BALL_SAVE;
    CHECK(crs_read_number(balls, &count));
    if (!(count >= 1 && count <= MOST_BALLS) || count != (int)count) {
        return MISMATCH(balls, "a whole number from 1 to 99");
    }
    rules->balls = (int)count;
    CHECK(crs_read_number(ball_save, &rules->ball_save));
    return rules->ball_save >= 0 ? CAROM_OK : MISMATCH(ball_save, "0 or more seconds");
}

static carom_status read_art(const value *at, carom_rules *rules)
{
    size_t chosen = ART_SPACE;
    CHECK(crs_read_choice(at, (const char *const[]){"space", "sea", NULL}, &chosen));
    rules->art = (playfield_art)chosen;
    return CAROM_OK;
}

static carom_status read_all(rules_reading *work, const value *at)
{
    members keys;
    value lists[LIST_COUNT];
    CHECK(crs_open_object(at, &keys));
    const value art = crs_optional(&keys, "art");
    const value balls = crs_optional(&keys, "balls");
    const value ball_save = crs_optional(&keys, "ball_save");
    for (size_t list = 0; list < LIST_COUNT; list++) {
        lists[list] = crs_optional(&keys, LISTS[list].key);
    }
    const value rules = crs_optional(&keys, "on");
    const value advice = crs_optional(&keys, "advice");
    CHECK(crs_close_object(&keys));
    CHECK(read_art(&art, work->rules));
    CHECK(read_game(&balls, &ball_save, work->rules));
    CHECK(read_round(work, lists, ROUND_NAMES));
    CHECK(read_round(work, lists, ROUND_SETTINGS));
    CHECK(read_round(work, lists, ROUND_REFERENCES));
    CHECK(crs_read_rule_list(work, &rules, NO_THING));
    return read_advice(work, &advice);
}

static carom_status make_rules(const value *at, const carom_world *world, carom_rules **rules)
{
    /* The first term and the first byte of text stand for none. */
    rules_reading work = {calloc(1, sizeof **rules), world, .term_count = 1, .text_length = 1};
    carom_status status = work.rules ? read_all(&work, at) : OUT_OF_MEMORY();
    if (status == CAROM_OK) {
        *rules = work.rules;
    } else {
        free(work.rules);
    }
    return status;
}

carom_status crs_check_rules(const value *at, const carom_world *world)
{
    carom_rules *rules = NULL;
    carom_status status = at->node ? make_rules(at, world, &rules) : CAROM_OK;
    free(rules);
    return status;
}

static carom_status parse_rules(const char *text, const carom_world *world, carom_rules **rules)
{
    json_document *document = NULL;
    CHECK(crs_label("rules", crs_json_parse(text, strlen(text), &document)));
    const value scene = {0};
    const value at = {crs_json_root(document), &scene, "rules", 0};
    carom_status status = make_rules(&at, world, rules);
    crs_json_free(document);
    return status;
}

carom_status carom_read_rules(const char *text, const carom_world *world, carom_rules **rules)
{
    if (!world || !rules) {
        return FAIL(CAROM_INVALID, "%s must not be NULL", world ? "rules" : "world");
    }
    *rules = NULL;
    char *usual = NULL;
    CHECK(text ? CAROM_OK : carom_format_default_rules(world, &usual));
    carom_status status = parse_rules(text ? text : usual, world, rules);
    carom_free_text(usual);
    return status;
}

void carom_destroy_rules(carom_rules *rules)
{
    free(rules);
}
