#include "ordinary_scene.h"

typedef enum family {
    FAMILY_BOX,
    FAMILY_OBSTACLES,
    FAMILY_RING,
    FAMILY_POLYGON,
    FAMILY_FUNNEL,
    FAMILY_VEE,
    FAMILY_DRUM,
    FAMILY_LIFT,
    FAMILY_COUNT
} family;

static double draw_scale(uint64_t *random, double low, double high)
{
    return exp(draw(random, log(low), log(high)));
}

static size_t pick(uint64_t *random, size_t count)
{
    return (size_t)draw(random, 0, (double)count);
}

static void choose_material(carom_world_def *def, scene_mood mood, uint64_t *random)
{
    static const double restitutions[] = {0, 0.1, 0.3, 0.5, 0.7, 0.9, 0.99, 1};
    if (mood == MOOD_DAMPED) {
        def->restitution = restitutions[pick(random, 6)];
        def->friction = draw(random, 0.1, 1);
        def->rolling_resistance = draw_scale(random, 0.02, 0.2);
    } else if (mood == MOOD_ANY) {
        def->restitution = restitutions[pick(random, LENGTH(restitutions))];
        def->friction = chance(random, 0.3) ? 0 : draw(random, 0, 1);
    }
}

static void add_obstacle(carom_world *world, double side, uint64_t *random)
{
    carom_vec2 center = {side * draw(random, 0.2, 0.8), 0};
    center.y = side * draw(random, 0.15, 0.6);
    double size = side * draw(random, 0.05, 0.18);
    carom_vec2 arm = polar(size, draw(random, -1, 1));
    carom_wall_def walls[] = {segment(center.x - arm.x, center.y - arm.y, center.x + arm.x, center.y + arm.y),
                              round_wall(CAROM_WALL_CIRCLE, center, size / 2),
                              round_wall(CAROM_WALL_ARC, center, size)};
    walls[2].from_angle = PI / 12 * (double)pick(random, 24);
    walls[2].to_angle = walls[2].from_angle + PI / 2 * (double)(1 + pick(random, 3));
    add_wall(world, walls[pick(random, LENGTH(walls))]);
}

static void add_walls(const ordinary_scene *scene, family kind, double largest, uint64_t *random)
{
    double side = scene->side;
    carom_vec2 middle = xy(side / 2, side / 2);
    carom_vec2 points[12] = {{0, 0.4 * side}, {side * draw(random, 0.3, 0.7), 0.05 * side}, {side, 0.3 * side}};
    carom_wall_def wall = chain(points, 3);
    if (kind == FAMILY_RING || kind == FAMILY_POLYGON || kind == FAMILY_DRUM) {
        wall = kind == FAMILY_RING ? round_wall(CAROM_WALL_RING, middle, 0.49 * side)
                                   : polygon(points, 5 + pick(random, 8), middle, 0.49 * side);
        wall.spin = kind == FAMILY_DRUM ? draw(random, 0.1, 1) / scene->fall_time : 0;
    } else if (kind == FAMILY_FUNNEL) {
        double gap = largest * draw(random, 1.2, 3.5);
        add_wall(scene->world, segment(0, 0.45 * side, middle.x - gap, 0.25 * side));
        wall = segment(side, 0.45 * side, middle.x + gap, 0.25 * side);
    } else if (kind == FAMILY_LIFT) {
        wall = segment(-0.1 * side, 0.02 * side, 1.1 * side, 0.02 * side);
        wall.velocity.y = side * draw(random, 0.005, 0.03) / scene->fall_time;
    }
    for (size_t left = kind == FAMILY_OBSTACLES ? 1 + pick(random, 6) : 0; left > 0; left--) {
        add_obstacle(scene->world, side, random);
    }
    if (kind != FAMILY_BOX && kind != FAMILY_OBSTACLES) {
        add_wall(scene->world, wall);
    }
}

ordinary_scene make_ordinary_scene(uint64_t seed)
{
    static const struct {
        double radius, mass, gravity;
    } units[] = {{0.001, 1e-5, 9.81}, {0.015, 0.05, 9.81}, {0.3, 1, 10}, {8, 1, 980}, {12, 1, 200}};
    static const double spreads[] = {1, 1, 1.5, 2, 4, 10};
    static const double mass_ratios[] = {1, 1, 10, 100};
    uint64_t random = scramble(seed);
    family kind = (family)(seed % FAMILY_COUNT);
    size_t unit = pick(&random, LENGTH(units));
    size_t count = (size_t)draw_scale(&random, 1, 100);
    double radius = units[unit].radius * draw_scale(&random, 0.5, 2);
    double spread = spreads[pick(&random, LENGTH(spreads))];
    double mass_ratio = mass_ratios[pick(&random, LENGTH(mass_ratios))];
    double side = radius * spread * fmax(draw(&random, 12, 20), 7 * sqrt((double)count / sqrt(spread)));
    ordinary_scene scene = {.mood = (scene_mood)(seed % MOOD_COUNT),
                            .side = side,
                            .fall_time = sqrt(2 * side / units[unit].gravity),
                            .walls_move = kind == FAMILY_DRUM || kind == FAMILY_LIFT};
    carom_world_def def = box_def(side);
    def.gravity.y = -units[unit].gravity;
    def.event_mask = 0;
    choose_material(&def, scene.mood, &random);
    scene.world = create(def);
    add_walls(&scene, kind, radius * spread, &random);

    carom_spawn_def ball = carom_spawn_defaults();
    ball.count = 1;
    ball.region_min = xy(0.23 * side, 0.23 * side);
    ball.region_max = xy(0.77 * side, 0.77 * side);
    ball.speed = (carom_range){0, chance(&random, 0.5) ? 0 : side / scene.fall_time};
    for (size_t i = 0; i < count; i++) { /* the largest first, while there is room */
        double size = radius * pow(spread, 1 - (double)i / (double)count);
        double mass = units[unit].mass * draw_scale(&random, 1, mass_ratio);
        ball.radius = (carom_range){size, size};
        ball.mass = (carom_range){mass, mass};
        ball.seed = random;
        carom_status status = carom_spawn(scene.world, &ball, NULL);
        assert_true(status == CAROM_OK || status == CAROM_NO_ROOM);
    }
    return scene;
}
