/* Finding the links afresh in each tick, from the grid, so that they depend on the stored state alone. */
#include "contact/links.h"

#include "flight/support.h"
#include "flight/thresholds.h"
#include "state/nearby.h"

/* An awake ball wakes a sleeper that it will come within this many radii of. */
#define WAKING_GAP 0.002

static bool wakes(const carom_world *world, const body *self, uint32_t other)
{
    const ball *a = &world->balls[self->slot];
    const ball *b = &world->balls[other];
    vec2 offset = shortest_offset(world, a->position, b->position);
    double distance = vec2_length(offset);
    double closing = greater(vec2_dot(self->velocity, offset), 0) * 2 * tick_of(world);
    return (distance - a->radius - b->radius - WAKING_GAP * lesser(a->radius, b->radius)) * distance <= closing;
}

static void link_balls(tick_space *space, share *part, uint32_t index, uint32_t other, record_cursor *old)
{
    const carom_world *world = space->world;
    body *first = &space->bodies.items[index];
    const body *second = &space->bodies.items[world->scratch_of[other]];
    const ball *a = &world->balls[first->slot];
    const ball *b = &world->balls[other];
    vec2 offset = shortest_offset(world, a->position, b->position);
    double distance = vec2_length(offset);
    double reach = a->radius + b->radius;
    double smaller = lesser(a->radius, b->radius);
    if (UNLIKELY(distance < 1e-3 * reach)) { /* put on one spot: any way out will do, if it differs from pair to pair */
        uint64_t pair = (uint64_t)world->ids[first->slot] * 7 + (uint64_t)world->ids[other] * 3 + 10;
        offset = vec2_scale((vec2){(double)(pair % 16) - 7.5, 4}, 1e-3 * reach);
    }
    double per_unit = space->to_speed * world->tick_rate;
    material surface = material_between(world, first->slot, other);
    contact_link *fresh = &space->links.items[part->end_link];
    *fresh = (contact_link){.a = index,
                            .b = world->scratch_of[other],
                            .partner = other,
                            .offset_x = (float)(offset.x * per_unit),
                            .offset_y = (float)(offset.y * per_unit),
                            .gap = (float)((distance - reach) * per_unit),
                            .reach = (float)(reach * per_unit),
                            .smaller = (float)(smaller * per_unit),
                            .share = (float)(b->mass / (a->mass + b->mass)),
                            .friction = (float)surface.friction,
                            .rolling_resistance = (float)surface.rolling_resistance};
    fresh->start_gap = fresh->gap;
    recall_loads(fresh, old);
    let_slip_if_deep(fresh);
    /* Events take a fast approach that carried no load. That is what keeps a cradle working on a floor. */
    double approach = vec2_dot(vec2_sub(first->velocity, second->velocity), offset);
    if (UNLIKELY(approach > lesser(world->tick_fall, margin_speed(world, smaller)) * distance) &&
        fresh->normal_impulse == 0 && approach > event_speed(world, smaller, surface.restitution) * distance &&
        distance > reach - CONTACT_MARGIN * smaller && !first->was_stalled && !second->was_stalled &&
        !is_deadened(world, first->slot, other, surface.restitution)) {
        first->must_predict = true;
        return;
    }
    fresh->is_dull = surface.restitution < LIVELY_RESTITUTION;
    if (UNLIKELY(fresh->b >= part->end_body)) {
        space->crossings.items[part->first_link + part->crossing_count++] = part->end_link;
    }
    part->end_link++;
}

/* Leaves, at the front of `slots`, the sleepers and the higher supported balls within the margin. */
ALWAYS_INLINE size_t find_near(const carom_world *world, body *self, uint32_t *slots, size_t count, bool periodic)
{
    const ball *subject = &world->balls[self->slot];
    uint32_t own_slot = self->slot;
    vec2 position = subject->position;
    double radius = subject->radius;
    size_t kept = 0;
    unsigned any_free = 0;
    /* The tests go into a mask first. A store whose address hung on each would make the next loads wait for it. */
    for (size_t first = 0; first < count; first += 64) {
        uint64_t near = 0;
        for (size_t i = count - first < 64 ? count : first + 64; i-- > first;) {
            const ball *other = &world->balls[slots[i]];
            vec2 offset =
                periodic ? shortest_offset(world, position, other->position) : vec2_sub(other->position, position);
            double reach = (radius + other->radius) * (1 + CONTACT_MARGIN);
            unsigned wanted = (unsigned)(slots[i] > own_slot) * BALL_SUPPORTED | BALL_ASLEEP;
            any_free |= ball_is_free(other);
            near = 2 * near + ((vec2_dot(offset, offset) < reach * reach) & ((other->flags & wanted) != 0));
        }
        for (; near != 0; near &= near - 1) {
            slots[kept++] = slots[first + (size_t)__builtin_ctzll(near)];
        }
    }
    self->must_predict |= any_free != 0;
    for (size_t i = 1; i < kept; i++) {
        uint32_t slot = slots[i];
        size_t place = i;
        for (; place > 0 && slots[place - 1] > slot; place--) {
            slots[place] = slots[place - 1];
        }
        slots[place] = slot;
    }
    return kept;
}

