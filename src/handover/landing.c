/* The end of a flight over a bed. */
#include "handover/budget.h"
#include "handover/handover.h"
#include "motion/air.h"
#include "report/events.h"
#include "report/touches.h"

/* On top of a rail a ball rolls by least hops, each of which takes what rolling friction would have. */
static void roll_on_top(carom_world *world, uint32_t slot)
{
    ball *subject = &world->balls[slot];
    ball_course *course = &world->courses[slot];
    course->vertical_speed = least_jump(world, subject->radius);
    double drag = rolling_drag(rolling_law_of(world, slot), vec2_length(world->balls[slot].velocity));
    double loss = 2 * course->vertical_speed * drag / world->motion.bed.gravity;
    double speed = vec2_length(subject->velocity);
    double share = speed > loss ? 1 - loss / speed : 0;
    subject->velocity = vec2_scale(subject->velocity, share);
    course->tumble = vec2_scale(course->tumble, share);
    course->props += share > 0 ? 1 : MOST_PROPS;
}

void crm_land_ball(carom_world *world, uint32_t slot, double height)
{
    const ball *subject = &world->balls[slot];
    ball_course *course = &world->courses[slot];
    carom_event event = {.type = CAROM_EVENT_LAND, .speed = -course->vertical_speed};
    course->height = height;
    course->props = height > 0 ? course->props : 0;
    event.impulse = crm_bounce_on_slate(world, slot) * subject->mass;
    if (height > 0 && course->vertical_speed < least_jump(world, subject->radius)) {
        roll_on_top(world, slot);
    } else {
        crm_record_meeting(world, event, slot, 0);
    }
    crm_start_segment(world, slot);
    count_hit(world, event.speed, subject->radius);
    stir_touches(world);
    world->call.halt |= world->call.watch_rest && ball_stands(world, slot);
}

bool crm_end_flight(carom_world *world, uint32_t slot)
{
    ball *subject = &world->balls[slot];
    const ball_course *course = &world->courses[slot];
    bring_up_to_date(world, subject);
    if (course->height < 0.5 * subject->radius && course->props <= MOST_PROPS &&
        box_holds(world->motion.air.open_cloth, subject->position)) {
        crm_land_ball(world, slot, 0);
        return false;
    }
    world->call.arrival = (sensing){slot, NO_PIECE};
    world->call.halt = true;
    return true;
}
