#include "flight/sensor.h"

#include "flight/wall_touch.h"
#include "state/events.h"
#include "state/nearby.h"

/* The place of the first sensing that is not before this one. */
static size_t find_sensing(const carom_world *world, uint32_t slot, uint32_t piece_index)
{
    size_t low = 0;
    for (size_t high = world->sensings.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        sensing at = world->sensings.items[middle];
        if (at.slot < slot || (at.slot == slot && at.piece < piece_index)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool senses_any(const carom_world *world, uint32_t slot, uint32_t first_piece, uint32_t count)
{
    size_t place = find_sensing(world, slot, first_piece);
    return place < world->sensings.count && world->sensings.items[place].slot == slot &&
           world->sensings.items[place].piece - first_piece < count;
}

bool crm_is_sensed(const carom_world *world, uint32_t slot, uint32_t piece_index)
{
    return senses_any(world, slot, piece_index, 1);
}

/* There must be room for one more. */
static void toggle(carom_world *world, uint32_t slot, uint32_t piece_index)
{
    const wall *sensor = wall_of(world, piece_index);
    bool was_inside = senses_any(world, slot, sensor->first_piece, sensor->piece_count);
    size_t place = find_sensing(world, slot, piece_index);
    sensing *at = world->sensings.items + place;
    if (crm_is_sensed(world, slot, piece_index)) {
        memmove(at, at + 1, (--world->sensings.count - place) * sizeof *at);
    } else {
        memmove(at + 1, at, (world->sensings.count++ - place) * sizeof *at);
        *at = (sensing){slot, piece_index};
    }
    if (!part_has_vane(sensor->def.part) &&
        was_inside != senses_any(world, slot, sensor->first_piece, sensor->piece_count)) {
        carom_event event = {.type = was_inside ? CAROM_EVENT_EXIT : CAROM_EVENT_ENTER,
                             .normal = crm_touch_piece(world, piece_index, ball_position(world, slot)).at.normal};
        crm_record_meeting(world, event, slot, PARTNER_WALL | piece_index);
    }
}

static bool make_room(carom_world *world)
{
    bool has_room = ARRAY_RESERVE(&world->heap, world->sensings, world->sensings.count + 1);
    world->calendar.broken |= !has_room;
    return has_room;
}

void crm_cross_sensor(carom_world *world, uint32_t slot, uint32_t piece_index)
{
    if (make_room(world)) {
        bring_up_to_date(world, &world->balls[slot]);
        toggle(world, slot, piece_index);
        if (part_has_vane(wall_of(world, piece_index)->def.part) && crm_is_sensed(world, slot, piece_index)) {
            world->arrival = (sensing){slot, piece_index};
            world->halt = true;
        }
    }
}

typedef struct sensor_search {
    carom_world *world;
    uint32_t slot, piece;
} sensor_search;

static bool is_touching(const carom_world *world, uint32_t slot, uint32_t piece_index, double margin)
{
    const wall *owner = wall_of(world, piece_index);
    return world->pieces.items[piece_index].role == ROLE_SENSOR && ball_meets_wall(world, slot, owner) &&
           crm_touch_piece(world, piece_index, ball_position(world, slot)).at.distance <
               world->balls[slot].radius * (1 + margin);
}

static void enter_if_touching(carom_world *world, uint32_t slot, uint32_t piece_index)
{
    if (is_touching(world, slot, piece_index, -TOUCH_GAP) && !crm_is_sensed(world, slot, piece_index) &&
        make_room(world)) {
        toggle(world, slot, piece_index);
    }
}

/* Leaves what is no longer touched, among the sensings from `place` on whose slots and pieces are in these ranges. */
static void leave_untouched(carom_world *world, size_t place, uint32_t last_slot, uint32_t first_piece, uint32_t count)
{
    while (place < world->sensings.count && world->sensings.items[place].slot <= last_slot) {
        sensing at = world->sensings.items[place];
        if (at.piece - first_piece < count && !is_touching(world, at.slot, at.piece, TOUCH_GAP)) {
            toggle(world, at.slot, at.piece);
        } else {
            place++;
        }
    }
}

static void enter_piece(void *context, piece_image image)
{
    const sensor_search *search = context;
    enter_if_touching(search->world, search->slot, image.piece);
}

void crm_sense_ball(carom_world *world, uint32_t slot)
{
    if (world->piece_count > 0) {
        box region = box_around(ball_position(world, slot), world->balls[slot].radius);
        crm_visit_pieces(world, region, enter_piece, &(sensor_search){world, slot, 0});
        leave_untouched(world, find_sensing(world, slot, 0), slot, 0, UINT32_MAX);
    }
}

static void enter_ball(void *context, uint32_t slot)
{
    const sensor_search *search = context;
    enter_if_touching(search->world, slot, search->piece);
}

void crm_sense_wall(carom_world *world, const wall *sensor)
{
    for (uint32_t i = sensor->first_piece;
         (sensor->def.sensor || sensor->mechanism != NULL) && i < sensor->first_piece + sensor->piece_count; i++) {
        crm_visit_balls(world, crm_piece_box(&world->pieces.items[i]), enter_ball, &(sensor_search){world, 0, i});
    }
    leave_untouched(world, 0, UINT32_MAX, sensor->first_piece, sensor->piece_count);
}

void crm_forget_sensed_ball(carom_world *world, uint32_t slot)
{
    size_t first = find_sensing(world, slot, 0);
    size_t end = find_sensing(world, slot + 1, 0);
    if (first < end) {
        memmove(world->sensings.items + first, world->sensings.items + end,
                (world->sensings.count - end) * sizeof(sensing));
        world->sensings.count -= end - first;
    }
}

void crm_forget_sensed_wall(carom_world *world, const wall *sensor)
{
    size_t kept = 0;
    for (size_t i = 0; i < world->sensings.count; i++) {
        world->sensings.items[kept] = world->sensings.items[i];
        kept += world->sensings.items[i].piece - sensor->first_piece >= sensor->piece_count;
    }
    world->sensings.count = kept;
}
