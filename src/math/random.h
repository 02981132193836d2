/* Seeded random numbers (the SplitMix64 sequence), the same on every machine. */
#ifndef CAROM_MATH_RANDOM_H
#define CAROM_MATH_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

typedef struct random_state {
    uint64_t counter;
} random_state;

/* A one-to-one scramble in which every input bit reaches every output bit. */
static inline uint64_t mix_bits(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

static inline random_state random_seeded(uint64_t seed)
{
    return (random_state){mix_bits(seed)};
}

static inline uint64_t random_bits(random_state *random)
{
    random->counter += 0x9e3779b97f4a7c15U;
    return mix_bits(random->counter);
}

/* Even on [low, high); exactly `low` if the two are equal. */
static inline double random_between(random_state *random, double low, double high)
{
    return low + (high - low) * ((double)(random_bits(random) >> 11) * 0x1p-53);
}

/* Exponential, with a mean of 1. Von Neumann's method needs no logarithm: an even draw x starts a falling run of odd
 * length with the chance exp(-x). */
static inline double random_exponential(random_state *random)
{
    for (unsigned whole = 0;; whole++) {
        double first = random_between(random, 0, 1);
        bool is_odd = true;
        double last = first;
        double next = random_between(random, 0, 1);
        while (next < last) {
            last = next;
            next = random_between(random, 0, 1);
            is_odd = !is_odd;
        }
        if (is_odd) {
            return whole + first;
        }
    }
}

#endif
