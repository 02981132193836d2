/* The command line of carom shots. */
#ifndef CAROM_CLI_SHOTS_REQUEST_H
#define CAROM_CLI_SHOTS_REQUEST_H

#include <stdbool.h>

typedef struct shots_request {
    const char *scene, *shots, *encoding;
    const char *ball; /* the name of the one to strike */
    const char *out;  /* NULL: not wanted */
    double time;      /* the longest that a shot may last */
    int threads;      /* 0: one for each core */
    bool json;
} shots_request;

/* As parse_options(). */
bool parse_shots_request(int count, char **arguments, shots_request *request, int *status);

#endif
