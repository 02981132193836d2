/* The impact of two free balls that nothing else touches, which is nearly all that a gas does. The plain twin
 * is crm_impact(). */
#ifndef CAROM_FAST_PLAIN_IMPACT_H
#define CAROM_FAST_PLAIN_IMPACT_H

#include "fast/forecast.h"
#include "handover/budget.h"
#include "impact/cluster.h"
#include "impact/impact.h"
#include "report/events.h"
#include "report/touches.h"

ALWAYS_INLINE free_motion wrapped_motion_now(const carom_world *world, const ball *subject, world_kind kind)
{
    free_motion motion = free_motion_now(world, subject, kind);
    if (kind.periodic) {
        vec2 inside = wrap_position(world, (vec2){motion.position[0], motion.position[1]});
        motion.position = (double2){inside.x, inside.y};
    }
    return motion;
}

/* Stores in the same pairs of doubles that the next forecast loads, so that the processor can forward them. */
ALWAYS_INLINE void store_free_motion(const carom_world *world, ball *subject, double2 position, double2 velocity)
{
    double2_store(&subject->position, position);
    double2_store(&subject->velocity, velocity);
    double2_store((char *)subject + offsetof(ball, time), (double2){world->clock.now, subject->radius});
}

/* What a plain impact does. The normal impulse is `strength` times the offset of the centres. */
typedef struct bounce {
    vec2 offset;
    double approach; /* the speed, times the distance of the centres */
    double strength, friction_impulse;
    uint32_t strains[2];
} bounce;

/* Moves two free balls to their impact and through its normal impulse. False, with nothing done, if it is not plain. */
ALWAYS_INLINE bool bounce_balls(const carom_world *world, ball *a, ball *b, material_values material, world_kind kind,
                                bounce *done)
{
    free_motion of_a = wrapped_motion_now(world, a, kind);
    free_motion of_b = wrapped_motion_now(world, b, kind);
    double2 offset = of_b.position - of_a.position;
    if (kind.periodic) {
        vec2 shortest = shortest_offset(world, (vec2){of_a.position[0], of_a.position[1]},
                                        (vec2){of_b.position[0], of_b.position[1]});
        offset = (double2){shortest.x, shortest.y};
    }
    double reach = a->radius + b->radius;
    double distance_squared = double2_dot(offset, offset);
    double approach = double2_dot(of_a.velocity - of_b.velocity, offset);
    double speed = approach / reach;
    double rounding = SPEED_SLACK * (double2_taxicab(of_a.velocity) + double2_taxicab(of_b.velocity));
    if (UNLIKELY(!(distance_squared - reach * reach < TOUCH_EXCESS * (reach * reach) &&
                   distance_squared > PLAIN_NEAREST * reach * reach && speed > rounding))) {
        return false;
    }
    bool lossless = material.restitution == 1 && material.friction == 0;
    double per_mass = (1 + material.restitution) * approach / (distance_squared * (a->mass + b->mass));
    *done = (bounce){{offset[0], offset[1]},
                     approach,
                     per_mass * a->mass * b->mass,
                     0,
                     {strain_of(world, a->radius, world->clock.now - a->time, speed, material.restitution, lossless),
                      strain_of(world, b->radius, world->clock.now - b->time, speed, material.restitution, lossless)}};
    store_free_motion(world, a, of_a.position, of_a.velocity - offset * (per_mass * b->mass));
    store_free_motion(world, b, of_b.position, of_b.velocity + offset * (per_mass * a->mass));
    return true;
}

/* Adds the tangential impulse to the velocities, and returns the changes of the two spins. */
static inline vec2 rub_balls(carom_world *world, uint32_t first, uint32_t second, double friction, bounce *done)
{
    ball *a = &world->balls[first];
    ball *b = &world->balls[second];
    const ball_details *about_a = &world->details[first];
    const ball_details *about_b = &world->details[second];
    double distance = vec2_length(done->offset);
    vec2 tangent = vec2_scale(vec2_perp(done->offset), 1 / distance);
    double slip =
        vec2_dot(vec2_sub(a->velocity, b->velocity), tangent) + about_a->spin * a->radius + about_b->spin * b->radius;
    vec2 inverse_mass = {1 / a->mass, 1 / b->mass};
    vec2 inverse_inertia = {inverse_mass.x / about_a->inertia, inverse_mass.y / about_b->inertia};
    double most = friction * done->strength * distance;
    double impulse = done->friction_impulse =
        coulomb_change(0, slip, (inverse_mass.x + inverse_inertia.x) + (inverse_mass.y + inverse_inertia.y), most);
    a->velocity = vec2_add_scaled(a->velocity, tangent, -impulse * inverse_mass.x);
    b->velocity = vec2_add_scaled(b->velocity, tangent, impulse * inverse_mass.y);
    return (vec2){-impulse * inverse_inertia.x / a->radius, -impulse * inverse_inertia.y / b->radius};
}

