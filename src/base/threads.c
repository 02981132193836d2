#include "base/threads.h"

#ifdef CAROM_HAVE_THREADS

#include <pthread.h>
#include <unistd.h>

typedef struct task {
    void (*job)(void *context);
    void *context;
} task;

static void *run_task(void *argument)
{
    const task *work = argument;
    work->job(work->context);
    return NULL;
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

void crm_run_on_threads(int count, void (*job)(void *context), void *context)
{
    pthread_t threads[MOST_THREADS];
    task work = {job, context};
    int started = 0;
    while (started + 1 < count && started < MOST_THREADS &&
           pthread_create(&threads[started], NULL, run_task, &work) == 0) {
        started++;
    }
    job(context);
    while (started > 0) {
        pthread_join(threads[--started], NULL);
    }
}

#else

int crm_core_count(void)
{
    return 1;
}

void crm_run_on_threads(int count, void (*job)(void *context), void *context)
{
    (void)count;
    job(context);
}

#endif
