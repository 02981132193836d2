/* How long a tick is. The natural tick suits gravity and the smallest ball. The tick itself is that, or the longest
 * that the settings allow, halved as often as fast or sharply turning contacts call for. */
#include "resting/tick.h"
#include "resting/workspace.h"

static double halved_to(double tick, double most_squared)
{
    while (tick * tick > most_squared && tick > 2 * CAROM_MIN_MAGNITUDE) {
        tick /= 2;
    }
    return tick;
}

static double natural_tick_for(const carom_world *world, double smallest)
{
    /* On the plane, friction changes a sphere's slip three and a half times as fast as its velocity. */
    double gravity = (vec2_length(world->motion.steady_gravity) + 3.5 * world->motion.resistance) / smallest;
    double tick = halved_to(USUAL_TICK, TICK_MOST_FALL / gravity);
    while (gravity > 0 && gravity * tick * tick < TICK_LEAST_FALL && tick < CAROM_MAX_MAGNITUDE / 2) {
        tick *= 2;
    }
    return tick;
}

/* `haste` is the square of the least number of ticks that a unit of time must have. */
static double longest_tick(const carom_world *world, double natural, double haste)
{
    return halved_to(world->settings.tick > 0 ? world->settings.tick : natural, lesser(natural * natural, 1 / haste));
}

static void set_ticks(carom_world *world, double natural, double tick)
{
    world->clock.natural_tick = natural;
    world->clock.tick = tick;
    world->clock.easy_ticks = 0;
    derive_ticks(world);
}

void crm_choose_tick(carom_world *world)
{
    double smallest = INFINITY;
    for (uint32_t slot = 1; slot < world->census.slots; slot++) {
        smallest = ball_is_removed(&world->balls[slot]) ? smallest : lesser(smallest, world->balls[slot].radius);
    }
    double natural = natural_tick_for(world, smallest);
    set_ticks(world, natural, longest_tick(world, natural, 0));
    world->index.calendar_ready = false;
}

void crm_lengthen_tick(carom_world *world)
{
    if (world->clock.easy_ticks >= EASY_TICKS_TO_LENGTHEN) {
        set_ticks(world, world->clock.natural_tick, 2 * world->clock.tick);
    }
}

bool crm_fit_tick(tick_space *space)
{
    carom_world *world = space->world;
    double smallest = INFINITY;
    double haste = space->wall_haste;
    for (const tick_slice *slice = space->slices; slice < space->slices + count_slices(space); slice++) {
        smallest = lesser(smallest, slice->smallest);
        haste = greater(haste, slice->haste);
    }
    if (smallest == INFINITY) {
        return true;
    }
    double natural = natural_tick_for(world, smallest);
    double longest = longest_tick(world, natural, haste);
    double bobbing = sqrt(WANTED_OVERLAP * smallest / (vec2_length(world->motion.steady_gravity) + NEGLIGIBLE));
    space->bobbing_time = lesser(BOBBING_DAMPER * bobbing, LONGEST_DAMPER * natural) / tick_of(world);
    space->is_easy = longest_tick(world, natural, TICK_HEADROOM * haste) > tick_of(world);
    if (natural == natural_tick_of(world) && longest >= tick_of(world)) {
        return true;
    }
    set_ticks(world, natural, lesser(longest, tick_of(world)));
    return false;
}

void crm_forget_tick(carom_world *world)
{
    for (size_t i = 0; i < world->contacts.listed.count; i++) {
        uint32_t slot = world->contacts.listed.items[i];
        ball_support *support = &world->supports[slot];
        if (ball_is_supported(&world->balls[slot])) {
            support->surplus = vec2_sub(ball_velocity(world, slot), world->balls[slot].velocity);
            support->gain = (vec2){0, 0};
            support->planned_end = world->balls[slot].position;
        }
    }
    world->clock.tick_end = world->clock.window_end = world->clock.now;
    set_ticks(world, 0, 0);
}
