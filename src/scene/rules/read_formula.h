/* Formulas, and texts that hold them in braces. */
#ifndef CAROM_SCENE_RULES_READ_FORMULA_H
#define CAROM_SCENE_RULES_READ_FORMULA_H

#include "scene/rules/reading.h"

/* Each leaves its result as it is if the value is absent. */
carom_status crs_read_formula(rules_reading *work, const value *at, formula_id *result);
carom_status crs_read_wording(rules_reading *work, const value *at, text_id *result);

/* True if a formula would take all of this text for one name. */
bool crs_is_plain_name(const char *text);

#endif
