/* A table of shots, which is checked as a whole and then read a few rows at a time. */
#include "scene/json/angle.h"
#include "scene/table/sheet.h"

#include <stdlib.h>
#include <string.h>

enum {
    COLUMN_SPEED,
    COLUMN_AIM,
    COLUMN_ELEVATION,
    COLUMN_SIDE,
    COLUMN_TOP,
    COLUMN_COUNT
};

#define ANGLE_SPELLINGS(word) word, word "deg", word "degrees", word "\xc2\xb0", word "rad", word "radians"

static const column columns[COLUMN_COUNT] = {
    [COLUMN_SPEED] = {"speed", .spellings = {"speed", "cuespeed"}},
    [COLUMN_AIM] = {"aim_deg", .spellings = {ANGLE_SPELLINGS("aim")}},
    [COLUMN_ELEVATION] = {"elevation_deg", .spellings = {ANGLE_SPELLINGS("elevation")}},
    [COLUMN_SIDE] = {"side", .spellings = {"side"}},
    [COLUMN_TOP] = {"top", .spellings = {"top"}},
};

static const sheet_layout layout = {"shot", "speed,aim_deg,elevation_deg,side,top", columns, COLUMN_COUNT,
                                    COLUMN_COUNT};

struct carom_shot_table {
    sheet rows;
    char *path;
    bool is_metric;                 /* the world has a preset, whose measures are in metres */
    angle_unit units[COLUMN_COUNT]; /* of the two angles */
    size_t count;
};

static bool is_angle(size_t which)
{
    return which == COLUMN_AIM || which == COLUMN_ELEVATION;
}

/* Of the header, or of the row below it. */
static carom_status take_units(carom_shot_table *table)
{
    const size_t line = table->rows.rows.line;
    for (size_t which = 0; which < COLUMN_COUNT; which++) {
        const char *cell = crs_sheet_cell(&table->rows, which);
        const char *length = crs_length_unit(cell, line == table->rows.header.line);
        angle_unit unit = is_angle(which) ? crs_angle_unit(cell) : ANGLE_UNSTATED;
        if (unit != ANGLE_UNSTATED && table->units[which] != ANGLE_UNSTATED && unit != table->units[which]) {
            return FAIL(CAROM_BAD_DATA, "line %zu: the unit \"%s\" is not the one in the name of its column", line,
                        crs_excerpt(cell).text);
        }
        table->units[which] = unit == ANGLE_UNSTATED ? table->units[which] : unit;
        if (length && which >= COLUMN_SIDE) {
            return FAIL(CAROM_BAD_DATA, "line %zu: %s is measured in %s; give it in radii of the ball", line,
                        columns[which].name, length);
        }
        bool is_hourly = strstr(cell, "mph") || strstr(cell, "kph") || strstr(cell, "/h");
        if (which == COLUMN_SPEED && table->is_metric && (is_hourly || (length && strcmp(length, "m") != 0))) {
            return FAIL(CAROM_BAD_DATA, "line %zu: \"%s\" is not in m/s, as the table is; nothing is converted", line,
                        crs_excerpt(cell).text);
        }
    }
    return CAROM_OK;
}

static carom_status read_angle(carom_shot_table *table, size_t which, double *angle)
{
    if (table->rows.header.cells[which] == NO_CELL) {
        return CAROM_OK;
    }
    if (table->units[which] == ANGLE_UNSTATED) {
        const char *word = columns[which].spellings[0];
        return FAIL(CAROM_BAD_DATA, "line %zu: the column %s may hold degrees or radians; name it %s_deg or %s_rad",
                    table->rows.header.line, word, word, word);
    }
    CHECK(crs_sheet_number(&table->rows, which, angle));
    if (table->units[which] == ANGLE_RADIANS) {
        return CAROM_OK;
    }
    bool fits = which == COLUMN_AIM || (*angle >= 0 && *angle <= 90);
    *angle = crs_radians(*angle);
    return fits ? CAROM_OK : crs_refuse_cell(&table->rows, which, "from 0 to 90");
}

