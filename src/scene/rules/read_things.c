#include "scene/rules/read_things.h"

#include "scene/common/color.h"
#include "scene/rules/read_formula.h"
#include "scene/rules/read_steps.h"

#include <string.h>

#define LONGEST_NAME 60 /* bytes */
#define SHORTEST_TIME 0.01
#define LONGEST_TIME 1e6
#define USUAL_SHOT_TIME 3

/* The keys of each kind, besides "name". */
static const char *const *const KEYS[] = {
    [CAROM_THING_SWITCH] = (const char *const[]){"parts", "type", "points", "bonus", "heading", "event", "reset", NULL},
    [CAROM_THING_SHOT] = (const char *const[]){"switches", "within", "unless", "points", "bonus", NULL},
    [CAROM_THING_LAMP] =
        (const char *const[]){"for", "at", "shape", "text", "color", "lit", "flash", "group", "lasts", NULL},
    [CAROM_THING_COUNTER] = (const char *const[]){"start", "max", "lasts", NULL},
    [CAROM_THING_TIMER] = (const char *const[]){"seconds", NULL},
    [CAROM_THING_MODE] = (const char *const[]){"on", "seconds", "until", "title", "advice", "lasts", NULL},
    [CAROM_THING_AWARD] = (const char *const[]){"points", "text", "sound", NULL},
};

/* A pointer to a member, which lasts to the end of the block. */
#define MEMBER(at, key) ((const value[]){crs_member(at, key)})

/* A switch may have any name that its part has. */
static carom_status declare(rules_reading *work, const value *at, carom_thing_kind kind, int16_t *index)
{
    const char *name = crs_is(at, NODE_TEXT) ? crs_json_text(at->node) : NULL;
    if (at->node && (!name || !*name || (kind != CAROM_THING_SWITCH && !crs_is_plain_name(name)))) {
        return MISMATCH(at, "words of letters, digits and _ that start with a letter, and are not and, or or not");
    }
    if (name && kind != CAROM_THING_SWITCH && strlen(name) > LONGEST_NAME) {
        return PAST_LIMIT(at, LONGEST_NAME, "bytes");
    }
    if (name && crs_declared(work, name) != NO_THING) {
        return REFUSE(at, "is \"%s\", which is the name of %s", crs_excerpt(name).text,
                      crs_declared(work, name) >= OWN_BONUS ? "one of the machine's own values" : "another thing");
    }
    return crs_add_thing(work, at, kind, name, index);
}

static carom_status take_slot(const value *at, rule_thing *thing, int *count, int limit, const char *what)
{
    thing->slot = (uint8_t)*count;
    return (*count)++ < limit ? CAROM_OK : PAST_LIMIT(at, limit, what);
}

static carom_status read_name(rules_reading *work, const value *at, carom_thing_kind kind)
{
    carom_rules *rules = work->rules;
    members keys;
    int16_t index = NO_THING;
    CHECK(crs_open_object(at, &keys));
    const value name = kind == CAROM_THING_LAMP ? crs_optional(&keys, "name") : crs_required(&keys, "name");
    for (const char *const *key = KEYS[kind]; *key; key++) {
        bool is_required = key == KEYS[kind] && (kind == CAROM_THING_SHOT || kind == CAROM_THING_TIMER);
        (is_required ? crs_required : crs_optional)(&keys, *key);
    }
    CHECK(crs_close_object(&keys));
    CHECK(declare(work, &name, kind, &index));
    rule_thing *thing = &rules->things[index];
    if (kind == CAROM_THING_SHOT) {
        CHECK(take_slot(at, thing, &rules->shot_count, MOST_SHOTS, "shots"));
        rules->shots[thing->slot] = index;
    } else if (kind == CAROM_THING_TIMER || kind == CAROM_THING_MODE) {
        CHECK(take_slot(at, thing, &rules->clock_count, MOST_CLOCKS, "timers and modes"));
        rules->clocks[thing->slot] = index;
    }
    return kind == CAROM_THING_LAMP ? take_slot(at, thing, &work->lamp_count, MOST_LAMPS, "lamps") : CAROM_OK;
}

static carom_status read_seconds(const value *at, double *seconds)
{
    CHECK(crs_read_number(at, seconds));
    return !at->node || (*seconds >= SHORTEST_TIME && *seconds <= LONGEST_TIME)
               ? CAROM_OK
               : MISMATCH(at, "from 0.01 to 1000000 seconds");
}

