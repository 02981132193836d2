/* Decides, from a solved tick, which bodies stay supported, which islands sleep, and how many substeps they need. */
#include "resting/workspace.h"

/* The lesser of the gaps at the start and the end of the tick, in radii. */
ALWAYS_INLINE float least_gap_of(const solver_contact *contact)
{
    return (contact->gap < contact->start_gap ? contact->gap : contact->start_gap) * (1 / contact->radius);
}

/* Whether an island lies on something by its weight. */
static bool is_weighed_down(const tick_space *space, const island *home)
{
    return home->grounded && space->world->motion.falling;
}

/* The marks that a contact gives both its bodies. Weight holds a ball across a small gap, which it would soon close. */
ALWAYS_INLINE unsigned marks_from(const tick_space *space, const solver_contact *contact, bool weighed_down)
{
    float per_radius = 1 / contact->radius;
    float gap = contact->gap * per_radius;
    float least_gap = least_gap_of(contact);
    bool loaded = contact->normal_impulse > 0;
    bool holds =
        weighed_down ? (gap < (float)ISLAND_GAP) | (least_gap < -SPRUNG_OVERLAP) : least_gap < -FAINTEST_OVERLAP;
    /* Friction may press a ball too lightly for floats to show. Set free, it would be supported again at once, and
     * would never slow down. */
    if (UNLIKELY(has_segments(space->world)) &&
        (space->bodies.items[contact->ends.a].glides ||
         (!is_with_wall(contact) && space->bodies.items[contact->ends.b].glides))) {
        holds |= contact->start_gap * per_radius < (float)TOUCH_GAP && gap < GLIDING_GAP;
    }
    unsigned marks =
        (unsigned)((holds | loaded) * MARK_IN_CONTACT + loaded * MARK_LOADED + contact->is_dull * MARK_DULL);
    if (UNLIKELY(contact->left_out || least_gap < -DEEP_OVERLAP)) {
        marks = MARK_MUST_PREDICT | (contact->left_out ? marks & ~(unsigned)MARK_IN_CONTACT : marks);
    }
    return marks;
}

/* A body that is marked as loaded for a second time is wedged. */
ALWAYS_INLINE void add_marks(uint8_t *marks, unsigned more)
{
    *marks |= (uint8_t)(more | (*marks & more & MARK_LOADED) * (MARK_WEDGED / MARK_LOADED));
}

static void note_wall_contact(const tick_space *space, const solver_contact *contact, unsigned marks)
{
    const wall *owner = wall_met(space, contact);
    body *self = &space->bodies.items[contact->ends.a];
    float depth = -least_gap_of(contact);
    if (!contact->left_out && !wall_contact_of(space, contact)->at_end && is_sunk_in(owner, depth)) {
        self->sink = depth > self->sink ? depth : self->sink;
    }
    if ((marks & MARK_IN_CONTACT) != 0 && wall_moves(owner)) {
        set_mark(space, contact->ends.a, MARK_ON_MOVING_WALL);
    }
}

/* Marks the bodies of a run's contacts, but for those in a later slice, and finds its greatest load and overlap. */
static void weigh_run(const tick_space *space, body_run *run, uint32_t end_of_slice)
{
    uint8_t *body_marks = space->marks.items;
    bool weighed_down = is_weighed_down(space, &space->islands.items[run->island]);
    float most_load = 0;
    float deepest = 0;
    const solver_contact *end = space->contacts.items + run->end_contact;
    for (const solver_contact *contact = space->contacts.items + run->first_contact; contact < end; contact++) {
        unsigned marks = marks_from(space, contact, weighed_down);
        contact_ends ends = contact->ends;
        float per_radius = 1 / contact->radius;
        float load = contact->normal_impulse * per_radius;
        float depth = -contact->gap * per_radius;
        if (UNLIKELY(depth > deepest) && contact->normal_impulse > 0) {
            deepest = depth;
        }
        float compliance = 1 / (PAIR_STIFFNESS * PAIR_STIFFNESS);
        add_marks(&body_marks[ends.a], marks);
        if (!UNLIKELY(ends.b >= end_of_slice)) {
            add_marks(&body_marks[ends.b], marks);
        } else if (is_with_wall(contact)) {
            note_wall_contact(space, contact, marks);
            compliance = 1 / (WALL_STIFFNESS * WALL_STIFFNESS);
        }
        most_load = most_load > load * compliance ? most_load : load * compliance;
    }
    run->load = most_load;
    run->deepest = deepest;
}

