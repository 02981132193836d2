/* Bytes that grow. */
#ifndef CAROM_SCENE_BUFFER_H
#define CAROM_SCENE_BUFFER_H

#include <carom/types.h>

/* All zero is an empty one. The owner frees `bytes`. */
typedef struct buffer {
    char *bytes;
    size_t length, capacity;
} buffer;

/* Makes room for `extra` more bytes, and one for a terminator. */
carom_status crs_reserve(buffer *store, size_t extra);

/* Adds bytes, and keeps a zero byte after them. */
carom_status crs_push(buffer *store, const void *bytes, size_t length);

/* A copy for the caller to free; NULL if memory runs out. */
char *crs_copy_text(const char *text);

#endif
