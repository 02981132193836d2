/* Rows of numbers under named columns, as a spreadsheet saves them. */
#ifndef CAROM_SCENE_SHEET_H
#define CAROM_SCENE_SHEET_H

#include "scene/common/info.h"
#include "scene/table/sheet_header.h"

/* Start with the first three set. It must not move once it is open. */
typedef struct sheet {
    const sheet_layout *layout;
    const char *path;
    scene_info *info; /* takes the warnings */

    source_text text;
    row_reader rows;
    sheet_header header;
    size_t items_read;
    bool surveyed;
    unsigned marks_in_use; /* the decimal marks of the numbers that can be read in one way only */
    bool told_of_mark, told_of_gap;
} sheet;

/* Leaves the header as the present row. Close it whatever the status. */
carom_status crs_open_sheet(sheet *table);
void crs_close_sheet(sheet *table);

/* Makes the header the present row again. */
carom_status crs_rewind_sheet(sheet *table);

typedef enum row_kind {
    ROW_NONE, /* past the last */
    ROW_UNITS,
    ROW_ITEM
} row_kind;

carom_status crs_next_sheet_row(sheet *table, row_kind *kind);

/* Of the present row; "" if the sheet has no such column. */
const char *crs_sheet_cell(const sheet *table, size_t which);

/* `result` starts out as the default, which an optional column may leave it. */
carom_status crs_sheet_number(sheet *table, size_t which, double *result);

/* "line 3: NAME must be WANTED, not "CELL"". */
carom_status crs_refuse_cell(const sheet *table, size_t which, const char *wanted);

carom_status crs_warn_of_sheet(const sheet *table, const char *message);

#endif
