/* Moving time on. The state at a time never depends on how the calls were sliced on the way there. */
#ifndef CAROM_ADVANCE_H
#define CAROM_ADVANCE_H

#include <carom/types.h>

CAROM_BEGIN_DECLS

CAROM_API double carom_time(const carom_world *world);

/* Carries out every impact and action up to, but not at, `time`, which must not be in the past. After CAROM_NO_MEMORY
 * or CAROM_ACTION_FAILED the world stands at the time that it reached, and may be advanced again. So it does after
 * CAROM_LIMIT, which says that a value is past what doubles resolve, or that sizes in a pile are too far apart. */
CAROM_API carom_status carom_advance_to(carom_world *world, double time);

/* The sum rounds, so many small steps may end at a slightly different time than one large one. */
CAROM_API carom_status carom_advance_by(carom_world *world, double duration);

/* Reasons to stop early. Stopping and going on never changes the result. */
typedef struct carom_stop_def {
    uint32_t events;    /* stop at the instant of an event of these types, just after it; it is recorded whatever the
                           world's event_mask. Impacts that are solved together all happen first. Default none */
    bool at_rest;       /* stop once carom_at_rest() holds and no action is to come before `time` */
    carom_ball_id ball; /* only events that involve this ball stop, and `at_rest` waits for it alone to lie still or be
                           gone, whatever else moves; default CAROM_NO_ID: all balls */
    uint64_t max_work;  /* stop after about this many steps of some 100 ns each, to stay responsive; 0 (default):
                           never */
} carom_stop_def;

typedef enum carom_stop_reason {
    CAROM_STOPPED_AT_TIME,
    CAROM_STOPPED_AT_EVENT,
    CAROM_STOPPED_AT_REST,
    CAROM_STOPPED_AT_MAX_WORK,
} carom_stop_reason;

/* Nothing stops early. */
CAROM_API carom_stop_def carom_stop_defaults(void);

/* As carom_advance_to(), but it may stop earlier; carom_time() then tells when. */
CAROM_API carom_status carom_advance_until(carom_world *world, double time, const carom_stop_def *stop,
                                           carom_stop_reason *reason);

CAROM_END_DECLS

#endif
