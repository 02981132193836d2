#include "cli/figures.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

numeral exact(double value)
{
    numeral result = {"null"};
    for (int digits = DBL_DIG; isfinite(value) && digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(result.text, sizeof result.text, "%.*g", digits, value);
        if (strtod(result.text, NULL) == value) {
            break;
        }
    }
    return result;
}

numeral grouped(uint64_t count)
{
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%" PRIu64, count);
    numeral result = {""};
    for (int i = 0, used = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0) {
            result.text[used++] = ',';
        }
        result.text[used++] = digits[i];
    }
    return result;
}

numeral time_span(double seconds)
{
    numeral result;
    bool is_short = seconds < 0.9995;
    snprintf(result.text, sizeof result.text, seconds < 999.5 ? "%.3g %s" : "%.0f %s",
             is_short ? 1e3 * seconds : seconds, is_short ? "ms" : "s");
    return result;
}

uint64_t stirred(uint64_t hash, double number)
{
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    hash = (hash ^ bits) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 32;
}
