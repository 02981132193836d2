/* Accelerated gradient descent (Nesterov's, restarted when it runs uphill) on the energy of the springs. A disc weighs
 * its radius and a spring is as stiff as the reduced weight of its pair, so that small discs give way to large ones. */
#include "packing/relax.h"

#include "base/error.h"

enum {
    IDLE_STEPS = 8, /* without a push, after which a disc is no longer stepped */
    GENTLE_STEPS = 48,
    BURIED_RADII = 16, /* so deep in an obstacle, a disc that two shakes have not freed is past the reach of more */
};

static const double GENTLE_MARGIN = 1e-9;

typedef struct mover {
    vec2 velocity, force;
    float stiffness;   /* of its compressed springs together */
    float free_travel; /* in radii: how far it can go before it must look for obstacles again */
    uint8_t idle;      /* steps since its last push */
    bool active;       /* it is in `pushed` */
    bool disturbed;    /* it has overlapped something. Springs ignore the others, so that touching discs stay put */
    bool stale;        /* its pairs must be listed again */
    bool overlapping;
} mover;

typedef struct disc_pair {
    uint32_t a, b;
} disc_pair;

typedef struct relaxation {
    memory *heap;
    const packing_space *space;
    disc_tree *tree;
    disc *discs;
    mover *movers;
    uint32_t *pushed;
    size_t pushed_count, stale_count;
    ARRAY(disc_pair) pairs; /* all those within reach that have an active disc */
    uint32_t listing;       /* the disc whose pairs are being listed */
    bool out_of_memory;
    double least_gap, margin;
    double scale; /* a typical radius, which keeps stiffness in the range of a float */
    random_state random;

    uint64_t work;
    unsigned shakes, most_shakes;
    unsigned steps_downhill;
    double energy;  /* as of this step, as are the rest */
    double motion;  /* the last step, squared and weighted as the energy is */
    double deepest; /* overlap, in radii */
    bool overlapping;
} relaxation;

static bool outside_region(const packing_space *space, const disc *subject, double least_gap)
{
    vec2 way_in = vec2_sub(confine(space, subject->position, subject->radius), subject->position);
    double allowed = greater(0, -least_gap) * touching_margin(subject->position, subject->radius, subject->radius);
    return greater(fabs(way_in.x), fabs(way_in.y)) > allowed;
}

typedef struct overlap_search {
    const disc_tree *tree;
    const disc *subject;
    double least_gap;
} overlap_search;

static bool is_clear_of(void *context, uint32_t other)
{
    const overlap_search *search = context;
    return !discs_too_near(search->tree->space, search->subject, &search->tree->discs[other], search->least_gap);
}

size_t crm_find_overlapping(disc_tree *tree, double least_gap, uint32_t *found)
{
    size_t count = 0;
    for (size_t slot = 0; slot < tree->count; slot++) {
        uint32_t index = tree->entries[slot].disc;
        const disc *subject = &tree->discs[index];
        overlap_search search = {tree, subject, least_gap};
        double gap = least_gap * touching_margin(subject->position, subject->radius, subject->radius);
        if (!crm_disc_tree_visit(tree, index, subject->radius, is_clear_of, &search) ||
            outside_region(tree->space, subject, least_gap) || !clear_of_obstacles(tree->space, subject, gap)) {
            found[count++] = index;
        }
    }
    tree->entries_tried = 0;
    return count;
}

static void mark_stale(relaxation *self, mover *subject)
{
    self->stale_count += !subject->stale;
    subject->stale = true;
}

static void activate(relaxation *self, uint32_t index)
{
    mover *subject = &self->movers[index];
    subject->active = subject->disturbed = true;
    subject->idle = 0;
    mark_stale(self, subject);
    self->pushed[self->pushed_count++] = index;
}

static bool list_pair(void *context, uint32_t other)
{
    relaxation *self = context;
    if (self->movers[other].stale) {
        return true; /* its own turn is to come */
    }
    self->out_of_memory = !ARRAY_PUSH(self->heap, self->pairs, (disc_pair){self->listing, other});
    /* Far more pairs than discs can have in a plane: a heap that nothing could spread, in a space too small for it. */
    return !self->out_of_memory && self->pairs.count < 32 * self->tree->count + 500000;
}

