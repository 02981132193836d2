#include "motion/journey.h"

#include "motion/path.h"

static void add_square(double *flux, vec2 vector, double weight)
{
    flux[0] += weight * vector.x * vector.x;
    flux[1] += weight * vector.x * vector.y;
    flux[2] += weight * vector.y * vector.y;
}

void crm_extend_journey(const carom_world *world, const ball *subject, const path *end, ball_journey *journey)
{
    double elapsed = world->clock.now - subject->time;
    journey->shift = vec2_add(journey->shift, vec2_sub(end->position, wrap_position(world, end->position)));
    if (elapsed > NEGLIGIBLE) { /* the mean velocity and the spread about it, which is exact on a parabola */
        add_square(journey->flux, vec2_sub(end->position, subject->position), subject->mass / elapsed);
        add_square(journey->flux, vec2_sub(end->velocity, subject->velocity), subject->mass * elapsed / 12);
    }
}

ball_journey crm_journey_now(const carom_world *world, uint32_t slot)
{
    ball_journey journey = world->journeys[slot];
    path motion = present_path(world, slot);
    crm_extend_journey(world, &world->balls[slot], &motion, &journey);
    return journey;
}

void crm_add_ball_flux(const carom_world *world, uint32_t slot, double *sums)
{
    ball_journey journey = crm_journey_now(world, slot);
    for (int i = 0; i < 3; i++) {
        sums[i] += journey.flux[i];
    }
}

void crm_add_contact_flux(carom_world *world, vec2 offset, double along, double across)
{
    vec2 impulse = vec2_add_scaled(vec2_scale(offset, along), vec2_perp(offset), across);
    double *flux = world->totals.contact_flux;
    flux[0] += offset.x * impulse.x;
    flux[1] += offset.x * impulse.y;
    flux[2] += offset.y * impulse.x;
    flux[3] += offset.y * impulse.y;
}

void crm_store_place(const carom_world *world, ball *subject, vec2 place)
{
    if (is_measuring(world)) {
        vec2 *shift = &world->journeys[subject - world->balls].shift;
        *shift = less_periods(world, *shift, periods_in(world, vec2_sub(place, subject->position)));
    }
    subject->position = place;
}
