/* All that is asked of a library about text encodings. encoding.c serves it; a host with a decoder of its own, such as
 * a browser, can take that file's place. */
#ifndef CAROM_SCENE_ENCODING_H
#define CAROM_SCENE_ENCODING_H

#include "scene/common/buffer.h"

bool crs_is_utf8(const char *bytes, size_t length);

/* Adds the bytes, which are in this encoding, to `text` as UTF-8. It leaves no message for two failures:
 * CAROM_NOT_FOUND, if there is no such encoding; and CAROM_BAD_DATA, with `text` up to the first bad byte. */
carom_status crs_convert_to_utf8(const char *encoding, const char *bytes, size_t length, buffer *text);

#endif
