#include "viewer/files/json_archive.h"

#include <glib.h>

#include <math.h>

/* An object or a list that is open. */
typedef struct level {
    json_t *holder;
    size_t next; /* the index of a list's next item */
} level;

typedef struct json_archive {
    archive calls;   /* first, so that its address is that of the whole */
    GArray *levels;  /* the innermost is last */
    GPtrArray *lent; /* the bytes that have been read */
    bool has_failed;
} json_archive;

static json_archive *whole(archive *store)
{
    return (json_archive *)store;
}

static level *innermost(archive *store)
{
    GArray *levels = whole(store)->levels;
    return &g_array_index(levels, level, levels->len - 1);
}

/* Takes over the value, which is freed if it cannot be put in. */
static bool put(archive *store, const char *key, json_t *value)
{
    json_t *holder = innermost(store)->holder;
    bool is_put = (key ? json_object_set_new(holder, key, value) : json_array_append_new(holder, value)) == 0;
    whole(store)->has_failed |= !is_put;
    return is_put;
}

/* NULL if there is no value of that type. A list moves on only past one that is found. */
static json_t *find(archive *store, const char *key, json_type type)
{
    level *at = innermost(store);
    json_t *value = key ? json_object_get(at->holder, key) : json_array_get(at->holder, at->next);
    if (!value || (json_is_number(value) ? JSON_REAL : json_typeof(value)) != type) {
        return NULL;
    }
    at->next++;
    return value;
}

static bool exchange_number(archive *store, const char *key, double *value)
{
    if (!store->reads) {
        bool is_whole = *value == trunc(*value) && fabs(*value) < 0x1p53;
        put(store, key, is_whole ? json_integer((json_int_t)*value) : json_real(*value));
        return true;
    }
    const json_t *found = find(store, key, JSON_REAL);
    if (found) {
        *value = json_number_value(found);
    }
    return found != NULL;
}

static bool exchange_text(archive *store, const char *key, const char **text)
{
    if (!store->reads) {
        char *valid = g_utf8_make_valid(*text, -1); /* it may have been cut short inside a character */
        put(store, key, json_string(valid));
        g_free(valid);
        return true;
    }
    const json_t *found = find(store, key, JSON_STRING);
    if (found) {
        *text = json_string_value(found);
    }
    return found != NULL;
}

static bool exchange_bytes(archive *store, const char *key, const void **data, size_t *size)
{
    if (!store->reads) {
        char *base64 = g_base64_encode(*data, *size);
        put(store, key, json_string(base64));
        g_free(base64);
        return true;
    }
    const json_t *found = find(store, key, JSON_STRING);
    if (found) {
        guchar *bytes = g_base64_decode(json_string_value(found), size);
        g_ptr_array_add(whole(store)->lent, bytes);
        *data = bytes;
    }
    return found != NULL;
}

/* In writing it always opens a level, if need be one with no holder, since the caller will close it. */
static bool open_level(archive *store, const char *key, bool is_list)
{
    level inner = {0};
    if (store->reads) {
        inner.holder = find(store, key, is_list ? JSON_ARRAY : JSON_OBJECT);
        if (!inner.holder) {
            return false;
        }
    } else {
        json_t *fresh = is_list ? json_array() : json_object();
        inner.holder = put(store, key, fresh) ? fresh : NULL;
    }
    g_array_append_val(whole(store)->levels, inner);
    return true;
}

static void close_level(archive *store)
{
    GArray *levels = whole(store)->levels;
    g_array_set_size(levels, levels->len - 1);
}

archive *open_json_archive(json_t *root, bool reads)
{
    json_archive *self = g_new(json_archive, 1);
    *self = (json_archive){.calls = {reads, exchange_number, exchange_text, exchange_bytes, open_level, close_level},
                           .levels = g_array_new(false, false, sizeof(level)),
                           .lent = g_ptr_array_new_with_free_func(g_free)};
    level outermost = {.holder = root};
    g_array_append_val(self->levels, outermost);
    return &self->calls;
}

bool close_json_archive(archive *store)
{
    json_archive *self = whole(store);
    bool is_whole = !self->has_failed;
    g_array_unref(self->levels);
    g_ptr_array_unref(self->lent);
    g_free(self);
    return is_whole;
}
