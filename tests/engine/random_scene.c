#include "random_scene.h"

static const carom_vec2 middle = {SCENE_SIDE / 2, SCENE_SIDE / 2};

void read_state(const carom_world *world, scene_state *now)
{
    assert_ok(carom_get_world(world, &now->world));
    now->ball_count = carom_ball_count(world);
    now->wall_count = carom_wall_count(world);
    assert_true(now->ball_count <= MOST_BALLS && now->wall_count <= MOST_WALLS);
    for (size_t i = 0; i < now->ball_count; i++) {
        now->balls[i] = get_ball(world, (carom_ball_id)i);
    }
    for (size_t i = 0; i < now->wall_count; i++) {
        now->walls[i] = get_wall(world, (carom_wall_id)i);
    }
}

uint64_t scramble(uint64_t seed)
{
    uint64_t mixed = (seed + 1) * 0x9e3779b97f4a7c15U;
    return mixed ^ (mixed >> 29);
}

bool chance(uint64_t *random, double probability)
{
    return draw(random, 0, 1) < probability;
}

static carom_vec2 draw_vector(uint64_t *random, double shortest, double longest)
{
    double length = draw(random, shortest, longest);
    return polar(length, draw(random, 0, 2 * PI));
}

static void shape_wall(carom_wall_def *wall, uint64_t *random)
{
    wall->thickness = chance(random, 0.3) ? draw(random, 0, 1) : 0;
    wall->from_angle = draw(random, -PI, PI);
    wall->to_angle = wall->from_angle + draw(random, 0.5, 6);
}

void add_random_wall(carom_world *world, uint64_t *random, carom_wall_shape shape, double pace)
{
    carom_vec2 center = along(middle, draw_vector(random, 2, 15), 1);
    carom_vec2 points[4];
    for (size_t i = 0; i < LENGTH(points); i++) {
        points[i] = along(center, draw_vector(random, 2, 6), 1);
    }
    carom_wall_def wall = chain(points, LENGTH(points));
    if (shape == CAROM_WALL_SEGMENT) {
        wall = segment(points[0].x, points[0].y, points[1].x, points[1].y);
    } else if (shape != CAROM_WALL_CHAIN) {
        wall = round_wall(shape, center, draw(random, 0.3, shape == CAROM_WALL_CIRCLE ? 2.5 : 5));
    }
    wall.closed = shape == CAROM_WALL_CHAIN && chance(random, 0.3);
    shape_wall(&wall, random);
    if (chance(random, 0.5)) {
        wall.velocity = draw_vector(random, 0, pace);
    }
    if (chance(random, 0.5)) {
        wall.spin = draw(random, -pace, pace);
        wall.has_pivot = chance(random, 0.5);
        wall.pivot = points[3];
    }
    wall.kick = chance(random, 0.1) ? draw(random, 0, 5) : 0;
    add_wall(world, wall);
}

void add_random_balls(carom_world *world, uint64_t *random, size_t count, double reach, double heaviest, double speed)
{
    carom_spawn_def balls = carom_spawn_defaults();
    balls.region_min = along(middle, xy(1, 1), -reach);
    balls.region_max = along(middle, xy(1, 1), reach);
    balls.speed = (carom_range){0, speed};
    balls.count = 1;
    bool giant = chance(random, 0.3) && reach > 15;
    for (size_t i = 0; i < count; i++) {
        double mass = pow(heaviest, draw(random, 0, 1));
        balls.mass = (carom_range){mass, mass};
        balls.radius = giant && i == 0 ? (carom_range){2, 4} : (carom_range){0.3, 0.9};
        balls.seed = *random;
        assert_ok(carom_spawn(world, &balls, NULL));
    }
}

/* A ring or a polygon round the middle, which may spin. */
static void add_drum(carom_world *world, uint64_t *random, bool spins)
{
    carom_vec2 corners[8];
    carom_wall_def drum = chance(random, 0.5) ? round_wall(CAROM_WALL_RING, middle, 19)
                                              : polygon(corners, (size_t)draw(random, 5, 9), middle, 19);
    drum.spin = spins ? draw(random, -2, 2) : 0;
    add_wall(world, drum);
}

