/* Stops a moving wall that would crush a ball, and starts it again once the way is clear. */
#include "detect/nearby.h"
#include "detect/wall_gap.h"
#include "detect/wall_legs.h"
#include "handover/budget.h"
#include "handover/crush.h"
#include "handover/handover.h"
#include "motion/rig.h"
#include "report/events.h"

#include <stdlib.h>

static void set_motion(carom_world *world, wall *subject, vec2 velocity, double spin)
{
    crm_wake_along_wall(world, subject);
    crm_begin_wall_change(world, subject);
    subject->def.velocity = velocity;
    subject->def.spin = spin;
    crm_end_wall_change(world, subject);
    crm_limit_carried_speeds(world);
}

void crm_jam_wall(carom_world *world, uint32_t piece_index, uint32_t slot)
{
    wall *subject = wall_of(world, piece_index);
    if (!wall_moves(subject) || subject->mechanism != NULL) { /* a part gives way, or is too weak to crush */
        return;
    }
    if (subject->def.hinge != NULL) { /* nothing drives it on */
        subject->spin_surplus = 0;
        set_motion(world, subject, (vec2){0, 0}, 0);
        return;
    }
    world->totals.jams++;
    carom_event event = {.type = CAROM_EVENT_JAM,
                         .normal = crm_gap_to_piece(world, piece_index, ball_position(world, slot)).at.normal};
    crm_record_meeting(world, event, slot, PARTNER_WALL | piece_index);
    subject->jam = (wall_jam){hub_motion(subject, world->clock.now).velocity, subject->def.spin, .holds = true};
    world->jams.any = true;
    set_motion(world, subject, (vec2){0, 0}, 0);
}

void crm_suspect_jam(carom_world *world, wall *subject)
{
    if (subject->mechanism == NULL && subject->def.hinge == NULL &&
        (world->clock.now >= world->jams.earliest || progress_of(world) >= world->jams.progress_due)) {
        subject->jam.is_suspected = true;
        world->jams.next_review = world->clock.now;
        world->call.halt = true;
    }
}

/* The balls that a wall pushes, directly or through others, and all their contacts. A ball's mark is its number. */
typedef struct crush_search {
    carom_world *world;
    const wall *subject;
    uint32_t piece;
    double wall_speed; /* the fastest at which it meets a ball */
    slot_list balls;
    ARRAY(strut) struts;
    bool failed;
} crush_search;

static uint32_t enlist(crush_search *search, uint32_t slot)
{
    uint32_t *mark = &search->world->scratch.marks[slot];
    if (*mark == 0 && !search->failed) {
        search->failed = !ARRAY_PUSH(&search->world->heap, search->balls, slot);
        *mark = search->failed ? 0 : (uint32_t)search->balls.count;
    }
    return *mark;
}

/* The room, in radii, that is as good as none to a ball. One that the wall has pumped up needs more, or its speed would
 * run away. A jam ends only once there is more still. */
static double least_room(const crush_search *search, uint32_t slot)
{
    bool is_hot = vec2_length(ball_velocity(search->world, slot)) > PUMPED_SPEED_RATIO * search->wall_speed;
    return (is_hot && search->wall_speed > 0 ? HOT_JAM_GAP : JAM_GAP) *
           (search->subject->jam.holds ? JAM_HYSTERESIS : 1);
}

static bool bears_on(const carom_world *world, uint32_t slot, const wall_gap *near, double room)
{
    const wall *owner = wall_of(world, near->piece);
    double depth = 1 - near->at.distance / world->balls[slot].radius;
    return depth > -room && piece_is_solid(world, near->piece) && !wall_is_driven(owner) &&
           (owner->def.hinge == NULL || owner->def.hinge->has_stops) && ball_meets_wall(world, slot, owner) &&
           piece_blocks(world, near) && (world->balls[slot].flags & BALL_HELD) == 0 &&
           (!owner->def.one_way || depth < WALL_CORE);
}

/* The velocity of a wall where a ball touches it. That of the wall being judged is the one it is steered at. */
static vec2 velocity_at(const crush_search *search, const wall_gap *near)
{
    const wall *owner = wall_of(search->world, near->piece);
    vec2 point = vec2_add_scaled(near->center, near->at.normal, near->at.distance);
    return owner == search->subject && owner->jam.holds
               ? vec2_add_scaled(owner->jam.velocity, vec2_perp(vec2_sub(point, owner->hub)), owner->jam.spin)
               : crm_wall_velocity_at(owner, point, search->world->clock.now);
}

