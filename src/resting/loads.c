/* Weighs a solved tick: what each contact says of its bodies, and how many substeps each island needs. */
#include "resting/workspace.h"

/* The lesser of the gaps at the start and the end of the tick, in radii. */
ALWAYS_INLINE float least_gap_of(const solver_contact *contact)
{
    return (contact->gap < contact->start_gap ? contact->gap : contact->start_gap) * (1 / contact->radius);
}

/* Whether an island lies on something by its weight. */
static bool is_weighed_down(const tick_space *space, const island *home)
{
    return home->grounded && (space->world->motion.falling || pile_gravity(space->world) > 0);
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
        float4 start = space->starts.items[contact->ends.a];
        bool stood = (fabsf(start[0]) + fabsf(start[1])) * per_radius < (float)CREEPING_SPEED;
        holds |= contact->start_gap * per_radius < (float)TOUCH_GAP && (gap < GLIDING_GAP || stood);
    }
    unsigned marks =
        (unsigned)((holds | loaded) * MARK_IN_CONTACT + loaded * MARK_LOADED + contact->is_dull * MARK_DULL);
    if (UNLIKELY(contact->left_out || least_gap < -DEEP_OVERLAP)) {
        marks = MARK_MUST_PREDICT | (contact->left_out ? marks & ~(unsigned)MARK_IN_CONTACT : marks);
    }
    return marks;
}

/* A body that is marked as loaded for a second time is wedged. */
ALWAYS_INLINE void add_marks(uint16_t *marks, unsigned more)
{
    *marks |= (uint16_t)(more | (*marks & more & MARK_LOADED) * (MARK_WEDGED / MARK_LOADED));
}

static void note_wall_contact(const tick_space *space, const solver_contact *contact, unsigned marks)
{
    const wall *owner = wall_met(space, contact);
    body *self = &space->bodies.items[contact->ends.a];
    float depth = -least_gap_of(contact);
    if (!contact->left_out && !wall_contact_of(space, contact)->at_end && is_sunk_in(owner, depth)) {
        self->sink = depth > self->sink ? depth : self->sink;
    }
    if ((marks & MARK_IN_CONTACT) != 0 && surface_moves(owner) && owner->def.hinge == NULL) {
        set_mark(space, contact->ends.a, MARK_ON_MOVING_WALL);
    }
}

ALWAYS_INLINE float most_of(float a, float b)
{
    return a > b ? a : b;
}

/* With no branch, which a pile would often mispredict. */
ALWAYS_INLINE float zero_unless(bool holds, float value)
{
    return ((float4)((int4)(float4){value} & -(int32_t)holds))[0];
}

/* Marks the bodies of a run's contacts, but for those in another slice, and finds the extremes of the contacts. */
static void weigh_run(const tick_space *space, body_run *run, const tick_slice *slice)
{
    uint16_t *body_marks = space->marks.items;
    bool weighed_down = is_weighed_down(space, &space->islands.items[run->island]);
    contact_extremes most = {0};
    const solver_contact *end = space->contacts.items + run->end_contact;
    for (const solver_contact *contact = space->contacts.items + run->first_contact; contact < end; contact++) {
        unsigned marks = marks_from(space, contact, weighed_down);
        contact_ends ends = contact->ends;
        float per_radius = 1 / contact->radius;
        float load = contact->normal_impulse * per_radius;
        float depth = -contact->gap * per_radius;
        float closed = zero_unless(contact->normal_impulse > 0, contact->start_gap - contact->gap);
        most.deformation = most_of(most.deformation, fabsf(closed));
        if (UNLIKELY(depth > most.sinking) && contact->normal_impulse > 0) {
            most.depth = most_of(most.depth, depth);
            most.sinking = closed > 0 ? depth : most.sinking;
        }
        add_marks(&body_marks[ends.a], marks);
        if (UNLIKELY(is_with_wall(contact))) {
            note_wall_contact(space, contact, marks);
            most.wall_load = most_of(most.wall_load, load / (WALL_STIFFNESS * WALL_STIFFNESS));
            continue;
        }
        if (!UNLIKELY(!is_in_slice(slice, ends.b))) {
            add_marks(&body_marks[ends.b], marks);
        }
        most.pair_load = most_of(most.pair_load, load);
        most.pair_depth = most_of(most.pair_depth, depth);
    }
    most.pair_load /= PAIR_STIFFNESS * PAIR_STIFFNESS;
    run->most = most;
}

static void weigh_slice(void *context, int number)
{
    const tick_space *space = context;
    const tick_slice *slice = &space->slices[number];
    for (uint32_t i = slice->first_run; i < slice->end_run; i++) {
        weigh_run(space, &space->runs.items[i], slice);
    }
}

