/* The input is a sequence of calls. Each is made on the world, whose allocations may fail, and on a twin that comes
 * from its snapshot, and the two must end alike. */
#include "edits.h"
#include "harness.h"
#include "readings.h"
#include "support/allocator.h"

#include <string.h>

enum {
    MOST_CALLS = 64
};

typedef struct pair {
    carom_world *world, *twin;
    failing_heap heap; /* the world's */
    image before;      /* of both, before the call under way */
} pair;

static bool is_as_in(const carom_world *world, image expected)
{
    image actual = take_image(world);
    bool is_same = actual.size == expected.size && memcmp(actual.bytes, expected.bytes, actual.size) == 0;
    free(actual.bytes);
    return is_same;
}

static void require_alike(const pair *both)
{
    image expected = take_image(both->twin);
    REQUIRE(carom_hash(both->world) == carom_hash(both->twin));
    REQUIRE(is_as_in(both->world, expected));
    free(expected.bytes);
}

static void edit_both(pair *both, dice *input)
{
    dice first = *input;
    dice again = *input;
    carom_status status = edit_world(both->world, &first);
    both->heap.allowed = SIZE_MAX;
    REQUIRE(status == CAROM_OK || is_as_in(both->world, both->before));
    if (status == CAROM_NO_MEMORY) {
        status = edit_world(both->world, &again);
    }
    REQUIRE(edit_world(both->twin, input) == status);
    require_alike(both);
}

/* Only extreme numbers may hold up the clock, and they are then refused. */
static void require_progress(pair *both, double end, bool is_wild)
{
    carom_stop_def stop = carom_stop_defaults();
    stop.max_work = MOST_WORK;
    carom_status status = CAROM_OK;
    for (int calls = 0; status == CAROM_OK && is_as_in(both->world, both->before); calls++) {
        REQUIRE(is_wild && calls < 1500);
        status = carom_advance_until(both->world, end, &stop, NULL);
    }
}

static void advance_both(pair *both, dice *input)
{
    double end = carom_time(both->world) + roll_number(input, 0, 0.5);
    carom_stop_def stop = carom_stop_defaults();
    stop.max_work = MOST_WORK;
    stop.at_rest = one_in(input, 8);
    stop.events = one_in(input, 8) ? roll_fields(input, 17) : 0;
    carom_stop_reason reason = CAROM_STOPPED_AT_TIME;
    carom_status status = carom_advance_until(both->world, end, &stop, &reason);
    both->heap.allowed = SIZE_MAX;
    if (status == CAROM_NO_MEMORY) {
        status = carom_advance_until(both->world, end, &stop, &reason);
    }
    REQUIRE(status != CAROM_INVALID || is_as_in(both->world, both->before));
    if (status == CAROM_OK && reason == CAROM_STOPPED_AT_MAX_WORK) {
        require_progress(both, end, input->wildness > 0);
    } else if (status == CAROM_OK && reason == CAROM_STOPPED_AT_TIME) {
        REQUIRE(carom_time(both->world) == end);
        stop.at_rest = false;
        stop.max_work = (uint64_t)20 * MOST_WORK;
        status = carom_advance_until(both->twin, end, &stop, &reason);
        REQUIRE(status == CAROM_OK || (status == CAROM_LIMIT && input->wildness > 0)); /* its work differs */
        if (status == CAROM_OK && reason == CAROM_STOPPED_AT_TIME) {
            require_alike(both);
        }
    }
}

static void copy_world(pair *both, dice *input)
{
    carom_world *clone = NULL;
    if (one_in(input, 2)) {
        carom_status status = carom_restore_snapshot(both->world, both->before.bytes, both->before.size);
        REQUIRE(status == CAROM_OK || status == CAROM_NO_MEMORY);
    } else if (carom_clone_world(both->world, &clone) == CAROM_OK) {
        carom_destroy_world(both->world);
        both->world = clone;
    }
    REQUIRE(is_as_in(both->world, both->before));
}

static void ask(pair *both, dice *input)
{
    ask_world(both->world, input);
    REQUIRE(is_as_in(both->world, both->before));
}

static void make_call(pair *both, dice *input)
{
    static void (*const CALLS[])(pair *, dice *) = {edit_both,    edit_both,    edit_both, edit_both,
                                                    edit_both,    edit_both,    edit_both, advance_both,
                                                    advance_both, advance_both, ask,       copy_world};
    carom_world_def host = carom_world_defaults();
    carom_world_def settings;
    REQUIRE(carom_get_world(both->world, &settings) == CAROM_OK);
    host.simd = false;
    host.event_mask = settings.event_mask; /* which says whether touches are followed */
    both->before = take_image(both->world);
    REQUIRE(carom_create_world_from_snapshot(both->before.bytes, both->before.size, &host, &both->twin) == CAROM_OK);
    both->heap.allowed = one_in(input, 4) ? roll(input, 1U << roll(input, 6)) : SIZE_MAX;
    CALLS[roll(input, LENGTH(CALLS))](both, input);
    both->heap.allowed = SIZE_MAX;
    read_world(both->world);
    carom_destroy_world(both->twin);
    free(both->before.bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    dice input = {.bytes = data, .left = size};
    input.has_extras = size > 0 && data[0] >= 128;
    input.has_air = input.has_extras && data[size - 1] % 3 == 1;
    input.has_levels = !input.has_air && size >= 2 && data[size - 2] % 4 == 2;
    input.wildness = 4 * roll(&input, 4);
    pair both = {.heap = {.allowed = SIZE_MAX}};
    carom_world_def def = roll_world(&input, carom_world_defaults());
    def.allocator = failing_allocator;
    def.allocator_context = &both.heap;
    if (carom_create_world(&def, &both.world) == CAROM_OK) {
        if (input.has_air) {
            carom_table_def table = roll_table(&input);
            carom_set_table(both.world, &table);
        }
        if (input.has_levels) {
            carom_playfield_def playfield = carom_playfield_defaults();
            carom_set_playfield(both.world, &playfield);
        }
        for (int call = 0; call < MOST_CALLS && input.left > 0; call++) {
            make_call(&both, &input);
        }
    }
    carom_destroy_world(both.world);
    REQUIRE(both.heap.bytes == 0);
    return 0;
}
