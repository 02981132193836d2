/* A slingshot: a band that kicks from its face, hardest in the middle. */
#include "parts/kinds.h"

static const part_field FIELDS[] = {STRAIGHT_FIELDS,
                                    FIELD(thickness, NOT_NEGATIVE),
                                    FIELD(speed, NOT_NEGATIVE),
                                    FIELD(threshold, NOT_NEGATIVE),
                                    MATERIAL_FIELDS,
                                    {0}};

static void kick(const cluster *group, cluster_contact *contact, const wall *subject)
{
    const carom_part_def *def = &subject->mechanism->def;
    vec2 span = vec2_sub(def->to, def->from);
    double along = vec2_dot(vec2_sub(contact->on_wall.center, def->from), span) / vec2_dot(span, span);
    bool fires = coil_fires(group, contact, subject) && contact->on_wall.at.on_left;
    contact->round.kick = fires ? def->speed * greater(4 * along * (1 - along), 0) : 0;
}

const wall_behaviour crm_slingshot = {
    .name = "slingshot",
    .fields = FIELDS,
    .defaults = {.speed = 2.16, .threshold = 0.1},
    .before_impact = kick,
    .after_impact = crm_report_kick,
};
