/* Finding a sheet's separator, its row of column names, and what each column holds. */
#ifndef CAROM_SCENE_SHEET_HEADER_H
#define CAROM_SCENE_SHEET_HEADER_H

#include "scene/table/rows.h"

enum {
    REQUIRED_COLUMNS = 2, /* the first ones of a layout */
    MAX_COLUMNS = 12,
    MAX_SPELLINGS = 8
};

typedef struct column {
    const char *name;
    const char *spellings[MAX_SPELLINGS]; /* in lower case, without spaces or signs; they end with NULL */
    bool replaces_previous;               /* it says what the column before it does, in another way */
} column;

/* What a kind of sheet holds. */
typedef struct sheet_layout {
    const char *item;    /* what a row is, as in "ball" */
    const char *example; /* of a header */
    const column *columns;
    size_t count;
    size_t number_count; /* of the first columns, which hold numbers */
} sheet_layout;

#define NO_CELL SIZE_MAX

typedef struct sheet_header {
    char separator;
    size_t line, width;
    size_t cells[MAX_COLUMNS]; /* where each column is in a row, or NO_CELL */
} sheet_header;

/* Leaves `rows`, which the caller closes whatever the status, just after the header. Columns that will be ignored are
 * described in `warning`, a buffer of MESSAGE_CAPACITY bytes. */
carom_status crs_find_header(const source_text *text, const sheet_layout *layout, row_reader *rows,
                             sheet_header *header, char *warning);

/* True if the present row gives units, as the one below the header may. */
bool crs_is_row_of_units(const row_reader *rows, const sheet_header *header);

/* The unit of length in a cell of the header or of the row of units, or NULL. Equal units are equal pointers. */
const char *crs_length_unit(const char *cell, bool is_header);

typedef enum angle_unit {
    ANGLE_UNSTATED,
    ANGLE_DEGREES,
    ANGLE_RADIANS
} angle_unit;

/* The same for an angle. */
angle_unit crs_angle_unit(const char *cell);

#endif
