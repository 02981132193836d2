#include "scene/table/sheet_header.h"

#include "scene/common/failure.h"
#include "scene/common/nearest.h"

#include <string.h>

enum {
    MAX_TITLE_LINES = 1000,
    MOST_NAMED = 8
};

/* Columns that are passed over without a word: row numbers. */
static const char *const bookkeeping[] = {"", "id", "index", "no", "shot", NULL};

typedef struct word {
    char text[48];
} word;

static bool is_among(const char *const *words, const char *text)
{
    while (*words && strcmp(*words, text) != 0) {
        words++;
    }
    return *words != NULL;
}

static bool is_letter_or_digit(char letter)
{
    return (crs_lower(letter) >= 'a' && crs_lower(letter) <= 'z') || (letter >= '0' && letter <= '9');
}

/* The letters and digits among the first `length` bytes, in lower case. */
static word simplify(const char *cell, size_t length)
{
    word result = {""};
    for (size_t i = 0, used = 0; i < length && used + 1 < sizeof result.text; i++) {
        if (is_letter_or_digit(cell[i]) || (unsigned char)cell[i] >= 0x80) {
            result.text[used++] = crs_lower(cell[i]);
        }
    }
    return result;
}

/* True if `rest`, which follows a column's name in the header, stands where a unit does. In "x (ell)", "x / ell" and
 * "x in ell" anything counts, and will be refused by name. In "x_mm" and "radiusMm" only a known unit does, since
 * "x_error" is another column. */
static bool is_place_of_unit(const char *rest, quantity measured, size_t name_length)
{
    size_t length = strcspn(rest, UNIT_BRACKETS);
    unit stated;
    bool has_in = strncmp(rest, " in ", 4) == 0 || strncmp(rest, " In ", 4) == 0 || strncmp(rest, " IN ", 4) == 0;
    if (has_in || strncmp(rest, " /", 2) == 0 || !*simplify(rest, length).text) {
        return true;
    }
    /* "mg" is not the column m in grams. */
    return (name_length > 2 || !is_letter_or_digit(*rest)) &&
           crs_parse_unit(rest + (*rest == '-'), length - (*rest == '-'), measured, &stated);
}

/* The column that a cell of the header names, or the layout's count for none. `name_length` gets the bytes before the
 * unit. */
static size_t column_named(const sheet_layout *layout, const char *cell, size_t *name_length)
{
    size_t longest = strcspn(cell, UNIT_BRACKETS);
    for (size_t length = longest < sizeof(word) ? longest : sizeof(word); length > 0; length--) {
        const word name = simplify(cell, length);
        for (size_t which = 0; is_letter_or_digit(cell[length - 1]) && which < layout->count; which++) {
            const column *known = &layout->columns[which];
            if (is_among(known->spellings, name.text) && is_place_of_unit(cell + length, known->measures, length)) {
                *name_length = length;
                return which;
            }
        }
    }
    return layout->count;
}

/* The best guess so far at the header: a row with the required columns, or failing that, the row with the most known
 * names. */
typedef struct candidate {
    char separator;
    size_t line, known;
    bool has[REQUIRED_COLUMNS];
} candidate;

static bool is_header(const candidate *row)
{
    return row->has[0] && row->has[1];
}

static carom_status search_with(const source_text *text, const sheet_layout *layout, char separator, candidate *best)
{
    row_reader rows;
    crs_open_rows(&rows, text, separator);
    carom_status status = CAROM_OK;
    while (!crs_stops_reading(status) && rows.at < text->length &&
           rows.lines_read < (is_header(best) ? best->line : MAX_TITLE_LINES)) {
        /* A title need not be good CSV. */
        status = crs_next_row(&rows);
        candidate row = {.separator = separator, .line = rows.line};
        for (size_t i = 0; status == CAROM_OK && i < crs_cell_count(&rows); i++) {
            size_t name_length = 0;
            size_t which = column_named(layout, crs_cell(&rows, i), &name_length);
            row.known += which < layout->count;
            if (which < REQUIRED_COLUMNS) {
                row.has[which] = true;
            }
        }
        if (is_header(&row) == is_header(best) ? row.known > best->known : is_header(&row)) {
            *best = row;
        }
    }
    crs_close_rows(&rows);
    return crs_stops_reading(status) ? status : CAROM_OK;
}

