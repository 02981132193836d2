/* Attending to the walls that are due. */
#include "detect/wall_legs.h"
#include "handover/handover.h"
#include "loop/loop.h"
#include "parts/kinds.h"

#define FIRST_DUE_WALL ((set_key){-INFINITY, 0})

/* The next wall that is due now, or NULL. The walls may be changed between two calls. */
static wall *next_due_wall(const carom_world *world, set_key *cursor)
{
    const set_node *node = crm_set_seek(&world->walls.moving, *cursor);
    if (node == NULL || node->key.major > world->clock.now) {
        return NULL;
    }
    *cursor = (set_key){node->key.major, node->key.minor + 1};
    return moving_wall(world, node);
}

static void end_legs(carom_world *world)
{
    set_key cursor = FIRST_DUE_WALL;
    for (wall *subject; (subject = next_due_wall(world, &cursor)) != NULL;) {
        if (subject->leg_end <= world->clock.now) {
            const carom_route *route = subject->def.route;
            carom_wall_def before = crm_wall_now(world, subject);
            crm_begin_wall_change(world, subject);
            crm_end_wall_change(world, subject);
            if (route != NULL && route->type == CAROM_ROUTE_OSCILLATE) { /* its velocity goes on smoothly */
                crm_wake_along_wall(world, subject);
            } else if (route != NULL ? !vec2_equal(before.velocity, subject->def.velocity)
                                     : subject->def.spin == 0 && before.spin != 0) {
                crm_unsettle_along_wall(world, subject);
            }
        }
    }
}

void crm_attend_walls(carom_world *world)
{
    set_key cursor = FIRST_DUE_WALL;
    for (wall *subject; (subject = next_due_wall(world, &cursor)) != NULL;) {
        if (subject->mechanism != NULL && subject->mechanism->due <= world->clock.now) {
            crm_attend_part(world, subject);
        }
    }
    end_legs(world);
}
