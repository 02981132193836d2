#include "cli/progress.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

enum {
    BAR_WIDTH = 24,
    LINE_CAPACITY = 160
};

static const double FIRST_DELAY = 0.25;
static const double PERIOD = 0.1;

static double wall_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

progress progress_begin(const char *label)
{
    const char *terminal = getenv("TERM");
    double now = wall_seconds();
    return (progress){.label = label,
                      .started = now,
                      .next_drawing = now + FIRST_DELAY,
                      .enabled = isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0)};
}

static void describe(const progress *bar, double done, double total, double elapsed, char *line)
{
    if (!isfinite(total) || total <= 0) {
        snprintf(line, LINE_CAPACITY, "%s %.4g s so far (Ctrl-C stops)", bar->label, done);
        return;
    }
    double share = fmin(1, fmax(0, done / total));
    char cells[BAR_WIDTH + 1] = "";
    memset(cells, '-', BAR_WIDTH);
    memset(cells, '#', (size_t)(share * BAR_WIDTH));
    char left[48] = "";
    double seconds = share > 0 ? ceil(elapsed * (1 - share) / share) : INFINITY;
    if (seconds < 100 * 3600) {
        snprintf(left, sizeof left, ", %d:%02d left", (int)seconds / 60, (int)seconds % 60);
    }
    snprintf(line, LINE_CAPACITY, "%s [%s] %3d%%  %.4g of %.4g s%s", bar->label, cells, (int)(100 * share), done, total,
             left);
}

void progress_update(progress *bar, double done, double total)
{
    if (!bar->enabled) {
        return;
    }
    double now = wall_seconds();
    if (now < bar->next_drawing) {
        return;
    }
    char line[LINE_CAPACITY];
    describe(bar, done, total, now - bar->started, line);
    /* A line that wraps cannot be drawn over. */
    struct winsize window;
    bool has_width = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0;
    fprintf(stderr, "\r%.*s\033[K", has_width ? window.ws_col - 1 : LINE_CAPACITY, line);
    bar->next_drawing = now + PERIOD;
    bar->drawn = true;
}

void progress_clear(progress *bar)
{
    if (bar->drawn) {
        fputs("\r\033[K", stderr);
        bar->drawn = false;
    }
}
