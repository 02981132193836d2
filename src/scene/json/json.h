/* All that the loader asks of a JSON parser. json_jansson.c serves it; a host with a parser of its own, such as a
 * browser, can take that file's place. */
#ifndef CAROM_SCENE_JSON_H
#define CAROM_SCENE_JSON_H

#include <carom/types.h>

typedef struct json_document json_document;
typedef struct json_node json_node;

typedef enum node_kind {
    NODE_NULL,
    NODE_FLAG,
    NODE_NUMBER,
    NODE_TEXT,
    NODE_LIST,
    NODE_OBJECT,
} node_kind;

/* The document borrows the text, which is UTF-8. A key that comes twice in one object is an error. */
carom_status crs_json_parse(const char *text, size_t length, json_document **document);

/* Frees the nodes too. NULL is allowed. */
void crs_json_free(json_document *document);

const json_node *crs_json_root(const json_document *document);

node_kind crs_json_kind(const json_node *node);
bool crs_json_flag(const json_node *node);
double crs_json_number(const json_node *node);
const char *crs_json_text(const json_node *node);

/* The items of a list, or the members of an object. */
size_t crs_json_length(const json_node *node);

const json_node *crs_json_item(const json_node *list, size_t index);

/* NULL if there is none. */
const json_node *crs_json_member(const json_node *object, const char *key);

/* The key after `previous`, which came from this function, or the first if that is NULL. NULL past the last. */
const char *crs_json_next_key(const json_node *object, const char *previous);

typedef carom_status (*node_visitor)(void *context, const json_node *item, size_t index);

/* Visits the items of the root's list "balls", each of which is valid only during its visit. That list is read in no
 * other way, so that a parser need not hold a million balls as nodes. */
carom_status crs_json_visit_balls(const json_document *document, node_visitor visit, void *context);

#endif
