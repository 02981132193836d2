/* Friction in an impact. On a bed it acts up and down too, and turns a ball about all three axes. */
#ifndef CAROM_IMPACT_FRICTION_H
#define CAROM_IMPACT_FRICTION_H

#include "impact/cluster.h"

/* How the first ball's surface moves past the other's: along the contact's tangent, and upwards. */
vec2 crm_slip_at(const cluster *group, const cluster_contact *contact);

/* One sweep over the closing contacts. Returns the largest change of speed. */
double crm_sweep_friction(cluster *group);

#endif
