#include "scene/table/ball_table.h"

#include "scene/common/color.h"
#include "scene/json/billiards.h"
#include "scene/table/sheet.h"

enum {
    COLUMN_X,
    COLUMN_Y,
    COLUMN_VX,
    COLUMN_VY,
    COLUMN_RADIUS,
    COLUMN_DIAMETER,
    COLUMN_MASS,
    COLUMN_SPIN,
    COLUMN_RESTITUTION,
    COLUMN_FRICTION,
    COLUMN_NAME, /* those before it hold numbers */
    COLUMN_COLOR,
    COLUMN_COUNT
};

static const column columns[COLUMN_COUNT] = {
    [COLUMN_X] = {"x", .spellings = {"x", "x0", "posx", "positionx", "xpos", "xposition"}},
    [COLUMN_Y] = {"y", .spellings = {"y", "y0", "posy", "positiony", "ypos", "yposition"}},
    [COLUMN_VX] = {"vx", .spellings = {"vx", "vx0", "v0x", "velx", "velocityx", "xvel", "xvelocity"}},
    [COLUMN_VY] = {"vy", .spellings = {"vy", "vy0", "v0y", "vely", "velocityy", "yvel", "yvelocity"}},
    [COLUMN_RADIUS] = {"radius", .spellings = {"radius", "r"}},
    [COLUMN_DIAMETER] = {"diameter", .spellings = {"diameter"}, .replaces_previous = true},
    [COLUMN_MASS] = {"mass", .spellings = {"mass", "m"}},
    [COLUMN_SPIN] = {"spin", .spellings = {"spin"}},
    [COLUMN_RESTITUTION] = {"restitution", .spellings = {"restitution"}},
    [COLUMN_FRICTION] = {"friction", .spellings = {"friction"}},
    [COLUMN_NAME] = {"name", .spellings = {"name"}},
    [COLUMN_COLOR] = {"color", .spellings = {"color", "colour"}},
};

static const sheet_layout layout = {"ball", "x,y,vx,vy,radius,mass", columns, COLUMN_COUNT, COLUMN_NAME};

/* Refuses a header or a row of units that has two different units of length, since nothing is converted. */
static carom_status check_units(const sheet *table)
{
    const char *first_unit = NULL;
    size_t first = COLUMN_X;
    for (size_t which = COLUMN_X; which <= COLUMN_DIAMETER; which++) {
        const char *unit = crs_length_unit(crs_sheet_cell(table, which), table->rows.line == table->header.line);
        if (unit && first_unit && unit != first_unit) {
            return FAIL(CAROM_BAD_DATA,
                        "line %zu: %s is measured in %s but %s in %s; nothing is converted, so use one unit of length",
                        table->rows.line, columns[first].name, first_unit, columns[which].name, unit);
        }
        if (!first_unit) {
            first_unit = unit;
            first = which;
        }
    }
    return CAROM_OK;
}

static carom_status read_ball(sheet *table, carom_ball_def ball, ball_batch *batch)
{
    double diameter = 2 * ball.radius;
    double *const places[COLUMN_NAME] = {
        [COLUMN_X] = &ball.position.x,      [COLUMN_Y] = &ball.position.y,  [COLUMN_VX] = &ball.velocity.x,
        [COLUMN_VY] = &ball.velocity.y,     [COLUMN_RADIUS] = &ball.radius, [COLUMN_DIAMETER] = &diameter,
        [COLUMN_MASS] = &ball.mass,         [COLUMN_SPIN] = &ball.spin.z,   [COLUMN_RESTITUTION] = &ball.restitution,
        [COLUMN_FRICTION] = &ball.friction,
    };
    for (size_t which = COLUMN_X; which < COLUMN_NAME; which++) {
        CHECK(crs_sheet_number(table, which, places[which]));
        bool is_coefficient = which == COLUMN_RESTITUTION || which == COLUMN_FRICTION;
        if (is_coefficient && *crs_sheet_cell(table, which) && *places[which] < 0) {
            return crs_refuse_cell(table, which, "zero or more");
        }
    }
    ball.radius = table->header.cells[COLUMN_DIAMETER] == NO_CELL ? ball.radius : diameter / 2;

    const char *color = crs_sheet_cell(table, COLUMN_COLOR);
    if (*color && !crs_parse_color(color, &ball.color)) {
        return crs_refuse_cell(table, COLUMN_COLOR, COLOR_FORMS);
    }
    const char *name = crs_sheet_cell(table, COLUMN_NAME);
    ball.name = *name ? name : NULL;
    return crs_gather_ball(batch, &ball, table->rows.line);
}

static carom_status read_balls(sheet *table, const carom_world *world, ball_batch *batch)
{
    CHECK(crs_open_sheet(table));
    CHECK(check_units(table));
    const size_t *cells = table->header.cells;
    /* Only names can come out differently. */
    if (table->text.guessed && cells[COLUMN_NAME] != NO_CELL) {
        CHECK(crs_warn_of_sheet(table, GUESSED_ENCODING_WARNING));
    }
    carom_ball_def usual = carom_ball_defaults();
    if (cells[COLUMN_RADIUS] == NO_CELL && cells[COLUMN_DIAMETER] == NO_CELL) {
        carom_fit_ball_to_table(world, &usual);
    }
    for (;;) {
        row_kind kind = ROW_NONE;
        CHECK(crs_next_sheet_row(table, &kind));
        if (kind == ROW_NONE) {
            return table->items_read > 0 ? CAROM_OK : crs_warn_of_sheet(table, "has no balls below its header");
        }
        CHECK(kind == ROW_UNITS ? check_units(table) : read_ball(table, usual, batch));
    }
}

carom_status crs_read_ball_table(ball_batch *batch, const carom_world *world, scene_info *info)
{
    sheet table = {.layout = &layout, .path = batch->table_label, .info = info};
    carom_status status = read_balls(&table, world, batch);
    crs_close_sheet(&table);
    return status;
}
