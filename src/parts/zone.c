/* What happens at the edge of a zone: a ball enters or leaves, floats, is taken or goes through a portal. */
#include "detect/nearby.h"
#include "detect/predict.h"
#include "detect/wall_gap.h"
#include "detect/zone_edge.h"
#include "handover/handover.h"
#include "math/trig.h"
#include "motion/air.h"
#include "motion/forces.h"
#include "parts/kinds.h"
#include "report/events.h"
#include "report/sensor.h"
#include "state/storage.h"

#include <carom/query.h>
#include <string.h>

static const wall *exit_of(const carom_world *world, const wall *entrance)
{
    const char *name = entrance->def.zone->portal;
    for (uint32_t i = world->walls.first_zone; name != NULL && i != 0; i = world->walls.items[i].next_zone) {
        const wall *zone = &world->walls.items[i];
        if (zone != entrance && zone->def.name != NULL && strcmp(zone->def.name, name) == 0) {
            return zone;
        }
    }
    return NULL;
}

/* The place at this offset from the middle of a portal, unless it is outside or another ball is there. The middle is
 * tried next, and then the other sides. */
static vec2 place_in_exit(const carom_world *world, uint32_t slot, const wall *exit, vec2 middle, vec2 offset)
{
    static const vec2 TURNS[] = {{1, 0}, {0, 0}, {0, 1}, {0, -1}, {-1, 0}};
    vec2 crowded = middle;
    for (size_t i = 0; i < sizeof TURNS / sizeof *TURNS; i++) {
        vec2 place = vec2_add(middle, vec2_rotate(offset, TURNS[i]));
        carom_region region = carom_circle_region(place, ball_radius(world, slot));
        carom_ball_id found = CAROM_NO_ID;
        size_t count = 0;
        if (crm_is_in_zone(world, slot, exit, (path){.position = place}, world->clock.now)) {
            crowded = i == 0 ? place : crowded;
            if (carom_query_balls(world, &region, &found, 1, &count) == CAROM_OK &&
                count <= (found == world->ids[slot])) {
                return place;
            }
        }
    }
    return crowded;
}

/* A ball comes out as far from the middle as it went in, for the sizes of the two. It is put inside the exit, which so
 * does not send it on. Where the world refuses it the place, it stays. Returns false if memory ran out. */
static bool teleport(carom_world *world, uint32_t slot, const wall *entrance, const wall *exit)
{
    carom_ball_id id = world->ids[slot];
    carom_ball_def def;
    carom_get_ball(world, id, &def);
    path from = hub_motion(entrance, world->clock.now);
    path to = hub_motion(exit, world->clock.now);
    double angle = exit->def.angle - entrance->def.angle;
    vec2 turn = crm_direction(angle);
    vec2 offset = vec2_rotate(shortest_offset(world, vec2_add(entrance->hub, from.position), def.position), turn);
    vec2 tumble = vec2_rotate((vec2){def.spin.x, def.spin.y}, turn);
    carom_event event = {.type = CAROM_EVENT_PORTAL,
                         .ball = id,
                         .other = CAROM_NO_ID,
                         .wall = entrance->id,
                         .point = def.position,
                         .speed = vec2_length(def.velocity)};
    vec2 middle = vec2_add(exit->hub, to.position);
    def.velocity = vec2_add(vec2_rotate(vec2_sub(def.velocity, from.velocity), turn), to.velocity);
    def.spin = (carom_vec3){tumble.x, tumble.y, def.spin.z};
    def.angle += angle;
    def.height = greater(def.height + (exit->def.elevation - entrance->def.elevation), 0);
    double band = crm_edge_band(world, slot, exit, (path){middle, def.velocity, {0, 0}}, world->clock.now);
    def.position =
        place_in_exit(world, slot, exit, middle,
                      vec2_scale(offset, greater(exit->span * (1 - PORTAL_INSET) - 4 * band, 0) / entrance->span));
    char message[MESSAGE_CAPACITY];
    memcpy(message, carom_error_message(), strlen(carom_error_message()) + 1);
    carom_status status = carom_set_ball(world, id, &def,
                                         CAROM_BALL_POSITION | CAROM_BALL_VELOCITY | CAROM_BALL_SPIN |
                                             CAROM_BALL_ANGLE | (world->has_levels ? CAROM_BALL_HEIGHT : 0));
    carom_set_error_message(message);
    if (status == CAROM_OK) {
        crm_record_event(world, &event);
    }
    return status != CAROM_NO_MEMORY;
}

/* Sets a ball afloat at rest across an edge whose direction is `along`, where it spends this share of its time under
 * the conditions that it had before. */
static void set_afloat(carom_world *world, uint32_t slot, const wall_piece *edge, vec2 along,
                       const ball_conditions *before, double share)
{
    ball *subject = &world->balls[slot];
    const ball_conditions *after = conditions_of(world, slot);
    vec2 pull = vec2_add_scaled(after->pull, vec2_sub(before->pull, after->pull), share);
    ball_float afloat = {true,
                         edge->from,
                         edge->to,
                         vec2_scale(along, vec2_dot(pull, along)),
                         greater(before->drag, after->drag),
                         greater(before->air_drag, after->air_drag)};
    subject->velocity = vec2_scale(along, vec2_dot(subject->velocity, along));
    if (ball_rides(subject)) { /* its wall keeps it from going along the edge */
        afloat.from = vec2_add_scaled(subject->position, along, -subject->radius);
        afloat.to = vec2_add_scaled(subject->position, along, subject->radius);
        subject->velocity = (vec2){0, 0};
        set_spin(world, slot, 0);
    }
    if (has_bed(world)) {
        world->courses[slot].tumble = tumble_to_roll_at(subject->velocity, subject->radius);
    }
    world->traits[slot].afloat = afloat;
}

