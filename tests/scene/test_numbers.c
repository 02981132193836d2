/* Numbers as text: exact, short, and the same in every locale. */
#include "fixture.h"

#include "math/random.h"
#include "scene/common/numeral.h"
#include "scene/table/cell_number.h"

#include <float.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

TEST(familiar_numbers_look_familiar)
{
    static const struct {
        double number;
        const char *text;
    } cases[] = {
        {0, "0"},
        {-0.0, "-0.0"},
        {1, "1"},
        {-250, "-250"},
        {0.1, "0.1"},
        {0.1 + 0.2, "0.30000000000000004"},
        {123456.789, "123456.789"},
        {0.000001, "0.000001"},
        {1.5e-7, "1.5e-7"},
        {1e15, "1000000000000000"},
        {1e30, "1e30"},
        {-DBL_MAX, "-1.7976931348623157e308"},
        {-DBL_MIN, "-2.2250738585072014e-308"},
        {-1.2345678901234567e-6, "-0.0000012345678901234567"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        assert_string_equal(crs_numeral(cases[i].number).text, cases[i].text);
    }
}

static void assert_reads_back(double number)
{
    assert_exactly(strtod(crs_numeral(number).text, NULL), number);
}

TEST(every_double_reads_back)
{
    for (int exponent = DBL_MIN_EXP - DBL_MANT_DIG; exponent < DBL_MAX_EXP; exponent++) {
        double power = ldexp(1, exponent);
        assert_reads_back(power);
        assert_reads_back(nextafter(power, 0));
        assert_reads_back(nextafter(power, INFINITY));
    }
    random_state random = random_seeded(1);
    for (int i = 0; i < 100000; i++) {
        assert_reads_back(ldexp(random_between(&random, -1, 1), i % 120 - 55));
    }
}

TEST(typed_numbers_come_back_as_typed)
{
    random_state random = random_seeded(2);
    for (int i = 0; i < 20000; i++) {
        char typed[40];
        snprintf(typed, sizeof typed, "%.*f%d", i % 9 + 1, random_between(&random, 0, 1e5), i % 7 + 1);
        assert_string_equal(crs_numeral(strtod(typed, NULL)).text, typed);
    }
}

TEST(cells)
{
    static const struct {
        const char *cell;
        unsigned marks;
        double value;
    } cases[] = {
        {"12", MARK_EITHER, 12},
        {"+2.5", MARK_POINT, 2.5},
        {"-2,5", MARK_COMMA, -2.5},
        {".5", MARK_POINT, 0.5},
        {"0,125", MARK_COMMA, 0.125},
        {"1234,567", MARK_COMMA, 1234.567},
        {"1,234.5", MARK_POINT, 1234.5},
        {"1.234,5", MARK_COMMA, 1234.5},
        {"1,234,567", MARK_POINT, 1234567},
        {"1\u00a0234,5", MARK_COMMA, 1234.5},
        {"1'234.5", MARK_POINT, 1234.5},
        {"1,250E+03", MARK_COMMA, 1250},
        {"\u22121e-2", MARK_EITHER, -0.01},
        {"1,23,4", 0, 0},
        {"1 2", 0, 0},
        {"1.2.3", 0, 0},
        {"-", 0, 0},
        {".", 0, 0},
        {"1e", 0, 0},
        {"nan", 0, 0},
        {"0x10", 0, 0},
        {"5 m", 0, 0},
        {"50%", 0, 0},
        {"1e99999999999", 0, 0},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        cell_number number = crs_cell_number(cases[i].cell, 0);
        assert_int_equal(number.marks, cases[i].marks);
        assert_exactly(number.marks == MARK_COMMA ? number.with_comma : number.with_point, cases[i].value);
    }
    cell_number ambiguous = crs_cell_number("1,234", 0);
    assert_exactly(ambiguous.with_point, 1234);
    assert_exactly(ambiguous.with_comma, 1.234);
}

TEST(a_decimal_comma_in_the_locale_changes_nothing)
{
    if (!setlocale(LC_NUMERIC, "comma")) {
        skip();
    }
    familiar_numbers_look_familiar(state);
    cells(state);
    carom_world *world = load("{'gravity': [0.25, -1.5e-20]}");
    char *text = NULL;
    assert_ok(carom_format_scene(world, NULL, &text, NULL));
    assert_mentions(text, "\"gravity\": [0.25, -1.5e-20]");
    carom_free_text(text);
    carom_destroy_world(world);
    setlocale(LC_NUMERIC, "C");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(familiar_numbers_look_familiar),
        cmocka_unit_test(every_double_reads_back),
        cmocka_unit_test(typed_numbers_come_back_as_typed),
        cmocka_unit_test(cells),
        cmocka_unit_test(a_decimal_comma_in_the_locale_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
