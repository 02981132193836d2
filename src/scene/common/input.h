/* Reading files. The paths /dev/stdin and /dev/fd/N stand for those descriptors, whatever they are open on. */
#ifndef CAROM_SCENE_INPUT_H
#define CAROM_SCENE_INPUT_H

#include "scene/common/text.h"

/* Reads a whole file into `content`, which the caller frees whatever the status. CAROM_NOT_FOUND means that the path
 * names no file. */
carom_status crs_read_file(const char *path, buffer *content);

/* The caller closes the text whatever the status. With no encoding, a large file stays on the disk. */
carom_status crs_open_text(const char *path, const char *encoding, source_text *text);
void crs_close_text(source_text *text);

/* Replaces the bytes in `window` by `length` from the offset `at`, of a text that is in a file. */
carom_status crs_fetch_text(const source_text *text, size_t at, size_t length, buffer *window);

#endif
