/* A few threads that share out one job after another. They wait for work without sleeping, so a team should live no
 * longer than it is busy. Without CAROM_HAVE_THREADS the caller does it all. */
#ifndef CAROM_BASE_TEAM_H
#define CAROM_BASE_TEAM_H

enum {
    MOST_THREADS = 1024
};

typedef struct team team;

typedef void (*team_job)(void *context, int share);

int crm_core_count(void);

/* Calls `lead` on this thread, with a team that splits each job into `shares`. It may have fewer threads than that. */
void crm_with_team(int shares, void (*lead)(void *context, team *crew), void *context);

/* Calls `job` once for each share, and returns when all are done. */
void crm_share_job(team *crew, team_job job, void *context);

#endif
