/* A part as callers describe it. */
#ifndef CAROM_PINBALL_PART_DEF_H
#define CAROM_PINBALL_PART_DEF_H

#include "body/mechanism.h"

/* Checks the fields that its type uses, and nothing that depends on a world. */
carom_status crm_check_part_def(const carom_part_def *def);

/* The wall that a valid part is, standing still. It borrows the name. */
carom_wall_def crm_part_outline(const carom_part_def *def);

/* The angle through which a flipper turns, or the distance that a plunger goes forwards, for a unit of travel. */
double crm_stroke_span(const carom_part_def *def);

/* Puts the wall of a flipper or a plunger where its travel says, moving at this rate of travel. */
void crm_pose_stroke(carom_wall_def *outline, const carom_part_def *def, double rate);

#endif
