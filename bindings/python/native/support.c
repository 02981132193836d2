#include "support.h"

#include "draw/framing.h"
#include "draw/picture/svg.h"
#include "draw/poster.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

size_t carom_python_find_bad_strike(const carom_world *world, const carom_strike *strikes, size_t count)
{
    size_t index = 0;
    while (index < count && carom_check_strike(world, &strikes[index]) == CAROM_OK) {
        index++;
    }
    return index;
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