/* A ball that both sides of an edge push towards it would cross ever more often as it slows. So at last it floats on
 * the edge, under the blend of the two pulls that keeps it there. Where that is not possible it keeps a least speed. */
static void end_bobbing(carom_world *world, uint32_t slot, uint32_t piece_index, const ball_conditions *before,
                        vec2 pull_before)
{
    ball *subject = &world->balls[slot];
    const wall *zone = wall_of(world, piece_index);
    const wall_piece *edge = &world->pieces.items[piece_index];
    bool is_straight = ball_rides(subject) || edge->shape == PIECE_STRAIGHT;
    vec2 normal = !is_straight ? crm_gap_to_piece(world, piece_index, subject->position).at.normal
                               : vec2_perp(ball_rides(subject) ? world->rides[slot].track.normal : edge->along);
    normal = vec2_dot(pull_before, normal) < 0 ? vec2_negate(normal) : normal;
    double onwards = vec2_dot(pull_before, normal);
    double back = -vec2_dot(pull_at(world, slot, subject->position), normal);
    double speed = vec2_dot(vec2_sub(subject->velocity, hub_motion(zone, world->clock.now).velocity), normal);
    double least = sqrt(2 * greater(lesser(onwards, back), 0) * LOWEST_BOB * subject->radius);
    if (speed < 0 || speed >= least) {
        return;
    }
    if (is_straight && !wall_travels(zone) && !before->is_attracted && !conditions_of(world, slot)->is_attracted) {
        set_afloat(world, slot, edge, vec2_perp(normal), before, back / (onwards + back));
    } else {
        subject->velocity = vec2_add_scaled(subject->velocity, normal, least - speed);
    }
}

static const wall *pocket_for(const carom_world *world, uint32_t slot)
{
    double speed = vec2_length(world->balls[slot].velocity);
    const wall *zone = crm_next_zone_of(world, slot, NULL);
    while (zone != NULL && !(zone->def.pocket && (zone->def.zone->max_speed == 0 ||
                                                  speed <= zone->def.zone->max_speed * (1 + 2 * BOUND_SLACK)))) {
        zone = crm_next_zone_of(world, slot, zone);
    }
    return zone;
}

/* Where memory ran out, has a ball arrive once more when the call is tried again. Returns false. */
static bool enter_again(carom_world *world, uint32_t slot, const wall *zone)
{
    crm_remove_sensing(world, (sensing){slot, zone->first_piece});
    return false;
}

/* Zones that share an edge are crossed together. */
static bool cross_edge(carom_world *world, uint32_t slot, uint32_t piece_index)
{
    ball *subject = &world->balls[slot];
    vec2 position = wrap_position(world, ball_position(world, slot));
    crm_gather_pieces_in(world, box_around(position, EDGE_WATCH * subject->radius));
    crm_sort_nearby_pieces(world);
    if (ran_out_of_memory(world) || !crm_reserve_sensings(world, world->scratch.pieces.count + 1)) {
        return false;
    }
    ball_conditions before = *conditions_of(world, slot);
    vec2 pull_before = pull_at(world, slot, position);
    const wall *entrance = NULL;
    bool has_changed = false;
    bring_up_to_date(world, subject);
    for (size_t i = 0; i <= world->scratch.pieces.count; i++) {
        const wall *zone = wall_of(world, i == 0 ? piece_index : world->scratch.pieces.items[i - 1].piece);
        if (zone->def.zone != NULL && crm_sense_zone(world, slot, zone)) {
            has_changed |= zone_has_forces(&zone->def);
            entrance = entrance == NULL && is_sensed(world, slot, zone->first_piece) && exit_of(world, zone) != NULL
                           ? zone
                           : entrance;
        }
    }
    double jump = is_jumping(world, slot) ? ball_height(world, slot) : 0;
    const wall *pocket = jump == 0 ? pocket_for(world, slot) : NULL;
    entrance = jump < SKIMMING_HEIGHT * subject->radius ? entrance : NULL;
    if (pocket != NULL) {
        return crm_pocket.on_arrival(world, slot, pocket->first_piece) ||
               (before.pocket_speed == 0 && enter_again(world, slot, pocket));
    }
    if (has_changed) {
        crm_find_conditions(world, slot);
        if (ball_is_free(subject)) {
            end_bobbing(world, slot, piece_index, &before, pull_before);
        }
        crm_disturb(world, slot);
        restamp(world, subject);
    }
    bool rode = ball_rides(subject);
    if (world->has_forces && rode) {
        crm_renew_traits(world, slot);
    } else if (!rode && (has_changed || ball_is_free(subject))) {
        renew_segment(world, slot);
    }
    crm_predict(world, slot);
    return entrance == NULL || teleport(world, slot, entrance, exit_of(world, entrance)) ||
           enter_again(world, slot, entrance);
}

const wall_behaviour crm_zone = {.on_arrival = cross_edge};
