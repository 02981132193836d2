/* An archive in memory. Each value has a path, such as "/end/tally/potted/0/name". */
#ifndef CAROM_TESTS_VIEWER_SHELF_H
#define CAROM_TESTS_VIEWER_SHELF_H

#include "player.h"
#include "viewer/record.h"

#define PATH_BYTES 80
#define DEEPEST 8

typedef enum entry_kind {
    ENTRY_NUMBER,
    ENTRY_BYTES,
    ENTRY_LEVEL,
} entry_kind;

typedef struct entry {
    char path[PATH_BYTES];
    entry_kind kind;
    double number;
    void *bytes;
    size_t size;
} entry;

typedef struct shelf {
    archive calls;
    VECTOR(entry) entries;
    struct {
        size_t entry, next;
    } levels[DEEPEST];
    size_t depth;
} shelf;

/* NULL if there is none. */
entry *entry_at(shelf *store, const char *path);

/* The viewer's record, ready to be read. A foreign one claims another revision of the physics. */
shelf save_game(viewer *self, bool is_foreign);

void free_shelf(shelf *store);

#endif
