#include "base/team.h"

#ifdef CAROM_HAVE_THREADS

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <unistd.h>

enum {
    SPINS_BEFORE_YIELDING = 4000
};

/* Each thread has a share of its own, which keeps its data in one cache. The leader takes any that has not been
 * claimed by the time it is free, so a thread that is not running holds nothing up. */
struct team {
    _Alignas(64) atomic_uint round;
    team_job job;
    void *context;
    int shares;
    _Alignas(64) atomic_int unfinished;
    atomic_int joined;
    atomic_uint claimed[MOST_THREADS]; /* the last round in which each share was taken */
    atomic_bool is_over;
};

static void wait_a_little(unsigned *spins)
{
    if (++*spins > SPINS_BEFORE_YIELDING) {
        sched_yield();
    }
}

static void try_share(team *crew, int share, unsigned round)
{
    unsigned last = round - 1;
    if (atomic_load_explicit(&crew->claimed[share], memory_order_relaxed) == last &&
        atomic_compare_exchange_strong(&crew->claimed[share], &last, round)) {
        crew->job(crew->context, share);
        atomic_fetch_sub_explicit(&crew->unfinished, 1, memory_order_release);
    }
}

static void *help(void *argument)
{
    team *crew = argument;
    int share = atomic_fetch_add(&crew->joined, 1) + 1;
    for (unsigned seen = 0, spins = 0; !atomic_load_explicit(&crew->is_over, memory_order_relaxed);) {
        unsigned round = atomic_load_explicit(&crew->round, memory_order_acquire);
        if (round == seen) {
            wait_a_little(&spins);
        } else {
            try_share(crew, share, seen = round);
            spins = 0;
        }
    }
    return NULL;
}

void crm_share_job(team *crew, team_job job, void *context)
{
    if (crew == NULL) {
        job(context, 0);
        return;
    }
    unsigned round = atomic_load_explicit(&crew->round, memory_order_relaxed) + 1;
    crew->job = job;
    crew->context = context;
    atomic_store_explicit(&crew->unfinished, crew->shares - 1, memory_order_relaxed);
    atomic_store_explicit(&crew->round, round, memory_order_release);
    job(context, 0);
    for (int share = 1; share < crew->shares; share++) {
        try_share(crew, share, round);
    }
    for (unsigned spins = 0; atomic_load_explicit(&crew->unfinished, memory_order_acquire) > 0;) {
        wait_a_little(&spins);
    }
}

void crm_with_team(int shares, void (*lead)(void *context, team *crew), void *context)
{
    if (shares <= 1) {
        lead(context, NULL);
        return;
    }
    team crew = {.shares = shares};
    pthread_t threads[MOST_THREADS];
    int started = 0;
    while (started + 1 < shares && pthread_create(&threads[started], NULL, help, &crew) == 0) {
        started++;
    }
    lead(context, &crew);
    atomic_store(&crew.is_over, true);
    while (started > 0) {
        pthread_join(threads[--started], NULL);
    }
}

int crm_core_count(void)
{
#ifdef _WIN32
    long count = pthread_num_processors_np();
#else
    long count = sysconf(_SC_NPROCESSORS_ONLN);
#endif
    return count < 1 ? 1 : count > MOST_THREADS ? MOST_THREADS : (int)count;
}

#else

struct team {
    int shares;
};

void crm_share_job(team *crew, team_job job, void *context)
{
    for (int share = 0; share < crew->shares; share++) {
        job(context, share);
    }
}

void crm_with_team(int shares, void (*lead)(void *context, team *crew), void *context)
{
    lead(context, &(team){shares});
}

int crm_core_count(void)
{
    return 1;
}

#endif