/* One thread sums over the bodies, so that the order is the same however they are sliced. */
static void sum_up_run(const tick_space *space, const body_run *run)
{
    island *home = &space->islands.items[run->island];
    contact_extremes *most = &home->most;
    *most = (contact_extremes){
        most_of(most->pair_load, run->most.pair_load),   most_of(most->wall_load, run->most.wall_load),
        most_of(most->depth, run->most.depth),           most_of(most->sinking, run->most.sinking),
        most_of(most->pair_depth, run->most.pair_depth), most_of(most->deformation, run->most.deformation)};
    island_sums sums = home->sums;
    float4 fall = fall_in_tick(space);
    float4 flight = home->grounded ? (float4){0} : fall;
    for (uint32_t index = run->first_body; index < run->end_body; index++) {
        const body *self = &space->bodies.items[index];
        float4 start = space->starts.items[index];
        float4 gain = space->velocities.items[index] - start - flight;
        float4 weighted = gain * (float4){1, 1, 1 / start[3], 0};
        float4 along = weighted * start;
        float4 across = weighted * gain;
        float4 work = space->travels.items[index] * (fall - flight);
        sums.mass += self->mass;
        sums.lightest = lesser(sums.lightest, self->mass * self->radius);
        sums.impulse += self->mass * (fabsf(gain[0]) + fabsf(gain[1]));
        sums.gain_along += self->mass * (along[0] + along[1] + along[2]);
        sums.gain_squared += self->mass * (across[0] + across[1] + across[2]);
        sums.work += self->mass * (work[0] + work[1]);
    }
    home->sums = sums;
}

void crm_weigh_loads(tick_space *space)
{
    crm_share_job(space->crew, weigh_slice, space);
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
    for (size_t i = 0; i < space->wall_contacts.count; i++) {
        const solver_contact *contact = &space->wall_contacts.items[i].draft;
        island_of(space, contact->ends.a)->driven |= surface_moves(wall_met(space, contact));
    }
    for (uint32_t index = 1; UNLIKELY(space->has_growth) && index < space->bodies.count; index++) {
        island_of(space, index)->driven |= swelling_of(space->world, space->slots.items[index]) != 0;
    }
    crm_weigh_tethers(space);
    crm_weigh_hinges(space);
}

/* The overlap that an island's greatest load would make with one substep. An overlap that was forced on it, by an edit
 * or a wall, bears a load that grows with the substeps, and they must not chase that. So no load counts that the
 * island's weight and its changes of speed cannot explain. */
static double load_of(const tick_space *space, const island *home)
{
    float4 fall = fall_in_tick(space);
    double weight =
        fabsf(fall[0]) + fabsf(fall[1]) +
        (space->world->motion.resistance + space->world->clock.pull) * tick_of(space->world) * space->to_speed;
    double explained = LOAD_LEVERAGE * (home->sums.mass * weight + home->sums.impulse) / home->sums.lightest;
    return lesser(most_of(home->most.pair_load, home->most.wall_load), explained);
}

/* Overlap falls as substeps squared. A small island gets enough for WANTED_OVERLAP, and a large one for what it must
 * not pass. */
static double wanted_substeps(const tick_space *space, const island *home, double load)
{
    double share = tick_of(space->world) * space->world->derived.natural_rate;
    double affordable =
        (home->needs & NEEDS_PINS) != 0 ? 0 : share * CONTACT_STEPS_PER_ISLAND / (home->contact_count + 1);
    double fine = lesser(sqrt(load / WANTED_OVERLAP), affordable);
    return lesser(greater(fine, sqrt(load / tolerated_overlap(space, home))), MOST_SUBSTEPS);
}

/* For an island that has had more than it wanted. */
static double fewer_substeps(const island *home, double wanted)
{
    double fewer = home->substeps * (home->may_bob ? BOBBING_SUBSTEP_DECAY : SUBSTEP_DECAY);
    if (home->contact_count < CONTACTS_OF_A_HUGE_PILE) {
        return fewer;
    }
    return clamp(RINGING_SURPLUS * wanted, fewer, home->substeps * RINGING_SUBSTEP_DECAY);
}

bool crm_choose_substeps(tick_space *space)
{
    bool is_good = true;
    for (island *home = space->islands.items; home < space->islands.items + space->islands.count; home++) {
        int used = substeps_of_group(home->group);
        double wanted = wanted_substeps(space, home, load_of(space, home));
        /* They rise at once and fall slowly, since a change stirs a pile. */
        double kept = wanted < SUBSTEP_SURPLUS * used ? fewer_substeps(home, wanted) : home->substeps;
        kept = (home->needs & NEEDS_PINS) != 0 ? greater(kept, home->pinned_substeps) : kept;
        home->is_too_deep = wanted > used && home->most.sinking > deepest_overlap(home);
        home->substeps = (float)(wanted > used ? lesser(wanted, SUBSTEP_GROWTH * used) : kept);
        is_good &= !home->is_too_deep;
    }
    for (const body_run *run = space->runs.items; !is_good && run < space->runs.items + space->runs.count; run++) {
        const island *home = &space->islands.items[run->island];
        for (uint32_t index = run->first_body; home->is_too_deep && index < run->end_body; index++) {
            ball_support *support = &space->world->supports[space->slots.items[index]];
            support->substep = tick_of(space->world) / substeps_of_group(group_for(home->substeps));
        }
    }
    return is_good;
}
