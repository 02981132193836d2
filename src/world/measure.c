/* Figures about the whole world as it is now. */
#include "world/measure.h"
#include "detect/wall_legs.h"
#include "math/random.h"
#include "motion/forces.h"
#include "parts/hold.h"
#include "parts/pocket.h"
#include "world/world.h"

/* A compensated sum, so that a million terms lose no more than one does. */
typedef struct sum {
    double total, lost;
} sum;

static void add(sum *to, double term)
{
    double total = to->total + term;
    to->lost += fabs(to->total) >= fabs(term) ? (to->total - total) + term : (term - total) + to->total;
    to->total = total;
}

static double result(sum of)
{
    return of.total + of.lost;
}

static double potential_energy(const carom_world *world, uint32_t slot, vec2 position, double mass)
{
    double of_gravity = -mass * vec2_dot(world->motion.steady_gravity, position);
    if (!world->has_forces) {
        return of_gravity;
    }
    const ball_traits *traits = &world->traits[slot];
    return traits->gravity_scale * of_gravity - vec2_dot(traits->force, position) +
           mass * crm_attraction_at(world, slot, position, 0).potential;
}

carom_status carom_measure(const carom_world *world, carom_measures *measures)
{
    REQUIRE(world);
    REQUIRE(measures);
    enum {
        TRAVEL,
        SPIN,
        HEIGHT,
        MOMENTUM_X,
        MOMENTUM_Y,
        ANGULAR,
        SUM_COUNT
    };
    sum sums[SUM_COUNT] = {0};
    double fastest = 0;
    for (uint32_t slot = 1; slot < world->census.slots; slot++) {
        const ball *subject = &world->balls[slot];
        if (ball_is_removed(subject)) {
            continue;
        }
        double mass = ball_mass(world, slot);
        double radius = ball_radius(world, slot);
        vec2 position = ball_place(world, slot);
        vec2 velocity = ball_velocity(world, slot);
        carom_vec3 spin = ball_spin(world, slot);
        double inertia = world->details[slot].inertia * mass * radius * radius;
        rise up = rise_at(world, slot, world->clock.now);
        double speed_squared = vec2_dot(velocity, velocity) + up.speed * up.speed;
        add(&sums[TRAVEL], 0.5 * mass * speed_squared);
        add(&sums[SPIN], 0.5 * inertia * (spin.x * spin.x + spin.y * spin.y + spin.z * spin.z));
        add(&sums[HEIGHT],
            potential_energy(world, slot, position, mass) + mass * world->motion.bed.gravity * up.height);
        add(&sums[MOMENTUM_X], mass * velocity.x);
        add(&sums[MOMENTUM_Y], mass * velocity.y);
        add(&sums[ANGULAR], mass * vec2_cross(position, velocity) + inertia * spin.z);
        fastest = greater(fastest, speed_squared);
    }
    for (size_t i = 0; i < world->walls.moving.count; i++) {
        const carom_wall_def *def = &moving_wall(world, crm_set_at(&world->walls.moving, i))->def;
        if (def->hinge != NULL) {
            add(&sums[SPIN], 0.5 * def->hinge->inertia * def->spin * def->spin);
            add(&sums[ANGULAR], def->hinge->inertia * def->spin);
        }
    }
    double kinetic = result(sums[TRAVEL]) + result(sums[SPIN]);
    *measures = (carom_measures){.kinetic_energy = kinetic,
                                 .spin_energy = result(sums[SPIN]),
                                 .energy = kinetic + result(sums[HEIGHT]),
                                 .momentum = {result(sums[MOMENTUM_X]), result(sums[MOMENTUM_Y])},
                                 .angular_momentum = result(sums[ANGULAR]),
                                 .max_speed = sqrt(fastest)};
    return CAROM_OK;
}

typedef struct overlap_search {
    const carom_world *world;
    uint32_t slot;
    vec2 position;
    double deepest;
} overlap_search;

static void measure_overlap(void *context, uint32_t other)
{
    overlap_search *search = context;
    const carom_world *world = search->world;
    if (other > search->slot && balls_meet(world, search->slot, other)) {
        double radius = ball_radius(world, search->slot);
        double other_radius = ball_radius(world, other);
        double distance =
            distance_in_space(world, search->slot, other,
                              vec2_length(shortest_offset(world, search->position, ball_position(world, other))));
        search->deepest = greater(search->deepest, (radius + other_radius - distance) / lesser(radius, other_radius));
    }
}

double carom_max_overlap(const carom_world *world)
{
    if (world == NULL) {
        return 0;
    }
    overlap_search search = {.world = world};
    for (search.slot = 1; search.slot < world->census.slots; search.slot++) {
        if (!ball_is_removed(&world->balls[search.slot])) {
            search.position = ball_position(world, search.slot);
            crm_visit_balls(world, box_around(search.position, world->balls[search.slot].radius), measure_overlap,
                            &search);
        }
    }
    return search.deepest;
}

