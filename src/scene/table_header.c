#include "scene/table_header.h"

#include "scene/failure.h"
#include "scene/nearest.h"

#include <string.h>

enum {
    MAX_TITLE_LINES = 1000,
    MAX_SPELLINGS = 8,
    MOST_NAMED = 8
};

/* As simplify() leaves them. */
static const char *const spellings[COLUMN_COUNT][MAX_SPELLINGS] = {
    [COLUMN_X] = {"x", "x0", "posx", "positionx", "xpos", "xposition"},
    [COLUMN_Y] = {"y", "y0", "posy", "positiony", "ypos", "yposition"},
    [COLUMN_VX] = {"vx", "vx0", "v0x", "velx", "velocityx", "xvel", "xvelocity"},
    [COLUMN_VY] = {"vy", "vy0", "v0y", "vely", "velocityy", "yvel", "yvelocity"},
    [COLUMN_RADIUS] = {"radius", "r"},
    [COLUMN_DIAMETER] = {"diameter"},
    [COLUMN_MASS] = {"mass", "m"},
    [COLUMN_SPIN] = {"spin"},
    [COLUMN_RESTITUTION] = {"restitution"},
    [COLUMN_FRICTION] = {"friction"},
    [COLUMN_NAME] = {"name"},
    [COLUMN_COLOR] = {"color", "colour"},
};

static const char *const length_units[] = {"nm", "um", "\xc2\xb5m", "\xce\xbcm", "mm", "cm", "dm",
                                           "m",  "km", "in",        "ft",        "px", NULL};
static const char *const other_units[] = {"kg", "g", "ms", "mps", "s", "rad", NULL};
/* Columns that are passed over without a word: those of a trace, and row numbers. */
static const char *const bookkeeping[] = {"", "id", "index", "no", "time", NULL};

typedef struct word {
    char text[48];
} word;

const char *crs_column_name(column which)
{
    return spellings[which][0];
}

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

/* COLUMN_COUNT for none. */
static column column_named(const char *cell)
{
    const word name = simplify(cell);
    column which = COLUMN_X;
    while (which < COLUMN_COUNT && !among(spellings[which], name.text, strlen(name.text))) {
        which++;
    }
    return which;
}

static const char *length_unit(const char *cell, bool is_header)
{
    const char *unit = is_header ? find_unit(cell) : cell;
    unit += strspn(unit, "([ ");
    return among(length_units, unit, strcspn(unit, ")] _/"));
}

/* A dash is the usual unit of a pure number. */
static bool is_unit(const char *cell)
{
    return length_unit(cell, false) || strcmp(cell, "-") == 0 || strcmp(cell, "[-]") == 0 || strcmp(cell, "(-)") == 0;
}

bool crs_is_row_of_units(const row_reader *rows, const table_header *header)
{
    return is_unit(crs_cell(rows, header->cells[COLUMN_X])) && is_unit(crs_cell(rows, header->cells[COLUMN_Y]));
}

carom_status crs_check_units(const row_reader *rows, const table_header *header)
{
    const char *first_unit = NULL;
    column first = COLUMN_X;
    for (column which = COLUMN_X; which <= COLUMN_DIAMETER; which++) {
        const char *unit = length_unit(crs_cell(rows, header->cells[which]), rows->line == header->line);
        if (unit && first_unit && unit != first_unit) {
            return FAIL(CAROM_BAD_DATA,
                        "line %zu: %s is measured in %s but %s in %s; nothing is converted, so use one unit of length",
                        rows->line, crs_column_name(first), first_unit, crs_column_name(which), unit);
        }
        if (!first_unit) {
            first_unit = unit;
            first = which;
        }
    }
    return CAROM_OK;
}

/* The best guess so far at the header: a row with x and y, or failing that, the row with the most known names. */
typedef struct candidate {
    char separator;
    size_t line, known;
    bool has_x, has_y;
} candidate;

static bool is_header(const candidate *row)
{
    return row->has_x && row->has_y;
}

