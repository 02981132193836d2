#include "fixture.h"

void check_status(carom_status status, carom_status expected, const char *words, const char *file, int line)
{
    const char *message = status != CAROM_OK ? carom_error_message() : "";
    if (status != expected || strstr(message, words) == NULL) {
        print_error("got status %d and \"%s\", not status %d and \"%s\"\n", status, message, expected, words);
        _fail(file, line);
    }
}

saved_world save(const carom_world *world)
{
    size_t capacity = carom_snapshot_size(world);
    saved_world saved = {malloc(capacity), 0};
    assert_ok(carom_write_snapshot(world, saved.bytes, capacity, &saved.size));
    assert_int_equal(saved.size, capacity);
    return saved;
}

bool is_still(const carom_world *world, saved_world before)
{
    saved_world after = save(world);
    bool same = before.size == after.size && memcmp(before.bytes, after.bytes, after.size) == 0;
    free(before.bytes);
    free(after.bytes);
    return same;
}

carom_world_def box_def(double side)
{
    carom_world_def def = carom_world_defaults();
    def.bounds = CAROM_BOUNDS_BOX;
    def.bounds_max = (carom_vec2){side, side};
    return def;
}

carom_world *create(carom_world_def def)
{
    carom_world *world = NULL;
    assert_ok(carom_create_world(&def, &world));
    return world;
}

carom_ball_def ball_at(double x, double y, double vx, double vy)
{
    carom_ball_def def = carom_ball_defaults();
    def.position = (carom_vec2){x, y};
    def.velocity = (carom_vec2){vx, vy};
    return def;
}

carom_wall_def segment(double from_x, double from_y, double to_x, double to_y)
{
    carom_wall_def def = carom_wall_defaults();
    def.from = (carom_vec2){from_x, from_y};
    def.to = (carom_vec2){to_x, to_y};
    return def;
}

carom_ball_id add_ball(carom_world *world, carom_ball_def def)
{
    carom_ball_id id = CAROM_NO_ID;
    assert_ok(carom_add_ball(world, &def, &id));
    return id;
}

carom_wall_id add_wall(carom_world *world, carom_wall_def def)
{
    carom_wall_id id = CAROM_NO_ID;
    assert_ok(carom_add_wall(world, &def, &id));
    return id;
}

carom_ball_def get_ball(const carom_world *world, carom_ball_id id)
{
    carom_ball_def def;
    assert_ok(carom_get_ball(world, id, &def));
    return def;
}

carom_stats get_stats(const carom_world *world)
{
    carom_stats stats;
    assert_ok(carom_get_stats(world, &stats));
    return stats;
}

void spawn_gas(carom_world *world, size_t count, uint64_t seed)
{
    carom_spawn_def gas = carom_spawn_defaults();
    gas.count = count;
    gas.radius = (carom_range){0.4, 1};
    gas.mass = (carom_range){1, 3};
    gas.speed = (carom_range){1, 8};
    gas.seed = seed;
    assert_ok(carom_spawn(world, &gas, NULL));
}

static void add_every_kind_of_wall(carom_world *world)
{
    carom_wall_def wall = segment(1, 12, 9, 9);
    wall.name = "ramp";
    add_wall(world, wall);
    wall = segment(0, 6, 30, 6);
    wall.sensor = true;
    add_wall(world, wall);
    wall = segment(12, 15, 18, 15);
    wall.spin = 2;
    add_wall(world, wall);

    const carom_vec2 points[] = {{21, 12}, {24, 9}, {27, 12}};
    wall = carom_wall_defaults();
    wall.points = points;
    wall.point_count = LENGTH(points);
    wall.radius = 2;
    wall.to_angle = 2;
    for (int shape = CAROM_WALL_CHAIN; shape <= CAROM_WALL_RING; shape++) {
        wall.shape = (carom_wall_shape)shape;
        wall.center = (carom_vec2){8.0 * shape - 8, 22};
        add_wall(world, wall);
    }
}

carom_world *busy_world(const carom_world_def *host)
{
    carom_world_def def = host != NULL ? *host : carom_world_defaults();
    def.bounds = CAROM_BOUNDS_BOX;
    def.bounds_max = (carom_vec2){30, 30};
    def.gravity.y = -20;
    def.restitution = 0.3;
    def.friction = 0.3;
    carom_world *world = create(def);
    add_every_kind_of_wall(world);
    carom_ball_def cue = ball_at(3, 27, 5, 0);
    cue.name = "cue";
    add_ball(world, cue);
    spawn_gas(world, 40, 1);

    carom_action action = carom_action_defaults();
    cue.name = "late";
    action.type = CAROM_ACTION_ADD_BALL;
    action.time = 1.5;
    action.ball = &cue;
    assert_ok(carom_schedule(world, &action));
    return world;
}

double draw(uint64_t *seed, double low, double high)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (double)(*seed >> 11) * 0x1p-53;
}
