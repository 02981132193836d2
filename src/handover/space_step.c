/* What happens to a ball in space between two steps: it bounces, comes out of overlaps, or comes to lie on a floor. */
#include "handover/space_step.h"

#include "detect/nearby.h"
#include "detect/wall_gap.h"
#include "handover/budget.h"
#include "handover/handover.h"
#include "motion/air.h"
#include "report/events.h"
#include "report/sensor.h"
#include "state/storage.h"

/* The upward part of a normal, above which a hit is reported as a landing. */
#define LANDING_COSINE 0.7

static bool is_of_a_floor(const surface *item)
{
    return item->kind == SURFACE_FLOOR || item->kind == SURFACE_BRINK;
}

static material_values material_of(const space_ball *subject, const surface *item)
{
    const carom_world *world = subject->world;
    if (!is_of_a_floor(item)) {
        return material_against(world, subject->slot, wall_of(world, item->piece));
    }
    double gravity = world->motion.bed.gravity;
    double torque = rolling_law_of(world, subject->slot).drag * (1 + world->details[subject->slot].inertia);
    return (material_values){world->motion.air.restitution, conditions_of(world, subject->slot)->slide / gravity,
                             torque / gravity};
}

sphere_contact crm_contact_with(const space_ball *subject, const surface *touched)
{
    const bed_friction *bed = &subject->world->motion.bed;
    material_values material = material_of(subject, touched);
    double inertia = subject->world->details[subject->slot].inertia;
    return (sphere_contact){touched->normal, touched->normal, .friction = material.friction,
                            .rolling = material.rolling_resistance,
                            .boring = bed->spin_decay * inertia * subject->near.radius / bed->gravity};
}

static void look_around(space_ball *subject)
{
    carom_world *world = subject->world;
    vec2 position = world->balls[subject->slot].position;
    crm_find_surfaces(&subject->near, vec3_over(position, world->courses[subject->slot].height + subject->near.radius));
}

static void store_motion(const space_ball *subject)
{
    carom_world *world = subject->world;
    vec3 spin = vec3_scale(subject->motion.rim, 1 / subject->near.radius);
    world->balls[subject->slot].velocity = vec3_plan(subject->motion.velocity);
    world->courses[subject->slot].vertical_speed = subject->motion.velocity.z;
    world->courses[subject->slot].tumble = vec3_plan(spin);
    set_spin(world, subject->slot, spin.z);
}

/* A ball may have been put into something, or something into it. A one-way wall lets it be. */
static void leave_overlaps(space_ball *subject)
{
    carom_world *world = subject->world;
    const surface_list *near = &subject->near;
    sphere_contact contacts[MOST_SURFACES];
    int count = 0;
    bool is_deep = false;
    for (const surface *item = near->items; item < near->items + near->count; item++) {
        if (item->kind != SURFACE_SIDE || !wall_of(world, item->piece)->def.one_way) {
            contacts[count++] = (sphere_contact){item->normal, item->normal, .parting = -item->gap};
            is_deep |= item->gap < -SPACE_SKIN * near->radius;
        }
    }
    sphere_motion shift = {{0, 0, 0}, {0, 0, 0}};
    if (!is_deep) {
        return;
    }
    if (!crm_support_sphere(&shift, 0, contacts, count)) { /* it does not fit, and is stuck */
        subject->motion = (sphere_motion){{0, 0, 0}, {0, 0, 0}};
        store_motion(subject);
    }
    vec3 place =
        vec3_add_scaled(near->center, shift.velocity,
                        lesser(SPACE_STRIDE * near->radius / greater(vec3_length(shift.velocity), NEGLIGIBLE), 1));
    crm_unindex_ball(world, subject->slot);
    world->balls[subject->slot].position = vec3_plan(place);
    world->courses[subject->slot].height = greater(place.z - near->radius, 0);
    crm_index_ball(world, subject->slot);
    look_around(subject);
}

static void report_hit(const space_ball *subject, const surface *item, double speed, double impulse)
{
    carom_world *world = subject->world;
    vec2 towards = vec2_negate(vec3_plan(item->normal));
    bool lands = item->normal.z > LANDING_COSINE || item->piece == NO_PIECE;
    carom_event event = {.type = lands ? CAROM_EVENT_LAND : CAROM_EVENT_WALL,
                         .speed = speed,
                         .impulse = impulse * world->balls[subject->slot].mass};
    if (!lands) {
        event.normal = vec2_is_zero(towards) ? (vec2){0, 1} : vec2_scale(towards, 1 / vec2_length(towards));
        world->totals.wall_hits++;
    }
    crm_record_meeting(world, event, subject->slot, item->piece != NO_PIECE ? PARTNER_WALL | item->piece : 0);
}

static double twice_energy(const space_ball *subject)
{
    const sphere_motion *motion = &subject->motion;
    return vec3_dot(motion->velocity, motion->velocity) +
           (subject->agility > 0 ? vec3_dot(motion->rim, motion->rim) / subject->agility : 0);
}

/* The side of a wall may do more than rebound, so a true hit on one is left to a cluster. Returns its piece, or
 * NO_PIECE. */
static uint32_t struck_wall(const space_ball *subject)
{
    const surface_list *near = &subject->near;
    for (const surface *item = near->items; item < near->items + near->count; item++) {
        if (item->kind == SURFACE_SIDE && item->gap <= SPACE_TOUCH * near->radius &&
            -vec3_dot(subject->motion.velocity, item->normal) >= subject->least) {
            return item->piece;
        }
    }
    return NO_PIECE;
}

