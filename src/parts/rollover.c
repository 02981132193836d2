/* A rollover: a round sensor. */
#include "parts/kinds.h"

static const part_field FIELDS[] = {ROUND_FIELDS, {0}};

const wall_behaviour crm_rollover = {
    .name = "rollover",
    .fields = FIELDS,
    .defaults = {.radius = 0.003},
    .outline = crm_outline_sensor,
};
