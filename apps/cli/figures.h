/* Numbers as a summary shows them. */
#ifndef CAROM_CLI_FIGURES_H
#define CAROM_CLI_FIGURES_H

#include <stdint.h>

typedef struct numeral {
    char text[32];
} numeral;

/* Few digits that read back as the same double. JSON has no word for an overflow, so that is null. */
numeral exact(double value);

/* With commas between the thousands. */
numeral grouped(uint64_t count);

/* To three digits, with "ms" or "s". */
numeral time_span(double seconds);

/* A summary's hash, with one more number in it. */
uint64_t stirred(uint64_t hash, double number);

#endif
