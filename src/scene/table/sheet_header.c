#include "scene/table/sheet_header.h"

#include "scene/common/failure.h"
#include "scene/common/nearest.h"

#include <string.h>

enum {
    MAX_TITLE_LINES = 1000,
    MOST_NAMED = 8
};

static const char *const length_units[] = {"nm", "um", "\xc2\xb5m", "\xce\xbcm", "mm", "cm", "dm",
                                           "m",  "km", "in",        "ft",        "px", NULL};
static const char *const other_units[] = {"kg", "g", "ms", "mps", "s", "rad", NULL};
/* Columns that are passed over without a word: those of a trace, and row numbers. */
static const char *const bookkeeping[] = {"", "id", "index", "no", "shot", "time", NULL};

typedef struct word {
    char text[48];
} word;

static const char *among(const char *const *words, const char *text, size_t length)
{
    while (*words && (strlen(*words) != length || strncmp(*words, text, length) != 0)) {
        words++;
    }
    return *words;
}

/* Where the unit of "vx (m/s)", "x [mm]", "x / cm" or "radius_mm" starts; the end of the cell if there is none. */
static const char *find_unit(const char *cell)
{
    const char *bracket = strpbrk(cell, "([");
    for (const char *at = cell; *at && (!bracket || at < bracket); at++) {
        size_t length = strcspn(at + 1, " _/");
        bool is_known = among(length_units, at + 1, length) || among(other_units, at + 1, length);
        if (at > cell && strchr(" _/", *at) && is_known && strncmp(at + 1, "in ", 3) != 0) {
            return at + 1;
        }
    }
    return bracket ? bracket : cell + strlen(cell);
}

/* The letters and digits before the unit, in lower case. */
static word simplify(const char *cell)
{
    word result = {""};
    size_t length = 0;
    const char *unit = find_unit(cell);
    for (const char *at = cell; at < unit && length + 1 < sizeof result.text && strncmp(at, " in ", 4) != 0; at++) {
        char letter = crs_lower(*at);
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || (unsigned char)letter >= 0x80) {
            result.text[length++] = letter;
        }
    }
    return result;
}

/* The layout's count for none. */
static size_t column_named(const sheet_layout *layout, const char *cell)
{
    const word name = simplify(cell);
    size_t which = 0;
    while (which < layout->count && !among(layout->columns[which].spellings, name.text, strlen(name.text))) {
        which++;
    }
    return which;
}

const char *crs_length_unit(const char *cell, bool is_header)
{
    const char *unit = is_header ? find_unit(cell) : cell;
    unit += strspn(unit, "([ ");
    return among(length_units, unit, strcspn(unit, ")] _/"));
}

static bool has_word(const char *cell, const char *lower_word)
{
    for (; *cell; cell++) {
        size_t same = 0;
        while (lower_word[same] && crs_lower(cell[same]) == lower_word[same]) {
            same++;
        }
        if (!lower_word[same]) {
            return true;
        }
    }
    return false;
}

angle_unit crs_angle_unit(const char *cell)
{
    if (has_word(cell, "deg") || strstr(cell, "\xc2\xb0")) {
        return ANGLE_DEGREES;
    }
    /* A "Grad" is a degree in German, and a "grad" is not one in English. */
    return has_word(cell, "rad") && !has_word(cell, "grad") ? ANGLE_RADIANS : ANGLE_UNSTATED;
}

static bool is_bare_angle_unit(const char *cell)
{
    return crs_angle_unit(cell) != ANGLE_UNSTATED && !strpbrk(cell, "0123456789");
}

/* A dash is the usual unit of a pure number. */
static bool is_unit(const char *cell)
{
    return crs_length_unit(cell, false) || is_bare_angle_unit(cell) || strcmp(cell, "-") == 0 ||
           strcmp(cell, "[-]") == 0 || strcmp(cell, "(-)") == 0;
}

bool crs_is_row_of_units(const row_reader *rows, const sheet_header *header)
{
    return is_unit(crs_cell(rows, header->cells[0])) && is_unit(crs_cell(rows, header->cells[1]));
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
            size_t which = column_named(layout, crs_cell(&rows, i));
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
    const word name = simplify(cell);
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
        size_t which = column_named(layout, cell);
        if (which == layout->count) {
            const word name = simplify(cell);
            if (!among(bookkeeping, name.text, strlen(name.text))) {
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
