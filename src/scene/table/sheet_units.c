#include "scene/table/sheet_units.h"

#include "scene/common/failure.h"
#include "scene/table/cell_number.h"

#include <carom/carom.h>

#include <math.h>
#include <string.h>

static carom_status take_unit(const column *subject, const char *text, size_t length, size_t line, unit *known)
{
    unit stated;
    if (!crs_parse_unit(text, length, subject->measures, &stated)) {
        return FAIL(CAROM_BAD_DATA, "line %zu: %s needs %s, not \"%s\"", line, subject->name,
                    crs_describe_units(subject->measures), crs_excerpt(text + strspn(text, " _,/")).text);
    }
    if (stated.name && known->name && !crs_same_unit(stated, *known)) {
        return FAIL(CAROM_BAD_DATA, "line %zu: the unit \"%s\" is not the one in the name of its column", line,
                    crs_excerpt(text).text);
    }
    *known = stated.name ? stated : *known;
    return CAROM_OK;
}

carom_status crs_take_units(const sheet_layout *layout, const row_reader *rows, sheet_header *header)
{
    for (size_t which = 0; which < layout->number_count; which++) {
        const char *text = crs_cell(rows, header->cells[which]);
        if (rows->line == header->line) {
            /* A name such as "aim_deg (°)" states its unit twice. */
            header->units[which] = NO_UNIT;
            text += header->unit_starts[which];
            size_t length = strcspn(text, UNIT_BRACKETS);
            CHECK(take_unit(&layout->columns[which], text, length, rows->line, &header->units[which]));
            text += length;
        }
        CHECK(take_unit(&layout->columns[which], text, strlen(text), rows->line, &header->units[which]));
    }
    return CAROM_OK;
}

bool crs_is_row_of_units(const sheet_layout *layout, const row_reader *rows, const sheet_header *header)
{
    bool has_unit = false;
    for (size_t which = 0; which < layout->number_count; which++) {
        const char *cell = crs_cell(rows, header->cells[which]);
        quantity measured = layout->columns[which].measures;
        unit stated;
        bool is_unit = *cell && crs_parse_unit(cell, strlen(cell), measured, &stated);
        if (!is_unit && crs_cell_number(cell, 0).marks != 0) {
            return false;
        }
        has_unit = has_unit || (is_unit && strcmp(cell, "1") != 0) || (*cell && strchr(UNIT_BRACKETS, *cell));
    }
    return has_unit;
}

/* A preset is in SI units. So is any cloth or playfield whose gravity is that of the Earth in m/s². */
static bool is_in_si_units(const carom_world *world)
{
    const double earth = 9.81, leeway = 0.2;
    carom_table_def cloth;
    carom_playfield_def playfield;
    if (carom_get_table(world, &cloth) == CAROM_OK) {
        return cloth.preset != CAROM_TABLE_CUSTOM || fabs(cloth.gravity - earth) < leeway;
    }
    return carom_get_playfield(world, &playfield) == CAROM_OK && fabs(playfield.gravity - earth) < leeway;
}

/* The unit that a cell above the header mentions, as in "Positions (mm)", "All in mm" or just "mm". */
static unit unit_in_title(const char *cell, quantity measured)
{
    const char *bracket = strpbrk(cell, UNIT_BRACKETS);
    const char *text = bracket ? bracket : strstr(cell, " in ") ? strstr(cell, " in ") : cell;
    unit mentioned;
    return crs_parse_unit(text, strcspn(text, ")]},;"), measured, &mentioned) ? mentioned : NO_UNIT;
}

carom_status crs_check_title(const sheet_layout *layout, const row_reader *rows, const carom_world *world,
                             const sheet_header *header)
{
    for (size_t which = 0; which < layout->number_count; which++) {
        const column *subject = &layout->columns[which];
        bool matters = header->cells[which] != NO_CELL && !header->units[which].name &&
                       (subject->measures == QUANTITY_SPIN || is_in_si_units(world));
        for (size_t i = 0; matters && i < crs_cell_count(rows); i++) {
            if (!crs_same_unit(unit_in_title(crs_cell(rows, i), subject->measures), NO_UNIT)) {
                return FAIL(CAROM_BAD_DATA,
                            "line %zu: \"%s\" gives a unit above the header; state the unit of %s in its name",
                            rows->line, crs_excerpt(crs_cell(rows, i)).text, subject->name);
            }
        }
    }
    return CAROM_OK;
}

static bool has_length(const column *subject)
{
    return subject->measures == QUANTITY_LENGTH || subject->measures == QUANTITY_SPEED;
}

/* The unit of the positions, which are the required columns of a table of balls. */
static unit unit_of_positions(const sheet_layout *layout, const sheet_header *header)
{
    for (size_t which = 0; which < REQUIRED_COLUMNS; which++) {
        if (layout->columns[which].measures == QUANTITY_LENGTH && header->units[which].name) {
            return header->units[which];
        }
    }
    return NO_UNIT;
}

/* Makes a unit of length or speed convert to the scene's unit of length. Where that is not known, metres or pixels are
 * taken to be it. */
static carom_status fit_length(const column *subject, unit *scene, size_t line, unit *stated)
{
    if (!scene->name && !stated->is_pixels && strcmp(stated->name, "m") != 0) {
        return FAIL(CAROM_BAD_DATA,
                    "line %zu: %s is measured in %s, but nothing says which unit of length the scene is in; give "
                    "plain numbers in that unit, or in a table of balls state the unit of x and y too",
                    line, subject->name, stated->name);
    }
    *scene = scene->name ? *scene : (unit){stated->name, 0, 1, 1, stated->is_pixels};
    if (stated->is_pixels != scene->is_pixels) {
        return FAIL(CAROM_BAD_DATA, "line %zu: %s is measured in %s, a unit that cannot be converted to %s", line,
                    subject->name, stated->name, scene->name);
    }
    stated->power -= scene->power;
    stated->divisor /= scene->divisor;
    stated->factor /= scene->factor;
    return CAROM_OK;
}

carom_status crs_fit_units(const sheet_layout *layout, const carom_world *world, sheet_header *header)
{
    const unit metres = {"m", 0, 1, 1, false};
    const unit positions = unit_of_positions(layout, header);
    unit scene = is_in_si_units(world) ? metres : positions;
    for (size_t which = 0; which < layout->number_count; which++) {
        const column *subject = &layout->columns[which];
        unit *stated = &header->units[which];
        if (header->cells[which] == NO_CELL) {
            continue;
        }
        if (has_length(subject) && stated->name) {
            CHECK(fit_length(subject, &scene, header->line, stated));
        } else if (has_length(subject) && positions.name && !crs_same_unit(positions, scene)) {
            return FAIL(CAROM_BAD_DATA, "line %zu: the scene is in m and the positions are in %s; state the unit of %s",
                        header->line, positions.name, subject->name);
        } else if (subject->measures == QUANTITY_MASS && scene.name && !crs_same_unit(scene, metres)) {
            /* The scene is in the table's own system of units, such as centimetres and grams. */
            *stated = NO_UNIT;
        } else if (subject->measures == QUANTITY_ANGLE && !stated->name) {
            const char *word = subject->spellings[0];
            return FAIL(CAROM_BAD_DATA, "line %zu: the column %s may hold degrees or radians; name it %s_deg or %s_rad",
                        header->line, word, word, word);
        }
    }
    return CAROM_OK;
}
