/* The options on how a world looks, which render and play share. */
#ifndef CAROM_CLI_STYLE_OPTIONS_H
#define CAROM_CLI_STYLE_OPTIONS_H

#include "draw/painter.h"

typedef struct style_options {
    const char *color, *size;
    style_wishes wishes;
} style_options;

/* Rows for a table of options. */
/* clang-format off */
#define STYLE_OPTIONS(looks)                                                                                         \
    {"--trails", "T", "show where each ball was in the last T seconds; 0 for no trails (default: 0.6 for up to 120 " \
     "balls)", .number = &(looks).wishes.trails, .high = LONGEST_TRAIL},                                             \
    {"--color", "BY", "colour by ball, mass or speed (default: what suits the scene)", .text = &(looks).color},      \
    {"--arrows", NULL, "show velocities as arrows", .flag = &(looks).wishes.arrows},                                 \
    {"--labels", NULL, "show each ball's name, or else its mass (default: for up to 120 balls of mixed mass)",       \
     .flag = &(looks).wishes.labels},                                                                                \
    {"--no-labels", NULL, "show no labels", .flag = &(looks).wishes.no_labels},                                      \
    {"--plots", NULL, "show plots of energy, momentum and speeds", .flag = &(looks).wishes.plots}
/* clang-format on */

/* Completes the wishes, and reads a size of "W" or "WxH" if one was given. Returns the exit status so far. */
int settle_style(const char *command, style_options *looks, int *width, int *height);

#endif
