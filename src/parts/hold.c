#include "parts/hold.h"

#include "detect/nearby.h"
#include "detect/wall_gap.h"
#include "detect/wall_legs.h"
#include "handover/handover.h"
#include "motion/air.h"
#include "motion/planner.h"
#include "report/sensor.h"

static void set_held(carom_world *world, wall *holder, uint32_t slot)
{
    crm_begin_wall_change(world, holder);
    holder->mechanism->def.held = world->ids[slot];
    holder->mechanism->held_place = slot != 0 ? world->balls[slot].position : (vec2){0, 0};
    holder->mechanism->held_radius = world->balls[slot].radius;
    crm_end_wall_change(world, holder);
}

typedef struct vacancy {
    const carom_world *world;
    uint32_t slot;
    vec2 place;
    bool is_free;
} vacancy;

static void check_vacancy(void *context, uint32_t other)
{
    vacancy *room = context;
    const carom_world *world = room->world;
    double distance = vec2_length(shortest_offset(world, room->place, ball_position(world, other)));
    room->is_free &= other == room->slot || distance >= world->balls[room->slot].radius + world->balls[other].radius ||
                     !layers_meet(world->details[room->slot].layering, world->details[other].layering) ||
                     fabs(ball_height(world, other) - ball_height(world, room->slot)) >= 2 * world->balls[other].radius;
}

/* A cup may be a little too tight, but the ball is not pulled deep into a wall, nor at all into one that moves. */
static void check_wall(void *context, piece_image image)
{
    vacancy *room = context;
    const carom_world *world = room->world;
    const wall *owner = wall_of(world, image.piece);
    if (piece_is_solid(world, image.piece) && !owner->def.one_way && ball_meets_wall(world, room->slot, owner)) {
        double distance = crm_gap_to_piece(world, image.piece, room->place).at.distance;
        room->is_free &= distance >= (wall_travels(owner) ? 1 : TIGHTEST_CUP) * world->balls[room->slot].radius;
    }
}

void crm_center_ball(carom_world *world, uint32_t slot, const wall *holder)
{
    ball *subject = &world->balls[slot];
    vacancy room = {world, slot, wrap_position(world, holder->def.center), true};
    if (world->derived.boxed) {
        box inside = box_grow((box){world->settings.bounds_min, world->settings.bounds_max}, -subject->radius);
        room.place =
            (vec2){clamp(room.place.x, inside.min.x, inside.max.x), clamp(room.place.y, inside.min.y, inside.max.y)};
    }
    box region = box_around(room.place, subject->radius);
    crm_visit_balls(world, region, check_vacancy, &room);
    crm_visit_pieces(world, region, check_wall, &room);
    if (room.is_free && !vec2_equal(room.place, subject->position)) {
        crm_unindex_ball(world, slot);
        crm_store_place(world, subject, room.place);
        crm_index_ball(world, slot);
        crm_sense_ball(world, slot);
    }
}

void crm_hold_ball(carom_world *world, uint32_t slot, wall *holder)
{
    ball *subject = &world->balls[slot];
    bring_up_to_date(world, subject);
    if (ball_is_supported(subject)) {
        crm_release_ball(world, slot);
    }
    if (world->has_levels) {
        world->courses[slot].height = holder->def.elevation;
    }
    crm_center_ball(world, slot, holder);
    subject->velocity = (vec2){0, 0};
    subject->flags |= BALL_ASLEEP | BALL_HELD;
    world->census.asleep++;
    set_spin(world, slot, 0);
    if (world->courses != NULL) {
        world->courses[slot].tumble = (vec2){0, 0};
    }
    renew_segment(world, slot);
    set_held(world, holder, slot);
}

wall *crm_holder_of(const carom_world *world, uint32_t slot)
{
    for (size_t i = 1; i < world->walls.count; i++) {
        wall *holder = &world->walls.items[i];
        if (holder->mechanism != NULL && holder->mechanism->def.held == world->ids[slot]) {
            return holder;
        }
    }
    return NULL;
}

void crm_let_go(carom_world *world, uint32_t slot)
{
    ball *subject = &world->balls[slot];
    if ((subject->flags & BALL_HELD) == 0) {
        return;
    }
    wall *holder = crm_holder_of(world, slot);
    set_held(world, holder, 0);
    crm_prompt_part(world, holder);
    bring_up_to_date(world, subject);
    subject->flags &= (uint8_t) ~(BALL_ASLEEP | BALL_HELD);
    world->census.asleep--;
    renew_segment(world, slot);
}
