/* The kinds of plane. */
#ifndef CAROM_PARTS_PLANES_H
#define CAROM_PARTS_PLANES_H

#include "state/state.h"

extern const plane_kind crm_table_plane, crm_playfield_plane;

static inline bool has_table(const carom_world *world)
{
    return world->plane.kind == &crm_table_plane;
}

static inline bool has_playfield(const carom_world *world)
{
    return world->plane.kind == &crm_playfield_plane;
}

/* Shoves a playfield's cabinet. A change of the laws of motion must have begun, and this ends it. */
void crm_shove_cabinet(carom_world *world, vec2 nudge);

/* How far nudges have moved the cabinet from its place. */
vec2 crm_cabinet_offset(const carom_world *world);

/* After a tilt or a recovery: makes the parts with coils due now. */
void crm_prompt_coils(carom_world *world);

#endif
