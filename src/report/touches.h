/* Reporting each touch once, however it is made: by a hit, by the solver or by an edit.
 *
 * The solver's contacts say which of its contacts touch. The touch log has the rest: pairs that a hit left together,
 * that an edit put together, that ride, or that the solver let go of before they had parted. It is reviewed a tick
 * after anything has stirred, and ever more seldom while nothing does. It is kept only while its events are wanted, and
 * no motion depends on it. */
#ifndef CAROM_REPORT_TOUCHES_H
#define CAROM_REPORT_TOUCHES_H

#include "report/events.h"

#define TOUCH_EVENTS (CAROM_EVENT_TOUCH | CAROM_EVENT_CONTACT_BEGIN | CAROM_EVENT_CONTACT_END)

static inline bool follows_touches(const carom_world *world)
{
    return event_is_wanted(world, TOUCH_EVENTS);
}

/* Makes room for so many more in the log, and one to spare for a plain impact, which cannot fail. */
static inline bool reserve_touches(carom_world *world, size_t extra)
{
    return !follows_touches(world) ||
           crm_set_reserve(&world->heap, &world->touches.pairs, world->touches.pairs.count + extra + 1);
}

/* A ball and what it touches, by ids. */
typedef struct logged_touch {
    carom_ball_id ball;
    int64_t other; /* a higher ball's, or a wall's */
    bool is_wall;
    bool has_begun; /* it was reported as a lasting contact too */
} logged_touch;

/* For snapshots. */
logged_touch crm_logged_touch(const carom_world *world, size_t index);
void crm_log_touch(carom_world *world, logged_touch pair);

/* Whether any of a ball's contacts touches a partner. All pieces of a wall are one partner. */
bool crm_any_contact_touches(const carom_world *world, const stored_contact *contacts, size_t count, uint32_t partner);

/* Follows a hit, after which the two part at this speed. */
void crm_report_hit_touch(carom_world *world, carom_event hit, uint32_t slot, uint32_t partner, double parting);

/* Follow the solver's taking up a contact of a ball with a higher slot or a piece, and its letting go of one. */
void crm_report_contact_begin(carom_world *world, uint32_t slot, uint32_t partner);
void crm_report_contact_end(carom_world *world, uint32_t slot, uint32_t partner);

/* Follows the start of each segment of a ride. */
void crm_report_ride(carom_world *world, uint32_t slot, uint32_t partner);

/* Notes that an edit has given a ball a new place or size. The log of edits must have room. */
void crm_note_placing(carom_world *world, uint32_t slot, bool displaced);

static inline bool any_ball_is_placed(const carom_world *world)
{
    return world->edits.placed.count > 0 || world->edits.first_added != world->census.next_id;
}

/* Reports what those balls and the new ones touch. False if memory ran out; it may then be called again. */
bool crm_report_placings(carom_world *world);

/* Drops the pairs that have parted, if a review is due. */
void crm_review_touches(carom_world *world);

void crm_forget_touches(carom_world *world);

#endif
