/* A JSON value as text again, laid out as a saved scene is. */
#ifndef CAROM_SCENE_ECHO_H
#define CAROM_SCENE_ECHO_H

#include "scene/common/writer.h"
#include "scene/json/json.h"

/* For the value of a key at the top of a scene. Its members, and the items of those, each get a line. */
void crs_echo(writer *out, const json_node *node);

#endif
