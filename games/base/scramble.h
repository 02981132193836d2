/* Chance that a replay repeats. */
#ifndef CAROM_GAMES_BASE_SCRAMBLE_H
#define CAROM_GAMES_BASE_SCRAMBLE_H

#include <stdint.h>

/* A number that looks random, and depends on `seed` alone. */
static inline uint32_t scrambled(uint64_t seed)
{
    for (int pass = 0; pass < 3; pass++) {
        seed = (seed + 1) * UINT64_C(0x9e3779b97f4a7c15); /* 2^64 over the golden ratio */
        seed ^= seed >> 29;
    }
    return (uint32_t)(seed >> 32);
}

#endif
