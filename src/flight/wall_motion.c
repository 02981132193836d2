#include "flight/wall_motion.h"

#include "flight/predict.h"
#include "flight/thresholds.h"
#include "flight/touches.h"
#include "flight/wall_touch.h"
#include "math/trig.h"
#include "state/events.h"
#include "state/nearby.h"

/* Radians. Short legs keep the swept boxes small, and the bounds of the search tight. */
#define TURN_PER_LEG 0.25

/* A leg counts as so many hits against the budget, which ends a spin that is too fast to follow. */
enum {
    HITS_PER_LEG = 64
};

carom_wall_def crm_wall_now(const carom_world *world, const wall *subject)
{
    carom_wall_def def = subject->def;
    double elapsed = world->clock.now - subject->time;
    if (wall_moves(subject) && elapsed != 0) {
        def.offset = vec2_add_scaled(def.offset, def.velocity, elapsed);
        def.angle = crm_wrap_angle(def.angle + def.spin * elapsed);
    }
    return def;
}

void crm_begin_wall_change(carom_world *world, wall *subject)
{
    crm_unindex_wall(world, subject);
    subject->def = crm_wall_now(world, subject);
    subject->time = world->clock.now;
    subject->stamp++;
    stir_touches(world);
}

static box outline_box(const carom_world *world, const wall *subject, box (*of)(const wall *, const piece *))
{
    const piece *parts = world->pieces.items + subject->first_piece;
    box bounds = of(subject, parts);
    for (uint32_t i = 1; i < subject->piece_count; i++) {
        bounds = box_union(bounds, of(subject, &parts[i]));
    }
    return bounds;
}

static box standing_box(const wall *owner, const piece *part)
{
    (void)owner;
    return crm_piece_box(part);
}

/* A sliding wall goes its own size in a leg, or further once it is far from where it began. */
static double leg_duration(const carom_world *world, const wall *subject)
{
    double duration = subject->turns ? TURN_PER_LEG / fabs(subject->def.spin) : INFINITY;
    double speed = vec2_length(subject->def.velocity);
    if (speed > 0) {
        double size = vec2_taxicab(box_size(outline_box(world, subject, standing_box)));
        double distance = greater(0.5 * size, 0.25 * vec2_taxicab(subject->def.offset));
        distance = distance > 0 ? distance : speed * tick_of(world);
        duration = lesser(duration, (world->periodic ? lesser(world->period.x, world->period.y) : distance) / speed);
    }
    return duration;
}

wall *crm_next_due_wall(const carom_world *world, set_key *cursor)
{
    const set_node *node = crm_set_seek(&world->moving_walls, *cursor);
    if (node == NULL || node->key.major > world->clock.now) {
        return NULL;
    }
    *cursor = (set_key){node->key.major, node->key.minor + 1};
    return moving_wall(world, node);
}

void crm_prompt_part(carom_world *world, wall *subject)
{
    subject->mechanism->due = world->clock.now;
    crm_retime_wall(world, subject);
    world->halt = true;
}

void crm_prompt_flippers(carom_world *world)
{
    for (size_t i = 1; i < world->walls.count; i++) {
        wall *subject = &world->walls.items[i];
        if (subject->mechanism != NULL && subject->def.part == CAROM_PART_FLIPPER) {
            crm_prompt_part(world, subject);
        }
    }
}

void crm_end_wall_change(carom_world *world, wall *subject)
{
    if (subject->removed) {
        crm_retime_wall(world, subject);
        return;
    }
    if (world->periodic && !vec2_is_zero(subject->def.velocity)) {
        subject->def.offset = less_periods(world, subject->def.offset, periods_in(world, subject->def.offset));
    }
    crm_shape_wall(subject, world->pieces.items + subject->first_piece);
    world->greatest_extent = greater(world->greatest_extent, subject->extent);
    double now = world->clock.now;
    subject->leg_end = now + greater(leg_duration(world, subject), fabs(now) * 0x1p-50);
    subject->leg_end = wall_travels(subject) ? wall_due(subject) : subject->leg_end;
    crm_retime_wall(world, subject);
    crm_index_wall(world, subject);
    crm_predict_region(world, outline_box(world, subject, crm_piece_sweep), subject->leg_end);
    world->work += subject->piece_count;
    world->halt = true;
}

void crm_end_legs(carom_world *world)
{
    keep_window(world);
    set_key cursor = FIRST_DUE_WALL;
    for (wall *subject; (subject = crm_next_due_wall(world, &cursor)) != NULL;) {
        if (subject->leg_end > world->clock.now) {
            continue;
        }
        world->clock.window_hits += HITS_PER_LEG;
        if (world->clock.window_hits > 2 * hit_budget(world) && subject->mechanism == NULL) {
            crm_jam_wall(world, subject->first_piece, 0);
        } else {
            crm_begin_wall_change(world, subject);
            crm_end_wall_change(world, subject);
        }
    }
}

void crm_jam_wall(carom_world *world, uint32_t piece_index, uint32_t slot)
{
    wall *subject = wall_of(world, piece_index);
    if (!wall_moves(subject) || subject->mechanism != NULL) { /* a part gives way, or is too weak to crush */
        return;
    }
    world->totals.jams++;
    carom_event event = {.type = CAROM_EVENT_JAM, .ball = CAROM_NO_ID, .other = CAROM_NO_ID, .wall = subject->id};
    if (slot != 0) {
        event.normal = crm_touch_piece(world, piece_index, ball_position(world, slot)).at.normal;
        crm_record_meeting(world, event, slot, PARTNER_WALL | piece_index);
    } else {
        event.point = subject->hub;
        crm_record_event(world, &event);
    }
    crm_begin_wall_change(world, subject);
    subject->def.velocity = (vec2){0, 0};
    subject->def.spin = 0;
    crm_end_wall_change(world, subject);
}
