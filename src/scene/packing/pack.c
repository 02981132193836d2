/* Packing by growth. The balls are taken for soft discs, which a pressure swells until their springs hold it. The
 * pressure then falls in stages, and last the radii shrink by the little overlap that is left. */
#include "scene/common/ball_columns.h"
#include "scene/common/failure.h"
#include "scene/packing/descent.h"
#include "scene/packing/soft_discs.h"

#include <carom/carom.h>

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define PI 3.14159265358979323846

/* Lengths are in mean radii of a packing of USUAL_FRACTION. */
#define USUAL_FRACTION 0.84
#define FIRST_OVERLAP 0.1 /* of a typical spring; each stage has a tenth of the last one's */
#define STAGES 7
#define BALANCE 1e-5      /* of a typical spring's force, that may be left on a disc at the end of a stage */
#define LAST_BALANCE 1e-4 /* and at the end of the last, where rounding is near */
#define LONGEST_STEP 0.1
#define SHAKE 1e-3        /* of its radius, by which a disc is first moved, so that no lattice stands by symmetry */
#define STEPS_A_STAGE 1e5 /* at the most, with a hundredth of this more for each disc */
#define HELD_BY 3         /* contacts; a disc with fewer is loose */

typedef struct packer {
    carom_world_def settings;
    carom_ball_arrays balls;
    soft_discs discs;
    double unit; /* of length */
    double *radii, *state;
    uint32_t *contacts; /* of each disc */
} packer;

static double covered_share(const packer *self)
{
    double squares = 0;
    for (size_t i = 0; i < self->discs.count; i++) {
        squares += self->balls.radii[i] * self->balls.radii[i];
    }
    const carom_world_def *settings = &self->settings;
    return PI * squares /
           ((settings->bounds_max.x - settings->bounds_min.x) * (settings->bounds_max.y - settings->bounds_min.y));
}

/* From -1/2 to 1/2, and evenly spread over the indices. */
static double scattered(size_t index)
{
    double turns = 0.6180339887498949 * (double)index * (double)(index % 97 + 1);
    return turns - floor(turns) - 0.5;
}

static carom_status begin(packer *self, const carom_world *world)
{
    CHECK(crs_read_columns(world, &self->balls));
    const size_t count = self->discs.count = self->balls.capacity;
    self->radii = calloc(count, sizeof *self->radii);
    self->state = calloc(2 * count + 1, sizeof *self->state);
    self->contacts = calloc(count, sizeof *self->contacts);
    CHECK(self->radii && self->state && self->contacts ? CAROM_OK : OUT_OF_MEMORY());
    double mean = 0;
    for (size_t i = 0; i < count; i++) {
        mean += self->balls.radii[i] / (double)count;
    }
    const double scale = sqrt(covered_share(self) / USUAL_FRACTION);
    const double unit = self->unit = mean / scale;
    const carom_vec2 min = self->settings.bounds_min;
    const carom_vec2 max = self->settings.bounds_max;
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        double shake = SHAKE * self->balls.radii[i];
        self->radii[i] = self->balls.radii[i] / mean;
        self->state[2 * i] = (self->balls.positions[i].x - min.x + shake * scattered(2 * i)) / unit;
        self->state[2 * i + 1] = (self->balls.positions[i].y - min.y + shake * scattered(2 * i + 1)) / unit;
        squares += self->radii[i] * self->radii[i];
    }
    self->discs = (soft_discs){.count = count,
                               .radii = self->radii,
                               .box = {(max.x - min.x) / unit, (max.y - min.y) / unit},
                               .periodic = self->settings.bounds == CAROM_BOUNDS_PERIODIC,
                               .swelling_per_scale = sqrt(4 * squares), /* which makes it as stiff as a disc */
                               .overlap = FIRST_OVERLAP};
    self->state[2 * count] = fmin(scale, 1) * self->discs.swelling_per_scale;
    return CAROM_OK;
}

static carom_status grow(packer *self)
{
    soft_discs *discs = &self->discs;
    slope hill = {crs_soft_gradient, discs, 2 * discs->count + 1, LONGEST_STEP,
                  .most_steps = (uint64_t)(STEPS_A_STAGE * (1 + (double)discs->count / 100))};
    const double rounding = 16 * DBL_EPSILON * fmax(discs->box.x, discs->box.y);
    for (int stage = 1; stage <= STAGES; stage++) {
        hill.tolerance = fmax((stage < STAGES ? BALANCE : LAST_BALANCE) * discs->overlap, rounding);
        CHECK(crs_descend(&hill, self->state));
        discs->overlap /= 10;
    }
    return CAROM_OK;
}

