/* What the rest of the library needs of cue.c. */
#ifndef CAROM_BILLIARDS_CUE_H
#define CAROM_BILLIARDS_CUE_H

#include <carom/table.h>

/* Copies a caller's strike, and checks all that does not depend on the table. */
carom_status crm_take_strike(const carom_strike *theirs, carom_strike *ours);

#endif
