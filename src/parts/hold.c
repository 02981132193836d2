#include "parts/hold.h"

#include "detect/nearby.h"
#include "detect/predict.h"
#include "detect/wall_gap.h"
#include "detect/wall_legs.h"
#include "handover/handover.h"
#include "math/trig.h"
#include "motion/air.h"
#include "motion/planner.h"
#include "report/events.h"
#include "report/sensor.h"

vec2 crm_seat_center(const carom_part_def *def, uint32_t seat)
{
    return seat == 0 ? def->center
                     : vec2_add_scaled(def->center, crm_direction(def->direction), 2 * def->radius * seat);
}

void crm_stand_in_for_ball(wall_piece *piece, const part_seat *seat)
{
    piece->role = ROLE_SOLID;
    piece->padding = seat->radius;
    piece->center = piece->from = piece->to = seat->place;
}

static void set_held(carom_world *world, wall *holder, uint32_t seat, uint32_t slot)
{
    crm_begin_wall_change(world, holder);
    holder->mechanism->seats[seat] = (part_seat){
        world->ids[slot], slot != 0 ? world->balls[slot].position : (vec2){0, 0}, world->balls[slot].radius};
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

void crm_center_ball(carom_world *world, uint32_t slot, const wall *holder, uint32_t seat)
{
    ball *subject = &world->balls[slot];
    vacancy room = {world, slot, wrap_position(world, crm_seat_center(&holder->mechanism->def, seat)), true};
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

bool crm_reserve_hold(carom_world *world, uint32_t slot, const wall *holder, uint32_t seat)
{
    /* The bounds may keep the ball up to its radius from the centre. */
    size_t entries =
        crm_count_sensors_near(world, crm_seat_center(&holder->mechanism->def, seat), 2 * world->balls[slot].radius);
    return crm_need_supports(world) && crm_reserve_sensings(world, entries);
}

void crm_hold_ball(carom_world *world, uint32_t slot, wall *holder, uint32_t seat, bool is_reported)
{
    ball *subject = &world->balls[slot];
    carom_event event = {.type = CAROM_EVENT_CATCH, .speed = vec2_length(ball_velocity(world, slot))};
    crm_disturb(world, slot);
    bring_up_to_date(world, subject);
    if (ball_is_supported(subject)) {
        crm_release_ball(world, slot);
    }
    if (world->has_levels) {
        world->courses[slot].height = holder->def.elevation;
    }
    crm_center_ball(world, slot, holder, seat);
    subject->velocity = (vec2){0, 0};
    subject->flags |= BALL_ASLEEP | BALL_HELD;
    world->census.asleep++;
    set_spin(world, slot, 0);
    if (world->courses != NULL) {
        world->courses[slot].tumble = (vec2){0, 0};
    }
    renew_segment(world, slot);
    set_held(world, holder, seat, slot);
    if (is_reported) {
        crm_record_meeting(world, event, slot, PARTNER_WALL | holder->first_piece);
    }
}

void crm_eject_ball(carom_world *world, uint32_t slot, const wall *holder)
{
    const carom_part_def *def = &holder->mechanism->def;
    ball *subject = &world->balls[slot];
    vec2 direction = crm_direction(def->direction);
    subject->velocity = crm_limit_speed(world, vec2_scale(direction, def->speed));
    if (world->has_levels) {
        world->courses[slot].vertical_speed = def->lift;
    }
    renew_segment(world, slot);
    crm_predict(world, slot);
    carom_event event = {.type = CAROM_EVENT_KICK,
                         .normal = vec2_negate(direction),
                         .impulse = subject->mass * vec2_length((vec2){vec2_length(subject->velocity), def->lift})};
    crm_record_meeting(world, event, slot, PARTNER_WALL | holder->first_piece);
}

/* MOST_SEATS if it does not hold that ball. */
static uint32_t seat_of(const mechanism *part, carom_ball_id id)
{
    uint32_t seat = 0;
    while (seat < MOST_SEATS && part->seats[seat].ball != id) {
        seat++;
    }
    return seat;
}

wall *crm_holder_of(const carom_world *world, uint32_t slot)
{
    for (size_t i = 1; i < world->walls.count; i++) {
        wall *holder = &world->walls.items[i];
        if (holder->mechanism != NULL && seat_of(holder->mechanism, world->ids[slot]) < MOST_SEATS) {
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
    set_held(world, holder, seat_of(holder->mechanism, world->ids[slot]), 0);
    crm_prompt_part(world, holder);
    bring_up_to_date(world, subject);
    subject->flags &= (uint8_t) ~(BALL_ASLEEP | BALL_HELD);
    world->census.asleep--;
    renew_segment(world, slot);
}
