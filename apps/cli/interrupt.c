#include "cli/interrupt.h"

#include <signal.h>
#include <time.h>

static volatile sig_atomic_t requested;
static struct timespec first_request;

/* Tools such as timeout send a signal twice in a row, which must not count as losing patience. */
static void on_signal(int number)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    if (!requested) {
        first_request = now;
        requested = 1;
    } else if (now.tv_sec - first_request.tv_sec - (now.tv_nsec < first_request.tv_nsec) >= 1) {
        signal(number, SIG_DFL);
        raise(number);
    }
}

void catch_interrupts(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigfillset(&action.sa_mask);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction before;
        sigaction(numbers[i], NULL, &before);
        /* Under nohup a hang-up is to be ignored. */
        if (numbers[i] != SIGHUP || before.sa_handler != SIG_IGN) {
            sigaction(numbers[i], &action, NULL);
        }
    }
}

bool interrupted(void)
{
    return requested != 0;
}
