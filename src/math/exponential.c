/* exp(-x), by a power of two and a Taylor series. */
#include "math/exponential.h"

#include <stdint.h>
#include <string.h>

double crm_decay(double x)
{
    if (!(x < 700)) {
        return 0;
    }
    /* x = halvings * ln 2 - rest. The first term of ln 2 has 32 bits, so its multiples are exact. */
    int halvings = (int)(x * 0x1.71547652b82fep+0 + 0.5);
    double rest = (halvings * 0x1.62e42feep-1 - x) + halvings * 0x1.a39ef35793c76p-33;

    /* The Taylor series past its linear term, by even and odd powers so that the two sums run side by side. */
    static const double EVEN[] = {1.0 / 479001600, 1.0 / 3628800, 1.0 / 40320, 1.0 / 720, 1.0 / 24, 1.0 / 2};
    static const double ODD[] = {1.0 / 6227020800, 1.0 / 39916800, 1.0 / 362880, 1.0 / 5040, 1.0 / 120, 1.0 / 6};
    double square = rest * rest;
    double even = 0;
    double odd = 0;
    for (size_t i = 0; i < sizeof EVEN / sizeof *EVEN; i++) {
        even = even * square + EVEN[i];
        odd = odd * square + ODD[i];
    }
    uint64_t bits = (uint64_t)(1023 - halvings) << 52;
    double scale = 0;
    memcpy(&scale, &bits, sizeof scale);
    return (1 + (rest + square * (even + rest * odd))) * scale;
}
