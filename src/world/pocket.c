#include "world/pocket.h"

#include "flight/wall_touch.h"
#include "state/events.h"
#include "state/nearby.h"
#include "world/check.h"

#include <inttypes.h>

bool crm_pocket_ball(carom_world *world, uint32_t slot, uint32_t piece_index)
{
    pocketed_ball taken = {.id = world->ids[slot]};
    if (carom_get_ball(world, taken.id, &taken.def) != CAROM_OK ||
        !ARRAY_RESERVE(&world->heap, world->pocketed, world->pocketed.count + 1)) {
        return false;
    }
    if (taken.def.name != NULL) {
        taken.def.name = crm_copy_text(&world->heap, taken.def.name);
        if (taken.def.name == NULL) {
            return false;
        }
    }
    carom_event event = {.type = CAROM_EVENT_POCKET,
                         .ball = taken.id,
                         .other = CAROM_NO_ID,
                         .wall = piece_wall_id(world, piece_index),
                         .point = taken.def.position,
                         .normal = crm_touch_piece(world, piece_index, taken.def.position).at.normal,
                         .speed = vec2_length(taken.def.velocity)};
    size_t unread = carom_event_count(world);
    crm_record_event(world, &event);
    if (carom_event_count(world) > unread) {
        world->pocketed.items[world->pocketed.count++] = taken;
    } else {
        crm_free(&world->heap, (void *)taken.def.name);
    }
    world->totals.pocketed++;
    carom_remove_ball(world, taken.id);
    return true;
}

typedef struct pocket_search {
    const carom_world *world;
    const piece *hole;
    bool found;
} pocket_search;

static void look_in_pocket(void *context, uint32_t slot)
{
    pocket_search *search = context;
    const carom_world *world = search->world;
    const ball *subject = &world->balls[slot];
    const wall *owner = &world->walls.items[search->hole->wall];
    /* Time has passed since any other ball or pocket was put in its place. */
    if (greater(subject->time, owner->time) == world->clock.now && ball_is_free(subject) &&
        ball_meets_wall(world, slot, owner)) {
        search->found |= crm_nearest_on_wall(owner, search->hole, subject->position, world->clock.now).distance <= 0;
    }
}

bool crm_pocket_is_due(const carom_world *world)
{
    pocket_search search = {.world = world};
    for (size_t i = 0; i < world->pieces.count && !search.found; i++) {
        search.hole = &world->pieces.items[i];
        if (search.hole->role == ROLE_POCKET && !world->walls.items[search.hole->wall].removed) {
            crm_visit_balls(world, crm_piece_box(search.hole), look_in_pocket, &search);
        }
    }
    return search.found;
}

carom_status carom_get_pocketed_ball_sized(const carom_world *world, carom_ball_id id, carom_ball_def *def, size_t size)
{
    REQUIRE(world);
    REQUIRE(def);
    for (size_t i = world->pocketed.count; i-- > 0;) {
        if (world->pocketed.items[i].id == id) {
            crm_give_struct(&world->pocketed.items[i].def, sizeof *def, def, size);
            return CAROM_OK;
        }
    }
    return crm_fail(CAROM_NOT_FOUND, "ball %" PRId64 " is not among those that pockets have just taken", id);
}
