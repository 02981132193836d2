#include "scene/json/value.h"

#include "scene/common/nearest.h"
#include "scene/common/numeral.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

value crs_member(const value *object, const char *key)
{
    return (value){crs_is(object, NODE_OBJECT) ? crs_json_member(object->node, key) : NULL, object, key, 0};
}

value crs_item(const value *list, size_t index)
{
    return (value){crs_json_item(list->node, index), list, NULL, index};
}

value crs_first_member(const value *object, const char *const *keys)
{
    value member = crs_member(object, *keys);
    while (!member.node && *++keys) {
        member = crs_member(object, *keys);
    }
    return member;
}

bool crs_given(const value *at)
{
    return at->node && !crs_is(at, NODE_NULL);
}

bool crs_is(const value *at, node_kind kind)
{
    return at->node && crs_json_kind(at->node) == kind;
}

static void append_path(char *message, const value *at)
{
    if (!at->parent) {
        return;
    }
    append_path(message, at->parent);
    if (at->key) {
        crs_append(message, "%s%s", at->parent->parent ? "." : "", at->key);
    } else {
        crs_append(message, "[%zu]", at->index);
    }
}

void crs_set_message_at(const value *at, const char *format, ...)
{
    char path[MESSAGE_CAPACITY] = "";
    char cause[MESSAGE_CAPACITY] = "";
    append_path(path, at);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    crs_set_message("%s %s", at->parent ? path : "the scene", cause);
}

void crs_set_mismatch(const value *at, const char *wanted)
{
    char found[MESSAGE_CAPACITY] = "";
    switch (crs_json_kind(at->node)) {
    case NODE_NULL:
        crs_append(found, "null");
        break;
    case NODE_FLAG:
        crs_append(found, "%s", crs_json_flag(at->node) ? "true" : "false");
        break;
    case NODE_NUMBER:
        crs_append(found, "%s", crs_numeral(crs_json_number(at->node)).text);
        break;
    case NODE_TEXT:
        crs_append(found, "the text \"%s\"", crs_excerpt(crs_json_text(at->node)).text);
        break;
    case NODE_LIST:
        crs_append(found, "a list of %zu", crs_json_length(at->node));
        break;
    case NODE_OBJECT:
        crs_append(found, "an object");
        break;
    }
    crs_set_message_at(at, "must be %s, not %s", wanted, found);
}

#define WORD_LETTERS "abcdefghijklmnopqrstuvwxyz_"

static void translate(const char *text, const synonym *synonyms, char *result)
{
    while (*text) {
        size_t length = strspn(text, WORD_LETTERS);
        const synonym *entry = synonyms;
        while (entry && entry->core && (strlen(entry->core) != length || strncmp(entry->core, text, length) != 0)) {
            entry++;
        }
        length += length == 0;
        if (entry && entry->core) {
            crs_append(result, "%s", entry->scene);
        } else {
            crs_append(result, "%.*s", (int)length, text);
        }
        text += length;
    }
}

carom_status crs_explain_refusal(const value *object, const synonym *synonyms, carom_status status)
{
    if (status == CAROM_OK || status == CAROM_NO_MEMORY) {
        return status;
    }
    char cause[MESSAGE_CAPACITY] = "";
    char first_word[MESSAGE_CAPACITY] = "";
    char path[MESSAGE_CAPACITY] = "";
    translate(carom_error_message(), synonyms, cause);
    crs_append(first_word, "%.*s", (int)strspn(cause, WORD_LETTERS), cause);
    append_path(path, object);
    const char *joint = crs_member(object, first_word).node ? "." : ": ";
    return FAIL(status == CAROM_INVALID ? CAROM_BAD_DATA : status, "%s%s%s", path, *path ? joint : "", cause);
}

carom_status crs_read_flag(const value *at, bool *result)
{
    if (crs_is(at, NODE_FLAG)) {
        *result = crs_json_flag(at->node);
        return CAROM_OK;
    }
    return at->node ? MISMATCH(at, "true or false") : CAROM_OK;
}

