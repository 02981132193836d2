#include "scene/json/json_outline.h"

#include "scene/common/failure.h"

#include <carom/scene.h>

#include <string.h>

typedef struct scan {
    const json_outline *outline;
    size_t at;
    size_t values;
} scan;

carom_status crs_fail_at(const json_outline *outline, size_t offset, carom_status status, const char *cause)
{
    const char *text = outline->text;
    size_t line = 1;
    size_t column = 1;
    for (size_t i = 0; i < offset && i < outline->length; i++) {
        if (text[i] == '\n' || (text[i] == '\r' && (i + 1 == outline->length || text[i + 1] != '\n'))) {
            line++;
            column = 1;
        } else {
            column += ((unsigned char)text[i] & 0xc0) != 0x80;
        }
    }
    return FAIL(status, "line %zu, column %zu: %s", line, column, cause);
}

static carom_status past_limit(const scan *cursor, int limit, const char *things)
{
    char cause[MESSAGE_CAPACITY] = "";
    crs_append(cause, "more than the limit of %d %s", limit, things);
    return crs_fail_at(cursor->outline, cursor->at, CAROM_LIMIT, cause);
}

static size_t closing_quote(const json_outline *outline, size_t opening)
{
    size_t at = opening + 1;
    while (at < outline->length && outline->text[at] != '"') {
        at += outline->text[at] == '\\' ? 2 : 1;
    }
    return at < outline->length ? at : outline->length - 1;
}

/* Moves to the comma or the bracket that ends an entry which is `depth` deep, or to the end of the text. */
static carom_status skip_entry(scan *cursor, int depth)
{
    const json_outline *outline = cursor->outline;
    for (int level = depth; cursor->at < outline->length; cursor->at++) {
        char byte = outline->text[cursor->at];
        bool opens = byte == '[' || byte == '{';
        bool closes = byte == ']' || byte == '}';
        if (level == depth && (closes || byte == ',')) {
            break;
        }
        if (byte == '"') {
            cursor->at = closing_quote(outline, cursor->at);
        }
        level += opens - closes;
        cursor->values += opens || byte == ',';
        if (level > CAROM_MAX_SCENE_DEPTH) {
            return past_limit(cursor, CAROM_MAX_SCENE_DEPTH, "levels of nesting");
        }
        if (cursor->values > CAROM_MAX_SCENE_VALUES) {
            return past_limit(cursor, CAROM_MAX_SCENE_VALUES, "values");
        }
    }
    return CAROM_OK;
}

/* Moves past white space, and then past `word` if that comes next. */
static bool accept(scan *cursor, const char *word)
{
    const json_outline *outline = cursor->outline;
    while (cursor->at < outline->length && crs_is_json_space(outline->text[cursor->at])) {
        cursor->at++;
    }
    size_t length = strlen(word);
    bool found = length <= outline->length - cursor->at && memcmp(outline->text + cursor->at, word, length) == 0;
    cursor->at += found ? length : 0;
    return found;
}

static carom_status skip_balls(scan *cursor)
{
    size_t values = cursor->values;
    size_t count = 0;
    do {
        cursor->values = 0;
        CHECK(skip_entry(cursor, 2));
        if (++count > CAROM_MAX_BALLS) {
            return past_limit(cursor, CAROM_MAX_BALLS, "balls");
        }
    } while (accept(cursor, ","));
    cursor->values = values;
    return CAROM_OK;
}

carom_status crs_outline_json(const char *text, size_t length, json_outline *outline)
{
    *outline = (json_outline){.text = text, .length = length};
    scan cursor = {.outline = outline};
    if (!accept(&cursor, "{")) {
        return cursor.at == length ? FAIL(CAROM_BAD_DATA, "is empty; the smallest scene is {}")
                                   : skip_entry(&cursor, 0);
    }
    do {
        if (outline->balls_end == 0 && accept(&cursor, "\"balls\"") && accept(&cursor, ":") && accept(&cursor, "[") &&
            !accept(&cursor, "]")) {
            outline->balls_start = cursor.at;
            CHECK(skip_balls(&cursor));
            outline->balls_end = cursor.at;
            accept(&cursor, "]");
        }
        CHECK(skip_entry(&cursor, 1));
        if (++cursor.values > CAROM_MAX_SCENE_VALUES) {
            return past_limit(&cursor, CAROM_MAX_SCENE_VALUES, "values");
        }
    } while (accept(&cursor, ","));
    return CAROM_OK;
}

size_t crs_end_of_ball(const json_outline *outline, size_t start)
{
    scan cursor = {.outline = outline, .at = start};
    skip_entry(&cursor, 2);
    return cursor.at;
}
