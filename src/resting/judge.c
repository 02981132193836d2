/* What follows from a solved tick: which bodies stay supported, and which islands sleep or need more substeps. */
#include "handover/budget.h"
#include "handover/support.h"
#include "resting/space.h"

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
    vec2 fall = vec2_scale(gravity_of(world), tick);
    for (size_t i = 0; i < space->flying.count; i++) {
        uint32_t index = space->flying.items[i];
        island *home = island_of(space, index);
        /* The errors so far are taken off by the accessors, so they are put back. */
        vec2 gain = vec2_add(body_gain(space, home, index), home->velocity_error);
        vec2 travel = vec2_add(body_travel(space, home, index), home->travel_error);
        vec2 flight = vec2_scale(vec2_add_scaled(home->drift, fall, 0.5), tick);
        double weight = ball_of_body(space, index)->mass / home->mass;
        home->velocity_error = vec2_add_scaled(home->velocity_error, vec2_sub(gain, fall), weight);
        home->travel_error = vec2_add_scaled(home->travel_error, vec2_sub(travel, flight), weight);
    }
}

static void add_energies(tick_space *space, island *home, uint32_t index)
{
    const carom_world *world = space->world;
    const body *self = &space->bodies.items[index];
    const ball *subject = &world->balls[self->slot];
    const ball_details *details = &world->details[self->slot];
    vec2 velocity = vec2_add(self->velocity, body_gain(space, home, index));
    double first_rim = details->spin * subject->radius;
    double last_rim = space->velocities.items[index][2] / space->to_speed;
    double fall = greater(vec2_dot(gravity_of(world), body_travel(space, home, index)), 0);
    double rest = rest_speed(world, subject->radius);
    double first = vec2_dot(self->velocity, self->velocity) + details->inertia * first_rim * first_rim;
    if (has_segments(world)) { /* the roll may be spent on speed */
        vec2 roll = rolling_velocity(world->courses[self->slot].tumble, subject->radius);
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
        const contact_link *joint = &space->wall_links.items[i].draft;
        island_of(space, joint->ends.a)->driven |= wall_moves(wall_of(space->world, joint->partner & ~PARTNER_WALL));
    }
    const stretch *end = space->stretches.items + space->stretches.count;
    bool any = false;
    for (const stretch *run = space->stretches.items; run < end; run++) {
        island *home = &space->islands.items[run->island];
        for (uint32_t index = run->first_body; may_be_wedged(home) && index < run->end_body; index++) {
            add_energies(space, home, index);
            any = true;
        }
    }
    for (const stretch *run = space->stretches.items; any && run < end; run++) {
        const island *home = &space->islands.items[run->island];
        for (uint32_t index = run->first_body; home->energy_left > 1.01 * home->energy_given && index < run->end_body;
             index++) {
            float scale = (float)sqrt(home->energy_given / home->energy_left);
            space->velocities.items[index] *= (float4){scale, scale, scale, 1};
        }
    }
}

/* In radii, over the tick. */
ALWAYS_INLINE float least_gap_of(const contact_link *joint)
{
    return (joint->gap < joint->start_gap ? joint->gap : joint->start_gap) * (1 / joint->smaller);
}

/* Whether an island lies on something by its weight. */
static bool is_weighed_down(const tick_space *space, const island *home)
{
    return home->grounded && space->world->motion.falling;
}

static bool glides(const tick_space *space, const contact_link *joint)
{
    return space->bodies.items[joint->ends.a].glides ||
           (!is_wall_link(joint) && space->bodies.items[joint->ends.b].glides);
}

/* The marks that a link gives both its ends. */
ALWAYS_INLINE unsigned judge_link(const tick_space *space, const contact_link *joint, bool weighed_down)
{
    float per_radius = 1 / joint->smaller;
    float gap = joint->gap * per_radius;
    float least_gap = least_gap_of(joint);
    bool loaded = joint->normal_impulse > 0;
    bool holds = weighed_down ? (gap < (float)ISLAND_GAP) | (least_gap < -0.02F) : least_gap < -1e-10F;
    /* Friction may press a ball too lightly for floats to show. Set free, it would be supported again at once, and
     * would never slow down. */
    if (UNLIKELY(has_segments(space->world)) && glides(space, joint)) {
        holds |= joint->start_gap * per_radius < (float)TOUCH_GAP && gap < 1e-5F;
    }
    unsigned marks = (unsigned)((holds | loaded) * MARK_IN_CONTACT + loaded * MARK_LOADED + joint->is_dull * MARK_DULL);
    if (UNLIKELY(joint->left_out || least_gap < -0.25F)) {
        marks = MARK_MUST_PREDICT | (joint->left_out ? marks & ~(unsigned)MARK_IN_CONTACT : marks);
    }
    return marks;
}

ALWAYS_INLINE void add_marks(uint8_t *marks, unsigned more)
{
    *marks |= (uint8_t)(more | (*marks & more & MARK_LOADED) * (MARK_WEDGED / MARK_LOADED));
}

static void judge_wall_link(const tick_space *space, const contact_link *joint, unsigned marks)
{
    const wall *owner = wall_of(space->world, joint->partner & ~PARTNER_WALL);
    body *self = &space->bodies.items[joint->ends.a];
    float depth = -least_gap_of(joint);
    if (!joint->left_out && !wall_link_of(space, joint)->at_end && is_sunk_in(owner, depth)) {
        self->sink = depth > self->sink ? depth : self->sink;
    }
    if ((marks & MARK_IN_CONTACT) != 0 && wall_moves(owner)) {
        set_mark(space, joint->ends.a, MARK_ON_MOVING_WALL);
    }
}

