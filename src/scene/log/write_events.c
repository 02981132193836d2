/* Event logs. */
#include "scene/common/failure.h"
#include "scene/common/writer.h"

#include <carom/carom.h>
#include <carom/scene.h>

/* The types that have each of an event's measures. */
#define EVENTS_WITH_IMPULSE                                                                              \
    (CAROM_EVENTS_IMPACTS | CAROM_EVENT_KICK | CAROM_EVENT_DROP | CAROM_EVENT_SWING | CAROM_EVENT_TAUT | \
     CAROM_EVENT_LAND | CAROM_EVENT_STRIKE)
#define EVENTS_WITH_ONLY_SPEED                                                                           \
    (CAROM_EVENT_POCKET | CAROM_EVENT_CATCH | CAROM_EVENT_TURN | CAROM_EVENT_STOP | CAROM_EVENT_PORTAL | \
     CAROM_EVENT_OFF_TABLE)
#define EVENTS_WITH_SPEED (EVENTS_WITH_IMPULSE | EVENTS_WITH_ONLY_SPEED)
#define EVENTS_WITH_POINT (~(unsigned)(CAROM_EVENT_STALL | CAROM_EVENT_ACTION | CAROM_EVENT_TILT))
#define EVENTS_WITH_NORMAL (EVENTS_WITH_POINT & ~(unsigned)(EVENTS_WITH_ONLY_SPEED | CAROM_EVENT_LAND))

/* One side of an event. */
typedef struct party {
    const char *type; /* NULL: there is none */
    int64_t id;
    const char *name;
} party;

static carom_status check_arguments(carom_format format, const FILE *file)
{
    if (format != CAROM_FORMAT_CSV && format != CAROM_FORMAT_JSONL) {
        return FAIL(CAROM_INVALID, "format must be CSV or JSONL for events");
    }
    return file ? CAROM_OK : FAIL(CAROM_INVALID, "file must not be NULL");
}

carom_status carom_write_events_header(carom_format format, FILE *file)
{
    CHECK(check_arguments(format, file));
    writer out = {.file = file};
    if (format == CAROM_FORMAT_CSV) {
        crs_put(
            &out,
            "time,type,a,a_name,b,b_name,b_type,point_x,point_y,normal_x,normal_y,speed,impulse,friction_impulse\n");
    }
    return crs_finish_writing(&out);
}

static party ball_party(const carom_world *world, carom_ball_id id)
{
    carom_ball_def ball;
    if (id == CAROM_NO_ID) {
        return (party){0};
    }
    bool is_known =
        carom_get_ball(world, id, &ball) == CAROM_OK || carom_get_pocketed_ball(world, id, &ball) == CAROM_OK;
    return (party){"ball", id, is_known ? ball.name : NULL};
}

static party second_party(const carom_world *world, const carom_event *event)
{
    static const char *const sides[] = {
        [-CAROM_BOUNDS_LEFT] = "bounds.left",
        [-CAROM_BOUNDS_RIGHT] = "bounds.right",
        [-CAROM_BOUNDS_BOTTOM] = "bounds.bottom",
        [-CAROM_BOUNDS_TOP] = "bounds.top",
    };
    if (event->wall == CAROM_NO_ID) {
        return ball_party(world, event->other);
    }
    if (event->wall <= CAROM_BOUNDS_LEFT && event->wall >= CAROM_BOUNDS_TOP) {
        return (party){"wall", event->wall, sides[-event->wall]};
    }
    carom_wall_def wall;
    if (carom_get_wall(world, event->wall, &wall) != CAROM_OK) {
        return (party){"wall", event->wall, NULL};
    }
    return (party){wall.zone ? "zone" : "wall", event->wall, wall.name};
}

static void write_json_party(writer *out, const char *id_key, const char *name_key, party side)
{
    if (side.type) {
        crs_put_key(out, id_key);
        crs_put_integer(out, side.id);
        crs_put_text_member(out, name_key, side.name);
    }
}

static void write_json_event(writer *out, const carom_event *event, party a, party b)
{
    crs_begin_object(out);
    crs_put_number_member(out, "time", event->time);
    crs_put_text_member(out, "type", carom_event_type_name(event->type));
    write_json_party(out, "a", "a_name", a);
    write_json_party(out, "b", "b_name", b);
    crs_put_text_member(out, "b_type", b.type);
    if (event->type & EVENTS_WITH_POINT) {
        crs_put_vector_member(out, "point", event->point);
    }
    if (event->type & EVENTS_WITH_NORMAL) {
        crs_put_vector_member(out, "normal", event->normal);
    }
    if (event->type & EVENTS_WITH_SPEED) {
        crs_put_number_member(out, "speed", event->speed);
    }
    if (event->type & EVENTS_WITH_IMPULSE) {
        crs_put_number_member(out, "impulse", event->impulse);
    }
    if (event->type & CAROM_EVENTS_IMPACTS) {
        crs_put_number_member(out, "friction_impulse", event->friction_impulse);
    }
    crs_end_object(out);
}

static void write_csv_party(writer *out, party side)
{
    crs_put(out, ",");
    if (side.type) {
        crs_put_integer(out, side.id);
    }
    crs_put(out, ",");
    crs_put_csv_text(out, side.name);
}

static void write_csv_event(writer *out, const carom_event *event, party a, party b)
{
    const struct {
        double number;
        unsigned types;
    } measures[] = {
        {event->point.x, EVENTS_WITH_POINT},
        {event->point.y, EVENTS_WITH_POINT},
        {event->normal.x, EVENTS_WITH_NORMAL},
        {event->normal.y, EVENTS_WITH_NORMAL},
        {event->speed, EVENTS_WITH_SPEED},
        {event->impulse, EVENTS_WITH_IMPULSE},
        {event->friction_impulse, CAROM_EVENTS_IMPACTS},
    };
    crs_put_number(out, event->time);
    crs_put(out, ",");
    crs_put_csv_text(out, carom_event_type_name(event->type));
    write_csv_party(out, a);
    write_csv_party(out, b);
    crs_put(out, ",");
    crs_put_csv_text(out, b.type);
    for (size_t i = 0; i < sizeof measures / sizeof *measures; i++) {
        crs_put(out, ",");
        if (event->type & measures[i].types) {
            crs_put_number(out, measures[i].number);
        }
    }
}

static void write_event(writer *out, const carom_world *world, const carom_event *event, carom_format format)
{
    party a = ball_party(world, event->ball);
    party b = second_party(world, event);
    if (format == CAROM_FORMAT_CSV) {
        write_csv_event(out, event, a, b);
    } else {
        write_json_event(out, event, a, b);
    }
    crs_put(out, "\n");
}

carom_status carom_write_taken_events(const carom_world *world, const carom_event *events, size_t count,
                                      carom_format format, FILE *file)
{
    CHECK(world && (events || count == 0) ? check_arguments(format, file)
                                          : FAIL(CAROM_INVALID, "%s must not be NULL", world ? "events" : "world"));
    writer out = {.file = file};
    for (size_t i = 0; i < count && out.status == CAROM_OK; i++) {
        write_event(&out, world, &events[i], format);
    }
    return crs_finish_writing(&out);
}

carom_status carom_write_events(carom_world *world, carom_format format, FILE *file)
{
    CHECK(world ? check_arguments(format, file) : FAIL(CAROM_INVALID, "world must not be NULL"));
    writer out = {.file = file};
    carom_event event;
    while (out.status == CAROM_OK && carom_next_event(world, &event)) {
        write_event(&out, world, &event, format);
    }
    return crs_finish_writing(&out);
}
