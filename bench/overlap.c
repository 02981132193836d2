/* bench-overlap COUNT: the deepest overlap of two balls in each frame of a run, as a share of the smaller radius. Reads
 * the frames from standard input, as runner.c writes them, and prints one JSON array. */
#include "runner.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static double left_edge(const bench_disc *disc)
{
    return disc->x - disc->radius;
}

static int by_left_edge(const void *first, const void *second)
{
    return (left_edge(first) > left_edge(second)) - (left_edge(first) < left_edge(second));
}

/* By a sweep along x. */
static double deepest_overlap(bench_disc *discs, size_t count)
{
    qsort(discs, count, sizeof *discs, by_left_edge);
    double deepest = 0;
    for (const bench_disc *a = discs; a < discs + count; a++) {
        for (const bench_disc *b = a + 1; b < discs + count && left_edge(b) < a->x + a->radius; b++) {
            double reach = a->radius + b->radius;
            if (fabs(b->y - a->y) < reach) {
                deepest = fmax(deepest, (reach - hypot(b->x - a->x, b->y - a->y)) / fmin(a->radius, b->radius));
            }
        }
    }
    return deepest;
}

int main(int argc, char **argv)
{
    size_t count = argc == 2 ? strtoul(argv[1], NULL, 10) : 0;
    bench_disc *discs = count > 0 ? calloc(count, sizeof *discs) : NULL;
    if (discs == NULL) {
        fputs("usage: bench-overlap COUNT\n", stderr);
        return 2;
    }
    putchar('[');
    for (const char *comma = ""; fread(discs, sizeof *discs, count, stdin) == count; comma = ", ") {
        printf("%s%g", comma, deepest_overlap(discs, count));
    }
    puts("]");
    free(discs);
    return 0;
}
