/* What pinball parts add to the hits of a cluster: kicks, rubber, and giving way. */
#ifndef CAROM_FLIGHT_PART_HITS_H
#define CAROM_FLIGHT_PART_HITS_H

#include "flight/cluster.h"

bool crm_any_part_is_driven(const carom_world *world);

/* Lets a new touch move its wall, if a coil or a spring is driving that. `point` is where they touch. */
void crm_join_part(touch *link, const wall *owner, vec2 point);

/* Sets the kick and the restitution of a touch for this round. */
void crm_open_part_touch(const cluster *group, touch *link, const wall *owner);

/* Reports what a solved touch has set off, and changes the part. */
void crm_finish_part_touch(const cluster *group, const touch *link, wall *owner);

#endif