static bool is_still(const carom_world *world, uint32_t slot)
{
    if (ball_rides(&world->balls[slot])) {
        return world->rides[slot].rests;
    }
    bool stands = has_segments(world) ? ball_stands(world, slot) : vec2_is_zero(world->balls[slot].velocity);
    const ball_conditions *under = conditions_of(world, slot);

    /* Drag does not slow a spin, which must not keep the ball that it has stopped from counting as at rest. */
    return stands && (world->details[slot].spin == 0 || (under->drag > 0 && !has_bed(world))) &&
           under->pocket_speed == 0;
}

bool crm_is_at_rest(const carom_world *world, uint32_t *slot)
{
    if (world->census.supported > 0 || world->walls.moving.count > 0 || world->plane.cabinet.rings ||
        world->jams.is_stirred) {
        return false;
    }
    if (world->census.asleep == world->census.balls) {
        return true;
    }
    if (world->motion.falling && !has_segments(world) &&
        world->census.asleep + world->census.resting < world->census.balls) {
        return false;
    }
    for (uint32_t seen = 0; seen < world->census.slots; seen++, ++*slot) {
        *slot = *slot < world->census.slots ? *slot : 0;
        const ball *subject = &world->balls[*slot];
        if (*slot != 0 && !ball_is_removed(subject) && !is_still(world, *slot)) {
            return false;
        }
    }
    return !crm_pocket_is_due(world);
}

bool crm_ball_is_at_rest(const carom_world *world, carom_ball_id id)
{
    uint32_t slot = crm_slot_of(world, id);
    const ball *subject = &world->balls[slot];
    if (slot == 0) {
        return true;
    }
    if ((subject->flags & BALL_HELD) != 0) {
        return crm_holder_of(world, slot)->mechanism->due == INFINITY;
    }
    bool may_stand = ball_is_free(subject) && (follows_segment(world, subject) || !world->motion.falling) &&
                     !world->plane.cabinet.rings;
    return (state_of(world, slot) == CAROM_BALL_ASLEEP && !ball_rides(subject)) ||
           (may_stand && is_still(world, slot) && !crm_pocket_is_due(world));
}

bool carom_at_rest(const carom_world *world)
{
    uint32_t slot = world != NULL ? world->call.restless_slot : 0;
    return world != NULL && crm_is_at_rest(world, &slot);
}

static uint64_t hash_numbers(uint64_t hash, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        double unsigned_zero = numbers[i] + 0.0;
        uint64_t bits = 0;
        memcpy(&bits, &unsigned_zero, sizeof bits);
        hash = mix_bits(hash + 0x9e3779b97f4a7c15U) ^ bits;
    }
    return hash;
}

static uint64_t hash_wall(uint64_t hash, const carom_world *world, const wall *subject)
{
    carom_wall_def def = crm_wall_as_steered(world, subject);
    vec2 marks[2] = {def.center, def.center};
    if (def.shape == CAROM_WALL_SEGMENT || def.shape == CAROM_WALL_CAPSULE || def.shape == CAROM_WALL_CHAIN) {
        marks[0] = def.shape == CAROM_WALL_CHAIN ? def.points[0] : def.from;
        marks[1] = def.shape == CAROM_WALL_CHAIN ? def.points[def.point_count - 1] : def.to;
    }
    for (int i = 0; i < 2; i++) {
        marks[i] = crm_pose_point(&def, crm_direction(def.angle), marks[i]);
    }
    /* The bearing of an arc is kept to what survives being written in degrees. */
    double bearing = def.shape == CAROM_WALL_ARC ? (float)(def.from_angle + def.angle) : 0;
    double numbers[] = {marks[0].x, marks[0].y,     marks[1].x,     marks[1].y,
                        bearing,    def.velocity.x, def.velocity.y, def.spin};
    return hash_numbers(hash, numbers, sizeof numbers / sizeof *numbers);
}

uint64_t carom_hash(const carom_world *world)
{
    if (world == NULL) {
        return 0;
    }
    uint64_t hash = hash_numbers(0, &world->clock.time, 1);
    for (uint32_t slot = 1; slot < world->census.slots; slot++) {
        const ball *subject = &world->balls[slot];
        if (!ball_is_removed(subject)) {
            vec2 position = ball_place(world, slot);
            vec2 velocity = ball_velocity(world, slot);
            carom_vec3 spin = ball_spin(world, slot);
            double numbers[] = {position.x,
                                position.y,
                                velocity.x,
                                velocity.y,
                                spin.x,
                                spin.y,
                                spin.z,
                                ball_radius(world, slot),
                                ball_mass(world, slot)};
            hash = hash_numbers(hash, numbers, sizeof numbers / sizeof *numbers);
            rise up = rise_at(world, slot, world->clock.now);
            hash = hash_numbers(hash, (double[]){up.height, up.speed}, up.height != 0 || is_aloft(world, slot) ? 2 : 0);
        }
    }
    for (size_t i = 1; i < world->walls.count; i++) {
        if (!world->walls.items[i].removed) {
            hash = hash_wall(hash, world, &world->walls.items[i]);
        }
    }
    return mix_bits(hash);
}