/* Solves the impact on all that the ball touches. */
static void bounce(space_ball *subject)
{
    const surface_list *near = &subject->near;
    sphere_contact contacts[MOST_SURFACES];
    const surface *touched[MOST_SURFACES];
    int count = 0;
    bool closes = false;
    vec3 velocity = subject->motion.velocity;
    for (const surface *item = near->items; item < near->items + near->count; item++) {
        double approach = -vec3_dot(velocity, item->normal);
        if (item->gap > (approach < subject->least ? SPACE_SKIN : SPACE_TOUCH) * near->radius) {
            continue;
        }

        double rebound = material_of(subject, item).restitution * approach;
        contacts[count] = crm_contact_with(subject, item);
        contacts[count].parting = rebound > subject->least ? rebound : 0;
        touched[count++] = item;
        closes |= approach > 0;
    }
    if (!closes) {
        return;
    }
    double before = twice_energy(subject);
    bool is_free = crm_support_sphere(&subject->motion, subject->agility, contacts, count);
    /* Rebounds and friction at several places may add up to more than the ball brought. */
    double after = twice_energy(subject);
    double share = !is_free ? 0 : after > before ? sqrt(before / after) : 1;
    subject->motion =
        (sphere_motion){vec3_scale(subject->motion.velocity, share), vec3_scale(subject->motion.rim, share)};
    store_motion(subject);
    for (int i = 0; i < count; i++) {
        double approach = -vec3_dot(velocity, touched[i]->normal);
        if (approach >= subject->least && contacts[i].push > 0) {
            report_hit(subject, touched[i], approach, contacts[i].push);
        }
    }
}

/* Gives a ball back to the plane if that sees all that acts on it. */
static bool lie_down(const space_ball *subject)
{
    carom_world *world = subject->world;
    const surface *floor = crm_sole_floor(&subject->near, 2 * SPACE_SKIN * subject->near.radius);
    if (floor == NULL || fabs(subject->motion.velocity.z) >= subject->least) {
        return false;
    }
    ball_course *course = &world->courses[subject->slot];
    course->height = floor->level;
    course->vertical_speed = 0;
    course->is_in_space = false;
    crm_start_segment(world, subject->slot);
    return true;
}

/* Its change of height may have brought it to sensors, or taken it from them. */
static void sense_at_new_height(carom_world *world, uint32_t slot)
{
    bool is_by_sensor = world->walls.first_zone != 0 || world->sensings.by_ball.count > 0;
    for (size_t i = 0; i < world->scratch.pieces.count; i++) {
        is_by_sensor |= world->pieces.items[world->scratch.pieces.items[i].piece].role == ROLE_SENSOR;
    }
    if (is_by_sensor) {
        crm_sense_ball(world, slot);
    }
}

uint32_t crm_step_in_space(carom_world *world, uint32_t slot)
{
    ball *stored = &world->balls[slot];
    ball_course *course = &world->courses[slot];
    if (!ball_is_free(stored)) {
        crm_disturb(world, slot);
    }
    /* It may be moved by one stride, goes another, and looks a third ahead. The fourth is to spare. */
    vec2 position = ball_position(world, slot);
    crm_gather_pieces_in(world, box_around(position, (1 + 4 * SPACE_STRIDE) * ball_radius(world, slot)));
    crm_sort_nearby_pieces(world);
    size_t entries = world->scratch.pieces.count + crm_count_zones_near(world, position, 2 * stored->radius);
    if (ran_out_of_memory(world) || !crm_reserve_sensings(world, entries)) {
        note_out_of_memory(world);
        return NO_PIECE;
    }
    bring_up_to_date(world, stored);
    if (ball_is_supported(stored)) {
        crm_leave_plan(world, slot);
        crm_release_ball(world, slot);
    }
    course->is_in_space = true;
    crm_start_segment(world, slot);

    space_ball subject;
    subject.world = world;
    subject.slot = slot;
    start_surface_list(&subject.near, world, slot, true);
    subject.agility = (stored->flags & BALL_PUCK) != 0 ? 0 : 1 / world->details[slot].inertia;
    subject.least = least_jump(world, stored->radius);
    vec3 spin = vec3_over(course->tumble, subject.agility > 0 ? world->details[slot].spin : 0);
    subject.motion =
        (sphere_motion){vec3_over(stored->velocity, course->vertical_speed), vec3_scale(spin, stored->radius)};
    look_around(&subject);
    sense_at_new_height(world, slot);
    world->call.work += SPACE_STEP_WORK;
    if (!lie_down(&subject)) {
        uint32_t piece_index = struck_wall(&subject);
        if (piece_index !=
            NO_PIECE) { /* nothing has been done that may not be done again, if that runs out of memory */
            return piece_index;
        }
        leave_overlaps(&subject);
        if (struck_wall(&subject) == NO_PIECE) {
            bounce(&subject);
            if (!lie_down(&subject)) {
                crm_plan_in_space(&subject);
            }
        }
    }
    count_hit(world, vec3_length(subject.motion.velocity), stored->radius);
    stir(world);
    world->call.halt |= world->call.watch_rest && ball_stands(world, slot);
    return NO_PIECE;
}