static void schedule_bullet(carom_world *world, uint64_t *random)
{
    carom_action shot = carom_action_defaults();
    shot.type = CAROM_ACTION_SET_BALL;
    shot.time = draw(random, 0, 5);
    shot.id = (int64_t)draw(random, 0, (double)carom_ball_count(world));
    carom_ball_def bullet = get_ball(world, shot.id);
    bullet.velocity = draw_vector(random, 0, 10000 * bullet.radius);
    shot.ball = &bullet;
    shot.fields = CAROM_BALL_VELOCITY;
    assert_ok(carom_schedule(world, &shot));
}

carom_world *rough_scene(uint64_t seed, carom_bounds bounds, bool walls_move)
{
    static const double restitutions[] = {0, 0.1, 0.3, 0.5, 0.8, 0.95, 1};
    uint64_t random = scramble(seed);
    carom_world_def def = box_def(SCENE_SIDE);
    def.bounds = bounds;
    def.restitution = restitutions[seed % LENGTH(restitutions)];
    def.gravity = chance(&random, 0.6) ? xy(0, -30) : draw_vector(&random, 0, chance(&random, 0.5) ? 60 : 0);
    def.friction = chance(&random, 0.6) ? draw(&random, 0, 1) : 0;
    def.rolling_resistance = chance(&random, 0.3) ? draw(&random, 0, 0.1) : 0;
    def.event_mask = CAROM_EVENTS_ALL;
    carom_world *world = create(def);
    bool in_drum = chance(&random, bounds == CAROM_BOUNDS_BOX ? 0.4 : 0.8);
    if (in_drum) {
        add_drum(world, &random, walls_move);
    }
    for (int shape = CAROM_WALL_SEGMENT; shape <= CAROM_WALL_RING; shape++) {
        if (chance(&random, 0.7)) {
            add_random_wall(world, &random, (carom_wall_shape)shape, walls_move ? 4 : 0);
        }
    }
    size_t count = (size_t)draw(&random, 5, 45);
    add_random_balls(world, &random, count, in_drum ? 11 : 20, chance(&random, 0.5) ? 1000 : 3, 10);

    /* An elastic bullet would keep the whole scene hot, at great cost and with nothing new to find. */
    for (int i = 0; i < 3 && def.restitution < 0.9 && chance(&random, 0.6); i++) {
        schedule_bullet(world, &random);
    }
    return world;
}

void meddle(carom_world *world, uint64_t *random)
{
    carom_ball_id id = (carom_ball_id)draw(random, 0, (double)carom_ball_count(world));
    carom_ball_def ball = get_ball(world, id);
    carom_vec2 kick = draw_vector(random, 0, 20);
    double choice = draw(random, 0, 1);
    carom_status status = CAROM_OK;
    ball.position = along(ball.position, minus(middle, ball.position), draw(random, 0, 0.05));
    ball.radius = draw(random, 0.3, 1.5);
    if (choice < 0.2 && carom_ball_count(world) < MOST_BALLS) {
        status = carom_add_ball(world, &ball, NULL);
    } else if (choice < 0.5) {
        status = carom_set_ball(world, id, &ball, choice < 0.4 ? CAROM_BALL_RADIUS : CAROM_BALL_POSITION);
    } else if (choice < 0.6) {
        status = carom_apply_impulse(world, id, kick.x, kick.y);
    } else if (choice < 0.65 || carom_wall_count(world) == 0) {
        status = carom_set_gravity(world, kick.x, kick.y - 20);
    } else {
        carom_wall_id wall = id % (carom_wall_id)carom_wall_count(world);
        status = carom_steer_wall(world, wall, 0.3 * kick.x, 0.3 * kick.y, draw(random, -3, 3));
    }
    if (status != CAROM_NO_ROOM) {
        assert_ok(status);
    }
}