static carom_status next_strike(carom_shot_table *table, carom_strike *strike, bool *found)
{
    row_kind kind = ROW_UNITS;
    while (kind == ROW_UNITS) {
        CHECK(crs_next_sheet_row(&table->rows, &kind));
        CHECK(kind == ROW_UNITS ? take_units(table) : CAROM_OK);
    }
    *found = kind == ROW_ITEM;
    if (!*found) {
        return CAROM_OK;
    }
    *strike = carom_strike_defaults();
    CHECK(crs_sheet_number(&table->rows, COLUMN_SPEED, &strike->speed));
    CHECK(read_angle(table, COLUMN_AIM, &strike->aim));
    CHECK(read_angle(table, COLUMN_ELEVATION, &strike->elevation));
    CHECK(crs_sheet_number(&table->rows, COLUMN_SIDE, &strike->side));
    return crs_sheet_number(&table->rows, COLUMN_TOP, &strike->top);
}

static carom_status check_rows(carom_shot_table *table, const carom_world *world)
{
    CHECK(crs_open_sheet(&table->rows));
    CHECK(take_units(table));
    for (bool found = true; found; table->count += found) {
        carom_strike strike;
        CHECK(next_strike(table, &strike, &found));
        if (found && carom_check_strike(world, &strike) != CAROM_OK) {
            return FAIL(CAROM_BAD_DATA, "line %zu: %s", table->rows.rows.line, carom_error_message());
        }
    }
    CHECK(table->count > 0 ? CAROM_OK : crs_warn_of_sheet(&table->rows, "has no shots below its header"));
    return crs_rewind_sheet(&table->rows);
}

carom_status carom_open_shot_table(const char *path, const carom_world *world, carom_shot_table **table)
{
    if (table) {
        *table = NULL;
    }
    if (!path || !table) {
        return FAIL(CAROM_INVALID, "%s must not be NULL", path ? "table" : "path");
    }
    carom_table_def cloth;
    CHECK(carom_get_table(world, &cloth));
    carom_shot_table *opened = calloc(1, sizeof *opened);
    if (!opened) {
        return OUT_OF_MEMORY();
    }
    opened->path = crs_copy_text(path);
    opened->rows = (sheet){.layout = &layout, .path = opened->path, .info = crs_create_info()};
    opened->is_metric = cloth.preset != CAROM_TABLE_CUSTOM;
    carom_status status = opened->path && opened->rows.info ? check_rows(opened, world) : OUT_OF_MEMORY();
    if (status != CAROM_OK) {
        carom_close_shot_table(opened);
        return crs_label(path, status);
    }
    *table = opened;
    return CAROM_OK;
}

void carom_close_shot_table(carom_shot_table *table)
{
    if (table) {
        crs_close_sheet(&table->rows);
        carom_destroy_scene_info(table->rows.info ? &table->rows.info->shown : NULL);
        free(table->path);
        free(table);
    }
}

size_t carom_shot_table_count(const carom_shot_table *table)
{
    return table ? table->count : 0;
}

const char *carom_shot_table_warning(const carom_shot_table *table, size_t index)
{
    const carom_scene_info *info = table ? &table->rows.info->shown : NULL;
    return info && index < info->warning_count ? info->warnings[index] : NULL;
}

carom_status carom_read_shots_sized(carom_shot_table *table, carom_strike *strikes, size_t capacity, size_t *count,
                                    size_t size)
{
    if (!table || !count || (!strikes && capacity > 0) || size <= sizeof size) {
        return FAIL(CAROM_INVALID, "table, strikes and count must not be NULL, and size must be that of a strike");
    }
    bool found = true;
    for (*count = 0; found && *count < capacity; *count += found) {
        carom_strike strike;
        CHECK(crs_label(table->path, next_strike(table, &strike, &found)));
        if (found) {
            carom_strike *theirs = (void *)((char *)strikes + *count * size);
            carom_strike_defaults_sized(theirs, size);
            strike.size = size;
            memcpy(theirs, &strike, size < sizeof strike ? size : sizeof strike);
        }
    }
    return CAROM_OK;
}
