/* Changes the state of a ball: hands it to the solver, releases it, stalls it, or wakes it with its island. */
#include "base/tuning.h"
#include "detect/nearby.h"
#include "handover/handover.h"
#include "report/events.h"

/* Adds a ball to those that the next tick looks at. */
static void list_for_tick(carom_world *world, uint32_t slot)
{
    ball_support *support = &world->supports[slot];
    support->calm_ticks = 0;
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

void crm_support_ball(carom_world *world, uint32_t slot)
{
    ball *subject = &world->balls[slot];
    ball_support *support = &world->supports[slot];
    list_for_tick(world, slot);
    support->on_plan = false;
    if (ball_is_free(subject)) {
        subject->flags |= BALL_SUPPORTED;
        world->census.supported++;
        support->surplus = support->gain = (vec2){0, 0};
        support->planned_end = subject->position;
        support->stalled = support->packed = false;
        support->stalled_ticks = 0;
        if (ball_rides(subject) && !world->rides[slot].is_stepped) { /* what it would have gained in this tick */
            support->surplus =
                vec2_scale(world->courses[slot].segment.acceleration, world->clock.tick_end - world->clock.now);
            support->gain = vec2_scale(world->courses[slot].segment.acceleration, tick_of(world));
        }
    }
    renew_segment(world, slot);
}

void crm_release_ball(carom_world *world, uint32_t slot)
{
    ball *subject = &world->balls[slot];
    subject->velocity = crm_limit_speed(world, ball_velocity(world, slot));
    subject->flags &= (uint8_t)~BALL_STATE;
    world->census.supported--;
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

static void wake_ball(carom_world *world, uint32_t slot)
{
    ball *subject = &world->balls[slot];
    bring_up_to_date(world, subject);
    subject->flags ^= BALL_ASLEEP | BALL_SUPPORTED;
    world->census.asleep--;
    world->census.supported++;
    list_for_tick(world, slot);
}

typedef struct waking {
    carom_world *world;
    uint32_t slot;
} waking;

static void wake_if_joined(void *context, uint32_t other)
{
    const waking *from = context;
    carom_world *world = from->world;
    const ball *a = &world->balls[from->slot];
    const ball *b = &world->balls[other];
    if (ball_is_asleep(b) && balls_meet(world, from->slot, other)) {
        vec2 offset = shortest_offset(world, a->position, b->position);
        double reach = a->radius + b->radius + SLEEPER_GAP * lesser(a->radius, b->radius);
        if (vec2_dot(offset, offset) < reach * reach) {
            wake_ball(world, other);
        }
    }
}

void crm_wake_island(carom_world *world, uint32_t slot)
{
    if ((world->balls[slot].flags & (BALL_ASLEEP | BALL_HELD)) != BALL_ASLEEP) {
        return;
    }
    size_t next = world->contacts.listed.count;
    wake_ball(world, slot);
    for (; next < world->contacts.listed.count && world->census.asleep > 0; next++) {
        waking from = {world, world->contacts.listed.items[next]};
        const ball *subject = &world->balls[from.slot];
        crm_visit_balls(world, box_around(subject->position, subject->radius), wake_if_joined, &from);
    }
}
