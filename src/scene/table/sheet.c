#include "scene/table/sheet.h"

#include "scene/common/failure.h"
#include "scene/common/nearest.h"
#include "scene/table/cell_number.h"
#include "scene/table/sheet_units.h"

#include <math.h>
#include <string.h>

carom_status crs_warn_of_sheet(const sheet *reader, const char *message)
{
    return crs_warn(reader->info, reader->path, message);
}

const char *crs_sheet_cell(const sheet *reader, size_t which)
{
    return crs_cell(&reader->rows, reader->header.cells[which]);
}

static carom_status find_marks_in_use(sheet *reader)
{
    row_reader rows;
    crs_open_rows(&rows, &reader->text, reader->header.separator);
    carom_status status = CAROM_OK;
    while (!crs_stops_reading(status) && rows.at < reader->text.length) {
        status = crs_next_row(&rows);
        for (size_t which = 0;
             status == CAROM_OK && rows.line > reader->last_header_line && which < reader->layout->number_count;
             which++) {
            unsigned marks = crs_cell_number(crs_cell(&rows, reader->header.cells[which]), 0).marks;
            reader->marks_in_use |= marks == MARK_EITHER ? 0 : marks;
        }
    }
    crs_close_rows(&rows);
    reader->knows_marks = true;
    return crs_stops_reading(status) ? status : CAROM_OK;
}

/* For a cell such as "1,234", the other numbers of the table decide, and failing them its separator. */
static carom_status choose_mark(sheet *reader, const char *cell, unsigned *mark)
{
    if (!reader->knows_marks) {
        CHECK(find_marks_in_use(reader));
    }
    *mark = reader->marks_in_use;
    if (*mark == MARK_POINT || *mark == MARK_COMMA) {
        return CAROM_OK;
    }
    /* Commas between the cells come from places where a point marks decimals, and semicolons from the others. */
    const char separator = reader->header.separator;
    *mark = strchr(cell, ',') ? MARK_COMMA : MARK_POINT;
    const char *sign = *mark == MARK_COMMA ? "comma" : "point";
    if (reader->marks_in_use == MARK_EITHER || (*mark == MARK_COMMA && separator != ';')) {
        return FAIL(
            CAROM_BAD_DATA,
            "line %zu: in \"%s\" the %s may mark decimals or thousands; write every number in the style of 1234.5",
            reader->rows.line, cell, sign);
    }
    if (separator == ',' || reader->warned_of_mark) {
        return CAROM_OK;
    }
    char message[MESSAGE_CAPACITY] = "";
    crs_append(message,
               "line %zu: \"%s\" is ambiguous: the %s is taken to mark decimals, not thousands. If it marks thousands, "
               "save the table without such marks; if not, write \"%s0\" there",
               reader->rows.line, cell, sign, cell);
    reader->warned_of_mark = true;
    return crs_warn_of_sheet(reader, message);
}

carom_status crs_refuse_cell(const sheet *reader, size_t which, const char *wanted)
{
    return FAIL(CAROM_BAD_DATA, "line %zu: %s must be %s, not \"%s\"", reader->rows.line,
                reader->layout->columns[which].name, wanted, crs_excerpt(crs_sheet_cell(reader, which)).text);
}

static carom_status accept_empty_cell(sheet *reader, size_t which, double fallback)
{
    if (which < REQUIRED_COLUMNS) {
        return FAIL(CAROM_BAD_DATA, "line %zu: %s is empty", reader->rows.line, reader->layout->columns[which].name);
    }
    if (reader->warned_of_empty_cell || fallback == CAROM_INHERIT) {
        return CAROM_OK;
    }
    char message[MESSAGE_CAPACITY] = "";
    crs_append(message, "line %zu: %s is empty, and is taken as %g; other empty cells get their defaults too",
               reader->rows.line, reader->layout->columns[which].name, fallback);
    reader->warned_of_empty_cell = true;
    return crs_warn_of_sheet(reader, message);
}

