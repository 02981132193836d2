/* The units that a table's columns may state, such as "mm", "km/h" and "rpm". */
#ifndef CAROM_SCENE_UNIT_H
#define CAROM_SCENE_UNIT_H

#include <carom/types.h>

/* What a column measures. */
typedef enum quantity {
    QUANTITY_NONE, /* it holds text */
    QUANTITY_LENGTH,
    QUANTITY_SPEED,
    QUANTITY_MASS,
    QUANTITY_ANGLE,
    QUANTITY_SPIN,
    QUANTITY_RATIO,
    QUANTITY_UNCONVERTED, /* it is given in the scene's units, and states none */
    QUANTITY_TIP_OFFSET   /* in radii of the ball */
} quantity;

/* A number in this unit is number * 10^power / divisor * factor in SI units. The power of ten is applied to the digits
 * as they are read, so that 28.575 mm is the very double that 0.028575 is. */
typedef struct unit {
    const char *name; /* of a speed, that of its length; NULL: none is stated */
    int power;
    double divisor, factor;
    bool is_pixels; /* which convert to no other length */
} unit;

#define NO_UNIT ((unit){NULL, 0, 1, 1, false})

/* False if the text, in any letter case and with or without brackets, is no unit of this quantity. Text that states
 * none, such as "" and "[-]", gives NO_UNIT. */
bool crs_parse_unit(const char *text, size_t length, quantity measured, unit *result);

/* For a message: "a unit of mass, such as kg, g, oz or lb". */
const char *crs_describe_units(quantity measured);

static inline bool crs_same_unit(unit a, unit b)
{
    return a.power == b.power && a.divisor == b.divisor && a.factor == b.factor && a.is_pixels == b.is_pixels;
}

#endif
