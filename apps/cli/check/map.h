/* The picture of `carom check --map`: where the balls went, over the table, with a ring round each fault. */
#ifndef CAROM_CLI_CHECK_MAP_H
#define CAROM_CLI_CHECK_MAP_H

#include "cli/check/soak.h"
#include "common/output_file.h"

/* Prints the error and returns false on failure. */
bool write_map(const soak *run, const output_file *file);

#endif
