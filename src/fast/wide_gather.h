/* Gathering a ball's neighbours, without the ball itself and one that it has just hit. The plain twin is
 * crm_grid_gather(). */
#ifndef CAROM_FAST_WIDE_GATHER_H
#define CAROM_FAST_WIDE_GATHER_H

#include "index/grid.h"

/* gather_strangers() is as gather_cells(), for the nine cells round `middle` in a table whose rows are `line` apart. It
 * leaves out `slot`, and `known` if there is one. After the slots it writes only zeros. */

#ifdef CAROM_FOR_AVX512

ALWAYS_INLINE size_t gather_strangers(const cell *middle, ptrdiff_t line, uint32_t slot, uint32_t known, bool has_known,
                                      uint32_t *found)
{
    __m512i rows[3];
    for (int i = 0; i < 3; i++) {
        rows[i] = _mm512_maskz_loadu_epi32(0xfff, middle + (i - 1) * line - 1);
    }
    if (UNLIKELY(_mm512_movepi32_mask(rows[0] | rows[1] | rows[2]))) {
        return SIZE_MAX;
    }
    size_t count = 0;
    for (int i = 0; i < 3; i++) {
        __mmask16 kept = _mm512_test_epi32_mask(rows[i], rows[i]);
        kept = i == 1 ? _mm512_mask_cmpneq_epi32_mask(kept, rows[i], _mm512_set1_epi32((int)slot)) : kept;
        kept = has_known ? _mm512_mask_cmpneq_epi32_mask(kept, rows[i], _mm512_set1_epi32((int)known)) : kept;
        _mm512_storeu_si512(found + count, _mm512_maskz_compress_epi32(kept, rows[i]));
        count += (size_t)__builtin_popcountll(kept);
    }
    return count;
}

#elif defined(__AVX2__)

/* For each mask of eight lanes, the order that packs them, in a byte each: those that are set, and then the others. */
#define ONES_OF_4(bits) (0x4332322132212110U >> 4 * ((bits)&15) & 7) /* its digits count the set bits of 0 to 15 */
#define ONES_OF_8(bits) (ONES_OF_4(bits) + ONES_OF_4((bits) >> 4))
#define ONES_BELOW(mask, lane) ONES_OF_8((mask) & ((1 << (lane)) - 1))
#define LANE_PLACED(mask, lane) \
    ((uint64_t)(lane) << 8 * ((mask) >> (lane)&1 ? ONES_BELOW(mask, lane) : 7 - ONES_BELOW(~(mask), lane)))
#define PACKING(m)                                                                                       \
    (LANE_PLACED(m, 1) | LANE_PLACED(m, 2) | LANE_PLACED(m, 3) | LANE_PLACED(m, 4) | LANE_PLACED(m, 5) | \
     LANE_PLACED(m, 6) | LANE_PLACED(m, 7))
#define PACKINGS_4(m) PACKING(m), PACKING((m) + 1), PACKING((m) + 2), PACKING((m) + 3)
#define PACKINGS_16(m) PACKINGS_4(m), PACKINGS_4((m) + 4), PACKINGS_4((m) + 8), PACKINGS_4((m) + 12)
#define PACKINGS_64(m) PACKINGS_16(m), PACKINGS_16((m) + 16), PACKINGS_16((m) + 32), PACKINGS_16((m) + 48)
static const uint64_t PACKINGS[256] = {PACKINGS_64(0), PACKINGS_64(64), PACKINGS_64(128), PACKINGS_64(192)};

/* Writes eight slots with the zeros last, and returns the number of the others. */
ALWAYS_INLINE size_t pack_slots(uint32_t *found, wide_int slots)
{
    unsigned mask = (unsigned)_mm256_movemask_ps((__m256)(slots > 0));
    __m256i order = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)&PACKINGS[mask]));
    _mm256_storeu_si256((void *)found, _mm256_permutevar8x32_epi32((__m256i)slots, order));
    return (size_t)__builtin_popcountll(mask);
}

ALWAYS_INLINE size_t gather_strangers(const cell *middle, ptrdiff_t line, uint32_t slot, uint32_t known, bool has_known,
                                      uint32_t *found)
{
    const cell *below = middle - line;
    const cell *above = middle + line;
    wide_int pairs[] = {(wide_int)_mm256_loadu_si256((const void *)below),
                        (wide_int)_mm256_loadu_si256((const void *)above),
                        (wide_int)_mm256_set_m128i((__m128i)below[-1], (__m128i)above[-1]),
                        (wide_int)_mm256_set_m128i((__m128i)middle[-1], (__m128i)middle[1]),
                        (wide_int)_mm256_set_m128i(_mm_setzero_si128(), (__m128i)*middle)};
    if (UNLIKELY(_mm256_movemask_ps((__m256)(pairs[0] | pairs[1] | pairs[2] | pairs[3] | pairs[4])))) {
        return SIZE_MAX;
    }
    pairs[4] &= pairs[4] != (int32_t)slot;
    size_t count = 0;
#pragma GCC unroll 5
    for (int i = 0; i < 5; i++) {
        count += pack_slots(found + count, has_known ? pairs[i] & (pairs[i] != (int32_t)known) : pairs[i]);
    }
    return count;
}

#else

/* Here the one that is known leaves a zero in its place, which costs less than closing it up. */
ALWAYS_INLINE size_t gather_strangers(const cell *middle, ptrdiff_t line, uint32_t slot, uint32_t known, bool has_known,
                                      uint32_t *found)
{
    cell block[9];
    cell any = {0};
#pragma GCC unroll 9
    for (int i = 0; i < 9; i++) {
        block[i] = (middle + (i / 3 - 1) * line)[i % 3 - 1];
        any |= block[i];
    }
    if (UNLIKELY(any[CELL_SLOTS - 1] < 0)) {
        return SIZE_MAX;
    }
    block[4] = cell_without(block[4], slot);
    size_t count = 0;
#pragma GCC unroll 9
    for (int i = 0; i < 9; i++) {
        cell slots = has_known ? block[i] & (block[i] != (int32_t)known) : block[i];
        memcpy(found + count, &slots, sizeof slots);
        count += cell_count(block[i]);
    }
    return count;
}

#endif

#endif
