/* WebAssembly has one event loop for all kinds of world, to be small. Only this, in which a gas spends most of its
 * time, has a copy of its own with everything inlined. */
#include "fast/wide_predict.h"

#ifdef __wasm__
#include "fast/forecast.h"

int crm_predict_straight(carom_world *world, uint32_t slot, uint32_t expected)
{
    const ball *subject = &world->balls[slot];
    world_kind kind = {.periodic = false, .falling = false};
    uint32_t room[OPEN_ROOM];
    open_search search;
    if (UNLIKELY(!begin_in_the_open(world, subject, kind, room, &search) ||
                 !wide_forecast_balls(world, subject, room, search.count, expected, kind, &search.next))) {
        return -1;
    }
    post_in_the_open(world, slot, search);
    return search.next.crowded;
}
#endif
