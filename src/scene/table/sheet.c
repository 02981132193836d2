#include "scene/table/sheet.h"

#include "scene/common/failure.h"
#include "scene/common/nearest.h"
#include "scene/table/cell_number.h"
#include "scene/table/sheet_units.h"

#include <math.h>
#include <string.h>

carom_status crs_warn_of_sheet(const sheet *table, const char *message)
{
    return crs_warn(table->info, table->path, message);
}

const char *crs_sheet_cell(const sheet *table, size_t which)
{
    return crs_cell(&table->rows, table->header.cells[which]);
}

static carom_status find_marks_in_use(sheet *table)
{
    row_reader rows;
    crs_open_rows(&rows, &table->text, table->header.separator);
    carom_status status = CAROM_OK;
    while (!crs_stops_reading(status) && rows.at < table->text.length) {
        status = crs_next_row(&rows);
        for (size_t which = 0;
             status == CAROM_OK && rows.line > table->last_header_line && which < table->layout->number_count;
             which++) {
            unsigned marks = crs_cell_number(crs_cell(&rows, table->header.cells[which]), 0).marks;
            table->marks_in_use |= marks == MARK_EITHER ? 0 : marks;
        }
    }
    crs_close_rows(&rows);
    table->knows_marks = true;
    return crs_stops_reading(status) ? status : CAROM_OK;
}

/* For a cell such as "1,234", the other numbers of the table decide, and failing them its separator. */
static carom_status choose_mark(sheet *table, const char *cell, unsigned *mark)
{
    if (!table->knows_marks) {
        CHECK(find_marks_in_use(table));
    }
    *mark = table->marks_in_use;
    if (*mark == MARK_POINT || *mark == MARK_COMMA) {
        return CAROM_OK;
    }
    /* Commas between the cells come from places where a point marks decimals, and semicolons from the others. */
    const char separator = table->header.separator;
    *mark = strchr(cell, ',') ? MARK_COMMA : MARK_POINT;
    const char *sign = *mark == MARK_COMMA ? "comma" : "point";
    if (table->marks_in_use == MARK_EITHER || (*mark == MARK_COMMA && separator != ';')) {
        return FAIL(
            CAROM_BAD_DATA,
            "line %zu: in \"%s\" the %s may mark decimals or thousands; write every number in the style of 1234.5",
            table->rows.line, cell, sign);
    }
    if (separator == ',' || table->warned_of_mark) {
        return CAROM_OK;
    }
    char message[MESSAGE_CAPACITY] = "";
    crs_append(message,
               "line %zu: \"%s\" is ambiguous: the %s is taken to mark decimals, not thousands. If it marks thousands, "
               "save the table without such marks; if not, write \"%s0\" there",
               table->rows.line, cell, sign, cell);
    table->warned_of_mark = true;
    return crs_warn_of_sheet(table, message);
}

carom_status crs_refuse_cell(const sheet *table, size_t which, const char *wanted)
{
    return FAIL(CAROM_BAD_DATA, "line %zu: %s must be %s, not \"%s\"", table->rows.line,
                table->layout->columns[which].name, wanted, crs_excerpt(crs_sheet_cell(table, which)).text);
}

static carom_status accept_empty_cell(sheet *table, size_t which, double fallback)
{
    if (which < REQUIRED_COLUMNS) {
        return FAIL(CAROM_BAD_DATA, "line %zu: %s is empty", table->rows.line, table->layout->columns[which].name);
    }
    if (table->warned_of_empty_cell || fallback == CAROM_INHERIT) {
        return CAROM_OK;
    }
    char message[MESSAGE_CAPACITY] = "";
    crs_append(message, "line %zu: %s is empty, and is taken as %g; other empty cells get their defaults too",
               table->rows.line, table->layout->columns[which].name, fallback);
    table->warned_of_empty_cell = true;
    return crs_warn_of_sheet(table, message);
}

carom_status crs_sheet_number(sheet *table, size_t which, double *result)
{
    const char *cell = crs_sheet_cell(table, which);
    if (!*cell) {
        return table->header.cells[which] == NO_CELL ? CAROM_OK : accept_empty_cell(table, which, *result);
    }
    const unit stated = table->header.units[which];
    cell_number number = crs_cell_number(cell, stated.power);
    unsigned mark = number.marks;
    if (mark == 0) {
        return crs_refuse_cell(table, which, "a number");
    }
    if (mark == MARK_EITHER && number.with_point != number.with_comma) {
        CHECK(choose_mark(table, cell, &mark));
    }
    *result = (mark == MARK_COMMA ? number.with_comma : number.with_point) / stated.divisor * stated.factor;
    return fabs(*result) <= CAROM_MAX_MAGNITUDE ? CAROM_OK : crs_refuse_cell(table, which, "at most 1e30 in size");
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

carom_status crs_next_item(sheet *table, bool *found)
{
    row_reader *rows = &table->rows;
    CHECK(skip_comments(rows));
    *found = crs_cell_count(rows) > 0;
    if (table->items_read > 0 && is_row_of_totals(rows)) {
        return FAIL(CAROM_BAD_DATA, "line %zu looks like a row of totals, not a %s; remove it or change its label",
                    rows->line, table->layout->item);
    }
    if (crs_cell_count(rows) > table->header.width) {
        return FAIL(CAROM_BAD_DATA, "line %zu has %zu cells, but the header on line %zu names %zu%s", rows->line,
                    crs_cell_count(rows), table->header.line, table->header.width,
                    table->header.separator == ',' ? "; with decimal commas, put semicolons between the cells" : "");
    }
    table->items_read += *found;
    return CAROM_OK;
}

static void go_to_start(sheet *table)
{
    crs_close_rows(&table->rows);
    crs_open_rows(&table->rows, &table->text, table->header.separator);
}

static carom_status check_titles(sheet *table, const carom_world *world)
{
    go_to_start(table);
    for (;;) {
        /* A title need not be good CSV. */
        carom_status status = crs_next_row(&table->rows);
        if (crs_stops_reading(status) || table->rows.line >= table->header.line ||
            table->rows.at == table->text.length) {
            return crs_stops_reading(status) ? status : CAROM_OK;
        }
        CHECK(status == CAROM_OK ? crs_check_title(table->layout, &table->rows, world, &table->header) : CAROM_OK);
    }
}

carom_status crs_open_sheet(sheet *table, const carom_world *world)
{
    char unknown_columns[MESSAGE_CAPACITY] = "";
    CHECK(crs_open_text(table->path, table->encoding, &table->text));
    CHECK(crs_find_header(&table->text, table->layout, &table->rows, &table->header, unknown_columns));
    CHECK(*unknown_columns ? crs_warn_of_sheet(table, unknown_columns) : CAROM_OK);
    CHECK(crs_take_units(table->layout, &table->rows, &table->header));
    table->last_header_line = table->header.line;
    CHECK(skip_comments(&table->rows));
    if (crs_is_row_of_units(table->layout, &table->rows, &table->header)) {
        CHECK(crs_take_units(table->layout, &table->rows, &table->header));
        table->last_header_line = table->rows.line;
    }
    CHECK(check_titles(table, world));
    CHECK(crs_fit_units(table->layout, world, &table->header));
    return crs_rewind_sheet(table);
}

void crs_close_sheet(sheet *table)
{
    crs_close_rows(&table->rows);
    crs_close_text(&table->text);
}

carom_status crs_rewind_sheet(sheet *table)
{
    go_to_start(table);
    table->items_read = 0;
    return crs_skip_to_row(&table->rows, table->last_header_line);
}
