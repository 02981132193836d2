/* What follows from a solved tick: which bodies stay supported, and which islands sleep or need more substeps. */
#include "contact/space.h"
#include "flight/support.h"
#include "flight/thresholds.h"

/* Substeps are added until the most loaded link would overlap by this many radii. */
#define WANTED_OVERLAP 0.012F

/* A ball is calm below this many radii a tick. One that is not caged in a pile may be rolling off, and must be far
 * slower. */
#define CALM_SPEED 2e-3
#define CALM_SPEED_UNWEDGED 2e-5
enum {
    CALM_TICKS_TO_SLEEP = 30
};

/* An island that touches no wall must fly as one ball would. Floats and substeps miss that by a little. */
static void find_flight_errors(tick_space *space)
{
    const carom_world *world = space->world;
    double tick = tick_of(world);
    vec2 fall = vec2_scale(world->gravity, tick);
    for (size_t i = 0; i < space->flying.count; i++) {
        uint32_t index = space->flying.items[i];
        island *home = island_of(space, index);
        /* The errors so far are taken off by the accessors, so they are put back. */
        vec2 gain = vec2_add(body_gain(space, index), home->velocity_error);
        vec2 travel = vec2_add(body_travel(space, index), home->travel_error);
        vec2 flight = vec2_scale(vec2_add_scaled(home->drift, fall, 0.5), tick);
        double weight = world->balls[space->bodies.items[index].slot].mass / home->mass;
        home->velocity_error = vec2_add_scaled(home->velocity_error, vec2_sub(gain, fall), weight);
        home->travel_error = vec2_add_scaled(home->travel_error, vec2_sub(travel, flight), weight);
    }
}

static void add_energies(tick_space *space, uint32_t index)
{
    const carom_world *world = space->world;
    const body *self = &space->bodies.items[index];
    const ball *subject = &world->balls[self->slot];
    const ball_details *details = &world->details[self->slot];
    vec2 velocity = vec2_add(self->velocity, body_gain(space, index));
    double first_rim = details->spin * subject->radius;
    double last_rim = space->velocities.items[index][2] / space->to_speed;
    double fall = greater(vec2_dot(world->gravity, body_travel(space, index)), 0);
    double rest = rest_speed(world, subject->radius);
    double first = vec2_dot(self->velocity, self->velocity) + details->inertia * first_rim * first_rim;
    island *home = island_of(space, index);
    if (world->surface.present) { /* the roll may be spent on speed */
        vec2 roll = rolling_velocity(world->rolls[self->slot].tumble, subject->radius);
        first += details->inertia * vec2_dot(roll, roll);
    }
    home->energy_given += subject->mass * (first + 2 * fall + rest * rest);
    home->energy_left += subject->mass * (vec2_dot(velocity, velocity) + details->inertia * last_rim * last_rim);
}

static bool may_be_wedged(const island *home)
{
    enum {
        MOST_LINKS_TO_CAP = 64
    };
    return home->link_count <= MOST_LINKS_TO_CAP && home->link_count > 1 && home->grounded && !home->driven;
}

/* Still walls make no energy. In a narrow wedge the sweeps converge too slowly to take back the push that clears an
 * overlap, and the wedge would shoot its ball out. */
static void cap_energies(tick_space *space)
{
    for (size_t i = 0; i < space->wall_links.count; i++) {
        const contact_link *joint = &space->links.items[space->wall_links.items[i].link];
        island_of(space, joint->a)->driven |= wall_moves(wall_of(space->world, joint->partner & ~PARTNER_WALL));
    }
    bool any = false;
    for (size_t i = 0; i < space->islands.count; i++) {
        any |= may_be_wedged(&space->islands.items[i]);
    }
    for (uint32_t index = 1; any && index < space->bodies.count; index++) {
        if (may_be_wedged(island_of(space, index))) {
            add_energies(space, index);
        }
    }
    for (uint32_t index = 1; any && index < space->bodies.count; index++) {
        const island *home = island_of(space, index);
        if (home->energy_left > 1.01 * home->energy_given) {
            float scale = (float)sqrt(home->energy_given / home->energy_left);
            space->velocities.items[index] *= (float4){scale, scale, scale, 1};
        }
    }
}

/* Body 0, which every share would write to, is left alone. */
ALWAYS_INLINE void judge_link(tick_space *space, const contact_link *joint)
{
    body *a = &space->bodies.items[joint->a];
    body wall_body = {0};
    body *b = joint->b != 0 ? &space->bodies.items[joint->b] : &wall_body;
    const island *home = &space->islands.items[a->island];
    float per_radius = 1 / joint->smaller;
    float gap = joint->gap * per_radius;
    float least_gap = (joint->gap < joint->start_gap ? joint->gap : joint->start_gap) * per_radius;
    bool loaded = joint->normal_impulse > 0;
    bool holds = home->grounded && space->world->falling ? (gap < (float)ISLAND_GAP) | (least_gap < -0.02F)
                                                         : least_gap < -1e-10F;
    /* Friction may press a ball too lightly for floats to show. Set free, it would be supported again at once, and
     * would never slow down. */
    holds |= (a->glides | b->glides) & (joint->start_gap * per_radius < (float)TOUCH_GAP) & (gap < 1e-5F);
    holds = (holds | loaded) & !joint->left_out;
    bool risky = joint->left_out | (least_gap < -0.25F);
    a->in_contact |= holds;
    b->in_contact |= holds;
    if (UNLIKELY(risky)) {
        a->must_predict = b->must_predict = true;
    }
    a->loads = (uint8_t)(a->loads + (loaded & (a->loads < 2)));
    b->loads = (uint8_t)(b->loads + (loaded & (b->loads < 2)));
    float strain = joint->normal_impulse * per_radius *
                   (joint->b != 0 ? 1 / (PAIR_STIFFNESS * PAIR_STIFFNESS) : 1 / (WALL_STIFFNESS * WALL_STIFFNESS));
    float depth = loaded ? -gap : 0;
    a->strain = strain > a->strain ? strain : a->strain;
    a->deepest = depth > a->deepest ? depth : a->deepest;
    if (joint->b == 0 && !joint->left_out) {
        const wall *owner = wall_of(space->world, joint->partner & ~PARTNER_WALL);
        if (!space->wall_links.items[joint->wall].at_end && is_sunk_in(owner, -least_gap)) {
            a->sink = -least_gap > a->sink ? -least_gap : a->sink;
        }
        a->on_moving_wall |= holds && wall_moves(owner);
    }
}

