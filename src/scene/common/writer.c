#include "scene/common/writer.h"

#include "scene/common/failure.h"
#include "scene/common/numeral.h"
#include "scene/common/text.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SPILL_SIZE = 1 << 16
};

bool crs_note(writer *out, carom_status status)
{
    if (out->status == CAROM_OK) {
        out->status = status;
    }
    return out->status == CAROM_OK;
}

static void spill(writer *out)
{
    size_t length = out->pending.length;
    if (out->status == CAROM_OK && length > 0 && fwrite(out->pending.bytes, 1, length, out->file) != length) {
        out->status = FAIL(CAROM_IO_ERROR, "cannot write: %s", strerror(errno));
    }
    out->pending.length = 0;
}

carom_status crs_finish_writing(writer *out)
{
    spill(out);
    free(out->pending.bytes);
    return out->status;
}

static void put_bytes(writer *out, const char *bytes, size_t length)
{
    if (out->status == CAROM_OK) {
        out->status = crs_push(&out->pending, bytes, length);
    }
    if (out->file && out->pending.length >= SPILL_SIZE) {
        spill(out);
    }
}

void crs_put(writer *out, const char *text)
{
    put_bytes(out, text, strlen(text));
}

void crs_put_number(writer *out, double number)
{
    if (!isfinite(number) && out->status == CAROM_OK) {
        out->status = FAIL(CAROM_INVALID, "cannot write a number that is not finite");
    }
    crs_put(out, crs_numeral(number).text);
}

void crs_put_integer(writer *out, int64_t number)
{
    char digits[20];
    size_t start = sizeof digits;
    uint64_t rest = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    do {
        digits[--start] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (number < 0) {
        digits[--start] = '-';
    }
    put_bytes(out, digits + start, sizeof digits - start);
}

void crs_put_numbers(writer *out, const char *separator, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        crs_put(out, separator);
        crs_put_number(out, numbers[i]);
    }
}

/* The code of the control character at `text`, or 0 if it is anything else. */
static unsigned control_code(const char *text)
{
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] == 0xc2 && bytes[1] >= 0x80 && bytes[1] < 0xa0) {
        return bytes[1];
    }
    return bytes[0] < 0x20 || bytes[0] == 0x7f ? bytes[0] : 0;
}

/* In CSV a backslash is doubled only where it could be taken for the start of an escape, so that two texts never come
 * out alike. */
static bool needs_doubling(const char *text, bool json)
{
    return *text == '\\' && (json || (text[1] && strchr("nu\\", text[1])) || control_code(text + 1));
}

/* Controls are spelt out in either format, so that a row is one line and a terminal can show the file. */
static void put_escaped(writer *out, const char *text, bool json)
{
    /* The core takes any bytes for a name. */
    if (out->status == CAROM_OK && !crs_is_plain_text(text, strlen(text))) {
        out->status = FAIL(CAROM_INVALID, "cannot write \"%s\": it is not UTF-8", crs_excerpt(text).text);
    }
    for (; *text; text++) {
        if (*text == '\n') {
            crs_put(out, "\\n");
        } else if (control_code(text)) {
            char escape[16];
            snprintf(escape, sizeof escape, "\\u%04x", control_code(text));
            crs_put(out, escape);
            text += control_code(text) >= 0x80;
        } else {
            crs_put(out, *text == '"' ? (json ? "\\" : "\"") : needs_doubling(text, json) ? "\\" : "");
            put_bytes(out, text, 1);
        }
    }
}

void crs_put_csv_text(writer *out, const char *text)
{
    if (!text) {
        return;
    }
    /* "'=a" gets an apostrophe too, or it would come out as "=a" does. */
    char first = text[strspn(text, " '")];
    bool looks_like_formula = first && strchr("=+-@", first);
    bool quoted = looks_like_formula || strpbrk(text, ",;\" ");
    crs_put(out, quoted ? "\"" : "");
    crs_put(out, looks_like_formula ? "'" : "");
    put_escaped(out, text, false);
    crs_put(out, quoted ? "\"" : "");
}

void crs_put_json_text(writer *out, const char *text)
{
    crs_put(out, "\"");
    put_escaped(out, text, true);
    crs_put(out, "\"");
}

void crs_put_json_numbers(writer *out, const double *numbers, size_t count)
{
    crs_put_numbers(out, "[", numbers, 1);
    crs_put_numbers(out, ", ", numbers + 1, count - 1);
    crs_put(out, "]");
}

void crs_put_json_vector(writer *out, carom_vec2 vector)
{
    crs_put_json_numbers(out, (const double[]){vector.x, vector.y}, 2);
}

void crs_begin_object(writer *out)
{
    crs_put(out, "{");
    out->needs_comma = false;
}

void crs_put_key(writer *out, const char *key)
{
    crs_put(out, out->needs_comma ? ", \"" : "\"");
    crs_put(out, key);
    crs_put(out, "\": ");
    out->needs_comma = true;
}

void crs_end_object(writer *out)
{
    crs_put(out, "}");
    out->needs_comma = true;
}

void crs_put_number_member(writer *out, const char *key, double number)
{
    crs_put_key(out, key);
    crs_put_number(out, number);
}

void crs_put_vector_member(writer *out, const char *key, carom_vec2 vector)
{
    crs_put_key(out, key);
    crs_put_json_vector(out, vector);
}

void crs_put_null_member(writer *out, const char *key)
{
    crs_put_key(out, key);
    crs_put(out, "null");
}

void crs_put_points_member(writer *out, const carom_vec2 *points, size_t count)
{
    crs_put_key(out, "points");
    for (size_t i = 0; i < count; i++) {
        crs_put(out, i == 0 ? "[" : i % 8 == 0 ? ",\n      " : ", ");
        crs_put_json_vector(out, points[i]);
    }
    crs_put(out, "]");
}

void crs_put_text_member(writer *out, const char *key, const char *text)
{
    if (text) {
        crs_put_key(out, key);
        crs_put_json_text(out, text);
    }
}