static carom_status wire_type(rules_reading *work, const value *at, int16_t index, uint32_t event)
{
    const char *types[MAX_KEYS] = {0};
    size_t chosen = 0;
    for (int i = 0; i + 1 < MAX_KEYS && carom_part_type_name((carom_part_type)(i + 1)); i++) {
        types[i] = carom_part_type_name((carom_part_type)(i + 1));
    }
    CHECK(crs_require_choice(at, types, &chosen));
    for (carom_wall_id id = 0; id < carom_next_wall_id(work->world); id++) {
        carom_wall_def wall;
        if (carom_get_wall(work->world, id, &wall) == CAROM_OK && wall.part == (carom_part_type)(chosen + 1)) {
            CHECK(crs_add_wire(work, at, index, id, event));
        }
    }
    return work->rules->things[index].wiring.wire_count > 0
               ? CAROM_OK
               : REFUSE(at, "is %s, of which the table has none", types[chosen]);
}

static carom_status wire_parts(rules_reading *work, const value *at, int16_t index, uint32_t event)
{
    for (size_t i = 0; i < crs_count_of_several(at); i++) {
        const value one = crs_one_of_several(at, i);
        const char *name = NULL;
        carom_wall_id wall = CAROM_NO_ID;
        CHECK(crs_read_name_or_id(&one, &name, &wall));
        CHECK(name ? crs_wall_named(work, &one, name, &wall) : CAROM_OK);
        CHECK(crs_add_wire(work, &one, index, wall, event));
    }
    return crs_count_of_several(at) > 0 ? CAROM_OK : MISMATCH(at, "one or more parts");
}

static carom_status read_event(const value *at, uint32_t *event)
{
    static const char *const TYPES[] = {"wall",  "enter", "exit", "pocket", "kick",   "catch", "drop",
                                        "swing", "turn",  "stop", "strike", "portal", "land",  NULL};
    size_t chosen = 0;
    CHECK(crs_read_choice(at, TYPES, &chosen));
    *event = at->node ? crs_event_named(TYPES[chosen]) : 0;
    return CAROM_OK;
}

static carom_status read_wiring(rules_reading *work, const value *at, int16_t index)
{
    static const char *const HEADINGS[] = {"up", "down", "left", "right", NULL};
    static const int8_t STEPS[][2] = {{0, 1}, {0, -1}, {-1, 0}, {1, 0}, {0, 0}};
    rule_thing *thing = &work->rules->things[index];
    const value parts = crs_member(at, "parts");
    const value type = crs_member(at, "type");
    const value reset = crs_member(at, "reset");
    size_t heading = sizeof STEPS / sizeof *STEPS - 1;
    uint32_t event = 0;
    CHECK(crs_read_choice(MEMBER(at, "heading"), HEADINGS, &heading));
    thing->wiring.heading_x = STEPS[heading][0];
    thing->wiring.heading_y = STEPS[heading][1];
    CHECK(read_event(MEMBER(at, "event"), &event));
    if (parts.node && type.node) {
        return REFUSE(at, "has both \"parts\" and \"type\"; give one");
    }
    CHECK(type.node ? wire_type(work, &type, index, event)
                    : wire_parts(work, parts.node ? &parts : MEMBER(at, "name"), index, event));
    if (reset.node && !crs_has_only_drop_targets(work, &thing->wiring)) {
        return REFUSE(&reset, "is only for a switch of drop targets");
    }
    return read_seconds(&reset, &thing->seconds);
}

static carom_status read_lamp_settings(rules_reading *work, const value *at, rule_thing *thing)
{
    static const char *const SHAPES[] = {"lens", "arrows", NULL};
    lamp_spec *lamp = &thing->lamp;
    const value place = crs_member(at, "at");
    const value color = crs_member(at, "color");
    const value group = crs_member(at, "group");
    size_t shape = 0;
    CHECK(crs_read_choice(MEMBER(at, "shape"), SHAPES, &shape));
    CHECK(crs_read_vector(&place, &thing->place));
    /* `lit` is read later. Until then it only shows that there is one. */
    *lamp = (lamp_spec){.lit = crs_member(at, "lit").node != NULL,
                        .shows = NO_THING,
                        .group = NO_THING,
                        .has_place = place.node != NULL,
                        .is_arrows = shape > 0};
    if (color.node && !(crs_is(&color, NODE_TEXT) && crs_parse_color(crs_json_text(color.node), &lamp->color))) {
        return MISMATCH(&color, COLOR_FORMS);
    }
    if (group.node && lamp->lit) {
        return REFUSE(&group, "is only for a lamp that steps light, and this one has \"lit\"");
    }
    if (crs_is(&group, NODE_TEXT) && crs_declared(work, crs_json_text(group.node)) != NO_THING) {
        return crs_read_reference(work, &group, KIND(GROUP), &lamp->group);
    }
    return group.node ? declare(work, &group, CAROM_THING_GROUP, &lamp->group) : CAROM_OK;
}

