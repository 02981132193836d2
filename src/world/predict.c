/* Prediction runs a clone through the public calls that the world itself will get, and so cannot differ from it. */
#include "world/check.h"

#include <carom/carom.h>

typedef struct tracer {
    carom_world *world; /* the clone */
    carom_predict_def def;
    char *points;
    size_t point_size, capacity, count;
    size_t hits;
    carom_path_end end;
    bool ended;
} tracer;

static void finish(tracer *path, carom_path_end end)
{
    if (!path->ended) {
        path->end = end;
        path->ended = true;
    }
}

/* `impact` may be NULL. */
static void add_point(tracer *path, const carom_event *impact)
{
    carom_ball_def ball;
    if (carom_get_ball(path->world, path->def.ball, &ball) != CAROM_OK) {
        finish(path, CAROM_PATH_AT_REMOVAL);
        return;
    }
    if (path->count == path->capacity) {
        finish(path, CAROM_PATH_AT_CAPACITY);
        return;
    }
    carom_path_point made = {path->point_size, carom_time(path->world), ball.position, ball.velocity, 0, CAROM_NO_ID,
                             CAROM_NO_ID};
    if (impact) {
        made.event = impact->type;
        made.other = impact->ball == path->def.ball ? impact->other : impact->ball;
        made.wall = impact->wall;
    }
    crm_give_struct(&made, sizeof made, path->points + path->count++ * path->point_size, path->point_size);
}

static void add_impacts(tracer *path)
{
    carom_event event;
    while (carom_next_event(path->world, &event)) {
        bool is_ours = event.ball == path->def.ball || event.other == path->def.ball;
        if (is_ours && (event.type & CAROM_EVENTS_IMPACTS) && !path->ended) {
            add_point(path, &event);
            if (++path->hits == path->def.max_hits) {
                finish(path, CAROM_PATH_AT_MAX_HITS);
            }
        }
    }
}

static uint64_t work_so_far(const carom_world *world)
{
    carom_stats stats;
    return carom_get_stats(world, &stats) == CAROM_OK ? stats.work : 0;
}

static carom_status trace(tracer *path)
{
    const carom_predict_def *def = &path->def;
    double start = carom_time(path->world);
    double last = start + def->duration;
    uint64_t work_at_start = work_so_far(path->world);
    carom_stop_def stop = carom_stop_defaults();
    stop.events = CAROM_EVENTS_IMPACTS;
    stop.ball = def->ball;
    add_point(path, NULL);
    for (uint64_t sample = 1; !path->ended && last > start;) {
        uint64_t work = work_so_far(path->world) - work_at_start;
        stop.max_work = def->max_work == 0 ? 0 : work < def->max_work ? def->max_work - work : 1;
        double target = def->interval > 0 ? lesser(start + (double)sample * def->interval, last) : last;
        carom_stop_reason reason = CAROM_STOPPED_AT_TIME;
        carom_status status = carom_advance_until(path->world, target, &stop, &reason);
        /* The world will drop an action that fails and go on, and so does its clone. */
        if (status == CAROM_ACTION_FAILED) {
            continue;
        }
        TRY(status);
        add_impacts(path);
        if (reason == CAROM_STOPPED_AT_TIME) {
            add_point(path, NULL);
            sample++;
            if (target == last) {
                break;
            }
        }
        if (def->max_work > 0 &&
            (reason == CAROM_STOPPED_AT_MAX_WORK || work_so_far(path->world) - work_at_start >= def->max_work)) {
            if (reason == CAROM_STOPPED_AT_MAX_WORK) {
                add_point(path, NULL);
            }
            finish(path, CAROM_PATH_AT_MAX_WORK);
        }
    }
    finish(path, CAROM_PATH_AT_DURATION);
    return CAROM_OK;
}

static carom_status prepare(tracer *path)
{
    /* The impacts that stop the clone are recorded whatever its mask, and no others are wanted. */
    carom_world_def settings;
    TRY(carom_get_world(path->world, &settings));
    settings.event_mask = 0;
    settings.event_capacity = carom_world_defaults().event_capacity;
    TRY(carom_set_world(path->world, &settings));

    const carom_action *action = path->def.action;
    int64_t target = CAROM_NO_ID;
    if (action) {
        TRY(carom_apply_action(path->world, action, &target));
    }
    if (path->def.ball == CAROM_NO_ID) {
        if (!action || (action->type != CAROM_ACTION_ADD_BALL && action->type != CAROM_ACTION_SET_BALL)) {
            return crm_fail(CAROM_INVALID, "ball must be given, unless the action adds or changes one");
        }
        path->def.ball = target;
    }
    carom_ball_def ball;
    return carom_get_ball(path->world, path->def.ball, &ball);
}

void carom_predict_defaults_sized(carom_predict_def *def, size_t size)
{
    carom_predict_def defaults = {.ball = CAROM_NO_ID, .duration = 1};
    crm_give_struct(&defaults, sizeof defaults, def, size);
}

carom_status carom_predict_sized(const carom_world *world, const carom_predict_def *def, carom_path_point *points,
                                 size_t capacity, size_t *count, carom_path_end *end, size_t size)
{
    REQUIRE(world);
    REQUIRE(def);
    REQUIRE(points);
    if (capacity == 0 || size < sizeof size) {
        return crm_fail(CAROM_INVALID, "capacity must be at least one point");
    }
    tracer path = {.def = carom_predict_defaults(), .points = (char *)points, .point_size = size, .capacity = capacity};
    TRY(crm_take_struct("carom_predict_def", def, &path.def, sizeof path.def));
    TRY(crm_check_not_negative("duration", path.def.duration));
    TRY(crm_check_not_negative("interval", path.def.interval));
    TRY(carom_clone_world(world, &path.world));
    carom_status status = prepare(&path);
    if (status == CAROM_OK) {
        status = trace(&path);
    }
    carom_destroy_world(path.world);
    if (count) {
        *count = status == CAROM_OK ? path.count : 0;
    }
    if (end) {
        *end = path.end;
    }
    return status;
}
