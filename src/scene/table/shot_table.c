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

static const column columns[COLUMN_COUNT] = {
    [COLUMN_SPEED] = {"speed", QUANTITY_SPEED, .spellings = {"speed", "cuespeed"}},
    [COLUMN_AIM] = {"aim_deg", QUANTITY_ANGLE, .spellings = {"aim"}},
    [COLUMN_ELEVATION] = {"elevation_deg", QUANTITY_ANGLE, .spellings = {"elevation"}},
    [COLUMN_SIDE] = {"side", QUANTITY_TIP_OFFSET, .spellings = {"side"}},
    [COLUMN_TOP] = {"top", QUANTITY_TIP_OFFSET, .spellings = {"top"}},
};

static const sheet_layout layout = {"shot", "speed,aim_deg,elevation_deg,side,top", columns, COLUMN_COUNT,
                                    COLUMN_COUNT};

struct carom_shot_table {
    sheet reader;
    char *path;
    size_t count;
};

static carom_status next_strike(carom_shot_table *table, carom_strike *strike, bool *found)
{
    CHECK(crs_next_item(&table->reader, found));
    *strike = carom_strike_defaults();
    double *const places[COLUMN_COUNT] = {&strike->speed, &strike->aim, &strike->elevation, &strike->side,
                                          &strike->top};
    for (size_t which = 0; *found && which < COLUMN_COUNT; which++) {
        CHECK(crs_sheet_number(&table->reader, which, places[which]));
    }
    bool fits = strike->elevation >= 0 && strike->elevation <= crs_radians(90);
    return fits ? CAROM_OK : crs_refuse_cell(&table->reader, COLUMN_ELEVATION, "from 0 to 90 degrees");
}

static carom_status check_rows(carom_shot_table *table, const carom_world *world)
{
    CHECK(crs_open_sheet(&table->reader, world));
    for (bool found = true; found; table->count += found) {
        carom_strike strike;
        CHECK(next_strike(table, &strike, &found));
        if (found && carom_check_strike(world, &strike) != CAROM_OK) {
            return FAIL(CAROM_BAD_DATA, "line %zu: %s", table->reader.rows.line, carom_error_message());
        }
    }
    CHECK(table->count > 0 ? CAROM_OK : crs_warn_of_sheet(&table->reader, "has no shots below its header"));
    return crs_rewind_sheet(&table->reader);
}

carom_status carom_open_shot_table(const char *path, const carom_world *world, carom_shot_table **table)
{
    return carom_open_encoded_shot_table(path, NULL, world, table);
}

carom_status carom_open_encoded_shot_table(const char *path, const char *encoding, const carom_world *world,
                                           carom_shot_table **table)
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
    opened->reader = (sheet){.layout = &layout, .path = opened->path, .encoding = encoding, .info = crs_create_info()};
    carom_status status = opened->path && opened->reader.info ? check_rows(opened, world) : OUT_OF_MEMORY();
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
        crs_close_sheet(&table->reader);
        carom_destroy_scene_info(table->reader.info ? &table->reader.info->shown : NULL);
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
    const carom_scene_info *info = table ? &table->reader.info->shown : NULL;
    return info && index < info->warning_count ? info->warnings[index] : NULL;
}

carom_status carom_read_shots(carom_shot_table *table, carom_strike *strikes, size_t capacity, size_t *count)
{
    if (!table || !count || (!strikes && capacity > 0)) {
        return FAIL(CAROM_INVALID, "table, strikes and count must not be NULL");
    }
    bool found = true;
    for (*count = 0; found && *count < capacity; *count += found) {
        carom_strike strike;
        CHECK(crs_label(table->path, next_strike(table, &strike, &found)));
        if (found) {
            strikes[*count] = strike;
        }
    }
    return CAROM_OK;
}
