/* Finding a sheet's separator, its row of column names, and what each column holds. */
#ifndef CAROM_SCENE_SHEET_HEADER_H
#define CAROM_SCENE_SHEET_HEADER_H

#include "scene/table/rows.h"
#include "scene/table/unit.h"

enum {
    REQUIRED_COLUMNS = 2, /* the first ones of a layout */
    MAX_COLUMNS = 24,
    MAX_SPELLINGS = 8
};

typedef struct column {
    const char *name;
    quantity measures;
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
#define UNIT_BRACKETS "([{"

typedef struct sheet_header {
    char separator;
    size_t line, width;
    size_t cells[MAX_COLUMNS];       /* where each column is in a row, or NO_CELL */
    size_t unit_starts[MAX_COLUMNS]; /* where its name ends in its cell of the header */
    unit units[MAX_COLUMNS];
} sheet_header;

/* Leaves `rows`, which the caller closes whatever the status, just after the header. Columns that will be ignored are
 * described in `warning`, a buffer of MESSAGE_CAPACITY bytes. */
carom_status crs_find_header(const source_text *text, const sheet_layout *layout, row_reader *rows,
                             sheet_header *header, char *warning);

#endif