static double spring_length(const packer *self, const spring *link)
{
    carom_vec2 offset = crs_spring_offset(&self->discs, link, self->state);
    return sqrt(offset.x * offset.x + offset.y * offset.y);
}

/* Keeps the springs that are compressed and hold no loose disc. Taking one away may loosen another disc. */
static void keep_contacts(packer *self)
{
    soft_discs *discs = &self->discs;
    const double scale = scale_of(discs, self->state);
    for (size_t before = SIZE_MAX; before != discs->spring_count;) {
        before = discs->spring_count;
        memset(self->contacts, 0, discs->count * sizeof *self->contacts);
        for (const spring *link = discs->springs; link < discs->springs + before; link++) {
            self->contacts[link->a]++;
            self->contacts[link->b] += link->a != link->b;
        }
        discs->spring_count = 0;
        for (const spring *link = discs->springs; link < discs->springs + before; link++) {
            if (spring_length(self, link) < link->reach * scale && self->contacts[link->a] >= HELD_BY &&
                self->contacts[link->b] >= HELD_BY) {
                discs->springs[discs->spring_count++] = *link;
            }
        }
    }
}

/* Gives the balls the largest radii with which none overlaps, even after the rounding of their places. */
static carom_packing finish(packer *self)
{
    const soft_discs *discs = &self->discs;
    const carom_vec2 min = self->settings.bounds_min;
    const double extent = (fabs(min.x) + fabs(min.y)) / self->unit + discs->box.x + discs->box.y;
    const double rounding = 16 * DBL_EPSILON * extent;
    const double swollen = scale_of(discs, self->state);
    double scale = swollen;
    for (const spring *link = discs->springs; link < discs->springs + discs->spring_count; link++) {
        scale = fmin(scale, (spring_length(self, link) - rounding) / link->reach);
    }
    carom_packing result = {.scale = scale * self->unit * self->radii[0] / self->balls.radii[0]};
    keep_contacts(self);
    result.contacts = discs->spring_count;
    for (const spring *link = discs->springs; link < discs->springs + discs->spring_count; link++) {
        double gap = spring_length(self, link) + rounding - link->reach * scale;
        result.contact_gap = fmax(result.contact_gap, gap * self->unit);
    }
    double ends = 0;
    for (size_t i = 0; i < discs->count; i++) {
        self->balls.radii[i] *= result.scale;
        self->balls.positions[i] =
            (carom_vec2){min.x + self->unit * self->state[2 * i], min.y + self->unit * self->state[2 * i + 1]};
        self->balls.velocities[i] = (carom_vec2){0, 0};
        result.rattlers += self->contacts[i] == 0;
        ends += self->contacts[i];
    }
    result.coordination = ends > 0 ? ends / (double)(discs->count - result.rattlers) : 0;
    result.area_fraction = covered_share(self);
    return result;
}

static carom_status pack(packer *self, carom_world *world, carom_packing *packing)
{
    CHECK(begin(self, world));
    CHECK(grow(self));
    const carom_packing result = finish(self);
    carom_ball_arrays changes = self->balls;
    changes.masses = NULL;
    changes.spins = calloc(changes.capacity + 1, sizeof *changes.spins);
    carom_status status = changes.spins ? carom_write_balls(world, &changes, changes.capacity) : OUT_OF_MEMORY();
    free(changes.spins);
    if (status == CAROM_OK && packing) {
        *packing = result;
    }
    return status;
}

carom_status carom_pack(carom_world *world, carom_packing *packing)
{
    packer self = {0};
    CHECK(carom_get_world(world, &self.settings));
    if (self.settings.bounds == CAROM_BOUNDS_OPEN || carom_ball_count(world) == 0) {
        return FAIL(CAROM_INVALID, "packing needs bounds, with balls in them");
    }
    if (carom_wall_count(world) + carom_tether_count(world) > 0) {
        return FAIL(CAROM_INVALID, "packing needs a world with no walls, zones or tethers");
    }
    carom_status status = pack(&self, world, packing);
    crs_free_columns(&self.balls);
    crs_free_soft_discs(&self.discs);
    free(self.radii);
    free(self.state);
    free(self.contacts);
    return status;
}
