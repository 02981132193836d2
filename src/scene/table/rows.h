/* Delimited text as rows of cells, each row with its line number. */
#ifndef CAROM_SCENE_ROWS_H
#define CAROM_SCENE_ROWS_H

#include "scene/common/input.h"

#include <csv.h>

typedef struct row_reader {
    const source_text *text;
    char separator;
    size_t at, lines_read;
    struct csv_parser parser;
    buffer window; /* the part that is being read, of a text that is in a file */
    size_t window_start;

    /* The row that was read last. */
    size_t line;
    buffer cells;  /* one after another, each ending in a zero byte */
    buffer starts; /* of size_t: where each cell is in `cells` */
    bool complete;
    carom_status status;
} row_reader;

void crs_open_rows(row_reader *rows, const source_text *text, char separator);
void crs_close_rows(row_reader *rows);

/* Reads the next row that is not blank. At the end there are no cells. After a failure it goes on from the next line.
 */
carom_status crs_next_row(row_reader *rows);

/* True for a failure after which there is no going on. */
static inline bool crs_stops_reading(carom_status status)
{
    return status != CAROM_OK && status != CAROM_BAD_DATA;
}

/* Reads on to the row that starts at this line, whatever faults the rows before it have. */
carom_status crs_skip_to_row(row_reader *rows, size_t line);

/* Up to the last cell that is not empty. */
size_t crs_cell_count(const row_reader *rows);

/* Without the spaces round it; "" past the last. */
const char *crs_cell(const row_reader *rows, size_t index);

#endif
