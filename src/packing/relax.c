/* Removes overlaps by letting the discs push on each other as soft springs. Only the discs that are pushed cost time.
 *
 * It is accelerated gradient descent (Nesterov's, restarted when it runs uphill) on the springs' energy. A disc weighs
 * its radius and a spring is as stiff as the reduced weight of its pair, so that small discs give way to large ones. */
#include "packing/methods.h"

enum {
    PAIRS_AT_A_TIME = 64,
    FETCHED_AHEAD = 16 /* places in a list */
};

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
    uint32_t subject;       /* the disc whose neighbours are being visited */
    bool out_of_memory;
    relax_goal goal;
    double margin; /* for now; it may differ from the goal's */
    double scale;  /* a typical radius, which keeps stiffness in the range of a float */
    random_state random;

    uint64_t work;
    unsigned shakes, steps_downhill;
    double energy;  /* as of this step, as are the rest */
    double motion;  /* the last step, squared and weighted as the energy is */
    double deepest; /* overlap, in radii */
    bool overlapping;
} relaxation;

/* A large jam outgrows the processor's caches, and its lists soon lose the order of the discs. Sorting them would
 * change the rounding, and so the places that a seed gives. */
static inline void fetch_disc(const relaxation *self, uint32_t index)
{
    __builtin_prefetch(&self->discs[index].position);
    __builtin_prefetch(&self->discs[index].level);
    __builtin_prefetch(&self->movers[index].velocity);
    __builtin_prefetch(&self->movers[index].overlapping);
}

/* The pushed disc at a place in the list, for a loop over them all. */
static inline uint32_t next_pushed(const relaxation *self, size_t place)
{
    if (place + FETCHED_AHEAD < self->pushed_count) {
        fetch_disc(self, self->pushed[place + FETCHED_AHEAD]);
        __builtin_prefetch(disc_tree_entry(self->tree, self->pushed[place + FETCHED_AHEAD]));
    }
    return self->pushed[place];
}

/* The same for the pairs. */
static inline disc_pair next_pair(const relaxation *self, size_t place)
{
    if (place + FETCHED_AHEAD < self->pairs.count) {
        fetch_disc(self, self->pairs.items[place + FETCHED_AHEAD].a);
        fetch_disc(self, self->pairs.items[place + FETCHED_AHEAD].b);
    }
    return self->pairs.items[place];
}

static bool outside_region(const relaxation *self, const disc *subject)
{
    vec2 way_in = vec2_sub(confine(self->space, subject->position, subject->radius), subject->position);
    return greater(fabs(way_in.x), fabs(way_in.y)) > greater(0, -self->goal.least_gap) * own_margin(subject);
}

static bool is_clear_of(void *context, uint32_t other)
{
    const relaxation *self = context;
    const disc *a = &self->discs[self->subject], *b = &self->discs[other];
    double gap = vec2_length(offset_between(self->space, a->position, b->position)) - touching_distance(a, b);
    return !(gap < self->goal.least_gap * touching_margin(a->position, a->radius, b->radius));
}

/* Writes to `pushed` the discs that are too near to another, an obstacle or the edge, and returns how many. */
static size_t find_overlapping(relaxation *self)
{
    size_t count = 0;
    for (size_t place = 0; place < self->tree->count; place++) {
        uint32_t index = self->subject = self->tree->entries[place].disc;
        const disc *subject = &self->discs[index];
        if (!crm_disc_tree_visit(self->tree, index, subject->radius, is_clear_of, self) ||
            outside_region(self, subject) ||
            !clear_of_obstacles(self->space, subject, self->goal.least_gap * own_margin(subject))) {
            self->pushed[count++] = index;
        }
    }
    self->tree->entries_tried = 0;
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
    self->out_of_memory = !ARRAY_PUSH(self->heap, self->pairs, (disc_pair){self->subject, other});
    return !self->out_of_memory && self->pairs.count < RELAX_MOST_PAIRS_EACH * self->tree->count + RELAX_SPARE_PAIRS;
}

