/* An archive on jansson's values. Bytes are text in base64, as they are on the site. */
#ifndef CAROM_VIEWER_FILES_JSON_ARCHIVE_H
#define CAROM_VIEWER_FILES_JSON_ARCHIVE_H

#include "viewer/archive.h"

#include <jansson.h>

/* Reads from the object `root`, or writes into it. It is borrowed until close_json_archive(). */
archive *open_json_archive(json_t *root, bool reads);

/* False if memory ran out for something that was written. */
bool close_json_archive(archive *store);

#endif
