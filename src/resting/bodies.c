/* Listing the balls that a tick works on. */
#include "detect/nearby.h"
#include "impact/impact.h"
#include "resting/contacts.h"

#include <stdlib.h>

enum {
    STALLS_BEFORE_BLEEDING = 2
};

/* Of a radius to the solver's unit, either way. Its square must fit a float. */
#define LARGEST_RATIO 2e18

/* All but the newly listed are in order already. */
static void sort_listed(carom_world *world, uint32_t *room)
{
    uint32_t *slots = world->contacts.listed.items;
    size_t sorted = 1;
    while (sorted < world->contacts.listed.count && slots[sorted - 1] < slots[sorted]) {
        sorted++;
    }
    if (sorted >= world->contacts.listed.count) {
        return;
    }
    size_t rest = world->contacts.listed.count - sorted;
    uint32_t *late = memcpy(room, slots + sorted, rest * sizeof *slots);
    qsort(late, rest, sizeof *late, compare_slots);
    for (size_t place = world->contacts.listed.count; rest > 0;) {
        slots[--place] = sorted > 0 && slots[sorted - 1] > late[rest - 1] ? slots[--sorted] : late[--rest];
    }
}

static vec2 starting_velocity(const carom_world *world, const ball *subject, const ball_support *support)
{
    vec2 velocity = vec2_add(subject->velocity, support->surplus);
    if (support->stalled) { /* momentum that cannot be spent must not pile up */
        return support->stalled_ticks >= STALLS_BEFORE_BLEEDING ? vec2_scale(velocity, 0.5) : velocity;
    }
    if (!support->on_plan) { /* a straight path pays nothing for the height that a hit gave it */
        double debt = -2 * vec2_dot(gravity_of(world), shortest_offset(world, support->planned_end, subject->position));
        double speed_squared = vec2_dot(velocity, velocity);
        return debt > 0 ? vec2_scale(velocity, debt < speed_squared ? sqrt(1 - debt / speed_squared) : 0) : velocity;
    }
    return velocity;
}

static void start_body(tick_space *space, share *part, uint32_t index)
{
    carom_world *world = space->world;
    uint32_t slot = space->slots.items[index];
    ball *subject = &world->balls[slot];
    const ball_support *support = &world->supports[slot];
    const ball_details *details = &world->details[slot];
    store_present_motion(world, subject);
    part->wraps_stamp |= ++subject->stamp == 0;
    if (UNLIKELY(subject->radius > LARGEST_RATIO * space->unit || LARGEST_RATIO * subject->radius < space->unit)) {
        part->outgrows_floats = true;
    }
    bool glides = has_segments(world) &&
                  (support->on_plan || !vec2_equal(support->planned_end, subject->position) ||
                   vec2_taxicab(subject->velocity) * tick_of(world) < 1e-6 * subject->radius) &&
                  !(vec2_is_zero(subject->velocity) && vec2_is_zero(world->courses[slot].tumble));
    vec2 velocity = starting_velocity(world, subject, support);
    if (UNLIKELY(world->settings.speed_limit > 0)) {
        velocity = crm_limit_speed(world, velocity);
    }
    vec2 center = cell_center(world, subject, subject->position);
    bool is_by_walls = may_be_near_walls(world, subject, center);
    world->scratch.marks[slot] = index;
    space->bodies.items[index] = (body){
        velocity, center, slot, .substeps = support->substeps, .was_stalled = support->stalled, .glides = glides};
    space->velocities.items[index] =
        (float4){solver_speed(space, velocity.x), solver_speed(space, velocity.y),
                 solver_speed(space, details->spin * subject->radius), (float)(1 / details->inertia)};
    space->travels.items[index] = (float4){0};
    space->parents.items[index] = index;
    space->marks.items[index] = is_by_walls ? MARK_BY_WALLS : 0;
}

static void start_bodies(void *context, int number)
{
    tick_space *space = context;
    share *part = &space->shares[number];
    part->wraps_stamp = part->outgrows_floats = false;
    for (uint32_t index = part->first_body; index < part->end_body; index++) {
        start_body(space, part, index);
    }
}

static void cut_shares(tick_space *space, size_t count)
{
    for (int number = 0; number < count_shares(space); number++) {
        share *part = &space->shares[number];
        part->first_body = number > 0 ? part[-1].end_body : 1;
        part->end_body = 1 + (uint32_t)((uint64_t)count * (uint64_t)(number + 1) / (uint64_t)count_shares(space));
    }
}

/* Keeps those of a share of the listed balls that are supported still. */
static void pick_bodies(void *context, int number)
{
    tick_space *space = context;
    const carom_world *world = space->world;
    share *part = &space->shares[number];
    uint32_t end = part->first_body;
    for (uint32_t i = part->first_body; i < part->end_body; i++) {
        uint32_t slot = world->contacts.listed.items[i - 1];
        if (ball_is_supported(&world->balls[slot])) {
            space->slots.items[end++] = slot;
        }
    }
    part->end_body = end;
}

static bool reserve_bodies(tick_space *space, size_t most)
{
    memory *heap = &space->world->heap;
    return ARRAY_RESERVE_BLANK(heap, space->bodies, most) && ARRAY_RESERVE(heap, space->slots, most) &&
           ARRAY_RESERVE_BLANK(heap, space->marks, most) && ARRAY_RESERVE_BLANK(heap, space->parents, most) &&
           ARRAY_RESERVE_BLANK(heap, space->colors, most) && ARRAY_RESERVE_BLANK(heap, space->totals, most) &&
           ARRAY_RESERVE_BLANK(heap, space->velocities, most) && ARRAY_RESERVE_BLANK(heap, space->travels, most) &&
           ARRAY_RESERVE_BLANK(heap, space->stretches, most) && ARRAY_RESERVE_BLANK(heap, space->islands, most) &&
           ARRAY_RESERVE_BLANK(heap, space->flying, most) && ARRAY_RESERVE_BLANK(heap, space->group_bodies, most) &&
           ARRAY_RESERVE_BLANK(heap, space->forecasts, count_shares(space) > 1 ? most : 0) &&
           ARRAY_RESERVE_BLANK(heap, space->footings, has_segments(space->world) ? most : 0);
}

void crm_list_bodies(tick_space *space)
{
    carom_world *world = space->world;
    if (!reserve_bodies(space, world->contacts.listed.count + 1)) {
        space->failed = true;
        return;
    }
    sort_listed(world, space->slots.items);
    cut_shares(space, world->contacts.listed.count);
    crm_share_job(space->crew, pick_bodies, space);
    size_t count = 1;
    for (const share *part = space->shares; part < space->shares + count_shares(space); part++) {
        size_t picked = part->end_body - part->first_body;
        memmove(space->slots.items + count, space->slots.items + part->first_body, picked * sizeof *space->slots.items);
        count += picked;
    }
    space->bodies.count = count;
    space->bodies.items[0] = (body){0};
    space->velocities.items[0] = space->travels.items[0] = (float4){0};
    space->unit = count > 1 ? ball_of_body(space, 1)->radius : 1;
    space->to_speed = tick_of(world) / space->unit;
    cut_shares(space, count - 1);
    crm_share_job(space->crew, start_bodies, space);
    for (const share *part = space->shares; part < space->shares + count_shares(space); part++) {
        if (part->wraps_stamp) {
            drop_calendar(world);
        }
        space->outgrows_floats |= part->outgrows_floats;
        space->failed |= part->outgrows_floats;
    }
}
