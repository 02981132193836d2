/* Lists of rules, and their steps. */
#ifndef CAROM_SCENE_RULES_READ_STEPS_H
#define CAROM_SCENE_RULES_READ_STEPS_H

#include "scene/rules/reading.h"

/* A list `on`, of this mode or of NO_THING. */
carom_status crs_read_rule_list(rules_reading *work, const value *list, int16_t mode);

/* A mode's `until`, which becomes rules that stop it. */
carom_status crs_read_until(rules_reading *work, const value *at, int16_t mode);

/* The key "sound". */
carom_status crs_read_sound(const value *at, uint8_t *sound);

#endif
