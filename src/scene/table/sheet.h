/* A sheet is the reader of a table of balls or shots: rows of numbers under named columns, as a spreadsheet saves them.
 */
#ifndef CAROM_SCENE_SHEET_H
#define CAROM_SCENE_SHEET_H

#include "scene/common/info.h"
#include "scene/table/sheet_header.h"

/* Start with the first four set. It must not move once it is open. */
typedef struct sheet {
    const sheet_layout *layout;
    const char *path;
    const char *encoding; /* NULL: UTF-8. It is needed only while the sheet is opened */
    scene_info *info;     /* takes the warnings */

    source_text text;
    row_reader rows;
    sheet_header header;
    size_t last_header_line; /* that of the row of units, if there is one */
    size_t items_read;
    bool knows_marks;
    unsigned marks_in_use; /* the decimal marks of the numbers that can be read in one way only */
    bool warned_of_mark, warned_of_empty_cell;
} sheet;

/* Reads the header and the units, which are converted to those of the world. Close it whatever the status. */
carom_status crs_open_sheet(sheet *reader, const carom_world *world);
void crs_close_sheet(sheet *reader);

/* Goes back to before the first item. */
carom_status crs_rewind_sheet(sheet *reader);

/* Moves to the row of the next ball or shot. `found` is false past the last. */
carom_status crs_next_item(sheet *reader, bool *found);

/* Of the present row; "" if the sheet has no such column. */
const char *crs_sheet_cell(const sheet *reader, size_t which);

/* In the world's units. `result` starts out as the default, which an optional column may leave it. */
carom_status crs_sheet_number(sheet *reader, size_t which, double *result);

/* "line 3: NAME must be WANTED, not "CELL"". */
carom_status crs_refuse_cell(const sheet *reader, size_t which, const char *wanted);

carom_status crs_warn_of_sheet(const sheet *reader, const char *message);

#endif
