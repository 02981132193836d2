#include "viewer/cue/preview.h"

#include "draw/height.h"
#include "draw/marks.h"
#include "draw/rolling_ball.h"

#define POINTS_FOR_EVENTS 200 /* of a path; the others are evenly spaced in time */
#define OBJECT_HITS 3
#define PREVIEW_WORK 100000 /* about ten milliseconds */
#define SHORTEST_STEP 2.0   /* points */
#define LONGEST_LEG 200     /* steps in one line */

#define SHORTEST_LEG 0.5 /* points */

/* Opacities. A path that is shown to its end can be followed all the way. */
#define FAINTEST_LEG 0.3
#define FAINTEST_WHOLE_LEG 0.65

static void predict(ball_path *path, const carom_world *world, const carom_action *strike, carom_ball_id id,
                    size_t most_hits, double seconds)
{
    carom_predict_def question = carom_predict_defaults();
    question.ball = id;
    question.action = strike;
    question.duration = seconds;
    question.interval = seconds / (MOST_PREVIEW_POINTS - POINTS_FOR_EVENTS);
    question.max_hits = most_hits;
    question.max_work = PREVIEW_WORK;
    carom_ball_def ball;
    carom_path_end end;
    if (carom_get_ball(world, id, &ball) != CAROM_OK ||
        carom_predict(world, &question, path->points, MOST_PREVIEW_POINTS, &path->count, &end) != CAROM_OK) {
        path->count = 0;
        return;
    }
    path->radius = ball.radius;
    path->is_cut = end != CAROM_PATH_AT_POCKET && end != CAROM_PATH_OFF_TABLE &&
                   length_of(path->points[path->count - 1].velocity) > 0;
}

void preview_strike(preview *shown, const carom_world *world, carom_ball_id cue, const carom_strike *strike,
                    size_t most_hits, double seconds)
{
    carom_action action = carom_action_defaults();
    action.type = CAROM_ACTION_STRIKE;
    action.id = cue;
    action.strike = strike;
    predict(&shown->cue, world, &action, cue, most_hits, seconds);
    shown->is_whole = most_hits == 0;
    shown->object.count = 0;
    shown->object_ball = CAROM_NO_ID;
    for (size_t i = 0; i < shown->cue.count; i++) {
        carom_ball_def ball;
        carom_ball_id other = shown->cue.points[i].other;
        if (other != CAROM_NO_ID && carom_get_ball(world, other, &ball) == CAROM_OK) {
            shown->object_ball = other;
            shown->object_paint = face_of(&ball, other).paint;
            predict(&shown->object, world, &action, other, OBJECT_HITS, seconds);
            return;
        }
    }
}

void end_at_fence(preview *shown, const carom_world *world, const golf_hole *hole)
{
    ball_path *path = &shown->cue;
    for (size_t i = 0; i < path->count; i++) {
        if (path->points[i].event == CAROM_EVENT_LAND && is_out_of_bounds(world, hole, path->points[i].position)) {
            path->points[i].event = CAROM_EVENT_OFF_TABLE;
            path->count = i + 1;
            path->is_cut = false;
        }
    }
}

static void draw_portal_leap(draw_list *list, point from, point to, double radius, color paint)
{
    draw_dashes(list, from, to, 1.3, faded(paint, 0.45));
    draw_ring(list, from, radius, 1.3, faded(paint, 0.8));
    draw_ring(list, to, radius, 1.3, faded(paint, 0.8));
}

/* A leg runs from one impact to the next. After the first `strong` impacts, each leg is fainter than the last. */
static void draw_legs(draw_list *list, const camera *view, const ball_path *path, color paint, int strong,
                      double faintest)
{
    point leg[LONGEST_LEG];
    size_t count = 0;
    int hits = -strong;
    for (size_t i = 0; i < path->count; i++) {
        point place = to_screen(view, path->points[i].position);
        if (count > 0 && path->points[i - 1].event == CAROM_EVENT_PORTAL) {
            draw_portal_leap(list, leg[0], place, path->radius * view->scale, paint);
            count = 0;
            hits--;
        }
        bool is_end = (path->points[i].event & ~(uint32_t)CAROM_EVENT_LAND) || i + 1 == path->count;
        if (count == 0 || is_end || distance(leg[count - 1], place) >= SHORTEST_STEP) {
            leg[count++] = place;
        }
        if (is_end || count == LONGEST_LEG) {
            if (count > 2 || distance(leg[0], place) > SHORTEST_LEG) {
                draw_line(list, leg, count, hits > 0 ? 1.3 : 1.8,
                          faded(paint, fmax(0.9 * pow(0.62, fmax(hits, 0)), faintest)));
            }
            leg[0] = place;
            count = 1;
            hits += is_end;
        }
    }
}

/* What marks a path besides its line: its hops, and its end. */
static void draw_marks(draw_list *list, const camera *view, const ball_path *path, color paint, color pot)
{
    const carom_path_point *last = &path->points[path->count - 1];
    point place = to_screen(view, last->position);
    double radius = path->radius * view->scale;
    draw_hops(list, view, path->points, path->count, path->radius, paint);
    if (leaves_table(path)) {
        draw_way_out(list, view, path->points, path->count, path->radius);
    } else if (last->event == CAROM_EVENT_POCKET) {
        draw_glow(list, place, 2.6 * radius, faded(pot, 0.55));
        draw_ring(list, place, radius, 2, pot);
    } else if (!path->is_cut) {
        draw_disc(list, place, radius, faded(paint, 0.16));
        draw_disc(list, place, 2, faded(paint, 0.8));
    }
}

void draw_preview(draw_list *list, const camera *view, const preview *shown, color ink, color cue_pot)
{
    if (shown->object.count > 0) {
        color tinted = mixed(shown->object_paint, ink, 0.45);
        draw_legs(list, view, &shown->object, tinted, 1, FAINTEST_LEG);
        draw_marks(list, view, &shown->object, tinted, COLOR_SENSOR);
    }
    if (shown->cue.count > 0) {
        draw_legs(list, view, &shown->cue, ink, 0, shown->is_whole ? FAINTEST_WHOLE_LEG : FAINTEST_LEG);
        draw_marks(list, view, &shown->cue, ink, cue_pot);
    }
    for (size_t i = 0; i < shown->cue.count; i++) {
        if (shown->cue.points[i].event == CAROM_EVENT_BALL) {
            draw_ring(list, to_screen(view, shown->cue.points[i].position), shown->cue.radius * view->scale - 0.7, 1.4,
                      faded(ink, 0.9));
            return;
        }
    }
}
