/* Predicting the bodies that may have an event in the tick. */
#include "detect/kernels.h"
#include "resting/space.h"

/* The forecasts are cut evenly, since the share at the top of a pile has most of them. */
static void begin_predictions(void *context, int number)
{
    tick_space *space = context;
    const kernels *flying = kernels_of(space->world);
    uint64_t count = space->forecasts.count;
    partial_forecast *first = space->forecasts.items + count * (uint64_t)number / (uint64_t)count_shares(space);
    partial_forecast *end = space->forecasts.items + count * (uint64_t)(number + 1) / (uint64_t)count_shares(space);
    for (partial_forecast *next = first; next < end; next++) {
        *next = flying->begin_prediction(space->world, next->slot, space->shares[number].nearby.items);
    }
}

void crm_predict_bodies(tick_space *space)
{
    carom_world *world = space->world;
    bool is_shared = count_shares(space) > 1 && world->index.calendar_ready && !has_segments(world);
    space->forecasts.count = 0;
    for (uint32_t index = 1; index < space->bodies.count; index++) {
        if (!is_marked(space, index, MARK_MUST_PREDICT)) {
            continue;
        }
        if (is_shared) {
            space->forecasts.items[space->forecasts.count++].slot = space->slots.items[index];
        } else {
            crm_predict(world, space->slots.items[index]);
        }
    }
    if (is_shared) {
        crm_share_job(space->crew, begin_predictions, space);
        for (size_t i = 0; i < space->forecasts.count; i++) {
            finish_prediction(world, space->forecasts.items[i]);
        }
    }
}
