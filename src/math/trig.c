/* An angle is reduced to within an eighth of a turn of an axis, in twice the precision, and then put in a series. */
#include "math/trig.h"

#include <string.h>

/* A number of about 106 bits: high + low, where low is far the smaller. */
typedef struct wide_number {
    double high, low;
} wide_number;

/* quarters * pi/2 + rest, up to whole turns, where the rest is within about pi/4 of zero. */
typedef struct reduced_angle {
    unsigned quarters;
    wide_number rest;
} reduced_angle;

static const wide_number QUARTER_TURN = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};

/* Knuth's sum, which loses nothing. */
static inline wide_number exact_sum(double a, double b)
{
    double sum = a + b;
    double from_b = sum - a;
    return (wide_number){sum, (a - (sum - from_b)) + (b - from_b)};
}

static wide_number split_in_halves(double value)
{
    double spread = value * (0x1p27 + 1);
    double high = spread - (spread - value);
    return (wide_number){high, value - high};
}

/* Dekker's product, which loses nothing. */
static wide_number exact_product(double a, double b)
{
    wide_number x = split_in_halves(a);
    wide_number y = split_in_halves(b);
    double product = a * b;
    return (wide_number){product, (((x.high * y.high - product) + x.high * y.low) + x.low * y.high) + x.low * y.low};
}

/* For angles under 2^20. The first three terms of pi/2 have 33 bits each, so their multiples are exact. */
static inline reduced_angle reduce_moderate(double angle)
{
    int32_t nearest = (int32_t)(angle * (2 / PI) + (angle < 0 ? -0.5 : 0.5));
    double quarters = nearest;
    wide_number first = exact_sum(angle - quarters * 0x1.921fb544p+0, -quarters * 0x1.0b4611a6p-34);
    wide_number second = exact_sum(first.high, -quarters * 0x1.3198a2ep-69);
    double low = (first.low + second.low) - quarters * 0x1.b839a252049c1p-104;
    return (reduced_angle){(unsigned)nearest & 3U, {second.high, low}};
}

/* The 32 binary places of 2/pi that start at `place`; place 1 is worth a half. */
static uint32_t bits_of_two_over_pi(int place)
{
    static const uint32_t WORDS[] = {
        0,          0,          0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599, 0x3c439041,
        0xfe5163ab, 0xdebbc561, 0xb7246e3a, 0x424dd2e0, 0x06492eea, 0x09d1921c, 0xfe1deb1c, 0xb129a73e,
        0xe88235f5, 0x2ebb4484, 0xe99c7026, 0xb45f7e41, 0x3991d639, 0x835339f4, 0x9c845f8b, 0xbdf9283b,
        0x1ff897ff, 0xde05980f, 0xef2f118b, 0x5a0a6d1f, 0x6d367ecf, 0x27cb09b7, 0x4f463f66, 0x9e5fea2d,
        0x7527bac7, 0xebe5f17b, 0x3d0739f7, 0x8a5292ea, 0x6bfb5fb1, 0x1f8d5d08, 0x56033046, 0xfc7b6bab,
    };
    int offset = place + 63;
    uint64_t pair = (uint64_t)WORDS[offset / 32] << 32 | WORDS[offset / 32 + 1];
    return (uint32_t)(pair >> (32 - offset % 32));
}

enum {
    LIMBS = 6
};

/* |angle| * 2/pi modulo 4, in fixed point with two bits before the point, lowest limb first (Payne and Hanek). The
 * places of 2/pi that are skipped would only add multiples of 4. */
static void count_quarters(double angle, uint32_t limbs[LIMBS])
{
    uint64_t bits = 0;
    memcpy(&bits, &angle, sizeof bits);
    int exponent = (int)(bits >> 52 & 0x7ff) - 1075;
    const uint64_t mantissa[2] = {bits & 0xffffffffU, (bits >> 32 & 0xfffff) | 0x100000};
    memset(limbs, 0, LIMBS * sizeof *limbs);
    for (int half = 0; half < 2; half++) {
        uint64_t carry = 0;
        for (int i = 0; i + half < LIMBS; i++) {
            carry += limbs[i + half] + mantissa[half] * bits_of_two_over_pi(exponent - 1 + 32 * (LIMBS - 1 - i));
            limbs[i + half] = (uint32_t)carry;
            carry >>= 32;
        }
    }
}