/* Counts the ticks for which a body has been calm. Also keeps it supported if anything pushed it during the tick. */
static bool is_ready_to_sleep(const tick_space *space, const island *home, uint32_t index)
{
    const carom_world *world = space->world;
    const body *self = &space->bodies.items[index];
    const ball *subject = &world->balls[self->slot];
    ball_support *support = &world->supports[self->slot];
    footing under = has_segments(world) ? space->footings.items[index] : (footing){0};
    if (UNLIKELY(!is_marked(space, index, MARK_IN_CONTACT))) {
        vec2 pushed = vec2_sub(gain_without_gravity(space, home, index), under.gain);
        double scale = vec2_taxicab(self->velocity) + vec2_taxicab(under.gain) + world->derived.tick_fall +
                       rest_speed(world, subject->radius);
        set_mark(space, index, vec2_taxicab(pushed) > FAINTEST_PUSH * scale ? MARK_IN_CONTACT : 0);
    }

    float4 velocity = space->velocities.items[index];
    float4 travel = space->travels.items[index];
    float speed_squared = velocity[0] * velocity[0] + velocity[1] * velocity[1] + velocity[2] * velocity[2];
    if (has_segments(world)) {
        speed_squared += (float)lesser(vec2_dot(under.roll, under.roll) * (space->to_speed * space->to_speed),
                                       MOST_SOLVER_SPEED_SQUARED);
    }
    bool is_caged = home->wedged_surplus > 0 || is_marked(space, index, MARK_WEDGED);
    if (!is_caged && support->calm_ticks > 0) { /* once calm, it counts as caged until it speeds up */
        vec2 gain = body_gain(space, home, index);
        is_caged = !(vec2_dot(gain, vec2_add(self->velocity, gain)) >
                     SPEEDING_UP_SHARE * vec2_dot(self->velocity, self->velocity));
    }
    double calm = (is_caged ? CALM_SPEED : CALM_SPEED_UNCAGED) * subject->radius / space->unit;
    bool is_calm = (greater(speed_squared, travel[0] * travel[0] + travel[1] * travel[1]) < calm * calm) &
                   home->grounded &
                   ((space->marks.items[index] & (MARK_IN_CONTACT | MARK_ON_MOVING_WALL)) == MARK_IN_CONTACT);
    support->calm_ticks = (uint8_t)(is_calm * (support->calm_ticks + (support->calm_ticks < CALM_TICKS_TO_SLEEP)));
    return support->calm_ticks >= CALM_TICKS_TO_SLEEP;
}

static void weigh_contacts(void *context, int number)
{
    const tick_space *space = context;
    const tick_slice *slice = &space->slices[number];
    for (uint32_t i = slice->first_run; i < slice->end_run; i++) {
        weigh_run(space, &space->runs.items[i], slice->end_body);
    }
}

static void find_restless(void *context, int number)
{
    const tick_space *space = context;
    for (uint32_t i = space->slices[number].first_run; i < space->slices[number].end_run; i++) {
        const body_run *run = &space->runs.items[i];
        island *home = &space->islands.items[run->island];
        bool may_sleep = true;
        for (uint32_t index = run->first_body; index < run->end_body; index++) {
            may_sleep &= is_ready_to_sleep(space, home, index);
        }
        if (!may_sleep) { /* slices may have an island in common */
            __atomic_store_n(&home->restless, true, __ATOMIC_RELAXED);
        }
    }
}

static void sum_up_run(const tick_space *space, const body_run *run)
{
    island *home = &space->islands.items[run->island];
    int32_t surplus = 0;
    for (size_t index = run->first_body; index < run->end_body; index++) {
        surplus += (space->marks.items[index] & MARK_WEDGED) != 0 ? 1 : -1;
    }
    home->wedged_surplus += surplus;
    home->load = run->load > home->load ? run->load : home->load;
    home->deepest = run->deepest > home->deepest ? run->deepest : home->deepest;
}

void crm_decide_support(tick_space *space)
{

    crm_share_job(space->crew, weigh_contacts, space);
    for (const tick_slice *slice = space->slices; slice < space->slices + count_slices(space); slice++) {
        for (uint32_t i = 0; i < count_crossings(slice); i++) {
            const solver_contact *contact = crossing_contact(space, slice, i);
            bool weighed_down = is_weighed_down(space, island_of(space, contact->ends.a));
            add_marks(&space->marks.items[contact->ends.b], marks_from(space, contact, weighed_down));
        }
    }
    for (size_t i = 0; i < space->runs.count; i++) {
        sum_up_run(space, &space->runs.items[i]);
    }
    crm_share_job(space->crew, find_restless, space);
    for (size_t i = 0; i < space->islands.count; i++) {
        island *home = &space->islands.items[i];
        /* Overlap falls as substeps squared. They rise quickly and fall slowly, since a change stirs a pile. */
        int used = substeps_of_group(home->group);
        double wanted = sqrt((double)(home->load / WANTED_OVERLAP));
        int kept = home->substeps < used ? home->substeps : used;
        home->substeps = (uint8_t)(wanted > used         ? lesser(lesser(wanted + 1, 2 * used), MOST_SUBSTEPS)
                                   : wanted < 0.5 * used ? kept - 1
                                                         : kept);
    }
}
