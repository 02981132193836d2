/* Lists the supported balls as the bodies of a tick. */
#include "detect/nearby.h"
#include "resting/workspace.h"

/* The velocity of a ball by its momentum, less the energy that it must not keep. */
static vec2 starting_velocity(const carom_world *world, const ball *subject, const ball_support *support)
{
    vec2 velocity = vec2_add(subject->velocity, support->surplus);
    if (support->stalled) { /* momentum that cannot be spent must not pile up */
        return support->stalled_ticks >= STALLS_BEFORE_BLEEDING ? vec2_scale(velocity, 0.5) : velocity;
    }
    if (!support->on_plan) { /* a hit sent it above its planned end, and gravity took no speed for that height */
        double debt = -2 * vec2_dot(pull_at(world, (uint32_t)(subject - world->balls), subject->position),
                                    shortest_offset(world, support->planned_end, subject->position));
        double speed_squared = vec2_dot(velocity, velocity);
        return debt > 0 ? vec2_scale(velocity, debt < speed_squared ? sqrt(1 - debt / speed_squared) : 0) : velocity;
    }
    return velocity;
}

static void start_body(tick_space *space, tick_slice *slice, uint32_t index)
{
    carom_world *world = space->world;
    uint32_t slot = space->slots.items[index];
    ball *subject = &world->balls[slot];
    const ball_support *support = &world->supports[slot];
    const ball_details *details = &world->details[slot];
    store_present_motion(world, subject);
    slice->wraps_stamp |= ++subject->stamp == 0;
    if (UNLIKELY(subject->radius > LARGEST_RADIUS_RATIO * space->unit ||
                 LARGEST_RADIUS_RATIO * subject->radius < space->unit)) {
        slice->outgrows_floats = true;
    }
    bool glides = false;
    if (has_segments(world)) {
        vec2 tumble = world->courses[slot].tumble;
        space->footings.items[index] = (footing){.roll = rolling_velocity(tumble, subject->radius)};
        glides = has_bed(world) &&
                 (support->on_plan || !vec2_equal(support->planned_end, subject->position) ||
                  vec2_taxicab(subject->velocity) * tick_of(world) < CREEPING_SPEED * subject->radius) &&
                 !(vec2_is_zero(subject->velocity) && vec2_is_zero(tumble));
    }
    vec2 velocity = starting_velocity(world, subject, support);
    if (UNLIKELY(world->settings.speed_limit > 0)) {
        velocity = crm_limit_speed(world, velocity);
    }
    vec2 center = cell_center(world, subject, subject->position);
    world->scratch.marks[slot] = index;
    slice->smallest = lesser(slice->smallest, subject->radius);
    space->bodies.items[index] =
        (body){velocity,
               center,
               subject->mass,
               (float)(subject->radius / space->unit),
               slot,
               .substeps = support->substep > 0 ? (float)lesser(tick_of(world) / support->substep, MOST_SUBSTEPS) : 0,
               .needs = support->pinned ? NEEDS_GROUND | NEEDS_PINS : 0,
               .was_stalled = support->stalled,
               .glides = glides};
    space->starts.items[index] = space->velocities.items[index] =
        (float4){solver_speed(space, velocity.x), solver_speed(space, velocity.y),
                 solver_speed(space, details->spin * subject->radius), (float)(1 / details->inertia)};
    space->travels.items[index] = (float4){0};
    space->parents.items[index] = index;
    space->marks.items[index] = may_be_near_walls(world, subject, center) ? MARK_BY_WALLS : 0;
    if (UNLIKELY(support->pinned)) {
        space->pushes.items[index] = (float4){0};
        set_mark(space, index, MARK_PINNED);
    }
}

static void start_bodies(void *context, int number)
{
    tick_space *space = context;
    tick_slice *slice = &space->slices[number];
    slice->wraps_stamp = slice->outgrows_floats = false;
    slice->smallest = INFINITY;
    slice->haste = 0;
    for (uint32_t index = slice->first_body; index < slice->end_body; index++) {
        start_body(space, slice, index);
    }
}

/* Keeps, at the front of a slice, those of its listed balls that are still supported. */
static void pick_bodies(void *context, int number)
{
    tick_space *space = context;
    const carom_world *world = space->world;
    tick_slice *slice = &space->slices[number];
    uint32_t end = slice->first_body;
    for (uint32_t i = slice->first_body; i < slice->end_body; i++) {
        uint32_t slot = world->contacts.listed.items[i - 1];
        if (ball_is_supported(&world->balls[slot])) {
            space->slots.items[end++] = slot;
        }
    }
    slice->end_body = end;
}

static bool reserve_bodies(tick_space *space, size_t most)
{
    memory *heap = &space->world->heap;
    return ARRAY_RESERVE_BLANK(heap, space->bodies, most) && ARRAY_RESERVE(heap, space->slots, most) &&
           ARRAY_RESERVE_BLANK(heap, space->marks, most) && ARRAY_RESERVE_BLANK(heap, space->parents, most) &&
           ARRAY_RESERVE_BLANK(heap, space->colors, most) && ARRAY_RESERVE_BLANK(heap, space->totals, most) &&
           ARRAY_RESERVE_BLANK(heap, space->velocities, most) && ARRAY_RESERVE_BLANK(heap, space->travels, most) &&
           ARRAY_RESERVE_BLANK(heap, space->runs, most) && ARRAY_RESERVE_BLANK(heap, space->islands, most) &&
           ARRAY_RESERVE_BLANK(heap, space->group_bodies, most) && ARRAY_RESERVE_BLANK(heap, space->starts, most) &&
           ARRAY_RESERVE_BLANK(heap, space->pushes, space->world->census.pinned > 0 ? most : 0) &&
           ARRAY_RESERVE_BLANK(heap, space->group_pins, space->world->census.pinned) &&
           ARRAY_RESERVE_BLANK(heap, space->forecasts, count_slices(space) > 1 ? most : 0) &&
           ARRAY_RESERVE_BLANK(heap, space->footings, has_segments(space->world) ? most : 0);
}

bool crm_list_bodies(tick_space *space)
{
    carom_world *world = space->world;
    if (!reserve_bodies(space, world->contacts.listed.count + 1) || !crm_order_listed(space)) {
        return false;
    }
    crm_cut_slices(space, world->contacts.listed.count);
    crm_share_job(space->crew, pick_bodies, space);
    size_t count = 1;
    for (const tick_slice *slice = space->slices; slice < space->slices + count_slices(space); slice++) {
        size_t picked = slice->end_body - slice->first_body;
        memmove(space->slots.items + count, space->slots.items + slice->first_body,
                picked * sizeof *space->slots.items);
        count += picked;
    }
    space->bodies.count = count;
    space->tethers.count = space->hinges.count = space->hinge_contacts.count = 0;
    space->has_growth = false;
    space->bodies.items[0] = (body){0};
    space->velocities.items[0] = space->travels.items[0] = (float4){0};
    space->unit = count > 1 ? ball_radius(world, space->slots.items[1]) : 1;
    space->to_speed = tick_of(world) / space->unit;
    crm_cut_slices(space, count - 1);
    crm_share_job(space->crew, start_bodies, space);
    for (const tick_slice *slice = space->slices; slice < space->slices + count_slices(space); slice++) {
        if (slice->wraps_stamp) {
            drop_calendar(world);
        }
        space->outgrows_floats |= slice->outgrows_floats;
    }
    return !space->outgrows_floats;
}
