#include "scene/table/cell_number.h"

#include "scene/common/numeral.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_DIGITS = 400
};

typedef struct digit_reader {
    const char *at;
    char digits[MAX_DIGITS + 16];
    size_t count;
} digit_reader;

static bool skip(digit_reader *reader, const char *text)
{
    size_t length = strlen(text);
    bool found = strncmp(reader->at, text, length) == 0;
    reader->at += found ? length : 0;
    return found;
}

static size_t take_digits(digit_reader *reader)
{
    size_t before = reader->count;
    while (*reader->at >= '0' && *reader->at <= '9' && reader->count < MAX_DIGITS) {
        reader->digits[reader->count++] = *reader->at++;
    }
    reader->digits[reader->count] = '\0';
    return reader->count - before;
}

static int take_sign(digit_reader *reader)
{
    if (skip(reader, "-") || skip(reader, "\xe2\x88\x92") || skip(reader, "\xe2\x80\x93")) {
        return -1;
    }
    skip(reader, "+");
    return 1;
}

static bool skip_group_mark(digit_reader *reader, const char *other_mark)
{
    return *reader->at &&
           (skip(reader, other_mark) || skip(reader, " ") || skip(reader, "'") || skip(reader, "\xc2\xa0") ||
            skip(reader, "\xe2\x80\xaf") || skip(reader, "\xe2\x80\x89") || skip(reader, "\xe2\x80\x99"));
}

static bool take_exponent(digit_reader *reader, int *exponent)
{
    int sign = take_sign(reader);
    size_t length = strspn(reader->at, "0123456789");
    *exponent = length <= 5 ? sign * (int)strtol(reader->at, NULL, 10) : 0;
    reader->at += length;
    return length >= 1 && length <= 5;
}

static bool parse(const char *cell, const char *mark, const char *other_mark, int power, double *number)
{
    digit_reader reader;
    reader.at = cell;
    reader.count = 0;
    int sign = take_sign(&reader);
    size_t leading = take_digits(&reader);
    bool grouped = false;
    while (leading >= 1 && leading <= 3 && reader.digits[0] != '0' && skip_group_mark(&reader, other_mark)) {
        grouped = true;
        if (take_digits(&reader) != 3) {
            return false;
        }
    }
    size_t decimals = skip(&reader, mark) ? take_digits(&reader) : 0;
    int exponent = 0;
    if (!grouped && (skip(&reader, "e") || skip(&reader, "E")) && !take_exponent(&reader, &exponent)) {
        return false;
    }
    if (*reader.at || reader.count == 0) {
        return false;
    }
    *number = sign * crs_decimal_value(reader.digits, exponent + power - (int)decimals);
    return true;
}

cell_number crs_cell_number(const char *cell, int power)
{
    cell_number result = {0};
    result.marks |= parse(cell, ".", ",", power, &result.with_point) ? MARK_POINT : 0;
    result.marks |= parse(cell, ",", ".", power, &result.with_comma) ? MARK_COMMA : 0;
    return result;
}