/* Leaves out the far ends of the links that cross to a later share. */
static void judge_stretch(const tick_space *space, stretch *run, uint32_t end_of_share)
{
    uint8_t *body_marks = space->marks.items;
    bool weighed_down = is_weighed_down(space, &space->islands.items[run->island]);
    float most_strain = 0;
    float deepest = 0;
    const contact_link *end = space->links.items + run->end_link;
    for (const contact_link *joint = space->links.items + run->first_link; joint < end; joint++) {
        unsigned marks = judge_link(space, joint, weighed_down);
        link_ends ends = joint->ends;
        float per_radius = 1 / joint->smaller;
        float strain = joint->normal_impulse * per_radius;
        float depth = -joint->gap * per_radius;
        if (UNLIKELY(depth > deepest) && joint->normal_impulse > 0) {
            deepest = depth;
        }
        float give = 1 / (PAIR_STIFFNESS * PAIR_STIFFNESS);
        add_marks(&body_marks[ends.a], marks);
        if (!UNLIKELY(ends.b >= end_of_share)) {
            add_marks(&body_marks[ends.b], marks);
        } else if (is_wall_link(joint)) {
            judge_wall_link(space, joint, marks);
            give = 1 / (WALL_STIFFNESS * WALL_STIFFNESS);
        }
        most_strain = most_strain > strain * give ? most_strain : strain * give;
    }
    run->strain = most_strain;
    run->deepest = deepest;
}

static bool speeds_up(vec2 velocity, vec2 gain)
{
    return vec2_dot(gain, vec2_add(velocity, gain)) > 1e-4 * vec2_dot(velocity, velocity);
}

/* Returns whether the body is ready to sleep. */
static bool judge_body(const tick_space *space, const island *home, uint32_t index)
{
    const carom_world *world = space->world;
    const body *self = &space->bodies.items[index];
    const ball *subject = &world->balls[self->slot];
    ball_support *support = &world->supports[self->slot];
    footing under = has_segments(world) ? space->footings.items[index] : (footing){0};
    if (UNLIKELY(!is_marked(space, index, MARK_IN_CONTACT))) {
        vec2 pushed =
            vec2_sub(vec2_add_scaled(body_gain(space, home, index), gravity_of(world), -tick_of(world)), under.gain);
        double scale = vec2_taxicab(self->velocity) + vec2_taxicab(under.gain) + world->derived.tick_fall +
                       rest_speed(world, subject->radius);
        set_mark(space, index, vec2_taxicab(pushed) > 1e-5 * scale ? MARK_IN_CONTACT : 0);
    }

    float4 velocity = space->velocities.items[index];
    float4 travel = space->travels.items[index];
    float fastest = velocity[0] * velocity[0] + velocity[1] * velocity[1] + velocity[2] * velocity[2];
    if (has_segments(world)) {
        fastest += (float)lesser(vec2_dot(under.roll, under.roll) * (space->to_speed * space->to_speed), 1e30);
    }
    bool is_caged = home->wedged_surplus > 0 || is_marked(space, index, MARK_WEDGED) ||
                    (support->calm_ticks > 0 && !speeds_up(self->velocity, body_gain(space, home, index)));
    double calm = (is_caged ? CALM_SPEED : CALM_SPEED_UNWEDGED) * subject->radius / space->unit;
    bool is_calm = (greater(fastest, travel[0] * travel[0] + travel[1] * travel[1]) < calm * calm) & home->grounded &
                   ((space->marks.items[index] & (MARK_IN_CONTACT | MARK_ON_MOVING_WALL)) == MARK_IN_CONTACT);
    support->calm_ticks = (uint8_t)(is_calm * (support->calm_ticks + (support->calm_ticks < CALM_TICKS_TO_SLEEP)));
    return support->calm_ticks >= CALM_TICKS_TO_SLEEP;
}

static void judge_links(void *context, int number)
{
    const tick_space *space = context;
    const share *part = &space->shares[number];
    for (uint32_t i = part->first_stretch; i < part->end_stretch; i++) {
        judge_stretch(space, &space->stretches.items[i], part->end_body);
    }
}

static void judge_bodies(void *context, int number)
{
    const tick_space *space = context;
    for (uint32_t i = space->shares[number].first_stretch; i < space->shares[number].end_stretch; i++) {
        const stretch *run = &space->stretches.items[i];
        island *home = &space->islands.items[run->island];
        bool may_sleep = true;
        for (uint32_t index = run->first_body; index < run->end_body; index++) {
            may_sleep &= judge_body(space, home, index);
        }
        if (!may_sleep) { /* shares may have an island in common */
            __atomic_store_n(&home->restless, true, __ATOMIC_RELAXED);
        }
    }
}

static void sum_up_stretch(const tick_space *space, const stretch *run)
{
    island *home = &space->islands.items[run->island];
    int32_t surplus = 0;
    for (size_t index = run->first_body; index < run->end_body; index++) {
        surplus += (space->marks.items[index] & MARK_WEDGED) != 0 ? 1 : -1;
    }
    home->wedged_surplus += surplus;
    home->strain = run->strain > home->strain ? run->strain : home->strain;
    home->deepest = run->deepest > home->deepest ? run->deepest : home->deepest;
}

void crm_judge_islands(tick_space *space)
{
    find_flight_errors(space);
    cap_energies(space);
    crm_share_job(space->crew, judge_links, space);
    for (const share *part = space->shares; part < space->shares + count_shares(space); part++) {
        for (uint32_t i = 0; i < count_crossings(part); i++) {
            const contact_link *joint = crossing_link(space, part, i);
            bool weighed_down = is_weighed_down(space, island_of(space, joint->ends.a));
            add_marks(&space->marks.items[joint->ends.b], judge_link(space, joint, weighed_down));
        }
    }
    for (size_t i = 0; i < space->stretches.count; i++) {
        sum_up_stretch(space, &space->stretches.items[i]);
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
