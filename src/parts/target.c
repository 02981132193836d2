/* A standing target: a wall that reports a hit above its threshold. */
#include "parts/kinds.h"

static const part_field FIELDS[] = {
    STRAIGHT_FIELDS, FIELD(thickness, NOT_NEGATIVE), FIELD(threshold, NOT_NEGATIVE), MATERIAL_FIELDS, {0}};

static void report_if_struck(const cluster *group, const cluster_contact *contact, wall *subject)
{
    if (contact->total.speed > subject->mechanism->def.threshold) {
        crm_report_part_hit(group, contact, CAROM_EVENT_STRIKE);
    }
}

const wall_behaviour crm_target = {
    .name = "target",
    .fields = FIELDS,
    .defaults = {.thickness = 0.004, .threshold = 0.1},
    .after_impact = report_if_struck,
};
