/* Offsets between balls, several at a time. */
#ifndef CAROM_DETECT_WIDE_SPACE_H
#define CAROM_DETECT_WIDE_SPACE_H

#include "math/simd.h"
#include "state/state.h"

typedef struct wide_vec2 {
    wide_double x, y;
} wide_vec2;

ALWAYS_INLINE wide_double wide_shortest(wide_double offset, wide_double offset_now, double period,
                                        double inverse_period)
{
    return offset - ((offset_now * inverse_period + ROUNDING_SHIFT) - ROUNDING_SHIFT) * period;
}

/* As shortest_offset(). */
ALWAYS_INLINE wide_vec2 wide_offset(const carom_world *world, wide_vec2 from, wide_vec2 to)
{
    wide_vec2 offset = {to.x - from.x, to.y - from.y};
    if (UNLIKELY(world->derived.periodic)) {
        offset.x = wide_shortest(offset.x, offset.x, world->derived.period.x, world->derived.inverse_period.x);
        offset.y = wide_shortest(offset.y, offset.y, world->derived.period.y, world->derived.inverse_period.y);
    }
    return offset;
}

#endif
