/* The wide types. A file that asks for them gets 512-bit vectors, one compiled for AVX2 256-bit ones, and any other
 * 128-bit ones. Every operation works lane by lane in IEEE arithmetic, so the width never changes a result. */
#ifndef CAROM_MATH_SIMD_H
#define CAROM_MATH_SIMD_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if (defined(__wasm__) && !defined(CAROM_FOR_SPEED)) || defined(CAROM_SANITIZED) || !defined(__OPTIMIZE__)
/* One copy of the event loop in place of many halves a module's size, and a checking build's time to compile. */
#define ALWAYS_INLINE static inline
#else
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#endif
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

#ifdef CAROM_FOR_AVX512
#include <immintrin.h>
#define WIDE_BYTES 64
#elif defined(__AVX2__)
#include <immintrin.h>
#define WIDE_BYTES 32
#else
#define WIDE_BYTES 16
#endif
#ifdef __SSE2__
#include <emmintrin.h>
#endif
#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

enum {
    DOUBLE_LANES = WIDE_BYTES / 8,
    FLOAT_LANES = WIDE_BYTES / 4
};

typedef double wide_double __attribute__((vector_size(WIDE_BYTES)));
typedef int64_t wide_long __attribute__((vector_size(WIDE_BYTES)));
typedef uint64_t wide_unsigned __attribute__((vector_size(WIDE_BYTES)));
typedef float wide_float __attribute__((vector_size(WIDE_BYTES)));
typedef int32_t wide_int __attribute__((vector_size(WIDE_BYTES)));
typedef double double2 __attribute__((vector_size(16)));
typedef int64_t long2 __attribute__((vector_size(16)));
typedef float float4 __attribute__((vector_size(16)));
typedef int32_t int4 __attribute__((vector_size(16)));

/* Picks lanes by number from `a` followed by `b`. `integers` is a vector type of whole numbers with the same lanes. */
#ifdef __clang__
#define SHUFFLE(integers, a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else /* GCC has that builtin only from release 12 */
#define SHUFFLE(integers, a, b, ...) __builtin_shuffle(a, b, (integers){__VA_ARGS__})
#endif

ALWAYS_INLINE double2 double2_load(const void *pair)
{
    double2 loaded;
    memcpy(&loaded, pair, sizeof loaded);
    return loaded;
}

ALWAYS_INLINE wide_double wide_load(const double *lanes)
{
    wide_double loaded;
    memcpy(&loaded, lanes, sizeof loaded);
    return loaded;
}

/* Converts whole numbers from 0 to below 2^52. The double 2^52 + n has n as its low bits. */
ALWAYS_INLINE wide_double wide_of_whole(wide_long numbers)
{
    wide_double base = (wide_double){0} + 0x1p52;
    return (wide_double)(numbers | (wide_long)base) - base;
}

ALWAYS_INLINE void double2_store(void *pair, double2 value)
{
    memcpy(pair, &value, sizeof value);
}

ALWAYS_INLINE double2 double2_select(long2 holds, double2 a, double2 b)
{
    return (double2)((holds & (long2)a) | (~holds & (long2)b));
}

ALWAYS_INLINE double double2_dot(double2 a, double2 b)
{
    double2 products = a * b;
    return products[0] + products[1];
}

ALWAYS_INLINE double double2_taxicab(double2 a)
{
    double2 sizes = (double2)((long2)a & INT64_MAX);
    return sizes[0] + sizes[1];
}

/* A bit for each lane of a comparison that holds. */
ALWAYS_INLINE unsigned int4_bits(int4 holds)
{
#ifdef __SSE2__
    return (unsigned)_mm_movemask_ps((__m128)holds);
#elif defined(__wasm_simd128__)
    return (unsigned)wasm_i32x4_bitmask(holds);
#else
    return (unsigned)((holds[0] & 1) | (holds[1] & 2) | (holds[2] & 4) | (holds[3] & 8));
#endif
}

/* A row is four floats. Its place is counted in half rows, since an address can scale by 8 bytes at no cost. */
enum {
    HALVES_IN_ROW = 2
};

/* The place is volatile: reading it afresh is cheaper than keeping sixteen of them, which overflows the registers. */
ALWAYS_INLINE float4 *row_at(const void *rows, const volatile uint32_t *place)
{
    return (float4 *)((const uint64_t *)rows + *place);
}

#ifdef CAROM_FOR_AVX512

#define wide_broadcast(value) ((wide_double)_mm512_set1_pd(value))
#define wide_sqrt _mm512_sqrt_pd
#define wide_min _mm512_min_pd
#define wide_max _mm512_max_pd
#define wide_bits(holds) ((unsigned)_mm512_movepi64_mask((__m512i)(holds)))
#define wide_select(holds, a, b) ((wide_double)(((holds) & (wide_long)(a)) | (~(holds) & (wide_long)(b))))