static void enlist_if_pushed(void *context, uint32_t slot)
{
    crush_search *search = context;
    wall_gap near = crm_gap_to_piece(search->world, search->piece, ball_position(search->world, slot));
    vec2 velocity = velocity_at(search, &near);
    if (bears_on(search->world, slot, &near, JAM_HYSTERESIS * HOT_JAM_GAP) && vec2_dot(velocity, near.at.normal) < 0) {
        search->wall_speed = greater(search->wall_speed, vec2_length(velocity));
        enlist(search, slot);
    }
}

/* A tether at its length holds a ball as a ring would, and a rod from the other side too. An anchor counts as the
 * bounds. */
static void add_struts_of_tethers(crush_search *search, uint32_t number, double room)
{
    carom_world *world = search->world;
    uint32_t slot = search->balls.items[number - 1];
    for (const tether *tie = next_tether(world, slot, NULL); tie != NULL; tie = next_tether(world, slot, tie)) {
        uint32_t other = other_end(tie, slot);
        tether_line line = crm_line_of(world, tie);
        bool holds =
            (tie->def.rigid || line.slack < room * line.radius) && line.distance > 0 && !tether_is_idle(world, tie);
        for (int side = 0; holds && side <= tie->def.rigid && (other == 0 || enlist(search, other) > number); side++) {
            vec2 normal = vec2_scale(line.offset, ((tie->ends[0] == slot) == (side == 0) ? -1 : 1) / line.distance);
            strut fresh = {number, world->scratch.marks[other], normal, .partner = other != 0 ? other : PARTNER_WALL};
            search->failed |= !ARRAY_PUSH(&world->heap, search->struts, fresh);
        }
    }
}

static void add_struts_of(crush_search *search, uint32_t number)
{
    carom_world *world = search->world;
    uint32_t slot = search->balls.items[number - 1];
    vec2 position = wrap_position(world, ball_position(world, slot));
    double radius = world->balls[slot].radius;
    double room = least_room(search, slot);
    box region = box_around(position, radius * (1 + JAM_HYSTERESIS * HOT_JAM_GAP));
    slot_list found = crm_list_balls(world, region);
    for (size_t i = 0; i < found.count; i++) {
        uint32_t other = found.items[i];
        vec2 offset = shortest_offset(world, position, ball_position(world, other));
        double distance = vec2_length(offset);
        double other_radius = world->balls[other].radius;
        double gap = (distance - radius - other_radius) / lesser(radius, other_radius);
        if (distance > 0 && gap < greater(room, least_room(search, other)) && balls_meet(world, slot, other) &&
            enlist(search, other) > number) {
            strut fresh = {number, world->scratch.marks[other], vec2_scale(offset, 1 / distance), .partner = other,
                           .gap = gap};
            search->failed |= !ARRAY_PUSH(&world->heap, search->struts, fresh);
        }
    }
    if (is_tethered(world, slot)) {
        add_struts_of_tethers(search, number, room);
    }
    crm_gather_pieces_in(world, region);
    crm_sort_nearby_pieces(world);
    for (size_t i = 0; i < world->scratch.pieces.count; i++) {
        piece_image image = world->scratch.pieces.items[i];
        wall_gap near = gap_to_piece_at(world, image.piece, vec2_add(position, image.shift), world->clock.now);
        if (bears_on(world, slot, &near, room)) {
            strut fresh = {number,
                           0,
                           near.at.normal,
                           velocity_at(search, &near),
                           .partner = PARTNER_WALL | image.piece,
                           .gap = near.at.distance / radius - 1};
            search->failed |= !ARRAY_PUSH(&world->heap, search->struts, fresh);
        }
    }
}

static void gather_struts(crush_search *search)
{
    carom_world *world = search->world;
    const wall *subject = search->subject;
    for (uint32_t i = 0; i < subject->piece_count; i++) {
        search->piece = subject->first_piece + i;
        box region = box_grow(crm_piece_sweep(subject, &world->pieces.items[search->piece]),
                              JAM_HYSTERESIS * HOT_JAM_GAP * world->index.grid.largest);
        crm_visit_balls(world, region, enlist_if_pushed, search);
    }
    if (search->balls.count > 0) {
        qsort(search->balls.items, search->balls.count, sizeof *search->balls.items, compare_slots);
    }
    for (uint32_t i = 0; i < search->balls.count; i++) {
        world->scratch.marks[search->balls.items[i]] = i + 1;
    }
    for (uint32_t number = 1; number <= search->balls.count && !search->failed; number++) {
        add_struts_of(search, number);
    }
    for (size_t i = 0; i < search->balls.count; i++) {
        world->scratch.marks[search->balls.items[i]] = 0;
    }
}

