#include "scene/table/ball_table.h"

#include "scene/common/color.h"
#include "scene/json/billiards.h"
#include "scene/table/sheet.h"

#include <carom/pinball.h>

#include <string.h>

enum {
    COLUMN_X,
    COLUMN_Y,
    COLUMN_VX,
    COLUMN_VY,
    COLUMN_RADIUS,
    COLUMN_DIAMETER,
    COLUMN_MASS,
    COLUMN_SPIN,
    COLUMN_DENSITY,
    COLUMN_GRAVITY_SCALE,
    COLUMN_GROWTH,
    COLUMN_MAX_RADIUS,
    COLUMN_HEIGHT,
    COLUMN_VERTICAL_SPEED,
    COLUMN_RESTITUTION, /* the numbers from here on are inherited if they are left out */
    COLUMN_FRICTION,
    COLUMN_DRAG,
    COLUMN_AIR_DRAG,
    COLUMN_NAME, /* those before it hold numbers */
    COLUMN_COLOR,
    COLUMN_TIME,
    COLUMN_FRAME,
    COLUMN_COUNT
};

static const column columns[COLUMN_COUNT] = {
    [COLUMN_X] = {"x", QUANTITY_LENGTH, .spellings = {"x", "x0", "posx", "positionx", "xpos", "xposition"}},
    [COLUMN_Y] = {"y", QUANTITY_LENGTH, .spellings = {"y", "y0", "posy", "positiony", "ypos", "yposition"}},
    [COLUMN_VX] = {"vx", QUANTITY_SPEED, .spellings = {"vx", "vx0", "v0x", "velx", "velocityx", "xvel", "xvelocity"}},
    [COLUMN_VY] = {"vy", QUANTITY_SPEED, .spellings = {"vy", "vy0", "v0y", "vely", "velocityy", "yvel", "yvelocity"}},
    [COLUMN_RADIUS] = {"radius", QUANTITY_LENGTH, .spellings = {"radius", "r"}},
    [COLUMN_DIAMETER] = {"diameter", QUANTITY_LENGTH, .spellings = {"diameter"}, .replaces_previous = true},
    [COLUMN_MASS] = {"mass", QUANTITY_MASS, .spellings = {"mass", "m"}},
    [COLUMN_SPIN] = {"spin", QUANTITY_SPIN, .spellings = {"spin"}},
    [COLUMN_DENSITY] = {"density", QUANTITY_UNCONVERTED, .spellings = {"density"}},
    [COLUMN_GRAVITY_SCALE] = {"gravity_scale", QUANTITY_RATIO, .spellings = {"gravityscale"}},
    [COLUMN_GROWTH] = {"growth", QUANTITY_SPEED, .spellings = {"growth"}},
    [COLUMN_MAX_RADIUS] = {"max_radius", QUANTITY_LENGTH, .spellings = {"maxradius"}},
    [COLUMN_HEIGHT] = {"height", QUANTITY_LENGTH, .spellings = {"height"}},
    [COLUMN_VERTICAL_SPEED] = {"vertical_speed", QUANTITY_SPEED, .spellings = {"verticalspeed"}},
    [COLUMN_RESTITUTION] = {"restitution", QUANTITY_RATIO, .spellings = {"restitution"}},
    [COLUMN_FRICTION] = {"friction", QUANTITY_RATIO, .spellings = {"friction"}},
    [COLUMN_DRAG] = {"drag", QUANTITY_UNCONVERTED, .spellings = {"drag"}},
    [COLUMN_AIR_DRAG] = {"air_drag", QUANTITY_UNCONVERTED, .spellings = {"airdrag"}},
    [COLUMN_NAME] = {"name", .spellings = {"name"}},
    [COLUMN_COLOR] = {"color", .spellings = {"color", "colour"}},
    [COLUMN_TIME] = {"time", .spellings = {"time", "times", "timems", "t", "ts"}},
    [COLUMN_FRAME] = {"frame", .spellings = {"frame", "step"}},
};

static const sheet_layout layout = {"ball", "x,y,vx,vy,radius,mass", columns, COLUMN_COUNT, COLUMN_NAME};

/* Refuses a row of another moment than the first row's, which `first` holds. Each ball of a trace would otherwise be
 * added once for each frame. */
static carom_status check_moment(const sheet *reader, size_t which, excerpt *first)
{
    const excerpt now = crs_excerpt(crs_sheet_cell(reader, which));
    *first = *first->text ? *first : now;
    if (!*now.text || strcmp(now.text, first->text) == 0) {
        return CAROM_OK;
    }
    return FAIL(
        CAROM_BAD_DATA,
        "line %zu: %s changes from %s to %s, as in a trace, but a table of balls holds one moment; keep the rows "
        "of one frame, or remove that column",
        reader->rows.line, columns[which].name, first->text, now.text);
}