/* Tells the tree where the stale discs are, or sorts it afresh once it has decayed. */
static void move_anchors(relaxation *self)
{
    bool has_decayed = self->tree->entries_tried > RELAX_RESORT_TRIES * (uint64_t)self->tree->count;
    if (has_decayed) {
        crm_disc_tree_sort(self->tree);
    }
    for (size_t i = 0; i < self->pushed_count; i++) {
        mover *state = &self->movers[self->pushed[i]];
        if (has_decayed) {
            mark_stale(self, state);
        } else if (state->stale) {
            crm_disc_tree_update(self->tree, self->pushed[i]);
        }
    }
}

/* Lists the pairs of the stale discs afresh. False if there is no room for them. */
static bool refresh_pairs(relaxation *self)
{
    move_anchors(self);
    size_t kept = 0;
    for (size_t i = 0; i < self->pairs.count; i++) {
        disc_pair pair = next_pair(self, i);
        const mover *a = &self->movers[pair.a], *b = &self->movers[pair.b];
        self->pairs.items[kept] = pair;
        kept += (a->stale + b->stale == 0) & (a->active + b->active > 0);
    }
    self->pairs.count = kept;
    for (size_t i = 0; i < self->pushed_count; i++) {
        uint32_t index = self->subject = next_pushed(self, i);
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

/* The spring between two discs, by the distances of their centres. */
typedef struct spring {
    disc_pair pair;
    vec2 offset;
    double touching, least, rest; /* under `least` they overlap, and under `rest` it pushes */
} spring;

/* Writes the compressed springs among the next pairs from `first` on, and returns how many. It has no branch on whether
 * a spring is compressed, which would often be mispredicted. */
static size_t find_springs(const relaxation *self, size_t first, spring found[restrict PAIRS_AT_A_TIME])
{
    size_t kept = 0;
    for (size_t i = first; i < first + PAIRS_AT_A_TIME && i < self->pairs.count; i++) {
        disc_pair pair = next_pair(self, i);
        const disc *a = &self->discs[pair.a], *b = &self->discs[pair.b];
        vec2 offset = offset_between(self->space, a->position, b->position);
        double touching = touching_distance(a, b);
        double least = touching + self->goal.least_gap * touching_margin(a->position, a->radius, b->radius);
        double rest = greater(touching, 2 * least - touching) + self->margin * lesser(a->radius, b->radius);
        found[kept] = (spring){pair, offset, touching, least, rest};
        kept += !(vec2_dot(offset, offset) >= rest * rest) & !(touching <= 0);
    }
    return kept;
}

static inline void press_pair(relaxation *self, const spring *pressed)
{
    disc_pair pair = pressed->pair;
    const disc *a = &self->discs[pair.a], *b = &self->discs[pair.b];
    vec2 offset = pressed->offset;
    double distance = vec2_length(offset);
    bool overlapping = distance < pressed->least;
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
    while (length < SHORTEST_DIRECTION) {
        offset = random_nudge(self, 1);
        length = vec2_length(offset);
    }
    double stiffness = a->radius * b->radius / (pressed->touching * self->scale);
    double depth = pressed->rest - distance;
    push(first, offset, -stiffness * depth / length, 2 * stiffness, overlapping);
    push(second, offset, stiffness * depth / length, 2 * stiffness, overlapping);
    self->energy += stiffness * depth * depth;
    self->deepest = greater(self->deepest, (pressed->touching - distance) / lesser(a->radius, b->radius));
}

static void press_obstacles(relaxation *self, const disc *subject, mover *state)
{
    double least = self->goal.least_gap * own_margin(subject);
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
    self->work += self->pushed_count + self->pairs.count + RELAX_STEP_WORK;
    self->energy = self->deepest = 0;
    for (size_t i = 0; i < self->pushed_count; i++) {
        mover *state = &self->movers[self->pushed[i]];
        state->force = (vec2){0, 0};
        state->stiffness = 0;
        state->overlapping = false;
    }
    for (size_t first = 0; first < self->pairs.count; first += PAIRS_AT_A_TIME) {
        spring springs[PAIRS_AT_A_TIME];
        size_t count = find_springs(self, first, springs);
        for (size_t i = 0; i < count; i++) {
            press_pair(self, &springs[i]);
        }
    }
    self->overlapping = false;
    for (size_t i = 0; i < self->pushed_count; i++) {
        const disc *subject = &self->discs[next_pushed(self, i)];
        mover *state = &self->movers[self->pushed[i]];
        if (self->space->find_obstacles != NULL) {
            press_obstacles(self, subject, state);
        }
        state->overlapping |= outside_region(self, subject);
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
        if (radii > state->free_travel + GUARD_SAFE_STEP || state->overlapping) {
            vec2 reached = crm_guarded_move(self->space, *subject, step);
            target = vec2_equal(reached, vec2_add(subject->position, step)) ? target : reached;
            step = vec2_sub(target, subject->position);
        }
        state->free_travel = (float)greater(state->free_travel - radii, 0);
    }
    subject->position = wrap_into_period(self->space, target);
    vec2 drift = offset_between(self->space, disc_tree_entry(self->tree, index)->anchor, subject->position);
    double allowed = RELAX_DRIFT_SHARE * (RELAX_REACH - 1) * subject->radius;
    if (vec2_dot(drift, drift) > allowed * allowed) {
        mark_stale(self, state);
    }
    return step;
}

static void take_step(relaxation *self)
{
    double momentum = self->steps_downhill / (self->steps_downhill + 3.0); /* Nesterov's */
    double power = 0;
    size_t kept = 0;
    self->motion = 0;
    for (size_t i = 0; i < self->pushed_count; i++) {
        uint32_t index = next_pushed(self, i);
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
            state->active = state->stale || ++state->idle < RELAX_IDLE_STEPS;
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
    if (self->energy < RELAX_PROGRESS_SHARE * watch->energy) {
        *watch = (progress){.energy = self->energy, .work = self->work};
        return false;
    }
    watch->steps++;
    bool standing = watch->steps > RELAX_STANDING_STEPS && self->motion < RELAX_STANDING_SHARE * self->energy;
    double patience = RELAX_LEAST_PATIENCE + RELAX_CROSSING_STEPS * sqrt((double)self->pushed_count);
    bool is_spent = self->work - watch->work > RELAX_IDLE_WORK ||
                    (self->space->find_obstacles != NULL && watch->steps > RELAX_OBSTACLE_STEPS);
    return standing || ((double)watch->steps > patience && is_spent);
}

/* Tries the next way out of a stall; false if none is left. */
static bool change_tactics(relaxation *self, progress *watch)
{
    if (self->shakes > 1 && self->deepest > RELAX_BURIED_DEPTH) {
        return false;
    }
    size_t most_shaken = self->shakes == 0 ? RELAX_FIRST_SHAKE_DISCS : RELAX_LATER_SHAKE_DISCS;
    if (self->margin > 0 && self->deepest < RELAX_MARGINS_TO_BLAME * self->margin) {
        self->margin = self->margin > RELAX_LEAST_MARGIN ? self->margin / RELAX_MARGIN_CUT : 0;
    } else if (self->shakes < self->goal.shakes && self->pushed_count < most_shaken) {
        shake(self, self->shakes == 0 ? lesser(RELAX_FIRST_SHAKE, self->deepest) : RELAX_SHAKE_STEP * self->shakes);
        self->shakes++;
    } else {
        return false;
    }
    *watch = (progress){.energy = INFINITY};
    self->steps_downhill = 0;
    return true;
}

/* Steps until nothing overlaps; false if that is given up. */
static bool run(relaxation *self)
{
    progress watch = {.energy = INFINITY};
    double first_depth = 0;
    for (uint64_t step = 0;; step++) {
        bool can_wait = self->overlapping && self->stale_count <= self->pushed_count / RELAX_STALE_ONE_IN;
        bool is_due = step % RELAX_REFRESH_STEPS == 0 || (self->stale_count > 0 && !can_wait);
        if (is_due && !refresh_pairs(self)) {
            return false;
        }
        find_forces(self);
        if (!self->overlapping && self->stale_count == 0) {
            return true;
        }
        first_depth = step == 0 ? self->deepest : first_depth;
        if (self->goal.gentle && step == RELAX_GENTLE_STEPS) {
            self->margin = clamp(RELAX_MARGIN_SHARE * first_depth, self->margin, self->goal.margin);
            watch.energy = INFINITY;
            shake(self, self->deepest > RELAX_ROW_DEPTH ? RELAX_ROW_SHAKE : 0);
        } else if (has_stalled(self, &watch) && !change_tactics(self, &watch)) {
            return false;
        }
        take_step(self);
    }
}

static carom_status relax_in_tree(relaxation *self, relax_outcome *outcome)
{
    size_t count = find_overlapping(self);
    if (count == 0) {
        return CAROM_OK;
    }
    bool may_be_heaped = self->goal.gentle && count > SPIRAL_LEAST_DISCS;
    TRY_MEMORY(!may_be_heaped || crm_spread_heaps(self->heap, self->tree, self->discs, self->pushed, count));
    disc_census census = crm_take_census(self->space, self->discs, self->tree->count);
    self->scale = sqrt(census.smallest * census.largest);
    self->margin = self->goal.gentle ? RELAX_GENTLE_MARGIN : self->goal.margin;
    self->random = random_seeded(outcome->work);
    self->movers = crm_allocate_zeroed(self->heap, self->tree->count, sizeof(mover));
    TRY_MEMORY(self->movers != NULL);
    for (size_t i = 0; i < count; i++) {
        activate(self, self->pushed[i]);
    }
    outcome->solved = run(self);
    outcome->work += self->work;
    for (size_t i = 0; i < self->pushed_count; i++) {
        uint32_t index = self->pushed[i];
        self->pushed[outcome->stuck_count] = index;
        outcome->stuck_count += self->movers[index].overlapping;
    }
    return self->out_of_memory ? crm_out_of_memory() : CAROM_OK;
}

carom_status crm_relax(memory *heap, const packing_space *space, disc *discs, size_t count, relax_goal goal,
                       uint32_t *stuck, relax_outcome *outcome)
{
    disc_tree tree;
    TRY_MEMORY(crm_disc_tree_create(heap, &tree, space, discs, count, RELAX_REACH));
    *outcome = (relax_outcome){.solved = true, .work = outcome->work + count};
    relaxation self = {.heap = heap, .space = space, .tree = &tree, .discs = discs, .pushed = stuck, .goal = goal};
    carom_status status = relax_in_tree(&self, outcome);
    crm_free(heap, self.movers);
    ARRAY_FREE(heap, self.pairs);
    crm_disc_tree_free(heap, &tree);
    return status;
}

carom_status crm_separate_discs(memory *heap, const packing_space *space, disc *discs, size_t count)
{
    if (count == 0) {
        return CAROM_OK;
    }
    TRY(crm_check_room(space, crm_take_census(space, discs, count)));
    for (size_t i = 0; i < count; i++) {
        discs[i].position = wrap_into_period(space, discs[i].position);
    }
    uint32_t *stuck = crm_allocate(heap, count, sizeof *stuck);
    TRY_MEMORY(stuck != NULL);
    relax_goal goal = {.least_gap = -1, .margin = SEPARATE_MARGIN, .gentle = true, .shakes = SEPARATE_SHAKES};
    relax_outcome outcome = {0};
    carom_status status = crm_relax(heap, space, discs, count, goal, stuck, &outcome);
    crm_free(heap, stuck);
    TRY(status);
    return outcome.solved ? CAROM_OK : crm_fail(CAROM_NO_ROOM, "there is no room to move the overlapping balls apart");
}
