/* Ctrl-C as a request to stop, which long loops poll. */
#ifndef CAROM_CLI_INTERRUPT_H
#define CAROM_CLI_INTERRUPT_H

#include <stdbool.h>

/* From now on SIGINT, SIGTERM and SIGHUP only set the flag. Ctrl-C again, a second or more later, ends the process. */
void catch_interrupts(void);

bool interrupted(void);

#endif
