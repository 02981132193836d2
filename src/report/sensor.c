#include "report/sensor.h"

#include "detect/nearby.h"
#include "detect/wall_gap.h"
#include "detect/zone_edge.h"
#include "motion/planner.h"
#include "report/events.h"
#include "state/storage.h"

/* Begins a sensing, for which there must be room, or ends it. */
static void toggle(carom_world *world, uint32_t slot, uint32_t piece_index)
{
    const wall *sensor = wall_of(world, piece_index);
    bool was_inside = crm_senses_any(world, slot, sensor->first_piece, sensor->piece_count);
    if (is_sensed(world, slot, piece_index)) {
        crm_remove_sensing(world, (sensing){slot, piece_index});
    } else {
        crm_add_sensing(world, (sensing){slot, piece_index});
    }
    if (crm_behaviour_of(&sensor->def)->on_arrival == NULL &&
        was_inside != crm_senses_any(world, slot, sensor->first_piece, sensor->piece_count)) {
        carom_event event = {.type = was_inside ? CAROM_EVENT_EXIT : CAROM_EVENT_ENTER,
                             .normal = crm_gap_to_piece(world, piece_index, ball_position(world, slot)).at.normal};
        crm_record_meeting(world, event, slot, PARTNER_WALL | piece_index);
    }
}

bool crm_sense_zone(carom_world *world, uint32_t slot, const wall *zone)
{
    path motion = ball_path(world, &world->balls[slot], world->clock.now);
    bool is_inside = crm_is_in_zone(world, slot, zone, motion, world->clock.now);
    if (is_inside == is_sensed(world, slot, zone->first_piece)) {
        return false;
    }
    (is_inside ? crm_add_sensing : crm_remove_sensing)(world, (sensing){slot, zone->first_piece});
    if (zone->def.sensor) {
        carom_event event = {.type = is_inside ? CAROM_EVENT_ENTER : CAROM_EVENT_EXIT,
                             .ball = world->ids[slot],
                             .other = CAROM_NO_ID,
                             .wall = zone->id,
                             .point = wrap_position(world, motion.position),
                             .speed = vec2_length(motion.velocity)};
        event.normal = event.speed > 0 ? vec2_scale(motion.velocity, 1 / event.speed) : (vec2){0, 0};
        crm_record_event(world, &event);
    }
    if (world->has_forces) {
        world->traits[slot].afloat = (ball_float){0};
    }
    return true;
}

static bool make_room(carom_world *world)
{
    if (!crm_reserve_sensings(world, 1)) {
        note_out_of_memory(world);
        return false;
    }
    return true;
}

void crm_cross_sensor(carom_world *world, uint32_t slot, uint32_t piece_index)
{
    if (is_sensed(world, slot, piece_index) || make_room(world)) {
        bring_up_to_date(world, &world->balls[slot]);
        toggle(world, slot, piece_index);
        if (crm_behaviour_of(&wall_of(world, piece_index)->def)->on_arrival != NULL &&
            is_sensed(world, slot, piece_index)) {
            world->call.arrival = (sensing){slot, piece_index};
            world->call.halt = true;
        }
    }
}

typedef struct sensor_search {
    carom_world *world;
    uint32_t slot;
    uint32_t from, first; /* the first piece from there on that the ball touches */
} sensor_search;

static bool is_touching(const carom_world *world, uint32_t slot, uint32_t piece_index, double margin)
{
    const wall *owner = wall_of(world, piece_index);
    return world->pieces.items[piece_index].role == ROLE_SENSOR && ball_meets_wall(world, slot, owner) &&
           crm_gap_to_piece(world, piece_index, ball_position(world, slot)).at.distance <
               ball_radius(world, slot) * (1 + margin);
}

static void enter_if_touching(carom_world *world, uint32_t slot, uint32_t piece_index)
{
    if (is_touching(world, slot, piece_index, -TOUCH_GAP) && !is_sensed(world, slot, piece_index) && make_room(world)) {
        toggle(world, slot, piece_index);
    }
}

