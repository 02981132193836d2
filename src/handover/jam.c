/* Stops a moving wall that would crush a ball, and reports the jam. */
#include "detect/wall_gap.h"
#include "detect/wall_legs.h"
#include "handover/handover.h"
#include "report/events.h"

void crm_jam_wall(carom_world *world, uint32_t piece_index, uint32_t slot)
{
    wall *subject = wall_of(world, piece_index);
    if (!wall_moves(subject) || subject->mechanism != NULL) { /* a part gives way, or is too weak to crush */
        return;
    }
    world->totals.jams++;
    carom_event event = {.type = CAROM_EVENT_JAM, .ball = CAROM_NO_ID, .other = CAROM_NO_ID, .wall = subject->id};
    if (slot != 0) {
        event.normal = crm_gap_to_piece(world, piece_index, ball_position(world, slot)).at.normal;
        crm_record_meeting(world, event, slot, PARTNER_WALL | piece_index);
    } else {
        event.point = subject->hub;
        crm_record_event(world, &event);
    }
    crm_wake_along_wall(world, subject);
    crm_begin_wall_change(world, subject);
    subject->def.velocity = (vec2){0, 0};
    subject->def.spin = 0;
    crm_end_wall_change(world, subject);
}
