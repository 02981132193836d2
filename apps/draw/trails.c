#include "draw/trails.h"

#include <stdlib.h>
#include <string.h>

#define MOST_PRINTS 512
#define PRINTS_IN_FLIGHT 240 /* taken at even times over a trail's duration; the rest are for impacts */
#define SHORTEST_STEP 1.0    /* points */
#define TRAIL_OPACITY 0.5
/* The cosine of the bend after which a new streak starts. A streak fades along a straight line, so it must not bend
 * much. */
#define STRAIGHT_ENOUGH 0.9

void trails_free(trails *set)
{
    for (size_t i = 0; i < set->all.count; i++) {
        free(set->all.items[i].prints.items);
    }
    free(set->all.items);
    *set = (trails){0};
}

/* Ids only rise, so the balls that are new all come after those that have trails. */
static void match_balls(trails *set, const sample *now, size_t wanted)
{
    size_t kept = 0;
    for (size_t i = 0; i < set->all.count; i++) {
        trail path = set->all.items[i];
        set->all.items[i] = (trail){0};
        if (kept < wanted && path.ball == now->balls.ids[kept]) {
            set->all.items[kept++] = path;
        } else {
            free(path.prints.items);
        }
    }
    set->all.count = kept;
    while (kept < wanted && APPEND(set->all, (trail){.ball = now->balls.ids[kept]})) {
        kept++;
    }
}

/* One print from before `oldest` stays, to give the place of the tail. */
static void add_print(trail *path, footprint print, double oldest)
{
    size_t stale = path->prints.count == MOST_PRINTS;
    while (stale + 1 < path->prints.count && path->prints.items[stale + 1].time <= oldest) {
        stale++;
    }
    if (stale > 0) {
        path->prints.count -= stale;
        memmove(path->prints.items, path->prints.items + stale, path->prints.count * sizeof print);
    }
    (void)APPEND(path->prints, print);
}

static void add_impact(trails *set, const sample *now, const carom_event *event, carom_ball_id ball, double side)
{
    size_t index = sample_index(now, ball);
    if (index < set->all.count) {
        footprint print = {event->time, along(event->point, event->normal, side * now->balls.radii[index])};
        add_print(&set->all.items[index], print, event->time - set->duration);
    }
}

void trails_follow(trails *set, const sample *now, double duration)
{
    double time = now->settings.time;
    set->duration = duration;
    match_balls(set, now, duration <= 0 ? 0 : now->count < MOST_TRAILS ? now->count : MOST_TRAILS);
    for (size_t i = 0; i < now->events.count && set->all.count > 0; i++) {
        const carom_event *event = &now->events.items[i];
        if ((event->type & CAROM_EVENTS_IMPACTS) && event->time > time - duration) {
            add_impact(set, now, event, event->ball, -1);
            add_impact(set, now, event, event->other, 1);
        }
        size_t index = event->type == CAROM_EVENT_PORTAL ? sample_index(now, event->ball) : NOT_SAMPLED;
        if (index < set->all.count) {
            set->all.items[index].prints.count = 0; /* its trail starts anew where it comes out */
        }
    }
    for (size_t i = 0; i < set->all.count; i++) {
        trail *path = &set->all.items[i];
        if (path->prints.count == 0 || time - LAST(path->prints).time >= duration / PRINTS_IN_FLIGHT) {
            add_print(path, (footprint){time, now->balls.positions[i]}, time - duration);
        }
    }
}

/* The trail from the ball backwards, unwrapped, with no steps too short to have a direction. */
typedef struct tail {
    size_t count;
    point places[MOST_PRINTS + 1];
    double lengths[MOST_PRINTS + 1]; /* from the ball */
    rect extent;
} tail;

static void trace_back(tail *line, const trails *set, const sample *now, size_t index, double shortest)
{
    const trail *path = &set->all.items[index];
    double oldest = now->settings.time - set->duration;
    footprint later = {now->settings.time, now->balls.positions[index]};
    line->count = 1;
    line->places[0] = later.place;
    line->lengths[0] = 0;
    line->extent = square_around(later.place, now->balls.radii[index]);
    for (size_t i = path->prints.count; i-- > 0 && later.time > oldest;) {
        footprint print = path->prints.items[i];
        print.place = nearest_image(now, print.place, later.place);
        if (print.time < oldest) {
            print.place = between(later.place, print.place, (later.time - oldest) / (later.time - print.time));
        }
        double step = distance(line->places[line->count - 1], print.place);
        if (step >= shortest) {
            line->lengths[line->count] = line->lengths[line->count - 1] + step;
            line->places[line->count++] = print.place;
            line->extent = joined(line->extent, square_around(print.place, now->balls.radii[index]));
        }
        later = print;
    }
}

static size_t end_of_streak(const tail *line, size_t first)
{
    point start = direction_of(towards(line->places[first], line->places[first + 1]));
    size_t last = first + 1;
    while (last + 1 < line->count &&
           dot(start, direction_of(towards(line->places[last], line->places[last + 1]))) > STRAIGHT_ENOUGH) {
        last++;
    }
    return last;
}

/* Fills the notch on the outside of the turn at `corner`, between the square ends of two streaks. */
static void draw_joint(draw_list *list, const point *corner, double width, color paint)
{
    point in = direction_of(towards(corner[-1], corner[0]));
    point out = direction_of(towards(corner[0], corner[1]));
    double side = dot(across(in), out) > 0 ? -width / 2 : width / 2;
    point wedge[] = {corner[0], along(corner[0], across(in), side),
                     along(corner[0], direction_of(towards(out, in)), width / 2), along(corner[0], across(out), side)};
    draw_polygon(list, wedge, COUNT_OF(wedge), paint);
}

static void draw_tail(draw_list *list, const camera *view, const tail *line, point shift, double width, color paint)
{
    point places[MOST_PRINTS + 1];
    for (size_t i = 0; i < line->count; i++) {
        places[i] = to_screen(view, along(line->places[i], shift, 1));
    }
    double length = line->lengths[line->count - 1];
    for (size_t first = 0, last = 0; first + 1 < line->count; first = last) {
        last = end_of_streak(line, first);
        double near = 1 - line->lengths[first] / length;
        double far = 1 - line->lengths[last] / length;
        taper ends = {{0.15 + 0.85 * near, 0.15 + 0.85 * far}, {near, far}};
        draw_streak(list, places + first, last - first + 1, width, ends, paint);
        if (last + 1 < line->count) {
            draw_joint(list, places + last, width * ends.width[1], faded(paint, far));
        }
    }
}

void draw_trail(draw_list *list, const camera *view, const trails *set, const sample *now, size_t index, color paint)
{
    tail line;
    trace_back(&line, set, now, index, SHORTEST_STEP / view->scale);
    double width = fmax(0.9 * now->balls.radii[index] * view->scale, 1.5);
    point shifts[MOST_IMAGES];
    size_t images = image_shifts(now, line.extent, shifts);
    for (size_t i = 0; i < images; i++) {
        draw_tail(list, view, &line, shifts[i], width, faded(paint, TRAIL_OPACITY));
    }
}
