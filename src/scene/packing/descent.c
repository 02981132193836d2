#include "scene/packing/descent.h"

#include "scene/common/failure.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MEMORY = 4, /* the steps from which the curvature is judged */
    MOST_RETREATS = 30,
};

#define FIRST_STEP 0.2 /* times the gradient, while no curvature is known */
#define OVERSHOOT 0.8  /* a step stands unless it ends uphill by more than this share of the slope that it began on */

typedef struct descent {
    size_t size;
    double *gradient, *direction, *trial, *trial_gradient;
    double *steps[MEMORY], *changes[MEMORY]; /* of the point and of the gradient; the latest is first */
    double curvatures[MEMORY];               /* the product of each such two */
    int known;
    double step_size; /* over the gradient, in a direction of which nothing is known */
} descent;

/* In four sums, so that no addition waits for the last. */
static double dot(const double *a, const double *b, size_t size)
{
    double sums[4] = {0};
    size_t i = 0;
    for (; i + 4 <= size; i += 4) {
        for (size_t lane = 0; lane < 4; lane++) {
            sums[lane] += a[i + lane] * b[i + lane];
        }
    }
    for (; i < size; i++) {
        sums[0] += a[i] * b[i];
    }
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

static void add_scaled(double *result, const double *a, const double *b, double scale, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        result[i] = a[i] + scale * b[i];
    }
}

static double greatest(const double *values, size_t size)
{
    double most = 0;
    for (size_t i = 0; i < size; i++) {
        most = fabs(values[i]) > most ? fabs(values[i]) : most;
    }
    return most;
}

/* The way to the bottom of the quadratic that fits the last steps is -step_size times this. */
static void choose_direction(descent *self)
{
    double shares[MEMORY] = {0};
    double *uphill = memcpy(self->direction, self->gradient, self->size * sizeof(double));
    for (int i = 0; i < self->known; i++) {
        shares[i] = dot(self->steps[i], uphill, self->size) / self->curvatures[i];
        add_scaled(uphill, uphill, self->changes[i], -shares[i], self->size);
    }
    for (int i = self->known - 1; i >= 0; i--) {
        double share = shares[i] / self->step_size - dot(self->changes[i], uphill, self->size) / self->curvatures[i];
        add_scaled(uphill, uphill, self->steps[i], share, self->size);
    }
}

/* Learns from the step to the trial point, and takes it. */
static void accept_trial(descent *self, double *point)
{
    double *step = self->steps[MEMORY - 1];
    double *change = self->changes[MEMORY - 1];
    for (int i = MEMORY - 1; i > 0; i--) {
        self->steps[i] = self->steps[i - 1];
        self->changes[i] = self->changes[i - 1];
        self->curvatures[i] = self->curvatures[i - 1];
    }
    add_scaled(self->steps[0] = step, self->trial, point, -1, self->size);
    add_scaled(self->changes[0] = change, self->trial_gradient, self->gradient, -1, self->size);
    self->curvatures[0] = dot(step, change, self->size);
    bool is_hollow = self->curvatures[0] > 0;
    self->known = is_hollow ? self->known + (self->known < MEMORY) : 0;
    self->step_size = is_hollow ? self->curvatures[0] / dot(change, change, self->size) : 2 * self->step_size;
    memcpy(point, self->trial, self->size * sizeof(double));
    memcpy(self->gradient, self->trial_gradient, self->size * sizeof(double));
}

static carom_status take_step(descent *self, const slope *hill, double *point)
{
    choose_direction(self);
    double fall = dot(self->gradient, self->direction, self->size);
    if (!(fall > 0)) { /* by rounding */
        self->known = 0;
        choose_direction(self);
        fall = dot(self->gradient, self->direction, self->size);
    }
    double length = self->step_size = fmin(self->step_size, hill->longest_step / greatest(self->direction, self->size));
    for (int retreats = 0; retreats < MOST_RETREATS; retreats++) {
        add_scaled(self->trial, point, self->direction, -length, self->size);
        CHECK(hill->gradient_at(hill->context, self->trial, self->trial_gradient));
        double rise = -dot(self->trial_gradient, self->direction, self->size);
        if (rise <= OVERSHOOT * fall) {
            break;
        }
        length *= fmax(fall / (fall + rise), 0.1);
    }
    accept_trial(self, point);
    return CAROM_OK;
}

static carom_status go_down(descent *self, const slope *hill, double *point)
{
    CHECK(hill->gradient_at(hill->context, point, self->gradient));
    for (uint64_t steps = 0; greatest(self->gradient, self->size) > hill->tolerance; steps++) {
        if (steps == hill->most_steps) {
            return FAIL(CAROM_LIMIT, "the forces on the balls found no balance");
        }
        CHECK(take_step(self, hill, point));
    }
    return CAROM_OK;
}

carom_status crs_descend(const slope *hill, double *point)
{
    const size_t size = hill->size;
    double *room = calloc(size, (4 + 2 * MEMORY) * sizeof *room);
    CHECK(room ? CAROM_OK : OUT_OF_MEMORY());
    descent self = {size, room, room + size, room + 2 * size, room + 3 * size, .step_size = FIRST_STEP};
    for (size_t i = 0; i < MEMORY; i++) {
        self.steps[i] = room + (4 + 2 * i) * size;
        self.changes[i] = self.steps[i] + size;
    }
    carom_status status = go_down(&self, hill, point);
    free(room);
    return status;
}
