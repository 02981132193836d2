/* The event loop, which is compiled once for each instruction set from loop/fly_template.h. */
#ifndef CAROM_DETECT_KERNELS_H
#define CAROM_DETECT_KERNELS_H

#include "detect/predict.h"

typedef struct kernels {
    /* Carries out events up to and at `limit`, and returns true once there are no more. Returns false sooner if the
     * world halts, the calendar wants a review or the world's work reaches `work_limit`. */
    bool (*fly)(carom_world *world, double limit, uint64_t work_limit);
    void (*predict)(carom_world *world, uint32_t slot);
    void (*predict_all)(carom_world *world);

    /* Only in flight. Threads may call this at once, each with its own `room` for the slots of the neighbours. */
    partial_forecast (*begin_prediction)(const carom_world *world, uint32_t slot, uint32_t *room);

    /* Only where there are forces. Keeps in `slots` the balls that one with this motion may meet within a duration, or
     * with 0 those that it may touch, and returns their number. */
    size_t (*sift_segments)(const carom_world *world, uint32_t slot, path motion, uint32_t *slots, size_t count,
                            double duration);
} kernels;

extern const kernels crm_kernels_portable;
extern const kernels crm_kernels_avx2;

static inline const kernels *kernels_of(const carom_world *world)
{
#ifdef CAROM_HAVE_AVX2
    if (world->settings.simd && processor_has_avx2()) {
        return &crm_kernels_avx2;
    }
#endif
    (void)world;
    return &crm_kernels_portable;
}

#endif
