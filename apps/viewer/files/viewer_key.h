/* The key "viewer" in the text of a scene. The rest of the text stays as it was written. */
#ifndef CAROM_VIEWER_FILES_VIEWER_KEY_H
#define CAROM_VIEWER_FILES_VIEWER_KEY_H

#include <jansson.h>

#include <stdbool.h>
#include <stdio.h>

/* Cuts the key out of a scene that is known to load, and returns its value. NULL if it has none. */
json_t *cut_viewer_key(char *scene);

/* Writes a scene that carom_format_scene() made, with the key added. False if that fails, with errno set. */
bool write_with_viewer_key(FILE *stream, const char *scene, const json_t *value);

#endif
