#include "cli/progress.h"

#include "cli/clocks.h"
#include "cli/figures.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum {
    BAR_WIDTH = 24,
    LINE_CAPACITY = 256
};

static const double FIRST_DELAY = 0.25;
static const double PERIOD = 0.1;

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
    char amount[96];
    if (bar->item) {
        snprintf(amount, sizeof amount, "%s of %s %s", grouped((uint64_t)done).text, grouped((uint64_t)total).text,
                 bar->item);
    } else {
        snprintf(amount, sizeof amount, "%.4g of %.4g s", done, total);
    }
    snprintf(line, LINE_CAPACITY, "%s [%s] %3d%%  %s%s", bar->label, cells, (int)(100 * share), amount, left);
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
