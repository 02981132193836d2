#include "support.h"

#include "draw/framing.h"
#include "draw/picture/svg.h"
#include "draw/poster.h"

#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

size_t carom_python_find_bad_strike(const carom_world *world, const carom_strike *strikes, size_t count)
{
    size_t index = 0;
    while (index < count && carom_check_strike(world, &strikes[index]) == CAROM_OK) {
        index++;
    }
    return index;
}

static carom_status fail_to_write(void)
{
    carom_set_error_message(strerror(errno));
    return CAROM_IO_ERROR;
}

carom_status carom_python_add_frame(const carom_world *world, carom_format format, int descriptor)
{
    bool is_empty = lseek(descriptor, 0, SEEK_END) == 0;
    int own = dup(descriptor);
    FILE *file = own >= 0 ? fdopen(own, "r+b") : NULL;
    if (!file) {
        carom_status status = fail_to_write();
        if (own >= 0) {
            close(own);
        }
        return status;
    }
    carom_status status = is_empty ? carom_write_trace_header(format, file) : CAROM_OK;
    status = status == CAROM_OK ? carom_write_trace_frame(world, format, file) : status;
    return fclose(file) == 0 || status != CAROM_OK ? status : fail_to_write();
}

/* Stores the centre of each ball at its id. */
static carom_status read_centres(const carom_world *world, carom_ball_arrays *scratch, carom_vec2 *centres)
{
    size_t count = 0;
    carom_status status = carom_read_balls(world, scratch, &count);
    for (size_t i = 0; i < count; i++) {
        centres[scratch->ids[i]] = scratch->positions[i];
    }
    return status;
}

static carom_status track_strike(const carom_world *start, carom_ball_id ball, const carom_strike *strike, double delay,
                                 const double *times, size_t time_count, carom_ball_arrays *scratch, carom_vec2 *frame)
{
    carom_world *world = NULL;
    carom_status status = carom_clone_world(start, &world);
    status = status == CAROM_OK ? carom_strike_ball(world, ball, strike) : status;
    status = status == CAROM_OK ? read_centres(world, scratch, frame) : status;
    for (size_t i = 0; i < time_count && status == CAROM_OK; i++, frame += scratch->capacity) {
        if (i > 0) {
            memcpy(frame, frame - scratch->capacity, scratch->capacity * sizeof *frame);
        }
        status = times[i] > delay ? carom_advance_to(world, carom_time(start) + (times[i] - delay)) : CAROM_OK;
        for (carom_event event; carom_next_event(world, &event);) {
            if (event.type == CAROM_EVENT_POCKET) {
                frame[event.ball] = event.point;
            }
        }
        status = status == CAROM_OK ? read_centres(world, scratch, frame) : status;
    }
    carom_destroy_world(world);
    return status;
}

carom_status carom_python_track_strikes(const carom_world *world, carom_ball_id ball, const carom_strike *strikes,
                                        const double *starts, size_t count, const double *times, size_t time_count,
                                        carom_vec2 *positions)
{
    carom_ball_arrays scratch = carom_ball_arrays_defaults();
    scratch.capacity = (size_t)carom_next_ball_id(world);
    scratch.ids = calloc(scratch.capacity + 1, sizeof *scratch.ids);
    scratch.positions = calloc(scratch.capacity + 1, sizeof *scratch.positions);
    carom_status status = scratch.ids != NULL && scratch.positions != NULL ? CAROM_OK : CAROM_NO_MEMORY;
    for (size_t i = 0; i < count && time_count > 0 && status == CAROM_OK; i++) {
        status = track_strike(world, ball, &strikes[i], starts[i], times, time_count, &scratch,
                              positions + i * time_count * scratch.capacity);
    }
    free(scratch.ids);
    free(scratch.positions);
    return status;
}

static style_wishes wishes_of(const carom_python_look *look)
{
    style_wishes wishes = NO_WISHES;
    for (coloring colors = 0; look->colors && colors < COLORING_COUNT; colors++) {
        wishes.colors = strcmp(look->colors, COLORING_NAMES[colors]) == 0 ? colors : wishes.colors;
    }
    wishes.arrows = look->arrows;
    wishes.labels = look->labels;
    wishes.no_labels = look->no_labels;
    return wishes;
}

static bool draw(draw_list *list, carom_world *world, const carom_scene_info *info, const carom_python_look *look)
{
    painter artist = {0};
    bool fine = painter_begin(&artist, world, wishes_of(look));
    if (fine) {
        rect subject =
            info->has_view ? (rect){info->view_min, info->view_max} : subject_of(world, occupied_area(world));
        poster layout = {.subject = subject, .title = info->title, .bare = look->bare};
        double width = look->width > 0 ? look->width : round(poster_size(&layout, false).x);
        list_begin(list, width, fmax(1, round(poster_height(&layout, false, width))), COLOR_BACKGROUND);
        draw_poster(list, &layout, &artist, world);
    }
    painter_free(&artist);
    return fine && !list->incomplete;
}

static bool write_text(const draw_list *list, char **text)
{
    size_t length = 0;
    FILE *file = open_memstream(text, &length);
    if (!file) {
        return false;
    }
    write_svg(file, list, 1);
    bool fine = !ferror(file);
    return fclose(file) == 0 && fine;
}

carom_status carom_python_draw_svg(const carom_world *world, const carom_scene_info *info,
                                   const carom_python_look *look, char **text)
{
    *text = NULL;
    /* The painter takes a world's events, so it gets a clone. The interpreter's locale may have a decimal comma. */
    carom_world *clone = NULL;
    draw_list list = {0};
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    bool fine = false;
    if (plain) {
        locale_t theirs = uselocale(plain);
        fine =
            carom_clone_world(world, &clone) == CAROM_OK && draw(&list, clone, info, look) && write_text(&list, text);
        uselocale(theirs);
        freelocale(plain);
    }
    list_free(&list);
    carom_destroy_world(clone);
    if (!fine) {
        free(*text);
        *text = NULL;
        carom_set_error_message("out of memory");
    }
    return fine ? CAROM_OK : CAROM_NO_MEMORY;
}
