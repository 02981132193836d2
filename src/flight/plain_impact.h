/* The impact of two free balls that nothing else touches, which is nearly all that a gas does. */
#ifndef CAROM_FLIGHT_PLAIN_IMPACT_H
#define CAROM_FLIGHT_PLAIN_IMPACT_H

#include "flight/forecast.h"
#include "flight/impact.h"
#include "state/events.h"

ALWAYS_INLINE void move_free_ball(const carom_world *world, ball *subject, flight_kind kind)
{
    double elapsed = world->clock.now - subject->time;
    path motion = {vec2_add_scaled(subject->position, subject->velocity, elapsed), subject->velocity, {0, 0}};
    if (kind.falling) {
        motion = ball_path(world, subject, world->clock.now);
    }
    subject->position = kind.periodic ? wrap_position(world, motion.position) : motion.position;
    subject->velocity = motion.velocity;
    subject->time = world->clock.now;
}

/* What a plain impact does. The normal impulse is `strength` times the offset of the centres. */
typedef struct bounce {
    vec2 offset;
    double approach; /* the speed, times the distance of the centres */
    double strength, friction_impulse;
    uint32_t strain_a, strain_b;
} bounce;

/* Moves two free balls to their impact and through its normal impulse. False if it is not a plain one. */
ALWAYS_INLINE bool bounce_balls(const carom_world *world, ball *a, ball *b, material surface, flight_kind kind,
                                bounce *done)
{
    double interval_a = world->clock.now - a->time;
    double interval_b = world->clock.now - b->time;
    move_free_ball(world, a, kind);
    move_free_ball(world, b, kind);
    vec2 offset = kind.periodic ? shortest_offset(world, a->position, b->position) : vec2_sub(b->position, a->position);
    double reach = a->radius + b->radius;
    double distance_squared = vec2_dot(offset, offset);
    double approach = vec2_dot(vec2_sub(a->velocity, b->velocity), offset);
    double speed = approach / reach;
    bool lossless = surface.restitution == 1 && surface.friction == 0;
    bool plain = (distance_squared - reach * reach < TOUCH_EXCESS * (reach * reach)) &
                 (distance_squared > 0.99 * reach * reach) &
                 (speed > 4 * SPEED_ROUNDING * (vec2_taxicab(a->velocity) + vec2_taxicab(b->velocity)));
    double per_mass = (1 + surface.restitution) * approach / (distance_squared * (a->mass + b->mass));
    a->velocity = vec2_add_scaled(a->velocity, offset, -per_mass * b->mass);
    b->velocity = vec2_add_scaled(b->velocity, offset, per_mass * a->mass);
    *done = (bounce){offset,
                     approach,
                     per_mass * a->mass * b->mass,
                     0,
                     strain_of(world, a->radius, interval_a, speed, surface.restitution, lossless),
                     strain_of(world, b->radius, interval_b, speed, surface.restitution, lossless)};
    return plain;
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
    vec2 push = {1 / a->mass, 1 / b->mass};
    vec2 turn = {push.x / about_a->inertia, push.y / about_b->inertia};
    double most = friction * done->strength * distance;
    double impulse = done->friction_impulse = clamp(slip / ((push.x + turn.x) + (push.y + turn.y)), -most, most);
    a->velocity = vec2_add_scaled(a->velocity, tangent, -impulse * push.x);
    b->velocity = vec2_add_scaled(b->velocity, tangent, impulse * push.y);
    return (vec2){-impulse * turn.x / a->radius, -impulse * turn.y / b->radius};
}

/* As crm_record_meeting(), but written in place: a gas spends a tenth of its time on copies otherwise. */
ALWAYS_INLINE void report_bounce(carom_world *world, uint32_t first, uint32_t second, const bounce *done)
{
    carom_event aside;
    carom_event *event = event_has_room(world) ? &world->events.items[world->events.count++] : &aside;
    double distance = vec2_length(done->offset);
    vec2 normal = {done->offset.x / distance, done->offset.y / distance};
    event->size = sizeof *event;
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

static inline bool is_over_limit(const carom_world *world, const ball *subject)
{
    return vec2_length(subject->velocity) > world->settings.speed_limit;
}

typedef enum attempt {
    ATTEMPT_DONE,
    ATTEMPT_CROWDED,
    ATTEMPT_NOT_PLAIN
} attempt;

/* Tries an impact as that of two free balls alone. Whether a third thing touches them comes out of their next
 * predictions at no cost, so it is asked afterwards, and the impact is undone if so. */
ALWAYS_INLINE attempt try_plain_impact(carom_world *world, uint32_t first, uint32_t second, bool known_alone,
                                       flight_kind kind)
{
    ball *a = &world->balls[first];
    ball *b = &world->balls[second];
    if (UNLIKELY(((a->flags | b->flags) & BALL_STATE) != 0 || world->clock.window_hits > hit_budget(world))) {
        return ATTEMPT_NOT_PLAIN;
    }
    ball before[2] = {*a, *b};
    material surface = material_between(world, first, second);
    bounce done;
    vec2 spins = {0, 0};
    bool plain = bounce_balls(world, a, b, surface, kind, &done);
    bool is_strained = (done.strain_a | done.strain_b) != 0;
    if (UNLIKELY(is_strained)) {
        done.strain_a += strain_so_far(world, first);
        done.strain_b += strain_so_far(world, second);
        plain &= done.strain_a <= STRAIN_TO_SETTLE && done.strain_b <= STRAIN_TO_SETTLE;
    }
    if (surface.friction > 0 && plain) {
        spins = rub_balls(world, first, second, surface.friction, &done);
    }
    if (UNLIKELY(!plain || (world->settings.speed_limit > 0 && (is_over_limit(world, a) || is_over_limit(world, b))))) {
        *a = before[0];
        *b = before[1];
        return ATTEMPT_NOT_PLAIN;
    }
    forecast next_a = make_forecast(world, first, second, kind);
    forecast next_b = make_forecast(world, second, first, kind);
    if (UNLIKELY(((next_a.crowded | next_b.crowded) & !known_alone) | world->calendar.broken)) {
        *a = before[0];
        *b = before[1];
        return ATTEMPT_CROWDED;
    }
    restamp(world, a);
    restamp(world, b);
    post_forecast(world, first, next_a);
    post_forecast(world, second, next_b);
    if (surface.friction > 0) {
        set_spin(world, first, world->details[first].spin + spins.x);
        set_spin(world, second, world->details[second].spin + spins.y);
    }
    if (UNLIKELY(is_strained)) {
        set_strain(world, first, done.strain_a);
        set_strain(world, second, done.strain_b);
    }
    world->totals.ball_hits++;
    world->totals.virial += done.strength * vec2_dot(done.offset, done.offset);
    count_hit(world, done.approach, (a->radius + b->radius) * lesser(a->radius, b->radius));
    if (event_is_wanted(world, CAROM_EVENT_BALL)) {
        report_bounce(world, first, second, &done);
    }
    world->halt |= world->watch_rest && vec2_is_zero(a->velocity) && vec2_is_zero(b->velocity);
    return ATTEMPT_DONE;
}

static __attribute__((noinline)) void finish_crowded_impact(carom_world *world, uint32_t first, uint32_t second,
                                                            attempt tried)
{
    if (!world->calendar.broken && !crm_impact(world, first, second, tried == ATTEMPT_CROWDED)) {
        try_plain_impact(world, first, second, true, (flight_kind){world->periodic, world->falling, false});
    }
}

#endif
