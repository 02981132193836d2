#include "frame_loop.h"

#include <inttypes.h>

static carom_world *world;

static void add_wall(const bench_wall *wall)
{
    carom_wall_def def = carom_wall_defaults();
    if (wall->radius > 0) {
        def.shape = CAROM_WALL_CIRCLE;
        def.center = (carom_vec2){wall->from_x, wall->from_y};
        def.radius = wall->radius;
    } else {
        def.from = (carom_vec2){wall->from_x, wall->from_y};
        def.to = (carom_vec2){wall->to_x, wall->to_y};
    }
    require(carom_add_wall(world, &def, NULL));
}

void engine_create(const bench_scene *scene)
{
    carom_world_def settings = carom_world_defaults();
    settings.bounds = CAROM_BOUNDS_BOX;
    settings.bounds_max = (carom_vec2){scene->width, scene->height};
    settings.gravity.y = scene->gravity;
    settings.restitution = scene->restitution;
    settings.friction = scene->friction;
    settings.simd = scene->simd;
    settings.drag = scene->drag;
    require(carom_create_world(&settings, &world));
    for (size_t i = 0; i < scene->wall_count; i++) {
        add_wall(&scene->walls[i]);
    }
    for (size_t i = 0; i < scene->ball_count; i++) {
        const bench_ball *ball = &scene->balls[i];
        carom_ball_def def = carom_ball_defaults();
        def.position = (carom_vec2){ball->x, ball->y};
        def.velocity = (carom_vec2){ball->vx, ball->vy};
        def.radius = ball->radius;
        def.mass = ball->mass;
        require(carom_add_ball(world, &def, NULL));
    }
    for (size_t i = 0; i < scene->rod_count; i++) {
        carom_tether_def def = carom_tether_defaults();
        def.ball = (carom_ball_id)scene->rods[i].ball;
        def.anchor = (carom_vec2){scene->rods[i].x, scene->rods[i].y};
        def.rigid = true;
        require(carom_add_tether(world, &def, NULL));
    }
}

void engine_step(long step)
{
    run_frame(world, step);
}

void engine_read(size_t index, bench_ball *ball)
{
    carom_ball_def def;
    require(carom_get_ball(world, (carom_ball_id)index, &def));
    *ball = (bench_ball){def.position.x, def.position.y, def.velocity.x, def.velocity.y, def.radius, def.mass};
}

void engine_report(void)
{
    carom_stats stats;
    require(carom_get_stats(world, &stats));
    printf("\"version\": \"%s\", \"hits\": %" PRIu64 ", \"stalls\": %" PRIu64 ", \"asleep\": %zu, ", carom_version(),
           stats.ball_hits + stats.wall_hits, stats.stalls, stats.asleep);
    printf("\"hash\": \"%016" PRIx64 "\", ", carom_hash(world));
}
