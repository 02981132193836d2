/* cmocka, with the headers that it needs before it and the assertions that it lacks. */
#ifndef CAROM_TESTS_TESTING_H
#define CAROM_TESTS_TESTING_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define TEST(name) static void name(__attribute__((unused)) void **state)

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

/* How many random cases a long test takes. Under the sanitizers, which are several times slower, it takes only enough
 * to reach each kind of case; the plain build checks the results of them all. */
#ifdef CAROM_SANITIZED
#define CASES(usual, sanitized) (sanitized)
#else
#define CASES(usual, sanitized) (usual)
#endif

/* Fails on NaN too. */
#define assert_between(value, low, high)                                                                          \
    do {                                                                                                          \
        double checked_value = (value);                                                                           \
        if (!(checked_value >= (low) && checked_value <= (high))) {                                               \
            fail_msg("%s is %.17g, not in %.17g to %.17g", #value, checked_value, (double)(low), (double)(high)); \
        }                                                                                                         \
    } while (0)

#define assert_within(value, expected, tolerance) \
    assert_between(value, (expected) - (tolerance), (expected) + (tolerance))

#define assert_exactly(value, expected) assert_between(value, expected, expected)

#endif
