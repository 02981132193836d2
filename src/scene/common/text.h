/* From the bytes of a scene or a table to UTF-8 text. */
#ifndef CAROM_SCENE_TEXT_H
#define CAROM_SCENE_TEXT_H

#include "scene/common/buffer.h"

#include <stdio.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct source_text {
    const char *bytes; /* UTF-8, with no zero byte in it and perhaps none after it */
    size_t length;
    buffer storage; /* behind `bytes`, unless they are borrowed */
    FILE *file;     /* if not NULL, the text is there, and `bytes` has only its first 64 KiB */
    long start;     /* of the text in the file */
} source_text;

/* The encoding is NULL for UTF-8. The text may borrow the data, and the caller frees its storage whatever the status.
 */
carom_status crs_decode_text(const void *data, size_t size, const char *encoding, source_text *text);

/* True for UTF-8 with no zero byte. */
bool crs_is_plain_text(const char *bytes, size_t length);

/* Refuses a file that is larger than the limit, a whole number of GiB. */
carom_status crs_check_size(uint64_t size, uint64_t limit);

#endif