static carom_status read_counter(const value *at, counter_spec *counter)
{
    uint64_t start = 0;
    uint64_t max = (uint64_t)HIGHEST_COUNT;
    CHECK(crs_read_whole(MEMBER(at, "max"), max, &max));
    CHECK(crs_read_whole(MEMBER(at, "start"), max, &start));
    *counter = (counter_spec){(double)start, (double)max};
    return CAROM_OK;
}

static carom_status read_settings(rules_reading *work, const value *at, int16_t index)
{
    static const char *const SPANS[] = {"game", "ball", NULL};
    rule_thing *thing = &work->rules->things[index];
    const value lasts = crs_member(at, "lasts");
    size_t span = thing->kind == CAROM_THING_TIMER || thing->kind == CAROM_THING_MODE;
    CHECK(crs_read_choice(&lasts, SPANS, &span));
    CHECK(read_seconds(MEMBER(at, "seconds"), &thing->seconds));
    thing->lasts_a_ball = span > 0;
    if (thing->seconds > 0 && !thing->lasts_a_ball) {
        return REFUSE(&lasts, "must be \"ball\" for a mode that has \"seconds\"");
    }
    switch (thing->kind) {
    case CAROM_THING_SWITCH:
        return read_wiring(work, at, index);
    case CAROM_THING_SHOT:
        thing->seconds = USUAL_SHOT_TIME;
        return read_seconds(MEMBER(at, "within"), &thing->seconds);
    case CAROM_THING_LAMP:
        return read_lamp_settings(work, at, thing);
    case CAROM_THING_COUNTER:
        return read_counter(at, &thing->counter);
    default:
        return crs_read_sound(MEMBER(at, "sound"), &thing->sound);
    }
}

static carom_status read_shot(rules_reading *work, const value *at, shot_spec *shot)
{
    const value switches = crs_member(at, "switches");
    size_t length = crs_count_of_several(&switches);
    if (length == 0 || length > LONGEST_SHOT) {
        return MISMATCH(&switches, "a list of 1 to 8 switches");
    }
    for (; shot->length < length; shot->length++) {
        const value one = crs_one_of_several(&switches, shot->length);
        CHECK(crs_read_reference(work, &one, KIND(SWITCH), &shot->switches[shot->length]));
    }
    shot->unless = NO_THING;
    return crs_read_reference(work, MEMBER(at, "unless"), KIND(SWITCH), &shot->unless);
}

static carom_status read_lamp_references(rules_reading *work, const value *at, lamp_spec *lamp)
{
    const value flash = crs_member(at, "flash");
    lamp->flashes_when_lit = crs_is(&flash, NODE_FLAG) && crs_json_flag(flash.node);
    CHECK(lamp->flashes_when_lit ? CAROM_OK : crs_read_formula(work, &flash, &lamp->flash));
    CHECK(crs_read_formula(work, MEMBER(at, "lit"), &lamp->lit));
    return crs_read_reference(work, MEMBER(at, "for"), KIND(SWITCH) | KIND(SHOT), &lamp->shows);
}

static carom_status read_references(rules_reading *work, const value *at, int16_t index)
{
    rule_thing *thing = &work->rules->things[index];
    CHECK(crs_read_formula(work, MEMBER(at, "points"), &thing->points));
    CHECK(crs_read_formula(work, MEMBER(at, "bonus"), &thing->bonus));
    CHECK(crs_read_wording(work, MEMBER(at, thing->kind == CAROM_THING_MODE ? "title" : "text"), &thing->text));
    CHECK(crs_read_wording(work, MEMBER(at, "advice"), &thing->advice));
    CHECK(crs_read_rule_list(work, MEMBER(at, "on"), index));
    CHECK(crs_read_until(work, MEMBER(at, "until"), index));
    return thing->kind == CAROM_THING_SHOT   ? read_shot(work, at, &thing->shot)
           : thing->kind == CAROM_THING_LAMP ? read_lamp_references(work, at, &thing->lamp)
                                             : CAROM_OK;
}

carom_status crs_read_thing(rules_reading *work, const value *at, carom_thing_kind kind, int16_t index,
                            reading_round round)
{
    return round == ROUND_NAMES      ? read_name(work, at, kind)
           : round == ROUND_SETTINGS ? read_settings(work, at, index)
                                     : read_references(work, at, index);
}
