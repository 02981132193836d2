/* Finding a ball table's separator, its row of column names, and what each column holds. */
#ifndef CAROM_SCENE_TABLE_HEADER_H
#define CAROM_SCENE_TABLE_HEADER_H

#include "scene/rows.h"

typedef enum column {
    COLUMN_X,
    COLUMN_Y,
    COLUMN_VX,
    COLUMN_VY,
    COLUMN_RADIUS,
    COLUMN_DIAMETER,
    COLUMN_MASS,
    COLUMN_SPIN,
    COLUMN_RESTITUTION,
    COLUMN_FRICTION,
    COLUMN_NAME, /* those before it hold numbers */
    COLUMN_COLOR,
    COLUMN_COUNT
} column;

#define NO_CELL SIZE_MAX

typedef struct table_header {
    char separator;
    size_t line, width;
    size_t cells[COLUMN_COUNT]; /* where each column is in a row, or NO_CELL */
} table_header;

const char *crs_column_name(column which);

/* Leaves `rows`, which the caller closes whatever the status, just after the header. Columns that will be ignored are
 * described in `warning`, a buffer of MESSAGE_CAPACITY bytes. */
carom_status crs_find_header(const source_text *text, row_reader *rows, table_header *header, char *warning);

/* True if the present row gives units, as the one below the header may. */
bool crs_is_row_of_units(const row_reader *rows, const table_header *header);

/* Refuses a header or a row of units that has two different units of length, since nothing is converted. */
carom_status crs_check_units(const row_reader *rows, const table_header *header);

#endif