static void move_anchors(relaxation *self)
{
    disc_tree *tree = self->tree;
    if (tree->entries_tried > 400 * (uint64_t)tree->count) {
        crm_disc_tree_sort(tree);
        for (size_t i = 0; i < self->pushed_count; i++) {
            mark_stale(self, &self->movers[self->pushed[i]]);
        }
        return;
    }
    for (size_t i = 0; i < self->pushed_count; i++) {
        if (self->movers[self->pushed[i]].stale) {
            crm_disc_tree_update(tree, self->pushed[i]);
        }
    }
}

/* Lists the pairs of the stale discs afresh. False if there is no room for them. */
static bool refresh_pairs(relaxation *self)
{
    move_anchors(self);
    size_t kept = 0;
    for (size_t i = 0; i < self->pairs.count; i++) {
        disc_pair pair = self->pairs.items[i];
        const mover *a = &self->movers[pair.a], *b = &self->movers[pair.b];
        self->pairs.items[kept] = pair;
        kept += !a->stale && !b->stale && (a->active || b->active);
    }
    self->pairs.count = kept;
    for (size_t i = 0; i < self->pushed_count; i++) {
        uint32_t index = self->listing = self->pushed[i];
        if (self->movers[index].stale) {
            if (!crm_disc_tree_visit(self->tree, index, disc_tree_entry(self->tree, index)->reach, list_pair, self)) {
                return false;
            }
            self->movers[index].stale = false;
        }
    }
    self->stale_count = 0;
    return true;
}

static vec2 random_nudge(relaxation *self, double size)
{
    double x = random_between(&self->random, -size, size);
    return (vec2){x, random_between(&self->random, -size, size)};
}

static inline void push(mover *subject, vec2 direction, double force, double stiffness, bool overlapping)
{
    subject->force = vec2_add_scaled(subject->force, direction, force);
    subject->stiffness += (float)stiffness;
    subject->overlapping |= overlapping;
}

static inline void press_pair(relaxation *self, disc_pair pair)
{
    const disc *a = &self->discs[pair.a], *b = &self->discs[pair.b];
    vec2 offset = offset_between(self->space, a->position, b->position);
    double smaller = lesser(a->radius, b->radius);
    double touching = a->radius + b->radius;
    double least = touching + self->least_gap * touching_margin(a->position, a->radius, b->radius);
    double rest = greater(touching, 2 * least - touching) + self->margin * smaller;
    if (vec2_dot(offset, offset) >= rest * rest) {
        return;
    }
    double distance = vec2_length(offset);
    bool overlapping = distance < least;
    mover *first = &self->movers[pair.a], *second = &self->movers[pair.b];
    if (!first->active || !second->active) {
        if (!overlapping && !(first->disturbed && second->disturbed && (first->active || second->active))) {
            return;
        }
        if (!first->active) {
            activate(self, pair.a);
        }
        if (!second->active) {
            activate(self, pair.b);
        }
    }
    double length = distance;
    while (length < 1e-100) {
        offset = random_nudge(self, 1);
        length = vec2_length(offset);
    }
    double stiffness = a->radius * b->radius / (touching * self->scale);
    double depth = rest - distance;
    push(first, offset, -stiffness * depth / length, 2 * stiffness, overlapping);
    push(second, offset, stiffness * depth / length, 2 * stiffness, overlapping);
    self->energy += stiffness * depth * depth;
    self->deepest = greater(self->deepest, (touching - distance) / smaller);
}

static void press_obstacles(relaxation *self, const disc *subject, mover *state)
{
    double least = self->least_gap * touching_margin(subject->position, subject->radius, subject->radius);
    double rest = greater(0, 2 * least) + self->margin * subject->radius;
    if (state->free_travel * subject->radius > rest) {
        return;
    }
    obstacle found[MAX_OBSTACLES];
    size_t count = obstacles_near(self->space, subject, subject->radius, found);
    self->work += search_work(self->space);
    double nearest = subject->radius;
    double stiffness = subject->radius / self->scale;
    for (size_t i = 0; i < count; i++) {
        double depth = rest - found[i].gap;
        nearest = lesser(nearest, found[i].gap);
        if (depth > 0) {
            push(state, found[i].away, stiffness * depth, stiffness, found[i].gap < least);
            self->energy += stiffness * depth * depth;
        }
    }
    state->free_travel = (float)greater(nearest / subject->radius, 0);
    self->deepest = greater(self->deepest, -nearest / subject->radius);
}

