#include "cli/plot.h"

#include "cli/report.h"
#include "draw/caption.h"
#include "draw/picture/picture_file.h"
#include "draw/plots.h"

#define MARGIN 16

static const picture_shape SHAPE = {.width = 1200, .height = 1290, .scale = 1.5};

bool plot_write(history *log, const carom_world *world, const char *title, const output_file *file)
{
    history_read(log, world);
    painter artist = {0};
    picture_file picture;
    bool sampled = sample_take(&artist.now, world);
    if (picture_begin(&picture, file, SHAPE) && sampled) {
        draw_list *list = picture_new_frame(&picture);
        rect area = padded(list->canvas, -MARGIN);
        draw_caption(list, rect_at(MARGIN, 2, width_of(area), CAPTION_HEIGHT), title, &artist, world);
        area.min.y = CAPTION_HEIGHT + 2;
        draw_plots(list, area, log, &artist.now);
        picture_add_frame(&picture);
    }
    painter_free(&artist);
    if (!picture_finish(&picture) || !sampled) {
        report_error("%s: %s", file->path, sampled ? picture.problem : "out of memory");
        return false;
    }
    return true;
}
