#include "math/random.h"
#include "math/trig.h"
#include "support/testing.h"

#include <float.h>

/* The C library's long double functions are the reference. Where they are no wider, they may be half an ulp out. */
static const double REFERENCE_ULPS = LDBL_MANT_DIG > DBL_MANT_DIG ? 0 : 1;

static double ulps(double value, long double truth)
{
    double size = fabs((double)truth);
    return (double)(fabsl(value - truth) / (nextafter(size, INFINITY) - size));
}

static void check_angle(double angle)
{
    vec2 direction = crm_direction(angle);
    assert_between(ulps(direction.x, cosl(angle)), 0, 1 + REFERENCE_ULPS);
    assert_between(ulps(direction.y, sinl(angle)), 0, 1 + REFERENCE_ULPS);
    assert_between(ulps(crm_wrap_angle(angle), atan2l(sinl(angle), cosl(angle))), 0, 1 + 2 * REFERENCE_ULPS);
    assert_between(crm_wrap_angle(angle), -PI, PI);
}

TEST(plain_cases_are_exact)
{
    assert_true(vec2_equal(crm_direction(0), (vec2){1, 0}));
    assert_exactly(crm_direction(PI / 2).y, 1);
    assert_exactly(crm_direction(PI).x, -1);
    assert_exactly(crm_angle_of((vec2){0, 0}), 0);
    assert_exactly(crm_angle_of((vec2){3, 0}), 0);
    assert_exactly(crm_angle_of((vec2){3, 3}), PI / 4);
    assert_exactly(crm_angle_of((vec2){0, -3}), -PI / 2);
    assert_exactly(crm_angle_of((vec2){-3, 0}), PI);
    assert_exactly(crm_wrap_angle(PI), PI);
    assert_exactly(crm_wrap_angle(-PI), -PI);
    assert_exactly(crm_wrap_angle(1.25), 1.25);
}

TEST(angles_of_every_size_are_within_an_ulp)
{
    random_state random = random_seeded(1);
    for (int i = 0; i < 100000; i++) {
        check_angle(random_between(&random, -10, 10));
        check_angle(ldexp(random_between(&random, -1, 1), i % 1084 - 60));
    }
    check_angle(DBL_MAX);
}

TEST(angles_beside_a_quarter_turn_are_within_an_ulp)
{
    for (int quarters = 1; quarters < 1000000; quarters += 1 + quarters / 5000) {
        check_angle(quarters * (PI / 2));
        check_angle(-nextafter(quarters * (PI / 2), 0));
    }
    check_angle(ldexp(6381956970095103, 797)); /* of all doubles, the nearest to a multiple of pi/2 */
}

TEST(the_angle_of_a_vector_of_any_size_is_within_two_ulps)
{
    random_state random = random_seeded(2);
    for (int i = 0; i < 200000; i++) {
        int exponent = i % 2080 - 1055;
        vec2 direction = {ldexp(random_between(&random, -1, 1), exponent),
                          ldexp(random_between(&random, -1, 1), exponent - i % 3)};
        if (direction.y != 0) {
            assert_between(ulps(crm_angle_of(direction), atan2l(direction.y, direction.x)), 0, 2 + REFERENCE_ULPS);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_cases_are_exact),
        cmocka_unit_test(angles_of_every_size_are_within_an_ulp),
        cmocka_unit_test(angles_beside_a_quarter_turn_are_within_an_ulp),
        cmocka_unit_test(the_angle_of_a_vector_of_any_size_is_within_two_ulps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
