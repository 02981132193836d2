/* Putting a ball at rest. */
#include "world/world.h"

carom_status carom_stop_ball(carom_world *world, carom_ball_id id)
{
    uint32_t slot = 0;
    TRY(crm_find_slot(world, id, &slot));
    if (state_of(world, slot) == CAROM_BALL_ASLEEP) { /* an edit would wake its pile, or take it from its kicker */
        return CAROM_OK;
    }
    return carom_set_ball(world, id, &(carom_ball_def){0},
                          CAROM_BALL_VELOCITY | CAROM_BALL_SPIN | CAROM_BALL_VERTICAL_SPEED);
}
