/* Traces: every ball, frame after frame. */
#include "scene/common/failure.h"
#include "scene/common/id_list.h"
#include "scene/common/writer.h"
#include "scene/log/gsd_file.h"
#include "scene/log/write_gsd.h"

#include <carom/carom.h>
#include <carom/scene.h>

#include <stdlib.h>

static carom_status check_arguments(carom_format format, const FILE *file)
{
    if (format != CAROM_FORMAT_CSV && format != CAROM_FORMAT_CSV_WITH_HEIGHTS && format != CAROM_FORMAT_XYZ &&
        format != CAROM_FORMAT_GSD) {
        return FAIL(CAROM_INVALID, "format must be CSV, XYZ or GSD for a trace");
    }
    return file ? CAROM_OK : FAIL(CAROM_INVALID, "file must not be NULL");
}

carom_status carom_write_trace_header(carom_format format, FILE *file)
{
    CHECK(check_arguments(format, file));
    if (format == CAROM_FORMAT_GSD) {
        return crs_write_gsd_header(file);
    }
    writer out = {.file = file};
    if (format != CAROM_FORMAT_XYZ) {
        crs_put(&out, "time,id,name,x,y,vx,vy,spin,radius,mass");
        crs_put(&out, format == CAROM_FORMAT_CSV_WITH_HEIGHTS ? ",height,vertical_speed\n" : "\n");
    }
    return crs_finish_writing(&out);
}

static void write_csv_row(writer *out, double time, carom_ball_id id, const carom_ball_def *ball, bool has_heights)
{
    const double numbers[] = {ball->position.x, ball->position.y, ball->velocity.x, ball->velocity.y,
                              ball->spin.z,     ball->radius,     ball->mass};
    crs_put_number(out, time);
    crs_put(out, ",");
    crs_put_integer(out, id);
    crs_put(out, ",");
    crs_put_csv_text(out, ball->name);
    crs_put_numbers(out, ",", numbers, sizeof numbers / sizeof *numbers);
    if (has_heights) {
        crs_put_numbers(out, ",", (const double[]){ball->height, ball->vertical_speed}, 2);
    }
    crs_put(out, "\n");
}

/* The cell is one ball thick, since readers want three vectors. */
static void write_xyz_heading(writer *out, const carom_world_def *settings, size_t count, double thickness)
{
    crs_put_integer(out, (int64_t)count);
    crs_put(out, "\n");
    if (settings->bounds != CAROM_BOUNDS_OPEN) {
        const carom_vec2 min = settings->bounds_min;
        const carom_vec2 max = settings->bounds_max;
        crs_put(out, "Lattice=\"");
        crs_put_number(out, max.x - min.x);
        crs_put_numbers(out, " ", (const double[]){0, 0, 0, max.y - min.y, 0, 0, 0, thickness}, 8);
        crs_put(out, "\" Origin=\"");
        crs_put_number(out, min.x);
        crs_put_numbers(out, " ", (const double[]){min.y, -thickness / 2}, 2);
        crs_put(out, "\" ");
    }
    crs_put(out, "Properties=species:S:1:pos:R:3:velo:R:3:radius:R:1:mass:R:1:spin:R:1:id:I:1"
                 ":masses:R:1:momenta:R:3 Time=");
    crs_put_number(out, settings->time);
    crs_put(out, settings->bounds == CAROM_BOUNDS_PERIODIC ? " pbc=\"T T F\"\n" : " pbc=\"F F F\"\n");
}

static void write_xyz_row(writer *out, carom_ball_id id, const carom_ball_def *ball)
{
    const double numbers[] = {ball->position.x,     ball->position.y, ball->height, ball->velocity.x, ball->velocity.y,
                              ball->vertical_speed, ball->radius,     ball->mass,   ball->spin.z};
    /* ASE takes only chemical symbols for a species, of which X is the blank one. */
    crs_put(out, "X");
    crs_put_numbers(out, " ", numbers, sizeof numbers / sizeof *numbers);
    crs_put(out, " ");
    crs_put_integer(out, id);
    /* OVITO reads `mass` and `velo`, and ASE these. */
    const double mass = ball->mass;
    crs_put_numbers(
        out, " ", (const double[]){mass, mass * ball->velocity.x, mass * ball->velocity.y, mass * ball->vertical_speed},
        4);
    crs_put(out, "\n");
}

static carom_status write_frame(writer *out, const carom_world *world, carom_format format, id_list *balls)
{
    carom_world_def settings;
    carom_ball_def ball = carom_ball_defaults();
    CHECK(carom_get_world(world, &settings));
    CHECK(crs_list_balls(world, balls));
    if (format == CAROM_FORMAT_XYZ) {
        CHECK(balls->count > 0 ? carom_get_ball(world, balls->ids[0], &ball) : CAROM_OK);
        write_xyz_heading(out, &settings, balls->count, 2 * ball.radius);
    }
    for (size_t i = 0; i < balls->count && out->status == CAROM_OK; i++) {
        CHECK(carom_get_ball(world, balls->ids[i], &ball));
        if (format == CAROM_FORMAT_XYZ) {
            write_xyz_row(out, balls->ids[i], &ball);
        } else {
            write_csv_row(out, settings.time, balls->ids[i], &ball, format == CAROM_FORMAT_CSV_WITH_HEIGHTS);
        }
    }
    return CAROM_OK;
}

carom_status carom_write_trace_frame(const carom_world *world, carom_format format, FILE *file)
{
    CHECK(check_arguments(format, file));
    if (format == CAROM_FORMAT_GSD) {
        return crs_write_gsd_frame(world, file);
    }
    writer out = {.file = file};
    id_list balls = {0};
    crs_note(&out, write_frame(&out, world, format, &balls));
    free(balls.ids);
    return crs_finish_writing(&out);
}

carom_status carom_rewind_trace(carom_format format, uint64_t size, FILE *file)
{
    CHECK(check_arguments(format, file));
    return format == CAROM_FORMAT_GSD ? crs_gsd_rewind(file, size) : CAROM_OK;
}
