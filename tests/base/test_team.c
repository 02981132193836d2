/* A team gives each slice of each job to one thread, whatever has become of its threads. */
#define _DEFAULT_SOURCE

#include "base/team.h"
#include "support/allocator.h"
#include "support/testing.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>
#endif

enum {
    MOST_SHARES = 5
};

static void count_slice(void *context, int slice)
{
    ((int *)context)[slice]++;
}

static bool shares_jobs(team *crew, int slices, int jobs)
{
    int counts[MOST_SHARES] = {0};
    bool is_right = true;
    for (int job = 1; job <= jobs; job++) {
        crm_share_job(crew, count_slice, counts);
        for (int slice = 0; slice < MOST_SHARES; slice++) {
            is_right &= counts[slice] == (slice < slices ? job : 0);
        }
    }
    return is_right;
}

static void let_threads_fall_asleep(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
}

/* The leader holds its own slice until a thread has taken the other. */
static void meet(void *context, int slice)
{
    atomic_bool *has_come = context;
    if (slice == 1) {
        atomic_store(has_come, true);
    }
    while (!atomic_load(has_come)) {
        nanosleep(&(struct timespec){.tv_nsec = 100000}, NULL);
    }
}

TEST(each_share_is_done_once_as_the_team_grows_and_shrinks)
{
    memory heap = {0};
    team *crew = NULL;
    const int sizes[] = {1, 2, 2, 5, 3, 1, 4};
    for (size_t i = 0; i < LENGTH(sizes); i++) {
        assert_true(crm_resize_team(&heap, &crew, sizes[i]));
        assert_true(shares_jobs(crew, sizes[i], 300));
    }
    let_threads_fall_asleep();
    assert_true(crm_resize_team(&heap, &crew, 1));
    assert_null(crew);
    assert_int_equal(heap.used, 0);
}

TEST(a_job_rouses_threads_that_sleep)
{
    memory heap = {0};
    team *crew = NULL;
    assert_true(crm_resize_team(&heap, &crew, 2));
    for (int i = 0; i < 3; i++) {
        let_threads_fall_asleep();
        atomic_bool has_come = false;
        crm_share_job(crew, meet, &has_come);
        assert_true(atomic_load(&has_come));
    }
    assert_true(crm_resize_team(&heap, &crew, 1));
}

TEST(without_memory_there_is_no_team)
{
    memory heap = {.allocator = failing_allocator, .context = &(failing_heap){0}};
    team *crew = NULL;
    assert_false(crm_resize_team(&heap, &crew, 2));
    assert_null(crew);
}

#ifndef _WIN32

TEST(a_forked_child_makes_a_team_of_its_own)
{
    memory heap = {0};
    team *crew = NULL;
    assert_true(crm_resize_team(&heap, &crew, 2));
    let_threads_fall_asleep();
    pid_t child = fork();
    if (child == 0) {
        alarm(60);
        atomic_bool has_come = false;
        bool is_right = crm_resize_team(&heap, &crew, 2) && shares_jobs(crew, 2, 100);
        crm_share_job(crew, meet, &has_come);
        _exit(is_right && crm_resize_team(&heap, &crew, 1) && heap.used == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    assert_true(shares_jobs(crew, 2, 100));
    assert_true(crm_resize_team(&heap, &crew, 1));
}

/* If a thread of the team took the signal, it would end the process. */
TEST(signals_wait_for_the_program_s_own_threads)
{
    memory heap = {0};
    team *crew = NULL;
    assert_true(crm_resize_team(&heap, &crew, 3));
    sigset_t wanted;
    sigset_t before;
    sigemptyset(&wanted);
    sigaddset(&wanted, SIGUSR1);
    pthread_sigmask(SIG_BLOCK, &wanted, &before);
    assert_false(sigismember(&before, SIGUSR1));
    kill(getpid(), SIGUSR1);
    let_threads_fall_asleep();
    int taken = 0;
    assert_int_equal(sigwait(&wanted, &taken), 0);
    assert_int_equal(taken, SIGUSR1);
    assert_true(crm_resize_team(&heap, &crew, 1));
}

#endif

/* With an argument it leaves out what ThreadSanitizer does not allow. */
int main(int count, char **arguments)
{
    (void)arguments;
    if (count > 1) {
        cmocka_set_skip_filter("*forked*");
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_share_is_done_once_as_the_team_grows_and_shrinks),
        cmocka_unit_test(a_job_rouses_threads_that_sleep),
        cmocka_unit_test(without_memory_there_is_no_team),
#ifndef _WIN32
        cmocka_unit_test(a_forked_child_makes_a_team_of_its_own),
        cmocka_unit_test(signals_wait_for_the_program_s_own_threads),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
