/* Running one job on several threads. Without CAROM_HAVE_THREADS the caller does it all. */
#ifndef CAROM_BASE_THREADS_H
#define CAROM_BASE_THREADS_H

enum {
    MOST_THREADS = 1024
};

int crm_core_count(void);

/* Calls `job` once on each of up to `count` threads, this one included, and waits for them. Fewer may be had, so the
 * calls must share the work out among themselves. */
void crm_run_on_threads(int count, void (*job)(void *context), void *context);

#endif
