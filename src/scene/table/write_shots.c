/* The results of shots, a row for each. */
#include "scene/common/id_list.h"
#include "scene/common/info.h"
#include "scene/json/angle.h"

#include <carom/carom.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct label {
    char text[CAROM_MAX_NAME + 1 + sizeof "_pocket"];
} label;

typedef struct results_file {
    const carom_world *world;
    writer out;
    id_list balls;
    bool jumps;   /* the table does, so there is a column `off_table` */
    buffer names; /* of the balls that the present shot pocketed */
} results_file;

/* What has no name goes by its kind and its id, with underscores after them for as long as that is another's name. */
static label make_label(const carom_world *world, const char *name, const char *kind, int64_t id, const char *suffix)
{
    label result = {""};
    int length = name ? snprintf(result.text, sizeof result.text, "%s", name)
                      : snprintf(result.text, sizeof result.text, "%s_%" PRId64, kind, id);
    while (!name &&
           (carom_find_ball(world, result.text) != CAROM_NO_ID || carom_find_wall(world, result.text) != CAROM_NO_ID)) {
        result.text[length++] = '_';
    }
    snprintf(result.text + length, sizeof result.text - (size_t)length, "%s", suffix);
    return result;
}

static label ball_label(const carom_world *world, carom_ball_id id, const char *suffix)
{
    carom_ball_def ball;
    return make_label(world, carom_get_ball(world, id, &ball) == CAROM_OK ? ball.name : NULL, "ball", id, suffix);
}

static void put_ball(results_file *work, carom_ball_id id, const char *suffix)
{
    crs_put(&work->out, ",");
    if (id != CAROM_NO_ID) {
        crs_put_csv_text(&work->out, ball_label(work->world, id, suffix).text);
    }
}

static void put_pocket(results_file *work, carom_wall_id id)
{
    carom_wall_def wall;
    crs_put(&work->out, ",");
    if (id == CAROM_OFF_TABLE) {
        crs_put(&work->out, "off_table");
    } else if (id != CAROM_NO_ID) {
        const char *name = carom_get_wall(work->world, id, &wall) == CAROM_OK ? wall.name : NULL;
        crs_put_csv_text(&work->out, make_label(work->world, name, "wall", id, "").text);
    }
}

static void put_count(writer *out, uint32_t count)
{
    crs_put(out, ",");
    crs_put_integer(out, count);
}

static void put_strike(writer *out, const carom_strike *strike)
{
    double numbers[] = {strike->speed, 0, 0, strike->side, strike->top};
    crs_find_degrees(strike->aim, &numbers[1]);
    crs_find_degrees(strike->elevation, &numbers[2]);
    crs_put_numbers(out, ",", numbers, sizeof numbers / sizeof *numbers);
}

static void put_pocketed_balls(results_file *work, const carom_wall_id *pockets)
{
    work->names.length = 0;
    for (size_t i = 0; i < work->balls.count; i++) {
        if (pockets[i] != CAROM_NO_ID && pockets[i] != CAROM_OFF_TABLE) {
            const label name = ball_label(work->world, work->balls.ids[i], "");
            crs_note(&work->out, crs_push(&work->names, "|", work->names.length > 0));
            crs_note(&work->out, crs_push(&work->names, name.text, strlen(name.text)));
        }
    }
    crs_put(&work->out, ",");
    crs_put_csv_text(&work->out, work->names.length > 0 ? work->names.bytes : NULL);
}

static void write_row(results_file *work, const carom_shots_def *shots, size_t index, uint64_t number)
{
    writer *out = &work->out;
    const carom_shot_result *result = &shots->results[index];
    const carom_vec2 *positions = shots->positions + index * work->balls.count;
    const carom_wall_id *pockets = shots->pockets + index * work->balls.count;

    crs_put_integer(out, (int64_t)number);
    put_strike(out, &shots->strikes[index]);
    put_ball(work, result->first_ball, "");
    put_ball(work, result->second_ball, "");
    put_count(out, result->cushions);
    put_count(out, result->cushions_before_first);
    put_count(out, result->cushions_before_second);
    put_count(out, result->ball_hits);
    put_count(out, result->wall_hits);
    put_count(out, result->pocketed);
    put_pocketed_balls(work, pockets);
    crs_put_numbers(out, ",", &result->duration, 1);
    crs_put(out, result->at_rest ? ",true" : ",false");
    for (size_t i = 0; i < work->balls.count; i++) {
        crs_put_numbers(out, ",", (const double[]){positions[i].x, positions[i].y}, 2);
        put_pocket(work, pockets[i]);
    }
    if (work->jumps) {
        put_count(out, result->off_table);
    }
    crs_put(out, "\n");
}

static carom_status begin(results_file *work, const carom_world *world, FILE *file)
{
    carom_table_def table;
    bool jumps = carom_get_table(world, &table) == CAROM_OK && table.jumps;
    *work = (results_file){.world = world, .out = {.file = file}, .jumps = jumps};
    return file ? crs_list_balls(world, &work->balls) : FAIL(CAROM_INVALID, "file must not be NULL");
}

static carom_status finish(results_file *work)
{
    free(work->balls.ids);
    free(work->names.bytes);
    return crs_finish_writing(&work->out);
}

carom_status carom_write_shots_header(const carom_world *world, FILE *file)
{
    results_file work;
    crs_note(&work.out, begin(&work, world, file));
    crs_put(&work.out,
            "shot,speed,aim_deg,elevation_deg,side,top,first_ball,second_ball,cushions,cushions_before_first,"
            "cushions_before_second,ball_hits,wall_hits,pocketed,pocketed_balls,duration,at_rest");
    for (size_t i = 0; i < work.balls.count; i++) {
        put_ball(&work, work.balls.ids[i], "_x");
        put_ball(&work, work.balls.ids[i], "_y");
        put_ball(&work, work.balls.ids[i], "_pocket");
    }
    crs_put(&work.out, work.jumps ? ",off_table\n" : "\n");
    return finish(&work);
}

carom_status carom_write_shots(const carom_world *world, const carom_shots_def *def, uint64_t first_number, FILE *file)
{
    if (!def || (def->count > 0 && !(def->strikes && def->results && def->positions && def->pockets))) {
        return FAIL(CAROM_INVALID, "def must have strikes, results, positions and pockets");
    }
    results_file work;
    crs_note(&work.out, begin(&work, world, file));
    for (size_t i = 0; i < def->count && work.out.status == CAROM_OK; i++) {
        write_row(&work, def, i, first_number + i);
    }
    return finish(&work);
}