carom_status crs_sheet_number(sheet *reader, size_t which, double *result)
{
    const char *cell = crs_sheet_cell(reader, which);
    if (!*cell) {
        return reader->header.cells[which] == NO_CELL ? CAROM_OK : accept_empty_cell(reader, which, *result);
    }
    const unit stated = reader->header.units[which];
    cell_number number = crs_cell_number(cell, stated.power);
    unsigned mark = number.marks;
    if (mark == 0) {
        return crs_refuse_cell(reader, which, "a number");
    }
    if (mark == MARK_EITHER && number.with_point != number.with_comma) {
        CHECK(choose_mark(reader, cell, &mark));
    }
    *result = (mark == MARK_COMMA ? number.with_comma : number.with_point) / stated.divisor * stated.factor;
    return fabs(*result) <= CAROM_MAX_MAGNITUDE ? CAROM_OK : crs_refuse_cell(reader, which, "at most 1e30 in size");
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

static carom_status skip_comments(row_reader *rows)
{
    do {
        CHECK(crs_next_row(rows));
    } while (is_comment(rows));
    return CAROM_OK;
}

carom_status crs_next_item(sheet *reader, bool *found)
{
    row_reader *rows = &reader->rows;
    CHECK(skip_comments(rows));
    *found = crs_cell_count(rows) > 0;
    if (reader->items_read > 0 && is_row_of_totals(rows)) {
        return FAIL(CAROM_BAD_DATA, "line %zu looks like a row of totals, not a %s; remove it or change its label",
                    rows->line, reader->layout->item);
    }
    if (crs_cell_count(rows) > reader->header.width) {
        return FAIL(CAROM_BAD_DATA, "line %zu has %zu cells, but the header on line %zu names %zu%s", rows->line,
                    crs_cell_count(rows), reader->header.line, reader->header.width,
                    reader->header.separator == ',' ? "; with decimal commas, put semicolons between the cells" : "");
    }
    reader->items_read += *found;
    return CAROM_OK;
}

static void go_to_start(sheet *reader)
{
    crs_close_rows(&reader->rows);
    crs_open_rows(&reader->rows, &reader->text, reader->header.separator);
}

static carom_status check_titles(sheet *reader, const carom_world *world)
{
    go_to_start(reader);
    for (;;) {
        /* A title need not be good CSV. */
        carom_status status = crs_next_row(&reader->rows);
        if (crs_stops_reading(status) || reader->rows.line >= reader->header.line ||
            reader->rows.at == reader->text.length) {
            return crs_stops_reading(status) ? status : CAROM_OK;
        }
        CHECK(status == CAROM_OK ? crs_check_title(reader->layout, &reader->rows, world, &reader->header) : CAROM_OK);
    }
}

carom_status crs_open_sheet(sheet *reader, const carom_world *world)
{
    char unknown_columns[MESSAGE_CAPACITY] = "";
    CHECK(crs_open_text(reader->path, reader->encoding, &reader->text));
    CHECK(crs_find_header(&reader->text, reader->layout, &reader->rows, &reader->header, unknown_columns));
    CHECK(*unknown_columns ? crs_warn_of_sheet(reader, unknown_columns) : CAROM_OK);
    CHECK(crs_take_units(reader->layout, &reader->rows, &reader->header));
    reader->last_header_line = reader->header.line;
    CHECK(skip_comments(&reader->rows));
    if (crs_is_row_of_units(reader->layout, &reader->rows, &reader->header)) {
        CHECK(crs_take_units(reader->layout, &reader->rows, &reader->header));
        reader->last_header_line = reader->rows.line;
    }
    CHECK(check_titles(reader, world));
    CHECK(crs_fit_units(reader->layout, world, &reader->header));
    return crs_rewind_sheet(reader);
}

void crs_close_sheet(sheet *reader)
{
    crs_close_rows(&reader->rows);
    crs_close_text(&reader->text);
}

carom_status crs_rewind_sheet(sheet *reader)
{
    go_to_start(reader);
    reader->items_read = 0;
    return crs_skip_to_row(&reader->rows, reader->last_header_line);
}
