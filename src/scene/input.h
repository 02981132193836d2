/* From a file to UTF-8 text, whichever way an editor or a spreadsheet saved it. */
#ifndef CAROM_SCENE_INPUT_H
#define CAROM_SCENE_INPUT_H

#include "scene/buffer.h"

/* Reads a whole file into `content`, which the caller frees whatever the status. CAROM_NOT_FOUND means that the path
 * names no file. */
carom_status crs_read_file(const char *path, buffer *content);

typedef struct source_text {
    const char *bytes; /* UTF-8, with no zero byte in it and perhaps none after it */
    size_t length;
    bool guessed;   /* it was not Unicode, and was taken for Windows-1252 */
    buffer storage; /* behind `bytes`, if they had to be converted; the caller frees it whatever the status */
} source_text;

#define GUESSED_ENCODING_WARNING "is not UTF-8, and was read as Western European (Windows-1252)"

carom_status crs_decode_text(const void *data, size_t size, source_text *text);

/* The bytes in the UTF-8 character at `text`, of which `available` may be read; 0 if it is malformed. */
size_t crs_character_length(const char *text, size_t available);

#endif