ALWAYS_INLINE wide_double wide_least(wide_double a)
{
    a = wide_min(a, _mm512_shuffle_f64x2(a, a, _MM_SHUFFLE(1, 0, 3, 2)));
    a = wide_min(a, _mm512_permutex_pd(a, _MM_SHUFFLE(1, 0, 3, 2)));
    return wide_min(a, _mm512_permute_pd(a, 0x55));
}

ALWAYS_INLINE wide_double load_four_pairs(const char *const *records, size_t offset)
{
    __m512d pairs = _mm512_castpd128_pd512(double2_load(records[0] + offset));
    pairs = _mm512_insertf64x2(pairs, double2_load(records[2] + offset), 1);
    pairs = _mm512_insertf64x2(pairs, double2_load(records[4] + offset), 2);
    return _mm512_insertf64x2(pairs, double2_load(records[6] + offset), 3);
}

ALWAYS_INLINE void wide_load_pairs(const char *const *records, size_t offset, wide_double *first, wide_double *second)
{
    wide_double even = load_four_pairs(records, offset);
    wide_double odd = load_four_pairs(records + 1, offset);
    *first = _mm512_unpacklo_pd(even, odd);
    *second = _mm512_unpackhi_pd(even, odd);
}

#elif defined(__AVX2__)

/* The casts are for GCC 8, which does not take an __m256d for a wide_double in an initializer. */
#define wide_broadcast(value) ((wide_double)_mm256_set1_pd(value))
#define wide_sqrt _mm256_sqrt_pd
#define wide_min _mm256_min_pd
#define wide_max _mm256_max_pd
#define wide_select(holds, a, b) ((wide_double)_mm256_blendv_pd(b, a, (wide_double)(holds)))
#define wide_bits(holds) ((unsigned)_mm256_movemask_pd((wide_double)(holds)))
#define floats_broadcast(value) ((wide_float)_mm256_set1_ps(value))
#define floats_sqrt _mm256_sqrt_ps
#define floats_min _mm256_min_ps
#define floats_max _mm256_max_ps
#define floats_select(holds, a, b) _mm256_blendv_ps(b, a, (wide_float)(holds))

/* The least lane, in every lane. */
ALWAYS_INLINE wide_double wide_least(wide_double a)
{
    a = wide_min(a, _mm256_permute2f128_pd(a, a, 1));
    return wide_min(a, _mm256_permute_pd(a, 5));
}

/* Loads the two doubles that stand `offset` bytes into each of the records. */
ALWAYS_INLINE void wide_load_pairs(const char *const *records, size_t offset, wide_double *first, wide_double *second)
{
    wide_double even = _mm256_set_m128d(double2_load(records[2] + offset), double2_load(records[0] + offset));
    wide_double odd = _mm256_set_m128d(double2_load(records[3] + offset), double2_load(records[1] + offset));
    *first = _mm256_unpacklo_pd(even, odd);
    *second = _mm256_unpackhi_pd(even, odd);
}

#define FLOATS_SHUFFLE(a, b, i, j, k, l) SHUFFLE(wide_int, a, b, i, j, k, l, (i) + 4, (j) + 4, (k) + 4, (l) + 4)

ALWAYS_INLINE wide_float floats_load_row(const void *rows, const uint32_t *places)
{
    return _mm256_set_m128(*row_at(rows, places + 4), *row_at(rows, places));
}

ALWAYS_INLINE void floats_store_row(void *rows, const uint32_t *places, wide_float row)
{
    *row_at(rows, places) = _mm256_castps256_ps128(row);
    *row_at(rows, places + 4) = _mm256_extractf128_ps(row, 1);
}

#else

ALWAYS_INLINE wide_double wide_broadcast(double value)
{
    return (wide_double){value, value};
}

ALWAYS_INLINE wide_double wide_sqrt(wide_double a)
{
#ifdef __wasm_simd128__
    return (wide_double)wasm_f64x2_sqrt((v128_t)a);
#else
    return (wide_double){sqrt(a[0]), sqrt(a[1])};
#endif
}

#define wide_select double2_select

ALWAYS_INLINE unsigned wide_bits(wide_long holds)
{
#ifdef __wasm_simd128__
    return (unsigned)wasm_i64x2_bitmask((v128_t)holds);
#else
    return (unsigned)((holds[0] & 1) | (holds[1] & 2));
#endif
}

ALWAYS_INLINE wide_float floats_broadcast(float value)
{
    return (wide_float){value, value, value, value};
}

