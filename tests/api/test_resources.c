/* Allocation may fail at any point, and worlds share nothing between threads. */
#include "fixture.h"
#include "support/allocator.h"

#include <pthread.h>

typedef carom_status (*operation)(carom_world *world);

static carom_status add_heap_of_balls(carom_world *world)
{
    carom_ball_def balls[30];
    for (size_t i = 0; i < LENGTH(balls); i++) {
        balls[i] = ball_at(4, 18, 0, 0);
        balls[i].radius = 0.3;
    }
    balls[7].name = "seven";
    return carom_add_balls(world, balls, LENGTH(balls), NULL);
}

static carom_status spawn_more(carom_world *world)
{
    carom_spawn_def def = carom_spawn_defaults();
    def.count = 50;
    def.radius = (carom_range){0.1, 0.5};
    return carom_spawn(world, &def, NULL);
}

static carom_status add_chain(carom_world *world)
{
    const carom_vec2 points[] = {{1, 18}, {5, 17}, {9, 18}, {29, 18}};
    carom_wall_def def = carom_wall_defaults();
    def.shape = CAROM_WALL_CHAIN;
    def.points = points;
    def.point_count = LENGTH(points);
    def.name = "shelf";
    return carom_add_wall(world, &def, NULL);
}

static carom_status reshape_wall(carom_world *world)
{
    carom_wall_def def = segment(1, 8, 20, 8);
    def.name = "flat";
    return carom_set_wall(world, 0, &def, CAROM_WALL_SHAPE | CAROM_WALL_NAME);
}

static carom_status enlarge_ball(carom_world *world)
{
    carom_ball_def def = ball_at(4, 17, 0, 0);
    def.radius = 2.5;
    def.name = "giant";
    return carom_set_ball(world, 0, &def, CAROM_BALL_POSITION | CAROM_BALL_RADIUS | CAROM_BALL_NAME);
}

static carom_status remove_ball(carom_world *world)
{
    return carom_remove_ball(world, 9);
}

static carom_status widen_bounds(carom_world *world)
{
    carom_world_def def = box_def(300);
    return carom_set_world(world, &def);
}

static carom_status schedule_removal(carom_world *world)
{
    carom_action action = {.time = 2.5, .type = CAROM_ACTION_REMOVE_BALL, .name = "cue"};
    return carom_schedule(world, &action);
}

static carom_status clone_world(carom_world *world)
{
    carom_world *clone = NULL;
    carom_status status = carom_clone_world(world, &clone);
    carom_destroy_world(clone);
    return status;
}

static carom_status restore_itself(carom_world *world)
{
    saved_world saved = save(world);
    carom_status status = carom_restore_snapshot(world, saved.bytes, saved.size);
    free(saved.bytes);
    return status;
}

static carom_status advance(carom_world *world)
{
    return carom_advance_to(world, 2.4);
}

static carom_world_def host_with(failing_heap *heap)
{
    carom_world_def host = carom_world_defaults();
    host.allocator = failing_allocator;
    host.allocator_context = heap;
    return host;
}

/* Runs an operation at `start` with only so many allocations, and again if it failed. Returns the hash at 3 s. */
static uint64_t run_short_of_memory(operation act, double start, failing_heap *heap)
{
    size_t allowed = heap->allowed;
    heap->allowed = SIZE_MAX;
    carom_world_def host = host_with(heap);
    carom_world *world = busy_world(&host);
    assert_ok(carom_advance_to(world, start));
    saved_world before = save(world);
    heap->allowed = allowed;
    carom_status status = act(world);
    heap->allowed = SIZE_MAX;
    bool unchanged = is_still(world, before);
    if (status != CAROM_OK) {
        assert_fails(status, CAROM_NO_MEMORY, "memory");
        assert_true(unchanged || act == advance);
        assert_ok(act(world));
    }
    assert_ok(carom_advance_to(world, 3));
    assert_int_equal(get_stats(world).memory, heap->bytes);
    uint64_t hash = carom_hash(world);
    carom_destroy_world(world);
    assert_int_equal(heap->bytes, 0);
    return hash;
}

TEST(each_allocation_of_each_change_may_fail_and_be_tried_again)
{
    const operation operations[] = {add_heap_of_balls, spawn_more,     add_chain,    reshape_wall,
                                    enlarge_ball,      remove_ball,    widen_bounds, schedule_removal,
                                    clone_world,       restore_itself, advance};
    for (size_t i = 0; i < 2 * LENGTH(operations); i++) {
        double start = i % 2 == 0 ? 0 : 2;
        uint64_t expected = run_short_of_memory(operations[i / 2], start, &(failing_heap){.allowed = SIZE_MAX});
        failing_heap heap = {.refused = 1};
        for (size_t allowed = 0; heap.refused > 0; allowed++) {
            heap = (failing_heap){.allowed = allowed};
            if (run_short_of_memory(operations[i / 2], start, &heap) != expected) {
                fail_msg("operation %zu at %g s ends differently if allocation %zu fails", i / 2, start, allowed);
            }
        }
    }
}

TEST(each_allocation_of_a_new_world_may_fail)
{
    carom_status status = CAROM_NO_MEMORY;
    for (size_t allowed = 0; status == CAROM_NO_MEMORY; allowed++) {
        failing_heap heap = {.allowed = allowed};
        carom_world_def host = host_with(&heap);
        carom_world *world = NULL;
        status = carom_create_world(&host, &world);
        assert_int_equal(status, world != NULL ? CAROM_OK : CAROM_NO_MEMORY);
        carom_destroy_world(world);
        assert_int_equal(heap.bytes, 0);
    }
}

typedef struct job {
    const carom_world *source;
    uint64_t hash;
    bool fails_by_time;
    bool kept_its_message;
} job;

/* cmocka's assertions belong to the main thread, so this only records. */
static void *clone_and_run(void *context)
{
    job *work = context;
    carom_world *world = NULL;
    if (carom_clone_world(work->source, &world) == CAROM_OK) {
        (void)(work->fails_by_time ? carom_advance_to(world, NAN) : carom_set_gravity(world, NAN, 0));
        work->hash = carom_advance_to(world, 10) == CAROM_OK ? carom_hash(world) : 0;
        work->kept_its_message = strstr(carom_error_message(), work->fails_by_time ? "time" : "gravity") != NULL;
    }
    carom_destroy_world(world);
    return NULL;
}

TEST(threads_clone_one_world_and_run_their_own)
{
    carom_world *source = busy_world(NULL);
    assert_ok(carom_advance_to(source, 1));
    pthread_t threads[4];
    job jobs[LENGTH(threads)];
    for (size_t i = 0; i < LENGTH(threads); i++) {
        jobs[i] = (job){.source = source, .fails_by_time = i % 2 == 0};
        assert_int_equal(pthread_create(&threads[i], NULL, clone_and_run, &jobs[i]), 0);
    }
    for (size_t i = 0; i < LENGTH(threads); i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    }
    assert_ok(carom_advance_to(source, 10));
    for (size_t i = 0; i < LENGTH(threads); i++) {
        assert_int_equal(jobs[i].hash, carom_hash(source));
        assert_true(jobs[i].kept_its_message);
    }
    carom_destroy_world(source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_of_each_change_may_fail_and_be_tried_again),
        cmocka_unit_test(each_allocation_of_a_new_world_may_fail),
        cmocka_unit_test(threads_clone_one_world_and_run_their_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
