/* Scattering discs at random. Darts are enough up to an area fraction of about a half. Beyond that the last discs land
 * overlapping and springs make room for them, which reaches about 0.83. Denser still, only a lattice will do. */
#include "packing/methods.h"

typedef struct scattering {
    memory *heap;
    const packing_space *space;
    random_state *random;
    disc *discs;
    size_t count;
    disc_census census;
    uint32_t *stuck;
    relax_outcome outcome;
} scattering;

static carom_status relax_all(scattering *self, relax_goal goal)
{
    return crm_relax(self->heap, self->space, self->discs, self->count, goal, self->stuck, &self->outcome);
}

/* Puts the discs in the order of a tree's entries. */
static carom_status sort_by_place(scattering *self)
{
    disc_tree tree;
    TRY_MEMORY(crm_disc_tree_create(self->heap, &tree, self->space, self->discs, self->count, 1));
    for (uint32_t i = 0; i < self->count; i++) {
        for (uint32_t place = tree.places[i]; place != i; place = tree.places[i]) {
            swap_discs(&self->discs[i], &self->discs[place]);
            tree.places[i] = tree.places[place];
            tree.places[place] = place;
        }
    }
    crm_disc_tree_free(self->heap, &tree);
    return CAROM_OK;
}

static carom_status try_lattice(scattering *self)
{
    bool is_placed = crm_place_on_lattice(self->space, self->random, self->discs, self->count, self->census.largest);
    return is_placed ? relax_all(self, (relax_goal){.least_gap = 0, .margin = RELAX_GENTLE_MARGIN}) : CAROM_OK;
}

/* Walls may have shut too many discs into one compartment, so some of those in a jam get another throw. */
static void rethrow_some_stuck(scattering *self, int round)
{
    size_t stuck = self->outcome.stuck_count;
    size_t one_in =
        stuck > SCATTER_FEW_STUCK ? (size_t)SCATTER_RETHROW_ONE_IN << round % 3 : SCATTER_RETHROW_ONE_IN / 2;
    for (size_t i = 0; i < stuck / one_in + 1 && stuck > 0; i++) {
        self->discs[self->stuck[random_bits(self->random) % stuck]].position.x = NAN;
    }
}

static carom_status try_darts(scattering *self)
{
    for (size_t i = 0; i < self->count; i++) {
        self->discs[i].position.x = NAN;
    }
    double margin = SCATTER_MARGIN_SHARE * (SCATTER_JAM_FRACTION - self->census.fraction);
    relax_goal goal = {.least_gap = 1, .margin = clamp(margin, SCATTER_LEAST_MARGIN, SCATTER_MOST_MARGIN)};
    size_t fewest_stuck = self->count;
    uint64_t last_progress = self->outcome.work;
    for (int round = 0; round < SCATTER_MOST_ROUNDS; round++) {
        darts_outcome darts = DARTS_CLEAR;
        TRY(crm_throw_darts(self->heap, self->space, self->random, self->discs, self->count, &darts,
                            &self->outcome.work));
        if (darts == DARTS_HOPELESS) {
            break;
        }
        TRY(sort_by_place(self));
        self->outcome.solved = darts == DARTS_CLEAR && round == 0;
        if (!self->outcome.solved) {
            TRY(relax_all(self, goal));
        }
        if (self->outcome.stuck_count < fewest_stuck - fewest_stuck / 4) {
            fewest_stuck = self->outcome.stuck_count;
            last_progress = self->outcome.work;
        }
        if (self->outcome.solved || self->outcome.work - last_progress > SCATTER_IDLE_WORK) {
            break;
        }
        rethrow_some_stuck(self, round);
    }
    return CAROM_OK;
}

/* Tries a sample of the discs at the same density, since a jam of millions takes long to show itself. */
static carom_status try_sample(const scattering *self, bool *fits)
{
    disc *sample = crm_allocate(self->heap, SCATTER_SAMPLE, sizeof *sample);
    TRY_MEMORY(sample != NULL);
    double area = 0;
    for (size_t i = 0; i < SCATTER_SAMPLE; i++) {
        sample[i] = self->discs[i * (self->count / SCATTER_SAMPLE)];
        area += disc_area(sample[i].radius);
    }
    double side = sqrt(area / self->census.fraction);
    packing_space space = {.periodic = true, .period = {{0, 0}, {side, side}}};
    scattering trial = *self;
    trial.space = &space;
    trial.discs = sample;
    trial.count = SCATTER_SAMPLE;
    carom_status status = try_darts(&trial);
    *fits = trial.outcome.solved;
    crm_free(self->heap, sample);
    return status;
}

/* Whether obstacles are sure to leave the discs too little area, by how many points of a sample they cover. A search
 * for room that is not there would take as long as one that finds it. */
static bool is_overfull(const scattering *self)
{
    const packing_space *space = self->space;
    box area = area_of(space);
    int points = (int)greater(SCATTER_MOST_PROBES / search_cost(space), SCATTER_LEAST_PROBES);
    points = points < (int)self->count ? points : (int)self->count;
    if (space->find_obstacles == NULL || self->count < SCATTER_SAMPLE) {
        return false;
    }
    random_state random = random_seeded(self->count);
    disc probe = self->discs[0];
    probe.radius = self->census.smallest;
    double clear = 0;
    for (int i = 0; i < points; i++) {
        probe.position.x = random_between(&random, area.min.x, area.max.x);
        probe.position.y = random_between(&random, area.min.y, area.max.y);
        clear += clear_of_obstacles(space, &probe, -probe.radius);
    }
    double most_clear = clear + SCATTER_SURE_DEVIATIONS * sqrt(clear * (1 - clear / points) + SCATTER_LEAST_VARIANCE);
    return self->census.fraction > HONEYCOMB_FRACTION * most_clear / points;
}

static carom_status refuse(const scattering *self)
{
    return crm_fail(CAROM_NO_ROOM, "found no room for %zu ball%s that would cover %.3g%% of the space%s", self->count,
                    self->count == 1 ? "" : "s", 100 * self->census.fraction,
                    self->space->find_obstacles != NULL ? ", beside what is there already" : "");
}

static carom_status scatter(scattering *self)
{
    if (is_overfull(self)) {
        return refuse(self);
    }
    bool dense = self->census.fraction > SCATTER_LATTICE_FRACTION;
    if (dense) {
        TRY(try_lattice(self));
    }
    bool may_fit = !self->outcome.solved;
    if (may_fit && dense && self->count > SCATTER_SAMPLE_FROM) {
        TRY(try_sample(self, &may_fit));
    }
    if (may_fit) {
        TRY(try_darts(self));
        if (self->outcome.solved) {
            return CAROM_OK;
        }
    }
    if (!dense) {
        TRY(try_lattice(self));
    }
    return self->outcome.solved ? sort_by_place(self) : refuse(self);
}

carom_status crm_scatter_discs(memory *heap, const packing_space *space, random_state *random, disc *discs,
                               size_t count)
{
    if (count == 0) {
        return CAROM_OK;
    }
    /* Discs wholly inside one period cannot meet across its edge. */
    packing_space room = *space;
    if (space->confined && space->periodic) {
        room.region = box_intersection(space->region, space->period);
        room.periodic = false;
    }
    scattering self = {heap, &room, random, discs, count, crm_take_census(&room, discs, count), NULL, {0}};
    TRY(crm_check_room(&room, self.census));
    self.stuck = crm_allocate(heap, count, sizeof *self.stuck);
    carom_status status = self.stuck != NULL ? scatter(&self) : crm_out_of_memory();
    crm_free(heap, self.stuck);
    return status;
}
