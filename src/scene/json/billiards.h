/* A scene's "table" and "rack", and the keys of a strike, both read and saved. */
#ifndef CAROM_SCENE_BILLIARDS_H
#define CAROM_SCENE_BILLIARDS_H

#include "scene/common/id_list.h"
#include "scene/common/writer.h"
#include "scene/json/value.h"

#include <carom/ball.h>
#include <carom/table.h>

/* Each of these three does nothing if the value is absent. */
carom_status crs_read_table(const value *table, carom_world *world);
carom_status crs_add_rails(const value *table, carom_world *world);
carom_status crs_add_rack(const value *rack, carom_world *world);

/* Reads the keys beside "strike", and closes the object. */
carom_status crs_read_strike(members *keys, carom_strike *strike);

/* The number of the preset's rails if they are unchanged and are the world's last walls, so that a saved scene can
 * leave them out; otherwise 0. */
carom_status crs_count_preset_rails(const carom_world *world, const id_list *walls, size_t *count);

/* Writes the "table" object. Unless `implies_rails`, it tells loading not to add the preset's rails. */
void crs_write_table(writer *out, const carom_table_def *table, bool implies_rails);

/* Writes the keys of a strike into the object that is open. */
void crs_write_strike(writer *out, const carom_strike *strike);

#endif
