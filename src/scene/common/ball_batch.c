#include "scene/common/ball_batch.h"

#include "scene/common/failure.h"

#include <carom/table.h>

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_NAMED = 8
};

static const carom_ball_def *defs_of(const ball_batch *batch)
{
    return (const carom_ball_def *)(const void *)batch->defs.bytes;
}

static size_t count_of(const ball_batch *batch)
{
    return batch->defs.length / sizeof(carom_ball_def);
}

/* 0 for a ball of the scene. */
static size_t line_of(const ball_batch *batch, size_t index)
{
    size_t first_row = count_of(batch) - batch->lines.length / sizeof(size_t);
    return index < first_row || index >= count_of(batch)
               ? 0
               : ((const size_t *)(const void *)batch->lines.bytes)[index - first_row];
}

carom_status crs_gather_ball(ball_batch *batch, const carom_ball_def *ball, size_t line)
{
    if (count_of(batch) >= CAROM_MAX_BALLS) {
        return FAIL(CAROM_LIMIT, "has more than the limit of %d balls", CAROM_MAX_BALLS);
    }
    CHECK(crs_reserve(&batch->defs, sizeof *ball));
    if (line > 0) {
        CHECK(crs_push(&batch->lines, &line, sizeof line));
    }
    carom_ball_def copy = *ball;
    copy.name = ball->name ? crs_copy_text(ball->name) : NULL;
    CHECK(crs_push(&batch->defs, &copy, sizeof copy));
    return ball->name && !copy.name ? OUT_OF_MEMORY() : CAROM_OK;
}

void crs_free_batch(ball_batch *batch)
{
    for (size_t i = 0; i < count_of(batch); i++) {
        free((char *)defs_of(batch)[i].name);
    }
    free(batch->defs.bytes);
    free(batch->lines.bytes);
    batch->defs = batch->lines = (buffer){0};
}

/* The table's line for a "balls[7]" at the start of the text, or 0. `rest` gets what follows it. */
static size_t mentioned_line(const ball_batch *batch, const char *text, const char **rest)
{
    static const char opening[] = "balls[";
    if (strncmp(text, opening, strlen(opening)) != 0) {
        return 0;
    }
    char *end = NULL;
    size_t index = (size_t)strtoull(text + strlen(opening), &end, 10);
    *rest = end + (*end == ']');
    return line_of(batch, index);
}

/* The core knows the table's balls only by their place in the batch. */
static carom_status explain(const ball_batch *batch, carom_status status)
{
    const char *text = carom_error_message();
    const char *rest = NULL;
    char message[MESSAGE_CAPACITY] = "";
    size_t line = mentioned_line(batch, text, &rest);
    if (line > 0) {
        crs_append(message, "%s: line %zu: %s", batch->table_label, line, *rest == ' ' ? "the ball " : "");
        text = rest + strspn(rest, ".: ");
    } else {
        crs_append(message, "%s: ", batch->scene_label);
    }
    while (*text) {
        line = mentioned_line(batch, text, &rest);
        if (line > 0) {
            crs_append(message, "the ball on line %zu of %s", line, batch->table_label);
        } else {
            crs_append(message, "%c", *text);
        }
        text = line > 0 ? rest : text + 1;
    }
    return FAIL(status == CAROM_INVALID ? CAROM_BAD_DATA : status, "%s", message);
}

/* `period` is 0 where the plane does not wrap. Wrapping a position into the box rounds it. */
static bool was_moved(double given, double now, double period)
{
    if (period == 0 || given == now) {
        return given != now;
    }
    return fabs(remainder(now - given, period)) > 4 * DBL_EPSILON * (fabs(given) + fabs(now) + period);
}

static void append_ball(char *message, const ball_batch *batch, size_t index)
{
    if (line_of(batch, index) > 0) {
        crs_append(message, "line %zu of %s", line_of(batch, index), batch->table_label);
    } else {
        crs_append(message, "balls[%zu]", index);
    }
    if (defs_of(batch)[index].name) {
        crs_append(message, " (\"%s\")", crs_excerpt(defs_of(batch)[index].name).text);
    }
}

static carom_status warn_of_moves(const ball_batch *batch, const carom_world *world, carom_ball_id first,
                                  scene_info *info)
{
    carom_world_def settings;
    CHECK(carom_get_world(world, &settings));
    bool wraps = settings.bounds == CAROM_BOUNDS_PERIODIC;
    double width = wraps ? settings.bounds_max.x - settings.bounds_min.x : 0;
    double height = wraps ? settings.bounds_max.y - settings.bounds_min.y : 0;
    char names[MESSAGE_CAPACITY] = "";
    size_t moved = 0;
    for (size_t i = 0; i < count_of(batch); i++) {
        carom_vec2 given = defs_of(batch)[i].position;
        carom_ball_def now;
        CHECK(carom_get_ball(world, first + (carom_ball_id)i, &now));
        if ((was_moved(given.x, now.position.x, width) || was_moved(given.y, now.position.y, height)) &&
            ++moved <= MOST_NAMED) {
            crs_append(names, "%s", moved > 1 ? ", " : "");
            append_ball(names, batch, i);
        }
    }
    if (moved > MOST_NAMED) {
        crs_append(names, " and %zu more", moved - MOST_NAMED);
    }
    char message[MESSAGE_CAPACITY] = "";
    crs_append(message, "%zu ball%s moved to end an overlap, with no speed added: %s", moved,
               moved == 1 ? " was" : "s were", names);
    return moved > 0 ? crs_warn(info, batch->scene_label, message) : CAROM_OK;
}

/* Names the first such ball. One in the air may be over a rail. */
static carom_status warn_if_off_table(const ball_batch *batch, const carom_world *world, scene_info *info)
{
    for (size_t i = 0; i < count_of(batch); i++) {
        const carom_ball_def *ball = &defs_of(batch)[i];
        if (ball->height == 0 && carom_check_on_table(world, &ball->position, 1) != CAROM_OK) {
            char message[MESSAGE_CAPACITY] = "";
            append_ball(message, batch, i);
            crs_append(message, ": %s", carom_error_message());
            return crs_warn(info, batch->scene_label, message);
        }
    }
    return CAROM_OK;
}

carom_status crs_add_batch(const ball_batch *batch, carom_world *world, scene_info *info)
{
    if (count_of(batch) == 0) {
        return CAROM_OK;
    }
    CHECK(warn_if_off_table(batch, world, info));
    carom_ball_id first = CAROM_NO_ID;
    carom_status status = carom_add_balls(world, defs_of(batch), count_of(batch), &first);
    return status == CAROM_OK ? warn_of_moves(batch, world, first, info) : explain(batch, status);
}
