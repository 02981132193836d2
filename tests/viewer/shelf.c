#include "shelf.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

entry *entry_at(shelf *store, const char *path)
{
    for (size_t i = 0; i < store->entries.count; i++) {
        if (strcmp(store->entries.items[i].path, path) == 0) {
            return &store->entries.items[i];
        }
    }
    return NULL;
}

/* Makes the entry, or finds it if it is of this kind. */
static entry *reach(archive *calls, const char *key, entry_kind kind)
{
    shelf *store = (shelf *)calls;
    size_t *next = &store->levels[store->depth].next;
    const char *above = store->depth > 0 ? store->entries.items[store->levels[store->depth].entry].path : "";
    entry fresh = {.kind = kind};
    assert_true(snprintf(fresh.path, PATH_BYTES, "%s/%s", above, key ? key : phrase_of("%zu", *next).text) <
                PATH_BYTES);
    assert_true(calls->reads || APPEND(store->entries, fresh));
    entry *found = calls->reads ? entry_at(store, fresh.path) : &LAST(store->entries);
    found = found && found->kind == kind ? found : NULL;
    *next += found != NULL;
    return found;
}

static bool pass_number(archive *calls, const char *key, double *value)
{
    entry *found = reach(calls, key, ENTRY_NUMBER);
    if (found) {
        *value = found->number = calls->reads ? found->number : *value;
    }
    return found;
}

static bool pass_bytes(archive *calls, const char *key, const void **data, size_t *size)
{
    entry *found = reach(calls, key, ENTRY_BYTES);
    if (found && calls->reads) {
        *data = found->bytes;
        *size = found->size;
    } else if (found && (found->bytes = malloc(*size + 1))) {
        memcpy(found->bytes, *data, found->size = *size);
    }
    return found;
}

static bool pass_text(archive *calls, const char *key, const char **text)
{
    const void *data = *text;
    size_t size = calls->reads ? 0 : strlen(*text) + 1;
    bool found = pass_bytes(calls, key, &data, &size);
    *text = data;
    return found;
}

static bool open_level(archive *calls, const char *key, bool is_list)
{
    shelf *store = (shelf *)calls;
    entry *found = reach(calls, key, ENTRY_LEVEL);
    (void)is_list;
    if (found) {
        store->levels[++store->depth].entry = (size_t)(found - store->entries.items);
        store->levels[store->depth].next = 0;
    }
    return found;
}

static void close_level(archive *calls)
{
    ((shelf *)calls)->depth--;
}

shelf save_game(viewer *self, bool is_foreign)
{
    shelf store = {.calls = {false, pass_number, pass_text, pass_bytes, open_level, close_level}};
    assert_int_equal(viewer_write_record(self, &store.calls, false, true), CAROM_OK);
    store.calls.reads = true;
    entry_at(&store, "/physics")->number += is_foreign;
    return store;
}

void free_shelf(shelf *store)
{
    for (size_t i = 0; i < store->entries.count; i++) {
        free(store->entries.items[i].bytes);
    }
    free(store->entries.items);
}