static void judge_body(tick_space *space, uint32_t index)
{
    carom_world *world = space->world;
    body *self = &space->bodies.items[index];
    const ball *subject = &world->balls[self->slot];
    island *home = island_of(space, index);
    ball_support *support = &world->supports[self->slot];
    vec2 gain = body_gain(space, index);
    vec2 pushed = vec2_add_scaled(gain, world->gravity, -tick_of(world));
    footing under = world->surface.present ? space->footings.items[index] : (footing){0};
    self->in_contact |=
        vec2_taxicab(vec2_sub(pushed, under.gain)) > 1e-5 * (vec2_taxicab(self->velocity) + vec2_taxicab(under.gain) +
                                                             world->tick_fall + rest_speed(world, subject->radius));

    float4 velocity = space->velocities.items[index];
    float4 travel = space->travels.items[index];
    float fastest = velocity[0] * velocity[0] + velocity[1] * velocity[1] + velocity[2] * velocity[2];
    fastest += (float)lesser(vec2_dot(under.roll, under.roll) * (space->to_speed * space->to_speed), 1e30);
    bool speeds_up = vec2_dot(gain, vec2_add(self->velocity, gain)) > 1e-4 * vec2_dot(self->velocity, self->velocity);
    bool is_caged = self->loads >= 2 || home->wedged_surplus > 0 || (support->calm_ticks > 0 && !speeds_up);
    double calm = (is_caged ? CALM_SPEED : CALM_SPEED_UNWEDGED) * subject->radius / space->unit;
    bool is_calm = greater(fastest, travel[0] * travel[0] + travel[1] * travel[1]) < calm * calm && home->grounded &&
                   self->in_contact && !self->on_moving_wall;
    support->calm_ticks = is_calm ? (uint8_t)(support->calm_ticks + (support->calm_ticks < CALM_TICKS_TO_SLEEP)) : 0;
    /* Shares may have an island in common, so the flag is set atomically, and only once. */
    if (support->calm_ticks < CALM_TICKS_TO_SLEEP && !__atomic_load_n(&home->restless, __ATOMIC_RELAXED)) {
        __atomic_store_n(&home->restless, true, __ATOMIC_RELAXED);
    }
}

static void judge_links_within(void *context, int number)
{
    tick_space *space = context;
    const share *part = &space->shares[number];
    for (uint32_t i = part->first_link; i < part->end_link; i++) {
        if (space->links.items[i].b < part->end_body) {
            judge_link(space, &space->links.items[i]);
        }
    }
}

static void judge_bodies(void *context, int number)
{
    tick_space *space = context;
    for (uint32_t index = space->shares[number].first_body; index < space->shares[number].end_body; index++) {
        judge_body(space, index);
    }
}

void crm_judge_islands(tick_space *space)
{
    find_flight_errors(space);
    cap_energies(space);
    crm_share_job(space->crew, judge_links_within, space);
    for (const share *part = space->shares; part < space->shares + space->share_count; part++) {
        for (uint32_t i = 0; i < part->crossing_count; i++) {
            judge_link(space, crossing_link(space, part, i));
        }
    }
    for (uint32_t index = 1; index < space->bodies.count; index++) {
        const body *self = &space->bodies.items[index];
        island *home = island_of(space, index);
        home->wedged_surplus += self->loads >= 2 ? 1 : -1;
        if (UNLIKELY((self->strain > home->strain) | (self->deepest > home->deepest))) {
            home->strain = self->strain > home->strain ? self->strain : home->strain;
            home->deepest = self->deepest > home->deepest ? self->deepest : home->deepest;
        }
    }
    crm_share_job(space->crew, judge_bodies, space);
    for (size_t i = 0; i < space->islands.count; i++) {
        island *home = &space->islands.items[i];
        /* Up quickly and down slowly, as a change of stiffness stirs a pile. */
        int used = substeps_of_group(home->group);
        double wanted = sqrt((double)(home->strain / WANTED_OVERLAP));
        int kept = home->substeps < used ? home->substeps : used;
        home->substeps = (uint8_t)(wanted > used         ? lesser(lesser(wanted + 1, 2 * used), MOST_SUBSTEPS)
                                   : wanted < 0.5 * used ? kept - 1
                                                         : kept);
    }
}
