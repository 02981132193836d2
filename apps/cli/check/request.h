/* What `carom check` was asked to do. */
#ifndef CAROM_CLI_CHECK_REQUEST_H
#define CAROM_CLI_CHECK_REQUEST_H

#include <stdbool.h>
#include <stdint.h>

typedef struct check_request {
    const char *table, *encoding;
    const char *map; /* a path, or NULL */
    double time;
    uint64_t seed;
    int step; /* of the sweeps, in milliseconds; 0: there are none */
    bool json, never_aims;
} check_request;

/* False if the command is not to run; all is then printed, and `status` is the exit status. */
bool parse_check_request(int count, char **arguments, check_request *request, int *status);

#endif
