/* From a file to UTF-8 text, whichever way an editor or a spreadsheet saved it. */
#ifndef CAROM_SCENE_INPUT_H
#define CAROM_SCENE_INPUT_H

#include "scene/common/buffer.h"

#include <stdio.h>

/* Reads a whole file into `content`, which the caller frees whatever the status. CAROM_NOT_FOUND means that the path
 * names no file. */
carom_status crs_read_file(const char *path, buffer *content);

typedef struct source_text {
    const char *bytes; /* UTF-8, with no zero byte in it and perhaps none after it */
    size_t length;
    bool guessed;   /* it was not Unicode, and was taken for Windows-1252 */
    buffer storage; /* behind `bytes`, unless they are borrowed */
    FILE *file;     /* if not NULL, the text is there, and `bytes` has only its first 64 KiB */
    long start;     /* of the text in the file */
} source_text;

#define GUESSED_ENCODING_WARNING "is not UTF-8, and was read as Western European (Windows-1252)"

/* Each of these makes a text, which the caller closes whatever the status. The first may borrow the data. The second
 * leaves a large file of UTF-8 on the disk. */
carom_status crs_decode_text(const void *data, size_t size, source_text *text);
carom_status crs_open_text(const char *path, source_text *text);

void crs_close_text(source_text *text);

/* Replaces the bytes in `window` by `length` from the offset `at`, of a text that is in a file. */
carom_status crs_fetch_text(const source_text *text, size_t at, size_t length, buffer *window);

/* The bytes in the UTF-8 character at `text`, of which `available` may be read; 0 if it is malformed. */
size_t crs_character_length(const char *text, size_t available);

#endif
