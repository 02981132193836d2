#include "viewer/aim.h"

#include "draw/backdrop.h"
#include "draw/height.h"
#include "draw/marks.h"

#define AIM_SECONDS 3.0
#define AIM_HITS 8
#define OUTLINED_HITS 3
#define AIM_WORK 100000 /* about ten milliseconds: in a heavy scene the line is shorter */

#define AIM_INTERVAL (1.0 / 90) /* seconds between points */

void aim_predict(aim_line *line, const carom_world *world, const carom_action *fling, double radius)
{
    carom_predict_def question = carom_predict_defaults();
    question.action = fling;
    question.duration = AIM_SECONDS;
    question.interval = AIM_INTERVAL;
    question.max_hits = AIM_HITS;
    question.max_work = AIM_WORK;
    line->radius = radius;
    if (carom_predict(world, &question, line->path, MOST_AIM_POINTS, &line->count, NULL) != CAROM_OK) {
        line->count = 0;
    }
}

/* Opaque colours, so that the steps do not show where they overlap. */
static color fading(const aim_line *line, size_t index)
{
    return mixed(COLOR_WHITE, COLOR_FAINT_TEXT, (double)index / (double)line->count);
}

static bool is_hit(const carom_path_point *at)
{
    return at->event != 0 && at->event != CAROM_EVENT_LAND && at->event != CAROM_EVENT_OFF_TABLE;
}

/* The first hits show the ball's outline. More would be a tangle. */
static void draw_hit_mark(draw_list *list, const camera *view, const aim_line *line, size_t index)
{
    int earlier = 0;
    for (size_t i = 0; i < index; i++) {
        earlier += is_hit(&line->path[i]);
    }
    point place = to_screen(view, line->path[index].position);
    color paint = line->path[index].event == CAROM_EVENT_BALL ? COLOR_WARM : COLOR_WHITE;
    draw_disc(list, place, 3.5, paint);
    if (earlier < OUTLINED_HITS) {
        draw_ring(list, place, line->radius * view->scale, 1.4, faded(paint, 1 - (double)earlier / OUTLINED_HITS));
    }
}

void draw_aim(draw_list *list, const camera *view, const aim_line *line, const sample *now)
{
    draw_clip(list, stage_on_screen(view, now));
    for (size_t i = line->count; i-- > 1;) {
        point to = line->path[i].position;
        point from = nearest_image(now, line->path[i - 1].position, to);
        point shifts[MOST_IMAGES];
        size_t images = line->path[i - 1].event == CAROM_EVENT_PORTAL
                            ? 0
                            : image_shifts(now, joined((rect){from, from}, (rect){to, to}), shifts);
        for (size_t image = 0; image < images; image++) {
            draw_segment(list, to_screen(view, along(from, shifts[image], 1)),
                         to_screen(view, along(to, shifts[image], 1)), 2, fading(line, i));
        }
        if (is_hit(&line->path[i])) {
            draw_hit_mark(list, view, line, i);
        }
    }
    draw_hops(list, view, line->path, line->count, line->radius, COLOR_WHITE);
    if (line->count > 0 && line->path[line->count - 1].event == CAROM_EVENT_OFF_TABLE) {
        draw_way_out(list, view, line->path, line->count, line->radius);
    }
    draw_clip(list, list->canvas);
}