carom_status crs_read_number(const value *at, double *result)
{
    if (!crs_is(at, NODE_NUMBER)) {
        return at->node ? MISMATCH(at, "a number") : CAROM_OK;
    }
    *result = crs_json_number(at->node);
    return fabs(*result) <= CAROM_MAX_MAGNITUDE ? CAROM_OK : MISMATCH(at, "at most 1e30 in size");
}

carom_status crs_read_positive(const value *at, double *result)
{
    CHECK(crs_read_number(at, result));
    return !at->node || *result > 0 ? CAROM_OK : MISMATCH(at, "positive");
}

static bool parse_digits(const char *text, uint64_t *result)
{
    *result = 0;
    for (const char *at = text; *at; at++) {
        uint64_t digit = (uint64_t)(*at - '0');
        if (digit > 9 || *result > (UINT64_MAX - digit) / 10) {
            return false;
        }
        *result = *result * 10 + digit;
    }
    return *text != '\0';
}

carom_status crs_read_whole(const value *at, uint64_t most, uint64_t *result)
{
    bool is_wide = most > LARGEST_EXACT_WHOLE;
    if (!at->node || (is_wide && crs_is(at, NODE_TEXT) && parse_digits(crs_json_text(at->node), result))) {
        return CAROM_OK;
    }
    uint64_t limit = is_wide ? LARGEST_EXACT_WHOLE : most;
    double number = crs_is(at, NODE_NUMBER) ? crs_json_number(at->node) : -1;
    if (number >= 0 && number <= (double)limit && number == floor(number)) {
        *result = (uint64_t)number;
        return CAROM_OK;
    }
    char wanted[MESSAGE_CAPACITY] = "";
    crs_append(wanted, "a whole number from 0 to %" PRIu64 "%s", limit,
               is_wide ? " (or up to 2^64 - 1, in quotes)" : "");
    return MISMATCH(at, wanted);
}

carom_status crs_read_numbers(const value *at, size_t count, const char *wanted, double *result)
{
    if (!crs_is(at, NODE_LIST) || crs_json_length(at->node) != count) {
        return at->node ? MISMATCH(at, wanted) : CAROM_OK;
    }
    for (size_t i = 0; i < count; i++) {
        const value item = crs_item(at, i);
        CHECK(crs_read_number(&item, &result[i]));
    }
    return CAROM_OK;
}

carom_status crs_read_vector(const value *at, carom_vec2 *result)
{
    double parts[] = {result->x, result->y};
    CHECK(crs_read_numbers(at, 2, "two numbers, [x, y]", parts));
    *result = (carom_vec2){parts[0], parts[1]};
    return CAROM_OK;
}

carom_status crs_read_text(const value *at, const char **result)
{
    if (crs_is(at, NODE_TEXT)) {
        *result = crs_json_text(at->node);
        return CAROM_OK;
    }
    return crs_given(at) ? MISMATCH(at, "text in quotes") : CAROM_OK;
}

carom_status crs_read_list(const value *at, size_t *length)
{
    if (crs_is(at, NODE_LIST)) {
        *length = crs_json_length(at->node);
        return CAROM_OK;
    }
    return crs_given(at) ? MISMATCH(at, "a list, [...]") : CAROM_OK;
}

carom_status crs_read_points(const value *at, buffer *store, const carom_vec2 **points, size_t *count)
{
    if (at->node && (!crs_is(at, NODE_LIST) || crs_json_length(at->node) < 2)) {
        return MISMATCH(at, "a list of two or more points");
    }
    *count = at->node ? crs_json_length(at->node) : 0;
    store->length = 0;
    for (size_t i = 0; i < *count; i++) {
        const value item = crs_item(at, i);
        carom_vec2 point = {0, 0};
        CHECK(crs_read_vector(&item, &point));
        CHECK(crs_push(store, &point, sizeof point));
    }
    *points = (const carom_vec2 *)(const void *)store->bytes;
    return CAROM_OK;
}

