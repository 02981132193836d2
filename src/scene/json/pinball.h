/* A scene's "playfield" and its parts, both read and saved. */
#ifndef CAROM_SCENE_PINBALL_H
#define CAROM_SCENE_PINBALL_H

#include "scene/common/writer.h"
#include "scene/json/value.h"

#include <carom/pinball.h>

/* Does nothing if the value is absent. */
carom_status crs_read_playfield(const value *playfield, carom_world *world);

/* True for an object whose "type" is that of a part. */
bool crs_is_part(const value *at);

/* `type` is that of the list which the part is in, or CAROM_PART_NONE if the part must give its own. */
carom_status crs_add_part(const value *at, carom_part_type type, carom_world *world);

carom_status crs_add_parts(const value *list, carom_part_type type, carom_world *world);

/* Each of these writes an object. */
void crs_write_playfield(writer *out, const carom_playfield_def *playfield);
void crs_write_part(writer *out, const carom_part_def *part, bool with_type);

#endif
