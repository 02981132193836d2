/* A few threads that do one job after another, a slice each. They stay awake for a few milliseconds after a job, since
 * the next usually follows at once, and then sleep. Without CAROM_HAVE_THREADS a team is always NULL. */
#ifndef CAROM_BASE_TEAM_H
#define CAROM_BASE_TEAM_H

#include "base/memory.h"

enum {
    MOST_THREADS = 1024
};

/* NULL is the caller alone, with one slice. */
typedef struct team team;

typedef void (*team_job)(void *context, int slice);

int crm_core_count(void);

/* Makes `*crew` a team that splits each job into `slices`, unless it is one already. It may get fewer threads than
 * that. With one slice it ends the threads and leaves NULL, as it does if memory runs out, and is then false. */
bool crm_resize_team(memory *heap, team **crew, int slices);

/* Calls `job` once for each slice, and returns when all are done. */
void crm_share_job(team *crew, team_job job, void *context);

#endif
