#include "scene/table/rows.h"

#include "scene/common/failure.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_ROW_BYTES = 1 << 20,
    WINDOW_BYTES = 2 * MAX_ROW_BYTES
};

static void start_parser(row_reader *rows)
{
    /* Without the strict options, a stray quote would silently swallow the rows after it. */
    csv_init(&rows->parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&rows->parser, (unsigned char)rows->separator);
    csv_set_blk_size(&rows->parser, 4096);
}

void crs_open_rows(row_reader *rows, const source_text *text, char separator)
{
    *rows = (row_reader){.text = text, .separator = separator};
    start_parser(rows);
}

void crs_close_rows(row_reader *rows)
{
    csv_free(&rows->parser);
    free(rows->window.bytes);
    free(rows->cells.bytes);
    free(rows->starts.bytes);
}

/* The bytes of the space, no-break space or zero-width space at `text`, of which `available` may be read; or 0. */
static size_t space_length(const char *text, size_t available)
{
    static const char *const wide[] = {"\xc2\xa0", "\xe2\x80\xaf", "\xe2\x80\x8b", "\xef\xbb\xbf"};
    if (available == 0 || (unsigned char)*text < 0x80) {
        return available > 0 && (*text == ' ' || *text == '\t' || *text == '\r' || *text == '\n');
    }
    for (size_t i = 0; i < sizeof wide / sizeof *wide; i++) {
        if (strlen(wide[i]) <= available && memcmp(text, wide[i], strlen(wide[i])) == 0) {
            return strlen(wide[i]);
        }
    }
    return 0;
}

static void on_cell(void *data, size_t size, void *context)
{
    row_reader *rows = context;
    const char *text = data;
    size_t first = size;
    size_t end = 0;
    for (size_t at = 0; at < size;) {
        size_t space = space_length(text + at, size - at);
        if (space == 0) {
            first = first < at ? first : at;
            end = at + 1;
        }
        at += space > 0 ? space : 1;
    }
    size_t start = rows->cells.length;
    if (rows->status == CAROM_OK &&
        (crs_push(&rows->cells, end > 0 ? text + first : "", end > 0 ? end - first : 0) != CAROM_OK ||
         crs_push(&rows->cells, "", 1) != CAROM_OK || crs_push(&rows->starts, &start, sizeof start) != CAROM_OK)) {
        rows->status = CAROM_NO_MEMORY;
    }
}

static void on_row(int terminator, void *context)
{
    row_reader *rows = context;
    (void)terminator;
    rows->complete = true;
    while (crs_cell_count(rows) > 0 && !*crs_cell(rows, crs_cell_count(rows) - 1)) {
        rows->starts.length -= sizeof(size_t);
    }
}

/* The text from the present place on: all of it, or more than a row may have. */
static carom_status look_ahead(row_reader *rows, const char **start, size_t *length)
{
    size_t rest = rows->text->length - rows->at;
    if (!rows->text->file) {
        *start = rows->text->bytes + rows->at;
        *length = rest;
        return CAROM_OK;
    }
    size_t held = rows->window_start + rows->window.length - rows->at;
    if (held < rest && held <= MAX_ROW_BYTES) {
        rows->window_start = rows->at;
        held = rest < WINDOW_BYTES ? rest : WINDOW_BYTES;
        CHECK(crs_fetch_text(rows->text, rows->at, held, &rows->window));
    }
    *start = rows->window.bytes + (rows->at - rows->window_start);
    *length = held;
    return CAROM_OK;
}

/* libcsv does not count lines, so it is fed one at a time. */
static size_t line_length(const char *start, size_t rest)
{
    size_t length = 0;
    while (length < rest && start[length] != '\n' && start[length] != '\r') {
        length++;
    }
    bool is_crlf = length + 1 < rest && start[length] == '\r' && start[length + 1] == '\n';
    return length + (length < rest) + is_crlf;
}

static carom_status parser_failure(row_reader *rows, const char *cause)
{
    bool is_memory = csv_error(&rows->parser) == CSV_ENOMEM;
    csv_free(&rows->parser);
    start_parser(rows);
    return is_memory ? OUT_OF_MEMORY() : FAIL(CAROM_BAD_DATA, "line %zu: %s", rows->line, cause);
}

static carom_status read_row(row_reader *rows)
{
    const size_t start = rows->at;
    rows->line = rows->lines_read + 1;
    rows->cells.length = rows->starts.length = 0;
    rows->complete = false;
    for (bool quoted = false; !rows->complete && (rows->at == start || quoted || rows->at == rows->text->length);) {
        if (rows->at == rows->text->length) {
            bool closed = csv_fini(&rows->parser, on_cell, on_row, rows) == 0;
            return closed ? rows->status : parser_failure(rows, "a quote is never closed");
        }
        const char *line = NULL;
        size_t length = 0;
        CHECK(look_ahead(rows, &line, &length));
        length = line_length(line, length);
        rows->at += length;
        rows->lines_read++;
        if (rows->at - start > MAX_ROW_BYTES) {
            return parser_failure(rows, "the row is longer than the limit of 1 MiB; is a quote never closed?");
        }
        if (csv_parse(&rows->parser, line, length, on_cell, on_row, rows) != length) {
            return parser_failure(rows,
                                  "a quote is out of place; put the whole cell in quotes, and double those in it");
        }
        /* A line that ends no row is blank, unless a quote has been opened. */
        quoted = quoted || memchr(line, '"', length);
    }
    return rows->status;
}

carom_status crs_next_row(row_reader *rows)
{
    do {
        CHECK(read_row(rows));
    } while (crs_cell_count(rows) == 0 && rows->at < rows->text->length);
    return CAROM_OK;
}

carom_status crs_skip_to_row(row_reader *rows, size_t line)
{
    while (rows->line < line && rows->at < rows->text->length) {
        carom_status status = crs_next_row(rows);
        CHECK(crs_stops_reading(status) ? status : CAROM_OK);
    }
    return CAROM_OK;
}

size_t crs_cell_count(const row_reader *rows)
{
    return rows->starts.length / sizeof(size_t);
}

const char *crs_cell(const row_reader *rows, size_t index)
{
    const size_t *starts = (const size_t *)(const void *)rows->starts.bytes;
    return index < crs_cell_count(rows) ? rows->cells.bytes + starts[index] : "";
}
