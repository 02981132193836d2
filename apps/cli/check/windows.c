#include "cli/check/windows.h"

#include "games/base/failure.h"

#include <stdlib.h>

#define MILLISECOND 0.001
#define LONGEST_WAIT 3000  /* milliseconds for a ball to roll off a flipper */
#define LONGEST_FLIGHT 5.0 /* seconds for which a shot is followed */
#define MOST_PULLS 1000    /* of a plunger, however slow it is */
#define LONGEST_PULL 1e6   /* milliseconds */
#define FULL_PULL 1.1      /* in the time that a plunger takes to be drawn: a player may hold it for longer */
#define OFF_THE_TIP 1.2    /* flipper lengths from the pivot */

static int by_speed(const void *first, const void *second)
{
    double difference =
        length_of(((const ball_motion *)first)->velocity) - length_of(((const ball_motion *)second)->velocity);
    return (difference > 0) - (difference < 0);
}

static int longest_pull(const carom_world *table, carom_wall_id id)
{
    carom_part_def plunger;
    carom_get_part(table, id, &plunger);
    return (int)fmin(FULL_PULL * plunger.delay / MILLISECOND, LONGEST_PULL);
}

carom_status plan_sweeps(sweep_list *sweeps, const soak *run, const carom_world *table, int step)
{
    const pinball_layout *layout = &((const pinball_tally *)run->show.tally)->table;
    if (!MAKE_ROOM(*sweeps, 1 + 2 * MOST_FLIPPERS)) {
        return out_of_memory();
    }
    int plunger = nth_fixture(layout, ROLE_PLUNGER, 0);
    if (plunger >= 0) {
        feed start = {
            FEED_PLUNGER, layout->fixtures[plunger].id, {layout->ball.position, .height = layout->ball.height}};
        int least = 1 + longest_pull(table, start.part) / MOST_PULLS;
        sweeps->items[sweeps->count++] = (sweep){start, .step = step > least ? step : least};
    }
    for (int i = 0; i < run->flippers.count; i++) {
        feed start;
        carom_status status = find_cradle(&start, table, &layout->ball, &run->flippers.items[i]);
        if (status == CAROM_OK) {
            sweeps->items[sweeps->count++] = (sweep){start, .step = step};
        } else if (status != CAROM_NOT_FOUND) {
            return status;
        }
        feed_list seen = run->feeds[i];
        if (seen.count > 0) {
            qsort(seen.items, seen.count, sizeof *seen.items, by_speed);
            start = (feed){FEED_RUN, run->flippers.items[i].id, seen.items[seen.count / 2]};
            sweeps->items[sweeps->count++] = (sweep){start, .step = step};
        }
    }
    return CAROM_OK;
}

typedef struct attempt {
    sweep *found;
    const levels *heights;
    int delay;
    ramp_trip trip;
    bool is_short_of_memory;
} attempt;

static void note_goal(attempt *shot, goal target)
{
    sweep *found = shot->found;
    size_t index = 0;
    while (index < found->windows.count && (found->windows.items[index].target.shot != target.shot ||
                                            found->windows.items[index].target.wall != target.wall)) {
        index++;
    }
    if (index == found->windows.count &&
        !APPEND(found->windows, (shot_window){target, shot->delay, shot->delay, 0, shot->delay, -1})) {
        shot->is_short_of_memory = true;
        return;
    }
    shot_window *window = &found->windows.items[index];
    if (window->latest == shot->delay) {
        return;
    }
    window->run_start = window->latest == shot->delay - found->step ? window->run_start : shot->delay;
    window->latest = shot->delay;
    window->total += found->step;
    if (window->latest - window->run_start > window->last - window->first) {
        window->first = window->run_start;
        window->last = window->latest;
    }
}

static void watch_ramps(void *context, const carom_ball_def *ball)
{
    attempt *shot = context;
    carom_wall_id ramp = follow_trip(&shot->trip, shot->heights, ball->position, ball->height, ball->radius);
    if (ramp != CAROM_NO_ID) {
        note_goal(shot, (goal){-1, ramp});
    }
}

/* Shoots now, on a copy of the stage. */
static carom_status try_shot(sweep *found, const soak *run, const stage *scene, int delay)
{
    const pinball_tally *tally = run->show.tally;
    attempt shot = {found, &run->heights, .delay = delay};
    stage copy = *scene;
    outcome result = {0};
    copy.world = NULL;
    carom_status status = carom_clone_world(scene->world, &copy.world);
    status = status == CAROM_OK ? shoot_on_stage(&copy, &run->flippers, LONGEST_FLIGHT, &result, watch_ramps, &shot)
                                : status;
    carom_destroy_world(copy.world);
    for (int i = 0; i < result.count; i++) {
        if (result.items[i].wall >= 0) {
            note_goal(&shot, (goal){-1, result.items[i].wall});
        }
    }
    thing_list made;
    shot.is_short_of_memory |= !list_things_made(&made, &result, tally);
    for (int i = 0; i < made.count && tally->rules.things[made.items[i]].kind == CAROM_THING_SHOT; i++) {
        note_goal(&shot, (goal){made.items[i], CAROM_NO_ID});
    }
    return shot.is_short_of_memory ? out_of_memory() : status;
}

static bool is_too_late(const stage *scene, const flipper_set *flippers, int delay)
{
    carom_ball_def ball;
    if (carom_get_ball(scene->world, scene->ball, &ball) != CAROM_OK) {
        return true;
    }
    for (int i = 0; i < flippers->count; i++) {
        if (flippers->items[i].id == scene->start.part) {
            return delay > LONGEST_WAIT || place_along(&flippers->items[i], ball.position) > OFF_THE_TIP;
        }
    }
    return delay > longest_pull(scene->world, scene->start.part);
}

/* By their starts, and then as they were found. */
static void sort_and_sift(sweep *found)
{
    shot_window *windows = found->windows.items;
    size_t kept = 0;
    for (size_t i = 0; i < found->windows.count; i++) {
        shot_window next = windows[i];
        if (next.last > next.first) {
            size_t place = kept++;
            for (; place > 0 && windows[place - 1].first > next.first; place--) {
                windows[place] = windows[place - 1];
            }
            windows[place] = next;
        }
    }
    found->windows.count = kept;
}

carom_status run_sweep(sweep *found, const soak *run, const carom_world *table)
{
    stage scene;
    carom_status status = set_stage(&scene, table, &((const pinball_tally *)run->show.tally)->table.ball, found->start);
    status = status == CAROM_OK ? open_stage(&scene) : status;
    double start = status == CAROM_OK ? carom_time(scene.world) : 0;
    for (int delay = 0; status == CAROM_OK && !is_too_late(&scene, &run->flippers, delay); delay += found->step) {
        status = carom_advance_to(scene.world, start + delay * MILLISECOND);
        status = status == CAROM_OK ? try_shot(found, run, &scene, delay) : status;
    }
    carom_destroy_world(scene.world);
    sort_and_sift(found);
    return status;
}

int width_of_window(const sweep *found, const shot_window *window)
{
    return window->last - window->first + found->step;
}

void sweeps_free(sweep_list *sweeps)
{
    for (size_t i = 0; i < sweeps->count; i++) {
        free(sweeps->items[i].windows.items);
    }
    free(sweeps->items);
}
