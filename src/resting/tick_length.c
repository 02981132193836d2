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

static double tick_for_pull(const carom_world *world, double pull, double smallest)
{
    /* On the plane, friction changes a sphere's slip three and a half times as fast as its velocity. */
    double gravity = (pull + 3.5 * world->motion.resistance) / smallest;
    double tick = halved_to(USUAL_TICK, TICK_MOST_FALL / gravity);
    while (gravity > 0 && gravity * tick * tick < TICK_LEAST_FALL && tick < CAROM_MAX_MAGNITUDE / 2) {
        tick *= 2;
    }
    return tick;
}

/* Other forces than gravity may change at any time, so however weak they are they make no tick longer. */
static double natural_tick_for(const carom_world *world, double smallest)
{
    double tick = tick_for_pull(world, vec2_length(world->motion.steady_gravity), smallest);
    return world->has_forces ? lesser(tick_for_pull(world, world->clock.pull, smallest), greater(tick, USUAL_TICK))
                             : tick;
}

static void note_pull(carom_world *world, uint32_t slot)
{
    world->clock.pull = greater(world->clock.pull, vec2_length(pull_at(world, slot, world->balls[slot].position)));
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
        if (world->has_forces && !ball_is_removed(&world->balls[slot])) {
            note_pull(world, slot);
        }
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

void crm_weigh_bodies(const tick_space *space)
{
    carom_world *world = space->world;
    world->clock.pull = space->bodies.count > 1 ? 0 : world->clock.pull;
    for (uint32_t index = 1; index < space->bodies.count; index++) {
        note_pull(world, space->slots.items[index]);
    }
    derive_ticks(world);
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
    double bobbing = sqrt(WANTED_OVERLAP * smallest / (pile_gravity(world) + NEGLIGIBLE));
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
    world->clock.pull = 0;
    set_ticks(world, 0, 0);
}
