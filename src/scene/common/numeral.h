/* Doubles as text, exactly and whatever the locale. printf() has no format for the fewest digits that read back, and
 * even with "%.17g" a trace takes three times as long. */
#ifndef CAROM_SCENE_NUMERAL_H
#define CAROM_SCENE_NUMERAL_H

#include <carom/types.h>

#define LARGEST_EXACT_WHOLE (((uint64_t)1 << 53) - 1)

typedef struct numeral {
    char text[32];
} numeral;

/* Few digits that read back as the same double, in JSON's syntax; "null" if it is not finite. */
numeral crs_numeral(double number);

/* The double nearest to the whole number `digits` times ten to the `exponent`. The text needs 16 bytes to spare. */
double crs_decimal_value(char *digits, int exponent);

#endif
