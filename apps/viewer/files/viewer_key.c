#include "viewer/files/viewer_key.h"

#include <string.h>

#define SPACES " \t\r\n"

/* Reads the key or the value that comes next, and moves `at` just past it. NULL at the end of the object. */
static json_t *read_next(char **at, const char *end)
{
    json_error_t place;
    *at += strspn(*at, SPACES ":,");
    json_t *value = json_loadb(*at, (size_t)(end - *at),
                               JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL, &place);
    *at += value ? place.position : 0;
    return value;
}

json_t *cut_viewer_key(char *scene)
{
    char *brace = strchr(scene, '{');
    if (!brace || !strstr(brace, "\"viewer\"")) {
        return NULL;
    }
    const char *end = brace + strlen(brace);
    for (char *at = brace + 1;;) {
        char *start = at; /* before the comma, if there is one */
        json_t *key = read_next(&at, end);
        json_t *value = json_is_string(key) ? read_next(&at, end) : NULL;
        bool is_last = !value || strcmp(json_string_value(key), "viewer") == 0;
        json_decref(key);
        if (value && is_last) {
            at += start == brace + 1 ? strspn(at, SPACES ",") : 0;
            memmove(start, at, (size_t)(end - at) + 1);
        }
        if (is_last) {
            return value;
        }
        json_decref(value);
    }
}

bool write_with_viewer_key(FILE *stream, const char *scene, const json_t *value)
{
    size_t length = (size_t)(strrchr(scene, '}') - scene);
    while (strchr(SPACES, scene[length - 1])) {
        length--;
    }
    return fwrite(scene, 1, length, stream) == length && fputs(",\n  \"viewer\": ", stream) >= 0 &&
           json_dumpf(value, stream, JSON_COMPACT) == 0 && fputs("\n}\n", stream) >= 0;
}