static reduced_angle reduce_huge(double angle)
{
    uint32_t limbs[LIMBS];
    count_quarters(angle, limbs);
    bool rounds_up = (limbs[LIMBS - 1] >> 29 & 1) != 0;
    unsigned quarters = (limbs[LIMBS - 1] >> 30) + rounds_up;

    wide_number fraction = {0, 0};
    double weight = 0x1p-30;
    for (int i = LIMBS - 1; i >= 0; i--) {
        uint32_t limb = (rounds_up ? ~limbs[i] : limbs[i]) & (i == LIMBS - 1 ? 0x3fffffffU : 0xffffffffU);
        wide_number sum = exact_sum(fraction.high, limb * weight);
        fraction = (wide_number){sum.high, fraction.low + sum.low};
        weight *= 0x1p-32;
    }
    wide_number rest = exact_product(fraction.high, QUARTER_TURN.high);
    rest.low += fraction.high * QUARTER_TURN.low + fraction.low * QUARTER_TURN.high;
    if (rounds_up != (angle < 0)) {
        rest = (wide_number){-rest.high, -rest.low};
    }
    return (reduced_angle){(angle < 0 ? 0U - quarters : quarters) & 3U, rest};
}

static inline reduced_angle reduce(double angle)
{
    return fabs(angle) < 0x1p20 ? reduce_moderate(angle) : reduce_huge(angle);
}

/* Taylor series, whose first term left out is under 0.02 ulp at pi/4. Terms are paired to keep the chains short. */
static inline vec2 small_direction(wide_number angle)
{
    double x = angle.high;
    double x2 = x * x;
    double x4 = x2 * x2;
    double x8 = x4 * x4;
    double odd = (1.0 / 120 - x2 * (1.0 / 5040)) + x4 * (1.0 / 362880 - x2 * (1.0 / 39916800)) +
                 x8 * ((1.0 / 6227020800 - x2 * (1.0 / 1307674368000)) + x4 * (1.0 / 355687428096000));
    double even = (1.0 / 24 - x2 * (1.0 / 720)) + x4 * (1.0 / 40320 - x2 * (1.0 / 3628800)) +
                  x8 * ((1.0 / 479001600 - x2 * (1.0 / 87178291200)) + x4 * (1.0 / 20922789888000));
    double head = 1 - 0.5 * x2;
    double lost_from_head = (1 - head) - 0.5 * x2;
    return (vec2){head + (lost_from_head + (x4 * even - x * angle.low)),
                  x + (x * x2 * (x2 * odd - 1.0 / 6) + angle.low * head)};
}

vec2 crm_direction(double angle)
{
    if (fabs(angle) <= PI / 4) {
        return small_direction((wide_number){angle, 0});
    }
    static const vec2 TURNS[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    reduced_angle reduced = reduce(angle);
    return vec2_rotate(small_direction(reduced.rest), TURNS[reduced.quarters]);
}

double crm_wrap_angle(double angle)
{
    if (fabs(angle) <= PI) {
        return angle;
    }
    reduced_angle reduced = reduce(angle);
    bool negative = reduced.quarters == 3 || (reduced.quarters == 2 && reduced.rest.high > 0);
    double quarters = negative ? reduced.quarters - 4.0 : reduced.quarters;
    wide_number sum = exact_sum(quarters * QUARTER_TURN.high, reduced.rest.high);
    return sum.high + (sum.low + reduced.rest.low + quarters * QUARTER_TURN.low);
}

/* atan(rise / run) for 0 <= rise <= run. The vector is first turned back by the nearest angle whose tangent is a power
 * of two, which keeps the new rise exact and the new slope under 3/16. */
static wide_number shallow_angle(double rise, double run)
{
    static const struct {
        double slope;
        wide_number angle;
    } KNOWN[] = {{0, {0, 0}},
                 {0.25, {0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57}},
                 {0.5, {0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56}},
                 {1, {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55}}};
    int nearest = (rise > 0.1875 * run) + (rise > 0.375 * run) + (rise > 0.72 * run);
    double slope = (rise - KNOWN[nearest].slope * run) / (run + KNOWN[nearest].slope * rise);
    double square = slope * slope;
    double series = 0;
    for (int power = 23; power >= 3; power -= 2) {
        series = 1.0 / power - square * series;
    }
    wide_number sum = exact_sum(KNOWN[nearest].angle.high, slope);
    return (wide_number){sum.high, sum.low + (KNOWN[nearest].angle.low - slope * square * series)};
}

/* quarters * pi/2 - angle */
static wide_number reflect(wide_number angle, double quarters)
{
    wide_number sum = exact_sum(quarters * QUARTER_TURN.high, -angle.high);
    return (wide_number){sum.high, sum.low + (quarters * QUARTER_TURN.low - angle.low)};
}

double crm_angle_of(vec2 direction)
{
    double rise = lesser(fabs(direction.x), fabs(direction.y));
    double run = greater(fabs(direction.x), fabs(direction.y));
    if (run == 0) {
        return 0;
    }
    double scale = run > 0x1p1000 ? 0.25 : run < 0x1p-900 ? 0x1p200 : 1; /* clear of overflow and of subnormals */
    wide_number angle = shallow_angle(rise * scale, run * scale);
    if (fabs(direction.y) > fabs(direction.x)) {
        angle = reflect(angle, 1);
    }
    if (direction.x < 0) {
        angle = reflect(angle, 2);
    }
    return direction.y < 0 ? -(angle.high + angle.low) : angle.high + angle.low;
}