static carom_status search(const source_text *text, const sheet_layout *layout, candidate *best)
{
    /* Excel's way to name another separator is a first line such as "sep=|". */
    char separators[] = ",;\t\0";
    if (text->length > 4 && memcmp(text->bytes, "sep=", 4) == 0) {
        separators[3] = text->bytes[4];
    }
    for (const char *separator = separators; *separator; separator++) {
        CHECK(search_with(text, layout, *separator, best));
    }
    if ((best->known >= 2 || best->has[0] || best->has[1]) && !is_header(best)) {
        const char *first = layout->columns[best->has[0]].name;
        bool lacks_both = !best->has[0] && !best->has[1];
        return FAIL(CAROM_BAD_DATA, "line %zu: the column names must include %s%s%s", best->line, first,
                    lacks_both ? " and " : "", lacks_both ? layout->columns[1].name : "");
    }
    return is_header(best) ? CAROM_OK
                           : FAIL(CAROM_BAD_DATA,
                                  "%s: a table needs a row of column names such as %s, "
                                  "with commas, semicolons or tabs between them",
                                  text->length > 0 ? "has no header" : "is empty", layout->example);
}

static void describe_unknown(const sheet_layout *layout, const char *cell, size_t count, char *warning)
{
    const word name = simplify(cell, strcspn(cell, UNIT_BRACKETS));
    nearest_word nearest = {.word = name.text};
    for (size_t which = 0; which < layout->count; which++) {
        crs_offer(&nearest, layout->columns[which].spellings[0]);
        crs_offer(&nearest, layout->columns[which].name);
    }
    if (count <= MOST_NAMED) {
        crs_append(warning, "%s\"%s\"", count == 1 ? "ignoring the unknown column " : ", and ", crs_excerpt(cell).text);
    }
    if (count <= MOST_NAMED && crs_is_near(&nearest) && strlen(name.text) > 2) {
        crs_append(warning, " (did you mean \"%s\"?)", nearest.best);
    }
    crs_append(warning, "%s", count == MOST_NAMED + 1 ? ", and more" : "");
}

static carom_status assign_columns(const sheet_layout *layout, const row_reader *rows, sheet_header *header,
                                   char *warning)
{
    size_t unknown = 0;
    for (size_t which = 0; which < layout->count; which++) {
        header->cells[which] = NO_CELL;
    }
    for (size_t i = 0; i < header->width; i++) {
        const char *cell = crs_cell(rows, i);
        size_t name_length = 0;
        size_t which = column_named(layout, cell, &name_length);
        if (which == layout->count) {
            const word name = simplify(cell, strcspn(cell, UNIT_BRACKETS));
            if (!is_among(bookkeeping, name.text)) {
                describe_unknown(layout, cell, ++unknown, warning);
            }
            continue;
        }
        bool is_replaced = which + 1 < layout->count && layout->columns[which + 1].replaces_previous;
        size_t rival = is_replaced ? which + 1 : which - layout->columns[which].replaces_previous;
        size_t earlier = header->cells[which] != NO_CELL ? header->cells[which] : header->cells[rival];
        if (earlier != NO_CELL) {
            return FAIL(CAROM_BAD_DATA, "line %zu: the columns \"%s\" and \"%s\" give the same thing; keep one",
                        header->line, crs_excerpt(crs_cell(rows, earlier)).text, crs_excerpt(cell).text);
        }
        header->cells[which] = i;
        header->unit_starts[which] = name_length;
    }
    return CAROM_OK;
}

carom_status crs_find_header(const source_text *text, const sheet_layout *layout, row_reader *rows,
                             sheet_header *header, char *warning)
{
    candidate best = {.separator = ','};
    carom_status status = search(text, layout, &best);
    crs_open_rows(rows, text, best.separator);
    CHECK(status);
    CHECK(crs_skip_to_row(rows, best.line));
    *header = (sheet_header){.separator = best.separator, .line = best.line, .width = crs_cell_count(rows)};
    return assign_columns(layout, rows, header, warning);
}
