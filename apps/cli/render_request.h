/* The command line of carom render. */
#ifndef CAROM_CLI_RENDER_REQUEST_H
#define CAROM_CLI_RENDER_REQUEST_H

#include "cli/style_options.h"
#include "draw/picture/picture_file.h"

typedef struct render_request {
    const char *scene, *ball_table, *encoding, *out;
    picture_format format;
    double time; /* negative: not given */
    double skip, frame_rate, speed;
    int width, height; /* 0: not given */
    int palette;
    bool has_view, bare;
    rect view;
    style_options looks;
} render_request;

/* As parse_options(). */
bool parse_render_request(int count, char **arguments, render_request *request, int *status);

#endif
