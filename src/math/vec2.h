/* Vectors and boxes in the plane. */
#ifndef CAROM_MATH_VEC2_H
#define CAROM_MATH_VEC2_H

#include <carom/types.h>

#include <math.h>

#define PI 3.14159265358979323846

typedef carom_vec2 vec2;

/* Unlike fmin and fmax these are one instruction each, and agree on the sign of zero everywhere. */
#if defined(__wasm_simd128__) && defined(CAROM_FOR_SPEED) /* hosts turn a choice between doubles into a branch */
#include <wasm_simd128.h>

static inline double lesser(double a, double b)
{
    return wasm_f64x2_extract_lane(wasm_f64x2_pmin(wasm_f64x2_splat(b), wasm_f64x2_splat(a)), 0);
}

static inline double greater(double a, double b)
{
    return wasm_f64x2_extract_lane(wasm_f64x2_pmax(wasm_f64x2_splat(b), wasm_f64x2_splat(a)), 0);
}
#else
/* Hides that a value is a constant, for which GCC would use a branch in place of that instruction. */
static inline double as_variable(double value)
{
#if defined(__x86_64__) && !defined(__clang__) && !defined(__AVX2__)
    if (__builtin_constant_p(value)) {
        __asm__("" : "+x"(value));
    }
#endif
    return value;
}

static inline double lesser(double a, double b)
{
    b = as_variable(b);
    return a < b ? a : b;
}

static inline double greater(double a, double b)
{
    b = as_variable(b);
    return a > b ? a : b;
}
#endif

static inline double clamp(double value, double low, double high)
{
    return lesser(greater(value, low), high);
}

/* Brings a value into [low, high) by whole periods. */
static inline double wrap_coordinate(double value, double low, double high)
{
    if (value >= low && value < high) {
        return value;
    }
    value -= (high - low) * floor((value - low) / (high - low));
    return value >= low && value < high ? value : low;
}

static inline vec2 vec2_add(vec2 a, vec2 b)
{
    return (vec2){a.x + b.x, a.y + b.y};
}

static inline vec2 vec2_sub(vec2 a, vec2 b)
{
    return (vec2){a.x - b.x, a.y - b.y};
}

static inline vec2 vec2_scale(vec2 a, double factor)
{
    return (vec2){a.x * factor, a.y * factor};
}

/* a + b * factor */
static inline vec2 vec2_add_scaled(vec2 a, vec2 b, double factor)
{
    return (vec2){a.x + b.x * factor, a.y + b.y * factor};
}

static inline vec2 vec2_midpoint(vec2 a, vec2 b)
{
    return vec2_scale(vec2_add(a, b), 0.5);
}

static inline vec2 vec2_negate(vec2 a)
{
    return (vec2){-a.x, -a.y};
}

static inline double vec2_dot(vec2 a, vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double vec2_cross(vec2 a, vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

/* A quarter turn anticlockwise. */
static inline vec2 vec2_perp(vec2 a)
{
    return (vec2){-a.y, a.x};
}

static inline double vec2_length(vec2 a)
{
    return sqrt(vec2_dot(a, a));
}

/* |x| + |y|: a cheap bound on the length. */
static inline double vec2_taxicab(vec2 a)
{
    return fabs(a.x) + fabs(a.y);
}

static inline bool vec2_is_zero(vec2 a)
{
    return a.x == 0 && a.y == 0;
}

static inline bool vec2_equal(vec2 a, vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

/* `turn` is (cos, sin) of the angle. */
static inline vec2 vec2_rotate(vec2 a, vec2 turn)
{
    return (vec2){a.x * turn.x - a.y * turn.y, a.x * turn.y + a.y * turn.x};
}

static inline vec2 vec2_unrotate(vec2 a, vec2 turn)
{
    return (vec2){a.x * turn.x + a.y * turn.y, a.y * turn.x - a.x * turn.y};
}

typedef struct box {
    vec2 min, max;
} box;

static inline box box_around(vec2 center, double radius)
{
    return (box){{center.x - radius, center.y - radius}, {center.x + radius, center.y + radius}};
}

static inline box box_grow(box a, double margin)
{
    return (box){{a.min.x - margin, a.min.y - margin}, {a.max.x + margin, a.max.y + margin}};
}

static inline box box_shift(box a, vec2 shift)
{
    return (box){vec2_add(a.min, shift), vec2_add(a.max, shift)};
}

static inline box box_union(box a, box b)
{
    return (box){{lesser(a.min.x, b.min.x), lesser(a.min.y, b.min.y)},
                 {greater(a.max.x, b.max.x), greater(a.max.y, b.max.y)}};
}

/* Its size is negative if the two do not meet. */
static inline box box_intersection(box a, box b)
{
    return (box){{greater(a.min.x, b.min.x), greater(a.min.y, b.min.y)},
                 {lesser(a.max.x, b.max.x), lesser(a.max.y, b.max.y)}};
}

/* The point of a box that is nearest to `point`. */
static inline vec2 box_clamp(box a, vec2 point)
{
    return (vec2){clamp(point.x, a.min.x, a.max.x), clamp(point.y, a.min.y, a.max.y)};
}

static inline vec2 box_size(box a)
{
    return vec2_sub(a.max, a.min);
}

static inline bool box_meets(box a, box b)
{
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

static inline bool box_holds(box a, vec2 point)
{
    return a.min.x <= point.x && point.x <= a.max.x && a.min.y <= point.y && point.y <= a.max.y;
}

#endif