/* As crm_record_meeting(), but written in place: a gas spends a tenth of its time on copies otherwise. */
ALWAYS_INLINE void report_bounce(carom_world *world, uint32_t first, uint32_t second, const bounce *done)
{
    carom_event aside;
    carom_event *event = event_has_room(world) ? &world->events.items[world->events.count++] : &aside;
    double distance = vec2_length(done->offset);
    vec2 normal = {done->offset.x / distance, done->offset.y / distance};
    event->type = CAROM_EVENT_BALL;
    event->time = event_time(world);
    event->ball = world->ids[first];
    event->other = world->ids[second];
    event->wall = CAROM_NO_ID;
    event->point =
        wrap_position(world, vec2_add_scaled(world->balls[first].position, normal, world->balls[first].radius));
    event->normal = normal;
    event->speed = done->approach / distance;
    event->impulse = done->strength * distance;
    event->friction_impulse = done->friction_impulse;
    if (event == &aside) {
        crm_record_event(world, event);
    }
}

static __attribute__((noinline)) void report_bounce_and_touch(carom_world *world, uint32_t first, uint32_t second,
                                                              bounce done, double restitution)
{
    double distance = vec2_length(done.offset);
    carom_event event = {.type = CAROM_EVENT_BALL,
                         .normal = {done.offset.x / distance, done.offset.y / distance},
                         .speed = done.approach / distance,
                         .impulse = done.strength * distance,
                         .friction_impulse = done.friction_impulse};
    crm_record_meeting(world, event, first, second);
    crm_report_hit_touch(world, event, first, second, restitution * event.speed);
    stir(world);
    if (!reserve_touches(world, 0)) {
        note_out_of_memory(world);
    }
}

static inline bool is_over_limit(const carom_world *world, const ball *subject)
{
    return vec2_length(subject->velocity) > world->settings.speed_limit;
}

/* A plain impact that has moved its two balls and done nothing else, so that it can still be taken back. */
typedef struct plain_hit {
    ball before[2];
    uint32_t slots[2]; /* the lower first */
    bounce done;
    vec2 spins; /* what it adds to each */
    double restitution;
    bool rubs;
} plain_hit;

ALWAYS_INLINE void copy_ball(ball *to, const ball *from)
{
    for (size_t offset = 0; offset < sizeof *to; offset += WIDE_BYTES) {
        wide_double part = wide_load((const double *)((const char *)from + offset));
        memcpy((char *)to + offset, &part, sizeof part);
    }
}

ALWAYS_INLINE void take_back(carom_world *world, const plain_hit *hit)
{
    for (int side = 0; side < 2; side++) {
        memcpy(&world->balls[hit->slots[side]], &hit->before[side], offsetof(ball, mass));
    }
}

/* False, with nothing done, if the impact is not plain. */
ALWAYS_INLINE bool begin_plain_hit(carom_world *world, uint32_t first, uint32_t second, world_kind kind, plain_hit *hit)
{
    ball *a = &world->balls[first];
    ball *b = &world->balls[second];
    material_values material = material_between(world, first, second);
    copy_ball(&hit->before[0], a);
    copy_ball(&hit->before[1], b);
    hit->slots[0] = first;
    hit->slots[1] = second;
    hit->restitution = material.restitution;
    hit->rubs = material.friction > 0;
    if (!bounce_balls(world, a, b, material, kind, &hit->done)) {
        return false;
    }
    if (hit->rubs) {
        hit->spins = rub_balls(world, first, second, material.friction, &hit->done);
    }
    if (UNLIKELY(world->settings.speed_limit > 0 && (is_over_limit(world, a) || is_over_limit(world, b)))) {
        take_back(world, hit);
        return false;
    }
    return true;
}

