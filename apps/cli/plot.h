/* The file of carom run --plot. */
#ifndef CAROM_CLI_PLOT_H
#define CAROM_CLI_PLOT_H

#include "common/output_file.h"
#include "draw/history.h"

/* Writes the plots of a run that has ended. Prints the error and returns false on failure. */
bool plot_write(history *log, const carom_world *world, const char *title, const output_file *file);

#endif