ALWAYS_INLINE size_t gather_near(const carom_world *world, body *self, share *part)
{
    const ball *subject = &world->balls[self->slot];
    size_t count =
        gather_balls_into(world, subject, cell_center(world, subject, subject->position), part->nearby.items);
    part->candidates += count;
    return world->periodic ? find_near(world, self, part->nearby.items, count, true)
                           : find_near(world, self, part->nearby.items, count, false);
}

/* False if the share's room is used up. */
static bool link_body(tick_space *space, share *part, uint32_t index)
{
    const carom_world *world = space->world;
    body *self = &space->bodies.items[index];
    uint32_t first_wall = self->first_link;
    uint32_t end_wall = self->end_link;
    record_cursor old = last_records(world, self->slot);
    size_t count = gather_near(world, self, part);
    if (count + (end_wall - first_wall) > part->link_limit - part->end_link) {
        return false;
    }
    self->first_link = part->end_link;
    for (size_t i = 0; i < count; i++) {
        uint32_t other = part->nearby.items[i];
        if (!balls_meet(world, self->slot, other)) {
            continue;
        }
        if (UNLIKELY(ball_is_asleep(&world->balls[other]))) {
            self->must_predict = true;
            part->wakes |= wakes(world, self, other);
        } else {
            link_balls(space, part, index, other, &old);
        }
    }
    for (uint32_t i = first_wall; i < end_wall; i++) {
        space->wall_links.items[i].link = part->end_link;
        space->links.items[part->end_link++] = space->wall_links.items[i].draft;
    }
    self->end_link = part->end_link;
    return true;
}

static void link_share(void *context, int number)
{
    tick_space *space = context;
    share *part = &space->shares[number];
    for (uint32_t index = part->first_body; index < part->end_body && !part->is_full; index++) {
        part->is_full = !link_body(space, part, index);
    }
}

static void wake_sleepers(tick_space *space, share *part)
{
    carom_world *world = space->world;
    for (uint32_t index = part->first_body; index < part->end_body; index++) {
        body *self = &space->bodies.items[index];
        size_t count = self->must_predict ? gather_near(world, self, part) : 0;
        for (size_t i = 0; i < count; i++) {
            uint32_t other = part->nearby.items[i];
            if (ball_is_asleep(&world->balls[other]) && balls_meet(world, self->slot, other) &&
                wakes(world, self, other)) {
                crm_wake_island(world, other);
            }
        }
    }
}

/* Gives each share a stretch of `links`, with so much room for each of its bodies. */
static bool make_room(tick_space *space, size_t per_body)
{
    carom_world *world = space->world;
    uint64_t end = 0;
    for (int number = 0; number < space->share_count; number++) {
        share *part = &space->shares[number];
        part->first_link = part->end_link = (uint32_t)end;
        end += (uint64_t)per_body * (part->end_body - part->first_body) + space->wall_links.count;
        part->link_limit = (uint32_t)end;
        part->crossing_count = 0;
        part->candidates = 0;
        part->wakes = part->is_full = false;
        if (end > MOST_LINKS || !ARRAY_RESERVE(&world->heap, part->nearby, world->slot_count + GRID_PADDING)) {
            return false;
        }
    }
    space->links.count = (size_t)end;
    return ARRAY_RESERVE(&world->heap, space->links, space->links.count) &&
           ARRAY_RESERVE(&world->heap, space->crossings, space->share_count > 1 ? space->links.count : 0);
}

/* Returns false if it must be done again: with more room, or with the balls that it woke. */
static bool try_to_link(tick_space *space)
{
    carom_world *world = space->world;
    crm_list_bodies(space);
    crm_draft_wall_links(space);
    space->failed |= world->calendar.broken || !make_room(space, 4 + space->spare_links);
    if (space->failed) {
        return true;
    }
    crm_share_job(space->crew, link_share, space);
    bool is_full = false;
    bool woke = false;
    size_t most = 0;
    for (int number = 0; number < space->share_count; number++) {
        const share *part = &space->shares[number];
        size_t per_body = (part->end_link - part->first_link) / (part->end_body - part->first_body + 1);
        most = per_body > most ? per_body : most;
        is_full |= part->is_full;
        world->load.candidates += part->candidates;
    }
    world->load.searches += space->bodies.count - 1;
    space->spare_links = is_full ? 2 * space->spare_links + 4 : most > 2 ? 2 * most : 0;
    for (int number = 0; number < space->share_count && !is_full; number++) {
        if (space->shares[number].wakes) {
            wake_sleepers(space, &space->shares[number]);
            woke = true;
        }
    }
    return !is_full && !woke;
}

void crm_find_links(tick_space *space)
{
    while (!try_to_link(space)) {
    }
}
