/* Decides which bodies grow in this tick: those that have room. */
#include "resting/workspace.h"

static void wait_for_room(const tick_space *space, const solver_contact *contact, float most_overlap)
{
    if (contact->start_gap < -most_overlap * contact->radius) {
        space->world->traits[space->slots.items[contact->ends.a]].swelling = 0;
        space->world->traits[partner_ball(contact->partner)].swelling = 0;
    }
}

void crm_decide_growth(tick_space *space)
{
    carom_world *world = space->world;
    bool is_pressed = false;
    for (uint32_t index = 1; index < space->bodies.count; index++) {
        uint32_t slot = space->slots.items[index];
        ball_traits *traits = &world->traits[slot];
        bool may_grow = traits->growth > 0 && !is_marked(space, index, MARK_PINNED) &&
                        world->balls[slot].radius < crm_full_radius(world, slot);
        traits->swelling = may_grow ? traits->growth : 0;
        space->has_growth |= may_grow;
        is_pressed |= !vec2_is_zero(traits->conditions.pull) || traits->conditions.is_attracted;
    }
    float most_overlap = is_pressed ? MOST_GROWING_OVERLAP_UNDER_WEIGHT : MOST_GROWING_OVERLAP;
    for (uint32_t index = 1; space->has_growth && index < space->bodies.count; index++) {
        const body *self = &space->bodies.items[index];
        for (uint32_t i = self->first_contact; i < self->end_contact; i++) {
            const solver_contact *contact = &space->contacts.items[i];
            bool may_pass = is_with_wall(contact) && wall_met(space, contact)->def.one_way;
            wait_for_room(space, contact, may_pass ? INFINITY : most_overlap);
        }
    }
    for (uint32_t index = 1; space->has_growth && index < space->bodies.count; index++) {
        body *self = &space->bodies.items[index];
        double pace = world->traits[self->slot].swelling / (GROWTH_PER_STEP * world->balls[self->slot].radius);
        if (pace > 0) {
            self->needs |= NEEDS_ROLLING;
            set_mark(space, index, MARK_MUST_PREDICT | MARK_ON_MOVING_WALL);
            space->wall_haste = greater(space->wall_haste, pace * pace);
        }
    }
}
