/* Rules that are being read, and the names in them. */
#ifndef CAROM_SCENE_RULES_READING_H
#define CAROM_SCENE_RULES_READING_H

#include "scene/json/value.h"
#include "scene/rules/program.h"

#include <carom/carom.h>

typedef struct rules_reading {
    carom_rules *rules;
    const carom_world *world;
    int term_count, text_length, lamp_count;
} rules_reading;

/* Masks of what a name may stand for. */
#define KIND(name) (1U << CAROM_THING_##name)
#define OWN_COUNTERS (1U << 8)
#define OWN_READINGS (1U << 9)
#define ANY_VALUE (~0U)

#define PAST_LIMIT(at, limit, what) REFUSE(at, "goes past the limit of %d %s", limit, what)

/* Adds bytes to the rules' texts. A text is whole once its final 0 has been added. */
carom_status crs_keep_bytes(rules_reading *work, const value *at, const char *bytes, size_t length);

/* Adds a thing, whose name may be NULL. */
carom_status crs_add_thing(rules_reading *work, const value *at, carom_thing_kind kind, const char *name,
                           int16_t *index);

/* The thing or the own_value with this name, or NO_THING. */
int16_t crs_declared(const rules_reading *work, const char *name);

/* Finds what a name stands for, which must be of one of the `kinds`. A part's name makes a switch of it. */
carom_status crs_resolve(rules_reading *work, const value *at, const char *name, unsigned kinds, int16_t *index);

/* The same for a value that is a name. It leaves `index` as it is if that is absent. */
carom_status crs_read_reference(rules_reading *work, const value *at, unsigned kinds, int16_t *index);

carom_status crs_read_happening(rules_reading *work, const value *at, happening *result);

/* The wall with this name, or a refusal. */
carom_status crs_wall_named(const rules_reading *work, const value *at, const char *name, carom_wall_id *wall);

/* Joins a wall to a switch, whose wires must be added one after another. `event` is 0 for the usual one. */
carom_status crs_add_wire(rules_reading *work, const value *at, int16_t index, carom_wall_id wall, uint32_t event);

bool crs_has_only_drop_targets(const rules_reading *work, const switch_spec *wiring);

/* The type of event with this name, or 0. */
uint32_t crs_event_named(const char *name);

/* For a key that takes one value or a list of them. */
size_t crs_count_of_several(const value *at);
value crs_one_of_several(const value *at, size_t index);

#endif
