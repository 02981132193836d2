/* Tethers, both read and saved. */
#ifndef CAROM_SCENE_TETHERS_H
#define CAROM_SCENE_TETHERS_H

#include "scene/common/id_list.h"
#include "scene/common/writer.h"
#include "scene/json/roster.h"

/* Makes `action` the one that adds the tether, whose balls must be on the roster. It borrows its names from the JSON.
 */
carom_status crs_read_tether(const value *at, const roster *names, carom_tether_def *tether, carom_action *action);

carom_status crs_add_tethers(const value *list, carom_world *world);

/* Writes an object. A ball whose name is NULL is written as its id in the saved scene. */
void crs_write_tether(writer *out, const carom_tether_def *tether, const char *ball_name, const char *other_name,
                      const id_list *balls);

#endif
