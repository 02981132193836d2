/* A bumper: a peg that adds to the rebound of a hit. */
#include "parts/kinds.h"

static const part_field FIELDS[] = {
    ROUND_FIELDS, FIELD(speed, NOT_NEGATIVE), FIELD(threshold, NOT_NEGATIVE), MATERIAL_FIELDS, {0}};

static void kick(const cluster *group, cluster_contact *contact, const wall *subject)
{
    contact->round.kick = coil_fires(group, contact, subject) ? subject->mechanism->def.speed : 0;
}

const wall_behaviour crm_bumper = {
    .name = "bumper",
    .fields = FIELDS,
    .defaults = {.radius = 0.024, .speed = 0.81, .threshold = 0.054},
    .before_impact = kick,
    .after_impact = crm_report_kick,
};
