/* The table of names: open addressing with linear probing, at most half full. Its capacity is a power of two. */
#include "base/name_table.h"

#include "base/error.h"

#include <string.h>

struct name_entry {
    const char *name; /* NULL: empty */
    uint64_t hash;
    int64_t value;
};

/* FNV-1a, with the high half folded down because only the low bits choose a place. */
static uint64_t hash_name(const char *name)
{
    uint64_t hash = 0xcbf29ce484222325U;
    for (const unsigned char *byte = (const unsigned char *)name; *byte != 0; byte++) {
        hash = (hash ^ *byte) * 0x100000001b3U;
    }
    hash = (hash ^ (hash >> 32)) * 0x9e3779b97f4a7c15U;
    return hash ^ (hash >> 32);
}

/* The place that holds the name, or else the empty one where it belongs. */
static size_t find_place(const name_table *table, const char *name, uint64_t hash)
{
    size_t mask = table->capacity - 1;
    for (size_t place = (size_t)hash & mask;; place = (place + 1) & mask) {
        const struct name_entry *entry = &table->entries[place];
        if (entry->name == NULL || (entry->hash == hash && strcmp(entry->name, name) == 0)) {
            return place;
        }
    }
}

bool crm_names_reserve(memory *heap, name_table *table, size_t extra)
{
    if (extra <= table->capacity / 2 - table->count) {
        return true;
    }
    if (extra > SIZE_MAX / 8 - table->count) {
        return false;
    }
    name_table grown = {.count = table->count, .capacity = 8};
    while (grown.capacity / 2 < table->count + extra) {
        grown.capacity *= 2;
    }
    grown.entries = crm_allocate_zeroed(heap, grown.capacity, sizeof *grown.entries);
    if (grown.entries == NULL) {
        return false;
    }
    for (size_t place = 0; place < table->capacity; place++) {
        const struct name_entry *entry = &table->entries[place];
        if (entry->name != NULL) {
            grown.entries[find_place(&grown, entry->name, entry->hash)] = *entry;
        }
    }
    crm_free(heap, table->entries);
    *table = grown;
    return true;
}

void crm_names_insert(name_table *table, const char *name, int64_t value)
{
    uint64_t hash = hash_name(name);
    table->entries[find_place(table, name, hash)] = (struct name_entry){name, hash, value};
    table->count++;
}

bool crm_names_find(const name_table *table, const char *name, int64_t *value)
{
    if (table->count == 0) {
        return false;
    }
    const struct name_entry *entry = &table->entries[find_place(table, name, hash_name(name))];
    if (entry->name != NULL && value != NULL) {
        *value = entry->value;
    }
    return entry->name != NULL;
}

void crm_names_remove(name_table *table, const char *name)
{
    if (table->count == 0) {
        return;
    }
    size_t hole = find_place(table, name, hash_name(name));
    if (table->entries[hole].name == NULL) {
        return;
    }
    /* Entries that had probed past the hole move back into it, so that no marker need be left. */
    size_t mask = table->capacity - 1;
    for (size_t place = (hole + 1) & mask; table->entries[place].name != NULL; place = (place + 1) & mask) {
        size_t probes = (place - (size_t)table->entries[place].hash) & mask;
        if (probes >= ((place - hole) & mask)) {
            table->entries[hole] = table->entries[place];
            hole = place;
        }
    }
    table->entries[hole].name = NULL;
    table->count--;
}

void crm_names_free(memory *heap, name_table *table)
{
    crm_free(heap, table->entries);
    *table = (name_table){0};
}

carom_status crm_check_name(const char *name)
{
    if (name[0] == '\0') {
        return crm_fail(CAROM_INVALID, "name must not be empty");
    }
    if (strlen(name) > CAROM_MAX_NAME) {
        return crm_fail(CAROM_LIMIT, "name must be at most %d bytes long", CAROM_MAX_NAME);
    }
    return CAROM_OK;
}