ALWAYS_INLINE wide_float floats_sqrt(wide_float a)
{
#ifdef __wasm_simd128__
    return (wide_float)wasm_f32x4_sqrt((v128_t)a);
#else
    return (wide_float){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
#endif
}

ALWAYS_INLINE wide_float floats_select(wide_int holds, wide_float a, wide_float b)
{
    return (wide_float)((holds & (wide_int)a) | (~holds & (wide_int)b));
}

#ifdef __SSE2__
#define wide_min _mm_min_pd
#define wide_max _mm_max_pd
#define floats_min _mm_min_ps
#define floats_max _mm_max_ps
#elif defined(__wasm_simd128__)
/* With the operands swapped, these treat zeros and NaN as SSE does. */
#define wide_min(a, b) ((wide_double)wasm_f64x2_pmin((v128_t)(b), (v128_t)(a)))
#define wide_max(a, b) ((wide_double)wasm_f64x2_pmax((v128_t)(b), (v128_t)(a)))
#define floats_min(a, b) ((wide_float)wasm_f32x4_pmin((v128_t)(b), (v128_t)(a)))
#define floats_max(a, b) ((wide_float)wasm_f32x4_pmax((v128_t)(b), (v128_t)(a)))
#else
ALWAYS_INLINE wide_double wide_min(wide_double a, wide_double b)
{
    return wide_select((wide_long)(a < b), a, b);
}

ALWAYS_INLINE wide_double wide_max(wide_double a, wide_double b)
{
    return wide_select((wide_long)(a > b), a, b);
}

ALWAYS_INLINE wide_float floats_min(wide_float a, wide_float b)
{
    return floats_select(a < b, a, b);
}

ALWAYS_INLINE wide_float floats_max(wide_float a, wide_float b)
{
    return floats_select(a > b, a, b);
}
#endif

ALWAYS_INLINE wide_double wide_least(wide_double a)
{
    wide_double swapped = {a[1], a[0]};
    return wide_min(a, swapped);
}

ALWAYS_INLINE void wide_load_pairs(const char *const *records, size_t offset, wide_double *first, wide_double *second)
{
    double2 even = double2_load(records[0] + offset);
    double2 odd = double2_load(records[1] + offset);
    *first = (wide_double){even[0], odd[0]};
    *second = (wide_double){even[1], odd[1]};
}

#define FLOATS_SHUFFLE(a, b, i, j, k, l) SHUFFLE(wide_int, a, b, i, j, k, l)

ALWAYS_INLINE wide_float floats_load_row(const void *rows, const uint32_t *places)
{
    return *row_at(rows, places);
}

ALWAYS_INLINE void floats_store_row(void *rows, const uint32_t *places, wide_float row)
{
    *row_at(rows, places) = row;
}

#endif

#ifndef CAROM_FOR_AVX512 /* the solver has no copy for it */

/* Four columns, with a lane for each of FLOAT_LANES rows. */
typedef struct wide_rows {
    wide_float x, y, z, w;
} wide_rows;

ALWAYS_INLINE wide_rows floats_transpose(wide_rows in)
{
    enum {
        N = FLOAT_LANES
    };
    wide_float a = FLOATS_SHUFFLE(in.x, in.y, 0, N, 1, N + 1);
    wide_float b = FLOATS_SHUFFLE(in.x, in.y, 2, N + 2, 3, N + 3);
    wide_float c = FLOATS_SHUFFLE(in.z, in.w, 0, N, 1, N + 1);
    wide_float d = FLOATS_SHUFFLE(in.z, in.w, 2, N + 2, 3, N + 3);
    return (wide_rows){FLOATS_SHUFFLE(a, c, 0, 1, N, N + 1), FLOATS_SHUFFLE(a, c, 2, 3, N + 2, N + 3),
                       FLOATS_SHUFFLE(b, d, 0, 1, N, N + 1), FLOATS_SHUFFLE(b, d, 2, 3, N + 2, N + 3)};
}

ALWAYS_INLINE wide_rows floats_gather(const void *rows, const uint32_t *places)
{
    return floats_transpose((wide_rows){floats_load_row(rows, places), floats_load_row(rows, places + 1),
                                        floats_load_row(rows, places + 2), floats_load_row(rows, places + 3)});
}

ALWAYS_INLINE void floats_scatter(void *rows, const uint32_t *places, wide_rows columns)
{
    wide_rows out = floats_transpose(columns);
    floats_store_row(rows, places, out.x);
    floats_store_row(rows, places + 1, out.y);
    floats_store_row(rows, places + 2, out.z);
    floats_store_row(rows, places + 3, out.w);
}

#endif

#if defined(CAROM_HAVE_AVX2) && defined(_MSC_VER)
/* From kernel32. With the MSVC ABI, programs are not linked with the library behind __builtin_cpu_supports(). */
__declspec(dllimport) int IsProcessorFeaturePresent(unsigned long feature);
#define WINDOWS_FEATURE_AVX2 40
#endif

/* Whether the files compiled for AVX2 may run here. */
static inline bool processor_has_avx2(void)
{
#ifndef CAROM_HAVE_AVX2
    return false;
#elif defined(_MSC_VER)
    return IsProcessorFeaturePresent(WINDOWS_FEATURE_AVX2); /* every processor that has it has BMI2 too */
#else
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
#endif
}

#ifdef CAROM_HAVE_AVX512
/* The same for AVX-512. Processors from before VBMI2 would lose more by slowing their clocks for it. */
static inline bool processor_has_avx512(void)
{
    return processor_has_avx2() && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
           __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
           __builtin_cpu_supports("avx512vbmi2");
}
#endif

#endif
