#include "scene/json/echo.h"

#include <carom/scene.h>

static void break_line(writer *out, int depth)
{
    crs_put(out, "\n  ");
    for (int i = 0; i < depth; i++) {
        crs_put(out, "  ");
    }
}

/* NOLINTBEGIN(misc-no-recursion): no deeper than CAROM_MAX_SCENE_DEPTH */
static void echo_at(writer *out, const json_node *node, int depth);

static void echo_items(writer *out, const json_node *node, int depth)
{
    bool is_object = crs_json_kind(node) == NODE_OBJECT;
    size_t count = crs_json_length(node);
    bool has_lines = depth < 2 && count > 0;
    const char *key = NULL;
    crs_put(out, is_object ? "{" : "[");
    for (size_t i = 0; i < count && out->status == CAROM_OK; i++) {
        crs_put(out, i == 0 ? "" : has_lines ? "," : ", ");
        if (has_lines) {
            break_line(out, depth + 1);
        }
        if (is_object) {
            key = crs_json_next_key(node, key);
            crs_put_json_text(out, key);
            crs_put(out, ": ");
        }
        echo_at(out, is_object ? crs_json_member(node, key) : crs_json_item(node, i), depth + 1);
    }
    if (has_lines) {
        break_line(out, depth);
    }
    crs_put(out, is_object ? "}" : "]");
}

static void echo_at(writer *out, const json_node *node, int depth)
{
    switch (node && depth < CAROM_MAX_SCENE_DEPTH ? crs_json_kind(node) : NODE_NULL) {
    case NODE_NULL:
        crs_put(out, "null");
        break;
    case NODE_FLAG:
        crs_put(out, crs_json_flag(node) ? "true" : "false");
        break;
    case NODE_NUMBER:
        crs_put_number(out, crs_json_number(node));
        break;
    case NODE_TEXT:
        crs_put_json_text(out, crs_json_text(node));
        break;
    default:
        echo_items(out, node, depth);
    }
}
/* NOLINTEND(misc-no-recursion) */

void crs_echo(writer *out, const json_node *node)
{
    echo_at(out, node, 0);
}