ALWAYS_INLINE bool adds_strain(const plain_hit *hit)
{
    return UNLIKELY((hit->done.strains[0] | hit->done.strains[1]) != 0);
}

static inline uint32_t strain_after(const carom_world *world, const plain_hit *hit, int side)
{
    return hit->done.strains[side] + strain_so_far(world, hit->slots[side], hit->before[side].time);
}

/* Whether it strains a ball so much that it is not plain after all. */
ALWAYS_INLINE bool overstrains(const carom_world *world, const plain_hit *hit)
{
    return adds_strain(hit) &&
           (strain_after(world, hit, 0) > STRAIN_TO_SETTLE || strain_after(world, hit, 1) > STRAIN_TO_SETTLE);
}

/* The part of a plain impact that only a world that is measuring has. */
static __attribute__((noinline)) void measure_hit(carom_world *world, const plain_hit *hit)
{
    for (int side = 0; side < 2; side++) {
        const ball *earlier = &hit->before[side];
        path end = path_after((path){earlier->position, earlier->velocity, gravity_of(world)},
                              world->clock.now - earlier->time);
        crm_extend_journey(world, earlier, &end, &world->journeys[hit->slots[side]]);
    }
    const bounce *done = &hit->done;
    crm_add_contact_flux(world, done->offset, done->strength, done->friction_impulse / vec2_length(done->offset));
}

/* Does the rest: the spins, the strains, the totals and the event. */
ALWAYS_INLINE void finish_plain_hit(carom_world *world, const plain_hit *hit)
{
    uint32_t first = hit->slots[0];
    uint32_t second = hit->slots[1];
    const ball *a = &world->balls[first];
    const ball *b = &world->balls[second];
    const bounce *done = &hit->done;
    if (hit->rubs) {
        set_spin(world, first, world->details[first].spin + hit->spins.x);
        set_spin(world, second, world->details[second].spin + hit->spins.y);
    }
    if (adds_strain(hit)) {
        set_strain(world, first, strain_after(world, hit, 0), done->strains[0] > 0);
        set_strain(world, second, strain_after(world, hit, 1), done->strains[1] > 0);
    }
    world->totals.ball_hits++;
    world->totals.virial += done->strength * vec2_dot(done->offset, done->offset);
    if (is_measuring(world)) {
        measure_hit(world, hit);
    }
    count_hit(world, done->approach, (a->radius + b->radius) * lesser(a->radius, b->radius));
    if (event_is_wanted(world, CAROM_EVENT_BALL | TOUCH_EVENTS)) {
        if (UNLIKELY(follows_touches(world))) {
            report_bounce_and_touch(world, first, second, *done, hit->restitution);
        } else {
            report_bounce(world, first, second, done);
        }
    }
    world->call.halt |= world->call.watch_rest && (vec2_is_zero(a->velocity) || vec2_is_zero(b->velocity));
}

typedef enum attempt {
    ATTEMPT_DONE,
    ATTEMPT_CROWDED,
    ATTEMPT_NOT_PLAIN
} attempt;

/* Tries an impact as that of two free balls alone. Whether a third thing touches them comes out of their next
 * predictions at no cost, so it is asked afterwards, and the impact is undone if so. Those predictions go stale when
 * the caller then gives the hit to crm_impact(). */
ALWAYS_INLINE attempt try_plain_impact(carom_world *world, uint32_t first, uint32_t second, bool known_alone,
                                       world_kind kind)
{
    ball *a = &world->balls[first];
    ball *b = &world->balls[second];
    plain_hit hit;
    if (UNLIKELY(((a->flags | b->flags) & (BALL_STATE | BALL_RIDING)) != 0 ||
                 !begin_plain_hit(world, first, second, kind, &hit))) {
        return ATTEMPT_NOT_PLAIN;
    }
    if (overstrains(world, &hit)) {
        take_back(world, &hit);
        return ATTEMPT_NOT_PLAIN;
    }
    restamp(world, a);
    restamp(world, b);
    bool crowded = predict_pair(world, first, second, kind);
    if (UNLIKELY((crowded && !known_alone) || ran_out_of_memory(world))) {
        take_back(world, &hit);
        return ATTEMPT_CROWDED;
    }
    finish_plain_hit(world, &hit);
    return ATTEMPT_DONE;
}

#endif
