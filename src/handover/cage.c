/* A ball that drifts about a hollow in a pile, with nothing to slow it between hits, would never quite come to rest. */
#include "detect/nearby.h"
#include "handover/handover.h"

typedef struct cage_search {
    const carom_world *world;
    uint32_t slot;
    vec2 position, velocity;
    int bars;
    bool is_shut_ahead;
} cage_search;

static void look_at_bar(void *context, uint32_t other)
{
    cage_search *search = context;
    const carom_world *world = search->world;
    const ball *bar = &world->balls[other];
    if (other == search->slot || ball_is_free(bar) || !world->supports[other].packed ||
        !balls_meet(world, search->slot, other) ||
        2 * vec2_taxicab(vec2_sub(bar->velocity, search->velocity)) <
            vec2_taxicab(search->velocity)) { /* it keeps up */
        return;
    }
    vec2 offset = shortest_offset(world, search->position, ball_position(world, other));
    if (vec2_length(offset) < bar->radius + (1 + CAGE_GAP) * world->balls[search->slot].radius) {
        search->bars++;
        search->is_shut_ahead |= vec2_dot(offset, search->velocity) > 0;
    }
}

bool crm_is_caged(const carom_world *world, uint32_t slot, vec2 velocity)
{
    double radius = world->balls[slot].radius;
    if (vec2_is_zero(velocity) || vec2_length(velocity) >= CALM_SPEED * radius * world->derived.natural_rate) {
        return false;
    }
    cage_search search = {world, slot, wrap_position(world, ball_position(world, slot)), velocity, 0, false};
    crm_visit_balls(world, box_around(search.position, (1 + CAGE_GAP) * radius), look_at_bar, &search);
    return search.is_shut_ahead && search.bars > 1;
}
