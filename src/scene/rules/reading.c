#include "scene/rules/reading.h"

#include "scene/common/nearest.h"

#include <string.h>

/* In the order of own_value, of carom_thing_kind and of happening_kind. */
static const char *const OWN_VALUES[] = {"bonus",   "multiplier", "extra balls", "score", "ball",  "player", "players",
                                         "in play", "locked",     "multiball",   "saver", "skill", NULL};
static const char *const KINDS[] = {"a switch",  "a shot",  "a lamp", "a group of lamps",
                                    "a counter", "a timer", "a mode", "an award"};
static const char *const ENDINGS[] = {"", " starts", " ends", " expires", " complete"};
static const char *const OWN_HAPPENINGS[] = {
    "game starts",    "ball starts", "ball launched", "ball saved",   "ball ends", "multiball starts",
    "multiball ends", "tilt",        "left button",   "right button", NULL};

static const unsigned KINDS_THAT_GIVE[] = {
    [THING_HAPPENS] = KIND(SWITCH) | KIND(SHOT) | KIND(AWARD),
    [THING_STARTS] = KIND(TIMER) | KIND(MODE),
    [THING_ENDS] = KIND(TIMER) | KIND(MODE),
    [THING_EXPIRES] = KIND(TIMER) | KIND(MODE),
    [THING_COMPLETE] = KIND(SWITCH) | KIND(GROUP) | KIND(COUNTER),
};

carom_status crs_keep_bytes(rules_reading *work, const value *at, const char *bytes, size_t length)
{
    if (length > (size_t)(MOST_TEXT_BYTES - work->text_length)) {
        return PAST_LIMIT(at, MOST_TEXT_BYTES, "bytes of names and text");
    }
    memcpy(work->rules->texts + work->text_length, bytes, length);
    work->text_length += (int)length;
    return CAROM_OK;
}

carom_status crs_add_thing(rules_reading *work, const value *at, carom_thing_kind kind, const char *name,
                           int16_t *index)
{
    carom_rules *rules = work->rules;
    if (rules->thing_count == MOST_THINGS) {
        return PAST_LIMIT(at, MOST_THINGS, "things");
    }
    *index = (int16_t)rules->thing_count++;
    rules->things[*index].kind = kind;
    rules->things[*index].name = name ? (text_id)work->text_length : 0;
    return name ? crs_keep_bytes(work, at, name, strlen(name) + 1) : CAROM_OK;
}

static const char *name_of(const rules_reading *work, int index)
{
    return index >= OWN_BONUS ? OWN_VALUES[index - OWN_BONUS] : work->rules->texts + work->rules->things[index].name;
}

static unsigned kind_bit(const rules_reading *work, int index)
{
    return index > OWN_EXTRA_BALLS ? OWN_READINGS
           : index >= OWN_BONUS    ? OWN_COUNTERS
                                   : 1U << work->rules->things[index].kind;
}

/* Goes through the things and then the machine's own values, from NO_THING back to NO_THING. */
static int next_named(const rules_reading *work, int index)
{
    return index == OWN_SKILL ? NO_THING : index + 1 == work->rules->thing_count ? OWN_BONUS : index + 1;
}

int16_t crs_declared(const rules_reading *work, const char *name)
{
    int index = *name ? next_named(work, NO_THING) : NO_THING;
    while (index != NO_THING && strcmp(name_of(work, index), name) != 0) {
        index = next_named(work, index);
    }
    return (int16_t)index;
}

static void offer_walls(const rules_reading *work, nearest_word *search)
{
    for (carom_wall_id id = 0; id < carom_next_wall_id(work->world); id++) {
        carom_wall_def wall;
        if (carom_get_wall(work->world, id, &wall) == CAROM_OK && wall.name) {
            crs_offer(search, wall.name);
        }
    }
}

static carom_status refuse_unknown(const rules_reading *work, const value *at, nearest_word *search, unsigned kinds)
{
    for (int index = next_named(work, NO_THING); index != NO_THING; index = next_named(work, index)) {
        if ((kind_bit(work, index) & kinds) && *name_of(work, index)) {
            crs_offer(search, name_of(work, index));
        }
    }
    if (kinds & KIND(SWITCH)) {
        offer_walls(work, search);
    }
    char advice[MESSAGE_CAPACITY] = "";
    crs_append_suggestion(advice, search);
    return REFUSE(at, "names \"%s\", which is not known%s", crs_excerpt(search->word).text, advice);
}

carom_status crs_wall_named(const rules_reading *work, const value *at, const char *name, carom_wall_id *wall)
{
    *wall = carom_find_wall(work->world, name);
    if (*wall != CAROM_NO_ID) {
        return CAROM_OK;
    }
    nearest_word search = {.word = name};
    char advice[MESSAGE_CAPACITY] = "";
    offer_walls(work, &search);
    crs_append_suggestion(advice, &search);
    return REFUSE(at, "names \"%s\", which is no part or wall%s", crs_excerpt(name).text, advice);
}

