/* A tree of named values, as JSON has, which a shell keeps. The same calls write it and read it, so that what is saved
 * is listed once. Reading leaves a value that is missing as it was. */
#ifndef CAROM_VIEWER_ARCHIVE_H
#define CAROM_VIEWER_ARCHIVE_H

#include "games/base/fields.h"

typedef struct archive archive;

/* A `key` of NULL is the next item of the list that is open. In reading, each is false if there is no value of that
 * type, and what it gives lasts as long as the archive. */
struct archive {
    bool reads;
    bool (*number)(archive *self, const char *key, double *value);
    bool (*text)(archive *self, const char *key, const char **text);
    bool (*bytes)(archive *self, const char *key, const void **data, size_t *size);
    bool (*open)(archive *self, const char *key, bool is_list);
    void (*close)(archive *self);
};

/* Any double, also one that JSON has no number for. */
void archive_double(archive *store, const char *key, double *value);

/* The fields of `data`, in the object that is open. Writing leaves out those that are as in `usual`, which may be NULL.
 */
void archive_fields(archive *store, const saved_field *fields, void *data, const void *usual);

/* The same as an object of its own. */
void archive_struct(archive *store, const char *key, const saved_field *fields, void *data, const void *usual);

#endif