/* Calls `visit`, which may remove it, for each sensing of a set whose major key is in a range. */
static void visit_sensings(carom_world *world, const ordered_set *set, uint32_t first, uint32_t count,
                           void (*visit)(carom_world *world, sensing pair))
{
    const set_node *node = crm_set_seek(set, (set_key){first, 0});
    while (node != NULL && node->key.major < first + count) {
        uint32_t major = (uint32_t)node->key.major;
        uint32_t minor = (uint32_t)node->key.minor;
        visit(world, set == &world->sensings.by_ball ? (sensing){major, minor} : (sensing){minor, major});
        node = crm_set_seek(set, (set_key){major, minor + 1});
    }
}

static void leave_if_untouched(carom_world *world, sensing pair)
{
    if (wall_of(world, pair.piece)->def.zone == NULL && !is_touching(world, pair.slot, pair.piece, TOUCH_GAP)) {
        toggle(world, pair.slot, pair.piece);
    }
}

typedef struct sensor_count {
    const carom_world *world;
    size_t count;
} sensor_count;

static void count_sensor(void *context, piece_image image)
{
    sensor_count *found = context;
    found->count += found->world->pieces.items[image.piece].role == ROLE_SENSOR;
}

size_t crm_count_zones_near(const carom_world *world, vec2 position, double radius)
{
    size_t count = 0;
    for (uint32_t i = world->walls.first_zone; i != 0; i = world->walls.items[i].next_zone) {
        const wall *zone = &world->walls.items[i];
        count += world->derived.periodic || wall_travels(zone) ||
                 box_holds(box_around(zone->hub, zone->span + radius), position);
    }
    return count;
}

size_t crm_count_sensors_near(const carom_world *world, vec2 position, double radius)
{
    sensor_count found = {world, crm_count_zones_near(world, position, radius)};
    if (world->pieces.live > 0) {
        crm_visit_pieces(world, box_around(position, radius), count_sensor, &found);
    }
    return found.count;
}

static void find_first_entry(void *context, piece_image image)
{
    sensor_search *search = context;
    if (image.piece >= search->from && image.piece < search->first &&
        is_touching(search->world, search->slot, image.piece, -TOUCH_GAP)) {
        search->first = image.piece;
    }
}

void crm_sense_ball(carom_world *world, uint32_t slot)
{
    if (world->pieces.live == 0) {
        return;
    }
    /* In the order of the pieces, which the index does not give. */
    box region = box_around(ball_position(world, slot), world->balls[slot].radius);
    for (sensor_search search = {world, slot, 0, UINT32_MAX};;
         search = (sensor_search){world, slot, search.first + 1, UINT32_MAX}) {
        crm_visit_pieces(world, region, find_first_entry, &search);
        if (search.first == UINT32_MAX) {
            break;
        }
        enter_if_touching(world, slot, search.first);
    }
    visit_sensings(world, &world->sensings.by_ball, slot, 1, leave_if_untouched);
    bool has_changed = false;
    for (uint32_t i = world->walls.first_zone; i != 0; i = world->walls.items[i].next_zone) {
        const wall *zone = &world->walls.items[i];
        bool is_inside = crm_is_in_zone(world, slot, zone, present_path(world, slot), world->clock.now);
        if (is_inside != is_sensed(world, slot, zone->first_piece) && (!is_inside || make_room(world))) {
            has_changed |= crm_sense_zone(world, slot, zone);
        }
    }
    if (has_changed) {
        restamp(world, &world->balls[slot]);
        renew_segment(world, slot);
    }
}

void crm_sense_wall(carom_world *world, const wall *sensor)
{
    for (uint32_t i = sensor->first_piece;
         (sensor->def.sensor || sensor->mechanism != NULL) && i < sensor->first_piece + sensor->piece_count; i++) {
        slot_list found = crm_list_balls(world, crm_piece_box(&world->pieces.items[i]));
        for (size_t k = 0; k < found.count; k++) {
            enter_if_touching(world, found.items[k], i);
        }
    }
    visit_sensings(world, &world->sensings.by_piece, sensor->first_piece, sensor->piece_count, leave_if_untouched);
}

void crm_forget_sensed_ball(carom_world *world, uint32_t slot)
{
    visit_sensings(world, &world->sensings.by_ball, slot, 1, crm_remove_sensing);
}

void crm_forget_sensed_wall(carom_world *world, const wall *sensor)
{
    visit_sensings(world, &world->sensings.by_piece, sensor->first_piece, sensor->piece_count, crm_remove_sensing);
}
