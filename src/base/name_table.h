/* A hash table from names to numbers. It borrows its keys. All zero is an empty one. */
#ifndef CAROM_BASE_NAME_TABLE_H
#define CAROM_BASE_NAME_TABLE_H

#include "base/memory.h"

typedef struct name_table {
    struct name_entry *entries;
    size_t count, capacity;
} name_table;

/* Makes room for `extra` more names, so that inserting them cannot fail. */
bool crm_names_reserve(memory *heap, name_table *table, size_t extra);

/* The name must be absent, and there must be room for it. */
void crm_names_insert(name_table *table, const char *name, int64_t value);

bool crm_names_find(const name_table *table, const char *name, int64_t *value);

/* An absent name is allowed. */
void crm_names_remove(name_table *table, const char *name);

void crm_names_free(memory *heap, name_table *table);

/* Refuses a name that is empty or longer than CAROM_MAX_NAME, with a message that starts "name". The core only
 * compares names; what writes one as text checks that it is UTF-8. */
carom_status crm_check_name(const char *name);

#endif
