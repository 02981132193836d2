/* json.h through jansson. Its nodes take a kilobyte a ball, so the balls are cut out and parsed one at a time. */
#include "scene/json/json.h"

#include "scene/common/buffer.h"
#include "scene/common/failure.h"
#include "scene/json/json_outline.h"

#include <jansson.h>

#include <stdlib.h>
#include <string.h>

/* Every number is a double, as it is in a browser, and -0 keeps its sign. */
#define PARSE_FLAGS (JSON_REJECT_DUPLICATES | JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL)

struct json_document {
    json_outline outline;
    json_t *root;
};

static const json_t *native(const json_node *node)
{
    return (const json_t *)node;
}

static const json_node *foreign(const json_t *json)
{
    return (const json_node *)json;
}

static char byte_before(const json_outline *outline, size_t offset)
{
    while (offset > 0 && crs_is_json_space(outline->text[offset - 1])) {
        offset--;
    }
    return (offset > 0 ? outline->text + offset - 1 : "")[0];
}

/* What people who type JSON most often mean by a token that it does not allow. */
static const char *hint_for(const char *token, char before)
{
    static const struct {
        const char *start, *hint;
    } hints[] = {
        {"/", "JSON has no comments"},
        {"#", "JSON has no comments"},
        {"`", "remove the code fence round the JSON"},
        {"'", "text goes in straight double quotes"},
        {"\xe2\x80\x9c", "text goes in straight double quotes"},
        {"\xe2\x80\x9d", "text goes in straight double quotes"},
        {"\xe2\x88\x92", "write a minus sign as -"},
        {"\xc2\xa0", "that is a no-break space"},
        {".", "a number starts with a digit, as in 0.5"},
        {"NaN", "numbers must be finite"},
        {"Infinity", "numbers must be finite"},
        {"True", "write true"},
        {"False", "write false"},
        {"None", "write null"},
        {"(", "a list goes in square brackets"},
    };
    for (size_t i = 0; i < sizeof hints / sizeof *hints; i++) {
        if (strncmp(token, hints[i].start, strlen(hints[i].start)) == 0) {
            return hints[i].hint;
        }
    }
    if (before == ',' && (token[0] == ']' || token[0] == '}')) {
        return "JSON allows no comma after the last item";
    }
    bool starts_value = token[0] && strchr("\"{[-0123456789", token[0]);
    return starts_value && before && !strchr(",:[{", before) ? "is a comma or a colon missing before it?" : NULL;
}

/* jansson's message ends in "near 'TOKEN'", and `end` is the offset just past that token. */
static carom_status syntax_failure(const json_outline *outline, const json_error_t *error, size_t end, bool in_balls)
{
    if (json_error_code(error) == json_error_out_of_memory || !error->text[0]) {
        return OUT_OF_MEMORY();
    }
    const char *near = strstr(error->text, " near '");
    const char *token = near ? near + strlen(" near '") : "";
    size_t token_length = *token ? strlen(token) - 1 : 0;
    size_t start = end >= token_length ? end - token_length : 0;

    char cause[MESSAGE_CAPACITY] = "";
    const char *hint = hint_for(token, byte_before(outline, start));
    if (json_error_code(error) == json_error_premature_end_of_input) {
        crs_append(cause, "%s",
                   end >= outline->length ? "the file ends too soon: it is cut short, or a bracket is missing"
                                          : "a value is missing; JSON allows no comma after the last item");
    } else if (json_error_code(error) == json_error_numeric_overflow) {
        crs_append(cause, "the number %.*s is too large", (int)token_length, token);
    } else if (json_error_code(error) == json_error_duplicate_key) {
        crs_append(cause, "duplicate key %.*s", (int)token_length, token);
    } else if (json_error_code(error) == json_error_null_character) {
        crs_append(cause, "text cannot hold \\u0000");
    } else if (in_balls && json_error_code(error) == json_error_end_of_input_expected) {
        crs_append(cause, "',' or ']' expected%s", near ? near : "");
    } else {
        crs_append(cause, "%s%s%s", error->text, hint ? "; " : "", hint ? hint : "");
    }
    return crs_fail_at(outline, start, CAROM_BAD_DATA, cause);
}

