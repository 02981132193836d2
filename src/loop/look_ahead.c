/* The look-ahead, carom_predict(). It runs a clone through the public calls that the world itself will get,
 * and so cannot differ from it. */
#include "state/check.h"

#include <carom/carom.h>

/* The events that give a point, besides impacts. */
enum {
    ENDINGS = CAROM_EVENT_POCKET | CAROM_EVENT_OFF_TABLE,
    WAYPOINTS = CAROM_EVENT_PORTAL | CAROM_EVENT_TAUT | CAROM_EVENT_LAND
};

typedef struct tracer {
    carom_world *world; /* the clone */
    carom_predict_def def;
    carom_path_point *points;
    size_t capacity, count;
    size_t hits;
    carom_path_end end;
    bool ended;
} tracer;

static void finish(tracer *trip, carom_path_end end)
{
    if (!trip->ended) {
        trip->end = end;
        trip->ended = true;
    }
}

/* `impact` may be NULL. */
static void add_point(tracer *trip, const carom_event *impact)
{
    carom_ball_def now;
    if (trip->ended) {
        return;
    }
    if (carom_get_ball(trip->world, trip->def.ball, &now) != CAROM_OK &&
        (impact == NULL || carom_get_pocketed_ball(trip->world, trip->def.ball, &now) != CAROM_OK)) {
        finish(trip, CAROM_PATH_AT_REMOVAL);
        return;
    }
    if (trip->count == trip->capacity) {
        finish(trip, CAROM_PATH_AT_CAPACITY);
        return;
    }
    carom_path_point made = {
        carom_time(trip->world), now.position, now.velocity, 0, CAROM_NO_ID, CAROM_NO_ID, now.height,
        now.vertical_speed};
    if (impact) {
        made.event = impact->type;
        made.other = impact->ball == trip->def.ball ? impact->other : impact->ball;
        made.wall = impact->wall;
    }
    if (impact != NULL && impact->type == CAROM_EVENT_PORTAL) {
        made.position = impact->point;
    }
    trip->points[trip->count++] = made;
}

static void add_impacts(tracer *trip)
{
    carom_event event;
    while (carom_next_event(trip->world, &event)) {
        bool is_ours = event.ball == trip->def.ball || event.other == trip->def.ball;
        if (is_ours && (event.type & ENDINGS) != 0 && !trip->ended) {
            add_point(trip, &event);
            finish(trip, event.type == CAROM_EVENT_POCKET ? CAROM_PATH_AT_POCKET : CAROM_PATH_OFF_TABLE);
        }
        if (is_ours && (event.type & WAYPOINTS) != 0) {
            add_point(trip, &event);
        }
        if (is_ours && event.type == CAROM_EVENT_PORTAL) {
            add_point(trip, NULL);
        }
        if (is_ours && (event.type & CAROM_EVENTS_IMPACTS) && !trip->ended) {
            add_point(trip, &event);
            if (++trip->hits == trip->def.max_hits) {
                finish(trip, CAROM_PATH_AT_MAX_HITS);
            }
        }
    }
}

static uint64_t work_so_far(const carom_world *world)
{
    carom_stats stats;
    return carom_get_stats(world, &stats) == CAROM_OK ? stats.work : 0;
}

static carom_status trace(tracer *trip)
{
    const carom_predict_def *def = &trip->def;
    double start = carom_time(trip->world);
    double last = start + def->duration;
    uint64_t work_at_start = work_so_far(trip->world);
    carom_stop_def stop = carom_stop_defaults();
    stop.events = CAROM_EVENTS_IMPACTS | ENDINGS | WAYPOINTS;
    stop.ball = def->ball;
    add_point(trip, NULL);
    for (uint64_t sample = 1; !trip->ended && last > start;) {
        uint64_t work = work_so_far(trip->world) - work_at_start;
        stop.max_work = def->max_work == 0 ? 0 : work < def->max_work ? def->max_work - work : 1;
        double target = def->interval > 0 ? lesser(start + (double)sample * def->interval, last) : last;
        carom_stop_reason reason = CAROM_STOPPED_AT_TIME;
        carom_status status = carom_advance_until(trip->world, target, &stop, &reason);
        /* The world will drop an action that fails and go on, and so does its clone. */
        if (status == CAROM_ACTION_FAILED) {
            continue;
        }
        TRY(status);
        add_impacts(trip);
        if (reason == CAROM_STOPPED_AT_TIME) {
            add_point(trip, NULL);
            sample++;
            if (target == last) {
                break;
            }
        }
        if (def->max_work > 0 &&
            (reason == CAROM_STOPPED_AT_MAX_WORK || work_so_far(trip->world) - work_at_start >= def->max_work)) {
            if (reason == CAROM_STOPPED_AT_MAX_WORK) {
                add_point(trip, NULL);
            }
            finish(trip, CAROM_PATH_AT_MAX_WORK);
        }
    }
    finish(trip, CAROM_PATH_AT_DURATION);
    return CAROM_OK;
}

static carom_status prepare(tracer *trip)
{
    /* The impacts that stop the clone are recorded whatever its mask, and no others are wanted. */
    carom_world_def settings;
    TRY(carom_get_world(trip->world, &settings));
    settings.event_mask = 0;
    settings.event_capacity = carom_world_defaults().event_capacity;
    TRY(carom_set_world(trip->world, &settings));

    const carom_action *action = trip->def.action;
    int64_t target = CAROM_NO_ID;
    if (action) {
        TRY(carom_apply_action(trip->world, action, &target));
    }
    if (trip->def.ball == CAROM_NO_ID) {
        if (!action || (action->type != CAROM_ACTION_ADD_BALL && action->type != CAROM_ACTION_SET_BALL &&
                        action->type != CAROM_ACTION_STRIKE)) {
            return crm_fail(CAROM_INVALID, "ball must be given, unless the action adds, changes or strikes one");
        }
        trip->def.ball = target;
    }
    carom_ball_def now;
    return carom_get_ball(trip->world, trip->def.ball, &now);
}

carom_predict_def carom_predict_defaults(void)
{
    return (carom_predict_def){.ball = CAROM_NO_ID, .duration = 1};
}

carom_status carom_predict(const carom_world *world, const carom_predict_def *def, carom_path_point *points,
                           size_t capacity, size_t *count, carom_path_end *end)
{
    REQUIRE(world);
    REQUIRE(def);
    REQUIRE(points);
    if (capacity == 0) {
        return crm_fail(CAROM_INVALID, "capacity must be at least one point");
    }
    tracer trip = {.def = *def, .points = points, .capacity = capacity};
    TRY(crm_check_not_negative("duration", trip.def.duration));
    TRY(crm_check_not_negative("interval", trip.def.interval));
    TRY(carom_clone_world(world, &trip.world));
    carom_status status = prepare(&trip);
    if (status == CAROM_OK) {
        status = trace(&trip);
    }
    carom_destroy_world(trip.world);
    if (count) {
        *count = status == CAROM_OK ? trip.count : 0;
    }
    if (end) {
        *end = trip.end;
    }
    return status;
}
