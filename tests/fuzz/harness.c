#include "harness.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_BLOCK = 1 << 18
};

void break_promise(const char *promise)
{
    fprintf(stderr, "broken: %s\nthe last error: %s\n", promise, carom_error_message());
    abort();
}

static void *small_allocator(void *context, void *block, size_t old_size, size_t new_size)
{
    (void)context;
    (void)old_size;
    if (new_size == 0) {
        free(block);
    }
    return new_size > 0 && new_size <= LARGEST_BLOCK ? realloc(block, new_size) : NULL;
}

carom_load_def small_load(void)
{
    static carom_world_def host;
    host = carom_world_defaults();
    host.allocator = small_allocator;
    host.event_capacity = 256;
    carom_load_def def = carom_load_defaults();
    def.host = &host;
    return def;
}

image take_image(const carom_world *world)
{
    size_t size = carom_snapshot_size(world);
    void *bytes = malloc(size);
    REQUIRE(bytes && carom_write_snapshot(world, bytes, size, NULL) == CAROM_OK);
    return (image){bytes, size};
}

static void check_snapshot(const carom_world *world)
{
    image saved = take_image(world);
    carom_world *copy = NULL;
    REQUIRE(carom_create_world_from_snapshot(saved.bytes, saved.size, NULL, &copy) == CAROM_OK);
    REQUIRE(carom_hash(copy) == carom_hash(world));
    carom_destroy_world(copy);
    free(saved.bytes);
}

/* A ball or a wall may fly past the largest number that a scene takes. */
static bool is_past_the_limit(void)
{
    return strstr(carom_error_message(), "1e30") || strstr(carom_error_message(), "1e+30");
}

static void check_scene(const carom_world *world, bool must_load)
{
    char *text = NULL;
    size_t length = 0;
    carom_world *copy = NULL;
    REQUIRE(carom_format_scene(world, NULL, &text, &length) == CAROM_OK || is_past_the_limit() ||
            strstr(carom_error_message(), "not UTF-8"));
    if (text) {
        REQUIRE(carom_parse_scene(text, length, NULL, NULL, &copy, NULL) == CAROM_OK || !must_load ||
                is_past_the_limit());
        REQUIRE(!copy || carom_wall_count(copy) == carom_wall_count(world));
    }
    carom_destroy_world(copy);
    carom_free_text(text);
}

void exercise(carom_world *world, bool is_from_scene)
{
    check_snapshot(world);
    check_scene(world, is_from_scene);
    carom_stop_def stop = carom_stop_defaults();
    stop.max_work = MOST_WORK;
    if (carom_advance_until(world, carom_time(world) + 2, &stop, NULL) == CAROM_OK) {
        carom_measures measures;
        REQUIRE(carom_measure(world, &measures) == CAROM_OK && !isnan(measures.energy));
        check_scene(world, is_from_scene);
        if (is_from_scene) {
            check_snapshot(world);
        }
    }
    carom_destroy_world(world);
}
