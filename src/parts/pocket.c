#include "parts/pocket.h"

#include "detect/nearby.h"
#include "detect/wall_gap.h"
#include "parts/kinds.h"
#include "report/events.h"
#include "state/check.h"

#include <inttypes.h>

/* The name follows the def in one block. */
static carom_ball_def *keep_def(memory *heap, const carom_ball_def *def)
{
    size_t name_size = def->name != NULL ? strlen(def->name) + 1 : 0;
    carom_ball_def *kept = crm_allocate(heap, 1, sizeof *def + name_size);
    if (kept != NULL) {
        *kept = *def;
        kept->name = def->name != NULL ? memcpy(kept + 1, def->name, name_size) : NULL;
    }
    return kept;
}

bool crm_take_ball(carom_world *world, uint32_t slot, uint32_t piece_index)
{
    carom_ball_id id = world->ids[slot];
    carom_ball_def def;
    bool has_room = carom_get_ball(world, id, &def) == CAROM_OK &&
                    crm_set_reserve(&world->heap, &world->events.pocketed, world->events.pocketed.count + 1);
    carom_ball_def *kept = has_room ? keep_def(&world->heap, &def) : NULL;
    if (kept == NULL) {
        return false;
    }
    carom_event event = {.type = CAROM_EVENT_OFF_TABLE,
                         .ball = id,
                         .other = CAROM_NO_ID,
                         .wall = CAROM_NO_ID,
                         .point = def.position,
                         .speed = vec2_length(def.velocity)};
    if (piece_index != NO_PIECE) {
        event.type = CAROM_EVENT_POCKET;
        event.wall = piece_wall_id(world, piece_index);
        event.normal = crm_gap_to_piece(world, piece_index, def.position).at.normal;
        world->totals.pocketed++;
    } else {
        world->totals.off_table++;
    }
    size_t unread = carom_event_count(world);
    crm_record_event(world, &event);
    if (carom_event_count(world) > unread) {
        crm_set_insert(&world->events.pocketed, (set_key){0, (uint64_t)id}, kept);
    } else {
        crm_free(&world->heap, kept);
    }
    carom_remove_ball(world, id);
    return true;
}

static void outline_drain(const carom_part_def *def, carom_wall_def *outline)
{
    (void)def;
    outline->pocket = true;
}

static const part_field DRAIN_FIELDS[] = {STRAIGHT_FIELDS, {0}};

const wall_behaviour crm_pocket = {.on_arrival = crm_take_ball};
const wall_behaviour crm_drain = {
    .name = "drain", .fields = DRAIN_FIELDS, .outline = outline_drain, .on_arrival = crm_take_ball};

typedef struct pocket_search {
    const carom_world *world;
    const wall_piece *hole;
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

carom_status carom_get_pocketed_ball(const carom_world *world, carom_ball_id id, carom_ball_def *def)
{
    REQUIRE(world);
    REQUIRE(def);
    const set_node *found = crm_set_seek(&world->events.pocketed, (set_key){0, (uint64_t)id});
    if (found != NULL && found->key.minor == (uint64_t)id) {
        *def = *(const carom_ball_def *)found->item;
        return CAROM_OK;
    }
    return crm_fail(CAROM_NOT_FOUND, "ball %" PRId64 " is not among those that pockets have just taken", id);
}
