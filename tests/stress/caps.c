#include "caps.h"

#include "support/allocator.h"

enum {
    MOST_BYTES = 8 << 20
};

static size_t requested;

static void *capped_allocator(void *context, void *block, size_t old_size, size_t new_size)
{
    const failing_heap *heap = context;
    requested += new_size;
    bool fits = new_size == 0 || heap->bytes - old_size + new_size <= MOST_BYTES;
    return fits ? failing_allocator(context, block, old_size, new_size) : NULL;
}

carom_world *capped_world(carom_world_def def)
{
    static failing_heap heap = {.allowed = SIZE_MAX};
    def.allocator = capped_allocator;
    def.allocator_context = &heap;
    return create(def);
}

size_t bytes_requested(void)
{
    return requested;
}

static void stop_within(carom_world *world, double duration, uint64_t work, carom_stop_reason expected)
{
    carom_stop_def stop = carom_stop_defaults();
    stop.max_work = work;
    stop.at_rest = expected == CAROM_STOPPED_AT_REST;
    carom_stop_reason reason = CAROM_STOPPED_AT_MAX_WORK;
    assert_ok(carom_advance_until(world, carom_time(world) + duration, &stop, &reason));
    assert_int_equal(reason, expected);
}

void run_within(carom_world *world, double duration, uint64_t work)
{
    stop_within(world, duration, work, CAROM_STOPPED_AT_TIME);
}

void rest_within(carom_world *world, double duration, uint64_t work)
{
    stop_within(world, duration, work, CAROM_STOPPED_AT_REST);
}

void assert_reloads(const carom_world *world)
{
    saved_world saved = save(world);
    carom_world *copy = NULL;
    assert_ok(carom_create_world_from_snapshot(saved.bytes, saved.size, NULL, &copy));
    assert_true(is_still(copy, saved));
    carom_destroy_world(copy);
}
