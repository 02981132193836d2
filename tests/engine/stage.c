#include "stage.h"

#include <inttypes.h>

void check_near(carom_vec2 vector, carom_vec2 expected, double tolerance, const char *file, int line)
{
    if (!(norm(minus(vector, expected)) <= tolerance)) {
        print_error("(%.17g, %.17g) is not within %g of (%.17g, %.17g)\n", vector.x, vector.y, tolerance, expected.x,
                    expected.y);
        _fail(file, line);
    }
}

carom_world_def falling_def(double restitution, double friction)
{
    carom_world_def def = carom_world_defaults();
    def.gravity.y = -GRAVITY;
    def.restitution = restitution;
    def.friction = friction;
    def.event_mask = CAROM_EVENTS_ALL;
    return def;
}

carom_world_def pit_def(double half_width, double height, double restitution, double friction)
{
    carom_world_def def = falling_def(restitution, friction);
    def.bounds = CAROM_BOUNDS_BOX;
    def.bounds_min = xy(-half_width, 0);
    def.bounds_max = xy(half_width, height);
    return def;
}

carom_ball_def ball_of(double radius, double mass, carom_vec2 position, carom_vec2 velocity)
{
    carom_ball_def def = ball_at(position.x, position.y, velocity.x, velocity.y);
    def.radius = radius;
    def.mass = mass;
    return def;
}

carom_wall_def round_wall(carom_wall_shape shape, carom_vec2 center, double radius)
{
    carom_wall_def def = carom_wall_defaults();
    def.shape = shape;
    def.center = center;
    def.radius = radius;
    return def;
}

carom_wall_def chain(const carom_vec2 *points, size_t count)
{
    carom_wall_def def = carom_wall_defaults();
    def.shape = CAROM_WALL_CHAIN;
    def.points = points;
    def.point_count = count;
    return def;
}

carom_wall_def polygon(carom_vec2 *corners, size_t count, carom_vec2 center, double radius)
{
    for (size_t i = 0; i < count; i++) {
        corners[i] = along(center, polar(1, 2 * PI * (double)i / (double)count), radius);
    }
    carom_wall_def def = chain(corners, count);
    def.closed = true;
    return def;
}

carom_wall_id add_zone(carom_world *world, carom_wall_def shape, carom_zone zone)
{
    shape.zone = &zone;
    return add_wall(world, shape);
}

carom_wall_def rectangle(carom_vec2 corners[4], carom_vec2 min, carom_vec2 max)
{
    corners[0] = min;
    corners[1] = xy(max.x, min.y);
    corners[2] = max;
    corners[3] = xy(min.x, max.y);
    carom_wall_def def = chain(corners, 4);
    def.closed = true;
    return def;
}

carom_tether_id tie(carom_world *world, carom_ball_id ball, carom_ball_id other, carom_vec2 anchor, double length,
                    bool rigid)
{
    carom_tether_def def = carom_tether_defaults();
    def.ball = ball;
    def.other = other;
    def.anchor = anchor;
    def.length = length;
    def.rigid = rigid;
    carom_tether_id id = CAROM_NO_ID;
    assert_ok(carom_add_tether(world, &def, &id));
    return id;
}

/* By the arithmetic-geometric mean. */
double pendulum_period(double length, double amplitude)
{
    double a = 1;
    double b = cos(amplitude / 2);
    for (int i = 0; i < 10; i++) {
        double mean = (a + b) / 2;
        b = sqrt(a * b);
        a = mean;
    }
    return 2 * PI * sqrt(length / GRAVITY) / a;
}

void pour(carom_world *world, size_t count, carom_vec2 min, carom_vec2 max, uint64_t seed)
{
    carom_spawn_def grains = carom_spawn_defaults();
    grains.count = count;
    grains.radius = (carom_range){0.4, 0.6};
    grains.region_min = min;
    grains.region_max = max;
    grains.seed = seed;
    assert_ok(carom_spawn(world, &grains, NULL));
}

carom_world *settled_pile(void)
{
    carom_world_def def = pit_def(8, 40, 0.2, 0.4);
    def.rolling_resistance = 0.02;
    carom_world *world = create(def);
    pour(world, 150, xy(-8, 0), xy(8, 18), 1);
    settle(world, 30);
    count_events(world, 0);
    return world;
}

carom_wall_def get_wall(const carom_world *world, carom_wall_id id)
{
    carom_wall_def def;
    assert_ok(carom_get_wall(world, id, &def));
    return def;
}

carom_measures measure(const carom_world *world)
{
    carom_measures measures;
    assert_ok(carom_measure(world, &measures));
    return measures;
}

/* Far more work than any test needs counts as a hang. */
static carom_stop_reason run(carom_world *world, double time, uint32_t events, bool at_rest)
{
    carom_stop_def stop = carom_stop_defaults();
    stop.events = events;
    stop.at_rest = at_rest;
    stop.max_work = 100000000;
    carom_stop_reason reason = CAROM_STOPPED_AT_TIME;
    assert_ok(carom_advance_until(world, time, &stop, &reason));
    return reason;
}

void advance(carom_world *world, double time)
{
    assert_int_equal(run(world, time, 0, false), CAROM_STOPPED_AT_TIME);
}

void settle(carom_world *world, double deadline)
{
    assert_int_equal(run(world, deadline, 0, true), CAROM_STOPPED_AT_REST);
    assert_exactly(measure(world).kinetic_energy, 0);
}

carom_event await(carom_world *world, uint32_t types, double deadline)
{
    count_events(world, 0);
    assert_int_equal(run(world, deadline, types, false), CAROM_STOPPED_AT_EVENT);
    carom_event event;
    do {
        assert_true(carom_next_event(world, &event));
    } while ((event.type & types) == 0);
    return event;
}

size_t count_events(carom_world *world, uint32_t types)
{
    size_t count = 0;
    for (carom_event event; carom_next_event(world, &event);) {
        count += (event.type & types) != 0;
    }
    return count;
}

static uint64_t running_seed = UINT64_MAX;

void for_each_seed(uint64_t usual, void (*check)(uint64_t seed))
{
    uint64_t first = 0;
    uint64_t end = usual;
    const char *wanted = getenv("CAROM_TEST_SEEDS");
    if (wanted != NULL) {
        char *rest = NULL;
        end = strtoull(wanted, &rest, 10);
        if (*rest == '-') {
            first = end;
            end = strtoull(rest + 1, NULL, 10) + 1;
        }
    }
    assert_true(first < end);
    for (running_seed = first; running_seed < end; running_seed++) {
        check(running_seed);
    }
    running_seed = UINT64_MAX;
}

int report_seed(void **state)
{
    (void)state;
    if (running_seed != UINT64_MAX) {
        print_error("to repeat: CAROM_TEST_SEEDS=%" PRIu64 "-%" PRIu64 "\n", running_seed, running_seed);
        running_seed = UINT64_MAX;
    }
    return 0;
}