uint32_t crs_event_named(const char *name)
{
    for (uint32_t bit = 1; bit < 1U << 31; bit <<= 1) {
        const char *known = carom_event_type_name((carom_event_type)bit);
        if (known && strcmp(known, name) == 0) {
            return bit;
        }
    }
    return 0;
}

static uint32_t usual_event(const carom_wall_def *wall)
{
    static const uint32_t OF_PARTS[] = {
        [CAROM_PART_BUMPER] = CAROM_EVENT_KICK,      [CAROM_PART_SLINGSHOT] = CAROM_EVENT_KICK,
        [CAROM_PART_KICKBACK] = CAROM_EVENT_KICK,    [CAROM_PART_KICKER] = CAROM_EVENT_CATCH,
        [CAROM_PART_LOCK] = CAROM_EVENT_CATCH,       [CAROM_PART_ROLLOVER] = CAROM_EVENT_ENTER,
        [CAROM_PART_DROP_TARGET] = CAROM_EVENT_DROP, [CAROM_PART_TARGET] = CAROM_EVENT_STRIKE,
        [CAROM_PART_CAPTIVE] = CAROM_EVENT_STOP,     [CAROM_PART_SPINNER] = CAROM_EVENT_TURN,
        [CAROM_PART_GATE] = CAROM_EVENT_SWING,       [CAROM_PART_DRAIN] = CAROM_EVENT_POCKET,
    };
    if ((size_t)wall->part < sizeof OF_PARTS / sizeof *OF_PARTS && OF_PARTS[wall->part]) {
        return OF_PARTS[wall->part];
    }
    return wall->pocket                       ? CAROM_EVENT_POCKET
           : wall->sensor                     ? CAROM_EVENT_ENTER
           : wall->zone && wall->zone->portal ? CAROM_EVENT_PORTAL
                                              : CAROM_EVENT_WALL;
}

carom_status crs_add_wire(rules_reading *work, const value *at, int16_t index, carom_wall_id wall, uint32_t event)
{
    carom_rules *rules = work->rules;
    switch_spec *wiring = &rules->things[index].wiring;
    carom_wall_def def;
    if (wall > INT32_MAX || carom_get_wall(work->world, wall, &def) != CAROM_OK) {
        return REFUSE(at, "is the id of no part or wall");
    }
    if (rules->wire_count == MOST_WIRES) {
        return PAST_LIMIT(at, MOST_WIRES, "parts in switches");
    }
    for (int i = rules->wire_count - wiring->wire_count; i < rules->wire_count; i++) {
        if (rules->wires[i].wall == wall) {
            return REFUSE(at, "is in this switch already");
        }
    }
    wiring->first_wire = (uint16_t)(rules->wire_count - wiring->wire_count++);
    rules->wires[rules->wire_count] = (switch_wire){(int32_t)wall, event ? event : usual_event(&def), index};
    rules->events |= rules->wires[rules->wire_count++].event;
    return CAROM_OK;
}

static carom_status refuse_kind(const rules_reading *work, const value *at, int index, unsigned kinds)
{
    char wanted[MESSAGE_CAPACITY] = "";
    for (size_t kind = 0; kind < sizeof KINDS / sizeof *KINDS; kind++) {
        if (kinds & 1U << kind) {
            crs_append(wanted, "%s%s", *wanted ? " or " : "", KINDS[kind]);
        }
    }
    return REFUSE(at, "names \"%s\", which is %s; it needs %s", crs_excerpt(name_of(work, index)).text,
                  index >= OWN_BONUS ? "the machine's own" : KINDS[work->rules->things[index].kind], wanted);
}

carom_status crs_resolve(rules_reading *work, const value *at, const char *name, unsigned kinds, int16_t *index)
{
    *index = crs_declared(work, name);
    if (*index == NO_THING) {
        carom_wall_id wall = kinds & KIND(SWITCH) ? carom_find_wall(work->world, name) : CAROM_NO_ID;
        if (wall == CAROM_NO_ID) {
            return refuse_unknown(work, at, &(nearest_word){.word = name}, kinds);
        }
        CHECK(crs_add_thing(work, at, CAROM_THING_SWITCH, name, index));
        return crs_add_wire(work, at, *index, wall, 0);
    }
    if (!(kind_bit(work, *index) & kinds)) {
        return refuse_kind(work, at, *index, kinds);
    }
    if (kind_bit(work, *index) == KIND(LAMP) && work->rules->things[*index].lamp.lit) {
        return REFUSE(at, "names \"%s\", a lamp that only follows its own \"lit\"", crs_excerpt(name).text);
    }
    return CAROM_OK;
}

