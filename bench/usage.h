/* What this process has used. */
#ifndef CAROM_BENCH_USAGE_H
#define CAROM_BENCH_USAGE_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static inline double cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static inline double clock_seconds(void)
{
    struct timespec now = {0};
    (void)timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* "VmRSS:" for the resident bytes now, "VmHWM:" for their peak; 0 where Linux's /proc is missing. getrusage() would not
 * do, as its peak starts at that of the parent process. */
static inline double resident_bytes(const char *field)
{
    FILE *status = fopen("/proc/self/status", "r");
    if (status == NULL) {
        return 0;
    }
    double kibibytes = 0;
    char line[256];
    while (fgets(line, sizeof line, status) != NULL) {
        if (strncmp(line, field, strlen(field)) == 0) {
            kibibytes = strtod(line + strlen(field), NULL);
        }
    }
    fclose(status);
    return 1024 * kibibytes;
}

#endif
