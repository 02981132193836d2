/* What a flipper shares with a diverter. Each is a flap that a coil turns. */
#ifndef CAROM_PARTS_FLIPPER_H
#define CAROM_PARTS_FLIPPER_H

#include "parts/kinds.h"

extern const part_field crm_flap_fields[];

carom_status crm_check_flap(const carom_part_def *def);
void crm_outline_flap(const carom_part_def *def, carom_wall_def *outline);
void crm_read_flap(const carom_world *world, const mechanism *part, carom_part_def *def);
wall_drive crm_flap_drive_at(const wall *subject, vec2 point);
void crm_soften_rubber(const cluster *group, cluster_contact *contact, const wall *subject);
void crm_recoil_flap(const cluster *group, const cluster_contact *contact, wall *subject);
void crm_drive_flap(carom_world *world, wall *subject);

/* All of a flap's wall_behaviour but its name and its defaults. */
#define FLAP_WORKS                                                                                          \
    .fields = crm_flap_fields, .check = crm_check_flap, .outline = crm_outline_flap, .read = crm_read_flap, \
    .drive_at = crm_flap_drive_at, .before_impact = crm_soften_rubber, .after_impact = crm_recoil_flap,     \
    .when_due = crm_drive_flap, .is_released = true, .has_coil = true

#endif