carom_status crs_read_reference(rules_reading *work, const value *at, unsigned kinds, int16_t *index)
{
    if (!crs_is(at, NODE_TEXT)) {
        return at->node ? MISMATCH(at, "a name in quotes") : CAROM_OK;
    }
    return crs_resolve(work, at, crs_json_text(at->node), kinds, index);
}

bool crs_has_only_drop_targets(const rules_reading *work, const switch_spec *wiring)
{
    bool has_only = true;
    for (int i = wiring->first_wire; i < wiring->first_wire + wiring->wire_count; i++) {
        carom_part_def part;
        has_only &= carom_get_part(work->world, work->rules->wires[i].wall, &part) == CAROM_OK &&
                    part.type == CAROM_PART_DROP_TARGET;
    }
    return has_only;
}

/* Refuses a happening that could never come. */
static carom_status check_possible(const rules_reading *work, const value *at, happening when)
{
    const rule_thing *thing = &work->rules->things[when.thing];
    if (when.kind == THING_COMPLETE && thing->kind == CAROM_THING_SWITCH &&
        !crs_has_only_drop_targets(work, &thing->wiring)) {
        return REFUSE(at, "never comes: only a switch of drop targets is complete. For others, light a group of lamps");
    }
    if (when.kind == THING_COMPLETE && thing->kind == CAROM_THING_COUNTER && thing->counter.max == HIGHEST_COUNT) {
        return REFUSE(at, "never comes: that counter has no \"max\"");
    }
    return when.kind == THING_EXPIRES && thing->seconds == 0 ? REFUSE(at, "never comes: that mode has no \"seconds\"")
                                                             : CAROM_OK;
}

/* For a text that is no happening: one that names a thing which needs an ending, or else nothing at all. */
static carom_status refuse_happening(const rules_reading *work, const value *at, const char *text)
{
    int16_t index = crs_declared(work, text);
    if (index != NO_THING) {
        char others[MESSAGE_CAPACITY] = "";
        for (int kind = THING_STARTS; kind <= THING_COMPLETE; kind++) {
            if (KINDS_THAT_GIVE[kind] & kind_bit(work, index)) {
                crs_append(others, "%s\"%s%s\"", *others ? " or " : "; write ", crs_excerpt(text).text, ENDINGS[kind]);
            }
        }
        return REFUSE(at, "names \"%s\", which does not happen by itself%s", crs_excerpt(text).text, others);
    }
    nearest_word search = {.word = text};
    for (const char *const *own = OWN_HAPPENINGS; *own; own++) {
        crs_offer(&search, *own);
    }
    return refuse_unknown(work, at, &search, KINDS_THAT_GIVE[THING_HAPPENS]);
}

carom_status crs_read_happening(rules_reading *work, const value *at, happening *result)
{
    if (!crs_is(at, NODE_TEXT)) {
        return MISMATCH(at, "a happening in quotes, such as \"ball starts\"");
    }
    const char *text = crs_json_text(at->node);
    size_t length = strlen(text);
    for (int own = 0; OWN_HAPPENINGS[own]; own++) {
        if (strcmp(OWN_HAPPENINGS[own], text) == 0) {
            *result = (happening){NO_THING, (uint8_t)(GAME_STARTS + own)};
            return CAROM_OK;
        }
    }
    int16_t whole = crs_declared(work, text);
    if (whole != NO_THING ? kind_bit(work, whole) & KINDS_THAT_GIVE[THING_HAPPENS]
                          : carom_find_wall(work->world, text) != CAROM_NO_ID) {
        result->kind = THING_HAPPENS;
        return crs_resolve(work, at, text, KINDS_THAT_GIVE[THING_HAPPENS], &result->thing);
    }
    for (uint8_t kind = THING_STARTS; kind <= THING_COMPLETE && length <= CAROM_MAX_NAME; kind++) {
        size_t ending = strlen(ENDINGS[kind]);
        if (length > ending && strcmp(text + length - ending, ENDINGS[kind]) == 0) {
            char name[CAROM_MAX_NAME + 1] = "";
            memcpy(name, text, length - ending);
            result->kind = kind;
            CHECK(crs_resolve(work, at, name, KINDS_THAT_GIVE[kind], &result->thing));
            return check_possible(work, at, *result);
        }
    }
    return refuse_happening(work, at, text);
}

size_t crs_count_of_several(const value *at)
{
    return crs_is(at, NODE_LIST) ? crs_json_length(at->node) : at->node != NULL;
}

value crs_one_of_several(const value *at, size_t index)
{
    return crs_is(at, NODE_LIST) ? crs_item(at, index) : *at;
}