static void find_forces(relaxation *self)
{
    self->work += self->pushed_count + self->pairs.count + 64;
    self->energy = self->deepest = 0;
    for (size_t i = 0; i < self->pushed_count; i++) {
        mover *state = &self->movers[self->pushed[i]];
        state->force = (vec2){0, 0};
        state->stiffness = 0;
        state->overlapping = false;
    }
    for (size_t i = 0; i < self->pairs.count; i++) {
        press_pair(self, self->pairs.items[i]);
    }
    self->overlapping = false;
    for (size_t i = 0; i < self->pushed_count; i++) {
        const disc *subject = &self->discs[self->pushed[i]];
        mover *state = &self->movers[self->pushed[i]];
        if (self->space->find_obstacles != NULL) {
            press_obstacles(self, subject, state);
        }
        state->overlapping |= outside_region(self->space, subject, self->least_gap);
        self->overlapping |= state->overlapping;
    }
}

/* Moves a disc as far as the region and the obstacles allow, and returns the step taken. */
static vec2 displace(relaxation *self, uint32_t index, vec2 step)
{
    disc *subject = &self->discs[index];
    mover *state = &self->movers[index];
    vec2 target = confine(self->space, vec2_add(subject->position, step), subject->radius);
    step = vec2_sub(target, subject->position);
    if (self->space->find_obstacles != NULL) {
        double radii = vec2_length(step) / subject->radius;
        if (radii > state->free_travel + 0.2 || state->overlapping) {
            vec2 reached = crm_guarded_move(self->space, *subject, step);
            target = vec2_equal(reached, vec2_add(subject->position, step)) ? target : reached;
            step = vec2_sub(target, subject->position);
        }
        state->free_travel = (float)greater(state->free_travel - radii, 0);
    }
    subject->position = wrap_into_period(self->space, target);
    vec2 drift = offset_between(self->space, disc_tree_entry(self->tree, index)->anchor, subject->position);
    double allowed = 0.9 * (RELAX_REACH - 1) * subject->radius;
    if (vec2_dot(drift, drift) > allowed * allowed) {
        mark_stale(self, state);
    }
    return step;
}

static void take_step(relaxation *self)
{
    double momentum = self->steps_downhill / (self->steps_downhill + 3.0);
    double power = 0;
    size_t kept = 0;
    self->motion = 0;
    for (size_t i = 0; i < self->pushed_count; i++) {
        uint32_t index = self->pushed[i];
        mover *state = &self->movers[index];
        if (state->stiffness > 0 || state->overlapping) {
            double weight = greater(state->stiffness, self->discs[index].radius / self->scale);
            vec2 descent = vec2_scale(state->force, 1 / weight);
            vec2 coasting = vec2_scale(state->velocity, momentum);
            vec2 step = displace(self, index, vec2_add_scaled(coasting, descent, 1));
            state->velocity = step;
            power += vec2_dot(state->force, step);
            self->motion += weight * vec2_dot(step, step);
            state->idle = 0;
        } else {
            state->velocity = (vec2){0, 0}; /* a disc goes no farther than it is pushed */
            state->active = state->stale || ++state->idle < IDLE_STEPS;
        }
        self->pushed[kept] = index;
        kept += state->active;
    }
    self->pushed_count = kept;
    self->steps_downhill = power >= 0 ? self->steps_downhill + 1 : 0;
}

/* Lets a row of discs buckle, which forces along it never would, or throws a disc out of a nook too small for it. */
static void shake(relaxation *self, double radii)
{
    for (size_t i = 0; i < self->pushed_count; i++) {
        uint32_t index = self->pushed[i];
        if (self->movers[index].overlapping) {
            displace(self, index, random_nudge(self, radii * self->discs[index].radius));
        }
    }
}

/* Watches the energy, to tell a jam from slow progress. */
typedef struct progress {
    double energy;  /* at the last advance */
    uint64_t work;  /* likewise */
    uint64_t steps; /* since then */
} progress;

