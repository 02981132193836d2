/* Events: what happened while the world advanced or was edited, polled from a buffer in time order. Touches that an
 * edit makes are reported when the world next advances. */
#ifndef CAROM_EVENT_H
#define CAROM_EVENT_H

#include <carom/types.h>

CAROM_BEGIN_DECLS

/* Each type is one bit, so that types combine into masks. Later releases may add types. */
typedef enum carom_event_type {
    CAROM_EVENT_BALL = 1 << 0,  /* `ball` hit `other`, which has the higher id */
    CAROM_EVENT_WALL = 1 << 1,  /* `ball` hit `wall`, or a side of the bounds */
    CAROM_EVENT_ENTER = 1 << 2, /* `ball` began to touch the sensor `wall`, or came inside it if it is a zone */
    CAROM_EVENT_EXIT = 1 << 3,  /* and ceased to. Removing either of them gives no event */
    CAROM_EVENT_JAM = 1 << 4,   /* `wall` paused so as not to crush `ball` */
    CAROM_EVENT_CONTACT_BEGIN =
        1 << 5,                       /* `ball` began a lasting contact with `other` or `wall`, or was put against it */
    CAROM_EVENT_CONTACT_END = 1 << 6, /* and ended it. Falling asleep or being removed gives no event */
    CAROM_EVENT_STALL = 1 << 7,       /* `ball` is held still until the tick ends */
    CAROM_EVENT_ACTION = 1 << 8,      /* a scheduled action fired, on `ball` or `wall` if it has a target */
    CAROM_EVENT_POCKET = 1 << 9,      /* the pocket or drain `wall` removed `ball`, at `point` and `speed` */
    CAROM_EVENT_KICK = 1 << 10,       /* the bumper, slingshot, kicker, lock or kickback `wall` fired at `ball` */
    CAROM_EVENT_CATCH = 1 << 11,      /* the kicker or lock `wall` caught `ball` */
    CAROM_EVENT_DROP = 1 << 12,       /* `ball` knocked down the drop target `wall` */
    CAROM_EVENT_SWING = 1 << 13,      /* `ball` pushed the vane of the gate or spinner `wall` */
    CAROM_EVENT_TURN = 1 << 14,       /* the vane of the spinner `wall` went over the top */
    CAROM_EVENT_STOP =
        1 << 15, /* the flipper, diverter or plunger `wall` struck a stop, or the captive its far end, at `speed` */
    CAROM_EVENT_TILT = 1 << 16,  /* a nudge tilted the machine */
    CAROM_EVENT_TOUCH = 1 << 17, /* `ball` came to touch `other` or `wall`, by a hit or an edit: once until they part */
    CAROM_EVENT_PORTAL = 1 << 18, /* `ball` went into the portal `wall` at `point`, and has come out */
    CAROM_EVENT_TAUT = 1 << 19,   /* the rope from `ball` to `other`, or to an anchor, snapped taut */
    CAROM_EVENT_LAND =
        1 << 20, /* `ball` came down at `speed` on the slate, a playfield, a ramp, or the top of a rail or a wall */
    CAROM_EVENT_OFF_TABLE =
        1 << 21,                  /* `ball` left the table at `point`, or stayed on top of something, and is removed */
    CAROM_EVENT_STRIKE = 1 << 22, /* `ball` hit the standing target `wall`, faster than its threshold */
} carom_event_type;

#define CAROM_EVENTS_IMPACTS (CAROM_EVENT_BALL | CAROM_EVENT_WALL)
#define CAROM_EVENTS_PINBALL                                                                          \
    (CAROM_EVENT_KICK | CAROM_EVENT_CATCH | CAROM_EVENT_DROP | CAROM_EVENT_SWING | CAROM_EVENT_TURN | \
     CAROM_EVENT_STOP | CAROM_EVENT_TILT | CAROM_EVENT_STRIKE)
#define CAROM_EVENTS_DEFAULT                                                                              \
    (CAROM_EVENTS_IMPACTS | CAROM_EVENT_ENTER | CAROM_EVENT_EXIT | CAROM_EVENT_JAM | CAROM_EVENT_POCKET | \
     CAROM_EVENTS_PINBALL | CAROM_EVENT_PORTAL | CAROM_EVENT_TAUT | CAROM_EVENT_LAND | CAROM_EVENT_OFF_TABLE)
#define CAROM_EVENTS_ALL 0xffffffffU

typedef struct carom_event {
    carom_event_type type;
    double time;
    carom_ball_id ball, other; /* CAROM_NO_ID where there is none */
    carom_wall_id wall;
    carom_vec2 point;        /* of contact */
    carom_vec2 normal;       /* unit, from `ball` towards what it meets */
    double speed;            /* of approach along the normal, before an impact */
    double impulse;          /* of an impact: `ball` received -impulse * normal */
    double friction_impulse; /* and -friction_impulse times the normal turned a quarter turn anticlockwise */
} carom_event;

/* Moves the oldest unread events into `events`, and returns how many. */
CAROM_API size_t carom_take_events(carom_world *world, carom_event *events, size_t capacity);

/* Takes the oldest unread event; false if there is none. */
CAROM_API bool carom_next_event(carom_world *world, carom_event *event);

/* The number of unread events. Those that did not fit the buffer are counted in carom_stats.events_dropped. */
CAROM_API size_t carom_event_count(const carom_world *world);

/* The end of the type's name in lower case, as in "ball" or "contact_begin"; NULL for no type. */
CAROM_API const char *carom_event_type_name(carom_event_type type);

CAROM_END_DECLS

#endif
