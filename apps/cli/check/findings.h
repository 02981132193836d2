/* The report of `carom check`, for people and as JSON. */
#ifndef CAROM_CLI_CHECK_FINDINGS_H
#define CAROM_CLI_CHECK_FINDINGS_H

#include "cli/check/windows.h"

typedef struct findings {
    const char *title;
    const soak *run;
    const sweep_list *sweeps;
    double cpu_seconds; /* of the soak */
    bool interrupted;
} findings;

void print_findings_text(const findings *found);

/* False if memory ran out. */
bool print_findings_json(const findings *found);

#endif