carom_status crs_read_name_or_id(const value *at, const char **name, int64_t *id)
{
    if (!crs_is(at, NODE_NUMBER)) {
        return !at->node || crs_is(at, NODE_TEXT) ? crs_read_text(at, name) : MISMATCH(at, "a name or an id");
    }
    uint64_t whole = 0;
    CHECK(crs_read_whole(at, LARGEST_EXACT_WHOLE, &whole));
    *id = (int64_t)whole;
    return CAROM_OK;
}

carom_status crs_require_choice(const value *at, const char *const *words, size_t *result)
{
    for (size_t i = 0; crs_is(at, NODE_TEXT) && words[i]; i++) {
        if (strcmp(crs_json_text(at->node), words[i]) == 0) {
            *result = i;
            return CAROM_OK;
        }
    }
    char wanted[MESSAGE_CAPACITY] = "";
    for (size_t i = 0; words[i]; i++) {
        crs_append(wanted, "%s\"%s\"", i == 0 ? "" : words[i + 1] ? ", " : " or ", words[i]);
    }
    return at->node ? MISMATCH(at, wanted) : REFUSE(at, "is missing: give %s", wanted);
}

carom_status crs_read_choice(const value *at, const char *const *words, size_t *result)
{
    return at->node ? crs_require_choice(at, words, result) : CAROM_OK;
}

carom_status crs_read_box(const value *at, carom_vec2 *min, carom_vec2 *max)
{
    members keys;
    CHECK(crs_open_object(at, &keys));
    const value low = crs_required(&keys, "min");
    const value high = crs_required(&keys, "max");
    CHECK(crs_close_object(&keys));
    CHECK(crs_read_vector(&low, min));
    CHECK(crs_read_vector(&high, max));
    return max->x > min->x && max->y > min->y ? CAROM_OK : REFUSE(&high, "must be above min in both x and y");
}

carom_status crs_open_object(const value *object, members *keys)
{
    *keys = (members){.object = object};
    return crs_is(object, NODE_OBJECT) ? CAROM_OK : MISMATCH(object, "an object, {...}");
}

value crs_optional(members *keys, const char *key)
{
    value member = crs_member(keys->object, key);
    if (keys->asked_count < MAX_KEYS) {
        keys->asked[keys->asked_count++] = key;
    }
    keys->found_count += member.node != NULL;
    return member;
}

value crs_required(members *keys, const char *key)
{
    value member = crs_optional(keys, key);
    if (!member.node && !keys->missing) {
        keys->missing = key;
    }
    return member;
}

static bool was_asked(const members *keys, const char *key)
{
    for (size_t i = 0; i < keys->asked_count; i++) {
        if (strcmp(keys->asked[i], key) == 0) {
            return true;
        }
    }
    return false;
}

static carom_status refuse_key(const members *keys, const char *key)
{
    nearest_word search = {.word = key};
    for (size_t i = 0; i < keys->asked_count; i++) {
        crs_offer(&search, keys->asked[i]);
    }
    char advice[MESSAGE_CAPACITY] = "";
    crs_append_suggestion(advice, &search);
    for (size_t i = 0; !crs_is_near(&search) && i < keys->asked_count; i++) {
        crs_append(advice, "%s%s", i == 0 ? "; the keys here are " : ", ", keys->asked[i]);
    }
    return REFUSE(keys->object, "has an unknown key \"%s\"%s", crs_excerpt(key).text, advice);
}

carom_status crs_close_object(const members *keys)
{
    const json_node *node = keys->object->node;
    const char *key = keys->found_count < crs_json_length(node) ? crs_json_next_key(node, NULL) : NULL;
    for (; key; key = crs_json_next_key(node, key)) {
        if (!was_asked(keys, key)) {
            return refuse_key(keys, key);
        }
    }
    const value missing = {.parent = keys->object, .key = keys->missing};
    return keys->missing ? REFUSE(&missing, "is missing") : CAROM_OK;
}
