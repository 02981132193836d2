/* From the units that a table's columns state to those of the scene. */
#ifndef CAROM_SCENE_SHEET_UNITS_H
#define CAROM_SCENE_SHEET_UNITS_H

#include "scene/table/sheet_header.h"

#include <carom/world.h>

/* Takes the units of the present row, which is the header or the row of units below it. */
carom_status crs_take_units(const sheet_layout *layout, const row_reader *rows, sheet_header *header);

/* True if the present row gives units and no numbers, as the one below the header may. */
bool crs_is_row_of_units(const sheet_layout *layout, const row_reader *rows, const sheet_header *header);

/* Once the units are taken, refuses a row above the header that seems to give the unit of a column which states none.
 */
carom_status crs_check_title(const sheet_layout *layout, const row_reader *rows, const carom_world *world,
                             const sheet_header *header);

/* After that, makes each of them convert to the world's, or refuses one that cannot. */
carom_status crs_fit_units(const sheet_layout *layout, const carom_world *world, sheet_header *header);

#endif
