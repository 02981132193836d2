/* json.h through the host's own values, which ../src/json_host.ts serves. A node is a handle that it gave out. */
#include "scene/json/json.h"

#include "host.h"
#include "scene/common/failure.h"

/* Returns the root; or NULL, with a message that gives the mistake. */
FROM_HOST(json, parse) const json_node *host_parse(const char *text, size_t length, const char **cause);
FROM_HOST(json, kind) node_kind host_kind(const json_node *node);
FROM_HOST(json, number) double host_number(const json_node *node);
FROM_HOST(json, text) const char *host_text(const json_node *node);
FROM_HOST(json, length) size_t host_length(const json_node *node);
FROM_HOST(json, item) const json_node *host_item(const json_node *list, size_t index);
FROM_HOST(json, member) const json_node *host_member(const json_node *object, const char *key);
FROM_HOST(json, nextKey) const char *host_next_key(const json_node *object, const char *previous);

/* Lets go of a node, and of every node and text that was given out after it. */
FROM_HOST(json, release) void host_release(const json_node *first);

carom_status crs_json_parse(const char *text, size_t length, json_document **document)
{
    const char *cause = "";
    *document = (json_document *)host_parse(text, length, &cause);
    return *document ? CAROM_OK : FAIL(CAROM_BAD_DATA, "%s", cause);
}

void crs_json_free(json_document *document)
{
    if (document) {
        host_release(crs_json_root(document));
    }
}

const json_node *crs_json_root(const json_document *document)
{
    return (const json_node *)document;
}

node_kind crs_json_kind(const json_node *node)
{
    return host_kind(node);
}

bool crs_json_flag(const json_node *node)
{
    return host_number(node) != 0;
}

double crs_json_number(const json_node *node)
{
    return host_number(node);
}

const char *crs_json_text(const json_node *node)
{
    return host_text(node);
}

size_t crs_json_length(const json_node *node)
{
    return host_length(node);
}

const json_node *crs_json_item(const json_node *list, size_t index)
{
    return host_item(list, index);
}

const json_node *crs_json_member(const json_node *object, const char *key)
{
    return host_member(object, key);
}

const char *crs_json_next_key(const json_node *object, const char *previous)
{
    return host_next_key(object, previous);
}

carom_status crs_json_visit_balls(const json_document *document, node_visitor visit, void *context)
{
    const json_node *balls = host_member(crs_json_root(document), "balls");
    size_t count = balls ? host_length(balls) : 0;
    if (count > CAROM_MAX_BALLS) {
        return FAIL(CAROM_LIMIT, "more than the limit of %d balls", CAROM_MAX_BALLS);
    }
    for (size_t i = 0; i < count; i++) {
        const json_node *ball = host_item(balls, i);
        carom_status status = visit(context, ball, i);
        host_release(ball);
        CHECK(status);
    }
    return CAROM_OK;
}
