/* The beat to which all of a pinball table's lights flash. */
#ifndef CAROM_VIEWER_PINBALL_BLINK_H
#define CAROM_VIEWER_PINBALL_BLINK_H

#include <math.h>

#define BLINKS 2.5    /* in a second */
#define LIT_SHARE 0.6 /* of each */

/* 1 while a flashing light is on, and 0 while it is off. */
static inline double blink(double time)
{
    return time * BLINKS - floor(time * BLINKS) < LIT_SHARE;
}

#endif
