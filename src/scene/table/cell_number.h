/* Numbers as spreadsheets show them: 1234.5, 1,234.5, 1.234,5, 1 234,5 and 1.2E+03. */
#ifndef CAROM_SCENE_CELL_NUMBER_H
#define CAROM_SCENE_CELL_NUMBER_H

#include <carom/types.h>

/* Bits, one for each decimal mark. */
enum {
    MARK_POINT = 1,
    MARK_COMMA = 2,
    MARK_EITHER = MARK_POINT | MARK_COMMA
};

typedef struct cell_number {
    unsigned marks;                /* those with which the cell is a number */
    double with_point, with_comma; /* its value with each of them; "1,234" has two */
} cell_number;

/* The cell's number times ten to the `power`. */
cell_number crs_cell_number(const char *cell, int power);

#endif
