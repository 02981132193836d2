#include "scene/table.h"

#include "scene/cell_number.h"
#include "scene/color.h"
#include "scene/failure.h"
#include "scene/nearest.h"
#include "scene/table_header.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct table {
    ball_batch *batch;
    scene_info *info;
    source_text text;
    row_reader rows;
    table_header header;
    bool surveyed;
    unsigned marks_in_use; /* the decimal marks of the numbers that can be read in one way only */
    bool told_of_mark, told_of_gap;
} table;

static carom_status warn(const table *sheet, const char *message)
{
    return crs_warn(sheet->info, sheet->batch->table_label, message);
}

static carom_status survey_marks(table *sheet)
{
    row_reader rows;
    crs_open_rows(&rows, &sheet->text, sheet->header.separator);
    carom_status status = CAROM_OK;
    while (status != CAROM_NO_MEMORY && rows.at < sheet->text.length) {
        status = crs_next_row(&rows);
        for (column which = COLUMN_X; status == CAROM_OK && rows.line > sheet->header.line && which < COLUMN_NAME;
             which++) {
            unsigned marks = crs_cell_number(crs_cell(&rows, sheet->header.cells[which])).marks;
            sheet->marks_in_use |= marks == MARK_EITHER ? 0 : marks;
        }
    }
    crs_close_rows(&rows);
    sheet->surveyed = true;
    return status == CAROM_NO_MEMORY ? status : CAROM_OK;
}

/* For a cell such as "1,234", the other numbers of the table decide, and failing them its separator. */
static carom_status choose_mark(table *sheet, const char *cell, unsigned *mark)
{
    if (!sheet->surveyed) {
        CHECK(survey_marks(sheet));
    }
    *mark = sheet->marks_in_use;
    if (*mark == MARK_POINT || *mark == MARK_COMMA) {
        return CAROM_OK;
    }
    bool has_semicolons = sheet->header.separator == ';';
    unsigned own = strchr(cell, ',') ? MARK_COMMA : MARK_POINT;
    if (sheet->marks_in_use == MARK_EITHER || (own == MARK_COMMA && !has_semicolons)) {
        return FAIL(
            CAROM_BAD_DATA,
            "line %zu: in \"%s\" the %s may mark decimals or thousands; write every number in the style of 1234.5",
            sheet->rows.line, cell, own == MARK_COMMA ? "comma" : "point");
    }
    *mark = own;
    if (own == MARK_COMMA || !has_semicolons || sheet->told_of_mark) {
        return CAROM_OK;
    }
    char message[MESSAGE_CAPACITY] = "";
    crs_append(message, "line %zu: the point in \"%s\" is taken to mark decimals, not thousands", sheet->rows.line,
               cell);
    sheet->told_of_mark = true;
    return warn(sheet, message);
}

static carom_status refuse_cell(const table *sheet, column which, const char *wanted)
{
    return FAIL(CAROM_BAD_DATA, "line %zu: %s must be %s, not \"%s\"", sheet->rows.line, crs_column_name(which), wanted,
                crs_excerpt(crs_cell(&sheet->rows, sheet->header.cells[which])).text);
}

static carom_status accept_gap(table *sheet, column which, double fallback)
{
    if (which <= COLUMN_Y) {
        return FAIL(CAROM_BAD_DATA, "line %zu: %s is empty", sheet->rows.line, crs_column_name(which));
    }
    if (sheet->told_of_gap || fallback == CAROM_INHERIT) {
        return CAROM_OK;
    }
    char message[MESSAGE_CAPACITY] = "";
    crs_append(message, "line %zu: %s is empty, and is taken as %g; other empty cells get their defaults too",
               sheet->rows.line, crs_column_name(which), fallback);
    sheet->told_of_gap = true;
    return warn(sheet, message);
}

static carom_status read_number(table *sheet, column which, double *result)
{
    const char *cell = crs_cell(&sheet->rows, sheet->header.cells[which]);
    if (!*cell) {
        return sheet->header.cells[which] == NO_CELL ? CAROM_OK : accept_gap(sheet, which, *result);
    }
    cell_number number = crs_cell_number(cell);
    unsigned mark = number.marks;
    if (mark == 0) {
        return refuse_cell(sheet, which, "a number");
    }
    if (mark == MARK_EITHER && number.with_point != number.with_comma) {
        CHECK(choose_mark(sheet, cell, &mark));
    }
    *result = mark == MARK_COMMA ? number.with_comma : number.with_point;
    if (fabs(*result) > CAROM_MAX_MAGNITUDE) {
        return refuse_cell(sheet, which, "at most 1e30 in size");
    }
    bool is_coefficient = which == COLUMN_RESTITUTION || which == COLUMN_FRICTION;
    return is_coefficient && *result < 0 ? refuse_cell(sheet, which, "zero or more") : CAROM_OK;
}

