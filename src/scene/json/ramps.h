/* A scene's ramps, both read and saved. */
#ifndef CAROM_SCENE_RAMPS_H
#define CAROM_SCENE_RAMPS_H

#include "scene/common/writer.h"
#include "scene/json/value.h"

#include <carom/ramp.h>

/* `store` keeps its points, and may be used again. */
carom_status crs_add_ramp(const value *at, buffer *store, carom_world *world);

/* Writes an object. Only one that stands among the walls needs its type. */
void crs_write_ramp(writer *out, const carom_ramp_def *ramp, bool with_type);

#endif
