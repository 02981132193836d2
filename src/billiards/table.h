/* What the rest of the library needs of table.c. */
#ifndef CAROM_BILLIARDS_TABLE_H
#define CAROM_BILLIARDS_TABLE_H

#include "parts/planes.h"

carom_status crm_check_table_def(const carom_table_def *def);

/* Fails for a world that is NULL or has no table. */
carom_status crm_require_table(const carom_world *world);

#endif
