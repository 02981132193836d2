/* Which hits end in lasting contact. */
#ifndef CAROM_IMPACT_SETTLING_H
#define CAROM_IMPACT_SETTLING_H

#include "impact/cluster.h"

bool crm_settles(const cluster *group, const cluster_contact *contact);

/* The least rebound from a driven wall. A ball stays on one by hops that last about a leg, and that clear any overlap
 * left by lasting contact. */
double crm_least_hop(const cluster *group, const cluster_contact *contact);

#endif
