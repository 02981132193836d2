#include "cli/style_options.h"

#include "cli/report.h"
#include "draw/picture/picture_file.h"

#include <stdlib.h>
#include <string.h>

#define SHORTEST_SIDE 16

static bool read_side(const char *text, char **rest, int *side)
{
    long value = strtol(text, rest, 10);
    *side = value >= SHORTEST_SIDE && value <= LONGEST_SIDE ? (int)value : 0;
    return *side > 0;
}

static bool read_size(const char *text, int *width, int *height)
{
    char *rest = NULL;
    if (!read_side(text, &rest, width)) {
        return false;
    }
    return !*rest || ((*rest == 'x' || *rest == 'X') && read_side(rest + 1, &rest, height) && !*rest);
}

int settle_style(const char *command, style_options *looks, int *width, int *height)
{
    if (looks->size && !read_size(looks->size, width, height)) {
        return report_wrong_call(command, "--size must be WIDTH or WIDTHxHEIGHT, each from %d to %d, not '%s'",
                                 SHORTEST_SIDE, LONGEST_SIDE, looks->size);
    }
    if (looks->wishes.labels && looks->wishes.no_labels) {
        return report_wrong_call(command, "--labels and --no-labels contradict each other");
    }
    for (coloring by = 0; by < COLORING_COUNT && looks->color; by++) {
        if (strcmp(looks->color, COLORING_NAMES[by]) == 0) {
            looks->wishes.colors = by;
            return STATUS_DONE;
        }
    }
    return looks->color ? report_wrong_call(command, "--color must be ball, mass or speed, not '%s'", looks->color)
                        : STATUS_DONE;
}