/* Balls that a wall has pumped up in next to no room lose that speed at their next hits, or they would rattle for ever
 * at a great cost. A gas that has room stays hot. */
static void quench_if_tight(const crush_search *search)
{
    carom_world *world = search->world;
    double room = 0;
    for (size_t i = 0; i < search->struts.count; i++) {
        const strut *contact = &search->struts.items[i];
        room += contact->load * (contact->gap - FRUITLESS_WAY);
    }
    keep_window(world);
    for (size_t i = 0; room < 0 && i < search->struts.count; i++) {
        const strut *contact = &search->struts.items[i];
        uint32_t slot = search->balls.items[contact->a - 1];
        if (contact->load > 0 && ball_is_free(&world->balls[slot])) {
            set_strain(world, slot, STRAIN_TO_STOP_RIDING, true);
        }
    }
}

/* Jams a wall at the contact through which it does most to crush. */
static void jam_where_loaded(const crush_search *search)
{
    const strut *worst = NULL;
    for (const strut *contact = search->struts.items; contact < search->struts.items + search->struts.count;
         contact++) {
        if (contact->b == 0 && wall_of(search->world, contact->partner & ~PARTNER_WALL) == search->subject &&
            contact->load * strut_closing(contact) > (worst != NULL ? worst->load * strut_closing(worst) : 0)) {
            worst = contact;
        }
    }
    if (worst != NULL) {
        quench_if_tight(search);
        crm_jam_wall(search->world, worst->partner & ~PARTNER_WALL, search->balls.items[worst->a - 1]);
    }
}

typedef struct review_cost {
    uint32_t sweeps;
    uint64_t work;
} review_cost;

/* False, with nothing done, if memory ran out. */
static bool review_wall(carom_world *world, wall *subject, review_cost *cost)
{
    crush_search search = {.world = world, .subject = subject};
    gather_struts(&search);
    vec2 *velocities = crm_allocate_zeroed(&world->heap, search.balls.count + 1, sizeof *velocities);
    bool has_room = velocities != NULL && !search.failed && !ran_out_of_memory(world);
    if (has_room) {
        uint32_t sweeps = 0;
        crush_verdict verdict =
            crm_judge_crush(search.struts.items, search.struts.count, velocities, search.balls.count, &sweeps);
        uint64_t work = 1 + search.struts.count + (uint64_t)search.struts.count * sweeps / CRUSH_SWEEPS_PER_WORK;
        *cost = (review_cost){cost->sweeps + sweeps, cost->work + work};
        world->call.work += work;
        subject->jam.is_suspected = false;
        if (subject->jam.holds && verdict == CRUSH_NONE) {
            wall_jam wanted = subject->jam;
            subject->jam = (wall_jam){0};
            set_motion(world, subject, wanted.velocity, wanted.spin);
        } else if (!subject->jam.holds && verdict == CRUSH_SURE) {
            jam_where_loaded(&search);
        }
    }
    crm_free(&world->heap, velocities);
    ARRAY_FREE(&world->heap, search.balls);
    ARRAY_FREE(&world->heap, search.struts);
    return has_room;
}

bool crm_review_jams(carom_world *world)
{
    jam_watch *watch = &world->jams;
    review_cost cost = {0};
    bool any = false;
    for (wall *subject = world->walls.items; subject < world->walls.items + world->walls.count; subject++) {
        if (!subject->removed && (subject->jam.holds || subject->jam.is_suspected) &&
            !review_wall(world, subject, &cost)) {
            return false;
        }
        any |= !subject->removed && subject->jam.holds;
    }
    double tick = natural_tick_of(world);
    double wait = greater(tick, REVIEW_BACKOFF * (world->clock.now - watch->last_stir));
    uint32_t dear_ticks = cost.sweeps / CRUSH_SWEEPS;
    watch->progress_due = progress_of(world) + cost.work;
    watch->earliest = world->clock.now + tick * dear_ticks;
    watch->next_review = any ? greater(time_after(world, wait), watch->earliest) : INFINITY;
    watch->any = any;
    watch->is_stirred = false;
    return true;
}