/* `visit` may be NULL, to check the syntax alone. */
static carom_status parse_balls(const json_outline *outline, node_visitor visit, void *context)
{
    size_t index = 0;
    for (size_t start = outline->balls_start; start <= outline->balls_end; index++) {
        size_t end = crs_end_of_ball(outline, start);
        /* With the bracket that cut it short, a broken ball is blamed for that and not for ending. */
        bool is_cut = end == outline->balls_end && end < outline->length && outline->text[end] != ']';
        json_error_t error;
        json_t *ball = json_loadb(outline->text + start, end - start + is_cut, PARSE_FLAGS, &error);
        if (!ball) {
            return syntax_failure(outline, &error, start + (size_t)error.position, true);
        }
        carom_status status = visit ? visit(context, foreign(ball), index) : CAROM_OK;
        json_decref(ball);
        CHECK(status);
        start = end + 1;
    }
    return CAROM_OK;
}

static carom_status parse_all_but_balls(json_document *document)
{
    const json_outline *outline = &document->outline;
    buffer rest = {0};
    carom_status status = crs_push(&rest, outline->text, outline->balls_start);
    if (status == CAROM_OK) {
        status = crs_push(&rest, outline->text + outline->balls_end, outline->length - outline->balls_end);
    }
    json_error_t error = {0};
    document->root = status == CAROM_OK ? json_loadb(rest.bytes, rest.length, PARSE_FLAGS, &error) : NULL;
    free(rest.bytes);
    if (status != CAROM_OK || document->root) {
        return status;
    }
    size_t offset = (size_t)error.position;
    if (outline->balls_end > 0 && offset >= outline->balls_start) {
        /* A mistake among the balls comes first, and may be the cause of this one. */
        CHECK(parse_balls(outline, NULL, NULL));
        offset += outline->balls_end - outline->balls_start;
    }
    return syntax_failure(outline, &error, offset, false);
}

carom_status crs_json_parse(const char *text, size_t length, json_document **document)
{
    json_document parsed;
    CHECK(crs_outline_json(text, length, &parsed.outline));
    CHECK(parse_all_but_balls(&parsed));
    *document = malloc(sizeof parsed);
    if (!*document) {
        json_decref(parsed.root);
        return OUT_OF_MEMORY();
    }
    **document = parsed;
    return CAROM_OK;
}

void crs_json_free(json_document *document)
{
    if (document) {
        json_decref(document->root);
        free(document);
    }
}

carom_status crs_json_visit_balls(const json_document *document, node_visitor visit, void *context)
{
    if (document->outline.balls_end > 0) {
        return parse_balls(&document->outline, visit, context);
    }
    /* The outline does not know a key that is spelt with escapes. */
    const json_t *balls = json_object_get(document->root, "balls");
    for (size_t i = 0; i < json_array_size(balls); i++) {
        CHECK(visit(context, foreign(json_array_get(balls, i)), i));
    }
    return CAROM_OK;
}

const json_node *crs_json_root(const json_document *document)
{
    return foreign(document->root);
}

node_kind crs_json_kind(const json_node *node)
{
    static const node_kind kinds[] = {
        [JSON_OBJECT] = NODE_OBJECT, [JSON_ARRAY] = NODE_LIST, [JSON_STRING] = NODE_TEXT, [JSON_INTEGER] = NODE_NUMBER,
        [JSON_REAL] = NODE_NUMBER,   [JSON_TRUE] = NODE_FLAG,  [JSON_FALSE] = NODE_FLAG,  [JSON_NULL] = NODE_NULL,
    };
    return kinds[json_typeof(native(node))];
}

bool crs_json_flag(const json_node *node)
{
    return json_is_true(native(node));
}

double crs_json_number(const json_node *node)
{
    return json_number_value(native(node));
}

const char *crs_json_text(const json_node *node)
{
    return json_string_value(native(node));
}

size_t crs_json_length(const json_node *node)
{
    return json_is_object(native(node)) ? json_object_size(native(node)) : json_array_size(native(node));
}

const json_node *crs_json_item(const json_node *list, size_t index)
{
    return foreign(json_array_get(native(list), index));
}

const json_node *crs_json_member(const json_node *object, const char *key)
{
    return foreign(json_object_get(native(object), key));
}

const char *crs_json_next_key(const json_node *object, const char *previous)
{
    /* jansson's iterators change nothing, but are not declared const. */
    json_t *json = (json_t *)native(object);
    void *next = previous ? json_object_iter_next(json, json_object_key_to_iter(previous)) : json_object_iter(json);
    return json_object_iter_key(next);
}