static carom_status read_ball(sheet *reader, carom_ball_def ball, ball_batch *batch)
{
    double diameter = 2 * ball.radius;
    double *const places[COLUMN_NAME] = {
        [COLUMN_X] = &ball.position.x,
        [COLUMN_Y] = &ball.position.y,
        [COLUMN_VX] = &ball.velocity.x,
        [COLUMN_VY] = &ball.velocity.y,
        [COLUMN_RADIUS] = &ball.radius,
        [COLUMN_DIAMETER] = &diameter,
        [COLUMN_MASS] = &ball.mass,
        [COLUMN_SPIN] = &ball.spin.z,
        [COLUMN_RESTITUTION] = &ball.restitution,
        [COLUMN_FRICTION] = &ball.friction,
        [COLUMN_DENSITY] = &ball.density,
        [COLUMN_GRAVITY_SCALE] = &ball.gravity_scale,
        [COLUMN_GROWTH] = &ball.growth,
        [COLUMN_MAX_RADIUS] = &ball.max_radius,
        [COLUMN_HEIGHT] = &ball.height,
        [COLUMN_VERTICAL_SPEED] = &ball.vertical_speed,
        [COLUMN_DRAG] = &ball.drag,
        [COLUMN_AIR_DRAG] = &ball.air_drag,
    };
    for (size_t which = COLUMN_X; which < COLUMN_NAME; which++) {
        CHECK(crs_sheet_number(reader, which, places[which]));
        bool is_coefficient = which >= COLUMN_RESTITUTION;
        if (is_coefficient && *crs_sheet_cell(reader, which) && *places[which] < 0) {
            return crs_refuse_cell(reader, which, "zero or more");
        }
    }
    ball.radius = reader->header.cells[COLUMN_DIAMETER] == NO_CELL ? ball.radius : diameter / 2;
    ball.density = *crs_sheet_cell(reader, COLUMN_MASS) ? 0 : ball.density;

    const char *color = crs_sheet_cell(reader, COLUMN_COLOR);
    if (*color && !crs_parse_color(color, &ball.color)) {
        return crs_refuse_cell(reader, COLUMN_COLOR, COLOR_FORMS);
    }
    const char *name = crs_sheet_cell(reader, COLUMN_NAME);
    ball.name = *name ? name : NULL;
    return crs_gather_ball(batch, &ball, reader->rows.line);
}

/* Elsewhere a column named "height" is about something else. */
static carom_status ignore_heights_unless_jumping(sheet *reader, const carom_world *world)
{
    carom_table_def table;
    carom_playfield_def playfield;
    size_t *cells = reader->header.cells;
    if ((cells[COLUMN_HEIGHT] == NO_CELL && cells[COLUMN_VERTICAL_SPEED] == NO_CELL) ||
        (carom_get_table(world, &table) == CAROM_OK && table.jumps) ||
        carom_get_playfield(world, &playfield) == CAROM_OK) {
        return CAROM_OK;
    }
    cells[COLUMN_HEIGHT] = cells[COLUMN_VERTICAL_SPEED] = NO_CELL;
    return crs_warn_of_sheet(reader,
                             "ignoring height and vertical_speed, which need a playfield, or a table with jumps");
}

static carom_status read_balls(sheet *reader, const carom_world *world, ball_batch *batch)
{
    CHECK(crs_open_sheet(reader, world));
    CHECK(ignore_heights_unless_jumping(reader, world));
    const size_t *cells = reader->header.cells;
    carom_ball_def usual = carom_ball_defaults();
    if (cells[COLUMN_RADIUS] == NO_CELL && cells[COLUMN_DIAMETER] == NO_CELL) {
        carom_fit_ball_to_table(world, &usual);
    }
    if (cells[COLUMN_MASS] != NO_CELL && cells[COLUMN_DENSITY] != NO_CELL) {
        CHECK(crs_warn_of_sheet(reader, "has both mass and density; the density counts only where the mass is empty"));
    }
    excerpt time = {""};
    excerpt frame = {""};
    for (;;) {
        bool found = false;
        CHECK(crs_next_item(reader, &found));
        if (!found) {
            return reader->items_read > 0 ? CAROM_OK : crs_warn_of_sheet(reader, "has no balls below its header");
        }
        CHECK(check_moment(reader, COLUMN_TIME, &time));
        CHECK(check_moment(reader, COLUMN_FRAME, &frame));
        CHECK(read_ball(reader, usual, batch));
    }
}

carom_status crs_read_ball_table(ball_batch *batch, const char *encoding, const carom_world *world, scene_info *info)
{
    sheet reader = {.layout = &layout, .path = batch->table_label, .encoding = encoding, .info = info};
    carom_status status = read_balls(&reader, world, batch);
    crs_close_sheet(&reader);
    return status;
}
