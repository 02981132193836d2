/* Changes the state of a ball: hands it to the solver, releases it, stalls it, or wakes it with its island. */
#include "base/tuning.h"
#include "detect/nearby.h"
#include "handover/handover.h"
#include "report/events.h"

/* Adds a ball to those that the next tick looks at. */
static void list_for_tick(carom_world *world, uint32_t slot)
{
    ball_support *support = &world->supports[slot];
    support->calm = 0;
    if (support->listed) {
        return;
    }
    if (world->contacts.listed.count == 0) {
        /* The first tick starts at once, unless that would cut the last one short. */
        world->clock.tick_end = greater(world->clock.tick_end, world->clock.now);
        world->call.halt = true;
    }
    support->listed = true;
    world->contacts.listed.items[world->contacts.listed.count++] = slot;
}

static void set_pinned(carom_world *world, uint32_t slot, bool pinned)
{
    ball_support *support = &world->supports[slot];
    world->census.pinned += (size_t)pinned - (size_t)support->pinned;
    support->pinned = pinned;
    support->imbalance = (vec2){0, 0};
}

void crm_support_ball(carom_world *world, uint32_t slot)
{
    ball *subject = &world->balls[slot];
    ball_support *support = &world->supports[slot];
    list_for_tick(world, slot);
    set_pinned(world, slot, false);
    support->on_plan = false;
    if (ball_is_free(subject)) {
        subject->flags |= BALL_SUPPORTED;
        world->census.supported++;
        support->surplus = support->gain = (vec2){0, 0};
        support->planned_end = subject->position;
        support->stalled = support->packed = support->borders_pinned = false;
        support->stalled_ticks = 0;
    }
    renew_segment(world, slot);
}

static bool falls_freely(const carom_world *world, const ball_support *support)
{
    return vec2_equal(support->gain, vec2_scale(gravity_of(world), tick_of(world)));
}

vec2 crm_velocity_for_hit(const carom_world *world, uint32_t slot)
{
    const ball_support *support = &world->supports[slot];
    vec2 velocity = world->balls[slot].velocity;
    if (support->stalled || !support->on_plan) {
        return support->stalled ? support->surplus : velocity;
    }
    double time_left = falls_freely(world, support) ? world->clock.tick_end - world->clock.now : 0;
    return vec2_add_scaled(vec2_add(velocity, support->surplus), gravity_of(world), -time_left);
}

void crm_leave_plan(carom_world *world, uint32_t slot)
{
    ball *subject = &world->balls[slot];
    ball_support *support = &world->supports[slot];
    if (support->on_plan && !support->stalled) {
        vec2 velocity = crm_velocity_for_hit(world, slot);
        support->surplus = vec2_sub(vec2_add(subject->velocity, support->surplus), velocity);
        support->gain = falls_freely(world, support) ? support->gain : (vec2){0, 0};
        subject->velocity = velocity;
    }
    crm_support_ball(world, slot);
}

void crm_release_ball(carom_world *world, uint32_t slot)
{
    ball *subject = &world->balls[slot];
    subject->velocity = crm_limit_speed(world, ball_velocity(world, slot));
    subject->flags &= (uint8_t)~BALL_STATE;
    world->census.supported--;
    set_pinned(world, slot, false);
    world->supports[slot].stalled = world->supports[slot].on_plan = false;
    renew_segment(world, slot);
}

void crm_stall_ball(carom_world *world, uint32_t slot)
{
    ball *subject = &world->balls[slot];
    ball_support *support = &world->supports[slot];
    if (!support->stalled) {
        support->stalled = true;
        support->surplus = vec2_add(support->surplus, subject->velocity);
        subject->velocity = (vec2){0, 0};
        world->totals.stalls++;
        crm_record_meeting(world, (carom_event){.type = CAROM_EVENT_STALL}, slot, 0);
    }
}

/* Makes a sleeper or a pinned ball supported, and pinned or not. It counts as having been `calm` for so many ticks. */
static void wake_ball(carom_world *world, uint32_t slot, bool pinned, float calm)
{
    ball *subject = &world->balls[slot];
    if (ball_is_asleep(subject)) {
        bring_up_to_date(world, subject);
        subject->flags ^= BALL_ASLEEP | BALL_SUPPORTED;
        world->census.asleep--;
        world->census.supported++;
    }
    list_for_tick(world, slot);
    set_pinned(world, slot, pinned);
    world->supports[slot].calm = calm;
    world->supports[slot].borders_pinned = false;
}

static bool is_resting(const carom_world *world, uint32_t slot)
{
    const ball *subject = &world->balls[slot];
    return (subject->flags & (BALL_ASLEEP | BALL_HELD)) == BALL_ASLEEP ||
           (ball_is_supported(subject) && world->supports[slot].pinned);
}

/* A search ring by ring, whose queue is `scratch.nearby`. */
typedef struct waking {
    carom_world *world;
    uint32_t slot;
    vec2 position;
    size_t count;
    float calm;
    bool is_last; /* the next ring is only pinned */
} waking;

static void wake_if_joined(void *context, uint32_t other)
{
    waking *from = context;
    carom_world *world = from->world;
    const ball *a = &world->balls[from->slot];
    const ball *b = &world->balls[other];
    if (!is_resting(world, other) || !balls_meet(world, from->slot, other)) {
        return;
    }
    vec2 offset = shortest_offset(world, from->position, b->position);
    double reach = a->radius + b->radius + SLEEPER_GAP * lesser(a->radius, b->radius);
    if (vec2_dot(offset, offset) >= reach * reach) {
        return;
    }
    world->supports[from->slot].borders_pinned = from->is_last;
    if (!from->is_last) {
        wake_ball(world, other, false, from->calm);
        world->scratch.nearby[from->count++] = other;
    } else if (ball_is_asleep(b)) {
        wake_ball(world, other, true, from->calm);
    }
}

void crm_wake_around(carom_world *world, uint32_t slot, size_t most)
{
    float calm = most == SIZE_MAX ? 0 : CALM_TICKS_TO_SLEEP - CALM_TICKS_TO_SLEEP_AGAIN;
    if (is_resting(world, slot)) {
        wake_ball(world, slot, false, calm);
    } else if (!ball_is_supported(&world->balls[slot]) || !world->supports[slot].borders_pinned) {
        return;
    }
    waking from = {.world = world, .count = 1, .calm = calm};
    world->scratch.nearby[0] = slot;
    world->supports[slot].borders_pinned = false;
    for (size_t next = 0, ring_end = 0; next < from.count && world->census.asleep + world->census.pinned > 0; next++) {
        if (next == ring_end) {
            ring_end = from.count;
            from.is_last = from.count >= most;
        }
        from.slot = world->scratch.nearby[next];
        from.position = ball_position(world, from.slot);
        crm_visit_balls(world, box_around(from.position, world->balls[from.slot].radius), wake_if_joined, &from);
        for (const tether *tie = NULL;
             is_tethered(world, from.slot) && (tie = next_tether(world, from.slot, tie)) != NULL;) {
            uint32_t other = other_end(tie, from.slot);
            if (other != 0 && is_resting(world, other)) {
                wake_ball(world, other, false, 0);
                world->scratch.nearby[from.count++] = other;
            }
        }
    }
}
