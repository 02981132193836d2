/* Darts are enough up to an area fraction of about a half. Beyond that the last discs land overlapping and springs make
 * room for them, which reaches about 0.83. Denser still, only a lattice will do. */
#include "base/error.h"
#include "packing/darts.h"
#include "packing/lattice.h"
#include "packing/relax.h"

enum {
    SAMPLE_SIZE = 1000,
    AREA_SAMPLE_SIZE = 20000,
    MAX_ROUNDS = 200,
    ROUNDS_ALLOWANCE = 20000000, /* the work that may go into fresh tries that show no progress */
};

static const double LATTICE_FRACTION = 0.8;

typedef struct scattering {
    memory *heap;
    const packing_space *space;
    random_state *random;
    disc *discs;
    size_t count;
    disc_census census;
    uint32_t *pushed;
    relax_outcome outcome;
} scattering;

static carom_status relax_all(scattering *self, relax_goal goal)
{
    disc_tree tree;
    bool ready = crm_disc_tree_create(self->heap, &tree, self->space, self->discs, self->count, RELAX_REACH);
    size_t count = ready ? crm_find_overlapping(&tree, goal.least_gap, self->pushed) : 0;
    carom_status status = ready ? crm_relax(self->heap, &tree, self->discs, self->pushed, count, goal, &self->outcome)
                                : crm_out_of_memory();
    crm_disc_tree_free(self->heap, &tree);
    return status;
}

static carom_status sort_by_place(scattering *self)
{
    disc_tree tree;
    bool ready = crm_disc_tree_create(self->heap, &tree, self->space, self->discs, self->count, 1);
    for (uint32_t i = 0; i < self->count && ready; i++) {
        disc carried = self->discs[i];
        for (uint32_t slot = tree.slots[i]; slot != i; slot = tree.slots[i]) {
            disc displaced = self->discs[slot];
            self->discs[slot] = carried;
            carried = displaced;
            tree.slots[i] = tree.slots[slot];
            tree.slots[slot] = slot;
        }
        self->discs[i] = carried;
    }
    crm_disc_tree_free(self->heap, &tree);
    return ready ? CAROM_OK : crm_out_of_memory();
}

static carom_status try_lattice(scattering *self)
{
    if (crm_place_on_lattice(self->space, self->random, self->discs, self->count, self->census.largest)) {
        TRY(relax_all(self, (relax_goal){.least_gap = 0, .margin = 1e-9}));
    }
    return CAROM_OK;
}

/* Walls may have shut too many discs into one compartment, so some of those in a jam get another throw. */
static void lift_some_stuck(scattering *self, int round)
{
    size_t stuck = self->outcome.stuck_count;
    size_t share = stuck > 16 ? (size_t)8 << round % 3 : 4;
    for (size_t i = 0; i < stuck / share + 1 && stuck > 0; i++) {
        lift_disc(&self->discs[self->pushed[random_bits(self->random) % stuck]]);
    }
}

static carom_status try_darts(scattering *self)
{
    for (size_t i = 0; i < self->count; i++) {
        lift_disc(&self->discs[i]);
    }
    /* The margin takes a third of the room that is to spare, which leaves gaps that look natural. */
    relax_goal goal = {.least_gap = 1, .margin = clamp(0.35 * (0.84 - self->census.fraction), 0.004, 0.04)};
    size_t fewest_stuck = self->count;
    uint64_t last_progress = self->outcome.work;
    for (int round = 0; round < MAX_ROUNDS; round++) {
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
        if (self->outcome.solved || self->outcome.work - last_progress > ROUNDS_ALLOWANCE) {
            break;
        }
        lift_some_stuck(self, round);
    }
    return CAROM_OK;
}

/* Tries a sample of the discs at the same density, since a jam of millions takes long to show itself. */
static carom_status try_sample(const scattering *self, bool *fits)
{
    disc *sample = crm_allocate(self->heap, SAMPLE_SIZE, sizeof *sample);
    if (sample == NULL) {
        return crm_out_of_memory();
    }
    double area = 0;
    for (size_t i = 0; i < SAMPLE_SIZE; i++) {
        sample[i] = self->discs[i * (self->count / SAMPLE_SIZE)];
        area += disc_area(sample[i].radius);
    }
    double side = sqrt(area / self->census.fraction);
    packing_space space = {.periodic = true, .period = {{0, 0}, {side, side}}};
    scattering trial = *self;
    trial.space = &space;
    trial.discs = sample;
    trial.count = SAMPLE_SIZE;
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
    box area = space->confined ? space->region : space->period;
    int points = (int)greater(AREA_SAMPLE_SIZE / search_cost(space), 100);
    points = points < (int)self->count ? points : (int)self->count;
    if (space->find_obstacles == NULL || self->count < SAMPLE_SIZE) {
        return false;
    }
    random_state random = random_seeded(self->count);
    disc probe = {.radius = self->census.smallest,
                  .layers = self->discs[0].layers,
                  .collides_with = self->discs[0].collides_with};
    double clear = 0;
    for (int i = 0; i < points; i++) {
        probe.position.x = random_between(&random, area.min.x, area.max.x);
        probe.position.y = random_between(&random, area.min.y, area.max.y);
        clear += clear_of_obstacles(space, &probe, -probe.radius);
    }
    double most_clear = clear + 6 * sqrt(clear * (1 - clear / points) + 4); /* six standard deviations */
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
    bool dense = self->census.fraction > LATTICE_FRACTION;
    if (dense) {
        TRY(try_lattice(self));
    }
    bool may_fit = !self->outcome.solved;
    if (may_fit && dense && self->count > 10 * SAMPLE_SIZE) {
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
        box region = space->region, period = space->period;
        room.region = (box){{greater(region.min.x, period.min.x), greater(region.min.y, period.min.y)},
                            {lesser(region.max.x, period.max.x), lesser(region.max.y, period.max.y)}};
        room.periodic = false;
    }
    scattering self = {heap, &room, random, discs, count, crm_take_census(&room, discs, count), NULL, {0}};
    TRY(crm_check_room(&room, self.census));
    self.pushed = crm_allocate(heap, count, sizeof *self.pushed);
    carom_status status = self.pushed != NULL ? scatter(&self) : crm_out_of_memory();
    crm_free(heap, self.pushed);
    return status;
}
