/* Listing the balls that a tick works on. */
#include "contact/links.h"
#include "state/nearby.h"

#include <stdlib.h>

enum {
    STALLS_BEFORE_BLEEDING = 2
};

/* All but the newly listed are in order already. */
static void sort_listed(carom_world *world)
{
    uint32_t *slots = world->listed.items;
    size_t sorted = 1;
    while (sorted < world->listed.count && slots[sorted - 1] < slots[sorted]) {
        sorted++;
    }
    if (sorted >= world->listed.count) {
        return;
    }
    size_t rest = world->listed.count - sorted;
    uint32_t *late = memcpy(world->nearby, slots + sorted, rest * sizeof *slots);
    qsort(late, rest, sizeof *late, compare_slots);
    for (size_t place = world->listed.count; rest > 0;) {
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
        double debt = -2 * vec2_dot(world->gravity, shortest_offset(world, support->planned_end, subject->position));
        double speed_squared = vec2_dot(velocity, velocity);
        return debt > 0 ? vec2_scale(velocity, debt < speed_squared ? sqrt(1 - debt / speed_squared) : 0) : velocity;
    }
    return velocity;
}

static void start_bodies(void *context, int number)
{
    tick_space *space = context;
    carom_world *world = space->world;
    const share *part = &space->shares[number];
    for (uint32_t index = part->first_body; index < part->end_body; index++) {
        uint32_t slot = space->slots.items[index];
        ball *subject = &world->balls[slot];
        const ball_support *support = &world->supports[slot];
        store_present_motion(world, subject);
        subject->stamp++;
        bool glides = world->surface.present &&
                      (support->on_plan || !vec2_equal(support->planned_end, subject->position) ||
                       vec2_taxicab(subject->velocity) * tick_of(world) < 1e-6 * subject->radius) &&
                      !(vec2_is_zero(subject->velocity) && vec2_is_zero(world->rolls[slot].tumble));
        space->bodies.items[index] = (body){starting_velocity(world, subject, support),
                                            subject->mass,
                                            slot,
                                            .island = index,
                                            .substeps = support->substeps,
                                            .was_stalled = support->stalled,
                                            .glides = glides};
        space->is_by_walls.items[index] =
            may_be_near_walls(world, subject, cell_center(world, subject, subject->position));
    }
}

void crm_list_bodies(tick_space *space)
{
    carom_world *world = space->world;
    size_t most = world->listed.count + 1;
    sort_listed(world);
    if (!ARRAY_RESERVE(&world->heap, space->bodies, most) || !ARRAY_RESERVE(&world->heap, space->slots, most) ||
        !ARRAY_RESERVE(&world->heap, space->is_by_walls, most)) {
        space->failed = true;
        return;
    }
    uint32_t count = 1;
    space->bodies.items[0] = (body){0};
    for (size_t i = 0; i < world->listed.count; i++) {
        uint32_t slot = world->listed.items[i];
        if (ball_is_supported(&world->balls[slot])) {
            allow_restamp(world, &world->balls[slot]);
            space->slots.items[count] = slot;
            world->scratch_of[slot] = count++;
        }
    }
    space->bodies.count = count;
    space->unit = count > 1 ? world->balls[space->slots.items[1]].radius : 1;
    space->to_speed = tick_of(world) / space->unit;
    for (int number = 0; number < space->share_count; number++) {
        share *part = &space->shares[number];
        part->first_body = number > 0 ? part[-1].end_body : 1;
        part->end_body = 1 + (uint32_t)((uint64_t)(count - 1) * (uint64_t)(number + 1) / (uint64_t)space->share_count);
    }
    crm_share_job(space->crew, start_bodies, space);
}
