/* A team of POSIX threads, or where there are none the caller alone. */
#define _DEFAULT_SOURCE

#include "base/team.h"

#ifdef CAROM_HAVE_THREADS

#include "base/tuning.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

typedef struct member {
    _Alignas(64) atomic_uint claimed; /* the last round in which its slice was taken */
    atomic_uint finished;
    pthread_t thread;
    team *crew;
} member;

/* Each thread has a slice of its own, which keeps its data in one cache. The leader takes any that has not been
 * claimed by the time it is free, so a thread that is not running holds nothing up. */
struct team {
    _Alignas(64) atomic_uint round;
    team_job job;
    void *context;
    atomic_bool is_over;

    _Alignas(64) atomic_bool has_sleeper;
    int slices;
    int running; /* threads, with the leader */
    pid_t process;
    pthread_mutex_t lock;
    pthread_cond_t alarm;
    member members[]; /* by slice; the leader's is not used */
};

static void wait_a_little(unsigned *spins)
{
    if (++*spins > SPINS_BEFORE_YIELDING) {
        sched_yield();
    }
    /* This leaves more of the core to a thread that shares it. */
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("isb");
#endif
}

static void try_slice(team *crew, int slice, unsigned round)
{
    member *owner = &crew->members[slice];
    unsigned last = round - 1;
    if (atomic_load_explicit(&owner->claimed, memory_order_relaxed) == last &&
        atomic_compare_exchange_strong(&owner->claimed, &last, round)) {
        crew->job(crew->context, slice);
        atomic_store_explicit(&owner->finished, round, memory_order_release);
    }
}

/* Either the thread sees the next round, or the leader sees that it sleeps. */
static void sleep_until_roused(team *crew, unsigned seen)
{
    pthread_mutex_lock(&crew->lock);
    atomic_store(&crew->has_sleeper, true);
    while (atomic_load(&crew->has_sleeper) && atomic_load(&crew->round) == seen && !atomic_load(&crew->is_over)) {
        pthread_cond_wait(&crew->alarm, &crew->lock);
    }
    pthread_mutex_unlock(&crew->lock);
}

static void rouse(team *crew)
{
    pthread_mutex_lock(&crew->lock);
    atomic_store(&crew->has_sleeper, false);
    pthread_mutex_unlock(&crew->lock);
    pthread_cond_broadcast(&crew->alarm);
}

static void *help(void *argument)
{
    member *self = argument;
    team *crew = self->crew;
    for (unsigned seen = 0, spins = 0; !atomic_load_explicit(&crew->is_over, memory_order_relaxed);) {
        unsigned round = atomic_load_explicit(&crew->round, memory_order_acquire);
        if (round != seen) {
            try_slice(crew, (int)(self - crew->members), seen = round);
            spins = 0;
        } else if (spins < SPINS_BEFORE_SLEEPING) {
            wait_a_little(&spins);
        } else {
            sleep_until_roused(crew, seen);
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
    atomic_store(&crew->round, round);
    if (atomic_load(&crew->has_sleeper)) {
        rouse(crew);
    }
    job(context, 0);
    for (int slice = 1; slice < crew->slices; slice++) {
        try_slice(crew, slice, round);
    }
    for (int slice = 1; slice < crew->slices; slice++) {
        for (unsigned spins = 0; atomic_load_explicit(&crew->members[slice].finished, memory_order_acquire) != round;) {
            wait_a_little(&spins);
        }
    }
}

/* Signals are for the program's own threads. */
static void start_threads(team *crew)
{
#ifndef _WIN32
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
#endif
    for (member *next = &crew->members[1]; crew->running < crew->slices; next++, crew->running++) {
        next->crew = crew;
        if (pthread_create(&next->thread, NULL, help, next) != 0) {
            break;
        }
    }
#ifndef _WIN32
    pthread_sigmask(SIG_SETMASK, &before, NULL);
#endif
}

static team *start_team(memory *heap, int slices)
{
    team *crew = crm_allocate_zeroed(heap, 1, sizeof *crew + (size_t)slices * sizeof *crew->members);
    if (crew == NULL) {
        return NULL;
    }
    crew->slices = slices;
    crew->running = 1;
    crew->process = getpid();
    if (pthread_mutex_init(&crew->lock, NULL) == 0) {
        if (pthread_cond_init(&crew->alarm, NULL) == 0) {
            start_threads(crew);
            return crew;
        }
        pthread_mutex_destroy(&crew->lock);
    }
    crm_free(heap, crew);
    return NULL;
}

/* After a fork the child has none of the threads, and the lock may be held for good. */
static bool is_inherited(const team *crew)
{
    return crew->process != getpid();
}

static void end_team(memory *heap, team *crew)
{
    if (crew != NULL && !is_inherited(crew)) {
        atomic_store(&crew->is_over, true);
        rouse(crew);
        for (int slice = 1; slice < crew->running; slice++) {
            pthread_join(crew->members[slice].thread, NULL);
        }
        pthread_cond_destroy(&crew->alarm);
        pthread_mutex_destroy(&crew->lock);
    }
    crm_free(heap, crew);
}

bool crm_resize_team(memory *heap, team **crew, int slices)
{
    if (*crew == NULL || (*crew)->slices != slices || is_inherited(*crew)) {
        end_team(heap, *crew);
        *crew = slices > 1 ? start_team(heap, slices) : NULL;
    }
    return *crew != NULL || slices <= 1;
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

int crm_core_count(void)
{
    return 1;
}

bool crm_resize_team(memory *heap, team **crew, int slices)
{
    (void)heap, (void)crew, (void)slices;
    return true;
}

void crm_share_job(team *crew, team_job job, void *context)
{
    (void)crew;
    job(context, 0);
}

#endif