static carom_status search_with(const source_text *text, char separator, candidate *best)
{
    row_reader rows;
    crs_open_rows(&rows, text, separator);
    carom_status status = CAROM_OK;
    while (status != CAROM_NO_MEMORY && rows.at < text->length &&
           rows.lines_read < (is_header(best) ? best->line : MAX_TITLE_LINES)) {
        /* A title need not be good CSV. */
        status = crs_next_row(&rows);
        candidate row = {.separator = separator, .line = rows.line};
        for (size_t i = 0; status == CAROM_OK && i < crs_cell_count(&rows); i++) {
            column which = column_named(crs_cell(&rows, i));
            row.known += which < COLUMN_COUNT;
            row.has_x = row.has_x || which == COLUMN_X;
            row.has_y = row.has_y || which == COLUMN_Y;
        }
        if (is_header(&row) == is_header(best) ? row.known > best->known : is_header(&row)) {
            *best = row;
        }
    }
    crs_close_rows(&rows);
    return status == CAROM_NO_MEMORY ? status : CAROM_OK;
}

static carom_status search(const source_text *text, candidate *best)
{
    /* Excel's way to name another separator is a first line such as "sep=|". */
    char separators[] = ",;\t\0";
    if (text->length > 4 && memcmp(text->bytes, "sep=", 4) == 0) {
        separators[3] = text->bytes[4];
    }
    for (const char *separator = separators; *separator; separator++) {
        CHECK(search_with(text, *separator, best));
    }
    if (best->known >= 2 && !is_header(best)) {
        return FAIL(CAROM_BAD_DATA, "line %zu: the column names must include %s", best->line,
                    best->has_x   ? "y"
                    : best->has_y ? "x"
                                  : "x and y");
    }
    return is_header(best) ? CAROM_OK
                           : FAIL(CAROM_BAD_DATA,
                                  "%s: a table needs a row of column names such as x,y,vx,vy,radius,mass, "
                                  "with commas, semicolons or tabs between them",
                                  text->length > 0 ? "has no header" : "is empty");
}

static void describe_unknown(const char *cell, size_t count, char *warning)
{
    const word name = simplify(cell);
    nearest_word nearest = {.word = name.text};
    for (column which = COLUMN_X; which < COLUMN_COUNT; which++) {
        crs_offer(&nearest, crs_column_name(which));
    }
    if (count <= MOST_NAMED) {
        crs_append(warning, "%s\"%s\"", count == 1 ? "ignoring the unknown column " : ", and ", crs_excerpt(cell).text);
    }
    if (count <= MOST_NAMED && crs_is_near(&nearest) && strlen(name.text) > 2) {
        crs_append(warning, " (did you mean \"%s\"?)", nearest.best);
    }
    crs_append(warning, "%s", count == MOST_NAMED + 1 ? ", and more" : "");
}

static carom_status assign_columns(const row_reader *rows, table_header *header, char *warning)
{
    size_t unknown = 0;
    for (column which = COLUMN_X; which < COLUMN_COUNT; which++) {
        header->cells[which] = NO_CELL;
    }
    for (size_t i = 0; i < header->width; i++) {
        const char *cell = crs_cell(rows, i);
        column which = column_named(cell);
        if (which == COLUMN_COUNT) {
            const word name = simplify(cell);
            if (!among(bookkeeping, name.text, strlen(name.text))) {
                describe_unknown(cell, ++unknown, warning);
            }
            continue;
        }
        column rival = which == COLUMN_RADIUS ? COLUMN_DIAMETER : which == COLUMN_DIAMETER ? COLUMN_RADIUS : which;
        size_t earlier = header->cells[which] != NO_CELL ? header->cells[which] : header->cells[rival];
        if (earlier != NO_CELL) {
            return FAIL(CAROM_BAD_DATA, "line %zu: the columns \"%s\" and \"%s\" give the same thing; keep one",
                        header->line, crs_excerpt(crs_cell(rows, earlier)).text, crs_excerpt(cell).text);
        }
        header->cells[which] = i;
    }
    return crs_check_units(rows, header);
}

carom_status crs_find_header(const source_text *text, row_reader *rows, table_header *header, char *warning)
{
    candidate best = {.separator = ','};
    carom_status status = search(text, &best);
    crs_open_rows(rows, text, best.separator);
    CHECK(status);
    while (rows->line < best.line) {
        status = crs_next_row(rows);
        CHECK(status == CAROM_NO_MEMORY ? status : CAROM_OK);
    }
    *header = (table_header){.separator = best.separator, .line = best.line, .width = crs_cell_count(rows)};
    return assign_columns(rows, header, warning);
}
