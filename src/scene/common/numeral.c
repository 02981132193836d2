#include "scene/common/numeral.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct decimal {
    uint64_t digits;
    int exponent;
} decimal;

double crs_decimal_value(char *digits, int exponent)
{
    /* With no decimal point in the text, the locale has no say. */
    snprintf(digits + strlen(digits), 16, "e%d", exponent);
    return strtod(digits, NULL);
}

static decimal decimal_by_trial(double magnitude)
{
    decimal result = {0};
    for (int precision = DBL_DIG; precision <= DBL_DECIMAL_DIG; precision++) {
        char printed[64];
        char digits[64] = "";
        snprintf(printed, sizeof printed, "%.*e", precision - 1, magnitude);
        const char *at = printed;
        for (size_t count = 0; *at != 'e'; at++) {
            if (*at >= '0' && *at <= '9') {
                digits[count++] = *at;
            }
        }
        result = (decimal){strtoull(digits, NULL, 10), (int)strtol(at + 1, NULL, 10) - (precision - 1)};
        if (crs_decimal_value(digits, result.exponent) == magnitude) {
            break;
        }
    }
    return result;
}

#ifdef __SIZEOF_INT128__
__extension__ typedef unsigned __int128 wide;

/* Many times faster than trial, for the sizes that scenes are made of. The double and the two midpoints to its
 * neighbours are scaled exactly by a power of ten, to 17 or 18 digits before the point. Digits are then dropped for as
 * long as a whole number is left strictly between the midpoints. */
static decimal shortest_decimal(double magnitude)
{
    if (magnitude < 1e-13 || magnitude > 1e15) {
        return decimal_by_trial(magnitude);
    }
    int binary_exponent = 0;
    uint64_t significand = (uint64_t)(frexp(magnitude, &binary_exponent) * 0x1p53);
    int power = 16 - (int)floor((binary_exponent - 1) * 0.30102999566398120);
    wide fives = 1;
    for (int i = 0; i < power; i++) {
        fives *= 5;
    }
    /* In quarters of the last place, since the gap below a power of two is half the gap above. */
    int shift = 55 - binary_exponent - power;
    wide scaled = 4 * significand * fives;
    uint64_t below = (uint64_t)((scaled - (significand == (uint64_t)1 << 52 ? 1 : 2) * fives) >> shift);
    uint64_t highest = (uint64_t)((scaled + 2 * fives - 1) >> shift);
    uint64_t doubled = (uint64_t)(scaled >> (shift - 1));
    for (; highest / 10 > below / 10; power--) {
        highest /= 10;
        below /= 10;
        doubled /= 10;
    }
    uint64_t nearest = (doubled + 1) / 2;
    return (decimal){nearest <= below ? below + 1 : nearest > highest ? highest : nearest, -power};
}
#else
#define shortest_decimal decimal_by_trial
#endif

/* Writes `count` digits, the first `point` of which come before the decimal point. */
static void place_digits(char *text, const char *digits, int count, int point)
{
    bool scientific = point < -5 || point > 16;
    int whole_digits = scientific ? 1 : point;
    for (int i = whole_digits > 0 ? 0 : whole_digits - 1; i < count || i < whole_digits; i++) {
        if (i == whole_digits) {
            *text++ = '.';
        }
        *text++ = (char)(i >= 0 && i < count ? digits[i] : '0');
    }
    if (scientific) {
        snprintf(text, sizeof "e-308", "e%d", (point - 1) % 1000);
    }
}

numeral crs_numeral(double number)
{
    if (!isfinite(number)) {
        return (numeral){"null"};
    }
    if (number == 0) {
        /* Some readers take "-0" for an integer, and lose its sign. */
        return signbit(number) ? (numeral){"-0.0"} : (numeral){"0"};
    }
    decimal exact = shortest_decimal(fabs(number));
    for (; exact.digits % 10 == 0; exact.digits /= 10) {
        exact.exponent++;
    }
    char digits[20];
    int count = 0;
    for (; exact.digits > 0; exact.digits /= 10) {
        digits[(int)sizeof digits - ++count] = (char)('0' + exact.digits % 10);
    }
    numeral result = {"-"};
    place_digits(result.text + (number < 0), digits + sizeof digits - count, count, count + exact.exponent);
    return result;
}