static bool has_stalled(const relaxation *self, progress *watch)
{
    if (self->energy < 0.8 * watch->energy) {
        *watch = (progress){.energy = self->energy, .work = self->work};
        return false;
    }
    watch->steps++;
    bool standing = watch->steps > 8 && self->motion < 1e-14 * self->energy;
    /* A push takes as many steps to cross a crowd as the crowd is wide. Small cases can afford more patience, though
     * less among obstacles, the search for which is most of a step and is not counted as work. */
    bool is_spent = self->work - watch->work > 2000000 || (self->space->find_obstacles != NULL && watch->steps > 1200);
    return standing || ((double)watch->steps > 40 + 0.2 * sqrt((double)self->pushed_count) && is_spent);
}

/* Tries the next way out of a stall; false if none is left. */
static bool change_tactics(relaxation *self, progress *watch)
{
    if (self->shakes > 1 && self->deepest > BURIED_RADII) {
        return false;
    }
    if (self->margin > 0 && self->deepest < 4 * self->margin) { /* the margin itself may be what does not fit */
        self->margin = self->margin > 1e-11 ? self->margin / 8 : 0;
    } else if (self->shakes < self->most_shakes && self->pushed_count < (self->shakes == 0 ? 10000 : 200)) {
        shake(self, self->shakes == 0 ? lesser(0.2, self->deepest) : 0.4 * self->shakes);
        self->shakes++;
    } else {
        return false;
    }
    *watch = (progress){.energy = INFINITY};
    self->steps_downhill = 0;
    return true;
}

static bool run(relaxation *self, relax_goal goal)
{
    progress watch = {.energy = INFINITY};
    double first_depth = 0;
    for (uint64_t step = 0;; step++) {
        /* A few discs with stale lists can wait, since a pair that is missed now is found later. */
        bool due = self->stale_count > self->pushed_count / 64 || !self->overlapping || step % 8 == 0;
        if (due && (self->stale_count > 0 || step % 8 == 0) && !refresh_pairs(self)) {
            return false;
        }
        find_forces(self);
        if (!self->overlapping && self->stale_count == 0) {
            return true;
        }
        first_depth = step == 0 ? self->deepest : first_depth;
        if (goal.gentle && step == GENTLE_STEPS) {
            self->margin = clamp(0.05 * first_depth, self->margin, goal.margin);
            watch.energy = INFINITY;
            shake(self, self->deepest > 0.1 ? 0.01 : 0);
        } else if (has_stalled(self, &watch) && !change_tactics(self, &watch)) {
            return false;
        }
        take_step(self);
    }
}

carom_status crm_relax(memory *heap, disc_tree *tree, disc *discs, uint32_t *pushed, size_t count, relax_goal goal,
                       relax_outcome *outcome)
{
    *outcome = (relax_outcome){.solved = true, .work = outcome->work + tree->count};
    if (count == 0) {
        return CAROM_OK;
    }
    disc_census census = crm_take_census(tree->space, discs, tree->count);
    relaxation self = {.heap = heap,
                       .space = tree->space,
                       .tree = tree,
                       .discs = discs,
                       .movers = crm_allocate_zeroed(heap, tree->count, sizeof(mover)),
                       .pushed = pushed,
                       .least_gap = goal.least_gap,
                       .most_shakes = goal.shakes,
                       .margin = goal.gentle ? GENTLE_MARGIN : goal.margin,
                       .scale = sqrt(census.smallest * census.largest),
                       .random = random_seeded(outcome->work)};
    if (self.movers == NULL) {
        return crm_out_of_memory();
    }
    for (size_t i = 0; i < count; i++) {
        activate(&self, pushed[i]);
    }
    outcome->solved = run(&self, goal);
    outcome->work += self.work;
    for (size_t i = 0; i < self.pushed_count; i++) {
        uint32_t index = pushed[i];
        pushed[outcome->stuck_count] = index;
        outcome->stuck_count += self.movers[index].overlapping;
    }
    crm_free(heap, self.movers);
    ARRAY_FREE(heap, self.pairs);
    return self.out_of_memory ? crm_out_of_memory() : CAROM_OK;
}
