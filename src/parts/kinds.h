/* The kinds of part, and what their files share. */
#ifndef CAROM_PARTS_KINDS_H
#define CAROM_PARTS_KINDS_H

#include "detect/wall_legs.h"
#include "impact/cluster.h"
#include "report/events.h"
#include "state/check.h"

/* The table of kinds: a type, and the wall_behaviour that its file defines. */
#define PART_KINDS(ROW)                          \
    ROW(CAROM_PART_FLIPPER, crm_flipper)         \
    ROW(CAROM_PART_PLUNGER, crm_plunger)         \
    ROW(CAROM_PART_BUMPER, crm_bumper)           \
    ROW(CAROM_PART_SLINGSHOT, crm_slingshot)     \
    ROW(CAROM_PART_GATE, crm_gate)               \
    ROW(CAROM_PART_SPINNER, crm_spinner)         \
    ROW(CAROM_PART_ROLLOVER, crm_rollover)       \
    ROW(CAROM_PART_DROP_TARGET, crm_drop_target) \
    ROW(CAROM_PART_KICKER, crm_kicker)           \
    ROW(CAROM_PART_DRAIN, crm_drain)             \
    ROW(CAROM_PART_DIVERTER, crm_diverter)       \
    ROW(CAROM_PART_LOCK, crm_lock)               \
    ROW(CAROM_PART_CAPTIVE, crm_captive)         \
    ROW(CAROM_PART_TARGET, crm_target)           \
    ROW(CAROM_PART_KICKBACK, crm_kickback)       \
    ROW(CAROM_PART_MAGNET, crm_magnet)

#define DECLARE_KIND(type, behaviour) extern const wall_behaviour behaviour;
PART_KINDS(DECLARE_KIND)

/* A wall that is no part, and removes balls. */
extern const wall_behaviour crm_pocket;

/* A wall that is a zone. */
extern const wall_behaviour crm_zone;

#define DEGREES (PI / 180)

/* Rows for a kind's `fields`, which are also the keys of its entry in a scene. `check` ends the name of a field_rule.
 * Its name, colour, layers, elevation and user data need no row. */
#define FIELD_ROW(member, ...)                                 \
    {                                                          \
#member, offsetof(carom_part_def, member), __VA_ARGS__ \
    }
#define FIELD(member, check) FIELD_ROW(member, FIELD_##check, false, 0)
#define REQUIRED_FIELD(member, check) FIELD_ROW(member, FIELD_##check, true, 0)
#define FIELD_TO(member, limit) FIELD_ROW(member, FIELD_UP_TO, false, limit)
#define ROUND_FIELDS REQUIRED_FIELD(center, POINT), FIELD(radius, POSITIVE)
#define STRAIGHT_FIELDS REQUIRED_FIELD(from, POINT), REQUIRED_FIELD(to, POINT)
#define MATERIAL_FIELDS FIELD(restitution, ANY), FIELD(friction, ANY)

/* Checks the fields that its type uses, and nothing that depends on a world. */
carom_status crm_check_part_def(const carom_part_def *def);

/* Moves the points that a part uses, and checks it again. */
carom_status crm_shift_part(carom_part_def *def, vec2 step);

/* The wall that a valid part is, standing still. It borrows the name. */
carom_wall_def crm_part_outline(const carom_part_def *def);

/* Lets a part act, if it has anything to do when it is due. */
void crm_attend_part(carom_world *world, wall *subject);

/* Whether a part's coil fires in this round: once in an impact, above its threshold, and never while tilted. */
static inline bool coil_fires(const cluster *group, const cluster_contact *contact, const wall *subject)
{
    return !group->world->plane.playfield.tilted && contact->round.approach > subject->mechanism->def.threshold &&
           contact->round.kick == 0;
}

/* Reports what an impact has set off. */
void crm_report_part_hit(const cluster *group, const cluster_contact *contact, carom_event_type type);

/* An `after_impact` for a part that kicks. */
void crm_report_kick(const cluster *group, const cluster_contact *contact, wall *subject);

/* An `outline` for a part that only senses. */
void crm_outline_sensor(const carom_part_def *def, carom_wall_def *outline);

#endif