static carom_status read_ball(table *sheet)
{
    const row_reader *rows = &sheet->rows;
    if (crs_cell_count(rows) > sheet->header.width) {
        return FAIL(CAROM_BAD_DATA, "line %zu has %zu cells, but the header on line %zu names %zu%s", rows->line,
                    crs_cell_count(rows), sheet->header.line, sheet->header.width,
                    sheet->header.separator == ',' ? "; with decimal commas, put semicolons between the cells" : "");
    }
    carom_ball_def ball = carom_ball_defaults();
    double diameter = 2 * ball.radius;
    double *const places[COLUMN_NAME] = {
        [COLUMN_X] = &ball.position.x,      [COLUMN_Y] = &ball.position.y,  [COLUMN_VX] = &ball.velocity.x,
        [COLUMN_VY] = &ball.velocity.y,     [COLUMN_RADIUS] = &ball.radius, [COLUMN_DIAMETER] = &diameter,
        [COLUMN_MASS] = &ball.mass,         [COLUMN_SPIN] = &ball.spin.z,   [COLUMN_RESTITUTION] = &ball.restitution,
        [COLUMN_FRICTION] = &ball.friction,
    };
    for (column which = COLUMN_X; which < COLUMN_NAME; which++) {
        CHECK(read_number(sheet, which, places[which]));
    }
    ball.radius = sheet->header.cells[COLUMN_DIAMETER] == NO_CELL ? ball.radius : diameter / 2;

    const char *color = crs_cell(rows, sheet->header.cells[COLUMN_COLOR]);
    if (*color && !crs_parse_color(color, &ball.color)) {
        return refuse_cell(sheet, COLUMN_COLOR, COLOR_FORMS);
    }
    const char *name = crs_cell(rows, sheet->header.cells[COLUMN_NAME]);
    ball.name = *name ? name : NULL;
    return crs_gather_ball(sheet->batch, &ball, rows->line);
}

static bool is_comment(const row_reader *rows)
{
    const char *first = crs_cell(rows, 0);
    return strncmp(first, "# ", 2) == 0 || (crs_cell_count(rows) == 1 && (first[0] == '#' || first[0] == '`'));
}

/* A row of sums would pass for a ball where its label stands in a column of text. */
static bool is_row_of_totals(const row_reader *rows)
{
    static const char *const labels[] = {"total", "totals", "total:", "grand total", "sum", "average", "mean"};
    for (size_t cell = 0; cell < crs_cell_count(rows); cell++) {
        for (size_t i = 0; i < sizeof labels / sizeof *labels; i++) {
            if (crs_equal_ignoring_case(crs_cell(rows, cell), labels[i])) {
                return true;
            }
        }
    }
    return false;
}

static carom_status read_rows(table *sheet)
{
    row_reader *rows = &sheet->rows;
    size_t count = 0;
    for (;;) {
        CHECK(crs_next_row(rows));
        if (crs_cell_count(rows) == 0) {
            return count > 0 ? CAROM_OK : warn(sheet, "has no balls below its header");
        }
        if (is_comment(rows)) {
            continue;
        }
        if (count > 0 && is_row_of_totals(rows)) {
            return FAIL(CAROM_BAD_DATA,
                        "line %zu looks like a row of totals, not a ball; remove it or change its label", rows->line);
        }
        bool gives_units = count == 0 && crs_is_row_of_units(rows, &sheet->header);
        CHECK(gives_units ? crs_check_units(rows, &sheet->header) : read_ball(sheet));
        count += !gives_units;
    }
}

static carom_status read_text(table *sheet)
{
    char unknown_columns[MESSAGE_CAPACITY] = "";
    CHECK(crs_find_header(&sheet->text, &sheet->rows, &sheet->header, unknown_columns));
    if (*unknown_columns) {
        CHECK(warn(sheet, unknown_columns));
    }
    /* Only names can come out differently. */
    if (sheet->text.guessed && sheet->header.cells[COLUMN_NAME] != NO_CELL) {
        CHECK(warn(sheet, GUESSED_ENCODING_WARNING));
    }
    return read_rows(sheet);
}

carom_status crs_read_ball_table(ball_batch *batch, scene_info *info)
{
    table sheet = {.batch = batch, .info = info};
    buffer content = {0};
    carom_status status = crs_read_file(batch->table_label, &content);
    if (status == CAROM_OK) {
        status = crs_decode_text(content.bytes, content.length, &sheet.text);
    }
    if (status == CAROM_OK) {
        status = read_text(&sheet);
        crs_close_rows(&sheet.rows);
    }
    free(sheet.text.storage.bytes);
    free(content.bytes);
    return status;
}
